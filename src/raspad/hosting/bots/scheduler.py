"""Shares the workers among the games whose bots have jobs. No lock is held while a bot works."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from typing import Any, Protocol

from raspad.bots import View
from raspad.hosting.bots import bot_press, bot_seats
from raspad.hosting.bots.job_queue import JobQueue, Request, Urgency
from raspad.hosting.bots.jobs import Job, PackedView
from raspad.hosting.bots.workers import ThisThread, Worker
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.refusals import ConflictError, DamagedGameError, DiskFullError, NotFoundError

MOST_WAITING = 8  # requests, each of which holds one of the server's threads
PAUSE_ON_A_FULL_DISK = 2  # seconds; an answer that could not be stored is worked out again

logger = logging.getLogger("raspad")


class Games(Protocol):
    def reading(self, game_id: str) -> AbstractContextManager[HostedGame]: ...

    def answering(self, game_id: str) -> AbstractContextManager[HostedGame]: ...


def _has_people(hosted: HostedGame) -> bool:
    return not all(seat.is_bot for seat in hosted.seats.values())


def _is_due(hosted: HostedGame) -> bool:
    wake_at = hosted.record.wake_at
    return wake_at is not None and wake_at <= hosted.now


def _is_awaited(hosted: HostedGame) -> bool:
    """Whether people are waiting for the bots: they have done their part, or their time is up."""
    return _is_due(hosted) and _has_people(hosted)


def _urgency(hosted: HostedGame) -> Urgency:
    if bot_press.waiting(hosted):
        return Urgency.ASKED
    if _is_awaited(hosted):
        return Urgency.AWAITED
    return Urgency.AHEAD if bot_seats.plays_a_seat(hosted) and _has_people(hosted) else Urgency.SPARE


class Scheduler:
    """Runs bots' jobs on the workers. With no workers, whoever needs an answer works it out then."""

    def __init__(self, games: Games, workers: Sequence[Worker]) -> None:
        self._games = games
        self._workers = workers
        self._queue = JobQueue()
        self._room_to_wait = threading.Semaphore(MOST_WAITING)

    @property
    def has_workers(self) -> bool:
        return bool(self._workers)

    def urgency_of(self, hosted: HostedGame) -> Urgency | None:
        """Return how urgent this game's jobs are, or None if there are no workers or no bots."""
        is_wanted = self._workers and not hosted.stage.damage and bot_seats.has_bots(hosted)
        return _urgency(hosted) if is_wanted else None

    def look_at(self, game_id: str, urgency: Urgency | None) -> None:
        """Queue a game for the workers. Call it once a change to the game has been committed."""
        if urgency is None or urgency > Urgency.AWAITED:
            self._queue.end_wait(game_id)
        if urgency is not None:
            self._queue.add(game_id, urgency)

    @contextmanager
    def running(self, game_ids: Sequence[str]) -> Iterator[None]:
        """Run the workers. They first look at each of these games, for what the last run left undone."""
        for game_id in game_ids:
            self._queue.add(game_id, Urgency.SPARE)
        threads = [
            threading.Thread(target=self._serve, args=[each], name="bots", daemon=True) for each in self._workers
        ]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            self._queue.close()
            for thread in threads:
                thread.join()

    def ask(self, game_id: str, view: View, ask: Callable[[View], Any]) -> Future[Any]:
        """Have a worker answer a person's request. The answer is not stored."""
        request = Request(view, ask, Future())
        if self._workers:
            self._queue.add_request(game_id, request)
        else:
            _run(ThisThread(), request)
        return request.answer

    def wait_if_due(self, game_id: str, seconds: float) -> None:
        """Wait while only its bots keep the phase from being judged. Nobody waits for a game of bots alone."""
        self.wait(game_id, seconds, only_while=_is_awaited if self._workers else _is_due)

    def wait(self, game_id: str, seconds: float, only_while: Callable[[HostedGame], bool]) -> None:
        """Wait until the game's bots have answered, or the time is up. If many are waiting already, return at once."""
        if not self._workers:
            while self._do_next_job(game_id, only_while):
                pass
            return
        if seconds <= 0 or not self._room_to_wait.acquire(blocking=False):
            return
        until = time.monotonic() + seconds
        try:
            while time.monotonic() < until:
                progress = self._queue.progress
                with self._games.reading(game_id) as hosted:
                    if not (only_while(hosted) and bot_seats.unanswered(hosted)):
                        return
                self._queue.add(game_id, Urgency.AWAITED)
                self._queue.wait_for_progress(progress, until - time.monotonic())
        finally:
            self._room_to_wait.release()

    def _do_next_job(self, game_id: str, only_while: Callable[[HostedGame], bool]) -> bool:
        """Do one job in this thread. Returns whether there was one."""
        with self._games.reading(game_id) as hosted:
            jobs = bot_seats.unanswered(hosted) if only_while(hosted) else []
            if not jobs:
                return False
            view = jobs[0].view()
        self._settle(ThisThread(), game_id, jobs[0], view)
        return True

    def _serve(self, worker: Worker) -> None:
        while assignment := self._queue.take():
            try:
                if assignment.request:
                    _run(worker, assignment.request)
                else:
                    self._think_once(worker, assignment.game_id)
            except DiskFullError:
                time.sleep(PAUSE_ON_A_FULL_DISK)
            except (NotFoundError, DamagedGameError):
                continue
            except Exception:
                logger.exception("the bots of game %s could not think", assignment.game_id)
        worker.close()

    def _think_once(self, worker: Worker, game_id: str) -> None:
        with ExitStack() as claim:
            with self._games.reading(game_id) as hosted:
                jobs = bot_seats.worth_asking(hosted)
                job = next((each for each in jobs if self._queue.claim(each.key)), None)
                if job is None:
                    return
                claim.callback(self._queue.release, job.key)
                if len(jobs) > 1:
                    self._queue.add(game_id, _urgency(hosted))  # for another worker meanwhile
                view = job.view()
            self._settle(worker, game_id, job, view)

    def _settle(self, worker: Worker, game_id: str, job: Job, view: View) -> None:
        try:
            answer = _answer(worker, view, job.ask)
        except Exception:
            logger.exception("a bot of game %s gave no answer, so a simpler one does", game_id)
            answer = job.fallback(view)
        with self._games.answering(game_id) as hosted:
            if any(each.key == job.key for each in bot_seats.worth_asking(hosted)):
                job.keep(hosted, answer)


def _run(worker: Worker, request: Request) -> None:
    try:
        request.answer.set_result(_answer(worker, request.view, request.ask))
    except Exception:
        logger.exception("a bot gave no answer")
        request.answer.set_exception(ConflictError("the bot could not think of anything; try again later"))


def _answer(worker: Worker, view: View, ask: Callable[[View], Any]) -> Any:
    return worker.run(partial(PackedView.of(view).put_to, ask))
