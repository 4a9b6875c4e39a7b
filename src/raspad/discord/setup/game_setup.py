"""Holds what each step of a mending needs: the game's plan, its server as it now is, and the troubles so far."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

import discord

from raspad import RaspadError
from raspad.discord.replies import post
from raspad.discord.setup.plan import Plan, read_plan
from raspad.discord.work import in_thread
from raspad.hosting import TABLE_KEY, Venues

if TYPE_CHECKING:
    from raspad.discord.bot import RaspadBot

_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


class GameSetup:
    """One game in its server. Its channels and members are fetched, since the cache lags behind the bot's own work."""

    def __init__(self, bot: "RaspadBot", plan: Plan, guild: discord.Guild) -> None:
        self.bot = bot
        self.plan = plan
        self.venue = plan.venue  # kept up to date
        self.guild = guild
        self.channels: dict[int, discord.abc.GuildChannel] = {}
        self.members: dict[str, discord.Member] = {}  # by account; those who have left the server are missing
        self.troubles: list[str] = []
        self._venues = Venues(bot.host)

    async def fetch_channels_and_members(self) -> None:
        venue = self.venue
        self.channels = {channel.id: channel for channel in await self.guild.fetch_channels()}
        for account in dict.fromkeys(filter(None, [venue.gm, *venue.joiners, *venue.players.values()])):
            with suppress(discord.NotFound):
                self.members[account] = await self.guild.fetch_member(int(account))

    def text_channel(self, channel_id: int | None) -> discord.TextChannel | None:
        channel = self.channels.get(channel_id or 0)
        return channel if isinstance(channel, discord.TextChannel) else None

    @property
    def public_channel(self) -> discord.TextChannel:
        channel = self.text_channel(self.venue.ids_of(TABLE_KEY).channel) or self.text_channel(self.venue.home)
        if channel is None:
            raise RaspadError("the game's channel is gone; run /new in another")
        return channel

    @contextmanager
    def trying(self, task: str) -> Iterator[None]:
        """Note a failure as a trouble, so that the other steps still run."""
        try:
            yield
        except discord.HTTPException as error:
            self.troubles.append(f"The bot could not {task}. Discord said: {error.text or error.status}.")
        except RaspadError as error:
            self.troubles.append(f"The bot could not {task}: {error}.")

    async def save(self, key: str, **ids: int | None) -> None:
        """Store some of the ids that are kept under a key."""
        changed = self.venue.ids_of(key)._replace(**ids)
        if changed != self.venue.ids_of(key):
            await in_thread(self._venues.save_ids, self.venue.game, key, changed)
            self.venue = replace(self.venue, ids={**self.venue.ids, key: changed})

    async def set_private_orders(self, private: bool) -> None:
        if private != self.venue.private_orders:
            await in_thread(self._venues.set_private_orders, self.venue.game, private)
            self.venue = replace(self.venue, private_orders=private)

    # Standing messages, which are in the public channel for as long as they are true

    async def standing_message(self, key: str) -> discord.Message | None:
        if message_id := self.venue.ids_of(key).message:
            with suppress(discord.NotFound):
                return await self.public_channel.fetch_message(message_id)
        return None

    async def post_new(
        self, key: str, text: str, *, controls: Sequence[Any] = (), files: Sequence[discord.File] = ()
    ) -> None:
        channel = self.public_channel
        nonce = f"{self.venue.game} {key} {self.venue.ids_of(key).message}"
        messages = await post(channel, text, controls=controls, files=files, key=nonce)
        await self.save(key, message=messages[-1].id)

    async def post_or_update(self, key: str, text: str, *, controls: Sequence[Any] = ()) -> None:
        """Post a short message, or bring it up to date."""
        message = await self.standing_message(key)
        if message is None:
            await self.post_new(key, text, controls=controls)
        elif message.content != text:
            await message.edit(content=text, allowed_mentions=discord.AllowedMentions.none())

    async def take_down(self, key: str, channel: discord.TextChannel | None = None) -> None:
        if message_id := self.venue.ids_of(key).message:
            with suppress(discord.NotFound):
                await (channel or self.public_channel).get_partial_message(message_id).delete()
            await self.save(key, message=None)


@asynccontextmanager
async def working_on(bot: "RaspadBot", game_id: str) -> AsyncIterator[GameSetup]:
    """Fetch how a game is set up in its server, for one task at a time to change."""
    async with _locks.setdefault(game_id, asyncio.Lock()):
        plan = await in_thread(read_plan, bot.host, game_id)
        guild = bot.get_guild(plan.venue.server)
        if guild is None or guild.unavailable:
            raise RaspadError("the bot has been removed from the game's server, or Discord cannot reach that server")
        setup = GameSetup(bot, plan, guild)
        await setup.fetch_channels_and_members()
        yield setup
