"""Plays one game between bots: they talk, they order, and the phase is judged."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from raspad.bots.asking import Outcome, ask_all
from raspad.bots.deals import Exchange, is_time_to_bargain
from raspad.bots.journal import Journal, Meter, RunStopped, metered
from raspad.bots.messages import SentMessage
from raspad.bots.protocol import Bot, View, submit_as_bot, view_for
from raspad.bots.simulation.faults import ERRORS, Faults
from raspad.bots.talks import checked
from raspad.game import Game
from raspad.judge.phases.turn import has_choice
from raspad.model.errors import RaspadError
from raspad.model.frozen import EMPTY
from raspad.model.phase import Phase

ROUNDS = 2  # rounds of talk in a phase; no offer can be made in the last
MOST_ROUNDS = 20


def play(
    game: Game,
    bots: Mapping[str, Bot],
    years: int,
    seed: object = 0,
    *,
    rounds: int = ROUNDS,
    press: list[Exchange] | None = None,
    messages: list[SentMessage] | None = None,
    journals: dict[str, Journal] | None = None,
) -> None:
    """Play on until the game ends, or this many years have passed. A bot's error is raised.

    Bots that have `talk` do so before each movement, and each Winter with embassies. Their proposals are added to
    `press`, their messages to `messages`, and their notes and calls to `journals`. A later call can take all three.
    """
    Table(
        game,
        bots,
        seed,
        rounds,
        press=[] if press is None else press,
        messages=[] if messages is None else messages,
        journals={} if journals is None else journals,
    ).play(years)


def require_rounds(rounds: int) -> None:
    if not (isinstance(rounds, int) and 0 <= rounds <= MOST_ROUNDS):
        raise RaspadError(f"`rounds` must be a whole number from 0 to {MOST_ROUNDS}, not {rounds!r:.40}")


@dataclass
class Table:
    """A game between bots, and all that they have said and noted. To carry a game on, give it an earlier table's.

    A power in `faults` has its faults counted there, and holds if its bot gives no order. Any other's error is raised.
    """

    game: Game
    bots: Mapping[str, Bot]
    seed: object = 0
    rounds: int = ROUNDS
    faults: Mapping[str, Faults] = EMPTY
    meters: Mapping[str, Meter] = EMPTY
    press: list[Exchange] = field(default_factory=list)
    messages: list[SentMessage] = field(default_factory=list)
    journals: dict[str, Journal] = field(default_factory=dict)
    held: set[tuple[Phase, str]] = field(default_factory=set)  # where a power held because its `orders` failed

    def __post_init__(self) -> None:
        require_rounds(self.rounds)
        for power in self.bots:
            self.journals.setdefault(power, Journal())

    def play(self, years: int) -> None:
        """Play on until the game ends, or this many years have passed."""
        stop = self.game.position.phase.year + years
        while not self.game.outcome and self.game.position.phase.year < stop:
            self.play_phase()

    def play_phase(self) -> None:
        """Let the bots talk and order, and judge the phase."""
        with metered({self.journals[power]: meter for power, meter in self.meters.items()}):
            self.hold_talks()
            self._take_orders()
        self.game.judge()

    def hold_talks(self) -> None:
        """Run this phase's rounds of talk. In each, all think at once, and hear the others only in the next."""
        talkers = self._talkers()
        for round_ in range(1, self.rounds + 1) if len(talkers) > 1 else ():
            seed = None if self.seed is None else f"{self.seed}/talk {round_}"
            listeners = talkers if round_ < self.rounds else []
            views = [
                self._view(power, seed, listeners=listeners, talkers=talkers, round=round_, rounds=self.rounds)
                for power in talkers
            ]
            if 1 < round_ == self.rounds:
                views = [view for view in views if _has_something_to_answer(view)]
            for view, outcome in zip(views, self._ask("talk", views), strict=True):
                with counting_errors(self.game, view.power, self.faults):
                    self._record(view, outcome.result())

    def _talkers(self) -> list[str]:
        """List who talks in this phase. That rests on public facts, and never on who has sent orders ahead."""
        sit = self.game.situation
        if not is_time_to_bargain(sit):
            return []
        able = [power for power in sit.variant.players if hasattr(self.bots.get(power), "talk")]
        return [power for power in able if has_choice(sit, power)]

    def _record(self, view: View, said: object) -> None:
        talk, press = checked(view, said), self.press
        self.messages.extend(talk.messages)
        for exchange, yes, reason in talk.answers:
            press[press.index(exchange)] = exchange._replace(accepted=yes, reason=reason)
        press.extend(Exchange(view.position.phase, view.power, to, proposal) for to, proposal in talk.offers)
        for error in talk.errors:
            if view.power not in self.faults:
                raise error
            self.faults[view.power].add(ERRORS, f"{_where(self.game, view.power)}: {error}")

    def _take_orders(self) -> None:
        game, faults = self.game, self.faults
        views = [self._view(power, self.seed) for power in game.awaited]
        for view, outcome in zip(views, self._ask("orders", views), strict=True):
            power, back = view.power, None
            with counting_errors(game, power, faults):
                back = submit_as_bot(game, power, outcome.result())
            if power not in faults:
                continue
            if back is None:
                self.held.add((game.position.phase, power))
            else:
                faults[power].add_lines(_where(game, power), back)
            if power not in game.submissions:
                submit_as_bot(game, power, None)

    def _view(self, power: str, seed: object, **talk: Any) -> View:
        if power not in self.bots:
            raise RaspadError(f"there is no bot for {power}, which has to order in {self.game.phase}")
        journal = self.journals[power]
        return view_for(self.game, power, seed, self.press, messages=self.messages, journal=journal, **talk)

    def _ask(self, method: str, views: Sequence[View]) -> list[Outcome]:
        def call(view: View) -> Any:
            return getattr(self.bots[view.power], method)(view)

        return ask_all(call, views)


def _has_something_to_answer(view: View) -> bool:
    """Return whether a proposal waits for this seat, or the round before brought it a message."""
    before = (view.position.phase, view.round - 1)
    heard = any((each.phase, each.round) == before and each.sender != view.power for each in view.messages)
    return heard or bool(view.unanswered)


@contextmanager
def counting_errors(game: Game, power: str, faults: Mapping[str, Faults]) -> Iterator[None]:
    """Count an error of this power's bot, and go on. If the power is not in `faults`, the error is raised."""
    try:
        yield
    except (Exception, SystemExit) as error:
        if power not in faults or isinstance(error, RunStopped):
            raise
        faults[power].add_error(_where(game, power), error)


def _where(game: Game, power: str) -> str:
    return f"{game.phase}, as {game.variant.powers[power].name}"
