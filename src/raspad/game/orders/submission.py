"""Reads new orders into a submission: the text, and the orders read from it. The text is never read again."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial

import msgspec

from raspad.advice.questions import in_question
from raspad.judge.phases.builds import disbands_owed
from raspad.judge.situation import Situation
from raspad.judge.vetting import vet
from raspad.model.errors import TooLargeError
from raspad.model.frozen import EMPTY
from raspad.model.lines import EARLIER, Line, Withdrawal
from raspad.model.orders import Order, StandBy
from raspad.model.phase import PhaseKind
from raspad.model.roster import Roster
from raspad.model.vote import Vote
from raspad.notation.canonical.short_cut import read_canonical
from raspad.notation.canonical.write import write, write_line
from raspad.notation.lenient.reader import Reading, read
from raspad.notation.values import take_value
from raspad.textfile import LIMIT, storable

MOST_LINES = 5_000
LIST_HEADINGS = {PhaseKind.RETREATS: "Retreats:", PhaseKind.ADJUSTMENTS: "Winter:"}
Orders = str | Order | Vote | Iterable[str | Order | Vote]


class Submission(msgspec.Struct, frozen=True, gc=False):
    """What one power has sent for a phase. Secret."""

    text: str
    lines: tuple[Line, ...]  # the orders and votes that were kept for this phase
    errors: tuple[Line, ...] = ()  # the lines that were meant as orders, and were not kept
    lists: tuple[Line, ...] = ()  # the choices of its ranked lists, for this phase or a later one
    carried: tuple[Line, ...] | None = None  # after a withdrawal, what is left of the lists from earlier phases
    only_ahead: bool = False  # it says nothing about this phase, so its power is still awaited
    by_bot: bool = False
    unseen: bool = False  # its questions are about an earlier release's text, so its writer has never seen them

    @property
    def questions(self) -> tuple[Line, ...]:
        """Return the lines that were not kept because their meaning is in doubt."""
        return in_question(self.errors)

    @property
    def is_empty(self) -> bool:
        return not self.lines and not self.lists


class Taken(msgspec.Struct, frozen=True):
    """The result of reading one text."""

    lines: Sequence[Line]  # all of them, chat included
    submissions: dict[str, Submission]  # by power
    withdrawals: Sequence[Withdrawal] = ()
    is_change: bool = False  # it is worded as a change to the orders on file
    only_questions: Mapping[str, tuple[Line, ...]] = EMPTY  # the questions of each power that has no line kept
    text: str = ""


def canonical_submission(sit: Situation, text: str, seat: str) -> Submission | None:
    """Read a short text that has only legal orders in the judge's notation. Any other gives None."""
    if len(text) > MOST_LINES:
        return None
    rows = text.splitlines()
    lines: list[Line] = []
    if rows and read_canonical(rows, 0, seat, sit.variant, sit.position, partial(vet, sit), lines) < len(rows):
        return None
    return Submission(text, tuple(lines))


def take_orders(
    sit: Situation, orders: Orders, seat: str | None, on_file: Collection[str], roster: Roster, amend: bool
) -> Taken:
    """Read new orders. With `seat` they are all that power's. `on_file` is the powers that have submitted before."""
    if isinstance(orders, str):
        text = storable(orders)
        reading = _read_text(sit, text, seat, roster, amend)
    else:
        items = list(orders) if isinstance(orders, Iterable) else [orders]
        text, reading = _read_items(sit, items, seat, roster, amend)
    if seat and _are_all_plain_orders(reading.lines):  # the usual case, so it is made quick
        submissions = {seat: Submission(text, tuple(reading.lines))}
        return Taken(reading.lines, submissions, reading.withdrawals, reading.is_change)

    lines = [_with_own_readings(line) for line in reading.lines]
    kept: dict[str, list[Line]] = {}
    errors: dict[str, list[Line]] = {}
    for line in lines:
        if line.order is not None:
            kept.setdefault(line.power, []).append(line)
        elif line.fault and (seat or _is_surely_its_own(line)):
            errors.setdefault(seat or line.power, []).append(line)
    passing = [] if amend else [power for power in _passing(reading, text, seat) if power not in on_file]
    submissions = {power: Submission(text, ()) for power in passing}
    for withdrawal in reading.withdrawals:
        unread = tuple(errors.get(withdrawal.power, ()))
        submissions[withdrawal.power] = Submission(text, (), unread, only_ahead=True)
    for power, orders_read in kept.items():
        submissions[power] = submission_of(sit, text, orders_read, tuple(errors.get(power, ())))
    only_questions = {
        power: questions
        for power, unread in errors.items()
        if power not in submissions and (questions := in_question(unread))
    }
    is_change = reading.is_change or bool(reading.withdrawals)
    return Taken(lines, submissions, reading.withdrawals, is_change, only_questions, text)


def _with_own_readings(line: Line) -> Line:
    """Leave out any reading that is another power's order, since no answer may change those."""
    own = tuple(reading for reading in line.readings if reading.power == line.power)
    return line if own == line.readings else line._replace(readings=own, as_written=False)


def _is_surely_its_own(error: Line) -> bool:
    """Return whether an unread line, in a text that may hold several powers' orders, can be stored with its power.

    A line for another's unit may be that other's secret, under a heading that was missed.
    """
    return bool(error.power and in_question([error]) and error.fault and not error.fault.stray)


def _are_all_plain_orders(lines: Sequence[Line]) -> bool:
    for line in lines:
        if line.order is None or line.ranked_for:
            return False
    return bool(lines)


def submission_of(sit: Situation, text: str, lines: Sequence[Line], errors: tuple[Line, ...] = ()) -> Submission:
    return Submission(
        text,
        lines=tuple(line for line in lines if not line.ranked_for),
        errors=errors,
        lists=tuple(line for line in lines if line.ranked_for),
        only_ahead=bool(lines) and all(line.ranked_for not in (None, sit.phase.kind) for line in lines),
    )


def _passing(reading: Reading, text: str, seat: str | None) -> list[str]:
    """List the powers that say "no orders", by a bare heading or by blank text from a seat."""
    powers = set(reading.named)
    if seat:
        powers = {seat} if seat in powers or not text.strip() else set()
    return sorted(powers - {line.power for line in reading.lines if line.fault})


def read_old_text(sit: Situation, power: str, text: str) -> Submission:
    """Read a text that an earlier release stored without its orders. Today's limits on size do not apply.

    That release may have accepted a line that is questioned now, so any questions are marked as unseen.
    """
    reading = read(
        text, sit.variant, sit.position, partial(vet, sit), sit.allotment, partial(disbands_owed, sit), power
    )
    errors = tuple(line for line in reading.lines if line.fault and line.order is None)
    submission = submission_of(sit, text, [line for line in reading.lines if line.order], errors)
    return msgspec.structs.replace(submission, unseen=bool(submission.questions))


def written_out(sit: Situation, submission: Submission, comments: Sequence[str] = ()) -> Submission:
    """Give a submission a freshly written text: it was amended, or cut from a text that holds others' secrets.

    Its questions stay on file, outside that text.
    """
    rows = list(comments)

    def numbered(lines: Iterable[Line]) -> tuple[Line, ...]:
        placed = []
        for line in lines:
            rows.append(write_line(line, sit.position))
            placed.append(line._replace(number=len(rows)))
        return tuple(placed)

    lines = numbered(submission.lines)
    lists: tuple[Line, ...] = ()
    for phase, heading in LIST_HEADINGS.items():
        if choices := [line for line in submission.lists if line.ranked_for == phase]:
            rows += ["", heading] if rows else [heading]
            lists += numbered(choices)
    errors = tuple(line._replace(number=EARLIER) for line in submission.questions)
    text, unseen = "\n".join(rows), submission.unseen and bool(errors)
    return msgspec.structs.replace(submission, text=text, lines=lines, lists=lists, errors=errors, unseen=unseen)


def _read_text(sit: Situation, text: str, seat: str | None, roster: Roster, amend: bool) -> Reading:
    if len(text) > MOST_LINES:  # a shorter text is within both limits
        if len(text) > LIMIT or len(text.encode()) > LIMIT:
            raise TooLargeError("a submission may be at most 1 MB")
        _require_few_lines(len(text.splitlines()))
    return read(
        text,
        sit.variant,
        sit.position,
        partial(vet, sit),
        sit.allotment,
        partial(disbands_owed, sit),
        seat,
        roster=roster,
        amending=amend,
    )


def _require_few_lines(count: int) -> None:
    if count > MOST_LINES:
        raise TooLargeError(f"a submission may have at most {MOST_LINES:,} lines; this has {count:,}")


def _is_text(item: object) -> bool:
    if isinstance(item, Vote):
        return _is_text(item.order)
    if not isinstance(item, str | Order):
        raise TypeError(f"an order is text or an order value, not {type(item).__name__}")
    return isinstance(item, str)


def _read_items(
    sit: Situation, items: Sequence[str | Order | Vote], seat: str | None, roster: Roster, amend: bool
) -> tuple[str, Reading]:
    """Read a list of order values, text or both. Also return the list as one text, for people to read."""
    _require_few_lines(len(items))
    rows: list[str] = []
    values: dict[int, Order | Vote] = {}  # by line number
    for item in items:
        if isinstance(item, str) or _is_text(item):
            rows += storable(write(item, sit.position)).splitlines() or [""]
        else:
            rows.append(write(StandBy(), sit.position))  # a placeholder, so that the value stays under its heading
            values[len(rows)] = item
    if seat and len(values) == len(rows):
        reading = Reading([Line(number, "", seat, StandBy()) for number in values])
    else:
        reading = _read_text(sit, "\n".join(rows), seat, roster, amend)
    if not values:
        return "\n".join(rows), reading
    lines = []
    for line in reading.lines:
        if (value := values.get(line.number)) is None:
            lines.append(line)
            continue
        if line.order is None:  # the line belongs to no power, or was held back
            taken = line._replace(text=write(value, sit.position))
        else:
            taken = take_value(line.number, value, line.power, sit.variant, sit.position, partial(vet, sit))
        label = " ".join(storable(taken.text).split())
        lines.append(taken._replace(text=label))
        rows[line.number - 1] = label
    return "\n".join(rows), msgspec.structs.replace(reading, lines=lines)
