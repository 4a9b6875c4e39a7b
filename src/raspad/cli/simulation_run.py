"""Plays the runs that `raspad simulate` has set up, writes what came of them, and explains a stop."""

import os
import shlex
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

from rich.console import Console

from raspad.bots.journal import RunStopped
from raspad.bots.simulation import SimulationResults
from raspad.bots.simulation.budget import Budget, keeping_paid_work
from raspad.bots.simulation.faults import fault_sentences
from raspad.bots.simulation.run import Run
from raspad.cli.build import BuildAdvice
from raspad.cli.progress import showing_progress
from raspad.cli.simulation_output import comparison_document, findings_document, game_rows, results_document
from raspad.cli.terminal import say, show, show_json
from raspad.cli.workers import Workers
from raspad.model.errors import RaspadError
from raspad.study import StudyBuilder

INTERRUPTED = "the simulation was interrupted"

Check = tuple[str, Run]  # a study's second bot, and its run


class Outputs(NamedTuple):
    as_json: bool
    csv: Path | None
    chart: Path | None
    report: Path | None
    links_games: bool  # whether the games outlast the command, so that the study may link to them


def play_and_show(run: Run, check: Check | None, builder: StudyBuilder | None, workers: Workers, out: Outputs) -> None:
    """Play the games, and give their results. A run that is stopped first gives those of its finished games."""
    try:
        _play(run, check, builder, workers, out.csv)
    except RunStopped:
        say(f"The run stopped with {run.finished:,} of {len(run.numbers):,} games finished.", aside=True)
        if run.finished:
            _show(run, check, builder, out)
        raise
    _show(run, check, builder, out)


def _play(run: Run, check: Check | None, builder: StudyBuilder | None, workers: Workers, csv: Path | None) -> None:
    with ExitStack() as stack:
        executor = stack.enter_context(workers.started())
        stack.enter_context(_finishing_calls_on_ctrl_c(run.budget) if run.budget else nullcontext())
        variants = {side: game.variant for side, game in run.starts.items()}
        rows = stack.enter_context(game_rows(csv, variants, run.series["a"].seed)) if csv else None
        advice = BuildAdvice()
        with showing_progress("Playing", run) as advance:
            for played in run.play(executor, advance):
                if not run.budget:  # else its time goes in waiting
                    advice.after_game()
                if builder:
                    builder.add(played)
                if rows:
                    for side, facts in played.items():
                        rows.add(side, facts.ending)
        if builder and check:
            name, second = check
            with showing_progress(f"Checking with {name}", second) as advance:
                for played in second.play(executor, advance):
                    builder.add_check(played)


def _show(run: Run, check: Check | None, builder: StudyBuilder | None, out: Outputs) -> None:
    faults = _fault_sentences(run)
    if check and check[1].finished:
        faults += [f"In the second bot's games: {sentence}" for sentence in _fault_sentences(check[1])]
    _show_results(run, faults, out.as_json)
    if out.chart:
        _save_chart(run.results(), out.chart)
    if builder and out.report:
        from raspad.study.page import write_page

        study = builder.study({side: run.results(side) for side in run.starts})
        if not out.as_json:
            say("")
            show(findings_document(study))
        write_page(study, out.report, kept=run.game_file if out.links_games else None, faults=faults)
        if not out.as_json:
            say("", f"The study is in {out.report}.")


def _fault_sentences(run: Run) -> list[str]:
    return [
        f"Side {side.upper()}. {sentence}" if len(run.starts) > 1 else sentence
        for side in run.starts
        for sentence in fault_sentences(run.results(side))
    ]


def _show_results(run: Run, faults: Sequence[str], as_json: bool) -> None:
    is_comparison = "b" in run.starts
    if as_json:
        show_json(run.comparison() if is_comparison else run.results())
        return
    show(comparison_document(run.comparison(), run.starts) if is_comparison else results_document(run.results()))
    if faults:
        say("", "Faults. A unit that is left with no legal order holds.", *(f"  {sentence}" for sentence in faults))


def _save_chart(results: SimulationResults, path: Path) -> None:
    from raspad.draw.chart import chart
    from raspad.draw.svg import to_png

    svg = chart(results)
    path.write_bytes(to_png(svg) if path.suffix.lower() == ".png" else svg.encode())


@contextmanager
def stopping_cleanly(keep: Path | None, budget: Budget | None) -> Iterator[Path | None]:
    """Yield the folder for the run's games. If the run stops, say why, and how to carry it on."""
    if budget:
        budget.on_warning = lambda words: say(words, aside=True)
    with keeping_paid_work(keep, budget) as folder:
        try:
            yield folder
        except KeyboardInterrupt:
            raise RaspadError(f"{INTERRUPTED}{_way_on(keep, folder, budget)}") from None
        except BrokenExecutor:
            died = "a process died in the middle of a game; --jobs 1 may show why"
            raise RaspadError(f"{died}{_way_on(keep, folder, budget)}") from None
        except RunStopped as stop:
            raise RaspadError(f"{stop}{_way_on(keep, folder, budget) if budget else ''}") from None
        except Exception:
            if budget and budget.spent and not keep:
                say(f"The run failed{_way_on(keep, folder, budget)}", aside=True)
            raise
    if budget:
        say(f"The run has spent {budget.spent:,} tokens.", aside=True)


def _way_on(keep: Path | None, folder: Path | None, budget: Budget | None) -> str:
    """Say how to carry a stopped run on, in words that follow a sentence with no full stop."""
    if not budget:
        return f". Its finished games are in {keep}, and the same command carries on from them" if keep else ""
    options = [f"--keep {shlex.quote(str(folder))}"] if budget.spent and not keep else []
    if budget.is_used_up:
        options.append(f"--tokens {2 * max(budget.limit, budget.spent)}")
    command = f"run the same command with {' '.join(options)}" if options else "run the same command again"
    kept = f"{budget.spent:,} tokens are spent, and their work is kept" if budget.spent else "No token was spent"
    return f".\n{kept}. To carry on, {command}"


@contextmanager
def _finishing_calls_on_ctrl_c(budget: Budget) -> Iterator[None]:
    """Make Ctrl-C stop the run once the calls that are being paid for have ended. A second one quits at once."""

    def stop(*_: object) -> None:
        signal.signal(signal.SIGINT, quit_now)
        budget.stop(INTERRUPTED)
        say("Stopping when the open calls have ended. Press Ctrl-C again to give them up.", aside=True)

    def quit_now(*_: object) -> None:
        Console(stderr=True).show_cursor()
        os._exit(1)  # an ordinary exit would wait for the games' threads; all else is already on disk

    usual = signal.signal(signal.SIGINT, stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
