import random
from pathlib import Path

import diplomacy
import pytest

from raspad import Game
from raspad.variants import load_variant
from raspad.variants.dpjudge import import_map
from tests.support.files import outside

SHIPPED = sorted((Path(diplomacy.__file__).parent / "maps").glob("*.map"))
ISLAND = """\
# A small map
North Point = nor north+end
Southwold = sou
The Sound = snd
Tor = tor
COAST NOR ABUTS SOU SND TOR
COAST SOU ABUTS NOR SND tor
WATER SND ABUTS NOR SOU
LAND TOR ABUTS NOR SOU
RED (REDDISH:R) NOR
A NOR
BLUE SOU
F SOU
UNOWNED TOR
"""


def imported(raspad, text):
    Path("island.map").write_text(text)
    said = raspad("variant import island.map isle")
    return load_variant("isle"), said


def their_moves(theirs, kind, at):
    places = [place.upper() for place in theirs.locs]
    return {to for to in places if theirs.is_valid_unit(f"{kind} {to}") and theirs.abuts(kind, at, "-", to)}


@pytest.mark.slow
@pytest.mark.parametrize("source", SHIPPED, ids=lambda path: path.stem)
def test_a_shipped_map_has_that_packages_moves_and_opening(source, tmp_path):
    import_map(source, tmp_path)
    ours = load_variant(tmp_path)
    # Their convoy cache would take minutes to fill. By name, a map that another test has cached would come back blank.
    theirs = diplomacy.Map(str(source), use_cache=False)
    for kind in "AF":
        berths = [at.upper() for at in theirs.locs if theirs.is_valid_unit(f"{kind} {at.upper()}")]
        steps = {at.upper(): {to.upper() for to in ways} for at, ways in ours.board.steps[kind].items()}
        assert steps == {at: their_moves(theirs, kind, at) for at in berths}
    assert set(ours.board.vp) == set(theirs.scs)
    assert ours.rules.victory == len(theirs.scs) // 2 + 1  # none of them says otherwise
    assert ours.rules.start_year == theirs.first_year
    assert (ours.rules.builds == "anywhere") == ("BUILD_ANY" in theirs.rules)
    for name in set(theirs.powers) - set(theirs.dummies):
        power = ours.powers[ours.player(name)]
        assert sorted(power.homes) == sorted(theirs.homes[name])
        assert sorted(power.owns) == sorted(theirs.centers[name])
        assert sorted(label.upper() for label in power.units) == sorted(theirs.units[name])


@pytest.mark.slow
@pytest.mark.parametrize("name", ["ancmed", "empire", "known_world_901", "world", "1900", "ambition"])
def test_an_imported_map_is_played_and_its_names_are_read(raspad, name):
    source = next((path for path in SHIPPED if path.stem == name), None) or outside(f"corpus/maps/{name}.map")
    raspad(f"variant import {source} board")
    raspad("new g.json --variant board")
    game = Game.load("g.json")
    board, chance = game.variant.board, random.Random(1)
    for power in game.variant.players:
        unit = next(unit for unit in game.position.units.values() if unit.power == power)
        to = chance.choice(sorted(board.steps[unit.kind][unit.location]))
        back = game.submit(f"{board.name(unit.location)} to {board.name(to)}", power)
        assert list(back.orders) == [f"{unit.label} - {to}"]
    for _ in range(3):
        raspad("judge g.json --bots")
    assert Game.load("g.json").position.units != game.position.units


def test_1900_owns_egypt_and_lists_what_is_not_played(raspad):
    source = outside("corpus/maps/1900.map")
    said = raspad(f"variant import {source} board")
    variant = load_variant("board")
    assert variant.opening.centers["EGY"] == "Britain"
    assert "EGY" not in variant.powers["Britain"].homes
    assert "MAO" not in variant.board.neighbours["EGY"]
    starred = [number for number, line in enumerate(source.read_text().split("\n"), 1) if "*" in line]
    assert len(starred) == 4
    for number in starred:
        assert f"line {number}:" in said
        assert f"line {number}:" in variant.data["note"]
    assert "@" not in variant.data["note"]


def test_dummies_become_minors_and_a_home_may_start_unowned(raspad):
    raspad(f"variant import {outside('corpus/maps/ambition.map')} board")
    variant = load_variant("board")
    assert len(variant.players) == 10
    assert variant.opening.units["CRI"].neutral
    assert "CRI" in variant.powers["Russia"].homes
    assert "CRI" not in variant.opening.centers


@pytest.mark.parametrize(
    "saved",
    [
        ISLAND.replace("\n", "\r\n").encode("utf-8-sig"),
        ISLAND.replace("\n", "\r").encode(),
        ISLAND.encode("utf-16"),
        ISLAND.replace(" ", " \t").replace("ABUTS", "abuts").strip().encode(),
        ISLAND.replace("A small", "Une petite carte à jouer").replace(" ABUTS", "\xa0ABUTS").encode("cp1252"),
    ],
)
def test_a_map_is_the_same_however_it_was_saved(raspad, saved):
    clean, _ = imported(raspad, ISLAND)
    Path("island.map").write_bytes(saved)
    raspad("variant import island.map again")
    assert load_variant("again").data == clean.data
    assert "note" not in clean.data


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("WEATHER FOUL", "'WEATHER FOUL' is not understood"),
        ("RULE NO_PRESS", "the rule 'NO_PRESS' is not played"),
        ("VICTORY 3 2", "it is always 2 centres"),
        ("BEGIN FALL 1850 RETREATS", "begins with the moves of Spring 1850"),
        ("WATER SND ABUTS NOR SOU ~TOR", "the special border from SND to ~TOR is left out"),
        ("LAND TOR ABUTS NOR SOU FAR\nLAND FAR", "armies may go from TOR to FAR but not back"),
        ("COAST tor ABUTS NOR SOU SND", "no fleet may enter TOR"),
        ("UNOWNED SND", "SND is a sea"),
        ("GREEN", "'GREEN' has no home centre"),
    ],
)
def test_what_cannot_be_played_is_said_and_noted_by_line(raspad, line, words):
    variant, said = imported(raspad, ISLAND + line)
    for text in (said, variant.data["note"]):
        assert "island.map, line 15: " in text
        assert words in text


def test_later_lines_change_an_included_map(raspad):
    Path("base.map").write_text(ISLAND)
    changes = "MAP base\nDROP SND\nRED -NOR TOR\nUNITS\nA TOR\nCENTERS\nBLUE\nHOMES NOR\nOWNS SOU\nRULE BUILD_ANY\n"
    variant, _ = imported(raspad, changes)
    assert set(variant.board.provinces) == {"NOR", "SOU", "TOR"}
    assert [variant.powers[power].homes for power in ("Red", "Blue")] == [("TOR",), ("NOR",)]
    assert variant.opening.centers == {"SOU": "Blue"}
    assert set(variant.opening.units) == {"TOR", "SOU"}
    assert variant.rules.builds == "anywhere"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("LAND TOR ABUTS NOR SOV", "line 15: unknown place 'SOV'; did you mean SOU?"),
        ("LAND", "line 15: write a place like"),
        ("LAND 1ST", "line 15: '1ST': a code is"),
        ("COAST FAR/NC", "line 15: this coast needs a line for far itself"),
        ("COAST NOR/NE", "line 15: 'NOR/ne': a coast must be"),
        ("A TOR", "line 15: this needs a power's name"),
        ("RED\nF TOR", "line 16: F TOR: no fleet can stand in Tor"),
        ("BEGIN SOON", "line 15: write it like"),
        ("VICTORY many", "line 15: write it like"),
        ("UNPLAYED BLEU", "line 15: unknown power 'BLEU'"),
        ("PAYOLA DIRECTIVES", "line 15: this has no END DIRECTIVES"),
        ("MAP elsewhere", "line 15: it needs 'elsewhere.map'"),
        ("USE ../island.map", "line 15: '../island.map' must be the name of a file beside this one"),
        ("MAP island", "line 15: 'island.map' has been read already"),
        ("UNPLAYED ALL EXCEPT RED", "at least two players"),
    ],
)
def test_a_faulty_map_is_refused_and_nothing_is_written(raspad, line, words):
    Path("island.map").write_text(ISLAND + line)
    assert words in raspad("variant import island.map isle", 1)
    assert not Path("isle").exists()


def test_another_file_or_a_full_folder_is_refused(raspad):
    Path("letter.map").write_text("Dear GM,\nhere is the map.")
    assert "is not a DPjudge map" in raspad("variant import letter.map isle", 1)
    imported(raspad, ISLAND)
    assert "already exists" in raspad("variant import island.map isle", 1)


def test_the_map_says_that_it_departs_and_the_replay_says_where(raspad):
    variant, _ = imported(raspad, ISLAND + "UNOWNED SND")
    game = Game.new(variant)
    assert "This variant departs" in game.svg() and "SND is a sea" not in game.svg()
    assert "SND is a sea" in game.replay()


def test_a_line_that_looks_like_toml_stays_text_in_the_note(raspad):
    variant, _ = imported(raspad, ISLAND + 'odd """ \\u0041 [rules]')
    assert 'odd """ \\\\u0041 [rules]' in variant.data["note"]
