"""The orders that wait for the judge, and each power's ready mark.

Text is read once, when it is sent. What is stored beside it, and later judged, is what was read back.
"""

from dataclasses import replace
from typing import NamedTuple

import msgspec

from raspad import Game, GameFileError, ReadBack
from raspad.game import absences, stored_orders
from raspad.game.amending import cleared
from raspad.game.pending import NOTHING_SENT
from raspad.game.sheet import Sheet
from raspad.game.sheet_edits import Take, apply
from raspad.hosting import clock, log
from raspad.hosting.hosted_game import HostedGame
from raspad.hosting.log import EventKind
from raspad.hosting.records import OrdersRecord
from raspad.hosting.refusals import ConflictError, DamagedGameError, StaleError
from raspad.model.errors import TooLargeError

LONGEST_SHEET = 20_000
ALL_HOLD = "All hold"
BEFORE_ANY_DEADLINE = 0.0


class OrdersReceipt(NamedTuple):
    read_back: ReadBack
    saved: bool  # text with no readable order leaves the earlier orders standing


def submit(
    hosted: HostedGame,
    power: str,
    phase: str,
    text: str,
    *,
    replaces: str | None = None,
    amend: bool = False,
    by_gm: bool = False,
    ready: bool | None = None,
) -> OrdersReceipt:
    """Replace a power's orders; blank text withdraws them.

    `replaces`, if given, must be the text now stored. Without `ready`, the mark stays as it is.
    """
    require_changeable(hosted, phase)
    earlier = hosted.orders().get(power)
    earlier_text = earlier.text if earlier else ""
    if replaces is not None and replaces != earlier_text:
        raise StaleError("these orders were changed elsewhere meanwhile; nothing was saved")

    game = hosted.present()
    if earlier:
        _file(game, earlier)
    if earlier and not amend:  # the page's text is the whole submission
        game.file(power, cleared(game.filed[power]))
    read_back = game.submit(text, power, amend=amend)
    if not text.strip() and not amend:
        hosted.repository.orders.delete(hosted.id, hosted.phase, power)
    elif read_back.kept:
        _save(hosted, game, power, earlier)
    else:
        return OrdersReceipt(read_back, saved=False)

    _log_hindsight(hosted, power, earlier, by_gm)
    if ready is not None:
        _mark(hosted, power, ready)
    return OrdersReceipt(read_back, saved=True)


def require_changeable(hosted: HostedGame, phase: str) -> None:
    clock.require_open(hosted, phase)
    if hosted.record.orders_locked:
        raise ConflictError("the orders that the undo brought back are locked until the GM reopens them")


def save_sheet(hosted: HostedGame, sheet: Sheet, *, by_gm: bool) -> None:
    """A sheet with no order is kept too, for its remarks; its power is still awaited."""
    if len(sheet.text) > LONGEST_SHEET:
        raise TooLargeError(f"a power's orders may be at most {LONGEST_SHEET:,} characters")
    earlier, game = hosted.orders().get(sheet.power), hosted.present()
    if not sheet.text and sheet.carried == Sheet.on_file(game, sheet.power).carried:
        hosted.repository.orders.delete(hosted.id, hosted.phase, sheet.power)
    else:
        game.file(sheet.power, sheet.submission)
        _save(hosted, game, sheet.power, earlier)
    _log_hindsight(hosted, sheet.power, earlier, by_gm)


def _save(hosted: HostedGame, game: Game, power: str, earlier: OrdersRecord | None) -> None:
    record = _record_of(game, power, first_sent=hosted.now)
    if earlier and earlier.has_orders and record.has_orders:  # with its last order goes its ready mark
        record = replace(record, first_sent=earlier.first_sent, ready=earlier.ready)
    hosted.repository.orders.save(hosted.id, record)


def _meaning(hosted: HostedGame, power: str, record: OrdersRecord | None) -> set[str]:
    game = hosted.present()
    if record:
        _file(game, record)
    back = game.on_file(power)
    return {*back.orders, "\n".join(back.ahead)}


def _log_hindsight(hosted: HostedGame, power: str, earlier: OrdersRecord | None, by_gm: bool) -> None:
    """An exile can only have voted, so it is not named."""
    if not hosted.record.restored:
        return
    if _meaning(hosted, power, earlier) == _meaning(hosted, power, hosted.orders().get(power)):
        return
    whose = f"{hosted.variant.powers[power].name}'s" if power in hosted.summary.survivors else "An exile's"
    text = f"{whose} orders were changed{' by the GM' if by_gm else ''} after the undo."
    if not log.ends_with(hosted, text):  # the page saves after every tap
        log.write(hosted, EventKind.ORDERS_CHANGED, text, by_gm=by_gm)


def set_ready(hosted: HostedGame, power: str, phase: str, ready: bool) -> None:
    clock.require_open(hosted, phase)
    _mark(hosted, power, ready)


def _mark(hosted: HostedGame, power: str, ready: bool) -> None:
    record = hosted.orders().get(power)
    game = as_seen_by(hosted, power)
    if ready and (record is None or power in game.awaited):
        # To be ready with no orders is to hold on purpose, which is no miss. Whatever was sent ahead still counts.
        if game.on_file(power).lines:
            game.file(power, msgspec.structs.replace(game.filed.get(power, NOTHING_SENT), only_ahead=False))
        else:
            game.file(power, apply(Sheet.on_file(game, power), Take(ALL_HOLD)).sheet.submission)
        record = _record_of(game, power, first_sent=record.first_sent if record else hosted.now)
    if record is not None:
        hosted.repository.orders.save(hosted.id, replace(record, ready=ready))


def as_seen_by(hosted: HostedGame, power: str, *, for_briefing: bool = False) -> Game:
    """The present game with this power's orders in, and nobody else's."""
    game = hosted.recent() if for_briefing else hosted.present()
    if record := hosted.orders().get(power):
        _file(game, record)
    return game


def put_into(hosted: HostedGame, game: Game) -> None:
    """Give a copy of the game the orders that are in."""
    for record in hosted.orders().values():
        _file(game, record)


def take_from(hosted: HostedGame, game: Game) -> None:
    """Store the orders that came with an imported game, or came back with an undo."""
    for power in game.filed:
        hosted.repository.orders.save(hosted.id, _record_of(game, power, first_sent=BEFORE_ANY_DEADLINE))


def read_old_texts(hosted: HostedGame) -> None:
    """Read this phase's texts from schema 1, once and for all. Those for a later phase wait until it comes."""
    game = hosted.present()
    for record in hosted.orders().values():
        if record.encoded is None:
            _file(game, record)
            read = _record_of(game, record.power, record.first_sent)
            hosted.repository.orders.save(hosted.id, replace(read, text=record.text, ready=record.ready))


def _file(game: Game, record: OrdersRecord) -> None:
    if record.encoded is None:
        game.file_old_text(record.power, record.text)
        return
    try:
        game.file(record.power, stored_orders.decode(game.variant, record.power, record.encoded))
    except GameFileError as error:
        raise DamagedGameError(str(error)) from None


def _record_of(game: Game, power: str, first_sent: float) -> OrdersRecord:
    submission = game.filed[power]
    return OrdersRecord(
        phase=game.position.phase,
        power=power,
        text=submission.text,
        encoded=stored_orders.encode(submission),
        first_sent=first_sent,
        has_orders=absences.has_orders(submission),
        only_ahead=submission.only_ahead,
    )
