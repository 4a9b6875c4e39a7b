"""Finds the faults that do not stop a variant from being played. `raspad variant check` and the editor list them."""

from pathlib import Path

from raspad.datafile import parse_toml
from raspad.model.board import Board
from raspad.model.errors import VariantError
from raspad.model.units import FLEET
from raspad.model.variant import Variant
from raspad.textfile import read_text
from raspad.variants.faults import Faults, quoted
from raspad.variants.folder import find_folder, load_variant
from raspad.variants.idle_keys import idle_keys
from raspad.variants.spellings import Spellings


def check_variant(name: str | Path) -> Variant:
    """Load a variant, and raise a VariantError if it has any fault, even one that the loader lets pass."""
    variant = load_variant(name)
    if faults := folder_oversights(find_folder(name), variant):
        raise VariantError(*faults)
    return variant


def folder_oversights(folder: Path, variant: Variant) -> list[str]:
    """List the oversights in a folder, from which `variant` was loaded."""
    return [*_unused_board(folder), *oversights(variant)]


def oversights(variant: Variant) -> list[str]:
    """List what the designer can hardly have meant, each with its file and key."""
    faults = Faults("variant.toml")
    for keys, reason in idle_keys(variant):
        faults.at(*keys).add(f"has no effect, since {reason}")
    for at, unit in variant.minor_units.items():
        if at not in variant.board.vp:  # §4.5
            here = faults.at("minors", variant.powers[unit.power].name, "units")
            here.add(f"{at} is not a supply centre, so {unit.label} would never be rebuilt")
    _check_provinces(variant.board, faults.in_file("board.toml").at("provinces"))
    return faults.messages


def _unused_board(folder: Path) -> list[str]:
    if (folder / "board.toml").exists() and "board" in parse_toml(read_text(folder / "variant.toml"), "variant.toml"):
        return ["board.toml: has no effect, since `board` in variant.toml borrows another"]
    return []


def _check_provinces(board: Board, faults: Faults) -> None:
    names = Spellings({province.id: (province.name, *province.aliases) for province in board.provinces.values()})
    for name, (first, *others) in names.shared():
        for other in others:
            faults.at(other).add(f"shares the name {quoted(name)} with {first}")
    for at, province in board.provinces.items():
        if province.oil and not province.vp:
            faults.at(at, "oil").add("has no effect, since only a supply centre can be owned")
        if not board.neighbours[at]:
            faults.at(at).add("has no border")
        elif province.coasts:
            for coast in province.berths(FLEET):
                if not board.steps[FLEET][coast]:
                    faults.at(at, "coasts").add(f"{coast} has no border")
