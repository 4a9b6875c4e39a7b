"""Deadlines come when players expect them: at the usual hour, and after a fair share of the usual time."""

import random
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from raspad.hosting.schedule import Schedule, a_period_on, later_by
from tests.support.hosting import HOUR, LocalSite

WARSAW = "Europe/Warsaw"
MON_AND_THU = {"zone": WARSAW, "time": "18:00", "days": ["Mon", "Thu"]}


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(WARSAW)).timestamp()


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


def to_winter(site, ahead="", **settings):
    """Play a classic year on time, in which France alone gains a centre."""
    game = site.create(variant="classic", settings={"zone": WARSAW, **settings})
    for phase, text in (("S1901M", "A Mar - Spa"), ("F1901M", f"A Spa H\n{ahead}")):
        game.order("France", text)
        site.now = game.state["deadline"]
        game.gm("judge", phase=phase)
    return game


@pytest.mark.parametrize(
    ("now", "slot"),
    [
        ("2027-05-06 05:30", "2027-05-10 18:00"),
        ("2027-05-05 06:00", "2027-05-06 18:00"),  # just half of Monday to Thursday
        ("2027-05-08 18:01", "2027-05-13 18:00"),  # just under half of Thursday to Monday
    ],
)
def test_a_fair_slot_leaves_half_the_usual_time(now, slot):
    assert Schedule(**MON_AND_THU).first_fair_slot(at(now), at(now) + 12 * HOUR) == at(slot)


@pytest.mark.slow
def test_moves_pass_over_a_near_slot_at_the_start_and_after_an_early_turn(site):
    site.now = at("2027-05-06 05:30")
    game = site.create(["PO"], settings={"schedule": MON_AND_THU})
    assert game.state["deadline"] == at("2027-05-10 18:00")
    site.now = at("2027-05-10 05:30")
    game.order("PO", "All hold", ready=True)
    assert (game.state["phase"], game.state["deadline"]) == ("F1992M", at("2027-05-13 18:00"))


def test_moves_keep_their_hour_after_a_short_winter_and_a_change_of_the_clocks(site):
    site.now = at("2027-10-28 20:00")
    game = to_winter(site, winter_minutes=6 * 60)
    assert (game.state["phase"], game.state["deadline"]) == ("W1901A", at("2027-10-31 02:00") + HOUR)
    site.now = game.state["deadline"]
    game.gm("judge", phase="W1901A")
    assert game.state["deadline"] == at("2027-10-31 20:00")


@pytest.mark.parametrize("hour", ["20:00", "02:30"])
@pytest.mark.parametrize("days", [1, 2, 7])
def test_moves_keep_their_hour_for_years_whatever_comes_between(hour, days):
    chance = random.Random(days)
    moves = days * 24 * HOUR
    now = anchor = at(f"2027-01-04 {hour}")
    for _ in range(400):
        period = chance.choice([moves, chance.choice([0.5, 5, 6, 18, 24, 36]) * HOUR])
        deadline = a_period_on(now, period, anchor, WARSAW)
        assert period / 2 <= deadline - now <= period + 14 * HOUR
        if period == moves:
            day = datetime.fromtimestamp(deadline, ZoneInfo(WARSAW)).date()
            assert deadline == Schedule(zone=WARSAW, time=hour).first_slot(at(f"{day} 00:00"))
        now = chance.uniform(now, deadline + HOUR)


@pytest.mark.parametrize(
    ("now", "deadline"), [("2027-05-04 07:00", "2027-05-05 20:00"), ("2027-05-04 09:00", "2027-05-06 20:00")]
)
def test_time_saved_by_an_early_turn_is_not_handed_to_the_next(now, deadline):
    assert a_period_on(at(now), 48 * HOUR, at("2027-05-05 20:00"), WARSAW) == at(deadline)


def test_a_live_game_has_its_minutes_even_as_the_clocks_change():
    now = at("2027-10-31 02:55")
    assert a_period_on(now, 600, now, WARSAW) == now + 600


@pytest.mark.parametrize(
    ("start", "hours", "end"),
    [
        ("2027-10-30 20:00", 24, "2027-10-31 20:00"),
        ("2027-03-27 20:00", 49, "2027-03-29 21:00"),
        ("2027-10-31 01:00", 3, "2027-10-31 03:00"),  # hours are hours
    ],
)
def test_whole_days_keep_the_hour(start, hours, end):
    assert later_by(at(start), hours * HOUR, WARSAW) == at(end)


@pytest.mark.slow
@pytest.mark.parametrize("timing", [{"zone": WARSAW}, {"schedule": {"zone": WARSAW, "time": "20:00"}}])
@pytest.mark.parametrize("stop", ["pause", "resume"])
def test_a_days_extension_keeps_the_hour(site, timing, stop):
    site.now = at("2027-10-29 20:00")
    game = site.create(["PO"], settings=timing)
    game.gm(stop)
    game.gm("extend", minutes=24 * 60)
    game.gm("resume")
    assert game.state["deadline"] == at("2027-10-31 20:00")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "ahead", "phase"),
    [
        ({"press_in_builds": False}, "Builds:\nA Mar", "S1902M"),
        ({"press": False, "early_judging": False}, "Builds:\nA Mar", "S1902M"),
        ({"press_in_builds": False}, "", "W1901A"),
        ({}, "Builds:\nA Mar", "W1901A"),
    ],
)
def test_builds_sent_ahead_are_judged_at_once_if_there_can_be_no_talks(site, settings, ahead, phase):
    assert to_winter(site, ahead, **settings).state["phase"] == phase
