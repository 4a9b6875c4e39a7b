"""Goes between a Discord account and a private link to the web pages, in either direction."""

import re

from discord import app_commands

from raspad import RaspadError
from raspad.discord.games import which_game
from raspad.discord.player.common import is_gm_with_no_seat
from raspad.discord.replies import reply
from raspad.discord.text import escape
from raspad.discord.work import Interaction, call
from raspad.hosting import AccountCaller
from raspad.report.sections import names

_PRIVATE_LINK = re.compile(r"/games/(?P<game>[\w-]+)[^#\s]*#(?P<secret>[\w-]+)", re.ASCII)


def web_link(interaction: Interaction, game_id: str, secret: str) -> str | None:
    """Write a private link, in brackets so that Discord does not fetch it. None if the pages have no address."""
    config = interaction.client.host.notice_config
    return f"<{config.game_url(game_id)}#{secret}>" if config.public_url else None


@app_commands.command(description="Get a private link to the web pages, or bring your web seat to Discord.")
@app_commands.describe(
    from_web="Your private link, to play that seat from this account", gm="If you both play and run it: the GM's link"
)
async def link(
    interaction: Interaction, from_web: app_commands.Range[str, 1, 500] | None = None, gm: bool = False
) -> None:
    if from_web:
        await reply(interaction, await call(interaction, _attach, from_web))
        return
    game_id = await which_game(interaction)
    if not interaction.client.host.notice_config.public_url:
        raise RaspadError("this game's web pages have no public address. Whoever runs it can set one with --public-url")
    is_gm = gm or await is_gm_with_no_seat(interaction, game_id)
    secret = await call(interaction, _new_secret, game_id, is_gm)
    danger = "run this game and read all orders" if is_gm else "play as you and read your press"
    address = web_link(interaction, game_id, secret)
    await reply(interaction, f"{address}\nAnyone who has this link can {danger}. Keep it to yourself.")


def _new_secret(caller: AccountCaller, game_id: str, is_gm: bool) -> str:
    with caller.as_gm(game_id) if is_gm else caller.visit(game_id, write=True) as visit:
        if visit.visitor.is_spectator and visit.visitor.joiner is None:
            raise RaspadError("you do not play in this game")
        return visit.new_link()


def _attach(caller: AccountCaller, address: str) -> str:
    found = _PRIVATE_LINK.search(address)
    if found is None:
        raise RaspadError("that is no private link. Copy it whole from “My private link” on the game's page")
    holder = caller.attach(found["game"], found["secret"])
    with caller.visit(found["game"]) as visit:
        role = "the GM" if holder.is_gm else names(visit.variant, holder.powers) or "a player in the lobby"
        return escape(f"This account is now {role} in {visit.name}.")
