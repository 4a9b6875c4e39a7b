"""Adds one side's games up, one at a time, in memory that does not grow with their number."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate

from raspad.bots.simulation.estimates import Sums, estimate_rate
from raspad.bots.simulation.facts import GameFacts
from raspad.bots.simulation.faults import Faults
from raspad.study.changes import Start
from raspad.study.types import CenterFigures, Example, PowerFigures, Side


class ByYear:
    """Adds up a figure year by year. A game that has ended keeps its last value."""

    def __init__(self) -> None:
        self._steps = Counter[int]()  # the total change in each year; the start is year 0

    def add(self, values: Sequence[int]) -> None:
        for year, (before, after) in enumerate(zip([0, *values], values, strict=False)):
            self._steps[year] += after - before

    def means(self, games: int, years: int) -> tuple[float, ...]:
        """Return the mean at the start, and at the end of each year."""
        return tuple(total / games for total in accumulate(self._steps[year] for year in range(years + 1)))


class SideTotals:
    def __init__(self, start: Start) -> None:
        self.start = start
        self.games = self.longest = 0
        self.years = Sums()
        self.wins, self.survivals = Counter[str](), Counter[str]()
        self.vp = {power: Sums() for power in start.variant.players}
        self.holders: dict[str, Counter[str]] = {center: Counter() for center in start.variant.board.vp}
        self.eliminations = Counter[tuple[str | None, str]]()
        self._vp_by_year: defaultdict[str, ByYear] = defaultdict(ByYear)
        self._favor_by_year: defaultdict[str, ByYear] = defaultdict(ByYear)
        self._first_takers: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._first_years, self._captures = Counter[str](), Counter[str]()
        self._fights, self._occupied = Counter[str](), Counter[str]()
        self._kicks: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._faults: defaultdict[str, Faults] = defaultdict(Faults.none)

    def add(self, facts: GameFacts) -> None:
        ending = facts.ending
        self.games += 1
        self.years.add(ending.years)
        self.longest = max(self.longest, ending.years)
        self.wins.update([ending.winner] if ending.winner else [])
        self.survivals.update(ending.vp.keys())
        for power, sums in self.vp.items():
            sums.add(ending.vp.get(power, 0))
            self._vp_by_year[power].add(facts.vp[power])
        for power, by_slice in facts.favor.items():
            for values in by_slice.values():
                self._favor_by_year[power].add(values)
        self._add_captures(facts)
        self._fights.update(facts.fought)
        self._occupied.update(facts.occupied)
        self.eliminations.update((out.by, out.power) for out in facts.eliminations)
        for kick in facts.kicks:
            self._kicks[kick.power][kick.slice] += 1
        for voter, spent in facts.votes.items():
            for neutral, dp in spent.items():
                self._votes[neutral][voter] += dp
        for role, faults in facts.faults.items():
            self._faults[role].add_game(ending.number, faults)

    def _add_captures(self, facts: GameFacts) -> None:
        taken: dict[str, str] = {}
        for capture in facts.captures:
            self._captures[capture.center] += 1
            if capture.center not in taken:
                self._first_takers[capture.center][capture.power] += 1
                self._first_years[capture.center] += capture.year
            taken[capture.center] = capture.power
        for center, holder in {**self.start.position.centers, **taken}.items():
            if holder in self.vp:
                self.holders[center][holder] += 1

    def holding(self, center: str, power: str) -> float:
        """Return the share of the games that end with this power holding this centre."""
        return self.holders[center][power] / self.games if center in self.holders else 0.0

    def worth(self, province: str) -> int:
        return self.start.variant.board.vp.get(province, 0)

    def never_entered(self) -> tuple[str, ...]:
        """List the provinces where no player's unit ever stood, apart from nuclear territory."""
        variant = self.start.variant
        return tuple(at for at in variant.board.provinces if not self._occupied[at] and at not in variant.territory)

    def side(self, key: str, heading: str, examples: tuple[Example, ...]) -> Side:
        variant, position = self.start
        return Side(
            key=key,
            heading=heading,
            variant=variant,
            start=position,
            games=self.games,
            won=estimate_rate(self.wins.total(), self.games),
            mean_years=self.years.mean,
            years=tuple(range(position.phase.year, position.phase.year + self.longest)),
            powers={power: self._power(power) for power in variant.players},
            centers={center: self._center(center) for center in self.holders},
            fights=self._per_game(self._fights),
            entered={at: self._occupied[at] / self.games for at in variant.board.provinces},
            never_entered=self.never_entered(),
            eliminations=dict(self.eliminations.most_common()),
            votes={neutral: self._per_game(voters) for neutral, voters in self._votes.items()},
            faults={role: dict(faults.counts) for role, faults in self._faults.items()},
            examples=examples,
            fault_examples={role: dict(faults.examples) for role, faults in self._faults.items()},
        )

    def _power(self, power: str) -> PowerFigures:
        vp = self._vp_by_year[power].means(self.games, self.longest)
        favor = self._favor_by_year[power].means(self.games, self.longest) if self.start.variant.favor_map else ()
        return PowerFigures(
            wins=estimate_rate(self.wins[power], self.games),
            survival=estimate_rate(self.survivals[power], self.games),
            vp=self.vp[power].estimate(),
            start_vp=round(vp[0]),
            vp_by_year=vp[1:],
            favor_by_year=favor[1:],
            kicks=self._per_game(self._kicks[power]),
        )

    def _center(self, center: str) -> CenterFigures:
        takers = self._first_takers[center]
        return CenterFigures(
            first_taker=self._per_game(takers),
            mean_year=self._first_years[center] / takers.total() if takers else None,
            holder=self._per_game(self.holders[center]),
            captures=self._captures[center] / self.games,
        )

    def _per_game(self, counts: Counter[str]) -> Mapping[str, float]:
        return {key: count / self.games for key, count in counts.most_common()}
