"""Narrows the choices to those likely to matter to one player. Most others are wings' convoys across the board."""

from collections.abc import Mapping, Sequence

from raspad.judge.choices.movement import MovementChoices
from raspad.judge.resolver.convoys import Chain
from raspad.judge.situation import Situation
from raspad.model.units import Unit


class RelevantChoices(MovementChoices):
    """One player's likely choices. Its armies go anywhere by the shortest paths; others' go only as far as one link."""

    def __init__(self, sit: Situation, power: str) -> None:
        super().__init__(sit)
        self._power = power
        self._paths_cache: dict[Unit, Mapping[str, Sequence[Chain]]] = {}

    def _landings(self, army: Unit, reachable: Sequence[str]) -> Sequence[str]:
        if army.power == self._power:
            return reachable
        network = self.sit.network
        near = {to for link in network.beside(army.province) for to in network.shores[link]}
        return [to for to in reachable if to in near]

    def _paths(self, army: Unit) -> Mapping[str, Sequence[Chain]]:
        if army not in self._paths_cache:
            self._paths_cache[army] = {to: _shortest(paths) for to, paths in super()._paths(army).items()}
        return self._paths_cache[army]

    def _carried_by(self, link: Unit, army: Unit) -> list[str]:
        return [to for to, paths in self._paths(army).items() if any(link.province in path for path in paths)]


def _shortest(paths: Sequence[Chain]) -> list[Chain]:
    return [path for path in paths if len(path) == len(paths[0])]
