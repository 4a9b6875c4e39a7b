"""Keeps a run that calls a model within its budget of tokens, and keeps its paid work when it stops."""

import logging
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from raspad.bots.journal import RunStopped
from raspad.bots.language import LanguageModel
from raspad.model.errors import RaspadError

DEFAULT_TOKENS = 2_000_000


class Budget:
    """The tokens that a run may spend, over all its games and all the times that it is carried on.

    It is also the run's one switch: after `stop`, it allows no call. Any thread may use it.
    """

    def __init__(self, limit: int) -> None:
        if not isinstance(limit, int) or limit < 1:
            raise RaspadError(f"`tokens` must be a whole number from 1 up, not {limit!r:.40}")
        self.limit = limit
        self.spent = 0
        self.is_used_up = False
        self.stopped_because = ""
        self.on_progress: Callable[[str], object] = lambda place: None  # given the game and phase, after each call
        self.on_warning: Callable[[str], object] = logging.getLogger("raspad").warning
        self._reserved = 0  # for the prompts of calls that have not ended
        self._lock = threading.Lock()

    def reserve(self, tokens: int) -> None:
        """Set tokens aside for a call, so that many at once cannot pass the limit. With too few, stop the run."""
        with self._lock:
            if self.spent + self._reserved + tokens > self.limit and not self.stopped_because:
                self.is_used_up = True
                self.stop(f"the budget of {self.limit:,} tokens has no room for another call")
            self.require_running()
            self._reserved += tokens

    def spend(self, tokens: int, reserved: int = 0) -> None:
        with self._lock:
            self.spent += tokens
            self._reserved -= reserved

    def stop(self, reason: str) -> None:
        self.stopped_because = self.stopped_because or reason

    def require_running(self) -> None:
        if self.stopped_because:
            raise RunStopped(self.stopped_because)


def budget_for(bots: Iterable[object], tokens: int | None) -> Budget | None:
    """Make a run's budget. It has one if `tokens` is given, or if one of its bots is a language model."""
    if tokens is not None:
        return Budget(tokens)
    has_model = any(issubclass(bot if isinstance(bot, type) else type(bot), LanguageModel) for bot in bots)
    return Budget(DEFAULT_TOKENS) if has_model else None


@contextmanager
def keeping_paid_work(keep: Path | None, budget: Budget | None) -> Iterator[Path | None]:
    """Yield the folder for a run's games: `keep`, or else a temporary one if the run has a budget.

    The temporary folder is left in place if the block fails after tokens were spent.
    """
    if keep or not budget:
        yield keep
        return
    folder = Path(tempfile.mkdtemp(prefix="raspad-run-"))
    try:
        yield folder
    except BaseException as error:
        if budget.spent:
            error.add_note(f"The run is kept. To carry on, pass keep={str(folder)!r}")
        else:
            shutil.rmtree(folder)
        raise
    shutil.rmtree(folder)
