import json
from pathlib import Path

import pytest

from raspad import Game

ORDERS = "Poland:\nA War - Pra\nDP\n2: A Aus S War - Pra\n\nYugoslavia:\nA Bgd - Hun\n1: A Aus S Bgd - Hun\n"


def test_a_turn(raspad):
    raspad("new g.json")
    assert "never overwritten" in raspad("new g.json", 1)
    assert "Army in Warsaw moves to Prague" in raspad("submit g.json -", stdin=ORDERS)
    submitted, awaited = raspad("status g.json").split("Awaited")
    assert "Poland" in submitted and "Egypt" in awaited and "Poland" not in awaited
    before = Path("g.json").read_bytes()
    assert "awaited from Egypt" in raspad("judge g.json", 1)
    assert "not F1992M" in raspad("judge g.json --force --phase F1992M", 1)
    preview = raspad("judge g.json --force --dry-run")
    assert Path("g.json").read_bytes() == before
    report = raspad("judge g.json --force --phase s1992m")
    assert "Bounced 2v2" in report and preview.startswith(report) and raspad("report g.json") == report
    assert "S A Bgd - Hun" not in report + raspad("report g.json --format json")
    assert "1: A Aus S A Bgd - Hun  Lost" in raspad("report g.json --gm")
    assert json.loads(raspad("report g.json --gm --format json"))["votes"][1]["fate"] == "lost"
    assert json.loads(raspad("show g.json --json"))["phase"] == "F1992M"
    assert json.loads(raspad("show g.json --json --phase S1992M"))["phase"] == "S1992M"
    raspad("undo g.json")
    after = json.loads(Path("g.json").read_bytes())
    assert list(after.pop("earlier_results")) == ["S1992M"]
    assert after == {**json.loads(before), "undone": ["S1992M"]}
    assert "nothing to undo" in raspad("undo g.json", 1)


def test_a_bad_line_is_named_and_the_others_are_kept(raspad):
    raspad("new g.json")
    said = raspad("submit g.json -", 1, "Poland:\nA War - Qqqqq\nA Gda - Poz\n")
    assert "line 2" in said and "'Qqqqq' is not a place" in said
    assert Game.load("g.json").submissions == {"PO": "A Gda - Poz"}
    raspad("submit g.json - --power PO", 1, "A War - Qqqqq")
    raspad("submit g.json - --power PO", 1, "")
    raspad("check g.json - --power PO", 0, "A Gda - Ols")
    assert Game.load("g.json").submissions == {"PO": "A Gda - Poz"}


def test_an_empty_file_is_no_submission(raspad):
    raspad("new g.json")
    assert "standard input is empty" in raspad("submit g.json - --power UK", 1, " \n")
    assert "UK" in Game.load("g.json").awaited
    raspad("submit g.json - --power UK", 0, "All hold")
    assert "UK" not in Game.load("g.json").awaited


def test_undo_sets_later_orders_aside(raspad):
    raspad("new g.json")
    raspad("judge g.json --force")
    raspad("submit g.json -", stdin=ORDERS)
    pending = Game.load("g.json").submissions
    assert "g-F1992M-orders.txt" in raspad("undo g.json")
    raspad("judge g.json --force")
    raspad("submit g.json g-F1992M-orders.txt")
    assert Game.load("g.json").submissions == pending


def test_edits_are_checked_recorded_and_undone(raspad):
    raspad("new g.json")
    raspad("submit g.json -", stdin=ORDERS)
    said = raspad("edit g.json move War Poz remove Pra owner Pra PO 'add Poland W Warsaw' embassy PO N2n")
    assert "This changes how submitted orders read" not in said
    position = Game.load("g.json").position.to_dict()
    assert position["units"]["PO"] == ["A Gda", "A Poz", "W War"]
    assert "Pra" in position["centers"]["PO"] and "N2n" in position["embassies"]["PO"]
    assert "there is no unit in Warsaw" in raspad("edit g.json remove War")
    raspad("undo g.json")
    assert "The GM moved PO A War to Poz; removed minor A Pra" in raspad("judge g.json --force")


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        ("add PO A Gda", "two units in Gda"),
        ("add PO F Poz", "no fleet can stand in Poznan"),
        ("move War Bal", "no army can stand in Baltic Sea"),
        ("remove Poz", "no unit in Poznan"),
        ("owner Poz PO", "not a supply centre"),
        ("owner Pra NA", "is not a player"),
        ("embassy PO N1r", "two embassies on N1r"),
        ("silence PO", "not in exile"),
        ("paint War", "is not an edit"),
        ("remove War Gda", "not part of this edit"),
    ],
)
def test_an_impossible_edit_changes_nothing(raspad, edit, reason):
    raspad("new g.json")
    before = Path("g.json").read_bytes()
    assert reason in raspad(f"edit g.json {edit}", 1)
    assert Path("g.json").read_bytes() == before


def test_a_draw_takes_in_the_survivors_and_no_exile(raspad):
    Path("p.json").write_text(json.dumps({"centers": {"PO": ["War"], "SA": ["Dmm"]}, "units": {"US": ["F Dmm"]}}))
    raspad("new g.json --position p.json")
    assert "every survivor" in raspad("end g.json --draw PO UK", 1)
    raspad("end g.json")
    assert Game.load("g.json").outcome == {"draw": ["PO", "SA"]}
    assert "The game is over" in raspad("judge g.json --force", 1)
    raspad("undo g.json")
    assert Game.load("g.json").outcome is None


def test_favor_setups(raspad):
    raspad("new a.json --favor random --seed 1")
    raspad("new b.json --favor random --seed 1")
    drawn, usual = (game.position.to_dict()["embassies"] for game in (Game.load("a.json"), Game.new()))
    assert Game.load("b.json").position.to_dict()["embassies"] == drawn != usual
    assert {p: [s[:2] for s in e] for p, e in drawn.items()} == {p: [s[:2] for s in e] for p, e in usual.items()}
    Path("f.csv").write_text("power;N;U;I;B;R\n" + "\n".join(";".join([p, *e]) for p, e in drawn.items()))
    raspad("new c.json --favor f.csv")
    assert Game.load("c.json").position.to_dict()["embassies"] == drawn
    assert "PO starts with Favor 1" in raspad("new d.json --favor -", 1, "PO N5a U2m I1s B1r R1p")


@pytest.mark.slow
def test_the_demo_shows_each_mechanism(raspad):
    raspad("demo out")
    game = Game.load("out/game.json")
    reports = [step.report.data for step in game.history]
    rows = [row for report in reports for row in report["orders"]]
    assert game.phase == "S1994M"
    assert any(row.get("path") == ["Asw"] and row["result"] == "succeeded" for row in rows)
    assert any(vote["fate"] == "lost" for vote in game.votes("S1992M"))
    assert any(row["disabled"] for row in rows) and any(report["kicks"] for report in reports)
    assert {"retreat", "build"} <= {row["type"] for row in rows}
    assert "illegal" not in {row["result"] for row in rows}
    assert "never overwritten" in raspad("demo out", 1)


def test_wrong_usage_and_missing_files(raspad):
    raspad("judge", 2)
    raspad("report g.json --format pdf", 2)
    assert "cannot read g.json" in raspad("status g.json", 1)
    assert "there is no game file" in raspad("judge g.json", 1)
    assert "did you mean dissolution" in raspad("new g.json --variant disolution", 1)
    assert list(Path().iterdir()) == []
