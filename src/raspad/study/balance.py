"""Weighs one side on its own: who finishes first more or less often than an even share."""

import math
from collections import Counter

from raspad.bots.simulation.differences import Figure, Measure
from raspad.bots.simulation.estimates import binomial_p, estimate_rate
from raspad.bots.simulation.facts import Ending
from raspad.model.words import listed
from raspad.study.evidence import Evidence, games_needed
from raspad.study.totals import SideTotals
from raspad.study.types import Finding
from raspad.study.wording import counted

MOST_CENTERS = 4
MOST_PROVINCES = 12
METHOD = (
    "Each player's wins are tested against an even share, by the exact binomial test. A game that nobody won counts "
    "for its leader on VP, and for nobody if the lead is shared."
)


class Balance:
    """Counts who finishes first. A seat is the powers of one player, and goes by the first of them."""

    def __init__(self, totals: SideTotals) -> None:
        self._totals = totals
        variant, position = totals.start
        self._variant = variant
        self._seats = {seat[0]: seat for seat in variant.sides(position.phase)}
        self._firsts = Counter[str]()
        self._has_leads = False  # whether any first place was a lead, and not a win

    def add(self, ending: Ending) -> None:
        if ending.winner:
            firsts = [key for key, seat in self._seats.items() if ending.winner in seat]
        else:
            vp = {key: sum(ending.vp.get(power, 0) for power in seat) for key, seat in self._seats.items()}
            firsts = [key for key in vp if vp[key] == max(vp.values())]
        if len(firsts) == 1:
            self._firsts.update(firsts)
            self._has_leads |= not ending.winner

    def evidence(self) -> dict[Figure, Evidence]:
        if not self._firsts or len(self._seats) < 2:
            return {}
        return {Figure(Measure.WINS, key): self._weigh(key) for key in self._seats}

    def _weigh(self, key: str) -> Evidence:
        count, decided, even = self._firsts[key], self._firsts.total(), 1 / len(self._seats)
        rate, interval = count / decided, estimate_rate(count, decided)
        needed = games_needed(rate - even, math.sqrt(even * (1 - even)), math.sqrt(rate * (1 - rate)), len(self._seats))
        numbers = f"{count:,} of {counted(decided, 'game')} ({rate:.0%})"
        if decided < self._totals.games:
            numbers = f"{count:,} of the {counted(decided, 'game')} with a sole leader ({rate:.0%})"
        verb = "wins or leads" if self._has_leads else "wins"
        side = "above" if rate > even else "below"
        return Evidence(
            size=rate - even,
            low=interval["low"] - even,
            high=interval["high"] - even,
            p=binomial_p(count, decided, even),
            games_needed=needed * self._totals.games / decided,
            claim=f"{self._name(key)} {verb} {numbers}, {side} an even share of {even:.0%}",
            numbers=numbers,
        )

    def _name(self, key: str) -> str:
        names = listed(self._variant.power(power).name for power in self._seats[key])
        return names if len(self._seats[key]) == 1 else f"The player of {names}"

    def why(self, figure: Figure, size: float) -> tuple[list[str], tuple[str, ...]]:
        """Name the centres that a strong seat gains, or those that a weak one loses. Returns sentences and centres."""
        totals, board = self._totals, self._variant.board
        seat = self._seats[figure.power or ""]
        own = {at for at, owner in totals.start.position.centers.items() if owner in seat}
        held = {at: sum(totals.holding(at, power) for power in seat) for at in board.vp}
        changed = {at: 1 - held[at] if at in own else held[at] for at in held if (at in own) == (size < 0)}
        centers = [at for at in sorted(changed, key=lambda at: -changed[at] * board.vp[at]) if changed[at]]
        named = tuple(centers[:MOST_CENTERS])
        if size > 0:
            gains = listed(f"{board.name(at)} ({changed[at]:.0%})" for at in named)
            return [f"It most often gains and keeps {gains}."] if named else [], named
        losses = listed(f"{board.name(at)} in {changed[at]:.0%} of games{self._taker(at, seat)}" for at in named)
        mean_vp = sum(totals.vp[power].mean for power in seat)
        start_vp = sum(board.vp[at] for at in own)
        growth = f"It starts with {start_vp} VP, and ends with {mean_vp:.1f} on average."
        return [growth, f"It loses {losses}."] if named else [growth], named

    def _taker(self, center: str, seat: tuple[str, ...]) -> str:
        takers = [power for power, _ in self._totals.holders[center].most_common() if power not in seat]
        return f" (most often to {self._variant.power(takers[0]).name})" if takers else ""


def unentered(totals: SideTotals, check: SideTotals | None, check_bot: str) -> list[Finding]:
    """Report the provinces that nobody entered, if there are any."""
    board, provinces = totals.start.variant.board, totals.never_entered()
    if not provinces:
        return []

    def names(places: tuple[str, ...]) -> str:
        rest = [f"{len(places) - MOST_PROVINCES:,} more"] if len(places) > MOST_PROVINCES else []
        return listed([*map(board.name, places[:MOST_PROVINCES]), *rest])

    size = f"{len(provinces):,} of the {len(board.provinces):,} provinces in {counted(totals.games, 'game')}"
    finding = Finding(f"No player's unit entered {size}: {names(provinces)}.", provinces=provinces)
    if check is None:
        return [finding]
    also_empty = set(check.never_entered())
    if entered := tuple(at for at in provinces if at not in also_empty):
        return [finding._replace(check=f"The {check_bot} bot disagrees: it entered {names(entered)}.", agrees=False)]
    return [finding._replace(check=f"The {check_bot} bot agrees: it entered none of them.", agrees=True)]
