"""Decides where a kicked or dislodged embassy goes (§11.7)."""

from collections.abc import Collection, Sequence

from raspad.model.events import Event, Kick, Violation
from raspad.model.favor_map import Space, nearest_hexes
from raspad.model.position import Embassies, Position, with_embassy, with_member
from raspad.model.variant import Power, Variant


def nearest_open(embassies: Embassies, space: Space, highest: int, closed: Collection[str] = ()) -> Space:
    """Find the nearest vacant hex worth at most `highest`, ties by letter; else the Perimeter (§11.7.1, §11.7.3)."""
    if space.is_perimeter:
        return space
    occupied = {held.get(space.slice) for held in embassies.values()}
    for candidate in nearest_hexes(space):
        if candidate.favor <= highest and candidate not in occupied and candidate not in closed:
            return candidate
    return Space.perimeter(space.slice)


def angered_by(variant: Variant, violation: Violation) -> list[Power]:
    """List the power wronged, and any that takes its side (§11.6.4)."""
    wronged = variant.powers[violation.wronged]
    return [wronged, *(variant.powers[other] for other in wronged.also_angers)]


def apply_kicks(variant: Variant, position: Position, violations: Sequence[Violation], events: list[Event]) -> Position:
    if not violations:
        return position
    pending: dict[str, list[Violation]] = {slice_: [] for slice_ in variant.by_slice}
    for violation in violations:
        for host in angered_by(variant, violation):
            if host.slice in position.embassies.get(violation.attacker.power, ()):
                pending[host.slice].append(violation)
    for slice_, queue in pending.items():
        while queue:
            violation = _next_in_turn(position, slice_, queue)
            queue.remove(violation)
            position = _kick(position, slice_, violation, events)
    return position


def _next_in_turn(position: Position, slice_: str, queue: Sequence[Violation]) -> Violation:
    """Pick the violation whose kick comes next, by the embassy's current letter (§11.7.1, §11.7.2)."""
    return min(queue, key=lambda violation: position.embassies[violation.attacker.power][slice_].letter)


def _kick(position: Position, slice_: str, violation: Violation, events: list[Event]) -> Position:
    power = violation.attacker.power
    space = position.embassies[power][slice_]
    to = nearest_open(position.embassies, space, highest=space.favor - 1)
    events.append(Kick(power, space, to, violation))
    return position._replace(
        embassies=with_embassy(position.embassies, power, to),
        kicked=with_member(position.kicked, power, slice_),
    )
