"""Brings a game's Discord server into step with the game. Setting up, a handover and a repair are all this one job."""

import logging
from contextlib import suppress
from typing import TYPE_CHECKING

import discord

from raspad import RaspadError
from raspad.discord.replies import log_failure
from raspad.discord.setup import channels_and_roles, lobby, offers, permissions, welcome
from raspad.discord.setup.game_setup import GameSetup, working_on
from raspad.discord.setup.plan import Plan, read_plan
from raspad.discord.setup.privacy import keep_orders_private
from raspad.discord.text import escape
from raspad.discord.work import in_thread
from raspad.hosting import Host, NotFoundError, VenueOutbox, Venues
from raspad.model.words import listed

if TYPE_CHECKING:
    from raspad.discord.bot import RaspadBot

logger = logging.getLogger("raspad")


async def mend(bot: "RaspadBot", game_id: str, *, may_reopen_channels: bool = False) -> list[str]:
    """Make whatever the game lacks in its server, and nothing twice. Returns a sentence for each thing left undone."""
    try:
        async with working_on(bot, game_id) as setup:
            if lacking := permissions.lacking_in_server(setup.guild):
                setup.troubles.append(f"The bot lacks {listed(lacking)} in this server.")
            await (_mend_lobby(setup) if setup.venue.in_lobby else _mend_table(setup, may_reopen_channels))
            return setup.troubles
    except (RaspadError, discord.HTTPException) as error:
        return [f"The bot could not check the game's channels: {error}."]


async def _mend_lobby(setup: GameSetup) -> None:
    with setup.trying("post the lobby"):
        await lobby.keep_posted(setup)
    await keep_orders_private(setup)


async def _mend_table(setup: GameSetup, may_reopen_channels: bool) -> None:
    with setup.trying("set up the results channel"):
        await channels_and_roles.mend_results_channel(setup)
    await keep_orders_private(setup, may_reopen_channels=may_reopen_channels)
    with setup.trying("post in the results channel"):
        await welcome.keep_posted(setup)
    await channels_and_roles.mend_private_channels(setup)
    with setup.trying("give out the roles"):
        await channels_and_roles.mend_roles(setup)
    with setup.trying("post the seats that are on offer"):
        await offers.keep_posted(setup)
    with setup.trying("take down the Join button"):
        await lobby.close(setup)


class AutoMender:
    """Mends games unasked, and tells each GM of a new trouble. It leaves a finished game, whose channels may go."""

    def __init__(self, bot: "RaspadBot") -> None:
        self._bot = bot
        self._mended_for: dict[str, object] = {}  # each game's seating, when it was last mended

    async def mend_all(self) -> None:
        for plan in await in_thread(_unfinished_games, self._bot.host):
            await self._mend_and_report(plan)

    async def mend_changed(self) -> None:
        """Mend the games whose seats have changed, by a command here, on the web or by the clock."""
        for plan in await in_thread(_unfinished_games, self._bot.host):
            if plan.seating != self._mended_for.get(plan.venue.game):
                await self._mend_and_report(plan)

    async def mend_game(self, game_id: str) -> None:
        with suppress(RaspadError):
            await self._mend_and_report(await in_thread(read_plan, self._bot.host, game_id))

    async def _mend_and_report(self, plan: Plan) -> None:
        game_id = plan.venue.game
        self._mended_for[game_id] = plan.seating
        try:
            troubles = await mend(self._bot, game_id)
        except Exception as error:  # or one such game would hold up the catching up, and so every game's deadline
            log_failure(self._bot, "check a game's channels, and will try again", error)
            return
        outbox = VenueOutbox(self._bot.host)
        with suppress(NotFoundError):  # it was deleted meanwhile
            if new := await in_thread(outbox.tell_gm_once, game_id, "mending", list(map(escape, troubles))):
                logger.warning("game %s: %s", game_id, " ".join(new))


def _unfinished_games(host: Host) -> list[Plan]:
    plans = []
    for venue in Venues(host).all():
        with suppress(RaspadError):  # it is damaged, or has just been deleted
            plans.append(read_plan(host, venue.game))
    return [plan for plan in plans if not plan.is_finished]
