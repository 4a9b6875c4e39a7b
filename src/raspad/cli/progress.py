"""Shows how far a run of games has got, and the time left, on standard error."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from raspad.bots.simulation.run import Run
from raspad.cli.terminal import say

BETWEEN_LINES = 60.0  # seconds, where there is no terminal to draw a bar in
BETWEEN_PAID_LINES = 10.0


@contextmanager
def showing_progress(title: str, run: Run) -> Iterator[Callable[[], None]]:
    """Show a bar in a terminal, or else a line each minute. Yields the function to call after each game.

    A run with a budget also shows its phase and tokens, as each call ends.
    """
    total, done = len(run.numbers) * len(run.series), 0
    began = last_line = time.monotonic()
    budget, showing = run.budget, threading.Lock()
    bar = Progress(
        TextColumn(title.replace("{", "{{").replace("}", "}}"), markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        "{task.description}",
        console=Console(stderr=True),
        disable=not sys.stderr.isatty(),
        auto_refresh=False,  # it would start a thread, and the workers may be forked
    )

    def show(words: str) -> None:
        nonlocal last_line
        with showing:
            bar.update(task, completed=done, description=words, refresh=True)
            now = time.monotonic()
            if bar.disable and now - last_line >= (BETWEEN_PAID_LINES if budget else BETWEEN_LINES):
                last_line = now
                say(f"{title}: {done:,} of {total:,} games. {words}".strip(), aside=True)

    def show_spending(place: str) -> None:
        assert budget
        show(f"{place}. {budget.spent:,} of {budget.limit:,} tokens")

    def advance() -> None:
        nonlocal done
        done += 1
        if budget:  # a game that is carried on would spoil a guess at the time left
            bar.update(task, completed=done, refresh=True)
        else:
            show(time_left(time.monotonic() - began, done - run.carried_over, total - done))

    if budget:
        budget.on_progress = show_spending
    with bar:
        task = bar.add_task("", total=total)
        bar.refresh()
        yield advance
    if run.carried_over:
        say(f"{title}: carried on from {run.carried_over:,} of the {total:,} games, already kept.", aside=True)


def time_left(seconds: float, played: int, to_play: int) -> str:
    """Say how long the rest will take, at the pace of the games played so far. Kept games took no time."""
    return f"About {timedelta(seconds=round(seconds / played * to_play))} left" if played and to_play else ""
