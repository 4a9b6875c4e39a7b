"""Sets a game up in a Discord server, and keeps its roles and channels in step with its seats."""

from typing import TYPE_CHECKING

from raspad.discord.setup.command import new
from raspad.discord.setup.mending import AutoMender, mend

if TYPE_CHECKING:
    from raspad.discord.bot import RaspadBot

__all__ = ["add_to", "mend"]

SECONDS_BETWEEN_LOOKS_AT_SEATS = 3
SECONDS_BETWEEN_LOOKS_AT_DISCORD = 60  # without the Members intent, Discord does not say when a member's roles change


def add_to(bot: "RaspadBot") -> None:
    mender = AutoMender(bot)
    bot.tree.add_command(new)
    bot.add_listener(mender.mend_game, "on_seats_changed")
    bot.on_caught_up(mender.mend_all)
    bot.every(SECONDS_BETWEEN_LOOKS_AT_SEATS, mender.mend_changed)
    bot.every(SECONDS_BETWEEN_LOOKS_AT_DISCORD, mender.mend_all)
