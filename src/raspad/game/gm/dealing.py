"""Deals seats to people, for a GM's roster and for the server's lobby."""

import random
from collections.abc import Mapping, Sequence

from raspad.model.errors import RaspadError


def deal(
    seats: Sequence[str], wishes: Mapping[str, Sequence[str]], pinned: Mapping[str, str], chance: random.Random
) -> dict[str, str]:
    """Deal each person a seat. `wishes` ranks seats by person, and may rank none; `pinned` fixes some people's seats.

    In a random order, each person takes their best wish that is left. Only then do the rest draw from the free seats,
    so that luck never takes a seat that someone asked for. The order in which people are listed makes no difference.
    """
    people = sorted({*wishes, *pinned})
    if len(people) > len(seats):
        raise RaspadError(f"there are {len(people)} people for {len(seats)} seats")
    free = list(seats)
    for seat in pinned.values():
        if seat not in seats:
            raise RaspadError(f"{seat[:40]!r} is not a seat; the seats are {', '.join(seats)}")
        if seat not in free:
            raise RaspadError(f"{seat} is pinned to two people")
        free.remove(seat)

    dealt = dict(pinned)
    choosers = [person for person in people if person not in pinned]
    chance.shuffle(choosers)
    for person in choosers:
        best = next((seat for seat in wishes[person] if seat in free), None)
        if best is not None:
            dealt[person] = best
            free.remove(best)

    chance.shuffle(free)
    for person in choosers:
        if person not in dealt:
            dealt[person] = free.pop()
    return dealt
