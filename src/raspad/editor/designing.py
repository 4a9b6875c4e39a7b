"""Changes provinces, powers and the opening. Each function returns what it did, in words.

Only what makes no sense is refused. A designer must pass through faults, such as a new player with no home.
"""

import re
import unicodedata
from collections.abc import Iterator, MutableMapping

import tomlkit

from raspad.editor import checking, placing
from raspad.editor.commands import (
    AddPower,
    AddProvince,
    ChangeProvince,
    ChangeVariant,
    RemovePower,
    RemoveProvince,
    SetHome,
    SetOwner,
    SetUnit,
)
from raspad.editor.documents import Documents, Table, add_to, remove_from, set_key, set_row, table_in
from raspad.editor.draft import Draft
from raspad.model.board import Province, Terrain, province_of
from raspad.model.errors import RaspadError
from raspad.model.units import ARMY, FLEET, MINOR, WING
from raspad.model.variant import Power, Role
from raspad.variants.board_data import PROVINCE_ID, PROVINCE_ID_RULE
from raspad.variants.faults import quoted, suggest

SECTIONS = {Role.PLAYER: "powers", Role.NUCLEAR: "nuclear", Role.MINOR: "minors"}  # of variant.toml
LONGEST_POWER_ID = 24


def change_variant(documents: Documents, command: ChangeVariant) -> str:
    if command.name is not None:
        documents.variant["name"] = command.name
    if command.victory is not None:
        set_key(table_in(documents.variant, "rules"), "victory", command.victory)
    return "change the variant"


def add_province(documents: Documents, command: AddProvince) -> str:
    if not PROVINCE_ID.fullmatch(command.id):
        raise RaspadError(PROVINCE_ID_RULE)
    rows = table_in(documents.board, "provinces")
    if command.id.casefold() in map(str.casefold, rows):
        raise RaspadError(f"another province has the id {command.id}")
    set_row(rows, command.id, {"name": command.name, "terrain": str(command.terrain)})
    if command.point:
        placing.put(documents, command.id, command.point)
    if command.point or documents.draft.points:
        placing.set_named(documents, command.id, True)
    return f"add {command.name or command.id}"


def change_province(documents: Documents, command: ChangeProvince) -> str:
    province = documents.draft.province(command.province)
    given = command.model_dump(mode="json", exclude_none=True, exclude={"kind", "province"})
    if command.coasts is not None:
        given["coasts"] = list(dict.fromkeys(command.coasts))
        lost = {f"{province.id}/{coast}" for coast in province.coasts if coast not in command.coasts}
        placing.remove_points(documents, lambda place: place in lost)
    # 0, false and an empty list are the defaults, so they go unwritten.
    set_row(table_in(documents.board, "provinces"), province.id, {key: value or None for key, value in given.items()})
    return f"change {province.name}"


def remove_province(documents: Documents, command: RemoveProvince) -> str:
    draft = documents.draft
    province = draft.province(command.province)
    borders = [border for border in draft.borders if province.id in border.ends]
    checking.remove_borders(documents, borders, command.even_if_stated)
    del table_in(documents.board, "provinces")[province.id]
    remove_from(documents.board, "doubtful", lambda pair: province.id in pair.split("-"))
    placing.remove_points(documents, lambda location: province_of(location) == province.id)
    placing.set_named(documents, province.id, False)
    _lift_unit(documents, province)
    for row in _power_rows(documents):
        for key in ("homes", "owns", "territory", "barred"):
            _strike(row, key, province)
    return f"remove {province.name}"


def set_home(documents: Documents, command: SetHome) -> str:
    """Set whose home a province is. The new power starts owning it, and the old one no longer does."""
    draft = documents.draft
    province = draft.province(command.province)
    player = _player(draft, command.power) if command.power else None
    rows = table_in(documents.variant, "powers")
    for id_, written in draft.variant.powers.items():
        if player and id_ == player.id:
            add_to(rows, id_, "homes", province.id)
            if "owns" in rows[id_]:
                add_to(rows, id_, "owns", province.id)
        elif player or province.id in written.homes:
            _strike(rows[id_], "homes", province)
            _strike(rows[id_], "owns", province)
    if player is None:
        return f"make {province.name} nobody's home"
    _make_center(documents, province)
    return f"make {province.name} a home of {player.name}"


def set_owner(documents: Documents, command: SetOwner) -> str:
    """Set who owns a centre at the start. `owns` is written only once it differs from the homes."""
    draft = documents.draft
    province = draft.province(command.province)
    player = _player(draft, command.power) if command.power else None
    rows = table_in(documents.variant, "powers")
    for id_, written in draft.variant.powers.items():
        is_owner = id_ == command.power
        if "owns" not in rows[id_]:
            if is_owner == (province.id in written.homes):
                continue
            set_row(rows, id_, {"owns": list(written.homes)})
        if is_owner:
            add_to(rows, id_, "owns", province.id)
        else:
            _strike(rows[id_], "owns", province)
    if player is None:
        return f"leave {province.name} with no owner"
    _make_center(documents, province)
    return f"give {province.name} to {player.name}"


def _strike(row: Table, key: str, province: Province) -> None:
    """Take the province out of one of a power's lists."""
    remove_from(row, key, lambda listed: listed == province.id)


def _make_center(documents: Documents, province: Province) -> None:
    if province.terrain == Terrain.SEA:
        raise RaspadError(f"{province.name} is a sea, so it cannot be a supply centre")
    if not province.vp:
        set_row(table_in(documents.board, "provinces"), province.id, {"vp": 1})


def possible_units(draft: Draft, province: Province) -> list[str]:
    """List the units that could start in a province. Wings are offered only where the variant has them."""
    kinds = (ARMY, FLEET, WING) if draft.has_wings else (ARMY, FLEET)
    return [f"{kind} {berth}" for kind in kinds for berth in province.berths(kind)]


def set_unit(documents: Documents, command: SetUnit) -> str:
    draft = documents.draft
    province = draft.province(command.province)
    _lift_unit(documents, province)
    if command.unit is None:
        return f"remove the unit in {province.name}"
    possible = possible_units(draft, province)
    if command.unit not in possible:
        raise RaspadError(f"{quoted(command.unit)} cannot stand in {province.name}; give {' or '.join(possible)}")
    if command.power is None:
        raise RaspadError("say which power the unit belongs to")
    power = _power(draft, command.power)
    add_to(table_in(documents.variant, SECTIONS[power.role]), _row_key(power), "units", command.unit)
    return f"give {power.name} {command.unit}"


def _lift_unit(documents: Documents, province: Province) -> None:
    for row in _power_rows(documents):
        remove_from(row, "units", lambda label: province_of(label.partition(" ")[2]) == province.id)


def add_power(documents: Documents, command: AddPower) -> str:
    powers = documents.draft.powers.values()
    id_ = f"{MINOR}:{command.name}" if command.minor else _id_for(command.name)
    if any(
        id_.casefold() == power.id.casefold() or command.name.casefold() == power.name.casefold() for power in powers
    ):
        raise RaspadError(f"there is already a power called {quoted(command.name)}")
    if command.minor:
        set_row(table_in(documents.variant, "minors"), command.name, {"units": []})
    else:
        row = tomlkit.table()
        row.update({"name": command.name, "homes": [], "units": []})
        set_key(table_in(documents.variant, "powers"), id_, row)
    return f"add {command.name}"


def _id_for(name: str) -> str:
    """Make a power's id from its name: `Côte d'Ivoire` gives `CotedIvoire`."""
    id_ = re.sub(r"[^A-Za-z]", "", unicodedata.normalize("NFKD", name))[:LONGEST_POWER_ID]
    if len(id_) < 2:
        raise RaspadError("a player's name needs two letters from A to Z, for its id")
    return id_


def remove_power(documents: Documents, command: RemovePower) -> str:
    power = _power(documents.draft, command.power)
    del table_in(documents.variant, SECTIONS[power.role])[_row_key(power)]
    return f"remove {power.name}"


def _power(draft: Draft, id_: str) -> Power:
    if id_ not in draft.powers:
        raise RaspadError(f"unknown power {quoted(id_)}{suggest(id_, draft.powers)}")
    return draft.powers[id_]


def _player(draft: Draft, id_: str) -> Power:
    power = _power(draft, id_)
    if power.role != Role.PLAYER:
        raise RaspadError(f"{power.name} is not a player, so it has no centres")
    return power


def _row_key(power: Power) -> str:
    return power.name if power.role == Role.MINOR else power.id


def _power_rows(documents: Documents) -> Iterator[Table]:
    for section in SECTIONS.values():
        if section in documents.variant:
            rows = table_in(documents.variant, section).values()
            yield from (row for row in rows if isinstance(row, MutableMapping))
