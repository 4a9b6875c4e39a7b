"""Gives the standings year by year: as a document, as plain rows, and for a spreadsheet."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, NotRequired, TypedDict

from raspad.judge.situation import Situation
from raspad.model.phase import Phase
from raspad.model.variant import Variant
from raspad.report.layout import Document, Section, printable
from raspad.report.schema import ReportData, Standing
from raspad.report.sections import name, standings_section
from raspad.report.standings import standings

_STARTS_A_FORMULA = re.compile(r"\s*[=+\-@]")


class Year(NamedTuple):
    number: int
    after: Phase | None  # its last judged phase; none at the opening
    is_complete: bool
    standings: Sequence[Standing]
    players: Mapping[str, str]  # who played each power in it; empty if the game has no roster


class YearRow(TypedDict):
    year: int
    after: str
    power: str
    name: str
    player: NotRequired[str]
    vp: int
    centers: int
    units: int
    dp: NotRequired[int]
    favor: NotRequired[dict[str, int]]


def years(
    reports: Iterable[ReportData], now: Situation, players_in: Callable[[Phase], Mapping[str, str]] = lambda _: {}
) -> list[Year]:
    """List each year's standings, from its last report. Until there is a report, the first year has the opening's.

    `players_in` gives people's names in a phase, by power.
    """
    by_number = {}
    named: dict[int, list[Mapping[str, str]]] = {}
    for report in reports:
        phase = Phase.parse(report["phase"])
        is_complete = Phase.parse(report["next"]).year > phase.year or report["outcome"] is not None
        named.setdefault(phase.year, []).append(players_in(phase))
        by_number[phase.year] = Year(phase.year, phase, is_complete, report["standings"], _in_turn(named[phase.year]))
    return list(by_number.values()) or [Year(now.phase.year, None, False, standings(now), players_in(now.phase))]


def _in_turn(phases: Sequence[Mapping[str, str]]) -> dict[str, str]:
    """Name all who played each power in these phases, as in "Anna, then Marek"."""
    return {
        power: ", then ".join(dict.fromkeys(players[power] for players in phases if players[power]))
        for power in phases[0]
    }


def year_rows(variant: Variant, played: Sequence[Year]) -> list[YearRow]:
    """Make a row for each power in each year."""
    rows = []
    for year in played:
        for standing in year.standings:
            power = standing["power"]
            row = YearRow(
                year=year.number,
                after=str(year.after or ""),
                power=power,
                name=name(variant, power),
                vp=standing["vp"],
                centers=standing["centers"],
                units=standing["units"],
            )
            if variant.dp:
                row["dp"] = standing["dp"]
            if variant.favor_map:
                row["favor"] = dict(standing["favor"])
            if year.players:
                row["player"] = year.players.get(power, "")
            rows.append(row)
    return rows


def years_document(variant: Variant, played: Sequence[Year]) -> Document:
    sections = []
    earlier_vp: dict[str, int] = {}
    for year in played:
        table = standings_section(variant, year.standings)
        header = list(table.header)
        rows = [list(row) for row in table.rows]
        if earlier_vp:
            changes = [standing["vp"] - earlier_vp[standing["power"]] for standing in year.standings]
            _add_change_column(header, rows, changes)
        if year.players:
            header.append("Player")
            for row, standing in zip(rows, year.standings, strict=True):
                row.append(year.players.get(standing["power"], ""))
        sections.append(Section(_year_title(variant, year), rows, header))
        earlier_vp = {standing["power"]: standing["vp"] for standing in year.standings}
    return Document(f"{variant.name}: standings by year", sections)


def _add_change_column(header: list[str], rows: Sequence[list[str]], changes: Sequence[int]) -> None:
    heading, after_score = "+/-", 2
    header.insert(after_score, heading)
    for row, change in zip(rows, changes, strict=True):
        row.insert(after_score, f"{change:+}".rjust(len(heading)) if change else "")


def _year_title(variant: Variant, year: Year) -> str:
    if year.after is None:
        return f"{year.number}, at the opening"
    return str(year.number) if year.is_complete else f"{year.number}, after {variant.title(year.after)}"


def as_csv(rows: Sequence[YearRow]) -> bytes:
    table = [_cells(row) for row in rows]
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(map(spreadsheet_text, table[0]))
    writer.writerows(map(spreadsheet_text, cells.values()) for cells in table)
    text = file.getvalue()
    # Excel reads UTF-8 only after a byte-order mark. That upsets other programs, so it is added only when needed.
    return text.encode("ascii" if text.isascii() else "utf-8-sig", errors="replace")


def _cells(row: YearRow) -> dict[str, object]:
    cells: dict[str, object] = {}
    for column, value in row.items():
        if isinstance(value, dict):
            cells |= {f"{column}_{key}": figure for key, figure in value.items()}
        else:
            cells[column] = value
    return cells


def spreadsheet_text(cell: object) -> object:
    """Make a cell safe: it can send a terminal no escape code, and a spreadsheet will not run it as a formula."""
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return f"'{text}" if _STARTS_A_FORMULA.match(text) else text
