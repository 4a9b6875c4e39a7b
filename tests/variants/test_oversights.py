"""The faults that `variant check` reports and the loader lets pass."""

import shutil
from pathlib import Path

import pytest

from raspad.variants import load_variant
from raspad.variants.folder import BUNDLED
from raspad.variants.oversights import oversights
from tests.support.files import SAMPLES
from tests.support.variant_keys import variant_with

FORD = SAMPLES / "variant-v1"
INLAND = """
board.provinces = { Bay = [], Isle = [], Ford.terrain = "inland", Port.terrain = "inland" }
board.borders = { Bay-Ford = [], Bay-Port = [], Bay-Isle = [], Ford-Port.by = "army" }
powers.Blue.units = ["A Port"]
minors = []
dp = []
powers.Red.dp = []
"""
NUCLEAR = "minors = []\n[nuclear.Big]\nunits = ['F Isle']\n"


@pytest.mark.parametrize("name", [*BUNDLED, FORD])
def test_the_bundled_variants_have_none(name):
    assert oversights(load_variant(name)) == []


@pytest.mark.parametrize(
    ("name", "keys", "idle"),
    [
        ("dissolution", "powers.PO.dp = 1", ["powers.PO.dp"]),
        ("dissolution", "powers.PO.dp = 0\npowers.UK.extra_dp = 1\ndp.unit_cap = 5\nfavor.moves = 5", []),
        ("dissolution", "dp.unit_cap = 5", ["dp.unit_cap"]),
        ("dissolution", "dp.maximum = 5", ["dp.maximum"]),
        ("dissolution", "dp.maximum = 3", ["dp.count_cap"]),
        ("dissolution", "dp.allotment = 'centers'", ["dp.minimum"]),
        ("dissolution", "dp.cohesion = false", ["nuclear.US.spares"]),
        ("dissolution", "rules.wing_vp = 900", ["rules.wing_vp"]),
        ("dissolution", "nuclear.NA.permits_for = ['US']", ["nuclear.NA.permits_for"]),
        ("dissolution-1", "nuclear.NA.also_angers = ['US']", ["nuclear.NA.also_angers"]),
        ("classic", "powers.Italy = { dp = 1, extra_dp = 1 }", ["powers.Italy.dp", "powers.Italy.extra_dp"]),
        ("classic", "dp.maximum = 3", ["dp"]),
        ("classic", "rules = { lone_sortie = 'hold', disabling = true }", ["rules.disabling", "rules.lone_sortie"]),
        ("classic", "rules = { lone_sortie = 'hold', disabling = true, wing_vp = 5 }", []),
        ("classic", "setups.6.shared_victory = true", ["setups.6.shared_victory"]),
        (FORD, "setups.01.unplayed = ['Red']", ["setups.01"]),
        (FORD, "dp = { oil = 1, cohesion = true }", ["dp.oil", "dp.cohesion"]),
        (FORD, "minors.Nobody = {}", ["minors.Nobody"]),
        (FORD, "board.provinces.Bay.oil = true", ["provinces.Bay.oil"]),
        (
            FORD,
            INLAND + "rules = { convoy_paths = 'required', disband_distance = 'any border' }",
            ["rules.convoy_paths", "rules.disband_distance"],
        ),
        (FORD, f"dp.deception = true\n{NUCLEAR}mobile = true", ["dp.deception"]),
        (FORD, f"dp = []\npowers.Red.dp = []\n{NUCLEAR}barred = ['Bay']", ["nuclear.Big.barred"]),
        (
            FORD,
            "favor = { slices = ['B'], lean = 'mirrored', start = 'random', moves = 2 }\n"
            f"powers.Red.favor.B = 0\npowers.Blue.favor.B = 0\n{NUCLEAR}slice = 'B'",
            ["favor.lean", "favor.start", "favor.moves"],
        ),
    ],
)
def test_a_key_that_has_no_effect(name, keys, idle):
    found = [fault.split(": ", 2) for fault in oversights(variant_with(keys, name))]
    assert [key for _, key, _ in found] == idle
    assert all(reason.startswith("has no effect, since ") for _, _, reason in found)


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ("board.provinces.Port.name = 'Far Isle'", "board.toml: provinces.Isle: shares the name 'Far Isle' with Port"),
        ("board.provinces.Hill.aliases = ['Fórd']", "board.toml: provinces.Ford: shares the name 'Fórd' with Hill"),
        ("board.borders.Bay-Isle = []", "board.toml: provinces.Isle: has no border"),
        (
            "board.provinces.Cape = { terrain = 'coast', coasts = ['nc', 'sc'] }\n"
            "board.borders.'Bay-Cape/nc'.by = 'fleet'",
            "board.toml: provinces.Cape.coasts: Cape/sc has no border",
        ),
        (
            "board.provinces.Isle.vp = 0",
            "variant.toml: minors.Islanders.units: Isle is not a supply centre, so F Isle would never be rebuilt",
        ),
    ],
)
def test_a_slip_on_the_board(keys, fault):
    assert oversights(variant_with(keys, FORD)) == [fault]


def test_the_check_fails_but_the_variant_still_plays(raspad):
    raspad("variant copy armed-neutrals mine")
    with Path("mine/variant.toml").open("a", encoding="utf-8") as file:
        file.write("dp = 1\n")
    shutil.copy(FORD / "board.toml", "mine")
    said = raspad("variant check mine", 1)
    assert 'variant.toml: powers.Turkey.dp: has no effect, since allotment is "centers"' in said
    assert "board.toml: has no effect" in said
    raspad("new g.json --variant mine")
