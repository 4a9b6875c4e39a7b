"""The bots that bargain: `Bargainer`, and the weaker and quicker `FaithfulStrategist`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from raspad.bots.bargaining.answers import answer
from raspad.bots.bargaining.appraisal import Appraisal, ImaginedTurns, search
from raspad.bots.bargaining.duties import Deal, Duties, Plan
from raspad.bots.bargaining.offers import offers
from raspad.bots.bargaining.trust import deals_in
from raspad.bots.deals import Answer, Offer
from raspad.bots.protocol import View
from raspad.bots.search import Searcher
from raspad.bots.strategist.bot import Strategist
from raspad.model.orders import Order
from raspad.model.vote import Vote

USUAL_TEMPTATION = 1.0
TALKING_EFFORT = 200


@dataclass(frozen=True)  # with slots, a subclass could not set attributes of its own
class Bargainer:
    """A searcher that makes and answers proposals. It breaks its word for a gain of more than `temptation` VP.

    With `even_pace` it weighs a betrayal even when it has no deal, so that its time does not show whether it has one.
    """

    searcher: Searcher = Searcher()  # noqa: RUF009 (it is frozen)
    temptation: float = USUAL_TEMPTATION
    even_pace: bool = False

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
        plan = search(self.searcher, view, deals, deals) if deals else self.searcher.orders(view)
        if view.position.phase.is_movement and (deals or self.even_pace):  # no step of Favor is worth a betrayal
            plan = self._betrayal(view, deals, plan) or plan
        return list(plan)

    def _betrayal(self, view: View, deals: Sequence[Deal], faithful: Plan) -> Plan | None:
        """Return a plan that betrays one partner, picked by chance, if that gains more than `temptation`."""
        imagined = ImaginedTurns(view, self.searcher.effort, around=[view.power])
        appraisal = Appraisal(imagined, view.power, deals, faithful)
        victim = view.random.choice(deals).partner if deals else None
        kept = [deal for deal in deals if deal.partner != victim]
        stab = appraisal.planned(kept, deals)
        if_faithful = max(appraisal.worth(faithful, deals, deals), appraisal.worth(stab, deals, deals))
        is_worth_it = appraisal.worth(stab, kept, deals) > if_faithful + self.temptation
        return stab if deals and is_worth_it else None


@dataclass(frozen=True, slots=True)
class FaithfulStrategist:
    """Talks as a bargainer does, and gives the strategist's orders, changed only so as to keep its word."""

    def talk(self, view: View) -> list[Offer | Answer]:
        return Bargainer(Searcher(TALKING_EFFORT)).talk(view)

    def orders(self, view: View) -> list[Order | Vote]:
        plan = Strategist().orders(view)
        deals = deals_in(view, view.position.phase)
        return Duties(view.situation, view.power, deals).honoured(plan) if deals else list(plan)
