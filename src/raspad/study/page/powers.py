"""Gives each power a short code, so that no map tells powers apart by colour alone."""

from collections import Counter
from collections.abc import Iterable, Sequence

from raspad.draw import style
from raspad.draw.geometry import Point
from raspad.draw.svg import circle, tag, text
from raspad.study.types import Side

CHIP_RADIUS = 27


class PowerKey:
    """The players of a study's sides, by id."""

    def __init__(self, sides: Sequence[Side]) -> None:
        self.powers = {id_: side.variant.powers[id_] for side in sides for id_ in side.powers}
        self.codes = _codes(self.powers)

    def color(self, power: str) -> str:
        return self.powers[power].color

    def chip(self, power: str, at: Point, radius: float = CHIP_RADIUS) -> str:
        """Draw a disc in the power's colour, with its code."""
        color, size = self.color(power), radius * 1.1
        disc = circle(at, radius, fill=color, stroke=style.INK, stroke_width=2.5)
        return disc + text(self.codes[power], (at[0], at[1] + size * 0.35), size, style.lettering(color))

    def icon(self, power: str) -> str:
        """Draw the chip alone, to stand beside the power's name."""
        return tag("svg", self.chip(power, (30, 30)), viewBox="0 0 60 60", aria_hidden="true", **{"class": "icon"})


def _codes(powers: Iterable[str]) -> dict[str, str]:
    """Give each power the two letters that its units bear. Powers that share those also get a number."""
    letters = {power: power[:2].upper() for power in powers}
    sharing = Counter(letters.values())
    numbered: Counter[str] = Counter()
    codes = {}
    for power, code in letters.items():
        numbered[code] += 1
        codes[power] = code if sharing[code] == 1 else f"{code}{numbered[code]}"
    return codes
