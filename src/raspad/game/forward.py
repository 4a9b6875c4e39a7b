"""The forward model: a phase judged from order values, with no text and no history."""

from collections.abc import Iterable, Mapping
from functools import partial

from raspad.judge.phases.turn import judge
from raspad.judge.situation import Situation
from raspad.judge.vetting import vet
from raspad.model.errors import RaspadError
from raspad.model.lines import Fault, Line
from raspad.model.orders import Convoy, Hold, Move, Order, Support, Vote
from raspad.model.position import Position
from raspad.notation.values import MOST_POINTS, take_value

Plans = Mapping[str, Iterable[Order | Vote]]  # by power


def position_after(sit: Situation, plans: Plans) -> Position:
    lines: dict[str, list[Line]] = {}
    for name, plan in plans.items():
        power = sit.variant.player(name)
        if power in lines:
            raise RaspadError(f"{sit.variant.power(power).name} is given two lists of orders")
        taken = (_line(sit, power, number, value) for number, value in enumerate(plan, start=1))
        lines[power] = [line for line in taken if line.order is not None and not line.ranked_for]
    return judge(sit, lines).position


def _line(sit: Situation, power: str, number: int, value: Order | Vote) -> Line:
    """A legal value in the board's own ids goes straight to the judge. Any other is taken as `submit` takes it."""
    order, points = (value.order, value.points) if isinstance(value, Vote) else (value, 0)
    has_sound_points = order is value or (type(points) is int and 1 <= points <= MOST_POINTS)
    if has_sound_points and not isinstance(order, str) and _is_in_ids(sit, order):
        verdict = vet(sit, power, order, points)
        if not isinstance(verdict, Fault):
            return Line(number, "", power, verdict, points)
    if not isinstance(order, Order):
        raise TypeError(f"`after` takes order values, not {type(order).__name__}; text goes to `submit`")
    return take_value(number, value, power, sit.variant, sit.position, partial(vet, sit))


def _is_in_ids(sit: Situation, order: Order) -> bool:
    """Whether this is a movement order whose every place is a province's id, so that no name needs looking up."""
    known = sit.board.provinces
    if type(order) is Move:
        return order.at in known and order.to in known and (not order.path or all(at in known for at in order.path))
    if type(order) is Support:
        return order.at in known and order.origin in known and (order.to or order.at) in known and not order.owner
    if type(order) is Convoy:
        return order.at in known and order.origin in known and order.target in known
    return type(order) is Hold and order.at in known
