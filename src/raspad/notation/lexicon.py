"""The names of one variant's places and powers, and what a typed name may mean."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from raspad.model.variant import Variant
from raspad.notation.tokens import words_of
from raspad.notation.vocabulary import KEYWORDS

EXACT, PREFIX, NEAR = range(3)
_SPACE = re.compile(r"[a-z1][0-5oil][a-z]")


class Match(NamedTuple):
    options: tuple[str, ...]
    looseness: int
    end: int  # the token after the name


class Lexicon:
    def __init__(self, variant: Variant) -> None:
        self.board = variant.board
        self.spaces = {space.lower(): space for space in variant.favor_map.steps} if variant.favor_map else {}
        provinces = variant.board.provinces.values()
        self._names = {words_of(name): p.id for p in provinces for name in (*p.aliases, p.name)}
        self._names.update({(p.id.casefold(),): p.id for p in provinces})
        self.exact = {"".join(words): id_ for words, id_ in self._names.items()}
        self.powers = {
            words_of(name): p.id
            for p in variant.powers.values()
            for name in ((p.name,) if p.role == "minor" else (p.id, p.name, *p.aliases))
        }
        self.players = {words: id_ for words, id_ in self.powers.items() if id_ in variant.players}
        self.slices = {power.id: slice_ for slice_, power in variant.by_slice.items()}
        self._longest = max(map(len, (*self._names, *self.powers)))
        self._loose = lru_cache(maxsize=4096)(self._search)

    def power(self, keys: Sequence[str], at: int, *, players: bool = False) -> tuple[str, int] | None:
        """The power named at this token, and the token after its name."""
        table = self.players if players else self.powers
        for words, end in reversed(self._runs(keys, at)):
            if words in table:
                return table[words], end
        return None

    def is_nationality(self, word: str) -> bool:
        """`Austrian`, `Czech`, or the start of a power's name."""
        if word.endswith(("an", "ish", "i", "ese", "ak", "ech")):
            return True
        return len(word) >= 3 and any(name[0].startswith(word) for name in self.powers if name)

    def space(self, word: str) -> str | None:
        """A Favor Map space, allowing `O` for `0` and `l` for `1`."""
        if not _SPACE.fullmatch(word):
            return None
        digit = {"o": "0", "l": "1", "i": "1"}.get(word[1], word[1])
        return self.spaces.get(word[0] + digit + word[2]) or (
            self.spaces.get("i" + digit + word[2]) if word[0] in "l1" else None
        )

    def province(self, keys: Sequence[str], at: int) -> Match | None:
        """The longest name that starts at this token. A valid name is never taken for another."""
        runs = self._runs(keys, at)
        exact = next(((self._names[words], end) for words, end in reversed(runs) if words in self._names), None)
        if exact is None and runs and runs[0][0][0] in self.exact:
            exact = self.exact[runs[0][0][0]], runs[0][1]
        for words, end in reversed(runs):
            if exact and end <= exact[1]:
                break
            if any(word in KEYWORDS or word in self.exact for word in words[1:]):
                continue
            if words[0] in KEYWORDS and words != ("the",) and not (len(words) > 1 and len(words[0]) == 1):
                continue
            options, looseness = self._loose(words)
            if exact and exact[0] in options:
                return Match((exact[0],), EXACT, end)
            if options and not exact:
                return Match(options, looseness, end)
        return Match((exact[0],), EXACT, exact[1]) if exact else None

    def _runs(self, keys: Sequence[str], at: int) -> list[tuple[tuple[str, ...], int]]:
        """Each run of words from here that could be one name, with the token after it."""
        runs: list[tuple[tuple[str, ...], int]] = []
        words: tuple[str, ...] = ()
        while len(words) < self._longest and at < len(keys) and keys[at].isalnum():
            words = (*words, keys[at])
            runs.append((words, at + 1))
            at += 2 if at + 1 < len(keys) and keys[at + 1] in "-." else 1
        return runs

    def _search(self, words: tuple[str, ...]) -> tuple[tuple[str, ...], int]:
        from rapidfuzz import process  # most orders are exact, and never need it
        from rapidfuzz.distance import OSA

        typed = "".join(words)
        if not 3 <= len(typed) <= 40 or not typed.isalpha():
            return (), NEAR
        found = {id_ for name, id_ in self._names.items() if _abbreviates(words, name)}
        if not found and len(words) == 1 and typed not in ("sea", "gulf", "ocean"):
            found = {id_ for name, id_ in self._names.items() if typed in name}
        if found:
            return tuple(sorted(found)), PREFIX
        slips = 1 if len(typed) < 6 else 2
        # Two words are a slip only for a name of several: `Lon - Nor` is not London.
        names = ["".join(name) for name in self._names if len(name) > 1 or len(words) == 1]
        close = process.extract(typed, names, scorer=OSA.distance, score_cutoff=slips, limit=None)
        return tuple(sorted({self.exact[name] for name, _, _ in close})), NEAR


def _abbreviates(words: tuple[str, ...], name: tuple[str, ...]) -> bool:
    if len(words) == 1:
        return "".join(name).startswith(words[0])
    names = (name, tuple(word for word in name if word != "of"))
    return any(len(words) <= len(n) and all(map(str.startswith, n, words)) for n in names)


@lru_cache(maxsize=32)
def lexicon(variant: Variant) -> Lexicon:
    return Lexicon(variant)
