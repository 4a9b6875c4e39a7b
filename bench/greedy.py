"""A simple opponent for bench/strength.py. The searcher has no model of it, and nothing is tuned against it."""

from collections.abc import Iterator, Mapping

from raspad.bots import View
from raspad.judge.choices import votable_units
from raspad.judge.favor.embassy_orders import free_embassies, move_limit
from raspad.judge.phases.builds import build_sites, builds_at, builds_earned, disbands_owed
from raspad.judge.phases.retreats import retreat_options
from raspad.judge.vetting import vet
from raspad.model.board import distances, province_of
from raspad.model.lines import Fault
from raspad.model.orders import Disband, Hold, Move, Order, Retreat, Support
from raspad.model.units import Unit
from raspad.model.vote import Vote

FAR = 99


class Greedy:
    """Each unit heads for the nearest centre that its power lacks, or supports a comrade who is going there already.

    Its points buy support for its attacks. It never defends or convoys, and it builds at random.
    """

    def orders(self, view: View) -> list[Order | Vote]:
        if view.position.phase.is_movement:
            orders = _marches(view)
            return [*orders, *_votes(view, orders)]
        if view.position.phase.is_retreats:
            return list(_retreats(view))
        return [*_adjustments(view), *_embassy_moves(view)]


def _steps_to_go(view: View, unit: Unit) -> Mapping[str, int]:
    sit = view.situation
    wanted = [center for center in sit.board.vp if sit.position.centers.get(center) != view.power]
    berths = [berth for center in wanted for berth in sit.board.provinces[center].berths(unit.kind)]
    return distances(sit.board.steps[unit.kind], berths)


def _nearest(view: View, unit: Unit, places: list[str]) -> str:
    to_go = _steps_to_go(view, unit)
    return min(places, key=lambda place: (to_go.get(place, FAR), view.random.random()))


def _marches(view: View) -> list[Order]:
    sit = view.situation
    units = sorted(sit.forces(view.power))
    view.random.shuffle(units)
    units.sort(key=lambda unit: (unit.stationary, _steps_to_go(view, unit).get(unit.location, FAR)))
    bound_for: dict[str, str] = {}
    orders: list[Order] = []
    for unit in units:
        steps = [to for to in sorted(sit.board.steps[unit.kind][unit.location]) if _is_open(view, province_of(to))]
        to = _nearest(view, unit, [unit.location, *steps])
        target = province_of(to)
        if comrade := bound_for.get(target):
            orders.append(Support(unit.province, comrade, None if comrade == target else target))
        elif to == unit.location or unit.stationary:
            bound_for[unit.province] = unit.province
            orders.append(Hold(unit.province))
        else:
            bound_for[target] = unit.province
            orders.append(Move(unit.province, to))
    return orders


def _is_open(view: View, province: str) -> bool:
    occupant = view.situation.units.get(province)
    return not (occupant and occupant.invulnerable) and not view.situation.unwelcome(view.power, province)


def _votes(view: View, orders: list[Order]) -> list[Vote]:
    sit = view.situation
    attacks = [order for order in orders if isinstance(order, Move) and order.target in sit.units]
    attacked = {sit.units[attack.target].power for attack in attacks}
    votes = []
    for neutral in votable_units(sit, view.power):
        supports = [Support(neutral.province, attack.at, attack.target) for attack in attacks]
        legal = [support for support in supports if not isinstance(vet(sit, view.power, support, 1), Fault)]
        if legal and neutral.power not in attacked:
            votes.append(Vote(1, view.random.choice(legal)))
    view.random.shuffle(votes)
    return votes[: sit.allotment(view.power)]


def _retreats(view: View) -> Iterator[Order]:
    for unit, _ in view.position.dislodged_of(view.power):
        if options := retreat_options(view.situation, unit.province):
            yield Retreat(unit.province, _nearest(view, unit, options))


def _adjustments(view: View) -> list[Order]:
    sit, power = view.situation, view.power
    if owed := disbands_owed(sit, power):
        return [Disband(unit.province) for unit in view.random.sample(sorted(sit.forces(power)), owed)]
    sites = build_sites(sit, power)
    view.random.shuffle(sites)
    return [view.random.choice(builds_at(sit, power, site)) for site in sites[: builds_earned(sit, power)]]


def _embassy_moves(view: View) -> list[Order]:
    sit = view.situation
    if sit.variant.favor_map is None:
        return []
    moves: list[Order] = []
    for space in free_embassies(sit, view.power):
        if inward := sorted(to for to in sit.variant.favor_map.steps[space] if to.favor > space.favor):
            moves.append(Move(space, view.random.choice(inward)))
    view.random.shuffle(moves)
    return moves[: move_limit(sit, view.power)]
