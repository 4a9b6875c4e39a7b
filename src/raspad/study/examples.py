"""Picks a few typical and extreme games from a stream of them."""

from collections import Counter
from collections.abc import Mapping

from raspad.bots.simulation.facts import Ending
from raspad.model.variant import Variant
from raspad.model.words import listed
from raspad.study.types import Example
from raspad.study.wording import counted

CANDIDATES = 200  # the typical game is picked from the first so many, which are as good as any others


class ExamplePicker:
    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        self._candidates: list[Ending] = []
        self._first_wins: dict[str, Ending] = {}
        self._highest: dict[str, tuple[float, Ending]] = {}  # by label

    def add(self, ending: Ending, partner: Ending | None = None) -> None:
        """Consider a game. `partner` is the other side's game on the same seed."""
        if len(self._candidates) < CANDIDATES:
            self._candidates.append(ending)
        if ending.winner:
            self._first_wins.setdefault(ending.winner, ending)
            self._keep_highest("The quickest win", -ending.years, ending)
            self._keep_highest("The slowest win", ending.years, ending)
        elif lead := _lead(ending.vp):
            self._keep_highest("The largest lead without a win", lead, ending)
        if partner and (distance := _distance(ending.vp, partner.vp)):
            self._keep_highest("The pair that differs most", distance, ending)

    def _keep_highest(self, label: str, score: float, ending: Ending) -> None:
        if label not in self._highest or score > self._highest[label][0]:
            self._highest[label] = score, ending

    def examples(self, mean_vp: Mapping[str, float], wins: Counter[str]) -> tuple[Example, ...]:
        """List the picks, each game once. The typical game is the one whose last VP are nearest to the mean."""
        picks = {"A typical game": min(self._candidates, key=lambda ending: _distance(ending.vp, mean_vp))}
        picks |= {label: ending for label, (_, ending) in sorted(self._highest.items())}
        if len(set(wins.values())) > 1:
            picks["The rarest winner"] = self._first_wins[min(wins, key=wins.__getitem__)]
        examples: dict[int, Example] = {}
        for label, ending in picks.items():
            earlier = examples.get(ending.number)
            labels = f"{earlier.label}; {label.lower()}" if earlier else label
            examples[ending.number] = Example(labels, ending.number, self._story(ending))
        return tuple(examples.values())

    def _story(self, ending: Ending) -> str:
        years = counted(ending.years, "year")
        if ending.winner:
            return f"{self._variant.power(ending.winner).name} won in {years}."
        most = max(ending.vp.values(), default=0)
        leaders = listed(self._variant.power(power).name for power, vp in ending.vp.items() if vp == most)
        return f"Nobody had won after {years}. {leaders or 'Nobody'} led, with {most} VP."


def _lead(vp: Mapping[str, int]) -> int:
    """Return how many VP the first power has more than the second."""
    first, second, *_ = sorted([*vp.values(), 0, 0], reverse=True)
    return first - second


def _distance(one: Mapping[str, float], other: Mapping[str, float]) -> float:
    return sum((one.get(power, 0) - other.get(power, 0)) ** 2 for power in sorted({*one, *other}))
