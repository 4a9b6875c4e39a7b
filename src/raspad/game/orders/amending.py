"""Applies an amendment, which changes the orders that it names and keeps the rest."""

from collections.abc import Sequence

from msgspec.structs import replace

from raspad.advice.readback import Change
from raspad.game.orders.pending import Pending, outside, pending_of, topics_of
from raspad.game.orders.submission import MOST_LINES, Submission
from raspad.judge.lists.choosing import ListTopic
from raspad.judge.phases.builds import Adjustment
from raspad.judge.situation import Situation
from raspad.model.board import province_of
from raspad.model.errors import TooLargeError
from raspad.model.lines import EARLIER, Fault, FaultKind, Line, Withdrawal, Withdrawn
from raspad.model.orders import Build, Convoy, Hold, Move, StandBy, Support, Waive
from raspad.model.phase import PhaseKind
from raspad.notation.canonical.write import write_line

Subject = tuple[PhaseKind, bool, str]  # the phase that a line is for, whether it is a vote, and its place or its type


def _subject(line: Line, now: PhaseKind) -> Subject:
    assert line.order
    return line.ranked_for or now, line.points > 0, province_of(line.order.at) or type(line.order).__name__


def _meanings(sit: Situation, question: Line) -> tuple[Line, ...]:
    """Return the question's readings. With none, a hold stands in for whatever its unit was told to do."""
    if question.readings or not question.about:
        return question.readings
    unit = sit.position.units.get(question.about)
    is_vote = sit.phase.is_movement and unit is not None and unit.power != question.power
    return (question._replace(order=Hold(question.about), points=int(is_vote)),)


def amended(
    sit: Situation,
    power: str,
    old: Submission,
    carried: Sequence[Line],
    new: Submission,
    withdrawals: Sequence[Withdrawal],
) -> Submission:
    """Return the old submission, amended by the new lines and withdrawals.

    Lines that were already on file get the number `EARLIER`. A withdrawal that matches nothing is an error.
    An old question stays open, unless a new line gives or withdraws the order that it was about.
    """
    now = sit.phase.kind
    carried = list(carried if old.carried is None else old.carried)
    lines = [line._replace(number=EARLIER) for line in (*old.lines, *old.lists)]
    additions = [*new.lines, *new.lists]
    ordered = {_subject(line, now) for line in additions}
    asked_again = {line.text for line in new.errors}

    def is_settled(question: Line) -> bool:
        return question.text in asked_again or any(
            _subject(reading, now) in ordered or any(_is_withdrawn(reading, each, now) for each in withdrawals)
            for reading in _meanings(sit, question)
        )

    still_open = [line._replace(number=EARLIER) for line in old.questions if not is_settled(line)]
    doubted = [reading for line in old.questions for reading in _meanings(sit, line)]
    errors = [*still_open, *new.errors]
    for withdrawal in withdrawals:
        # A withdrawal also takes back what its own text said above it.
        above = [line for line in additions if line.number < withdrawal.number]
        gone = {line for line in (*lines, *carried, *above, *doubted) if _is_withdrawn(line, withdrawal, now)}
        # `X instead of Y` gives what its writer wants, even if Y was never on file.
        if not gone and all(line.number != withdrawal.number for line in additions):
            fault = Fault(f"you have no such {withdrawal.what} on file to withdraw", kind=FaultKind.UNREADABLE)
            errors.append(Line(withdrawal.number, withdrawal.text, power, None, fault=fault, as_written=True))
        lines, carried, additions = (
            [line for line in part if line not in gone] for part in (lines, carried, additions)
        )
    _require_few_questions(errors)

    if any(isinstance(line.order, StandBy) and not line.builds_only for line in new.lines):
        lines = [line for line in lines if not _is_ended_by_all_hold(line)]
    keeps_builds = sit.phase.is_winter and any(line.others_only for line in new.lines)
    if keeps_builds or ListTopic(PhaseKind.ADJUSTMENTS) in topics_of(additions, now):
        lines = _with_adjustments_sent_ahead(sit, power, lines, carried)
    if any(line.builds_only for line in new.lines):
        lines = [line for line in lines if not isinstance(line.order, Build)]
    merged = _merged(lines, additions, now)
    return Submission(
        text="",
        lines=tuple(line for line in merged if not line.ranked_for),
        lists=tuple(line for line in merged if line.ranked_for),
        errors=tuple(errors),
        carried=tuple(carried) if withdrawals else old.carried,
        only_ahead=old.only_ahead and new.only_ahead,
        unseen=old.unseen and bool(still_open),
    )


def with_questions(old: Submission, questions: Sequence[Line]) -> Submission:
    """Add the questions about a text that had no line kept. The orders on file stand, with their own text."""
    asked_again = {line.text for line in questions}
    errors = [line for line in old.errors if line.text not in asked_again]
    errors += [line._replace(number=EARLIER) for line in questions]
    _require_few_questions(errors)
    return replace(old, errors=tuple(errors))


def _require_few_questions(errors: Sequence[Line]) -> None:
    if len(errors) > MOST_LINES:
        raise TooLargeError(f"a power may have at most {MOST_LINES:,} lines in question; send its whole orders again")


def _is_ended_by_all_hold(line: Line) -> bool:
    return isinstance(line.order, Hold | Move | Support | Convoy) and not line.points and not line.ranked_for


def _is_withdrawn(line: Line, withdrawal: Withdrawal, now: PhaseKind) -> bool:
    phase, is_vote, place = _subject(line, now)
    if withdrawal.at and place != province_of(withdrawal.at):
        return False
    match withdrawal.what:
        case Withdrawn.VOTE:
            return is_vote
        case Withdrawn.ORDER:
            return phase == now and not is_vote
        case Withdrawn.RETREATS:
            return phase == PhaseKind.RETREATS
        case Withdrawn.WINTER:
            return phase == PhaseKind.ADJUSTMENTS


def _with_adjustments_sent_ahead(sit: Situation, power: str, lines: list[Line], carried: Sequence[Line]) -> list[Line]:
    """Copy the builds and disbands sent ahead into this submission, or a new one would replace them all."""
    now, topic = sit.phase.kind, {ListTopic(PhaseKind.ADJUSTMENTS)}
    if topic <= topics_of(lines, now):
        return lines
    sent_ahead = [line._replace(number=EARLIER) for line in carried if not outside(topic, [line], now)]
    if sit.phase.is_winter:
        sent_ahead = pending_of(sit, power, Submission("", ()), sent_ahead).taken
    return [*lines, *(line._replace(text=write_line(line, sit.position)) for line in sent_ahead)]


def _merged(old: Sequence[Line], new: Sequence[Line], now: PhaseKind) -> list[Line]:
    """Merge new lines into old, each replacing its like.

    A new build or disband goes first, since the first ones count.
    """
    by_subject: dict[Subject, list[Line]] = {}
    for line in new:
        by_subject.setdefault(_subject(line, now), []).append(line)
    replaced = set(by_subject)
    merged: list[Line] = []
    for line in old:
        subject = _subject(line, now)
        merged += by_subject.pop(subject, []) if subject in replaced else [line]
    added = [line for line in new if _subject(line, now) in by_subject]
    first = [line for line in added if isinstance(line.order, Adjustment) and not _is_retreat(line, now)]
    return [*first, *merged, *(line for line in added if line not in first)]


def _is_retreat(line: Line, now: PhaseKind) -> bool:
    return (line.ranked_for or now) == PhaseKind.RETREATS


def changes(sit: Situation, before: Pending, after: Pending) -> list[Change]:
    """List each order that was withdrawn, added or changed."""
    was, now = _by_subject(sit, before), _by_subject(sit, after)
    found = []
    for subject in {**was, **now}:
        old, new = was.get(subject, ""), now.get(subject, "")
        if old != new:
            orders_nothing = subject[2] in (StandBy.__name__, Waive.__name__)
            found.append(Change(old, new, is_loss=not new and not orders_nothing))
    return found


def _by_subject(sit: Situation, pending: Pending) -> dict[Subject, str]:
    written: dict[Subject, list[str]] = {}
    for line in (*pending.given, *pending.lists):
        if line.order:
            written.setdefault(_subject(line, sit.phase.kind), []).append(write_line(line, sit.position))
    return {subject: ", ".join(texts) for subject, texts in written.items()}
