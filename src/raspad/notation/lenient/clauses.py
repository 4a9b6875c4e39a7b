"""Splits a line into its orders, votes, remarks and whatever is left over."""

import re
from typing import NamedTuple

from raspad.notation import vocabulary as v
from raspad.notation.lenient.chat import looks_like_order
from raspad.notation.lenient.grammar import Draft, Grammar, Unit
from raspad.notation.lexicon import EXACT, Lexicon
from raspad.notation.tokens import Token, tokenize

ALL = "all"  # as a clause's points: the power's whole allotment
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
    whole: str = ""  # its words, where it borrows some from a neighbour


def _unbracketed(names: Lexicon, tokens: list[Token]) -> list[Token]:
    """Drop brackets that hold part of an order, not a remark: `(S)`, `(to Poz)`, `(A War - Poz)`."""
    keys = [token.key for token in tokens]
    dropped: set[int] = set()
    for at, key in enumerate(keys):
        if key != "(" or ")" not in keys[at : at + 20]:
            continue
        end = keys.index(")", at)
        first, second, third = (*keys[at + 1 : end], "", "", "")[:3]
        verb = first in ("s", "c") and not second and any(map(str.isalnum, keys[end + 1 : end + 2]))
        split = at > 0 and keys[at - 1] in names.exact and names.board.provinces[names.exact[keys[at - 1]]].coasts
        order = first in v.KINDS and second in names.exact and third in v.VERBS
        if (verb and not split) or (first in v.TO and second in names.exact) or order:
            dropped |= {at, end}
    return [token for at, token in enumerate(tokens) if at not in dropped]


class LineParser(Grammar):
    def __init__(self, names: Lexicon, text: str) -> None:
        self.text, self.tokens = text, _unbracketed(names, tokenize(text))
        super().__init__(names, [token.key for token in self.tokens])
        self.hedge: int | None = None  # a word such as "if" that puts the line's orders in doubt
        self._listed = 0  # the end of the last list of units, so that none is scanned twice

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
            if at >= self._listed and (shared := self._shared(at)):
                clauses, at = shared
                found += clauses
                continue
            clause, at = self._clause(at, found[-1].draft if found else None)
            found.append(clause)
        return found

    def _shared(self, at: int) -> tuple[list[Clause], int] | None:
        """One order for several units: `War and Gda hold`, `A Kyv and A Ode support Lvi`."""
        power, headed, start = self._power(at)
        units: list[tuple[Unit, str]] = []
        at, joined = start, False
        while unit := next(filter(self._is_listed, self.units(at)), None):
            units.append((unit, self.words(at, unit.place.end)))
            at = self.skip(unit.place.end, ",", "and &")
            joined = self.key(at - 1) != ","
        if not units:
            return None
        self._listed = at
        last, end = self._clause(at, None)
        draft = last.draft
        # After a mere comma, the first unit may have been left without an order; only a hold is safe to share then.
        verbs = ("hold", "support", "convoy", "disband") if joined else ("hold",)
        if not (draft and draft.unit and draft.verb in verbs) or last.points or last.power:
            return None
        place = draft.unit.place
        if self.key(at) in v.VERBS or any(bool(u.place.space) != bool(place.space) for u, _ in units):
            return None
        last, verb = last._replace(power=power, headed=headed), self.words(self.skip(place.end, ":"), last.end)
        firsts = [last._replace(draft=draft._replace(unit=unit), whole=f"{words} {verb}") for unit, words in units]
        return [*firsts, last], end

    def _is_listed(self, unit: Unit) -> bool:
        return unit.place.looseness == EXACT and self.key(unit.place.end) in (",", "and", "&")

    def _clause(self, at: int, before: Draft | None) -> tuple[Clause, int]:
        power, headed, start = self._power(at)
        points, first = self._points_before(start)
        drafts = self.drafts(first)
        carried = []
        if before and before.verb in ("build", "disband", "hold") and self._leads(before):  # `Disband Lvi, Ode`
            carried = [Draft(before.verb, unit.place.end, unit) for unit in self.units(first) if self._is_bare(unit)]
        endings = []
        for draft in sorted(drafts + carried, key=lambda d: (-d.end, sum(p.looseness for p in d.names))):
            later, end = ("", draft.end) if points else self._points_after(draft.end)
            if (ending := self._ending(end, draft)) is None:
                endings.append(end)
            elif draft.verb != "none" or self.key(end) not in (",", ":") or not self._is_verb(end + 1):
                whole = f"{draft.verb.title()} {self.words(start, end)}" if draft in carried and not points else ""
                return Clause(start, end, draft, power, headed, points or later, ending[1], whole=whole), ending[0]
        stuck, wanted = (max(endings), "end") if endings and max(endings) > self.stuck else (self.stuck, self.wanted)
        end = max(first, stuck)
        while end < len(self.keys) and self.keys[end] not in (";", ",", ":", ".", "!", "?"):
            end += 1
        self._find_hedge(start, end, needs_place=False)
        typed = [self.words(i, i + 1) for i in range(first, end - (self.key(end - 1) == "."))]
        named = [i - first for i in range(first, end) if self._is_name(i)]
        counted = 0 < len(points) <= 3 and (first < end or "dp" not in self.keys[start:first])
        beside = before is not None or (len(typed) == 1 and self._starts(end + 1, bare=True))
        meant = looks_like_order(self.keys[first : first + len(typed)], typed, named, counted, beside)
        culprit = (stuck, stuck + 1 if wanted != "end" else end) if stuck < end else (start, end)
        problem = self._problem(stuck, wanted) if meant else ""
        return Clause(start, end, None, power, headed, problem=problem, culprit=culprit), max(end, at + 1)

    def _leads(self, draft: Draft) -> bool:
        """Whether its verb carries on to the next unit; a hold does so only if the verb came first."""
        return draft.verb != "hold" or (draft.unit is not None and draft.unit.place.end == draft.end)

    def _is_bare(self, unit: Unit) -> bool:
        return not unit.kind and unit.place.looseness == EXACT and self.key(unit.place.end) in ("", *v.SEPARATORS)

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
        """`2:`, `DP 2`, `2 DP on`, `(2 DP)`, `all my DP on`."""
        at = self.skip(start, "i", "spend spends allocate", "(", "dp dps vote", ":")
        if self.key(at) == ALL and self.key(end := self.skip(at + 1, "of", "my our")) in v.POINTS:
            return ALL, self.skip(end + 1, "on for to : -", ":")
        if self.key(at) == ALL and self._number(end := self.skip(at + 1, "my our")) and self.key(end + 1) in v.POINTS:
            at = end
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
        marked = marked or (self.key(start) == ":" and end == len(self.keys))
        return (number, self.skip(end, ")")) if number and marked else ("", start)

    def _ending(self, at: int, draft: Draft) -> tuple[int, bool] | None:
        """Where the next clause starts, and whether a result was passed over; None if the order cannot end here."""
        word, last = self.skip(at, ": - ( , . to ="), len(self.keys)
        first, second = self.key(word), self.key(word + 1)
        result = first in v.RESULTS or (first in v.VERBS and second in v.RESULTS) or (first, second) == ("no", "convoy")
        if self.key(at) == "(":
            end = next((i for i in range(at, last) if self.keys[i] == ")"), last - 1) + 1
            if not result and (self._starts(word, bare=True) or (self._is_name(word) and end == word + 2)):
                return None
            if not result:
                self._find_hedge(at, end, needs_place=True)
            after = self._ending(end, draft) if self.key(end) != "(" else (self._resumes(end), False)
            return (
                None
                if after is None or (after[0] == end < last and self._starts(end))
                else (after[0], result or after[1])
            )
        if result or (first in v.REMARKS and self.key(at) not in ",."):
            end = self._resumes(word, anywhere=not result)
            if not result:
                self._find_hedge(at, end, needs_place=True)
            return end, result
        if at >= last or self.keys[at] in v.SEPARATORS:
            return at, False
        # Orders may run on with nothing between them, but not after a guess.
        sure = all(place.looseness == EXACT for place in draft.names[-1:])
        return (at, False) if sure and self._starts(at, bare=draft.verb in ("move", "hold")) else None

    def _resumes(self, start: int, anywhere: bool = False) -> int:
        """Where the first order after a remark or a pasted result begins."""
        for at in range(start + 1, len(self.keys)):
            parted = self.keys[at - 1] in v.SEPARATORS
            if (parted or anywhere) and self._starts(at, bare=parted) and (parted or self.key(at + 2) in v.VERBS):
                return at
        return len(self.keys)

    def _starts(self, at: int, bare: bool = False) -> bool:
        """Whether an order plainly begins here; with `bare`, even one that has no unit letter."""
        at = self._points_before(self._power(at)[2])[1]
        word = self.key(at)
        if word in ("build", "disband", "remove", "waive") or (word in v.KINDS and self._is_name(at + 1)):
            return True
        return bare and self.key(at + 1) in v.VERBS | v.TO and self._is_name(at)

    def _is_name(self, at: int) -> bool:
        word = self.key(at)
        match = self.names.province(self.keys, at) if word not in v.KEYWORDS or word in self.names.exact else None
        return bool(match and match.looseness == EXACT) or bool(self.names.space(self.key(at)))

    def _find_hedge(self, start: int, end: int, needs_place: bool) -> None:
        hedges = [at for at in range(start, end) if self.keys[at] in v.HEDGES]
        if hedges and self.hedge is None and (not needs_place or any(map(self._is_name, range(start, end)))):
            self.hedge = hedges[0]

    def _problem(self, stuck: int, wanted: str) -> str:
        word = self.words(stuck, stuck + 1)[:40]
        if wanted == "end":
            return f"the order was clear until '{word}'"
        if wanted == "destination":
            return "a convoy must say where the army is going"
        if wanted == "verb":
            return f"'{word}' is not hold, move, support or convoy" if word else "the unit is given no order"
        return f"'{word}' is not a place on this board" if word else "the order stops where a place should be"
