"""Reads the names in a GM's edit or a command's argument."""

from raspad.model.board import province_of
from raspad.model.errors import RaspadError
from raspad.model.favor_map import Space
from raspad.model.units import MINOR
from raspad.model.variant import Variant
from raspad.notation.lenient.grammar.cursor import LONGEST_QUOTED_WORD, TokenCursor
from raspad.notation.lenient.grammar.places import read_place
from raspad.notation.lexicon import Looseness, lexicon


class NameReader:
    """Takes the names in a text one after another, and refuses any that is missing or in doubt."""

    def __init__(self, variant: Variant, text: str, usage: str = "") -> None:
        self.variant = variant
        self.usage = usage  # the right form, for a refusal to show
        self._line = TokenCursor(lexicon(variant), text)
        self._at = 0

    def refuse(self, wanted: str) -> RaspadError:
        word = self._line.word(self._at)[:LONGEST_QUOTED_WORD]
        found = f"{word!r} is not {wanted}" if word else f"{wanted} is missing"
        return RaspadError(f"{found}; write {self.usage}" if self.usage else found)

    def take(self, *words: str) -> str:
        """The next word if it is one of these, or else nothing."""
        word = self._line.key(self._at)
        if word not in words:
            return ""
        self._at += 1
        return word

    def power(self, *others: str, players: bool = True) -> str:
        """A power's id, or one of the `others` words. Every minor power is `MINOR`."""
        if word := self.take(*others):
            return word
        named = self._line.power(self._at, players=players)
        if named is None:
            raise self.refuse("a player" if players else "a power")
        self._at = named.end
        return MINOR if self.variant.powers[named.power].role == MINOR else named.power

    def place(self) -> str:
        """A province, with its coast if one is given."""
        self.take("-", "to", ",")
        place = read_place(self._line, self._at)
        if place is None or not place.provinces:
            raise self.refuse("a province")
        if len(place.provinces) > 1 or place.looseness == Looseness.NEAR:
            raise self.refuse(f"a province (perhaps {' or '.join(place.provinces)})")
        self._at = place.end
        (province,) = place.provinces
        return f"{province}/{place.coast}" if place.coast else province

    def province(self) -> str:
        """The whole text, as one province."""
        at = province_of(self.place())
        self.close()
        return at

    def space(self) -> Space:
        space = self._line.names.space(self._line.key(self._at))
        if space is None:
            raise self.refuse("a space on the Favor Map")
        self._at += 1
        return space

    def close(self) -> None:
        """Refuse whatever is left over."""
        if self._at < self._line.end:
            raise self.refuse("part of this edit" if self.usage else "part of the name")
