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


class Standoffs:
    """The provinces that one turn's fighting closes to retreats."""

    def __init__(self, attempts: Sequence[Attempt]) -> None:
        self._came_from = {a.target: a.origin for a in attempts if a.moved and not a.convoyed}  # overland only (P11)
        self._contested: set[str] = set()
        for attempt in attempts:
            if attempt.moved:  # a sortie never moves (§3.7, S10)
                continue
            lost_head_to_head = not attempt.convoyed and self._came_from.get(attempt.origin) == attempt.target
            if not lost_head_to_head:  # Rule 11
                self._contested.add(attempt.target)

    def closes(self, at: str, province: str) -> bool:
        """Return whether a unit dislodged from `at` may not go there: a standoff, or where its attacker came from."""
        return province in self._contested or self._came_from.get(at) == province
