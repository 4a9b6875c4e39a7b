"""What the loader refuses in a variant's data and house rules, and what it builds from sound ones."""

import subprocess
import sys
from copy import deepcopy

import pytest

from raspad import Game, RaspadError
from raspad.model.board import Basis, Passage, Terrain
from raspad.model.errors import VariantError
from raspad.model.favor_map import Lean, Space
from raspad.model.rules import ConvoyPaths, Overspend
from raspad.model.variant import Role
from raspad.variants import build_variant, load_variant
from tests.support.files import SAMPLES

MISSING = object()
OUTLINE = {"path": "M0,0 5,0 5,5Z", "anchor": [1, 1], "room": 2}


def changed(changes, name="dissolution"):
    """A bundled variant's data with a new value at each path, such as `rules.victory`."""
    data = deepcopy(load_variant(name).data)
    for path, value in changes.items():
        *tables, key = path.split(".")
        table = data
        for step in tables:
            table = table[step]
        if value is MISSING:
            del table[key]
        else:
            table[key] = value
    return data


def faults_of(changes):
    with pytest.raises(VariantError) as refusal:
        build_variant(changed(changes))
    return refusal.value.faults


FAULTS = [
    ("name", MISSING, "variant.toml: name: is missing"),
    ("credits", "x", "variant.toml: credits: unknown key; did you mean credit?"),
    ("dp", 3, "variant.toml: dp: must be a table, not 3"),
    ("rules.victory", "9", "variant.toml: rules.victory: must be a whole number from 1 to 9999, not '9'"),
    ("rules.wing_vp", True, "variant.toml: rules.wing_vp: must be a whole number from 0 to 9999, not true"),
    ("rules.start_year", 10000, "variant.toml: rules.start_year: must be a whole number from 1 to 9999, not 10000"),
    (
        "rules.lone_sortie",
        "holds",
        "variant.toml: rules.lone_sortie: must be 'bounce' or 'hold', not 'holds'; did you mean hold?",
    ),
    ("powers.PO.color", "red", "variant.toml: powers.PO.color: must be written like '#c8453c', not 'red'"),
    ("powers.PO.units", "A War", "variant.toml: powers.PO.units: must be a list, not 'A War'"),
    ("powers.UK.units", ["A Kyv", 3], "variant.toml: powers.UK.units: must be text in quotes, not 3"),
    ("powers.PO.name", "", "variant.toml: powers.PO.name: must be text that is not blank, not ''"),
    ("powers.RO.aliases", [" "], "variant.toml: powers.RO.aliases: must be text that is not blank, not ' '"),
    ("nuclear.NA.name", "\u200b", "variant.toml: nuclear.NA.name: must be text that is not blank, not '\\u200b'"),
    ("nuclear.US.spares", ["NAT"], "variant.toml: nuclear.US.spares: unknown nuclear power 'NAT'; did you mean NA?"),
    ("minors. ", {}, "variant.toml: minors. : a minor's name must not be blank"),
    ("board.provinces.War.name", "", "board.toml: provinces.War.name: must be text that is not blank, not ''"),
    ("board.provinces.Gda.terrain", MISSING, "board.toml: provinces.Gda.terrain: is missing"),
    ("board.borders.Gda-War.by", MISSING, "board.toml: borders.Gda-War.by: is missing"),
    (
        "outlines",
        {"size": [9, 9], "provinces": {"War": {**OUTLINE, "anchor": [1, float("nan")]}}},
        "outlines.json: provinces.War.anchor: must be two numbers, not [1, nan]",
    ),
]


@pytest.mark.parametrize(("path", "value", "fault"), FAULTS)
def test_one_slip_is_one_fault_with_its_file_and_key(path, value, fault):
    assert faults_of({path: value}) == (fault,)


def test_a_refused_victory_is_not_also_too_high():
    data = changed({"rules.victory": "3"}, SAMPLES / "variant-v1")
    with pytest.raises(VariantError) as refusal:
        build_variant(data)
    assert refusal.value.faults == ("variant.toml: rules.victory: must be a whole number from 1 to 9999, not '3'",)


def test_every_fault_is_listed_at_once():
    faults = faults_of({path: value for path, value, _ in FAULTS})
    assert sorted(faults) == sorted(fault for _, _, fault in FAULTS)


@pytest.mark.parametrize("code", [0xD83D, 0xDC00, 0xFDD0, 0xFFFE, 0xFFFF, 0x1FFFE, 0x10FFFF])
def test_no_text_may_hold_what_is_not_a_character(code):
    text = f"a{chr(code)}"
    faults = faults_of(
        {
            "note": text,
            "rules.builds": text,
            "powers.PO.name": text,
            "powers.UK.aliases": [text],
            f"minors.{text}": {},
            f"dp.{text}": 1,
            "board.provinces.War.name": text,
            "outlines": {"size": [9, 9], "provinces": {"War": {**OUTLINE, "name": [[1, 1, text]]}}},
        }
    )
    escaped = ascii(text).strip("'")
    for key in (
        "variant.toml: note",
        "variant.toml: rules.builds",
        "variant.toml: powers.PO.name",
        "variant.toml: powers.UK.aliases",
        f"variant.toml: minors.{escaped}",
        f"variant.toml: dp.{escaped}",
        "board.toml: provinces.War.name",
        "outlines.json: provinces.War.name",
    ):
        assert f"{key}: holds U+{code:04X}, which is not a character" in faults
    assert chr(code) not in "".join(faults)


@pytest.mark.parametrize("name", ["Polska \x1b[31m", "Польша", "\U0001f985"])
def test_any_other_name_loads(name):
    assert build_variant(changed({"powers.PO.name": name})).powers["PO"].name == name


def test_a_drawing_tool_may_add_keys_to_the_outlines():
    outlines = {"size": [9, 9], "tool": "mine", "provinces": {"War": {**OUTLINE, "area": 12.5}}}
    assert build_variant(changed({"outlines": outlines})).data["outlines"] == outlines


def test_a_variant_is_read_only():
    variant = load_variant("dissolution", {"victory": 20})
    for table in (variant.data, variant.data["rules"], variant.house, variant.powers):
        with pytest.raises(TypeError, match="read-only"):
            table.clear()
    with pytest.raises(TypeError, match="read-only"):
        variant.data["powers"]["PO"]["homes"].append("Mos")


def test_frozen_and_plain_data_give_one_variant():
    variant = load_variant("dissolution", {"victory": 20})
    assert build_variant(variant.data, variant.house) is build_variant(changed({}), {"victory": 20})


def test_the_loader_builds_the_types_of_the_model():
    variant = build_variant(changed({}), {"lean": "mirrored", "overspend": "forfeit"}, ["add Inc-Tbz army"])
    assert variant.board.provinces["War"].terrain is Terrain.INLAND
    assert {(type(border.by), type(border.basis)) for border in variant.board.borders} == {(Passage, Basis)}
    assert {type(power.role) for power in variant.powers.values()} == {Role}
    assert {type(space) for space in variant.powers["PO"].embassies} == {Space}
    assert variant.favor_map.lean is Lean.MIRRORED
    assert variant.dp.overspend is Overspend.FORFEIT


@pytest.mark.parametrize("name", ["dissolution-1", "dissolution"])
def test_the_house_rule_that_requires_convoy_paths(name):
    game = Game.from_json(Game.new(name, rules={"convoy_paths": "required"}).to_json())
    assert game.variant.rules.convoy_paths is ConvoyPaths.REQUIRED


@pytest.mark.parametrize(
    ("name", "house", "reason"),
    [
        ("dissolution", {"convoy_paths": "optional"}, "convoy_paths: .* cannot loosen"),
        ("classic", {"convoy_paths": "required"}, "convoy_paths: .* has no written convoy paths"),
        ("dissolution-1", {"convoy_paths": "inferred"}, "convoy_paths: must be 'optional' or 'required'"),
        ("classic", {"vicotry": 9}, "vicotry: unknown key; did you mean victory"),
        ("classic", {"rule21": "yes"}, "rule21: must be true or false"),
        ("classic", {"overspend": "clip"}, "overspend: .* no Diplomacy Points"),
        ("classic", {"players": 2, "toss": 2}, "toss: must be the number of a side"),
    ],
)
def test_a_house_rule_that_makes_no_sense(name, house, reason):
    with pytest.raises(RaspadError, match=f"house rules: {reason}"):
        load_variant(name, house)


def test_importing_the_loader_loads_no_speller_or_decoder():
    script = "import sys, raspad.variants; print({'rapidfuzz', 'charset_normalizer'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
