"""Plays bots against each other. What only this command needs is imported late, so that the others start quickly."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from raspad import RaspadError
from raspad.cli.common import FILE, example, variant_option
from raspad.cli.terminal import show, show_json
from raspad.report.layout import Document, Section
from raspad.report.sections import prose

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from raspad.bots.estimates import MeanEstimate, RateEstimate
    from raspad.bots.simulation import SimulationResults

BOT = click.Choice(["strategist", "random", "searcher"])
MOST_GAMES = 1_000_000
MOST_JOBS = 1024
MOST_YEARS = 1000


@click.command(
    epilog=example("simulate --games 100 --chart balance.png", "simulate --field random --challenger strategist")
)
@variant_option
@click.option("--games", type=click.IntRange(1, MOST_GAMES), default=20, show_default=True, metavar="N")
@click.option("--jobs", type=click.IntRange(1, MOST_JOBS), metavar="N", help="Processes; one for each core by default.")
@click.option("--seed", type=int, default=0, metavar="N", help="The same seed gives the same results.")
@click.option(
    "--years", type=click.IntRange(1, MOST_YEARS), default=40, show_default=True, metavar="N", help="When to stop."
)
@click.option("--field", type=BOT, default="strategist", show_default=True, help="The bot that plays every power.")
@click.option("--challenger", type=BOT, help="A different bot, which takes each seat in turn.")
@click.option("--chart", type=FILE, help="Also draw the results, in this .svg or .png file.")
@click.option("--json", "as_json", is_flag=True, help="As JSON.")
def simulate(
    variant: str,
    games: int,
    jobs: int | None,
    seed: int,
    years: int,
    field: str,
    challenger: str | None,
    chart: Path | None,
    as_json: bool,
) -> None:
    """Play bots against each other, and tabulate each power's results."""
    from raspad.bots import simulation

    if chart:
        _check_chart_path(chart)
    try:
        with _processes(jobs) as executor, _progress_bar(games) as advance:
            results = simulation.simulate(
                variant,
                games,
                seed=seed,
                years=years,
                field=simulation.BOTS[field],
                challenger=simulation.BOTS[challenger] if challenger else None,
                executor=executor,
                progress=advance,
            )
    except KeyboardInterrupt:
        raise RaspadError("the simulation was interrupted") from None
    if as_json:
        show_json(results)
    else:
        show(_document(results))
    if chart:
        _save_chart(results, chart)


@contextmanager
def _processes(jobs: int | None) -> Iterator[Executor | None]:
    """One job runs in this process."""
    from concurrent.futures import ProcessPoolExecutor

    if jobs == 1:
        yield None
        return
    pool = ProcessPoolExecutor(jobs)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _progress_bar(games: int) -> Iterator[Callable[[], None]]:
    """Gives the function to call after each game."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    bar = Progress(
        "Playing",
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=Console(stderr=True),
        disable=not sys.stderr.isatty(),
        auto_refresh=False,  # it would start a thread, and the workers may be forked
    )
    with bar:
        task = bar.add_task("games", total=games)
        yield lambda: bar.update(task, advance=1, refresh=True)


def _check_chart_path(path: Path) -> None:
    if path.suffix.lower() not in (".svg", ".png") or not path.resolve().parent.is_dir():
        raise click.BadParameter("name a .svg or .png file, in a folder that exists", param_hint="--chart")


def _save_chart(results: SimulationResults, path: Path) -> None:
    from raspad.draw.chart import chart
    from raspad.draw.svg import to_png

    svg = chart(results)
    path.write_bytes(to_png(svg) if path.suffix.lower() == ".png" else svg.encode())


def _document(results: SimulationResults) -> Document:
    ranked = sorted(results["powers"].values(), key=lambda row: (row["wins"]["rate"], row["vp"]["mean"]), reverse=True)
    rows = [(row["name"], _rate(row["wins"]), _rate(row["survival"]), _mean(row["vp"])) for row in ranked]
    table = Section("", rows, ("Power", "Wins", "Survival", "Mean VP"))
    summary = Section("", prose(_summary(results)))
    return Document(f"{results['variant']}, seed {results['seed']}", [table, summary])


def _summary(results: SimulationResults) -> str:
    won = f"{results['won']['count']} of {results['games']} games were won within {results['years']} years"
    median = results["median_years_to_win"]
    sentences = [f"{won}, in a median of {median:g}." if median else f"{won}."]
    if challenger_wins := results["challenger_wins"]:
        sentences.append(f"The challenger won {_rate(challenger_wins).strip()}.")
    sentences.append("Brackets are 95% intervals. These are figures about bots, not people.")
    return " ".join(sentences)


def _rate(estimate: RateEstimate) -> str:
    return f"{estimate['rate']:>4.0%} ({estimate['low']:.0%}-{estimate['high']:.0%})"


def _mean(estimate: MeanEstimate) -> str:
    mean = f"{estimate['mean']:>4.1f}"
    if estimate["low"] is None:
        return mean
    return f"{mean} ({estimate['low']:.1f}-{estimate['high']:.1f})"


COMMANDS = (simulate,)
