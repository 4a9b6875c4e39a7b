"""Keeps games in memory between requests: a small summary of many, and the whole history of a few."""

import threading
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from cachetools import LRUCache

from raspad import Game
from raspad.hosting.records import GameRecord
from raspad.hosting.repository import Repository
from raspad.judge.phases.turn import has_choice
from raspad.model.phase import Phase
from raspad.model.position import Position

SUMMARIES_KEPT = 500
HISTORIES_KEPT = 8

T = TypeVar("T")


class PastPhase(NamedTuple):
    phase: Phase
    title: str


class GameSummary(NamedTuple):
    """What most requests need to know of a game. None of it depends on what was sent in this phase."""

    game: Game  # with only enough history for a briefing
    start: Position
    judged: tuple[PastPhase, ...]
    awaited: tuple[str, ...]  # the powers that have a choice to make
    provisional: frozenset[str]  # those of them whose Winter orders were sent ahead; secret
    survivors: tuple[str, ...]
    sides: tuple[tuple[str, ...], ...]  # the powers played from each seat


def summarize(whole: Game) -> GameSummary:
    variant, position = whole.variant, whole.position
    phases = [step.position.phase for step in whole.history if not step.note]
    game = whole.abridged()
    return GameSummary(
        game=game,
        start=whole.start,
        judged=tuple(PastPhase(phase, variant.title(phase)) for phase in phases),
        awaited=_awaited(game),
        provisional=frozenset(_awaited(game)).difference(game.awaited),
        survivors=tuple(game.situation.survivors()),
        sides=variant.sides(position.phase),
    )


def _awaited(game: Game) -> tuple[str, ...]:
    """Retreats that were sent ahead are final. Winter orders are provisional, so the player keeps the time to talk."""
    if game.position.phase.is_winter:
        return tuple(power for power in game.variant.players if has_choice(game.situation, power))
    return tuple(game.awaited)


class _TurnCache(Generic[T]):
    """One value for each game, good for a single `turn`, so that a stale one is never served."""

    def __init__(self, size: int) -> None:
        self._entries: LRUCache[str, tuple[int, T]] = LRUCache(size)
        self._lock = threading.Lock()

    def get(self, record: GameRecord, make: Callable[[], T]) -> T:
        with self._lock:
            entry = self._entries.get(record.id)
        if entry is not None:
            turn, value = entry
            if turn == record.turn:
                return value
        value = make()
        self.put(record, value)
        return value

    def put(self, record: GameRecord, value: T) -> None:
        with self._lock:
            self._entries[record.id] = (record.turn, value)

    def forget(self, game_id: str) -> None:
        with self._lock:
            self._entries.pop(game_id, None)


class GameCache:
    def __init__(self) -> None:
        self._summaries = _TurnCache[GameSummary](SUMMARIES_KEPT)
        self._histories = _TurnCache[Game](HISTORIES_KEPT)

    def whole(self, repository: Repository, record: GameRecord) -> Game:
        """A copy, with all of its history."""
        return self._histories.get(record, lambda: Game.from_json(repository.game_file(record.id))).copy()

    def summary(self, repository: Repository, record: GameRecord) -> GameSummary:
        return self._summaries.get(record, lambda: summarize(self.whole(repository, record)))

    def remember(self, record: GameRecord, game: Game) -> GameSummary:
        """Spares reading back a file that was just written."""
        summary = summarize(game)
        self._histories.put(record, game.copy())
        self._summaries.put(record, summary)
        return summary

    def forget(self, game_id: str) -> None:
        """After a failed write, what was remembered may never have reached the disk."""
        self._summaries.forget(game_id)
        self._histories.forget(game_id)
