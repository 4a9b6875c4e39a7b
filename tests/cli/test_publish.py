"""`publish` and `standings`."""

import csv
import io
import json
import shutil
import stat
from pathlib import Path

import pytest

from raspad import Game
from raspad.cli.post import publish
from raspad.report.years import as_csv, year_rows, years
from tests.support.files import SAMPLES


@pytest.fixture
def svg_for_png(monkeypatch):
    """Keeps each map as its SVG, which is quick, and can be compared."""
    monkeypatch.setattr(publish, "_pictures", lambda maps: {f"{name}.png": svg.encode() for name, svg in maps.items()})


def files(folder):
    paths = sorted(Path(folder).glob("p*/*"))
    return {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in paths}


def after_spring(polish_vote=""):
    game = Game.new()
    assert game.submit(f"A War - Blr\n{polish_vote}", "PO").ok
    game.judge()
    return game


def austria_falls():
    """Autumn 1901 has been judged: Italy took Austria's one centre."""
    position = {
        "phase": "F1901M",
        "units": {"Italy": ["A Ven"], "Austria": ["A Boh"], "France": ["A Par"]},
        "centers": {"Italy": ["Ven", "Rom"], "Austria": ["Tri"], "France": ["Par"]},
    }
    game = Game.new("classic", position)
    game.submit("A Ven - Tri", "Italy")
    game.judge()
    return game


@pytest.mark.slow
def test_a_turn_is_published_with_real_pictures_and_private_letters(raspad):
    game = after_spring("1: A Aus - Pra")
    game.save("g.json")
    assert "Published Spring 1992." in raspad("publish g.json out")
    assert Path("out/public/report.txt").read_text(encoding="utf-8") == raspad("report g.json")
    assert Path("out/public/favor.png").read_bytes() == game.png("S1992M", favor=True)
    assert Path("out/public/board.png").read_bytes().startswith(b"\x89PNG")
    letters = list(Path("out/private").iterdir())
    assert {path.name for path in letters} == {f"{power}.txt" for power in game.variant.players}
    assert {stat.S_IMODE(path.stat().st_mode) for path in letters} == {0o600}
    letter = Path("out/private/PO.txt").read_text(encoding="utf-8")
    assert letter.index("A War - Blr") < letter.index("1: A Aus - Pra") < letter.index("Poland, Autumn 1992:")


@pytest.mark.parametrize("format_", publish.ENDINGS)
def test_votes_and_unjudged_orders_reach_only_their_own_letter(raspad, svg_for_png, format_):
    after_spring().save("quiet.json")
    busy = after_spring("1: A Aus H")  # it would have held anyway
    assert busy.submit("A Gda - War\n1: A Aus - Pra\nRetreats:\nA Gda: Ols\nWinter:\nBuild A War", "PO").ok
    busy.save("busy.json")
    for name in ("quiet", "busy"):
        raspad(f"publish {name}.json {name} --position --format {format_}")
    quiet, busy = files("quiet"), files("busy")
    assert quiet.keys() == busy.keys()
    assert [name for name in quiet if quiet[name] != busy[name]] == [f"private/PO.{publish.ENDINGS[format_]}"]


def test_an_earlier_phase_is_published_as_it_was_then(raspad, svg_for_png):
    game = after_spring("1: A Aus H")
    game.save("g.json")
    raspad("publish g.json then --position")
    game.edit("remove Gda")
    game.submit("A Gda - War\n1: A Aus - Pra", "PO")
    game.judge()
    game.submit("E N1q - N2n", "PO")
    game.save("g.json")
    raspad("publish g.json later --position --phase S1992M")
    assert files("later") == files("then")
    assert files("then")["public/board-next.png"] == after_spring().svg()


def test_the_opening_is_published_for_the_powers_that_are_played(raspad, svg_for_png):
    Game.new("classic", rules={"players": 5}).save("g.json")
    assert "Published the opening." in raspad("publish g.json out")
    letters = [f"private/{power}.txt" for power in ("Austria", "England", "France", "Russia", "Turkey")]
    assert list(files("out")) == [*letters, "public/board.png", "public/report.txt"]
    assert files("out")["public/report.txt"] == raspad("show g.json")


def test_nothing_published_tells_of_the_coin_toss(raspad, svg_for_png):
    for toss in (0, 1):
        game = Game.new("classic", rules={"players": 2, "toss": toss})
        game.save(f"{toss}.json")
        raspad(f"publish {toss}.json opening{toss}")
        game.judge()
        game.save(f"{toss}.json")
        raspad(f"publish {toss}.json spring{toss}")
    assert files("opening0") == files("opening1")
    assert files("spring0") == files("spring1")


def test_gains_and_losses_are_told_and_a_fallen_power_gets_one_last_letter(raspad, svg_for_png):
    game = austria_falls()
    game.save("g.json")
    raspad("publish g.json out")
    assert "Trieste, from Austria" in files("out")["private/Italy.txt"]
    assert "Trieste, to Italy" in files("out")["private/Austria.txt"]
    assert "Trieste" not in files("out")["private/France.txt"]
    game.judge()
    game.save("g.json")
    raspad("publish g.json out")
    assert sorted(path.stem for path in Path("out/private").iterdir()) == ["France", "Italy"]


def test_an_exile_gets_a_letter_while_it_may_vote(raspad, svg_for_png):
    game = Game.new()
    game.edit("remove War", "remove Gda", "owner War none", "owner Gda none")
    game.save("g.json")
    assert "PO.txt" in raspad("publish g.json out")
    raspad("edit g.json silence PO")
    assert "PO.txt" not in raspad("publish g.json out")


def test_the_post_tells_of_what_the_gm_did_after_the_phase(raspad, svg_for_png):
    after_spring().save("g.json")
    raspad("end g.json")
    raspad("publish g.json out")
    assert "The game is a draw" in files("out")["public/report.txt"]


def test_publishing_again_replaces_its_own_files_and_keeps_others(raspad, svg_for_png):
    after_spring().save("g.json")
    raspad("publish g.json out --position")
    Path("out/public/press.txt").write_text("mine")
    assert "no part of this turn: public/press.txt" in raspad("publish g.json out --format markdown")
    raspad("publish g.json fresh --format markdown")
    assert files("out") == {**files("fresh"), "public/press.txt": "mine"}


@pytest.mark.parametrize(
    ("name", "message"), [("public/report.txt", "has been changed"), ("private/PO.md", "was not written by publish")]
)
def test_a_file_of_the_gms_in_the_way_stops_everything(raspad, svg_for_png, name, message):
    after_spring().save("g.json")
    raspad("publish g.json out")
    Path("out", name).write_text("mine")
    before = files("out")
    assert f"{name} {message}" in raspad("publish g.json out --format markdown", status=1)
    assert files("out") == before


def test_a_stored_list_of_published_files_is_honoured_only_inside_its_folder(raspad, svg_for_png):
    after_spring().save("g.json")
    Path("out/public").mkdir(parents=True)
    Path("out/public/report.md").write_bytes(b"old\n")
    manifest = Path(shutil.copy(SAMPLES / "published-1.json", "out/.raspad-published.json"))
    raspad("publish g.json out")
    assert "public/report.md" not in files("out")
    manifest.write_text(manifest.read_text().replace("public/report.txt", "../g.json"))
    assert "'../g.json' is not a file that publish can keep" in raspad("publish g.json out", status=1)
    manifest.write_text("{")
    assert "is damaged" in raspad("publish g.json out", status=1)


def test_standings_have_a_row_for_each_power_and_year(raspad):
    game = austria_falls()
    game.submit("Build A Rom", "Italy")
    game.judge()
    game.submit("A Tri - Ser", "Italy")
    game.judge()
    game.judge()
    game.save("g.json")
    rows = json.loads(raspad("standings g.json --format json"))
    assert len(rows) == 14
    italy = {"power": "Italy", "name": "Italy", "units": 2}
    assert [row for row in rows if row["power"] == "Italy"] == [
        {"year": 1901, "after": "W1901A", "vp": 3, "centers": 3, **italy},
        {"year": 1902, "after": "F1902M", "vp": 4, "centers": 4, **italy},
    ]
    sheet = list(csv.DictReader(io.StringIO(raspad("standings g.json --format csv"))))
    assert sheet == [{column: str(value) for column, value in row.items()} for row in rows]
    lines = [line.split() for line in raspad("standings g.json").splitlines()]
    assert ["Italy", "4", "+1", "2"] in lines


def test_standings_at_the_opening_show_dp_and_favor(raspad):
    game = Game.new()
    game.save("g.json")
    sheet = csv.DictReader(io.StringIO(raspad("standings g.json --format csv")))
    (poland,) = [row for row in sheet if row["power"] == "PO"]
    assert (poland["year"], poland["centers"], poland["favor_N"], poland["favor_U"]) == ("1992", "2", "1", "2")
    assert poland["dp"] == str(game.situation.allotment("PO"))


@pytest.mark.parametrize(
    ("player", "cell"),
    [(name, f"'{name}") for name in ("=1+1", "+1", "-1", "@ann", " =1")]
    + [("\tAnn", " Ann"), ("\rAnn", " Ann"), ("\t=1", "' =1")]
    + [(name, name) for name in ('Ann "A", Jr', "Anne-Marie", "Łukasz")],
)
def test_a_name_stays_text_in_a_spreadsheet(player, cell):
    game = Game.new()
    raw = as_csv(year_rows(game.variant, years([], game.situation, lambda phase: {"PO": player})))
    sheet = csv.DictReader(io.StringIO(raw.decode("utf-8-sig"), newline=""))
    assert [row["player"] for row in sheet if row["power"] == "PO"] == [cell]
    assert raw.startswith(b"\xef\xbb\xbf") == (player == "Łukasz")
