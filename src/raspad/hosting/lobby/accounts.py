"""Gives a Discord account a place in a game: in the lobby, in a seat, or beside a link that its owner already has.

An account's link is made and never shown. It only stands for the person, as any other player's link does.
"""

from collections.abc import Sequence

from raspad.hosting.game import channel_owners, log, seats
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor, hashed, new_secret
from raspad.hosting.game.log import EventKind
from raspad.hosting.lobby import handovers, joiners, offers
from raspad.hosting.refusals import ConflictError, ForbiddenError


def join(hosted: HostedGame, account: str, name: str, wishes: Sequence[str]) -> None:
    """Add an account to the lobby, or change its wishes if it is there already."""
    _require_venue(hosted)
    visitor = seats.player_with(hosted, account)
    if visitor == Visitor():
        joiners.admit(hosted, name, wishes, _new_link_for(hosted, account))
    else:
        joiners.change_wishes(hosted, visitor, wishes)


def seats_on_offer(hosted: HostedGame) -> list[str]:
    """List the seats that anyone on the game's Discord server may take."""
    if not hosted.stage.is_under_way:
        return []
    return list(dict.fromkeys([*offers.vacant_seats(hosted), *offers.on_offer(hosted)]))


def take_seat(hosted: HostedGame, account: str, name: str, power: str | None) -> str:
    """Seat an account in this power's seat, or in the first that is on offer. Returns the seat."""
    _require_venue(hosted)
    hosted.require_playing()
    _require_no_seat(hosted, account, "you already play in this game")
    offered = seats_on_offer(hosted)
    if power is not None:
        wanted = seats.played_side(hosted, hosted.variant.player(power))[0]
        offered = [seat for seat in offered if seat == wanted]
    if not offered:
        raise ConflictError("this game has no seat on offer" if power is None else "that seat is not on offer")
    handovers.welcome(hosted, offered[0], _new_link_for(hosted, account), name, by_gm=False)
    return offered[0]


def hand_over(hosted: HostedGame, power: str, account: str, name: str) -> None:
    """Give a seat to an account, at the GM's word."""
    handovers.require_replaceable(hosted, power)
    _require_no_seat(hosted, account, "that person already plays in this game")
    handovers.welcome(hosted, power, _new_link_for(hosted, account), name, by_gm=True)


def attach(hosted: HostedGame, account: str, secret: str) -> Visitor:
    """Let an account stand for the holder of a link, who can then play from both. Returns whose link it is."""
    _require_venue(hosted)
    visitor = seats.identify(hosted, secret)
    holder = channel_owners.require_holder(hosted, visitor)
    attached = hosted.repository.accounts.at(hosted.id, holder)
    if attached == account:
        return visitor
    if attached is not None:
        raise ConflictError("that link belongs to another Discord account")
    if not visitor.is_gm:
        _require_no_seat(hosted, account, "you already play in this game")
    hosted.repository.accounts.add(hosted.id, holder, account, by_link=True)
    if not visitor.is_spectator:  # so that the owner of a link that has leaked finds out
        who = "The GM" if visitor.is_gm else f"The player of {seats.title(hosted, visitor.name)}"
        about = [visitor.name] if visitor.is_player else []
        log.write(hosted, EventKind.SEAT, f"{who} is now on Discord too.", by_gm=visitor.is_gm, about=about)
    return visitor


def _require_venue(hosted: HostedGame) -> None:
    """Refuse a game of the web alone. Being on a game's Discord server takes the place of an invitation."""
    if not hosted.repository.venues.exists(hosted.id):
        raise ForbiddenError("this game is not played on Discord")


def _require_no_seat(hosted: HostedGame, account: str, refusal: str) -> None:
    if seats.player_with(hosted, account) != Visitor():
        raise ConflictError(refusal)


def _new_link_for(hosted: HostedGame, account: str) -> str:
    """Make a link and give it this account. It comes first, so that the notices of the seating reach the account."""
    secret = new_secret()
    hosted.repository.accounts.add(hosted.id, hashed(secret), account)
    return secret
