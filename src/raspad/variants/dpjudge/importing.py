"""Puts a map's parts together as a variant, and writes its folder."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit

from raspad.model.board import Board, Terrain
from raspad.model.errors import VariantError
from raspad.model.variant import Variant
from raspad.variants.board_data import read_board, standing_fault
from raspad.variants.build import FORMAT, build_variant
from raspad.variants.dpjudge.codes import Codes
from raspad.variants.dpjudge.geography import Geography
from raspad.variants.dpjudge.lines import Remarks, in_order, read_lines
from raspad.variants.dpjudge.politics import MapPower, Politics
from raspad.variants.dpjudge.settings import Settings
from raspad.variants.faults import Faults, quoted
from raspad.variants.folder import make_empty_folder

NOTES_FILE = "import-notes.txt"  # for the designer; a variant's `note` is for the players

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
    try:
        variant = build_variant(data)
    except VariantError as error:
        raise VariantError(f"{source.name} makes a variant with these faults:", str(error)) from None
    make_empty_folder(target)
    board = data.pop("board")
    _write(target / "variant.toml", data, one_to_a_line=("minors",))
    _write(target / "board.toml", board, one_to_a_line=("provinces", "borders"))
    departures = in_order(remarks.departures)
    if departures:
        notes = [f"This variant departs from {source.name} here:", "", *departures, ""]
        (target / NOTES_FILE).write_text("\n".join(notes), encoding="utf-8")
    return Imported(variant, departures)


def _translate(source: Path, remarks: Remarks) -> Table:
    lines = read_lines(source, remarks)
    codes = Codes(lines, remarks)
    geography, settings = Geography(codes, remarks), Settings(remarks)
    # Geography comes first, since a power's line is known by the places that it names.
    others = [line for line in lines if not geography.take(line)]
    if not geography.places and not remarks.faults:
        raise VariantError(f"{source.name} is not a DPjudge map: it has no line like `LAND PAR ABUTS BRE BUR`")
    politics = Politics(geography.places, geography.closed, codes, remarks)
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
    players: Table = {}
    minors: Table = {}
    homeless = []
    for written, power in sorted(politics.powers.items(), key=lambda item: item[1].line.position):
        name = _title(written.lstrip("_")).replace("+", "").replace("_", " ")
        id_ = re.sub(r"\W", "", unicodedata.normalize("NFKD", name), flags=re.ASCII)
        units = _units(power, board, remarks)
        if power.dummy:
            _add_minors(minors, name, power, board)
            what = "each of its units is a minor, which holds and is rebuilt where it began"
            if not units:
                what = "it has no units and builds none"
            remarks.depart(power.dummy, f"{name} has no player: {what}, and its centres start unowned")
        elif not power.homes:
            homeless.append((power.line, quoted(written)))
        elif id_ in players:
            remarks.fault(power.line, f"{quoted(written)} is too like another power's name")
        else:
            players[id_] = _player(name, power, units, board)
    for line, written in homeless:
        if len(players) >= 2:
            remarks.depart(line, f"{written} has no home centre, so it is left out, with any units")
        else:
            remarks.fault(line, "this power has no home centre, and a variant needs at least two players that have one")
    return {"powers": players, "minors": minors} if minors else {"powers": players}


def _add_minors(minors: Table, name: str, dummy: MapPower, board: Board) -> None:
    """Make a minor of each of a dummy's units, since an attack on a minor voids the attacker's votes on all of it."""
    for at, (label, _) in dummy.units.items():
        own = name if len(dummy.units) == 1 or at not in board.provinces else board.name(at)
        minors[f"{own} ({at})" if own in minors else own] = {"units": [label]}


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
    """Write a TOML file. Long tables are joined by hand, since tomlkit searches a table for each row that it adds."""
    parts = [tomlkit.dumps({key: value for key, value in data.items() if key not in one_to_a_line})]
    for key in filter(data.__contains__, one_to_a_line):
        parts.append(f"[{key}]\n" + "".join(f"{_pair(name, row)}\n" for name, row in data[key].items()))
    path.write_text("\n".join(filter(None, parts)), encoding="utf-8")


def _pair(key: str, value: object) -> str:
    if isinstance(value, dict):
        written = "{ " + ", ".join(_pair(*item) for item in value.items()) + " }"
    else:
        written = tomlkit.item(value).as_string()
    return f"{tomlkit.key(key).as_string()} = {written}"
