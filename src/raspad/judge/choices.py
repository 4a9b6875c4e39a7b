"""Every legal order, in the judge's notation. tests/test_legal_orders.py holds this to the validator."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from raspad.judge.favor.embassy_orders import holders, must_hold, supportable_spaces
from raspad.judge.phases.builds import build_sites, builds_at, builds_earned, disbands_owed
from raspad.judge.phases.retreats import retreat_options
from raspad.judge.situation import Situation
from raspad.judge.votes.budget import Budget
from raspad.judge.votes.restrictions import cohesion_fault, helping_fault
from raspad.model.board import Board, province_of
from raspad.model.favor_map import Space
from raspad.model.rules import ConvoyPaths
from raspad.model.units import ARMY, Unit

PATHS_OFFERED = 3

# A support that someone could give: the unit that it is for, and its words, such as ` S A War - Pra`.
Backing = tuple[Unit, str]


class Overland(NamedTuple):
    """What a unit can do from where it stands, whatever else is on the board."""

    hold: str
    moves: dict[str, str]  # each order, and the province that it aims at
    near: list[str]  # the provinces that it can support into
    hold_backing: Backing
    move_backings: list[tuple[str, Backing]]  # by the province aimed at


@lru_cache(maxsize=8192)
def _overland(board: Board, unit: Unit) -> Overland:
    label = unit.label
    steps = sorted(board.steps[unit.kind][unit.location])
    near = sorted(board.touch[unit.kind][unit.location])
    targets = [province_of(to) for to in steps]
    rival_coasts = [to for to in steps if targets.count(province_of(to)) > 1]
    return Overland(
        hold=f"{label} H",
        moves={f"{label} - {to}": province_of(to) for to in steps},
        near=near,
        hold_backing=(unit, f" S {label}"),
        move_backings=[(province_of(to), (unit, f" S {label} - {to}")) for to in (*near, *rival_coasts)],
    )


class MovementChoices:
    """The choices in a movement phase. What all units share is worked out once."""

    def __init__(self, sit: Situation) -> None:
        self.sit = sit
        self.is_restricted = bool(sit.barred or sit.variant.dp)  # else only geography limits a unit

    def orders(self, unit: Unit) -> list[str]:
        overland = _overland(self.sit.board, unit)
        orders = [overland.hold]
        if self.is_restricted:
            orders += [move for move, target in overland.moves.items() if self._may_attack(unit, target)]
        else:
            orders += overland.moves
        if unit.province in self._overseas:
            orders += self._convoyed_moves(unit)
        orders += self._supports(unit, overland.near)
        if unit.province in self.sit.network.shores:
            orders += self._convoys(unit)
        return orders

    def _may_attack(self, unit: Unit, target: str) -> bool:
        if self.sit.is_barred(unit.power, target):
            return False
        return not (unit.neutral and cohesion_fault(self.sit, unit, target))

    @cached_property
    def _overseas(self) -> Mapping[str, Sequence[str]]:
        """Everywhere that each army could be convoyed to."""
        sit, network = self.sit, self.sit.network
        found: dict[str, list[str]] = {}
        for links in {network.group_of(link) for link in network.shores}:
            shore = network.shore_of(min(links)) - sit.board.seas
            landings = sorted(shore if network.wings.isdisjoint(links) else shore | network.wings)
            for at in shore:
                army = sit.units.get(at)
                if army is None or army.kind != ARMY:
                    continue
                # A link that is itself the target cannot also be on the path.
                targets = [to for to in landings if to != at and (to not in links or network.connects(at, to))]
                if self.is_restricted:
                    targets = [to for to in targets if self._may_attack(army, to)]
                found[at] = sorted({*found[at], *targets}) if at in found else targets
        return found

    @cached_property
    def _backings(self) -> Mapping[str, Sequence[Backing]]:
        """The supports that could be given into each province."""
        found: dict[str, list[Backing]] = defaultdict(list)
        for at, unit in sorted(self.sit.units.items()):
            overland = _overland(self.sit.board, unit)
            found[at].append(overland.hold_backing)
            for target, backing in overland.move_backings:
                if not self.is_restricted or self._may_attack(unit, target):
                    found[target].append(backing)
            for target in self._overseas.get(at, ()):
                if target not in overland.near:
                    found[target].append((unit, f" S {unit.label} - {target}"))
        return found

    def _supports(self, unit: Unit, near: Sequence[str]) -> list[str]:
        sit, backings, label = self.sit, self._backings, unit.label
        if self.is_restricted:
            near = [target for target in near if not sit.is_barred(unit.power, target)]
        is_link = unit.province in sit.network.shores
        if not (is_link or unit.neutral):
            return [label + words for target in near for helped, words in backings[target] if helped is not unit]
        return [
            label + words
            for target in near
            for helped, words in backings[target]
            if helped is not unit and self._may_back(unit, is_link, helped, target)
        ]

    def _may_back(self, unit: Unit, is_link: bool, helped: Unit, target: str) -> bool:
        sit = self.sit
        if helped.province == target:  # support to hold
            return True
        if unit.neutral and helping_fault(sit, unit, helped, target):
            return False
        if is_link and target not in sit.board.touch[helped.kind][helped.location]:
            return sit.network.connects(helped.province, target, avoid=unit.province)  # DP11
        return True

    def _convoyed_moves(self, army: Unit) -> list[str]:
        rule, targets = self.sit.variant.rules.convoy_paths, self._overseas[army.province]
        orders = []
        if rule != ConvoyPaths.REQUIRED:
            orders += [f"{army.label} - {to} via convoy" for to in targets]
        if rule != ConvoyPaths.INFERRED:
            paths = self.sit.network.paths_from(army.province, targets, PATHS_OFFERED)
            orders += [" - ".join((army.label, *path, to)) for to in targets for path in paths[to]]
        return orders

    def _convoys(self, link: Unit) -> list[str]:
        sit, network = self.sit, self.sit.network
        orders = []
        for origin in sorted(self._overseas.keys() & network.shore_of(link.province)):
            army = sit.units[origin]
            targets = network.carried_by(link.province, origin, self._overseas[origin])
            if link.neutral:
                targets = [to for to in targets if not helping_fault(sit, link, army, to)]
            words = f"{link.label} C {army.label} - "
            orders += [words + to for to in targets]
        return orders


# The powers usually ask one after another about the same position.
cached_choices = lru_cache(maxsize=4)(MovementChoices)


def orders_for(sit: Situation, unit: Unit) -> list[str]:
    """One unit's legal orders in a movement phase."""
    return cached_choices(sit).orders(unit)


def legal_orders(sit: Situation, power: str) -> dict[str, list[str]]:
    """By unit; in Winter, builds are by site."""
    if sit.position.outcome or not sit.is_played(power):
        return {}
    if sit.phase.is_movement:
        choices = cached_choices(sit)
        return {unit.label: choices.orders(unit) for unit in sorted(sit.forces(power))}
    if sit.phase.is_retreats:
        return {unit.label: _retreats(sit, unit) for unit, _ in sit.position.dislodged_of(power)}
    found = _adjustments(sit, power)
    for space in sit.position.embassies_held_by(power):
        found[f"E {space}"] = [f"E {space} {words}" for words in _embassy_orders(sit, power, space)]
    return found


def _retreats(sit: Situation, unit: Unit) -> list[str]:
    retreats = [f"{unit.label} R {to}" for to in retreat_options(sit, unit.province)]
    return [*retreats, f"{unit.label} D"]


def _adjustments(sit: Situation, power: str) -> dict[str, list[str]]:
    if disbands_owed(sit, power):
        return {unit.label: [f"Disband {unit.label}"] for unit in sorted(sit.forces(power))}
    found = {}
    if builds_earned(sit, power):
        for site in build_sites(sit, power):
            found[site] = [f"Build {build.kind} {build.at}" for build in builds_at(sit, power, site)]
        found["Waive"] = ["Waive"]
    return found


def _embassy_orders(sit: Situation, power: str, space: Space) -> Iterator[str]:
    favor_map = sit.variant.favor_map
    assert favor_map
    yield "H"
    if must_hold(sit, power, space.slice):
        return
    for to in sorted(favor_map.steps[space]):
        yield f"- {to}"
    for target in supportable_spaces(favor_map, space):
        if holders(sit, target):
            yield f"S {target}"
        for origin in sorted(favor_map.steps[target] - {space}):
            for owner in holders(sit, origin):
                helped = f"{owner} {origin}" if origin.is_perimeter else origin  # §11.5.2
                yield f"S {helped} - {target}"


def votable_units(sit: Situation, power: str) -> list[Unit]:
    """The neutral units on which this power can spend at least one point (§5.1.2)."""
    if sit.position.outcome or not sit.phase.is_movement or not sit.allotment(power):
        return []
    budget = Budget(sit, power)
    return sorted(unit for unit in sit.units.values() if unit.neutral and budget.room_for(unit))


def legal_votes(sit: Situation, power: str) -> dict[str, list[str]]:
    return {unit.label: orders_for(sit, unit) for unit in votable_units(sit, power)}
