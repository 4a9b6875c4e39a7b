"""What a bot is, and what it may see."""

import random
from dataclasses import dataclass
from typing import Protocol

from raspad.advice.readback import ReadBack
from raspad.game import Game, Orders
from raspad.judge import choices
from raspad.judge.situation import Situation
from raspad.model.position import Position


@dataclass(frozen=True, slots=True)
class View:
    """One power's seat at the table. It leads to no submission, vote or history."""

    power: str
    situation: Situation
    random: random.Random

    @property
    def position(self) -> Position:
        return self.situation.position

    def game(self) -> Game:
        """This position, on the same board and with the same house rules, to look ahead in."""
        return Game(self.situation.variant, self.position)

    def legal_orders(self) -> dict[str, list[str]]:
        return choices.legal_orders(self.situation, self.power)

    def legal_votes(self) -> dict[str, list[str]]:
        return choices.legal_votes(self.situation, self.power)


class Bot(Protocol):
    def orders(self, view: View) -> Orders:
        """Orders and votes for this phase, as text or values. Draw on `view.random`, so that games repeat."""


def order_for(game: Game, power: str, bot: Bot, seed: object = None) -> ReadBack:
    """Let a bot submit for a power. The same seed gives the same orders; None gives unforeseeable ones."""
    sit, variant = game.situation, game.variant
    if (known := variant.as_known(sit.position.phase)) is not variant:
        sit = Situation(known, sit.position)
    power = variant.player(power)
    chance = random.Random(None if seed is None else f"{seed}/{game.phase}/{power}")
    back = game.submit(bot.orders(View(power, sit, chance)) or "All hold", power)
    game.credit_to_bot(power)
    return back
