"""Reads and changes a player's orders through hosting. These functions block, so they run in a thread."""

import hashlib
from collections.abc import Callable
from typing import NamedTuple

from raspad import ReadBack
from raspad.discord.work import Interaction
from raspad.game.orders.chat import parts_by_power
from raspad.game.orders.sheet import Sheet
from raspad.game.orders.sheet_edits import SheetEdit
from raspad.hosting import Caller, ConflictError, NamedEdit, OrdersVisit, StaleError
from raspad.model.position import Position

STAMP_LENGTH = 10


class Seen(NamedTuple):
    """Names one power's orders as a player saw them. Every control carries this, so that a stale one is refused."""

    game: str
    power: str
    stamp: str


class OnFile(NamedTuple):
    """One power's orders at one moment. Secret."""

    game: str
    game_name: str
    version: int
    start: Position  # the game's first
    sheet: Sheet
    read_back: ReadBack
    is_awaited: bool
    is_ready: bool
    unkept_promises: list[str]  # private press, so never for a channel that the GM reads

    @property
    def power_name(self) -> str:
        return self.sheet.sit.variant.powers[self.sheet.power].name

    @property
    def seen(self) -> Seen:
        return Seen(self.game, self.sheet.power, _stamp(self.version, self.sheet))


def _stamp(version: int, sheet: Sheet) -> str:
    shown = (version, sheet.text, [sheet.written(line) for line in sheet.carried])
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:STAMP_LENGTH]


def _on_file(orders: OrdersVisit, read_back: ReadBack | None = None) -> OnFile:
    sheet, you = orders.sheet(), orders.state().you
    assert you is not None
    progress = you.powers[orders.power]
    return OnFile(
        game=orders.id,
        game_name=orders.name,
        version=orders.version,
        start=orders.start,
        sheet=sheet,
        read_back=read_back or orders.on_file().read_back,
        is_awaited=progress.awaited,
        is_ready=progress.ready,
        unkept_promises=orders.unkept_promises(sheet),
    )


def _require_unchanged(orders: OrdersVisit, seen: Seen) -> None:
    if _stamp(orders.version, orders.sheet()) != seen.stamp:
        raise StaleError(
            "that is out of date, since the game or your orders have moved on; nothing was changed. "
            "Use /orders to see them as they are now"
        )


def look(caller: Caller, game: str, power: str) -> OnFile:
    with caller.orders_of(game, power, write=False) as orders:
        return _on_file(orders)


def look_at_seat(caller: Caller, game: str) -> list[OnFile]:
    with caller.as_member(game, write=False) as member:
        powers = member.visitor.powers
    return [look(caller, game, power) for power in powers]


def look_again(caller: Caller, seen: Seen) -> OnFile:
    with caller.orders_of(seen.game, seen.power, write=False) as orders:
        _require_unchanged(orders, seen)
        return _on_file(orders)


def amend(caller: Caller, game: str, text: str, message: tuple[int, int] | None = None) -> list[OnFile]:
    """Amend the orders of each of the seat's powers that a text is for. `message` is its channel's id and its own."""
    with caller.as_member(game, write=False) as member:
        sit, powers = member.situation, member.visitor.powers
    parts = parts_by_power(sit, powers, text)
    amended = []
    for number, (power, part) in enumerate(parts.items(), 1):
        with caller.orders_of(game, power) as orders:
            if message and number == len(parts):  # with the last part, so that a crash loses none
                orders.claim_message(*message)
            receipt = orders.submit(str(sit.phase), part, amend=True)
            amended.append(_on_file(orders, receipt.read_back))
    return amended


def edit(caller: Caller, interaction: Interaction, seen: Seen, make: Callable[[Sheet], SheetEdit]) -> OnFile:
    """Make one edit, if the orders are still as the player saw them."""
    with caller.orders_of(seen.game, seen.power) as orders:
        _require_unchanged(orders, seen)
        return apply_edit(orders, interaction, make(orders.sheet()))


def apply_edit(orders: OrdersVisit, interaction: Interaction, change: SheetEdit) -> OnFile:
    name = str(interaction.id)
    receipt = orders.edit_sheet([NamedEdit(name, name, str(orders.situation.phase), change)])
    if receipt.refused:
        raise ConflictError(receipt.refused[name])
    return _on_file(orders)


def set_ready(caller: Caller, seen: Seen, ready: bool) -> OnFile:
    with caller.orders_of(seen.game, seen.power) as orders:
        _require_unchanged(orders, seen)
        orders.set_ready(seen.power, str(orders.situation.phase), ready)
        return _on_file(orders)
