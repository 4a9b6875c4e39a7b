"""Where a kicked or dislodged embassy goes (§11.7)."""

from collections.abc import Collection, Iterable, Mapping

from raspad.model.events import Event, Kick, Violation
from raspad.model.favor_map import FavorMap, Space, is_perimeter, nearest_hexes, perimeter, value
from raspad.model.position import Position, with_member
from raspad.model.variant import Variant


def relocate(favor_map: FavorMap, space: str, highest: int, closed: Collection[str]) -> str:
    """The nearest open hex worth at most `highest`, ties by letter; else the Perimeter."""
    hexes = () if is_perimeter(space) else nearest_hexes(Space(space))
    return next((h for h in hexes if value(h) <= highest and h not in closed), perimeter(space[0]))


def occupied(embassies: Mapping[str, Mapping[str, str]], slice_: str) -> set[str]:
    return {spaces[slice_] for spaces in embassies.values() if slice_ in spaces}


def embassies_after(
    variant: Variant, embassies: Mapping[str, Mapping[str, str]], lost: Collection[str], returned: Collection[str]
) -> Mapping[str, Mapping[str, str]]:
    """The eliminated lose theirs (§4.1). A power that an odd position lets back starts in the Perimeters."""
    after = {power: spaces for power, spaces in embassies.items() if power not in lost}
    for power in sorted(returned) if variant.favor_map else ():
        after[power] = {s: after.get(power, {}).get(s, perimeter(s)) for s in variant.by_slice}
    return after


def apply_kicks(variant: Variant, position: Position, wrongs: Iterable[Violation], events: list[Event]) -> Position:
    """One kick at a time, by the embassy's current letter (§11.7.1, §11.7.2)."""
    assert variant.favor_map
    embassies = {power: dict(spaces) for power, spaces in position.embassies.items()}
    kicked = position.kicked
    pending: dict[str, list[Violation]] = {slice_: [] for slice_ in variant.favor_map.slices}
    for wrong in wrongs:
        for angered in (wrong.wronged, *variant.powers[wrong.wronged].also_angers):  # §11.6.4
            slice_ = variant.powers[angered].slice
            if slice_ in embassies.get(wrong.attacker.power, ()):
                pending[slice_].append(wrong)
    for slice_, queue in pending.items():
        while queue:
            letters = [embassies[wrong.attacker.power][slice_][2] for wrong in queue]
            wrong = queue.pop(letters.index(min(letters)))
            power = wrong.attacker.power
            space = embassies[power][slice_]
            embassies[power][slice_] = relocate(variant.favor_map, space, value(space) - 1, occupied(embassies, slice_))
            kicked = with_member(kicked, power, slice_)
            events.append(Kick(power, space, embassies[power][slice_], wrong))
    return position._replace(embassies=embassies, kicked=kicked)
