"""The Favor Map: five slices of a honeycomb, their Perimeters, and the embassies (§11.1)."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from raspad.draw import arrows, pieces, style
from raspad.draw.arrows import Leg, Spot
from raspad.draw.svg import Point, polyline, tag, text, towards
from raspad.judge.favor.embassies import must_hold
from raspad.judge.situation import Situation
from raspad.model.favor_map import ROWS, FavorMap, is_perimeter, perimeter, value
from raspad.model.variant import Power
from raspad.report.schema import KickRow, ReportData

PITCH = 124  # between neighbouring hexes' centres
SIZE = (1960, 1760)
MIDDLE = (980, 900)
TOKEN = 30


def _cell(sector: int, ring: float, along: float) -> Point:
    out, side = (math.radians(240 - 60 * turn) for turn in (sector, sector + 2))
    x = ring * math.cos(out) + along * math.cos(side)
    return MIDDLE[0] + PITCH * x, MIDDLE[1] - PITCH * (ring * math.sin(out) + along * math.sin(side))


@lru_cache(maxsize=32)
def hex_centers(favor_map: FavorMap) -> dict[str, Point]:
    """Mirroring the lean gives each slice the corner cells on its right instead of its left."""
    shift = favor_map.lean != "default"
    return {
        f"{slice_}{row}{letter}": _cell(sector, 7 - row, index + shift)
        for sector, slice_ in enumerate(favor_map.slices)
        for row, letters in ROWS.items()
        for index, letter in enumerate(letters)
    }


def perimeter_ends(favor_map: FavorMap, slice_: str) -> tuple[Point, Point]:
    sector, shift = favor_map.slices.index(slice_), favor_map.lean != "default"
    return _cell(sector, 7.15, 0.45 + shift * 0.75), _cell(sector, 7.15, 5.95 + shift * 0.75)


def locate(sit: Situation, space: str, power: str) -> Spot:
    """Each power has a berth of its own in every Perimeter."""
    favor_map, players = sit.variant.favor_map, sit.variant.players
    assert favor_map
    if not is_perimeter(space):
        x, y = hex_centers(favor_map)[space]
        return Spot((x, y + 11), TOKEN if space in _held(sit) else 10)
    start, end = perimeter_ends(favor_map, space[0])
    berth = players.index(power) + 1 if power in players else (len(players) + 1) / 2
    return Spot(towards(start, end, math.dist(start, end) * berth / len(players)), TOKEN)


def _held(sit: Situation) -> set[str]:
    return {space for spaces in sit.position.embassies.values() for space in spaces.values()}


def _hexagon(at: Point, **more: Any) -> str:
    reach = PITCH / math.sqrt(3)
    corners = [
        (at[0] + reach * math.sin(i * math.tau / 6), at[1] + reach * math.cos(i * math.tau / 6)) for i in range(6)
    ]
    return tag("path", d=polyline(*corners) + "Z", **more)


def _hue(host: Power) -> str:
    """The navy's slice is the colour of the sea (§11.1.1)."""
    return "#4fb0d4" if host.mobile else host.color


def _fill(host: Power, space: str) -> str:
    pale = "#eef3ff" if style.lightness(_hue(host)) < 0.3 else "#fdfbf5"
    return style.mix(_hue(host), pale, 0.08 + 0.15 * value(space))


def _names(sit: Situation) -> Iterator[str]:
    assert sit.variant.favor_map
    for space, (x, y) in hex_centers(sit.variant.favor_map).items():
        fill = _fill(sit.variant.by_slice[space[0]], space)
        halo: dict[str, Any] = {"stroke": fill, "stroke_width": 6, "paint_order": "stroke", "stroke_linejoin": "round"}
        yield text(space, (x, y - 27), 25, style.lettering(fill), font_weight=700, pointer_events="none", **halo)


def _honeycomb(sit: Situation) -> Iterator[str]:
    variant, favor_map = sit.variant, sit.variant.favor_map
    assert favor_map
    centers = hex_centers(favor_map)
    for sector, (slice_, host) in enumerate(variant.by_slice.items()):
        start, end = perimeter_ends(favor_map, slice_)
        band = tag("path", d=polyline(start, end), stroke=style.mix(_hue(host), style.INK, 0.7), stroke_width=92)
        band += tag("path", d=polyline(start, end), stroke=style.LAND, stroke_width=86, data_space=perimeter(slice_))
        yield tag("g", band, stroke_linecap="round") + text(
            perimeter(slice_), (start[0], start[1] + 10), 28, font_weight=700
        )
        middle = towards(start, end, math.dist(start, end) / 2, -76)
        angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
        angle, middle = (
            (angle, middle) if abs(angle) < 90 else (angle + 180, towards(start, end, math.dist(start, end) / 2, -102))
        )
        turned = f"translate({middle[0]:.0f},{middle[1]:.0f}) rotate({angle:.0f})"
        yield text(host.name, (0, 8), 50, font_family=style.SERIF, transform=turned)
        for space in (space for space in centers if space[0] == slice_):
            yield _hexagon(centers[space], fill=_fill(host, space), stroke="#fff", stroke_width=4, data_space=space)
        shift = favor_map.lean != "default"
        yield pieces.unit(host, "F" if host.mobile else "A", _cell(sector, 1, shift), 40)
    for space, at in centers.items():  # a heavy line where two slices meet
        for other in sorted(favor_map.touch[space] - favor_map.steps[space]):
            if space < other:
                edge = [towards(at, centers[other], PITCH / 2, side * PITCH / math.sqrt(12)) for side in (-1, 1)]
                yield tag("path", d=polyline(*edge), stroke=style.INK, stroke_width=6, stroke_linecap="round")


def favor(sit: Situation, report: ReportData | None = None) -> str:
    """With a report, `sit` is as the phase began."""
    variant = sit.variant
    parts = [tag("rect", width=SIZE[0], height=SIZE[1], fill=style.PAPER), *_honeycomb(sit)]
    for power, spaces in sorted(sit.position.embassies.items()):
        for slice_, space in spaces.items():
            at, kind = locate(sit, space, power).at, "F" if variant.by_slice[slice_].mobile else "A"
            parts.append(pieces.unit(variant.powers[power], kind, at, TOKEN, data_unit=f"{power} E {space}"))
            # Before Winter only this year's kicks and retaliation are certain to pin it.
            certain = slice_ in (*sit.position.kicked.get(power, ()), *sit.position.retaliated.get(power, ()))
            if certain or (sit.position.phase.kind == "A" and must_hold(sit, power, slice_)):
                parts.append(pieces.badge("held", (at[0] + 6, at[1] + TOKEN * 1.6), TOKEN))
    if report:
        rows = [row for row in report["orders"] if row["unit"].startswith("E ")]
        parts.append(arrows.draw_orders(rows, lambda space, power: locate(sit, space, power)))
        parts += [pieces.badge("dislodged", *locate(sit, row["at"], row["power"])) for row in rows if row["dislodged"]]
        for what, color, moves in (
            ("kick", style.FAILED, report["kicks"]),
            ("retreat", style.DISABLED, report["embassy_retreats"]),
        ):
            for move in moves:
                mark = arrows.arrow(_fall(sit, move), color)
                parts.append(tag("g", mark, fill="none", stroke_linecap="round", data_mark=what))
    return "".join([*parts, tag("g", "".join(_names(sit)), data_names=""), *_key(sit, report)])


def _fall(sit: Situation, move: KickRow) -> Leg:
    """A kick or retreat. Into the Perimeter it takes the shortest way; within it, it is a short push outward."""
    assert sit.variant.favor_map
    start = locate(sit, move["from"], move["power"])
    if not is_perimeter(move["to"]):
        return Leg.between(start, locate(sit, move["to"], move["power"])._replace(radius=4), 0.22)
    a, b = perimeter_ends(sit.variant.favor_map, move["to"][0])
    along = sum((p - q) * (r - q) for p, q, r in zip(start.at, a, b, strict=True)) / math.dist(a, b)
    end = towards(a, b, max(0, min(along, math.dist(a, b))), -85 if is_perimeter(move["from"]) else 0)
    return Leg.between(start, Spot(end, 0), 0)


def _key(sit: Situation, report: ReportData | None) -> Iterator[str]:
    assert sit.variant.favor_map
    x, y = MIDDLE[0] + PITCH / (2 if sit.variant.favor_map.lean == "default" else -2), MIDDLE[1] + 360
    yield text("Favor Map", (x, y), 58, font_family=style.SERIF)
    yield text(sit.variant.title(sit.position.phase), (x, y + 52), 40, font_family=style.SERIF, font_style="italic")
    leg = Leg((-36, 0), (0, 0), (38, 0))
    entries = [(pieces.badge("held", (0, 0), 0), "Must hold")]
    if report:
        entries += [
            (arrows.arrow(leg, style.INK), "Move"),
            (arrows.support(Spot((-36, 0), 0), Spot((30, 0), 0), True), "Support"),
            (arrows.arrow(leg, arrows.GREY, "9 11", "cross"), "Failed"),
            (arrows.arrow(leg, style.FAILED), "Kick"),
            (arrows.arrow(leg, style.DISABLED), "Retreat"),
        ]
    for index, (symbol, words) in enumerate(entries):
        left = x - (190 - 290 * (index // 3) if report else 120)
        body = tag("g", symbol, fill="none", stroke_linecap="round") + text(words, (52, 9), 26, anchor="start")
        yield tag("g", body, transform=f"translate({left},{y + 140 + 54 * (index % 3)})")
    yield text(
        "A space's number is its Favor. Embassies support across a heavy line, but never cross it.",
        (MIDDLE[0], SIZE[1] - 74),
        24,
        style.SOFT_INK,
    )
    yield text(sit.variant.data.get("credit", ""), (MIDDLE[0], SIZE[1] - 40), 21, style.SOFT_INK)
