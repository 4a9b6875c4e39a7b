"""Resolves one set of simultaneous orders: convoys, then supports, then moves."""

from typing import Final

from raspad.judge.resolver.convoys import Route
from raspad.judge.resolver.field import Attack, Field
from raspad.judge.resolver.paradox import settle_convoys
from raspad.model.orders import Order, Support
from raspad.model.rules import LoneSortie, Paradox, Rules
from raspad.model.units import Unit

_HOLD: Final = LoneSortie.HOLD


def resolve(units: dict[str, Unit], orders: dict[str, Order], routes: dict[str, Route], rules: Rules) -> Field:
    """Resolve the orders, which must be legal. `routes` has an entry for each army that goes by convoy."""
    field = Field(units, orders, routes, rules)
    if routes:
        settle_convoys(field)
    if field.paradoxical and rules.paradox == Paradox.ONE_AT_A_TIME:  # a true hold (Z4)
        stopped = field.paradoxical
        field = _again_with_holds(field, stopped)
        field.paradoxical |= stopped
        return field
    _void_overrun_supports(field)
    _settle_moves(field)
    if rules.lone_sortie == _HOLD:
        lone = {attack.origin for attack in field.attacks.values() if _is_lone_sortie(field, attack)}
        if lone:
            return _again_with_holds(field, lone)
    return field


def _again_with_holds(field: Field, holding: set[str]) -> Field:
    orders = {at: order for at, order in field.orders.items() if at not in holding}
    routes = {at: route for at, route in field.routes.items() if at not in holding}
    return resolve(field.units, orders, routes, field.rules)


def _is_lone_sortie(field: Field, attack: Attack) -> bool:
    if not (attack.unit.stationary and attack.wins):
        return False
    _, against, _ = field.exact_odds(attack)
    return against == 0


def _void_overrun_supports(field: Field) -> None:
    """Void each support whose unit is beaten from the province that it supports into (Rule 14, D1)."""
    orders = field.orders
    for at in field.into:
        if at in orders and type(support := orders[at]) is Support:
            attack = field.attacks.get(support.target)
            if attack and attack.target == at and field.overcomes(attack, field.absent, field.absent):
                field.overrun.add(at)


def _settle_moves(field: Field) -> None:
    """Decide the moves: suppose that all succeed, then pass each failure back. A ring that is left rotates (Rule 7)."""
    for origin in field.absent:
        field.attacks[origin].fail()
    for origin, crossing in field.crossed.items():
        if crossing.opponent.origin not in field.absent:  # a criss-cross tie (C5)
            field.attacks[origin].fail()
    units, into = field.units, field.into
    contested = [attack for attack in field.attacks.values() if attack.target in units or len(into[attack.target]) > 1]
    pending = contested.copy()
    while pending:
        attack = pending.pop()
        if not attack.wins:
            continue
        strength, against, obstacle = field.odds(attack, field.absent, field.absent)
        attack.wins = strength > against
        if attack.moves and (not attack.wins or (obstacle and _is_immovable(field, attack.target))):
            attack.moves = False
            if attack.origin in into:
                pending += into[attack.origin]
    for attack in contested:
        if attack.wins and field.stayer(attack.target) and field.can_harm(attack):
            field.beaten[attack.target] = attack


def _is_immovable(field: Field, at: str) -> bool:
    """Return whether an invulnerable unit stays in this province, and so keeps it (§3.8)."""
    unit = field.stayer(at)
    return unit is not None and unit.invulnerable
