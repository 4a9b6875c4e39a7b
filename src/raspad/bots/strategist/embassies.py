"""Chooses the strategist's embassy moves: inward, and first with the nuclear powers whose units are nearest."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import fsum
from typing import Final, NamedTuple

from raspad.bots.strategist.outlook import Outlook
from raspad.judge.favor.embassy_orders import check_embassy, free_embassies, move_limit, supportable_spaces
from raspad.judge.situation import Situation
from raspad.model.board import distances
from raspad.model.favor_map import ROWS, Space
from raspad.model.lines import Fault
from raspad.model.orders import Move, Order, Support

# Interest in a nuclear power starts at this, and grows with each of that power's units near the bot's centres.
LEAST_INTEREST: Final = 0.2
INTEREST_KEPT_PER_STEP: Final = 0.6
STEPS_IF_UNREACHABLE: Final = 20

SIDEWAYS_GAIN: Final = 0.12  # a step inward gains 1
DISCOUNT_PER_FAVOR: Final = 0.3  # the more Favor a power has, the less it wants more
TOP_FAVOR: Final = max(ROWS)

# The odds of entering a hex that another embassy holds.
SUPPORTED_ODDS: Final = 0.6
UNSUPPORTED_ODDS: Final = 0.15
WHIM: Final = 0.2


class Wish(NamedTuple):
    worth: float
    discount: float  # what the worth is divided by
    origin: Space
    to: Space


def embassy_orders(outlook: Outlook) -> list[Order]:
    sit, power = outlook.sit, outlook.power
    if sit.variant.favor_map is None:
        return []
    free = free_embassies(sit, power)
    moves_left = move_limit(sit, power)
    orders: list[Order] = []
    rated = [(worth * outlook.whim(WHIM) / discount, origin, to) for worth, discount, origin, to in _wishes(sit, power)]
    for worth, origin, to in sorted(rated, reverse=True):
        if not worth or not moves_left:
            break
        if origin not in free:
            continue
        free.remove(origin)
        orders.append(Move(origin, to))
        moves_left -= 1
        if sit.holders(to) and (support := _support(sit, power, free, origin, to)):
            free.remove(Space(support.at))
            orders.append(support)
    return orders


@lru_cache(maxsize=32)
def _wishes(sit: Situation, power: str) -> list[Wish]:
    """Rate each move of the power's free embassies. The ratings follow from the position alone."""
    favor_map = sit.variant.favor_map
    assert favor_map
    steps_away = distances(sit.board.neighbours, sit.centers_of(power))
    free = free_embassies(sit, power)
    wishes: list[Wish] = []
    for origin in free:
        interest = _interest(sit, origin.slice, steps_away)
        discount = 1 + DISCOUNT_PER_FAVOR * origin.favor
        for to in sorted(favor_map.steps[origin]):
            gain = _gain(origin, to)
            worth = interest * gain * _odds(sit, power, free, origin, to) if gain else 0.0
            wishes.append(Wish(worth, discount, origin, to))
    return wishes


def _interest(sit: Situation, slice_: str, steps_away: Mapping[str, int]) -> float:
    host = sit.variant.by_slice[slice_]
    steps = [steps_away.get(unit.province, STEPS_IF_UNREACHABLE) for unit in sit.forces(host.id)]
    return LEAST_INTEREST + fsum([INTEREST_KEPT_PER_STEP**count for count in steps])


def _gain(origin: Space, to: Space) -> float:
    if to.favor > origin.favor:
        return 1.0
    if to.favor == origin.favor and origin.favor < TOP_FAVOR:
        return SIDEWAYS_GAIN  # the embassy may find a way inward from there
    return 0.0


def _odds(sit: Situation, power: str, free: Sequence[Space], origin: Space, to: Space) -> float:
    if not sit.holders(to):
        return 1.0
    return SUPPORTED_ODDS if _support(sit, power, free, origin, to) else UNSUPPORTED_ODDS


def _support(sit: Situation, power: str, free: Sequence[Space], origin: Space, to: Space) -> Order | None:
    """Find a legal support for this move, from the first free embassy that can give one."""
    favor_map = sit.variant.favor_map
    assert favor_map
    for helper in free:
        if to not in supportable_spaces(favor_map, helper):
            continue
        verdict = check_embassy(sit, power, Support(helper, origin, to, owner=power))
        if not isinstance(verdict, Fault):
            return verdict
    return None
