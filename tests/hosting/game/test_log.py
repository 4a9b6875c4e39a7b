"""Nothing happens in the dark: the public log, and undo."""

import json

import pytest

from raspad import Game
from tests.support.hosting import Hosted, LocalSite


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


@pytest.fixture
def game(site):
    game = site.create()
    game.order("PO", "A War - Poz\n1: A Aus H")
    game.gm("judge", phase="S1992M")
    return game


def events(game, kind=None):
    return [event for event in game.call(None, "GET", "/log") if kind in (None, event["kind"])]


def test_each_change_is_in_the_log_in_order(site, game):
    site.wait(50), game.gm("edit", edit="remove Aus"), game.gm("undo"), game.gm("end", winner="UK"), game.gm("reveal")
    kinds = [event["kind"] for event in events(game) if event["kind"] not in ("paused", "seat")]
    assert kinds == ["started", "judged", "judged", "edited", "undone", "ended", "revealed"]
    first, second = events(game, "judged")
    assert (first["phase"], first["by_gm"], second["by_gm"]) == ("S1992M", True, False)
    assert first["text"].startswith("The GM judged Spring 1992. No orders came from Egypt, ")
    assert "Poland" not in first["text"]
    assert "Ukraine wins" in events(game, "ended")[0]["text"]


def test_a_refused_command_leaves_no_event(game):
    before = events(game)
    game.call("GM", "POST", "/gm/edit", {"edit": "remove Poz; remove Nowhere"}, 400)
    assert events(game) == before and "A Poz" in game.call(None, "GET", "/phases/now")["position"]["units"]["PO"]


def test_each_seat_has_a_lasting_since_you_were_last_here(site, game):
    [founding] = events(game, "started")
    game.gm("edit", edit="remove Bul")
    count = game.call("PO", "GET")["log"]["events"]
    game.call("PO", "PUT", "/log/seen", {"seen": 999})
    game.gm("edit", edit="remove Aus")
    game.call("PO", "PUT", "/log/seen", {"seen": 0})
    game.site = LocalSite(site.folder)
    assert game.call("PO", "GET")["log"] == {"events": count + 1, "seen": count}
    assert [event["kind"] for event in game.call("PO", "GET", f"/log?after={count}")] == ["edited"]
    assert game.call("UK", "GET")["log"]["seen"] == founding["id"] < count
    assert game.call("GM", "GET")["log"]["seen"] == count + 1  # these were the GM's own acts


def test_an_undo_that_names_its_step_is_refused_once_the_game_has_moved_on(game):
    state = game.call("GM", "GET")
    assert state["undo"] == {"what": "Spring 1992", "phase": "S1992M"}
    game.gm("judge", phase="F1992M")
    for named in ({"turn": state["turn"]}, {"phase": "S1992M"}):
        assert "would now take back 'Autumn 1992'" in game.call("GM", "POST", "/gm/undo", named, 409)["detail"]
    game.gm("undo", phase="F1992M", turn=state["turn"] + 1)
    assert game.state["phase"] == "F1992M"


def test_the_borders_given_at_set_up_cannot_be_undone(site):
    game = site.create(corrections="add Inc-Tbz")
    assert "undo" not in game.call("GM", "GET")
    assert "nothing to undo" in game.call("GM", "POST", "/gm/undo", status=400)["detail"]


def test_restored_orders_can_be_locked_and_any_change_is_logged(game):
    game.gm("undo", lock=True)
    assert game.state["orders_locked"] and "locked" in game.order("PO", "A War - Lvi", status=409)["detail"]
    game.call("PO", "PUT", "/ready/PO", {"phase": "S1992M", "ready": True})
    game.gm("reopen")
    game.order("PO", "1: A Aus H\nWarsaw to Poznan")
    assert events(game, "orders changed") == []
    game.order("PO", "A War - Lvi"), game.order("PO", "A War - Ols")
    game.call("GM", "PUT", "/orders/UK", {"phase": "S1992M", "text": "A Kyv H"})
    assert [event["text"] for event in events(game, "orders changed")] == [
        "Poland's orders were changed after the undo.",
        "Ukraine's orders were changed by the GM after the undo.",
    ]
    game.gm("judge", phase="S1992M"), game.order("PO", "A Ols H")
    assert len(events(game, "orders changed")) == 2


def test_an_undo_leaves_the_orders_open_if_asked_to(game):
    game.gm("undo", lock=False)
    assert game.order("PO", "A War - Lvi")["saved"] and len(events(game, "orders changed")) == 1


@pytest.mark.parametrize("policy", ["disorder", "bot"])
def test_missed_turns_are_counted_for_people_and_taken_back_with_an_undo(site, policy):
    apart = {"units": {"England": ["A Lon"], "Russia": ["A Mos"], "Italy": ["A Tun"]}}  # so that nobody is dislodged
    file = json.loads(Game.new("classic", apart).to_json())
    game = Hosted(site, site.call(site.admin, "POST", "/api/imports", file))
    game.call("GM", "PUT", "/gm/settings", {"missed": policy}), game.gm("seats/Italy", bot=True)

    def missed():
        with site.host.reading(game.made["id"]) as hosted:
            return hosted.record.missed, hosted.record.just_missed

    game.order("England", "All hold"), game.gm("judge", phase="S1901M"), game.gm("judge", phase="F1901M")
    assert missed() == ({"England": 1, "Russia": 2}, ("England", "Russia"))
    game.gm("undo")
    assert missed() == ({"Russia": 1}, ("Russia",))


def test_hindsight_is_logged_in_each_phase_that_undos_went_back_past(site):
    game = site.create(variant="classic")
    game.gm("judge", phase="S1901M")
    game.order("England", "F Lon - Nth")
    game.gm("judge", phase="F1901M")
    game.gm("undo"), game.gm("undo")
    game.gm("judge", phase="S1901M")
    game.gm("reopen")
    game.order("England", "F Lon - Eng")
    assert game.call(None, "GET", "/log")[-1]["text"] == "England's orders were changed after the undo."
    game.gm("judge", phase="F1901M")
    game.order("England", "F Eng - Bre")
    assert game.call(None, "GET", "/log")[-1]["kind"] == "judged"
