"""A variant's facts in the form that is quickest to read, for the judge and the bots."""

from collections.abc import Callable, Mapping

from raspad.model.board import Board, Graph, province_of
from raspad.model.units import FLEET, WING, Unit, UnitKind


class Tables:
    """Plain dicts, which are read two or three times as fast as a `FrozenDict`. They must never be changed."""

    __slots__ = ("_new_unit", "_units", "links", "neighbours", "steps", "touch", "vp", "wings")

    def __init__(self, board: Board, new_unit: Callable[[str, UnitKind, str], Unit]) -> None:
        self.steps = _by_label(board.steps)
        self.touch = _by_label(board.touch)
        self.neighbours = dict(board.neighbours)
        self.vp = dict(board.vp)
        # The units that can convoy are wings and fleets at sea (P12). Each is a label, with its province.
        self.wings = {f"{WING} {at}": at for at in board.provinces}
        afloat = [at for at in board.steps[FLEET] if province_of(at) in board.waters]
        self.links = {**self.wings, **{f"{FLEET} {at}": province_of(at) for at in afloat}}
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
