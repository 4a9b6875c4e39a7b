"""Chooses the strategist's movement orders: the best operations, then marches, then supports from the units left."""

from collections.abc import Sequence
from typing import Final

from raspad.bots.strategist.commitments import Commitments
from raspad.bots.strategist.operations import Operations
from raspad.bots.strategist.outlook import Outlook
from raspad.bots.strategist.pull import rings
from raspad.model.board import province_of
from raspad.model.orders import Hold, Move, Order
from raspad.model.phase import Season
from raspad.model.units import ARMY, Unit
from raspad.model.vote import Vote

OCCUPANT_DANGER: Final = 2  # a unit in the way counts as this many rivals next door

# What a place's pull is multiplied by.
HOLDING_WEIGHT: Final = 0.8
TRESPASS_WEIGHT: Final = 0.8  # for nuclear soil in Autumn, which costs an embassy its move (§11.5.3)
WEIGHT_PER_CONVOY_LINK: Final = 0.6
WHIM: Final = 0.15

NO_APPEAL: Final = -1.0  # below any pull
LANDINGS_TRIED: Final = 12
PROVINCES_IN_SIGHT: Final = 200  # landings are sought among so many, nearest first, beyond those next to own units


def movement_orders(outlook: Outlook) -> list[Order | Vote]:
    plan = Commitments(outlook)
    _keep_garrisons(plan)
    Operations(plan).mount()
    _march(plan)
    bound_for = _by_destination(plan)
    _support_or_hold(plan, bound_for)
    _spend_the_rest(plan, bound_for)
    return plan.submission()


def _keep_garrisons(plan: Commitments) -> None:
    """Keep in place each stationary unit, and each unit that stands in a centre that it has yet to take."""
    outlook = plan.outlook
    for province, unit in plan.free.items():
        is_taking_center = province in outlook.prizes and outlook.is_safe(province)
        if unit.stationary or is_taking_center:
            plan.keep_in_place(province)


def _march(plan: Commitments) -> None:
    """Move the free units towards centres. Those nearest the front go first, to make room for the others."""
    pull = plan.outlook.pull
    movers = [unit for unit in plan.free.values() if plan.can_move(unit)]
    can_embark = any(plan.reach.landings[unit.province] for unit in movers)
    landings = _landings(plan) if can_embark else []
    for unit in sorted(movers, key=lambda unit: pull(unit.kind, unit.location), reverse=True):
        if plan.can_move(unit):
            plan.add(_best_march(plan, unit, landings))


def _by_destination(plan: Commitments) -> dict[str, list[str]]:
    """Map each province to the own units that will move there or stay there."""
    bound_for: dict[str, list[str]] = {}
    for at in plan.reach.units:
        order = plan.orders.get(at)
        bound_for.setdefault(order.target if isinstance(order, Move) else at, []).append(at)
    return bound_for


def _support_or_hold(plan: Commitments, bound_for: dict[str, list[str]]) -> None:
    for unit in list(plan.free.values()):
        plan.add([_best_support(plan, unit, bound_for) or Hold(unit.province)])


def _spend_the_rest(plan: Commitments, bound_for: dict[str, list[str]]) -> None:
    """Spend the remaining DP: add a point to each vote already cast, then vote for supports wherever they may help."""
    for order in list(plan.votes):
        if plan.votes_would_count([order]):
            plan.add([order])
    for unit in list(plan.neutrals.values()):
        if not plan.budget.left:
            return
        support = _best_support(plan, unit, bound_for)
        if support and plan.votes_would_count([support]):
            plan.add([support])


def _best_support(plan: Commitments, helper: Unit, bound_for: dict[str, list[str]]) -> Order | None:
    """Find the most useful support that this helper could give to one of the power's own units."""
    near = plan.sit.board.touch[helper.kind][helper.location]
    helped = [(plan.sit.units[at], place) for place in near if place in bound_for for at in bound_for[place]]
    best: Order | None = None
    greatest = 0
    for unit, place in sorted(helped):
        to = None if place == unit.province else place
        need = _need(plan, helper, place, is_move=to is not None)
        if need > greatest and (support := plan.reach.support(helper.province, unit.province, to)):
            best, greatest = support, need
    return best


def _need(plan: Commitments, helper: Unit, place: str, is_move: bool) -> int:
    """Rate the need for a support. It grows with the danger in the province, and with the province's VP."""
    sit = plan.sit
    danger = plan.outlook.threat(place)
    occupant = sit.units.get(place) if is_move else None
    if occupant and occupant.power == helper.power:
        return 0
    if occupant and occupant.power != plan.outlook.power:
        danger += OCCUPANT_DANGER
    return danger * (1 + sit.board.vp.get(place, 0))


def _best_march(plan: Commitments, unit: Unit, landings: list[str]) -> Sequence[Order]:
    """Choose where to send a unit that no operation needs."""
    steps = plan.sit.board.steps[unit.kind][unit.location]
    best: Sequence[Order] = [Hold(unit.province)]
    most = HOLDING_WEIGHT * _appeal(plan, unit, unit.location)
    for to in sorted(steps):
        if (worth := _appeal(plan, unit, to)) > most:
            best, most = [Move(unit.province, to)], worth
    for to in landings:
        if to not in steps and (voyage := plan.voyage(unit, to)):
            links = len(voyage) - 1
            if (worth := _appeal(plan, unit, to) * WEIGHT_PER_CONVOY_LINK**links) > most:
                best, most = voyage, worth
    return best


def _landings(plan: Commitments) -> list[str]:
    """List the most attractive empty provinces for an army to be convoyed to."""
    sit = plan.sit
    in_sight: set[str] = set()
    for ring in rings(sit.board.neighbours, plan.reach.units):
        in_sight |= ring
        if len(in_sight) >= len(plan.reach.beside) + PROVINCES_IN_SIGHT:
            break
    pulls = {at: plan.outlook.pull(ARMY, at) for at in sit.board.steps[ARMY] if at in in_sight and at not in sit.units}
    return sorted(pulls, key=pulls.__getitem__, reverse=True)[:LANDINGS_TRIED]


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
