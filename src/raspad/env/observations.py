"""Encodes a position as arrays of numbers from 0 to 1. It is all public, so every agent is shown the same."""

import numpy as np
from numpy.typing import NDArray

from raspad.env.layout import Layout
from raspad.judge.situation import Situation
from raspad.model.board import Terrain
from raspad.model.favor_map import ROWS
from raspad.model.units import ARMY, FLEET, WING, Unit

Array = NDArray[np.float32]
PHASES = ("SM", "SR", "FM", "FR", "WA")


class Encoder:
    """Encodes one variant's positions. `board_columns` and `power_columns` name the columns of those two arrays."""

    def __init__(self, layout: Layout, start: Situation, years: int) -> None:
        self._layout, self._first_year, self._years = layout, start.phase.year, years
        coasts = sorted({coast.partition("/")[2] for coast in layout.coasts})
        of_a_unit = [*layout.sides, ARMY, FLEET, WING, *(f"/{coast}" for coast in coasts)]
        self.board_columns = (
            *(f"unit {word}" for word in of_a_unit),
            *(f"dislodged {word}" for word in of_a_unit),
            *(f"owner {power}" for power in layout.players),
            *(f"built {power}" for power in layout.players),
            *(f"home {power}" for power in layout.players),
            *(f"territory {power.id}" for power in start.variant.nuclear),
            *(f"terrain {terrain}" for terrain in Terrain),
            "vp",
            "oil",
        )
        by_slice = [f"{fact} {slice_}" for fact in ("favor", "kicked", "retaliated") for slice_ in layout.slices]
        self.power_columns = ("vp", "units", "allowed", "dp", *by_slice, *(f"embassy {at}" for at in layout.spaces))
        self._column = {name: index for index, name in enumerate(self.board_columns)}
        self._empty_board = self._geography(start)

    def arrays(self, sit: Situation) -> dict[str, Array]:
        return {"board": self._board(sit), "powers": self._powers(sit), "phase": self._phase(sit)}

    def _mark(self, board: Array, province: str, column: str, value: float = 1) -> None:
        board[self._layout.place_index[province], self._column[column]] = value

    def _geography(self, sit: Situation) -> Array:
        board = np.zeros((len(self._layout.provinces), len(self.board_columns)), np.float32)
        most_vp = max(sit.board.vp.values(), default=1)
        for at, province in sit.board.provinces.items():
            self._mark(board, at, f"terrain {province.terrain}")
            self._mark(board, at, "vp", province.vp / most_vp)
            self._mark(board, at, "oil", province.oil)
        for power in self._layout.players:
            for home in sit.variant.powers[power].homes:
                self._mark(board, home, f"home {power}")
        for at, host in sit.variant.territory.items():
            self._mark(board, at, f"territory {host.id}")
        return board

    def _board(self, sit: Situation) -> Array:
        board, position = self._empty_board.copy(), sit.position
        for unit in position.units.values():
            self._mark_unit(board, "unit", unit)
        for unit, _ in position.dislodged.values():
            self._mark_unit(board, "dislodged", unit)
        for center, power in position.centers.items():
            self._mark(board, center, f"owner {power}")
        for power, centers in position.built.items():
            for center in centers:
                self._mark(board, center, f"built {power}")
        return board

    def _mark_unit(self, board: Array, group: str, unit: Unit) -> None:
        coast = unit.location.removeprefix(unit.province)
        for word in filter(None, (unit.side, unit.kind, coast)):
            self._mark(board, unit.province, f"{group} {word}")

    def _powers(self, sit: Situation) -> Array:
        facts = [self._facts_of(sit, power) for power in self._layout.players]
        return np.array([[own.get(column, 0) for column in self.power_columns] for own in facts], np.float32)

    def _facts_of(self, sit: Situation, power: str) -> dict[str, float]:
        layout, position = self._layout, sit.position
        all_vp = max(1, sum(sit.board.vp.values()))
        facts = {
            "vp": sit.vp.get(power, 0) / all_vp,
            "units": len(sit.forces(power)) / len(layout.provinces),
            "allowed": min(1, sit.allowed(power) / len(layout.provinces)),
            "dp": sit.allotment(power) / max(1, layout.most_points),
        }
        facts |= {f"favor {slice_}": sit.favor(power, slice_) / max(ROWS) for slice_ in layout.slices}
        facts |= {f"kicked {slice_}": 1 for slice_ in position.kicked.get(power, ())}
        facts |= {f"retaliated {slice_}": 1 for slice_ in position.retaliated.get(power, ())}
        return facts | {f"embassy {space}": 1 for space in position.embassies_held_by(power)}

    def _phase(self, sit: Situation) -> Array:
        """Encode which of `PHASES` it is, and then the share of the years that are gone."""
        now = sit.phase.season + sit.phase.kind
        gone = (sit.phase.year - self._first_year) / self._years
        return np.array([*(now == phase for phase in PHASES), gone], np.float32)
