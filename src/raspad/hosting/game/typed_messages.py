"""Decides whether a message that was typed in a chat may still be acted on. It can be read long after it was sent."""

from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.refusals import AlreadyReadError, EarlierPhaseError, NotFoundError


def note_phase(hosted: HostedGame, now: float) -> None:
    """Store when the present phase began. `now` is the clock's time, since a command's own may be earlier."""
    if not hosted.stage.in_lobby and not hosted.stage.damage and hosted.repository.venues.exists(hosted.id):
        hosted.repository.venues.note_phase(hosted.id, str(hosted.phase), now)


def require_sent_in_this_phase(hosted: HostedGame, sent: float, now: float) -> None:
    began = hosted.repository.venues.phase_began(hosted.id)
    if began is not None and sent < began <= now:  # it is after `now` if the clock has been set back
        title = hosted.variant.title(hosted.phase)
        raise EarlierPhaseError(f"that was sent before {title} began, so it was not taken; nothing was changed")


def claim(hosted: HostedGame, channel: int, message: int) -> None:
    """Mark a message as read, in the transaction that acts on it. Refuses one that has been read already."""
    venues = hosted.repository.venues
    if not venues.exists(hosted.id):
        raise NotFoundError("this game is not played on Discord")
    if message <= (venues.last_read(channel) or 0):
        raise AlreadyReadError("that message has been read already")
    venues.mark_read(hosted.id, channel, message)
