"""Draws a study's maps. Every colour on them comes with a code, a number or a sign."""

from raspad.draw import arrows, pieces, style
from raspad.draw.geometry import Point, towards
from raspad.draw.layout.art import art_for
from raspad.draw.layout.outlines import Art
from raspad.draw.svg import circle, escaped, polyline, tag, text
from raspad.study.page.boards import Boards
from raspad.study.page.powers import PowerKey
from raspad.study.page.tables import largest_shifts
from raspad.study.types import Change, Side, Study

HEAT = "#d9480f"
LEAST_HEAT = 0.05  # as a share of the most fights; any less would only make a sea look like land
UNENTERED = "#b9b9b9"
CHANGE_INK = "#a000a0"
MOST_NUMBERED = 20  # more numbers than this would hide the map
RING_RADIUS = 46


class Maps:
    def __init__(self, boards: Boards, key: PowerKey) -> None:
        self._boards, self._key = boards, key

    def takers(self, side: Side) -> str:
        """Mark each centre with the power that most often takes it first, and the mean year of its first capture."""
        art = art_for(side.variant)
        fills, marks = {}, ""
        for center, figures in side.centers.items():
            if figures.mean_year is None:
                continue
            power, share = next(iter(figures.first_taker.items()))
            fills[center] = self._wash(power, share)
            mark = self._chip(art, center, power, f"'{round(figures.mean_year) % 100:02}")
            name = self._key.powers[power].name
            marks += _titled(mark, side, center, f"{name} takes it first in {share:.0%} of games")
        return self._boards.draw(side, "Who takes each centre first", fills, marks)

    def fights(self, side: Side) -> str:
        """Shade each province by how often it is fought over, and cross out those that nobody enters."""
        art = art_for(side.variant)
        ranked = sorted(side.fights.items(), key=lambda item: -item[1])
        fills, marks = {}, ""
        numbered = dict(ranked[:MOST_NUMBERED])
        for province, fights in ranked:
            if (heat := fights / ranked[0][1]) >= LEAST_HEAT:
                fills[province] = style.mix(HEAT, style.LAND, 0.85 * heat)  # mixed with the sea's blue, it is grey
            if province in numbered:
                mark = _disc(art.spot(province), f"{fights:.1f}", "#ffffff", radius=31, size=29)
                marks += _titled(mark, side, province, f"{fights:.1f} fights a game")
        for province in side.never_entered:
            fills.setdefault(province, UNENTERED)
            x, y = art.spot(province)
            at = (x + 34, y - 30) if province in numbered else (x, y)  # a stand-off may keep everyone out
            marks += _titled(pieces.cross(at, 15, style.INK, "unentered"), side, province, "not entered")
        return self._boards.draw(side, "Where the fights are", fills, marks)

    def differences(self, study: Study, side: Side) -> str:
        """Number the changes of design on a side's board, and mark the centres that end in other hands."""
        art = art_for(side.variant)
        fills, marks = {}, ""
        for shift in largest_shifts(study):
            if shift.province in art.provinces:
                fills[shift.province] = self._wash(shift.gainer, shift.gain)
                mark = self._chip(art, shift.province, shift.gainer, f"+{shift.gain * 100:.0f}")
                marks += _titled(mark, side, shift.province, f"{self._key.powers[shift.gainer].name} gains it in B")
        numbers: dict[Point, list[int]] = {}
        for number, change in enumerate(study.changes, 1):
            lines, places = _outline(art, change)
            marks = lines + marks
            for at in places:
                numbers.setdefault(at, []).append(number)
        marks += "".join(_plate(at, ",".join(map(str, there))) for at, there in numbers.items())
        return self._boards.draw(side, "What differs between the sides", fills, marks)

    def _wash(self, power: str, share: float) -> str:
        return style.mix(self._key.color(power), "#fbf8f0", 0.15 + 0.5 * share)

    def _chip(self, art: Art, province: str, power: str, figure: str) -> str:
        """Draw a power's chip where a unit would stand, with a figure across its foot."""
        x, y = art.spot(province)
        edge = {"paint_order": "stroke", "stroke": "#fff", "stroke_width": "7", "stroke_linejoin": "round"}
        return self._key.chip(power, (x, y - 8), 23) + text(figure, (x, y + 29), 25, **edge)


def _outline(art: Art, change: Change) -> tuple[str, list[Point]]:
    """Draw a line for a changed border, or else a ring round each province. Also returns where its number goes."""
    spots = [art.spot(province) for province in change.provinces if province in art.provinces]
    if change.kind == "border" and len(spots) == 2:
        (x1, y1), (x2, y2) = spots
        line = arrows.stroke(polyline(spots), CHANGE_INK, 8, "14 9" if change.only_in == "a" else None)
        return line, [((x1 + x2) / 2, (y1 + y2) / 2)]
    rings = ""
    for at in spots:
        rings += circle(at, RING_RADIUS, fill="none", stroke="#fff", stroke_width=13)
        rings += circle(at, RING_RADIUS, fill="none", stroke=CHANGE_INK, stroke_width=7)
    middle = (art.size[0] / 2, art.size[1] / 2)
    return rings, [towards(at, middle, RING_RADIUS + 14) for at in spots]  # inwards, so never off the map


def _plate(at: Point, words: str) -> str:
    x, y = at
    width = 26 + 16 * len(words)
    plate = tag("rect", x=x - width / 2, y=y - 21, width=width, height=42, fill=CHANGE_INK, stroke="#fff")
    return tag("g", plate + text(words, (x, y + 12), 34, "#fff"), data_change=words)


def _disc(at: Point, words: str, fill: str, radius: float, size: float) -> str:
    disc = circle(at, radius, fill=fill, stroke=style.INK, stroke_width=2.5)
    return disc + text(words, (at[0], at[1] + size * 0.35), size)


def _titled(mark: str, side: Side, province: str, words: str) -> str:
    """Give a mark the words that show when it is pointed at."""
    return tag("g", tag("title", escaped(f"{side.variant.board.name(province)}: {words}")) + mark, data_at=province)
