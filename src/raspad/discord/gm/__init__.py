"""The GM's commands."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from raspad.discord.bot import RaspadBot


def add_to(bot: "RaspadBot") -> None:
    """Add this folder's commands and listeners to the bot."""
