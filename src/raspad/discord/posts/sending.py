"""Sends a post's messages, each exactly once.

Before a message goes, the outbox stores its channel, the message before it, and a hash of its text. If the bot then
crashes or hears no answer, its next try looks for that message in the channel. A nonce alone lasts only for minutes.
"""

import hashlib
import io
import logging
from typing import TYPE_CHECKING

import discord

from raspad.discord import replies
from raspad.discord.player.press_posts import press_post
from raspad.discord.posts.buttons import buttons_for
from raspad.discord.posts.destinations import Destination
from raspad.discord.text import split
from raspad.discord.work import in_thread, png_file
from raspad.hosting import VenueOutbox, VenuePost

if TYPE_CHECKING:
    from raspad.discord.bot import RaspadBot

logger = logging.getLogger("raspad")


async def send(bot: "RaspadBot", outbox: VenueOutbox, post: VenuePost, destination: Destination) -> None:
    """Send those of a post's messages that have not arrived. It stops if the post is withdrawn, as by an undo."""
    texts, controls = _content(post, destination)
    first = post.sent + (post.unconfirmed is not None and await _has_arrived(bot, post.unconfirmed))
    if first >= len(texts):
        return
    if first > post.sent:
        await in_thread(outbox.count_message, post)
    channel = await destination.open(bot)
    latest = [message async for message in channel.history(limit=1)]
    for number, text in enumerate(texts[first:], first):
        is_last = number == len(texts) - 1
        files = await _files(post) if is_last else []
        note = f"{channel.id} {latest[0].id if latest else 0} {_digest(text)}"
        if not await in_thread(outbox.begin, post, note):
            return
        latest = await replies.post(
            channel,
            text,
            files=files,
            controls=controls if is_last else (),
            mention=[post.account] if post.calls_reader and post.account else (),
            key=f"{post.game} {post.id} {number}",
        )
        if not is_last:  # the last is recorded when the post is finished
            await in_thread(outbox.count_message, post)


def _content(post: VenuePost, destination: Destination) -> tuple[list[str], replies.Controls]:
    if post.press is not None:
        shown = press_post(post.game, post.variant, post.reader.mailbox, post.press)
        return split(shown.text), shown.controls
    texts = list(post.words.messages)
    if texts and post.calls_reader and destination.channel is not None:
        texts[0] = f"<@{post.account}> {texts[0]}"
    return [part for text in texts for part in split(text)], buttons_for(post)


async def _files(post: VenuePost) -> list[discord.File]:
    files = [discord.File(io.BytesIO(text.encode()), name) for name, text in post.words.texts.items()]
    for name, draw in post.words.maps.items():
        try:
            files.append(await png_file(await in_thread(draw), f"{name}.png"))
        except Exception:  # the report matters more, and `/map` can draw it again
            logger.exception("a map of game %s could not be drawn", post.game)
    return files


async def _has_arrived(bot: "RaspadBot", note: str) -> bool:
    channel, before, digest = note.split()
    try:
        async for message in bot.get_partial_messageable(int(channel)).history(after=discord.Object(int(before))):
            if message.author == bot.user and _digest(message.content) == digest:
                return True
    except (discord.NotFound, discord.Forbidden):
        pass  # the post cannot go there now, so any other place has yet to get it
    return False


def _digest(text: str) -> str:
    return hashlib.sha256(text.strip().encode(errors="replace")).hexdigest()
