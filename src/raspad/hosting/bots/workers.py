"""Other processes, for work that would keep the server's own from answering."""

import faulthandler
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, Protocol

NICENESS = 10
LONGEST_JOB = 120  # seconds, after which a worker is taken to be stuck


class Worker(Protocol):
    """Something that does one job at a time."""

    def run(self, job: Callable[[], Any]) -> Any: ...

    def close(self) -> None: ...


class ThisThread:
    def run(self, job: Callable[[], Any]) -> Any:
        return job()

    def close(self) -> None:
        pass


class WorkerProcess:
    """A worker in a process that starts with its first job. If it dies, a new one is given that job, once."""

    def __init__(self) -> None:
        self._pool = worker_pool()

    def run(self, job: Callable[[], Any]) -> Any:
        try:
            return self._run_once(job)
        except BrokenExecutor:
            return self._run_once(job)

    def _run_once(self, job: Callable[[], Any]) -> Any:
        try:
            return self._pool.submit(_do_or_die, job).result()
        except BrokenExecutor:
            self._pool.shutdown()
            self._pool = worker_pool()
            raise

    def close(self) -> None:
        self._pool.shutdown()


def _do_or_die(job: Callable[[], Any]) -> Any:
    faulthandler.dump_traceback_later(LONGEST_JOB, exit=True)
    try:
        return job()
    finally:
        faulthandler.cancel_dump_traceback_later()


def worker_pool(size: int = 1) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), initializer=_become_a_worker)


def _become_a_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then dismisses its workers
    if sys.platform != "win32":
        os.nice(NICENESS)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    """Exit when the server does. One that is killed cannot stop its workers, which would wait for ever."""
    server = multiprocessing.parent_process()
    assert server
    server.join()
    os._exit(1)
