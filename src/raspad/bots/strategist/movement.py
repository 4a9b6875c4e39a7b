"""Chooses the strategist's movement orders: the best operations, then marches, then supports from the units left."""

from collections.abc import Iterator, Sequence

from raspad.bots.strategist.commitments import Commitments
from raspad.bots.strategist.operations import Operation, Operations
from raspad.bots.strategist.outlook import Outlook
from raspad.model.board import province_of
from raspad.model.orders import Hold, Move, Order, Support, Vote
from raspad.model.phase import Season
from raspad.model.units import ARMY, Unit

OCCUPANT_DANGER = 2  # a unit in the way counts as this many rivals next door

# What a place's pull is multiplied by.
HOLDING_WEIGHT = 0.8
TRESPASS_WEIGHT = 0.8  # for nuclear soil in Autumn, which costs an embassy its move (§11.5.3)
WEIGHT_PER_CONVOY_LINK = 0.6
WHIM = 0.15

NO_APPEAL = -1  # below any pull
LANDINGS_TRIED = 12


def movement_orders(outlook: Outlook) -> list[Order | Vote]:
    plan = Commitments(outlook)
    _keep_garrisons(plan)
    _mount_operations(plan)
    _march(plan)
    _support_or_hold(plan)
    _spend_the_rest(plan)
    return plan.submission()


def _keep_garrisons(plan: Commitments) -> None:
    """Keep in place each stationary unit, and each unit that stands in a centre that it has yet to take."""
    outlook = plan.outlook
    for province, unit in plan.free.items():
        is_taking_center = province in outlook.prizes and outlook.is_safe(province)
        if unit.stationary or is_taking_center:
            plan.keep_in_place(province)


def _mount_operations(plan: Commitments) -> None:
    operations = Operations(plan)
    while best := operations.best():
        plan.add(best.orders)


def _march(plan: Commitments) -> None:
    """Move the free units towards centres. Those nearest the front go first, to make room for the others."""
    pull = plan.outlook.pull
    for unit in sorted(plan.free.values(), key=lambda unit: pull(unit.kind, unit.location), reverse=True):
        if plan.can_move(unit):
            plan.add(best_march(plan, unit))


def _support_or_hold(plan: Commitments) -> None:
    for unit in list(plan.free.values()):
        plan.add([_best_support(plan, unit) or Hold(unit.province)])


def _spend_the_rest(plan: Commitments) -> None:
    """Spend the remaining DP: add a point to each vote already cast, then vote for supports wherever they may help."""
    for order in list(plan.votes):
        if plan.votes_would_count([order]):
            plan.add([order])
    for unit in list(plan.neutrals.values()):
        if not plan.budget.left:
            return
        support = _best_support(plan, unit)
        if support and plan.votes_would_count([support]):
            plan.add([support])


def _best_support(plan: Commitments, helper: Unit) -> Order | None:
    """Find the most useful support that this helper could give to one of the power's own units."""
    sit = plan.sit
    reach = sit.board.touch[helper.kind][helper.location]
    needs: dict[Order, float] = {}
    for unit in sorted(sit.forces(plan.outlook.power)):
        order = plan.orders.get(unit.province)
        destination = order.target if isinstance(order, Move) else None
        if unit == helper or (destination or unit.province) not in reach:
            continue
        support = Support(helper.province, unit.province, destination)
        need = _need(plan, helper, support)
        if need and (legal := plan.if_legal(support)):
            needs[legal] = need
    return max(needs, key=lambda support: needs[support], default=None)


def _need(plan: Commitments, helper: Unit, support: Support) -> float:
    """Rate the need for a support. It grows with the danger in the province, and with the province's VP."""
    sit = plan.sit
    danger = plan.outlook.threat(support.target)
    occupant = sit.units.get(support.target) if support.to else None
    if occupant and occupant.power == helper.power:
        return 0
    if occupant and occupant.power != plan.outlook.power:
        danger += OCCUPANT_DANGER
    return danger * (1 + sit.board.vp.get(support.target, 0))


def best_march(plan: Commitments, unit: Unit) -> Sequence[Order]:
    """Choose where to send a unit that no operation needs."""
    return max(_marches(plan, unit), key=lambda march: march.worth).orders


def _marches(plan: Commitments, unit: Unit) -> Iterator[Operation]:
    yield Operation(HOLDING_WEIGHT * _appeal(plan, unit, unit.location), [Hold(unit.province)])
    for to in sorted(plan.sit.board.steps[unit.kind][unit.location]):
        yield Operation(_appeal(plan, unit, to), [Move(unit.province, to)])
    for to in _landings(plan, unit):
        if voyage := plan.voyage(unit, to):
            links = len(voyage) - 1
            yield Operation(_appeal(plan, unit, to) * WEIGHT_PER_CONVOY_LINK**links, voyage)


def _landings(plan: Commitments, unit: Unit) -> list[str]:
    """List the most attractive empty provinces that this unit could reach only by convoy."""
    sit = plan.sit
    can_embark = unit.kind == ARMY and any(unit.province in shore for shore in sit.network.shores.values())
    if not can_embark:
        return []
    overland = sit.board.steps[ARMY]
    empty = [province for province in overland if province not in sit.units]
    empty.sort(key=lambda province: plan.outlook.pull(ARMY, province), reverse=True)
    return [province for province in empty[:LANDINGS_TRIED] if province not in overland[unit.location]]


def _appeal(plan: Commitments, unit: Unit, location: str) -> float:
    sit, outlook = plan.sit, plan.outlook
    province = province_of(location)
    if not _is_open(plan, unit, province):
        return NO_APPEAL
    appeal = outlook.pull(unit.kind, location)
    if sit.position.phase.season == Season.AUTUMN and province in sit.variant.territory:
        appeal *= TRESPASS_WEIGHT
    return appeal * outlook.whim(WHIM)


def _is_open(plan: Commitments, unit: Unit, province: str) -> bool:
    if province in plan.claimed or not plan.outlook.is_safe(province):
        return False
    is_being_left = province in plan.orders  # a unit that stays would have claimed its province already
    return province == unit.province or province not in plan.sit.units or is_being_left
