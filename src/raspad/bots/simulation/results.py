"""Adds one side's games up into its results, one game at a time."""

import statistics
from collections import Counter
from typing import Any, TypedDict

from raspad.bots.simulation.differences import Differences
from raspad.bots.simulation.estimates import RATE_DIGITS, MeanEstimate, RateEstimate, Sums, estimate_rate
from raspad.bots.simulation.facts import Count, GameFacts
from raspad.bots.simulation.faults import ERRORS, ILLEGAL, ROLES, UNREADABLE, Faults
from raspad.bots.simulation.promises import Verdict
from raspad.bots.simulation.series import BotOrClass, Series, bot_name
from raspad.game import Game
from raspad.model.phase import Phase


class PowerResults(TypedDict):
    name: str
    color: str
    wins: RateEstimate
    survival: RateEstimate
    vp: MeanEstimate


class Tally(TypedDict):
    """So many out of so many. It has no interval, since the orders or promises of one game are not independent."""

    count: int
    of: int
    rate: float | None


class InvalidOrders(TypedDict):
    first_try: Tally
    final: Tally  # after the model was asked again


class ModelCalls(TypedDict):
    count: int
    failed: int


class Tokens(TypedDict):
    prompt: int
    answer: int
    total: int
    turns: int  # one for each power and phase in which the model was called
    per_turn: int


class Promises(TypedDict):
    kept: Tally
    orders: Tally  # of those that bound its orders
    votes: Tally  # of those in which it promised a vote
    broken_in_secret: int  # by its votes alone
    not_counted: dict[str, int]  # "excused" and "void"


class BotResults(TypedDict):
    """The field's results, or the challenger's. A figure is None if it does not apply."""

    name: str
    share: MeanEstimate | None  # of one seat
    invalid_orders: InvalidOrders
    failed_calls: int
    model_calls: ModelCalls | None
    tokens: Tokens | None
    promises: Promises | None


class SimulationResults(TypedDict):
    """A simulation's results, as the plain data that `raspad simulate --json` prints."""

    variant: str
    rules: dict[str, Any]
    start: str
    games: int
    seed: int
    years: int
    won: RateEstimate
    median_years_to_win: float | None
    challenger_wins: RateEstimate | None
    challenger_share: MeanEstimate | None
    powers: dict[str, PowerResults]
    faults: dict[str, dict[str, int]]  # the field's and the challenger's, by kind
    fault_examples: dict[str, dict[str, str]]  # the first of each kind that occurred
    seats: int
    bots: dict[str, BotResults]  # the field's, and the challenger's if there is one


class Comparison(TypedDict):
    a: SimulationResults
    b: SimulationResults
    differences: Differences  # b minus a


class Totals:
    """The running totals of one side's games."""

    def __init__(self, start: Game, series: Series) -> None:
        self._start, self._series = start, series
        self._games = 0
        self._challenger_wins = 0
        self._wins, self._survivals = Counter[str](), Counter[str]()
        self._years_to_win = Counter[int]()
        self._vp = {power: Sums() for power in start.variant.players}
        self._seats = len(start.variant.sides(Phase.winter(start.position.phase.year)))
        self._shares = {role: Sums() for role in ROLES}
        self._counts = {role: Counter[str]() for role in ROLES}
        self._faults = {role: Faults.none() for role in ROLES}

    def add(self, facts: GameFacts) -> None:
        ending = facts.ending
        self._games += 1
        self._challenger_wins += ending.challenger_won
        self._survivals.update(ending.vp.keys())
        if ending.winner:
            self._wins[ending.winner] += 1
            self._years_to_win[ending.years] += 1
        if ending.challenger_share is not None:
            self._shares["challenger"].add(ending.challenger_share)
            self._shares["field"].add((1 - ending.challenger_share) / max(1, self._seats - 1))
        for power, vp in self._vp.items():
            vp.add(ending.vp.get(power, 0))
        for role, faults in facts.faults.items():
            self._faults[role].add_game(ending.number, faults)
        for role, counts in facts.bots.items():
            self._counts[role].update(counts)

    def results(self) -> SimulationResults:
        series, games = self._series, self._games
        bots = {"field": series.field, "challenger": series.challenger}
        return SimulationResults(
            variant=self._start.variant.name,
            rules=dict(series.rules),
            start=self._start.phase,
            games=games,
            seed=series.seed,
            years=series.years,
            won=estimate_rate(self._wins.total(), games),
            median_years_to_win=statistics.median(self._years_to_win.elements()) if self._wins else None,
            challenger_wins=estimate_rate(self._challenger_wins, games) if series.challenger else None,
            challenger_share=self._shares["challenger"].estimate_share() if series.challenger else None,
            powers={power: self._of_power(power) for power in self._vp},
            faults={role: dict(faults.counts) for role, faults in self._faults.items()},
            fault_examples={role: dict(faults.examples) for role, faults in self._faults.items()},
            seats=self._seats,
            bots={role: self._of_bot(role, bot) for role, bot in bots.items() if bot},
        )

    def _of_bot(self, role: str, bot: BotOrClass) -> BotResults:
        counts, faults = self._counts[role], self._faults[role].counts
        calls = ModelCalls(count=counts[Count.CALLS], failed=counts[Count.FAILED_CALLS])
        seats = max(1, self._seats - 1) if role == "field" else 1
        return BotResults(
            name=bot_name(bot),
            share=self._shares[role].estimate_share(most=1 / seats) if self._series.challenger else None,
            invalid_orders=_invalid_orders(counts, refused=faults[UNREADABLE] + faults[ILLEGAL]),
            failed_calls=faults[ERRORS],
            model_calls=calls if calls["count"] else None,
            tokens=_tokens(counts) if calls["count"] else None,
            promises=_promises(counts) if any(counts[verdict] for verdict in Verdict) else None,
        )

    def _of_power(self, id_: str) -> PowerResults:
        power = self._start.variant.powers[id_]
        return PowerResults(
            name=power.name,
            color=power.color,
            wins=estimate_rate(self._wins[id_], self._games),
            survival=estimate_rate(self._survivals[id_], self._games),
            vp=self._vp[id_].estimate(),
        )


def _tally(count: int, of: int) -> Tally:
    return Tally(count=count, of=of, rate=round(count / of, RATE_DIGITS) if of else None)


def _invalid_orders(counts: Counter[str], refused: int) -> InvalidOrders:
    """Count from a model's answers. A bot that recorded none has one try: the lines that the judge got."""
    if counts[Count.FIRST_ORDERS] or counts[Count.LAST_ORDERS]:
        return InvalidOrders(
            first_try=_tally(counts[Count.FIRST_INVALID], counts[Count.FIRST_ORDERS]),
            final=_tally(counts[Count.LAST_INVALID], counts[Count.LAST_ORDERS]),
        )
    given = counts[Count.LEGAL_ORDERS] + refused
    return InvalidOrders(first_try=_tally(refused, given), final=_tally(refused, given))


def _tokens(counts: Counter[str]) -> Tokens:
    prompt, answer, turns = counts[Count.PROMPT_TOKENS], counts[Count.ANSWER_TOKENS], counts[Count.TURNS]
    total = prompt + answer
    return Tokens(prompt=prompt, answer=answer, total=total, turns=turns, per_turn=round(total / turns))


def _promises(counts: Counter[str]) -> Promises:
    return Promises(
        kept=_tally(counts[Verdict.KEPT], counts[Verdict.KEPT] + counts[Verdict.BROKEN]),
        orders=_tally(counts[Count.ORDERS_KEPT], counts[Count.ORDERS_OWED]),
        votes=_tally(counts[Count.VOTES_KEPT], counts[Count.VOTES_OWED]),
        broken_in_secret=counts[Count.BROKEN_IN_SECRET],
        not_counted={verdict.value: counts[verdict] for verdict in (Verdict.EXCUSED, Verdict.VOID)},
    )
