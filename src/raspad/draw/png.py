"""Prepares an SVG for rendering as a PNG: marks the characters that the fonts lack, and resizes its picture."""

import io
import re
import unicodedata
from base64 import b64decode, b64encode
from functools import cache

from raspad.draw import style

MARK = "\N{REPLACEMENT CHARACTER}"
MOST_LISTED = 5
_TEXT = re.compile(r"(<text\b[^>]*>)([^<]*)(?=</text>)")
_EMBEDDED = re.compile(r'<image [^>]*?width="(\d+)" height="(\d+)"[^>]*? (href="data:[^,]+,([^"]+)")')


def with_undrawable_marked(svg: str) -> tuple[str, str]:
    """Replace each character that the PNG fonts lack with a mark. Return the SVG, and a note if there were any."""
    missing: set[str] = set()

    def marked(found: re.Match[str]) -> str:
        composed = unicodedata.normalize("NFC", found[2])
        visible = [" " if each.isspace() else each for each in composed if unicodedata.category(each) != "Cf"]
        missing.update(set(visible) - _drawable())
        return found[1] + "".join(MARK if each in missing else each for each in visible)

    svg = _TEXT.sub(marked, svg)
    if not missing:
        return svg, ""
    codes = ", ".join(f"U+{ord(each):04X}" for each in sorted(missing)[:MOST_LISTED])
    more = f" and {len(missing) - MOST_LISTED} more" if len(missing) > MOST_LISTED else ""
    return svg, f"A PNG cannot show {codes}{more}, so {MARK} stands for each. An SVG keeps them."


@cache
def _drawable() -> frozenset[str]:
    return frozenset(style.PNG_CHARACTERS.read_text(encoding="utf-8"))


def with_picture_fitted(svg: str, pixels_to_a_unit: float) -> str:
    """Resize an embedded picture to the PNG's pixels. The renderer would be slower, and break up thin lines."""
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
