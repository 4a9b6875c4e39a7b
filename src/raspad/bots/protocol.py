"""Defines what a bot must do, and what it may see."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from raspad.advice.readback import ReadBack
from raspad.bots.deals import MEMORY_YEARS, Answer, Exchange, Offer, PastPhase
from raspad.game import Game, Orders
from raspad.game.orders import legal
from raspad.game.present import credit_to_bot
from raspad.game.step import Step
from raspad.judge import choices
from raspad.judge.situation import Situation
from raspad.model.frozen import EMPTY, FrozenDict
from raspad.model.orders import Order
from raspad.model.phase import Phase
from raspad.model.position import Position


@dataclass(frozen=True, slots=True)
class View:
    """All that one power's bot may know. It gives no access to submissions, votes or other powers' press."""

    power: str
    situation: Situation
    random: random.Random
    press: Sequence[Exchange] = ()  # the power's recent proposals, sent and received, oldest first
    past: Mapping[Phase, PastPhase] = EMPTY  # the judged phases in which the power had a deal
    listeners: Sequence[str] = ()  # the powers that it may make an offer to now

    @property
    def unanswered(self) -> list[Exchange]:
        """List this phase's proposals that the power has yet to answer."""
        now = self.position.phase
        return [each for each in self.press if each.phase == now and each.to == self.power and each.accepted is None]

    @property
    def position(self) -> Position:
        return self.situation.position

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
    def orders(self, view: View) -> Orders:
        """Return orders and votes for this phase, as text or values. Use `view.random`, so that games repeat."""


@runtime_checkable
class Talker(Bot, Protocol):
    def talk(self, view: View) -> Iterable[Offer | Answer]:
        """Return answers to `view.unanswered`, and any new offers. It may be called several times in a phase."""


def view_for(
    game: Game, power: str, seed: object = None, press: Iterable[Exchange] = (), listeners: Iterable[str] = ()
) -> View:
    """Build the view of what this power may know. Only the power's own exchanges are taken from `press`."""
    return view_in(game.situation, power, seed, press, listeners, lambda phases: game.history)


def view_in(
    sit: Situation,
    power: str,
    seed: object,
    press: Iterable[Exchange],
    listeners: Iterable[str],
    steps_of: Callable[[set[Phase]], Iterable[Step]],
) -> View:
    """Build a view without a `Game`. `steps_of` returns steps that include those of the phases asked for."""
    variant = sit.variant
    if (known := variant.as_known(sit.position.phase)) is not variant:
        sit = Situation(known, sit.position)
    power = variant.player(power)
    chance = random.Random(None if seed is None else f"{seed}/{sit.phase}/{power}")
    if not (press or listeners):
        return View(power, sit, chance)
    since = sit.phase.year - MEMORY_YEARS
    own = tuple(each for each in press if power in (each.sender, each.to) and since <= each.phase.year)
    dealt_in = {each.phase for each in own if each.accepted and each.phase < sit.phase}
    past = _past(steps_of(dealt_in), dealt_in) if dealt_in else EMPTY
    return View(power, sit, chance, own, past, tuple(other for other in listeners if other != power))


def _past(history: Iterable[Step], phases: set[Phase]) -> Mapping[Phase, PastPhase]:
    steps = [step for step in history if step.is_judged and step.position.phase in phases]
    return FrozenDict(
        {step.position.phase: PastPhase(step.position, step.published().report["orders"]) for step in steps}
    )


def order_for(game: Game, power: str, bot: Bot, seed: object = None, press: Iterable[Exchange] = ()) -> ReadBack:
    """Let a bot submit for a power. The same seed gives the same orders; None gives unforeseeable ones."""
    view = view_for(game, power, seed, press)
    back = game.submit(bot.orders(view) or "All hold", view.power)
    credit_to_bot(game, view.power)
    return back
