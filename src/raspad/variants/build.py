"""Turns a variant's data, house rules and border corrections into a Variant."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from raspad.model.errors import RaspadError, VariantError
from raspad.model.favor_map import FavorMap
from raspad.model.frozen import thaw
from raspad.model.rules import DpRules, Rules
from raspad.model.variant import Power, Setup, Variant
from raspad.variants.board_data import corrected, read_board
from raspad.variants.outline_data import outline_faults
from raspad.variants.power_data import read_powers
from raspad.variants.table import Table

FORMAT = 1
CHOICES = {
    "builds": ("home", "emergent", "anywhere"),
    "convoy_paths": ("inferred", "optional", "required"),
    "paradox": ("all at once", "one at a time"),
    "lone_sortie": ("bounce", "hold"),
    "disband_distance": ("by unit", "any border"),
    "allotment": ("centers", "units", "fixed"),
    "overspend": ("clip", "forfeit"),
    "lean": ("default", "mirrored"),
}


def build_variant(
    data: Mapping[str, Any], house: Mapping[str, Any] | None = None, corrections: Sequence[str] = ()
) -> Variant:
    """Equal inputs share one Variant, and so share its caches."""
    return _build(json.dumps([data, house or {}, list(corrections)], default=str))


@lru_cache(maxsize=32)
def _build(key: str) -> Variant:
    data, house, corrections = json.loads(key)
    faults: list[str] = []
    top = Table(data, "variant.toml", faults)
    if top.get("format", FORMAT, required=True) > FORMAT:
        raise VariantError(f"variant.toml: format: {data['format']} is from a newer Raspad; upgrade to read it")
    name = top.get("name", "", required=True)
    if "name" in data and not name.strip():
        top.fault("name", "is empty")
    top.get("credit", "")
    top.get("note", "")
    if isinstance(data.get("outlines"), str):
        top.get("outlines", "")
    elif outlines := top.get("outlines", dict[str, Any]()):
        faults += outline_faults(outlines)
    board = read_board(Table(top.get("board", {}, required=True), "board.toml", faults))
    rules = Rules(**_choices(top.table("rules"), Rules._field_defaults))
    for field in ("start_year", "victory", "vp_per_unit"):
        if getattr(rules, field) == 0:
            top.fault(f"rules.{field}", "must be at least 1")
    if board.vp and rules.victory > sum(board.vp.values()):
        top.fault("rules.victory", f"the board has only {sum(board.vp.values())} VP")
    dp = DpRules(**_choices(top.table("dp"), DpRules._field_defaults))
    if dp.maximum and dp.minimum > dp.maximum:
        top.fault("dp.minimum", "is above the maximum")
    favor_map = _favor_map(top, house)
    powers = read_powers(top, board, favor_map)
    setups = {count: _setup(row, powers) for count, row in top.tables("setups")}
    top.close()
    if faults:
        raise VariantError(*faults)

    chosen = Table(house, "house rules", faults)
    players = sum(p.role == "player" for p in powers.values())
    count = chosen.get("players", players)
    if count != players and str(count) not in setups:
        counts = ", ".join(map(str, sorted({players, *map(int, setups)})))
        raise RaspadError(f"{name} has no set-up for {count} players; it has {counts}")
    setup, changes = setups.get(str(count), (Setup(), {}))
    setup = setup._replace(toss=chosen.get("toss", 0))
    if setup.toss >= max(1, len(setup.sides)):
        chosen.fault("toss", "must be the number of a side, counting from 0")
    rules, dp = _with_house(chosen, rules._replace(**changes), dp, sum(board.vp.values()))
    chosen.get("lean", "default", CHOICES["lean"])
    for rule, table in (("lean", "favor"), ("overspend", "dp")):
        if rule in house and table not in data:
            chosen.fault(rule, f"{name} has no {'Favor Map' if table == 'favor' else 'Diplomacy Points'}")
    chosen.close()
    if faults:
        raise RaspadError("\n".join(faults))
    board = corrected(board, corrections) if corrections else board
    return Variant(
        name, data, house, tuple(corrections), board, powers, rules, dp if "dp" in data else None, favor_map, setup
    )


def _choices(table: Table, defaults: Mapping[str, Any]) -> dict[str, Any]:
    values = {
        key: type(default)(table.get(key, thaw(default), CHOICES.get(key, ()))) for key, default in defaults.items()
    }
    table.close()
    return values


def _with_house(house: Table, rules: Rules, dp: DpRules, total_vp: int) -> tuple[Rules, DpRules]:
    if "option_b" in house.values:
        raise RaspadError(
            "Edition 1's Option B cannot be played: its rulebook never says how Favor is gained or lost. "
            "Play edition 1 without it, or Dissolution 2.1, whose Favor Map works differently."
        )
    rules = rules._replace(
        **{key: house.get(key, getattr(rules, key)) for key in ("victory", "last_year", "strict_disorder", "rule21")}
    )
    if not 1 <= rules.victory <= total_vp:
        house.fault("victory", f"must be from 1 to {total_vp}, the VP on the board")
    if "last_year" in house.values and rules.last_year < rules.start_year:
        house.fault("last_year", f"must be {rules.start_year}, the first year, or later")
    if rules.rule21 and rules.paradox != "all at once":
        house.fault("rule21", "this variant sends every paradox to the Szykman rule (§3.11.2)")
    return rules, dp._replace(overspend=house.get("overspend", str(dp.overspend), CHOICES["overspend"]))


def _favor_map(top: Table, house: Mapping[str, Any]) -> FavorMap | None:
    table = top.table("favor")
    slices = table.words("slices")
    lean = table.get("lean", "default", CHOICES["lean"])
    table.close()
    if "favor" not in top.values:
        return None
    if not 1 <= len(set(slices)) == len(slices) <= 5 or not all(re.fullmatch("[A-Z]", s) for s in slices):
        table.fault("slices", "must list one to five different capital letters")
        return None
    return FavorMap.of(slices, house.get("lean", lean))


def _setup(row: Table, powers: Mapping[str, Power]) -> tuple[Setup, dict[str, Any]]:
    players = [p.id for p in powers.values() if p.role == "player"]
    if not row.path.split(".")[1].isdecimal():
        row.fault("", "name a set-up by its number of players")
    listed: list[object] = row.get("sides", [])
    each = [Table({"sides": side}, row.file, row.faults, row.path) for side in listed]
    setup = Setup(
        tuple(side.words("sides", players, "player") for side in each),
        row.words("unplayed", players, "player"),
        row.get("joiner", "", players),
        shared_victory=row.get("shared_victory", False),
    )
    seated = [*(p for side in setup.sides for p in side), *setup.unplayed, *filter(None, [setup.joiner])]
    if (setup.sides or setup.joiner) and sorted(seated) != sorted(players):
        row.fault("sides", "each power must be on one side, or unplayed, or the joiner")
    return setup, {key: value for key in ("start_year", "victory") if (value := row.get(key, 0))}
