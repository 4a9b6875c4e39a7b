"""Draws the entries of the two maps' legends. Each symbol is drawn round the origin."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from raspad.draw import arrows, pieces, style
from raspad.draw.arrows import Leg, lines
from raspad.draw.board import backdrop
from raspad.draw.board.borders import LINK_COLORS, crossing_mark, link
from raspad.draw.board.ground import striped_fill
from raspad.draw.layout.art import art_for
from raspad.draw.pieces import Badge, Spot
from raspad.draw.svg import circle, tag
from raspad.model.board import Passage
from raspad.model.units import UnitKind
from raspad.model.variant import Power, Role, Variant

ORIGIN = (0, 0)
LEG = Leg((-36, 0), ORIGIN, (38, 0))
NOBODY = Power(id=" ", name="", role=Role.PLAYER, color="#ffffff")
LINK_WORDS = {Passage.ARMY: "Border for armies", Passage.FLEET: "Border for fleets", Passage.BOTH: "Border for both"}


class LegendEntry(NamedTuple):
    symbol: str
    words: str


def board_legend(variant: Variant) -> list[LegendEntry]:
    """List the board's legend, with only what this variant can show."""
    return [*_units(variant), *_places(variant), *_borders(variant), *_orders(variant), *_fates(variant)]


def favor_legend(*, with_orders: bool) -> Iterator[LegendEntry]:
    yield LegendEntry(pieces.badge(Badge.HELD, Spot(ORIGIN, 0)), "Must hold")
    if with_orders:
        yield LegendEntry(arrows.arrow(LEG, style.INK), "Move")
        yield LegendEntry(_support(works=True), "Support")
        yield LegendEntry(arrows.failed_arrow(LEG), "Failed")
        yield LegendEntry(arrows.arrow(LEG, style.FAILED), "Kick")
        yield LegendEntry(arrows.arrow(LEG, style.DISABLED), "Retreat")


def _has_wings(variant: Variant) -> bool:
    return bool(variant.rules.wing_vp) or any(unit.kind == UnitKind.WING for unit in variant.opening.units.values())


def _minor_colors(variant: Variant) -> list[str]:
    return sorted({power.color for power in variant.powers.values() if power.role == Role.MINOR}, reverse=True)


def _support(*, works: bool) -> str:
    return arrows.move_support(Spot(LEG.start, 0), (30, 0), works=works)


def _swatch(fills: Sequence[str]) -> str:
    width = 66 / len(fills)
    boxes = ""
    for index, fill in enumerate(fills):
        boxes += tag("rect", x=index * width - 33, y=-18, width=width, height=36, fill=fill)
    return tag("g", boxes, stroke=style.SOFT_INK)


def _units(variant: Variant) -> Iterator[LegendEntry]:
    kinds = [UnitKind.ARMY, UnitKind.FLEET]
    if _has_wings(variant):
        kinds.append(UnitKind.WING)
    for kind in kinds:
        yield LegendEntry(pieces.unit(NOBODY, kind, Spot(ORIGIN, 22)), kind.noun.capitalize())


def _places(variant: Variant) -> Iterator[LegendEntry]:
    worths = sorted(set(variant.board.vp.values()))
    for vp in worths[:2]:
        yield LegendEntry(pieces.center(ORIGIN, vp), f"Centre, {vp} VP" if len(worths) > 1 else "Supply centre")
    if variant.board.oil:
        yield LegendEntry(pieces.oil(ORIGIN), "Oil")
    if variant.territory:
        fills = [striped_fill(power) for power in variant.nuclear if power.territory]
        yield LegendEntry(_swatch(fills), "Nuclear territory")
    if variant.image:
        yield LegendEntry(backdrop.owner_swatch(), "In its owner's colour")
    elif colors := _minor_colors(variant):
        yield LegendEntry(_swatch(colors), "Minor powers (M)")


def _links(variant: Variant) -> Iterator[LegendEntry]:
    """Yield an entry for each kind of line in a diagram."""
    for by, words in LINK_WORDS.items():
        if any(border.by == by for border in variant.board.borders):
            yield LegendEntry(link((LEG.start, LEG.end), by, LINK_COLORS[by]), words)
    if variant.corrections:
        yield LegendEntry(link((LEG.start, LEG.end), Passage.BOTH, style.CORRECTED), "Border added")


def _borders(variant: Variant) -> Iterator[LegendEntry]:
    if art_for(variant).is_diagram:
        yield from _links(variant)
        return
    if not variant.image and any(border.crossing for border in variant.board.borders):
        yield LegendEntry(crossing_mark(((-20, 0), (20, 0))), "Crossing")
    if not variant.image and "outlines" in variant.data:
        canal = tag("path", d="M-30,6 -8,-5 10,5 30,-6", fill="none", stroke=style.CANAL, stroke_width=4.5)
        yield LegendEntry(canal, "Canal")
    if variant.corrections:
        yield LegendEntry(lines(arrows.stroke(LEG.path(), style.CORRECTED, 5, "12 9")), "Border added")
        wall = lines(arrows.stroke(LEG.path(), style.CORRECTED, 7))
        yield LegendEntry(wall + pieces.cross(ORIGIN, 9, style.CORRECTED, "key"), "Border removed")


def _orders(variant: Variant) -> Iterator[LegendEntry]:
    yield LegendEntry(lines(arrows.arrow(LEG, style.INK)), "Move")
    if _has_wings(variant) or _minor_colors(variant):
        yield LegendEntry(lines(arrows.open_arrow(LEG, style.INK)), "Sortie, or disabling")
    yield LegendEntry(lines(_support(works=True)), "Support")
    yield LegendEntry(lines(arrows.hold_ring(Spot(ORIGIN, 13), works=True)), "Supported to hold")
    yield LegendEntry(lines(arrows.arrow(LEG, style.CONVOY)), "Convoy")
    yield LegendEntry(lines(arrows.failed_arrow(LEG)), "Failed move")
    yield LegendEntry(lines(_support(works=False)), "Failed support")
    yield LegendEntry(lines(arrows.unmade(LEG)), "Move not ordered")
    yield LegendEntry(lines(arrows.convoy_ring(Spot(ORIGIN, 10), works=False)), "Failed convoy, support")
    yield LegendEntry(pieces.badge(Badge.ILLEGAL, Spot(ORIGIN, 0)), "Illegal order")
    yield LegendEntry(lines(arrows.arrow(LEG, style.DISABLED)), "Retreat")


def _fates(variant: Variant) -> Iterator[LegendEntry]:
    unit = Spot((0, 2), 13)
    yield LegendEntry(pieces.badge(Badge.DISLODGED, unit), "Dislodged")
    yield LegendEntry(pieces.unit_outline(NOBODY, UnitKind.ARMY, Spot(ORIGIN, 20)), "May retreat here")
    if variant.rules.disabling:
        yield LegendEntry(pieces.badge(Badge.DISABLED, unit), "Disabled")
    yield LegendEntry(pieces.badge(Badge.BUILT, unit), "Built")
    destroyed = circle(ORIGIN, 18, fill="#ddd") + pieces.cross(ORIGIN, 12, style.INK, "key")
    yield LegendEntry(destroyed, "Destroyed, disbanded")
