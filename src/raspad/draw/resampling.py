"""Fits an SVG's embedded picture to a PNG's pixels. Left to itself, the renderer is slower and breaks up thin lines."""

import io
import re
from base64 import b64decode, b64encode

_EMBEDDED = re.compile(r'<image [^>]*?width="(\d+)" height="(\d+)"[^>]*? (href="data:[^,]+,([^"]+)")')


def with_picture_fitted(svg: str, pixels_to_a_unit: float) -> str:
    found = _EMBEDDED.search(svg)
    if not found:
        return svg
    from PIL import Image  # only a variant with a picture needs it

    width, height = (max(1, round(int(side) * pixels_to_a_unit)) for side in found.group(1, 2))
    picture = Image.open(io.BytesIO(b64decode(found[4]))).convert("RGBA")
    file = io.BytesIO()
    picture.resize((width, height), Image.Resampling.LANCZOS).save(file, "png", compress_level=1)
    fitted = f'image-rendering="optimizeSpeed" href="data:image/png;base64,{b64encode(file.getvalue()).decode()}"'
    return svg[: found.start(3)] + fitted + svg[found.end(3) :]
