"""Tells hosting when the bot cannot hear Discord, so that no deadline passes meanwhile."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

import discord

from raspad.discord.replies import log_failure
from raspad.discord.work import in_thread
from raspad.hosting import Venues

if TYPE_CHECKING:
    from raspad.discord.bot import RaspadBot

HEARTBEAT_ACK = 11  # the gateway's opcode
LOOK_EVERY = 1.0  # seconds between looks at whether there is catching up to do
RETRY_AFTER = 15.0  # seconds after it has failed

Job = Callable[[], Awaitable[None]]

logger = logging.getLogger("raspad")


class Connection:
    """Follows one bot's connection. After each break, the hooks read what was missed, and then deadlines run again."""

    def __init__(self, bot: "RaspadBot") -> None:
        self.hooks: list[Job] = []
        self.jobs: list[tuple[float, Job]] = []
        self._bot = bot
        self._hold = bot.host.connection
        self._is_open = False
        self._hooks_have_run = False
        self._one_at_a_time = asyncio.Lock()
        bot.add_listener(self._on_frame, "on_socket_raw_receive")
        bot.add_listener(self._on_connect, "on_connect")
        bot.add_listener(self._on_resumed, "on_resumed")
        bot.add_listener(self._on_disconnect, "on_disconnect")
        bot.add_listener(self._on_server_down, "on_guild_unavailable")
        bot.add_listener(self._catch_up_if_due, "on_ready")

    @property
    def is_caught_up(self) -> bool:
        return self._is_open and self._hooks_have_run and not self._hold.needs_catching_up

    async def run(self) -> None:
        """Connect, and repeat the jobs. It ends, with an error, at a break that cannot be resumed straight away."""
        repeating = [asyncio.create_task(self._repeat(seconds, job)) for seconds, job in self.jobs]
        repeating.append(asyncio.create_task(self._keep_caught_up()))
        try:
            await self._bot.connect(reconnect=False)  # discord.py's own retries come up to 17 minutes apart
        finally:
            await self._on_disconnect()
            for task in repeating:
                task.cancel()

    async def _on_frame(self, frame: str) -> None:
        # A dead line is noticed only a minute later, so a deadline waits for the first heartbeat after it.
        if json.loads(frame)["op"] == HEARTBEAT_ACK:
            self._hold.heard()

    async def _on_connect(self) -> None:
        self._is_open = True

    async def _on_resumed(self) -> None:
        self._is_open = True
        await self._catch_up_if_due()

    async def _on_disconnect(self) -> None:
        self._is_open = False
        self._hold.lost()

    async def _on_server_down(self, server: discord.Guild) -> None:
        logger.warning("Discord's server %s is down; if it has a game, deadlines on Discord wait for it", server.id)
        self._hold.lost()

    async def _catch_up_if_due(self) -> bool:
        """Run the hooks, if anything may have been missed and Discord can be read. Returns False if one failed."""
        async with self._one_at_a_time:
            if self.is_caught_up or not await self._can_read_every_game():
                return True
            return await self._attempt(self._catch_up, "catch up, so deadlines on Discord still wait")

    async def _can_read_every_game(self) -> bool:
        for server in self._bot.guilds:
            if server.unavailable:
                games = await in_thread(Venues(self._bot.host).in_server, server.id)
                if games:
                    return False
        return self._is_open and self._bot.is_ready()

    async def _catch_up(self) -> None:
        with self._hold.catching_up():
            for hook in self.hooks:
                await hook()
        self._hooks_have_run = True

    async def _keep_caught_up(self) -> None:
        """Catch up after what no event tells of: a sleep, a full disk, or a hook that failed."""
        while True:
            await asyncio.sleep(LOOK_EVERY if await self._catch_up_if_due() else RETRY_AFTER)

    async def _repeat(self, seconds: float, job: Job) -> None:
        while True:
            if self.is_caught_up:
                await self._attempt(job, "do its regular work")
            await asyncio.sleep(seconds)

    async def _attempt(self, job: Job, what: str) -> bool:
        """Run a job, and log its failure. Returns whether it worked."""
        try:
            await job()
        except Exception as error:
            log_failure(self._bot, what, error)
            return False
        return True
