"""The Favor Map's honeycomb (§11.1)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise

from raspad.model.board import distances
from raspad.model.frozen import FrozenDict

# Each row's letters from left to right, by its Favor value.
ROWS: Mapping[int, str] = FrozenDict({5: "ab", 4: "edc", 3: "fghi", 2: "onmkj", 1: "pqrstu"})


class Space(str):
    """A place on the Favor Map, named by slice, Favor value and letter: `N2m` (§11.1.2)."""

    __slots__ = ()

    @classmethod
    def of(cls, slice_: str, favor: int, letter: str) -> "Space":
        return cls(f"{slice_}{favor}{letter}")

    @classmethod
    def perimeter(cls, slice_: str) -> "Space":
        """Return a slice's Perimeter (§11.1.3)."""
        return cls.of(slice_, 0, "z")

    @property
    def slice(self) -> str:
        return self[0]

    @property
    def favor(self) -> int:
        return int(self[1])

    @property
    def letter(self) -> str:
        return self[2]

    @property
    def is_perimeter(self) -> bool:
        return self[1] == "0"


class Lean(StrEnum):
    """Which diagonals join neighbouring slices. The rulebook's text does not say."""

    DEFAULT = "default"
    MIRRORED = "mirrored"


Edge = tuple[Space, Space]


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class FavorMap:
    slices: tuple[str, ...]
    lean: Lean
    steps: Mapping[str, frozenset[Space]]  # where an embassy can move
    touch: Mapping[str, frozenset[Space]]  # the same and the next slice: where it can support (§11.5.1)

    @classmethod
    def of(cls, slices: Sequence[str], lean: Lean) -> "FavorMap":
        inside = [edge for slice_ in slices for edge in _edges_within(slice_)]
        across = [edge for left, right in pairwise(slices) for edge in _edges_between(left, right, lean)]
        return cls(tuple(slices), lean, steps=_graph(inside), touch=_graph(inside + across))

    @property
    def spaces(self) -> list[Space]:
        return [Space(name) for name in self.steps]


@lru_cache(maxsize=1024)
def nearest_hexes(start: Space) -> tuple[Space, ...]:
    """List the slice's other hexes, by distance and then letter. No path goes through the Perimeter (B10)."""
    hexes = _graph((upper, lower) for upper, lower in _edges_within(start.slice) if not lower.is_perimeter)
    steps = distances(hexes, [start])
    others = [Space(name) for name in steps if name != start]
    return tuple(sorted(others, key=lambda space: (steps[space], space.letter)))


def _row(slice_: str, favor: int) -> list[Space]:
    return [Space.of(slice_, favor, letter) for letter in ROWS[favor]]


def _edges_within(slice_: str) -> Iterator[Edge]:
    for favor in ROWS:
        row = _row(slice_, favor)
        yield from pairwise(row)
        for index, space in enumerate(row):
            below = _row(slice_, favor - 1)[index : index + 2] if favor > 1 else [Space.perimeter(slice_)]
            for other in below:
                yield space, other


def _edges_between(left: str, right: str, lean: Lean) -> Iterator[Edge]:
    """Yield the edges between two slices.

    The last hex of a row touches the first of the same row next door, and of the row above or below.
    """
    for favor in ROWS:
        diagonal = favor + 1 if lean == Lean.DEFAULT else favor - 1
        for other in (favor, diagonal):
            if other in ROWS:
                yield _row(left, favor)[-1], _row(right, other)[0]


def _graph(edges: Iterable[Edge]) -> Mapping[str, frozenset[Space]]:
    graph: dict[str, set[Space]] = {}
    for a, b in edges:
        graph.setdefault(a, set()).add(b)
        graph.setdefault(b, set()).add(a)
    return FrozenDict({space: frozenset(others) for space, others in graph.items()})
