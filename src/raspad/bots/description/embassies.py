"""Describes a power's embassies in Winter, and the spaces that would raise its Favor."""

from collections.abc import Iterator

from raspad.bots.description.layout import Line, Rank, Section, some, wrapped
from raspad.judge.favor.embassy_orders import move_limit, must_hold, supportable_spaces
from raspad.judge.situation import Situation
from raspad.model.favor_map import FavorMap, Space


def embassies_section(sit: Situation, power: str, favor_map: FavorMap) -> Section:
    lines = [line for space in sit.position.embassies_held_by(power) for line in _embassy(sit, power, favor_map, space)]
    for slice_, host in sit.variant.by_slice.items():
        spaces = sorted((space for space in favor_map.spaces if space.slice == slice_), reverse=True)
        holders = [f"{holder} {space}" for space in spaces for holder in sit.holders(space)]
        lines += wrapped(Rank.BOARD, f"All embassies with {host.id}", holders)
    return Section("Embassies", lines)


def _embassy(sit: Situation, power: str, favor_map: FavorMap, space: Space) -> Iterator[Line]:
    subject = f"Your E {space}, with {sit.variant.by_slice[space.slice].id},"
    if must_hold(sit, power, space.slice):
        why = "it was kicked, or your unit is in that power's territory or was destroyed there"
        yield Line(Rank.CHOICES, f"{subject} must hold this Winter: {why}.")
        return
    moves = sorted(favor_map.steps[space], key=lambda to: (-to.favor, to)) if move_limit(sit, power) else []
    words = f"{subject} can move to {some(moves)}"
    if beyond := [to for to in supportable_spaces(favor_map, space) if to not in moves]:
        words += f", and also support into {some(beyond)}"
    yield Line(Rank.CHOICES, words)
    for to in moves:
        if to.favor > space.favor:
            yield Line(Rank.PRIZES, f"  {to}: {_contest(sit, favor_map, to, power, space)}")


def _contest(sit: Situation, favor_map: FavorMap, space: Space, power: str, origin: Space) -> str:
    """Say who holds a space, and which other embassies could move or support there."""
    others = [
        f"{'your' if holder == power else holder} {at}"
        for at in sorted(favor_map.touch[space])
        for holder in sit.holders(at)
        if (holder, at) != (power, origin) and not must_hold(sit, holder, at.slice)
    ]
    held = f"held by {sit.holders(space)[0]}" if sit.holders(space) else "empty"
    return f"{held}; also touched by {some(others)}" if others else held
