"""Takes the first legal choices from a power's ranked lists, when their phase has come."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from raspad.judge.favor.embassy_orders import limit_in_words, move_limit
from raspad.judge.phases.builds import Adjustment, builds_earned, clash_with, disbands_owed
from raspad.judge.situation import Situation
from raspad.judge.standing import standing_orders
from raspad.judge.vetting import vet
from raspad.model.board import province_of
from raspad.model.events import Cause
from raspad.model.favor_map import Space
from raspad.model.lines import Fault, Line
from raspad.model.orders import Move, Order, Retreat
from raspad.model.phase import PhaseKind


class ListTopic(NamedTuple):
    """What one list is for: a unit's retreat, an embassy's order, or (with no `at`) the builds and disbands."""

    phase: PhaseKind
    at: str = ""


class Choice(NamedTuple):
    """A choice that was tried. Those after the one taken are not."""

    line: Line  # with its order in canonical form, if it was taken
    fault: Fault | None = None  # why it was passed over


def topic_of(order: Order, phase: PhaseKind) -> ListTopic:
    if phase == PhaseKind.ADJUSTMENTS and not isinstance(order.at, Space):
        return ListTopic(phase)
    return ListTopic(phase, order.at)


def choose(sit: Situation, power: str, listed: Sequence[Line], given: Sequence[Line]) -> list[Choice]:
    """Try a power's lists for this phase. `given` are its plain orders, which the choices must fit beside."""
    lists: dict[ListTopic, list[Line]] = {}
    for line in listed:
        if line.order and line.ranked_for == sit.phase.kind:
            lists.setdefault(topic_of(line.order, sit.phase.kind), []).append(line)
    made = list(standing_orders(given).values())
    choices: list[Choice] = []
    for topic, lines in lists.items():
        if not topic.at:
            choices += _adjustments(sit, power, lines)
        elif sit.phase.is_winter or _is_dislodged(sit, power, topic.at):
            choices += _first_legal(sit, power, lines, made)
    return choices


def _is_dislodged(sit: Situation, power: str, at: str) -> bool:
    return any(unit.province == at for unit, _ in sit.position.dislodged_of(power))


def _verdicts(sit: Situation, power: str, lines: Sequence[Line]) -> Iterator[tuple[Line, Order | Fault]]:
    for line in lines:
        assert line.order
        yield line, vet(sit, power, line.order)


def _first_legal(sit: Situation, power: str, lines: Sequence[Line], made: list[Order]) -> Iterator[Choice]:
    """Try one unit's or embassy's choices until one is legal, and add that one to `made`."""
    for line, verdict in _verdicts(sit, power, lines):
        if isinstance(verdict, Fault):
            yield Choice(line, verdict)
        elif fault := _spoilt_by(sit, power, verdict, made):
            yield Choice(line, fault)
        else:
            made.append(verdict)
            yield Choice(line._replace(order=verdict, fault=None))
            return


def _spoilt_by(sit: Situation, power: str, order: Order, made: Sequence[Order]) -> Fault | None:
    """Say why a choice that is legal alone clashes with the power's other orders, if it does."""
    if isinstance(order, Retreat):
        target = province_of(order.to)
        if any(isinstance(other, Retreat) and province_of(other.to) == target for other in made):
            return Fault(f"another of your units retreats to {sit.board.name(target)}, and both would be lost")
    if isinstance(order, Move):
        limit = move_limit(sit, power)
        if len([other for other in made if isinstance(other, Move)]) >= limit:
            return Fault(limit_in_words(limit), "§11.5.4")
    return None


def _adjustments(sit: Situation, power: str, lines: Sequence[Line]) -> Iterator[Choice]:
    """Take as many builds or disbands as are due. Embassy orders are chosen apart from these (§2.2.3)."""
    due = builds_earned(sit, power) or disbands_owed(sit, power)
    made: list[Adjustment] = []
    for line, verdict in _verdicts(sit, power, lines):
        if isinstance(verdict, Fault):
            yield Choice(line, verdict)
        elif not isinstance(verdict, Adjustment):  # `No builds`
            yield Choice(line)
            return
        elif cause := clash_with(sit, power, verdict, made):
            is_wing = cause == Cause.SECOND_WING
            yield Choice(line, Fault("you may have only one wing" if is_wing else "an earlier choice took its place"))
        else:
            made.append(verdict)
            yield Choice(line._replace(order=verdict, fault=None))
            if len(made) == due:
                return
