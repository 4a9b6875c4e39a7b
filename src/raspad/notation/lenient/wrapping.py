"""One order that runs over a line break."""

from raspad.notation import vocabulary as v
from raspad.notation.lenient.clauses import Clause, read_clauses
from raspad.notation.lenient.cursor import TokenCursor
from raspad.notation.lenient.drafts import Verb
from raspad.notation.lenient.markup import Cleaned
from raspad.notation.lenient.places import is_place
from raspad.notation.tokens import tokenize

LONGEST_HALF = 400  # characters

_NEEDS_MORE = v.SUPPORT | v.CONVOY | v.TO | v.VIA | v.KINDS.keys() | v.word_set("from of the in on for :")
_CONTINUES = v.AFTER_UNIT | v.VIA | v.COMPASS_WORDS.keys() | set(v.COMPASS.values()) | v.KINDS.keys()
_CONTINUES |= v.word_set("( / from in the coast sea ocean for with dp will")


def may_continue(line: TokenCursor) -> bool:
    """A quick test of how the second half begins: `to Tuscany`, `Tuscany`, `(2 DP)`, `via convoy`."""
    first = line.key(0)
    return first in _CONTINUES or first.isdigit() or is_place(line, 0) or line.end == 1


def dash_before(cleaned: Cleaned) -> str:
    """The dash of `-> Tus`, which was taken for a list mark."""
    marks = tokenize(cleaned.bullets)
    return "- " if marks and marks[-1].key == "-" and not cleaned.bullets.lstrip().startswith(">") else ""


def clause_across(joined: TokenCursor, first_half: str) -> Clause | None:
    """The order that has words on both sides of the break."""
    seam = sum(1 for token in joined.tokens if token.start < len(first_half))
    for clause in read_clauses(joined):
        if clause.draft and clause.start < seam < clause.end:
            return clause
    return None


def breaks_off(first_half: str) -> bool:
    """`A Rom supports`: whatever comes next belongs to it, even an order that could stand alone."""
    tokens = tokenize(first_half)
    return bool(tokens) and tokens[-1].key in _NEEDS_MORE


def is_middle(line: TokenCursor) -> bool:
    """`supports`, alone on a line: it needs the line above, and the one below."""
    return all(key in _NEEDS_MORE for key in line.keys)


def may_be_a_name(line: TokenCursor) -> bool:
    """`Ben`, which is also short for a province; but not `holds` or `N2n`."""
    return line.key(0) not in v.KEYWORDS and not line.names.space(line.key(0))


def starts_whole(line: TokenCursor) -> bool:
    return any(map(is_whole, read_clauses(line)[:1]))


def is_whole(clause: Clause) -> bool:
    """`A War H`, and not the `A War` or the `Tuscany` that may be half of something."""
    return clause.draft is not None and clause.draft.verb != Verb.NONE and clause.is_firm
