"""Reads typed messages, each once and in order, whether they come live or were sent while the bot was away."""

import asyncio
import logging
import math
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from http import HTTPStatus
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

import discord
from discord.abc import Messageable

from raspad import RaspadError
from raspad.discord.ordering import typed
from raspad.discord.ordering.edits import answer_missed_edits
from raspad.discord.ordering.on_file import OnFile
from raspad.discord.ordering.showing import send_maps, send_questions, send_read_back
from raspad.discord.ordering.typed import Outcome
from raspad.discord.replies import SENDING_ERRORS, post
from raspad.discord.text import refusal
from raspad.discord.work import Interaction, account_of, in_thread
from raspad.hosting import Caller, DiskFullError, Venue, Venues

if TYPE_CHECKING:
    from raspad.discord.bot import RaspadBot

CLOCK_SLACK = 60  # seconds by which this computer's clock may be ahead of Discord's
CANNOT_READ = (
    "I cannot read what is typed in channels here. To give orders, use `/orders`, or send me a direct message."
)
NO_HISTORY = (
    "I cannot read the history of <#{channel}>, so any orders typed there while I was away were not taken. "
    "Its player can check with `/orders`, and the GM can mend it with `/new`."
)
NO_SEAT = "You have no seat in a game that is being played, so nothing was taken from that."
FAILED = "Something went wrong in reading that. Check your orders with `/orders`."

Answered = tuple[Messageable, OnFile]  # amended orders, and where they were read back

logger = logging.getLogger("raspad")


class Inbox:
    """Listens to the players' channels and direct messages."""

    def __init__(self, bot: "RaspadBot") -> None:
        self._bot = bot
        self._venues = Venues(bot.host)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._told_of_no_typing: set[int] = set()  # channels
        self._told_of_no_history: set[int] = set()

    def _lock_of(self, author: int) -> asyncio.Lock:
        return self._locks.setdefault(author, asyncio.Lock())

    @property
    def _may_be_behind(self) -> bool:
        return not self._bot.is_caught_up or self._bot.host.connection.needs_catching_up

    # New messages

    async def on_message(self, message: discord.Message) -> None:
        if message.author.bot or message.is_system():
            return
        may_be_behind = self._may_be_behind
        account = str(message.author.id)
        # Both are entered before any wait, so that no deadline and no later message gets ahead of this one.
        with Caller.of_account(self._bot.host, account, typed.sent_at(message)).holding_deadlines(None):
            async with self._lock_of(message.author.id):
                answered = await self._read_backlog(account) if may_be_behind else []
                answered += await self._read(message)
        await _send_maps(answered)

    async def _read(self, message: discord.Message) -> list[Answered]:
        """Take a message's orders, and answer it: in its channel if that may be done, or else by a direct message."""
        outcome = await in_thread(self._take_once, message)
        places: list[Messageable] = [message.author] if outcome.is_direct else [message.channel, message.author]
        for place in places:
            try:
                await _answer(place, outcome, is_direct=place is message.author or message.guild is None)
            except SENDING_ERRORS as error:
                logger.warning("a message in channel %s could not be answered: %s", message.channel.id, error)
            else:
                return [(place, orders) for orders in outcome.amended]
        return []

    def _take_once(self, message: discord.Message) -> Outcome:
        channel = message.channel.id
        venues = typed.games_of(self._bot.host, message)
        if not venues:
            return Outcome(notice=NO_SEAT if message.guild is None else "")
        if message.id <= (self._venues.last_read(channel) or 0):
            return Outcome()
        try:
            outcome = self._take(message, venues)
        except DiskFullError:
            raise  # it stays unread, for the catching up that follows
        except RaspadError as error:
            outcome = Outcome(notice=refusal(error))
        except Exception:  # or one such message would hold every game's deadline for ever
            logger.exception("a message in channel %s could not be read", channel)
            outcome = Outcome(notice=FAILED)
        if not outcome.amended and typed.is_in_own_channel(venues[0], message):
            self._venues.mark_read(venues[0].game, channel, message.id)
        return outcome._replace(is_direct=not typed.is_private(venues[0], message))

    def _take(self, message: discord.Message, venues: Sequence[Venue]) -> Outcome:
        is_withheld = message.guild is not None and not self._bot.reads_typing and not message.content
        if is_withheld and typed.is_private(venues[0], message) and message.channel.id not in self._told_of_no_typing:
            self._told_of_no_typing.add(message.channel.id)
            return Outcome(notice=CANNOT_READ)
        return typed.take(self._bot.host, venues, message)

    # Catching up

    async def catch_up(self) -> None:
        """Read what each player typed while the bot was away."""
        await self._read_backlogs(_players(await in_thread(self._venues.all)))

    async def read_before(self, interaction: Interaction) -> None:
        """Read what the caller typed before a command, so that it cannot undo the command.

        A GM may be about to judge, so their players' messages are read too.
        """
        if not self._may_be_behind:
            async with self._lock_of(interaction.user.id):  # one may be being read now
                return
        account = account_of(interaction)
        run_by_caller = [venue for venue in await in_thread(self._venues.of_account, account) if venue.gm == account]
        await self._read_backlogs({account, *_players(run_by_caller)}, before=interaction.id)

    async def _read_backlogs(self, accounts: set[str], before: float = math.inf) -> None:
        answered: list[Answered] = []
        for account in sorted(accounts):
            async with self._lock_of(int(account)):
                answered += await self._read_backlog(account, before)
        await _send_maps(answered)

    async def _read_backlog(self, account: str, before: float = math.inf) -> list[Answered]:
        """Read a player's unread messages in the order sent, across their channels and direct messages."""
        unread: list[discord.Message] = []
        for channel_id, since in (await in_thread(typed.channels_of, self._bot.host, account)).items():
            try:
                unread += await self._unread(account, channel_id, since)
            except discord.HTTPException as error:
                if error.status >= HTTPStatus.INTERNAL_SERVER_ERROR or error.status == HTTPStatus.TOO_MANY_REQUESTS:
                    raise  # it may pass, so the catching up is tried again
                logger.warning("the messages in channel %s could not be read: %s", channel_id or "of a player", error)
                if channel_id is not None:
                    await self._tell_of_no_history(account, channel_id)
        due = sorted((message for message in unread if message.id < before), key=lambda message: message.id)
        return [each for message in due for each in await self._read(message)]

    async def _unread(self, account: str, channel_id: int | None, since: float) -> list[discord.Message]:
        """Fetch a player's unread messages in a channel, or with None in their direct messages."""
        if channel_id is None:
            channel: object = await self._bot.create_dm(discord.Object(int(account)))
        else:
            channel = self._bot.get_channel(channel_id)
        if not isinstance(channel, discord.TextChannel | discord.DMChannel):
            return []
        if (
            isinstance(channel, discord.TextChannel)
            and not channel.permissions_for(channel.guild.me).read_message_history
        ):
            await self._tell_of_no_history(account, channel.id)  # Discord would only say that there is none
            return []
        last_read = await in_thread(self._venues.last_read, channel.id)
        if last_read:
            await answer_missed_edits(self._bot, channel, last_read)
        after = discord.Object(last_read) if last_read else datetime.fromtimestamp(since - CLOCK_SLACK, UTC)
        history = channel.history(limit=None, after=after)
        return [message async for message in history if str(message.author.id) == account and not message.is_system()]

    async def _tell_of_no_history(self, account: str, channel: int) -> None:
        """Tell a player and their GM, once, that what is typed while the bot is away cannot be read."""
        venue = await in_thread(self._venues.in_channel, channel)
        if venue is None or channel in self._told_of_no_history:
            return
        self._told_of_no_history.add(channel)
        for reader in {account, venue.gm or account}:
            with suppress(*SENDING_ERRORS):
                await post(await self._bot.create_dm(discord.Object(int(reader))), NO_HISTORY.format(channel=channel))


def _players(venues: Sequence[Venue]) -> set[str]:
    return {account for venue in venues for account in venue.players.values()}


async def _answer(place: Messageable, outcome: Outcome, *, is_direct: bool) -> None:
    if outcome.notice:
        await post(place, outcome.notice)
    for orders in outcome.amended:
        await send_read_back(partial(post, place), orders, with_promises=is_direct)
        await send_questions(partial(post, place), orders)


async def _send_maps(answered: Sequence[Answered]) -> None:
    """Draw each power's orders once, as they stand after the last of its messages."""
    latest = {(orders.game, orders.sheet.power): (place, orders) for place, orders in answered}
    for place, orders in latest.values():
        with suppress(*SENDING_ERRORS):  # the read-back has been sent
            await send_maps(partial(post, place), orders)
