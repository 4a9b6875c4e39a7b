"""Headings that say what kind of thing is listed under them."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from raspad.model.phase import Phase, PhaseKind, Season
from raspad.notation import vocabulary as v
from raspad.notation.lenient.cursor import TokenCursor
from raspad.notation.lenient.governing import words_in
from raspad.notation.lenient.headings import Heading, read_heading
from raspad.notation.lenient.units import read_units

LONGEST_HEADING = 16  # tokens


class Topic(Enum):
    RETREATS = auto()
    WINTER = auto()
    BUILDS = auto()
    DISBANDS = auto()
    KEPT = auto()  # the units that are not to be disbanded
    PRESS = auto()


WINTER_TOPICS = (Topic.WINTER, Topic.BUILDS, Topic.DISBANDS)

_TOPICS = {
    **dict.fromkeys(("retreat", "retreats", "dislodged", "dislodgement", "dislodgements"), Topic.RETREATS),
    **dict.fromkeys(("winter", "adjustment", "adjustments", "embassy", "embassies"), Topic.WINTER),
    **dict.fromkeys(("build", "builds"), Topic.BUILDS),
    **dict.fromkeys(
        ("disband", "disbands", "remove", "removing", "removals", "removal", "disbandments"), Topic.DISBANDS
    ),
    **dict.fromkeys(("keep", "keeping", "kept", "retain", "remaining"), Topic.KEPT),
}
_QUALIFIERS = v.word_set(
    "if when in case of order preference preferences priority priorities ranked list lists provisional conditional"
    " needed necessary required any i am get gets have to must a is be should need best first by ahead advance"
    " pref prefs choices options or just this one anything"
)
_RANKINGS = v.word_set("preference preferences priority priorities ranked choices options")
_PRESS = re.compile(r"(?:(?:public|private|gr[ae]y|white|black|my|some) )?(?:press|broadcast)\b")
_END_OF_PRESS = re.compile(r"end ?(?:of )?(?:press|broadcast)$")


@dataclass
class Section:
    topic: Topic
    has_entries: bool = False
    has_plain_entries: bool = False  # such as `War - Lvi`, which looks like a move
    is_interrupted: bool = False  # by an order that cannot belong to it


@dataclass(frozen=True)
class SectionHeading:
    topic: Topic
    heading: Heading  # its power and its date
    end: int  # the token after it; more may follow a colon


def read_section_heading(line: TokenCursor, phase: Phase) -> SectionHeading | None:
    """`Retreats (in order of preference)`, `If dislodged:`, `Winter 1992`, or the start of `Keep: A Bud`."""
    colons = [at + 1 for at, key in enumerate(line.keys[:LONGEST_HEADING]) if key == ":"]
    whole = [line.end] if line.end <= LONGEST_HEADING else []
    for end in (*whole, *colons):
        if found := _section_heading(line, end, phase):
            return found
    return None


def _section_heading(line: TokenCursor, end: int, phase: Phase) -> SectionHeading | None:
    keys = line.keys[:end]
    if words_in(keys) in (["disband"], ["retreat"]) and ":" not in keys:  # an order
        return None
    topics = {_TOPICS[key] for key in keys if key in _TOPICS}
    if phase.is_retreats and not _RANKINGS.isdisjoint(keys):  # `In order of preference:`
        topics.add(Topic.RETREATS)
    rest = [key for key in keys if key not in _TOPICS and key not in _QUALIFIERS]
    heading = read_heading(line.names, rest, line.text)
    if heading is None or heading.is_past or not str(phase.year).endswith(heading.year):
        return None
    if heading.kind == PhaseKind.RETREATS:
        topics.add(Topic.RETREATS)
    elif heading.season == Season.WINTER:
        topics.add(Topic.WINTER)
    topic = _one_topic(topics)
    if topic is None or not _is_still_to_come(topic, heading, phase):
        return None
    return SectionHeading(topic, heading, end)


def _one_topic(topics: set[Topic]) -> Topic | None:
    """`Winter builds` are builds, and `Builds and disbands` may be either."""
    if Topic.RETREATS in topics:
        return Topic.RETREATS if topics <= {Topic.RETREATS, Topic.DISBANDS} else None
    particular = topics - {Topic.WINTER}
    if len(particular) == 1:
        return particular.pop()
    return Topic.WINTER if topics else None


def _is_still_to_come(topic: Topic, heading: Heading, phase: Phase) -> bool:
    if topic == Topic.RETREATS:
        return not phase.is_winter and heading.season in (None, phase.season)
    if topic == Topic.KEPT:
        return phase.is_winter
    if topic == Topic.DISBANDS and phase.is_retreats and heading.season in (None, phase.season):
        return False  # it may be about a dislodged unit
    return heading.season != Season.SPRING


def without_kept_units(line: TokenCursor) -> TokenCursor:
    """`Remove A Gal, keep A Bud and A Ser` is `Remove A Gal,`."""
    start = next((at for at, key in enumerate(line.keys) if _TOPICS.get(key) == Topic.KEPT), None)
    if start is None or (start and line.key(start - 1) not in v.SEPARATORS):
        return line
    first = at = line.skip(start + 1, ":")
    while unit := next((each for each in read_units(line, at) if each.place.is_exact), None):
        if unit.end < line.end and line.key(unit.end) not in v.SEPARATORS:
            break
        at = line.skip(unit.end, v.SEPARATORS, "and")
    if at == first:
        return line
    return TokenCursor(line.names, f"{line.words(0, start)} {line.words(at, line.end)}".strip())


def starts_press(line: TokenCursor) -> bool:
    """`PRESS`, `Press to Ukraine:`, `Grey press: ...`; but not `Press on, comrades`."""
    if line.key(0) in ("message", "letter", "note") and line.key(1) in ("to", "for") and line.power(2):
        return True
    found = _PRESS.match(" ".join(line.keys[:LONGEST_HEADING]))
    if found is None:
        return False
    return line.key(len(found[0].split())) in ("", ":", "-", "(", ")", "to", "from", "for", "release")


def ends_press(line: TokenCursor) -> bool:
    return _END_OF_PRESS.match(" ".join(words_in(line.keys))) is not None
