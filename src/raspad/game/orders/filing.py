"""Puts new orders on file, beside or in place of the old, and reads back what then stands."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from msgspec.structs import replace

from raspad.advice.readback import NO_EFFECTS, Change, Effects, ReadBack
from raspad.advice.shortfalls import shortfalls
from raspad.game.orders.amending import amended, changes, with_questions
from raspad.game.orders.pending import NOTHING_SENT, Pending, later_choices, pending_of, shown_lists
from raspad.game.orders.submission import Submission, Taken, written_out
from raspad.judge.situation import Situation
from raspad.judge.standing import standing_lines, stands_by
from raspad.model.lines import EARLIER, Line

Filed = Mapping[str, Submission]  # by power
Carried = Mapping[str, tuple[Line, ...]]  # each power's lists from earlier phases of this year


class Mode(Enum):
    """What a new text does to the orders on file."""

    USUAL = auto()  # it replaces them, unless it is worded as a change or has only lists for later phases
    AMEND = auto()
    REPLACE = auto()
    WHOLE = auto()  # it replaces them, even if it has only lists, unless it is worded as a change
    CAUTIOUS = auto()  # it drops nothing unasked: where its effect is in doubt, it is held back


class Filing(NamedTuple):
    submissions: Filed
    read_back: ReadBack


class _Option(NamedTuple):
    """One way to file a power's new orders, and what it would lead to."""

    submission: Submission
    pending: Pending
    changes: list[Change]
    is_amendment: bool

    @property
    def losses(self) -> list[Change]:
        return [change for change in self.changes if change.is_loss]


class _Options:
    """The ways to file one power's part of a text."""

    def __init__(self, sit: Situation, taken: Taken, power: str, old: Submission, carried: Sequence[Line]) -> None:
        self._sit = sit
        self._taken = taken
        self._power = power
        self._old = old
        self._new = taken.submissions[power]
        self._carried = carried
        self._before = pending_of(sit, power, old, carried)

    def choose(self, mode: Mode) -> _Option | str:
        """Return the way to file the orders, or the reason why they are held back."""
        if mode == Mode.AMEND:
            return self._amending()
        is_whole = mode == Mode.REPLACE or (mode == Mode.WHOLE and not self._taken.is_change)
        if is_whole and not (self._new.is_empty and self._new.only_ahead):
            return self._replacing()
        # Lists alone never wipe out this phase's orders, and nor do withdrawals alone.
        is_addition = self._new.only_ahead and (self._new.is_empty or not self._old.only_ahead)
        usual = self._amending() if self._taken.is_change or is_addition else self._replacing()
        if mode != Mode.CAUTIOUS:
            return usual
        if len(self._taken.submissions) > 1 and not self._old.is_empty and usual.changes:
            return "it has orders on file, and this text is for several powers"
        return usual if usual.is_amendment else self._cautiously(usual)

    def _cautiously(self, replacing: _Option) -> _Option | str:
        amending = self._amending()
        lost = [change.was for change in replacing.losses if change not in amending.losses]
        if not lost:
            leaves_questions = any(line.number == EARLIER for line in amending.submission.questions)
            return amending if leaves_questions and not self._orders_every_unit() else replacing
        only_adds = not any(change.was for change in amending.changes) and not self._repeats_an_order()
        only_votes = all(line.points for line in self._new.lines) and not self._new.lists
        if (only_adds or only_votes) and self._shortfalls(amending.pending) <= self._shortfalls(self._before):
            return amending
        return f"it may be a change or a whole new set, and a new set would drop {'; '.join(lost)}"

    def _repeats_an_order(self) -> bool:
        """Return whether the text restates part of what is on file, as a whole new set would."""
        on_file = {(line.order, line.points) for line in (*self._before.given, *self._before.lists)}
        return any((line.order, line.points) in on_file for line in (*self._new.lines, *self._new.lists))

    def _orders_every_unit(self) -> bool:
        units = {unit.province for unit in self._sit.forces(self._power)}
        is_complete = self._sit.phase.is_movement and bool(units) and units <= standing_lines(self._new.lines).keys()
        return is_complete or stands_by(self._new.lines)

    def _shortfalls(self, pending: Pending) -> int:
        return len(shortfalls(self._sit, self._power, pending.to_judge))

    def _replacing(self) -> _Option:
        return self._option(replace(self._new, carried=self._old.carried), is_amendment=False)

    def _amending(self) -> _Option:
        withdrawals = [withdrawal for withdrawal in self._taken.withdrawals if withdrawal.power == self._power]
        submission = amended(self._sit, self._power, self._old, self._carried, self._new, withdrawals)
        return self._option(submission, is_amendment=True)

    def _option(self, submission: Submission, *, is_amendment: bool) -> _Option:
        pending = pending_of(self._sit, self._power, submission, self._carried)
        return _Option(submission, pending, changes(self._sit, self._before, pending), is_amendment)


def file_orders(sit: Situation, taken: Taken, filed: Filed, carried: Carried, mode: Mode, *, seated: bool) -> Filing:
    """Put newly read orders on file. With `seated`, the text is one power's own, and is kept as it was typed."""
    stored: dict[str, Submission] = {}
    standing: dict[str, Pending] = {}
    replaced: list[str] = []
    amendments: list[str] = []
    changed: dict[str, list[Change]] = {}
    held_back: dict[str, str] = {}
    still_open: list[Line] = []
    lines = [line for line in taken.lines if line.order is None]
    for power, new in taken.submissions.items():
        old = filed.get(power, NOTHING_SENT)
        option = _Options(sit, taken, power, old, carried.get(power, ())).choose(mode)
        if isinstance(option, str):
            held_back[power] = option
            lines += [line for line in taken.lines if line.order and line.power == power]
            continue
        standing[power] = option.pending
        if option.is_amendment:
            amendments.append(power)
            changed[power] = option.changes
            errors = [line for line in option.submission.errors if line not in new.errors]
            lines += [line for line in errors if line.number != EARLIER]
            still_open += [line for line in errors if line.number == EARLIER]
        else:
            if not old.is_empty or not old.only_ahead:
                replaced.append(power)
            if option.losses:
                changed[power] = option.losses
        as_typed = seated and not option.is_amendment
        stored[power] = option.submission if as_typed else written_out(sit, option.submission)
    for power, questions in taken.only_questions.items():
        if power not in filed and seated:
            stored[power] = replace(NOTHING_SENT, text=taken.text, errors=questions)
        else:
            stored[power] = with_questions(filed.get(power, NOTHING_SENT), questions)
    effects = Effects(replaced, amendments, changed, held_back, still_open)
    return Filing(stored, read_back_of(sit, standing, lines, effects))


def read_back_of(
    sit: Situation, standing: Mapping[str, Pending], other_lines: Sequence[Line], effects: Effects = NO_EFFECTS
) -> ReadBack:
    """Build the read-back of what is on file. `other_lines` are the errors and the chat."""
    lines = list(other_lines)
    for pending in standing.values():
        lines += [*pending.given, *shown_lists(sit, pending)]
    lines.sort(key=lambda line: line.number)
    kept = {power: pending.to_judge for power, pending in standing.items()}
    ahead = {power: later_choices(pending) for power, pending in standing.items()}
    return ReadBack(sit, lines, kept, ahead, effects)
