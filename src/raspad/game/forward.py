"""The forward model: a phase judged from order values, with no text and no history."""

from collections.abc import Iterable, Mapping

from raspad.judge.phases.turn import judge
from raspad.judge.situation import Situation
from raspad.judge.vetting import vet
from raspad.model.lines import Fault, Line
from raspad.model.orders import Order, Vote
from raspad.model.position import Position

Plans = Mapping[str, Iterable[Order | Vote]]  # by power


def position_after(sit: Situation, plans: Plans) -> Position:
    lines = {power: _vetted(sit, power, plan) for power, plan in plans.items()}
    return judge(sit, lines).position


def _vetted(sit: Situation, power: str, plan: Iterable[Order | Vote]) -> list[Line]:
    lines = []
    for number, value in enumerate(plan, start=1):
        order, points = (value.order, value.points) if isinstance(value, Vote) else (value, 0)
        assert not isinstance(order, str)
        verdict = vet(sit, power, order, points)
        if not isinstance(verdict, Fault):
            lines.append(Line(number, "", power, verdict, points))
        elif not verdict.stray:
            lines.append(Line(number, "", power, order, points, verdict))
    return lines
