"""One line's tokens, and the means to look along them.

Whatever reads them takes `at`, the index of a token, and gives what can start there with its `end`, the index of the
token after it. So several readings can be tried from one point, with nothing to undo.
"""

from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from raspad.notation.lenient.grammar.brackets import without_order_brackets
from raspad.notation.lexicon import Lexicon, PowerMatch
from raspad.notation.tokens import tokenize

LONGEST_QUOTED_WORD = 40  # characters, in a message


class Wanted(Enum):
    PLACE = auto()
    VERB = auto()
    DESTINATION = auto()


class Snag(NamedTuple):
    """A token at which a reading failed, and what it needed there."""

    at: int
    wanted: Wanted


class TokenCursor:
    def __init__(self, names: Lexicon, text: str, people: frozenset[str] = frozenset()) -> None:
        self.people = people  # the words of the names on the roster
        self.names = names
        self.text = text
        self.tokens = without_order_brackets(names, tokenize(text))
        self.keys = [token.key for token in self.tokens]
        self.end = len(self.keys)
        self.snag: Snag | None = None  # the farthest failure in the present clause

    @cached_property
    def places(self) -> frozenset[int]:
        """The tokens at which a place is named beyond doubt."""
        return self.names.exact_places(self.keys)

    def part(self, start: int, end: int) -> "TokenCursor":
        """Return these tokens as a line of their own."""
        return TokenCursor(self.names, self.words(start, end), self.people)

    def key(self, at: int) -> str:
        """The token, folded; past the end, nothing."""
        return self.keys[at] if at < self.end else ""

    def word(self, at: int) -> str:
        """The token as it was typed."""
        return self.words(at, at + 1)

    def words(self, start: int, end: int) -> str:
        """These tokens as they were typed."""
        end = min(end, self.end)
        if start >= end:
            return ""
        return self.text[self.tokens[start].start : self.tokens[end - 1].end]

    def skip(self, at: int, *choices: str | frozenset[str]) -> int:
        """Pass over at most one word of each choice, in turn: `skip(at, "in at", "the")` passes `at the`, or `the`."""
        for choice in choices:
            words = choice.split() if isinstance(choice, str) else choice
            if self.key(at) in words:
                at += 1
        return at

    def touches_next(self, at: int) -> bool:
        """Whether the next token follows with no space between."""
        return at + 1 < self.end and self.tokens[at].end == self.tokens[at + 1].start

    def power(self, at: int, *, players: bool = False) -> PowerMatch | None:
        return self.names.power(self.keys, at, players=players)

    def fail(self, at: int, wanted: Wanted) -> None:
        """The reading that gets farthest is the likeliest to be what was meant, so its failure is the one kept."""
        if self.snag is None or at > self.snag.at:
            self.snag = Snag(at, wanted)
