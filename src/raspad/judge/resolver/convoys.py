"""Finds convoy routes through the fleets and wings on the board (§3.3, §3.10; rulings P1-P12).

A *link* is a unit that can convoy, named by its province. A *path* is the links that an army passes, in order.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import islice, pairwise
from typing import NamedTuple

from raspad.model.board import Board, distances
from raspad.model.frozen import FrozenDict
from raspad.model.units import ARMY, WING, Unit, UnitKind

Chain = tuple[str, ...]


class _Lead(NamedTuple):
    """A partial path. The shortest that it could become is tried first, and then the farthest along."""

    least_length: int
    steps_to_go: int
    path: Chain
    is_whole: bool


class Network:
    """The units that can convoy, and how they join up, whatever their orders."""

    def __init__(self, board: Board, links: Iterable[tuple[str, UnitKind]]) -> None:
        self._board = board
        self._kinds = dict(sorted(links))
        self.wings = frozenset(at for at, kind in self._kinds.items() if kind == WING)
        # The provinces that each link borders, not counting hops between wings.
        self.shores = FrozenDict({at: board.touch[kind][at] for at, kind in self._kinds.items()})
        self._joins_cache: dict[str, list[str]] = {}
        self._beside_cache: dict[str, frozenset[str]] = {}
        self._group_cache: dict[str, frozenset[str]] = {}
        self._shore_cache: dict[frozenset[str], frozenset[str]] = {}
        self._paths_cache: dict[tuple[frozenset[str], int], list[Chain]] = {}

    def among(self, links: Collection[str]) -> "Network":
        """Return the network in which only these links carry an army. It may still be delivered to any wing."""
        part = Network(self._board, [(at, self._kinds[at]) for at in links])
        part.wings = self.wings
        return part

    def joins(self, link: str) -> Sequence[str]:
        """List the links that can take an army from this one. Wings always join each other (P2)."""
        if link not in self._joins_cache:
            near = self.shores[link] | self.beside(link)
            if link in self.wings:
                near |= self.wings
            self._joins_cache[link] = sorted(other for other in self._kinds if other in near and other != link)
        return self._joins_cache[link]

    def lands(self, link: str, target: str) -> bool:
        """Return whether this link can deliver an army to the target.

        A wing can also deliver to any other wing (P4).
        """
        return target in self.shores[link] or (link in self.wings and target in self.wings and link != target)

    def beside(self, province: str) -> frozenset[str]:
        """Return the links that border a province, and so can pick up an army there (P1)."""
        if province not in self._beside_cache:
            links = [link for link, shore in self.shores.items() if province in shore]
            self._beside_cache[province] = frozenset(links)
        return self._beside_cache[province]

    def _landers(self, target: str) -> frozenset[str]:
        """Return the links that can deliver an army to the target."""
        if target not in self.wings:
            return self.beside(target)
        carrying_wings = self.wings.intersection(self._kinds)
        return (self.beside(target) | carrying_wings) - {target}

    def _has_wing_at_both_ends(self, starts: frozenset[str], ends: frozenset[str]) -> bool:
        return not self.wings.isdisjoint(starts) and not self.wings.isdisjoint(ends)

    def connects(self, origin: str, target: str, avoid: str = "") -> bool:
        """Return whether there is any path from origin to target. Most answers need no search."""
        starts = self.beside(origin) - {target, avoid}
        if not starts:
            return False
        ends = self._landers(target) - {avoid}
        if not starts.isdisjoint(ends) or self._has_wing_at_both_ends(starts, ends):
            return True
        return bool(ends) and self.route(origin, target, avoid=avoid) is not None

    def bad_leg(self, origin: str, path: Sequence[str], target: str) -> tuple[str, str] | None:
        """Find the first step of a declared path that cannot be made. Every link must be in `shores`."""
        if origin not in self.shores[path[0]]:
            return origin, path[0]
        for here, there in pairwise(path):
            if there not in self.joins(here):
                return here, there
        if not self.lands(path[-1], target):
            return path[-1], target
        return None

    def route(self, origin: str, target: str, among: Collection[str] | None = None, avoid: str = "") -> Chain | None:
        """Find a shortest path, if there is any."""
        usable = self._kinds if among is None else among
        if not usable:
            return None
        seen = {target, avoid}
        starts = sorted(link for link in self.beside(origin) if link in usable and link not in seen)
        seen.update(starts)
        queue: list[Chain] = [(link,) for link in starts]
        for path in queue:
            if self.lands(path[-1], target):
                return path
            for link in self.joins(path[-1]):
                if link not in seen and link in usable:
                    seen.add(link)
                    queue.append((*path, link))
        return None

    def routes(self, origin: str, target: str, limit: int) -> list[Chain]:
        """Find up to `limit` paths, shortest first.

        Wings make too many to list, so only the most promising are followed.
        """
        found: list[Chain] = []
        leads = [_Lead(0, 0, (), is_whole=False)]
        while leads and len(found) < limit:
            lead = heappop(leads)
            path = lead.path
            if lead.is_whole:
                found.append(path)
                continue
            if path and self.lands(path[-1], target):
                heappush(leads, _Lead(len(path), -1, path, is_whole=True))
            steps_to_go = self._steps_to_land(target, unused=self._kinds.keys() - {target, *path})
            onward = self.joins(path[-1]) if path else self.beside(origin)
            for link in steps_to_go.keys() & onward:
                longer = (*path, link)
                heappush(leads, _Lead(len(longer) + steps_to_go[link], steps_to_go[link], longer, is_whole=False))
        return found

    def _steps_to_land(self, target: str, unused: set[str]) -> dict[str, int]:
        graph = {link: unused.intersection(self.joins(link)) for link in unused}
        return distances(graph, unused & self._landers(target))

    def paths_from(self, origin: str, targets: Sequence[str], limit: int) -> dict[str, list[Chain]]:
        """Find a few short paths to each target, from one search that enters no link more than `limit` times."""
        found: dict[str, list[Chain]] = {target: [] for target in targets}
        for path in self._short_paths(self.beside(origin), limit):
            for target in self._landings(path[-1]):
                paths = found.get(target)
                if paths is not None and len(paths) < limit and target not in path:
                    paths.append(path)
        return {target: paths or self.routes(origin, target, 1) for target, paths in found.items()}

    def paths_to(self, origin: str, target: str, limit: int) -> list[Chain]:
        """Find a few short paths to one target, as `paths_from` does for many."""
        landers = self._landers(target)
        paths = self._short_paths(self.beside(origin), limit)
        found = list(islice((path for path in paths if path[-1] in landers and target not in path), limit))
        return found or (self.routes(origin, target, 1) if self.connects(origin, target) else [])

    def _landings(self, link: str) -> frozenset[str]:
        return self.shores[link] | self.wings if link in self.wings else self.shores[link]

    def _short_paths(self, starts: frozenset[str], limit: int) -> Sequence[Chain]:
        if (starts, limit) not in self._paths_cache:
            paths: list[Chain] = [(link,) for link in sorted(starts)]
            entered = {link: int(link in starts) for link in self._kinds}
            for path in paths:
                for link in self.joins(path[-1]):
                    if entered[link] < limit and link not in path:
                        entered[link] += 1
                        paths.append((*path, link))
            self._paths_cache[starts, limit] = paths
        return self._paths_cache[starts, limit]

    def group_of(self, link: str) -> frozenset[str]:
        """Return the links that an army could pass between, starting from this one."""
        if link not in self._group_cache:
            group = self._spread(link, avoid="")
            self._group_cache.update(dict.fromkeys(group, group))
        return self._group_cache[link]

    def shore_of(self, link: str) -> frozenset[str]:
        """Return every province that this link's group borders."""
        group = self.group_of(link)
        if group not in self._shore_cache:
            self._shore_cache[group] = frozenset(province for member in group for province in self.shores[member])
        return self._shore_cache[group]

    def on_route(self, link: str, origin: str, target: str) -> bool:
        """Return whether some path without repeats runs through this link (DP11)."""
        starts, ends = self.beside(origin), self._landers(target)
        if link in starts and link in ends:
            return True
        if link == target or not starts or not ends:
            return False
        is_at_an_end = link in starts or link in ends
        if is_at_an_end and link in self.wings and target not in starts and self._has_wing_at_both_ends(starts, ends):
            return True  # one hop between wings
        reach = self.group_of(link)
        if target in reach:
            reach = self._spread(link, avoid=target)
        if reach.isdisjoint(starts) or reach.isdisjoint(ends):
            return False
        return is_at_an_end or self._has_two_ways_out(link, exits=reach & (starts | ends), avoid=target)

    def _has_two_ways_out(self, link: str, exits: frozenset[str], avoid: str) -> bool:
        """Return whether a link has two separate ways to the exits.

        By Menger's theorem, it has if no one link blocks all.
        """
        joins = self.joins(link)
        if len(joins) < 2 or len(exits) < 2:
            return False
        if len(exits.intersection(joins)) > 1:
            return True
        # A link that sealed it off would lie on every way out, so try only those on one.
        gates = self._way_out(link, exits, closed=(avoid,))
        return all(self._way_out(link, exits, closed=(avoid, gate)) for gate in gates)

    def carried_by(self, link: str, origin: str, targets: Sequence[str]) -> list[str]:
        """List the targets for which `on_route` holds, with short cuts. The army must border this link's group."""
        if link in self.beside(origin):
            surely = self.shore_of(link).difference(self._kinds)
            perhaps = frozenset(self._kinds)
        elif len(self.joins(link)) < 2:  # a dead end can only be the last link
            surely = frozenset()
            perhaps = self.shores[link] | self.wings
        else:
            surely = self.shores[link].difference(self._kinds)
            perhaps = frozenset(targets)
        return [to for to in targets if to in surely or (to in perhaps and self.on_route(link, origin, to))]

    def _way_out(self, link: str, exits: Collection[str], closed: Collection[str]) -> Chain:
        ways: list[Chain] = [(link,)]
        seen = {link, *closed}
        for way in ways:
            for there in self.joins(way[-1]):
                if there in seen:
                    continue
                if there in exits:
                    return (*way[1:], there)
                seen.add(there)
                ways.append((*way, there))
        return ()

    def _spread(self, link: str, avoid: str) -> frozenset[str]:
        reach, seen = [link], {link, avoid}
        for here in reach:
            for there in self.joins(here):
                if there not in seen:
                    seen.add(there)
                    reach.append(there)
        return frozenset(reach)


_cached_network = lru_cache(maxsize=64)(Network)


def network_of(board: Board, units: Mapping[str, Unit]) -> Network:
    """Return the network of wings and fleets at sea (P12). It is cached, since those seldom change between phases."""
    waters = board.waters
    links = [(at, unit.kind) for at, unit in units.items() if at in waters or unit.kind == WING]
    links = [(at, kind) for at, kind in links if kind != ARMY]  # an army may stand on a hybrid coast
    return _cached_network(board, frozenset(links))


class Route:
    """The units ordered to carry one army. A declared path needs them all (P8); else any chain serves."""

    __slots__ = ("declared", "links", "network", "origin", "target")

    def __init__(self, network: Network, origin: str, target: str, declared: Chain, offers: Collection[str]) -> None:
        self.network = network
        self.origin = origin
        self.target = target
        self.declared = declared
        self.links = frozenset(offers).intersection(declared) if declared else frozenset(offers)

    def path(self, fallen: Collection[str] = ()) -> Chain | None:
        """Return the army's path once the `fallen` links are lost, or None if none is left."""
        standing = self.links.difference(fallen)
        if self.declared:
            return self.declared if len(standing) == len(self.declared) else None
        return self.network.route(self.origin, self.target, standing)

    def serves(self, link: str, fallen: Collection[str]) -> bool:
        """Return whether this link lies on some path that is still whole."""
        return self.network.among(self.links.difference(fallen)).on_route(link, self.origin, self.target)
