"""Works out what one power has in force in a position: its submission, and its lists from earlier phases."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from raspad.game.orders.submission import Submission
from raspad.judge.lists.choosing import Choice, ListTopic, choose, topic_of
from raspad.judge.phases.builds import disbands_owed
from raspad.judge.situation import Situation
from raspad.judge.standing import stands_by
from raspad.judge.vetting import vet_again
from raspad.model.lines import EARLIER, Line
from raspad.model.orders import Disband
from raspad.model.phase import PhaseKind
from raspad.notation.canonical.write import write_line

NOTHING_SENT = Submission("", (), only_ahead=True)


class Pending(NamedTuple):
    """One power's orders, votes and lists in force. Secret."""

    given: list[Line]  # its plain orders and votes for this phase, vetted
    lists: list[Line]  # every choice of every list in force
    choices: list[Choice]  # the choices that were tried for this phase

    @property
    def taken(self) -> list[Line]:
        return [choice.line._replace(ranked_for=None) for choice in self.choices if choice.fault is None]

    @property
    def to_judge(self) -> list[Line]:
        return [*(line for line in self.given if line.order), *self.taken]


def topics_of(lines: Iterable[Line], now: PhaseKind) -> set[ListTopic]:
    return {topic_of(line.order, line.ranked_for or now) for line in lines if line.order and not line.points}


def outside(topics: set[ListTopic], lines: Iterable[Line], now: PhaseKind) -> list[Line]:
    """Return the lines that are about none of these topics."""
    return [line for line in lines if topics.isdisjoint(topics_of([line], now))]


def pending_of(sit: Situation, power: str, submission: Submission, carried: Sequence[Line]) -> Pending:
    """Work out what a power has in force.

    A list counts until a newer list, or a legal plain order, covers the same thing. A bot's orders only fill the gaps.
    """
    now = sit.phase.kind
    given = [vet_again(sit, line) for line in submission.lines]
    earlier = carried if submission.carried is None else submission.carried
    earlier = outside(topics_of(submission.lists, now), earlier, now)
    lists = [*(line._replace(number=EARLIER) for line in earlier), *submission.lists]
    lists.sort(key=lambda line: line.ranked_for == PhaseKind.ADJUSTMENTS)  # in the order of play
    if submission.by_bot:
        pending = Pending([], lists, choose(sit, power, lists, given=()))
        return pending._replace(given=outside(topics_of(pending.taken, now), given, now))
    if sit.phase.is_winter and stands_by(given):
        lists = list(submission.lists)
    legal = [line for line in given if not line.fault]
    lists = outside(topics_of(legal, now), lists, now)
    return Pending(given, lists, choose(sit, power, lists, given))


def is_covered(sit: Situation, power: str, pending: Pending) -> bool:
    """Return whether the power's lists give all that this phase needs from it, so that the game need not wait."""
    orders = [line.order for line in pending.taken if line.order]
    if sit.phase.is_retreats:
        ordered = {order.at for order in orders}
        return all(unit.province in ordered for unit, options in sit.position.dislodged_of(power) if options)
    disbands = [order for order in orders if isinstance(order, Disband)]
    return bool(orders) and len(disbands) >= disbands_owed(sit, power)


def shown_lists(sit: Situation, pending: Pending) -> list[Line]:
    """Return each choice of the lists, with a note of what has become of it or when it will count."""
    shown = []
    tried: dict[ListTopic, list[Choice]] = {}
    for choice in pending.choices:
        tried.setdefault(_topic(choice.line), []).append(choice)
    ranks: dict[ListTopic, int] = {}
    for line in pending.lists:
        topic = _topic(line)
        rank = ranks[topic] = ranks.get(topic, 0) + 1
        line = line._replace(text=line.text if line.number != EARLIER else write_line(line, sit.position))
        if rank <= len(tried.get(topic, ())):
            choice = tried[topic][rank - 1]
            note = f"choice {rank}, taken as the first that is legal"
            shown.append(line._replace(order=choice.line.order, fault=choice.fault, notes=(*line.notes, note)))
        else:
            note = f"choice {rank}, {_when(topic, is_settled=topic in tried)}"
            shown.append(line._replace(fault=None, notes=(*line.notes, note)))
    return shown


def later_choices(pending: Pending) -> list[Line]:
    """List the choices that are kept for a later phase."""
    settled = {_topic(choice.line) for choice in pending.choices}
    return [line for line in pending.lists if _topic(line) not in settled]


def _topic(line: Line) -> ListTopic:
    assert line.order and line.ranked_for
    return topic_of(line.order, line.ranked_for)


def _when(topic: ListTopic, is_settled: bool) -> str:
    if is_settled:
        return "not needed"
    return "if it is dislodged this year" if topic.phase == PhaseKind.RETREATS else "sent ahead for Winter"
