"""The forward model: judges a phase from order values, with no text and no history."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from raspad.judge.phases.turn import judge
from raspad.judge.situation import Situation
from raspad.judge.vetting import vet
from raspad.model.errors import RaspadError
from raspad.model.lines import Fault, Line
from raspad.model.orders import Order, Vote
from raspad.model.position import Position
from raspad.notation.values import MOST_POINTS, take_value

Plans = Mapping[str, Iterable[Order | Vote]]  # by power

_POINTS = range(1, MOST_POINTS + 1)


def position_after(sit: Situation, plans: Plans) -> Position:
    players = sit.variant.players
    lines = {}
    for name, plan in plans.items():
        power = name if name in players else sit.variant.player(name)
        if power in lines:
            raise RaspadError(f"the orders name {power} twice")
        lines[power] = _vetted(sit, power, plan)
    return judge(sit, lines, is_trial=True).position


def _vetted(sit: Situation, power: str, plan: Iterable[Order | Vote]) -> list[Line]:
    """Vet a power's plan. Each order is first tried as given, which nearly always succeeds and is quickest."""
    lines = []
    value: Any  # it may be anything, and checking its type first would cost more than its vetting
    for value in plan:
        try:
            if type(value) is Vote:
                line = _vote(sit, power, value)
            else:
                verdict: Any = vet(sit, power, value)
                line = None if type(verdict) is Fault else Line(0, "", power, verdict)
        except (KeyError, ValueError, AttributeError, TypeError):  # an unknown name, or not an order at all
            line = None
        if line := line or _as_submitted(sit, power, value):
            lines.append(line)
    return lines


def _vote(sit: Situation, power: str, vote: Vote) -> Line | None:
    if vote.points not in _POINTS or isinstance(vote.order, str):
        return None
    verdict = vet(sit, power, vote.order, vote.points)
    return None if isinstance(verdict, Fault) else Line(0, "", power, verdict, vote.points)


def _as_submitted(sit: Situation, power: str, value: Order | Vote) -> Line | None:
    """Look up an order's names as `submit` would. Return None if it is unreadable, or is for a later phase."""
    if not isinstance(value.order if isinstance(value, Vote) else value, Order):
        raise RaspadError(f"`after` takes order values such as Move, not {str(value)[:40]!r}; text goes to `submit`")
    line = take_value(0, value, power, sit.variant, sit.position, partial(vet, sit))
    return line if line.order and not line.ranked_for else None
