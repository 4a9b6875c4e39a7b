"""The forward model: judges a phase from order values, with no text and no history."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, Final

from raspad.judge.legality import check_movement
from raspad.judge.phases.movement import PowerOrders, power_orders
from raspad.judge.phases.turn import situation_after_lines
from raspad.judge.phases.turn import situation_after_movement as situation_after_movement
from raspad.judge.situation import Situation
from raspad.judge.vetting import vet
from raspad.judge.votes.budget import pay_votes
from raspad.judge.votes.restrictions import deceived_power
from raspad.model.errors import RaspadError
from raspad.model.lines import Fault, Line
from raspad.model.orders import Order
from raspad.model.vote import Vote
from raspad.notation.values import MOST_POINTS, take_value

Plans = Mapping[str, Iterable[Order | Vote]]  # by power

_POINTS: Final = range(1, MOST_POINTS + 1)
_DECEPTION: Final = Fault("Deception", "§9.1")
_BAD_VALUE: Final = (KeyError, ValueError, AttributeError, TypeError)  # an unknown name, or not an order at all


def situation_after(sit: Situation, plans: Mapping[Any, Iterable[Any]]) -> Situation:
    """Judge any phase as a trial, and return what follows.

    What a caller passes is typed as `Any` in this module, or the compiled build would refuse it in mypyc's words.
    """
    players = sit.variant.players
    by_power: dict[str, Iterable[Any]] = {}
    for name, plan in plans.items():
        power = name if name in players else sit.variant.player(str(name))
        if power in by_power:
            raise RaspadError(f"the orders name {power} twice")
        by_power[power] = plan
    if sit.is_movement:
        return situation_after_movement(sit, {power: vet_plan(sit, power, plan) for power, plan in by_power.items()})
    return situation_after_lines(sit, {power: vetted_lines(sit, power, plan) for power, plan in by_power.items()})


def vet_plan(sit: Situation, power: str, plan: Iterable[Any]) -> PowerOrders:
    """Vet a power's plan for a movement phase, and pay for its votes. The result serves any number of trials."""
    values = list(plan)
    try:
        vetted = _if_plain(sit, power, values)
    except _BAD_VALUE:
        vetted = None
    return power_orders(sit, power, vetted_lines(sit, power, values)) if vetted is None else vetted


def _if_plain(sit: Situation, power: str, values: list[Any]) -> PowerOrders | None:
    """Vet a plan in which every value is legal as given and no unit has two orders. Return None for any other."""
    if power in sit.unplayed:
        return None
    units = sit.units
    orders: dict[str, Order] = {}
    votes: list[Line] = []
    for value in values:
        if type(value) is Vote:
            vote = _vote(sit, power, value)
            if vote is None:
                return None
            votes.append(vote)
            continue
        order: Order = value
        at = order.at
        unit = units.get(at)
        if unit is None or unit.power != power or at in orders:
            return None
        verdict = check_movement(sit, unit, order)
        if verdict is not order:
            if isinstance(verdict, Fault):
                return None
            order = verdict
        orders[at] = order
    if not votes:
        return PowerOrders(orders, [])
    deceptions: dict[str, Fault] = {}
    for order in orders.values():
        if deceived := deceived_power(sit, order):
            deceptions[deceived] = _DECEPTION
    return PowerOrders(orders, pay_votes(sit, power, votes, deceptions))


def vetted_lines(sit: Situation, power: str, plan: Iterable[Any]) -> list[Line]:
    """Vet a power's plan. Each order is first tried as given, which nearly always succeeds and is quickest."""
    lines = []
    for value in plan:  # checking its type first would cost more than its vetting
        try:
            if type(value) is Vote:
                line = _vote(sit, power, value)
            else:
                verdict: Any = vet(sit, power, value)
                line = None if type(verdict) is Fault else Line(0, "", power, verdict)
        except _BAD_VALUE:
            line = None
        if line := line or _as_submitted(sit, power, value):
            lines.append(line)
    return lines


def _vote(sit: Situation, power: str, vote: Any) -> Line | None:
    if type(vote.points) is not int or vote.points not in _POINTS or isinstance(vote.order, str):
        return None
    verdict = vet(sit, power, vote.order, vote.points)
    return None if isinstance(verdict, Fault) else Line(0, "", power, verdict, vote.points)


def _as_submitted(sit: Situation, power: str, value: Any) -> Line | None:
    """Look up an order's names as `submit` would. Return None if it is unreadable, or is for a later phase."""
    is_vote = isinstance(value, Vote)
    if not isinstance(value.order if is_vote else value, Order):
        raise RaspadError(f"`after` takes order values such as Move, not {str(value)[:40]!r}; text goes to `submit`")
    line = take_value(0, value, power, sit.variant, sit.position, partial(vet, sit))
    return line if line.order and not line.ranked_for else None
