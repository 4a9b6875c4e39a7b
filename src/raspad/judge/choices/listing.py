"""Lists a power's choices in any phase, by unit; in Winter, builds are by site."""

from collections.abc import Sequence
from functools import lru_cache

from raspad.judge.choices.movement import MovementChoices
from raspad.judge.choices.relevant import RelevantChoices
from raspad.judge.choices.unit_choices import UnitChoices, texts_of
from raspad.judge.favor.embassy_orders import move_limit, must_hold, supportable_spaces
from raspad.judge.phases.builds import build_sites, builds_at, builds_earned, disbands_owed
from raspad.judge.phases.retreats import retreat_options
from raspad.judge.situation import Situation
from raspad.judge.votes.budget import Budget
from raspad.model.favor_map import FavorMap, Space
from raspad.model.orders import Disband, Hold, Move, Order, Retreat, Support, Waive
from raspad.model.units import EMBASSY, Unit

Choices = dict[str, Sequence[Order]]

# The powers usually ask one after another about the same position.
cached_choices = lru_cache(maxsize=4)(MovementChoices)
_cached_relevant = lru_cache(maxsize=4)(RelevantChoices)
_cached_support = lru_cache(maxsize=4096)(Support)  # finding one is quicker than making it


def order_choices(sit: Situation, power: str, *, relevant: bool = False) -> Choices:
    if sit.position.outcome or not sit.is_played(power):
        return {}
    if sit.is_movement:
        return _of_units(sit, power, sorted(sit.forces(power)), relevant)
    if sit.phase.is_retreats:
        return {unit.label: _retreats(sit, unit) for unit, _ in sit.position.dislodged_of(power)}
    found = _adjustments(sit, power)
    for space in sit.position.embassies_held_by(power):
        found[f"{EMBASSY} {space}"] = _embassy_orders(sit, power, space)
    return found


def vote_choices(sit: Situation, power: str, *, relevant: bool = False) -> Choices:
    return _of_units(sit, power, votable_units(sit, power), relevant)


def _of_units(sit: Situation, power: str, units: Sequence[Unit], relevant: bool) -> Choices:
    choices = _cached_relevant(sit, power) if relevant else cached_choices(sit)
    return {unit.label: UnitChoices(choices, unit) for unit in units}


def _retreats(sit: Situation, unit: Unit) -> list[Order]:
    retreats = [Retreat(unit.province, to) for to in retreat_options(sit, unit.province)]
    return [*retreats, Disband(unit.province)]


def _adjustments(sit: Situation, power: str) -> Choices:
    if disbands_owed(sit, power):
        return {unit.label: [Disband(unit.province)] for unit in sorted(sit.forces(power))}
    found: Choices = {}
    if builds_earned(sit, power):
        for site in build_sites(sit, power):
            found[site] = builds_at(sit, power, site)
        found["Waive"] = [Waive()]
    return found


def _embassy_orders(sit: Situation, power: str, space: Space) -> list[Order]:
    favor_map = sit.variant.favor_map
    assert favor_map
    if must_hold(sit, power, space.slice):
        return [Hold(space)]
    orders: list[Order] = _embassy_steps(favor_map, space).copy() if move_limit(sit, power) else [Hold(space)]
    for support, needs_owner in _embassy_supports(favor_map, space):
        holders = sit.holders(support.origin)
        if needs_owner:
            orders += [_cached_support(space, support.origin, support.to, owner) for owner in holders]
        elif holders:
            orders.append(support)
    return orders


@lru_cache(maxsize=1024)
def _embassy_steps(favor_map: FavorMap, space: Space) -> list[Order]:
    return [Hold(space), *[Move(space, to) for to in sorted(favor_map.steps[space])]]


@lru_cache(maxsize=1024)
def _embassy_supports(favor_map: FavorMap, space: Space) -> list[tuple[Support, bool]]:
    """List the supports that the map allows from here, and whether each must name an embassy's owner (§11.5.2)."""
    supports = []
    for target in supportable_spaces(favor_map, space):
        supports.append((Support(space, target), False))
        for origin in sorted(favor_map.steps[target] - {space}):
            supports.append((Support(space, origin, target), origin.is_perimeter))
    return supports


def votable_units(sit: Situation, power: str) -> list[Unit]:
    """List the neutral units on which this power can spend at least one point (§5.1.2)."""
    if sit.position.outcome or not sit.is_movement or not sit.allotment(power):
        return []
    capped = {host for host, room in Budget(sit, power).caps_left.items() if not room}
    return [unit for unit in sit.neutrals if unit.power not in capped]


def orders_for(sit: Situation, unit: Unit) -> list[str]:
    """List one unit's legal orders in a movement phase, as text."""
    return texts_of(cached_choices(sit), unit)
