"""Formats a simulation's results as tables to read, and its games as rows for a spreadsheet."""

import csv
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from raspad.bots.simulation import Comparison, Ending, SimulationResults
from raspad.bots.simulation.differences import Measure
from raspad.bots.simulation.estimates import MeanEstimate, RateEstimate
from raspad.game import Game
from raspad.model.variant import Variant
from raspad.report.layout import Document, Section
from raspad.report.sections import prose
from raspad.report.years import spreadsheet_text
from raspad.study import Study
from raspad.study.bot_figures import bot_table
from raspad.study.changes import Start, changes_between, headings

COLUMNS = ("Power", "Wins", "Survival", "Mean VP")
CAUTION = "Brackets are 95% intervals. These are figures about bots, not people."
SOME_ARE_REAL = "A * marks a difference that is real, after allowing for the number of figures. The rest may be chance."
NONE_IS_REAL = "After allowing for the number of figures, every one of these differences may be chance."
MOST_CHANGES = 12
WIDEST_HEADINGS = 50  # longer names of bots go above their table, which would otherwise wrap


def results_document(results: SimulationResults) -> Document:
    summary = Section("", prose(f"{_summary(results)} {CAUTION}"))
    setting = _setting(results["variant"], results["rules"], results["start"])
    return Document(f"{setting}, seed {results['seed']}", [_table("", results), summary, *_bots(results)])


def comparison_document(comparison: Comparison, starts: Mapping[str, Game]) -> Document:
    """Lay out what differs between the two `starts`, each side's results, and B less A."""
    a, b = comparison["a"], comparison["b"]
    sides = [Start(starts[side].variant, starts[side].position) for side in ("a", "b")]
    changes = changes_between(*sides)
    texts = [change.text for change in changes[:MOST_CHANGES]] or ["The two sides start alike."]
    if len(changes) > MOST_CHANGES:
        texts.append(f"There are {len(changes):,} changes in all, which --report lists.")
    sections = [Section("What differs", [line for text in texts for line in prose(text)])]
    shared = {rule: value for rule, value in a["rules"].items() if b["rules"].get(rule) == value}
    for heading, results in zip(headings(sides, changes), (a, b), strict=True):
        sections += [
            _table(_setting(heading, shared, results["start"]), results),
            Section("", prose(_summary(results))),
            *_bots(results),
        ]
    return Document(f"{a['games']} pairs of games, seed {a['seed']}", [*sections, *_differences(comparison)])


def _differences(comparison: Comparison) -> list[Section]:
    """Lay out B less A. It has no intervals: among so many, some would leave out zero by chance."""
    a, b, differences = comparison["a"], comparison["b"], comparison["differences"]
    real = {(figure["measure"], figure["power"]) for figure in differences["real"]}

    def change(estimate: MeanEstimate, style: str, measure: Measure, power: str | None = None) -> str:
        return f"{estimate['mean']:+z{style}}{' *' if (measure, power) in real else ''}"

    rows = [
        (
            a["powers"][power]["name"],
            change(row["wins"], ".0%", Measure.WINS, power),
            change(row["survival"], ".0%", Measure.SURVIVAL, power),
            change(row["vp"], ".1f", Measure.VP, power),
        )
        for power, row in differences["powers"].items()
    ]
    sentences = [
        f"Games won: {change(differences['won'], '.0%', Measure.WON)}.",
        f"Years played: {change(differences['years'], '.1f', Measure.YEARS)}.",
    ]
    if share := differences["challenger_share"]:
        sentences.append(f"The challenger's share: {change(share, '.2f', Measure.CHALLENGER_SHARE)}.")
    if unmatched := sorted(a["powers"].keys() ^ b["powers"].keys()):
        sentences.append(f"In only one of the two, and so not compared: {', '.join(unmatched)}.")
    sentences += [SOME_ARE_REAL if real else NONE_IS_REAL, CAUTION]
    return [Section("B less A", rows, COLUMNS), Section("", prose(" ".join(sentences)))]


def findings_document(study: Study) -> Document:
    """Lay out what a study concludes."""
    parts = {
        "Findings": [f"{finding.text} {finding.why} {finding.check}" for finding in study.findings],
        "Where the bots differ": list(study.disagreements),
        "Not settled": [finding.text for finding in study.unsettled],
    }
    sections = [
        Section(title, [line for text in texts for line in [*prose(" ".join(text.split())), ("",)]][:-1])
        for title, texts in parts.items()
        if texts
    ]
    return Document("", [Section("", prose(f"{study.headline} {study.caution}".rstrip())), *sections])


def _setting(heading: str, rules: Mapping[str, object], start: str) -> str:
    return ", ".join([heading, *(f"{rule}={value}" for rule, value in rules.items()), f"from {start}"])


def _table(title: str, results: SimulationResults) -> Section:
    ranked = sorted(results["powers"].values(), key=lambda row: (row["wins"]["rate"], row["vp"]["mean"]), reverse=True)
    rows = [(row["name"], _rate(row["wins"]), _rate(row["survival"]), _mean(row["vp"], 1)) for row in ranked]
    return Section(title, rows, COLUMNS)


def _bots(results: SimulationResults) -> list[Section]:
    table = bot_table(results)
    rows = [
        (label, *(f"{figure.text} ({figure.note})" if figure.note else figure.text for figure in figures))
        for label, figures in table.rows.items()
    ]
    if not rows:
        return []
    notes = [Section("", prose(" ".join(table.notes)))] if table.notes else []
    if len("".join(table.bots)) > WIDEST_HEADINGS:
        names = Section("", [(bot,) for bot in table.bots])
        return [names, Section("", rows, ("", *map(str.capitalize, results["bots"]))), *notes]
    return [Section("", rows, ("", *table.bots)), *notes]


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
