"""Validates a board's provinces and borders, and applies a GM's corrections to them."""

import re
from collections.abc import Iterable, Mapping

from raspad.model.board import Board, Border, Province, province_of
from raspad.model.errors import RaspadError
from raspad.variants.table import Table, suggest

TERRAINS = ("inland", "coast", "sea", "hybrid")
CROSSERS = ("army", "fleet", "both")
BASES = ("stated", "inferred", "geography", "judged")
COASTS = ("nc", "sc", "ec", "wc")
CORRECTED = "corrected"


def read_board(table: Table) -> Board:
    provinces: dict[str, Province] = {}
    for id_, row in table.tables("provinces", required=True):
        if not re.fullmatch(r"[A-Za-z]{2}[A-Za-z0-9]{0,6}", id_):
            row.fault("", "an id is 2 to 8 letters or digits, and starts with two letters")
        if id_.casefold() in map(str.casefold, provinces):
            row.fault("", "differs from another province's id only by case")
        province = provinces[id_] = Province(
            id_,
            row.get("name", id_),
            row.get("terrain", "coast", TERRAINS, required=True),
            row.get("vp", 0),
            row.get("oil", False),
            row.words("coasts", COASTS, "coast"),
            row.words("aliases"),
        )
        if province.coasts and province.terrain != "coast":
            row.fault("coasts", "only a coastal province can have split coasts")
        if province.vp and province.terrain == "sea":
            row.fault("vp", "a sea cannot be a supply centre")
    borders: dict[frozenset[str], Border] = {}
    for key, row in table.tables("borders", required=True):
        a, _, b = key.partition("-")
        by = row.get("by", "", CROSSERS, required=True)
        border = Border(a, b, by, row.get("crossing", False), row.get("basis", "", BASES), row.get("section", ""))
        faults = list(border_faults(border, provinces))
        if frozenset((a, b)) in borders:
            faults.append("is listed twice")
        for fault in faults:
            row.fault("", fault)
        if by and not faults:
            borders[frozenset((a, b))] = border
    for key in table.words("doubtful"):
        if key.count("-") != 1 or not set(key.split("-")) <= set(provinces):
            table.fault("doubtful", f"{key!r} is not two provinces joined by a hyphen")
    table.close()
    return Board.of(provinces.values(), borders.values())


def border_faults(border: Border, provinces: Mapping[str, Province]) -> Iterable[str]:
    if not border.b:
        yield "name a border as two provinces joined by a hyphen"
        return
    if len(border.ends) == 1:
        yield "a province cannot border itself"
    for end in (border.a, border.b):
        province = provinces.get(province_of(end))
        if province is None:
            yield f"unknown province {end!r}{suggest(end, provinces)}"
        elif border.by in ("army", "both") and province.terrain == "sea":
            yield f"an army cannot cross into {province.name}, a sea"
        elif border.by in ("fleet", "both") and province.terrain == "inland":
            yield f"a fleet cannot cross into {province.name}, which is inland"
        elif border.by in ("fleet", "both") and end not in province.berths("F"):
            yield f"a fleet border must name {' or '.join(province.berths('F'))}"
        elif end != province.id and end not in province.berths("F"):
            yield f"{province.name} has no such coast as {end}"


def corrected(board: Board, corrections: Iterable[str]) -> Board:
    """Apply corrections in their stored form: `add Inc-Tbz army` or `remove Gda-War`."""
    borders = list(board.borders)
    for correction in corrections:
        found = re.fullmatch(r"add ([\w/]+)-([\w/]+) (army|fleet|both)|remove ([\w/]+)-([\w/]+)", correction)
        if not found:
            raise RaspadError(f"{correction[:60]!r} is not a border correction")
        if found[1]:
            border = Border(found[1], found[2], found[3], basis=CORRECTED)
            for fault in border_faults(border, board.provinces):
                raise RaspadError(f"cannot add the border {border.a}-{border.b}: {fault}")
            same = [b for b in borders if {b.a, b.b} == {border.a, border.b}]
            if same and same[0].by == border.by:
                raise RaspadError(f"{border.a} already borders {border.b}")
            borders = [b for b in borders if b not in same] + [border]
        else:
            ends = {found[4], found[5]}
            kept = [b for b in borders if ends not in (b.ends, {b.a, b.b})]
            if len(kept) == len(borders):
                raise RaspadError(f"there is no border {found[4]}-{found[5]} to remove")
            borders = kept
    return Board.of(board.provinces.values(), borders)
