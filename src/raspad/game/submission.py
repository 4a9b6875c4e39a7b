"""What a power has on file: its text, and the orders that were read back from it. The text is never read again."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial

import msgspec

from raspad.judge.situation import Situation
from raspad.judge.vetting import vet
from raspad.model.errors import TooLargeError
from raspad.model.lines import Line
from raspad.model.orders import Order, StandBy, Vote
from raspad.notation.canonical.write import write, write_line
from raspad.notation.lenient.reader import Reading, read
from raspad.notation.values import take_value
from raspad.textfile import LIMIT

MOST_LINES = 5_000
Orders = str | Order | Vote | Iterable[str | Order | Vote]


class Submission(msgspec.Struct, frozen=True, gc=False):
    """Secret."""

    text: str
    lines: tuple[Line, ...]  # the orders and votes that were kept
    errors: tuple[Line, ...] = ()  # the lines that were meant as orders, and were not


class Taken(msgspec.Struct, frozen=True):
    """What came of reading one text."""

    lines: Sequence[Line]  # all of them, chat included
    submissions: dict[str, Submission]  # by power


def take_orders(sit: Situation, orders: Orders, seat: str | None, on_file: Collection[str]) -> Taken:
    """Read new orders. With `seat` they are all that power's. `on_file` is the powers that have submitted before."""
    if isinstance(orders, str):
        text = _storable(orders)
        reading = _read_text(sit, text, seat)
    else:
        text, reading = _read_items(sit, list(orders) if isinstance(orders, Iterable) else [orders], seat)
    if seat:
        return Taken(reading.lines, _for_seat(reading, text, seat, on_file))
    return Taken(reading.lines, _by_heading(sit, reading, on_file))


def _for_seat(reading: Reading, text: str, seat: str, on_file: Collection[str]) -> dict[str, Submission]:
    kept = tuple([line for line in reading.lines if line.order is not None])
    if kept:
        errors = _errors(reading) if len(kept) < len(reading.lines) else ()
        return {seat: Submission(text, kept, errors)}
    says_no_orders = seat in reading.named or not text.strip()
    if says_no_orders and _may_pass(reading, seat, on_file):
        return {seat: Submission(text, ())}
    return {}


def _by_heading(sit: Situation, reading: Reading, on_file: Collection[str]) -> dict[str, Submission]:
    kept: dict[str, list[Line]] = {}
    for line in reading.lines:
        if line.order is not None:
            kept.setdefault(line.power, []).append(line)
    passing = [power for power in sorted(reading.named) if power not in kept and _may_pass(reading, power, on_file)]
    return {power: _own_part(sit, kept.get(power, ())) for power in (*passing, *kept)}


def _may_pass(reading: Reading, power: str, on_file: Collection[str]) -> bool:
    """A bare heading, or blank text from a seat, says "no orders". It never wipes out real ones."""
    return power not in on_file and not any(line.fault and line.power == power for line in reading.lines)


def read_old_text(sit: Situation, power: str, text: str) -> Submission:
    """A text that an earlier release stored alone. With a line for each order, it may be past today's limits."""
    reading = read(text, sit.variant, sit.position, partial(vet, sit), sit.allotment, power)
    return Submission(text, tuple(line for line in reading.lines if line.order), _errors(reading))


def _errors(reading: Reading) -> tuple[Line, ...]:
    return tuple(line for line in reading.lines if line.fault and line.order is None)


def _own_part(sit: Situation, lines: Sequence[Line]) -> Submission:
    """One power's share of a text for several. It is written out, since the rest of that text is others' secret."""
    text = "\n".join(write_line(line, sit.position) for line in lines)
    return Submission(text, tuple(line._replace(number=number) for number, line in enumerate(lines, 1)))


def _storable(text: str) -> str:
    """Half of a surrogate pair, left by a cut-off emoji, can be written to no file."""
    return text if text.isascii() else text.encode(errors="ignore").decode()


def _read_text(sit: Situation, text: str, seat: str | None) -> Reading:
    if len(text) > MOST_LINES:  # else it is within both limits
        if len(text) > LIMIT or len(text.encode()) > LIMIT:
            raise TooLargeError("a submission may be at most 1 MB")
        _require_few_lines(len(text.splitlines()))
    return read(text, sit.variant, sit.position, partial(vet, sit), sit.allotment, seat)


def _require_few_lines(count: int) -> None:
    if count > MOST_LINES:
        raise TooLargeError(f"a submission may have at most {MOST_LINES:,} lines; this has {count:,}")


def _is_text(item: object) -> bool:
    if isinstance(item, Vote):
        return _is_text(item.order)
    if not isinstance(item, str | Order):
        raise TypeError(f"an order is text or an order value, not {type(item).__name__}")
    return isinstance(item, str)


def _read_items(sit: Situation, items: Sequence[str | Order | Vote], seat: str | None) -> tuple[str, Reading]:
    """A list of values, text or both; and the same as one text, for people to read."""
    _require_few_lines(len(items))
    rows: list[str] = []
    values: dict[int, Order | Vote] = {}  # by line number
    for item in items:
        if isinstance(item, str) or _is_text(item):
            rows += _storable(write(item, sit.position)).splitlines() or [""]
        else:
            rows.append(write(StandBy(), sit.position))  # keeps its place under any heading
            values[len(rows)] = item
    if seat and len(values) == len(rows):
        reading = Reading([Line(number, "", seat, StandBy()) for number in values])
    else:
        reading = _read_text(sit, "\n".join(rows), seat)
    lines = []
    for line in reading.lines:
        if (value := values.get(line.number)) is None:
            lines.append(line)
            continue
        if line.order is None:  # nobody's, or held back
            taken = line._replace(text=write(value, sit.position))
        else:
            taken = take_value(line.number, value, line.power, sit.variant, sit.position, partial(vet, sit))
        label = " ".join(_storable(taken.text).split())
        lines.append(taken._replace(text=label))
        rows[line.number - 1] = label
    return "\n".join(rows), Reading(lines, reading.named)
