"""Reads the names in a GM's edit or a command's argument."""

from raspad.model.board import province_of
from raspad.model.errors import RaspadError
from raspad.model.units import MINOR
from raspad.model.variant import Variant
from raspad.notation.lenient.clauses import LineParser
from raspad.notation.lexicon import NEAR, lexicon


class NameReader:
    """Takes the names in a text one after another, and refuses any that is missing or in doubt."""

    def __init__(self, variant: Variant, text: str, usage: str = "") -> None:
        self.variant, self.usage = variant, usage
        self.line = LineParser(lexicon(variant), text)
        self.at = 0

    def refuse(self, wanted: str) -> RaspadError:
        word = self.line.words(self.at, self.at + 1)[:40]
        found = f"{word!r} is not {wanted}" if word else f"{wanted} is missing"
        return RaspadError(f"{found}; write {self.usage}" if self.usage else found)

    def take(self, *words: str) -> str:
        word = self.line.key(self.at)
        if word not in words:
            return ""
        self.at += 1
        return word

    def power(self, *others: str, players: bool = True) -> str:
        if word := self.take(*others):
            return word
        named = self.line.names.power(self.line.keys, self.at, players=players)
        if named is None:
            raise self.refuse("a player" if players else "a power")
        self.at = named[1]
        return MINOR if self.variant.powers[named[0]].role == MINOR else named[0]

    def place(self) -> str:
        self.take("-", "to", ",")
        place = self.line.place(self.at)
        if place is None or len(place.provinces) != 1 or place.looseness == NEAR:
            guesses = f" (perhaps {' or '.join(place.provinces)})" if place and place.provinces else ""
            raise self.refuse(f"a province{guesses}")
        self.at = place.end
        return place.provinces[0] + (f"/{place.coast}" if place.coast else "")

    def province(self) -> str:
        """The whole text, as one province."""
        at = province_of(self.place())
        self.close()
        return at

    def space(self) -> str:
        space = self.line.names.space(self.line.key(self.at))
        if space is None:
            raise self.refuse("a space on the Favor Map")
        self.at += 1
        return space

    def close(self) -> None:
        if self.at < len(self.line.keys):
            raise self.refuse("part of this edit" if self.usage else "part of the name")
