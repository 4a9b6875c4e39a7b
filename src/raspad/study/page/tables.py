"""Lays a study's figures out as tables of plain text."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from raspad.bots.simulation.estimates import MeanEstimate, RateEstimate
from raspad.study.bot_figures import BotTable
from raspad.study.types import CenterShift, PowerFigures, Shift, Side, Study

SHADES = 4
MOST_SHIFTS = 12
LEAST_SHIFT = 0.1
MOST_NAMED = 3  # powers in one cell
NONE = "\N{EN DASH}"

Key = TypeVar("Key")


class Cell(NamedTuple):
    text: str
    note: str = ""  # in small type, under the text
    shade: int = 0  # up to SHADES


class Table(NamedTuple):
    """A table. The first column names each row."""

    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Cell]]]
    is_words: bool = False  # its cells are aligned as words, not as figures


def results(side: Side) -> Table:
    ranked = sorted(side.powers.items(), key=lambda item: (-item[1].wins["rate"], -item[1].vp["mean"]))
    rows = [(_name(side, power), [*_results(figures), Cell(str(figures.start_vp))]) for power, figures in ranked]
    return Table(["Power", "Wins", "Survives", "VP at the end", "VP at the start"], rows)  # a phone hides the last


def _results(figures: PowerFigures) -> list[Cell]:
    return [_rate(figures.wins), _rate(figures.survival), _mean(figures.vp)]


def _rate(rate: RateEstimate) -> Cell:
    return Cell(f"{rate['rate']:.0%}", f"{rate['low'] * 100:.0f} to {rate['high']:.0%}")


def _mean(mean: MeanEstimate) -> Cell:
    return Cell(f"{mean['mean']:.1f}", "" if mean["low"] is None else f"{mean['low']:.1f} to {mean['high']:.1f}")


def bots(table: BotTable) -> Table:
    rows = [(label, [Cell(*figure) for figure in figures]) for label, figures in table.rows.items()]
    return Table(["Figure", *table.bots], rows)


def differences(study: Study) -> Table:
    rows = []
    for power, shift in sorted(study.differences.items(), key=lambda item: -item[1].vp.mean):
        cells = [_shift(shift.wins, 100, 0), _shift(shift.survival, 100, 0), _shift(shift.vp, 1, 1)]
        rows.append((_name(study.sides[-1], power), cells))
    return Table(["Power", "Wins, in points", "Survival, in points", "VP at the end"], rows)


def _shift(shift: Shift, scale: int, digits: int) -> Cell:
    size = round(shift.mean * scale, digits)
    words = f"{size:+.{digits}f}".replace("-", "\N{MINUS SIGN}") if size else "0"
    return Cell(words, "real", SHADES) if shift.real else Cell(words)


def largest_shifts(study: Study) -> list[CenterShift]:
    """Choose the centres whose last holder differs most between the sides."""
    return [shift for shift in study.center_shifts if round(shift.gain, 2) >= LEAST_SHIFT][:MOST_SHIFTS]


def center_shifts(study: Study) -> Table:
    a, b = study.sides
    rows = []
    for shift in largest_shifts(study):
        board = (b if shift.province in b.variant.board.provinces else a).variant.board
        gain = f"{_name(b, shift.gainer)} +{shift.gain * 100:.0f}"
        loss = f"{_name(a, shift.loser)} \N{MINUS SIGN}{shift.loss * 100:.0f}" if shift.loser else NONE
        rows.append((board.name(shift.province), [Cell(gain), Cell(loss)]))
    return Table(["Centre", "Held more often by", "Held less often by"], rows, is_words=True)


def vp_by_year(side: Side) -> Table:
    rows = [(_name(side, id_), [Cell(f"{vp:.1f}") for vp in power.vp_by_year]) for id_, power in side.powers.items()]
    return Table(["Power", *map(str, side.years)], rows)


def centers(side: Side) -> Table:
    rows = []
    for center, figures in side.centers.items():
        owner = side.start.centers.get(center)
        cells = [
            _name(side, owner) if owner else NONE,
            _shares(side, figures.first_taker),
            NONE if figures.mean_year is None else str(round(figures.mean_year)),
            _shares(side, figures.holder),
            f"{figures.captures:.1f}",
        ]
        rows.append((side.variant.board.name(center), [Cell(words) for words in cells]))
    columns = ["Centre", "Starts with", "First taken by", "Mean year", "Held at the end by", "Captures a game"]
    return Table(columns, sorted(rows), is_words=True)


def _shares(side: Side, shares: Mapping[str, float]) -> str:
    return ", ".join(f"{_name(side, power)} {share:.0%}" for power, share in list(shares.items())[:MOST_NAMED]) or NONE


def provinces(side: Side) -> Table:
    rows = []
    for province in sorted(side.entered, key=lambda id_: (-side.fights.get(id_, 0), -side.entered[id_])):
        cells = [Cell(f"{side.fights.get(province, 0):.1f}"), Cell(f"{side.entered[province]:.0%}")]
        rows.append((side.variant.board.name(province), cells))
    return Table(["Province", "Fights a game", "Games with a player's unit there"], rows)


def eliminations(side: Side) -> Table:
    """Count the games in which each power (a row) was put out by each other (a column)."""
    counts: dict[str, dict[str | None, float]] = {}
    for (by, victim), games in side.eliminations.items():
        counts.setdefault(victim, {})[by] = games
    takers = {by for by, _ in side.eliminations}
    columns = {by: _name(side, by) if by else "Nobody" for by in (*side.powers, None) if by in takers}
    return _grid(side, "Put out", columns, counts, "{:.0f}")


def kicks(side: Side) -> Table:
    """Give the times a game that each power (a row) is kicked in each nuclear power's slice (a column)."""
    columns = {slice_: host.name for slice_, host in side.variant.by_slice.items()}
    kicked = {power: figures.kicks for power, figures in side.powers.items() if any(figures.kicks.values())}
    return _grid(side, "Kicked", columns, kicked, "{:.2f}")


def votes(side: Side) -> Table:
    """Give the DP a game that each neutral (a row) gets from each player (a column)."""
    return _grid(side, "Neutral", {power: _name(side, power) for power in side.powers}, side.votes, "{:.1f}")


def _grid(
    side: Side, corner: str, columns: Mapping[Key, str], values: Mapping[str, Mapping[Key, float]], form: str
) -> Table:
    """Lay out a figure for each power and column, shaded by its size. The row with the largest total is first."""
    largest = max((value for row in values.values() for value in row.values()), default=0)

    def cell(value: float) -> Cell:
        return Cell(form.format(value), shade=math.ceil(SHADES * (value / largest))) if value else Cell("")

    rows = []
    for power, row in sorted(values.items(), key=lambda item: -sum(item[1].values())):
        total = Cell(form.format(sum(row.values())))
        rows.append((_name(side, power), [total, *(cell(row.get(column, 0)) for column in columns)]))
    return Table([corner, "In all", *columns.values()], rows)


def _name(side: Side, power: str) -> str:
    return side.variant.power(power).name
