"""Moving a game on: judging, the GM's edits, and the end."""

from collections import Counter
from dataclasses import replace

from raspad import Game
from raspad.game.gm.edits import split_edits
from raspad.game.present import Present, mark_questions_seen, state_of
from raspad.game.recent import RecentGame
from raspad.game.step import Step, backwards
from raspad.hosting.bots import bot_press, bot_seats
from raspad.hosting.game import absence, clock, endings, gm_access, log, orders, seats, unseen
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.log import EventKind
from raspad.hosting.refusals import ConflictError
from raspad.hosting.turns import replacing, silence
from raspad.model.frozen import FrozenDict
from raspad.model.phase import Phase
from raspad.report.schema import ReportData
from raspad.report.sections import names, outcome_words

YEARS_BETWEEN_PAUSES = 60  # so that a game of bots alone does not run for ever


def note_when_to_wake(hosted: HostedGame) -> None:
    """Store when the game next needs attention. Every change to a game ends with this."""
    if not hosted.stage.damage:
        hosted.save_record(replace(hosted.record, wake_at=clock.wake_time(hosted)))


def do_what_is_due(hosted: HostedGame, settled_until: float) -> bool:
    """Judge the phase if that is due, or wait longer for its players. Returns whether it did either.

    Requests that arrived after `settled_until` may still be on their way to the game.
    """
    due = clock.judging_time(hosted)
    if due is None or due > hosted.now:
        return False
    is_early = due != clock.closing_time(hosted) and due == hosted.now
    if not is_early and settled_until < due:
        return False
    if first_step := silence.in_place_of_judging(hosted):
        end_if_agreed(hosted)  # or a table whose last objector has left would be paused for its silence
        if not hosted.is_over:
            first_step(hosted)
        return True
    if bot_seats.unanswered(hosted):  # their last answer brings the game back here
        return False
    if unseen.pause_if_unseen(hosted) or replacing.pause_if_locked_out(hosted):
        return False
    judge(hosted, by_gm=False)
    _pause_if_bots_play_on(hosted)
    return True


def _pause_if_bots_play_on(hosted: HostedGame) -> None:
    """Pause the game at the start of every sixtieth year, if no person is playing it."""
    year = hosted.phase.year
    years_played = year - hosted.variant.rules.start_year
    is_time = hosted.phase == Phase.spring(year) and years_played % YEARS_BETWEEN_PAUSES == 0
    if is_time and not seats.waited_for(hosted) and not any(seat.is_absent for seat in hosted.seats.values()):
        clock.pause(hosted)


def judge(hosted: HostedGame, *, by_gm: bool, note: str = "") -> None:
    unseen.require_seen(hosted)
    phase, game = hosted.phase, hosted.recent()
    _gather_orders(hosted, game)
    report = game.judge(note).data
    missed = _people_who_missed(hosted, report)
    if phase.is_movement:
        absence.count_missed_moves(hosted, left_to_bots=report.get("bots", ()))
    hosted.save_new_step(game, missed)
    hosted.repository.orders.delete_of_phase(hosted.id, phase)
    hosted.repository.bot_orders.delete_all(hosted.id)
    record = replace(
        hosted.record,
        missed=FrozenDict(Counter(hosted.record.missed) + Counter(missed)),
        just_missed=tuple(missed) if phase.is_movement else hosted.record.just_missed,
    )
    hosted.save_record(record)
    hosted.save_stage(hosted.stage.enter_phase(locked=hosted.was_judged_before))
    clock.start_next_phase(hosted)
    title = hosted.variant.title(phase)
    text = f"The GM judged {title}." if by_gm else f"{title} was judged."
    if missed:
        text += f" No orders came from {names(hosted.variant, missed)}."
    log.write(hosted, EventKind.JUDGED, text, by_gm=by_gm, phase=phase)
    if game.outcome:
        _announce_end(hosted, outcome_words(game.variant, game.outcome), by_gm=False)
    if hosted.stage.orders_locked:
        text = f"{hosted.variant.title(hosted.phase)} was judged before, so its orders are locked until reopened."
        log.write(hosted, EventKind.LOCKED, text, by_gm=by_gm)
        clock.pause(hosted)  # or its deadline could pass while nobody can order
    absence.review(hosted)
    end_if_agreed(hosted)
    bot_press.reproach_breaches(hosted)


def end_if_agreed(hosted: HostedGame) -> None:
    """Count the votes, and end the game if everyone present has voted for the same ending."""
    if ending := endings.agreed(hosted):
        end(hosted, by_gm=False, winner=ending.winner)


def _people_who_missed(hosted: HostedGame, report: ReportData) -> list[str]:
    """List the people's powers that missed the phase. It reads the public report, so it gives no vote away."""
    missed = {*report.get("missed", ()), *report.get("bots", ())}
    return [power for power in hosted.variant.players if power in missed and not seats.is_bot(hosted, power)]


def preview(hosted: HostedGame) -> Step:
    """Judge a copy of the game, and return that step. It is secret, so the GM's look is logged."""
    game = hosted.recent()
    _gather_orders(hosted, game)
    mark_questions_seen(game)
    game.judge()
    gm_access.log_preview(hosted)
    return next(backwards(state_of(game).last))


def export(hosted: HostedGame) -> Game:
    """The whole game, with the orders that are in. It is secret, so the GM's look is logged."""
    game = hosted.whole()
    orders.put_into(hosted, game)
    gm_access.log_export(hosted)
    return game


def _gather_orders(hosted: HostedGame, game: Present) -> None:
    orders.put_into(hosted, game)
    bot_seats.put_into(hosted, game)


def edit(hosted: HostedGame, edits: str) -> str:
    """Correct the position, a border or a house rule. Returns the note for the history."""
    hosted.require_active()
    game = hosted.recent()
    note = game.edit(*split_edits(edits))
    _save_change(hosted, game)
    log.write(hosted, EventKind.EDITED, note, by_gm=True)
    absence.review(hosted)
    return note


def end(hosted: HostedGame, *, by_gm: bool, winner: str | None = None) -> str:
    """Record a draw, or a concession. Returns the note for the history."""
    hosted.require_started()
    game = hosted.recent()
    note = game.end() if winner is None else game.concede(winner)
    _save_change(hosted, game)
    _announce_end(hosted, note, by_gm=by_gm)
    return note


def _announce_end(hosted: HostedGame, text: str, *, by_gm: bool) -> None:
    """Log how the game ended, and reveal its DP votes if its settings say so."""
    log.write(hosted, EventKind.ENDED, text, by_gm=by_gm)
    if hosted.settings.reveal_at_end and hosted.variant.dp is not None:
        hosted.save_stage(hosted.stage.reveal_votes())
        log.write(hosted, EventKind.REVEALED, "Every DP vote is now revealed.")


def reveal_votes(hosted: HostedGame) -> None:
    if not hosted.is_over:
        raise ConflictError("votes stay secret until the game is over")
    if not hosted.stage.revealed:
        hosted.save_stage(hosted.stage.reveal_votes())
        log.write(hosted, EventKind.REVEALED, "The GM revealed every vote.", by_gm=True)


def _save_change(hosted: HostedGame, game: RecentGame) -> None:
    """Store a GM's change. Orders stay in, but each player must press Ready again."""
    hosted.save_new_step(game)
    hosted.repository.orders.clear_ready_marks(hosted.id)
