"""Tells a failed order, which is an error, from chat, which is not."""

import re
from collections.abc import Sequence

from raspad.notation import vocabulary as v

_LEADING = v.BUILD | v.DISBAND | v.RETREAT | v.SUPPORT | v.CONVOY | {"move", "attack"}
_TELLING = frozenset(("dp", "retreat", "retreats", "embassy", "disband", "supports", "convoys"))
_LETTERS = ("A", "F", "W", "E", "Army", "Fleet", "army", "fleet")


def looks_like_order(
    keys: Sequence[str], typed: Sequence[str], named: Sequence[int], has_points: bool, beside_order: bool
) -> bool:
    """`keys` are the folded words, `typed` the same as written, and `named` indexes those that are places."""
    if not keys:
        return has_points
    if len(keys) == 2 and typed[1] in ("S", "C") and len(keys[0]) > 3 and not has_points:  # `Jordan S.`
        return False
    if keys[0] in v.GREETINGS and not any(key in _LETTERS for key in typed):
        return False
    if has_points and (named or not v.VERBS.isdisjoint(keys[1:3]) or keys[0] in v.KINDS):
        return True
    if named and ((beside_order and len(keys) <= 3) or (len(keys) <= 10 and not _TELLING.isdisjoint(keys))):
        return True
    if keys[0] in _LEADING and len(keys) <= 7:
        return bool(named) or (len(keys) > 1 and keys[1] in v.KINDS) or keys[0] in ("build", "disband")
    if keys[0] in v.KINDS and len(keys) > 1 and (len(keys) <= 2 + (keys[0] != "a") or keys[2] in v.VERBS):
        return keys[0] != "a" or len(keys) > 2 or typed[1][:1].isupper()
    for at in named:
        follows = keys[at + 1] if at + 1 < len(keys) else ""
        if at and typed[at - 1] in _LETTERS and (follows in v.VERBS | v.TO or (at == 1 and not typed[at].islower())):
            return True
        if follows in ("-", "s", "c") and (at + 2 in named or (at == 0 and (follows == "-" or len(keys) > 2))):
            return True
        if at == 0 and follows in ("and", "&") and 2 in named and not v.VERBS.isdisjoint(keys[3:4]):
            return True
        if at == 0 and 2 < len(keys) <= 5 and (follows in v.VERBS | v.TO or len(named) > 1):
            return True
    if len(keys) == 1:
        return bool(named) and keys[0][1:2].isdigit()  # a hex on its own
    return len(keys) == 3 and keys[1] == "-" and bool(named or re.fullmatch(r"[a-z]?[0-9][a-z]", keys[0]))
