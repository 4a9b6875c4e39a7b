"""Measures the searcher's strength, for the tables in docs/benchmarks.md.

    python bench/strength.py FOLDER [TRIAL ...] [--games N] [--jobs N] [--release PYTHON]

Each game is written to the folder as it ends, so a run can be stopped and carried on. With `--games 0` it only
prints what is there. The trials named `release...` set today's searcher among those of another installation.
"""

import argparse
import json
import statistics
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from greedy import Greedy
from released_bot import Release, ReleasedSearcher

from raspad import Game
from raspad.bots import Bot, Searcher, Strategist, View
from raspad.bots.simulation import play
from raspad.bots.simulation.estimates import Sums, estimate_rate
from raspad.bots.simulation.series import share_of
from raspad.game import Orders

SEED = 1992  # nothing was tuned or fitted on it
GAMES = 70
TABLE_EFFORT = 150  # where every seat searches


class Released(NamedTuple):
    """Stands for the release's searcher, at this effort or its default."""

    effort: int | None = None


class Trial(NamedTuple):
    variant: str
    field: Bot | Released
    challenger: Bot | None
    years: int = 20


TRIALS = {
    "classic": Trial("classic", Strategist(), Searcher()),
    "dissolution": Trial("dissolution", Strategist(), Searcher()),
    "classic-greedy": Trial("classic", Greedy(), Searcher()),
    "classic-greedy-strategist": Trial("classic", Greedy(), Strategist()),
    "dissolution-greedy": Trial("dissolution", Greedy(), Searcher()),
    "dissolution-greedy-strategist": Trial("dissolution", Greedy(), Strategist()),
    "ten-searchers": Trial("dissolution", Searcher(TABLE_EFFORT), None),
    "ten-strategists": Trial("dissolution", Strategist(), None),
    "release-150": Trial("dissolution", Released(TABLE_EFFORT), Searcher()),
    "release-default": Trial("dissolution", Released(), Searcher()),
    "release-classic": Trial("classic", Released(), Searcher()),
}


class Timed:
    """Notes the CPU time that a bot takes over each movement phase."""

    def __init__(self, bot: Bot) -> None:
        self.bot = bot
        self.seconds: list[float] = []

    def orders(self, view: View) -> Orders:
        start = time.process_time()
        orders = self.bot.orders(view)
        if view.position.phase.is_movement:
            self.seconds.append(round(time.process_time() - start, 3))
        return orders


def rows_in(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()] if path.exists() else []


def play_game(trial: Trial, number: int, seed: int, python: str | None) -> dict:
    """Play one game of a trial. The challenger takes each seat in turn, and its elimination ends the game."""
    game = Game.new(trial.variant, seed=seed + number)
    players = game.variant.players
    seat = players[number % len(players)]
    with ExitStack() as stack:
        field = trial.field
        if isinstance(field, Released):
            field = ReleasedSearcher(stack.enter_context(Release(python)), trial.variant, field.effort)
        bots = dict.fromkeys(players, field) | ({seat: Timed(trial.challenger)} if trial.challenger else {})
        years = 0
        while years < trial.years and not game.outcome and not (trial.challenger and game.situation.is_exile(seat)):
            play(game, bots, 1, seed=f"{seed}/{number}")
            years += 1
    winner, vp = game.outcome and game.outcome.winner, dict(game.situation.vp)
    row = {"number": number, "seed": seed, "years": years, "winner": winner, "vp": vp}
    if trial.challenger:
        share = share_of([seat], [[power] for power in players], winner, vp)
        row |= {"challenger": seat, "challenger_share": share, "seconds": bots[seat].seconds}
    return row | ({"field_seconds": field.seconds} if isinstance(field, ReleasedSearcher) else {})


def play_missing(trial: Trial, path: Path, arguments: argparse.Namespace) -> None:
    """Play the games that the file lacks, and add each to it as it ends."""
    rows = rows_in(path)
    if any(row["seed"] != arguments.seed for row in rows):
        raise SystemExit(f"{path} holds games of another seed")
    missing = sorted(set(range(arguments.games)) - {row["number"] for row in rows})
    if missing and isinstance(trial.field, Released) and not arguments.release:
        raise SystemExit(f"{path.stem} needs --release")
    executor = ProcessPoolExecutor(arguments.jobs)
    try:
        games = [executor.submit(play_game, trial, number, arguments.seed, arguments.release) for number in missing]
        for game in as_completed(games):
            row = game.result()
            with path.open("a", encoding="utf-8") as file:
                print(json.dumps(row), file=file)
    finally:
        executor.shutdown(cancel_futures=True)


def challenger_summary(rows: Sequence[dict]) -> str:
    share = Sums(row["challenger_share"] for row in rows).estimate_share()
    wins = Counter(row["challenger"] for row in rows if row["winner"] == row["challenger"])
    seats = ", ".join(f"{seat} {wins[seat]}" for seat in sorted({row["challenger"] for row in rows}))
    seconds = [each for row in rows for each in row["seconds"]]
    summary = (
        f"share {share['mean']} ({share['low']} to {share['high']}); {wins.total()} wins: {seats}\n"
        f"  a movement phase: {statistics.fmean(seconds):.3f} s on average, {max(seconds):.3f} s at most"
    )
    if theirs := [each for row in rows for each in row.get("field_seconds", ())]:
        summary += f"; the release's searchers take {statistics.fmean(theirs):.3f} s on average"
    return summary


def table_summary(rows: Sequence[dict]) -> str:
    wins = Counter(row["winner"] for row in rows)
    lines = [f"{wins[None]} with no winner"]
    for power in sorted({power for row in rows for power in row["vp"]}):
        rate = estimate_rate(wins[power], len(rows))
        vp = statistics.fmean(row["vp"].get(power, 0) for row in rows)
        alive = sum(power in row["vp"] for row in rows)
        lines.append(f"{power}: {wins[power]} wins ({rate['low']} to {rate['high']}), {vp:.1f} VP, alive in {alive}")
    return "\n  ".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("trials", nargs="*", metavar="trial", help=f"of {', '.join(TRIALS)}; by default, all")
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--jobs", type=int, default=1, help="how many games to play at once")
    parser.add_argument("--release", metavar="PYTHON", help="the Python of the installation to play against")
    parser.add_argument("--seed", type=int, default=SEED, help="give another while tuning")
    arguments = parser.parse_args()
    if unknown := set(arguments.trials) - TRIALS.keys():
        parser.error(f"there is no trial called {min(unknown)}")
    arguments.folder.mkdir(parents=True, exist_ok=True)
    possible = [name for name, trial in TRIALS.items() if arguments.release or not isinstance(trial.field, Released)]
    for name in arguments.trials or possible:
        trial, path = TRIALS[name], arguments.folder / f"{name}.jsonl"
        play_missing(trial, path, arguments)
        if rows := rows_in(path):
            summary = challenger_summary(rows) if trial.challenger else table_summary(rows)
            print(f"{name}, {len(rows)} games: {summary}", flush=True)


if __name__ == "__main__":
    main()
