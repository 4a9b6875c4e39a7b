"""The bots that bargain: `Bargainer`, and the weaker and quicker `FaithfulStrategist`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from raspad.bots.bargaining.answers import answer
from raspad.bots.bargaining.appraisal import Appraisal, ImaginedTurns, search
from raspad.bots.bargaining.duties import Deal, Duties
from raspad.bots.bargaining.offers import offers
from raspad.bots.bargaining.trust import deals_in
from raspad.bots.deals import Answer, Offer
from raspad.bots.protocol import View
from raspad.bots.search import Searcher
from raspad.bots.strategist.bot import Strategist
from raspad.model.orders import Order, Vote

USUAL_TEMPTATION = 1.0
TALKING_EFFORT = 200


@dataclass(frozen=True, slots=True)
class Bargainer:
    """A searcher that makes and answers proposals. It breaks its word for a gain of more than `temptation` VP."""

    searcher: Searcher = Searcher()  # noqa: RUF009 (it is frozen)
    temptation: float = USUAL_TEMPTATION

    def talk(self, view: View) -> list[Offer | Answer]:
        imagined = ImaginedTurns(view, self.searcher.effort)
        said: list[Offer | Answer] = []
        for exchange in view.unanswered:
            reply = answer(view, exchange, imagined)
            said.append(reply)
            press = list(view.press)  # each answer joins this, so that what the bot says next fits with it
            press[press.index(exchange)] = exchange._replace(accepted=reply.yes, reason=reply.reason)
            view = replace(view, press=press)
        return [*said, *offers(view, imagined)]

    def orders(self, view: View) -> list[Order | Vote]:
        """Return orders that keep the deals worth keeping. With no deals, they are the searcher's orders."""
        deals = deals_in(view, view.position.phase)
        if not deals or not view.position.phase.is_movement:
            return self.searcher.orders(view)
        return list(search(self.searcher, view, self._deals_to_keep(view, deals), deals))

    def _deals_to_keep(self, view: View, deals: Sequence[Deal]) -> Sequence[Deal]:
        """Choose which deals to keep. The bot betrays at most one partner in a phase."""
        appraisal = Appraisal(ImaginedTurns(view, self.searcher.effort), view.power, deals)
        plans = [appraisal.plan, appraisal.planned([], deals)]

        def worth(kept: Sequence[Deal]) -> float:
            return max(appraisal.worth(plan, kept, deals) for plan in plans)

        partners = dict.fromkeys(deal.partner for deal in deals)
        betrayal = max(([deal for deal in deals if deal.partner != victim] for victim in partners), key=worth)
        return betrayal if worth(betrayal) > worth(deals) + self.temptation else deals


@dataclass(frozen=True, slots=True)
class FaithfulStrategist:
    """Talks as a bargainer does, and gives the strategist's orders, changed only so as to keep its word."""

    def talk(self, view: View) -> list[Offer | Answer]:
        return Bargainer(Searcher(TALKING_EFFORT)).talk(view)

    def orders(self, view: View) -> list[Order | Vote]:
        plan = Strategist().orders(view)
        deals = deals_in(view, view.position.phase)
        return Duties(view.situation, view.power, deals).honoured(plan) if deals else list(plan)
