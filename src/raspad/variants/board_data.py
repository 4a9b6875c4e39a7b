"""Validates a board's provinces and borders, and applies a GM's corrections to them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from raspad.model.board import Basis, Board, Border, Passage, Province, Terrain, province_of
from raspad.model.errors import RaspadError
from raspad.model.units import FLEET, UnitKind
from raspad.variants.faults import Faults, check_characters, quoted, suggest
from raspad.variants.fitting import fit
from raspad.variants.shapes import BoardShape, BorderShape, ProvinceShape

PROVINCE_ID = re.compile(r"[A-Za-z]{2}[A-Za-z0-9]{0,6}")
PROVINCE_ID_RULE = "an id is 2 to 8 letters or digits, and starts with two letters"
_ADDITION = re.compile(r"add (?P<a>[\w/]+)-(?P<b>[\w/]+) (?P<by>army|fleet|both)")
_REMOVAL = re.compile(r"remove (?P<a>[\w/]+)-(?P<b>[\w/]+)")
_BOARD_UNITS = (UnitKind.ARMY, UnitKind.FLEET, UnitKind.WING)


class AlreadySoError(RaspadError):
    """A correction asks for what the board has already."""


def read_board(data: Mapping[str, Any], faults: Faults) -> Board:
    check_characters(data, faults)
    board = fit(data, BoardShape, faults)
    provinces = _read_provinces(board.provinces, faults.at("provinces"))
    borders = _read_borders(board.borders, provinces, faults.at("borders"))
    for pair in board.doubtful:
        a, _, b = pair.partition("-")
        if a not in provinces or b not in provinces:
            faults.at("doubtful").add(f"{quoted(pair)} is not two provinces joined by a hyphen")
    return Board.of(provinces.values(), borders)


def _read_provinces(rows: Mapping[str, ProvinceShape], faults: Faults) -> dict[str, Province]:
    provinces = {}
    folded_ids = set()
    for id_, row in rows.items():
        if not PROVINCE_ID.fullmatch(id_):
            faults.at(id_).add(PROVINCE_ID_RULE)
        if id_.casefold() in folded_ids:
            faults.at(id_).add("differs from another province's id only by case")
        if row.coasts and row.terrain != Terrain.COAST:
            faults.at(id_, "coasts").add("only a coastal province can have split coasts")
        if row.vp and row.terrain == Terrain.SEA:
            faults.at(id_, "vp").add("a sea cannot be a supply centre")
        folded_ids.add(id_.casefold())
        provinces[id_] = Province(
            id=id_,
            name=row.name or id_,
            terrain=row.terrain,
            vp=row.vp,
            oil=row.oil,
            coasts=row.coasts,
            aliases=row.aliases,
        )
    return provinces


def _read_borders(rows: Mapping[str, BorderShape], provinces: Mapping[str, Province], faults: Faults) -> list[Border]:
    borders: dict[frozenset[str], Border] = {}
    for key, row in rows.items():
        border = border_of(key, row)
        reasons = list(border_faults(border, provinces))
        if border.places in borders:
            reasons.append("is listed twice")
        for reason in reasons:
            faults.at(key).add(reason)
        if not reasons:
            borders[border.places] = border
    return list(borders.values())


def border_of(key: str, row: BorderShape) -> Border:
    a, _, b = key.partition("-")
    basis = Basis(row.basis) if row.basis else Basis.UNSTATED
    return Border(a, b, row.by, crossing=row.crossing, basis=basis, section=row.section)


def border_faults(border: Border, provinces: Mapping[str, Province]) -> Iterator[str]:
    if not border.b:
        yield "name a border as two provinces joined by a hyphen"
        return
    if len(border.ends) == 1:
        yield "a province cannot border itself"
    for_armies = border.by != Passage.FLEET
    for_fleets = border.by != Passage.ARMY
    for end in (border.a, border.b):
        province = provinces.get(province_of(end))
        if province is None:
            yield f"unknown province {quoted(end)}{suggest(end, provinces)}"
        elif for_armies and province.terrain == Terrain.SEA:
            yield f"an army cannot cross into {province.name}, a sea"
        elif for_fleets and province.terrain == Terrain.INLAND:
            yield f"a fleet cannot cross into {province.name}, which is inland"
        elif for_fleets and end not in province.berths(FLEET):
            yield f"a fleet border must name {' or '.join(province.berths(FLEET))}"
        elif end != province.id and end not in province.berths(FLEET):
            yield f"{province.name} has no such coast as {end}"


def standing_fault(board: Board, label: str) -> str | None:
    """Say why a unit written like `F StP/sc` cannot stand there, if it cannot."""
    letter, _, location = label.partition(" ")
    if letter not in _BOARD_UNITS or not location:
        example = next(iter(board.provinces), "War")
        return f"{quoted(label)} is not a unit; write one like 'A {example}'"
    province = board.provinces.get(province_of(location))
    if province is None:
        return f"unknown province {quoted(location)}{suggest(location, board.provinces)}"
    kind = UnitKind(letter)
    berths = province.berths(kind)
    if not berths:
        return f"{label}: no {kind.noun} can stand in {province.name} ({province.terrain})"
    if location not in berths:
        labels = [f"{kind} {berth}" for berth in berths]
        return f"{label}: write {' or '.join(labels)}"
    return None


def corrected(board: Board, corrections: Iterable[str]) -> Board:
    """Apply corrections in their stored form: `add Inc-Tbz army` or `remove Gda-War`."""
    borders = list(board.borders)
    for correction in corrections:
        if found := _ADDITION.fullmatch(correction):
            border = Border(found["a"], found["b"], Passage(found["by"]), basis=Basis.CORRECTED)
            borders = _with_border(borders, _as_designed(border, board), board.provinces)
        elif found := _REMOVAL.fullmatch(correction):
            borders = _without_border(borders, found["a"], found["b"])
        else:
            raise RaspadError(f"{quoted(correction)} is not a border correction")
    return Board.of(board.provinces.values(), borders)


def _as_designed(new: Border, board: Board) -> Border:
    """Return the board's own border if the new one is the same, so that a restored border is not a correction."""
    return next((old for old in board.borders if old.places == new.places and old.by == new.by), new)


def _with_border(borders: list[Border], new: Border, provinces: Mapping[str, Province]) -> list[Border]:
    """Add a border. It replaces one between the same places that other kinds of unit cross."""
    if fault := next(border_faults(new, provinces), None):
        raise RaspadError(f"cannot add the border {new.a}-{new.b}: {fault}")
    replaced = [border for border in borders if border.places == new.places]
    if any(border.by == new.by for border in replaced):
        raise AlreadySoError(f"{new.a} already borders {new.b}")
    kept = [border for border in borders if border not in replaced]
    return [*kept, new]


def _without_border(borders: list[Border], a: str, b: str) -> list[Border]:
    """Remove a border. Naming a province with split coasts removes the border on each of them."""
    kept = [border for border in borders if {a, b} not in (border.ends, border.places)]
    if len(kept) == len(borders):
        raise AlreadySoError(f"there is no border {a}-{b} to remove")
    return kept
