"""Picks a few orders that are legal now, to show how each kind is written."""

from raspad.bots.description.surroundings import landings, ways
from raspad.judge.choices import order_choices, votable_units
from raspad.judge.legality import check_movement
from raspad.judge.situation import Situation
from raspad.judge.votes.restrictions import deceived_power
from raspad.model.favor_map import Space
from raspad.model.lines import Fault
from raspad.model.orders import Convoy, Hold, Move, Order, Support
from raspad.model.units import ARMY, Unit
from raspad.model.vote import Vote


def examples(sit: Situation, power: str) -> list[Order | Vote]:
    if not sit.is_movement:  # one of each kind, among the embassies' orders; builds and retreats are listed in full
        orders = [order for each in order_choices(sit, power).values() for order in each if isinstance(order.at, Space)]
        return list({type(order): order for order in orders if type(order) is not Hold}.values())
    units, neutrals = sorted(sit.forces(power)), votable_units(sit, power)
    moves = [Move(unit.province, to) for unit in units for to in ways(sit, unit)]
    plan = max((_with_help(sit, move, [*units, *neutrals]) for move in moves), key=len, default=[])
    if neutrals and not any(isinstance(order, Vote) for order in plan):
        plan.append(Vote(1, Hold(neutrals[0].province)))
    return [*plan, *_convoy(sit, units)]


def _with_help(sit: Situation, move: Move, helpers: list[Unit]) -> list[Order | Vote]:
    """List a move, a support for it from the mover's own power, and a vote for another, as far as there are any."""
    mover, defender = sit.units[move.at], sit.units.get(move.target)
    if defender and (defender.power == mover.power or defender.invulnerable):
        return [move]
    by_neutrality: dict[bool, Order | Vote] = {}
    for unit in helpers:
        if move.target in sit.tables.touch[unit.label] and unit.power != deceived_power(sit, move):
            support = Support(unit.province, move.at, move.target)
            if not isinstance(check_movement(sit, unit, support), Fault):
                by_neutrality.setdefault(unit.neutral, Vote(1, support) if unit.neutral else support)
    return [move, *by_neutrality.values()]


def _convoy(sit: Situation, units: list[Unit]) -> list[Order]:
    """Return the two orders of a convoy by one of these units, if one is possible."""
    carriers = {unit.province for unit in units}
    for army in units:
        for link in sorted(carriers & sit.network.beside(army.province)) if army.kind == ARMY else ():
            for to in landings(sit, army, sit.network.shores[link]):
                move = check_movement(sit, army, Move(army.province, to, [link]))  # as this variant writes it
                if not isinstance(move, Fault):
                    return [move, Convoy(link, army.province, to)]
    return []
