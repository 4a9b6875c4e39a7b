"""Moving a game on, and back: judging, the GM's edits, the end, and undo."""

from dataclasses import replace

from raspad import Game
from raspad.bots import Strategist, order_for
from raspad.game.edits import split_edits
from raspad.hosting import clock, draws, orders, seats
from raspad.hosting.hosted_game import HostedGame
from raspad.hosting.refusals import ConflictError
from raspad.hosting.settings import MissedOrders
from raspad.model.phase import Phase

PHASES_AT_ONCE = 3  # so that a game of bots does not keep the others waiting
BOT_YEARS = 60  # a game left to bots alone pauses after this many


def advance(hosted: HostedGame) -> None:
    """Do whatever has become due, and note when to look again. Every change to a game ends with this."""
    for _ in range(PHASES_AT_ONCE):
        if not hosted.is_over and draws.is_agreed(hosted):
            end(hosted)
        due = clock.judging_time(hosted)
        if due is None or due > hosted.now:
            break
        judge(hosted)
        if _bots_have_played_enough(hosted):
            clock.pause(hosted)
    else:
        due = clock.judging_time(hosted)
    hosted.save_record(replace(hosted.record, wake_at=due))


def _bots_have_played_enough(hosted: HostedGame) -> bool:
    last_spring = Phase.spring(hosted.variant.rules.start_year + BOT_YEARS)
    return hosted.phase == last_spring and not seats.waited_for(hosted)


def judge(hosted: HostedGame) -> None:
    game = hosted.whole()
    _gather_orders(hosted, game)
    hosted.repository.delete_orders_of_phase(hosted.id, hosted.phase)
    game.judge()
    _save(hosted, game)
    clock.start_next_phase(hosted)


def preview(hosted: HostedGame) -> Game:
    """A copy of the game as judging now would leave it. Secret."""
    game = hosted.present()
    _gather_orders(hosted, game)
    game.judge()
    return game


def export(hosted: HostedGame) -> Game:
    """The whole game, with the orders that are in. Secret."""
    game = hosted.whole()
    orders.put_into(hosted, game)
    return game


def _gather_orders(hosted: HostedGame, game: Game) -> None:
    """People's orders; then bots order for their own seats and, if the GM chose so, for anyone who sent nothing."""
    orders.put_into(hosted, game)
    bots_stand_in = hosted.settings.missed == MissedOrders.BOT
    for power in game.awaited:
        if bots_stand_in or seats.is_bot(hosted, power):
            order_for(game, power, Strategist(), hosted.record.salt)


def edit(hosted: HostedGame, edits: str) -> str:
    """Correct the position or a border. Returns the note for the history."""
    game = hosted.whole()
    note = game.edit(*split_edits(edits))
    _save_change(hosted, game)
    return note


def end(hosted: HostedGame) -> str:
    """Record a draw between the survivors. Returns the note for the history."""
    game = hosted.whole()
    note = game.end()
    _save_change(hosted, game)
    return note


def undo(hosted: HostedGame) -> str:
    """Take back the last phase, edit or draw, and say which. Later orders wait under their own phase."""
    game = hosted.whole()
    step = game.undo()
    orders.take_from(hosted, game)
    _save_change(hosted, game)
    seats.clear_draw_votes(hosted)
    hosted.save_record(replace(hosted.record, revealed=False))
    if not step.note:
        clock.start_reopened_phase(hosted)
    clock.pause(hosted)  # or it might be judged again at once
    return step.note or hosted.variant.title(hosted.phase)


def reveal_votes(hosted: HostedGame) -> None:
    if not hosted.is_over:
        raise ConflictError("votes stay secret until the game is over (§5.1.3)")
    hosted.save_record(replace(hosted.record, revealed=True))


def _save_change(hosted: HostedGame, game: Game) -> None:
    """Orders stay in, but each player must confirm them again."""
    _save(hosted, game)
    hosted.repository.clear_ready_marks(hosted.id)


def _save(hosted: HostedGame, game: Game) -> None:
    hosted.save_game(game)
    orders.read_old_texts(hosted)
