"""Tells a failed order, which is an error, from chat, which is not."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from raspad.notation import vocabulary as v

# The most tokens that each kind of failed order has. Anything longer is taken for prose.
LONGEST_SCRAP = 3
LONGEST_TERSE_ORDER = 5
LONGEST_COMMAND = 7
LONGEST_SENTENCE = 10
LONGEST_CODE = 3  # letters in a province's code

_COMMANDS = v.BUILD | v.DISBAND | v.RETREAT | v.SUPPORT | v.CONVOY | {"move", "attack"}
_JARGON = frozenset(("dp", "retreat", "retreats", "embassy", "disband", "supports", "convoys"))
_UNIT_LETTERS = frozenset(("A", "F", "W", "E", "Army", "Fleet", "army", "fleet"))
_LIKE_A_SPACE = re.compile(r"[a-z]?[0-9][a-z]")


class Unparsed(NamedTuple):
    """A clause that the grammar could not read, without its power and points."""

    keys: Sequence[str]
    typed: Sequence[str]  # the same words as they were written
    places: Sequence[int]  # which of them name a place
    has_points: bool
    beside_order: bool

    def key(self, at: int) -> str:
        return self.keys[at] if at < len(self.keys) else ""


def looks_like_order(clause: Unparsed) -> bool:
    if not clause.keys:
        return clause.has_points
    if _is_signature(clause) or _is_greeting(clause):
        return False
    if _is_failed_vote(clause) or _is_scrap_beside_order(clause) or _has_jargon_and_place(clause):
        return True
    if _starts_with_command(clause):
        return _command_has_object(clause)
    if _starts_like_unit(clause):
        return not _is_article_and_noun(clause)
    return (
        any(_is_lettered_unit(clause, at) or _is_place_with_sign(clause, at) for at in clause.places)
        or _is_pair_with_verb(clause)
        or _is_terse_order(clause)
        or _is_lone_space(clause)
        or _is_move_with_one_known_end(clause)
    )


def _is_signature(clause: Unparsed) -> bool:
    """`Jordan S.`"""
    if len(clause.keys) != 2 or clause.has_points:
        return False
    return clause.typed[1] in ("S", "C") and len(clause.keys[0]) > LONGEST_CODE


def _is_greeting(clause: Unparsed) -> bool:
    """`Love from Warsaw`."""
    return clause.keys[0] in v.GREETINGS and _UNIT_LETTERS.isdisjoint(clause.typed)


def _is_failed_vote(clause: Unparsed) -> bool:
    """`2: Xyzzy holds`."""
    has_early_verb = clause.key(1) in v.VERBS or clause.key(2) in v.VERBS
    return clause.has_points and (bool(clause.places) or has_early_verb or clause.keys[0] in v.KINDS)


def _is_scrap_beside_order(clause: Unparsed) -> bool:
    """The `Poz` of `A War - Pra, Poz`."""
    return bool(clause.places) and clause.beside_order and len(clause.keys) <= LONGEST_SCRAP


def _has_jargon_and_place(clause: Unparsed) -> bool:
    """`put some DP behind Austria`."""
    return bool(clause.places) and len(clause.keys) <= LONGEST_SENTENCE and not _JARGON.isdisjoint(clause.keys)


def _starts_with_command(clause: Unparsed) -> bool:
    """`Support Warsaw`, `Move along`."""
    return clause.keys[0] in _COMMANDS and len(clause.keys) <= LONGEST_COMMAND


def _command_has_object(clause: Unparsed) -> bool:
    """`Support Warsaw`, `Move army Xyzzy`, `Build something`; but not `Move along`."""
    return bool(clause.places) or clause.key(1) in v.KINDS or clause.keys[0] in ("build", "disband")


def _starts_like_unit(clause: Unparsed) -> bool:
    """`A Xyzzy`, `F Xyzzy Sea`, `A Xyzzy holds fast`; but not `a good turn`."""
    first = clause.keys[0]
    if first not in v.KINDS or len(clause.keys) == 1:
        return False
    longest_name = 1 if first == "a" else 2
    return len(clause.keys[1:]) <= longest_name or clause.key(2) in v.VERBS


def _is_article_and_noun(clause: Unparsed) -> bool:
    """`A pity`."""
    return clause.keys[0] == "a" and len(clause.keys) == 2 and not clause.typed[1][:1].isupper()


def _is_lettered_unit(clause: Unparsed, place: int) -> bool:
    """`so A War moves off`, `A War goofs around`; but not `A war is coming`."""
    if place == 0 or clause.typed[place - 1] not in _UNIT_LETTERS:
        return False
    opens_the_clause = place == 1 and not clause.typed[place].islower()
    return opens_the_clause or clause.key(place + 1) in v.AFTER_UNIT


def _is_place_with_sign(clause: Unparsed, place: int) -> bool:
    """`so War - Pra`, `War - Xyzzy`, `War S Xyzzy`."""
    sign = clause.key(place + 1)
    if sign not in ("-", "s", "c"):
        return False
    if place + 2 in clause.places:
        return True
    return place == 0 and (sign == "-" or len(clause.keys) > 2)


def _is_pair_with_verb(clause: Unparsed) -> bool:
    """`War and Gda move to Poz`."""
    is_pair = 0 in clause.places and clause.key(1) in ("and", "&") and 2 in clause.places
    return is_pair and clause.key(3) in v.VERBS


def _is_terse_order(clause: Unparsed) -> bool:
    """`Warsaw to Xyzzy`, `Warsaw helps Gdansk`."""
    if 0 not in clause.places or not 2 < len(clause.keys) <= LONGEST_TERSE_ORDER:
        return False
    return clause.key(1) in v.AFTER_UNIT or len(clause.places) > 1


def _is_lone_space(clause: Unparsed) -> bool:
    """`N1q`. A lone word with no digit, such as `Warsaw`, may be a signature."""
    return len(clause.keys) == 1 and bool(clause.places) and clause.keys[0][1:2].isdigit()


def _is_move_with_one_known_end(clause: Unparsed) -> bool:
    """`Xyzzy - Pra`, `1q - 2n`."""
    match clause.keys:
        case [origin, "-", _]:
            return bool(clause.places or _LIKE_A_SPACE.fullmatch(origin))
    return False
