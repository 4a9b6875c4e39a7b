"""A submission is stored as text and read again later, so what is stored must mean what was read back."""

from collections.abc import Sequence
from functools import partial

from raspad.judge.situation import Situation
from raspad.judge.vetting import vet
from raspad.model.errors import TooLargeError
from raspad.model.lines import Line
from raspad.notation.canonical.read import line_cache
from raspad.notation.canonical.write import write_line
from raspad.notation.lenient.reader import Reading, read
from raspad.textfile import LIMIT

MOST_LINES = 5_000


def read_new(sit: Situation, text: str, seat: str | None) -> Reading:
    if len(text) > LIMIT // 4 and (len(text) > LIMIT or len(text.encode(errors="replace")) > LIMIT):
        raise TooLargeError("a submission may be at most 1 MB")
    if len(text) > MOST_LINES and (count := len(text.splitlines())) > MOST_LINES:
        raise TooLargeError(f"a submission may have at most {MOST_LINES:,} lines; this has {count:,}")
    return _read(sit, text, seat)


def kept_lines(sit: Situation, power: str, text: str) -> Sequence[Line]:
    """Read a stored submission again. With a line for each order, it may be longer than a new one could be."""
    return [line for line in _read(sit, text, power).lines if line.order]


def _read(sit: Situation, text: str, seat: str | None) -> Reading:
    return read(text, sit.variant, sit.position, partial(vet, sit), sit.allotment, seat)


def standalone(sit: Situation, line: Line) -> Line:
    """The line, written out if its words would read differently alone, as `(2) Aus H` does."""
    if line_cache(sit.variant)[line.text]:
        return line
    if [(x.order, x.points) for x in kept_lines(sit, line.power, line.text)] == [(line.order, line.points)]:
        return line
    return line._replace(text=write_line(line, sit.position))
