"""The `/new` command, which opens a game's lobby, or mends the game that the channel already has."""

import asyncio
from collections.abc import Iterable
from zoneinfo import available_timezones

import discord
from discord import app_commands

from raspad import Game, RaspadError
from raspad.discord.replies import completion, reply
from raspad.discord.setup import choices, permissions
from raspad.discord.setup.choices import FIELDS
from raspad.discord.setup.mending import mend
from raspad.discord.setup.plan import read_plan
from raspad.discord.text import escape
from raspad.discord.work import Interaction, account_of, call, in_thread
from raspad.hosting import (
    AccountCaller,
    ForbiddenError,
    GameRequest,
    Host,
    NamePolicy,
    QuotaError,
    Venue,
    VenueOutbox,
    Venues,
    offer_variants,
)
from raspad.model.words import listed

LONGEST_NAME = 50  # it is part of each role's name, which Discord limits to 100 characters
# These count finished games too, which take up as much room. They do not bind the bot's owner.
MOST_GAMES_IN_A_SERVER = 10
MOST_GAMES = 30


@completion
async def _variants(interaction: Interaction, typed: str) -> Iterable[app_commands.Choice[str]]:
    offer = await in_thread(offer_variants, interaction.client.host)
    return [
        app_commands.Choice(name=offered.title, value=name)
        for name, offered in offer.sound.items()
        if typed.lower() in f"{name} {offered.title}".lower()
    ]


@completion
async def _zones(_: Interaction, typed: str) -> Iterable[str]:
    zones = await in_thread(available_timezones)
    return sorted(zone for zone in zones - {"localtime"} if typed.lower().replace(" ", "_") in zone.lower())


@completion
async def _powers(interaction: Interaction, typed: str) -> Iterable[str]:
    host, name = interaction.client.host, interaction.namespace.variant or ""
    variant = (await in_thread(choices.read_game, host, name, "", "default")).variant
    return choices.with_last_item_completed(typed, (variant.powers[power].name for power in variant.players))


@completion
async def _rules(_: Interaction, typed: str) -> Iterable[str]:
    return choices.with_last_item_completed(typed, choices.rule_examples())


@completion
async def _settings(_: Interaction, typed: str) -> Iterable[str]:
    return choices.with_last_item_completed(typed, choices.setting_examples())


@app_commands.command(description="Make a game in this channel. In a game's channel, mend whatever is missing.")
@app_commands.guild_only()
@app_commands.describe(
    name="The game's name",
    variant="Dissolution, on your checked board if there is one, unless you choose another",
    schedule="Deadlines at a set time, such as Mon Thu 19:00 Europe/Warsaw. With no days, every day",
    bots="Powers for bots, with commas between them. Bots also take any seat left empty",
    favor="The Favor set-up: default, random, or such as PO N1q U2m I1s B1r R1p; UK ...",
    hide_names="Keep secret who plays which power. There are then no roles or private channels",
    rules="House rules, such as victory=25, lean=mirrored",
    settings="Any other settings, such as grace_hours=2, missed=bot",
    **{name: FIELDS[name].label for name in ("zone", "movement_hours", "retreat_hours", "winter_hours", "press")},
)
@app_commands.autocomplete(variant=_variants, zone=_zones, bots=_powers, rules=_rules, settings=_settings)
async def new(
    interaction: Interaction,
    name: app_commands.Range[str, 1, LONGEST_NAME] = "",
    variant: str = "",
    schedule: str | None = None,
    zone: str | None = None,
    movement_hours: float | None = None,
    retreat_hours: float | None = None,
    winter_hours: float | None = None,
    press: bool | None = None,
    bots: str = "",
    favor: str = "default",
    hide_names: bool = False,
    rules: str = "",
    settings: str = "",
) -> None:
    if venue := await _game_to_mend(interaction):
        await _mend_on_request(interaction, venue)
        return
    _require_allowed(interaction)
    options = {
        "schedule": schedule,
        "zone": zone,
        "movement_hours": movement_hours,
        "retreat_hours": retreat_hours,
        "winter_hours": winter_hours,
        "press": press,
    }
    chosen = await in_thread(choices.read_settings, settings, options)
    game: Game = await in_thread(choices.read_game, interaction.client.host, variant, rules, favor)
    names = NamePolicy.HIDDEN if hide_names else NamePolicy.SHOWN
    wanted = GameRequest(game, " ".join(name.split()), chosen, choices.items_of(bots), lobby=True, names=names)
    troubles = await mend(interaction.client, await _add(interaction, wanted))
    done = "The lobby is open, and you are the GM. The game starts when it is full, or when you run `/gm start`."
    await reply(interaction, "\n".join([done, *map(escape, troubles)]))


def _require_allowed(interaction: Interaction) -> None:
    if not interaction.permissions.manage_guild:
        raise ForbiddenError("only someone with the Manage Server permission can make a game")
    if not isinstance(interaction.channel, discord.TextChannel):
        raise RaspadError("make the game in an ordinary text channel that its players can see")
    lacks = {
        "in this server": permissions.lacking_in_server(interaction.channel.guild),
        "in this channel": permissions.lacking_to_post(interaction.channel),
    }
    for where, lacking in lacks.items():
        if lacking:
            raise RaspadError(f"nothing was made, because the bot lacks {listed(lacking)} {where}")


_adding = asyncio.Lock()  # so that two commands cannot both take the last place, or the same channel


async def _add(interaction: Interaction, wanted: GameRequest) -> str:
    server, channel = interaction.guild_id, interaction.channel_id
    assert server is not None and channel is not None
    is_owner = await interaction.client.is_owner(interaction.user)

    def add(caller: AccountCaller) -> str:
        if _unfinished_game_in(caller.host, channel):
            raise RaspadError("someone has just made a game in this channel")
        if not is_owner:
            _require_room(Venues(caller.host).all(), server)
        return caller.add_game(wanted, server, channel, private_orders=wanted.names == NamePolicy.HIDDEN)

    async with _adding:
        return await call(interaction, add)


def _require_room(venues: list[Venue], server: int) -> None:
    advice = "whoever runs the bot can delete an old one on its front page"
    if sum(venue.server == server for venue in venues) >= MOST_GAMES_IN_A_SERVER:
        raise QuotaError(f"this server has as many games as it may ({MOST_GAMES_IN_A_SERVER}); {advice}")
    if len(venues) >= MOST_GAMES:
        raise QuotaError(f"the bot has as many games as it may ({MOST_GAMES}); {advice}")


def _unfinished_game_in(host: Host, channel: int) -> Venue | None:
    """Find the channel's game. The channel in which a finished game was made is free for the next one."""
    venue = Venues(host).in_channel(channel)
    is_free = venue is not None and venue.key_of(channel) is None and read_plan(host, venue.game).is_finished
    return None if is_free else venue


async def _game_to_mend(interaction: Interaction) -> Venue | None:
    """Find the channel's game. Failing that, move here any lobby of the caller's whose channel was deleted."""
    host, guild, channel = interaction.client.host, interaction.guild, interaction.channel
    if guild is None or channel is None:
        raise RaspadError("run this in a channel of a server")
    channel_id = channel.parent_id if isinstance(channel, discord.Thread) else channel.id
    if venue := await in_thread(_unfinished_game_in, host, channel_id):
        return venue
    for venue in await in_thread(Venues(host).in_server, guild.id):
        is_homeless = venue.in_lobby and not venue.archived and guild.get_channel(venue.home) is None
        if is_homeless and venue.gm == account_of(interaction):
            _require_allowed(interaction)
            await in_thread(Venues(host).set_home, venue.game, channel.id)
            return venue
    return None


async def _mend_on_request(interaction: Interaction, venue: Venue) -> None:
    is_gm = venue.gm == account_of(interaction)
    if not is_gm and not interaction.permissions.manage_guild:
        raise ForbiddenError("only this game's GM, or someone with the Manage Server permission, can mend it")
    troubles = await mend(interaction.client, venue.game, may_reopen_channels=is_gm)
    await in_thread(VenueOutbox(interaction.client.host).try_again, venue.game)
    lines = [f"This channel belongs to **{escape(venue.name)}**, so no new game was made. Use another channel for one."]
    await reply(interaction, "\n".join([*lines, *(map(escape, troubles) if troubles else ["Everything is in place."])]))
