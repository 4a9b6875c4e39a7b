"""Replaces a hosted game with a game file, and brings back a game that was replaced."""

from dataclasses import dataclass, replace

import msgspec

from raspad import Game
from raspad.game.present import from_state, state_of
from raspad.hosting.game import absence, clock, log, orders, seats
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.log import EventKind
from raspad.hosting.refusals import ConflictError, DamagedGameError, NotFoundError
from raspad.hosting.store.tables.replaced_games import ReplacedGame
from raspad.hosting.turns import undoing
from raspad.model.phase import Phase

__all__ = [
    "ReplacedGame",
    "Replacement",
    "bring_back",
    "describe",
    "pause_if_locked_out",
    "replace_game",
    "replaced_games",
]

GAMES_KEPT = 5  # of those that were replaced, for each hosted game


@dataclass(frozen=True, slots=True)
class Replacement:
    """What a game file would bring, for the GM to confirm."""

    title: str  # the file's phase, in words
    is_another_game: bool
    locks_orders: bool  # the players have seen its phase judged
    keeps_old_game: bool  # a damaged one cannot be kept


def describe(hosted: HostedGame, game: Game) -> Replacement:
    """Say what `replace_game` would do, or refuse as it would."""
    _require_fit(hosted, game)
    old = _readable_game(hosted)
    return Replacement(
        title=game.variant.title(game.position.phase),
        is_another_game=old is not None and not _are_one_game(old, game),
        locks_orders=game.outcome is None and game.position.phase in _seen_judged(hosted, old, game),
        keeps_old_game=old is not None,
    )


def replace_game(hosted: HostedGame, game: Game) -> None:
    """Put a file's game and orders in place of the hosted ones, and pause. Seats, links and press stay."""
    _swap(hosted, game, setup_steps=sum(step.is_setup for step in game.history))
    orders.take_from(hosted, game)
    _announce(hosted, "The game was replaced from a file.")


def replaced_games(hosted: HostedGame) -> list[ReplacedGame]:
    return hosted.repository.history.replaced.listed(hosted.id)


def bring_back(hosted: HostedGame, number: int) -> None:
    """Put a replaced game back, with its orders. The game that makes way is kept likewise."""
    kept = hosted.repository.history.replaced.get(hosted.id, number)
    if kept is None:
        raise NotFoundError("there is no such replaced game; it may have been brought back already")
    _swap(hosted, Game.from_json(kept.file, "the replaced game"), kept.setup_steps)
    hosted.repository.history.replaced.move_orders_back(hosted.id, number)
    _announce(hosted, "The GM brought back a game that had been replaced.")


def pause_if_locked_out(hosted: HostedGame) -> bool:
    """Pause with a fresh deadline if someone has no orders and no way to give any. Returns whether it did.

    An undo locks the very orders that were judged. But a file may have been saved before they came in,
    and a phase that is reached by judging again may ask for orders that it did not the first time.
    """
    if not hosted.stage.orders_locked or _came_back_by_undo(hosted):
        return False
    sent = hosted.orders()
    if all(clock.has_answered(sent.get(power)) for power in seats.waited_for(hosted)):
        return False
    clock.start_afresh(hosted)
    clock.pause(hosted)
    text = "The phase was not judged, since its orders are locked and some are missing. The GM can reopen them."
    log.write(hosted, EventKind.LOCKED, text)
    return True


def _came_back_by_undo(hosted: HostedGame) -> bool:
    """Whether the last start, judging or file left the game past this phase. Only an undo can have led back."""
    last = hosted.repository.events.last_of(hosted.id, (EventKind.STARTED, EventKind.JUDGED, EventKind.REPLACED))
    if last is None:  # a game from schema 1, which had no log
        return True
    kind, phase = last
    return phase >= hosted.phase if kind == EventKind.JUDGED else phase > hosted.phase


def _require_fit(hosted: HostedGame, game: Game) -> None:
    hosted.require_started()
    hosted.require_may_become(game)
    wanted = sorted(side[0] for side in game.variant.sides(game.position.phase))
    if wanted != sorted(hosted.seats):
        raise ConflictError(
            f"that file has seats for {', '.join(wanted)}, and this game has {', '.join(sorted(hosted.seats))}"
        )


def _swap(hosted: HostedGame, game: Game, setup_steps: int) -> None:
    """Keep the hosted game and its orders aside, and store this game with no orders."""
    _require_fit(hosted, game)
    old = _readable_game(hosted)
    seen = _seen_judged(hosted, old, game)
    if old is not None:
        title = old.variant.title(old.position.phase)
        hosted.repository.history.replaced.add(hosted.id, hosted.now, title, old.to_json(), hosted.record.setup_steps)
    hosted.save_whole(from_state(Game, msgspec.structs.replace(state_of(game), undone=seen)))
    hosted.next_version()
    hosted.repository.history.drop_unused_variants()
    hosted.repository.orders.delete_all(hosted.id)
    hosted.save_record(replace(hosted.record, setup_steps=setup_steps, just_missed=()))


def _announce(hosted: HostedGame, what_happened: str) -> None:
    hosted.repository.history.replaced.keep_newest(hosted.id, GAMES_KEPT)
    undoing.clear_agreements(hosted)
    hosted.save_stage(hosted.stage.enter_phase(locked=hosted.was_judged_before))
    clock.start_afresh(hosted)
    text = f"{what_happened} It is now {hosted.variant.title(hosted.phase)}."
    if hosted.stage.orders_locked:
        text += " That phase was judged before, so its orders are locked until the GM reopens them."
    log.write(hosted, EventKind.REPLACED, f"{text} {undoing.VOTES_ARE_CLEARED}", by_gm=True)
    clock.pause(hosted)
    absence.review(hosted)


def _readable_game(hosted: HostedGame) -> Game | None:
    """The hosted game without its pending orders; None if it is damaged."""
    try:
        return hosted.whole()
    except DamagedGameError:
        return None


def _seen_judged(hosted: HostedGame, old: Game | None, game: Game) -> frozenset[Phase]:
    """The phases that `game` has taken back, and those still ahead of it that this table has seen judged."""
    replaced = hosted.repository.history.replaced
    kept = [replaced.get(hosted.id, each.number) for each in replaced.listed(hosted.id)]
    played = [old, *(Game.from_json(each.file, "a replaced game") for each in kept if each)]
    seen: set[Phase] = set()
    for other in played:
        if other is None:  # a damaged game cannot be compared, so the file is taken to be a copy of it
            seen |= {step.phase for step in hosted.repository.history.outline(hosted.id) if step.is_judged}
            seen |= hosted.repository.events.phases_judged(hosted.id)
        elif _are_one_game(other, game):
            seen |= state_of(other).undone | {step.position.phase for step in other.history if step.is_judged}
    return state_of(game).undone | {phase for phase in seen if phase >= game.position.phase}


def _are_one_game(one: Game, other: Game) -> bool:
    """Whether two games began alike: from one position, and with the same first orders unless those were undone.

    A game in which nothing is judged yet cannot be told from an early copy, so it counts as one.
    """
    if one.variant.name != other.variant.name or one.start != other.start:
        return False
    firsts = [next((step for step in game.history if step.is_judged), None) for game in (one, other)]
    first, others_first = firsts
    if first is None or others_first is None or first.position.phase in state_of(one).undone | state_of(other).undone:
        return True
    return first.published().report["orders"] == others_first.published().report["orders"]
