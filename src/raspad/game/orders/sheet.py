"""Changes one power's orders a unit at a time, and keeps the rest of its text as it was typed."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple, Self

from rapidfuzz.distance import LCSseq

from raspad.game.orders.pending import NOTHING_SENT, Pending, later_choices, outside, pending_of, topics_of
from raspad.game.orders.submission import LIST_HEADINGS, Submission, take_orders
from raspad.game.present import Present, state_of
from raspad.judge.situation import Situation
from raspad.model.board import province_of
from raspad.model.favor_map import Space
from raspad.model.frozen import EMPTY
from raspad.model.lines import EARLIER, Fate, Fault, FaultKind, Line
from raspad.model.orders import Waive
from raspad.model.phase import PhaseKind
from raspad.notation.canonical.write import write_line
from raspad.notation.lenient.text.markup import split_comment

# A sheet is read while it is being typed, so half of such a line would withdraw the wrong thing.
_NO_WITHDRAWALS = Fault("to take an order back here, delete its line", kind=FaultKind.UNREADABLE)


class SlotKind(StrEnum):
    ORDER = "order"  # for this phase: a unit's, an embassy's, or a build
    VOTE = "vote"
    RETREATS = "retreats"  # a unit's ranked list, sent ahead
    WINTER = "winter"  # an embassy's ranked list or, with no place, that of the builds and disbands
    UNREAD = "unread"  # a line that was meant as an order, and was not kept


class Slot(NamedTuple):
    """The part of a sheet that one edit replaces, such as a unit's order. Only edits to the same slot conflict."""

    kind: SlotKind
    about: str  # a place; else the order's type, an unread line's text, or nothing for the list of builds

    def __str__(self) -> str:
        return f"{self.kind}:{self.about}"


def slot_of(line: Line) -> Slot:
    if line.order is None:
        return Slot(SlotKind.UNREAD, line.text)
    at = str(province_of(line.order.at))
    if line.ranked_for == PhaseKind.RETREATS:
        return Slot(SlotKind.RETREATS, at)
    if line.ranked_for == PhaseKind.ADJUSTMENTS:
        return Slot(SlotKind.WINTER, at if isinstance(line.order.at, Space) else "")
    return Slot(SlotKind.VOTE if line.points else SlotKind.ORDER, at or type(line.order).__name__)


def by_slot(lines: Iterable[Line]) -> dict[Slot, list[Line]]:
    found: dict[Slot, list[Line]] = {}
    for line in lines:
        found.setdefault(slot_of(line), []).append(line)
    return found


def read_lines(sit: Situation, power: str, text: str) -> list[Line]:
    """Read a text, and return all its lines but the harmless ones."""
    taken = take_orders(sit, text, power, (), EMPTY, amend=False)
    withdrawals = [Line(each.number, each.text, power, None, fault=_NO_WITHDRAWALS) for each in taken.withdrawals]
    # The reader asks about a text that has no order, but a sheet may well hold only comments so far.
    comments = {number for number, row in enumerate(text.splitlines(), 1) if row.lstrip().startswith("#")}
    lines = [line for line in taken.lines if line.order or (line.fault and line.number not in comments)]
    return [*lines, *withdrawals]


class Row(NamedTuple):
    """A line of the text, and what was read from it. A remark has no `lines`."""

    text: str
    lines: tuple[Line, ...] = ()

    def holds(self, kind: SlotKind) -> bool:
        return any(slot_of(line).kind == kind for line in self.lines)

    @property
    def meaning(self) -> list[tuple[object, ...]]:
        return [(line.order, line.points, line.ranked_for) for line in self.lines if line.order]


def _same_rows(old: Sequence[Row], new: Sequence[Row]) -> Iterator[tuple[int, int]]:
    """Pair the indexes of the rows that an edit to the text left untouched."""
    for block in LCSseq.editops([row.text for row in old], [row.text for row in new]).as_matching_blocks():
        yield from ((block.a + step, block.b + step) for step in range(block.size))


class Sheet:
    """One power's text, with the orders that were read from each row. Secret."""

    def __init__(self, sit: Situation, power: str, text: str, lines: Sequence[Line], carried: Sequence[Line]) -> None:
        self.sit = sit
        self.power = power
        self.carried = list(carried)  # lists from earlier phases
        self.rows = [Row(row) for row in text.splitlines()]
        self._typed = text  # until a row changes, its line endings are kept too
        self._pending_cache: Pending | None = None
        self._cached_contents: tuple[list[Row], list[Line]] = ([], [])  # what that was worked out from
        for line in lines:
            if 1 <= line.number <= len(self.rows):
                row = self.rows[line.number - 1]
                self.rows[line.number - 1] = row._replace(lines=(*row.lines, line))
            else:
                self.rows.append(self._row_of(line))

    @classmethod
    def on_file(cls, game: Present, power: str) -> Self:
        """Open a power's sheet. In Winter it starts with what was sent ahead, or one more build would replace that."""
        filed = state_of(game).filed.get(power, NOTHING_SENT)
        carried = state_of(game).carried.get(power, ()) if filed.carried is None else filed.carried
        sheet = cls(game.situation, power, filed.text, [*filed.lines, *filed.lists, *filed.errors], carried)
        if sheet.sit.phase.is_winter and any(line.number == EARLIER for line in sheet.pending.taken):
            sheet._settle_due_lists()
        return sheet

    def retyped(self, text: str) -> "Sheet":
        """Read a new text. A tapped order whose row is untouched keeps its meaning, whatever is typed around it."""
        sheet = Sheet(self.sit, self.power, text, read_lines(self.sit, self.power, text), self.carried)
        for old, new in _same_rows(self.rows, sheet.rows):
            if self._is_value(self.rows[old]):
                sheet.rows[new] = self.rows[old]
        return sheet

    def _is_value(self, row: Row) -> bool:
        """Whether the row only shows one legal order, as a tap writes it."""
        return len(row.lines) == 1 and not row.lines[0].fault and row.text == self._row_of(row.lines[0]).text

    @property
    def portable(self) -> str:
        """A text that gives these same orders wherever it is read, as in a sandbox.

        It is the sheet's own, unless typed words would change a tapped order. Then all but the orders are comments.
        """
        if all(map(self._is_value, self.rows)):
            return self.text
        afresh = Sheet(self.sit, self.power, self.text, read_lines(self.sit, self.power, self.text), ())
        if [row.meaning for row in afresh.rows] == [row.meaning for row in self.rows]:
            return self.text
        rows = []
        for row in self.rows:
            orders = [self._row_of(line).text for line in row.lines if line.order]
            comment = f"# typed here: {row.text}" if row.text.strip() else ""  # a bare `# Retreats:` is a heading
            rows += orders or [comment]
        return "\n".join(rows)

    @property
    def text(self) -> str:
        rows = [row.text for row in self.rows]
        return self._typed if rows == self._typed.splitlines() else "\n".join(rows)

    @property
    def submission(self) -> Submission:
        lines = [line._replace(number=number) for number, row in enumerate(self.rows, 1) for line in row.lines]
        kept = [line for line in lines if line.order]
        return Submission(
            self.text,
            lines=tuple(line for line in kept if not line.ranked_for),
            errors=tuple(line for line in lines if not line.order),
            lists=tuple(line for line in kept if line.ranked_for),
            carried=tuple(self.carried),
            only_ahead=all(line.ranked_for not in (None, self.sit.phase.kind) for line in kept),
        )

    @property
    def pending(self) -> Pending:
        """The orders, votes and lists in force. A reply asks many times, so they are kept until the sheet changes."""
        contents = (list(self.rows), list(self.carried))
        if self._pending_cache is None or contents != self._cached_contents:
            self._pending_cache = pending_of(self.sit, self.power, self.submission, self.carried)
            self._cached_contents = contents
        return self._pending_cache

    @property
    def slots(self) -> dict[Slot, list[Line]]:
        """The lines now in force, by slot. A ranked list for this phase appears as the orders chosen from it."""
        pending = self.pending
        return by_slot([*pending.to_judge, *later_choices(pending), *self.submission.errors])

    @property
    def standing(self) -> dict[Slot, list[Line]]:
        """The same, less each order that a later one for its unit overrules."""

        def counting(slot: Slot, lines: list[Line]) -> list[Line]:
            is_unit = slot.kind == SlotKind.ORDER and not self.sit.phase.is_winter
            return lines[-1:] if is_unit and not isinstance(lines[0].order, Waive) else lines

        return {slot: counting(slot, lines) for slot, lines in self.slots.items()}

    @property
    def questions(self) -> list[Line]:
        """The open questions. Lines that are alike are asked about once."""
        asked = {self.id_of(line): line for line in self.submission.errors if line.fate == Fate.QUESTION}
        return list(asked.values())

    def id_of(self, question: Line) -> str:
        """Name a question by all that it shows, so that an answer fits no other. Its line may move meanwhile."""
        shown = [question.text, question.words, str(question.fault), *map(self.written, question.readings)]
        return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]

    def written(self, line: Line) -> str:
        return write_line(line, self.sit.position) if line.order else line.text

    def put(self, slot: Slot, lines: Sequence[Line]) -> None:
        """Put these lines in place of all that the slot held."""
        self._settle_due_lists()
        self.carried = [line for line in self.carried if slot_of(line) != slot]
        if slot.kind in (SlotKind.RETREATS, SlotKind.WINTER):
            self._write_lists([*(line for line in self.submission.lists if slot_of(line) != slot), *lines])
            return
        place = self._place_for(slot)
        later = [left for row in self.rows[place:] for left in self._without(row, {slot})]
        self.rows = [*self.rows[:place], *map(self._row_of, lines), *later]

    def answer(self, question: Line, reading: Line | None) -> None:
        """Put a reading in place of a question. With none, the line stays as a comment, so that no word is lost."""
        if reading is None:
            self._replace_question(question, [Row(f"# {' '.join(question.text.split())}")])
        elif reading.ranked_for:
            slot = slot_of(reading)
            self._replace_question(question, [])
            self.put(slot, [*by_slot(self.submission.lists).get(slot, []), reading])
        else:
            if not isinstance(reading.order, Waive):  # each waiver is one more
                self.put(slot_of(reading), [])
            self._replace_question(question, [self._row_of(reading)])

    def _replace_question(self, question: Line, answer: Sequence[Row]) -> None:
        def is_asked(line: Line) -> bool:
            return line.order is None and line.text == question.text and self.id_of(line) == self.id_of(question)

        rows: list[Row] = []
        for row in self.rows:
            if any(map(is_asked, row.lines)):
                rows += answer
                answer = []
            rows += self._split(row, is_asked)
        self.rows = rows

    def drop_questions_about(self, slot: Slot) -> None:
        """Remove the questions that only ask what this slot should hold, since a newer order has replaced them."""
        for question in self.questions:
            if set(map(slot_of, question.readings)) == {slot}:
                self._replace_question(question, [])

    def _place_for(self, slot: Slot) -> int:
        """Return the index of the slot's row, or else the index just after the last row of its kind.

        A new row is not simply put last, where it would seem to belong to any heading above it.
        """
        for index, row in enumerate(self.rows):
            if slot in map(slot_of, row.lines):
                return index
        for kind in (slot.kind, SlotKind.ORDER):
            if alike := [index for index, row in enumerate(self.rows) if row.holds(kind)]:
                return alike[-1] + 1
        return 0

    def _row_of(self, line: Line) -> Row:
        """Write a line as a row. A choice names its list itself, since a heading would claim what is typed below."""
        words = self.written(line)
        return Row(f"{LIST_HEADINGS[line.ranked_for]} {words}" if line.order and line.ranked_for else words, (line,))

    def _without(self, row: Row, slots: set[Slot]) -> list[Row]:
        return self._split(row, lambda line: slot_of(line) in slots)

    def _split(self, row: Row, is_removed: Callable[[Line], bool]) -> list[Row]:
        """Remove some lines from a row, and return its other orders and its comment as rows."""
        others = [line for line in row.lines if not is_removed(line)]
        if len(others) == len(row.lines):
            return [row]
        _, comment = split_comment(row.text)
        remarks = [Row(f"# {comment.strip()}")] if comment.strip() else []
        return [*map(self._row_of, others), *remarks]

    def _write_lists(self, lists: Sequence[Line]) -> None:
        """Rewrite the ranked lists at the end of the text, in the order of play."""
        old = set(map(slot_of, self.submission.lists))
        rows = [left for row in self.rows for left in self._without(row, old)]
        rows = [row for row in rows if row.text.strip() not in LIST_HEADINGS.values()]
        while rows and not rows[-1].text.strip():
            rows.pop()
        self.rows = [
            *rows,
            *(self._row_of(line) for phase in LIST_HEADINGS for line in lists if line.ranked_for == phase),
        ]

    def _settle_due_lists(self) -> None:
        """Replace this phase's ranked lists with the orders chosen from them.

        Otherwise, adding one plain build would cancel the whole list.
        """
        pending, now = self.pending, self.sit.phase.kind
        if not pending.choices:
            return
        due = topics_of((choice.line for choice in pending.choices), now)
        self.carried = outside(due, self.carried, now)
        self._write_lists(outside(due, self.submission.lists, now))
        self.rows = [*map(self._row_of, pending.taken), *self.rows]
