"""Convoy routes through the fleets and wings on the board (§3.3, §3.10; rulings P1-P12)."""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from itertools import pairwise

from raspad.model.board import Board
from raspad.model.position import Unit


class Network:
    """The units that can convoy, and how they join up, whatever their orders."""

    def __init__(self, board: Board, units: Mapping[str, Unit]) -> None:
        waters, touch = board.waters, board.touch
        self.wings = frozenset([at for at, unit in units.items() if unit.kind == "W"])
        # What each link truly borders. Only wings and fleets at sea convoy (P12).
        self.shores = {
            at: touch[unit.kind][unit.location]
            for at, unit in units.items()
            if unit.kind == "W" or (at in waters and unit.kind == "F")
        }
        self._joins: dict[str, list[str]] = {}

    def among(self, links: Collection[str]) -> "Network":
        part = copy(self)
        part.shores, part._joins = {link: self.shores[link] for link in links}, {}
        return part

    def joins(self, link: str) -> Sequence[str]:
        """The links that can take an army from this one. Wings always join each other (P2)."""
        if link not in self._joins:
            shore, wings = self.shores[link], self.wings
            self._joins[link] = sorted(
                other
                for other, its_shore in self.shores.items()
                if other != link and (other in shore or link in its_shore or (link in wings and other in wings))
            )
        return self._joins[link]

    def lands(self, link: str, target: str) -> bool:
        """A wing can also deliver to any other wing (P4)."""
        return target in self.shores[link] or (link in self.wings and target in self.wings and link != target)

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
        """Up to `limit` paths, shortest first."""
        found: list[tuple[str, ...]] = []
        level: list[tuple[str, ...]] = [(at,) for at in sorted(self.shores) if origin in self.shores[at]]
        level = [path for path in level if target not in path]
        while level and len(found) < limit:
            found += [path for path in level if self.lands(path[-1], target)]
            if len(found) < limit:
                # Dropping dead ends keeps the search as small as its answer.
                longer = ((*p, link) for p in level for link in self.joins(p[-1]) if link not in p and link != target)
                level = [p for p in longer if any(self.lands(x, target) for x in self._spread(p[-1], {target, *p}))]
        return found[:limit]

    def on_route(self, link: str, origin: str, target: str) -> bool:
        """Whether some path without repeats runs through this link (DP11)."""
        if link == target:
            return False
        boards, lands = origin in self.shores[link], self.lands(link, target)
        if boards and lands:
            return True
        reach = self._spread(link, {target})
        starts = {at for at in reach if origin in self.shores[at]}
        ends = {at for at in reach if self.lands(at, target)}
        if not starts or not ends:
            return False
        if boards or lands:
            return True
        # Menger's theorem: it needs two separate ways out, so no one link may seal it off.
        exits = starts | ends
        return all(not exits.isdisjoint(self._spread(link, {target, gate})) for gate in reach if gate != link)

    def _spread(self, link: str, closed: Collection[str]) -> list[str]:
        reach, seen = [link], {link}
        for here in reach:
            for there in self.joins(here):
                if there not in seen and there not in closed:
                    seen.add(there)
                    reach.append(there)
        return reach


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
