"""A variant's facts in the form that is quickest to read, for the judge and the bots."""

from collections.abc import Callable, Mapping

from raspad.model.board import Board, Graph
from raspad.model.units import Unit, UnitKind


class Tables:
    """Plain dicts, which are read two or three times as fast as a `FrozenDict`. They must never be changed."""

    __slots__ = ("_new_unit", "_units", "neighbours", "seas", "steps", "touch", "vp", "waters")

    def __init__(self, board: Board, new_unit: Callable[[str, UnitKind, str], Unit]) -> None:
        self.steps = _by_label(board.steps)
        self.touch = _by_label(board.touch)
        self.neighbours = dict(board.neighbours)
        self.vp = dict(board.vp)
        self.seas = board.seas
        self.waters = board.waters
        self._new_unit = new_unit
        self._units: dict[tuple[str, str, str], Unit] = {}

    def unit(self, power: str, kind: UnitKind, location: str) -> Unit:
        """Return this unit, which is made only once."""
        unit = self._units.get((power, kind, location))
        if unit is None:
            unit = self._units[power, kind, location] = self._new_unit(power, kind, location)
        return unit


def _by_label(graphs: Mapping[UnitKind, Graph]) -> dict[str, frozenset[str]]:
    """Index the graphs by a unit's label, such as `F StP/sc`."""
    return {f"{kind} {location}": ways for kind, graph in graphs.items() for location, ways in graph.items()}
