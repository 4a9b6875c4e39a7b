"""Old text among the new: a quoted post, an earlier mail, last turn's results."""

from collections.abc import Sequence, Set
from typing import NamedTuple

from raspad.model.lines import Line
from raspad.model.phase import Phase
from raspad.notation.lenient.headings import Heading

_VOTES = "votes"
_EVERYTHING = ""  # as the place of `All hold` and `Waive`


class _OrderTopic(NamedTuple):
    """What a line settles for a power: one unit's order, its votes, or everything."""

    power: str
    about: str


def starts_earlier_mail(keys: Sequence[str]) -> bool:
    """`-----Original Message-----`, `Begin forwarded message:`."""
    words = [key for key in keys if key.isalnum()]
    return words[:2] == ["original", "message"] or words in (
        ["forwarded", "message"],
        ["begin", "forwarded", "message"],
    )


def returns_to_present(heading: Heading, text: str, power: str | None, phase: Phase) -> bool:
    """After `Last turn:`, the present resumes at this phase's date, another power's name, or `New orders:`."""
    if heading.is_dated and heading.fits(phase):
        return True
    return heading.power not in (None, power) or "orders" in text.lower()


def settle_quoted(lines: Sequence[Line], quoted: Set[int], vouched: Set[int]) -> list[Line]:
    """Beside fresh orders, a quoted line stands only where it fills a gap in the same power's.

    `quoted` indexes `lines`. With no fresh order at all, the quotation is the submission. So it is for
    a power with none, in the lines that are `vouched` for by a known sender's name.
    """
    fresh = {_topic(line) for index, line in enumerate(lines) if line.order and index not in quoted}
    settled = list(lines)
    if fresh:
        fresh_powers = {topic.power for topic in fresh}
        for index in quoted:
            if index not in vouched or lines[index].power in fresh_powers:
                settled[index] = _beside_fresh(lines[index], fresh)
    return settled


def _topic(line: Line) -> _OrderTopic:
    assert line.order
    if line.ranked_for:
        return _OrderTopic(line.power, f"{line.ranked_for} {line.order.at}")
    return _OrderTopic(line.power, _VOTES if line.points else line.order.at)


def _beside_fresh(line: Line, fresh: Set[_OrderTopic]) -> Line:
    if line.order and _fills_a_gap(line, fresh):
        return line._replace(notes=(*line.notes, "taken from quoted text"))
    if line.order or line.fault:
        note = "passed over: it is quoted, and there are fresh orders"
        return Line(line.number, line.text, line.power, None, notes=(note,))
    return line


def _fills_a_gap(line: Line, fresh: Set[_OrderTopic]) -> bool:
    """`> A Gda - Ols`, when its power has a fresh order for Warsaw alone."""
    if _topic(line) in fresh or _OrderTopic(line.power, _EVERYTHING) in fresh:
        return False
    return any(topic.power == line.power for topic in fresh)
