"""Finds the person who owns each channel for notices.

A channel belongs to the hash of its owner's first link. So it follows a person from the lobby to a seat, and it goes
with that link when a seat is handed on or a link is replaced.
"""

from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import GM, Visitor
from raspad.hosting.refusals import WrongLinkError


def everyone(hosted: HostedGame) -> dict[str, Visitor]:
    """The people in this game, by the hashes of their links."""
    people = {hosted.record.gm_hash: Visitor(GM)}
    for side in hosted.summary.sides:
        if link_hash := hosted.seats[side[0]].link_hash:
            people[link_hash] = Visitor(side[0], side)
    for joiner in hosted.repository.seats.joiners(hosted.id):
        people[joiner.link_hash] = Visitor(joiner=joiner.number)
    return people


def holder_for(hosted: HostedGame, visitor: Visitor) -> str | None:
    if visitor.is_gm:
        return hosted.record.gm_hash
    if visitor.is_player:
        return hosted.seats[visitor.name].link_hash
    if visitor.joiner is not None:
        joiners = hosted.repository.seats.joiners(hosted.id)
        return next(joiner.link_hash for joiner in joiners if joiner.number == visitor.joiner)
    return None


def require_holder(hosted: HostedGame, visitor: Visitor) -> str:
    holder = holder_for(hosted, visitor)
    if holder is None:
        raise WrongLinkError("this needs a player's or the GM's link, or the one given on joining")
    return holder


def drop_ownerless_channels(hosted: HostedGame) -> None:
    """Delete the channels, and the accounts, of those who are no longer in the game."""
    hosted.repository.accounts.delete_ownerless(hosted.id)
    personal = [channel for channel in hosted.repository.notices.channels(hosted.id) if channel.holder is not None]
    people = everyone(hosted) if personal else {}
    for channel in personal:
        if channel.holder not in people:
            hosted.repository.notices.delete_channel(channel.id)
