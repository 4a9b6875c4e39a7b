"""Forecasts a GM's command by rehearsing it and comparing the game, so that no rule is written twice."""

from collections.abc import Callable
from dataclasses import dataclass

from raspad.game.orders import absences
from raspad.game.present import state_of
from raspad.hosting.bots import bot_seats
from raspad.hosting.game import clock, orders, seats
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.turns import silence


@dataclass(frozen=True, slots=True)
class Judging:
    """Whom a judging would go ahead without. Each is a list of people's powers."""

    left_out: list[str]  # they have sent no orders, and get none
    left_to_bots: list[str]  # they have sent no orders, and a bot stands in
    not_ready: list[str]  # their orders count as they stand


@dataclass(frozen=True, slots=True)
class Forecast:
    note: str | None  # the command's own words for what it did
    is_over: bool
    paused: bool
    deadline: float | None  # in a pause, what resuming at once would make it
    moves_deadline: bool
    no_longer_ready: list[str]
    judging: Judging | None  # if the phase would be judged at once
    only_bots_left: bool
    changes_nothing: bool


def of_command(rehearsal: HostedGame, command: Callable[[], str | None], *, judges: bool = False) -> Forecast:
    """Run a command in a game from `Host.rehearsing`, and say what it did. With `judges`, the GM would then judge."""
    deadline_before, ready_before = _deadline(rehearsal), _ready(rehearsal)
    events_before = rehearsal.repository.events.count(rehearsal.id)
    note = command()
    deadline, ready = _deadline(rehearsal), _ready(rehearsal)
    is_judged = judges or _is_due(rehearsal)
    return Forecast(
        note=note,
        is_over=rehearsal.is_over,
        paused=rehearsal.record.stage.is_paused,
        deadline=deadline,
        moves_deadline=deadline != deadline_before,
        no_longer_ready=[power for power in ready_before if power not in ready],
        judging=_judging(rehearsal) if is_judged else None,
        only_bots_left=all(seats.is_bot(rehearsal, power) for power in _played_survivors(rehearsal)),
        changes_nothing=not judges and rehearsal.repository.events.count(rehearsal.id) == events_before,
    )


def _deadline(hosted: HostedGame) -> float | None:
    return clock.deadline_on_resuming(hosted) if clock.has_clock(hosted) else None


def _is_due(hosted: HostedGame) -> bool:
    due = clock.judging_time(hosted)
    return due is not None and due <= hosted.now and not silence.keeps_from_judging(hosted)


def _played_survivors(hosted: HostedGame) -> list[str]:
    return [power for power in hosted.summary.survivors if seats.seat_of(hosted, power)]


def _ready(hosted: HostedGame) -> list[str]:
    """List the powers that are ready. An exile can only have voted, so it is left out."""
    sent = hosted.orders()
    return [power for power in hosted.summary.survivors if power in sent and sent[power].ready]


def _judging(hosted: HostedGame) -> Judging:
    game = hosted.present()
    orders.put_into(hosted, game)
    people = seats.waited_for(hosted)
    missed = absences.missed(game.situation, state_of(game).filed, state_of(game).carried)
    silent = [power for power in people if power in missed]
    has_stand_ins = bot_seats.stands_in(hosted)
    accounted_for = {*silent, *_ready(hosted)}
    return Judging(
        left_out=[] if has_stand_ins else silent,
        left_to_bots=silent if has_stand_ins else [],
        not_ready=[power for power in people if power not in accounted_for],
    )
