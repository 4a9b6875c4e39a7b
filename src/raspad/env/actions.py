"""Encodes a power's choices in a phase as the entries of an action, and decodes an action into orders.

An action has an entry for each province and each embassy, which picks from that row's orders, and then one for each
Diplomacy Point, which picks the neutral unit to spend it on. In every entry, 0 is "none".
"""

from collections import Counter
from collections.abc import Iterable
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from raspad.env.layout import Layout
from raspad.game import Game
from raspad.model.board import province_of
from raspad.model.favor_map import Space
from raspad.model.orders import Build, Convoy, Disband, Hold, Move, Order, Retreat, Support
from raspad.model.units import ARMY, FLEET, WING
from raspad.model.vote import Vote

ORDER_COLUMNS = ("type", "origin", "target", "via", "owner")
NOWHERE = -1


class OrderType(IntEnum):
    NONE = 0
    HOLD = 1
    MOVE = 2
    CONVOYED_MOVE = 3
    SUPPORT_HOLD = 4
    SUPPORT_MOVE = 5
    CONVOY = 6
    RETREAT = 7
    DISBAND = 8
    BUILD_ARMY = 9
    BUILD_FLEET = 10
    BUILD_WING = 11


_BUILDS: dict[str, OrderType] = {ARMY: OrderType.BUILD_ARMY, FLEET: OrderType.BUILD_FLEET, WING: OrderType.BUILD_WING}


def entry_sizes(layout: Layout, width: int) -> list[int]:
    return [width] * layout.order_rows + [1 + len(layout.provinces)] * layout.most_points


class Menu:
    """One power's choices in a phase. It is made from the position alone, so it holds no secret."""

    def __init__(self, layout: Layout, game: Game, power: str, width: int, *, relevant: bool) -> None:
        self._layout, self._width = layout, width
        self.left_out = 0  # orders for which a row was too narrow
        self._own = self._by_row(game.choices(power, relevant=relevant).values())
        self._votable = self._by_row(game.vote_choices(power, relevant=relevant).values())
        self._rows = self._own | self._votable
        self._points = game.situation.allotment(power)

    def _by_row(self, lists: Iterable[Iterable[Order]]) -> dict[int, list[Order]]:
        rows = {}
        room = self._width - 1
        for choices in lists:
            orders = [order for order in choices if order.at]  # to waive a build is to give no order
            if orders:
                rows[self._row_of(orders[0].at)] = orders[:room]
                self.left_out += len(orders[room:])
        return rows

    def _row_of(self, at: str) -> int:
        layout = self._layout
        if isinstance(at, Space):
            return len(layout.provinces) + layout.slice_index[at.slice]
        return layout.place_index[province_of(at)]

    def mask(self) -> tuple[NDArray[np.int8], ...]:
        layout = self._layout
        orders = np.zeros((layout.order_rows, self._width), np.int8)
        points = np.zeros((layout.most_points, 1 + len(layout.provinces)), np.int8)
        orders[:, 0] = points[:, 0] = 1
        for row, choices in self._rows.items():
            orders[row, 1 : 1 + len(choices)] = 1
        for row in self._votable:
            points[: self._points, 1 + row] = 1
        return (*orders, *points)

    def described(self) -> NDArray[np.int16]:
        """Describe the order that each number stands for in each row, by `ORDER_COLUMNS`."""
        table = np.full((self._layout.order_rows, self._width, len(ORDER_COLUMNS)), NOWHERE, np.int16)
        table[:, :, 0] = OrderType.NONE
        for row, choices in self._rows.items():
            table[row, 1 : 1 + len(choices)] = [self._describe(order) for order in choices]
        return table

    def _describe(self, order: Order) -> tuple[int, int, int, int, int]:
        place = self._layout.place_index
        at = place[order.at]
        match order:
            case Hold():
                return OrderType.HOLD, at, at, NOWHERE, NOWHERE
            case Move(to=to, path=path):
                type_ = OrderType.CONVOYED_MOVE if order.asks_for_convoy else OrderType.MOVE
                return type_, at, place[to], place[path[0]] if path else NOWHERE, NOWHERE
            case Support(origin=origin, to=aim, owner=owner):
                type_ = OrderType.SUPPORT_MOVE if aim else OrderType.SUPPORT_HOLD
                whose = self._layout.side_index[owner] if owner else NOWHERE
                return type_, place[origin], place[aim or origin], NOWHERE, whose
            case Convoy(origin=origin, target=target):
                return OrderType.CONVOY, place[origin], place[target], NOWHERE, NOWHERE
            case Retreat(to=to):
                return OrderType.RETREAT, at, place[to], NOWHERE, NOWHERE
            case Disband():
                return OrderType.DISBAND, at, NOWHERE, NOWHERE, NOWHERE
            case Build(kind=kind):
                return _BUILDS[kind], NOWHERE, at, NOWHERE, NOWHERE
        raise AssertionError(f"{order} names no place, so it is in no row")

    def orders(self, action: list[int]) -> list[Order | Vote]:
        """Decode an action into orders and votes. An entry that is masked out counts as 0."""
        picked = {
            row: choices[action[row] - 1] for row, choices in self._rows.items() if 0 < action[row] <= len(choices)
        }
        plan: list[Order | Vote] = [picked[row] for row in sorted(self._own) if row in picked]
        points = action[self._layout.order_rows :][: self._points]
        for row, spent in Counter(entry - 1 for entry in points).items():
            if row in self._votable and row in picked:
                plan.append(Vote(spent, picked[row]))
        return plan
