"""An amendment changes what it names, and keeps the rest."""

import pytest

from raspad import Game, Hold
from tests.support.hosting import LocalSite

FIRST = "A War - Lvi\nA Gda - Poz\n1: A Aus H\n1: A Hun H\nRetreats:\nA War: Ols, Poz\nWinter:\nBuild A War"
ORDERS = ["A War - Lvi", "A Gda - Poz", "1: A Aus H", "1: A Hun H"]
AHEAD = ["A War R Ols", "A War R Poz", "Build A War"]


@pytest.fixture
def game():
    game = Game.new()
    game.submit(FIRST, "PO")
    return Game.from_json(game.to_json())


@pytest.mark.parametrize(
    ("text", "orders", "ahead"),
    [
        ("change Gda to hold", ["A War - Lvi", "A Gda H", "1: A Aus H", "1: A Hun H"], AHEAD),
        ([Hold("Gda")], ["A War - Lvi", "A Gda H", "1: A Aus H", "1: A Hun H"], AHEAD),
        ("1: A Aus - Svn", ["A War - Lvi", "A Gda - Poz", "1: A Aus - Svn", "1: A Hun H"], AHEAD),
        ("cancel Gda", ["A War - Lvi", "1: A Aus H", "1: A Hun H"], AHEAD),
        ("withdraw my vote on Austria", ["A War - Lvi", "A Gda - Poz", "1: A Hun H"], AHEAD),
        ("cancel all my votes\n2: A Bra H", ["A War - Lvi", "A Gda - Poz", "2: A Bra H"], AHEAD),
        ("Retreats:\nA War: Blr", ORDERS, ["A War R Blr", "Build A War"]),
        ("Winter:\nBuild F Gda", ORDERS, ["A War R Ols", "A War R Poz", "Build F Gda", "Build A War"]),
        ("cancel my Winter orders", ORDERS, AHEAD[:2]),
    ],
)
def test_an_amendment(game, text, orders, ahead):
    back = game.submit(text, "PO", amend=True)
    assert back.ok and (back.orders, back.ahead) == (orders, ahead)
    stored = Game.from_json(game.to_json()).on_file("PO")
    again = Game.new().check(game.submissions["PO"], "PO")
    assert (stored.orders, stored.ahead) == (again.orders, again.ahead) == (orders, ahead)


def test_the_read_back_shows_the_whole_set_and_what_changed(raspad):
    raspad("new g.json"), raspad("submit g.json -", stdin=f"Poland:\n{FIRST}\nEgypt:\nA Cai H")
    said = raspad("submit g.json - --amend", stdin="Poland:\nGda holds\ncancel my vote on Hungary")
    assert "Changed: A Gda H (was A Gda - Poz)" in said and "Withdrawn: 1: A Hun H" in said
    assert "A War - Lvi" in said and "Egypt, Spring" not in said
    on_file = raspad("show g.json --power PO").partition("Your orders on file")[2]
    assert "A Gda H" in on_file and "1: A Aus H" in on_file and "A War R Ols" in on_file


@pytest.mark.parametrize("text", ["cancel my vote on Bulgaria", "Gda - Xyzzy", "Thanks!"])
def test_an_amendment_that_cannot_be_taken_loses_nothing(game, text):
    assert not game.submit(text, "PO", amend=True).ok
    assert game.on_file("PO").orders == ORDERS


def test_a_withdrawal_from_an_earlier_phases_list_outlasts_a_resubmission(game):
    game.judge()
    assert game.submit("cancel my Winter orders", "PO", amend=True).ahead == ["A Lvi R Ols", "A Lvi R Poz"]
    assert "PO" in game.awaited
    game.submit("All hold", "PO")
    assert "Build A War" not in Game.from_json(game.to_json()).on_file("PO").ahead


def test_a_new_build_goes_before_a_waive_and_joins_those_sent_ahead():
    game = Game.new(position={"phase": "F1992M", "units": {}})
    game.submit("All hold\nWinter:\nBuild A War\nWaive", "PO")
    game.judge()
    assert game.submit("Build F Gda", "PO", amend=True).orders == ["Build F Gda", "Build A War"]
    game.judge()
    assert game.position.to_dict()["units"]["PO"] == ["A War", "F Gda"]


def test_the_server_takes_an_amendment(tmp_path):
    hosted = LocalSite(tmp_path).create(["PO", "UK"])
    hosted.order("PO", FIRST)
    body = {"phase": "S1992M", "text": "Gda H", "amend": True}
    assert hosted.call("PO", "PUT", "/orders/PO", body)["changes"] == {"PO": ["changed: A Gda H (was A Gda - Poz)"]}
    assert hosted.call("PO", "GET", "/orders/PO")["text"].startswith("A War - Lvi\nA Gda H\n1: A Aus H")
    hosted.order("PO", "Retreats:\nA War: Ols")
    assert hosted.call("PO", "GET", "/orders/PO")["text"] == "Retreats:\nA War: Ols"
