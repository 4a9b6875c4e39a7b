"""The strengths of one turn's attacks (DATC 5.B; "Core model" in docs/rulings.md).

A field knows no province or power by name, so it serves every board and the Favor Map.
"""

from collections.abc import Collection, Mapping

from raspad.judge.resolver.convoys import Route
from raspad.model.orders import Move, Order, Support
from raspad.model.rules import Rules
from raspad.model.units import Unit


class Attack:
    """A move order. It `wins` by the classic test, and `moves` if it then can."""

    __slots__ = ("move", "moves", "origin", "route", "target", "unit", "wins")

    def __init__(self, unit: Unit, move: Move, route: Route | None) -> None:
        self.unit, self.move, self.route = unit, move, route
        self.origin, self.target = move.at, move.target
        self.wins = True
        self.moves = not unit.stationary


class Field:
    """Holds are left out of `orders` or not, as the caller likes."""

    def __init__(
        self, units: Mapping[str, Unit], orders: Mapping[str, Order], routes: Mapping[str, Route], rules: Rules
    ) -> None:
        self.units, self.orders, self.routes, self.rules = units, orders, routes, rules
        self.attacks: dict[str, Attack] = {}  # by origin
        self.into: dict[str, list[Attack]] = {}  # by target
        self.backers: dict[str, list[Support]] = {}  # by the unit supported; only supports that match
        self.absent: set[str] = set()  # armies whose convoy failed
        self.paradoxical: set[str] = set()  # those of them that the Szykman rule stopped
        self.crossed: dict[str, tuple[Attack, int, int]] = {}  # criss-cross opponent and strengths
        self.overrun: set[str] = set()  # supporters beaten from the very province they support into
        self.beaten: dict[str, Attack] = {}  # units dislodged or disabled, and by what
        attacks, into = self.attacks, self.into
        supports = []
        for at, order in orders.items():
            if type(order) is Move:
                attack = attacks[at] = Attack(units[at], order, routes.get(at))
                if order.target in into:
                    into[order.target].append(attack)
                else:
                    into[order.target] = [attack]
            elif type(order) is Support:
                supports.append(order)
        for support in supports:
            helped = attacks.get(support.origin)
            if (support.to in (helped.target, helped.move.to)) if helped else support.to is None:  # Rules 8, 9
                self.backers.setdefault(support.origin, []).append(support)

    def cutters(self, support: Support, absent: Collection[str]) -> list[Attack]:
        """Rules 13 and 16."""
        power = self.units[support.at].power
        return [
            attack
            for attack in self.into.get(support.at, ())
            if attack.unit.power != power
            and attack.origin != support.target
            and attack.origin not in absent
            and not (self.rules.rule21 and self.shielded(support, attack))
        ]

    def shielded(self, support: Support, attack: Attack) -> bool:
        """Rule 21: an army does not cut support for an attack on a fleet that it cannot do without."""
        return bool(attack.route and support.to and attack.route.path((support.target,)) is None)

    def strength(self, at: str, absent: Collection[str], not_from: str = "") -> int:
        total = 1
        for support in self.backers.get(at, ()):
            if self.units[support.at].power == not_from:
                continue
            if support.at not in self.into or not (support.at in self.overrun or self.cutters(support, absent)):
                total += 1
        return total

    def head_to_head(self, attack: Attack) -> Attack | None:
        other = self.attacks.get(attack.target)
        return other if other and other.target == attack.origin and not (attack.route or other.route) else None

    def odds(self, attack: Attack, hoped: Collection[str], feared: Collection[str]) -> tuple[int, int, Unit | None]:
        """The attack's strength, the greatest strength against it, and whose that is.

        Convoys in `hoped` are absent wherever that helps the attack, and those in `feared` wherever
        that hinders it. With both the same the answer is exact; else it is a best or worst case.
        """
        origin, target = attack.origin, attack.target
        defender, leaving = self.units.get(target), self.attacks.get(target)
        obstacle = None
        if defender is None or (leaving and leaving.moves and not self.head_to_head(attack)):
            strength, against = self.strength(origin, hoped), 0
        else:
            # Rule 12: a power neither beats its own unit nor helps to.
            strength = 0 if defender.power == attack.unit.power else self.strength(origin, hoped, defender.power)
            against = 1 if leaving and not self.head_to_head(attack) else self.strength(target, feared)
            obstacle = defender
        for rival in self.into[target]:
            if rival is attack or rival.origin in hoped:
                continue
            if leaving and leaving.moves and self.head_to_head(rival):  # Rule 11
                continue
            prevent = self.strength(rival.origin, feared)
            # Of equal rivals, name the same one whatever order they were submitted in.
            if prevent > against or (
                prevent == against and obstacle and obstacle is not defender and rival.unit < obstacle
            ):
                against, obstacle = prevent, rival.unit
        return strength, against, obstacle

    def overcomes(self, attack: Attack, hoped: Collection[str], feared: Collection[str]) -> bool:
        """Whether it dislodges or disables its target, a unit that was not ordered to move."""
        if attack.origin in feared or not self.can_harm(attack):
            return False
        strength, against, _ = self.odds(attack, hoped, feared)
        return strength > against

    def can_harm(self, attack: Attack) -> bool:
        """§3.9."""
        return self.rules.disabling or not (attack.unit.stationary or self.units[attack.target].invulnerable)
