"""Resolves one set of simultaneous orders: convoys, then supports, then moves."""

from collections.abc import Mapping

from raspad.judge.resolver.convoys import Route
from raspad.judge.resolver.field import Attack, Field
from raspad.judge.resolver.paradox import settle_convoys
from raspad.model.orders import Order, Support
from raspad.model.rules import Rules
from raspad.model.units import Unit


def resolve(units: Mapping[str, Unit], orders: Mapping[str, Order], routes: Mapping[str, Route], rules: Rules) -> Field:
    """`orders` are legal. `routes` has an entry for each army that goes by convoy."""
    field = Field(units, orders, routes, rules)
    if routes:
        settle_convoys(field)
    if field.paradoxical and rules.paradox == "one at a time":  # a true hold (Z4)
        stopped = field.paradoxical
        field = _with_holds(field, stopped)
        field.paradoxical |= stopped
        return field
    _void_overrun_supports(field)
    _settle_moves(field)
    if rules.lone_sortie == "hold" and (lone := {a.origin for a in field.attacks.values() if _met_nothing(field, a)}):
        return _with_holds(field, lone)
    return field


def _with_holds(field: Field, holding: set[str]) -> Field:
    orders = {at: order for at, order in field.orders.items() if at not in holding}
    routes = {at: route for at, route in field.routes.items() if at not in holding}
    return resolve(field.units, orders, routes, field.rules)


def _met_nothing(field: Field, attack: Attack) -> bool:
    return attack.unit.stationary and attack.wins and field.odds(attack, field.absent, field.absent)[1] == 0


def _void_overrun_supports(field: Field) -> None:
    """An attack from the province supported into cuts nothing, unless it wins (Rule 14, D1)."""
    absent = field.absent
    for at in field.into:
        support = field.orders.get(at)
        if type(support) is Support:
            attack = field.attacks.get(support.target)
            if attack and attack.target == at and field.overcomes(attack, absent, absent):
                field.overrun.add(at)


def _settle_moves(field: Field) -> None:
    """Suppose that all move, then pass each failure back. What is left of a ring rotates (Rule 7)."""
    units, into, absent, attacks = field.units, field.into, field.absent, field.attacks
    for origin in absent:
        attacks[origin].wins = attacks[origin].moves = False
    for origin, (other, _, _) in field.crossed.items():
        if other.origin not in absent:  # a criss-cross tie (C5)
            attacks[origin].wins = attacks[origin].moves = False
    contested = [a for a in attacks.values() if a.target in units or len(into[a.target]) > 1]
    pending = contested.copy()
    while pending:
        attack = pending.pop()
        if not attack.wins:
            continue
        strength, against, obstacle = field.odds(attack, absent, absent)
        attack.wins = strength > against
        if attack.moves and (not attack.wins or (obstacle and _immovable(field, attack.target))):
            attack.moves = False
            pending += into.get(attack.origin, ())
    for attack in contested:
        if attack.wins and attack.target in units and field.can_harm(attack):
            leaving = attacks.get(attack.target)
            if not (leaving and leaving.moves):
                field.beaten[attack.target] = attack


def _immovable(field: Field, at: str) -> bool:
    """An invulnerable unit that stays keeps its province (§3.8)."""
    unit, leaving = field.units.get(at), field.attacks.get(at)
    return unit is not None and unit.invulnerable and not (leaving and leaving.moves)


def standoffs(field: Field) -> set[str]:
    """The provinces that a failed attack closes to retreats. A sortie always fails (§3.7, S10)."""
    return {
        attack.target
        for attack in field.attacks.values()
        if not attack.moves
        and attack.origin not in field.absent
        and not ((other := field.head_to_head(attack)) and other.moves)
    }
