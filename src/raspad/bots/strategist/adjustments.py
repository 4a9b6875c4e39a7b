"""Chooses the strategist's builds and disbands."""

from collections import Counter
from collections.abc import Sequence
from math import fsum
from typing import Final

from raspad.bots.strategist.outlook import Outlook
from raspad.judge.phases.builds import build_sites, builds_at, builds_earned, clash_with, disbands_owed
from raspad.model.board import province_of
from raspad.model.orders import Build, Disband, Order
from raspad.model.units import FLEET, WING, UnitKind

GUARD_WEIGHT: Final = 0.3  # for each VP of a centre, and each rival unit beside it
WING_REACH_WEIGHT: Final = 0.25  # a wing takes nothing itself, but helps against the prizes next door

# What a new unit's usefulness is multiplied by. A mixed force is better than one of a kind.
NEW_KIND_WEIGHT: Final = 1.2
SAMENESS_PENALTY: Final = 0.6  # subtracted in full if all the power's units are of this kind
FLEET_WEIGHT: Final = 0.8


def adjustments(outlook: Outlook) -> Sequence[Order]:
    if owed := disbands_owed(outlook.sit, outlook.power):
        return _disbands(outlook, owed)
    return _builds(outlook, builds_earned(outlook.sit, outlook.power))


def _disbands(outlook: Outlook, count: int) -> list[Disband]:
    units = sorted(outlook.sit.forces(outlook.power))
    units.sort(key=lambda unit: _usefulness(outlook, unit.kind, unit.location))
    return [Disband(unit.province) for unit in units[:count]]


def _builds(outlook: Outlook, count: int) -> list[Build]:
    sit, power = outlook.sit, outlook.power
    if not count:
        return []
    choices = [build for site in build_sites(sit, power) for build in builds_at(sit, power, site)]
    uses = [_usefulness(outlook, UnitKind(build.kind), build.at) for build in choices]
    owned: Counter[str] = Counter(unit.kind for unit in sit.forces(power))
    chosen: list[Build] = []
    while choices and len(chosen) < count:
        total = owned.total()
        merits = [_merit(build.kind, use, owned[build.kind], total) for build, use in zip(choices, uses, strict=True)]
        index = merits.index(max(merits))
        best = choices.pop(index)
        del uses[index]
        if not clash_with(sit, power, best, chosen):  # builds that are each legal may still clash, as two wings do
            chosen.append(best)
            owned[best.kind] += 1
    return chosen


def _merit(kind: str, usefulness: float, alike: int, total: int) -> float:
    """Rate a build, for a power that has `total` units, of which `alike` are of its kind."""
    variety = NEW_KIND_WEIGHT - SAMENESS_PENALTY * alike / total if total else NEW_KIND_WEIGHT
    merit = usefulness * variety
    return merit * FLEET_WEIGHT if kind == FLEET else merit


def _usefulness(outlook: Outlook, kind: UnitKind, location: str) -> float:
    board, province = outlook.sit.board, province_of(location)
    as_guard = GUARD_WEIGHT * outlook.threat(province) * board.vp.get(province, 0)
    if kind == WING:
        prizes_in_reach = fsum([outlook.prizes.get(near, 0.0) for near in board.neighbours[province]])
        return as_guard + WING_REACH_WEIGHT * prizes_in_reach
    return as_guard + outlook.pull(kind, location)
