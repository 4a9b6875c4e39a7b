"""What a deal is worth to one party. Every price comes from the same imagined turns, so that luck cancels out."""

import random
from collections.abc import Sequence
from functools import cached_property
from statistics import fmean

from raspad.bots.bargaining.duties import Deal, Duties, Plan
from raspad.bots.bargaining.terms import common_foes
from raspad.bots.outlook import Outlook
from raspad.bots.protocol import View
from raspad.bots.search import Searcher
from raspad.bots.search.rehearsal import Rehearsal
from raspad.bots.search.valuation import Valuation
from raspad.bots.strategist import Strategist
from raspad.model.orders import Vote

EFFORT_SHARE = 0.125  # of the bot's own, for each plan that it makes only to price a deal
EFFORT_PER_TURN = 40
FEWEST_TURNS = 4
MOST_TURNS = 12
PLANS_FOR_A_RIVAL = 2
WORTH_OF_A_FRONT = 0.3  # against a leader: the lasting peace that one imagined turn cannot show


class Imagination:
    """Turns that might be played in this position, made from what is public."""

    def __init__(self, view: View, effort: int) -> None:
        self.sit = view.situation
        self.searcher = Searcher(max(1, int(effort * EFFORT_SHARE)))
        self.rehearsal = Rehearsal(view.game())
        self._seed = view.random.getrandbits(64)
        self._count = min(MOST_TURNS, max(FEWEST_TURNS, effort // EFFORT_PER_TURN))

    def seat(self, power: str, purpose: object = "") -> View:
        return View(power, self.sit, random.Random(f"{self._seed}/{power}/{purpose}"))

    def usual_plan(self, power: str, number: int = 0) -> Plan:
        return Strategist().orders(self.seat(power, number))

    @cached_property
    def turns(self) -> list[dict[str, Plan]]:
        chance = random.Random(self._seed)
        count = max(PLANS_FOR_A_RIVAL, self._count // 3)
        plans = {power: [self.usual_plan(power, n) for n in range(count)] for power in self.sit.survivors()}
        return [{power: chance.choice(usual) for power, usual in plans.items()} for _ in range(self._count)]


def search(searcher: Searcher, view: View, kept: Sequence[Deal], expected: Sequence[Deal]) -> Plan:
    """The searcher's plan that honours the deals in `kept`, and counts on its partners in those `expected`."""
    duties = Duties(view.situation, view.power, kept)
    given: dict[str, Plan] = {duties.power: duties.promised}
    for theirs in partners_duties(duties, expected):
        given[theirs.power] = _foreseen(theirs, view.random)
    against = duties.foes[0] if duties.foes else None
    return duties.honoured(searcher.deliberate(view, given, kept_empty=duties.closed, against=against).orders)


def partners_duties(own: Duties, deals: Sequence[Deal]) -> list[Duties]:
    found = []
    for partner in dict.fromkeys(deal.partner for deal in deals):
        owed = [Deal(own.power, deal.proposal) for deal in deals if deal.partner == partner]
        found.append(Duties(own.sit, partner, owed))
    return found


def _foreseen(duties: Duties, chance: random.Random) -> Plan:
    """What a partner promised, and likely orders for its units beside the provinces that it is to stay out of."""
    sit, closed = duties.sit, duties.closed
    beside = [unit.province for unit in sit.forces(duties.power) if closed & sit.board.touch[unit.kind][unit.location]]
    if not beside:
        return duties.promised
    likely = duties.honoured(Strategist().orders(View(duties.power, sit, chance)))
    free = [at for at in beside if at not in duties.orders]
    return [*duties.promised, *(order for order in likely if not isinstance(order, Vote) and order.at in free)]


class Appraisal:
    """One power's prices, on top of the deals that it has already."""

    def __init__(self, imagination: Imagination, power: str, deals: Sequence[Deal] = ()) -> None:
        self._imagination = imagination
        self.sit = imagination.sit
        self.power = power
        self.deals = deals
        self.outlook = Outlook(imagination.seat(power))
        self._valuation = Valuation(self.outlook)
        self.plan = self.planned(deals, deals)

    def planned(self, kept: Sequence[Deal], expected: Sequence[Deal]) -> Plan:
        return search(self._imagination.searcher, self._imagination.seat(self.power), kept, expected)

    def worth(self, plan: Plan, kept: Sequence[Deal], expected: Sequence[Deal]) -> float:
        """Of this plan, once it honours the deals in `kept`, if its partners honour those `expected`."""
        duties = Duties(self.sit, self.power, kept)
        own = duties.honoured(plan)
        partners = partners_duties(duties, expected)
        worths = []
        for turn in self._imagination.turns:
            theirs = {partner.power: partner.honoured(turn.get(partner.power, ())) for partner in partners}
            worths.append(self._valuation.worth(self._imagination.rehearsal.play(turn | theirs | {self.power: own})))
        return fmean(worths)

    @cached_property
    def _worth_as_it_is(self) -> float:
        return self.worth(self.plan, self.deals, self.deals)

    def gain(self, deal: Deal, trust: float = 1, *, replanning: bool = False) -> float:
        """In about VP. What it could have by doing its own part unasked is no gain from the deal."""
        both = [*self.deals, deal]
        plans = [self.plan, self.planned(both, both)] if replanning else [self.plan]
        if_kept = max(self.worth(plan, both, both) for plan in plans)
        if_betrayed = max(self.worth(plan, both, self.deals) for plan in plans)
        if self._is_a_new_front(deal):
            if_kept += WORTH_OF_A_FRONT
        return trust * if_kept + (1 - trust) * if_betrayed - max(self._worth_as_it_is, if_betrayed)

    def _is_a_new_front(self, deal: Deal) -> bool:
        has_one = any(old.partner == deal.partner and old.proposal.against for old in self.deals)
        return not has_one and deal.proposal.against in common_foes(self.sit, self.power, deal.partner)
