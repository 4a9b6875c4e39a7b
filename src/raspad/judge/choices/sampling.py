"""Picks evenly among a unit's legal orders without listing them.

It draws from a wider range that is quick to count, and that holds each legal order once, until the validator agrees.
"""

from functools import lru_cache
from random import Random
from typing import Final

from raspad.judge.choices.movement import PATHS_OFFERED, overland
from raspad.judge.choices.unit_choices import voyage_order
from raspad.judge.legality import check_movement
from raspad.judge.situation import Situation
from raspad.model.board import Board, province_of
from raspad.model.orders import Convoy, Order, Support
from raspad.model.rules import ConvoyPaths
from raspad.model.units import ARMY, FLEET, Unit

WAYS_OF_SAILING: Final = 1 + PATHS_OFFERED  # with no path named, or by one of these


@lru_cache(maxsize=8192)
def _local_orders(board: Board, unit: Unit) -> tuple[list[tuple[str, Order]], list[str]]:
    """List what a unit might do without a convoy, and where it can support.

    Each order comes with the province that must have a unit in it.
    """
    nearby = overland(board, unit)
    at = unit.province
    orders: list[tuple[str, Order]] = [(at, order) for order, _ in nearby.steps]
    for target in nearby.near:
        orders.append((target, Support(at, target)))
        coasts = [coast for coast in board.provinces[target].berths(FLEET) if coast != province_of(coast)]
        aims = [target, *coasts]
        for origin in sorted(board.neighbours[target] - {at}):
            orders += [(origin, Support(at, origin, to)) for to in aims]
    return orders, nearby.near


class Sampler:
    def __init__(self, sit: Situation) -> None:
        self._sit = sit
        network = sit.network
        self._shores: dict[str, frozenset[str]] = {}  # where each link's group could take an army
        shore: set[str] = set()
        for link in network.shores:
            if link not in self._shores:
                reach = network.shore_of(link) | network.wings
                self._shores.update(dict.fromkeys(network.group_of(link), reach))
                shore.update(reach)
        self._landings = sorted(shore.difference(sit.board.seas))
        self._armies = [at for at in self._landings if at in sit.units and sit.units[at].kind == ARMY]
        self._overseas_cache: dict[str, frozenset[str]] = {}

    def pick(self, unit: Unit, random: Random) -> Order:
        sit, units = self._sit, self._sit.units
        local, near = _local_orders(sit.board, unit)
        voyages = len(self._landings) * WAYS_OF_SAILING if unit.province in self._armies else 0
        convoys = len(self._armies) * len(self._landings) if unit.province in self._shores else 0
        local_end = len(local)
        voyages_end = local_end + voyages
        convoys_end = voyages_end + convoys
        end = convoys_end + len(self._armies) * len(near)
        while True:
            number = int(random.random() * end)
            order: Order | None
            if number < local_end:
                needed, order = local[number]
                if needed not in units:
                    continue
            elif number < voyages_end:
                order = self._voyage(unit, number - local_end)
            elif number < convoys_end:
                order = self._convoy(unit, number - voyages_end)
            else:
                order = self._support_from_afar(unit, near, number - convoys_end)
            if order is not None:
                verdict = check_movement(sit, unit, order)
                if verdict is order or verdict == order:
                    return order

    def _voyage(self, army: Unit, number: int) -> Order | None:
        landing, way = divmod(number, WAYS_OF_SAILING)
        to, rule = self._landings[landing], self._sit.variant.rules.convoy_paths
        if not self._share_a_shore(army.province, to):
            return None
        if way == 0:
            return None if rule == ConvoyPaths.REQUIRED else voyage_order(army, (to, ()))
        if rule == ConvoyPaths.INFERRED:
            return None
        path = self._sit.network.path_to(army.province, to, PATHS_OFFERED, rank=way - 1)
        return voyage_order(army, (to, path)) if path else None

    def _convoy(self, link: Unit, number: int) -> Order | None:
        army, landing = divmod(number, len(self._landings))
        origin, target = self._armies[army], self._landings[landing]
        shore = self._shores[link.province]
        return Convoy(link.province, origin, target) if origin in shore and target in shore else None

    def _share_a_shore(self, origin: str, target: str) -> bool:
        if origin not in self._overseas_cache:
            shores = {self._shores[link] for link in self._sit.network.beside(origin)}
            self._overseas_cache[origin] = shores.pop() if len(shores) == 1 else frozenset().union(*shores)
        return target in self._overseas_cache[origin]

    def _support_from_afar(self, unit: Unit, near: list[str], number: int) -> Order | None:
        army, place = divmod(number, len(near))
        origin, target = self._armies[army], near[place]
        is_local = origin in self._sit.tables.neighbours[target]
        if is_local or not self._share_a_shore(origin, target):
            return None
        return Support(unit.province, origin, target)


cached_sampler = lru_cache(maxsize=4)(Sampler)
