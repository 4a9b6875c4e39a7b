"""Formats a simulation's results as tables to read, and its games as rows for a spreadsheet."""

import csv
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from raspad.bots.simulation import Comparison, Ending, SimulationResults
from raspad.bots.simulation.estimates import MeanEstimate, RateEstimate
from raspad.model.variant import Variant
from raspad.report.layout import Document, Section
from raspad.report.sections import prose
from raspad.report.years import spreadsheet_text

COLUMNS = ("Power", "Wins", "Survival", "Mean VP")
CAUTION = "Brackets are 95% intervals. These are figures about bots, not people."


def results_document(results: SimulationResults) -> Document:
    summary = Section("", prose(f"{_summary(results)} {CAUTION}"))
    return Document(f"{_setting(results)}, seed {results['seed']}", [_table("", results), summary])


def comparison_document(comparison: Comparison) -> Document:
    a, b, differences = comparison["a"], comparison["b"], comparison["differences"]
    sections = []
    for side, results in (("A", a), ("B", b)):
        sections += [_table(f"{side}: {_setting(results)}", results), Section("", prose(_summary(results)))]
    rows = [
        (
            a["powers"][power]["name"],
            _change(row["wins"], ".0%"),
            _change(row["survival"], ".0%"),
            _change(row["vp"], ".1f"),
        )
        for power, row in differences["powers"].items()
    ]
    sentences = [
        f"Games won: {_change(differences['won'], '.0%')}.",
        f"Years played: {_change(differences['years'], '.1f')}.",
    ]
    if share := differences["challenger_share"]:
        sentences.append(f"The challenger's share: {_change(share, '.2f')}.")
    if unmatched := sorted(a["powers"].keys() ^ b["powers"].keys()):
        sentences.append(f"In only one of the two, and so not compared: {', '.join(unmatched)}.")
    sections += [Section("B less A", rows, COLUMNS), Section("", prose(" ".join([*sentences, CAUTION])))]
    return Document(f"{a['games']} pairs of games, seed {a['seed']}", sections)


def _setting(results: SimulationResults) -> str:
    rules = [f"{rule}={value}" for rule, value in results["rules"].items()]
    return ", ".join([results["variant"], *rules, f"from {results['start']}"])


def _table(title: str, results: SimulationResults) -> Section:
    ranked = sorted(results["powers"].values(), key=lambda row: (row["wins"]["rate"], row["vp"]["mean"]), reverse=True)
    rows = [(row["name"], _rate(row["wins"]), _rate(row["survival"]), _mean(row["vp"], 1)) for row in ranked]
    return Section(title, rows, COLUMNS)


def _summary(results: SimulationResults) -> str:
    won = f"{results['won']['count']} of {results['games']} games were won within {results['years']} years"
    median = results["median_years_to_win"]
    sentences = [f"{won}, in a median of {median:g}." if median else f"{won}."]
    wins, share = results["challenger_wins"], results["challenger_share"]
    if wins and share:
        sentences.append(f"The challenger won {_rate(wins).strip()}, and its share was {_mean(share, 2)}.")
    return " ".join(sentences)


def _rate(estimate: RateEstimate) -> str:
    return f"{estimate['rate']:>4.0%} ({estimate['low']:.0%}-{estimate['high']:.0%})"


def _mean(estimate: MeanEstimate, digits: int) -> str:
    mean = f"{estimate['mean']:>4.{digits}f}"
    if estimate["low"] is None:
        return mean
    return f"{mean} ({estimate['low']:.{digits}f}-{estimate['high']:.{digits}f})"


def _change(estimate: MeanEstimate, style: str) -> str:
    mean = f"{estimate['mean']:+z{style}}"
    if estimate["low"] is None:
        return mean
    return f"{mean} ({estimate['low']:+z{style}} to {estimate['high']:+z{style}})"


class GameRows:
    """Writes each game as it ends, so that an interrupted run keeps what it has played."""

    def __init__(self, file: TextIO, variants: Mapping[str, Variant], seed: int) -> None:
        self._file, self._variants, self._seed = file, variants, seed
        self._writer = csv.writer(file)
        self._powers = list(dict.fromkeys(power for variant in variants.values() for power in variant.players))
        columns = ["side", "variant", "seed", "game", "winner", "years", "challenger", "challenger_share"]
        self._writer.writerow([*columns, *(f"vp_{power}" for power in self._powers)])

    def add(self, side: str, ending: Ending) -> None:
        variant = self._variants[side]
        share = None if ending.challenger_share is None else round(ending.challenger_share, 6)
        cells = [side, variant.name, self._seed, ending.number, ending.winner, ending.years, ending.challenger, share]
        cells += [ending.vp.get(power, 0) if power in variant.players else None for power in self._powers]
        self._writer.writerow(map(spreadsheet_text, cells))
        self._file.flush()


@contextmanager
def game_rows(path: Path, variants: Mapping[str, Variant], seed: int) -> Iterator[GameRows]:
    names = [name for variant in variants.values() for name in (variant.name, *variant.players)]
    # Excel reads UTF-8 only after a byte-order mark. That upsets other programs, so it is added only when needed.
    encoding = "ascii" if all(name.isascii() for name in names) else "utf-8-sig"
    with path.open("w", encoding=encoding, newline="") as file:
        yield GameRows(file, variants, seed)
