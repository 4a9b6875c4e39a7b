"""Judges winter builds and disbands (§4.2-§4.5; rulings W1-W11)."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from math import inf
from typing import Final

from raspad.judge.resolver.results import illegal_result
from raspad.judge.situation import Situation
from raspad.judge.standing import VettedLines
from raspad.model.board import distances, province_of
from raspad.model.events import Cause, Event, Rebuilt, Result, ResultKind
from raspad.model.favor_map import Space
from raspad.model.frozen import FrozenDict
from raspad.model.lines import Fault, Line
from raspad.model.orders import Build, Disband, Waive
from raspad.model.phase import Phase
from raspad.model.position import Position, with_member
from raspad.model.rules import BuildSites, DisbandDistance, in_tie_order
from raspad.model.units import ARMY, EMBASSY, FLEET, WING, Unit, UnitKind
from raspad.model.variant import Variant

Adjustment = Build | Disband | Waive
DISBANDED_FIRST = (FLEET, ARMY, WING)  # at equal distances (W10)
# Reaching a member through its enum is slow.
_EMERGENT: Final = BuildSites.EMERGENT
_ANYWHERE: Final = BuildSites.ANYWHERE
_SUCCEEDED: Final = ResultKind.SUCCEEDED
_KINDS: Final = {str(kind): kind for kind in UnitKind}


def builds_earned(sit: Situation, power: str) -> int:
    """Count how many more units the power may have (§4.2)."""
    room = sit.room(power)
    return room if room > 0 else 0


def builds_possible(sit: Situation, power: str) -> int:
    """Count how many of its earned builds the power has a site for."""
    earned = builds_earned(sit, power)
    return min(earned, len(build_sites(sit, power))) if earned else 0


def disbands_owed(sit: Situation, power: str) -> int:
    room = sit.room(power)
    return -room if room < 0 else 0


def build_sites(sit: Situation, power: str) -> list[str]:
    return sorted([at for at in sit.centers_of(power) if at not in sit.units and _is_eligible(sit, power, at)])


def _is_eligible(sit: Situation, power: str, at: str) -> bool:
    """Return whether the variant's rule on build sites lets the power build in this centre (§4.3)."""
    if at in sit.variant.powers[power].homes:
        return True
    rule = sit.variant.rules.builds
    if rule == _EMERGENT:
        return not sit.tables.neighbours[at].isdisjoint(_emerges_from(sit, power))
    return rule == _ANYWHERE


def _emerges_from(sit: Situation, power: str) -> set[str]:
    """Return the power's homes and the centres that it has built in, whoever owns them now (W5)."""
    return {*sit.variant.powers[power].homes, *sit.position.built.get(power, ())}


def site_fault(sit: Situation, power: str, at: str) -> Fault | None:
    if at not in sit.tables.vp:
        return Fault(f"{sit.board.name(at)} is not a supply centre", place=at)
    if sit.centers.get(at) != power:
        return Fault(f"{sit.board.name(at)} is not yours", place=at)
    if at in sit.units:
        return Fault(f"{sit.board.name(at)} is occupied by {sit.units[at].label}", place=at)
    return eligibility_fault(sit, power, at)


def eligibility_fault(sit: Situation, power: str, at: str) -> Fault | None:
    """Say why the power could not build in this centre, even if it owned it and it were empty (§4.3)."""
    if _is_eligible(sit, power, at):
        return None
    name = sit.board.name(at)
    if sit.variant.rules.builds == BuildSites.HOME:
        return Fault(f"{name} is not one of your home centres", place=at)
    steps = distances(sit.board.neighbours, [at])
    nearest = min(sorted(_emerges_from(sit, power) - {at}), key=lambda source: steps.get(source, inf))
    return Fault(f"{name} borders neither a home centre nor one you built in before", "§4.3", at, border=(at, nearest))


def _wing_fault(sit: Situation, power: str) -> Fault | None:
    """Say why the power may not build a wing, if it may not (§4.4)."""
    needed, vp = sit.variant.rules.wing_vp, sit.vp.get(power, 0)
    if not needed:
        return Fault("only armies and fleets are built in this game")
    if any(unit.kind == WING for unit in sit.forces(power)):
        return Fault("you already have a wing", "§4.4")
    if vp < needed:
        return Fault(f"a wing needs {needed} VP, and you have {vp}", "§4.4")
    return None


def builds_at(sit: Situation, power: str, site: str) -> list[Build]:
    kinds = (ARMY, FLEET) if _wing_fault(sit, power) else (ARMY, FLEET, WING)
    return [Build(kind, at) for kind in kinds for at in sit.board.provinces[site].berths(kind)]


def check_adjustment(sit: Situation, power: str, order: Adjustment) -> Adjustment | Fault:
    if isinstance(order.at, Space):
        return Fault("embassies are neither built nor disbanded", "§4.1", order.at, stray=True)
    if isinstance(order, Disband):
        return _check_disband(sit, power, order)
    if not builds_earned(sit, power):
        return Fault(f"you have no build: {len(sit.forces(power))} units, and {sit.allowed(power)} allowed")
    return _check_build(sit, power, order) if isinstance(order, Build) else order


def _check_disband(sit: Situation, power: str, disband: Disband) -> Disband | Fault:
    at = disband.at
    unit = sit.units.get(at)
    if unit is None or unit.power != power:
        return Fault(f"you have no unit in {sit.board.name(at)}", place=at, stray=True)
    if not disbands_owed(sit, power):
        return Fault("you have no disband to make, and may not choose to", place=at)
    return disband


def _check_build(sit: Situation, power: str, build: Build) -> Build | Fault:
    site = province_of(build.at)
    if fault := site_fault(sit, power, site):
        return fault
    if build.kind == WING and (fault := _wing_fault(sit, power)):
        return fault
    if build.kind == EMBASSY:
        return Fault("embassies are never built", "§4.1" if sit.variant.by_slice else "", site)
    if build.kind in (ARMY, FLEET) and build.at in sit.board.steps[_KINDS[build.kind]]:  # the usual case
        return build
    choices = [choice for choice in builds_at(sit, power, site) if build.kind in ("", choice.kind)]
    if build in choices:
        return build
    if len(choices) == 1:
        return choices[0]
    if not choices:
        noun = UnitKind(build.kind).noun
        return Fault(f"no {noun} can be built in {sit.board.name(site)}, which is inland", place=site)
    names_a_coast = build.at != site
    if names_a_coast and Build(FLEET, build.at) in choices:
        return Build(FLEET, build.at)
    listed = " or ".join(f"{choice.kind} {choice.at}" for choice in choices)
    return Fault(f"say which: {listed}", place=site)


def plan_adjustments(sit: Situation, power: str, lines: Sequence[Line]) -> list[Result]:
    """Judge one player's adjustments: the first legal ones count (W9), and missing disbands are chosen (W10)."""
    results: list[Result] = []
    made: list[Adjustment] = []
    for line in lines:
        order = line.order
        if not isinstance(order, Adjustment):
            continue
        unit = sit.units[order.at] if type(order) is Disband else None
        if line.fault:
            results.append(illegal_result(power, unit, line))
            continue
        if type(order) is Build:
            unit = sit.tables.unit(power, _KINDS[order.kind], order.at)
        if cause := clash_with(sit, power, order, made):
            results.append(Result(power, unit, order, ResultKind.VOID, cause))
        else:
            made.append(order)
            results.append(Result(power, unit, order, _SUCCEEDED))
    return results + _chosen_disbands(sit, power, made)


def clash_with(sit: Situation, power: str, order: Adjustment, made: Sequence[Adjustment]) -> Cause | None:
    """Say why the adjustments already made leave no room for this one."""
    for other in made:
        if order.at and province_of(order.at) == province_of(other.at):
            return Cause.REPEATED
    if isinstance(order, Disband):
        return Cause.TOO_MANY_DISBANDS if len(made) == disbands_owed(sit, power) else None
    if len(made) == builds_earned(sit, power):
        return Cause.TOO_MANY_BUILDS
    if _is_wing(order) and any(map(_is_wing, made)):
        return Cause.SECOND_WING
    return None


def _is_wing(order: Adjustment) -> bool:
    return isinstance(order, Build) and order.kind == WING


def _chosen_disbands(sit: Situation, power: str, made: Sequence[Adjustment]) -> list[Result]:
    """Choose the disbands that the player left out: the units farthest from home (W10)."""
    missing = disbands_owed(sit, power) - len(made)
    if missing <= 0:
        return []
    staying = [unit for unit in sit.forces(power) if Disband(unit.province) not in made]
    cause = Cause.DISBAND_CHOSEN if sit.allowed(power) else Cause.NONE_ALLOWED
    chosen = sorted(staying, key=partial(_farthest_first, sit))[:missing]
    return [Result(power, unit, Disband(unit.province), _SUCCEEDED, cause) for unit in chosen]


def _farthest_first(sit: Situation, unit: Unit) -> tuple[float, int, tuple[int, str]]:
    by_name = in_tie_order(sit.variant.rules.disband_order, unit.province, sit.board.name(unit.province))
    return -_distance_from_home(sit.variant, unit), DISBANDED_FIRST.index(unit.kind), by_name


def _distance_from_home(variant: Variant, unit: Unit) -> float:
    if unit.kind == FLEET and variant.rules.disband_distance == DisbandDistance.BY_UNIT:
        return _steps_by_sea(variant, unit.power).get(unit.location, inf)
    return _steps_by_any_border(variant, unit.power).get(unit.province, inf)


@lru_cache(maxsize=256)
def _steps_by_sea(variant: Variant, power: str) -> Mapping[str, int]:
    board = variant.board
    ports = [at for home in variant.powers[power].homes for at in board.provinces[home].berths(FLEET)]
    return distances(board.steps[FLEET], ports)


@lru_cache(maxsize=256)
def _steps_by_any_border(variant: Variant, power: str) -> Mapping[str, int]:
    return distances(variant.board.neighbours, variant.powers[power].homes)


def adjust(sit: Situation, lines: VettedLines, results: list[Result], events: list[Event]) -> Position:
    """Apply every player's builds and disbands (§2.2.2), and return the position in the next Spring."""
    units, built = sit.units.copy(), sit.position.built
    for power in sit.variant.players:
        own = lines.get(power, ())
        if not own and not disbands_owed(sit, power):
            continue
        for result in plan_adjustments(sit, power, own):
            results.append(result)
            unit = result.unit
            if unit is None or result.result != _SUCCEEDED:
                continue
            if type(result.order) is Build:
                units[unit.province] = unit
                if unit.province not in built.get(power, ()):
                    built = with_member(built, power, unit.province)
            else:
                del units[unit.province]
    for at, unit in sit.variant.minor_units.items():  # §4.5, W1
        if at not in units and at not in sit.centers and at in sit.tables.vp:
            units[at] = unit
            events.append(Rebuilt(unit))
    position = sit.position.with_units(Phase.spring(sit.phase.year + 1), FrozenDict(units))
    return position if built is position.built else position._replace(built=built)
