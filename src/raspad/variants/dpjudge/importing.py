"""Puts a map's parts together as a variant, and writes its folder."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit

from raspad.model.board import Board, Terrain
from raspad.model.errors import VariantError
from raspad.model.variant import Variant
from raspad.variants.board_data import read_board, standing_fault
from raspad.variants.build import FORMAT, build_variant
from raspad.variants.dpjudge.geography import Geography
from raspad.variants.dpjudge.lines import Remarks, in_order, read_lines
from raspad.variants.dpjudge.politics import MapPower, Politics
from raspad.variants.dpjudge.settings import Settings
from raspad.variants.faults import Faults, quoted
from raspad.variants.folder import make_empty_folder

Table = dict[str, Any]


class Imported(NamedTuple):
    variant: Variant
    departures: list[str]  # each with its file and line


def import_map(source: Path, target: Path) -> Imported:
    """Import a map file as a variant's folder. Nothing is written unless the result can be played."""
    remarks = Remarks()
    data = _translate(source, remarks)
    if remarks.faults:
        raise VariantError(*in_order(remarks.faults))
    departures = in_order(remarks.departures)
    if departures:
        data["note"] = "\n".join(["This variant departs from the DPjudge map it was made from.", "", *departures])
    try:
        variant = build_variant(data)
    except VariantError as error:
        raise VariantError(f"{source.name} makes a variant with these faults:", str(error)) from None
    make_empty_folder(target)
    board = data.pop("board")
    _write(target / "variant.toml", data, one_to_a_line=("minors",))
    _write(target / "board.toml", board, one_to_a_line=("provinces", "borders"))
    return Imported(variant, departures)


def _translate(source: Path, remarks: Remarks) -> Table:
    geography, settings = Geography(remarks), Settings(remarks)
    # Geography comes first, since a power's line is known by the places that it names.
    others = [line for line in read_lines(source) if not geography.take(line)]
    if not geography.places and not remarks.faults:
        raise VariantError(f"{source.name} is not a DPjudge map: it has no line like `LAND PAR ABUTS BRE BUR`")
    politics = Politics(geography.places, geography.closed, remarks)
    for line in others:
        if not settings.take(line) and not politics.take(line):
            remarks.depart(line, f"{quoted(' '.join(line.words))} is not understood, and is left out")

    provinces = geography.provinces()
    centers = _mark_centers(provinces, politics, remarks)
    board = {"provinces": provinces, "borders": geography.borders()}
    return {
        "format": FORMAT,
        "name": _title(source.stem.replace("_", " ")),
        "rules": settings.rules(len(centers)),
        **_powers(politics, read_board(board, Faults("board.toml")), remarks),
        "board": board,
    }


def _mark_centers(provinces: Mapping[str, Table], politics: Politics, remarks: Remarks) -> list[str]:
    marked = []
    for at in politics.centers & provinces.keys():
        if provinces[at]["terrain"] == Terrain.SEA:
            remarks.depart(politics.lines[at], f"{at} is a sea, so it is no supply centre")
        else:
            provinces[at]["vp"] = 1
            marked.append(at)
    return marked


def _powers(politics: Politics, board: Board, remarks: Remarks) -> Table:
    """Build the tables `[powers]` and `[minors]`."""
    players, minors = {}, {}
    for written, power in politics.powers.items():
        name = _title(written.lstrip("_")).replace("+", "").replace("_", " ")
        units = _units(power, board, remarks)
        if power.dummy:
            minors[name] = {"units": units}
            what = "its units hold and are rebuilt where they began, and its centres start unowned"
            remarks.depart(power.dummy, f"{name} is played as a minor: {what}")
        elif not power.homes:
            remarks.depart(power.line, f"{quoted(written)} has no home centre, so it is left out, with any units")
        else:
            players[re.sub(r"\W", "", name, flags=re.ASCII)] = _player(name, power, units, board)
    return {"powers": players, "minors": minors} if minors else {"powers": players}


def _player(name: str, power: MapPower, units: list[str], board: Board) -> Table:
    row: Table = {"name": name}
    if power.adjective and power.adjective.casefold() != name.casefold():
        row["aliases"] = [_title(power.adjective.replace("+", " "))]
    row["homes"] = sorted(board.vp.keys() & power.homes)
    if power.owns is not None:
        row["owns"] = sorted(board.vp.keys() & power.owns)
    return {**row, "units": units}


def _units(power: MapPower, board: Board, remarks: Remarks) -> list[str]:
    for label, line in power.units.values():
        if fault := standing_fault(board, label):
            remarks.fault(line, fault)
    return [label for label, _ in power.units.values()]


def _title(words: str) -> str:
    """Put a name in title case, unless it is already in mixed case."""
    return words.title() if words.isupper() or words.islower() else words


def _write(path: Path, data: Table, one_to_a_line: tuple[str, ...]) -> None:
    document = tomlkit.document()
    for key, value in sorted(data.items(), key=lambda item: isinstance(item[1], dict)):  # TOML wants tables last
        if key in one_to_a_line:
            value = {name: _inline(row) for name, row in value.items()}
        elif key == "note":
            value = tomlkit.string(value, multiline=True)
        document[key] = value
    path.write_text(tomlkit.dumps(document), encoding="utf-8")


def _inline(row: Table) -> object:
    table = tomlkit.inline_table()
    table.update(row)
    return table
