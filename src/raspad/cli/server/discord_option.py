"""The `--discord` option of `serve`. Only when it is given is discord.py loaded."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING

import click

from raspad import RaspadError

if TYPE_CHECKING:
    from raspad.hosting import Host

TOKEN_VARIABLE = "RASPAD_DISCORD_TOKEN"
WHERE_TO_FIND_IT = "Reset Token, on the bot's page in Discord's developer portal, shows one"

OPTION = click.option(
    "--discord", "with_discord", is_flag=True, help=f"Also run the Discord bot, with the token in {TOKEN_VARIABLE}."
)


def take_token(is_wanted: bool) -> str | None:
    """Take the token out of the environment, so that no worker process inherits it. If it is wanted, check it."""
    token = os.environ.pop(TOKEN_VARIABLE, "").strip().strip("\"'")  # Windows' `set` keeps quotes
    if not is_wanted:
        return None
    if not token:
        raise RaspadError(f"--discord needs the bot's token in {TOKEN_VARIABLE}; {WHERE_TO_FIND_IT}")
    if not all("!" <= character <= "~" for character in token):
        raise RaspadError(f"{TOKEN_VARIABLE} must hold just the bot's token, which is one word; {WHERE_TO_FIND_IT}")
    if find_spec("discord") is None:
        raise RaspadError("--discord needs the extra `discord`. In Raspad's folder: pip install '.[discord]'")
    from raspad.discord.service import check_token

    check_token(token)
    return token


def bot_for(games: "Host", token: str | None) -> Callable[[], AbstractContextManager[None]]:
    """Prepare the bot, if there is a token, to run beside the web server. Call it before the host runs."""
    if token is None:
        return nullcontext
    from raspad.discord.service import running

    games.connection.open()
    return partial(running, games, token, click.echo)
