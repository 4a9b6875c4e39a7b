"""The `diplomacy` package writes the files that go in, and checks those that come out."""

import gzip
import json
from pathlib import Path

import diplomacy
import pytest
from diplomacy.utils.export import from_saved_game_format, is_valid_saved_game, to_saved_game_format

from raspad import Game
from raspad.bots import RandomBot
from raspad.bots.simulation import play
from raspad.game.diplomacy_format.exporting import export_game
from raspad.game.diplomacy_format.importing import import_game
from raspad.game.diplomacy_format.shapes import read_saved
from tests.support.files import outside
from tests.support.hosting import LocalSite


def played_there(id_="first"):
    game = diplomacy.Game(game_id=id_)
    for orders in (["F BRE - MAO", "A PAR - BUR"], ["F MAO - SPA/NC", "A BUR - BEL"], ["F BRE B", "A PAR B"]):
        game.set_orders("FRANCE", orders)
        game.process()
    return game


def saved(id_="first"):
    return to_saved_game_format(played_there(id_))


def imported(raspad, data):
    Path("in.json").write_text(json.dumps(data))
    return raspad("import in.json g.json"), Game.load("g.json")


def exported(raspad, game):
    game.save("ours.json")
    said = raspad("export ours.json -o out.json")
    return said, json.loads(Path("out.json").read_text())


@pytest.mark.slow
def test_the_corpus_goes_in_and_comes_out():
    files = sorted(outside("corpus/games").glob("*.json.gz"))
    differences = {}
    for file in files:
        theirs = read_saved(file)
        game, found, left_out = import_game(theirs)
        assert not left_out
        if found:
            differences[file.name[:6]] = [words.partition(":")[0] for words in found]
        data = export_game(Game.from_json(game.to_json()), "again").data
        units = from_saved_game_format(data).get_units()
        assert all(sorted(units[power]) == sorted(own) for power, own in theirs.phases[-1].state.units.items())
        if file.name[:6] in ("433967", "439643", "443777"):  # units trapped by convoys; a win; a difference
            assert is_valid_saved_game(data)
    assert len(files) == 25 and differences == {"443777": ["After F1907M"]}


def test_a_game_comes_back_as_the_package_wrote_it(raspad):
    theirs = saved()
    said, game = imported(raspad, theirs)
    assert "3 judged phases" in said and "agrees" in said
    assert game.position.to_dict()["units"]["France"] == ["A Bel", "A Mar", "A Par", "F Bre", "F Spa/nc"]
    _, ours = exported(raspad, game)
    assert is_valid_saved_game(ours)
    for mine, original in zip(ours["phases"], theirs["phases"], strict=True):
        assert mine.keys() == original.keys() and mine["state"].keys() == original["state"].keys()
        assert mine["state"]["zobrist_hash"] == original["state"]["zobrist_hash"]
        assert sorted(mine["state"]["influence"]["FRANCE"]) == sorted(original["state"]["influence"]["FRANCE"])
        assert mine["results"] == original["results"]


def test_random_play_is_valid_there_and_reads_back(raspad):
    game = Game.new("classic")
    play(game, dict.fromkeys(game.variant.players, RandomBot()), years=4, seed=2)
    _, data = exported(raspad, game)
    assert is_valid_saved_game(data)
    said, back = imported(raspad, data)
    assert "agrees" in said and back.position == game.position


def test_an_eliminated_powers_last_winter_is_written_out(raspad):
    units, centers = {"Italy": ["A Alb"], "Austria": ["A Ven"]}, {"Italy": ["Ven"], "Austria": []}
    game = Game.new("classic", {"phase": "F1905M", "units": units, "centers": centers})
    game.judge()
    _, data = exported(raspad, game)
    assert [phase["name"] for phase in data["phases"]] == ["F1905M", "W1905A", "S1906M"]
    assert is_valid_saved_game(data)
    assert imported(raspad, data)[1].position == game.position


def test_a_difference_is_named_and_the_files_position_stands(raspad):
    data = saved()
    data["phases"][1]["orders"]["FRANCE"][1] = "A BUR - RUH"
    said, game = imported(raspad, data)
    assert "After F1901M: only the file has France owning Bel, France's A Bel; only we have France's A Ruh." in said
    assert game.position.centers["Bel"] == "France" and "A Ruh" in str(game.report("W1901A"))


def test_what_is_not_imported_is_listed(raspad):
    data = saved()
    data["rules"].append("BUILD_ANY")
    data["phases"][0]["messages"] = [{"sender": "FRANCE", "recipient": "ITALY", "message": "Hello"}]
    data["phases"][0]["orders"]["ITALY"] = ["A XYZ - ROM", "good luck"]
    data["phases"][-1]["orders"]["FRANCE"] = ["F BRE - ENG"]
    said, game = imported(raspad, data)
    assert all(words in said for words in ("Messages (1)", "BUILD_ANY", "A XYZ - ROM", "good luck"))
    assert game.on_file("France").orders == ["F Bre - Eng"]


def test_what_is_not_exported_is_listed_and_no_secret_leaves(raspad):
    game = Game.new("classic", rules={"victory": 20})
    game.submit("A Par - Mun", "France")
    game.judge()
    game.submit("A Par - Pic", "France")
    said, data = exported(raspad, game)
    assert all(words in said for words in ("A Par - Mun", "victory", "not yet judged"))
    assert "PIC" not in json.dumps(data) and is_valid_saved_game(data)


def test_a_draw_goes_both_ways(raspad):
    theirs = played_there()
    theirs.draw(["FRANCE", "ITALY"])
    said, game = imported(raspad, to_saved_game_format(theirs))
    assert game.outcome == {"draw": ["France", "Italy"]} and "3 judged phases" in said
    _, data = exported(raspad, game)
    assert is_valid_saved_game(data) and from_saved_game_format(data).is_game_done
    assert data["phases"][-1]["state"]["note"] == theirs.note


@pytest.mark.parametrize(
    "written",
    [
        lambda games: "\r\n".join(map(json.dumps, games)).encode("utf-8-sig"),
        lambda games: json.dumps(games, indent=2).encode("utf-16"),
        lambda games: gzip.compress("\n\n".join(map(json.dumps, games)).encode()),
    ],
)
def test_one_of_many_games_is_chosen(raspad, written):
    Path("many").write_bytes(written([to_saved_game_format(diplomacy.Game()), saved("second")]))
    assert "holds 2 games" in raspad("import many g.json", 1)
    assert "no game '3'" in raspad("import many g.json --game 3", 1)
    raspad("import many g.json --game 2")
    raspad("import many h.json --game second")
    assert Game.load("g.json").phase == Game.load("h.json").phase == "S1902M"
    assert "not overwritten" in raspad("export g.json -o many", 1)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: "", "holds no game"),
        (lambda text: text[:-50], "not valid JSON"),
        (lambda text: "[" * 100_000, "nested at most"),
        (lambda text: text.replace('"standard"', '"modern"'), "the map 'modern'"),
        (lambda text: text.replace('"centers"', '"centres"'), "`centers` - at `$.phases[0].state`"),
        (lambda text: text.replace('"A BEL"', '"A ABC"'), "phase W1901A"),
        (lambda text: text.replace("F1901M", "F1903M"), "out of order"),
        (lambda text: Game.new("classic").to_json(), "needs no importing"),
    ],
)
def test_a_damaged_file_is_refused(raspad, damage, words):
    Path("in.json").write_text(damage(json.dumps(saved())))
    assert words in raspad("import in.json g.json", 1)
    assert not Path("g.json").exists()


def test_a_huge_or_broken_archive_is_refused(raspad):
    packed = gzip.compress(b" " * 51_000_000, compresslevel=1)
    Path("in.gz").write_bytes(packed)
    assert "limit of 50 MB" in raspad("import in.gz g.json", 1)
    Path("in.gz").write_bytes(packed[:500])
    assert "damaged gzip" in raspad("import in.gz g.json", 1)


def test_no_game_file_is_overwritten(raspad):
    imported(raspad, saved())
    before = Path("g.json").read_bytes()
    assert "never overwritten" in raspad("import in.json g.json", 1)
    assert "not overwritten" in raspad("export g.json -o g.json", 1)
    raspad("export g.json -o in.json")
    assert Path("g.json").read_bytes() == before


@pytest.mark.parametrize("variant", ["dissolution", "armed-neutrals"])
def test_only_classic_is_exported(raspad, variant):
    raspad(f"new g.json --variant {variant}")
    assert "only classic" in raspad("export g.json -o out.json", 1)
    assert not Path("out.json").exists()


def test_a_game_wrapped_in_a_json_string_is_refused_with_the_cause(raspad):
    Path("in.json").write_text(json.dumps(json.dumps(saved())))
    assert "wrapped in a JSON string" in raspad("import in.json g.json", 1)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_the_server_imports_a_saved_game_and_says_what_it_left_out(tmp_path, pack):
    site = LocalSite(tmp_path)
    file = pack(json.dumps({**saved(), "rules": ["BUILD_ANY"]}).encode())
    headers = {"Authorization": f"Bearer {site.admin}", "Content-Type": "application/json"}
    made = site.client.post("/api/imports", content=file, headers=headers).raise_for_status().json()
    assert made["notes"] == ["Left out: The rule BUILD_ANY: orders are judged without it."]
    assert site.client.get(f"/api/games/{made['id']}").json()["phase"] == "S1902M"


def test_the_server_says_why_it_cannot_import_a_saved_game(tmp_path):
    site = LocalSite(tmp_path)
    refused = {
        "wrapped in a JSON string": json.dumps(saved()),
        "holds 2 games": [saved(), saved()],
        "played on the map": {**saved(), "map": "pure"},
    }
    for cause, file in refused.items():
        assert cause in site.call(site.admin, "POST", "/api/imports", file, 400)["detail"]
