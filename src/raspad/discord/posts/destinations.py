"""Finds where a post goes, and tells the GM what to do when it cannot get there."""

from typing import TYPE_CHECKING, NamedTuple

import discord

from raspad.discord.text import escape
from raspad.hosting import GM_KEY, TABLE_KEY, Venue, VenuePost

if TYPE_CHECKING:
    from raspad.discord.bot import RaspadBot

Channel = discord.TextChannel | discord.Thread | discord.DMChannel
_NOTHING_IS_LOST = "What is due there waits, and the game goes on."


class OpenChannelError(Exception):
    """A channel that should be private is open to someone besides its owner, such as the seat's last player."""


class Destination(NamedTuple):
    channel: int | None  # None for a direct message
    account: str | None  # whom it is for; None for the table

    async def open(self, bot: "RaspadBot") -> Channel:
        if self.channel is None:
            return await bot.create_dm(discord.Object(int(str(self.account))))
        channel = await bot.fetch_channel(self.channel)  # the cache may not yet know who was just let in, or shut out
        assert isinstance(channel, discord.TextChannel | discord.Thread)
        if self.account is not None and not _is_private(channel, {int(self.account), channel.guild.me.id}):
            raise OpenChannelError
        return channel


def _is_private(channel: discord.TextChannel | discord.Thread, readers: set[int]) -> bool:
    if isinstance(channel, discord.Thread):
        return False
    admitted = {target.id for target, overwrite in channel.overwrites.items() if overwrite.view_channel}
    is_hidden = any(
        target.id == channel.guild.id and each.view_channel is False for target, each in channel.overwrites.items()
    )
    return is_hidden and admitted <= readers


def of(post: VenuePost, venue: Venue) -> list[Destination]:
    """List where a post may go, the best first. Only the GM has a second, since nobody else could mend the first."""
    if post.account is None:
        return [Destination(venue.ids_of(TABLE_KEY).channel or venue.home, None)]
    direct = Destination(None, post.account)
    if venue.private_orders or post.reader.is_spectator:
        return [direct]
    if post.reader.is_gm:
        return [Destination(venue.ids_of(GM_KEY).channel, post.account), direct]
    return [Destination(venue.ids_of(post.reader.name).channel, post.account)]


def trouble(post: VenuePost, venue: Venue, destination: Destination, error: Exception) -> str:
    """Say why a post cannot reach a player or the table, and what the GM can do."""
    if destination.channel is None:
        return (
            f"I cannot send direct messages to the player of {escape(post.seat_title)}. Ask them to allow direct "
            f"messages from this server. {_NOTHING_IS_LOST} They can still use every command."
        )
    place = "the game's public channel" if post.account is None else f"the channel of {escape(post.seat_title)}"
    home = "another channel" if destination.channel == venue.home else f"<#{venue.home}>"
    if isinstance(error, discord.NotFound):
        return f"I cannot find {place}. If it is not back in a minute, run `/new` in {home}. {_NOTHING_IS_LOST}"
    if isinstance(error, OpenChannelError):
        return f"Others can read {place}, so I post nothing there. Run `/new` in {home} to close it. {_NOTHING_IS_LOST}"
    return (
        f"I may not post in {place}, <#{destination.channel}>. Give me View Channel, Send Messages, Attach Files and "
        f"Read Message History there. {_NOTHING_IS_LOST}"
    )


def refusal_trouble(post: VenuePost, error: discord.HTTPException) -> str:
    reader = "the table" if post.account is None else escape(post.seat_title or "a former player")
    return (
        f"Discord refused a post for {reader}, with its error code {error.code}, so I have left it out. "
        "Check the server's AutoMod rules. `/map`, `/standings` and `/orders` show how the game stands."
    )
