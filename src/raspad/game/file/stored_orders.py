"""Converts submissions to and from their form in the game file and on the server. See docs/file-formats.md."""

from collections.abc import Iterable
from typing import Annotated, Literal, assert_never

import msgspec

from raspad.game.orders.submission import Submission
from raspad.model.errors import GameFileError
from raspad.model.favor_map import Space
from raspad.model.lines import Fault, FaultKind, Line
from raspad.model.orders import Build, Convoy, Disband, Hold, Move, Order, Retreat, StandBy, Support, Waive
from raspad.model.phase import PhaseKind
from raspad.model.units import FLEET
from raspad.model.variant import Variant

OrderType = Literal["hold", "move", "support", "convoy", "retreat", "disband", "build", "waive", "stand by"]


class StoredOrder(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    type: OrderType
    at: str = ""
    origin: str = ""
    to: str = ""
    path: tuple[str, ...] = ()
    via_convoy: bool = False
    owner: str = ""
    kind: Literal["", "A", "F", "W", "E"] = ""


class StoredLine(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """One stored line. If it has no `order` it was rejected, and `fault` and `reason` say why."""

    line: int
    text: str
    order: StoredOrder | None = None
    points: Annotated[int, msgspec.Meta(ge=0, le=9999)] = 0
    notes: tuple[str, ...] = ()
    ranked_for: PhaseKind | None = None
    fault: FaultKind | None = None
    reason: str = ""
    words: str = ""  # the words at fault
    readings: tuple["StoredLine", ...] = ()  # a question's likely meanings
    as_written: bool = False
    about: str = ""


class StoredSubmission(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A stored submission, without its text."""

    lines: list[StoredLine]
    carried: list[StoredLine] | None = None
    only_ahead: bool = False
    by_bot: bool = False
    unseen: bool = False


class _WithText(StoredSubmission, kw_only=True):
    text: str


def encode(submission: Submission) -> str:
    """Encode a submission, with its text, as JSON."""
    stored = _WithText(text=submission.text, **msgspec.structs.asdict(store(submission)))
    return msgspec.json.encode(stored, enc_hook=str).decode()


def decode(variant: Variant, power: str, text: str) -> Submission:
    try:
        stored = msgspec.json.decode(text, type=_WithText)
    except msgspec.DecodeError as error:
        raise GameFileError(f"{power}'s stored orders are damaged: {error}") from None
    return restore(variant, power, stored.text, stored)


def store(submission: Submission) -> StoredSubmission:
    return StoredSubmission(
        lines=store_lines([*submission.lines, *submission.lists, *submission.errors]),
        carried=None if submission.carried is None else store_lines(submission.carried),
        only_ahead=submission.only_ahead,
        by_bot=submission.by_bot,
        unseen=submission.unseen,
    )


def restore(variant: Variant, power: str, text: str, stored: StoredSubmission) -> Submission:
    lines = restore_lines(variant, power, stored.lines)
    return Submission(
        text,
        lines=tuple(line for line in lines if line.order and not line.ranked_for),
        errors=tuple(line for line in lines if not line.order),
        lists=tuple(line for line in lines if line.ranked_for),
        carried=None if stored.carried is None else restore_lists(variant, power, stored.carried),
        only_ahead=stored.only_ahead,
        by_bot=stored.by_bot,
        unseen=stored.unseen,
    )


def store_lines(lines: Iterable[Line]) -> list[StoredLine]:
    """Convert lines to their stored form. Legality is not stored: each order is vetted again when it is used."""
    stored = []
    for line in lines:
        if line.order:
            order = store_order(line.order)
            stored.append(StoredLine(line.number, line.text, order, line.points, line.notes, line.ranked_for))
        elif line.fault:
            error = StoredLine(line.number, line.text, fault=line.fault.kind, reason=str(line.fault), words=line.words)
            error.readings, error.as_written = tuple(store_lines(line.readings)), line.as_written
            error.about = line.about
            stored.append(error)
    return stored


def restore_lines(variant: Variant, power: str, stored: Iterable[StoredLine]) -> list[Line]:
    lines = []
    for entry in stored:
        if entry.ranked_for == PhaseKind.MOVEMENT:
            raise GameFileError(f"line {entry.line} is ranked for a movement phase, which has no lists")
        if entry.order:
            order = restore_order(variant, entry.order)
            kept = Line(
                entry.line, entry.text, power, order, entry.points, notes=entry.notes, ranked_for=entry.ranked_for
            )
            lines.append(kept)
        elif entry.fault:
            fault = Fault(entry.reason, kind=entry.fault)
            if not all(reading.order for reading in entry.readings):
                raise GameFileError(f"a reading of line {entry.line} has no order")
            readings = tuple(restore_lines(variant, power, entry.readings))
            error = Line(entry.line, entry.text, power, None, fault=fault, words=entry.words)
            lines.append(error._replace(readings=readings, as_written=entry.as_written, about=entry.about))
        else:
            raise GameFileError(f"line {entry.line} has neither an order nor a fault")
    return lines


def restore_lists(variant: Variant, power: str, stored: Iterable[StoredLine]) -> tuple[Line, ...]:
    lines = tuple(restore_lines(variant, power, stored))
    if not all(line.order and line.ranked_for for line in lines):
        raise GameFileError("each choice of a list needs an order, and the phase that it is for")
    return lines


def store_order(order: Order) -> StoredOrder:
    match order:
        case Move():
            return StoredOrder("move", order.at, to=order.to, path=order.path, via_convoy=order.via_convoy)
        case Support():
            return StoredOrder("support", order.at, order.origin, order.to or "", owner=order.owner or "")
        case Hold():
            return StoredOrder("hold", order.at)
        case Convoy():
            return StoredOrder("convoy", order.at, order.origin, order.target)
        case Retreat():
            return StoredOrder("retreat", order.at, to=order.to)
        case Disband():
            return StoredOrder("disband", order.at)
        case Build():
            return StoredOrder("build", order.at, kind=order.kind)  # type: ignore[arg-type]
        case Waive():
            return StoredOrder("waive")
        case StandBy():
            return StoredOrder("stand by")
    assert_never(order)


def restore_order(variant: Variant, stored: StoredOrder) -> Order:
    spaces = variant.favor_map.steps if variant.favor_map else ()
    is_embassy = stored.at in spaces

    def place(name: str, may_be_coast: bool = False) -> str:
        if is_embassy and name in spaces:
            return Space(name)
        if not is_embassy and (name in variant.board.provinces or (may_be_coast and name in coasts)):
            return name
        raise GameFileError(f"a stored {stored.type} names {name[:40]!r}, which is no place for it")

    coasts = variant.board.steps[FLEET]
    match stored.type:
        case "move":
            path = tuple(map(place, stored.path))
            return Move(place(stored.at), place(stored.to, may_be_coast=True), path, stored.via_convoy)
        case "support":
            to = place(stored.to, may_be_coast=True) if stored.to else None
            return Support(place(stored.at), place(stored.origin), to, stored.owner or None)
        case "hold":
            return Hold(place(stored.at))
        case "convoy":
            return Convoy(place(stored.at), place(stored.origin), place(stored.to))
        case "retreat":
            return Retreat(place(stored.at), place(stored.to, may_be_coast=True))
        case "disband":
            return Disband(place(stored.at))
        case "build":
            return Build(stored.kind, place(stored.at, may_be_coast=True))
        case "waive":
            return Waive()
        case "stand by":
            return StandBy()
    assert_never(stored.type)
