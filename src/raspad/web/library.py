"""Keeps games in memory between requests: a small summary of many, and the whole history of a few."""

import sqlite3
import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from raspad import Game
from raspad.game.step import Step

T = TypeVar("T")
Key = tuple[str, int]


class Summary(NamedTuple):
    game: Game
    phase: str
    judged: list[dict[str, str]]
    awaited: list[str]
    survivors: list[str]
    sides: tuple[tuple[str, ...], ...]


def summarize(whole: Game) -> Summary:
    variant, position = whole.variant, whole.position
    steps = [step for step in whole.history if not step.note]
    moved = next((step for step in reversed(steps) if step.position.phase.kind == "M"), None)
    last = moved and Step(None, moved.variant, moved.position, {}, published=moved.published())
    game = Game(variant, position, last)
    judged = [{"phase": str(step.position.phase), "title": variant.title(step.position.phase)} for step in steps]
    return Summary(game, game.phase, judged, game.awaited, game.situation.survivors(), variant.sides(position.phase))


class _Recent(Generic[T]):
    def __init__(self, size: int) -> None:
        self.size, self.items, self.lock = size, OrderedDict[str, tuple[int, T]](), threading.Lock()

    def get(self, key: Key, make: Callable[[], T]) -> T:
        with self.lock:
            found = self.items.get(key[0])
        return self.put(key, found[1] if found and found[0] == key[1] else make())

    def put(self, key: Key, value: T) -> T:
        with self.lock:
            self.items[key[0]] = key[1], value
            self.items.move_to_end(key[0])
            if len(self.items) > self.size:
                self.items.popitem(last=False)
        return value

    def forget(self, id_: str) -> None:
        with self.lock:
            self.items.pop(id_, None)


class Library:
    """Entries are for one `turn` of a game, so a stale one is never served."""

    def __init__(self) -> None:
        self._summaries, self._wholes = _Recent[Summary](500), _Recent[Game](8)

    def whole(self, db: sqlite3.Connection, id_: str, turn: int) -> Game:
        def load() -> Game:
            return Game.from_json(db.execute("SELECT text FROM files WHERE game = ?", (id_,)).fetchone()[0])

        return self._wholes.get((id_, turn), load).copy()

    def summary(self, db: sqlite3.Connection, id_: str, turn: int) -> Summary:
        return self._summaries.get((id_, turn), lambda: summarize(self.whole(db, id_, turn)))

    def saved(self, id_: str, turn: int, game: Game) -> Summary:
        return self._summaries.put((id_, turn), summarize(self._wholes.put((id_, turn), game)))

    def forget(self, id_: str) -> None:
        """After a failed write, what was kept may never have reached the disk."""
        self._summaries.forget(id_)
        self._wholes.forget(id_)
