"""Compares two series, game by game on the same seeds."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypedDict

from raspad.bots.simulation.estimates import MeanEstimate, estimate_mean_difference, estimate_rate_difference
from raspad.bots.simulation.series import Ending

Pairs = Sequence[tuple[Ending, Ending]]


class PowerDifferences(TypedDict):
    wins: MeanEstimate
    survival: MeanEstimate
    vp: MeanEstimate


class Differences(TypedDict):
    """The second series' results minus the first's."""

    won: MeanEstimate
    years: MeanEstimate  # years played, whether or not the game was won
    challenger_share: MeanEstimate | None
    powers: dict[str, PowerDifferences]


def differences(pairs: Pairs, powers: Iterable[str]) -> Differences:
    has_challenger = any(ending.challenger for ending, _ in pairs)
    return Differences(
        won=_in_rate(pairs, lambda ending: ending.winner is not None),
        years=_in_mean(pairs, lambda ending: ending.years),
        challenger_share=_in_mean(pairs, lambda ending: ending.challenger_share or 0) if has_challenger else None,
        powers={power: _for_power(pairs, power) for power in powers},
    )


def _for_power(pairs: Pairs, power: str) -> PowerDifferences:
    return PowerDifferences(
        wins=_in_rate(pairs, lambda ending: ending.winner == power),
        survival=_in_rate(pairs, lambda ending: power in ending.vp),
        vp=_in_mean(pairs, lambda ending: ending.vp.get(power, 0)),
    )


def _in_rate(pairs: Pairs, holds: Callable[[Ending], bool]) -> MeanEstimate:
    gained = [b for a, b in pairs if holds(b) and not holds(a)]
    lost = [a for a, b in pairs if holds(a) and not holds(b)]
    return estimate_rate_difference(len(gained), len(lost), len(pairs))


def _in_mean(pairs: Pairs, measure: Callable[[Ending], float]) -> MeanEstimate:
    return estimate_mean_difference([measure(b) - measure(a) for a, b in pairs])
