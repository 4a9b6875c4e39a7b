"""Loads a server of its own, on loopback, under Linux. docs/benchmarks.md states the load, and what each figure means.

    python bench/load.py [--quick] [--only load|costs] [--games N] [--seconds N] [--runs N] [--against CHECKOUT]

It exits with 1 if anything that the server confirmed is lost.
"""

import argparse
import asyncio
import itertools
import resource
import statistics
import subprocess
import sys
from pathlib import Path

import costs
from busy_server import QUICK, Size, load
from listeners import stand_ins
from serving import THIS_CHECKOUT, Checkout

SPARE_FILES = 200  # beside two sockets for each page


def file_played_by(checkout, years, seed):
    program = f"from hosted_games import played_file; print(played_file({years}, {seed}))"
    return subprocess.check_output([checkout.python, "-c", program], cwd=checkout.folder / "bench", text=True)


def allow_open_files(wanted):
    """Raise the limit on open files. The server inherits it."""
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), ceiling))


def load_in_turn(checkouts, size, runs_each):
    """Return a list of runs for each checkout. They take turns, because a machine's speed drifts."""
    allow_open_files(2 * size.games + SPARE_FILES)
    # The earliest version, which is last in the list, plays the old games, since every version can open its files.
    old_files = [file_played_by(checkouts[-1], size.old_years, seed) for seed in range(size.old_files)]
    runs = [[] for _ in checkouts]
    for number in range(1, runs_each + 1):
        for checkout, its_runs in zip(checkouts, runs, strict=True):
            print(f"Run {number} of {checkout.folder}")
            with stand_ins.web_services() as services:
                its_runs.append(asyncio.run(load(services, size, checkout, old_files)))
    return runs


def medians(runs):
    return {
        "95th percentile, in ms": statistics.median(run.percentile_95 * 1000 for run in runs),
        "Idle request, in ms": statistics.median(run.idle * 1000 for run in runs),
        "95th percentile, in idle requests": statistics.median(run.percentile_95 / run.idle for run in runs),
        "Peak memory, in MB": statistics.median(run.megabytes for run in runs),
    }


def show_medians(here, there=None):
    print("Medians of the runs:")
    for what, figure in here.items():
        comparison = f" here and {there[what]:.2f} there, a ratio of {figure / there[what]:.2f}" if there else ""
        print(f"  {what}: {figure:.2f}{comparison}")


async def show_costs(services, size):
    print(f"Single costs of {THIS_CHECKOUT.folder}")
    await costs.tapping(services)
    await costs.saving_while_judging(services, size.longest_years)
    await costs.polling_many_games(services, size.polled_games)
    await costs.polling_with_press(services, size.messages)


def other_checkout(name):
    """Give the checkout in this folder, or refuse one that cannot serve its own code."""
    folder = Path(name).resolve()
    python = folder / ".venv/bin/python"
    if not python.exists():
        raise argparse.ArgumentTypeError(f"{python} is missing; run `scripts/setup dev` in that checkout")
    if not (folder / "bench/launcher.py").exists():
        raise argparse.ArgumentTypeError(f"{folder} has no bench/launcher.py to start its server")
    package = subprocess.check_output([python, "-c", "import raspad; print(raspad.__path__[0])"], text=True).strip()
    if Path(package).resolve() != (folder / "src/raspad").resolve():  # as in a copy of a checkout that was set up
        raise argparse.ArgumentTypeError(f"{python} imports {package}, which is not that checkout's own code")
    return Checkout(folder, python)


def main():
    parser = argparse.ArgumentParser(description="Load a server of its own, on loopback.")
    parser.add_argument("--quick", action="store_true", help="everything small and hurried; its times mean little")
    parser.add_argument("--only", choices=["load", "costs"], help="just the busy server, or just the single costs")
    parser.add_argument("--games", type=int, help="on the busy server")
    parser.add_argument("--seconds", type=float, help="that it is kept busy")
    parser.add_argument(
        "--runs", type=int, default=1, metavar="N", help="how often to load the busy server; once by default"
    )
    parser.add_argument(
        "--against", type=other_checkout, metavar="CHECKOUT", help="an earlier version to compare the busy server with"
    )
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    if options.only == "costs" and (options.against or options.runs > 1):
        parser.error("--against and --runs are for the busy server, which `--only costs` leaves out")
    size = QUICK if options.quick else Size()
    size = size._replace(games=options.games or size.games, seconds=options.seconds or size.seconds)
    runs = []
    if options.only != "costs":
        checkouts = [THIS_CHECKOUT, options.against] if options.against else [THIS_CHECKOUT]
        runs = load_in_turn(checkouts, size, options.runs)
        show_medians(*map(medians, runs))
    if options.only != "load":
        with stand_ins.web_services() as services:
            asyncio.run(show_costs(services, size))
    if any(run.lost for run in itertools.chain(*runs)):
        sys.exit(1)


if __name__ == "__main__":
    main()
