"""Finds convoy routes through the fleets and wings on the board (§3.3, §3.10; rulings P1-P12).

A *link* is a unit that can convoy, named by its province. A *path* is the links that an army passes, in order.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from typing import Final, NamedTuple

from raspad.model.board import distances
from raspad.model.tables import Tables
from raspad.model.units import Unit

Chain = tuple[str, ...]

_NO_LINKS: Final[frozenset[str]] = frozenset()


class _Lead(NamedTuple):
    """A partial path. The shortest that it could become is tried first, and then the farthest along."""

    least_length: int
    steps_to_go: int
    path: Chain
    is_whole: bool


class Network:
    """The units that can convoy, and how they join up, whatever their orders."""

    def __init__(self, tables: Tables, labels: Iterable[str]) -> None:
        self._tables = tables
        self._labels = dict(sorted([(tables.links[label], label) for label in labels]))
        self.wings = frozenset([at for at, label in self._labels.items() if label in tables.wings])
        # The provinces that each link borders, not counting hops between wings. It must never be changed.
        self.shores = {at: tables.touch[label] for at, label in self._labels.items()}
        self._links = frozenset(self.shores)
        self._joins_cache: dict[str, list[str]] = {}
        self._beside_cache: dict[str, frozenset[str]] = {}
        self._landers_cache: dict[str, frozenset[str]] = {}
        self._group_cache: dict[tuple[str, str], frozenset[str]] = {}
        self._shore_cache: dict[frozenset[str], frozenset[str]] = {}
        self._paths_cache: dict[tuple[frozenset[str], int], list[Chain]] = {}

    def among(self, links: Collection[str]) -> "Network":
        """Return the network in which only these links carry an army. It may still be delivered to any wing."""
        part = Network(self._tables, [self._labels[at] for at in links])
        part.wings = self.wings
        return part

    def joins(self, link: str) -> list[str]:
        """List the links that can take an army from this one. Wings always join each other (P2)."""
        joins = self._joins_cache.get(link)
        if joins is None:
            near = self.shores[link] | self.beside(link)
            if link in self.wings:
                near |= self.wings
            joins = self._joins_cache[link] = sorted((near & self._links) - {link})
        return joins

    def lands(self, link: str, target: str) -> bool:
        """Return whether this link can deliver an army to the target.

        A wing can also deliver to any other wing (P4).
        """
        return target in self.shores[link] or (link in self.wings and target in self.wings and link != target)

    def beside(self, province: str) -> frozenset[str]:
        """Return the links that border a province, and so can pick up an army there (P1)."""
        links = self._beside_cache.get(province)
        if links is None:
            shores, near = self.shores, self._tables.neighbours.get(province, _NO_LINKS)
            links = self._links & near
            for at in links:
                if province not in shores[at]:  # it lies on another coast
                    links -= {at}
            self._beside_cache[province] = links
        return links

    def _landers(self, target: str) -> frozenset[str]:
        """Return the links that can deliver an army to the target."""
        if target not in self.wings:
            return self.beside(target)
        if target not in self._landers_cache:
            carrying_wings = self.wings & self._links
            self._landers_cache[target] = (self.beside(target) | carrying_wings) - {target}
        return self._landers_cache[target]

    def _has_wing_at_both_ends(self, starts: frozenset[str], ends: frozenset[str]) -> bool:
        return not self.wings.isdisjoint(starts) and not self.wings.isdisjoint(ends)

    def connects(self, origin: str, target: str, avoid: str = "") -> bool:
        """Return whether there is any path from origin to target. Most answers need no search."""
        starts, ends = self.beside(origin), self._landers(target)
        if target in starts or avoid in starts or avoid in ends:
            starts, ends = starts - {target, avoid}, ends - {avoid}
        if not starts or not ends:
            return False
        if not starts.isdisjoint(ends) or self._has_wing_at_both_ends(starts, ends):
            return True
        if target in self.shores and avoid in self.shores:
            return self.route(origin, target, avoid=avoid) is not None
        closed = target if target in self.shores else avoid
        return any(not self._group_without(link, closed).isdisjoint(ends) for link in starts)

    def bad_leg(self, origin: str, path: Sequence[str], target: str) -> tuple[str, str] | None:
        """Find the first step of a declared path that cannot be made. Every link must be in `shores`."""
        if origin not in self.shores[path[0]]:
            return origin, path[0]
        for leg in range(1, len(path)):
            here, there = path[leg - 1], path[leg]
            if there not in self.joins(here):
                return here, there
        if not self.lands(path[-1], target):
            return path[-1], target
        return None

    def route(self, origin: str, target: str, among: Collection[str] | None = None, avoid: str = "") -> Chain | None:
        """Find a shortest path, if there is any."""
        usable = self.shores if among is None else among
        if not usable:
            return None
        ends = self._landers(target)
        if not ends:
            return None
        seen = {target, avoid}
        queue: list[Chain] = [()]
        for path in queue:
            for link in self.joins(path[-1]) if path else sorted(self.beside(origin)):
                if link in usable and link not in seen:
                    longer = (*path, link)
                    if link in ends:
                        return longer
                    seen.add(link)
                    queue.append(longer)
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
            steps_to_go = self._steps_to_land(target, unused=self.shores.keys() - {target, *path})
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
        wanting = set(targets)
        for path in self._short_paths(self.beside(origin), limit):
            for target in wanting.intersection(self._landings(path[-1])):
                if target not in path:
                    paths = found[target]
                    paths.append(path)
                    if len(paths) == limit:
                        wanting.remove(target)
        return {target: paths or self.routes(origin, target, 1) for target, paths in found.items()}

    def path_to(self, origin: str, target: str, limit: int, rank: int) -> Chain | None:
        """Find just one of the paths that `paths_from` would list for this target, counting from 0."""
        landers = self._landers(target)
        search = _PathSearch(self, self.beside(origin), limit)
        number = passed = 0
        while path := search.path(number):
            number += 1
            if path[-1] in landers and target not in path:
                if passed == rank:
                    return path
                passed += 1
        if passed or rank or not self.connects(origin, target):
            return None
        return self.routes(origin, target, 1)[0]

    def _landings(self, link: str) -> frozenset[str]:
        return self.shores[link] | self.wings if link in self.wings else self.shores[link]

    def _short_paths(self, starts: frozenset[str], limit: int) -> list[Chain]:
        if (starts, limit) not in self._paths_cache:
            self._paths_cache[starts, limit] = _PathSearch(self, starts, limit).all_paths()
        return self._paths_cache[starts, limit]

    def group_of(self, link: str) -> frozenset[str]:
        """Return the links that an army could pass between, starting from this one."""
        return self._group_without(link, "")

    def _group_without(self, link: str, closed: str) -> frozenset[str]:
        """Return the link's group, if no army may pass through `closed`."""
        if closed not in self.shores:
            closed = ""
        group = self._group_cache.get((link, closed))
        if group is None:
            group = self._spread(link, closed)
            for member in group:
                self._group_cache[member, closed] = group
        return group

    def shore_of(self, link: str) -> frozenset[str]:
        """Return every province that this link's group borders."""
        return self._shore(self.group_of(link))

    def _shore(self, links: frozenset[str]) -> frozenset[str]:
        if links not in self._shore_cache:
            self._shore_cache[links] = _NO_LINKS.union(*[self.shores[link] for link in links])
        return self._shore_cache[links]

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
        reach = self._group_without(link, target)
        if reach.isdisjoint(starts) or reach.isdisjoint(ends):
            return False
        return is_at_an_end or not self._gate(link, exits=reach & (starts | ends), avoid=target)

    def _gate(self, link: str, exits: frozenset[str], avoid: str) -> str:
        """Return the nearest link that stands between this one and all the exits, of which it can reach at least one.

        By Menger's theorem, if there is none then the link has two separate ways out.
        """
        if len(exits.intersection(self.joins(link))) > 1:
            return ""
        for gate in self._way_out(link, exits, avoid, ""):  # such a link lies on every way out
            if not self._way_out(link, exits, avoid, gate):
                return gate
        return ""

    def carried_by(self, link: str, origin: str, targets: Sequence[str]) -> list[str]:
        """List the targets for which `on_route` holds. The army must border this link's group."""
        starts = self.beside(origin)
        # Past a gate, the army would have to come back the way that it went.
        gate = "" if link in starts else self._gate(link, starts, avoid="")
        shore = self._shore(self._group_without(link, gate))
        return [
            to
            for to in targets
            if (self.on_route(link, origin, to) if to in self.shores or to in self.wings else to in shore)
        ]

    def _way_out(self, link: str, exits: frozenset[str], avoid: str, closed: str) -> Chain:
        ways: list[Chain] = [(link,)]
        seen = {link, avoid, closed}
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


class _PathSearch:
    """Finds paths from some links, shortest first and only as far as is asked. It enters no link over `limit` times."""

    def __init__(self, network: Network, starts: frozenset[str], limit: int) -> None:
        self._network = network
        self._limit = limit
        self._paths: list[Chain] = [(link,) for link in sorted(starts)]
        self._entered = dict.fromkeys(starts, 1)
        self._extended = 0  # how many of the paths

    def all_paths(self) -> list[Chain]:
        self.path(self._limit * len(self._network.shores))
        return self._paths

    def path(self, number: int) -> Chain:
        """Return the path with this number, or an empty one if there are fewer."""
        paths, entered = self._paths, self._entered
        while self._extended < len(paths) <= number:
            path = paths[self._extended]
            self._extended += 1
            for link in self._network.joins(path[-1]):
                times = entered.get(link, 0)
                if times < self._limit and link not in path:
                    entered[link] = times + 1
                    paths.append((*path, link))
        return paths[number] if number < len(paths) else ()


_cached_network: Final = lru_cache(maxsize=64)(Network)


def network_of(tables: Tables, units: dict[str, Unit]) -> Network:
    """Return the network of these units. It is cached, since the links seldom change between phases."""
    links = tables.links
    return _cached_network(tables, frozenset([unit.label for unit in units.values() if unit.label in links]))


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
        if not self.links:
            return None
        standing = self.links.difference(fallen) if fallen else self.links
        if self.declared:
            return self.declared if len(standing) == len(self.declared) else None
        return self.network.route(self.origin, self.target, standing)

    def serves(self, link: str, fallen: Collection[str]) -> bool:
        """Return whether this link lies on some path that is still whole."""
        return self.network.among(self.links.difference(fallen)).on_route(link, self.origin, self.target)
