"""Splits a line into its orders, votes, remarks and whatever is left over."""

import re
from typing import NamedTuple

from raspad.notation import vocabulary as v
from raspad.notation.grammar import Draft, Grammar
from raspad.notation.lexicon import EXACT, Lexicon
from raspad.notation.tokens import tokenize

_NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?")


class Clause(NamedTuple):
    """Tokens `start` to `end`. With no draft it is chat, or `problem` says why it could not be read."""

    start: int
    end: int
    draft: Draft | None = None
    power: str | None = None
    headed: bool = False  # the power had a colon after it
    points: str = ""
    pasted: bool = False  # a result follows it
    problem: str = ""
    culprit: tuple[int, int] = (0, 0)


class LineParser(Grammar):
    def __init__(self, names: Lexicon, text: str) -> None:
        self.text, self.tokens = text, tokenize(text)
        super().__init__(names, [token.key for token in self.tokens])
        self.hedge: int | None = None  # a word such as "if" that puts the line's orders in doubt

    def words(self, start: int, end: int) -> str:
        end = min(end, len(self.tokens))
        return self.text[self.tokens[start].start : self.tokens[end - 1].end] if start < end else ""

    def clauses(self) -> list[Clause]:
        found: list[Clause] = []
        at = 0
        while at < len(self.keys):
            if self.keys[at] in v.SEPARATORS or self.keys[at] == ":":
                at += 1
                continue
            clause, at = self._clause(at, after_order=any(c.draft for c in found[-1:]))
            found.append(clause)
        return found

    def _clause(self, at: int, after_order: bool) -> tuple[Clause, int]:
        power, headed, start = self._power(at)
        points, first = self._points_before(start)
        endings = []
        for draft in sorted(self.drafts(first), key=lambda d: (-d.end, sum(p.looseness for p in d.names))):
            later, end = ("", draft.end) if points else self._points_after(draft.end)
            if (ending := self._ending(end)) is None:
                endings.append(end)
            elif draft.verb != "none" or self.key(end) not in (",", ":") or not self._is_verb(end + 1):
                return Clause(start, end, draft, power, headed, points or later, ending[1]), ending[0]
        stuck, wanted = (max(endings), "end") if endings and max(endings) > self.stuck else (self.stuck, self.wanted)
        end = max(first, stuck)
        while end < len(self.keys) and self.keys[end] not in (";", ",", ":", ".", "!", "?"):
            end += 1
        self._find_hedge(start, end, needs_place=False)
        problem = self._problem(stuck, wanted) if self._is_order(first, end, bool(points), after_order) else ""
        culprit = (stuck, stuck + 1 if wanted != "end" else end) if stuck < end else (start, end)
        return Clause(start, end, None, power, headed, problem=problem, culprit=culprit), max(end, at + 1)

    def _is_verb(self, at: int) -> bool:
        return self.key(at) in v.SUPPORT | v.CONVOY | v.HOLD | v.MOVE

    def _power(self, at: int) -> tuple[str | None, bool, int]:
        named = self.names.power(self.keys, at, players=True)
        place = self.names.province(self.keys, at) if named else None
        if named is None or (
            place and place.looseness == EXACT and place.end >= named[1] and self.key(named[1]) != ":"
        ):
            return None, False, at
        return named[0], self.key(named[1]) == ":", self.skip(named[1], ": -")

    def _number(self, at: int) -> str:
        word = self.key(at)
        if word in v.NUMBERS and self.key(at + 1) in v.POINTS:
            return v.NUMBERS[word]
        return word if _NUMBER.fullmatch(word) else ""

    def _points_before(self, start: int) -> tuple[str, int]:
        """`2:`, `DP 2`, `2 DP on`, `(2 DP)`."""
        at = self.skip(start, "i", "spend spends allocate", "(", "dp dps vote", ":")
        sign = "-" * (
            self.key(at) == "-" and at + 1 < len(self.keys) and self.tokens[at].end == self.tokens[at + 1].start
        )
        at += len(sign)
        if re.fullmatch(r"[0-9]+x|dp[0-9]+", self.key(at)):
            return self.key(at).strip("xdp"), self.skip(at + 1, ": -")
        if not (number := self._number(at)):
            return "", start
        return sign + number, self.skip(at + 1, v.POINTS, ")", "on for to : - x = ,", ":")

    def _points_after(self, start: int) -> tuple[str, int]:
        """`(2 DP)`, `for 2 DP`, `x2`."""
        at = self.skip(start, "( , : - = for with", "dp", ":")
        if re.fullmatch(r"x[0-9]+", self.key(at)):
            return self.key(at)[1:], self.skip(at + 1, ")")
        number, end = self._number(at), self.skip(at + 1, v.POINTS)
        marked = end > at + 1 or "dp" in self.keys[start:at] or (self.key(start), self.key(end)) == ("(", ")")
        return (number, self.skip(end, ")")) if number and marked else ("", start)

    def _ending(self, at: int) -> tuple[int, bool] | None:
        """Where the next clause starts, and whether a result was passed over; None if the order cannot end here."""
        word = self.skip(at, ": - ( , . to =")
        first, second = self.key(word), self.key(word + 1)
        result = first in v.RESULTS or (first in v.VERBS and second in v.RESULTS) or (first, second) == ("no", "convoy")
        if self.key(at) == "(":
            end = next((i for i in range(at, len(self.keys)) if self.keys[i] == ")"), len(self.keys) - 1) + 1
            if not result:
                self._find_hedge(at, end, needs_place=True)
            after = self._ending(end) if self.key(end) != "(" else (len(self.keys), False)
            return after and (after[0], result or after[1])
        if result or (first in v.REMARKS and self.key(at) not in ",."):
            end = next((i for i in range(at, len(self.keys)) if self.keys[i] == ";" and self._starts(i + 1)), 0)
            if not result:
                self._find_hedge(at, end or len(self.keys), needs_place=True)
            return end or len(self.keys), result
        return (at, False) if at >= len(self.keys) or self.keys[at] in v.SEPARATORS or self._starts(at) else None

    def _starts(self, at: int) -> bool:
        """Whether an order plainly begins here."""
        at = self._points_before(self._power(at)[2])[1]
        word = self.key(at)
        return word in ("build", "disband", "remove", "waive") or (word in v.KINDS and self._is_name(at + 1))

    def _is_name(self, at: int) -> bool:
        word = self.key(at)
        match = self.names.province(self.keys, at) if word not in v.KEYWORDS or word in self.names.exact else None
        return bool(match and match.looseness == EXACT) or bool(self.names.space(self.key(at)))

    def _find_hedge(self, start: int, end: int, needs_place: bool) -> None:
        hedges = [at for at in range(start, end) if self.keys[at] in v.HEDGES]
        if hedges and self.hedge is None and (not needs_place or any(map(self._is_name, range(start, end)))):
            self.hedge = hedges[0]

    def _is_order(self, start: int, end: int, has_points: bool, after_order: bool) -> bool:
        """Whether words that could not be read were meant as an order, rather than as chat."""
        keys = self.keys[start:end]
        if not keys:
            return has_points and "dp" not in self.keys[max(0, start - 3) : start]
        named = [at for at in range(start, end) if self._is_name(at)]
        unit = keys[0] in v.KINDS
        if named and (has_points or (after_order and len(keys) <= 3)):
            return True
        if keys[0] in v.BUILD | v.DISBAND | v.RETREAT | v.SUPPORT | v.CONVOY | {"move"} and len(keys) <= 7:
            return bool(named) or (len(keys) > 1 and keys[1] in v.KINDS) or keys[0] in ("build", "disband")
        if unit and len(keys) > 1 and (len(keys) <= 2 + (keys[0] != "a") or keys[2] in v.VERBS):
            return keys[0] != "a" or len(keys) > 2 or self.words(start + 1, end)[:1].isupper()
        for at in named:
            follows = self.key(at + 1) if at + 1 < end else ""
            lettered = at > start and self.words(at - 1, at) in ("A", "F", "W", "E", "Army", "Fleet", "army", "fleet")
            if lettered and (follows in v.VERBS | v.TO or (at == start + 1 and not self.words(at, at + 1).islower())):
                return True
            if (follows == "-" or follows in ("s", "c")) and (at == start or at + 2 in named):
                return True
            if at == start and len(keys) <= 5 and (follows in v.VERBS | v.TO or len(named) > 1):
                return True
        return len(keys) == 3 and keys[1] == "-" and bool(named)

    def _problem(self, stuck: int, wanted: str) -> str:
        word = self.words(stuck, stuck + 1)[:40]
        if wanted == "end":
            return f"the order was clear until '{word}'"
        if wanted == "destination":
            return "a convoy must say where the army is going"
        if wanted == "verb":
            return f"'{word}' is not hold, move, support or convoy" if word else "the unit is given no order"
        return f"'{word}' is not a place on this board" if word else "the order stops where a place should be"
