"""A player's commands, other than ordering."""

from typing import TYPE_CHECKING, Any

from discord import app_commands

from raspad.discord.player import breaks, endings, leaving, links, looking, press, press_posts, proposing, threads

if TYPE_CHECKING:
    from raspad.discord.bot import RaspadBot

__all__ = ["add_to", "press_posts"]  # importing `press_posts` registers its buttons

COMMANDS: tuple[app_commands.Command[Any, ..., None], ...] = (
    *(looking.map_, looking.place, looking.rule, looking.standings, links.link),
    *(endings.draw, breaks.break_, leaving.resign, leaving.back, press.press, proposing.propose),
)


def add_to(bot: "RaspadBot") -> None:
    """Add this folder's commands and jobs to the bot."""
    for command in COMMANDS:
        bot.tree.add_command(command)
    threads.add_to(bot)
