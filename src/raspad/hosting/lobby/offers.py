"""Offering an abandoned seat by invitation. Whoever holds it plays on until a newcomer takes it."""

from raspad.hosting.game import log, seats
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import hashed, new_secret
from raspad.hosting.game.log import EventKind
from raspad.hosting.lobby import handovers
from raspad.hosting.refusals import ConflictError
from raspad.hosting.store.tables.seats import InvitationRecord


def offer(hosted: HostedGame, power: str) -> str:
    """Make an invitation to this seat, in place of any earlier one, and return its secret."""
    seat = seats.played_side(hosted, power)[0]
    handovers.require_replaceable(hosted, seat)
    secret = new_secret()
    hosted.repository.seats.save_invitation(hosted.id, InvitationRecord(seat, hashed(secret)))
    log.write(hosted, EventKind.SEAT, f"The GM is seeking a new player for {seats.title(hosted, seat)}.", by_gm=True)
    return secret


def withdraw(hosted: HostedGame, power: str) -> None:
    hosted.require_active()
    seat = seats.played_side(hosted, power)[0]
    if seat in hosted.repository.seats.offered_seats(hosted.id):
        hosted.repository.seats.close_invitation(hosted.id, seat)
        text = f"The GM is no longer seeking a new player for {seats.title(hosted, seat)}."
        log.write(hosted, EventKind.SEAT, text, by_gm=True)


def on_offer(hosted: HostedGame) -> list[str]:
    """The seats that a newcomer could take now."""
    if hosted.is_over:
        return []
    offered = hosted.repository.seats.offered_seats(hosted.id)
    return [seat for seat in offered if not seats.is_in_exile(hosted, seat)]


def take(hosted: HostedGame, invitation: InvitationRecord, name: str, secret: str) -> None:
    assert invitation.seat is not None
    if not invitation.is_open:
        raise ConflictError("this seat has been taken, or is no longer on offer")
    handovers.require_replaceable(hosted, invitation.seat)
    handovers.welcome(hosted, invitation.seat, secret, name, by_gm=False)
