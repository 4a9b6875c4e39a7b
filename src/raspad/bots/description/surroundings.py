"""Describes where a unit can go, what stands in the places near a power, and which neutral units could help it."""

from collections.abc import Collection, Iterable, Iterator

from raspad.advice.facts.provinces import is_held_for_ever
from raspad.bots.description.layout import LONGEST_NAME, Line, Rank, Section, some
from raspad.bots.quoting import quoted
from raspad.judge.choices import votable_units
from raspad.judge.favor.violations import watchers
from raspad.judge.situation import Situation
from raspad.judge.votes.budget import Budget
from raspad.model.board import province_of
from raspad.model.units import ARMY, MINOR, WING, Unit
from raspad.report.sections import is_weighted

GOALS = 2  # how many of the nearest centres a unit is pointed to


def ways(sit: Situation, unit: Unit) -> list[str]:
    """List the locations that a unit reaches without a convoy."""
    return sorted(to for to in sit.tables.steps[unit.label] if not sit.is_barred(unit.power, province_of(to)))


def reached(sit: Situation, units: Iterable[Unit]) -> set[str]:
    return {province_of(to) for unit in units for to in ways(sit, unit)}


def reach_words(sit: Situation, unit: Unit) -> str:
    """Say what a player's unit reaches, and the first step towards each of the nearest centres beyond that."""
    goals = [] if unit.stationary else list(_goals(sit, unit))
    return f"reaches {some(ways(sit, unit))}" + (f". Centres farther off: {', '.join(goals)}" if goals else "")


def _goals(sit: Situation, unit: Unit) -> Iterator[str]:
    steps, found = sit.board.steps[unit.kind], {unit.province}
    queue = [(to, to, 1) for to in ways(sit, unit)]
    seen = {unit.location, *ways(sit, unit)}
    for here, first, moves in queue:
        at = province_of(here)
        if is_held_for_ever(sit, at) or sit.is_barred(unit.power, at) or sit.unwelcome(unit.power, at):
            continue
        if at in sit.board.vp and sit.centers.get(at) != unit.power and at not in found:
            found.add(at)
            if moves > 1:
                yield f"{at} ({moves} moves, by {first})"
            if len(found) > GOALS:
                return
        queue += [(to, first, moves + 1) for to in sorted(steps[here] - seen)]
        seen |= steps[here]


def landings(sit: Situation, army: Unit, places: Iterable[str]) -> list[str]:
    """Pick the places to which a convoy would take an army, and that it does not reach on foot."""
    on_foot = {army.province, *sit.tables.steps[army.label]}
    return sorted(to for to in set(places) - on_foot - sit.board.seas if not sit.is_barred(army.power, to))


def convoy_lines(sit: Situation, army: Unit) -> Iterator[Line]:
    """List where each carrier beside an army could take it, and where a chain of the army's own power could."""
    network, listed = sit.network, set[str]()
    for link in sorted(network.beside(army.province)):
        listed.update(places := landings(sit, army, network.shores[link]))
        if places or link in network.wings:
            carrier = sit.units[link]
            rank = Rank.CHOICES if carrier.power == army.power else Rank.NEUTRALS if carrier.neutral else Rank.DETAILS
            onward = ["or on to any other wing"] if link in network.wings and len(network.wings) > 1 else []
            yield Line(rank, f"  {_whose(carrier, army.power)} could carry {army.label} to {some(places + onward)}")
    own = network.among([link for link in network.shores if sit.units[link].power == army.power])
    shore = {to for link in own.beside(army.province) for to in own.shore_of(link)}
    if farther := landings(sit, army, shore - listed):
        yield Line(Rank.CHOICES, f"  a chain of your own units could carry {army.label} to {some(farther)}")


def _whose(unit: Unit, reader: str) -> str:
    return f"{'your' if unit.power == reader else unit.side} {unit.label}"


def _attackers(sit: Situation, at: str) -> list[Unit]:
    """List the units that could move or support into a province."""
    beside = [sit.units[place] for place in sorted(sit.board.neighbours[at]) if place in sit.units]
    return [unit for unit in beside if at in sit.tables.touch[unit.label] and not sit.is_barred(unit.power, at)]


def notable(sit: Situation, power: str, places: Iterable[str]) -> dict[str, Rank]:
    """Pick and rank the provinces where the power has something to win or to fear."""
    found = {}
    for at in sorted(places):
        unit = sit.units.get(at)
        is_contested = any(each.power != power and not each.stationary for each in _attackers(sit, at))
        is_prize = at in sit.board.vp and (is_contested or sit.centers.get(at) != power)
        if is_prize or sit.unwelcome(power, at) or (unit and unit.power != power):
            found[at] = Rank.PRIZES
        elif is_contested:
            found[at] = Rank.DETAILS
    return found


def places_section(sit: Situation, power: str, places: Iterable[str]) -> Section:
    lines = [Line(rank, _place(sit, power, at)) for at, rank in notable(sit, power, places).items()]
    key = 'After "reached by" come the units that can move or support there. Quiet places are not listed.'
    return Section("Places near you", lines, key)


def _place(sit: Situation, power: str, at: str) -> str:
    facts, unit, owner = [], sit.units.get(at), sit.centers.get(at)
    if unit and is_held_for_ever(sit, at):
        return f"{at}: holds {_whose(unit, power)}, which never leaves and cannot be dislodged"
    if at in sit.board.vp:
        center = f"{sit.board.vp[at]} VP centre" if is_weighted(sit.variant) else "centre"
        facts.append(f"your {center}" if owner == power else f"{owner}'s {center}" if owner else f"free {center}")
    facts.append(f"holds {_whose(unit, power)}{_kin(sit, unit)}" if unit else "empty")
    if sit.unwelcome(power, at):
        facts.append(f"{sit.variant.territory[at].id} destroys a unit of yours here")
    if unit and unit.power != power and not unit.invulnerable and (hosts := watchers(sit, at)):
        facts.append(f"kicked by {' and '.join(host.id for host in hosts)} if you dislodge it without permission")
    attackers = sorted(_attackers(sit, at), key=lambda each: each.power != power)
    facts.append(f"reached by {some(_whose(each, power) for each in attackers)}")
    name = sit.board.name(at)
    return f"{at}{'' if name == at else f' {quoted(name, LONGEST_NAME)}'}: {'; '.join(facts)}"


def _kin(sit: Situation, unit: Unit) -> str:
    """Name a minor unit's fellows, since an attack on it voids the attacker's votes on them too (§9.1)."""
    others = [other.label for other in sorted(sit.forces(unit.power)) if other != unit] if unit.side == MINOR else []
    if not others:
        return ""
    return f" (same power as {'its partner ' if sit.variant.power(unit.power).paired else ''}{some(others)})"


def votes_section(sit: Situation, power: str, places: Collection[str]) -> Section:
    """List the neutral units that the power can vote on and that matter to these places, or else all of them."""
    lines = []
    if caps := [f"{host} {cap}" for host, cap in Budget(sit, power).caps_left.items()]:
        lines.append(Line(Rank.CHOICES, f"The most DP that you may spend on each nuclear power: {', '.join(caps)}."))
    units = votable_units(sit, power)
    fronts = [at for at in notable(sit, power, places) if not is_held_for_ever(sit, at)]
    near = _reaching(sit, units, fronts) or _reaching(sit, units, places) or units
    armies = [unit for unit in sit.forces(power) if unit.kind == ARMY]
    can_fly = any(not sit.network.wings.isdisjoint(sit.network.beside(army.province)) for army in armies)
    for unit in units:
        if unit in near or (can_fly and unit.kind == WING):
            words = f"{_whose(unit, power)} reaches {some(ways(sit, unit))}"
            lines.append(Line(Rank.NEUTRALS if unit in near else Rank.DETAILS, words))
    key = "You may also vote on those that are far from you." if len(near) < len(units) else ""
    return Section("Neutral units to vote on", lines, key)


def _reaching(sit: Situation, units: Iterable[Unit], places: Iterable[str]) -> list[Unit]:
    wanted = set(places)
    return [unit for unit in units if unit.province in wanted or not wanted.isdisjoint(sit.tables.touch[unit.label])]
