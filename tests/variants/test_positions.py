"""Reading a position."""

import pytest

from raspad import Game, PositionError
from raspad.model.favor_map import Space
from raspad.variants import load_variant
from raspad.variants.position_data import read_position


@pytest.mark.parametrize(
    ("written", "label"),
    [
        ("F NWG", "F Nrg"),
        ("f mao", "F Mid"),
        ("F NAO", "F NAt"),
        ("F LYO", "F GoL"),
        ("F TYS", "F Tyn"),
        ("F ECH", "F Eng"),
        ("Fleet  Mid Atlantic Ocean", "F Mid"),
        ("F STP/SC", "F StP/sc"),
        ("F Spn(nc)", "F Spa/nc"),
        ("F St. Petersburg (north coast)", "F StP/nc"),
    ],
)
def test_a_unit_as_orders_name_it(written, label):
    assert Game.new("classic", {"units": {"england": [written]}}).position.to_dict()["units"] == {"England": [label]}


@pytest.mark.parametrize("name", ["classic", "dissolution", "dissolution-1"])
def test_every_name_of_every_province(name):
    variant = load_variant(name)
    for province in variant.board.provinces.values():
        kind = "F" if province.terrain == "sea" else "A"
        for spelling in (province.id, province.name, *province.aliases):
            position = read_position(variant, {"units": {variant.players[0]: [f"{kind} {spelling.upper()}"]}})
            assert list(position.units) == [province.id]


def test_other_names_serve_at_every_key():
    variant = load_variant("dissolution")
    by_name = {
        "phase": "f1992r",
        "units": {"nato": ["A Paris"], "USA": ["F Kuw"], "Minor": ["A Austria"]},
        "dislodged": {"Polish": {"A Warsaw": ["Gdańsk"]}},
        "centers": {"Rumania": ["Bucharest"]},
        "embassies": {"Poland": ["n1q"]},
        "built": {"poland": ["WARSAW"]},
        "kicked": {"Poland": ["n"]},
        "silenced": ["Saudi Arabia"],
        "outcome": {"draw": ["Ukraine", "Egypt"]},
    }
    by_code = {
        "phase": "F1992R",
        "units": {"NA": ["A Par"], "US": ["F Kuw"], "minor": ["A Aus"]},
        "dislodged": {"PO": {"A War": ["Gda"]}},
        "centers": {"RO": ["Buc"]},
        "embassies": {"PO": ["N1q"]},
        "built": {"PO": ["War"]},
        "kicked": {"PO": ["N"]},
        "retaliated": {},
        "silenced": ["SA"],
        "outcome": {"draw": ["EG", "UK"]},
    }
    position = read_position(variant, by_name)
    assert position.to_dict() == by_code
    assert hash(position) == hash(read_position(variant, by_code))
    assert type(position.embassies["PO"]["N"]) is Space
    with pytest.raises(TypeError, match="read-only"):
        position.embassies["PO"].clear()


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ({"units": {"England": ["F Nor"]}}, "units.England: unknown province 'Nor'"),
        ({"units": {"England": ["F Spain"]}}, "write F Spa/nc or F Spa/sc"),
        ({"units": {"England": ["F NWG", "F Nrg"]}}, "two units in Nrg"),
        ({"units": {"England": [], "Britain": []}}, "lists England twice"),
        ({"units": {"England": ["F \ud83d"]}}, "units.England: unknown province"),
        ({"units": {1: []}}, "units: a key must be text"),
        ({"units": []}, "units: must be an object"),
        ({"\ud83d": 1}, "unknown key"),
        ({"centers": {"England": ["NWG"]}}, "centers.England: 'NWG' is not a supply centre"),
        ({"outcome": {"winner": "Italy", "draw": []}}, "outcome must be null"),
    ],
)
def test_a_faulty_position_names_its_key(position, reason):
    with pytest.raises(PositionError, match=reason):
        Game.new("classic", position)


@pytest.mark.parametrize("name", ["classic", "dissolution"])
def test_a_game_starts_from_the_position_of_another(name):
    game = Game.new(name)
    game.judge()
    assert Game.new(name, game.position, rules={"victory": 20}).position == game.position


def test_a_position_from_another_variant_is_validated():
    classic = Game.new("classic").position
    assert Game.new("armed-neutrals", classic).position == classic
    with pytest.raises(PositionError, match="'Austria' is not a power here"):
        Game.new("dissolution", classic)
