"""Starts what plays a simulation's games: a process for each core, a Dask cluster, or threads."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple

from raspad.model.errors import RaspadError

MOST_ON_WINDOWS = 61  # a pool there can wait for no more processes
QUEUED_PER_JOB = 16  # so that one long game leaves no core idle
IN_FLIGHT_ON_A_CLUSTER = 1024


class Workers(NamedTuple):
    """Where the games are played, as the command's options say."""

    jobs: int | None
    address: str | None  # of a Dask scheduler
    has_budget: bool

    @property
    def in_flight(self) -> int:
        return IN_FLIGHT_ON_A_CLUSTER if self.address else QUEUED_PER_JOB * process_count(self.jobs)

    @property
    def are_elsewhere(self) -> bool:
        """Whether the bots may be sent to other processes."""
        return self.jobs != 1 and not self.has_budget

    def started(self) -> AbstractContextManager[Executor | None]:
        if self.has_budget:  # one game at a time by default, so that the budget is spent on games that finish
            return ThreadPoolExecutor(self.jobs or 1)
        return cluster(self.address) if self.address else processes(process_count(self.jobs))


def process_count(jobs: int | None) -> int:
    """Return how many processes to start: those asked for, or one for each core."""
    wanted = jobs or os.cpu_count() or 1
    return min(wanted, MOST_ON_WINDOWS) if sys.platform == "win32" else wanted


@contextmanager
def processes(count: int) -> Iterator[Executor | None]:
    """Start a pool of worker processes. Yields None for one job, which runs in this process."""
    if count == 1:
        yield None
        return
    pool = ProcessPoolExecutor(count, initializer=_stop_with_parent)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _stop_with_parent() -> None:
    """Make this worker end at once on Ctrl-C, or when the command is killed."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """Connect to a Dask scheduler."""
    try:
        from distributed import Client
    except ImportError:
        raise RaspadError("--cluster needs Dask: run `pip install '.[dask]'` in Raspad's folder") from None
    try:
        client = Client(address)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise RaspadError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        yield client.get_executor(pure=False)  # type: ignore[no-untyped-call]
