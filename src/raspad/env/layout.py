"""Says which row or number stands for what, in one variant's arrays."""

from collections.abc import Iterable

from raspad.model.rules import Allotment
from raspad.model.units import FLEET, MINOR
from raspad.model.variant import Variant


class Layout:
    def __init__(self, variant: Variant) -> None:
        board = variant.board
        self.provinces = tuple(board.provinces)
        self.slices = tuple(variant.by_slice)
        self.coasts = tuple(sorted(board.steps[FLEET].keys() - board.provinces.keys()))
        self.spaces = tuple(sorted(variant.favor_map.spaces)) if variant.favor_map else ()
        self.places = (*self.provinces, *self.coasts, *self.spaces)
        self.players = variant.players
        self.sides = (*self.players, *(power.id for power in variant.nuclear), MINOR)
        self.most_points = _most_points(variant)
        self.order_rows = len(self.provinces) + len(self.slices)
        self.place_index = _indexed(self.places)  # a province's index is also its row
        self.side_index = _indexed(self.sides)
        self.slice_index = _indexed(self.slices)


def _indexed(names: Iterable[str]) -> dict[str, int]:
    return {name: index for index, name in enumerate(names)}


def _most_points(variant: Variant) -> int:
    """Return an upper bound on any player's DP, whatever the position."""
    dp = variant.dp
    if dp is None:
        return 0
    countable = {
        Allotment.CENTERS: len(variant.board.vp),
        Allotment.UNITS: len(variant.board.provinces),
        Allotment.FIXED: max(power.dp for power in variant.powers.values()),
    }
    most = dp.maximum or (dp.count_cap or countable[dp.allotment]) + dp.oil
    extra = max(power.extra_dp for power in variant.powers.values())
    return max(max(most, dp.minimum) + extra, dp.exiles)
