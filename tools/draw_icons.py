"""Draws the installed site's icons from icon.svg, with the margin that a phone may crop."""

import resvg_py

from raspad.web.pages.assets import FOLDER

SIZES = (180, 192, 512)
PAPER = "#faf5e8"

mark = (FOLDER / "icon.svg").read_text(encoding="utf-8").replace("-32 -32 64 64", "-42 -42 84 84")
for size in SIZES:
    picture = resvg_py.svg_to_bytes(svg_string=mark, width=size, height=size, background=PAPER)
    (FOLDER / f"icons/{size}.png").write_bytes(bytes(picture))
