"""Every legal order, in the judge's notation. tests/test_legal_orders.py holds this to the validator."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache

from raspad.judge.favor.embassies import holders, must_hold
from raspad.judge.legality import cohesion, politics
from raspad.judge.phases.builds import build_sites, builds_at, surplus
from raspad.judge.phases.retreats import retreat_options
from raspad.judge.situation import Situation
from raspad.model.board import Board, province_of
from raspad.model.favor_map import is_perimeter
from raspad.model.units import Unit

PATHS_OFFERED = 3


Help = tuple[Unit, str, str]  # whom a support is for, its words, and whether for a hold, a move or a convoyed move


@lru_cache(maxsize=8192)
def _overland(board: Board, unit: Unit) -> tuple[list[str], list[str], list[tuple[str, Help]]]:
    """A unit's hold and moves; the provinces it touches; and each support it could get, by the province aimed at."""
    label, steps = unit.label, sorted(board.steps[unit.kind][unit.location])
    near = sorted(board.touch[unit.kind][unit.location])
    split = [to for to in steps if sum(province_of(other) == province_of(to) for other in steps) > 1]
    helps = [(province_of(to), (unit, f" S {label} - {to}", "move")) for to in (*near, *split)]
    return (
        [f"{label} H", *(f"{label} - {to}" for to in steps)],
        near,
        [(unit.province, (unit, f" S {label}", "hold")), *helps],
    )


class Movement:
    """The choices in a movement phase. What all units share is worked out once."""

    def __init__(self, sit: Situation) -> None:
        self.sit = sit
        self.restricted = bool(sit.barred or sit.variant.dp)

    def may_attack(self, unit: Unit, target: str) -> bool:
        sit = self.sit
        return target not in sit.barred.get(unit.power, ()) and not (unit.neutral and cohesion(sit, unit, target))

    @cached_property
    def overseas(self) -> Mapping[str, Sequence[str]]:
        """Everywhere that each army could be convoyed to."""
        sit, network, found = self.sit, self.sit.network, dict[str, list[str]]()
        for links in {network.group_of(link) for link in network.shores}:
            shore = network.shore_of(min(links)) - sit.board.seas
            landings = sorted(shore if network.wings.isdisjoint(links) else shore | network.wings)
            for at in shore:
                army = sit.units.get(at)
                if army and army.kind == "A":
                    targets = [to for to in landings if to != at and (to not in links or network.connects(at, to))]
                    found[at] = sorted({*found[at], *targets}) if at in found else targets
        if self.restricted:
            return {at: [to for to in targets if self.may_attack(sit.units[at], to)] for at, targets in found.items()}
        return found

    @cached_property
    def _helps(self) -> Mapping[str, Sequence[Help]]:
        """The supports that could be given into each province."""
        sit, overseas = self.sit, self.overseas
        found: dict[str, list[Help]] = defaultdict(list)
        for at in sorted(sit.units):
            unit = sit.units[at]
            _, near, helps = _overland(sit.board, unit)
            if self.restricted:
                helps = [helps[0], *(help_ for help_ in helps[1:] if self.may_attack(unit, help_[0]))]
            for target, help_ in helps:
                found[target].append(help_)
            if at in overseas:
                for target in overseas[at]:
                    if target not in near:
                        found[target].append((unit, f" S {unit.label} - {target}", "convoyed"))
        return found

    def orders(self, unit: Unit) -> list[str]:
        sit, at, label, helps = self.sit, unit.province, unit.label, self._helps
        own, near, _ = _overland(sit.board, unit)
        if self.restricted:
            own = [own[0], *(move for move in own[1:] if self.may_attack(unit, province_of(move.split()[-1])))]
            near = [target for target in near if target not in sit.barred.get(unit.power, ())]
        if at in self.overseas:
            own = own + self._convoyed(unit)
        network = sit.network
        is_link = at in network.shores
        if not (is_link or unit.neutral):
            return own + [
                label + phrase for target in near for other, phrase, _ in helps[target] if other.province != at
            ]
        supports = [
            label + phrase
            for target in near
            for other, phrase, what in helps[target]
            if other.province != at
            and not (what == "convoyed" and is_link and not network.connects(other.province, target, at))
            and not (unit.neutral and what != "hold" and politics(sit, unit, other, target))
        ]
        return own + supports + (self._convoys(unit) if is_link else [])

    def _convoyed(self, army: Unit) -> list[str]:
        rule, targets = self.sit.variant.rules.convoy_paths, self.overseas[army.province]
        orders = [f"{army.label} - {to} via convoy" for to in targets] if rule != "required" else []
        if rule != "inferred":
            paths = self.sit.network.paths_from(army.province, targets, PATHS_OFFERED)
            orders += [" - ".join((army.label, *path, to)) for to in targets for path in paths[to]]
        return orders

    def _convoys(self, link: Unit) -> list[str]:
        sit, network, at = self.sit, self.sit.network, link.province
        orders = []
        for origin in sorted(self.overseas.keys() & network.shore_of(at)):
            targets = network.carried_by(at, origin, self.overseas[origin])
            if link.neutral:
                targets = [to for to in targets if not politics(sit, link, sit.units[origin], to)]
            words = f"{link.label} C A {origin} - "
            orders += [words + to for to in targets]
        return orders


@lru_cache(maxsize=4)
def movement(sit: Situation) -> Movement:
    """The powers usually ask one after another about the same position."""
    return Movement(sit)


def legal_orders(sit: Situation, power: str) -> dict[str, list[str]]:
    """By unit; in Winter, builds are by site."""
    position = sit.position
    if position.outcome or not sit.is_played(power):
        return {}
    if position.phase.kind == "M":
        choices = movement(sit)
        return {unit.label: choices.orders(unit) for unit in sorted(sit.forces(power))}
    if position.phase.kind == "R":
        return {
            unit.label: [*(f"{unit.label} R {to}" for to in retreat_options(sit, at)), f"{unit.label} D"]
            for at, (unit, _) in sorted(position.dislodged.items())
            if unit.power == power
        }
    found, spare = {}, surplus(sit, power)
    if spare < 0:
        found = {unit.label: [f"Disband {unit.label}"] for unit in sorted(sit.forces(power))}
    elif spare > 0:
        found = {at: [f"Build {b.kind} {b.at}" for b in builds_at(sit, power, at)] for at in build_sites(sit, power)}
        found["Waive"] = ["Waive"]
    for space in position.embassies.get(power, {}).values():
        found[f"E {space}"] = [f"E {space} {words}" for words in ("H", *_embassy_orders(sit, power, space))]
    return found


def _embassy_orders(sit: Situation, power: str, space: str) -> Iterable[str]:
    favor_map = sit.variant.favor_map
    assert favor_map
    if must_hold(sit, power, space[0]):
        return
    yield from (f"- {to}" for to in sorted(favor_map.steps[space]))
    for target in () if is_perimeter(space) else sorted(favor_map.touch[space]):
        if is_perimeter(target):
            continue
        if holders(sit, target):
            yield f"S {target}"
        for origin in sorted(favor_map.steps[target] - {space}):
            yield from (f"S {f'{owner} ' * is_perimeter(origin)}{origin} - {target}" for owner in holders(sit, origin))


def votable_units(sit: Situation, power: str) -> list[Unit]:
    """The neutral units on which this power can spend at least one point (§5.1.2)."""
    if sit.position.outcome or sit.position.phase.kind != "M" or not sit.allotment(power):
        return []
    shut = {host.id for slice_, host in sit.variant.by_slice.items() if not sit.favor(power, slice_)}
    return sorted(unit for unit in sit.units.values() if unit.neutral and unit.power not in shut)


def legal_votes(sit: Situation, power: str) -> dict[str, list[str]]:
    choices = movement(sit)
    return {unit.label: choices.orders(unit) for unit in votable_units(sit, power)}
