"""All that the bot says unasked. Hosting's outbox decides what goes to whom; this package carries it to Discord."""

from functools import partial
from typing import TYPE_CHECKING

from raspad.discord.posts.queues import TICK, serve_due_queues

if TYPE_CHECKING:
    from raspad.discord.bot import RaspadBot


def add_to(bot: "RaspadBot") -> None:
    bot.every(TICK, partial(serve_due_queues, bot))
