"""Defines what a bot must do, and what it may see."""

import random
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, runtime_checkable

from raspad.advice.readback import ReadBack
from raspad.bots import description
from raspad.bots.asking import ask
from raspad.bots.deals import MEMORY_YEARS, Answer, Exchange, Offer, PastPhase
from raspad.bots.description import LIMIT, PARTS, LastTurn
from raspad.bots.journal import Journal
from raspad.bots.messages import Message, SentMessage
from raspad.bots.sealed import Sealed
from raspad.game import Game, Orders
from raspad.game.orders import legal
from raspad.game.present import credit_to_bot, state_of
from raspad.game.step import Step, judged_backwards
from raspad.judge import choices
from raspad.judge.situation import Situation
from raspad.model.frozen import EMPTY, FrozenDict
from raspad.model.orders import Order
from raspad.model.phase import Phase
from raspad.model.position import Position

Said = Iterable[Message | Offer | Answer]


@dataclass(frozen=True, slots=True)
class View:
    """All that one power's bot may know. It gives no access to other powers' orders, votes, press or notes."""

    power: str
    situation: Situation
    random: random.Random
    press: Sequence[Exchange] = ()  # the power's recent proposals, sent and received, oldest first
    past: Mapping[Phase, PastPhase] = EMPTY  # the judged phases in which the power had a deal
    listeners: Sequence[str] = ()  # the powers that it may make an offer to now
    messages: Sequence[SentMessage] = ()  # the recent ones that it sent or was sent, and public ones, oldest first
    talkers: Sequence[str] = ()  # the other powers that talk in this phase
    round: int = 0  # of talk, from 1; 0 when it is time to order
    rounds: int = 0
    journal: Journal = field(default_factory=Journal)
    _last_turn: Callable[[], LastTurn] = field(default=LastTurn, repr=False)

    @property
    def unanswered(self) -> list[Exchange]:
        """List this phase's proposals that the power has yet to answer."""
        now = self.position.phase
        return [each for each in self.press if each.phase == now and each.to == self.power and each.accepted is None]

    @property
    def position(self) -> Position:
        return self.situation.position

    @property
    def last_turn(self) -> LastTurn:
        """The public reports from the last movement on, and this power's own votes in it."""
        return self._last_turn()

    def describe(self, *, parts: Iterable[str] = PARTS, limit: int = LIMIT) -> str:
        """Put the rules and this power's situation into words, in at most `limit` characters."""
        return description.describe(self.situation, self.power, self.last_turn, parts=parts, limit=limit)

    def game(self) -> Game:
        """Return a game at this position, with the same board and house rules, in which to look ahead."""
        return Game.trial(self.situation.variant, self.position)

    def choices(self, *, relevant: bool = False) -> dict[str, Sequence[Order]]:
        return choices.order_choices(self.situation, self.power, relevant=bool(relevant))

    def vote_choices(self, *, relevant: bool = False) -> dict[str, Sequence[Order]]:
        return choices.vote_choices(self.situation, self.power, relevant=bool(relevant))

    def legal_orders(self) -> dict[str, list[str]]:
        return legal.legal_orders(self.situation, self.power)

    def legal_votes(self) -> dict[str, list[str]]:
        return legal.legal_votes(self.situation, self.power)


class Bot(Protocol):
    def orders(self, view: View) -> Orders | Awaitable[Orders]:
        """Return orders and votes for this phase, as text or values. Use `view.random`, so that games repeat."""


@runtime_checkable
class Talker(Bot, Protocol):
    def talk(self, view: View) -> Said | Awaitable[Said]:
        """Return messages, offers, and answers to `view.unanswered`. It is called once in each round."""


def view_for(
    game: Game,
    power: str,
    seed: object = None,
    press: Iterable[Exchange] = (),
    listeners: Iterable[str] = (),
    *,
    messages: Iterable[SentMessage] = (),
    journal: Journal | None = None,
    talkers: Iterable[str] = (),
    round: int = 0,
    rounds: int = 0,
) -> View:
    """Build the view of what this power may know. Only what it has seen is taken from `press` and `messages`."""
    power, last = game.variant.player(power), state_of(game).last
    return view_in(
        game.situation,
        power,
        seed,
        press,
        listeners,
        lambda phases: game.history,
        messages=messages,
        journal=journal,
        talkers=talkers,
        round=round,
        rounds=rounds,
        last_turn=Sealed(lambda: description.last_turn(judged_backwards(last), power)),  # reports are slow to make
    )


def view_in(
    sit: Situation,
    power: str,
    seed: object,
    press: Iterable[Exchange],
    listeners: Iterable[str],
    steps_of: Callable[[set[Phase]], Iterable[Step]],
    *,
    messages: Iterable[SentMessage] = (),
    journal: Journal | None = None,
    talkers: Iterable[str] = (),
    round: int = 0,
    rounds: int = 0,
    last_turn: Callable[[], LastTurn] = LastTurn,
) -> View:
    """Build a view without a `Game`. `steps_of` returns steps that include those of the phases asked for."""
    variant = sit.variant
    if (known := variant.as_known(sit.position.phase)) is not variant:
        sit = Situation(known, sit.position)
    power = variant.player(power)
    chance = random.Random(None if seed is None else f"{seed}/{sit.phase}/{power}")
    journal = journal or Journal()
    if not (press or listeners or messages or talkers):
        return View(power, sit, chance, round=round, rounds=rounds, journal=journal, _last_turn=last_turn)
    since = sit.phase.year - MEMORY_YEARS
    own = tuple(each for each in press if power in (each.sender, each.to) and since <= each.phase.year)
    dealt_in = {each.phase for each in own if each.accepted and each.phase < sit.phase}
    return View(
        power,
        sit,
        chance,
        press=own,
        past=_past(steps_of(dealt_in), dealt_in) if dealt_in else EMPTY,
        listeners=tuple(other for other in listeners if other != power),
        messages=tuple(each for each in messages if since <= each.phase.year and each.is_seen_by(power)),
        talkers=tuple(other for other in talkers if other != power),
        round=round,
        rounds=rounds,
        journal=journal,
        _last_turn=last_turn,
    )


def _past(history: Iterable[Step], phases: set[Phase]) -> Mapping[Phase, PastPhase]:
    steps = [step for step in history if step.is_judged and step.position.phase in phases]
    return FrozenDict(
        {step.position.phase: PastPhase(step.position, step.published().report["orders"]) for step in steps}
    )


def order_for(
    game: Game,
    power: str,
    bot: Bot,
    seed: object = None,
    press: Iterable[Exchange] = (),
    *,
    messages: Iterable[SentMessage] = (),
    journal: Journal | None = None,
) -> ReadBack:
    """Let a bot submit for a power. The same seed gives the same orders; None gives unforeseeable ones."""
    view = view_for(game, power, seed, press, messages=messages, journal=journal)
    return submit_as_bot(game, view.power, ask(bot.orders, view))


def submit_as_bot(game: Game, power: str, orders: Orders | None) -> ReadBack:
    """Submit what a bot returned. With no orders, its units hold."""
    back = game.submit(orders or "All hold", power)
    credit_to_bot(game, power)
    return back
