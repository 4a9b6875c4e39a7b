"""Ending a game by agreement. Each seat's vote is secret, and stands until it is withdrawn."""

from dataclasses import replace

from raspad.hosting.game import seats
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.refusals import ForbiddenError


def vote(hosted: HostedGame, voter: Visitor, wants_draw: bool) -> None:
    if voter.is_gm:
        raise ForbiddenError("the GM has no vote, and ends a game directly")
    hosted.require_playing()
    if seats.is_in_exile(hosted, voter.name):
        raise ForbiddenError("an eliminated player has no say in a draw")
    hosted.save_seat(replace(hosted.seats[voter.name], wants_draw=wants_draw))


def in_favor(hosted: HostedGame) -> list[str]:
    """The seats that have voted for a draw."""
    return [seat.power for seat in hosted.seats.values() if seat.wants_draw]


def is_agreed(hosted: HostedGame) -> bool:
    """Whether every surviving person has voted for a draw. Bots have no vote, and never draw among themselves."""
    surviving = [seats.seat_of(hosted, power) for power in hosted.summary.survivors]
    voters = [seat for seat in surviving if seat is not None and not seat.is_bot]
    return bool(voters) and all(seat.wants_draw for seat in voters)
