"""Rates how near each place is to the centres worth taking, without searching the whole of a large board."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import fsum
from typing import Final

from raspad.model.board import Board, Graph, province_of
from raspad.model.units import UnitKind

PULL_KEPT_PER_STEP: Final = 0.55
STEPS_IF_UNREACHABLE: Final = 40
MAIN_PRIZES: Final = 2  # so many of the most attractive centres count in full
OTHER_PRIZES_WEIGHT: Final = 0.3
CENTERS_IN_SIGHT: Final = 64  # a unit looks past so many only if too few of them are worth taking


def rings(graph: Graph, sources: Iterable[str]) -> Iterator[set[str]]:
    """Yield the sources, then the places one step from them, then those two steps away, and so on."""
    ring = set(sources)
    seen: set[str] = set()
    while ring:
        yield ring
        seen |= ring
        beyond: set[str] = set()
        for place in ring:
            beyond |= graph[place]
        ring = beyond - seen


@lru_cache(maxsize=4096)
def _nearest_centers(board: Board, kind: UnitKind, location: str, count: int) -> dict[str, float]:
    """Map at least `count` of the nearest centres, or else all, to the share of their pull that is felt here."""
    shares: dict[str, float] = {}
    vp = board.vp
    for steps, ring in enumerate(rings(board.steps[kind], [location])):
        share = PULL_KEPT_PER_STEP**steps
        for place in ring:
            province = province_of(place)
            if province in vp and province not in shares:
                shares[province] = share
        if len(shares) >= count:
            return shares
    share = PULL_KEPT_PER_STEP**STEPS_IF_UNREACHABLE
    for center in vp:
        if len(shares) >= count:
            break
        shares.setdefault(center, share)
    return shares


class Pull:
    """The pull of some prizes, which are centres with their worth, on each place of the board."""

    def __init__(self, board: Board, prizes: dict[str, float]) -> None:
        self._board = board
        self._prizes = prizes
        self._cache: dict[tuple[UnitKind, str], float] = {}

    def on(self, kind: UnitKind, location: str) -> float:
        pull = self._cache.get((kind, location))
        if pull is None:
            pulls = sorted(self._of_each_prize(kind, location))
            others, main = pulls[:-MAIN_PRIZES], pulls[-MAIN_PRIZES:]
            pull = self._cache[kind, location] = fsum(main) + OTHER_PRIZES_WEIGHT * fsum(others)
        return pull

    def _of_each_prize(self, kind: UnitKind, location: str) -> list[float]:
        prizes, count = self._prizes, CENTERS_IN_SIGHT
        while True:
            shares = _nearest_centers(self._board, kind, location, count)
            pulls = [prizes[center] * share for center, share in shares.items() if center in prizes]
            if len(pulls) >= min(MAIN_PRIZES, len(prizes)):
                return pulls
            count *= 2
