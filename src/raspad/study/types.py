"""What a study concludes, as values. Every text is plain text, and may hold names that a user chose."""

from collections.abc import Mapping
from typing import NamedTuple

from raspad.bots.simulation.estimates import MeanEstimate, RateEstimate
from raspad.model.frozen import EMPTY
from raspad.model.position import Position
from raspad.model.variant import Variant
from raspad.study.bot_figures import BotTable
from raspad.study.changes import Change

__all__ = [
    "CenterFigures",
    "CenterShift",
    "Change",
    "Example",
    "Finding",
    "PowerFigures",
    "PowerShift",
    "Shift",
    "Side",
    "Study",
]


class Finding(NamedTuple):
    text: str  # a sentence, with the size of the thing
    why: str = ""
    check: str = ""  # what the second kind of bot shows
    agrees: bool | None = None  # None if it was not checked, or the check cannot tell
    power: str | None = None
    provinces: tuple[str, ...] = ()  # those that it names
    more_games: int | None = None  # that would settle it, if it may be chance


class Shift(NamedTuple):
    """One figure's mean in B, less that in A."""

    mean: float
    real: bool


class PowerShift(NamedTuple):
    wins: Shift
    survival: Shift
    vp: Shift


class CenterShift(NamedTuple):
    """Who ends more games with a centre in B than in A, and who fewer, as shares of the games. It is not tested."""

    province: str
    gainer: str
    gain: float
    loser: str | None
    loss: float


class PowerFigures(NamedTuple):
    wins: RateEstimate
    survival: RateEstimate
    vp: MeanEstimate
    start_vp: int
    vp_by_year: tuple[float, ...]  # for each of `Side.years`; a finished game keeps its last VP
    favor_by_year: tuple[float, ...]  # likewise, over all slices; empty without a Favor Map
    kicks: Mapping[str, float]  # per game, by slice


class CenterFigures(NamedTuple):
    first_taker: Mapping[str, float]  # the share of games in which each power was the first to take it, largest first
    mean_year: float | None  # of that first capture
    holder: Mapping[str, float]  # the share of games that each power ends with it, largest first
    captures: float  # per game


class Example(NamedTuple):
    """A typical or extreme game."""

    label: str
    number: int
    text: str


class Side(NamedTuple):
    """The figures of one side's games."""

    key: str  # "a" or "b"
    heading: str
    variant: Variant
    start: Position
    games: int
    won: RateEstimate
    mean_years: float
    years: tuple[int, ...]  # the calendar years at whose ends VP and Favor are given
    powers: Mapping[str, PowerFigures]
    centers: Mapping[str, CenterFigures]
    fights: Mapping[str, float]  # contested movement phases per game, by province
    entered: Mapping[str, float]  # the share of games in which a player's unit stood in each province
    never_entered: tuple[str, ...]  # of the provinces that are open to players
    eliminations: Mapping[tuple[str | None, str], int]  # games, by who put out whom
    votes: Mapping[str, Mapping[str, float]]  # DP per game, by neutral power and then by voter
    faults: Mapping[str, Mapping[str, int]]  # by "field" or "challenger", and then by kind
    examples: tuple[Example, ...]
    fault_examples: Mapping[str, Mapping[str, str]] = EMPTY  # the first of each kind
    bots: BotTable | None = None  # None if there is no figure to give


class Study(NamedTuple):
    sides: tuple[Side, ...]  # one, or two that are compared
    games: int  # on each side
    seed: int
    years: int  # the most that a game lasts
    bots: str
    challenger: str | None
    check_bots: str | None  # the second kind of bot
    check_games: int
    headline: str
    findings: tuple[Finding, ...]  # those that are real
    unsettled: tuple[Finding, ...]  # the few that are nearest to it
    disagreements: tuple[str, ...]  # what only the second kind of bot finds
    method: str
    changes: tuple[Change, ...]
    differences: Mapping[str, PowerShift]
    center_shifts: tuple[CenterShift, ...]  # largest first
    caution: str = ""  # what the bots that played cannot show
