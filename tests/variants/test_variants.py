import re
import shutil
from itertools import combinations
from pathlib import Path

import pytest

from raspad import Game
from raspad.variants import build_variant, load_variant
from raspad.variants.colors import LEAST_DIFFERENCE, difference
from raspad.variants.folder import HOME
from tests.support.files import ROOT, SAMPLES

SAMPLE = SAMPLES / "variant-v1"


def change(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new, 1), encoding="utf-8")


@pytest.mark.parametrize("name", ["dissolution", "dissolution-1", "classic", "armed-neutrals"])
def test_a_copy_is_the_same_variant_and_its_game_outlives_the_folder(raspad, name):
    raspad(f"variant copy {name} mine")
    assert "no faults" in raspad("variant check mine")
    assert "already exists" in raspad(f"variant copy {name} mine", 1)
    raspad("new g.json --variant mine")
    shutil.rmtree("mine")
    raspad("judge g.json --force")
    original = load_variant(name)
    assert Game.load("g.json").variant.data == {**original.data, "name": f"{original.name} (mine)"}


def test_check_reports_every_fault_at_once(raspad):
    raspad("variant copy classic mine")
    change("mine/board.toml", 'Boh-Gal = { by = "army" }', 'Boh-Gal = { by = "fleet" }\nBoh-Gla = { by = "army" }')
    change("mine/variant.toml", '"A Bud"', '"F Bud"')
    change("mine/variant.toml", "victory = 18", "victroy = 18\nrule21 = 3")
    change("mine/variant.toml", '"F StP/sc"', '"F StP"')
    said = raspad("variant check mine", 1)
    for fault in (
        "board.toml: borders.Boh-Gal: a fleet cannot cross into Bohemia, which is inland",
        "board.toml: borders.Boh-Gla: unknown province 'Gla'",
        "variant.toml: powers.Austria.units: F Bud: no fleet can stand in Budapest",
        "variant.toml: rules.victroy: unknown key; did you mean victory?",
        "variant.toml: rules.rule21: must be true or false",
        "variant.toml: powers.Russia.units: F StP: write F StP/nc or F StP/sc",
    ):
        assert fault in said


def test_the_version_1_sample_plays():
    game = Game.new(SAMPLE)
    assert [game.situation.allotment(power) for power in game.variant.players] == [2, 1]
    game.submit("Red:\nA Hill - Ford\n2: F Isle - Bay\nBlue:\nF Port - Bay")
    assert [row["result"] for row in game.judge().data["orders"]] == ["succeeded", "bounced", "bounced"]


def test_the_manual_builds_the_worked_example():
    manual = (ROOT / "docs" / "variants.md").read_text(encoding="utf-8")
    steps = re.findall(r"```toml\n(.*?)```", manual.partition("## Changing Favor")[0], re.S)
    example = (HOME / "armed-neutrals" / "variant.toml").read_text(encoding="utf-8")
    assert len(steps) == 3
    assert all(line in example for step in steps for line in step.splitlines())


def test_the_doubtful_borders(raspad):
    present, absent = raspad("borders --doubtful").split("These do not")
    assert len(re.findall(r"^  \w+-\w+ ", present, re.M)) == 21 and "Gda-War" in present
    assert len(re.findall(r"^  \w+-\w+ ", absent, re.M)) == 8 and "Inc-Tbz" in absent
    assert re.search(r"War-Pra +Warsaw - Prague .* stated \(§5.1.3.1\)", raspad("borders warsaw"))
    assert "not a province" in raspad("borders Atlantis", 1)


def test_a_missing_border_costs_a_minute(raspad):
    raspad("new g.json")
    hint = re.search(r"raspad (edit GAME add border Tbz Inc)", raspad("submit g.json - --power IR", 0, "A Tbz - Inc"))
    assert "Army in Tabriz moves to Incirlik" in raspad(hint[1].replace("GAME", "g.json"))
    raspad("edit g.json border remove Gda-War")
    assert "corrected" in raspad("borders Inc --game g.json")
    assert "does not border" in raspad("check g.json - --power PO", 0, "A Gda - War")
    report = raspad("judge g.json --force")
    assert "added the border Tbz-Inc" in report and "removed the border Gda-War" in report and "Bounced 1v1" in report
    assert "Tbz-Inc" not in raspad("judge g.json --force")
    assert "Inc" not in Game.new().variant.board.neighbours["Tbz"]


@pytest.mark.parametrize(
    ("variant", "power", "order"),
    [
        ("classic", "France", "A Par - Mun"),
        ("dissolution", "PO", "A War - Bal"),
        ("dissolution", "PO", "A Gda S Alm - Pra"),
    ],
)
def test_no_hint_where_a_border_would_not_help(variant, power, order):
    said = str(Game.new(variant).check(order, power))
    assert "Illegal" in said and "raspad edit" not in said


def test_a_file_of_corrections(raspad):
    raspad(
        "new g.json --corrections -", 0, "# from the picture\nadd Inc-Tbz\nRemove border Gdansk, Warsaw\nadd Lib TyS\n"
    )
    assert Game.load("g.json").variant.corrections == ("add Inc-Tbz army", "remove Gda-War", "add Lib-TyS fleet")
    assert "line 2 of the corrections: there is no border" in raspad(
        "new h.json --corrections -", 1, "\nremove Inc-Tbz"
    )
    assert "inland" in raspad("edit g.json add border War Bal", 1)


def test_house_rules_are_stored(raspad):
    raspad("new g.json --victory 20 --last-year 1992 --overspend forfeit --strict-disorder --lean mirrored")
    raspad("judge g.json --force")
    assert "Pakistan wins" in raspad("judge g.json --force")
    variant = Game.load("g.json").variant
    assert (variant.rules.victory, variant.rules.strict_disorder) == (20, True)
    assert (variant.dp.overspend, variant.favor_map.lean) == ("forfeit", "mirrored")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--victory 0", "must be from 1 to 75"),
        ("--last-year 1900", "1992, the first year"),
        ("--rule21", "Szykman"),
        ("--players 5", "no set-up for 5"),
        ("--variant classic --lean mirrored", "no Favor Map"),
        ("--variant dissolution-1 --favor random", "no Favor Map"),
    ],
)
def test_house_rules_that_cannot_apply(raspad, options, reason):
    assert reason in raspad(f"new g.json {options}", 1)


def test_a_set_up_named_by_a_huge_number_is_refused(raspad):
    raspad("variant copy classic mine")
    change("mine/variant.toml", "[setups.6]", f"[setups.{'6' * 5000}]")
    assert f"setups.{'6' * 40}...: name a set-up by its number of players" in raspad("new g.json --variant mine", 1)


def test_the_coin_toss_is_fair_and_hidden_until_the_year_ends(raspad):
    assert {Game.new("classic", rules={"players": 2}, seed=seed).variant.setup.toss for seed in range(9)} == {0, 1}
    shown = set()
    for toss in (0, 1):
        Game.new("classic", rules={"players": 2, "toss": toss}).save("g.json", overwrite=True)
        shown.add(raspad("show g.json") + raspad("judge g.json --force"))
        assert f"Italy joins {('England', 'Austria')[toss]}" in raspad("judge g.json --force")
    assert len(shown) == 1


def test_a_centre_may_start_owned_and_be_no_home_and_a_home_may_start_unowned(raspad):
    raspad("variant copy classic mine")
    change("mine/variant.toml", 'homes = ["Bud", "Tri", "Vie"]', 'homes = ["Bud", "Tri", "Vie"]\nowns = ["Bud", "Ser"]')
    centers = Game.new("mine").position.centers
    assert sorted(at for at, owner in centers.items() if owner == "Austria") == ["Bud", "Ser"]
    assert "Vie" not in centers

    change("mine/variant.toml", '"Ser"]', '"Alb", "Lon", "Sre"]')
    said = raspad("variant check mine", 1)
    assert "powers.Austria.owns: Alb is not a supply centre" in said
    assert "powers.Austria.owns: unknown province 'Sre'" in said
    assert "Lon is already taken by powers.Austria" in said


@pytest.mark.parametrize("given", [[], ["#c8453c", "#3060a8"]])
def test_powers_with_no_colour_get_colours_that_can_be_told_apart(given):
    homes = list(load_variant("classic").board.vp)[:20]
    powers = {f"Of{home}": {"homes": [home]} for home in homes}
    for row, color in zip(reversed(powers.values()), given, strict=False):
        row["color"] = color
    variant = build_variant({**load_variant("classic").data, "powers": powers, "setups": {}})
    colors = [power.color for power in variant.powers.values()]
    assert min(difference(*pair) for pair in combinations(colors, 2)) >= LEAST_DIFFERENCE
