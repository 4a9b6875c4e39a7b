"""Plays bots against each other. What only this command needs is imported late, so that the others start quickly."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from raspad import RaspadError
from raspad.cli.build import BuildAdvice
from raspad.cli.common import FILE, FOLDER, example, read_json, variant_option
from raspad.cli.terminal import say, show, show_json
from raspad.variants.house_rules import read_house_rule

if TYPE_CHECKING:
    from raspad.bots.simulation import SimulationResults
    from raspad.bots.simulation.run import Run
    from raspad.study import Study

MOST_GAMES = 1_000_000
MOST_JOBS = 1024
MOST_YEARS = 1000
QUEUED_PER_PROCESS = 16  # so that one long game leaves no core idle
IN_FLIGHT_ON_A_CLUSTER = 1024


class _FieldOption(click.Option):
    """The `--field` option, which loads the table of bots only when its help is shown."""

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        from raspad.bots.simulation import BOTS

        self.help = (
            f"The bot that plays every power: {', '.join(BOTS)}, or your own as module:Class. "
            "The default is the strategist, or study-searcher with --report."
        )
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
        "simulate --versus my-board --games 100 --report study.html --keep games",
    )
)
@variant_option
@click.option("--games", type=click.IntRange(1, MOST_GAMES), default=20, show_default=True, metavar="N")
@click.option("--jobs", type=click.IntRange(1, MOST_JOBS), metavar="N", help="Processes; one for each core by default.")
@click.option("--cluster", metavar="ADDRESS", help="Play on the Dask cluster whose scheduler is here.")
@click.option("--seed", type=int, default=0, metavar="N", help="The same seed gives the same results.")
@click.option(
    "--years", type=click.IntRange(1, MOST_YEARS), default=40, show_default=True, metavar="N", help="When to stop."
)
@click.option("--field", cls=_FieldOption, metavar="BOT")
@click.option("--challenger", metavar="BOT", help="A different bot, which takes each seat in turn.")
@click.option("--second-bot", metavar="BOT", help="The bot that checks a study's findings; another kind by default.")
@click.option(
    "--favor",
    type=click.Choice(["default", "random"]),
    default="default",
    help="random: a fresh Favor set-up for each game.",
)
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
@click.option("--report", type=FILE, help="Also write a study, in this .html file.")
@click.option("--keep", type=FOLDER, help="Save each game in this folder, and carry on from those already there.")
@click.option("--csv", "csv_path", type=FILE, help="Also write a row for each game, in this .csv file.")
@click.option("--chart", type=FILE, help="Also draw the results, in this .svg or .png file.")
@click.option("--json", "as_json", is_flag=True, help="As JSON.")
def simulate(
    variant: str,
    games: int,
    jobs: int | None,
    cluster: str | None,
    seed: int,
    years: int,
    field: str | None,
    challenger: str | None,
    second_bot: str | None,
    favor: str,
    rules: dict[str, Any],
    position: str | None,
    versus: str | None,
    versus_rules: dict[str, Any],
    versus_position: str | None,
    report: Path | None,
    keep: Path | None,
    csv_path: Path | None,
    chart: Path | None,
    as_json: bool,
) -> None:
    """Play bots against each other, and tabulate each power's results."""
    from raspad.bots.simulation.run import Run, Setting
    from raspad.cli import workers
    from raspad.cli.own_bots import find_bot, require_picklable, study_bots
    from raspad.cli.progress import showing_progress
    from raspad.cli.simulation_output import game_rows
    from raspad.study import StudyBuilder

    _check_path(chart, "--chart", ".svg", ".png")
    _check_path(csv_path, "--csv", ".csv")
    _check_path(report, "--report", ".html", ".htm")
    if second_bot and not report:
        raise click.UsageError("--second-bot checks the findings of a study, so it needs --report")
    if jobs and cluster:
        raise click.UsageError("give --jobs for this machine, or --cluster, not both")
    settings = {"a": Setting(variant, rules, read_json(position) if position else None)}
    if versus or versus_rules or versus_position:
        if chart:
            raise click.UsageError("--chart draws one simulation, not a comparison")
        start = read_json(versus_position) if versus_position else settings["a"].position
        settings["b"] = Setting(versus or variant, rules | versus_rules, start)

    field, second_bot = study_bots(field, second_bot) if report else (field or "strategist", None)
    bots = {name: find_bot(name) for name in (field, challenger, second_bot) if name}
    if jobs != 1:
        for bot in bots.values():
            require_picklable(bot)
    count = workers.process_count(jobs)

    def run_of(bot: str, folder: Path | None) -> Run:
        return Run(
            settings,
            games,
            seed=seed,
            years=years,
            field=bots[bot],
            challenger=bots[challenger] if challenger else None,
            favor=favor,
            keep=folder,
            in_flight=IN_FLIGHT_ON_A_CLUSTER if cluster else QUEUED_PER_PROCESS * count,
        )

    run = run_of(field, keep)
    check = run_of(second_bot, keep and keep / "second-bot") if second_bot else None
    builder = None
    if report:
        builder = StudyBuilder(
            run.starts, seed=seed, years=years, bots=field, challenger=challenger, check_bots=second_bot
        )

    with _explaining_failure(keep), ExitStack() as stack:
        executor = stack.enter_context(workers.cluster(cluster) if cluster else workers.processes(count))
        variants = {side: game.variant for side, game in run.starts.items()}
        rows = stack.enter_context(game_rows(csv_path, variants, seed)) if csv_path else None
        advice = BuildAdvice()
        with showing_progress("Playing", run) as advance:
            for played in run.play(executor, advance):
                advice.after_game()
                if builder:
                    builder.add(played)
                if rows:
                    for side, facts in played.items():
                        rows.add(side, facts.ending)
        if builder and check:
            with showing_progress(f"Checking with {second_bot}", check) as advance:
                for played in check.play(executor, advance):
                    builder.add_check(played)

    faults = _fault_sentences(run)
    if check:
        faults += [f"In the second bot's games: {sentence}" for sentence in _fault_sentences(check)]
    _show_results(run, faults, as_json)
    if chart:
        _save_chart(run.results(), chart)
    if builder and report:
        _write_study(builder.study(), report, run if keep else None, faults, as_json)


def _fault_sentences(run: Run) -> list[str]:
    from raspad.bots.simulation.faults import fault_sentences

    return [
        f"Side {side.upper()}. {sentence}" if len(run.starts) > 1 else sentence
        for side in run.starts
        for sentence in fault_sentences(run.results(side))
    ]


def _show_results(run: Run, faults: Sequence[str], as_json: bool) -> None:
    from raspad.cli.simulation_output import comparison_document, results_document

    is_comparison = "b" in run.starts
    if as_json:
        show_json(run.comparison() if is_comparison else run.results())
        return
    show(comparison_document(run.comparison(), run.starts) if is_comparison else results_document(run.results()))
    if faults:
        say("", "Faults. A unit that is left with no legal order holds.", *(f"  {sentence}" for sentence in faults))


def _write_study(study: Study, path: Path, kept: Run | None, faults: Sequence[str], as_json: bool) -> None:
    from raspad.cli.simulation_output import findings_document
    from raspad.study.page import write_page

    if not as_json:
        say("")
        show(findings_document(study))
    write_page(study, path, kept=kept.game_file if kept else None, faults=faults)
    if not as_json:
        say("", f"The study is in {path}.")


@contextmanager
def _explaining_failure(keep: Path | None) -> Iterator[None]:
    """Say why a run stopped, and how to carry it on."""
    from concurrent.futures import BrokenExecutor

    way_on = f". Its finished games are in {keep}, and the same command carries on from them" if keep else ""
    try:
        yield
    except KeyboardInterrupt:
        raise RaspadError(f"the simulation was interrupted{way_on}") from None
    except BrokenExecutor:
        raise RaspadError(f"a process died in the middle of a game; --jobs 1 may show why{way_on}") from None


def _check_path(path: Path | None, option: str, *suffixes: str) -> None:
    if path and (path.suffix.lower() not in suffixes or not path.resolve().parent.is_dir()):
        raise click.BadParameter(f"name a {' or '.join(suffixes)} file, in a folder that exists", param_hint=option)


def _save_chart(results: SimulationResults, path: Path) -> None:
    from raspad.draw.chart import chart
    from raspad.draw.svg import to_png

    svg = chart(results)
    path.write_bytes(to_png(svg) if path.suffix.lower() == ".png" else svg.encode())


COMMANDS = (simulate,)
