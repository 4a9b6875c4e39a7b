"""Runs slow work away from the event loop, which must stay free to acknowledge interactions within 3 seconds."""

import asyncio
import io
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeAlias, TypeVar

import discord

from raspad.draw.svg import to_png
from raspad.hosting import AccountCaller, Caller, WorkerProcess

if TYPE_CHECKING:
    from raspad.discord.bot import RaspadBot

P = ParamSpec("P")
R = TypeVar("R")
Interaction: TypeAlias = discord.Interaction["RaspadBot"]

THREADS = 16  # a command may keep one while it waits for the bots

# Not the loop's own pool: aiohttp looks addresses up there, so an acknowledgement would wait behind this work.
_threads = ThreadPoolExecutor(THREADS, "discord work")
_drawing_queue = ThreadPoolExecutor(1, "discord drawing")
_drawing_process = cache(WorkerProcess)  # resvg holds the GIL for seconds, so a thread would stop the loop


async def in_thread(work: Callable[P, R], /, *args: P.args, **kwargs: P.kwargs) -> R:
    return await asyncio.get_running_loop().run_in_executor(_threads, partial(work, *args, **kwargs))


def account_of(interaction: Interaction) -> str:
    return str(interaction.user.id)


async def call(
    interaction: Interaction, work: Callable[Concatenate[AccountCaller, P], R], /, *args: P.args, **kwargs: P.kwargs
) -> R:
    """Run `work` in a thread, as whoever sent the interaction. It is timed from when the interaction arrived."""
    return await in_thread(work, interaction.extras["caller"], *args, **kwargs)


def note_arrival(interaction: Interaction) -> None:
    """Time an interaction from now. Any later deadline waits until the task that handles it is done."""
    caller = Caller.of_account(interaction.client.host, account_of(interaction))
    holding, task = ExitStack(), asyncio.current_task()
    assert task
    holding.enter_context(caller.holding_deadlines(None))  # in every game, as its own is not yet known
    task.add_done_callback(lambda _: holding.close())
    interaction.extras.update(caller=caller, holding=holding)


@contextmanager
def waiting_for_caller(interaction: Interaction) -> Iterator[None]:
    """Let deadlines pass while the caller is asked something. The interaction is then timed from their answer."""
    interaction.extras["holding"].close()
    yield
    note_arrival(interaction)


async def png(svg: str) -> bytes:
    return await asyncio.get_running_loop().run_in_executor(_drawing_queue, _draw, svg)


async def png_file(svg: str, name: str) -> discord.File:
    return discord.File(io.BytesIO(await png(svg)), name)


def _draw(svg: str) -> bytes:
    picture: bytes = _drawing_process().run(partial(to_png, svg))
    return picture


def stop_drawing() -> None:
    """End the process that draws maps, if one was started."""
    if _drawing_process.cache_info().currsize:
        _drawing_process().close()
        _drawing_process.cache_clear()
