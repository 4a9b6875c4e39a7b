"""Plays one game between bots: they talk, they order, and the phase is judged."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import cast

from raspad.bots.deals import Answer, Exchange, Offer, is_time_to_bargain
from raspad.bots.protocol import Bot, Talker, View, order_for, view_for
from raspad.bots.simulation.faults import Faults
from raspad.game import Game
from raspad.game.present import credit_to_bot
from raspad.model.errors import RaspadError
from raspad.model.frozen import EMPTY

ROUNDS = 2  # rounds of talk in a phase; the last has only answers


def play(
    game: Game, bots: Mapping[str, Bot], years: int, seed: object = 0, *, press: list[Exchange] | None = None
) -> None:
    """Play on until the game ends, or this many years have passed. A bot's error is raised.

    Bots that have `talk` bargain before each movement, and each Winter with embassies. What they say is added to
    `press`, which a later call can take.
    """
    play_counting_faults(game, bots, years, seed, [] if press is None else press, EMPTY)


def play_counting_faults(
    game: Game, bots: Mapping[str, Bot], years: int, seed: object, press: list[Exchange], faults: Mapping[str, Faults]
) -> None:
    """Play as `play` does. A power in `faults` has its faults counted there, and holds if its bot gives no order."""
    stop = game.position.phase.year + years
    anyone_talks = any(hasattr(bot, "talk") for bot in bots.values())
    while not game.outcome and game.position.phase.year < stop:
        if anyone_talks and is_time_to_bargain(game.situation):
            hold_talks(game, bots, press, seed, faults)
        for power in game.awaited:
            with counting_errors(game, power, faults):
                back = order_for(game, power, bots[power], seed, press)
                if power in faults:
                    faults[power].add_lines(_where(game, power), back)
            if power in faults and power not in game.submissions:
                game.submit("All hold", power)
                credit_to_bot(game, power)
        game.judge()


@contextmanager
def counting_errors(game: Game, power: str, faults: Mapping[str, Faults]) -> Iterator[None]:
    """Count an error of this power's bot, and go on. If the power is not in `faults`, the error is raised."""
    try:
        yield
    except (Exception, SystemExit) as error:
        if power not in faults:
            raise
        faults[power].add_error(_where(game, power), error)


def _where(game: Game, power: str) -> str:
    return f"{game.phase}, as {game.variant.powers[power].name}"


def hold_talks(
    game: Game, bots: Mapping[str, Bot], press: list[Exchange], seed: object = 0, faults: Mapping[str, Faults] = EMPTY
) -> None:
    """Run one phase's rounds of talk. The bots speak one after another, and a different one begins each year."""
    talkers = {power: cast(Talker, bots[power]) for power in game.awaited if hasattr(bots[power], "talk")}
    if len(talkers) < 2:
        return
    powers = list(talkers)
    first = game.position.phase.year % len(powers)
    for round_ in range(1, ROUNDS + 1):
        listeners = powers if round_ < ROUNDS else []
        for power in powers[first:] + powers[:first]:
            view = view_for(game, power, None if seed is None else f"{seed}/talk {round_}", press, listeners)
            if view.listeners or view.unanswered:
                with counting_errors(game, power, faults):
                    _record(view, talkers[power].talk(view), press)


def _record(view: View, said: Iterable[Offer | Answer], press: list[Exchange]) -> None:
    waiting = view.unanswered
    for message in said:
        match message:
            case Offer(to, proposal):
                if to not in view.listeners:
                    raise RaspadError(f"{view.power} made an offer to {to!r}, who is not in `view.listeners`")
                press.append(Exchange(view.position.phase, view.power, to, proposal))
            case Answer(exchange, yes, reason):
                if exchange not in waiting:
                    raise RaspadError(f"{view.power} answered a proposal that is not in `view.unanswered`")
                waiting.remove(exchange)
                press[press.index(exchange)] = exchange._replace(accepted=bool(yes), reason=reason)
            case _:
                raise RaspadError(f"{view.power}'s `talk` gave {message!r}, which is neither an Offer nor an Answer")
