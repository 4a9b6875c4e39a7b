"""Plays bots against each other. What only this command needs is imported late, so that the others start quickly."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from raspad import RaspadError
from raspad.cli.build import BuildAdvice
from raspad.cli.common import FILE, example, read_json, variant_option
from raspad.cli.terminal import show, show_json
from raspad.variants.house_rules import read_house_rule

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from raspad.bots.simulation import Ending, SimulationResults

MOST_GAMES = 1_000_000
MOST_JOBS = 1024
MOST_YEARS = 1000


class _FieldOption(click.Option):
    """The `--field` option, which loads the table of bots only when its help is shown."""

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        from raspad.bots.simulation import BOTS

        self.help = f"The bot that plays every power: {', '.join(BOTS)}, or your own as module:Class."
        return super().get_help_record(ctx)


def _house_rules(_: click.Context, __: click.Parameter, given: Sequence[str]) -> dict[str, Any]:
    rules: dict[str, Any] = {}
    for text in given:
        name, _equals, word = (part.strip().lower() for part in text.partition("="))
        if not (name and word):
            raise click.BadParameter(f"{text!r} is not NAME=VALUE, such as victory=25 or strict-disorder=off")
        name, value = read_house_rule(name, word)
        if rules.setdefault(name, value) != value:
            raise click.BadParameter(f"{name} is given two values")
    return rules


@click.command(
    epilog=example(
        "simulate --games 100 --chart balance.png --csv games.csv",
        "simulate --variant classic --challenger my_bots:Turtle",
        "simulate --versus-rule victory=25",
    )
)
@variant_option
@click.option("--games", type=click.IntRange(1, MOST_GAMES), default=20, show_default=True, metavar="N")
@click.option("--jobs", type=click.IntRange(1, MOST_JOBS), metavar="N", help="Processes; one for each core by default.")
@click.option("--seed", type=int, default=0, metavar="N", help="The same seed gives the same results.")
@click.option(
    "--years", type=click.IntRange(1, MOST_YEARS), default=40, show_default=True, metavar="N", help="When to stop."
)
@click.option("--field", cls=_FieldOption, default="strategist", show_default=True, metavar="BOT")
@click.option("--challenger", metavar="BOT", help="A different bot, which takes each seat in turn.")
@click.option("--rule", "rules", multiple=True, callback=_house_rules, metavar="NAME=VALUE", help="A house rule.")
@click.option("--position", metavar="FILE", help="Start from this position, as `show --json` writes it.")
@click.option("--versus", metavar="V", help="Compare with this variant, on the same seeds.")
@click.option(
    "--versus-rule",
    "versus_rules",
    multiple=True,
    callback=_house_rules,
    metavar="NAME=VALUE",
    help="Compare with the same game under this house rule.",
)
@click.option("--versus-position", metavar="FILE", help="Compare with the same game from this position.")
@click.option("--csv", "csv_path", type=FILE, help="Also write a row for each game, in this .csv file.")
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
    rules: dict[str, Any],
    position: str | None,
    versus: str | None,
    versus_rules: dict[str, Any],
    versus_position: str | None,
    csv_path: Path | None,
    chart: Path | None,
    as_json: bool,
) -> None:
    """Play bots against each other, and tabulate each power's results."""
    from raspad.bots import simulation
    from raspad.cli.own_bots import find_bot, require_picklable
    from raspad.cli.simulation_output import comparison_document, game_rows, results_document

    _check_path(chart, "--chart", ".svg", ".png")
    _check_path(csv_path, "--csv", ".csv")
    a = simulation.Setting(variant, rules, read_json(position) if position else None)
    settings = {"a": a}
    if versus or versus_rules or versus_position:
        if chart:
            raise click.UsageError("--chart draws one simulation, not a comparison")
        start = read_json(versus_position) if versus_position else a.position
        settings["b"] = simulation.Setting(versus or variant, rules | versus_rules, start)
    variants = {side: setting.game().variant for side, setting in settings.items()}
    bots = {"field": find_bot(field), "challenger": find_bot(challenger) if challenger else None}
    if jobs != 1:
        for bot in bots.values():
            require_picklable(bot)

    with _explaining_failure(), ExitStack() as stack:
        rows = stack.enter_context(game_rows(csv_path, variants, seed)) if csv_path else None
        executor = stack.enter_context(_processes(jobs))
        advance = stack.enter_context(_progress_bar(games * len(settings)))
        options: dict[str, Any] = {**bots, "seed": seed, "years": years, "executor": executor, "progress": advance}

        advice = BuildAdvice()

        def record(side: str, ending: Ending) -> None:
            advice.after_game()
            if rows:
                rows.add(side, ending)

        if "b" in settings:
            comparison = simulation.compare(a, settings["b"], games, on_game=record, **options)
            data, document = dict(comparison), comparison_document(comparison)
        else:
            results = simulation.simulate(
                variant, games, rules=rules, position=a.position, on_game=lambda end: record("a", end), **options
            )
            data, document = dict(results), results_document(results)
    if as_json:
        show_json(data)
    else:
        show(document)
    if chart:
        _save_chart(results, chart)


@contextmanager
def _explaining_failure() -> Iterator[None]:
    """Turn a failure in a game into a message that says where. It is most likely in the user's own bot."""
    from concurrent.futures import BrokenExecutor

    try:
        yield
    except KeyboardInterrupt:
        raise RaspadError("the simulation was interrupted") from None
    except BrokenExecutor:
        raise RaspadError("a process died in the middle of a game; --jobs 1 may show why") from None
    except Exception as error:
        if os.environ.get("RASPAD_DEBUG") or not hasattr(error, "__notes__"):
            raise
        failure = f"{type(error).__name__}: {error}"
        raise RaspadError(f"{failure} ({error.__notes__[-1]}). RASPAD_DEBUG=1 shows the traceback.") from None


@contextmanager
def _processes(jobs: int | None) -> Iterator[Executor | None]:
    """Start a pool of worker processes. Yields None for one job, which runs in this process."""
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
    """Show a progress bar. Yields the function to call after each game."""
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


def _check_path(path: Path | None, option: str, *suffixes: str) -> None:
    if path and (path.suffix.lower() not in suffixes or not path.resolve().parent.is_dir()):
        raise click.BadParameter(f"name a {' or '.join(suffixes)} file, in a folder that exists", param_hint=option)


def _save_chart(results: SimulationResults, path: Path) -> None:
    from raspad.draw.chart import chart
    from raspad.draw.svg import to_png

    svg = chart(results)
    path.write_bytes(to_png(svg) if path.suffix.lower() == ".png" else svg.encode())


COMMANDS = (simulate,)
