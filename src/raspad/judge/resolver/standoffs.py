"""Works out which provinces a turn's fighting closes to retreats, from only what a public report shows."""

from collections.abc import Sequence

from raspad.judge.resolver.field import Field


class Attempt:
    """A move that reached the fight: it was legal, and any convoy held."""

    __slots__ = ("convoyed", "moved", "origin", "target")

    def __init__(self, origin: str, target: str, moved: bool, convoyed: bool) -> None:
        self.origin = origin
        self.target = target
        self.moved = moved
        self.convoyed = convoyed


def attempts_in(field: Field) -> list[Attempt]:
    return [
        Attempt(attack.origin, attack.target, attack.moves, attack.route is not None)
        for attack in field.attacks.values()
        if attack.origin not in field.absent
    ]


def closed_to_retreat(at: str, attempts: Sequence[Attempt]) -> set[str]:
    """Return where a unit dislodged from here may not go: any standoff, and where its attacker came from."""
    came_from = {a.target: a.origin for a in attempts if a.moved and not a.convoyed}  # overland only (P11)
    closed = {came_from[at]} if at in came_from else set()
    for attempt in attempts:
        lost_head_to_head = not attempt.convoyed and came_from.get(attempt.origin) == attempt.target  # Rule 11
        if not attempt.moved and not lost_head_to_head:  # a sortie never moves (§3.7, S10)
            closed.add(attempt.target)
    return closed
