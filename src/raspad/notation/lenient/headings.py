"""Lines that name a power or a phase, and give no order."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from raspad.model.phase import Phase
from raspad.notation.lexicon import Lexicon

_FILLER = frozenset(
    "orders order for submits submission submitted here are is my our the of from in and moves move movement turn"
    " phase season year dp votes allocations allocation embassy embassies favor favour map units unit revised updated"
    " final preliminary new re subject power country player dissolution diplomacy game results wrote said minor"
    " minors neutral neutrals points retreat retreats builds adjustment adjustments disbands last previous old".split()
)
_SEASONS = {"spring": "S", "fall": "F", "autumn": "F", "winter": "W"}
_CODE = re.compile(r"([sfaw])([0-9]{2}|[0-9]{4})([mrab]?)")
CLOCK = re.compile(r"\d:\d\d")


class Heading(NamedTuple):
    power: str | None = None
    season: str = ""
    year: str = ""
    kind: str = ""
    is_past: bool = False  # "Results:", "Last turn:"

    @property
    def is_dated(self) -> bool:
        return bool(self.season or self.year or self.kind)

    def fits(self, phase: Phase) -> bool:
        return (
            str(phase.year).endswith(self.year) and self.season in ("", phase.season) and self.kind in ("", phase.kind)
        )


def read_heading(names: Lexicon, keys: Sequence[str], text: str) -> Heading | None:
    heading, at = Heading(), 0
    while at < len(keys):
        word = keys[at]
        named = names.power(keys, at, players=True)
        if named and heading.power in (None, named[0]):
            heading, at = heading._replace(power=named[0]), named[1]
            continue
        if word in _SEASONS:
            heading = heading._replace(season=_SEASONS[word])
        elif code := _CODE.fullmatch(word):
            heading = Heading(
                heading.power, code[1].upper().replace("A", "F"), code[2], code[3].upper().replace("B", "A")
            )
        elif re.fullmatch(r"[0-9]{4}", word) or (heading.season and re.fullmatch(r"[0-9]{2}", word)):
            heading = heading._replace(year=word)
        elif word.isalnum() and word not in _FILLER and keys[at : at + 2] != ["disband", ":"]:
            return _byline(names, keys, text)
        at += 1
    heading = heading._replace(is_past=not {"results", "last", "previous", "old"}.isdisjoint(keys))
    if "retreat" in keys or "retreats" in keys:
        return heading._replace(kind="R")
    if heading.season == "F" and {"builds", "adjustment", "adjustments"} & set(keys):
        return heading._replace(season="W")
    return heading


def _byline(names: Lexicon, keys: Sequence[str], text: str) -> Heading | None:
    """`Poland (Alex):`, or a chat's `Alex (Poland) - Today at 10:32`."""
    named = [(at, *found) for at in range(min(len(keys), 8)) if (found := names.power(keys, at, players=True))]
    if not named and len(keys) == 2 and keys[1] == ":" and keys[0] not in names.exact:
        spelt = {" ".join(words): power for words, power in names.players.items()}
        return next((Heading(spelt[name]) for name in get_close_matches(keys[0], spelt, 1, 0.8)), None)
    if len({power for _, power, _ in named}) != 1 or len(keys) > 16 or any(key in names.exact for key in keys):
        return None
    at, power, end = named[0]
    before, after = keys[at - 1] if at else "", keys[end] if end < len(keys) else ""
    if (before, after) == ("(", ")") and at <= 4 and (end + 2 >= len(keys) or CLOCK.search(text)):
        return Heading(power)
    if at == 0 and after == "-" and len(keys) == end + 2:  # `Ukraine - Bob`
        return Heading(power)
    if at == 0 and ((after == "(" and keys[-1] in "):") or (after in "-(" and CLOCK.search(text))):
        return Heading(power)
    return None
