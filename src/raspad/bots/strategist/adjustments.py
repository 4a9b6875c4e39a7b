"""Chooses the strategist's builds and disbands."""

from collections.abc import Sequence

from raspad.bots.strategist.outlook import Outlook
from raspad.judge.phases.builds import build_sites, builds_at, builds_earned, disbands_owed, plan_adjustments
from raspad.model.board import province_of
from raspad.model.events import ResultKind
from raspad.model.lines import Line
from raspad.model.orders import Build, Disband, Order
from raspad.model.units import FLEET, WING, UnitKind

GUARD_WEIGHT = 0.3  # for each VP of a centre, and each rival unit beside it
WING_REACH_WEIGHT = 0.25  # a wing takes nothing itself, but helps against the prizes next door

# What a new unit's usefulness is multiplied by. A mixed force is better than one of a kind.
NEW_KIND_WEIGHT = 1.2
SAMENESS_PENALTY = 0.6  # subtracted in full if all the power's units are of this kind
FLEET_WEIGHT = 0.8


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
    choices = [build for site in build_sites(sit, power) for build in builds_at(sit, power, site)]
    kinds = [unit.kind for unit in sit.forces(power)]
    chosen: list[Build] = []
    while choices and len(chosen) < count:
        best = max(choices, key=lambda build: _merit(outlook, build, kinds))
        chosen.append(best)
        kinds.append(UnitKind(best.kind))
        choices = [build for build in choices if _all_succeed(outlook, [*chosen, build])]
    return chosen


def _all_succeed(outlook: Outlook, builds: Sequence[Build]) -> bool:
    """Return whether these builds succeed together. Builds that are each legal may still clash, as two wings do."""
    lines = [Line(number, text="", power=outlook.power, order=build) for number, build in enumerate(builds, start=1)]
    results = plan_adjustments(outlook.sit, outlook.power, lines)
    return all(result.result == ResultKind.SUCCEEDED for result in results)


def _merit(outlook: Outlook, build: Build, kinds_owned: Sequence[UnitKind]) -> float:
    kind = UnitKind(build.kind)
    variety = NEW_KIND_WEIGHT
    if kinds_owned:
        variety -= SAMENESS_PENALTY * kinds_owned.count(kind) / len(kinds_owned)
    merit = _usefulness(outlook, kind, build.at) * variety
    return merit * FLEET_WEIGHT if kind == FLEET else merit


def _usefulness(outlook: Outlook, kind: UnitKind, location: str) -> float:
    board, province = outlook.sit.board, province_of(location)
    as_guard = GUARD_WEIGHT * outlook.threat(province) * board.vp.get(province, 0)
    if kind == WING:
        prizes_in_reach = sum(outlook.prizes.get(near, 0) for near in sorted(board.neighbours[province]))
        return as_guard + WING_REACH_WEIGHT * prizes_in_reach
    return as_guard + outlook.pull(kind, location)
