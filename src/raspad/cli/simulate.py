"""Plays bots against each other."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from raspad import RaspadError
from raspad.cli.common import FILE, example, variant_option
from raspad.cli.terminal import show, show_json
from raspad.report.layout import Document, Section
from raspad.report.sections import prose

BOT = click.Choice(["strategist", "random"])


@click.command(
    epilog=example("simulate --games 100 --chart balance.png", "simulate --field random --challenger strategist")
)
@variant_option
@click.option("--games", type=click.IntRange(1, 1_000_000), default=20, show_default=True, metavar="N")
@click.option("--jobs", type=click.IntRange(1, 1024), metavar="N", help="Processes; one for each core by default.")
@click.option("--seed", type=int, default=0, metavar="N", help="The same seed gives the same results.")
@click.option("--years", type=click.IntRange(1, 1000), default=40, show_default=True, metavar="N", help="When to stop.")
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
    from concurrent.futures import ProcessPoolExecutor

    from raspad.bots import simulation
    from raspad.draw.chart import chart as draw
    from raspad.draw.svg import to_png

    if chart and (chart.suffix.lower() not in (".svg", ".png") or not chart.resolve().parent.is_dir()):
        raise click.BadParameter("name a .svg or .png file, in a folder that exists", param_hint="--chart")
    pool = ProcessPoolExecutor(jobs) if jobs != 1 else None
    try:
        with click.progressbar(
            length=games, label="Playing", file=sys.stderr, show_pos=True, hidden=not sys.stderr.isatty()
        ) as bar:
            results = simulation.simulate(
                variant,
                games,
                seed=seed,
                years=years,
                field=simulation.BOTS[field],
                challenger=simulation.BOTS.get(challenger or ""),
                executor=pool,
                progress=lambda: bar.update(1),
            )
    except KeyboardInterrupt:
        raise RaspadError("the simulation was interrupted") from None
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)
    if as_json:
        show_json(results)
    else:
        show(_table(results))
    if chart:
        chart.write_bytes(to_png(draw(results)) if chart.suffix.lower() == ".png" else draw(results).encode())


def _share(cell: Mapping[str, float]) -> str:
    return f"{cell['rate']:>4.0%} ({cell['low']:.0%}-{cell['high']:.0%})"


def _table(results: Mapping[str, Any]) -> Document:
    rows = []
    for row in sorted(results["powers"].values(), key=lambda row: (-row["wins"]["rate"], -row["vp"]["mean"])):
        vp = row["vp"]
        spread = "" if vp["low"] is None else f" ({vp['low']:.1f}-{vp['high']:.1f})"
        rows.append((row["name"], _share(row["wins"]), _share(row["survival"]), f"{vp['mean']:>4.1f}{spread}"))
    words = f"{results['won']['count']} of {results['games']} games were won within {results['years']} years"
    words += f", in a median of {years:g}." if (years := results["median_years_to_win"]) else "."
    if results["challenger_wins"]:
        words += f" The challenger won {_share(results['challenger_wins']).strip()}."
    words += " Brackets are 95% intervals. These are figures about bots, not people."
    table = Section("", rows, ("Power", "Wins", "Survival", "Mean VP"))
    return Document(f"{results['variant']}, seed {results['seed']}", [table, Section("", prose(words))])


COMMANDS = (simulate,)
