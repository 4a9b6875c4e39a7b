"""Offers a seat by invitation. Whoever holds it plays on until a newcomer takes it."""

from collections.abc import Sequence
from dataclasses import replace

from raspad.hosting.game import log, seats
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor, hashed, new_secret
from raspad.hosting.game.log import EventKind
from raspad.hosting.lobby import handovers
from raspad.hosting.refusals import ConflictError
from raspad.hosting.store.tables.seats import InvitationRecord


def offer(hosted: HostedGame, power: str) -> str:
    """Make the GM's invitation to this seat, in place of any earlier one, and return its secret."""
    seat = seats.played_side(hosted, power)[0]
    secret = _invite(hosted, seat)
    log.write(hosted, EventKind.SEAT, f"The GM is seeking a new player for {seats.title(hosted, seat)}.", by_gm=True)
    return secret


def withdraw(hosted: HostedGame, power: str) -> None:
    hosted.require_active()
    seat = seats.played_side(hosted, power)[0]
    if seat in hosted.repository.seats.offered_seats(hosted.id):
        _close(hosted, seat)
        text = f"The GM is no longer seeking a new player for {seats.title(hosted, seat)}."
        log.write(hosted, EventKind.SEAT, text, by_gm=True)


def ask_for_substitute(hosted: HostedGame, player: Visitor) -> str:
    """Make a player's invitation to their own seat, in place of their earlier one, and return its secret."""
    seat = handovers.own_seat(hosted, player)
    if seat.power in on_offer(hosted) and not seat.wants_substitute:
        raise ConflictError("the GM is already seeking a new player for your seat")
    secret = _invite(hosted, seat.power)
    if not seat.wants_substitute:
        hosted.save_seat(replace(seat, wants_substitute=True))
        text = f"The player of {seats.title(hosted, seat.power)} asks for a substitute, and plays on until one comes."
        log.write(hosted, EventKind.SEAT, text, about=[seat.power])
    return secret


def keep_seat(hosted: HostedGame, player: Visitor) -> None:
    """Withdraw a player's request for a substitute."""
    seat = handovers.own_seat(hosted, player)
    if seat.wants_substitute:
        _close(hosted, seat.power)
        text = f"The player of {seats.title(hosted, seat.power)} no longer asks for a substitute."
        log.write(hosted, EventKind.SEAT, text, about=[seat.power])


def _invite(hosted: HostedGame, seat: str) -> str:
    handovers.require_replaceable(hosted, seat)
    secret = new_secret()
    hosted.repository.seats.save_invitation(hosted.id, InvitationRecord(seat, hashed(secret)))
    return secret


def _close(hosted: HostedGame, seat: str) -> None:
    hosted.repository.seats.close_invitation(hosted.id, seat)
    hosted.save_seat(replace(hosted.seats[seat], wants_substitute=False))


def on_offer(hosted: HostedGame) -> list[str]:
    """List the seats that have an invitation of their own which can be taken up now."""
    if hosted.is_over:
        return []
    offered = hosted.repository.seats.offered_seats(hosted.id)
    return [seat for seat in offered if not seats.is_in_exile(hosted, seat)]


def reached_by(hosted: HostedGame, invitation: InvitationRecord) -> list[str]:
    """List the seats that this invitation offers in a game that has started. Those with no player come first."""
    if invitation.seat is not None:
        return [invitation.seat] if invitation.is_open and invitation.seat in on_offer(hosted) else []
    return vacant_seats(hosted)


def vacant_seats(hosted: HostedGame) -> list[str]:
    """List the seats that the game's settings put on offer. Those with no player come first."""
    if not hosted.settings.offer_absent_seats or hosted.is_over:
        return []
    vacant = [seat for seat in hosted.seats.values() if seat.is_absent or seat.wants_substitute]
    vacant.sort(key=lambda seat: (not seat.is_open, not seat.wants_substitute, seat.power))
    return [seat.power for seat in vacant if not seats.is_in_exile(hosted, seat.power)]


def take(hosted: HostedGame, invitation: InvitationRecord, name: str, wishes: Sequence[str], secret: str) -> None:
    """Seat a newcomer. With the game's own invitation, any wishes name the seats that they would accept."""
    offered = reached_by(hosted, invitation)
    if invitation.seat is None:
        if not offered:
            raise ConflictError("the game has already started, and has no seat on offer")
        wished = [seats.played_side(hosted, hosted.variant.player(power))[0] for power in wishes]
        offered = [seat for seat in wished or offered if seat in offered]
    elif invitation.is_open:
        handovers.require_replaceable(hosted, invitation.seat)
    if not offered:
        raise ConflictError("this seat has been taken, or is no longer on offer")
    handovers.welcome(hosted, offered[0], secret, name, by_gm=False)
