"""Plays bots against each other. What only this command needs is imported late, so that the others start quickly."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from raspad import RaspadError
from raspad.cli.common import FILE, FOLDER, example, read_json, variant_option
from raspad.cli.terminal import say
from raspad.variants.house_rules import read_house_rule

MOST_GAMES = 1_000_000
MOST_JOBS = 1024
MOST_YEARS = 1000


class _FieldOption(click.Option):
    """The `--field` option, which loads the table of bots only when its help is shown."""

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        from raspad.bots.simulation import BOTS

        self.help = (
            f"The bot that plays every power: {', '.join(BOTS)}, a language model as llm:MODEL, "
            "or your own as module:Class. "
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
        "simulate --challenger llm:MODEL,advice=200 --years 2 --keep games",
        "simulate --versus-rule victory=25",
        "simulate --versus my-board --games 100 --report study.html --keep games",
    )
)
@variant_option
@click.option("--games", type=click.IntRange(1, MOST_GAMES), default=20, show_default=True, metavar="N")
@click.option(
    "--jobs",
    type=click.IntRange(1, MOST_JOBS),
    metavar="N",
    help="Games at once. The default is one for each core, or 1 with a model.",
)
@click.option("--cluster", metavar="ADDRESS", help="Play on the Dask cluster whose scheduler is here.")
@click.option("--seed", type=int, default=0, metavar="N", help="The same seed gives the same results.")
@click.option(
    "--years", type=click.IntRange(1, MOST_YEARS), default=40, show_default=True, metavar="N", help="When to stop."
)
@click.option("--field", cls=_FieldOption, metavar="BOT")
@click.option("--challenger", metavar="BOT", help="A different bot, which takes each seat in turn.")
@click.option("--second-bot", metavar="BOT", help="The bot that checks a study's findings; another kind by default.")
@click.option("--rounds", type=int, metavar="N", help="Rounds of talk in a phase, for bots that talk; 2 by default.")
@click.option(
    "--tokens", type=click.IntRange(1), metavar="N", help="The whole run's budget, with a model; 2000000 by default."
)
@click.option("--rename", type=int, metavar="SEED", help="Show the bots invented names for the provinces and powers.")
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
    rounds: int | None,
    tokens: int | None,
    rename: int | None,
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
    from raspad.bots.simulation.budget import budget_for
    from raspad.bots.simulation.run import Run, Setting
    from raspad.bots.simulation.table import ROUNDS
    from raspad.cli.own_bots import default_second_bot, find_bot, require_picklable, shown_name
    from raspad.cli.simulation_run import Outputs, play_and_show, stopping_cleanly
    from raspad.cli.workers import Workers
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

    field = field or ("study-searcher" if report else "strategist")
    if second_bot == field:
        raise RaspadError(f"--second-bot must be another kind than the field, which is {shown_name(field)}")
    bots = {name: find_bot(name) for name in (field, challenger, second_bot) if name}
    budget = budget_for(bots.values(), tokens)
    if budget and cluster:
        raise click.UsageError("a budget of tokens cannot be kept on a cluster; --jobs plays several games at once")
    if report and not (second_bot or budget):  # a model would be paid for twice, so that must be asked for
        second_bot = default_second_bot(field)
        bots[second_bot] = find_bot(second_bot)
    workers = Workers(jobs, cluster, bool(budget))
    if workers.are_elsewhere:
        for bot in bots.values():
            require_picklable(bot)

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
            in_flight=workers.in_flight,
            rounds=ROUNDS if rounds is None else rounds,
            rename=rename,
            budget=budget,
        )

    with stopping_cleanly(keep, budget) as folder:
        run = run_of(field, folder)
        check = (shown_name(second_bot), run_of(second_bot, folder and folder / "second-bot")) if second_bot else None
        builder = None
        if report:
            builder = StudyBuilder(
                run.starts,
                seed=seed,
                years=years,
                bots=shown_name(field),
                challenger=challenger and shown_name(challenger),
                check_bots=check[0] if check else None,
            )
        if budget:
            earlier = f", of which {budget.spent:,} are already spent" if budget.spent else ""
            say(f"The budget is {budget.limit:,} tokens{earlier}. --tokens changes it.", aside=True)
            if not keep:
                say(f"Until it ends, the run is in {folder}. To keep its transcripts, use --keep.", aside=True)
        play_and_show(run, check, builder, workers, Outputs(as_json, csv_path, chart, report, links_games=bool(keep)))


def _check_path(path: Path | None, option: str, *suffixes: str) -> None:
    if path and (path.suffix.lower() not in suffixes or not path.resolve().parent.is_dir()):
        raise click.BadParameter(f"name a {' or '.join(suffixes)} file, in a folder that exists", param_hint=option)


COMMANDS = (simulate,)
