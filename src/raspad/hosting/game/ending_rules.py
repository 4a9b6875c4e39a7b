"""Says which endings a table can vote for: what the bots accept, and when the absent must be warned.

Every answer depends only on the position and on who holds each seat, which are public.
"""

from typing import NamedTuple

from raspad.bots.endings import bars_of, first_year_for_a_draw, is_well_ahead, leads_with
from raspad.hosting.game import seats
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.store.tables.seats import SeatRecord


class Ending(NamedTuple):
    winner: str | None  # the power that is conceded to; None for a draw


DRAW = Ending(None)


def _surviving_seats(hosted: HostedGame) -> list[SeatRecord]:
    return [seat for seat in hosted.seats.values() if not seats.is_in_exile(hosted, seat.power)]


def _bots_with_a_say(hosted: HostedGame) -> list[SeatRecord]:
    """List the surviving seats that are bots' own. A bot that stands in for an absent player has no say."""
    return [seat for seat in _surviving_seats(hosted) if seat.is_bot and not seat.is_absent]


def absent_people(hosted: HostedGame) -> list[SeatRecord]:
    """List the surviving seats whose players are absent, and could still come back."""
    return [seat for seat in _surviving_seats(hosted) if seat.link_hash is not None and seat.is_absent]


def refusal(hosted: HostedGame, ending: Ending) -> str | None:
    """Say why this ending cannot come about now, whatever the people vote. None if it can."""
    return _draw_refusal(hosted) if ending.winner is None else _concession_refusal(hosted, ending.winner)


def _draw_refusal(hosted: HostedGame) -> str | None:
    bots = _bots_with_a_say(hosted)
    for bot in bots:
        if is_well_ahead(hosted.situation, bot.power):
            name = seats.title(hosted, bot.power)
            return f"The bot that plays {name} is well ahead, and refuses a draw. You can concede to it."
    first_year = first_year_for_a_draw(hosted.variant)
    is_lone_person = sum(seat.link_hash is not None for seat in _surviving_seats(hosted)) == 1
    if bots and is_lone_person and hosted.phase.year < first_year:
        return f"The bots refuse a draw with a single person before {first_year}."
    return None


def _concession_refusal(hosted: HostedGame, winner: str) -> str | None:
    name, seat = hosted.variant.powers[winner].name, seats.seat_of(hosted, winner)
    if seat is None or winner not in hosted.summary.survivors:
        return f"{name} is out of the game."
    bars, bots = bars_of(hosted.variant), _bots_with_a_say(hosted)
    # A bot that can refuse a draw can be conceded to, or its table would have no ending to vote for.
    points = bars.well_ahead if seat in bots else bars.clearly_winning
    if leads_with(hosted.situation, seat.power, points) or _surviving_seats(hosted) == [seat]:
        return None
    needs = f"{points} VP and a lead of {bars.lead}"
    if any(bot != seat for bot in bots):
        return f"The bots refuse to concede to {name} until it has {needs}."
    if seats.present_people(hosted) == [seat]:
        return f"No other player is present to concede, so {name} needs {needs}."
    return None


def to_be_warned(hosted: HostedGame, ending: Ending) -> list[str]:
    """List the absent seats that must have time to come back before this ending.

    They are those that would lose by it, unless most of the surviving people are present.
    """
    absent = absent_people(hosted)
    if len(seats.present_people(hosted)) > len(absent):
        return []
    if ending.winner is None:
        return [seat.power for seat in absent if is_well_ahead(hosted.situation, seat.power)]
    return [seat.power for seat in absent if ending.winner not in seats.side_of(hosted, seat.power)]


def bots_in_words(hosted: HostedGame) -> str | None:
    """Explain how the bots answer. None if no bot has a say."""
    if not _bots_with_a_say(hosted):
        return None
    bars = bars_of(hosted.variant)
    return (
        f"A bot with {bars.well_ahead} VP and a lead of {bars.lead} refuses a draw, but you can concede to it. "
        f"Bots concede to a person who has {bars.clearly_winning} VP and that lead."
    )
