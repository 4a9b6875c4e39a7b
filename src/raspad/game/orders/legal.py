"""Lists a power's legal orders and votes, as text."""

from raspad.judge.choices import order_choices, orders_for, votable_units
from raspad.judge.situation import Situation
from raspad.notation.canonical.write import write


def legal_orders(sit: Situation, power: str) -> dict[str, list[str]]:
    if sit.phase.is_movement and sit.is_played(power) and not sit.position.outcome:
        return {unit.label: orders_for(sit, unit) for unit in sorted(sit.forces(power))}
    choices = order_choices(sit, power)
    return {subject: [write(order, sit.position) for order in orders] for subject, orders in choices.items()}


def legal_votes(sit: Situation, power: str) -> dict[str, list[str]]:
    return {unit.label: orders_for(sit, unit) for unit in votable_units(sit, power)}
