"""The geographic board: land, sea, labels, units and a judged phase's orders."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from raspad.draw import arrows, pieces, style
from raspad.draw.arrows import Spot
from raspad.draw.art import Art, art_for
from raspad.draw.svg import Point, circle, polyline, tag, text, towards
from raspad.model.board import province_of
from raspad.model.position import Position
from raspad.model.units import MINOR, Unit
from raspad.model.variant import Variant
from raspad.report.schema import ReportData, Row


def definitions(variant: Variant) -> str:
    """The outlines and patterns that `board` refers to, so that a page of many phases needs them once."""
    art = art_for(variant)
    paths = [tag("path", id=f"p-{id_}", d=entry["path"], fill_rule="evenodd") for id_, entry in art.provinces.items()]
    paths += [
        tag("path", id=name, d=art.scenery.get(name, "M0,0"), fill_rule="evenodd") for name in ("off-land", "off-water")
    ]
    for power in variant.nuclear:
        base = (
            style.mix(power.color, "#dbe6fb", 0.3)
            if style.lightness(power.color) < 0.3
            else style.mix(power.color, "#f8f4f0", 0.44)
        )
        dark = style.mix(power.color, base, 0.26)
        stops = "".join(
            tag("stop", offset=at, stop_color=color)
            for at, color in ((0.24, dark), (0.32, base), (0.92, base), (1, dark))
        )
        # Stripes as a repeating gradient, which renders far faster than a pattern.
        paths.append(
            tag(
                "linearGradient",
                stops,
                id=f"n-{power.id}",
                gradientUnits="userSpaceOnUse",
                x2=10,
                y2=10,
                spreadMethod="repeat",
            )
        )
    return tag("defs", "".join(paths))


def _use(id_: str, **more: Any) -> str:
    return tag("use", href=f"#p-{id_}", **more)


def board(variant: Variant, position: Position, report: ReportData | None = None) -> str:
    """With a report, `position` is the one that its orders were given in."""
    art = art_for(variant)
    land = "".join(
        _use(id_, fill=_tint(variant, position, id_), data_province=id_)
        for id_ in art.provinces
        if id_ not in variant.board.seas
    )
    marks = "".join(
        pieces.center(art.part(p.id, "mark"), p.vp, p.oil, variant.powers[owner].color if owner else "#fff")
        for p in variant.board.provinces.values()
        for owner in [position.centers.get(p.id)]
    )
    below, above = _fixed_layers(variant)
    layers = [below, tag("g", land, stroke="#5f574b", stroke_width=1.5, stroke_linejoin="round"), above, marks]
    units = [_unit(variant, art, unit, art.spot(unit.location)) for _, unit in sorted(position.units.items())]
    units += [_unit(variant, art, unit, _aside(art, unit)) for unit, _ in sorted(position.dislodged.values())]
    drawn = (
        [orders(art, position, report["orders"]), *_fates(variant, art, position, report)]
        if report
        else _retreat_options(art, position)
    )
    filled = {*position.units, *(row["at"] for row in report["orders"])} if report else position.units.keys()
    # Labels come last, so that no arrow hides one.
    names = tag(
        "g", "".join(_label(variant, id_, id_ in filled) for id_ in art.provinces), pointer_events="none", data_names=""
    )
    return "".join([*layers, *units, *drawn, names])


def _tint(variant: Variant, position: Position, id_: str) -> str:
    if id_ in variant.territory:
        return f"url(#n-{variant.territory[id_].id})"
    if owner := position.centers.get(id_):
        return _wash(variant.powers[owner].color, 0.52)
    if id_ in variant.minor_units:
        return variant.powers[variant.minor_units[id_].power].color
    for power in map(variant.powers.__getitem__, variant.players):
        if id_ in power.territory and power.id in map(position.centers.get, variant.board.neighbours[id_]):
            return _wash(power.color, 0.26)
    return style.LAND


def _wash(color: str, share: float) -> str:
    """A power's colour, thinned so that labels stay legible on the darkest and the palest still shows."""
    light = style.lightness(color)
    if light > 0.9:
        return style.mix("#cbbfe3", color, share * 1.2)
    return style.mix(color, "#fbf8f0", share * (0.8 if light < 0.3 else 1.5 if light > 0.62 else 1))


@lru_cache(maxsize=32)
def _fixed_layers(variant: Variant) -> tuple[str, str]:
    """What lies under the land, and over it, whatever the position."""
    art, seas = art_for(variant), variant.board.seas
    below = tag("rect", width=art.size[0], height=art.size[1], fill=style.PAPER if art.is_diagram else style.OFF_SEA)
    below += "".join(_links(variant, art)) if art.is_diagram else ""
    waters = "".join(_use(id_, data_province=id_) for id_ in art.provinces if id_ in seas)
    below += tag("g", waters, fill=style.SEA, stroke="#7fa7ba", stroke_width=1.6)
    if not art.is_diagram:
        coast = "".join(_use(id_) for id_ in art.provinces if id_ not in seas) + tag("use", href="#off-land")
        shallows = tag("g", coast, fill="none", stroke="#d4e5ea", stroke_width=13, stroke_linejoin="round")
        below += tag(
            "g", shallows + tag("use", href="#off-land", fill=style.OFF_LAND, stroke="#aaa496"), pointer_events="none"
        )
    canals = "".join(tag("path", d=d, data_canal=name) for name, d in art.canals.items())
    above = tag(
        "g", canals, fill="none", stroke="#3f8fc0", stroke_width=4.5, stroke_linejoin="round", stroke_linecap="round"
    )
    above += "" if art.is_diagram else "".join(_crossings(variant, art))
    return below, tag("g", above, pointer_events="none")


def _links(variant: Variant, art: Art) -> Iterator[str]:
    for border in variant.board.borders:
        color = (
            style.CORRECTED
            if border.basis == "corrected"
            else {"army": "#8a6d46", "fleet": "#3f8fc0", "both": style.INK}[border.by]
        )
        d = polyline(art.spot(border.a), art.spot(border.b))
        yield tag(
            "path",
            d=d,
            stroke=color,
            stroke_width=3,
            stroke_dasharray="9 7" if border.by == "fleet" else None,
            data_border=f"{border.a}-{border.b}",
        )


def crossing_mark(start: Point, end: Point, **more: Any) -> str:
    d = "".join(polyline(towards(start, end, 0, side), towards(end, start, 0, -side)) for side in (-3, 3))
    halo = tag("path", d=polyline(start, end), stroke="#fff", stroke_width=11, stroke_opacity=0.85)
    return tag("g", halo + tag("path", d=d, stroke=style.INK, stroke_width=2.6), **more)


def _crossings(variant: Variant, art: Art) -> Iterator[str]:
    """Crossings, and every difference between the picture and the board that the judge uses."""
    borders = {border.ends: border for border in variant.board.borders}
    for ends in sorted(borders.keys() | art.edges.keys() | art.crossings.keys(), key=sorted):
        border, line, (a, b) = borders.get(ends), art.crossings.get(ends), sorted(ends)
        if border and border.crossing:
            yield crossing_mark(
                *(((line[0], line[1]), (line[2], line[3])) if line else art.gap(a, b)), data_crossing=f"{a}-{b}"
            )
        elif border and (border.basis == "corrected" or ends not in art.edges):
            leg = arrows.Leg.between(Spot(art.spot(a), art.radius(a)), Spot(art.spot(b), art.radius(b)), 0.18)
            body = arrows.stroke(leg.path(), style.CORRECTED, 5, "12 7")
            body += "".join(circle(end, 7, fill=style.CORRECTED) for end in (leg.start, leg.end))
            yield tag("g", body, fill="none", data_added=f"{a}-{b}")
        elif not border:
            edges = art.edges.get(ends) or [art.gap(a, b)]
            wall = arrows.stroke("".join(polyline(*edge) for edge in edges), style.CORRECTED, 7)
            yield tag(
                "g",
                wall + pieces.cross(edges[len(edges) // 2][0], 9, style.CORRECTED, "closed"),
                stroke_linecap="round",
                data_removed=f"{a}-{b}",
            )


@lru_cache(maxsize=2048)
def _label(variant: Variant, id_: str, occupied: bool) -> str:
    """A province too small for both keeps its label at home until a unit comes."""
    art, province = art_for(variant), variant.board.provinces[id_]
    entry, sea = art.provinces[id_], province.terrain == "sea"
    at = art.part(id_, "code")
    if entry.get("cramped") and not occupied and not province.vp:
        at = entry["anchor"][0], entry["anchor"][1] + 8
    label = text(id_, at, style.CODE_SIZE, style.SEA_INK if sea else style.INK, font_weight=700)
    if "".join(line[2] for line in entry.get("name", ())).replace(" ", "") == province.name.replace(" ", ""):
        for x, y, words in entry["name"]:
            if sea:
                label += text(
                    words, (x, y), style.SEA_SIZE, style.SEA_INK, font_family=style.SERIF, font_style="italic"
                )
            else:
                label += text(words, (x, y), style.NAME_SIZE, "#3a342c")
    halo: dict[str, Any] = {
        "stroke": style.SEA if sea else "#fffdf6",
        "stroke_opacity": 0.9 if sea else 0.6,
        "stroke_width": 4,
    }
    return tag("g", label, data_label=id_, paint_order="stroke", stroke_linejoin="round", **halo)


def _unit(variant: Variant, art: Art, unit: Unit, at: Point) -> str:
    mark = f"{unit.side} {unit.label}"
    return pieces.unit(variant.power(unit.power), unit.kind, at, art.radius(unit.location), data_unit=mark)


def _aside(art: Art, unit: Unit) -> Point:
    """A dislodged unit stands at its victor's shoulder, away from the label."""
    at = art.spot(unit.province)
    return towards(
        at, art.part(unit.province, "code"), -art.radius(unit.province) * 1.35, art.radius(unit.province) * 1.25
    )


def locate(art: Art, position: Position, place: str, power: str) -> Spot:
    province = province_of(place)
    retreating, standing = position.dislodged.get(province), position.units.get(province)
    if retreating and retreating.unit.power == power:
        return Spot(_aside(art, retreating.unit), art.radius(retreating.unit.location))
    location = standing.location if standing else place
    return Spot(
        art.spot(location), art.radius(location) if standing else 18 if art.provinces[province].get("cramped") else 6
    )


def orders(art: Art, position: Position, rows: Sequence[Row]) -> str:
    rows = [row for row in rows if not row["unit"].startswith("E ")]
    wings = [at for at, unit in position.units.items() if unit.kind == "W"]
    return arrows.draw_orders(rows, lambda place, power: locate(art, position, place, power), wings)


def _fates(variant: Variant, art: Art, position: Position, report: ReportData) -> Iterator[str]:
    lost = {(row["power"], row["unit"]) for row in report["destroyed"]}
    for row in report["orders"]:
        if not row["unit"] or row["unit"].startswith("E "):
            continue
        location, done = row["unit"][2:], row["result"] == "succeeded"
        if position.dislodged:
            yield pieces.badge("dislodged", *locate(art, position, location, row["power"]))
        if row["type"] == "build" and done:
            yield built(variant, art, row["power"], row["unit"])
        elif (row["type"] == "disband" and done) or (position.dislodged and not done):
            lost.add((row["power"], row["unit"]))
        elif row["dislodged"] or row["disabled"]:
            yield pieces.badge("dislodged" if row["dislodged"] else "disabled", *locate(art, position, location, ""))
        elif row["result"] == "illegal" and position.phase.kind == "M":
            yield pieces.badge("illegal", *locate(art, position, location, ""))
    for power, label in sorted(lost):
        at, _ = locate(art, position, label[2:], power)
        yield pieces.cross(at, art.radius(label[2:]) * 0.55, style.INK, "destroyed")
    yield from (built(variant, art, MINOR, row["unit"]) for row in report["rebuilt"])


def built(variant: Variant, art: Art, side: str, label: str) -> str:
    kind, location = label.split()
    unit = variant.minor_units[province_of(location)] if side == MINOR else variant.unit(side, kind, location)
    return _unit(variant, art, unit, art.spot(location)) + pieces.badge(
        "built", art.spot(location), art.radius(location)
    )


def _retreat_options(art: Art, position: Position) -> Iterator[str]:
    for unit, options in sorted(position.dislodged.values()):
        spot = locate(art, position, unit.location, unit.power)
        legs = [arrows.Leg.between(spot, Spot(art.spot(to), 6)) for to in options]
        ways = "".join(arrows.arrow(leg, style.DISABLED, "2 10", "open") for leg in legs)
        yield tag("g", ways, fill="none", stroke_linecap="round", pointer_events="none") + pieces.badge(
            "dislodged", *spot
        )
