"""Stops a game that only bots are playing from running for ever."""

from raspad.hosting.game import clock, seats
from raspad.hosting.game.hosted_game import HostedGame
from raspad.model.phase import Phase

YEARS_BETWEEN_PAUSES = 60


def pause_if_reached(hosted: HostedGame) -> None:
    """Pause the game at the start of every sixtieth year, if no person is playing it. Call this after judging."""
    year = hosted.phase.year
    years_played = year - hosted.variant.rules.start_year
    is_time = hosted.phase == Phase.spring(year) and years_played % YEARS_BETWEEN_PAUSES == 0
    if is_time and not seats.waited_for(hosted):
        clock.pause(hosted)
