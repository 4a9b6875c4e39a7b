"""Finds the characters of a picture that the PNG fonts lack, so that none is left out without a word."""

import re
import unicodedata
from functools import cache

from raspad.draw import style

MARK = "\N{REPLACEMENT CHARACTER}"
MOST_LISTED = 5
_TEXT = re.compile(r"(<text\b[^>]*>)([^<]*)(?=</text>)")


def with_undrawable_marked(svg: str) -> tuple[str, str]:
    """Return the SVG with a mark for each such character, and a sentence that says so. It is empty if there is none."""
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
