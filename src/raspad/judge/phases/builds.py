"""Winter builds and disbands (§4.2-§4.5; rulings W1-W11)."""

from collections.abc import Sequence
from functools import lru_cache

from raspad.judge.phases.judged import Submissions
from raspad.judge.resolver.results import illegal_result
from raspad.judge.situation import Situation
from raspad.model.board import KIND_NAMES, distances, province_of
from raspad.model.events import Event, Rebuilt, Result
from raspad.model.lines import Fault, Line
from raspad.model.orders import Build, Disband, Order, Waive
from raspad.model.position import Position, with_member
from raspad.model.units import Unit
from raspad.model.variant import Variant


def surplus(sit: Situation, power: str) -> int:
    """Builds if positive; disbands if negative."""
    return sit.allowed(power) - len(sit.forces(power))


def site_fault(sit: Situation, power: str, at: str) -> Fault | None:
    name, builds = sit.board.name(at), sit.variant.rules.builds
    if sit.position.centers.get(at) != power:
        return Fault(f"{name} is not {'yours' if at in sit.board.vp else 'a supply centre'}", place=at)
    if at in sit.units:
        return Fault(f"{name} is occupied by {sit.units[at].label}", place=at)
    if _is_eligible(sit, power, at):
        return None
    if builds == "home":
        return Fault(f"{name} is not one of your home centres", place=at)
    sources = {*sit.variant.powers[power].homes, *sit.position.built.get(power, ())} - {at}
    steps = distances(sit.board.neighbours, [at])
    nearest = min(sorted(sources), key=lambda source: steps.get(source, len(steps)))
    return Fault(f"{name} borders neither a home centre nor one you built in before", "§4.3", at, border=(at, nearest))


def _is_eligible(sit: Situation, power: str, at: str) -> bool:
    """§4.3."""
    homes, builds = sit.variant.powers[power].homes, sit.variant.rules.builds
    if at in homes or builds != "emergent":
        return at in homes or builds == "anywhere"
    return not sit.board.neighbours[at].isdisjoint((*homes, *sit.position.built.get(power, ())))


def build_sites(sit: Situation, power: str) -> list[str]:
    centers = sit.position.centers
    places = sit.variant.powers[power].homes if sit.variant.rules.builds == "home" else centers
    return sorted(
        at for at in places if centers.get(at) == power and at not in sit.units and _is_eligible(sit, power, at)
    )


def wing_fault(sit: Situation, power: str) -> Fault | None:
    """§4.4."""
    needed = sit.variant.rules.wing_vp
    if not needed:
        return Fault("this variant builds no wings")
    if any(unit.kind == "W" for unit in sit.forces(power)):
        return Fault("you already have a wing", "§4.4")
    if sit.vp.get(power, 0) < needed:
        return Fault(f"a wing needs {needed} VP, and you have {sit.vp.get(power, 0)}", "§4.4")
    return None


def builds_at(sit: Situation, power: str, site: str) -> list[Build]:
    kinds = "AF" if wing_fault(sit, power) else "AFW"
    return [Build(kind, at) for kind in kinds for at in sit.board.provinces[site].berths(kind)]


def check_adjustment(sit: Situation, power: str, order: Order) -> Order | Fault:
    spare = surplus(sit, power)
    at = province_of(order.at)
    if at and at not in sit.board.provinces:
        return Fault("embassies are neither built nor disbanded", "§4.1", at, stray=True)
    if type(order) is Disband:
        unit = sit.units.get(at)
        if unit is None or unit.power != power:
            return Fault(f"you have no unit in {sit.board.name(at)}", place=at, stray=True)
        return order if spare < 0 else Fault("you have no disband to make, and may not choose to", place=at)
    if spare <= 0:
        return Fault(f"you have no build: {len(sit.forces(power))} units, and {sit.allowed(power)} allowed")
    if type(order) is not Build:
        return order
    if fault := site_fault(sit, power, at) or (wing_fault(sit, power) if order.kind == "W" else None):
        return fault
    if order.kind == "E":
        return Fault("embassies are never built", "§4.1", at)
    choices = [b for b in builds_at(sit, power, at) if order.kind in ("", b.kind)]
    if order in choices:
        return order
    if len(choices) == 1:
        return choices[0]
    if not choices:
        return Fault(f"no {KIND_NAMES[order.kind]} can be built in {sit.board.name(at)}, which is inland", place=at)
    if not order.kind and Build("F", order.at) in choices and order.at != at:
        return Build("F", order.at)
    return Fault(f"say which: {' or '.join(f'{b.kind} {b.at}' for b in choices)}", place=at)


def plan(sit: Situation, power: str, lines: Sequence[Line]) -> list[Result]:
    """One player's adjustments: the first legal ones count (W9), and missing disbands are chosen (W10)."""
    spare = surplus(sit, power)
    results: list[Result] = []
    done: list[Order] = []
    for line in lines:
        order = line.order
        if not isinstance(order, Build | Disband | Waive):
            continue
        unit = sit.units[order.at] if type(order) is Disband else None
        if line.fault:
            results.append(illegal_result(power, unit, line))
            continue
        if type(order) is Build:
            unit = sit.variant.unit(power, order.kind, order.at)
        cause = ""
        if order.at and any(province_of(order.at) == province_of(other.at) for other in done):
            cause = "repeated"
        elif len(done) == abs(spare):
            cause = "too many builds" if spare > 0 else "too many disbands"
        elif type(order) is Build and order.kind == "W" and any(type(b) is Build and b.kind == "W" for b in done):
            cause = "second wing"
        else:
            done.append(order)
        results.append(Result(power, unit, order, "void" if cause else "succeeded", cause))
    if len(done) < -spare:
        staying = [unit for unit in sit.forces(power) if Disband(unit.province) not in done]
        for unit in farthest_first(sit, power, staying)[: -spare - len(done)]:
            cause = "disband chosen" if sit.allowed(power) else "none allowed"
            results.append(Result(power, unit, Disband(unit.province), "succeeded", cause))
    return results


def farthest_first(sit: Situation, power: str, units: Sequence[Unit]) -> list[Unit]:
    def rank(unit: Unit) -> tuple[int, int, str]:
        by_sea = unit.kind == "F" and sit.variant.rules.disband_distance == "by unit"
        steps = _from_home(sit.variant, power, by_sea).get(unit.location if by_sea else unit.province, 10**6)
        return -steps, "FAW".index(unit.kind), sit.board.name(unit.province).casefold()

    return sorted(units, key=rank)


@lru_cache(maxsize=256)
def _from_home(variant: Variant, power: str, by_sea: bool) -> dict[str, int]:
    board, homes = variant.board, variant.powers[power].homes
    if by_sea:
        return distances(board.steps["F"], [at for home in homes for at in board.provinces[home].berths("F")])
    return distances(board.neighbours, homes)


def adjust(sit: Situation, submissions: Submissions, results: list[Result], events: list[Event]) -> Position:
    units, built = dict(sit.units), sit.position.built
    for power in sit.variant.players:
        for result in plan(sit, power, submissions.get(power, ())):
            results.append(result)
            unit = result.unit
            if unit is None or result.result != "succeeded":
                continue
            if type(result.order) is Build:
                units[unit.province] = unit
                built = with_member(built, power, unit.province)
            else:
                del units[unit.province]
    for at, unit in sit.variant.minor_units.items():  # §4.5, W1
        if at not in units and at not in sit.position.centers and at in sit.board.vp:
            units[at] = unit
            events.append(Rebuilt(unit))
    return sit.position._replace(units=units, built=built)
