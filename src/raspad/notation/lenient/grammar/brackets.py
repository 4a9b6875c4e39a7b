"""Drops brackets that hold part of an order, so that those that are left hold remarks."""

from collections.abc import Sequence

from raspad.notation import vocabulary as v
from raspad.notation.lexicon import Lexicon
from raspad.notation.tokens import Token

LONGEST_BRACKET = 20  # tokens


def without_order_brackets(names: Lexicon, tokens: list[Token]) -> list[Token]:
    keys = [token.key for token in tokens]
    if "(" not in keys:
        return tokens
    dropped: set[int] = set()
    for opening, key in enumerate(keys):
        if key != "(" or ")" not in keys[opening : opening + LONGEST_BRACKET]:
            continue
        closing = keys.index(")", opening)
        inside = keys[opening + 1 : closing]
        before = keys[opening - 1] if opening else ""
        after = keys[closing + 1] if closing + 1 < len(keys) else ""
        if _is_verb(names, before, inside, after) or _is_destination(names, inside) or _is_order(names, inside):
            dropped |= {opening, closing}
    return [token for at, token in enumerate(tokens) if at not in dropped]


def _is_verb(names: Lexicon, before: str, inside: list[str], after: str) -> bool:
    """Whether the brackets hold the verb: `A Gda (S) A War`; but in `F Spa (s) Wes` it is a coast."""
    if inside not in (["s"], ["c"]) or not after.isalnum():
        return False
    return not (before in names.exact and names.has_coasts(names.exact[before]))


def _is_destination(names: Lexicon, inside: Sequence[str]) -> bool:
    """Whether the brackets hold the destination: `A War (to Poz)`."""
    match inside:
        case [to, place, *_]:
            return to in v.TO and place in names.exact
    return False


def _is_order(names: Lexicon, inside: Sequence[str]) -> bool:
    """Whether the brackets hold an order: `A Gda S (A War - Poz)`, `(Gda holds)`."""
    match inside:
        case [kind, place, verb, *_] if kind in v.KINDS:
            return verb == "-" or (place in names.exact and verb in v.VERBS)
        case [place, verb]:
            return place in names.exact and verb in v.HOLD
    return False
