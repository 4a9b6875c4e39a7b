"""The orders that wait for the judge, and each power's ready mark.

Text is read once, when it is sent. What is stored beside it, and later judged, is what was read back.
"""

from dataclasses import replace
from typing import NamedTuple

import msgspec

from raspad import GameFileError, ReadBack
from raspad.advice.readback import Effects
from raspad.game.file import stored_orders
from raspad.game.orders import absences
from raspad.game.orders.amending import changes, with_questions
from raspad.game.orders.filing import Mode, read_back_of
from raspad.game.orders.pending import NOTHING_SENT
from raspad.game.orders.sheet import Sheet
from raspad.game.orders.sheet_edits import Take, apply
from raspad.game.orders.submission import Submission
from raspad.game.present import AnyGame, Present, credit_to_bot, file_text, mark_questions_seen, put_on_file, state_of
from raspad.game.recent import RecentGame
from raspad.hosting.game import absence, clock, gm_access, log
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.log import EventKind
from raspad.hosting.refusals import ConflictError, DamagedGameError, StaleError
from raspad.hosting.store.tables.orders import OrdersRecord
from raspad.model.errors import TooLargeError

LONGEST_SHEET = 20_000
ALL_HOLD = "All hold"
BEFORE_ANY_DEADLINE = 0.0


class OrdersReceipt(NamedTuple):
    read_back: ReadBack
    saved: bool  # text with no readable order leaves the earlier orders standing, and only adds its questions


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
    """Replace a power's orders; blank text withdraws them, and a text worded as a change amends them.

    `replaces`, if given, must be the text now stored. Without `ready`, the mark stays, unless the GM sends them.
    """
    require_changeable(hosted, power, phase, by_gm=by_gm)
    earlier = hosted.orders().get(power)
    game = as_seen_by(hosted, power)
    if replaces not in (None, earlier.text if earlier else "") and replaces != Sheet.on_file(game, power).text:
        raise StaleError("these orders were changed elsewhere meanwhile; nothing was saved")

    if not text.strip() and not amend:
        read_back = _read_back_of_withdrawal(hosted, game, power)
        _change(hosted, power, None, by_gm=by_gm)
    else:
        mode = Mode.AMEND if amend else Mode.WHOLE if earlier else Mode.USUAL
        read_back = file_text(game, text, power, mode)
        if not read_back.kept:
            if read_back.questions:
                _store_questions(hosted, game, power)
            return OrdersReceipt(read_back, saved=False)
        _change(hosted, power, state_of(game).filed[power], by_gm=by_gm)
    if ready is not None:
        _mark(hosted, power, ready, by_gm=by_gm)
    return OrdersReceipt(read_back, saved=True)


def _read_back_of_withdrawal(hosted: HostedGame, game: Present, power: str) -> ReadBack:
    before, after = (Sheet.on_file(each, power).pending for each in (game, hosted.present()))
    dropped = [change for change in changes(game.situation, before, after) if change.is_loss]
    return read_back_of(game.situation, {power: after}, (), Effects(replaced=[power], changes={power: dropped}))


def _store_questions(hosted: HostedGame, game: Present, power: str) -> None:
    """Store the questions about a text that had no order. The stored text, the ready mark and the clock stay."""
    earlier = hosted.orders().get(power)
    if earlier is None:
        put_on_file(game, power, with_questions(NOTHING_SENT, state_of(game).filed[power].questions))
    record = record_of(game, power, first_sent=hosted.now)
    hosted.repository.orders.save(hosted.id, replace(earlier, encoded=record.encoded) if earlier else record)


def require_changeable(hosted: HostedGame, power: str, phase: str, *, by_gm: bool) -> None:
    clock.require_open(hosted, phase)
    if not by_gm:
        clock.require_open_to(hosted, power)
    require_unlocked(hosted)


def require_unlocked(hosted: HostedGame) -> None:
    if hosted.stage.orders_locked:
        raise ConflictError("this phase was judged before, so its orders are locked until the GM reopens them")


def save_sheet(hosted: HostedGame, sheet: Sheet, *, by_gm: bool) -> None:
    """Store a power's sheet. One with no order is kept for its remarks, and its power is still awaited."""
    if len(sheet.text) > LONGEST_SHEET:
        raise TooLargeError(f"a power's orders may be at most {LONGEST_SHEET:,} characters")
    sent_ahead = state_of(hosted.present()).carried.get(sheet.power, ())
    is_blank = not sheet.text and sheet.carried == list(sent_ahead)
    _change(hosted, sheet.power, None if is_blank else sheet.submission, by_gm=by_gm)


def _change(hosted: HostedGame, power: str, submission: Submission | None, *, by_gm: bool) -> None:
    """Store a power's new submission, or withdraw the old one, and tell whoever must know."""
    earlier = hosted.orders().get(power)
    _store(hosted, power, submission, by_gm=by_gm)
    if by_gm:
        gm_access.log_orders_entered(hosted, power, earlier)


def _store(hosted: HostedGame, power: str, submission: Submission | None, *, by_gm: bool) -> None:
    """Store or withdraw a power's submission. Every change that a person makes to orders comes through here."""
    require_unlocked(hosted)
    earlier, before, after = hosted.orders().get(power), as_seen_by(hosted, power), hosted.present()
    if submission is not None:
        put_on_file(after, power, submission)
    was_by_bot = state_of(before).filed.get(power, NOTHING_SENT).by_bot
    needs_comparing = was_by_bot or hosted.was_judged_before or absence.is_missed(hosted, power)
    is_changed = needs_comparing and _apart_from_votes(before, power) != _apart_from_votes(after, power)
    if submission is None:
        hosted.repository.orders.delete(hosted.id, hosted.phase, power)
    else:
        if was_by_bot and not is_changed:  # or the report would show a new vote
            credit_to_bot(after, power)
        record = replace(record_of(after, power, first_sent=hosted.now), by_gm=by_gm)
        if earlier and earlier.has_orders and record.has_orders:  # with its last order goes its ready mark
            record = replace(record, first_sent=earlier.first_sent, ready=earlier.ready and not by_gm)
        hosted.repository.orders.save(hosted.id, record)
    if is_changed and hosted.was_judged_before:
        _log_hindsight(hosted, power, by_gm)
    if is_changed and clock.has_answered(hosted.orders().get(power)):
        absence.note_answer(hosted, power)


def _apart_from_votes(game: Present, power: str) -> tuple[bool, set[str], list[str]]:
    """What a power has on file, less its votes: whether it has answered, its orders, and its lists for later."""
    back = game.on_file(power)
    given = {back.written(line) for lines in back.kept.values() for line in lines if not line.points}
    return absences.has_orders(state_of(game).filed.get(power, NOTHING_SENT)), given, back.ahead


def _log_hindsight(hosted: HostedGame, power: str, by_gm: bool) -> None:
    """Log that a power changed its orders after an undo. An exile can only have voted, so it is left out."""
    name = hosted.variant.powers[power].name
    text = f"{name}'s orders were changed{' by the GM' if by_gm else ''} after the undo."
    if power in hosted.summary.survivors and not log.has_just_said(hosted, text):
        log.write(hosted, EventKind.ORDERS_CHANGED, text, by_gm=by_gm)


def set_ready(hosted: HostedGame, power: str, phase: str, ready: bool, *, by_gm: bool = False) -> None:
    clock.require_open(hosted, phase)
    _mark(hosted, power, ready, by_gm=by_gm)


def _mark(hosted: HostedGame, power: str, ready: bool, *, by_gm: bool) -> None:
    """Set or clear a power's Ready mark. Ready with no orders means all hold, and is no missed turn."""
    game = as_seen_by(hosted, power)
    sent = state_of(game).filed.get(power, NOTHING_SENT)
    if ready and not absences.has_orders(sent):
        _store(hosted, power, _holding(game, power), by_gm=by_gm)
    if record := hosted.orders().get(power):
        if ready and not by_gm and sent.unseen:  # the player's page shows the lines that are in question
            game = as_seen_by(hosted, power)
            mark_questions_seen(game)
            record = replace(record, encoded=stored_orders.encode(state_of(game).filed[power]))
        hosted.repository.orders.save(hosted.id, replace(record, ready=ready, by_gm=by_gm and record.by_gm))
    if by_gm:
        gm_access.log_ready_mark(hosted, power, ready)
    elif ready:
        absence.note_answer(hosted, power)


def _holding(game: Present, power: str) -> Submission:
    """The power's submission, made into an answer to this phase. Orders that it sent ahead take the place of holds."""
    if not game.position.phase.is_movement and game.on_file(power).lines:
        return msgspec.structs.replace(state_of(game).filed.get(power, NOTHING_SENT), only_ahead=False)
    return apply(Sheet.on_file(game, power), Take(ALL_HOLD)).sheet.submission


def as_seen_by(hosted: HostedGame, power: str) -> Present:
    """Return the present with this power's orders in, and nobody else's."""
    return _with_own_orders(hosted, hosted.present(), power)


def count_questions(hosted: HostedGame, power: str) -> int:
    """Count the open questions about a power's orders. Secret."""
    return len(state_of(as_seen_by(hosted, power)).filed.get(power, NOTHING_SENT).questions)


def recent_as_seen_by(hosted: HostedGame, power: str) -> RecentGame:
    """Return the same, with enough of the history for the power's briefing."""
    return _with_own_orders(hosted, hosted.recent(), power)


def _with_own_orders(hosted: HostedGame, game: AnyGame, power: str) -> AnyGame:
    if record := hosted.orders().get(power):
        _file(game, record)
    return game


def put_into(hosted: HostedGame, game: Present) -> None:
    """Give a copy of the game the orders that are in."""
    for record in hosted.orders().values():
        _file(game, record)


def take_from(hosted: HostedGame, game: Present) -> None:
    """Store the orders that came with an imported game, or came back with an undo."""
    for power in state_of(game).filed:
        hosted.repository.orders.save(hosted.id, record_of(game, power, first_sent=BEFORE_ANY_DEADLINE))


def _file(game: Present, record: OrdersRecord) -> None:
    try:
        put_on_file(game, record.power, stored_orders.decode(game.variant, record.power, record.encoded))
    except GameFileError as error:
        raise DamagedGameError(str(error)) from None


def record_of(game: Present, power: str, first_sent: float) -> OrdersRecord:
    submission = state_of(game).filed[power]
    return OrdersRecord(
        phase=game.position.phase,
        power=power,
        text=submission.text,
        encoded=stored_orders.encode(submission),
        first_sent=first_sent,
        has_orders=absences.has_orders(submission),
    )
