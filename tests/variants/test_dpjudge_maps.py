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


def notes(folder="isle"):
    return Path(folder, "import-notes.txt").read_text(encoding="utf-8")


def borders(variant):
    return {f"{border.a}-{border.b}" for border in variant.board.borders}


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
        assert f"line {number}:" in notes("board")
    assert "@" not in notes("board")


def test_dummies_become_minors_and_a_home_may_start_unowned(raspad):
    raspad(f"variant import {outside('corpus/maps/ambition.map')} board")
    variant = load_variant("board")
    assert len(variant.players) == 10
    assert variant.opening.units["CRI"].neutral
    assert "CRI" in variant.powers["Russia"].homes
    assert "CRI" not in variant.opening.centers
    assert len({unit.power for unit in variant.minor_units.values()}) == len(variant.minor_units) == 17
    assert [variant.power(variant.minor_units[at].power).name for at in ("TUS", "PAP")] == ["Tuscany", "Papacy"]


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
    assert not Path("isle/import-notes.txt").exists()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("WEATHER FOUL", "'WEATHER FOUL' is not understood"),
        ("RULE NO_PRESS", "the rule 'NO_PRESS' is not played"),
        ("VICTORY 3 2", "it is always 2 centres"),
        ("BEGIN FALL 1850 RETREATS", "begins with the moves of Spring 1850"),
        ("WATER SND ABUTS NOR SOU ~TOR", "the restricted border from SND to '~TOR' is left out"),
        ("AMEND TOR ABUTS R:NOR", "the restriction 'R:NOR' from TOR is left out: the border is open"),
        ("AMEND TOR ABUTS :NOR", "the restriction ':NOR' from TOR is left out: the border is open"),
        ("IN SPRING: SHUT TOR", "all under 'IN SPRING' is left out"),
        ("RED ~@TOR(NOR,SOU)", "is an ordinary home"),
        ("RED +TOR", "a build site that is no centre, is left out"),
        ("RESERVES", "RESERVES is left out"),
        ("LAND TOR ABUTS NOR SOU FAR\nLAND FAR", "armies may go from TOR to FAR but not back"),
        ("COAST tor ABUTS NOR SOU SND", "no fleet may enter TOR"),
        ("UNOWNED SND", "SND is a sea"),
        ("GREEN", "'GREEN' has no home centre"),
    ],
)
def test_what_cannot_be_played_is_said_and_noted_by_line(raspad, line, words):
    _, said = imported(raspad, ISLAND + line)
    for text in (said, notes()):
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
        ("SEA BAY ABUTS NOR", "line 15: 'SEA' is no terrain; write one of LAND, COAST, WATER"),
        ("AMEND TOP ABUTS NOR", "line 15: unknown place 'TOP'"),
        ("AMEND TOR ABUTS NOR(SOU", "line 15: 'NOR(SOU': write a neighbour like"),
        ("TOP -> Summit = sum", "line 15: unknown place 'TOP'"),
        ("TOR -> Summit = sou", "line 15: 'SOU' is already another place's code"),
        ("TOR -> Summit = sum\nUNOWNED TOR", "line 16: unknown place 'TOR'"),
        ("GREEN -> VERT", "line 15: unknown power 'GREEN'"),
        ("RED -> BLUE", "line 15: 'BLUE' is already another power's name"),
        ("_RED TOR", "line 15: '_RED' is too like another power's name"),
        ("BLUE -SOU", "line 12: this power has no home centre"),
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


def test_the_notes_reach_the_designer_and_not_the_players(raspad):
    variant, said = imported(raspad, ISLAND + "UNOWNED SND")
    assert "SND is a sea" in said and "SND is a sea" in notes()
    assert "SND is a sea" not in Path("isle/variant.toml").read_text()
    assert "note" not in variant.data


def test_a_name_that_looks_like_toml_stays_text(raspad):
    name = 'odd """ \\u0041 [rules]'
    variant, _ = imported(raspad, ISLAND + f"{name} = tor\nOTHERS TOR\nDUMMY\nA TOR\nF SND")
    assert variant.board.name("TOR") == variant.power(variant.minor_units["TOR"].power).name == name


BASE_BORDERS = {"ALA-BOR", "BOR-COR", "COR-DUN"}
BASE_HOMES = {"Red": ("ALA", "BOR"), "Blue": ("DUN",)}


@pytest.mark.parametrize(
    ("case", "ways", "homes", "left_out"),
    [
        ("amend-add", {*BASE_BORDERS, "ALA-DUN"}, BASE_HOMES, None),
        ("amend-remove", {"ALA-BOR", "BOR-DUN", "COR-DUN"}, BASE_HOMES, None),
        ("rename", {"ALA-BOR", "BOR-ZEL", "DUN-ZEL"}, {**BASE_HOMES, "Blue": ("DUN", "ZEL")}, None),
        ("power-rename", BASE_BORDERS, {"Rouge": ("ALA", "BOR"), "Blue": ("DUN",)}, None),
        ("directives-to-end", BASE_BORDERS, BASE_HOMES, "PAYOLA DIRECTIVES"),
        ("border-by-owner", BASE_BORDERS, BASE_HOMES, "ALA(BOR)"),
        ("border-mark-after", BASE_BORDERS, BASE_HOMES, "COR~"),
        ("in-block", BASE_BORDERS, BASE_HOMES, "line 2, line 3, line 4: all under 'IN W1901A'"),
    ],
)
def test_each_construct_of_real_maps(case, ways, homes, left_out, tmp_path):
    variant, departures = import_map(outside(f"dpjudge-cases/{case}.map"), tmp_path / "board")
    assert borders(variant) == ways
    assert [(id_, variant.powers[id_].homes) for id_ in variant.players] == list(homes.items())
    if left_out:
        assert any(left_out in note and "left out" in note for note in departures)
    else:
        assert not departures


def test_a_new_code_may_be_used_above_its_renaming_and_an_old_one_below_it(raspad):
    changes = "LAND FAR ABUTS TOP\nAMEND TOP ABUTS FAR\nTOR -> Summit = top\nNOR -> New Tor = tor\n"
    variant, _ = imported(raspad, ISLAND + changes)
    assert borders(variant) == {"FAR-TOP", "SOU-TOP", "TOP-TOR", "SOU-TOR", "SND-TOR", "SND-SOU"}
    assert variant.opening.centers == {"TOR": "Red", "SOU": "Blue"}
    assert variant.opening.units["TOR"].power == "Red"
    assert variant.board.name("TOP") == "Summit"


def test_coasts_follow_their_province(raspad):
    cape = "COAST CAP/NC ABUTS SND\nCOAST CAP/SC ABUTS SOU\nCOAST cap ABUTS SOU\nAMEND SND ABUTS CAP/NC\n"
    changes = "AMEND SOU ABUTS CAP/SC\nCAP -> Horn = hor\nCAP/NC -> Horn (north) = hor/nc\n"
    variant, _ = imported(raspad, ISLAND + cape + changes + "AMEND SND ABUTS -HOR\nAMEND HOR/NC ABUTS -SND")
    assert {way for way in borders(variant) if "HOR" in way} == {"HOR/sc-SOU"}


def test_a_dropped_place_that_is_defined_again_keeps_nothing(raspad):
    variant, _ = imported(raspad, ISLAND + "RED TOR\nA TOR\nDROP TOR\nLAND TOR ABUTS SOU\nAMEND SOU ABUTS TOR")
    assert variant.board.neighbours["TOR"] == {"SOU"}
    assert "TOR" not in variant.board.vp and "TOR" not in variant.opening.units


@pytest.mark.parametrize(
    "block",
    [
        "IN FALL\nDROP SND\nFROM START",
        "FROM S1905M\nUSE elsewhere\nfrom start",
        "IN FALL: DROP SND",
        "PAYOLA DIRECTIVES\nDROP SND\nEND DIRECTIVES",
        "USE open",
    ],
)
def test_lines_hold_again_after_a_block_or_its_file_ends(raspad, block):
    Path("open.map").write_text("IN FALL\nDROP SND\nDIRECTIVES\nDROP SND")
    variant, _ = imported(raspad, f"{ISLAND}{block}\nIn Salah = tor")
    assert "SND" in variant.board.provinces
    assert variant.board.name("TOR") == "In Salah"
