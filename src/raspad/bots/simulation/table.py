"""Plays one game between bots: they talk, they order, and the phase is judged."""

from collections.abc import Iterable, Mapping
from typing import cast

from raspad.bots.deals import Answer, Exchange, Offer, is_time_to_bargain
from raspad.bots.protocol import Bot, Talker, View, order_for, view_for
from raspad.game import Game
from raspad.model.errors import RaspadError

ROUNDS = 2  # rounds of talk in a phase; the last has only answers


def play(
    game: Game, bots: Mapping[str, Bot], years: int, seed: object = 0, *, press: list[Exchange] | None = None
) -> None:
    """Play on until the game ends, or this many years have passed.

    Bots that have `talk` bargain before each movement, and each Winter with embassies. What they say is added to
    `press`, which a later call can take.
    """
    press = [] if press is None else press
    stop = game.position.phase.year + years
    anyone_talks = any(hasattr(bot, "talk") for bot in bots.values())
    while not game.outcome and game.position.phase.year < stop:
        if anyone_talks and is_time_to_bargain(game.situation):
            hold_talks(game, bots, press, seed)
        for power in game.awaited:
            order_for(game, power, bots[power], seed, press)
        game.judge()


def hold_talks(game: Game, bots: Mapping[str, Bot], press: list[Exchange], seed: object = 0) -> None:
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
