"""Invents a pronounceable name and a short code for each province and power, and a letter for each slice."""

import random
from collections.abc import Collection, Iterator
from itertools import product

from raspad.model.board import Province, Terrain
from raspad.model.favor_map import Space
from raspad.model.units import MINOR
from raspad.model.variant import Power, Role, Variant
from raspad.notation.tokens import words_of
from raspad.notation.vocabulary import word_set

SEA = " Sea"

_SLICE_LETTERS = "GJKPQTVXYZ"  # none is a unit's letter, an order's or a coast's, or looks like a digit
_VOWELS, _INITIALS, _FINALS = "aeiou", "bdfghjklmnprstvz", "bdfgklmnprstvz"
# Every code has one of these letters. Few English words of three letters do, so those that must be avoided are few.
_RARE_LETTERS = "jkvz"
_WORDS = word_set(
    "biz dev dik div fak fek fez fok fuk gok gov guv hav jab jag jam jan jap jar jen jet jib jig jim jiz job jog jon"
    " jot jug jul jun jut kaf kak keg ken kid kim kin kip kit kum kun lav lez lik liz luv mak mov muz nav naz nik nov"
    " pak puk rev sav suk tak vag val van var vat veg ver vet vid vim vip vis viz vol von zag zap zed zen zig zip zit"
    " zog"
)
_PLACE_ENDINGS = ("ath", "eda", "emar", "esk", "eth", "imo", "ind", "olm", "orn", "oth", "ulo", "umi", "und", "yra")
_POWER_ENDINGS = ("adia", "ethia", "imor", "ondia", "oria", "umbra", "uria")


class InventedNames:
    """A variant's invented ids and names, each by its real id. A name begins with its own code, and no other's."""

    def __init__(self, real: Variant, seed: int) -> None:
        chance = random.Random(f"rename {seed}")
        letters = [letter for letter in _SLICE_LETTERS if letter not in real.by_slice]
        self.slices = dict(zip(real.by_slice, chance.sample(letters, len(real.by_slice)), strict=True))
        codes = _codes(real, self.slices.values())
        chance.shuffle(codes)

        self.powers: dict[str, str] = {}
        self.power_names: dict[str, str] = {}
        for power in [*real.players, *(power.id for power in real.nuclear)]:
            drawn_as = {id_[:2].title() for id_ in self.powers.values()}  # an embassy shows two letters
            code = next((code for code in codes if code[:2] not in drawn_as), codes[0])
            codes.remove(code)
            self.powers[power], self.power_names[power] = code.upper(), code + chance.choice(_POWER_ENDINGS)

        self.provinces: dict[str, str] = {}
        self.province_names: dict[str, str] = {}
        for id_, province in real.board.provinces.items():
            code = self.provinces[id_] = codes.pop()
            name = code + chance.choice(_PLACE_ENDINGS)
            self.province_names[id_] = name + SEA if province.terrain == Terrain.SEA else name

        namesakes = {real.board.name(id_): name for id_, name in self.province_names.items()}
        for minor in real.powers.values():
            if minor.role == Role.MINOR:  # one that is called after a province still is
                name = namesakes.get(minor.name) or codes.pop() + chance.choice(_POWER_ENDINGS)
                self.powers[minor.id], self.power_names[minor.id] = f"{MINOR}:{name}", name

    def place(self, location: str) -> str:
        """Rename a province, with any coast: `StP/sc`."""
        province, slash, coast = location.partition("/")
        return self.provinces[province] + slash + coast

    def unit(self, label: str) -> str:
        kind, location = label.split()
        return f"{kind} {self.place(location)}"

    def border(self, ends: str) -> str:
        """Rename a border, such as `Bla-Bul/ec`. Its ends are sorted afresh."""
        return "-".join(sorted(map(self.place, ends.split("-"))))

    def space(self, space: str) -> str:
        return self.slices[Space(space).slice] + space[1:]


def _codes(real: Variant, slices: Collection[str]) -> list[str]:
    """List enough codes that are no word, no Favor space, and like none of the real names."""
    real_starts = {word[:3] for word in _real_words(real)}
    # The reader takes `Kip` for the space K1p, and `Koz` for K0z.
    like_a_space = {slice_.lower() + digit for slice_ in slices for digit in "oi"}
    codes = [
        code
        for code in syllables()
        if code not in real_starts and code[:2] not in real_starts and code[:2] not in like_a_space
    ]
    while len(codes) < len(real.board.provinces) + len(real.powers):
        codes = ["".join(letters) for letters in product(codes or _INITIALS, _VOWELS, _RARE_LETTERS)]
    return [code.title() for code in codes]


def syllables() -> list[str]:
    """List every code of three letters."""
    return [
        first + vowel + last
        for first, vowel, last in product(_INITIALS, _VOWELS, _FINALS)
        if first != last and (first in _RARE_LETTERS or last in _RARE_LETTERS) and first + vowel + last not in _WORDS
    ]


def _real_words(real: Variant) -> Iterator[str]:
    named: list[Province | Power] = [*real.board.provinces.values(), *real.powers.values()]
    for name in (real.name, *(name for each in named for name in (each.id, each.name, *each.aliases))):
        yield from words_of(name)
