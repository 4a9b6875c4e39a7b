"""Tells a player who edits or deletes a message that their orders have not changed."""

from contextlib import suppress
from typing import TYPE_CHECKING

import discord

from raspad import RaspadError
from raspad.discord.ordering import typed
from raspad.discord.replies import SENDING_ERRORS, post
from raspad.discord.work import in_thread
from raspad.hosting import Host, Venues

if TYPE_CHECKING:
    from raspad.discord.bot import RaspadBot

RECENT = 50  # how many of a channel's messages are checked for edits made while the bot was away
HOW_TO_CHANGE = "To change them, send a new message, or use `/orders`."
EDITED = f"Editing a message does not change your orders. {HOW_TO_CHANGE}"
DELETED = f"Deleting a message does not change your orders. {HOW_TO_CHANGE}"


async def on_edit(bot: "RaspadBot", edit: discord.RawMessageUpdateEvent) -> None:
    before, after = edit.cached_message, edit.message
    if after.edited_at is None or (before and before.content == after.content):  # it was pinned, or got a preview
        return
    if await in_thread(_may_be_orders, bot.host, after, before.content if before else None):
        await _tell(bot, edit.channel_id, EDITED)


async def answer_missed_edits(
    bot: "RaspadBot", channel: discord.TextChannel | discord.DMChannel, last_read: int
) -> None:
    """Answer for any message that was read, and then edited after the bot last wrote in its channel."""
    recent = [message async for message in channel.history(limit=RECENT)]
    last_wrote = max((message.created_at for message in recent if message.author == bot.user), default=None)
    for message in recent:
        is_missed = message.id <= last_read and last_wrote and message.edited_at and message.edited_at > last_wrote
        if is_missed and await in_thread(_may_be_orders, bot.host, message, None):
            await _tell(bot, channel.id, EDITED)
            return


async def on_delete(bot: "RaspadBot", deletion: discord.RawMessageDeleteEvent) -> None:
    if message := deletion.cached_message:
        concerns_orders = await in_thread(_may_be_orders, bot.host, message, message.content)
    else:
        concerns_orders = await in_thread(_has_had_orders, bot.host, deletion.channel_id, deletion.message_id)
    if concerns_orders:
        await _tell(bot, deletion.channel_id, DELETED)


async def on_bulk_delete(bot: "RaspadBot", deletion: discord.RawBulkMessageDeleteEvent) -> None:
    if await in_thread(_has_had_orders, bot.host, deletion.channel_id, min(deletion.message_ids)):
        await _tell(bot, deletion.channel_id, DELETED)


def _may_be_orders(host: Host, message: discord.Message, earlier: str | None) -> bool:
    """Return whether a player's private message is or was orders. With its earlier text unknown, it may have been."""
    account = str(message.author.id)
    with suppress(RaspadError):
        for venue in typed.games_of(host, message):
            if typed.is_private(venue, message) and (
                earlier is None
                or any(typed.looks_like_orders(host, venue, account, text) for text in (earlier, message.content))
            ):
                return True
    return False


def _has_had_orders(host: Host, channel: int, message: int) -> bool:
    """Return whether a message of unknown author and text may have been read as orders."""
    return message <= (Venues(host).last_read(channel) or 0)


async def _tell(bot: "RaspadBot", channel: int, notice: str) -> None:
    with suppress(*SENDING_ERRORS):  # no order is at stake
        await post(bot.get_partial_messageable(channel), notice)
