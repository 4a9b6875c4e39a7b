"""Headings that name a power beside a person, as chats and forums print them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from raspad.notation.lexicon import Lexicon

# In tokens.
LONGEST_BYLINE = 16
LONGEST_PERSON = 4
FARTHEST_POWER = 8

_CLOCK = re.compile(r"\d:\d\d")


class _AroundPower(NamedTuple):
    """A line's tokens on either side of the one power that it names."""

    power: str
    before: list[str]
    after: list[str]


def has_clock(text: str) -> bool:
    """`Today at 10:32`."""
    return _CLOCK.search(text) is not None


def read_byline(names: Lexicon, keys: Sequence[str], text: str) -> str | None:
    """The power whose post this line starts, if it starts one."""
    mentions = _mentions(names, keys)
    if not mentions:
        nearest = misspelt_powers(names, keys)
        return nearest[0] if len(nearest) == 1 else None
    if len({mention.power for mention in mentions}) > 1:
        return None
    if len(keys) > LONGEST_BYLINE or any(key in names.exact for key in keys):
        return None
    line = mentions[0]
    if _is_person_then_power(line, text) or _is_power_then_person(line) or _is_power_then_time(line, text):
        return line.power
    return None


def _mentions(names: Lexicon, keys: Sequence[str]) -> list[_AroundPower]:
    mentions = []
    for at in range(min(len(keys), FARTHEST_POWER)):
        if named := names.power(keys, at, players=True):
            mentions.append(_AroundPower(named.power, list(keys[:at]), list(keys[named.end :])))
    return mentions


def misspelt_powers(names: Lexicon, keys: Sequence[str]) -> list[str]:
    """The powers that `Ukriane:` is nearest to."""
    match keys:
        case [word, ":"] if word not in names.exact:
            return names.misspelt_players(word)
    return []


def _is_person_then_power(line: _AroundPower, text: str) -> bool:
    """`Alex (Poland):`, `Alex (Poland) - Today at 10:32`."""
    if line.before[-1:] != ["("] or len(line.before) > LONGEST_PERSON:
        return False
    match line.after:
        case [")"] | [")", _]:
            return True
        case [")", *_]:
            return has_clock(text)
    return False


def _is_power_then_person(line: _AroundPower) -> bool:
    """`Ukraine - Bob`, `Poland (Alex):`."""
    match line.after:
        case ["-", _] | ["(", *_, ")" | ":"]:
            return not line.before
    return False


def _is_power_then_time(line: _AroundPower, text: str) -> bool:
    """`Poland - Today at 10:32`."""
    return not line.before and line.after[:1] in (["-"], ["("]) and has_clock(text)
