"""Edits to a power's orders from the pages. Each has a name, so one that is sent twice is made once."""

from collections.abc import Sequence
from typing import NamedTuple

from raspad.game.orders.sheet import Sheet, Slot
from raspad.game.orders.sheet_edits import EditRefusedError, SheetEdit, Texts, apply
from raspad.hosting.game import orders
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.refusals import ConflictError
from raspad.hosting.store.tables.orders import EditRecord


class NamedEdit(NamedTuple):
    name: str
    author: str  # the open page that made it
    phase: str
    edit: SheetEdit


class EditsReceipt(NamedTuple):
    sheet: Sheet
    made: list[EditRecord]  # now, or when they first came
    refused: dict[str, str]  # why, by the edit's name


def edit(hosted: HostedGame, power: str, edits: Sequence[NamedEdit], *, by_gm: bool) -> EditsReceipt:
    """Apply edits to a power's sheet. None conflicts with its author's earlier ones, whose reply may have been lost."""
    sheet = Sheet.on_file(orders.as_seen_by(hosted, power), power)
    known = {record.name: record for record in hosted.repository.orders.edits(hosted.id, power)}
    made, refused = [], {}
    is_changed = False
    for named in edits:
        if named.name not in known:
            try:
                orders.require_changeable(hosted, power, named.phase, by_gm=by_gm)
                sheet, record = _make(sheet, named, list(known.values()))
            except (ConflictError, EditRefusedError) as refusal:
                refused[named.name] = str(refusal)
                continue
            hosted.repository.orders.save_edit(hosted.id, power, record)
            known[named.name] = record
            is_changed = True
        made.append(known[named.name])
    if is_changed:
        orders.save_sheet(hosted, sheet, by_gm=by_gm)
    return EditsReceipt(sheet, made, refused)


def _make(sheet: Sheet, named: NamedEdit, earlier: Sequence[EditRecord]) -> tuple[Sheet, EditRecord]:
    def is_authors_own(slot: Slot, held: Texts) -> bool:
        last = next((record for record in reversed(earlier) if str(slot) in record.wrote), None)
        return last is not None and last.author == named.author and last.wrote[str(slot)] == held

    edited = apply(sheet, named.edit, is_authors_own)
    record = EditRecord(
        name=named.name,
        author=named.author,
        wrote={str(slot): texts for slot, texts in edited.wrote.items()},
        conflicts={str(slot): texts for slot, texts in edited.conflicts.items()},
    )
    return edited.sheet, record
