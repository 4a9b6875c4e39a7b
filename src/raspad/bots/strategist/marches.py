"""Where the strategist sends a unit that no operation needs."""

from collections.abc import Iterator, Sequence

from raspad.bots.strategist.commitments import Commitments
from raspad.bots.strategist.operations import Operation
from raspad.model.board import province_of
from raspad.model.orders import Hold, Move, Order
from raspad.model.phase import Season
from raspad.model.units import ARMY, Unit

# What a place's pull is multiplied by.
HOLDING_WEIGHT = 0.8
TRESPASS_WEIGHT = 0.8  # nuclear soil in Autumn, which costs an embassy its move (§11.5.3)
WEIGHT_PER_CONVOY_LINK = 0.6
WHIM = 0.15

NO_APPEAL = -1  # below any pull
LANDINGS_TRIED = 12


def best_march(plan: Commitments, unit: Unit) -> Sequence[Order]:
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
    """The best empty provinces that it would need a convoy to reach."""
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
    is_being_left = province in plan.orders  # a unit that has an order and stays has claimed its province
    return province == unit.province or province not in plan.sit.units or is_being_left
