"""A phase that players saw judged comes back locked, and a game that a file replaced can be brought back."""

import pytest

from raspad.hosting.turns.replacing import GAMES_KEPT
from tests.support.hosting import LocalSite


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


@pytest.fixture
def game(site):
    game = site.create(variant="classic")
    game.order("England", "F Lon - Nth")
    return game


def export(game):
    return game.call("GM", "GET", "/gm/export")


def judge(game):
    phase = game.state["phase"]
    game.gm("judge", phase=phase)
    return game.call(None, "GET", f"/phases/{phase}")["report"]


def text_of(game, power):
    return game.call(power, "GET", f"/orders/{power}")["text"]


def log(game):
    return [event["text"] for event in game.call(None, "GET", "/log")]


def replaced(game):
    return game.call("GM", "GET", "/gm/replaced")


def another_game(site):
    other = site.create(variant="classic")
    other.order("France", "A Par - Bur")
    judge(other)
    return export(other)


def by_an_undo(site, game):
    judge(game), game.gm("undo")


def by_an_earlier_file(site, game):
    file = export(game)
    judge(game), game.call("GM", "PUT", "/gm/game", file)


def by_two_undos_and_a_judging(site, game):
    judge(game), game.order("England", "F Nth - Nwy"), judge(game)
    game.gm("undo"), game.gm("undo"), judge(game)


def by_an_earlier_file_and_a_judging(site, game):
    file = export(game)
    judge(game), judge(game), game.call("GM", "PUT", "/gm/game", file), judge(game)


def by_an_earlier_file_after_another_game(site, game):
    judge(game)
    file = export(game)
    judge(game)
    game.call("GM", "PUT", "/gm/game", another_game(site)), game.call("GM", "PUT", "/gm/game", file)


def by_bringing_a_game_back(site, game):
    game.call("GM", "PUT", "/gm/game", export(game))
    judge(game), game.gm(f"replaced/{replaced(game)[0]['number']}")


@pytest.mark.parametrize(
    "come_back",
    [
        by_an_undo,
        by_an_earlier_file,
        by_two_undos_and_a_judging,
        by_an_earlier_file_and_a_judging,
        by_an_earlier_file_after_another_game,
        by_bringing_a_game_back,
    ],
)
@pytest.mark.slow
def test_a_phase_that_was_seen_judged_comes_back_locked(site, game, come_back):
    come_back(site, game)
    phase = game.state["phase"]
    assert game.state["orders_locked"] and game.state["paused"]
    assert any("locked" in text for text in log(game)[-2:])
    game.order("France", "A Par - Bur", status=409)
    for who in ("France", "GM"):
        game.call(who, "PUT", "/ready/France", {"phase": phase, "ready": True}, 409)
    assert text_of(game, "France") == ""

    game.gm("reopen")
    game.call("France", "PUT", "/ready/France", {"phase": phase, "ready": True})
    assert log(game)[-1] == "France's orders were changed after the undo."
    assert judge(game)["judged_again"]


def test_the_lock_ends_with_the_phases_that_were_seen(site, game):
    by_an_earlier_file(site, game)
    judge(game)
    assert not game.state["orders_locked"] and "judged_again" not in judge(game)


def test_a_player_whose_locked_orders_are_in_can_be_ready(site, game):
    by_an_undo(site, game)
    game.call("England", "PUT", "/ready/England", {"phase": "S1901M", "ready": True})
    assert text_of(game, "England") == "F Lon - Nth"


def by_an_undo_in_a_later_file(site, game):
    game.call("GM", "PUT", "/gm/game", another_game(site)), game.gm("undo")


def by_an_earlier_file_and_an_undone_edit(site, game):
    by_an_earlier_file(site, game), game.gm("edit", edit="add France A Gas"), game.gm("undo")


def by_an_earlier_file_an_undo_and_a_judging(site, game):
    by_an_earlier_file_and_a_judging(site, game), game.gm("undo"), judge(game)


@pytest.mark.parametrize(
    ("come_back", "is_judged"),
    [
        (by_an_undo, True),
        (by_an_undo_in_a_later_file, True),
        (by_an_earlier_file, False),
        (by_an_earlier_file_and_an_undone_edit, False),
        (by_an_earlier_file_an_undo_and_a_judging, False),
        (by_two_undos_and_a_judging, False),
    ],
)
def test_a_deadline_judges_locked_orders_only_if_they_are_those_that_were_judged(site, game, come_back, is_judged):
    come_back(site, game)
    phase = game.state["phase"]
    game.gm("resume")
    game.call("GM", "PUT", "/gm/deadline", {"phase": phase, "deadline": site.now + 60})
    site.wait(1), site.wait(1)
    assert (game.state["phase"] != phase, game.state["paused"]) == (is_judged, not is_judged)


def test_no_seat_is_given_to_a_bot_while_its_orders_are_locked(site, game):
    by_an_undo(site, game)
    game.call("GM", "POST", "/gm/seats/England", {"bot": True}, 409)
    assert text_of(game, "England") == "F Lon - Nth"


def test_no_stand_in_adds_to_locked_orders(site, game):
    by_an_undo(site, game)
    game.call("GM", "PUT", "/gm/settings", {"missed": "bot", "bot_level": "easy"})
    report = judge(game)
    assert "France" in report["missed"] and "bots" not in report


@pytest.mark.slow
def test_an_undone_ending_hides_the_votes_again(site):
    game = site.create()
    game.order("PO", "1: A Aus H"), judge(game), game.gm("end"), game.gm("reveal")
    assert game.call(None, "GET", "/phases/S1992M")["votes"]
    game.gm("undo")
    assert not game.state["revealed"] and "votes" not in game.call(None, "GET", "/phases/S1992M")


def test_the_orders_after_a_replacement_are_the_files_alone(game):
    file = export(game)
    game.order("France", "A Par - Bur"), game.order("England", "F Lon - Eng")
    game.call("GM", "PUT", "/gm/game", file)
    assert game.call("GM", "GET", "/gm/orders")["orders"] == {"England": "F Lon - Nth"}
    assert not game.state["orders_locked"]


def test_a_file_is_described_before_it_replaces_the_game(site, game):
    earlier, other = export(game), another_game(site)
    judge(game)
    before = site.dump()
    described = [game.call("GM", "POST", "/gm/game", file) for file in (earlier, other)]
    assert [(each["is_another_game"], each["locks_orders"]) for each in described] == [(False, True), (True, False)]
    assert "Spring 1901" in described[0]["title"] and described[1]["title"] == game.state["title"]
    assert site.dump() == before


def test_a_replaced_game_comes_back_with_its_orders_of_every_phase(site, game):
    judge(game), game.order("England", "F Nth - Nwy"), game.gm("undo")
    before = export(game)
    for _ in range(2):
        game.call("GM", "PUT", "/gm/game", another_game(site))
    number = replaced(game)[-1]["number"]
    game.gm(f"replaced/{number}")
    assert export(game) == before and len(replaced(game)) == 2
    game.call("GM", "POST", f"/gm/replaced/{number}", status=404)
    judge(game)
    assert text_of(game, "England") == "F Nth - Nwy"


def test_the_oldest_of_the_kept_games_can_be_brought_back(game):
    file = export(game)
    for number in range(GAMES_KEPT + 1):
        game.order("France", f"A Par H # {number}")
        game.call("GM", "PUT", "/gm/game", file)
    assert len(replaced(game)) == GAMES_KEPT
    game.gm(f"replaced/{replaced(game)[-1]['number']}")
    assert text_of(game, "France") == "A Par H # 1"
