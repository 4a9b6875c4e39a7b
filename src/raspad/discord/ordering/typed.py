"""Decides what one typed message means for a game, and takes its orders. These functions block."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import discord

from raspad.discord.ordering import on_file
from raspad.discord.ordering.on_file import OnFile
from raspad.game.orders.chat import has_orders
from raspad.hosting import Caller, DamagedGameError, Host, NotFoundError, Venue, Venues

TALK = (
    "That was not taken as orders, since it asks a question, or mentions or replies to someone. "
    "To give orders, send them in a message of their own."
)
NOT_YOUR_CHANNEL = (
    "Your message in {channel} was not taken as orders, and others may be able to read it. "
    "Give orders here, or with `/orders`."
)
NOT_IN_CHANNELS = "This game takes no orders in channels. Use `/orders`, or send me a direct message."
SEVERAL_GAMES = "That was not taken, since you play in several games. Use `/orders`, which asks which one you mean."
NO_ORDERS = "I found no order in that, so nothing was changed. `/orders` shows your orders."
NO_FILES = "I do not read files, so nothing in that one was taken. Paste it under Edit in `/orders`."


class Outcome(NamedTuple):
    """What came of a message. With nothing set, it gets no answer."""

    amended: Sequence[OnFile] = ()
    notice: str = ""
    is_direct: bool = False  # the notice is for a direct message, and never for the channel


def games_of(host: Host, message: discord.Message) -> list[Venue]:
    """List the games that a message could be orders for: its channel's, or in a direct message its author's."""
    account = str(message.author.id)
    if message.guild is None:
        return _games_played(host, account)
    if isinstance(message.channel, discord.Thread):  # threads are for talks, where orders are only discussed
        return []
    venue = Venues(host).in_channel(message.channel.id)
    return [venue] if venue and venue.seat_of(account) else []


def _games_played(host: Host, account: str) -> list[Venue]:
    playing = []
    for venue in Venues(host).of_account(account):
        if venue.seat_of(account) and not venue.archived and not venue.in_lobby:
            with suppress(DamagedGameError, NotFoundError), Caller.of_account(host, account).visit(venue.game) as visit:
                if visit.situation.position.outcome is None:
                    playing.append(venue)
    return playing


def channels_of(host: Host, account: str) -> dict[int | None, float]:
    """List the channels in which a player may have typed orders, each with when its game began.

    None stands for their direct messages.
    """
    channels: dict[int | None, float] = {}
    for venue in _games_played(host, account):
        with Caller.of_account(host, account).visit(venue.game) as visit:
            began, seat = min((event.at for event in visit.events()), default=host.now()), visit.visitor.name
        for channel in (venue.ids_of(seat).channel, None):
            channels[channel] = min(began, channels.get(channel, began))
    return channels


def is_in_own_channel(venue: Venue, message: discord.Message) -> bool:
    """Return whether a player's message is a direct one, or is in their seat's channel."""
    return message.guild is None or venue.key_of(message.channel.id) == venue.seat_of(str(message.author.id))


def is_private(venue: Venue, message: discord.Message) -> bool:
    """Return whether it is in their own channel, and nobody has opened that to the whole server."""
    is_open = message.guild is not None and message.channel.permissions_for(message.guild.default_role).view_channel
    return is_in_own_channel(venue, message) and not is_open


def looks_like_orders(host: Host, venue: Venue, account: str, text: str) -> bool:
    with Caller.of_account(host, account).as_member(venue.game, write=False) as member:
        sit, powers = member.situation, member.visitor.powers
    return has_orders(sit, powers, text)


def sent_at(message: discord.Message) -> float:
    """Return when a message got its present words. One that is read late may have been edited meanwhile."""
    return (message.edited_at or message.created_at).timestamp()


def take(host: Host, venues: Sequence[Venue], message: discord.Message) -> Outcome:
    """Amend the author's orders by a message, or say why not."""
    account, venue, text = str(message.author.id), venues[0], message.content
    is_direct = message.guild is None
    is_orders = any(looks_like_orders(host, each, account, text) for each in venues)
    if not is_private(venue, message):
        notice = NOT_YOUR_CHANNEL.format(channel=f"<#{message.channel.id}>")
        return Outcome(notice=notice if is_orders and not _is_talk(message) else "")
    if not is_orders:
        has_file = any(file.filename.endswith(".txt") for file in message.attachments)  # as a long paste becomes
        return Outcome(notice=NO_FILES if has_file else NO_ORDERS if is_direct else "")
    if len(venues) > 1:
        return Outcome(notice=SEVERAL_GAMES)
    if venue.private_orders and not is_direct:
        return Outcome(notice=NOT_IN_CHANNELS)
    if not is_direct and _is_talk(message):
        return Outcome(notice=TALK)
    caller = Caller.of_account(host, account, sent_at(message))
    return Outcome(on_file.amend(caller, venue.game, text, (message.channel.id, message.id)))


def _is_talk(message: discord.Message) -> bool:
    """Return whether a message ends in a question mark, or mentions or replies to another person."""
    addressed = list(message.mentions)
    if message.reference and isinstance(message.reference.resolved, discord.Message):
        addressed.append(message.reference.resolved.author)
    names_person = any(not user.bot and user != message.author for user in addressed)
    names_role = any(not role.is_bot_managed() for role in message.role_mentions)
    return names_person or names_role or message.content.rstrip().endswith("?")
