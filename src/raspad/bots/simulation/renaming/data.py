"""Writes a variant's data, and a position, under invented names.

Each table is built from the keys that are known to be safe, so a designer's own words never get through. Lists and
tables are sorted afresh, since their real order would be a clue.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from raspad.bots.simulation.renaming.names import InventedNames
from raspad.model.frozen import thaw
from raspad.model.position import Position
from raspad.model.rules import in_tie_order
from raspad.model.units import MINOR
from raspad.model.variant import Power, Variant
from raspad.variants import build_variant
from raspad.variants.folder import BUILT_IN, bundled_outlines
from raspad.variants.position_data import read_position

Table = dict[str, Any]

TITLE = "A renamed variant"
_BORDER = re.compile(r"[\w/]+-[\w/]+")


def renamed_variant(real: Variant, names: InventedNames) -> Variant:
    data = thaw(real.data)
    renamed: Table = _only(data, "format", "credit", "dp", "favor") | {  # a licence may ask for the credit
        "name": TITLE,
        "rules": data.get("rules", {}) | _tie_orders(real, names),
        "board": _board(data["board"], names),
        "powers": _by_name({names.powers[id_]: _player(real.powers[id_], names) for id_ in real.players}),
        "nuclear": _by_name({names.powers[power.id]: _nuclear(power, names) for power in real.nuclear}),
        "minors": _minors(data.get("minors", {}), names),
        "setups": {count: _setup(setup, names) for count, setup in data.get("setups", {}).items()},
    }
    if real.favor_map:
        renamed["favor"]["slices"] = [names.slices[slice_] for slice_ in real.favor_map.slices]
    if real.picture:  # without its image, which has the real names on it
        renamed["picture"] = {"points": _by_name({names.place(at): xy for at, xy in real.picture.points.items()})}
    outlines = data.get("outlines")
    if isinstance(outlines, str):
        outlines = bundled_outlines(outlines) if outlines in BUILT_IN.values() else None
    if outlines and outlines["provinces"].keys() <= names.provinces.keys():
        renamed["outlines"] = _outlines(outlines, names)
    corrections = [_BORDER.sub(lambda ends: names.border(ends[0]), line) for line in real.corrections]
    return build_variant(renamed, real.house, corrections)


def renamed_position(real: Position, names: InventedNames, variant: Variant) -> Position:
    data = real.to_dict()
    sides = {**names.powers, MINOR: MINOR}

    def by_power(table: Mapping[str, list[str]], rename: Callable[[str], str]) -> Table:
        return _by_name({sides[power]: _each(rename, items) for power, items in table.items()})

    def retreats(options: Mapping[str, list[str]]) -> Table:
        return _by_name({names.unit(label): _each(names.place, places) for label, places in options.items()})

    renamed = {
        "phase": data["phase"],
        "units": by_power(data["units"], names.unit),
        "dislodged": _by_name({sides[power]: retreats(options) for power, options in data["dislodged"].items()}),
        "centers": by_power(data["centers"], names.place),
        "embassies": by_power(data["embassies"], names.space),
        "built": by_power(data["built"], names.place),
        "kicked": by_power(data["kicked"], names.slices.__getitem__),
        "retaliated": by_power(data["retaliated"], names.slices.__getitem__),
        "silenced": [sides[power] for power in real.silenced],
    }
    return read_position(variant, renamed)


def _tie_orders(real: Variant, names: InventedNames) -> Table:
    """List the provinces in their real alphabetical orders, by which two rules break ties (W10, §3.11.2)."""
    board, rules = real.board, real.rules
    by_name = sorted(board.provinces, key=lambda at: in_tie_order(rules.disband_order, at, board.name(at)))
    by_code = sorted(board.provinces, key=lambda at: in_tie_order(rules.paradox_order, at, at))
    return {"disband_order": list(map(names.place, by_name)), "paradox_order": list(map(names.place, by_code))}


def _board(board: Table, names: InventedNames) -> Table:
    provinces = {
        names.provinces[id_]: {"name": names.province_names[id_], **_only(row, "terrain", "vp", "oil", "coasts")}
        for id_, row in board["provinces"].items()
    }
    borders = {names.border(ends): _only(row, "by", "crossing", "basis") for ends, row in board["borders"].items()}
    doubtful = _each(names.border, board.get("doubtful", ()))
    return {"provinces": _by_name(provinces), "borders": _by_name(borders), "doubtful": doubtful}


def _power(power: Power, names: InventedNames) -> Table:
    return {
        "name": names.power_names[power.id],
        "color": power.color,
        "units": _each(names.unit, power.units),
        "territory": _each(names.place, power.territory),
    }


def _player(power: Power, names: InventedNames) -> Table:
    return _power(power, names) | {
        "homes": _each(names.place, power.homes),
        "owns": _each(names.place, power.owns),
        "embassies": _each(names.space, power.embassies),
        "dp": power.dp,
        "extra_dp": power.extra_dp,
    }


def _nuclear(power: Power, names: InventedNames) -> Table:
    return _power(power, names) | {
        "slice": names.slices.get(power.slice, ""),
        "mobile": power.mobile,
        "barred": _each(names.place, power.barred),
        "spares": _each(names.powers.__getitem__, power.spares),
        "permits_for": _each(names.powers.__getitem__, power.permits_for),
        "also_angers": _each(names.powers.__getitem__, power.also_angers),
    }


def _minors(minors: Table, names: InventedNames) -> Table:
    renamed = {}
    for name, row in minors.items():
        units = _each(names.unit, row.get("units", ()))
        renamed[names.power_names[f"{MINOR}:{name}"]] = _only(row, "shade", "paired") | {"units": units}
    return _by_name(renamed)


def _setup(setup: Table, names: InventedNames) -> Table:
    """Rename a set-up. Its sides keep their order, which decides the coin toss and who is named as the winner."""
    return _only(setup, "shared_victory", "start_year", "victory") | {
        "sides": [[names.powers[power] for power in side] for side in setup.get("sides", ())],
        "unplayed": _each(names.powers.__getitem__, setup.get("unplayed", ())),
        "joiner": names.powers.get(setup.get("joiner", ""), ""),
    }


def _outlines(outlines: Mapping[str, Any], names: InventedNames) -> Table:
    """Rename the outlines. Their labels were laid out for the real names, so the maps show only codes."""
    provinces = {
        names.provinces[id_]: _only(shape, "path", "anchor", "room", "unit", "code", "mark", "cramped")
        for id_, shape in outlines["provinces"].items()
    }
    coasts = {at: spot for at, spot in outlines.get("coasts", {}).items() if at.partition("/")[0] in names.provinces}
    return _only(outlines, "size", "scenery") | {
        "provinces": _by_name(provinces),
        "canals": {f"canal {number}": path for number, path in enumerate(outlines.get("canals", {}).values(), 1)},
        "coasts": _by_name({names.place(at): spot for at, spot in coasts.items()}),
        "crossings": _by_name({names.border(ends): line for ends, line in outlines.get("crossings", {}).items()}),
    }


def _only(table: Mapping[str, Any], *keys: str) -> Table:
    return {key: table[key] for key in keys if key in table}


def _each(rename: Callable[[str], str], items: Iterable[str]) -> list[str]:
    return sorted(map(rename, items))


def _by_name(table: Mapping[str, Any]) -> Table:
    return dict(sorted(table.items()))
