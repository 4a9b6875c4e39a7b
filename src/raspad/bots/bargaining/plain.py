"""A weaker bot that can still be bargained with."""

from dataclasses import dataclass

from raspad.bots.bargaining.bargainer import Bargainer
from raspad.bots.bargaining.duties import Duties
from raspad.bots.bargaining.trust import deals_in
from raspad.bots.deals import Answer, Offer
from raspad.bots.protocol import View
from raspad.bots.search import Searcher
from raspad.bots.strategist.bot import Strategist
from raspad.model.orders import Order, Vote

TALKING_EFFORT = 200


@dataclass(frozen=True, slots=True)
class FaithfulStrategist:
    """Talks as a bargainer does, and gives the strategist's orders, changed only so as to keep its word."""

    def talk(self, view: View) -> list[Offer | Answer]:
        return Bargainer(Searcher(TALKING_EFFORT)).talk(view)

    def orders(self, view: View) -> list[Order | Vote]:
        plan = Strategist().orders(view)
        deals = deals_in(view, view.position.phase)
        return Duties(view.situation, view.power, deals).honoured(plan) if deals else list(plan)
