"""Applies edits to a sheet. An edit may come late, or from another device, so edits merge slot by slot."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from raspad.game.orders.order_values import OrderValue, line_of
from raspad.game.orders.sheet import Row, Sheet, Slot, SlotKind, by_slot, read_lines, slot_of
from raspad.game.orders.submission import LIST_HEADINGS
from raspad.model.errors import RaspadError
from raspad.model.lines import Line
from raspad.model.phase import PhaseKind

Texts = list[str]  # what a slot holds, in the judge's notation
# Whether an edit may write over what a slot now holds, though its author had seen something else there.
MayOverwrite = Callable[[Slot, Texts], bool]

_LISTS = {SlotKind.RETREATS: PhaseKind.RETREATS, SlotKind.WINTER: PhaseKind.ADJUSTMENTS}


class EditRefusedError(RaspadError):
    pass


@dataclass(frozen=True)
class SetSlot:
    slot: Slot
    was: Texts
    now: Sequence[OrderValue | str]  # a tap sends values, and a program may send texts


@dataclass(frozen=True)
class Retype:
    was: str
    now: str


@dataclass(frozen=True)
class Take:
    """An edit that takes the orders and votes of a text, replacing any for the same units."""

    text: str


@dataclass(frozen=True)
class Answer:
    """An edit that answers one question."""

    question: str  # its id
    reading: str | None  # in the judge's notation; None says that the line is no order


@dataclass(frozen=True)
class Confirm:
    """An edit that says "Yes, these are my orders". It settles only the questions that its author saw."""

    questions: list[str]  # their ids


SheetEdit = SetSlot | Retype | Take | Answer | Confirm


@dataclass
class Edited:
    sheet: Sheet
    wrote: dict[Slot, Texts] = field(default_factory=dict)
    conflicts: dict[Slot, Texts] = field(default_factory=dict)  # what was not written, since the slot had changed


def apply(sheet: Sheet, edit: SheetEdit, may_overwrite: MayOverwrite = lambda slot, held: True) -> Edited:
    """Apply one edit to a sheet. Without `may_overwrite`, the edit always wins."""
    match edit:
        case SetSlot():
            return _set_slot(sheet, edit, may_overwrite)
        case Retype():
            return _retype(sheet, edit, may_overwrite)
        case Take():
            return _take(sheet, edit)
        case Answer():
            return _settle(sheet, [_chosen(sheet, edit)])
        case Confirm():
            return _settle(sheet, [_as_written(question) for question in _open_questions(sheet, edit.questions)])


def _texts(sheet: Sheet) -> dict[Slot, Texts]:
    return {slot: [sheet.written(line) for line in lines] for slot, lines in sheet.slots.items()}


def _set_slot(sheet: Sheet, edit: SetSlot, may_overwrite: MayOverwrite) -> Edited:
    lines = [_line_for(sheet, edit.slot, item) for item in edit.now]
    wanted = [sheet.written(line) for line in lines]
    held = _texts(sheet).get(edit.slot, [])
    if held not in (edit.was, wanted) and not may_overwrite(edit.slot, held):
        return Edited(sheet, conflicts={edit.slot: wanted})
    sheet.put(edit.slot, lines)
    if lines and edit.slot.kind not in _LISTS:
        sheet.drop_questions_about(edit.slot)
    return Edited(sheet, wrote={edit.slot: wanted})


def _line_for(sheet: Sheet, slot: Slot, item: OrderValue | str) -> Line:
    ranked_for = _LISTS.get(slot.kind)
    if isinstance(item, str):
        lines = read_lines(sheet.sit, sheet.power, f"{LIST_HEADINGS[ranked_for]}\n{item}" if ranked_for else item)
    else:
        lines = [line_of(sheet.sit, sheet.power, item, ranked_for)]
    _require_kept(lines)
    if [slot_of(line) for line in lines] != [slot]:
        raise EditRefusedError(f"'{item if isinstance(item, str) else lines[0].text}' does not belong under {slot}")
    return lines[0]


def _require_kept(lines: Sequence[Line]) -> None:
    for line in lines:
        if line.order is None:
            raise EditRefusedError(f"'{line.text}' cannot be kept: {line.fault}")


def _take(sheet: Sheet, edit: Take) -> Edited:
    lines = read_lines(sheet.sit, sheet.power, edit.text)
    _require_kept(lines)
    edited = Edited(sheet)
    for slot, taken in by_slot(lines).items():
        sheet.put(slot, taken)
        edited.wrote[slot] = [sheet.written(line) for line in taken]
    return edited


def _open_questions(sheet: Sheet, ids: Sequence[str]) -> list[Line]:
    by_id = {sheet.id_of(question): question for question in sheet.questions}
    if not by_id.keys() >= set(ids):
        raise EditRefusedError("that question is no longer open: it was answered or its line was changed meanwhile")
    return [by_id[each] for each in dict.fromkeys(ids)]


def _chosen(sheet: Sheet, edit: Answer) -> tuple[Line, Line | None]:
    [question] = _open_questions(sheet, [edit.question])
    if edit.reading is None:
        return question, None
    for reading in question.readings:
        if sheet.written(reading) == edit.reading:
            return question, reading
    raise EditRefusedError(f"'{edit.reading}' is not a reading of '{question.text}'")


def _as_written(question: Line) -> tuple[Line, Line | None]:
    if not question.as_written:
        raise EditRefusedError(f"'{question.text}' needs an answer of its own")
    return question, next(iter(question.readings), None)


def _settle(sheet: Sheet, answers: Sequence[tuple[Line, Line | None]]) -> Edited:
    before = _texts(sheet)
    for question, reading in answers:
        sheet.answer(question, reading)
    after = _texts(sheet)
    changed = [slot for slot in {**before, **after} if before.get(slot) != after.get(slot)]
    return Edited(sheet, wrote={slot: after.get(slot, []) for slot in changed})


def _retype(stored: Sheet, edit: Retype, may_overwrite: MayOverwrite) -> Edited:
    """Take the newly typed text, and merge into it whatever changed elsewhere since its author last looked."""
    edited = Edited(stored.retyped(edit.now))
    seen = stored if stored.text == edit.was else stored.retyped(edit.was)
    before, mine, theirs = _texts(seen), _texts(edited.sheet), _texts(stored)
    _merge_remarks(edited.sheet, seen, stored)
    stored_lines = stored.slots
    for slot in {**theirs, **mine, **before}:
        was, wanted, held = before.get(slot, []), mine.get(slot, []), theirs.get(slot, [])
        if wanted != was and (held in (was, wanted) or may_overwrite(slot, held)):
            edited.wrote[slot] = wanted
        elif held != wanted:
            edited.sheet.put(slot, stored_lines.get(slot, []))
            if wanted != was:
                edited.conflicts[slot] = wanted
    return edited


def _merge_remarks(mine: Sheet, seen: Sheet, stored: Sheet) -> None:
    before, theirs = _remarks(seen), _remarks(stored)
    removed = [row for row in before if row not in theirs]
    added = [row for row in theirs if row not in before and row not in mine.rows]
    mine.rows = [*(row for row in mine.rows if row not in removed), *added]


def _remarks(sheet: Sheet) -> list[Row]:
    layout = ("", *LIST_HEADINGS.values())
    return [row for row in sheet.rows if not row.lines and row.text.strip() not in layout]
