"""Tells a player whether they are missed, and what leaving would mean."""

from pydantic import Field

from raspad.hosting.face.replies import FaceModel
from raspad.hosting.game import absence, clock, seats
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor

ID_LENGTH = 12


class AttendanceReply(FaceModel):
    missed_because: str | None = Field(description="Why `POST return` would change something, if it would")
    wants_substitute: bool
    invitation_id: str | None = Field(description="Changes whenever the invitation to your seat is replaced")
    if_you_leave: str = Field(description="What becomes of the seat if you resign")
    if_substituted: str = Field(description="What becomes of the seat if you ask for a substitute")


def attendance(hosted: HostedGame, player: Visitor) -> AttendanceReply:
    return AttendanceReply(
        missed_because=_why_missed(hosted, player.name),
        wants_substitute=hosted.seats[player.name].wants_substitute,
        invitation_id=_invitation_id(hosted, player.name),
        if_you_leave=absence.what_becomes_of_the_seat(hosted),
        if_substituted="Whoever takes over your seat gets its orders and its press. Until then you play on.",
    )


def _invitation_id(hosted: HostedGame, seat: str) -> str | None:
    link_hash = hosted.repository.seats.invitation_hash(hosted.id, seat)
    return link_hash and link_hash[:ID_LENGTH]


def _why_missed(hosted: HostedGame, seat: str) -> str | None:
    if not clock.has_clock(hosted) or seats.is_in_exile(hosted, seat):
        return None
    if seats.is_absent(hosted, seat):
        return (
            "You count as absent: nobody waits for your orders or your vote on an ending. "
            f"{absence.what_becomes_of_the_seat(hosted)} Any order brings you back."
        )
    if absence.is_missed(hosted, seat):
        return "The game is paused, because nobody sent orders. Any order resumes it."
    return None
