"""Runs `async` bots on one event loop, which has a thread of its own.

The loop lasts as long as the process, so a bot may keep a client or a lock from one game to the next.
"""

import asyncio
import os
import threading
from collections.abc import AsyncIterable, Awaitable, Sequence
from concurrent.futures import wait
from typing import Any

GRACE = 5.0  # seconds in which a loop must respond after a timeout, or be taken for blocked
THREAD_NAME = "raspad-bots"

Thought = Awaitable[Any] | AsyncIterable[Any]
Settled = tuple[Any, BaseException | None]  # a result, or an error

_loops: dict[tuple[int, int | None], asyncio.AbstractEventLoop] = {}
_starting = threading.Lock()


def settle(thoughts: Sequence[Thought], seconds: float) -> list[Settled]:
    """Wait for all of these at once. Any that takes more than `seconds` is cancelled, and gives a `TimeoutError`."""
    loop = _loop()
    futures = [asyncio.run_coroutine_threadsafe(_settled(thought), loop) for thought in thoughts]
    try:
        late = wait(futures, seconds).not_done
    finally:  # also on Ctrl-C
        for future in futures:
            future.cancel()
    if late and wait([asyncio.run_coroutine_threadsafe(asyncio.sleep(0), loop)], GRACE).not_done:
        _loops.pop(_loop_key(), None)  # a bot has blocked it, so later calls need another
    return [
        (None, TimeoutError(f"the bot gave no answer in {seconds:,g} seconds")) if future in late else future.result()
        for future in futures
    ]


async def _settled(thought: Thought) -> Settled:
    try:
        return (await thought if isinstance(thought, Awaitable) else [each async for each in thought]), None
    except asyncio.CancelledError as error:  # as it is, it would read as the caller's own cancellation
        return None, RuntimeError("the bot's work was cancelled").with_traceback(error.__traceback__)
    except BaseException as error:  # a task's `SystemExit` would end the loop for every bot
        return None, error


def _loop() -> asyncio.AbstractEventLoop:
    with _starting:
        if (key := _loop_key()) not in _loops:
            _loops[key] = asyncio.new_event_loop()
            threading.Thread(target=_loops[key].run_forever, name=THREAD_NAME, daemon=True).start()
        return _loops[key]


def _loop_key() -> tuple[int, int | None]:
    """Say which loop serves this caller. A fork needs its own, and so does an `async` bot that asks another."""
    thread = threading.current_thread()
    return os.getpid(), thread.ident if thread.name == THREAD_NAME else None
