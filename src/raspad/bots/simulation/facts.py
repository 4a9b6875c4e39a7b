"""Boils a finished game down to the few facts that a study adds up."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum, auto
from itertools import groupby
from typing import NamedTuple

from raspad.bots.deals import Exchange
from raspad.bots.journal import Call
from raspad.bots.simulation.faults import Faults
from raspad.bots.simulation.promises import Held, Promise, Verdict, promises_in
from raspad.game import Game
from raspad.game.step import Published
from raspad.judge.situation import Situation
from raspad.model.board import province_of
from raspad.model.events import Cause, ResultKind
from raspad.model.favor_map import Space
from raspad.model.frozen import EMPTY
from raspad.model.orders import StandBy
from raspad.model.position import Position
from raspad.model.variant import Variant
from raspad.report.schema import Row

_ARRIVED = (ResultKind.SUCCEEDED, ResultKind.BOUNCED)  # a move that reached its target, and got in or did not


class Ending(NamedTuple):
    """How one game stood when it was won, or stopped."""

    winner: str | None
    years: int
    vp: Mapping[str, int]  # survivors only
    challenger: str | None  # the challenger's power; the first, if its seat has several
    challenger_share: float | None = None  # 1 for a win, 0 for a loss, else its share of the squared VP
    number: int = 0  # the game's number in its series, from 0

    @property
    def challenger_won(self) -> bool:
        return bool(self.winner and self.challenger_share)


class Capture(NamedTuple):
    year: int
    center: str
    power: str
    previous: str | None


class Elimination(NamedTuple):
    year: int
    power: str
    by: str  # who took the most VP of its last centres


class FavorKick(NamedTuple):
    year: int
    power: str  # who was kicked
    slice: str


class Count(StrEnum):
    """What is counted of each bot, over all its seats. Promises are also counted by `Verdict`."""

    LEGAL_ORDERS = auto()  # that reached the judge, votes included
    FIRST_ORDERS = auto()  # in its model's first answer of each turn
    FIRST_INVALID = auto()
    LAST_ORDERS = auto()  # in the last answer of each turn, which is the first unless the model was asked again
    LAST_INVALID = auto()
    CALLS = auto()
    FAILED_CALLS = auto()
    TURNS = auto()  # in which it called a model: one for each power and phase
    PROMPT_TOKENS = auto()
    ANSWER_TOKENS = auto()
    ORDERS_OWED = auto()  # the promises, kept or broken, that bound its orders
    ORDERS_KEPT = auto()
    VOTES_OWED = auto()
    VOTES_KEPT = auto()
    BROKEN_IN_SECRET = auto()


BotCounts = Mapping[str, int]  # by `Count` or `Verdict`; one that is missing is 0


class GameFacts(NamedTuple):
    """What happened in one game. A list by year has the start, and then the end of each year."""

    ending: Ending
    first_year: int
    vp: dict[str, list[int]]  # by player, then by year
    captures: list[Capture]
    fought: dict[str, int]  # the number of movement phases in which each province was contested
    entered: list[str]  # the provinces that a player's unit moved or retreated into
    occupied: list[str]  # the provinces where a player's unit ever stood
    eliminations: list[Elimination]
    favor: dict[str, dict[str, list[int]]]  # by player, then by slice, then by year; 0 once the player is out
    kicks: list[FavorKick]
    votes: dict[str, dict[str, int]]  # the DP that counted, by voter, then by the neutral power
    faults: dict[str, Faults]  # the field's and the challenger's
    bots: Mapping[str, BotCounts] = {}  # likewise


def facts_of(game: Game, ending: Ending, faults: dict[str, Faults], bots: Mapping[str, BotCounts] = EMPTY) -> GameFacts:
    """Work out the facts of a game that has ended, or was stopped at the end of a year."""
    variant = game.variant
    phases = [(step.position, step.published()) for step in game.history if step.is_judged]
    positions = [*(position for position, _ in phases), game.position]
    year_starts = [next(in_year) for _, in_year in groupby(positions[:-1], key=lambda position: position.phase.year)]
    by_year = [Situation(variant, position) for position in (*year_starts, game.position)]
    captures = [
        Capture(position.phase.year, row["center"], row["power"], row["previous"])
        for position, published in phases
        for row in published.report["captures"]
    ]
    on_board = [
        (position, published.report["orders"]) for position, published in phases if not position.phase.is_winter
    ]
    fought = Counter(
        at for position, rows in on_board if position.phase.is_movement for at in _contested(position, rows)
    )
    return GameFacts(
        ending=ending,
        first_year=positions[0].phase.year,
        vp={power: [sit.vp.get(power, 0) for sit in by_year] for power in variant.players},
        captures=captures,
        fought=dict(sorted(fought.items())),
        entered=sorted({at for _, rows in on_board for at in _entered(variant, rows)}),
        occupied=sorted({at for position in positions for at, unit in position.units.items() if not unit.neutral}),
        eliminations=[
            _elimination(variant, captures, position.phase.year, power)
            for position, published in phases
            for power in published.report["eliminated"]
        ],
        favor={power: _favor(by_year, power) for power in variant.players} if variant.favor_map else {},
        kicks=[
            FavorKick(position.phase.year, row["power"], Space(row["from"]).slice)
            for position, published in phases
            for row in published.report["kicks"]
        ],
        votes=_votes(phases),
        faults=faults,
        bots=dict(bots),
    )


def count_bots(
    game: Game, roles: Mapping[str, str], press: Iterable[Exchange], calls: Mapping[str, Iterable[Call]], held: Held
) -> dict[str, BotCounts]:
    """Count each role's orders, model calls and promises. `roles` and `calls` are by power."""
    counts = {role: Counter[str]() for role in roles.values()}
    for power, own in calls.items():
        for _, in_turn in groupby(own, key=lambda call: call.phase):
            _count_turn(counts[roles[power]], list(in_turn))
    for step in game.history:
        for power, submission in step.filed.items():
            legal = [line for line in submission.lines if not line.fault and not isinstance(line.order, StandBy)]
            if (step.position.phase, power) not in held:
                counts[roles[power]][Count.LEGAL_ORDERS] += len(legal)
    for promise in promises_in(game, press, held):
        _count_promise(counts[roles[promise.power]], promise)
    return {role: {str(name): count for name, count in sorted(counted.items())} for role, counted in counts.items()}


def _count_turn(counts: Counter[str], calls: Sequence[Call]) -> None:
    counts[Count.TURNS] += 1
    for call in calls:
        counts[Count.CALLS] += 1
        counts[Count.FAILED_CALLS] += bool(call.failure)
        counts[Count.PROMPT_TOKENS] += call.prompt_tokens
        counts[Count.ANSWER_TOKENS] += call.answer_tokens
    if answers := [call for call in calls if call.purpose == "orders" and call.orders]:
        counts[Count.FIRST_ORDERS] += answers[0].orders
        counts[Count.FIRST_INVALID] += answers[0].invalid
        counts[Count.LAST_ORDERS] += answers[-1].orders
        counts[Count.LAST_INVALID] += answers[-1].invalid


def _count_promise(counts: Counter[str], promise: Promise) -> None:
    counts[promise.verdict] += 1
    counts[Count.ORDERS_OWED] += promise.owed_orders
    counts[Count.ORDERS_KEPT] += promise.owed_orders and not promise.wrong_order
    counts[Count.VOTES_OWED] += promise.owed_votes
    counts[Count.VOTES_KEPT] += promise.owed_votes and not promise.missing_vote
    counts[Count.BROKEN_IN_SECRET] += promise.verdict == Verdict.BROKEN and not promise.wrong_order


def _contested(position: Position, rows: Sequence[Row]) -> list[str]:
    """List the provinces that two powers wanted in a movement phase: by moving there, or by not getting out."""
    claims: dict[str, set[str]] = {}
    for row in rows:
        power = position.units[row["at"]].power if row["at"] in position.units else None
        if power and row["type"] == "move" and row["result"] in _ARRIVED:
            claims.setdefault(province_of(row["to"]), set()).add(power)
    left = {row["at"] for row in rows if _has_moved(row)}
    for at, powers in claims.items():
        if at in position.units and at not in left:
            powers.add(position.units[at].power)
    return [at for at, powers in claims.items() if len(powers) > 1]


def _has_moved(row: Row) -> bool:
    if row["type"] == "retreat":
        return row["result"] == ResultKind.SUCCEEDED
    return row["type"] == "move" and row.get("cause") in (Cause.MOVED, Cause.DISLODGED)


def _entered(variant: Variant, rows: Sequence[Row]) -> Iterator[str]:
    return (province_of(row["to"]) for row in rows if _has_moved(row) and row["power"] in variant.players)


def _elimination(variant: Variant, captures: Sequence[Capture], year: int, power: str) -> Elimination:
    taken = Counter[str]()
    for capture in captures:
        if (capture.year, capture.previous) == (year, power):
            taken[capture.power] += variant.tables().vp[capture.center]
    return Elimination(year, power, max(taken, key=taken.__getitem__))


def _favor(by_year: Sequence[Situation], power: str) -> dict[str, list[int]]:
    slices = by_year[0].variant.by_slice
    return {slice_: [0 if sit.is_exile(power) else sit.favor(power, slice_) for sit in by_year] for slice_ in slices}


def _votes(phases: Sequence[tuple[Position, Published]]) -> dict[str, dict[str, int]]:
    votes: dict[str, dict[str, int]] = {}
    for position, published in phases:
        for vote in published.votes:
            if vote["counted"]:
                spent = votes.setdefault(vote["power"], {})
                neutral = position.units[vote["at"]].power
                spent[neutral] = spent.get(neutral, 0) + vote["counted"]
    return votes
