"""Lines that name a power or a phase, and give no order."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from raspad.model.phase import Phase, PhaseKind, Season
from raspad.notation.lenient.bylines import read_byline
from raspad.notation.lexicon import Lexicon

FILLER = frozenset(
    "orders order for submits submission submitted here are is my our the of from in and moves move movement turn"
    " phase season year dp votes allocations allocation embassy embassies favor favour map units unit revised updated"
    " final preliminary new re subject power country player dissolution diplomacy game results wrote said minor"
    " minors neutral neutrals points retreat retreats builds adjustment adjustments disbands last previous old".split()
)
_PAST = frozenset(("results", "last", "previous", "old"))
_RETREATS = frozenset(("retreat", "retreats"))
_ADJUSTMENTS = frozenset(("builds", "adjustment", "adjustments"))
_SEASONS = {"spring": Season.SPRING, "fall": Season.AUTUMN, "autumn": Season.AUTUMN, "winter": Season.WINTER}
_SEASON_LETTERS = {word[0]: season for word, season in _SEASONS.items()}
_KIND_LETTERS = {
    "m": PhaseKind.MOVEMENT,
    "r": PhaseKind.RETREATS,
    "a": PhaseKind.ADJUSTMENTS,
    "b": PhaseKind.ADJUSTMENTS,
}
_PHASE_CODE = re.compile(r"(?P<season>[sfaw])(?P<year>[0-9]{2}|[0-9]{4})(?P<kind>[mrab]?)")  # `S1992M`, `F92`
_YEAR = re.compile(r"[0-9]{4}")
_SHORT_YEAR = re.compile(r"[0-9]{2}")


class Heading(NamedTuple):
    power: str | None = None
    season: Season | None = None
    year: str = ""  # all its digits, or the last two
    kind: PhaseKind | None = None
    is_past: bool = False  # `Results:`, `Last turn:`

    @property
    def is_dated(self) -> bool:
        return bool(self.season or self.year or self.kind)

    def fits(self, phase: Phase) -> bool:
        """Whether all that it says of a phase is true of this one."""
        same_year = str(phase.year).endswith(self.year)
        return same_year and self.season in (None, phase.season) and self.kind in (None, phase.kind)


def read_heading(names: Lexicon, keys: Sequence[str], text: str) -> Heading | None:
    if heading := _title(names, keys):
        return _with_implied_phase(heading, keys)._replace(is_past=not _PAST.isdisjoint(keys))
    if power := read_byline(names, keys, text):
        return Heading(power)
    return None


def _title(names: Lexicon, keys: Sequence[str]) -> Heading | None:
    """`Orders for Poland, Spring 1992`: nothing but one power, a date and filler."""
    heading = Heading()
    at = 0
    while at < len(keys):
        named = names.power(keys, at, players=True)
        if named and heading.power in (None, named.power):
            heading = heading._replace(power=named.power)
            at = named.end
            continue
        if dated := _with_date_word(heading, keys[at]):
            heading = dated
        elif not _is_filler(keys, at):
            return None
        at += 1
    return heading


def _with_date_word(heading: Heading, word: str) -> Heading | None:
    """`Spring`, `1992`, `S1992M`, or the `92` of `Spring 92`."""
    if word in _SEASONS:
        return heading._replace(season=_SEASONS[word])
    if code := _PHASE_CODE.fullmatch(word):
        season = _SEASON_LETTERS[code["season"]]
        return heading._replace(season=season, year=code["year"], kind=_KIND_LETTERS.get(code["kind"]))
    if _YEAR.fullmatch(word) or (heading.season and _SHORT_YEAR.fullmatch(word)):
        return heading._replace(year=word)
    return None


def _is_filler(keys: Sequence[str], at: int) -> bool:
    """A mark, or a word such as `orders`. `Disband:` is filler, but without its colon it is an order."""
    word = keys[at]
    return not word.isalnum() or word in FILLER or list(keys[at : at + 2]) == ["disband", ":"]


def _with_implied_phase(heading: Heading, keys: Sequence[str]) -> Heading:
    """`Spring retreats`; and `Fall builds`, which are made in Winter."""
    if not _RETREATS.isdisjoint(keys):
        return heading._replace(kind=PhaseKind.RETREATS)
    if heading.season == Season.AUTUMN and not _ADJUSTMENTS.isdisjoint(keys):
        return heading._replace(season=Season.WINTER)
    return heading
