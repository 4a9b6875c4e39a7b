"""Computes a state's `zobrist_hash`, which the package's validator compares with its own.

It is the exclusive or of one number for each fact of the position. To agree, the numbers must come from the same
generator and seed, and be dealt in the same order.
"""

import random
from collections.abc import Iterator, Mapping
from functools import cache, reduce
from itertools import product
from operator import xor

from raspad.game.diplomacy_format.codes import classic, place_code
from raspad.model.position import Position
from raspad.model.units import ARMY, FLEET

SEED = 54228370  # the standard map's
LARGEST = 2**63 - 1

Fact = tuple[str, str, str]  # its sort, a kind of unit or a power, and a location


@cache
def _numbers() -> Mapping[Fact, int]:
    board, powers, kinds = classic().board, sorted(classic().players), (ARMY, FLEET)
    locations = sorted({*board.provinces, *board.steps[FLEET]}, key=place_code)
    sorts = {
        "standing": [*kinds, *powers],
        "dislodged": [*kinds, *powers],
        "centre": powers,
        "home": powers,
    }
    chance = random.Random(SEED)
    return {
        (sort, whose, location): chance.randint(1, LARGEST)
        for sort, holders in sorts.items()
        for whose, location in product(holders, locations)
    }


def fingerprint(position: Position) -> str:
    numbers = _numbers()
    return str(reduce(xor, (numbers[fact] for fact in _facts(position))))


def _facts(position: Position) -> Iterator[Fact]:
    dislodged = [entry.unit for entry in position.dislodged.values()]
    for sort, units in (("standing", list(position.units.values())), ("dislodged", dislodged)):
        for unit in units:
            yield sort, unit.kind, unit.location
            yield sort, unit.power, unit.location
    for center, power in position.centers.items():
        yield "centre", power, center
    for power in classic().players:
        for home in classic().powers[power].homes:
            yield "home", power, home
