"""The order in which the workers serve games: the more urgent first, and equally urgent ones in rotation.

Games whose turn is awaited are instead finished one at a time, which halves the mean wait and lengthens none.
"""

import itertools
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

from raspad.bots import View

MOST_JOBS_AT_A_STRETCH = 40  # after these a game goes to the back, so that none keeps the workers for ever


class Urgency(IntEnum):
    ASKED = 0  # a person is waiting for one answer: a suggestion, or a reply to a proposal
    AWAITED = 1  # a person is waiting for the turn
    AHEAD = 2  # people are still thinking
    SPARE = 3  # a game of bots alone, or one in which they only stand in


@dataclass
class _Ticket:
    """An awaited game's place in line. It holds the place between its jobs, while it is in no queue."""

    number: int
    jobs_left: int = MOST_JOBS_AT_A_STRETCH


class Request(NamedTuple):
    view: View
    ask: Callable[[View], Any]
    answer: Future[Any]


class Assignment(NamedTuple):
    game_id: str
    request: Request | None  # or else the next job for the game's own bots


class JobQueue:
    """The games that workers should look at. What their bots still have to do is in the database."""

    def __init__(self) -> None:
        self._queues: dict[Urgency, dict[str, None]] = {urgency: {} for urgency in Urgency}  # ordered sets of games
        self._tickets: dict[str, _Ticket] = {}
        self._ticket_numbers = itertools.count()
        self._requests: dict[str, deque[Request]] = {}
        self._claimed: set[str] = set()  # the jobs that a worker has in hand
        self._is_closed = False
        lock = threading.RLock()
        self._work = threading.Condition(lock)
        self._progress = threading.Condition(lock)
        self.progress = 0  # rises with each answer

    def add(self, game_id: str, urgency: Urgency) -> None:
        """Queue a game. One that is already queued keeps its place, unless it has become more urgent."""
        with self._work:
            if urgency == Urgency.AWAITED and game_id not in self._tickets:
                self._tickets[game_id] = _Ticket(next(self._ticket_numbers))
            for other, queue in self._queues.items():
                if game_id in queue:
                    if other <= urgency:
                        return
                    del queue[game_id]
            self._queues[urgency][game_id] = None
            self._work.notify()

    def end_wait(self, game_id: str) -> None:
        """Give up a game's place in line, since nobody awaits its turn any more."""
        with self._work:
            self._tickets.pop(game_id, None)

    def add_request(self, game_id: str, request: Request) -> None:
        with self._work:
            self._requests.setdefault(game_id, deque()).append(request)
            self.add(game_id, Urgency.ASKED)

    def take(self) -> Assignment | None:
        """Wait for work, and return it. Returns None once the queue is closed."""
        with self._work:
            self._work.wait_for(lambda: self._is_closed or any(self._queues.values()))
            if self._is_closed:
                return None
            urgency = min(urgency for urgency, queue in self._queues.items() if queue)
            game_id = self._use_first_ticket() if urgency == Urgency.AWAITED else next(iter(self._queues[urgency]))
            del self._queues[urgency][game_id]
            return Assignment(game_id, self._take_request(game_id))

    def _use_first_ticket(self) -> str:
        waiting = self._queues[Urgency.AWAITED]
        for game_id in waiting:
            if game_id not in self._tickets:
                self._tickets[game_id] = _Ticket(next(self._ticket_numbers))
        first = min(waiting, key=lambda game_id: self._tickets[game_id].number)
        self._tickets[first].jobs_left -= 1
        if not self._tickets[first].jobs_left:
            del self._tickets[first]
        return first

    def _take_request(self, game_id: str) -> Request | None:
        requests = self._requests.get(game_id)
        if requests is None:
            return None
        request = requests.popleft()
        if not requests:
            del self._requests[game_id]
        for_its_bots = Urgency.AWAITED if game_id in self._tickets else Urgency.AHEAD
        self.add(game_id, Urgency.ASKED if requests else for_its_bots)
        return request

    def claim(self, job: str) -> bool:
        """Reserve a job by its key. Returns False if another worker has it."""
        with self._work:
            is_free = job not in self._claimed
            self._claimed.add(job)
            return is_free

    def release(self, job: str) -> None:
        with self._progress:
            self._claimed.remove(job)
            self.progress += 1
            self._progress.notify_all()

    def wait_for_progress(self, since: int, seconds: float) -> None:
        with self._progress:
            self._progress.wait_for(lambda: self.progress != since, seconds)

    def close(self) -> None:
        with self._work:
            self._is_closed = True
            self._work.notify_all()
