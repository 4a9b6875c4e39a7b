"""Draws the geographic board, layer by layer, with its units and what a judged phase did to them."""

from collections.abc import Iterator, Sequence
from functools import partial

from raspad.draw import pieces
from raspad.draw.board import backdrop, dislodged, ground, labels
from raspad.draw.layout.art import art_for
from raspad.draw.layout.outlines import Art
from raspad.draw.orders import ANYONE, draw_orders, is_embassy, location_in, succeeded
from raspad.draw.pieces import Badge, Spot
from raspad.draw.svg import tag
from raspad.model.board import province_of
from raspad.model.events import ResultKind
from raspad.model.position import Position
from raspad.model.units import MINOR, Unit, UnitKind
from raspad.model.variant import Variant
from raspad.report.schema import ReportData, Row

# How far short of an empty province's spot an arrow stops.
EMPTY_RADIUS = 6
CRAMPED_RADIUS = 18


def definitions(variant: Variant, picture_address: str | None = None) -> str:
    """Define the outlines, patterns and picture that `board` refers to. A page of many phases needs them only once."""
    art = art_for(variant)
    picture = backdrop.definition(art, art.image, picture_address) if art.image else ""
    return tag("defs", picture + ground.shapes(variant))


def board(variant: Variant, position: Position, report: ReportData | None = None) -> str:
    """Draw the board. With a report, `position` is the one that its orders were given in."""
    art = art_for(variant)
    occupied = set(position.units)
    if report:
        occupied.update(row["at"] for row in report["orders"])
    else:
        occupied.update(province_of(to) for _, options in position.dislodged.values() for to in options)
    aside = dislodged.spots(art, position)
    retreating = [unit for unit, _ in sorted(position.dislodged.values())]
    if art.image:
        layers = [backdrop.ground(variant, position), *backdrop.center_marks(variant, position, occupied)]
        names = backdrop.names(variant, occupied)
    else:
        layers = [ground.ground(variant, position)]
        layers += [labels.ties(variant, id_, occupied=id_ in occupied) for id_ in art.provinces]
        layers += labels.center_marks(variant, position)
        names = "".join(labels.label(variant, id_, occupied=id_ in occupied) for id_ in art.provinces)
    layers += [dislodged.tether(art, unit, aside[unit.province]) for unit in retreating]
    for _, unit in sorted(position.units.items()):
        layers.append(_unit(variant, unit, _standing(art, unit)))
    for unit in retreating:
        layers.append(_unit(variant, unit, aside[unit.province]))
    if report:
        layers.append(orders(art, position, report["orders"]))
        layers += _fates(variant, art, position, report)
    else:
        layers += dislodged.options(variant, art, position)
        layers += [pieces.badge(Badge.DISLODGED, spot) for spot in aside.values()]
    # Labels come last, so that no arrow hides one.
    layers.append(tag("g", names, pointer_events="none", data_names=""))
    return "".join(layers)


def locate(art: Art, position: Position, place: str, power: str) -> Spot:
    """Find the spot of the power's dislodged unit in a province; else of any unit there; else of the empty place."""
    province = province_of(place)
    driven_out = position.dislodged.get(province)
    if driven_out and driven_out.unit.power == power:
        return dislodged.spots(art, position)[province]
    if province in position.units:
        return _standing(art, position.units[province])
    return Spot(art.spot(place), CRAMPED_RADIUS if art.provinces[province].cramped else EMPTY_RADIUS)


def orders(art: Art, position: Position, rows: Sequence[Row]) -> str:
    on_board = [row for row in rows if not is_embassy(row)]
    wings = [province for province, unit in position.units.items() if unit.kind == UnitKind.WING]
    return draw_orders(on_board, partial(locate, art, position), wings)


def built(variant: Variant, art: Art, side: str, label: str) -> str:
    kind, location = label.split()
    unit = variant.minor_units[province_of(location)] if side == MINOR else variant.unit(side, UnitKind(kind), location)
    spot = Spot(art.spot(location), art.radius(location))
    return _unit(variant, unit, spot) + pieces.badge(Badge.BUILT, spot)


def _unit(variant: Variant, unit: Unit, spot: Spot) -> str:
    """Draw a unit. A fleet is labelled with its coast, unless that coast has its own spot on the map."""
    coast = "" if unit.location in art_for(variant).coasts else unit.location.partition("/")[2]
    return pieces.unit(variant.power(unit.power), unit.kind, spot, name=f"{unit.side} {unit.label}", coast=coast)


def _standing(art: Art, unit: Unit) -> Spot:
    return Spot(art.spot(unit.location), art.radius(unit.location))


def _fates(variant: Variant, art: Art, position: Position, report: ReportData) -> Iterator[str]:
    """Draw badges, new units, and a cross over each unit that was lost."""
    retreating = bool(position.dislodged)
    lost = {(row["power"], row["unit"]) for row in report["destroyed"]}
    for row in report["orders"]:
        if not row["unit"] or is_embassy(row):
            continue
        location = location_in(row["unit"])
        if retreating:
            yield pieces.badge(Badge.DISLODGED, locate(art, position, location, row["power"]))
        disbanded = row["type"] == "disband" and succeeded(row)
        failed_to_retreat = retreating and not succeeded(row)
        if row["type"] == "build" and succeeded(row):
            yield built(variant, art, row["power"], row["unit"])
        elif disbanded or failed_to_retreat:
            lost.add((row["power"], row["unit"]))
        elif badge := _badge(position, row):
            yield pieces.badge(badge, locate(art, position, location, ANYONE))
    for power, label in sorted(lost):
        location = location_in(label)
        at = locate(art, position, location, power).at
        yield pieces.struck_out(Spot(at, art.radius(location)))
    for rebuilt in report["rebuilt"]:
        yield built(variant, art, MINOR, rebuilt["unit"])


def _badge(position: Position, row: Row) -> Badge | None:
    if row["dislodged"]:
        return Badge.DISLODGED
    if row["disabled"]:
        return Badge.DISABLED
    if row["result"] == ResultKind.ILLEGAL and position.phase.is_movement:
        return Badge.ILLEGAL
    return None
