"""Finds answers to what the rivals are expected to do, most of them made with votes (§5.1.3, §11.6)."""

from collections.abc import Sequence
from typing import Final

from raspad.bots.search.candidates import Planner
from raspad.bots.search.options import Idea
from raspad.bots.search.plan import Plan
from raspad.bots.search.trials import Scenario
from raspad.judge.favor.violations import watchers
from raspad.model.orders import Convoy, Hold, Move, Order, Support
from raspad.model.vote import Vote

OUTBIDDING_ODDS: Final = 0.3
KEEPING_ODDS: Final = 0.5


class Intrigue:
    """One power's answers to the rivals' orders and votes in some scenarios."""

    def __init__(self, own: Planner, scenarios: Sequence[Scenario]) -> None:
        self._options = own.options
        self._observer = own.valuation.observer
        self._chance = own.chance
        self._sit = sit = own.options.sit
        self._ours = {*own.options.units, *sit.centers_of(own.power), *own.ideas.targets}
        self._bids: dict[str, list[int]] = {}  # the points that rivals may put on each neutral unit
        self.counters: list[Idea] = []  # each is listed as often as the order that it answers
        answers: dict[Order | Vote, list[Idea]] = {}
        for scenario in scenarios:
            for rival, order_set in scenario.items():
                for part in order_set:
                    if part not in answers:
                        answers[part] = self._answers(rival, part)
                    self.counters += answers[part]
                    if isinstance(part, Vote) and not isinstance(part.order, str):
                        self._bids.setdefault(part.order.at, []).append(part.points)

    def _answers(self, rival: str, part: Order | Vote) -> list[Idea]:
        if isinstance(part, Vote):
            return [] if isinstance(part.order, str) else self._spoilers(rival, part.order, part.points)
        return self._meddling(rival, part) if isinstance(part, Move) and part.at in self._sit.units else []

    def _matters(self, rival: str, place: str) -> bool:
        return place in self._ours or self._observer.prefers(self._options.power, rival)

    def _spoilers(self, rival: str, order: Order, points: int) -> list[Idea]:
        """List the ways to rob a rival of a neutral unit's help: tie the vote, or cut the support."""
        options = self._options
        if not isinstance(order, Move | Support | Convoy) or not self._matters(rival, order.target):
            return []
        found: list[Idea] = [[Hold(order.at)] * points] if order.at in options.neutrals else []
        if isinstance(order, Support):
            cuts = [options.legal(Move(at, order.at)) for at in options.helpers.get(order.at, ())]
            found += [[cut] for cut in cuts if cut]
        return found

    def _meddling(self, rival: str, move: Move) -> list[Idea]:
        """List the supports for or against a rival's attack on a third party."""
        options, observer = self._options, self._observer
        victim = self._sit.units.get(move.target)
        if victim is None or victim.power in (rival, options.power):
            return []
        helpers = options.helpers.get(move.target, ())
        # The trap: with a support that it never asked for, a cut disables the nuclear unit, and is kicked (§11.6.1).
        if victim.nuclear or (not victim.neutral and observer.prefers(rival, victim.power)):
            supports = [options.support(at, move.at, move.target) for at in helpers]
        elif self._matters(rival, move.target) if victim.neutral else observer.prefers(victim.power, rival):
            supports = [options.support(at, move.target, None) for at in helpers]
        else:
            return []
        return [[support] for support in supports if support]

    def with_bids(self, plan: Plan, idea: Idea) -> Idea:
        """Give each new vote enough points to beat a bid that a rival may make, and keep the plan's high bids."""
        raised = list(idea)
        named = [order.at for order in idea]
        for order in idea:
            if order.at in self._bids and named.count(order.at) == 1 and self._chance.random() < OUTBIDDING_ODDS:
                raised += [order] * self._chance.choice(self._bids[order.at])
        for order, points in plan.votes.items():
            if order.at in self._bids and order.at not in named and self._chance.random() < KEEPING_ODDS:
                raised += [order] * points
        return raised

    def permissions(self, plan: Plan) -> list[Idea]:
        """List the nuclear units' supports for the plan's attacks beside their territory (§11.6.3)."""
        options, sit = self._options, self._sit
        found: list[Idea] = []
        for order in plan.orders.values():
            if isinstance(order, Move) and order.target in sit.units and watchers(sit, order.target):
                nuclear = [at for at in options.helpers.get(order.target, ()) if sit.units[at].nuclear]
                found += [[vote] for at in nuclear if (vote := options.support(at, order.at, order.target))]
        return found

    def rebids(self, plan: Plan) -> list[Idea]:
        """List the ways to raise one of the plan's bids just past a rival's."""
        allotment = self._sit.allotment(self._options.power)
        found: list[Idea] = []
        for order, points in plan.votes.items():
            for bid in sorted(set(self._bids.get(order.at, ()))):
                if points <= bid and points < allotment:
                    found.append([order] * (bid + 1))
        return found
