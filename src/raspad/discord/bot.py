"""Puts the bot together."""

import sys
from collections.abc import Awaitable, Callable

import discord
from discord import app_commands
from discord.ext import commands

from raspad.discord import buttons, gm, ordering, player, posts, setup
from raspad.discord.connection import Connection
from raspad.discord.ordering.inbox import Inbox
from raspad.discord.replies import log_failure, receive, report_failure
from raspad.discord.work import Interaction
from raspad.hosting import Host


class _Commands(app_commands.CommandTree["RaspadBot"]):
    """Acknowledges each slash command before it runs, and answers for one that fails."""

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        command = interaction.command
        return await receive(interaction, opens_form=command is not None and "opens_form" in command.extras)

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        cause = error.__cause__
        await report_failure(interaction, cause if isinstance(cause, Exception) else error)


class RaspadBot(commands.Bot):
    """A host's games on Discord. Without `reads_typing`, it does not ask for the Message Content intent."""

    def __init__(self, host: Host, *, reads_typing: bool = True) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=_Commands,
            intents=discord.Intents(guilds=True, messages=True, message_content=reads_typing),
            allowed_mentions=discord.AllowedMentions.none(),
            enable_debug_events=True,  # the only way to hear of heartbeats
        )
        self.host = host
        self.reads_typing = reads_typing
        self.connection = Connection(self)
        self.inbox = Inbox(self)
        self.add_listener(buttons.on_interaction)
        for part in (setup, ordering, player, gm, posts):
            part.add_to(self)

    @property
    def is_caught_up(self) -> bool:
        return self.connection.is_caught_up

    def on_caught_up(self, hook: Callable[[], Awaitable[None]]) -> None:
        """Run this after each connection is made. Deadlines are held until every such hook has returned."""
        self.connection.hooks.append(hook)

    def every(self, seconds: float, job: Callable[[], Awaitable[None]]) -> None:
        """Repeat this while the bot is caught up, with a pause of this length after each run."""
        self.connection.jobs.append((seconds, job))

    async def setup_hook(self) -> None:
        await self.tree.sync()

    async def process_commands(self, message: discord.Message, /) -> None:
        """Do nothing, since there are only slash commands."""

    async def on_error(self, event_method: str, /, *args: object, **kwargs: object) -> None:
        if error := sys.exception():
            log_failure(self, f"handle the event {event_method}", error)
