"""Keeps each game's present in memory between requests. It is small, and costs little to load again."""

import hashlib
import json
import threading
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from cachetools import LRUCache

from raspad import GameFileError, RaspadError
from raspad.game.file import record_parts
from raspad.game.present import Present, from_state
from raspad.game.state import GameState
from raspad.hosting.refusals import DamagedGameError
from raspad.hosting.store.repository import Repository
from raspad.hosting.store.tables.games import GameRecord
from raspad.hosting.store.tables.history import StoredPresent
from raspad.judge.phases.turn import has_choice
from raspad.model.position import Position
from raspad.model.variant import Variant
from raspad.variants import build_variant, picture_file
from raspad.variants.position_data import read_position

SUMMARIES_KEPT = 3_000
VARIANTS_KEPT = 64


class GameSummary(NamedTuple):
    """What most requests need to know of a game. None of it depends on what was sent in this phase."""

    game: Present
    stored: StoredPresent
    start: Position
    awaited: tuple[str, ...]  # the powers that have a choice to make
    provisional: frozenset[str]  # those of them whose Winter orders were sent ahead; secret
    survivors: tuple[str, ...]
    sides: tuple[tuple[str, ...], ...]  # the powers played from each seat


def variant_data(variant: Variant) -> tuple[str, str]:
    """Return a variant's data as it is stored, and the hash by which games share it."""
    if variant.image:
        picture_file.check_stored(variant.image)
    data = json.dumps(variant.data)
    return data, hashlib.sha256(data.encode()).hexdigest()


def _awaited(game: Present) -> tuple[str, ...]:
    """List the powers to wait for. Retreats sent ahead are final; Winter orders sent ahead leave the time to talk."""
    if game.position.phase.is_winter:
        return tuple(power for power in game.variant.players if has_choice(game.situation, power))
    return tuple(game.awaited)


class GameCache:
    def __init__(self) -> None:
        self._summaries: LRUCache[str, tuple[int, GameSummary]] = LRUCache(SUMMARIES_KEPT)  # each with its version
        self._variants: LRUCache[str, Variant] = LRUCache(VARIANTS_KEPT)
        self._lock = threading.Lock()

    def summary(self, repository: Repository, record: GameRecord) -> GameSummary:
        with self._lock:
            version, summary = self._summaries.get(record.id, (None, None))
        if summary is not None and version == record.version:
            return summary
        return self.refresh(repository, record)

    def refresh(self, repository: Repository, record: GameRecord) -> GameSummary:
        """Load a game's summary afresh. Every write does so, in case a failed write left one in the cache."""
        stored = repository.history.present(record.id)
        if stored is None:
            raise DamagedGameError("its position is missing")
        game = from_state(Present, self.load(repository, stored, steps=()))
        try:
            start = read_position(game.variant, json.loads(stored.start))
        except ValueError as error:
            raise DamagedGameError(f"its first position: {error}") from None
        awaited = _awaited(game)
        summary = GameSummary(
            game=game,
            stored=stored,
            start=start,
            awaited=awaited,
            provisional=frozenset(awaited).difference(game.awaited),
            survivors=tuple(game.situation.survivors()),
            sides=game.variant.sides(game.position.phase),
        )
        with self._lock:
            self._summaries[record.id] = (record.version, summary)
        return summary

    def load(self, repository: Repository, stored: StoredPresent, steps: Sequence[str]) -> GameState:
        def build(house: Mapping[str, Any], corrections: Sequence[str]) -> Variant:
            key = json.dumps([stored.variant_hash, house, corrections])
            with self._lock:
                variant = self._variants.get(key)
            if variant is None:
                variant = build_variant(_parsed(repository.history.variant(stored.variant_hash)), house, corrections)
                with self._lock:
                    self._variants[key] = variant
            return variant

        try:
            return record_parts.decode(build, stored.text, steps)
        except GameFileError as error:
            raise DamagedGameError(str(error)) from None


def _parsed(data: str) -> Any:
    try:
        return json.loads(data)
    except ValueError as error:
        raise RaspadError(f"its variant is not valid JSON ({error})") from None
