"""Breaks, and pauses that have a reason or an end."""

from dataclasses import replace

import pytest

from raspad.hosting.game import clock
from raspad.hosting.game.clock.breaks import MOST_EVENTS_IN_AN_HOUR
from tests.support.hosting import HOUR, LocalSite

DAY = 24 * HOUR
TABLE = ("PO", "UK", "RO")


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


@pytest.fixture
def game(site):
    game = site.create(TABLE)
    game.start = site.now
    return game


def wish(game, who, days, status=None):
    return game.call(who, "PUT", "/break", {"until": None if days is None else game.start + days * DAY}, status)


def pause_of(game):
    pause = game.state["pause"]
    return pause and (pause["reason"], pause["until"] and (pause["until"] - game.start) / DAY)


def requests(game):
    return [((each["until"] - game.start) / DAY, each["seats"]) for each in game.state["breaks"]["requests"]]


def last_event(game):
    return game.call(None, "GET", "/log")[-1]


def on_a_break(game, days):
    for seat in TABLE:
        wish(game, seat, days)


def test_a_break_starts_when_all_agree_and_ends_by_itself_with_the_time_that_was_left(site, game):
    site.wait(4)
    wish(game, "PO", 5)
    assert last_event(game)["text"] == "The player of Poland asks for a break until Sat 17 Jan 13:46, UTC time."
    wish(game, "UK", 5)
    assert (pause_of(game), requests(game)) == (None, [(5, ["PO", "UK"])])
    wish(game, "RO", 5)
    assert (pause_of(game), requests(game)) == (("break", 5), [])
    site.wait(115)
    assert game.state["paused"]
    site.wait(1)
    assert (pause_of(game), game.state["deadline"]) == (None, site.now + 20 * HOUR)
    assert (last_event(game)["kind"], last_event(game)["by_gm"]) == ("resumed", False)


@pytest.mark.slow
def test_with_differing_dates_the_break_lasts_as_long_as_all_want(game):
    for seat, days in zip(TABLE, (9, 3, 5), strict=True):
        wish(game, seat, days)
    assert (pause_of(game), requests(game)) == (("break", 3), [(5, ["RO"]), (9, ["PO"])])
    wish(game, "UK", 9)
    assert pause_of(game) == ("break", 5)


@pytest.mark.slow
@pytest.mark.parametrize(("days", "pause"), [(None, None), (2, ("break", 2))])
def test_it_takes_everyone_to_cut_a_break_short(game, days, pause):
    on_a_break(game, 5)
    for seat in TABLE:
        assert pause_of(game) == ("break", 5)
        wish(game, seat, days)
    assert pause_of(game) == pause


@pytest.mark.slow
def test_a_request_lapses_at_its_own_time(site, game):
    wish(game, "PO", 0.25)
    site.wait(7)
    assert requests(game) == []
    wish(game, "UK", 5)
    wish(game, "RO", 5)
    assert pause_of(game) is None


@pytest.mark.slow
def test_a_request_goes_with_whoever_made_it(game):
    wish(game, "PO", 5)
    wish(game, "UK", 5)
    wish(game, "PO", None)
    assert requests(game) == []
    wish(game, "UK", 6)
    game.call("GM", "POST", "/gm/seats/UK", {"bot": False, "name": "Newcomer"})
    assert requests(game) == []


@pytest.mark.slow
def test_whoever_said_no_is_asked_again_about_a_new_date(game):
    wish(game, "PO", 9)
    wish(game, "UK", None)
    wish(game, "RO", 9)
    assert (pause_of(game), game.state["breaks"]["play_on"]) == (None, ["UK"])
    wish(game, "PO", 2)
    assert game.state["breaks"]["play_on"] == []


@pytest.mark.slow
def test_an_absent_player_has_no_veto_and_no_say(site, game):
    wish(game, "PO", 5)
    wish(game, "UK", 5)
    with site.host.writing(game.made["id"]) as hosted:
        hosted.save_seat(replace(hosted.seats["RO"], is_absent=True))
    assert pause_of(game) == ("break", 5)
    assert "give an order" in wish(game, "RO", None, 409)["detail"]


@pytest.mark.slow
def test_the_gms_word_starts_ends_or_turns_down_a_break(game):
    wish(game, "PO", 5)
    wish(game, "GM", None)
    assert requests(game) == []
    wish(game, "PO", 9)
    wish(game, "GM", 5)
    assert pause_of(game) == ("break", 5)
    game.gm("resume")
    assert (pause_of(game), requests(game)) == (None, [])


@pytest.mark.slow
def test_a_lone_player_starts_and_ends_a_break_alone(site):
    game = site.create(["PO"])
    game.start = site.now
    wish(game, "PO", 5)
    assert pause_of(game) == ("break", 5)
    wish(game, "PO", None)
    assert pause_of(game) is None


def test_an_end_must_be_ahead_and_not_too_far(game):
    assert "has passed" in wish(game, "PO", 0, 400)["detail"]
    assert "at most 60 days" in wish(game, "PO", 61, 400)["detail"]
    assert "at most 365 days" in game.call("GM", "POST", "/gm/pause", {"until": game.start * 1000}, 400)["detail"]


@pytest.mark.slow
def test_a_player_who_keeps_asking_cannot_flood_the_log(game):
    for days in range(1, 20):
        wish(game, "PO", days)
    assert sum(event["kind"] == "break" for event in game.call(None, "GET", "/log")) == MOST_EVENTS_IN_AN_HOUR
    assert requests(game) == [(19, ["PO"])]


@pytest.mark.slow
def test_the_gms_pause_ends_by_itself_and_the_table_cannot_end_it(site, game):
    game.gm("pause", until=site.now + 2 * DAY)
    on_a_break(game, 1)
    assert pause_of(game) == ("gm", 2)
    on_a_break(game, 3)
    site.wait(48)
    assert pause_of(game) == ("break", 3)
    site.wait(24)
    assert (pause_of(game), game.state["deadline"]) == (None, site.now + DAY)


@pytest.mark.slow
def test_an_undo_in_a_break_waits_for_the_gm(site, game):
    game.gm("judge", phase="S1992M")
    on_a_break(game, 2)
    game.gm("undo")
    site.wait(100)
    assert (pause_of(game), game.state["phase"]) == (("held", None), "S1992M")


@pytest.mark.slow
def test_a_break_that_ran_out_in_the_archive_ends_on_restoring(site, game):
    on_a_break(game, 2)
    game.call("GM", "PUT", "/archived", {"archived": True})
    site.wait(100)
    assert game.state["paused"]
    game.call("GM", "PUT", "/archived", {"archived": False})
    assert (pause_of(game), game.state["deadline"]) == (None, site.now + DAY)


@pytest.mark.slow
@pytest.mark.parametrize("gm_steps_in", [False, True])
def test_after_nobody_answered_resuming_leaves_fair_time_at_the_usual_hour(site, game, gm_steps_in):
    site.now += 25 * HOUR
    with site.host.writing(game.made["id"]) as hosted:
        clock.pause_for_no_answer(hosted, "Nobody answered.", about=[])
    site.wait(40)
    assert pause_of(game) == ("no_answer", None)
    if gm_steps_in:
        game.gm("pause")
    with site.host.writing(game.made["id"]) as hosted:
        clock.resume_on_answer(hosted)
    assert game.state["paused"] == gm_steps_in
    game.gm("resume")
    assert (game.state["phase"], game.state["deadline"]) == ("S1992M", game.start + 4 * DAY)
