"""An order that names the one it replaces: `Change X to Y`, `Y instead of X`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from raspad.notation import vocabulary as v
from raspad.notation.lenient.grammar.clauses import Clauses, read_clauses
from raspad.notation.lenient.grammar.cursor import TokenCursor
from raspad.notation.lenient.grammar.orders import after_opening_words
from raspad.notation.lenient.grammar.parsed import Verb
from raspad.notation.lenient.grammar.places import TypedPlace
from raspad.notation.lenient.grammar.units import read_units
from raspad.notation.lenient.setting import Setting

LONGEST_REPLACEMENT = 40  # tokens

_REST_UNCHANGED = re.compile(
    r"(?:^|[,;.] )(?:keep the rest|(?:(?:the )?rest|(?:all )?others|everything else)"
    r" (?:(?:is|are|stays?|remains?) )?(?:unchanged|as before|the same))[.!]?$",
    re.IGNORECASE,
)


class Replacement(NamedTuple):
    line: TokenCursor  # the new order's words
    clauses: Clauses
    old: TypedPlace | None  # the old order's unit or site; none if only its destination is named


def without_rest_unchanged(line: TokenCursor) -> TokenCursor:
    """Drop a closing `others unchanged`, which says only that the text is a change. Else return the same line."""
    found = _REST_UNCHANGED.search(line.text)
    return TokenCursor(line.names, line.text[: found.start()], line.people) if found else line


def read_replacement(line: TokenCursor, setting: Setting) -> Replacement | None:
    """Read the line as one new order and the old one, if that accounts for every word."""
    for new, old in _halves(line) if line.end <= LONGEST_REPLACEMENT else ():
        clauses = read_clauses(new)
        if len(clauses.orders) != 1 or not clauses.are_whole:
            continue
        parsed, before = clauses.orders[0].parsed, read_clauses(old)
        if len(before.orders) == 1 and not before.unread and (unit := before.orders[0].parsed.unit):
            return Replacement(new, clauses, unit.place) if unit.place.is_exact else None
        for unit in read_units(old, 0):
            if old.skip(unit.end, ". !") < old.end or not unit.place.is_exact or unit.place.power:
                continue
            if parsed.verb in (Verb.BUILD, Verb.DISBAND):
                return Replacement(new, clauses, unit.place)
            if parsed.destination and not any(setting.owner(at) for at in unit.place.provinces):
                return Replacement(new, clauses, None)  # `War - Pra instead of Blr`
    return None


def _halves(line: TokenCursor) -> Iterator[tuple[TokenCursor, TokenCursor]]:
    """Yield each way to cut the line into the new order's words and the old one's."""
    verb = after_opening_words(line, 0)
    for at, key in enumerate(line.keys):
        if key == "instead" and line.key(at + 1) == "of":
            yield line.part(0, at), line.part(at + 2, line.end)
        elif key in ("to", "with") and line.key(verb) in v.CHANGES:
            yield line.part(at + 1, line.end), line.part(line.skip(verb + 1, "my the", "order", "from", ":"), at)
