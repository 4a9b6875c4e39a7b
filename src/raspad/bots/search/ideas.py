"""Makes random changes to a plan: one unit's order, or a move with all the orders that it needs."""

import random
from collections.abc import Callable, Sequence
from functools import cached_property

from raspad.bots.search.features import Observer
from raspad.bots.search.options import Idea, Options
from raspad.bots.search.plan import Plan
from raspad.model.orders import Hold, Move, Order

LEAST_APPEAL = 0.15
THREATENED_APPEAL = 0.7  # for each VP of an own centre that a rival borders
LONGEST_CHAIN = 3
FOLLOW_UP_ODDS = 0.35
HELPING_ODDS = (0.5, 0.85, 1.0)  # the odds that each able unit gives support; one is drawn for each operation
STANDOFF_ODDS = 0.6  # the odds that two own units guard a centre by bouncing there
CUTTING_ODDS = 0.35
VOYAGES_TRIED = 3


class Ideas:
    """Generates random ideas for one power. An idea is empty if the random choice proves impossible."""

    def __init__(self, options: Options, observer: Observer, chance: random.Random) -> None:
        self.options = options
        self.sit = options.sit
        self.observer = observer
        self.chance = chance
        self._movers = [at for at in options.units if at not in options.fixed_orders and options.steps[at]]
        self._appeals_cache: dict[str, list[float]] = {}
        self._landings_cache: dict[str, list[float]] = {}

    def any(self, plan: Plan) -> Idea:
        makers, weights = self._makers
        return self.chance.choices(makers, weights)[0](plan) if makers else ()

    @cached_property
    def _makers(self) -> tuple[list[Callable[[Plan], Idea]], list[float]]:
        options = self.options
        has_votes = bool(options.neutrals and options.units)
        kinds: list[tuple[Callable[[Plan], Idea], float, object]] = [
            (self.march, 5, self._movers),
            (self.attack, 4, self.targets),
            (self.defence, 1.5, self.threatened),
            (self.assistance, 2, options.units),
            (self.expedition, 3 if has_votes else 1, options.landings),
            (self.sortie, 1, has_votes),
            (self.higher_bid, 0.5, has_votes),
        ]
        possible = [(maker, weight) for maker, weight, is_possible in kinds if is_possible]
        return [maker for maker, _ in possible], [weight for _, weight in possible]

    @cached_property
    def targets(self) -> Sequence[str]:
        """List the adjacent provinces worth attacking: centres to take, and rivals' units."""
        found = []
        for province in self.options.steps_into:
            occupant = self.sit.units.get(province)
            if occupant is None or occupant.power == self.options.power:
                if province in self.observer.prizes:
                    found.append(province)
            elif self.options.outlook.would_dislodge(occupant):
                found.append(province)
        return found

    @cached_property
    def threatened(self) -> Sequence[str]:
        """List the centres that the power owns or stands in, and that a rival borders."""
        options = self.options
        ours = {*self.sit.centers_of(options.power), *options.units}
        return [center for center in self.sit.board.vp if center in ours and options.outlook.threat(center)]

    def appeal(self, move: Move) -> float:
        pull, closeness = self.observer.placing(self.sit.units[move.at].kind, move.to)
        appeal = LEAST_APPEAL + pull * closeness + self.observer.prizes.get(move.target, 0)
        if move.target in self.threatened:
            appeal += THREATENED_APPEAL * self.sit.board.vp[move.target]
        occupant = self.sit.units.get(move.target)
        return LEAST_APPEAL if occupant and occupant.invulnerable else appeal

    def step(self, at: str) -> Move:
        moves = self.options.steps[at]
        if at not in self._appeals_cache:
            self._appeals_cache[at] = [self.appeal(move) for move in moves]
        return self.chance.choices(moves, self._appeals_cache[at])[0]

    def march(self, plan: Plan) -> Idea:
        return self._with_traffic(plan, [self.step(self.chance.choice(self._movers))])

    def _with_traffic(self, plan: Plan, idea: list[Order]) -> Idea:
        """Extend a move: own units in its way move on, and another may follow into the province that it leaves."""
        first = last = idea[0]
        assert isinstance(first, Move) and isinstance(last, Move)
        for _ in range(LONGEST_CHAIN):
            blocker = last.target
            is_ordered = any(order.at == blocker for order in idea)
            if is_ordered or blocker not in self._movers or plan.destination(blocker) not in (blocker, last.at):
                break
            last = self.step(blocker)
            idea.append(last)
        if self.chance.random() < FOLLOW_UP_ODDS:
            busy = {order.at for order in idea}
            if followers := [move for move in self.options.steps_into.get(first.at, ()) if move.at not in busy]:
                idea.append(self.chance.choice(followers))
        return idea

    def attack(self, plan: Plan) -> Idea:
        weights = [LEAST_APPEAL * 2 + self.observer.prizes.get(target, 0) for target in self.targets]
        target = self.chance.choices(self.targets, weights)[0]
        move = self.chance.choice(self.options.steps_into[target])
        return self._with_traffic(plan, self._backed([move], move.at, target))

    def _backed(self, idea: Idea, origin: str, to: str | None) -> list[Order]:
        """Add supports from a random share of the units that could give them."""
        odds = self.chance.choice(HELPING_ODDS)
        busy = {order.at for order in idea}
        helpers = [at for at in self.options.helpers.get(to or origin, ()) if at not in busy]
        joining = [at for at in helpers if self.chance.random() < odds]
        self.chance.shuffle(joining)
        supports = [self.options.support(at, origin, to) for at in joining]
        backed = [*idea, *(support for support in supports if support)]
        return self._with_cuts(backed, to or origin) if self.chance.random() < CUTTING_ODDS else backed

    def _with_cuts(self, idea: list[Order], place: str) -> list[Order]:
        """Add attacks on the rival units that could give support at this place."""
        options = self.options
        for rival in self._rivals_beside(place):
            busy = {order.at for order in idea}
            cutters = [at for at in options.helpers.get(rival, ()) if at not in busy]
            if cutters and (cut := options.legal(Move(self.chance.choice(cutters), rival))):
                idea.append(cut)
        return idea

    def _rivals_beside(self, place: str) -> list[str]:
        sit = self.sit
        near = [sit.units[at] for at in sorted(sit.board.neighbours[place]) if at in sit.units]
        rivals = [unit for unit in near if not unit.neutral and unit.power not in self.observer.friends]
        return [unit.province for unit in rivals if place in sit.board.touch[unit.kind][unit.location]]

    def defence(self, _: Plan) -> Idea:
        center = self.chance.choice(self.threatened)
        if center in self.options.units:
            return self._backed([Hold(center)], center, None)
        if moves := self.options.steps_into.get(center):
            move, other = self.chance.choice(moves), self.chance.choice(moves)
            if move.at != other.at and self.chance.random() < STANDOFF_ODDS:
                return [move, other]
            return self._backed([move], move.at, center)
        return ()

    def assistance(self, plan: Plan) -> Idea:
        """Add a support for a random unit's present order. If no unit can give one, that unit holds."""
        at = self.chance.choice(list(plan.orders))
        place = plan.destination(at)
        helpers = [helper for helper in self.options.helpers.get(place, ()) if helper != at]
        if not helpers:
            return [Hold(at)]
        support = self.options.support(self.chance.choice(helpers), at, None if place == at else place)
        return [support] if support else ()

    def expedition(self, plan: Plan) -> Idea:
        """Make a random move by convoy, with the orders that it needs."""
        origin = self.chance.choice(list(self.options.landings))
        shore = self.options.landings[origin]
        if origin not in self._landings_cache:
            self._landings_cache[origin] = [self.appeal(Move(origin, to)) ** 2 for to in shore]
        for target in self.chance.choices(shore, self._landings_cache[origin], k=VOYAGES_TRIED):
            if voyage := self.options.voyage(origin, target):
                return self._with_traffic(plan, self._backed(voyage, origin, target))
        return ()

    @cached_property
    def _sorties(self) -> Sequence[Move]:
        """List the neutral units' moves that might cut a rival's support, or keep a rival out of a centre."""
        options = self.options
        places = set(self.threatened) - options.units.keys()
        for center in (*self.threatened, *self.targets):
            places.update(self._rivals_beside(center))
        wanted = [
            Move(at, place)
            for place in sorted(places)
            for at in options.helpers.get(place, ())
            if at in options.neutrals
        ]
        return [move for move in map(options.legal, wanted) if isinstance(move, Move)]

    def sortie(self, _: Plan) -> Idea:
        return [self.chance.choice(self._sorties)] if self._sorties else ()

    def higher_bid(self, plan: Plan) -> Idea:
        return [self.chance.choice(list(plan.votes))] * 2 if plan.votes else ()
