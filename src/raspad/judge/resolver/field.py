"""Works out the strengths of one turn's attacks (DATC 5.B; "Core model" in docs/rulings.md)."""

from collections.abc import Collection
from typing import NamedTuple

from raspad.judge.resolver.convoys import Route
from raspad.model.orders import Move, Order, Support
from raspad.model.rules import Rules
from raspad.model.units import Unit

Odds = tuple[int, int, Unit | None]  # an attack's strength, the greatest strength against it, and whose that is


class Attack:
    """A move order. It `wins` by the classic test, and `moves` if it then can."""

    __slots__ = ("move", "moves", "origin", "route", "target", "unit", "wins")

    def __init__(self, unit: Unit, move: Move, route: Route | None) -> None:
        self.unit = unit
        self.move = move
        self.route = route
        self.origin = move.at
        self.target = move.target
        self.wins = True
        self.moves = not unit.stationary

    def fail(self) -> None:
        self.wins = self.moves = False


class Crossing(NamedTuple):
    """A criss-cross (§3.11.1), as one of its two armies sees it."""

    opponent: Attack
    ours: int
    theirs: int


class Field:
    """One turn's fighting. A unit with no entry in `orders` holds."""

    __slots__ = (
        "absent",
        "attacks",
        "backers",
        "beaten",
        "crossed",
        "into",
        "orders",
        "overrun",
        "paradoxical",
        "routes",
        "rules",
        "units",
    )

    def __init__(
        self, units: dict[str, Unit], orders: dict[str, Order], routes: dict[str, Route], rules: Rules
    ) -> None:
        self.units = units
        self.orders = orders
        self.routes = routes
        self.rules = rules
        self.attacks: dict[str, Attack] = {}  # by origin
        self.into: dict[str, list[Attack]] = {}  # by target
        self.backers: dict[str, list[Support]] = {}  # by the unit supported; only supports that match
        self.absent: set[str] = set()  # armies whose convoy failed
        self.paradoxical: set[str] = set()  # those of them that the Szykman rule stopped
        self.crossed: dict[str, Crossing] = {}  # by the army's origin
        self.overrun: set[str] = set()  # supporters beaten from the very province they support into
        self.beaten: dict[str, Attack] = {}  # units dislodged or disabled, and by what
        for at, order in orders.items():
            if type(order) is Move:
                attack = self.attacks[at] = Attack(units[at], order, routes.get(at))
                self.into.setdefault(order.target, []).append(attack)
            elif type(order) is Support and support_matches(order, orders.get(order.origin)):
                self.backers.setdefault(order.origin, []).append(order)

    def stayer(self, at: str) -> Unit | None:
        """Return the unit in a province, unless it is moving out."""
        leaving = self.attacks.get(at)
        return None if leaving and leaving.moves else self.units.get(at)

    def cutters(self, support: Support, absent: Collection[str]) -> list[Attack]:
        """List the attacks that cut this support (Rules 13 and 16)."""
        return [attack for attack in self.into.get(support.at, ()) if self._cuts(attack, support, absent)]

    def _cuts(self, attack: Attack, support: Support, absent: Collection[str]) -> bool:
        return (
            attack.origin != support.target
            and attack.unit.power != self.units[support.at].power
            and (attack.route is None or not (attack.origin in absent or self.is_shielded(support, attack)))
        )

    def _is_cut(self, support: Support, absent: Collection[str]) -> bool:
        for attack in self.into[support.at]:
            if self._cuts(attack, support, absent):
                return True
        return support.at in self.overrun

    def is_shielded(self, support: Support, attack: Attack) -> bool:
        """Return whether Rule 21 applies: an army does not cut support for an attack on a fleet that it needs."""
        if not (self.rules.rule21 and attack.route and support.to):
            return False
        return attack.route.path(fallen=(support.target,)) is None

    def strength(self, at: str, absent: Collection[str], not_from: str = "") -> int:
        """Count the unit and its uncut supports, less those of the power `not_from`."""
        if at not in self.backers:
            return 1
        total = 1
        for support in self.backers[at]:
            if not_from and self.units[support.at].power == not_from:
                continue
            if support.at in self.into and self._is_cut(support, absent):
                continue
            total += 1
        return total

    def exact_odds(self, attack: Attack) -> Odds:
        """Return an attack's odds, once it is known which convoys fail."""
        return self.odds(attack, self.absent, self.absent)

    def odds(self, attack: Attack, hoped: Collection[str], feared: Collection[str]) -> Odds:
        """Return an attack's strength, the greatest strength against it, and whose that is.

        Convoys in `hoped` count as failed wherever that helps the attack, and those in `feared` wherever that hinders
        it. With both the same the answer is exact; otherwise it is a best or worst case.
        """
        defender, leaving = self.units.get(attack.target), self.attacks.get(attack.target)
        turns_away = leaving is not None and not _are_head_to_head(attack, leaving)
        if defender is None or (leaving and leaving.moves and turns_away):
            strength, against, obstacle = self.strength(attack.origin, hoped), 0, None
        else:
            # Rule 12: a power neither beats its own unit nor helps to.
            is_own = defender.power == attack.unit.power
            strength = 0 if is_own else self.strength(attack.origin, hoped, defender.power)
            against = 1 if turns_away else self.strength(attack.target, feared)
            obstacle = defender
        for rival in self.into[attack.target]:
            if rival is attack or rival.origin in hoped:
                continue
            if leaving and leaving.moves and _are_head_to_head(rival, leaving):  # Rule 11
                continue
            prevent = self.strength(rival.origin, feared)
            if prevent > against:
                against, obstacle = prevent, rival.unit
            elif prevent == against and obstacle and obstacle is not defender:
                obstacle = min(obstacle, rival.unit)  # the same one, whatever order they were submitted in
        return strength, against, obstacle

    def overcomes(self, attack: Attack, hoped: Collection[str], feared: Collection[str]) -> bool:
        """Return whether the attack dislodges or disables its target, a unit that was not ordered to move."""
        if attack.origin in feared or not self.can_harm(attack):
            return False
        strength, against, _ = self.odds(attack, hoped, feared)
        return strength > against

    def can_harm(self, attack: Attack) -> bool:
        """Return whether the attack could dislodge or disable its target, given enough strength (§3.9)."""
        can_dislodge = not attack.unit.stationary and not self.units[attack.target].invulnerable
        return can_dislodge or self.rules.disabling


def _are_head_to_head(attack: Attack, leaving: Attack) -> bool:
    """Return whether the unit that is leaving an attack's target comes straight back at it, overland."""
    return leaving.target == attack.origin and attack.route is None and leaving.route is None


def support_matches(support: Support, helped: Order | None) -> bool:
    """Return whether the unit does what it is supported to do (Rules 8 and 9)."""
    if type(helped) is Move:
        to = support.to
        return to is not None and (to == helped.target or to == helped.to)
    return support.to is None
