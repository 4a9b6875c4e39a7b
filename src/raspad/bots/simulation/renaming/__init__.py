"""Gives a variant's provinces, powers and slices invented names, to test whether a bot plays from memory."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeVar, cast

from raspad.bots.simulation.renaming.data import renamed_position, renamed_variant
from raspad.bots.simulation.renaming.names import SEA, InventedNames
from raspad.game import Game
from raspad.model.favor_map import Space
from raspad.model.variant import Variant

__all__ = ["Renaming", "renaming_for"]

T = TypeVar("T")
_NAME = re.compile(rf"\b[A-Z]\w+(?:{SEA}\b)?")


class Renaming:
    """One variant under invented names. It is judged exactly as the real one is."""

    def __init__(self, real: Variant, seed: int) -> None:
        names = self._names = InventedNames(real, seed)
        self.variant = renamed_variant(real, names)
        # Each maps a real id to its invented one.
        self.provinces, self.powers, self.slices = names.provinces, names.powers, names.slices

        spaces = real.favor_map.spaces if real.favor_map else []
        self._real = {names.space(space): str(space) for space in spaces}  # by invented id or name
        self._real |= {new: old for ids in (self.provinces, self.powers, self.slices) for old, new in ids.items()}
        self._real |= {new: real.board.name(id_) for id_, new in names.province_names.items()}
        self._real |= {new: real.powers[id_].name for id_, new in names.power_names.items()}

    def game(self, real: Game) -> Game:
        """Start a game from the real one's position, under the invented names."""
        return Game(self.variant, renamed_position(real.position, self._names, self.variant))

    def to_real(self, value: T) -> T:
        """Copy a text, or nested dicts, lists and tuples, with the real names in place of the invented ones."""
        return cast(T, self._to_real(value))

    def _to_real(self, value: Any) -> Any:
        if type(value) in (str, Space):
            real = self._real.get(value) or _NAME.sub(lambda name: self._real.get(name[0], name[0]), value)
            return type(value)(real)
        if isinstance(value, Mapping):
            return {self._to_real(key): self._to_real(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return getattr(value, "_make", type(value))(map(self._to_real, value))
        return value


@lru_cache(maxsize=8)
def renaming_for(real: Variant, seed: int) -> Renaming:
    """Return the variant's renaming for this seed, which is the same in every process."""
    return Renaming(real, seed)
