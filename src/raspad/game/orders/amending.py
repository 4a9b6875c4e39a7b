"""Applies an amendment, which changes the orders that it names and keeps the rest."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from raspad.game.orders.pending import NOTHING_SENT, Pending, outside, pending_of, topics_of
from raspad.game.orders.submission import Submission
from raspad.judge.lists.choosing import ListTopic
from raspad.judge.phases.builds import Adjustment
from raspad.judge.situation import Situation
from raspad.model.board import province_of
from raspad.model.lines import EARLIER, Fault, FaultKind, Line, Withdrawal, Withdrawn
from raspad.model.phase import PhaseKind
from raspad.notation.canonical.write import write_line

Subject = tuple[PhaseKind, bool, str]  # the phase that a line is for, whether it is a vote, and its place or its type


def _subject(line: Line, now: PhaseKind) -> Subject:
    assert line.order
    return line.ranked_for or now, line.points > 0, province_of(line.order.at) or type(line.order).__name__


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
    """
    now = sit.phase.kind
    carried = list(carried if old.carried is None else old.carried)
    lines = [line._replace(number=EARLIER) for line in (*old.lines, *old.lists)]
    # An amendment drops the old errors, so its read-back is the last chance to show those that nobody has seen.
    errors = [line._replace(number=EARLIER) for line in old.questions] if old.unseen else []
    errors += new.errors
    for withdrawal in withdrawals:
        if not any(_is_withdrawn(line, withdrawal, now) for line in (*lines, *carried)):
            fault = Fault(f"you have no such {withdrawal.what} on file to withdraw", kind=FaultKind.UNREADABLE)
            errors.append(Line(withdrawal.number, withdrawal.text, power, None, fault=fault))
        lines = [line for line in lines if not _is_withdrawn(line, withdrawal, now)]
        carried = [line for line in carried if not _is_withdrawn(line, withdrawal, now)]

    additions = [*new.lines, *new.lists]
    if ListTopic(PhaseKind.ADJUSTMENTS) in topics_of(additions, now):
        lines = _with_adjustments_sent_ahead(sit, power, lines, carried)
    merged = _merged(lines, additions, now)
    return Submission(
        text="",
        lines=tuple(line for line in merged if not line.ranked_for),
        lists=tuple(line for line in merged if line.ranked_for),
        errors=tuple(errors),
        carried=tuple(carried) if withdrawals else old.carried,
        only_ahead=old.only_ahead and new.only_ahead,
    )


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


def cleared(old: Submission) -> Submission:
    """Return an empty submission that keeps only the old one's withdrawals from the lists of earlier phases."""
    return replace(NOTHING_SENT, carried=old.carried)


def changes(sit: Situation, before: Pending, after: Pending) -> Iterator[str]:
    """Describe each order that was withdrawn, added or changed."""
    was, now = _by_subject(sit, before), _by_subject(sit, after)
    for subject in {**was, **now}:
        if subject not in now:
            yield f"withdrawn: {was[subject]}"
        elif subject not in was:
            yield f"added: {now[subject]}"
        elif was[subject] != now[subject]:
            yield f"changed: {now[subject]} (was {was[subject]})"


def _by_subject(sit: Situation, pending: Pending) -> dict[Subject, str]:
    written: dict[Subject, list[str]] = {}
    for line in (*pending.given, *pending.lists):
        if line.order:
            written.setdefault(_subject(line, sit.phase.kind), []).append(write_line(line, sit.position))
    return {subject: ", ".join(texts) for subject, texts in written.items()}
