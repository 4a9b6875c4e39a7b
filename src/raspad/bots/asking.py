"""Asks bots for their orders or their talk, whether their methods are ordinary or `async`."""

from collections.abc import AsyncIterable, Awaitable, Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from raspad.bots.journal import RunStopped

LONGEST_THOUGHT = 3_600  # seconds that an `async` method may take

V = TypeVar("V")


class Outcome(NamedTuple):
    """What a bot's method returned, or raised."""

    value: Any = None
    error: BaseException | None = None

    def result(self) -> Any:
        if self.error:
            raise self.error
        return self.value


def ask(method: Callable[[V], Any], view: V) -> Any:
    """Return what a bot's method gives, and wait for it if it is `async`. This works inside a running event loop."""
    return ask_all(method, [view])[0].result()


def ask_all(method: Callable[[V], Any], views: Sequence[V]) -> list[Outcome]:
    """Call the method with each view. Calls that are `async` run at once, after the ordinary ones have answered.

    `RunStopped` is raised only when every call has ended, since the others are already being paid for.
    """
    outcomes = [_called(method, view) for view in views]
    waiting = {index: each.value for index, each in enumerate(outcomes) if _is_async(each.value)}
    if waiting:
        from raspad.bots.event_loop import settle  # ordinary bots need no asyncio

        for index, (value, error) in zip(waiting, settle(list(waiting.values()), LONGEST_THOUGHT), strict=True):
            outcomes[index] = Outcome(value, error)
    for outcome in outcomes:
        if isinstance(outcome.error, RunStopped):
            raise outcome.error
    return outcomes


def _called(method: Callable[[V], Any], view: V) -> Outcome:
    try:
        return Outcome(method(view))
    except (Exception, SystemExit) as error:
        return Outcome(error=error)


def _is_async(value: object) -> bool:
    return isinstance(value, (Awaitable, AsyncIterable))
