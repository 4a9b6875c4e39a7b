"""Splits a line into words and marks, folded so that spelling variants compare equal."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

_LOOKALIKES = str.maketrans(
    "АВЕКМНОРСТХУІЈЅаеорсхуіјѕкмтвнΑΒΕΖΗΙΚΜΝΟΡΤΥΧοıłŁđĐ",
    "ABEKMHOPCTXYIJSaeopcxyijskmtbhABEZHIKMNOPTYXoilLdD",
)
_DASHES = "\\-\u2010-\u2015\u2212\u2043\u2e3a\u2e3b\u2500\u2501"
_ARROWS = ">\u00bb\u203a\u2192\u219d\u21a0\u21a3\u21a6\u21aa\u21c0\u21d2\u21db\u21e2\u21e8\u21fe\u2794\u2799-\u27af"
_ARROWS += "\u27b1-\u27be\u27f6\u27f9\u27fc\u2b62\u2b95\u25b6\u25b8\u25ba"
_TOKEN = re.compile(
    rf"(?P<dash>(?:[=~]{{1,3}} ?(?=>))?[{_DASHES}{_ARROWS}]+(?: >)?)"
    r"|(?P<number>[0-9]+(?:\.[0-9]+)?(?:(?=dp\b)|(?![^\W_])))"
    r"|(?P<word>[^\W_]+(?:['\u2019][^\W_]+)?)"
    r"|(?P<open>[(\[{])|(?P<close>[)\]}])|[^\s_\"'\u2018\u2019\u201c\u201d]",
    re.IGNORECASE,
)
_MARKS = {"dash": "-", "open": "(", "close": ")"}


class Token(NamedTuple):
    key: str  # a folded word, or a mark: every dash and arrow is `-`, and every bracket `(` or `)`
    start: int  # where it was typed in the line
    end: int


@lru_cache(maxsize=8192)
def fold(word: str) -> str:
    """Lower case, without accents, possessives or look-alike letters."""
    if not word.isascii():
        word = "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
        word = word.translate(_LOOKALIKES).replace("\u2019", "'")
    return word.casefold().removesuffix("'s").replace("'", "")


def tokenize(line: str) -> list[Token]:
    tokens = []
    for found in _TOKEN.finditer(line):
        mark = _MARKS.get(found.lastgroup or "")
        tokens.append(Token(mark or fold(found[0]), found.start(), found.end()))
    return tokens


def words_of(name: str) -> tuple[str, ...]:
    return tuple(token.key for token in tokenize(name) if token.key.isalnum())
