"""Works out what each unit can be ordered to do in a movement phase, in a form that is cheap to count."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from raspad.judge.resolver.convoys import Chain
from raspad.judge.situation import Situation
from raspad.judge.votes.restrictions import cohesion_fault, helping_fault
from raspad.model.board import Board, province_of
from raspad.model.orders import Hold, Move
from raspad.model.rules import ConvoyPaths
from raspad.model.units import ARMY, Unit

PATHS_OFFERED = 3

# There are thousands of these in a position, so they are plain tuples.
LoneOrder = tuple[Hold | Move, str]  # an order that needs no other unit, and its text
Voyage = tuple[str, Chain]  # where an army is convoyed to, and by which path, if one is named
Backing = tuple[Unit, str | None, str]  # the unit supported, where to, and words such as ` S A War - Pra`
Cargo = tuple[Unit, Sequence[str]]  # an army, and the places that a link could help it to


class Overland(NamedTuple):
    """What a unit can do from where it stands, whatever else is on the board."""

    steps: list[LoneOrder]
    near: list[str]  # the provinces that it can support into
    hold_backing: Backing
    move_backings: list[tuple[str, Backing]]  # by the province aimed at


@lru_cache(maxsize=8192)
def overland(board: Board, unit: Unit) -> Overland:
    at, label = unit.province, unit.label
    ways = sorted(board.steps[unit.kind][unit.location])
    near = sorted(board.touch[unit.kind][unit.location])
    targets = [province_of(to) for to in ways]
    rival_coasts = [to for to in ways if targets.count(province_of(to)) > 1]
    aims = near + rival_coasts
    moves = [(Move(at, to), f"{label} - {to}") for to in ways]
    return Overland(
        steps=[(Hold(at), f"{label} H"), *moves],
        near=near,
        hold_backing=(unit, None, f" S {label}"),
        move_backings=[(province_of(to), (unit, to, f" S {label} - {to}")) for to in aims],
    )


class MovementChoices:
    """Every unit's choices in one movement phase. What the units share is worked out once."""

    def __init__(self, sit: Situation) -> None:
        self.sit = sit
        self.is_restricted = bool(sit.barred or sit.variant.dp)  # else only geography limits a unit
        self._overland = {at: overland(sit.board, unit) for at, unit in sorted(sit.units.items())}
        self._overseas_cache: dict[str, list[str]] | None = None
        self._backings_cache: dict[str, list[Backing]] | None = None

    def steps(self, unit: Unit) -> Sequence[LoneOrder]:
        steps = self._overland[unit.province].steps
        if not self.is_restricted:
            return steps
        return [
            (order, text) for order, text in steps if isinstance(order, Hold) or self._may_attack(unit, order.target)
        ]

    def voyages(self, unit: Unit) -> Sequence[Voyage]:
        targets = self._overseas.get(unit.province)
        if not targets:
            return ()
        rule = self.sit.variant.rules.convoy_paths
        voyages: list[Voyage] = []
        if rule != ConvoyPaths.REQUIRED:
            voyages += [(to, ()) for to in targets]
        if rule != ConvoyPaths.INFERRED:
            paths = self._paths(unit)
            voyages += [(to, path) for to in targets for path in paths[to]]
        return voyages

    def backings(self, unit: Unit) -> Sequence[Backing]:
        sit, backings = self.sit, self._backings
        near = self._overland[unit.province].near
        if self.is_restricted:
            near = [target for target in near if not sit.is_barred(unit.power, target)]
        found = [backing for target in near for backing in backings[target] if backing[0] is not unit]
        if unit.province in sit.network.shores:
            found = [backing for backing in found if not self._needs_as_convoy(unit, backing)]
        if unit.neutral:
            found = [backing for backing in found if self._may_back(unit, backing)]
        return found

    def cargoes(self, link: Unit) -> Sequence[Cargo]:
        sit = self.sit
        if link.province not in sit.network.shores:
            return ()
        cargoes = []
        for origin in sorted(self._overseas.keys() & sit.network.shore_of(link.province)):
            army = sit.units[origin]
            targets = self._carried_by(link, army)
            if link.neutral:
                targets = [to for to in targets if not helping_fault(sit, link, army, to)]
            cargoes.append((army, targets))
        return cargoes

    def _paths(self, army: Unit) -> Mapping[str, Sequence[Chain]]:
        return self.sit.network.paths_from(army.province, self._overseas[army.province], PATHS_OFFERED)

    def _carried_by(self, link: Unit, army: Unit) -> list[str]:
        return self.sit.network.carried_by(link.province, army.province, self._overseas[army.province])

    def _landings(self, army: Unit, reachable: Sequence[str]) -> Sequence[str]:
        """Pick which of these reachable places to list. Here it is all of them; a subclass may list fewer."""
        return reachable

    def _may_attack(self, unit: Unit, target: str) -> bool:
        if self.sit.is_barred(unit.power, target):
            return False
        return not (unit.neutral and cohesion_fault(self.sit, unit, target))

    def _may_back(self, neutral: Unit, backing: Backing) -> bool:
        helped, to, _ = backing
        return to is None or not helping_fault(self.sit, neutral, helped, province_of(to))

    def _needs_as_convoy(self, link: Unit, backing: Backing) -> bool:
        """Return whether the move that this link would support can be made only if it convoys instead (DP11)."""
        helped, to, _ = backing
        if to is None or helped.kind != ARMY or to in self.sit.board.steps[ARMY][helped.province]:
            return False
        return not self.sit.network.connects(helped.province, to, avoid=link.province)

    @property
    def _overseas(self) -> dict[str, list[str]]:
        if self._overseas_cache is None:
            self._overseas_cache = self._find_overseas()
        return self._overseas_cache

    @property
    def _backings(self) -> dict[str, list[Backing]]:
        if self._backings_cache is None:
            self._backings_cache = self._find_backings()
        return self._backings_cache

    def _find_overseas(self) -> dict[str, list[str]]:
        """Map each army to every place that it could be convoyed to."""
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
                wanted = self._landings(army, landings)
                targets = [to for to in wanted if to != at and (to not in links or network.connects(at, to))]
                if self.is_restricted:
                    targets = [to for to in targets if self._may_attack(army, to)]
                found[at] = sorted({*found[at], *targets}) if at in found else targets
        return found

    def _find_backings(self) -> dict[str, list[Backing]]:
        """Map each province to the supports that could be given into it."""
        found: dict[str, list[Backing]] = defaultdict(list)
        for at, nearby in self._overland.items():
            unit = self.sit.units[at]
            found[at].append(nearby.hold_backing)
            moves = nearby.move_backings
            if self.is_restricted:
                moves = [(target, backing) for target, backing in moves if self._may_attack(unit, target)]
            for target, backing in moves:
                found[target].append(backing)
            for target in self._overseas.get(at, ()):
                if target not in nearby.near:
                    found[target].append((unit, target, f" S {unit.label} - {target}"))
        return found
