"""Keeps the bot connected, in a thread of its own, for as long as the server runs."""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress

import discord

from raspad import RaspadError
from raspad.discord.bot import RaspadBot
from raspad.discord.install import install_link
from raspad.discord.replies import SENDING_ERRORS
from raspad.discord.work import stop_drawing
from raspad.hosting import Host

FIRST_PAUSE = 1.0  # seconds before connecting again; it doubles
LONGEST_PAUSE = 90.0  # Discord resets the token of a bot that connects 1,000 times in a day
LONGEST_CHECK = 10.0
LONGEST_LOGIN = 60.0
AUTHENTICATION_FAILED, INTENT_REFUSED = 4004, 4014  # the gateway's close codes
CONNECTION_ERRORS = (*SENDING_ERRORS, discord.ConnectionClosed, discord.GatewayNotFound)

WRONG_TOKEN = (
    "Discord refused the token in RASPAD_DISCORD_TOKEN; press Reset Token on the bot's page in Discord's developer "
    "portal, and start Raspad with the new one"
)
NO_TYPING = (
    "Message Content Intent is off, so the bot cannot read orders typed in channels. Commands and direct messages "
    "work. To change that, switch it on in Discord's developer portal, on the bot's page, and start Raspad again."
)

logger = logging.getLogger("raspad")


def check_token(token: str) -> None:
    """Refuse a token that Discord refuses. If Discord cannot be reached, the token passes."""

    async def log_in() -> None:
        async with discord.Client(intents=discord.Intents.none()) as client, asyncio.timeout(LONGEST_CHECK):
            await client.login(token)

    try:
        with suppress(*CONNECTION_ERRORS):
            asyncio.run(log_in())
    except discord.LoginFailure:
        raise RaspadError(WRONG_TOKEN) from None


@contextmanager
def running(host: Host, token: str, say: Callable[[str], None]) -> Iterator[None]:
    """Run the bot for the length of the block. `say` is given what the admin should know."""
    stop: Future[None] = Future()

    async def run_until_stopped() -> None:
        connecting = asyncio.create_task(_stay_connected(host, token, say))
        await asyncio.wrap_future(stop)
        connecting.cancel()
        await asyncio.wait([connecting])

    thread = threading.Thread(target=lambda: asyncio.run(run_until_stopped()), name="discord", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set_result(None)
        thread.join()
        stop_drawing()


async def _stay_connected(host: Host, token: str, say: Callable[[str], None]) -> None:
    reads_typing, is_link_shown, is_trouble_shown, pause = True, False, False, FIRST_PAUSE

    async def say_connected() -> None:
        nonlocal is_trouble_shown, pause
        if is_trouble_shown:
            say("The Discord bot is connected again.")
        is_trouble_shown, pause = False, FIRST_PAUSE

    while True:
        try:
            async with RaspadBot(host, reads_typing=reads_typing) as bot:
                bot.on_caught_up(say_connected)
                async with asyncio.timeout(LONGEST_LOGIN):
                    await bot.login(token)
                if bot.application_id and not is_link_shown:
                    say(f"Open this link to add the bot to a Discord server:\n  {install_link(bot.application_id)}")
                    is_link_shown = True
                await bot.connection.run()
        except Exception as error:
            close_code = error.code if isinstance(error, discord.ConnectionClosed) else None
            if isinstance(error, discord.LoginFailure) or close_code == AUTHENTICATION_FAILED:
                logger.error("%s. Until then the bot is off, and deadlines on Discord wait.", WRONG_TOKEN)
                return
            if close_code == INTENT_REFUSED and reads_typing:
                say(NO_TYPING)
                reads_typing = False
            elif not isinstance(error, CONNECTION_ERRORS):
                logger.exception("the Discord bot failed, and will start again")
            elif not is_trouble_shown:
                cause = str(error) or "no answer"  # not its repr, which may quote a request's token
                say(f"Discord cannot be reached ({cause}). The bot keeps trying, and deadlines on Discord wait.")
                is_trouble_shown = True
        await asyncio.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE)
