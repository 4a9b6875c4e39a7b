"""Generates the plans that a power might play: the strategist's, and others unlike them."""

import random
from collections.abc import Callable, Collection, Iterable, Iterator

from raspad.bots.protocol import View
from raspad.bots.search.ideas import Ideas
from raspad.bots.search.options import Idea, Options
from raspad.bots.search.plan import Plan
from raspad.bots.search.trials import Scenario
from raspad.bots.search.valuation import Valuation
from raspad.bots.strategist.movement import movement_orders
from raspad.bots.strategist.outlook import Outlook
from raspad.judge.situation import Situation
from raspad.model.orders import Hold, Move, Order

CHANGES_IN_A_VARIATION = 3
STEPS_TRIED = 3


class Planner:
    """Makes candidate plans for one power: the searcher's own, or a rival."""

    def __init__(
        self,
        sit: Situation,
        power: str,
        chance: random.Random,
        given: Scenario,
        kept_empty: Collection[str] = (),
        against: str | None = None,
    ) -> None:
        self.power = power
        self.chance = chance
        self.outlook = Outlook(View(power, sit, chance))
        self.valuation = Valuation(self.outlook, against)
        self.options = Options(self.outlook, given, kept_empty)
        self.ideas = Ideas(self.options, self.valuation.observer, chance)
        self._holding = Plan.of(self.options)

    def usual(self) -> Plan:
        """Return the strategist's plan, which differs a little each time."""
        return Plan.of(self.options, movement_orders(self.outlook))

    def unusual(self, base: Plan) -> Iterator[Plan]:
        """Yield plans of each other style in turn, without end."""
        while True:
            yield self._assault()
            yield self._grab()
            yield self._defence()
            yield self._variation(base)

    def _assault(self) -> Plan:
        """Make a plan of supported attacks with every unit."""
        return self._assembled(self._several(self.ideas.attack) if self.ideas.targets else ())

    def _grab(self) -> Plan:
        """Make a plan in which each unit goes for a centre alone."""
        return self._assembled(())

    def _defence(self) -> Plan:
        threatened = self.ideas.threatened
        garrisons: list[Idea] = [[Hold(at)] for at in threatened if at in self.options.units]
        return self._assembled([*garrisons, *self._several(self.ideas.defence)] if threatened else ())

    def _variation(self, plan: Plan) -> Plan:
        for _ in range(CHANGES_IN_A_VARIATION):
            plan = plan.changed(self.ideas.any(plan))
        return plan

    def _several(self, maker: Callable[[Plan], Idea]) -> list[Idea]:
        return [maker(self._holding) for _ in self.options.units]

    def _assembled(self, ideas: Iterable[Idea]) -> Plan:
        """Make a plan from the ideas that do not clash with earlier ones.

        A unit that is left over stays in the centre that it is taking, or moves towards one.
        """
        options = self.options
        orders: dict[str, Order] = {}
        entered: set[str] = set()

        def adopt(idea: Idea) -> None:
            targets = {order.target for order in idea if isinstance(order, Move)}
            if entered.isdisjoint(targets) and not any(order.at in orders for order in idea):
                orders.update({order.at: order for order in idea})
                entered.update(targets)

        for idea in ideas:
            adopt(idea)
        for at, moves in options.steps.items():
            if moves and at not in self.outlook.prizes and not options.units[at].stationary:
                steps = [self.ideas.step(at) for _ in range(STEPS_TRIED)]
                adopt([max(steps, key=self.ideas.appeal)])
        return self._holding.changed(list(orders.values()))
