"""What a save, a Ready mark, an undo or a hand-over does to the orders on the server, and to their timing."""

import itertools
import json

import pytest

from raspad import Game
from raspad.game.present import state_of
from tests.support.hosting import HOUR, Hosted, LocalSite

NAMES = itertools.count()
SPRING = "S1992M"
PUNCTUAL = ["Austria", "England", "France", "Germany", "Italy", "Russia"]  # all but Turkey


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


@pytest.fixture
def game(site):
    return site.create()


def imported(site, played):
    return Hosted(site, site.call(site.admin, "POST", "/api/imports", json.loads(played.to_json())))


def stored(game, power="PO"):
    reply = game.call(power, "GET", f"/orders/{power}")
    return reply["text"], reply["ready"]


def standing(game):
    return [line["order"] for line in game.call("PO", "GET", "/orders/PO")["read_back"]["lines"]]


def set_ready(game, ready, who="PO"):
    game.call(who, "PUT", "/ready/PO", {"phase": game.state["phase"], "ready": ready})


def set_slot(game, slot, was, now, author="phone"):
    change = {"kind": "set", "slot": slot, "was": was, "now": now}
    edit = {"name": str(next(NAMES)), "author": author, "phase": game.state["phase"], "change": change}
    return game.call("PO", "PUT", "/orders/PO/sheet", {"edits": [edit]})


def log(game):
    return [event["text"] for event in game.call(None, "GET", "/log")]


def test_a_ready_mark_outlasts_the_players_changes_but_not_the_last_order(game):
    game.order("PO", "A War H", ready=True)
    game.order("PO", "A War - Poz")
    assert stored(game) == ("A War - Poz", True)
    game.order("PO", "1: A Aus H")
    assert stored(game) == ("1: A Aus H", False)


def test_taking_back_a_ready_mark_changes_no_order(game):
    set_ready(game, False)
    assert stored(game) == ("", False)
    game.order("PO", "A War H", ready=True)
    set_ready(game, False)
    assert stored(game) == ("A War H", False)


def test_a_save_names_the_text_that_it_replaces(game):
    def save(text, replaces, status=None):
        return game.call("PO", "PUT", "/orders/PO", {"phase": SPRING, "text": text, "replaces": replaces}, status)

    assert save("A War H", "")["saved"] and save("A War - Poz", "A War H")["saved"]
    save("A War - Blr", "", 412)
    assert stored(game) == ("A War - Poz", False)


def test_a_whole_text_replaces_everything_and_an_amendment_only_what_it_names(game):
    game.order("PO", "A War H\nA Gda H")
    for text in ("A Gda - Ols", ""):
        game.call("PO", "PUT", "/orders/PO", {"phase": SPRING, "text": text, "amend": True})
        assert standing(game) == ["A War H", "A Gda - Ols"]
    game.order("PO", "Winter:\nBuild A War")
    assert standing(game) == ["Build A War"]


def test_changing_orders_in_the_grace_does_not_make_a_punctual_player_late(site):
    game = site.create(variant="classic")
    for power in PUNCTUAL:
        game.order(power, "All hold")
    site.wait(24.5)
    game.order("England", "F Lon - Nth")
    assert game.state["phase"] == "S1901M"
    game.order("Turkey", "All hold", ready=True)
    assert game.state["phase"] == "F1901M"


def test_a_page_may_write_over_its_own_edit_but_not_over_a_text_saved_since(game):
    set_slot(game, "order:War", [], ["A War H"])
    assert set_slot(game, "order:War", [], ["A War - Poz"])["text"] == "A War - Poz"
    game.order("PO", "A War - Blr")
    reply = set_slot(game, "order:War", ["A War - Poz"], ["A War - Lvi"])
    assert reply["text"] == "A War - Blr" and [each["slot"] for each in reply["conflicts"]] == ["order:War"]


def test_a_page_can_withdraw_a_list_from_an_earlier_phase(game):
    game.order("PO", "All hold\nWinter:\nBuild A War")
    game.gm("judge", phase=SPRING)
    set_slot(game, "winter:", ["Build A War"], [])
    assert standing(game) == []


def test_a_sheet_that_is_emptied_leaves_nothing_on_file(game):
    set_slot(game, "order:War", [], ["A War H"])
    set_slot(game, "order:War", ["A War H"], [])
    assert game.call("GM", "GET", "/gm/orders")["orders"] == {}


def test_ready_in_winter_confirms_the_builds_that_were_sent_ahead(site):
    played = Game.new(position={"phase": "F1992M", "units": {}})
    played.submit("Winter:\nBuild A War", "PO")
    played.judge()
    game = imported(site, played)
    set_ready(game, True)
    assert standing(game) == ["Build A War"] and stored(game)[1]
    assert not state_of(Game.from_json(json.dumps(game.call("GM", "GET", "/gm/export")))).filed["PO"].only_ahead


def test_a_player_who_changes_a_stand_ins_orders_is_not_reported_as_absent(site):
    game = site.create(settings={"missed": "bot", "bot_level": "easy"})
    game.gm("judge", phase=SPRING), game.gm("undo", lock=False)
    game.call("PO", "PUT", "/orders/PO", {"phase": SPRING, "text": "A War S A Mos", "amend": True})
    game.order("UK", "All hold")
    game.gm("judge", phase=SPRING)
    bots = game.call(None, "GET", f"/phases/{SPRING}")["report"]["bots"]
    assert "RO" in bots and "PO" not in bots and "UK" not in bots


@pytest.mark.parametrize(("who", "by"), [("PO", ""), ("GM", " by the GM")])
def test_only_a_real_change_after_an_undo_is_logged_and_it_names_who_made_it(game, who, by):
    def save(text):
        game.call(who, "PUT", "/orders/PO", {"phase": SPRING, "text": text})
        return [line for line in log(game) if "after the undo" in line]

    assert save("A War H") == []
    game.gm("judge", phase=SPRING), game.gm("undo", lock=False)
    assert save("Warsaw holds\n1: A Aus H") == []
    assert save("A War - Poz") == save("A War - Blr") == [f"Poland's orders were changed{by} after the undo."]


def test_an_undo_that_names_a_phase_takes_back_no_other_step(game):
    game.gm("judge", phase=SPRING), game.gm("judge", phase="F1992M")
    game.call("GM", "POST", "/gm/undo", {"phase": SPRING}, 409)
    game.gm("edit", edit="add UK A Lvi")
    game.call("GM", "POST", "/gm/undo", {"phase": game.state["phase"]}, 409)


def test_an_undo_takes_back_a_miss_and_clears_ready_marks_and_draw_votes(game):
    game.order("UK", "All hold")
    game.gm("judge", phase=SPRING)
    game.order("PO", "A War - Poz", ready=True)
    game.call("PO", "PUT", "/draw", {"draw": True})
    game.gm("undo", phase=SPRING)
    assert game.state["orders_locked"] and not any(seat["missed"] for seat in game.state["table"])
    assert game.call("GM", "GET", "/gm/orders")["draw"] == []
    game.gm("judge", phase=SPRING)
    assert stored(game) == ("A War - Poz", False)


def test_a_new_gm_link_ends_the_old_one(site, game):
    old = game.tokens["GM"]
    game.tokens["GM"] = site.call(site.admin, "POST", f"{game.base}/gm-link")["token"]
    game.call("GM", "GET", "/gm/orders")
    site.call(old, "GET", f"{game.base}/gm/orders", status=401)


def test_a_newcomer_inherits_the_orders_but_not_the_ready_mark_or_the_misses(game):
    game.gm("judge", phase=SPRING)
    game.order("PO", "A War - Poz", ready=True), game.order("UK", "All hold", ready=True)
    game.tokens["PO"] = game.gm("seats/PO", name="Ada")["token"]
    assert (stored(game), stored(game, "UK")) == (("A War - Poz", False), ("All hold", True))
    assert [seat["powers"] for seat in game.state["table"] if not seat["missed"]] == [["PO"]]


def test_a_seat_that_is_handed_on_without_a_name_still_gets_a_newcomer(game):
    game.order("PO", "A War - Poz", ready=True)
    game.tokens["PO"] = game.call("GM", "POST", "/gm/seats/PO", {})["token"]
    assert stored(game) == ("A War - Poz", False)
    assert log(game)[-1] == "A new player took over Poland."


def test_an_edit_that_is_refused_saves_nothing(game):
    game.order("PO", "A War H", ready=True)
    change = {"kind": "set", "slot": "order:War", "was": [], "now": ["A Gda H"]}
    edit = {"name": "wrong slot", "author": "desk", "phase": SPRING, "change": change}
    assert game.call("GM", "PUT", "/orders/PO/sheet", {"edits": [edit]})["refused"]
    assert stored(game) == ("A War H", True)


def test_orders_are_refused_from_the_very_moment_that_the_phase_closes(site, game):
    site.now += 25 * HOUR - 1
    game.order("PO", "A War H", phase=SPRING)
    site.now += 1
    game.order("PO", "A War - Poz", phase=SPRING, status=409)


@pytest.mark.parametrize("hours", [24, 24.25])
def test_a_player_who_first_answers_in_the_grace_can_still_change_orders_after_a_pause(site, hours):
    game = site.create(variant="classic")
    for power in PUNCTUAL:
        game.order(power, "All hold")
    site.wait(hours)
    game.order("Turkey", "All hold")
    game.gm("pause"), site.wait(5), game.gm("resume"), site.wait(0)
    game.order("Turkey", "A Con - Bul", phase="S1901M")
    assert stored(game, "Turkey") == ("A Con - Bul", False)


def test_a_ready_mark_from_a_player_who_only_voted_adds_holds_and_keeps_the_vote(game):
    game.order("PO", "1: A Aus H")
    set_ready(game, True)
    assert sorted(standing(game)) == ["1: A Aus H", "All hold"] and stored(game)[1]


def test_a_text_with_no_readable_order_changes_nothing_and_a_blank_one_withdraws_all(game):
    assert game.order("PO", "A War H")["saved"]
    assert not game.order("PO", "A War - Xyzzy", ready=True)["saved"]
    assert stored(game) == ("A War H", False)
    assert game.order("PO", " \n")["saved"]
    assert game.call("GM", "GET", "/gm/orders")["orders"] == {}


def test_the_public_file_keeps_the_gms_edits_and_the_reports_but_no_vote(game):
    game.order("PO", "A War - Poz\n1: A Aus H")
    game.gm("judge", phase=SPRING), game.gm("edit", edit="add UK A Lvi")
    public, whole = (
        Game.from_json(json.dumps(file))
        for file in (game.call(None, "GET", "/game"), game.call("GM", "GET", "/gm/export"))
    )
    assert [(step.is_judged, step.note) for step in public.history] == [(True, ""), (False, whole.history[-1].note)]
    assert public.report().data == whole.report().data
    assert whole.votes() and not public.votes()


def test_a_player_who_confirmed_the_gms_entry_is_told_of_the_next_one(game):
    def enter(text):
        game.call("GM", "PUT", "/orders/PO", {"phase": SPRING, "text": text})
        return json.dumps(game.call("PO", "GET", "/press")).count("Please check them")

    assert enter("A War H") == enter("A War - Poz") == 1
    set_ready(game, True)
    assert enter("A War - Blr") == 2
