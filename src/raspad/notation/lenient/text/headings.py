"""Lines that name a power or a phase, and give no order."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from raspad.model.phase import Phase, PhaseKind, Season
from raspad.notation import vocabulary as v
from raspad.notation.lenient.grammar.cursor import TokenCursor
from raspad.notation.lenient.text.courtesies import is_known_name
from raspad.notation.lenient.text.markup import PUNCTUATION
from raspad.notation.lexicon import Lexicon

LONGEST_HEADING = 16  # tokens
LONGEST_PERSON = 3

_NOUNS = v.word_set(
    "orders order submission moves movement turn dp dps vote votes allocations allocation embassy embassies favor"
    " favour units unit dissolution diplomacy minor minors neutral neutrals points retreat retreats builds adjustment"
    " adjustments disbands armies fleets wings supports convoys"
)
_CHANGES = v.word_set("correction corrections amendment amendments change changes changed edit update")
_FILLER = v.word_set(
    "for submits submitted here are is my our the of from in and move phase season year map revised updated final"
    " preliminary new re power country player game this target destination action type location to mind as follows"
)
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
    is_change: bool = False  # `Correction:`

    @property
    def is_dated(self) -> bool:
        return bool(self.season or self.year or self.kind)

    def fits(self, phase: Phase) -> bool:
        """Whether all that it says of a phase is true of this one."""
        same_year = str(phase.year).endswith(self.year)
        return same_year and self.season in (None, phase.season) and self.kind in (None, phase.kind)


def read_heading(line: TokenCursor, end: int) -> Heading | None:
    """Read the line's tokens up to `end` as a heading."""
    keys = line.keys[:end]
    if end > LONGEST_HEADING * 2:
        return None
    heading = read_title(line.names, keys)
    if heading is None:
        return _byline(line, keys)
    if "results" in keys and not heading.year:
        return None
    return heading if heading != Heading() or not _NOUNS.isdisjoint(keys) else None


def _byline(line: TokenCursor, keys: Sequence[str]) -> Heading | None:
    """Read a power beside a person, as in `alex_92 (Poland):` and `Ukraine - Bob`, or misspelt, as in `Ukriane:`."""
    if len(nearest := misspelt_powers(line.names, keys)) == 1:
        return Heading(nearest[0])
    if named := line.power(0, players=True):
        person = [key for key in keys[named.end :] if key not in PUNCTUATION]
        is_bracketed = len(person) == 1 and person[0].isalnum() and line.key(named.end) == "("
        is_person = all(is_known_name(word, line.people) for word in person)
        return Heading(named.power) if is_person or (is_bracketed and not line.places) else None
    for at in range(1, min(len(keys), LONGEST_PERSON + 1)):
        if keys[at] == "(" and (named := line.power(at + 1, players=True)):
            is_person = all(key.isalnum() and key not in line.names.exact for key in keys[:at])
            return Heading(named.power) if is_person and list(keys[named.end :]) in ([")"], [")", ":"]) else None
    return None


def misspelt_powers(names: Lexicon, keys: Sequence[str]) -> list[str]:
    """List the powers that `Ukriane:` is nearest to."""
    match keys:
        case [word, ":"] if word not in names.exact:
            return names.misspelt_players(word)
    return []


def read_title(names: Lexicon, keys: Sequence[str]) -> Heading | None:
    """Read `Orders for Poland, Spring 1992`: nothing but one power, a date and the words that headings have."""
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
    return _with_implied_phase(heading, keys)._replace(is_change=not _CHANGES.isdisjoint(keys))


def _with_date_word(heading: Heading, word: str) -> Heading | None:
    """Add a word of a date: `Spring`, `1992`, `S1992M`, or the `92` of `Spring 92`."""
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
    is_known = word in PUNCTUATION or word in _NOUNS or word in _FILLER or word in _CHANGES or word == "results"
    return is_known or list(keys[at : at + 2]) == ["disband", ":"]


def _with_implied_phase(heading: Heading, keys: Sequence[str]) -> Heading:
    """Add the phase that `Spring retreats` implies; or `Fall builds`, which are made in Winter."""
    if not _RETREATS.isdisjoint(keys):
        return heading._replace(kind=PhaseKind.RETREATS)
    if heading.season == Season.AUTUMN and not _ADJUSTMENTS.isdisjoint(keys):
        return heading._replace(season=Season.WINTER)
    return heading
