"""Breaks: pauses that the players agree on, and that end by themselves.

Each present player may have one public *wish*: a break until some time, or to play on. Once all have a wish, the break
lasts as long as all of them want. Shortening one takes everyone too, since players have made plans by it.
A wish lapses at its own time. It is stored under the player's link, so a seat's newcomer does not inherit it.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace

from raspad.hosting.game import log, seats
from raspad.hosting.game.clock import closing, pauses
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.game.log import EventKind
from raspad.hosting.refusals import ConflictError, ForbiddenError
from raspad.hosting.schedule import SECONDS_IN_A_DAY
from raspad.hosting.settings_words import moment_in_words
from raspad.hosting.stage import PauseReason
from raspad.model.frozen import FrozenDict

LONGEST_BREAK = 60 * SECONDS_IN_A_DAY
PLAY_ON = 0.0  # the wish for no break, or no more of it
MOST_EVENTS_IN_AN_HOUR = 12  # so that a player who keeps changing their mind cannot flood the others with notices
_HOUR = 3600


def wishes(hosted: HostedGame) -> dict[str, float]:
    """Give the present seats' wishes that have not lapsed, the oldest first."""
    present = {seat.link_hash: seat.power for seat in seats.present_people(hosted)}
    stored = hosted.record.break_wishes.items()
    return {present[link]: wish for link, wish in stored if link in present and (wish == PLAY_ON or wish > hosted.now)}


def requests(hosted: HostedGame) -> dict[str, float]:
    """Give the wishes for more of a break than there is."""
    return {seat: wish for seat, wish in wishes(hosted).items() if wish > _agreed_end(hosted)}


def _is_on(hosted: HostedGame) -> bool:
    return hosted.stage.pause_reason == PauseReason.BREAK


def _agreed_end(hosted: HostedGame) -> float:
    """When the break ends; or now, if there is none."""
    end = hosted.stage.paused_until
    return end if _is_on(hosted) and end is not None else hosted.now


def ask(hosted: HostedGame, visitor: Visitor, until: float | None) -> None:
    """Ask for a break until this time, or agree to one. None withdraws a request, or else asks to play on.

    The GM's word is enough: it starts a break, or ends one and turns down every request.
    """
    hosted.require_playing()
    if until is not None:
        pauses.require_end_within(hosted, until, LONGEST_BREAK, "a break")
    if visitor.is_gm:
        _decide(hosted, until)
        return
    seat = visitor.name
    if seats.is_in_exile(hosted, seat):
        raise ForbiddenError("an eliminated player has no say in a break")
    if seats.is_absent(hosted, seat):
        raise ConflictError("you are counted as absent; give an order first, and you have a say again")
    if until is not None:
        _wish_for(hosted, seat, until)
    elif seat in requests(hosted):
        _withdraw(hosted, seat)
    else:
        _wish_to_play_on(hosted, seat)


def _decide(hosted: HostedGame, until: float | None) -> None:
    if until is not None:
        _set_end(hosted, until, by_gm=True)
    elif _is_on(hosted):
        pauses.resume(hosted)
    elif requests(hosted):
        _save(hosted, {})
        log.write(hosted, EventKind.BREAK, "The GM turned down the request for a break.", by_gm=True)


def _wish_for(hosted: HostedGame, seat: str, until: float) -> None:
    before = wishes(hosted)
    if before.get(seat) == until:
        return
    is_new_request = until > _agreed_end(hosted) and until not in before.values()
    others = {other: wish for other, wish in before.items() if other != seat}
    if is_new_request:  # those who said no to an earlier one are asked again
        others = {other: wish for other, wish in others.items() if wish != PLAY_ON}
    _save(hosted, {**others, seat: until})
    unasked = [each.power for each in seats.present_people(hosted) if each.power not in requests(hosted)]
    if is_new_request and unasked:
        end = moment_in_words(until, hosted.settings.time_zone)
        _announce(hosted, seat, f"asks for a break until {end}", about=unasked)


def _withdraw(hosted: HostedGame, seat: str) -> None:
    """Drop a seat's request. If it was the first to name that time, the others' agreement goes with it."""
    before = wishes(hosted)
    alike = [other for other, wish in before.items() if wish == before[seat]]
    dropped = alike if alike[0] == seat else [seat]
    _save(hosted, {other: wish for other, wish in before.items() if other not in dropped})
    _announce(hosted, seat, "no longer asks for a break" if alike[0] == seat else "no longer agrees to the break")


def _wish_to_play_on(hosted: HostedGame, seat: str) -> None:
    before = wishes(hosted)
    if before.get(seat) != PLAY_ON and (_is_on(hosted) or requests(hosted)):
        _save(hosted, {**before, seat: PLAY_ON})
        _announce(hosted, seat, "is ready to end the break" if _is_on(hosted) else "would rather play on")


def follow_wishes(hosted: HostedGame) -> None:
    """Start, move or end a break if everyone present wants that. A pause that the GM controls is left to run."""
    is_the_tables = hosted.stage.pause_reason in (None, PauseReason.BREAK, PauseReason.NO_ANSWER)
    if not hosted.record.break_wishes or not is_the_tables or not closing.has_clock(hosted):
        return
    wanted, end = list(wishes(hosted).values()), _agreed_end(hosted)
    if not wanted or len(wanted) < len(seats.present_people(hosted)):
        return
    if min(wanted) > end:
        _set_end(hosted, min(wanted))
    elif _is_on(hosted) and max(wanted) == PLAY_ON:
        _save(hosted, {})
        pauses.end_pause(hosted, "Everyone is ready, so the break is over and the game has resumed.")
    elif _is_on(hosted) and max(wanted) < end:
        _set_end(hosted, max(wanted))


def _set_end(hosted: HostedGame, until: float, *, by_gm: bool = False) -> None:
    """Start a break or move its end. Requests for a longer one still stand."""
    _save(hosted, {seat: wish for seat, wish in wishes(hosted).items() if wish > until})
    end = moment_in_words(until, hosted.settings.time_zone)
    text = f"{'The GM' if by_gm else 'The table'} agreed to a break until {end}."
    pauses.stop(hosted, PauseReason.BREAK, text, until=until, by_gm=by_gm)


def _save(hosted: HostedGame, by_seat: Mapping[str, float]) -> None:
    by_link = {link: wish for seat, wish in by_seat.items() if (link := hosted.seats[seat].link_hash)}
    hosted.save_record(replace(hosted.record, break_wishes=FrozenDict(by_link)))


def _announce(hosted: HostedGame, seat: str, words: str, about: Collection[str] = ()) -> None:
    latest = hosted.repository.events.latest(hosted.id, since=hosted.now - _HOUR)
    if sum(kind == EventKind.BREAK for kind, _ in latest) < MOST_EVENTS_IN_AN_HOUR:
        log.write(hosted, EventKind.BREAK, f"The player of {seats.title(hosted, seat)} {words}.", about=about)
