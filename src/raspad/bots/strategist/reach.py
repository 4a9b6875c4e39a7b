"""Works out where one power's units, and the neutral units that it can vote on, can act in a movement phase."""

from collections.abc import Set
from functools import lru_cache
from typing import Final

from raspad.judge.choices import votable_units
from raspad.judge.legality import check_movement
from raspad.judge.resolver.convoys import Chain
from raspad.judge.situation import Situation
from raspad.model.lines import Fault
from raspad.model.orders import Convoy, Move, Order, Support
from raspad.model.units import ARMY, Unit

MOST_CONVOY_LINKS: Final = 3


class Reach:
    """What one power could order, before it has chosen anything. It is public, so any bot may share it."""

    def __init__(self, sit: Situation, power: str) -> None:
        self._sit = sit
        self.units = {unit.province: unit for unit in sorted(sit.forces(power))}
        self.neutrals = {unit.province: unit for unit in votable_units(sit, power)}
        self.links = {at for at in self.units | self.neutrals if at in sit.network.shores}
        self.beside: dict[str, list[str]] = {}  # by province: the own units that border it, then the neutral ones
        self.comers: dict[str, list[Unit]] = {}  # by province: the own units that might move there
        self.landings: dict[str, set[str]] = {}  # by army: where a short convoy might take it
        self.bears_on: dict[str, set[str]] = {}  # by unit: the provinces that it might help to take or to keep
        self._route_cache: dict[tuple[str, str], Chain] = {}
        self._voyage_cache: dict[tuple[str, str, Chain], list[Order]] = {}
        self._support_cache: dict[tuple[str, str, str | None], Order | None] = {}
        for at, unit in (self.units | self.neutrals).items():
            near = sit.board.touch[unit.kind][unit.location]
            self.bears_on[at] = {at, *near}
            for province in near:
                self.beside.setdefault(province, []).append(at)
        for at, unit in self.units.items():
            self.landings[at] = self._note_landings(at) if unit.kind == ARMY else set()
            for province in self.landings[at].union(sit.board.touch[unit.kind][unit.location]):
                self.comers.setdefault(province, []).append(unit)

    def _note_landings(self, army: str) -> set[str]:
        """Return where a short convoy might take the army, and note that it and its links bear on those provinces."""
        network = self._sit.network
        links = self.links.intersection(network.beside(army))
        for _ in range(MOST_CONVOY_LINKS - 1):
            links |= {other for link in links for other in network.joins(link) if other in self.links}
        landings = set() if links.isdisjoint(network.wings) else set(network.wings)
        for link in links:
            landings |= network.shores[link]
        landings -= self._sit.board.seas
        landings.discard(army)
        for at in (army, *links):
            self.bears_on[at] |= landings
        return landings

    def support(self, helper: str, origin: str, to: str | None) -> Order | None:
        """Return this support as the judge reads it back, or None if it is illegal."""
        key = (helper, origin, to)
        if key not in self._support_cache:
            self._support_cache[key] = self._if_legal(Support(helper, origin, to))
        return self._support_cache[key]

    def voyage(self, army: str, target: str, links: Set[str]) -> list[Order]:
        """Return an army's move by these links, and then each convoy order. It is empty if that is not legal."""
        if target not in self.landings[army]:
            return []
        path = self._route_cache.get((army, target))
        if path is None:
            path = self._route_cache[army, target] = self._route(army, target, self.links)
        for link in path:
            if link not in links:
                path = self._route(army, target, links)
                break
        if not path:
            return []
        key = (army, target, path)
        if key not in self._voyage_cache:
            self._voyage_cache[key] = self._legal_voyage(army, target, path)
        return self._voyage_cache[key]

    def _route(self, army: str, target: str, links: Set[str]) -> Chain:
        path = self._sit.network.route(army, target, links)
        return path if path and len(path) <= MOST_CONVOY_LINKS else ()

    def _legal_voyage(self, army: str, target: str, path: Chain) -> list[Order]:
        wanted: list[Order] = [Move(army, target, path)]
        wanted += [Convoy(link, army, target) for link in path]
        legal = [order for order in map(self._if_legal, wanted) if order]
        return legal if len(legal) == len(wanted) else []

    def _if_legal(self, order: Order) -> Order | None:
        verdict = check_movement(self._sit, self._sit.units[order.at], order)
        return None if isinstance(verdict, Fault) else verdict


@lru_cache(maxsize=32)
def reach_of(sit: Situation, power: str) -> Reach:
    return Reach(sit, power)
