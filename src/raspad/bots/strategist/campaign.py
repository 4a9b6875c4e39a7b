"""The strategist's movement phase: the best operations first, then marches, then supports from whoever is left."""

from raspad.bots.strategist.commitments import Commitments
from raspad.bots.strategist.marches import best_march
from raspad.bots.strategist.operations import Operations
from raspad.bots.strategist.outlook import Outlook
from raspad.model.orders import Hold, Move, Order, Support, Vote
from raspad.model.units import Unit

OCCUPANT_DANGER = 2  # a unit in the way counts as this many rivals next door


def campaign(outlook: Outlook) -> list[Order | Vote]:
    plan = Commitments(outlook)
    _keep_garrisons(plan)
    _mount_operations(plan)
    _march(plan)
    _support_or_hold(plan)
    _spend_the_rest(plan)
    return plan.submission()


def _keep_garrisons(plan: Commitments) -> None:
    """A unit in a centre that is not yet its own waits there to take it."""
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
    """Those nearest the front go first, and make room for the others."""
    pull = plan.outlook.pull
    for unit in sorted(plan.free.values(), key=lambda unit: pull(unit.kind, unit.location), reverse=True):
        if plan.can_move(unit):
            plan.add(best_march(plan, unit))


def _support_or_hold(plan: Commitments) -> None:
    for unit in list(plan.free.values()):
        plan.add([_best_support(plan, unit) or Hold(unit.province)])


def _spend_the_rest(plan: Commitments) -> None:
    """Back up the votes that an attack rests on, then buy support wherever it may help."""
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
    """The most useful support that it could give to one of the power's own units."""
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
    """It grows with the danger in the province, and with the province's VP."""
    sit = plan.sit
    danger = plan.outlook.threat(support.target)
    occupant = sit.units.get(support.target) if support.to else None
    if occupant and occupant.power == helper.power:
        return 0
    if occupant and occupant.power != plan.outlook.power:
        danger += OCCUPANT_DANGER
    return danger * (1 + sit.board.vp.get(support.target, 0))
