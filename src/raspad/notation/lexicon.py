"""The names of one variant's places and powers, and what a typed name may mean."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from raspad.model.favor_map import Space
from raspad.model.units import MINOR
from raspad.model.variant import Variant
from raspad.notation.tokens import words_of
from raspad.notation.vocabulary import KEYWORDS

Name = tuple[str, ...]  # its words, folded

SHORTEST_GUESS = 3  # letters
LONGEST_GUESS = 40
LONG_ENOUGH_FOR_TWO_SLIPS = 6
LEAST_LIKENESS = 80  # per cent, of a misspelt power to its name

_SPACE = re.compile(r"[a-z1][0-5oil][a-z]")
_DIGIT_FOR_LETTER = {"o": "0", "l": "1", "i": "1"}
_NATIONALITY_ENDINGS = ("an", "ish", "i", "ese", "ak", "ech")
_IRREGULAR_NATIONALITIES = ("french", "fre", "american", "british")
WATERS = ("sea", "gulf", "ocean")
_WITHIN_A_NAME = ("-", ".", "")  # `Mid-Atlantic`, `St. Petersburg`; a stray accent folds to nothing


class Looseness(IntEnum):
    """How far a typed name is from a real one."""

    EXACT = 0  # `War`, `Warsaw`
    PREFIX = 1  # `Wars`
    NEAR = 2  # `Wasraw`


class ProvinceMatch(NamedTuple):
    options: tuple[str, ...]
    looseness: Looseness
    end: int  # the token after the name


class PowerMatch(NamedTuple):
    power: str
    end: int  # the token after the name


class _WordRun(NamedTuple):
    words: Name
    end: int


class _Guess(NamedTuple):
    options: tuple[str, ...]
    looseness: Looseness


class Lexicon:
    def __init__(self, variant: Variant) -> None:
        self.board = variant.board
        self._provinces = _province_names(variant)
        self._powers = _power_names(variant)
        self._players = {name: power for name, power in self._powers.items() if power in variant.players}
        self._first_words_of_powers = {name[0] for name in self._powers if name}
        self._most_words = max(len(name) for name in [*self._provinces, *self._powers])
        self._cached_guess = lru_cache(maxsize=4096)(self._guess)
        self._starts_of_provinces = {name[0] for name in self._provinces if name}
        self._starts_of_provinces.update("".join(name) for name in self._provinces)
        self._by_initial: dict[str, dict[Name, str]] = {}
        for name, province in self._provinces.items():
            self._by_initial.setdefault("".join(name)[:1], {})[name] = province
        self._words_of_provinces = {word for name in self._provinces for word in name}
        self._joined_names = ["".join(name) for name in self._provinces]
        self._joined_long_names = ["".join(name) for name in self._provinces if len(name) > 1]
        # Each province by any of its names, written as one word.
        self.exact = {"".join(name): province for name, province in self._provinces.items()}
        self.spaces = {space.lower(): space for space in variant.favor_map.spaces} if variant.favor_map else {}
        self.slices = {power.id: slice_ for slice_, power in variant.by_slice.items()}

    def power(self, keys: Sequence[str], at: int, *, players: bool = False) -> PowerMatch | None:
        """The power named at this token."""
        if at >= len(keys) or keys[at] not in self._first_words_of_powers:
            return None
        powers = self._players if players else self._powers
        for run in reversed(self._runs(keys, at)):
            if run.words in powers:
                return PowerMatch(powers[run.words], run.end)
        return None

    def misspelt_players(self, word: str) -> list[str]:
        """The players nearest to `Ukriane`. `Pro` is as near to PO as to RO."""
        from rapidfuzz import fuzz, process  # most orders are exact, and never need it

        players = {" ".join(name): power for name, power in self._players.items()}
        close = process.extract(word, list(players), scorer=fuzz.ratio, score_cutoff=LEAST_LIKENESS, limit=None)
        best = max((score for _name, score, _index in close), default=0)
        return sorted({players[name] for name, score, _index in close if score == best})

    def is_nationality(self, word: str) -> bool:
        """`Austrian`, `Czech`, or the start of a power's name."""
        if word in _IRREGULAR_NATIONALITIES:
            return True
        stem = word[:SHORTEST_GUESS] if word.endswith(_NATIONALITY_ENDINGS) else word
        return len(stem) >= SHORTEST_GUESS and any(first.startswith(stem) for first in self._first_words_of_powers)

    def space(self, word: str) -> Space | None:
        """A Favor Map space, allowing for characters that look alike: `UOz`, `Nlq`, `l2m`."""
        if not _SPACE.fullmatch(word):
            return None
        slice_, favor, letter = word[0], word[1], word[2]
        favor = _DIGIT_FOR_LETTER.get(favor, favor)
        space = self.spaces.get(slice_ + favor + letter)
        if space is None and slice_ in ("l", "1"):
            return self.spaces.get("i" + favor + letter)
        return space

    def has_coasts(self, province: str) -> bool:
        return bool(self.board.provinces[province].coasts)

    def exact_places(self, keys: Sequence[str]) -> frozenset[int]:
        """The tokens that start a province's exact name, or are a space."""
        spaces = {key for key in set(keys) if self.space(key)}
        starts = {
            key for key in self._starts_of_provinces.intersection(keys) if key in self.exact or key not in KEYWORDS
        }
        provinces = [at for at, key in enumerate(keys) if key in starts and self.exact_province(keys, at)]
        return frozenset(provinces + [at for at, key in enumerate(keys) if key in spaces])

    def exact_province(self, keys: Sequence[str], at: int) -> ProvinceMatch | None:
        """The same as `province`, but with no guessing, and so quick enough for every word of prose."""
        if at >= len(keys) or keys[at] not in self._starts_of_provinces:
            return None
        return self._exact_province(self._runs(keys, at))

    def province(self, keys: Sequence[str], at: int) -> ProvinceMatch | None:
        """The longest name that starts at this token. A valid name is never taken for another."""
        runs = self._runs(keys, at)
        exact = self._exact_province(runs)
        for run in reversed(runs):
            if exact and run.end <= exact.end:
                break
            if not self._is_worth_a_guess(run.words):
                continue
            guess = self._cached_guess(run.words)
            if exact and exact.options[0] in guess.options:  # `Eng Chan`: more of the same name
                return exact._replace(end=run.end)
            if guess.options and not exact:
                return ProvinceMatch(guess.options, guess.looseness, run.end)
        return exact

    def _runs(self, keys: Sequence[str], at: int) -> list[_WordRun]:
        """Each run of words from here that could be one name, shortest first."""
        runs = []
        words: Name = ()
        while len(words) < self._most_words and at < len(keys) and keys[at].isalnum():
            words += (keys[at],)
            at += 1
            runs.append(_WordRun(words, at))
            if at < len(keys) and keys[at] in _WITHIN_A_NAME:
                at += 1
        return runs

    def _exact_province(self, runs: Sequence[_WordRun]) -> ProvinceMatch | None:
        """`Black Sea`, `Bla`, `BlackSea`."""
        for run in reversed(runs):
            province = self._provinces.get(run.words)
            if province is None and len(run.words) == 1:
                province = self.exact.get(run.words[0])
            if province:
                return ProvinceMatch((province,), Looseness.EXACT, run.end)
        return None

    def _is_worth_a_guess(self, words: Name) -> bool:
        """Not `Wars holds` or `Wars Pra`, which run on past the name; but `W Med`, which starts with an initial."""
        first, rest = words[0], words[1:]
        if any(word in KEYWORDS or word in self.exact for word in rest):
            return False
        is_initial = len(first) == 1 and bool(rest)
        return first not in KEYWORDS or is_initial or words == ("the",)

    def _guess(self, words: Name) -> _Guess:
        typed = "".join(words)
        if not (SHORTEST_GUESS <= len(typed) <= LONGEST_GUESS and typed.isalpha()):
            return _Guess((), Looseness.NEAR)
        if found := self._abbreviated(words) or self._known_by_one_word(words):
            return _Guess(tuple(sorted(found)), Looseness.PREFIX)
        return _Guess(tuple(sorted(self._misspelt(words))), Looseness.NEAR)

    def _abbreviated(self, words: Name) -> set[str]:
        """`Wars`, `West Med`."""
        alike = self._by_initial.get(words[0][0], {})
        return {province for name, province in alike.items() if _abbreviates(words, name)}

    def _known_by_one_word(self, words: Name) -> set[str]:
        """`Bothnia`."""
        if len(words) > 1 or words[0] in WATERS or words[0] not in self._words_of_provinces:
            return set()
        return {province for name, province in self._provinces.items() if words[0] in name}

    def _misspelt(self, words: Name) -> set[str]:
        """`Wasraw`. Two words are a slip only for a name of several: `Lon - Nor` is not London."""
        from rapidfuzz import process  # most orders are exact, and never need it
        from rapidfuzz.distance import OSA

        typed = "".join(words)
        slips = 2 if len(typed) >= LONG_ENOUGH_FOR_TWO_SLIPS else 1
        names = self._joined_names if len(words) == 1 else self._joined_long_names
        close = process.extract(typed, names, scorer=OSA.distance, score_cutoff=slips, limit=None)
        return {self.exact[name] for name, _slips, _index in close}


def _province_names(variant: Variant) -> dict[Name, str]:
    provinces = variant.board.provinces.values()
    names = {}
    for province in provinces:
        for name in (*province.aliases, province.name):
            names[words_of(name)] = province.id
    for province in provinces:  # last, so that an id wins over another province's alias
        names[(province.id.casefold(),)] = province.id
    return names


def _power_names(variant: Variant) -> dict[Name, str]:
    names = {}
    for power in variant.powers.values():
        known_as = [power.name] if power.role == MINOR else [power.id, power.name, *power.aliases]
        for name in known_as:
            names[words_of(name)] = power.id
    return names


def _abbreviates(words: Name, name: Name) -> bool:
    if len(words) == 1:
        return "".join(name).startswith(words[0])
    if not name[0].startswith(words[0]):
        return False
    without_of = tuple(word for word in name if word != "of")
    return _each_word_starts(words, name) or _each_word_starts(words, without_of)


def _each_word_starts(words: Name, name: Name) -> bool:
    if len(words) > len(name):
        return False
    return all(whole.startswith(word) for word, whole in zip(words, name, strict=False))


@lru_cache(maxsize=32)
def lexicon(variant: Variant) -> Lexicon:
    return Lexicon(variant)
