"""Makes a started game's channels and roles, and gives each to the account that has its seat.

A private channel admits an account, never a role, so a role given by hand opens nothing. Whatever the bot makes is
marked with the game's id, so it is found again even if the bot stopped before storing it.
"""

from contextlib import suppress

import discord

from raspad.discord.setup.game_setup import GameSetup
from raspad.discord.setup.permissions import TO_POST
from raspad.discord.setup.plan import Seat
from raspad.discord.text import shortened
from raspad.hosting import GM_KEY, TABLE_KEY

CATEGORY = "@category"
ROLE_OF = (
    "@role of "  # with an account: the role that it was given. Discord lists no holders without the Members intent
)
LONGEST_TITLE = 40
LONGEST_NAME = 50
TAG_LENGTH = 4  # enough of a game's id to tell apart games of one name
_NOTHING = discord.Permissions.none()
_TO_READ = discord.Permissions(view_channel=True, read_message_history=True)

Overwrites = dict[discord.Role | discord.Member | discord.Object, discord.PermissionOverwrite]


def _label(setup: GameSetup) -> str:
    return f"{shortened(setup.venue.name, LONGEST_NAME)} {setup.venue.game[:TAG_LENGTH]}"


def _topic(setup: GameSetup, key: str) -> str:
    return f"Raspad game {setup.venue.game}, {key.removeprefix('@')}"


def _find(setup: GameSetup, key: str) -> discord.TextChannel | None:
    topic, channels = _topic(setup, key), map(setup.text_channel, setup.channels)
    marked = (channel for channel in channels if channel is not None and channel.topic == topic)
    return setup.text_channel(setup.venue.ids_of(key).channel) or next(marked, None)


async def _category(setup: GameSetup) -> discord.CategoryChannel:
    categories = [channel for channel in setup.channels.values() if isinstance(channel, discord.CategoryChannel)]
    category = (
        discord.utils.get(categories, id=setup.venue.ids_of(CATEGORY).channel)
        or discord.utils.get(categories, name=_label(setup))
        or await setup.guild.create_category(_label(setup))
    )
    setup.channels[category.id] = category
    await setup.save(CATEGORY, channel=category.id)
    return category


async def _create(setup: GameSetup, key: str, title: str, overwrites: Overwrites) -> discord.TextChannel:
    name = "-".join(shortened(title, LONGEST_TITLE).lower().split())
    category = await _category(setup)
    channel = await setup.guild.create_text_channel(
        name, category=category, topic=_topic(setup, key), overwrites=overwrites
    )
    setup.channels[channel.id] = channel
    return channel


def _allowing(permissions: discord.Permissions) -> discord.PermissionOverwrite:
    return discord.PermissionOverwrite.from_pair(permissions, _NOTHING)


async def mend_results_channel(setup: GameSetup) -> None:
    overwrites: Overwrites = {setup.guild.default_role: _allowing(_TO_READ), setup.guild.me: _allowing(TO_POST)}
    channel = _find(setup, TABLE_KEY) or await _create(setup, TABLE_KEY, "results", overwrites)
    if not channel.permissions_for(setup.guild.me) >= TO_POST:
        await channel.set_permissions(setup.guild.me, overwrite=_allowing(TO_POST))
    await setup.save(TABLE_KEY, channel=channel.id)


async def _mend_private_channel(
    setup: GameSetup, key: str, title: str, member: discord.Member | None, *, is_in_use: bool
) -> None:
    """Let only this member and the bot see the channel. One that is not in use is read-only, or is not made."""
    overwrites: Overwrites = {
        setup.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        setup.guild.me: _allowing(TO_POST),
    }
    if member is not None:
        overwrites[member] = discord.PermissionOverwrite(
            view_channel=True, read_message_history=True, send_messages=is_in_use
        )
    channel = _find(setup, key)
    if channel is None and is_in_use and member is not None:
        channel = await _create(setup, key, title, overwrites)
    elif channel is not None and _by_id(channel.overwrites) != _by_id(overwrites):
        await channel.edit(overwrites=overwrites)
    await setup.save(key, channel=channel.id if channel else None)


def _by_id(overwrites: Overwrites) -> dict[int, discord.PermissionOverwrite]:
    return {target.id: overwrite for target, overwrite in overwrites.items()}


async def mend_private_channels(setup: GameSetup) -> None:
    """Mend the GM's channel and each seat's. The GM is not let into a seat's, since a look at orders must be logged."""
    venue = setup.venue
    with setup.trying("set up the GM's channel"):
        await _mend_private_channel(setup, GM_KEY, "gm", setup.members.get(venue.gm or ""), is_in_use=True)
    for seat in setup.plan.seats:
        member = _player(setup, seat)
        if member is None and seat.id in venue.players:
            setup.troubles.append(f"The player of {seat.title} has left the server.")
        with setup.trying(f"set up the channel of {seat.title}"):
            await _mend_private_channel(setup, seat.id, seat.title, member, is_in_use=not venue.private_orders)


def _player(setup: GameSetup, seat: Seat) -> discord.Member | None:
    return setup.members.get(setup.venue.players.get(seat.id, ""))


async def mend_roles(setup: GameSetup) -> None:
    """Give each player a role that names their power, and take it from whoever had the seat before."""
    if setup.venue.hides_names:
        return
    roles = await setup.guild.fetch_roles()
    held = {account: setup.venue.ids_of(seat).role for seat, account in setup.venue.players.items()}
    for key, given in setup.venue.ids.items():
        account = key.removeprefix(ROLE_OF)
        if key.startswith(ROLE_OF) and given.role not in (None, held.get(account)):
            with setup.trying("take a role from its last player"):
                with suppress(discord.NotFound):
                    await (await setup.guild.fetch_member(int(account))).remove_roles(discord.Object(given.role or 0))
                await setup.save(key, role=None)
    for seat in setup.plan.seats:
        if member := _player(setup, seat):
            with setup.trying(f"give out the role of {seat.title}"):
                await _give_role(setup, seat, member, roles)


async def _give_role(setup: GameSetup, seat: Seat, member: discord.Member, roles: list[discord.Role]) -> None:
    name = f"{shortened(seat.title, LONGEST_TITLE)} ({_label(setup)})"
    role = (
        discord.utils.get(roles, id=setup.venue.ids_of(seat.id).role)
        or discord.utils.get(roles, name=name, permissions=_NOTHING)
        or await setup.guild.create_role(name=name, permissions=_NOTHING, colour=discord.Colour.from_str(seat.color))
    )
    await setup.save(seat.id, role=role.id)
    await setup.save(f"{ROLE_OF}{member.id}", role=role.id)
    if member.get_role(role.id) is None:
        await member.add_roles(role)
