"""The Favor Map's honeycomb (§11.1). A space is named by slice, Favor value and letter: `N2m`."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from raspad.model.board import distances

ROWS = {5: "ab", 4: "edc", 3: "fghi", 2: "onmkj", 1: "pqrstu"}


def value(space: str) -> int:
    return int(space[1])


def perimeter(slice_: str) -> str:
    return f"{slice_}0z"


def is_perimeter(space: str) -> bool:
    return space[1] == "0"


class FavorMap:
    """`steps` is where an embassy can move; `touch` adds the next slice, for support (§11.5.1)."""

    def __init__(self, slices: Sequence[str], lean: str) -> None:
        self.slices = tuple(slices)
        self.lean = lean
        inside: list[tuple[str, str]] = []
        across: list[tuple[str, str]] = []
        for s in slices:
            for row, letters in ROWS.items():
                inside += pairwise(f"{s}{row}{letter}" for letter in letters)
                for i, letter in enumerate(letters):
                    below = ROWS[row - 1][i : i + 2] if row > 1 else "z"
                    inside += [(f"{s}{row}{letter}", f"{s}{row - 1}{other}") for other in below]
        for left, right in pairwise(slices):
            for row, letters in ROWS.items():
                rows = (row, row + 1 if lean == "default" else row - 1)
                across += [(f"{left}{row}{letters[-1]}", f"{right}{r}{ROWS[r][0]}") for r in rows if r in ROWS]
        self.steps = _graph(inside)
        self.touch = _graph(inside + across)
        self._hexes = _graph([(a, b) for a, b in inside if not is_perimeter(b)])
        self._nearest: dict[str, list[str]] = {}

    def nearest(self, hex_: str) -> Sequence[str]:
        """Its slice's other hexes, by distance and then letter; never through the Perimeter (B10)."""
        if hex_ not in self._nearest:
            steps = distances(self._hexes, [hex_])
            self._nearest[hex_] = sorted(steps, key=lambda h: (steps[h], h[2]))[1:]
        return self._nearest[hex_]


def _graph(edges: Sequence[tuple[str, str]]) -> Mapping[str, frozenset[str]]:
    graph: dict[str, set[str]] = {}
    for a, b in edges:
        graph.setdefault(a, set()).add(b)
        graph.setdefault(b, set()).add(a)
    return {space: frozenset(others) for space, others in graph.items()}
