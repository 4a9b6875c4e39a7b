"""Shows how far a run of games has got, and the time left, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress

from raspad.bots.simulation.run import Run
from raspad.cli.terminal import say

BETWEEN_LINES = 60.0  # seconds, where there is no terminal to draw a bar in


@contextmanager
def showing_progress(title: str, run: Run) -> Iterator[Callable[[], None]]:
    """Show a bar in a terminal, or else a line each minute. Yields the function to call after each game."""
    total, done = len(run.numbers) * len(run.series), 0
    began = last_line = time.monotonic()
    bar = Progress(
        title,
        BarColumn(),
        MofNCompleteColumn(),
        "{task.description}",
        console=Console(stderr=True),
        disable=not sys.stderr.isatty(),
        auto_refresh=False,  # it would start a thread, and the workers may be forked
    )

    def advance() -> None:
        nonlocal done, last_line
        done += 1
        now = time.monotonic()
        left = time_left(now - began, done - run.carried_over, total - done)
        bar.update(task, advance=1, description=left, refresh=True)
        if bar.disable and now - last_line >= BETWEEN_LINES:
            last_line = now
            say(f"{title}: {done:,} of {total:,} games. {left}".strip(), aside=True)

    with bar:
        task = bar.add_task("", total=total)
        bar.refresh()
        yield advance
    if run.carried_over:
        say(f"{title}: carried on from {run.carried_over:,} of the {total:,} games, already kept.", aside=True)


def time_left(seconds: float, played: int, to_play: int) -> str:
    """Say how long the rest will take, at the pace of the games played so far. Kept games took no time."""
    return f"About {timedelta(seconds=round(seconds / played * to_play))} left" if played and to_play else ""
