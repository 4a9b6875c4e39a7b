"""The one place where a seat becomes a bot's `View`, and the bot's answer becomes that seat's orders."""

import logging
from collections.abc import Sequence
from functools import partial

from raspad import GameFileError
from raspad.bots import Bargainer, Searcher, Strategist, Talker, View
from raspad.bots.bargaining.bargainer import FaithfulStrategist
from raspad.bots.protocol import view_in
from raspad.game.file import stored_orders
from raspad.game.orders import absences
from raspad.game.orders.absences import with_players_own
from raspad.game.orders.pending import NOTHING_SENT
from raspad.game.orders.submission import Submission
from raspad.game.present import Present, credit_to_bot, put_on_file, state_of
from raspad.hosting.bots import bot_press, bot_talks
from raspad.hosting.bots.jobs import Job, encoded_orders, key_of
from raspad.hosting.game import clock, seats
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.orders import ALL_HOLD
from raspad.hosting.press import exchanges
from raspad.hosting.refusals import DamagedGameError, StillThinkingError
from raspad.hosting.settings import BotLevel, MissedOrders
from raspad.hosting.store.tables.bot_orders import BotOrdersRecord
from raspad.hosting.store.tables.exchanges import ExchangeRecord
from raspad.hosting.store.tables.seats import SeatRecord
from raspad.judge.phases.turn import has_choice

BOTS: dict[BotLevel, Talker] = {
    BotLevel.EASY: FaithfulStrategist(),
    BotLevel.NORMAL: Bargainer(Searcher(effort=150), even_pace=True),
    BotLevel.HARD: Bargainer(Searcher(effort=450), even_pace=True),
}

logger = logging.getLogger("raspad")


def unanswered(hosted: HostedGame) -> list[Job]:
    """List the jobs that must be done before the phase is judged, the most pressing first."""
    return _unanswered(hosted, bot_talks.pairs_to_come(hosted))


def _unanswered(hosted: HostedGame, pairs: Sequence[tuple[str, str]]) -> list[Job]:
    """Put the bots' talks with each other first, so that those never depend on what a person has proposed."""
    powers = [power for power in _thought_for(hosted) if not any(power in pair for pair in pairs)]
    press = exchanges.of_this_phase(hosted) if powers else []
    answered = hosted.repository.bot_orders.of_game(hosted.id) if powers else {}
    orders = [_orders_job(hosted, power, press) for power in powers]
    owed = None if pairs else bot_press.answer_job(hosted, BOTS[hosted.settings.bot_level])
    talks = [bot_talks.job(hosted, *pair) for pair in pairs]
    return [job for job in (*talks, owed, *orders) if job and job.key not in answered]


def worth_asking(hosted: HostedGame) -> list[Job]:
    """List the unanswered jobs, and any job of making offers to people, for which no phase waits."""
    pairs = bot_talks.pairs_to_come(hosted)
    jobs = _unanswered(hosted, pairs)
    is_too_late = hosted.record.wake_at is not None and hosted.record.wake_at <= hosted.now
    if is_too_late or pairs or bot_press.waiting(hosted):
        return jobs
    offers = bot_press.offers_job(hosted, BOTS[hosted.settings.bot_level])
    return [offers, *jobs] if offers else jobs


def has_bots(hosted: HostedGame) -> bool:
    """Whether a bot has a seat, or would stand in for missed orders."""
    return hosted.settings.missed == MissedOrders.BOT or plays_a_seat(hosted)


def plays_a_seat(hosted: HostedGame) -> bool:
    return any(_plays(hosted, seat) for seat in hosted.seats.values())


def _plays(hosted: HostedGame, seat: SeatRecord | None) -> bool:
    """Whether a bot plays this seat: as its own, or for an absent player. Locked orders are judged as they are."""
    covers = hosted.settings.bot_for_absent and not hosted.stage.orders_locked
    return seat is not None and (seat.is_bot or (covers and seat.is_absent))


def _thought_for(hosted: HostedGame) -> list[str]:
    """List the powers that a bot orders for.

    A stand-in works even if its player has ordered, so no delay tells who has.
    """
    if not has_bots(hosted) or not clock.has_clock(hosted):
        return []
    sit = hosted.situation
    choosers = [power for power in hosted.variant.players if has_choice(sit, power)]
    bots = [power for power in choosers if _plays(hosted, seats.seat_of(hosted, power))]
    if hosted.settings.missed != MissedOrders.BOT:
        return bots
    return bots + [power for power in choosers if power not in bots]


def _orders_job(hosted: HostedGame, power: str, press: Sequence[ExchangeRecord]) -> Job:
    """Make the job of ordering for a power. `press` is this phase's. A stand-in for a person is told of no deal."""
    deals = exchanges.deals_among(press, power) if seats.is_bot(hosted, power) else []
    key = key_of(hosted, "orders", [power], deals)

    def view() -> View:
        known = exchanges.decode(hosted, deals)
        return view_in(hosted.situation, power, hosted.record.salt, known, (), hosted.judged_phases)

    def keep(later: HostedGame, encoded: str) -> None:
        later.repository.bot_orders.save(later.id, BotOrdersRecord(power, key, encoded))

    return Job(key, view, partial(encoded_orders, BOTS[hosted.settings.bot_level]), _simple_orders, keep)


class _Holder:
    def orders(self, view: View) -> str:
        return ALL_HOLD


def _simple_orders(view: View) -> str:
    try:
        return encoded_orders(Strategist(), view)
    except Exception:
        logger.exception("no bot could order for %s, which holds", view.power)
        return encoded_orders(_Holder(), view)


def put_into(hosted: HostedGame, game: Present) -> None:
    """Add bots' orders to a copy of the game: for their own seats and, if the GM chose so, for anyone who sent none."""
    if unanswered(hosted):
        raise StillThinkingError
    answers = hosted.repository.bot_orders.of_game(hosted.id)
    press = exchanges.of_this_phase(hosted)
    silent = absences.without_orders(game.situation, state_of(game).filed, state_of(game).carried)
    for power in _thought_for(hosted):
        if power in silent and (_plays(hosted, seats.seat_of(hosted, power)) or stands_in(hosted)):
            submission = _decoded(game, power, answers[_orders_job(hosted, power, press).key])
            put_on_file(
                game, power, with_players_own(game.situation, submission, state_of(game).filed.get(power, NOTHING_SENT))
            )
            credit_to_bot(game, power)


def stands_in(hosted: HostedGame) -> bool:
    """Whether a bot orders for a person who sent no orders. Locked orders are judged as they are."""
    return hosted.settings.missed == MissedOrders.BOT and not hosted.stage.orders_locked


def _decoded(game: Present, power: str, encoded: str) -> Submission:
    try:
        return stored_orders.decode(game.variant, power, encoded)
    except GameFileError as error:
        raise DamagedGameError(str(error)) from None
