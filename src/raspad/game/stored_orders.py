"""A submission's orders as they are stored, in the game file and on the server. docs/file-format.md has the form."""

from collections.abc import Sequence
from typing import Annotated, Literal, assert_never

import msgspec

from raspad.game.submission import Submission
from raspad.model.errors import GameFileError
from raspad.model.favor_map import Space
from raspad.model.lines import Fault, FaultKind, Line
from raspad.model.orders import Build, Convoy, Disband, Hold, Move, Order, Retreat, StandBy, Support, Waive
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
    """With no `order` it was not kept, and `fault` and `reason` say why."""

    line: int
    text: str
    order: StoredOrder | None = None
    points: Annotated[int, msgspec.Meta(ge=0, le=9999)] = 0
    notes: tuple[str, ...] = ()
    fault: FaultKind | None = None
    reason: str = ""
    words: str = ""  # the words at fault


class _StoredSubmission(msgspec.Struct):
    text: str
    lines: list[StoredLine]


def encode(submission: Submission) -> str:
    """As JSON."""
    return msgspec.json.encode(_StoredSubmission(submission.text, store(submission)), enc_hook=str).decode()


def decode(variant: Variant, power: str, text: str) -> Submission:
    try:
        stored = msgspec.json.decode(text, type=_StoredSubmission)
    except msgspec.DecodeError as error:
        raise GameFileError(f"{power}'s stored orders are damaged: {error}") from None
    return restore(variant, power, stored.text, stored.lines)


def store(submission: Submission) -> list[StoredLine]:
    """Whether an order is legal is not stored: it is vetted again in whatever position it meets."""
    stored = [
        StoredLine(line.number, line.text, _store_order(line.order), line.points, line.notes)
        for line in submission.lines
        if line.order
    ]
    stored += [
        StoredLine(line.number, line.text, fault=line.fault.kind, reason=str(line.fault), words=line.words)
        for line in submission.errors
        if line.fault
    ]
    return stored


def restore(variant: Variant, power: str, text: str, stored: Sequence[StoredLine]) -> Submission:
    lines, errors = [], []
    for entry in stored:
        if entry.order:
            order = _restore_order(variant, entry.order)
            lines.append(Line(entry.line, entry.text, power, order, entry.points, notes=entry.notes))
        elif entry.fault:
            fault = Fault(entry.reason, kind=entry.fault)
            errors.append(Line(entry.line, entry.text, power, None, fault=fault, words=entry.words))
        else:
            raise GameFileError(f"line {entry.line} has neither an order nor a fault")
    return Submission(text, tuple(lines), tuple(errors))


def _store_order(order: Order) -> StoredOrder:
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


def _restore_order(variant: Variant, stored: StoredOrder) -> Order:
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
