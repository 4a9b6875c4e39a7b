"""A hosted order means what was read back, and the page is given the judge's figures."""

import json

import pytest

from tests.support.hosting import Hosted, LocalSite


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


def stored_lines(game, power):
    return game.call(power, "GET", f"/orders/{power}")["read_back"]["lines"]


def after_a_border_makes_the_text_ambiguous(site):
    game = site.create(variant="classic")
    assert game.order("England", "F Lon - Nor")["lines"][0]["order"] == "F Lon - Nth"
    game.gm("edit", edit="add border Lon Nwg")
    fresh = game.call(None, "POST", "/check", {"power": "England", "text": "F Lon - Nor"})
    assert fresh["lines"][0]["status"] == "ambiguous"
    return game


def assert_the_fleet_sails(game):
    game.gm("judge", phase="S1901M")
    assert game.rows("S1901M")["F Lon"]["order"] == "F Lon - Nth"
    assert "F Nth" in game.call(None, "GET", "/phases/now")["position"]["units"]["England"]


def test_an_edit_does_not_change_what_an_order_means(site):
    game = after_a_border_makes_the_text_ambiguous(site)
    game.site = LocalSite(site.folder)
    (line,) = stored_lines(game, "England")
    assert (line["text"], line["order"], line["status"]) == ("F Lon - Nor", "F Lon - Nth", "ok")
    assert_the_fleet_sails(game)


def test_the_meaning_survives_a_ready_mark_and_an_undo(site):
    game = after_a_border_makes_the_text_ambiguous(site)
    game.call("England", "PUT", "/ready/England", {"phase": "S1901M", "ready": True})
    assert_the_fleet_sails(game)
    game.gm("undo")
    assert_the_fleet_sails(game)


def test_the_meaning_survives_export_and_import(site):
    file = after_a_border_makes_the_text_ambiguous(site).call("GM", "GET", "/gm/export")
    assert_the_fleet_sails(Hosted(site, site.call(site.admin, "POST", "/api/imports", file)))


def test_a_player_is_told_of_an_order_that_an_edit_made_illegal(site):
    game = site.create(variant="classic")
    game.order("France", "A Par - Bur\nA Mar - Spa", ready=True)
    game.gm("edit", edit="remove border Par Bur")
    assert [line["status"] for line in stored_lines(game, "France")] == ["illegal", "ok"]
    assert not game.call("France", "GET")["you"]["powers"]["France"]["ready"]
    game.gm("undo")
    assert [line["status"] for line in stored_lines(game, "France")] == ["ok", "ok"]


def test_a_line_that_could_not_be_read_is_still_shown_as_such(site):
    game = site.create(["PO"])
    sent = game.order("PO", "A War - Poz\nA Gda - Xyzzy\n1: A Aus H")
    assert [line["status"] for line in sent["lines"]] == ["ok", "unreadable", "ok"]
    stored = game.call("PO", "GET", "/orders/PO")["read_back"]
    for key in ("ok", "warnings", "dp", "overlay"):
        assert stored[key] == sent[key]
    for key in ("line", "text", "order", "status", "message"):
        assert [line[key] for line in stored["lines"]] == [line[key] for line in sent["lines"]]


def test_the_hint_about_a_border_is_for_the_read_back_and_the_gm(site):
    game = site.create(["IR"])
    message = game.order("IR", "A Shi - Dmm")["lines"][0]["message"]
    assert '"add border Shi Dmm" in the edit box' in message
    assert "raspad" not in message

    preview = game.call("GM", "GET", "/gm/preview")
    game.gm("judge", phase="S1992M")
    for seen in (preview, game.call("GM", "GET", "/phases/S1992M")):
        assert seen["border_doubts"] == ["add border Shi Dmm"]
        assert "add border Shi Dmm" in seen["report_html"]
        assert "raspad edit" not in seen["report_html"]
    for who in (None, "IR"):
        assert "add border" not in json.dumps(game.call(who, "GET", "/phases/S1992M"))


def test_the_room_for_a_vote_counts_the_allotment_the_cap_and_the_vote_that_it_replaces(site):
    game = site.create(["PO"])

    def budget(text):
        return game.call(None, "POST", "/check", {"power": "PO", "text": text})["dp"]

    fresh = budget("")
    assert set(fresh["room"]) == set(game.call(None, "POST", "/legal", {"power": "PO"})["votable"])
    assert fresh["room"]["A Aus"] == fresh["allotment"]
    units = game.call(None, "GET", "/phases/now")["position"]["units"]
    for nuclear, cap in fresh["caps_left"].items():
        assert fresh["room"][units[nuclear][0]] == min(cap, fresh["allotment"])

    spent = budget("1: A Aus H")
    assert spent["left"] == fresh["allotment"] - 1
    assert spent["room"]["A Aus"] == fresh["allotment"]
    assert spent["room"]["A Hun"] == fresh["allotment"] - 1


@pytest.mark.parametrize(
    ("units", "centers", "expected"),
    [
        (["A Pic"], ["Par", "Bre", "Mar"], 2),
        (["A Pic"], ["Par", "Spa", "Por", "Bel"], 1),  # three are earned, but there is one site
        (["A Pic", "A Bur", "A Gas"], ["Par"], 2),  # disbands
    ],
)
def test_the_page_is_told_how_many_adjustments_there_are(site, units, centers, expected):
    game = site.create(variant="classic")
    position = {"phase": "W1901A", "units": {"France": units}, "centers": {"France": centers}}
    assert game.call(None, "POST", "/legal", {"power": "France", "position": position})["adjustments"] == expected


def test_the_briefing_lists_the_stored_orders(site):
    game = after_a_border_makes_the_text_ambiguous(site)
    assert game.call("England", "GET", "/briefing/England")["orders"] == ["F Lon - Nth"]


def test_any_power_can_be_ready_with_no_orders_in_any_phase(site):
    game = site.create(variant="classic")
    game.gm("pause")
    game.gm("edit", edit="move Ven Tyr move Rom Boh remove Lon remove Edi remove Lvp")
    game.order("Italy", "A Tyr - Vie\nA Boh S Tyr - Vie")
    for phase in ("S1901M", "S1901R", "F1901M", "W1901A"):
        for power in ("Austria", "England", "Italy"):
            game.call(power, "PUT", f"/ready/{power}", {"phase": phase, "ready": True})
            assert game.call(power, "GET", f"/orders/{power}")["ready"]
        game.gm("judge", phase=phase)
