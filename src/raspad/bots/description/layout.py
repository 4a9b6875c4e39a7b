"""Lays ranked lines out as text within a limit, and keeps lists short."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from raspad.report.layout import printable

LONGEST_NAME = 40
LONGEST_LIST = 400  # characters


class Rank(IntEnum):
    """How much a line matters. When the text is too long, the last rank is cut first."""

    TASK = auto()
    BASIC_RULES = auto()
    CHOICES = auto()
    RULES = auto()
    LEADERS = auto()
    PRIZES = auto()  # places nearby that are centres, or hold another's unit
    OWN_NEWS = auto()
    NEUTRALS = auto()
    BOARD = auto()
    NEAR_NEWS = auto()
    DETAILS = auto()
    FAR_NEWS = auto()


class Line(NamedTuple):
    rank: Rank
    text: str


class Section(NamedTuple):
    title: str
    lines: Sequence[Line]
    key: str = ""  # how to read the lines; it is shown if any of them is


def some(items: Iterable[str]) -> str:
    """Join items with commas. A list that is too long ends by saying how many are left out."""
    first, *rest = list(_batches(items)) or [["none"]]
    return ", ".join(first) + (f" and {sum(map(len, rest))} more" if rest else "")


def wrapped(rank: Rank, label: str, items: Iterable[str], separator: str = ", ") -> list[Line]:
    """List items after a label, on as many lines as they need. No items give no line."""
    return [Line(rank, f"{label}: {separator.join(batch)}") for batch in _batches(items)]


def _batches(items: Iterable[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    length = 0
    for item in items:
        if batch and length + len(item) > LONGEST_LIST:
            yield batch
            batch, length = [], 0
        batch.append(item)
        length += len(item) + len(", ")
    if batch:
        yield batch


def fitted(sections: Sequence[Section], limit: int) -> str:
    """Write the sections in at most `limit` characters. If they do not fit, keep the best lines and say what is cut."""
    whole = _written(sections)
    if len(whole) <= limit:
        return whole
    room = limit - len(_cut_note({section.title: len(section.lines) for section in sections}))
    kept: list[set[int]] = [set() for _ in sections]
    best_first = sorted((line.rank, s, n) for s, each in enumerate(sections) for n, line in enumerate(each.lines))
    for _, s, n in best_first:
        room -= len(f"{sections[s].lines[n].text}\n") + (0 if kept[s] else len(f"{_heading(sections[s])}\n\n"))
        if room < 0:
            break
        kept[s].add(n)
    shown, cut = [], Counter[str]()
    for section, numbers in zip(sections, kept, strict=True):
        shown.append(section._replace(lines=[section.lines[n] for n in sorted(numbers)]))
        cut[section.title] += len(section.lines) - len(numbers)
    return _written(shown) + _cut_note(cut)


def _heading(section: Section) -> str:
    return f"## {section.title}\n{section.key}".rstrip()


def _written(sections: Sequence[Section]) -> str:
    blocks = [[_heading(each), *(printable(line.text) for line in each.lines)] for each in sections if each.lines]
    return "\n\n".join(map("\n".join, blocks))


def _cut_note(cut: Mapping[str, int]) -> str:
    return (
        f"\n\n(Lines left out to fit: {', '.join(f'{number} of {title}' for title, number in cut.items() if number)}.)"
    )
