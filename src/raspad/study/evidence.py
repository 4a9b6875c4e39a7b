"""Weighs each figure of a study: what is real, what more games would settle, and what a second bot says."""

from collections.abc import Mapping
from statistics import NormalDist
from typing import NamedTuple

from raspad.bots.simulation.differences import ALPHA, Figure, real_among
from raspad.study.types import Finding
from raspad.study.wording import round_games

MOST_UNSETTLED = 5
SETTLING_CHANCE = 0.8  # that the games asked for would show an effect of the size seen to be real


class Evidence(NamedTuple):
    """What the games say of one figure. Its size is 0 where there is no effect."""

    size: float
    low: float  # the 95% interval on the size
    high: float
    p: float  # how often chance alone gives as much
    games_needed: float  # in all, to settle an effect of this size
    claim: str  # the effect and its size, as a sentence without its full stop
    numbers: str  # just the two numbers that are compared


def real_figures(evidence: Mapping[Figure, Evidence]) -> list[Figure]:
    return real_among({figure: weighed.p for figure, weighed in evidence.items()})


def games_needed(size: float, spread_by_chance: float, spread: float, figures: int) -> float:
    """Estimate the games that would show an effect of this size to be real, as one of so many figures.

    The spreads are one game's standard deviation, without the effect and with it.
    """
    if not size:
        return float("inf")
    z_real, z_settled = NormalDist().inv_cdf(1 - ALPHA / figures / 2), NormalDist().inv_cdf(SETTLING_CHANCE)
    # The last term is Guenther's allowance for a test on few games.
    return ((z_real * spread_by_chance + z_settled * spread) / size) ** 2 + z_real**2 / 2


def unsettled(evidence: Mapping[Figure, Evidence], games: int, on_each_side: bool) -> tuple[Finding, ...]:
    """Word the few figures that are nearest to being real, each with the games that would settle it."""
    real = real_figures(evidence)
    rest = [figure for figure, weighed in evidence.items() if weighed.size and figure not in real]
    findings = []
    for figure in sorted(rest, key=lambda figure: evidence[figure].games_needed)[:MOST_UNSETTLED]:
        more = round_games(max(0, evidence[figure].games_needed - games))
        needed = f"{more:,} more games{' on each side' if on_each_side else ''}"
        text = f"{evidence[figure].claim}, but that may be chance. About {needed} would settle it."
        findings.append(Finding(text, power=figure.power, more_games=more))
    return tuple(findings)


def second_opinion(found: Evidence, check: Evidence | None, bot: str) -> tuple[str, bool | None]:
    """Say whether the second bot's games bear a finding out. Returns a sentence, and None if they cannot tell.

    The figure was chosen before these games were looked at, so its test needs no allowance for the others.
    """
    if check is None:
        return f"The {bot} bot's games give no such figure.", None
    is_clear, is_same_way = check.p <= ALPHA, check.size * found.size > 0
    is_apart = check.high < found.low or found.high < check.low
    if is_clear and is_same_way:
        return f"The {bot} bot agrees{', though not on its size' if is_apart else ''}: {check.numbers}.", True
    falls_short = check.high < found.low if found.size > 0 else check.low > found.high
    if is_clear or falls_short:
        return f"The {bot} bot disagrees: {check.numbers}.", False
    return f"The {bot} bot's games neither confirm it nor rule it out: {check.numbers}.", None
