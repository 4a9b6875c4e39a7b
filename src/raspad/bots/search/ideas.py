"""Makes random changes to a plan: one unit's order, or a move with all the orders that it needs."""

import random
from collections.abc import Callable
from typing import Final

from raspad.bots.search.features import Observer
from raspad.bots.search.options import Idea, Options
from raspad.bots.search.plan import Plan
from raspad.model.orders import Hold, Move, Order
from raspad.model.units import Unit

LEAST_APPEAL: Final = 0.15
THREATENED_APPEAL: Final = 0.7  # for each VP of an own centre that a rival borders
LONGEST_CHAIN: Final = 3
FOLLOW_UP_ODDS: Final = 0.35
HELPING_ODDS: Final = (0.5, 0.85, 1.0)  # the odds that each able unit gives support; one is drawn for each operation
STANDOFF_ODDS: Final = 0.6  # the odds that two own units guard a centre by bouncing there
CUTTING_ODDS: Final = 0.35
HIRING_ODDS: Final = 0.35  # the odds that only neutral units help, so that the other own units keep their tasks
VOYAGES_TRIED: Final = 3


class Ideas:
    """Generates random ideas for one power. An idea is empty if the random choice proves impossible."""

    def __init__(self, options: Options, observer: Observer, chance: random.Random) -> None:
        self.options = options
        self.sit = options.sit
        self.observer = observer
        self.chance = chance
        self.targets = self._find_targets()
        self.threatened = self._find_threatened()
        self._target_appeals = [LEAST_APPEAL * 2 + observer.prizes.get(target, 0) for target in self.targets]
        self._movers = [at for at in options.units if at not in options.fixed_orders and options.steps[at]]
        self._appeals_cache: dict[str, list[float]] = {}
        self._landings_cache: dict[str, list[float]] = {}
        self._supporters_cache: dict[str, list[str]] = {}
        self._sorties_cache: list[Order] | None = None
        has_votes = bool(options.neutrals and options.units)
        kinds: list[tuple[Callable[[Plan], Idea], float, bool]] = [
            (self.march, 5.0, bool(self._movers)),
            (self.attack, 5.0 if has_votes else 4.0, bool(self.targets)),
            (self.defence, 1.5, bool(self.threatened)),
            (self.assistance, 2.0, bool(options.units)),
            (self.expedition, 2.0 if has_votes else 1.0, bool(options.landings)),
            (self.sortie, 0.7, has_votes),
        ]
        self._makers = [maker for maker, _, is_possible in kinds if is_possible]
        self._weights = [weight for _, weight, is_possible in kinds if is_possible]

    def any(self, plan: Plan) -> Idea:
        return self.chance.choices(self._makers, self._weights)[0](plan) if self._makers else ()

    def _find_targets(self) -> list[str]:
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

    def _find_threatened(self) -> list[str]:
        """List the centres that the power owns or stands in, and that a rival borders."""
        options = self.options
        ours = {*self.sit.centers_of(options.power), *options.units}
        return [center for center in self.sit.board.vp if center in ours and options.outlook.threat(center)]

    def appeal(self, move: Move) -> float:
        pull, closeness = self.observer.placing.pull(self.sit.units[move.at].kind, move.to)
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
        target = self.chance.choices(self.targets, self._target_appeals)[0]
        move = self.chance.choice(self.options.steps_into[target])
        return self._with_traffic(plan, self._backed([move], move.at, target))

    def _backed(self, idea: Idea, origin: str, to: str | None) -> list[Order]:
        """Add supports from a random share of the units that could give them."""
        odds = self.chance.choice(HELPING_ODDS)
        busy = {order.at for order in idea}
        helpers = [at for at in self.options.helpers.get(to or origin, ()) if at not in busy]
        hirelings = [at for at in helpers if at in self.options.neutrals]
        if hirelings and self.chance.random() < HIRING_ODDS:
            helpers = hirelings
        joining = [at for at in helpers if self.chance.random() < odds]
        self.chance.shuffle(joining)
        supports = [self.options.support(at, origin, to) for at in joining]
        backed = [*idea, *(support for support in supports if support)]
        return self._with_cuts(backed, to or origin) if self.chance.random() < CUTTING_ODDS else backed

    def _with_cuts(self, idea: list[Order], place: str) -> list[Order]:
        """Add attacks on the units that could give others support at this place."""
        options = self.options
        for supporter in self._supporters_at(place):
            busy = {order.at for order in idea}
            cutters = [at for at in options.helpers.get(supporter, ()) if at not in busy]
            if supporter in busy or not cutters:
                continue
            if cut := options.legal(Move(self.chance.choice(cutters), supporter)):
                idea.append(cut)
        return idea

    def _supporters_at(self, place: str) -> list[str]:
        """List the rivals' units that could give support at this place, and the neutral units that well might."""
        if place not in self._supporters_cache:
            sit = self.sit
            near = [sit.units[at] for at in sorted(sit.board.neighbours[place]) if at in sit.units]
            able = [unit for unit in near if place in sit.board.touch[unit.kind][unit.location]]
            self._supporters_cache[place] = [unit.province for unit in able if self._may_oppose(unit, place)]
        return self._supporters_cache[place]

    def _may_oppose(self, unit: Unit, place: str) -> bool:
        if not unit.neutral:
            return unit.power not in self.observer.friends
        occupant = self.sit.units.get(place)
        is_its_partner = occupant is not None and occupant.power == unit.power  # §9.2.1
        return is_its_partner or (bool(self.sit.variant.dp) and place in self.threatened)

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

    def sortie(self, _: Plan) -> Idea:
        if self._sorties_cache is None:
            self._sorties_cache = self._find_sorties()
        return [self.chance.choice(self._sorties_cache)] if self._sorties_cache else ()

    def _find_sorties(self) -> list[Order]:
        """List the neutral units' moves that might cut a support, keep a rival out of a centre, or unblock one."""
        options, sit = self.options, self.sit
        places = set(self.threatened) - options.units.keys()
        for center in (*self.threatened, *self.targets):
            places.update(self._supporters_at(center))
        wanted = [
            Move(at, place)
            for place in sorted(places)
            for at in options.helpers.get(place, ())
            if at in options.neutrals
        ]
        for at, unit in options.neutrals.items():
            if not unit.stationary and sit.position.centers.get(at) == options.power:  # §4.6.1
                wanted += options.moves_of(unit)
        return [move for move in map(options.legal, wanted) if move]
