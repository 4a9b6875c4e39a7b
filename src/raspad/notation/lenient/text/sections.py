"""Headings that say what kind of thing is listed under them."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from raspad.model.phase import Phase, PhaseKind, Season
from raspad.notation import vocabulary as v
from raspad.notation.lenient.grammar.cursor import TokenCursor
from raspad.notation.lenient.grammar.units import read_units
from raspad.notation.lenient.text.headings import LONGEST_HEADING, Heading, read_title


class SectionKind(Enum):
    RETREATS = auto()
    WINTER = auto()
    BUILDS = auto()
    DISBANDS = auto()
    KEPT = auto()  # the units that are not to be disbanded
    COMMENTS = auto()  # press, or the writer's notes


WINTER_SECTIONS = (SectionKind.WINTER, SectionKind.BUILDS, SectionKind.DISBANDS)

_KINDS = {
    **dict.fromkeys(("retreat", "retreats", "dislodged", "dislodgement", "dislodgements"), SectionKind.RETREATS),
    **dict.fromkeys(("winter", "adjustment", "adjustments", "embassy", "embassies"), SectionKind.WINTER),
    **dict.fromkeys(("build", "builds"), SectionKind.BUILDS),
    **dict.fromkeys(
        ("disband", "disbands", "remove", "removing", "removals", "removal", "disbandments"), SectionKind.DISBANDS
    ),
    **dict.fromkeys(("keep", "keeping", "kept", "retain", "remaining"), SectionKind.KEPT),
}
_QUALIFIERS = v.word_set(
    "if when in case of order preference preferences priority priorities ranked list lists provisional conditional"
    " needed necessary required any i am get gets have to must a is be should need best first by ahead advance"
    " pref prefs choices options or just this one anything"
)
_RANKINGS = v.word_set("preference preferences priority priorities ranked choices options")
_PRESS = re.compile(r"(?:(?:public|private|gr[ae]y|white|black|my|some) )?(?:press|broadcast)\b")
_NOTES = re.compile(r"(?:(?:expected|predicted|likely) (?:enemy |opponent )?moves|reasoning|analysis|comments) :")
_END_OF_PRESS = re.compile(r"end ?(?:of )?(?:press|broadcast)$")


@dataclass
class Section:
    kind: SectionKind
    has_entries: bool = False
    has_plain_entries: bool = False  # such as `War - Lvi`, which looks like a move
    is_interrupted: bool = False  # by an order that cannot belong to it


@dataclass(frozen=True)
class SectionHeading:
    kind: SectionKind
    heading: Heading  # its power and its date
    end: int  # the token after it; more may follow a colon


def read_section_heading(line: TokenCursor, phase: Phase) -> SectionHeading | None:
    """Read the heading of a list: `If dislodged:`, `Winter 1992`, or the start of `Keep: A Bud`."""
    colons = [at + 1 for at, key in enumerate(line.keys[:LONGEST_HEADING]) if key == ":"]
    whole = [line.end] if line.end <= LONGEST_HEADING else []
    for end in (*whole, *colons):
        if found := _section_heading(line, end, phase):
            return found
    return None


def _section_heading(line: TokenCursor, end: int, phase: Phase) -> SectionHeading | None:
    keys = line.keys[:end]
    if [key for key in keys if key.isalnum()] in (["disband"], ["retreat"]) and ":" not in keys:  # an order
        return None
    kinds = {_KINDS[key] for key in keys if key in _KINDS}
    if phase.is_retreats and not _RANKINGS.isdisjoint(keys):  # `In order of preference:`
        kinds.add(SectionKind.RETREATS)
    rest = [key for key in keys if key not in _KINDS and key not in _QUALIFIERS]
    heading = read_title(line.names, rest)
    if heading is None or "results" in keys or not str(phase.year).endswith(heading.year):
        return None
    if heading.kind == PhaseKind.RETREATS:
        kinds.add(SectionKind.RETREATS)
    elif heading.season == Season.WINTER:
        kinds.add(SectionKind.WINTER)
    kind = _one_kind(kinds)
    if kind is None or not _is_still_to_come(kind, heading, phase):
        return None
    return SectionHeading(kind, heading, end)


def _one_kind(kinds: set[SectionKind]) -> SectionKind | None:
    """Choose one kind of section: `Winter builds` are builds, and `Builds and disbands` may be either."""
    if SectionKind.RETREATS in kinds:
        return SectionKind.RETREATS if kinds <= {SectionKind.RETREATS, SectionKind.DISBANDS} else None
    particular = kinds - {SectionKind.WINTER}
    if len(particular) == 1:
        return particular.pop()
    return SectionKind.WINTER if kinds else None


def _is_still_to_come(kind: SectionKind, heading: Heading, phase: Phase) -> bool:
    if kind == SectionKind.RETREATS:
        return not phase.is_winter and heading.season in (None, phase.season)
    if kind == SectionKind.KEPT:
        return phase.is_winter
    if kind == SectionKind.DISBANDS and phase.is_retreats and heading.season in (None, phase.season):
        return False  # it may be about a dislodged unit
    return heading.season != Season.SPRING


def without_kept_units(line: TokenCursor) -> TokenCursor:
    """Drop the units that are kept, so that `Remove A Gal, keep A Bud and A Ser` is `Remove A Gal,`."""
    start = next((at for at, key in enumerate(line.keys) if _KINDS.get(key) == SectionKind.KEPT), None)
    if start is None or (start and line.key(start - 1) not in v.SEPARATORS):
        return line
    first = at = line.skip(start + 1, ":")
    while unit := next((each for each in read_units(line, at) if each.place.provinces and each.place.is_exact), None):
        if unit.end < line.end and line.key(unit.end) not in v.SEPARATORS:
            break
        at = line.skip(unit.end, v.SEPARATORS, "and")
    if at == first:
        return line
    return TokenCursor(line.names, f"{line.words(0, start)} {line.words(at, line.end)}".strip())


def starts_press(line: TokenCursor) -> bool:
    """Whether it opens press: `PRESS`, `Press to Ukraine:`, `Grey press: ...`; but not `Press on, comrades`."""
    if line.key(0) in ("message", "letter", "note") and line.key(1) in ("to", "for") and line.power(2):
        return True
    found = _PRESS.match(" ".join(line.keys[:LONGEST_HEADING]))
    if found is None:
        return False
    return line.key(len(found[0].split())) in ("", ":", "-", "(", ")", "to", "from", "for", "release")


def starts_notes(line: TokenCursor) -> bool:
    """Whether the line is a heading such as `Reasoning:` or `Expected enemy moves:`."""
    return _NOTES.fullmatch(" ".join(line.keys)) is not None


def ends_press(line: TokenCursor) -> bool:
    return _END_OF_PRESS.match(" ".join(filter(str.isalnum, line.keys))) is not None
