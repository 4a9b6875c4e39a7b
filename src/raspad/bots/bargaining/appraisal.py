"""Prices a deal for one party. Every price comes from the same imagined turns, so that luck cancels out."""

import random
from collections.abc import Mapping, Sequence
from statistics import fmean

from raspad.bots.bargaining.duties import Deal, Duties, Plan, seen_by
from raspad.bots.bargaining.terms import likely_foes, neighbours
from raspad.bots.protocol import View
from raspad.bots.search import Searcher
from raspad.bots.search.trials import TrialRunner
from raspad.bots.search.valuation import Valuation
from raspad.bots.strategist.bot import Strategist
from raspad.bots.strategist.outlook import Outlook
from raspad.model.frozen import EMPTY
from raspad.model.vote import Vote

EFFORT_SHARE = 0.125  # the share of the bot's effort for each plan that it makes only to price a deal
EFFORT_PER_TURN = 40
FEWEST_TURNS = 4
MOST_TURNS = 12
PLANS_FOR_A_RIVAL = 2
TURNS_PER_QUIET_TURN = 4  # in one turn of so many the others hold, so that no price counts on a stand-off
WORTH_OF_A_FRONT = 0.3  # in VP, for a common front against a strong neighbour, whose lasting peace one turn cannot show


class ImaginedTurns:
    """Samples turns that might be played in this position, from public facts alone.

    With `around`, only those powers and their neighbours move, which is quicker. Embassies all meet on one small map.
    """

    def __init__(self, view: View, effort: int, around: Sequence[str] = ()) -> None:
        self.sit = view.situation
        self.searcher = Searcher(max(1, int(effort * EFFORT_SHARE)))
        self.runner = TrialRunner(view.game())
        self._seed = view.random.getrandbits(64)
        self._count = min(MOST_TURNS, max(FEWEST_TURNS, effort // EFFORT_PER_TURN))
        self._around = () if self.sit.phase.is_winter else around
        self._usual: dict[str, list[Plan]] = {}
        self._turns: list[dict[str, Plan]] = []

    def seat(self, power: str, purpose: object = "") -> View:
        return View(power, self.sit, random.Random(f"{self._seed}/{power}/{purpose}"))

    def usual_plans(self, power: str) -> list[Plan]:
        """List the few plans of the strategist's from which this power's part in each turn is drawn."""
        if power not in self._usual:
            count = max(PLANS_FOR_A_RIVAL, self._count // 3)
            self._usual[power] = [Strategist().orders(self.seat(power, number)) for number in range(count)]
        return self._usual[power]

    def turns(self) -> list[dict[str, Plan]]:
        if not self._turns:
            chance = random.Random(self._seed)
            near = [other for power in self._around for other in (power, *neighbours(self.sit, power))]
            movers = [power for power in self.sit.survivors() if power in near or not near]
            for number in range(self._count):
                turn = {power: chance.choice(self.usual_plans(power)) for power in movers}
                self._turns.append(turn if number % TURNS_PER_QUIET_TURN else {})
        return self._turns


def search(
    searcher: Searcher, view: View, kept: Sequence[Deal], expected: Sequence[Deal], against: str | None = None
) -> Plan:
    """Search for a plan that honours the deals in `kept`, and counts on partners to honour those in `expected`."""
    duties = Duties(view.situation, view.power, kept)
    given: dict[str, Plan] = {duties.power: duties.promised}
    for theirs in partners_duties(duties, expected):
        given[theirs.power] = _predicted(theirs, view.random)
    against = duties.foes[0] if duties.foes else against
    return duties.honoured(searcher.deliberate(view, given, kept_empty=duties.closed, against=against).orders)


def partners_duties(own: Duties, deals: Sequence[Deal]) -> list[Duties]:
    partners = dict.fromkeys(deal.partner for deal in deals)
    return [Duties(own.sit, partner, seen_by(partner, own.power, deals)) for partner in partners]


def _predicted(duties: Duties, chance: random.Random) -> Plan:
    """Predict a partner's orders: those it promised, and likely ones for its units beside provinces closed to it."""
    sit, closed = duties.sit, duties.closed
    beside = [unit.province for unit in sit.forces(duties.power) if closed & sit.board.touch[unit.kind][unit.location]]
    if not beside:
        return duties.promised
    likely = duties.honoured(Strategist().orders(View(duties.power, sit, chance)))
    free = [at for at in beside if at not in duties.orders]
    return [*duties.promised, *(order for order in likely if not isinstance(order, Vote) and order.at in free)]


class Appraisal:
    """Prices plans and deals for one power, given the deals that it already has.

    Prices are measured from `plan`. Without one, it searches for one.
    """

    def __init__(
        self, imagined: ImaginedTurns, power: str, deals: Sequence[Deal] = (), plan: Plan | None = None
    ) -> None:
        self._imagined = imagined
        self.sit = imagined.sit
        self.power = power
        self.deals = deals
        self.outlook = Outlook(imagined.seat(power))
        self._valuation = Valuation(self.outlook)
        self.plan = self.planned(deals, deals) if plan is None else plan
        self._worth_as_it_is: float | None = None

    def planned(self, kept: Sequence[Deal], expected: Sequence[Deal]) -> Plan:
        return search(self._imagined.searcher, self._imagined.seat(self.power), kept, expected)

    def worth(
        self, plan: Plan, kept: Sequence[Deal], expected: Sequence[Deal], replacements: Mapping[str, Plan] = EMPTY
    ) -> float:
        """Return the plan's mean worth once it honours the deals in `kept`, if partners honour those in `expected`.

        In every second imagined turn, `replacements` take the place of the usual plans.
        """
        duties = Duties(self.sit, self.power, kept)
        own = duties.honoured(plan)
        partners = partners_duties(duties, expected)
        worths = []
        for number, usual in enumerate(self._imagined.turns()):
            turn = {**usual, **replacements} if number % 2 else usual
            theirs = {partner.power: partner.honoured(turn.get(partner.power, ())) for partner in partners}
            worths.append(self._valuation.worth(self._imagined.runner.play(turn | theirs | {self.power: own})))
        return fmean(worths)

    def quick_gain(self, deal: Deal, trust: float = 1.0) -> float:
        """Estimate the deal's gain in VP, supposing that each party changes its plan only as far as the deal asks."""
        if self._worth_as_it_is is None:
            self._worth_as_it_is = self.worth(self.plan, self.deals, self.deals)
        both = [*self.deals, deal]
        if_kept, if_betrayed = self.worth(self.plan, both, both), self.worth(self.plan, both, self.deals)
        return self._gain(deal, trust, if_kept, if_betrayed, self._worth_as_it_is)

    def careful_gain(self, deal: Deal, trust: float) -> float:
        """Estimate the deal's gain in VP, supposing that both parties plan afresh.

        Unlike `quick_gain`, this sees what the partner could do with the opening that it asks for.
        """
        both = [*self.deals, deal]
        plans = [self.plan, self.planned(both, both)]
        before, after = self._most_harmful(deal.partner, self.deals), self._most_harmful(deal.partner, both)
        if_kept = max(self.worth(plan, both, both, after) for plan in plans)
        if_betrayed = max(self.worth(plan, both, self.deals, before) for plan in plans)
        return self._gain(deal, trust, if_kept, if_betrayed, self.worth(self.plan, self.deals, self.deals, before))

    def _most_harmful(self, partner: str, deals: Sequence[Deal]) -> dict[str, Plan]:
        """Find the plan with which the partner would hurt this power most while keeping its word."""
        shared = seen_by(partner, self.power, deals)
        return {
            partner: search(self._imagined.searcher, self._imagined.seat(partner), shared, shared, against=self.power)
        }

    def _gain(self, deal: Deal, trust: float, if_kept: float, if_betrayed: float, as_it_is: float) -> float:
        """Return the deal's expected worth, less the better of having no deal and doing the bot's own part unasked."""
        if self._is_a_new_front(deal):
            if_kept += WORTH_OF_A_FRONT
        return trust * if_kept + (1 - trust) * if_betrayed - max(as_it_is, if_betrayed)

    def _is_a_new_front(self, deal: Deal) -> bool:
        has_one = any(old.partner == deal.partner and old.proposal.against for old in self.deals)
        foe = deal.proposal.against
        return foe is not None and not has_one and foe in likely_foes(self.sit, self.power, deal.partner)
