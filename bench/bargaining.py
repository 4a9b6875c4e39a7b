"""Whether bargaining pays, and whether betrayal is remembered. docs/benchmarks.md has the method and the figures.

python bench/bargaining.py pair --games 70 --log pair.jsonl
python bench/bargaining.py dissolution --games 60 --log dissolution.jsonl
python bench/bargaining.py traitor --games 30 --log traitor.jsonl

Each game is added to the log as it ends, so a run can be resumed, and `--games 0` sums up what is there.
"""

import argparse
import json
import math
import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from raspad import Game
from raspad.bots import Answer, Bargainer, Bot, Exchange, Offer, Searcher, Strategist, View, order_for, view_for
from raspad.bots.bargaining.appraisal import search
from raspad.bots.bargaining.brief_talks import pairs, talk_briefly
from raspad.bots.bargaining.duties import Duties, standing
from raspad.bots.bargaining.terms import contact
from raspad.bots.bargaining.trust import conduct, deals_in
from raspad.bots.simulation.estimates import Z_95
from raspad.bots.simulation.table import play
from raspad.model.orders import Hold, Move, Order
from raspad.model.vote import Vote

Row = dict[str, Any]


@dataclass(frozen=True)
class Traitor:
    """Talks as a bargainer with no past would, counts on its partner, and breaks every promise that it can."""

    searcher: Searcher

    def talk(self, view: View) -> list[Offer | Answer]:
        now = [each for each in view.press if each.phase == view.position.phase]
        return Bargainer(self.searcher).talk(View(view.power, view.situation, view.random, now, {}, view.listeners))

    def orders(self, view: View) -> list[Order | Vote]:
        deals = deals_in(view, view.position.phase)
        if not deals:
            return self.searcher.orders(view)
        duties = Duties(view.situation, view.power, deals)
        plan = search(self.searcher, view, [], deals)
        orders = {order.at: order for order in plan if not isinstance(order, Vote)}
        if not duties.breach(orders.values()) and (stab := next(_stabs(duties), None)):
            orders[stab.at] = stab
        votes = [vote for vote in plan if isinstance(vote, Vote) and vote.order not in duties.votes]
        return [*orders.values(), *votes]


def _stabs(duties: Duties) -> Iterator[Order]:
    yield from (Hold(at) for at, order in duties.orders.items() if not isinstance(order, Hold))
    for unit in sorted(duties.sit.forces(duties.power)):
        moves = (standing(duties.sit, duties.power, Move(unit.province, to)) for to in sorted(duties.closed))
        yield from filter(None, moves)


def neighbours(variant: str, number: int) -> tuple[str, str]:
    """Pair each power with the one that it has most contact with after a year of strategists' play."""
    game = Game.new(variant)
    players = game.variant.players
    play(game, dict.fromkeys(players, Strategist()), 1, number)
    one = players[number % len(players)]
    return one, max((other for other in players if other != one), key=lambda other: contact(game.situation, one, other))


def play_with_brief_talks(game: Game, bots: Mapping[str, Bot], years: int, seed: str, *, press: list[Exchange]) -> None:
    """Play on as `play` does, but with the talks that bots hold with each other on a server."""
    talkers = [power for power, bot in bots.items() if isinstance(bot, Bargainer)]
    stop = game.position.phase.year + years
    while not game.outcome and game.position.phase.year < stop:
        for power, partner in pairs(game.situation, talkers, seed):
            if exchange := talk_briefly(view_for(game, power, f"{seed}/talk", press, [partner])):
                press.append(exchange)
        for power in game.awaited:
            order_for(game, power, bots[power], seed, press)
        game.judge()


def played(
    options: argparse.Namespace, number: int, seats: Mapping[str, Bot], play_on: Callable[..., None] = play
) -> Row:
    """Play a game among strategists. Conduct is the second seat's, as the first judges it."""
    game = Game.new(options.variant)
    bots = dict.fromkeys(game.variant.players, Strategist()) | dict(seats)
    one, other = seats
    press: list[Exchange] = []
    verdicts = {}
    for _ in range(options.years):
        play_on(game, bots, 1, f"{options.seed}/{number}", press=press)
        verdicts |= {each.phase: each.verdict.name for each in conduct(view_for(game, one, 0, press), other)}
    first_breach = min((phase for phase, verdict in verdicts.items() if verdict == "BROKEN"), default=None)
    asked = [each for each in press if each.sender == other]
    return {
        "vp": sum(game.situation.vp.get(power, 0) for power in seats),
        "favor": sum(space.favor for power in seats for space in game.position.embassies_held_by(power)),
        "deals": sum(bool(each.accepted) for each in press),
        "kinds": Counter(kind for each in press for kind in _kinds(each)),
        "verdicts": Counter(verdicts.values()),
        "answers": [[each.phase.year - game.variant.rules.start_year, each.accepted] for each in asked],
        "after_breach": [each.accepted for each in asked if first_breach and each.phase > first_breach],
    }


def _kinds(exchange: Exchange) -> list[str]:
    if exchange.phase.is_winter:
        return ["embassy"]
    proposal = exchange.proposal
    parts = [part for plan in proposal.orders.values() for part in plan]
    has = {
        "support": any(not isinstance(part, Vote | Move) for part in parts),
        "vote": any(isinstance(part, Vote) for part in parts),
        "empty": proposal.empty,
        "front": proposal.against,
    }
    return [kind for kind, is_there in has.items() if is_there]


def pair_trial(options: argparse.Namespace, number: int) -> Row:
    pair, searcher = neighbours(options.variant, number), Searcher(options.effort)
    return {
        "bargaining": played(options, number, dict.fromkeys(pair, Bargainer(searcher))),
        "silent": played(options, number, dict.fromkeys(pair, searcher)),
    }


def dissolution_trial(options: argparse.Namespace, number: int) -> Row:
    """Run the pair's trial, and play each seed a third time with a server's brief talks."""
    seats = dict.fromkeys(neighbours(options.variant, number), Bargainer(Searcher(options.effort)))
    return {"brief talks": played(options, number, seats, play_with_brief_talks), **pair_trial(options, number)}


def traitor_trial(options: argparse.Namespace, number: int) -> Row:
    (one, other), searcher = neighbours(options.variant, number), Searcher(options.effort)
    return {
        "traitor": played(options, number, {one: Bargainer(searcher), other: Traitor(searcher)}),
        "faithful": played(options, number, {one: Bargainer(searcher), other: Bargainer(searcher, math.inf)}),
    }


def interval(values: Sequence[float]) -> str:
    mean, spread = statistics.fmean(values), Z_95 * statistics.stdev(values) / math.sqrt(len(values))
    return f"{mean:.2f} ({mean - spread:.2f} to {mean + spread:.2f})"


def share(answers: Sequence[bool]) -> str:
    return f"{sum(answers)} of {len(answers)}"


def sum_up(rows: Sequence[Row]) -> None:
    *arms, control = rows[0]
    print(f"{len(rows)} seeds; means with 95% intervals")
    for measure, words in (("vp", "the pair's VP"), ("favor", "the pair's Favor"), ("deals", "deals in a game")):
        if any(row[arm][measure] for row in rows for arm in row):
            print(f"{words}, {control}: {interval([row[control][measure] for row in rows])}")
            for arm in arms:
                difference = interval([row[arm][measure] - row[control][measure] for row in rows])
                print(
                    f"{words}, {arm}: {interval([row[arm][measure] for row in rows])}; paired difference {difference}"
                )
    for arm in rows[0]:
        games = [row[arm] for row in rows]
        answers = [answer for game in games for answer in game["answers"]]
        if answers:
            print(f"{arm}:")
            for measure in ("kinds", "verdicts"):
                print(f"  {measure}: {dict(sum((Counter(game[measure]) for game in games), Counter()))}")
            for year in sorted({year for year, _ in answers}):
                print(f"  accepted in year {year + 1}: {share([yes for then, yes in answers if then == year])}")
            print(f"  accepted in all: {share([yes for _, yes in answers])}")
            print(f"  accepted after a breach: {share([yes for game in games for yes in game['after_breach']])}")


TRIALS: Mapping[str, Callable[[argparse.Namespace, int], Row]] = {
    "pair": pair_trial,
    "dissolution": dissolution_trial,
    "traitor": traitor_trial,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("trial", choices=TRIALS)
    parser.add_argument("--log", type=Path, required=True, help="one for each set of the other options")
    parser.add_argument("--games", type=int, default=70, help="seeds, each played in every way")
    parser.add_argument("--variant", help="classic, unless the trial names another")
    parser.add_argument("--years", type=int, default=5)
    parser.add_argument("--effort", type=int, default=30)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    options.variant = options.variant or ("dissolution" if options.trial == "dissolution" else "classic")
    options.log.touch()
    rows = [json.loads(line) for line in options.log.read_text().splitlines()]
    for number in range(len(rows), options.games):
        rows.append(TRIALS[options.trial](options, number))
        with options.log.open("a") as log:
            print(json.dumps(rows[-1]), file=log)
    if len(rows) < 2:
        parser.error("an interval needs at least two games")
    sum_up(rows)


if __name__ == "__main__":
    main()
