"""Convoy routes through the fleets and wings on the board (§3.3, §3.10; rulings P1-P12)."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise

from raspad.model.board import Board, distances
from raspad.model.units import Unit


class Network:
    """The units that can convoy, and how they join up, whatever their orders."""

    def __init__(self, board: Board, links: Iterable[tuple[str, str]]) -> None:
        self.board, self._kinds = board, dict(links)
        self.wings = frozenset([at for at, kind in self._kinds.items() if kind == "W"])
        self.shores = {at: board.touch[kind][at] for at, kind in sorted(self._kinds.items())}  # what each truly borders
        self._joins: dict[str, list[str]] = {}
        self._beside: dict[str, frozenset[str]] = {}
        self._groups: dict[str, frozenset[str]] = {}
        self._shores_of: dict[frozenset[str], frozenset[str]] = {}

    def among(self, links: Collection[str]) -> "Network":
        """Only these may carry an army; it may still be delivered to any wing."""
        part = Network(self.board, [(at, self._kinds[at]) for at in links])
        part.wings = self.wings
        return part

    def joins(self, link: str) -> Sequence[str]:
        """The links that can take an army from this one. Wings always join each other (P2)."""
        if link not in self._joins:
            near = self.shores[link] | self.beside(link)
            near = near | self.wings if link in self.wings else near
            self._joins[link] = sorted(self.shores.keys() & near - {link})
        return self._joins[link]

    def lands(self, link: str, target: str) -> bool:
        """A wing can also deliver to any other wing (P4)."""
        return target in self.shores[link] or (link in self.wings and target in self.wings and link != target)

    def beside(self, province: str) -> frozenset[str]:
        """The links that truly border it, and so can take on an army from there (P1)."""
        if province not in self._beside:
            self._beside[province] = frozenset([link for link, shore in self.shores.items() if province in shore])
        return self._beside[province]

    def _landers(self, target: str) -> frozenset[str]:
        near = self.beside(target)
        return near.union(self.wings & self.shores.keys()) - {target} if target in self.wings else near

    def connects(self, origin: str, target: str, avoid: str = "") -> bool:
        """Whether there is any path. Most answers need no search."""
        starts = self.beside(origin) - {target, avoid}
        if not starts:
            return False
        ends = self._landers(target) - {avoid}
        if not starts.isdisjoint(ends) or not (self.wings.isdisjoint(starts) or self.wings.isdisjoint(ends)):
            return True
        return bool(ends) and self.route(origin, target, avoid=avoid) is not None

    def bad_leg(self, origin: str, path: Sequence[str], target: str) -> tuple[str, str] | None:
        """The first step of a declared path that cannot be made. Every link must be in `shores`."""
        if origin not in self.shores[path[0]]:
            return origin, path[0]
        for here, there in pairwise(path):
            if there not in self.joins(here):
                return here, there
        return None if self.lands(path[-1], target) else (path[-1], target)

    def route(
        self, origin: str, target: str, among: Collection[str] | None = None, avoid: str = ""
    ) -> tuple[str, ...] | None:
        """A shortest path, if there is any."""
        shores = self.shores
        usable = shores if among is None else among
        seen = {target, avoid}
        queue: list[tuple[str, ...]] = [(link,) for link in usable if origin in shores[link] and link not in seen]
        queue.sort()
        seen.update([path[0] for path in queue])
        for path in queue:
            if self.lands(path[-1], target):
                return path
            for link in self.joins(path[-1]):
                if link not in seen and link in usable:
                    seen.add(link)
                    queue.append((*path, link))
        return None

    def routes(self, origin: str, target: str, limit: int) -> list[tuple[str, ...]]:
        """Up to `limit` paths, shortest first. Wings make too many to list, so it follows only the most promising."""
        found: list[tuple[str, ...]] = []
        heap: list[tuple[int, int, tuple[str, ...], bool]] = [(0, 0, (), False)]
        while heap and len(found) < limit:
            _, _, path, whole = heappop(heap)
            if whole:
                found.append(path)
                continue
            if path and self.lands(path[-1], target):
                heappush(heap, (len(path), -len(path) - 1, path, True))
            usable = self.shores.keys() - {target, *path}
            left = distances({at: usable.intersection(self.joins(at)) for at in usable}, usable & self._landers(target))
            for link in left.keys() & (self.joins(path[-1]) if path else self.beside(origin)):
                heappush(heap, (len(path) + 1 + left[link], -len(path) - 1, (*path, link), False))
        return found

    def paths_from(self, origin: str, targets: Sequence[str], limit: int) -> dict[str, list[tuple[str, ...]]]:
        """A few short paths to each target, from one search that enters no link more than `limit` times."""
        paths: list[tuple[str, ...]] = [(at,) for at in sorted(self.shores) if origin in self.shores[at]]
        entered = Counter(path[0] for path in paths)
        for path in paths:
            for link in self.joins(path[-1]):
                if link not in path and entered[link] < limit:
                    entered[link] += 1
                    paths.append((*path, link))
        return {
            to: [p for p in paths if to not in p and self.lands(p[-1], to)][:limit] or self.routes(origin, to, 1)
            for to in targets
        }

    def group_of(self, link: str) -> frozenset[str]:
        """The links that an army could pass between, starting from this one."""
        if link not in self._groups:
            group = frozenset(self._spread(link, ()))
            self._groups.update(dict.fromkeys(group, group))
        return self._groups[link]

    def on_route(self, link: str, origin: str, target: str) -> bool:
        """Whether some path without repeats runs through this link (DP11)."""
        starts, ends = self.beside(origin), self._landers(target)
        if link in starts and link in ends:
            return True
        if link == target or not starts or not ends:
            return False
        wings = self.wings
        if (
            link in wings
            and (link in starts or link in ends)
            and target not in starts
            and not (wings.isdisjoint(starts) or wings.isdisjoint(ends))
        ):
            return True  # one hop between wings
        reach = self.group_of(link)
        if target in reach:
            reach = frozenset(self._spread(link, (target,)))
        if reach.isdisjoint(starts) or reach.isdisjoint(ends):
            return False
        if link in starts or link in ends:
            return True
        # Menger's theorem: it needs two separate ways out, so no one link may seal it off.
        exits, joins = reach & (starts | ends), self.joins(link)
        if len(joins) < 2 or len(exits) < 2:
            return False
        if len(exits.intersection(joins)) > 1:
            return True
        # A link that sealed it off would lie on every way out, so try only those on one.
        return all(self._way_out(link, exits, (target, gate)) for gate in self._way_out(link, exits, (target,)))

    def carried_by(self, link: str, origin: str, targets: Iterable[str]) -> list[str]:
        """`on_route` for many targets, with short cuts. The army must border this link's group."""
        starts = self.beside(origin)
        if link in starts:
            onward = self.shore_of(link)
            return [to for to in targets if (self.on_route(link, origin, to) if to in self.shores else to in onward)]
        own = self.shores[link]
        if len(self.joins(link)) < 2:  # a dead end can only be the last link
            return [to for to in targets if (to in own or to in self.wings) and self.on_route(link, origin, to)]
        return [to for to in targets if (to in own and to not in self.shores) or self.on_route(link, origin, to)]

    def shore_of(self, link: str) -> frozenset[str]:
        """Every province that this link's group borders."""
        group = self.group_of(link)
        if group not in self._shores_of:
            self._shores_of[group] = frozenset[str]().union(*[self.shores[at] for at in group])
        return self._shores_of[group]

    def _way_out(self, link: str, exits: Collection[str], closed: Collection[str]) -> tuple[str, ...]:
        ways: list[tuple[str, ...]] = [()]
        seen = {link, *closed}
        for way in ways:
            for there in self.joins(way[-1] if way else link):
                if there not in seen:
                    if there in exits:
                        return (*way, there)
                    seen.add(there)
                    ways.append((*way, there))
        return ()

    def _spread(self, link: str, closed: Collection[str]) -> list[str]:
        reach, seen = [link], {link}
        for here in reach:
            for there in self.joins(here):
                if there not in seen and there not in closed:
                    seen.add(there)
                    reach.append(there)
        return reach


_shared = lru_cache(maxsize=64)(Network)


def network_of(board: Board, units: Mapping[str, Unit]) -> Network:
    """Only wings, and fleets at sea, convoy (P12). They seldom change, so phases share a network."""
    waters = board.waters
    return _shared(
        board, frozenset([(at, u.kind) for at, u in units.items() if u.kind != "A" and (u.kind == "W" or at in waters)])
    )


class Route:
    """The units ordered to carry one army. A declared path needs them all (P8); else any chain serves."""

    __slots__ = ("declared", "links", "network", "origin", "target")

    def __init__(
        self, network: Network, origin: str, target: str, declared: tuple[str, ...], offers: Collection[str]
    ) -> None:
        self.network, self.origin, self.target, self.declared = network, origin, target, declared
        self.links = frozenset([link for link in offers if not declared or link in declared])

    def path(self, fallen: Collection[str] = ()) -> tuple[str, ...] | None:
        """The way across when these links have fallen."""
        standing = self.links.difference(fallen)
        if self.declared:
            return self.declared if len(standing) == len(self.declared) else None
        return self.network.route(self.origin, self.target, standing)

    def serves(self, link: str, fallen: Collection[str]) -> bool:
        """Whether this link lies on some way across that is still whole."""
        return self.network.among(self.links.difference(fallen)).on_route(link, self.origin, self.target)
