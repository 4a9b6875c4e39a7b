"""Draws the Favor Map in play: its embassies, their orders and kicks, and a key."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from raspad.draw import arrows, pieces, style
from raspad.draw.arrows import Leg
from raspad.draw.favor.honeycomb import MIDDLE, PITCH, hex_centers, hex_names, honeycomb, perimeter_ends, token_kind
from raspad.draw.geometry import towards
from raspad.draw.legend import favor_legend
from raspad.draw.orders import draw_orders, is_embassy
from raspad.draw.pieces import Badge, Spot
from raspad.draw.svg import tag, text
from raspad.judge.favor.embassy_orders import must_hold
from raspad.judge.situation import Situation
from raspad.model.errors import RaspadError
from raspad.model.favor_map import FavorMap, Lean, Space
from raspad.model.variant import Variant
from raspad.report.schema import KickRow, ReportData, Row

WIDTH, HEIGHT = 1960, 1760
TOKEN_RADIUS = 30
EMPTY_HEX_RADIUS = 10
KEY_ROWS = 3
HOW_TO_READ = "A space's number is its Favor. Embassies support across a heavy line, but never cross it."


def favor(sit: Situation, report: ReportData | None = None) -> str:
    """Draw the Favor Map. With a report, `sit` is the situation in which the phase began."""
    layers = [_under_embassies(sit.variant), *_embassies(sit)]
    if report:
        layers += _results(sit, report)
    layers.append(_over_embassies(sit.variant))
    layers += _key(sit, with_orders=report is not None)
    layers.append(text(HOW_TO_READ, (WIDTH / 2, HEIGHT - 74), 24, style.SOFT_INK))
    layers.append(text(sit.variant.data.get("credit", ""), (WIDTH / 2, HEIGHT - 40), 21, style.SOFT_INK))
    return "".join(layers)


def locate(sit: Situation, place: str, power: str) -> Spot:
    """Find an embassy's spot. Each power has its own spot in every Perimeter."""
    favor_map, players, space = _favor_map(sit.variant), sit.variant.players, Space(place)
    if not space.is_perimeter:
        x, y = hex_centers(favor_map)[space]
        is_held = any(space in spaces.values() for spaces in sit.position.embassies.values())
        return Spot((x, y + 11), TOKEN_RADIUS if is_held else EMPTY_HEX_RADIUS)
    start, end = perimeter_ends(favor_map, space.slice)
    middle_berth = (len(players) + 1) / 2
    berth = players.index(power) + 1 if power in players else middle_berth
    return Spot(towards(start, end, math.dist(start, end) * berth / len(players)), TOKEN_RADIUS)


def orders(sit: Situation, rows: Sequence[Row]) -> str:
    return draw_orders([row for row in rows if is_embassy(row)], partial(locate, sit))


def _favor_map(variant: Variant) -> FavorMap:
    if variant.favor_map is None:
        raise RaspadError(f"{variant.name} has no Favor Map")
    return variant.favor_map


@lru_cache(maxsize=32)
def _under_embassies(variant: Variant) -> str:
    return "".join(honeycomb(_favor_map(variant), variant.by_slice))


@lru_cache(maxsize=32)
def _over_embassies(variant: Variant) -> str:
    return tag("g", "".join(hex_names(_favor_map(variant), variant.by_slice)), data_names="")


def _embassies(sit: Situation) -> Iterator[str]:
    variant = sit.variant
    for power, spaces in sorted(sit.position.embassies.items()):
        for slice_, space in spaces.items():
            spot = locate(sit, space, power)
            kind = token_kind(variant.by_slice[slice_])
            yield pieces.unit(variant.powers[power], kind, spot, name=f"{power} E {space}")
            if _is_pinned(sit, power, slice_):
                x, y = spot.at
                lowered = Spot((x + 6, y + TOKEN_RADIUS * 1.6), TOKEN_RADIUS)  # clear of the hex's name
                yield pieces.badge(Badge.HELD, lowered)


def _is_pinned(sit: Situation, power: str, slice_: str) -> bool:
    """Return whether an embassy must hold. Before Winter, only this year's kicks and retaliation make that certain."""
    position = sit.position
    if slice_ in position.kicked.get(power, ()) or slice_ in position.retaliated.get(power, ()):
        return True
    return position.phase.is_winter and bool(must_hold(sit, power, slice_))


def _results(sit: Situation, report: ReportData) -> Iterator[str]:
    yield orders(sit, report["orders"])
    for row in report["orders"]:
        if is_embassy(row) and row["dislodged"]:
            yield pieces.badge(Badge.DISLODGED, locate(sit, row["at"], row["power"]))
    for kick in report["kicks"]:
        yield _fall(sit, kick, style.FAILED, "kick")
    for retreat in report["embassy_retreats"]:
        yield _fall(sit, retreat, style.DISABLED, "retreat")


def _fall(sit: Situation, move: KickRow, color: str, what: str) -> str:
    arrow = arrows.arrow(_fall_leg(sit, move), color)
    return tag("g", arrow, fill="none", stroke_linecap="round", data_mark=what)


def _fall_leg(sit: Situation, move: KickRow) -> Leg:
    """Return the curve of a kick or retreat: the shortest way into the Perimeter, or a short push outward within it."""
    origin, to = Space(move["from"]), Space(move["to"])
    start = locate(sit, origin, move["power"])
    if not to.is_perimeter:
        return Leg.between(start, Spot(locate(sit, to, move["power"]).at, 4), bow=0.22)
    left, right = perimeter_ends(_favor_map(sit.variant), to.slice)
    length = math.dist(left, right)
    x, y = start.at
    abreast = ((x - left[0]) * (right[0] - left[0]) + (y - left[1]) * (right[1] - left[1])) / length
    outward = 85 if origin.is_perimeter else 0
    end = towards(left, right, max(0, min(abreast, length)), aside=-outward)
    return Leg.between(start, Spot(end, 0), bow=0)


def _key(sit: Situation, *, with_orders: bool) -> Iterator[str]:
    """Draw the title and key in the honeycomb's empty sixth, whose side depends on the lean."""
    offset = PITCH / 2 if _favor_map(sit.variant).lean == Lean.DEFAULT else -PITCH / 2
    x, y = MIDDLE[0] + offset, MIDDLE[1] + 360
    yield text("Favor Map", (x, y), 58, font_family=style.SERIF)
    yield text(sit.variant.title(sit.position.phase), (x, y + 52), 40, font_family=style.SERIF, font_style="italic")
    left = x - 190 if with_orders else x - 120
    for index, (symbol, words) in enumerate(favor_legend(with_orders=with_orders)):
        column, row = divmod(index, KEY_ROWS)
        body = tag("g", symbol, fill="none", stroke_linecap="round") + text(words, (52, 9), 26, anchor="start")
        yield tag("g", body, transform=f"translate({left + 290 * column},{y + 140 + 54 * row})")
