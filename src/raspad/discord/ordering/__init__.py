"""Giving orders from Discord: by typing, by commands, and from menus."""

from functools import partial
from typing import TYPE_CHECKING

from raspad.discord.ordering import commands, edits, picking, trying

if TYPE_CHECKING:
    from raspad.discord.bot import RaspadBot


def add_to(bot: "RaspadBot") -> None:
    bot.tree.add_command(commands.orders)
    bot.tree.add_command(commands.order)
    bot.tree.add_command(commands.ready)
    bot.tree.add_command(picking.pick)
    bot.tree.add_command(trying.try_out)
    bot.add_listener(bot.inbox.on_message, "on_message")
    bot.on_caught_up(bot.inbox.catch_up)
    bot.add_listener(partial(edits.on_edit, bot), "on_raw_message_edit")
    bot.add_listener(partial(edits.on_delete, bot), "on_raw_message_delete")
    bot.add_listener(partial(edits.on_bulk_delete, bot), "on_raw_bulk_message_delete")
