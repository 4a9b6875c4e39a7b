"""Empties the outbox. Each place has its own queue and task, so one that is slow or broken holds up no other."""

import asyncio
import logging
from http import HTTPStatus
from typing import TYPE_CHECKING

import discord

from raspad.discord.posts import destinations, sending
from raspad.discord.posts.destinations import Destination, OpenChannelError
from raspad.discord.replies import log_failure
from raspad.discord.setup.mending import mend
from raspad.discord.work import in_thread
from raspad.hosting import NotFoundError, VenueOutbox, VenuePost, Venues

if TYPE_CHECKING:
    from raspad.discord.bot import RaspadBot

TICK = 0.5  # seconds between looks at the outbox
_NEVER_TAKEN = (HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)

logger = logging.getLogger("raspad")


async def serve_due_queues(bot: "RaspadBot") -> None:
    """Serve each queue that is due, or falls due meanwhile, until none can go on."""
    outbox = VenueOutbox(bot.host)
    tasks: dict[int, asyncio.Task[bool]] = {}
    started: set[int] = set()  # since anything changed; one that had to wait, as for mending, would only wait again
    try:
        while True:
            for queue in await in_thread(outbox.due_queues) if bot.is_caught_up else ():
                if queue not in tasks and queue not in started:
                    started.add(queue)
                    tasks[queue] = asyncio.create_task(_serve(bot, outbox, queue))
            if not tasks:
                return
            done, _ = await asyncio.wait(tasks.values(), timeout=TICK, return_when=asyncio.FIRST_COMPLETED)
            tasks = {queue: task for queue, task in tasks.items() if task not in done}
            if not done or any(task.result() for task in done):
                started.clear()
    finally:
        for task in tasks.values():
            task.cancel()


async def _serve(bot: "RaspadBot", outbox: VenueOutbox, queue: int) -> bool:
    """Try a queue's posts in order, until one fails. Returns whether it tried any."""
    has_tried = False
    try:
        while bot.is_caught_up and (post := await in_thread(outbox.next_post, queue)):
            has_tried = True
            await (_mend(bot, outbox, post) if post.is_upkeep else _deliver(bot, outbox, post))
    except NotFoundError:
        pass  # the game was deleted meanwhile, and its outbox with it
    except Exception as error:
        log_failure(bot, "post, and will try again", error)
        await in_thread(outbox.put_off, queue)
        return True
    return has_tried


async def _mend(bot: "RaspadBot", outbox: VenueOutbox, post: VenuePost) -> None:
    """Mend a game's channels and roles once. `AutoMender` repeats what is left undone, and tells the GM."""
    if post.state.outcome is None and not post.state.archived:  # a finished game's channels may be deleted
        await mend(bot, post.game)
    await in_thread(outbox.finish, post)


async def _deliver(bot: "RaspadBot", outbox: VenueOutbox, post: VenuePost) -> None:
    """Send a post to the first of its destinations that can be reached. Otherwise it waits, and the GM is told."""
    venue = await in_thread(Venues(bot.host).of_game, post.game)
    assert venue
    for destination in destinations.of(post, venue):
        try:
            await _deliver_to(bot, outbox, post, destination)
            return
        except (discord.Forbidden, discord.NotFound, OpenChannelError) as error:
            trouble = destinations.trouble(post, venue, destination, error)
    if post.account is not None and post.reader.is_spectator:  # a farewell, to someone who has left
        await in_thread(outbox.finish, post)
    elif post.reader.is_gm:
        logger.warning("the GM of game %s can be reached neither in their channel nor by direct message", post.game)
        await in_thread(outbox.put_off, post.queue)
    else:
        await in_thread(outbox.put_off, post.queue, trouble)


async def _deliver_to(bot: "RaspadBot", outbox: VenueOutbox, post: VenuePost, destination: Destination) -> None:
    try:
        await sending.send(bot, outbox, post, destination)
    except discord.HTTPException as error:
        if error.status not in _NEVER_TAKEN:
            raise
        await in_thread(outbox.drop, post, destinations.refusal_trouble(post, error))
    else:
        await in_thread(outbox.finish, post)
