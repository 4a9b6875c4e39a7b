"""Who plays which powers, and what each link allows."""

from dataclasses import replace

from raspad.hosting.hosted_game import HostedGame
from raspad.hosting.links import GM, Visitor, hashed, new_secret
from raspad.hosting.refusals import ConflictError, ForbiddenError, WrongLinkError
from raspad.hosting.repository.seats import SeatRecord


def side_of(hosted: HostedGame, power: str) -> tuple[str, ...]:
    """The powers played from the same seat, which is named for the first. Empty if nobody plays this one."""
    for side in hosted.summary.sides:
        if power in side:
            return side
    return ()


def seat_of(hosted: HostedGame, power: str) -> SeatRecord | None:
    side = side_of(hosted, power)
    return hosted.seats[side[0]] if side else None


def is_bot(hosted: HostedGame, power: str) -> bool:
    seat = seat_of(hosted, power)
    return seat is not None and seat.is_bot


def waited_for(hosted: HostedGame) -> list[str]:
    """The powers that have a choice to make, and a person to make it."""
    return [power for power in hosted.summary.awaited if not is_bot(hosted, power)]


def identify(hosted: HostedGame, secret: str | None) -> Visitor:
    if secret is None:
        return Visitor()
    link_hash = hashed(secret)
    if link_hash == hosted.record.gm_hash:
        return Visitor(GM)
    for seat in hosted.seats.values():
        if seat.link_hash == link_hash:
            return Visitor(seat.power, side_of(hosted, seat.power))
    raise WrongLinkError("this link is not for this game, or the seat has been handed on")


def require_member(visitor: Visitor) -> None:
    if visitor.is_spectator:
        raise WrongLinkError("this needs a player's or the GM's link")


def require_gm(visitor: Visitor) -> None:
    require_member(visitor)
    if not visitor.is_gm:
        raise ForbiddenError("this needs the GM's link")


def require_control(visitor: Visitor, power: str) -> None:
    """A power is in the hands of its player, and of the GM."""
    if not visitor.is_gm and power not in visitor.powers:
        raise ForbiddenError(f"this link is not {power}'s")


def give_to_person(hosted: HostedGame, power: str) -> str:
    """Returns the secret of the seat's new link; any old link dies. The newcomer inherits the orders."""
    side = _played_side(hosted, power)
    secret = new_secret()
    hosted.save_seat(SeatRecord(side[0], hashed(secret)))
    for member in side:
        hosted.repository.orders.clear_ready_marks_of_power(hosted.id, member)
    return secret


def give_to_bot(hosted: HostedGame, power: str) -> None:
    """Any old link dies, and the bot orders afresh."""
    side = _played_side(hosted, power)
    hosted.save_seat(SeatRecord(side[0], link_hash=None))
    for member in side:
        hosted.repository.orders.delete_of_power(hosted.id, member)
    clear_draw_votes(hosted)  # one voter fewer must not end the game unasked


def _played_side(hosted: HostedGame, power: str) -> tuple[str, ...]:
    side = side_of(hosted, power)
    if not side:
        raise ConflictError(f"nobody plays {power}")
    return side


def clear_draw_votes(hosted: HostedGame) -> None:
    voters = [seat for seat in hosted.seats.values() if seat.wants_draw]
    for seat in voters:
        hosted.save_seat(replace(seat, wants_draw=False))


def replace_gm_link(hosted: HostedGame) -> str:
    """Returns the new secret; the old link dies."""
    secret = new_secret()
    hosted.save_record(replace(hosted.record, gm_hash=hashed(secret)))
    return secret
