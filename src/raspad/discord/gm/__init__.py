"""The GM's commands. Hosting refuses anyone but the game's own GM, whatever their roles or permissions."""

from typing import TYPE_CHECKING

from raspad.discord.gm.commands import gm

if TYPE_CHECKING:
    from raspad.discord.bot import RaspadBot


def add_to(bot: "RaspadBot") -> None:
    bot.tree.add_command(gm)
