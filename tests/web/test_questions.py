"""Questions about a hosted seat's orders, and what a new text may not drop or change."""

import itertools
import json

import pytest

from raspad import Game
from tests.support.hosting import Hosted, LocalSite

NAMES = itertools.count()
SPRING = "S1992M"
IN_DOUBT = "A Gda H\nWar - Blr or Poz"


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


@pytest.fixture
def game(site):
    return site.create()


def named(kind, phase=SPRING, **change):
    return {"name": str(next(NAMES)), "author": "phone", "phase": phase, "change": {"kind": kind, **change}}


def send(game, *edits, who="PO"):
    return game.call(who, "PUT", "/orders/PO/sheet", {"edits": edits})


def sheet(game):
    return game.call("PO", "GET", "/orders/PO/sheet")


def retype(game, text):
    before = sheet(game)
    return send(game, named("retype", before["phase"], was=before["text"], now=text))


def standing(reply):
    return {slot["slot"]: slot["texts"] for slot in reply["slots"] if slot["kind"] != "unread"}


def open_questions(game):
    return game.call("PO", "GET")["you"]["powers"]["PO"]["questions"]


@pytest.mark.parametrize("enter", [retype, lambda game, text: game.order("PO", text)])
@pytest.mark.parametrize("who", ["PO", "GM"])
def test_a_question_is_stored_until_its_answer_which_is_safe_to_repeat(game, enter, who):
    enter(game, IN_DOUBT)
    [question] = sheet(game)["questions"]
    assert [reading["text"] for reading in question["readings"]] == ["A War - Blr", "A War - Poz"]
    assert open_questions(game) == 1
    answer = named("answer", question=question["id"], chosen="A War - Poz")
    for _ in range(2):
        reply = send(game, answer, who=who)
        assert (reply["text"], reply["questions"], reply["refused"]) == ("A Gda H\nA War - Poz", [], {})
    assert open_questions(game) == 0
    game.gm("judge", phase=SPRING)
    assert game.rows(SPRING)["A War"]["order"] == "A War - Poz"


def test_a_stale_or_unoffered_answer_is_refused(game):
    [question] = retype(game, IN_DOUBT)["questions"]
    unoffered = named("answer", question=question["id"], chosen="A War H")
    needs_a_choice = named("confirm", questions=[question["id"]])
    assert len(send(game, unoffered, needs_a_choice)["refused"]) == 2
    retype(game, "War - Blr or Ols")
    stale = named("answer", question=question["id"], chosen="A War - Blr")
    reply = send(game, stale)
    assert "no longer open" in reply["refused"][stale["name"]] and standing(reply) == {}


def test_a_line_that_is_no_order_stays_as_a_comment_and_is_not_asked_about_again(game):
    [question] = retype(game, IN_DOUBT)["questions"]
    reply = send(game, named("answer", question=question["id"], chosen=None))
    assert reply["text"] == "A Gda H\n# War - Blr or Poz"
    assert retype(game, reply["text"] + "\n2: A Aus H")["questions"] == []
    assert retype(game, "# War - Blr or Poz")["questions"] == []


def test_one_confirmation_settles_several_questions_for_good(game):
    questions = retype(game, "zorp blick\nWar - Blr?\nGda H")["questions"]
    assert len(questions) >= 2
    reply = send(game, named("confirm", questions=[question["id"] for question in questions]))
    for settled in (reply, retype(game, reply["text"] + "\n")):
        assert settled["questions"] == []
        assert standing(settled) == {"order:War": ["A War - Blr"], "order:Gda": ["A Gda H"]}


def test_a_tap_on_the_unit_replaces_the_question_about_it(game):
    retype(game, IN_DOUBT)
    reply = send(game, named("set", slot="order:War", was=[], now=["A War H"]))
    assert (reply["text"], reply["questions"]) == ("A Gda H\nA War H", [])


def test_a_text_of_only_a_question_is_stored_and_drops_nothing(game):
    game.order("PO", "A Gda - Ols")
    assert not game.order("PO", "War - Blr or Poz")["ok"]
    assert standing(sheet(game)) == {"order:Gda": ["A Gda - Ols"]} and open_questions(game) == 1


@pytest.mark.parametrize("sent", ["", "A Gda H"])
def test_nothing_that_others_see_and_no_timing_depends_on_a_question(site, sent):
    seen = []
    for doubt in ("", "\nWar - Blr or Poz"):
        site.now = 1_000_000.0
        game = site.create(["PO", "UK"], name="Test", settings={"bot_level": "easy"})
        game.order("PO", sent + doubt)
        states = []
        for _ in range(4):
            states += [game.call(who, "GET") for who in (None, "UK", "GM")]
            site.wait(8.05)
        assert game.state["phase"] != SPRING
        log = [event["text"] for event in game.call(None, "GET", "/log")]
        seen.append(json.dumps([states[:9], log[:2]]).replace(game.made["id"], ""))
    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    "above", ["", "Cancel:", "Would this be legal", "Retreats:", "Ukraine:", "DPs:", "# Winter", "zorp", "--"]
)
@pytest.mark.parametrize("below", ["", "- Poz", "or not", "# mine"])
@pytest.mark.slow
def test_no_text_around_a_tapped_order_changes_it(game, above, below):
    tapped = {"order:War": ["A War - Blr"], "vote:Aus": ["2: A Aus H"]}
    text = send(game, *(named("set", slot=slot, was=[], now=now) for slot, now in tapped.items()))["text"]
    reply = retype(game, f"{above}\n{text}\n{below}")
    in_a_sandbox = game.call(None, "POST", "/sheet", {"power": "PO", "text": reply["portable"], "edits": []})
    for read in (reply, in_a_sandbox):
        assert standing(read) == tapped
        assert not any("Blr" in question["text"] or "Aus" in question["text"] for question in read["questions"])
    assert reply["text"] == f"{above}\n{text}\n{below}"
    body = {"power": "PO", "text": reply["portable"], "box": reply["text"], "edits": []}
    kept_in_a_sandbox = game.call(None, "POST", "/sheet", body)
    assert (kept_in_a_sandbox["text"], standing(kept_in_a_sandbox)) == (reply["text"], tapped)


def test_an_order_tapped_into_a_sandbox_full_of_remarks_reads_the_same_next_time(game):
    body = {"power": "PO", "text": "Would this be legal\nGda - Ols\nzorp"}
    tap = named("set", slot="order:War", was=[], now=["A War - Blr"])
    text = game.call(None, "POST", "/sheet", {**body, "edits": [tap]})["text"]
    again = game.call(None, "POST", "/sheet", {**body, "text": text, "edits": []})
    assert standing(again)["order:War"] == ["A War - Blr"]


def test_put_replaces_and_names_what_it_dropped(game):
    game.order("PO", "A War - Blr\nA Gda - Ols")
    reply = game.order("PO", "2: A Aus H")
    assert standing(sheet(game)) == {"vote:Aus": ["2: A Aus H"]}
    assert reply["dropped"] == {"PO": ["A War - Blr", "A Gda - Ols"]}
    assert game.order("PO", "")["dropped"] == {"PO": ["2: A Aus H"]}


def test_a_text_worded_as_a_change_does_not_replace(game):
    game.order("PO", "A War - Blr\nA Gda - Ols")
    game.order("PO", "change Gda to hold")
    assert standing(sheet(game)) == {"order:War": ["A War - Blr"], "order:Gda": ["A Gda H"]}


@pytest.fixture
def winter(site):
    played = Game.new(position={"phase": "F1992M", "units": {}})
    played.submit("Winter:\nBuild A War", "PO")
    played.judge()
    return Hosted(site, site.call(site.admin, "POST", "/api/imports", json.loads(played.to_json())))


def test_the_winter_sheet_starts_with_the_build_sent_ahead_and_typing_keeps_it(winter):
    assert sheet(winter)["text"] == "Build A War"
    reply = retype(winter, "Build A War\nBuild A Gda")
    assert standing(reply) == {"order:War": ["Build A War"], "order:Gda": ["Build A Gda"]}


def test_an_embassy_line_keeps_the_build_sent_ahead(winter):
    menus = winter.call(None, "POST", "/menus", {"power": "PO"})["menus"]
    embassy = next(menu for menu in menus if not menu["is_adjustment"])
    line = embassy["choices"][-1]["text"]
    reply = retype(winter, f"{sheet(winter)['text']}\n{line}")
    assert standing(reply) == {"order:War": ["Build A War"], embassy["slot"]: [line]}


def test_emptying_the_winter_sheet_withdraws_the_build_sent_ahead(winter):
    retype(winter, "")
    assert standing(sheet(winter)) == {}


def test_the_reason_fits_a_second_place_or_a_remark(game):
    places, remark = retype(game, "War - Blr or Poz\nA Gda - Ols xyzzy")["questions"]
    assert len(places["readings"]) == 2
    assert places["why"] == "this names more than one place to go, and an order takes only one"
    assert "write the order alone" in remark["why"]
