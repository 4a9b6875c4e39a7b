"""Runs `raspad` in a process of its own, forked from one that has already imported it: that saves a second a test."""

import multiprocessing
from contextlib import contextmanager, redirect_stdout

from raspad.cli import main

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload([__name__, "raspad.web.app", "raspad.web.running"])


@contextmanager
def forked(*arguments):
    """Yields the process and what it prints. The process is killed afterwards."""
    reader, writer = FORKS.Pipe(duplex=False)
    process = FORKS.Process(target=_run, args=(writer, [str(argument) for argument in arguments]))
    process.start()
    writer.close()
    try:
        with reader, open(reader.fileno(), encoding="utf-8", closefd=False) as output:
            yield process, output
    finally:
        process.kill()
        process.join()


def _run(writer, arguments):
    with open(writer.fileno(), "w", encoding="utf-8", closefd=False) as output, redirect_stdout(output):
        main(arguments)
