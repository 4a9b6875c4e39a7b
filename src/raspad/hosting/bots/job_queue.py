"""The order in which the workers serve games: the more urgent first, and within an urgency by turns."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from enum import IntEnum
from typing import Any, NamedTuple

from raspad.bots import View


class Urgency(IntEnum):
    AWAITED = 0  # a person is waiting
    AHEAD = 1  # people are still thinking
    SPARE = 2  # a game of bots alone, or one in which they only stand in


class Errand(NamedTuple):
    view: View
    ask: Callable[[View], Any]
    answer: Future[Any]


class Turn(NamedTuple):
    game_id: str
    errand: Errand | None  # or else the next question for the game's own bots


class Agenda:
    """It holds only which games to look at. What their bots still owe is in the database."""

    def __init__(self) -> None:
        self._queues: dict[Urgency, dict[str, None]] = {urgency: {} for urgency in Urgency}  # ordered sets of games
        self._errands: dict[str, deque[Errand]] = {}
        self._claimed: set[str] = set()  # the questions that a worker has in hand
        self._is_closed = False
        lock = threading.RLock()
        self._work = threading.Condition(lock)
        self._progress = threading.Condition(lock)
        self.progress = 0  # rises with each answer

    def add(self, game_id: str, urgency: Urgency) -> None:
        """A game that is already there keeps its place, unless it has become more urgent."""
        with self._work:
            for other, queue in self._queues.items():
                if game_id in queue:
                    if other <= urgency:
                        return
                    del queue[game_id]
            self._queues[urgency][game_id] = None
            self._work.notify()

    def add_errand(self, game_id: str, errand: Errand) -> None:
        with self._work:
            self._errands.setdefault(game_id, deque()).append(errand)
            self.add(game_id, Urgency.AWAITED)

    def take(self) -> Turn | None:
        """Waits for work. None once the agenda is closed."""
        with self._work:
            self._work.wait_for(lambda: self._is_closed or any(self._queues.values()))
            if self._is_closed:
                return None
            urgency = min(urgency for urgency, queue in self._queues.items() if queue)
            game_id = next(iter(self._queues[urgency]))
            del self._queues[urgency][game_id]
            return Turn(game_id, self._take_errand(game_id))

    def _take_errand(self, game_id: str) -> Errand | None:
        errands = self._errands.get(game_id)
        if errands is None:
            return None
        errand = errands.popleft()
        if not errands:
            del self._errands[game_id]
        self.add(game_id, Urgency.AWAITED if errands else Urgency.AHEAD)  # its bots may have been waiting for this turn
        return errand

    def claim(self, question: str) -> bool:
        """False if another worker has it."""
        with self._work:
            is_free = question not in self._claimed
            self._claimed.add(question)
            return is_free

    def release(self, question: str) -> None:
        with self._progress:
            self._claimed.remove(question)
            self.progress += 1
            self._progress.notify_all()

    def wait_for_progress(self, since: int, seconds: float) -> None:
        with self._progress:
            self._progress.wait_for(lambda: self.progress != since, seconds)

    def close(self) -> None:
        with self._work:
            self._is_closed = True
            self._work.notify_all()
