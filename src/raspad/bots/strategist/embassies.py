"""Chooses the strategist's embassy moves: inward, and first with the nuclear powers whose units are nearest."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from raspad.bots.strategist.outlook import Outlook
from raspad.judge.favor.embassy_orders import check_embassy, free_embassies, move_limit
from raspad.model.board import distances
from raspad.model.favor_map import ROWS, FavorMap, Space
from raspad.model.lines import Fault
from raspad.model.orders import Move, Order, Support

# Interest in a nuclear power starts at this, and grows with each of that power's units near the bot's centres.
LEAST_INTEREST = 0.2
INTEREST_KEPT_PER_STEP = 0.6
STEPS_IF_UNREACHABLE = 20

SIDEWAYS_GAIN = 0.12  # a step inward gains 1
DISCOUNT_PER_FAVOR = 0.3  # the more Favor a power has, the less it wants more
TOP_FAVOR = max(ROWS)

# The odds of entering a hex that another embassy holds.
SUPPORTED_ODDS = 0.6
UNSUPPORTED_ODDS = 0.15
WHIM = 0.2


class Wish(NamedTuple):
    worth: float
    origin: Space
    to: Space


def embassy_orders(outlook: Outlook) -> list[Order]:
    sit, power = outlook.sit, outlook.power
    favor_map = sit.variant.favor_map
    if favor_map is None:
        return []
    free = free_embassies(sit, power)
    moves_left = move_limit(sit, power)
    orders: list[Order] = []
    for worth, origin, to in sorted(_wishes(outlook, favor_map, free), reverse=True):
        if not worth or not moves_left or origin not in free:
            continue
        free.remove(origin)
        orders.append(Move(origin, to))
        moves_left -= 1
        if sit.holders(to) and (support := _support(outlook, free, origin, to)):
            free.remove(Space(support.at))
            orders.append(support)
    return orders


def _wishes(outlook: Outlook, favor_map: FavorMap, free: Sequence[Space]) -> Iterator[Wish]:
    sit = outlook.sit
    steps_away = distances(sit.board.neighbours, sit.centers_of(outlook.power))
    for origin in free:
        interest = _interest(outlook, origin.slice, steps_away)
        discount = 1 + DISCOUNT_PER_FAVOR * origin.favor
        for to in sorted(favor_map.steps[origin]):
            expected = interest * _gain(origin, to) * _odds(outlook, free, origin, to)
            yield Wish(expected * outlook.whim(WHIM) / discount, origin, to)


def _interest(outlook: Outlook, slice_: str, steps_away: Mapping[str, int]) -> float:
    host = outlook.sit.variant.by_slice[slice_]
    steps = [steps_away.get(unit.province, STEPS_IF_UNREACHABLE) for unit in sorted(outlook.sit.forces(host.id))]
    return LEAST_INTEREST + sum(INTEREST_KEPT_PER_STEP**count for count in steps)


def _gain(origin: Space, to: Space) -> float:
    if to.favor > origin.favor:
        return 1
    if to.favor == origin.favor and origin.favor < TOP_FAVOR:
        return SIDEWAYS_GAIN  # the embassy may find a way inward from there
    return 0


def _odds(outlook: Outlook, free: Sequence[Space], origin: Space, to: Space) -> float:
    if not outlook.sit.holders(to):
        return 1
    return SUPPORTED_ODDS if _support(outlook, free, origin, to) else UNSUPPORTED_ODDS


def _support(outlook: Outlook, free: Sequence[Space], origin: Space, to: Space) -> Order | None:
    """Find a legal support for this move, from the first free embassy that can give one."""
    for helper in free:
        verdict = check_embassy(outlook.sit, outlook.power, Support(helper, origin, to, owner=outlook.power))
        if not isinstance(verdict, Fault):
            return verdict
    return None
