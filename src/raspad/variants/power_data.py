"""Validates a variant's players, nuclear powers and minors."""

import re
from collections.abc import Mapping

from raspad.model.board import KIND_NAMES, Board, province_of
from raspad.model.favor_map import FavorMap, Space, is_perimeter
from raspad.model.units import MINOR
from raspad.model.variant import Power
from raspad.variants.table import Table, suggest

SHADES = {"tan": "#e9d9b0", "bronze": "#d8b983", "chocolate": "#bb9470"}
PALETTE = ("#c8453c", "#2f5fa8", "#4f9a4a", "#d9a92c", "#8a56ac", "#2a9d9a", "#d0689e", "#6b6f76", "#8c8a3a")


def standing_fault(board: Board, label: str) -> str | None:
    """Why a unit written like `F StP/sc` cannot stand there, if it cannot."""
    kind, _, location = label.partition(" ")
    if kind not in ("A", "F", "W") or not location:
        return f"{label[:40]!r} is not a unit; write one like 'A {next(iter(board.provinces), 'War')}'"
    province = board.provinces.get(province_of(location))
    if province is None:
        return f"unknown province {location[:40]!r}{suggest(location, board.provinces)}"
    berths = province.berths(kind)
    if not berths:
        return f"{label}: no {KIND_NAMES[kind]} can stand in {province.name} ({province.terrain})"
    if location not in berths:
        return f"{label}: write {' or '.join(f'{kind} {at}' for at in berths)}"
    return None


def read_powers(top: Table, board: Board, favor_map: FavorMap | None) -> Mapping[str, Power]:
    powers: dict[str, Power] = {}
    claims: dict[tuple[str, str], str] = {}

    def claim(row: Table, key: str, place: str) -> None:
        if (key, place) in claims:
            row.fault(key, f"{place} is already taken by {claims[key, place]}")
        claims[key, place] = row.path.rstrip(".")

    def units(row: Table) -> tuple[str, ...]:
        good = []
        for label in row.words("units"):
            if fault := standing_fault(board, label):
                row.fault("units", fault)
            else:
                claim(row, "units", province_of(label[2:]))
                good.append(label)
        return tuple(good)

    def common(id_: str, row: Table, role: str) -> Power:
        if not re.fullmatch(r"[A-Za-z]\w{1,23}", id_, re.ASCII) or id_.casefold() in (MINOR, "none", "dp"):
            row.fault("", "a power's id is one word of 2 to 24 letters, and not 'minor', 'none' or 'DP'")
        if id_.casefold() in map(str.casefold, powers):
            row.fault("", "another power has this id")
        color = row.get("color", PALETTE[len(powers) % len(PALETTE)])
        if not re.fullmatch(r"#[0-9a-fA-F]{6}", color):
            row.fault("color", "must be written like '#c8453c'")
        territory = row.words("territory", board.provinces, "province")
        for province in territory:
            claim(row, "territory", province)
        return Power(id_, row.get("name", id_), role, color, row.words("aliases"), (), units(row), territory)

    for id_, row in top.tables("powers", required=True):
        homes = row.words("homes", board.provinces, "province")
        if not row.values.get("homes"):
            row.fault("homes", "a player needs at least one home centre")
        for home in homes:
            claim(row, "homes", home)
            if home not in board.vp:
                row.fault("homes", f"{home} is not a supply centre")
        embassies = row.words("embassies", favor_map.steps if favor_map else (), "Favor Map space")
        if favor_map and sorted(space[0] for space in embassies) != sorted(favor_map.slices):
            row.fault("embassies", f"needs one space in each of the slices {', '.join(favor_map.slices)}")
        for space in embassies:
            if not is_perimeter(space):
                claim(row, "embassies", space)
        if favor_map:
            embassies = tuple(sorted(map(Space, embassies), key=lambda space: favor_map.slices.index(space[0])))
        powers[id_] = common(id_, row, "player")._replace(homes=homes, embassies=embassies, dp=row.get("dp", 0))
    if len(powers) < 2:
        top.fault("powers", "a variant needs at least two players")

    nuclear = top.values["nuclear"] if isinstance(top.values.get("nuclear"), dict) else {}
    for id_, row in top.tables("nuclear"):
        power = powers[id_] = common(id_, row, "nuclear")._replace(
            slice=row.get("slice", "", favor_map.slices if favor_map else ("",), required=bool(favor_map)),
            called=row.get("called", str(row.values.get("name", id_))),
            mobile=row.get("mobile", False),
            barred=row.words("barred", board.provinces, "province"),
            spares=row.words("spares", nuclear, "nuclear power"),
            permits_for=row.words("permits_for", nuclear, "nuclear power"),
            also_angers=row.words("also_angers", nuclear, "nuclear power"),
        )
        if power.slice:
            claim(row, "slice", power.slice)
    for slice_ in favor_map.slices if favor_map else ():
        if ("slice", slice_) not in claims:
            top.fault("favor.slices", f"no nuclear power has the slice {slice_}")

    for name, row in top.tables("minors"):
        shade = SHADES[row.get("shade", "tan", SHADES)]
        power = Power(f"{MINOR}:{name}", name, MINOR, shade, units=units(row), paired=row.get("paired", False))
        if power.paired and (len(power.units) != 2 or not _side_by_side(board, *power.units)):
            row.fault("paired", "a paired minor needs two units that can support each other")
        powers[power.id] = power
    return powers


def _side_by_side(board: Board, one: str, other: str) -> bool:
    return all(province_of(b[2:]) in board.touch[a[0]][a[2:]] for a, b in ((one, other), (other, one)))
