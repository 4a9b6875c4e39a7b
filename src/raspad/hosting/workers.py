"""Other processes, for work that would keep the server's own from answering."""

import multiprocessing
import os
import sys
import threading
from concurrent.futures import ProcessPoolExecutor

NICENESS = 10


def worker_pool(size: int = 1) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), initializer=_become_a_worker)


def _become_a_worker() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    """A server that is killed cannot dismiss its workers, and they would wait for work for ever."""
    server = multiprocessing.parent_process()
    assert server
    server.join()
    os._exit(1)
