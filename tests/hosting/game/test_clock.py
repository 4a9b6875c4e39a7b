import random
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from raspad.hosting.game.clock import give_fair_time
from raspad.hosting.schedule import Schedule
from raspad.hosting.settings import Settings
from raspad.hosting.settings_words import changes_in_words
from tests.support.hosting import HOUR, LocalSite

MINUTE = 60
TWICE_A_WEEK = {"zone": "Europe/Warsaw", "time": "19:00", "days": ["Mon", "Thu"]}
WEEKLY = {**TWICE_A_WEEK, "days": ["Mon"]}


def at(text):
    return datetime.fromisoformat(text).timestamp()


@pytest.fixture
def site(tmp_path):
    site = LocalSite(tmp_path)
    site.now = at("2027-03-22 20:00+01:00")  # a Monday; summer time starts on Sunday
    return site


def hours_left(game):
    return pytest.approx((game.state["deadline"] - game.site.now) / HOUR)


def configure(game, status=None, **settings):
    settings.setdefault("version", game.state["settings_version"])
    return game.call("GM", "PUT", "/gm/settings", settings, status)


def set_deadline(game, deadline, status=None):
    return game.call("GM", "PUT", "/gm/deadline", {"phase": game.state["phase"], "deadline": deadline}, status)


def welcome_a_newcomer(game):
    with game.site.host.writing(game.made["id"]) as hosted:
        give_fair_time(hosted)


def classic(site, **settings):
    """France can dislodge Germany's army in Munich, which may retreat even if Germany is absent."""
    game = site.create(variant="classic", rules={"strict_disorder": False}, settings=settings)
    game.gm("edit", edit="move Par Bur move Mar Tyr")
    return game


def dislodge(game):
    game.order("France", "A Bur - Mun\nA Tyr S A Bur - Mun")
    game.gm("judge", phase="S1901M")


@pytest.mark.parametrize(
    ("zone", "time", "days", "earliest", "slot"),
    [
        ("Europe/Warsaw", "19:00", ["Mon", "Thu"], "2027-03-25 19:00+01:00", "2027-03-25 19:00+01:00"),
        ("Europe/Warsaw", "19:00", ["Mon", "Thu"], "2027-03-25 19:01+01:00", "2027-03-29 19:00+02:00"),
        ("Europe/Warsaw", "02:30", ["Sun"], "2027-03-27 12:00+01:00", "2027-03-28 03:30+02:00"),  # skipped
        ("Europe/Warsaw", "02:30", ["Sun"], "2027-10-30 12:00+02:00", "2027-10-31 02:30+01:00"),  # repeated
        ("Europe/Warsaw", "02:30", ["Sun"], "2027-10-31 02:31+01:00", "2027-11-07 02:30+01:00"),
        ("America/Nuuk", "23:30", ["Sat"], "2027-03-28 00:10-01:00", "2027-03-28 00:30-01:00"),  # into the next day
        ("Pacific/Auckland", "07:00", ["Tue"], "2027-06-07 12:00+00:00", "2027-06-07 19:00+00:00"),
    ],
)
def test_slots(zone, time, days, earliest, slot):
    assert Schedule(zone=zone, time=time, days=days).first_slot(at(earliest)) == at(slot)


def test_a_year_of_daily_slots_has_each_day_once():
    for zone in ("Europe/Warsaw", "America/Santiago", "Australia/Lord_Howe"):
        daily = Schedule(zone=zone, time="02:15")
        slot, days = at("2027-01-01 00:00+00:00"), []
        for _ in range(365):
            slot = daily.first_slot(slot + 1)
            days.append(datetime.fromtimestamp(slot, ZoneInfo(zone)).toordinal())
        assert days == list(range(days[0], days[0] + 365))


@pytest.mark.parametrize(
    "fault", [{"zone": "Warsaw"}, {"zone": "Europe"}, {"time": "24:00"}, {"time": "7pm"}, {"days": []}, {"days": ["X"]}]
)
def test_a_bad_schedule_is_refused_by_name(site, fault):
    (field,) = fault
    assert field in configure(site.create(["PO"]), 422, schedule={**TWICE_A_WEEK, **fault})["detail"]


def test_a_scheduled_game_keeps_its_clock_time_and_passes_over_a_near_slot(site):
    game = site.create(["PO"], settings={"schedule": TWICE_A_WEEK})
    assert game.state["settings"]["schedule"] == TWICE_A_WEEK
    assert game.state["deadline"] == at("2027-03-25 19:00+01:00")
    site.wait(70.9)
    game.order("PO", "All hold", ready=True)
    assert (game.state["phase"], game.state["deadline"]) == ("F1992M", at("2027-03-29 19:00+02:00"))


@pytest.mark.parametrize(("quick", "deadline"), [(False, "2027-03-25 19:00+01:00"), (True, "2027-03-23 20:00+01:00")])
def test_retreats_on_a_schedule(site, quick, deadline):
    game = classic(site, schedule=TWICE_A_WEEK, quick_retreats=quick)
    game.order("Germany", "All hold")
    dislodge(game)
    assert (game.state["phase"], game.state["deadline"]) == ("S1901R", at(deadline))


def test_an_eleven_hour_pause_keeps_twenty_four(site):
    game = site.create(["PO"])
    game.gm("pause")
    site.wait(11)
    assert game.state["time_left"] == 24 * HOUR
    game.gm("resume")
    assert hours_left(game) == 24 and game.state["time_left"] is None


@pytest.mark.parametrize("schedule", [None, {"zone": "Europe/Warsaw", "time": "20:00"}])
def test_a_pause_in_grace_keeps_the_grace_that_was_left(site, schedule):
    game = site.create(["PO"], settings={"schedule": schedule})
    site.wait(24.5)
    game.gm("pause")
    site.wait(1 / 60)
    game.gm("resume")
    site.wait(0.49)
    assert game.state["phase"] == "S1992M"
    site.wait(0.02)
    assert game.state["phase"] == "F1992M"


def test_a_late_player_keeps_the_grace_across_a_pause(site):
    game = site.create(["PO"])
    site.wait(24.25)
    game.order("PO", "A War - Poz")
    game.gm("pause")
    site.wait(5)
    game.gm("resume")
    site.wait(0.7)
    assert game.order("PO", "A War - Poz\nA Gda - Ols", phase="S1992M")["saved"]


def test_twelve_hours_added_in_a_three_day_pause_are_twelve(site):
    game = site.create(["PO"])
    game.gm("pause")
    site.wait(72)
    game.gm("extend", minutes=12 * 60)
    assert game.state["time_left"] == 36 * HOUR
    game.gm("resume")
    assert hours_left(game) == 36


def test_any_run_of_pauses_and_extensions_keeps_the_account(site):
    chance = random.Random(1)
    game = site.create(["PO"])
    left, paused = 24, False
    for _ in range(40):
        action, hours = chance.choice(["pause", "resume", "extend", "wait"]), chance.uniform(0.1, 30)
        if action == "extend":
            game.gm("extend", minutes=hours * 60)
            left += hours
        elif action != "wait":
            game.gm(action)
            paused = action == "pause"
        elif paused:
            site.wait(hours)
        else:
            site.wait(left / 2)
            left /= 2
    game.gm("resume")
    assert hours_left(game) == left


def test_a_pause_on_a_schedule_ends_at_the_first_slot_that_leaves_as_much(site):
    game = site.create(["PO"], settings={"schedule": TWICE_A_WEEK})
    site.wait(47)  # a day is left
    game.gm("pause")
    site.wait(100)  # Monday, 01:00
    game.gm("extend", minutes=90)
    expected = at("2027-04-01 20:30+02:00")
    assert game.state["deadline_on_resuming"] == expected
    game.gm("resume")
    assert game.state["deadline"] == expected


def pause_and_resume(game, hours):
    game.gm("pause")
    game.site.wait(hours)
    game.gm("resume")


def archive_and_restore(game, hours):
    game.call("GM", "PUT", "/archived", {"archived": True})
    game.site.wait(hours)
    game.call("GM", "PUT", "/archived", {"archived": False})


def undo_and_resume(game, hours):
    game.gm("judge", phase="S1992M")
    game.gm("undo")
    game.site.wait(hours)
    game.gm("resume")


@pytest.mark.parametrize("stop", [pause_and_resume, archive_and_restore, undo_and_resume])
@pytest.mark.parametrize(("hours", "day"), [(1 / 60, "03-29"), (41, "03-29"), (42, "04-05")])
@pytest.mark.slow
def test_a_weekly_slot_is_kept_unless_the_pause_took_a_quarter_of_the_time_left(site, stop, hours, day):
    game = site.create(["PO"], settings={"schedule": WEEKLY})
    assert hours_left(game) == 166
    stop(game, hours)
    assert (game.state["paused"], game.state["deadline"]) == (False, at(f"2027-{day} 19:00+02:00"))


def test_a_brief_pause_just_before_the_slot_costs_only_its_own_length(site):
    game = site.create(["PO"], settings={"schedule": WEEKLY})
    site.wait(166 - 2 / 60)
    pause_and_resume(game, 1 / 60)
    assert game.state["deadline"] == pytest.approx(at("2027-03-29 19:01+02:00"), abs=0.01)


def test_an_extension_in_a_short_pause_is_added_to_the_slot_that_is_kept(site):
    game = site.create(["PO"], settings={"schedule": WEEKLY})
    game.gm("pause")
    game.gm("extend", minutes=30)
    site.wait(1)
    game.gm("resume")
    assert game.state["deadline"] == at("2027-03-29 19:30+02:00")


@pytest.mark.parametrize("early_judging", [True, False])
def test_ready_ends_a_late_players_grace(site, early_judging):
    game = site.create(["PO", "UK"], settings={"early_judging": early_judging})
    game.order("UK", "All hold")  # on time and never ready, so that only the end of the grace can close the phase
    site.wait(24.25)
    game.order("PO", "A War - Poz")
    assert game.state["phase"] == "S1992M"
    game.order("PO", "A War - Poz", ready=True)
    assert game.state["phase"] == "F1992M"


def test_a_phase_that_starts_in_a_pause_gains_nothing_from_the_pause_before_it(site):
    game = site.create(["PO"])
    game.gm("pause")
    site.wait(240)
    game.gm("judge", phase="S1992M")
    site.wait(3)
    game.gm("resume")
    assert hours_left(game) == 24


def test_the_gm_sets_or_removes_the_deadline(site):
    game = site.create(["PO"])
    set_deadline(game, site.now - 1, 400)
    set_deadline(game, site.now * 1000, 400)  # milliseconds, by mistake
    game.call("GM", "PUT", "/gm/deadline", {"phase": "F1992M", "deadline": site.now + HOUR}, 409)
    set_deadline(game, None)
    site.wait(100)
    game.order("PO", "All hold", phase="S1992M")
    set_deadline(game, site.now + 10 * MINUTE)
    site.wait(0.2)
    assert game.state["phase"] == "F1992M"


@pytest.mark.parametrize(("pause", "left"), [(2, 3), (9, 5)])
def test_a_deadline_set_in_a_pause_stands_unless_the_pause_outlasts_it(site, pause, left):
    game = site.create(["PO"])
    game.gm("pause")
    site.wait(30)
    set_deadline(game, site.now + 5 * HOUR)
    site.wait(pause)
    assert game.state["time_left"] == left * HOUR
    game.gm("extend", minutes=12 * 60)
    game.gm("resume")
    assert hours_left(game) == left + 12


def test_saving_settings_moves_the_deadline_only_when_asked(site):
    game = site.create(["PO"])
    game.gm("extend", minutes=48 * 60)
    for change in ({"movement_minutes": 0}, {"schedule": TWICE_A_WEEK}, {"schedule": None, "movement_minutes": 2880}):
        configure(game, **change)
        assert hours_left(game) == 72
    configure(game, restart_clock=True)
    assert hours_left(game) == 48


def test_a_phase_with_no_clock_gains_one_with_its_period(site):
    game = site.create(["PO"], settings={"movement_minutes": 0})
    configure(game, movement_minutes=120)
    assert hours_left(game) == 2


def test_a_stale_form_is_refused_and_keys_left_out_are_kept(site):
    game = site.create(["PO"], settings={"schedule": TWICE_A_WEEK, "early_judging": False})
    form = {**game.state["settings"], "version": game.state["settings_version"]}
    configure(game, **form)  # it changes nothing, so other forms stay good
    configure(game, **{**form, "grace_minutes": 5})
    configure(game, 412, **{**form, "press": False})
    configure(game, missed="bot")
    del form["version"]
    assert game.state["settings"] == {**form, "grace_minutes": 5, "missed": "bot"}


def test_every_setting_has_words_for_the_log():
    changed = {"missed": "bot", "bot_level": "easy", "schedule": TWICE_A_WEEK, "zone": "Asia/Tokyo", "absent_after": 3}
    for name, value in Settings().model_dump().items():
        other = changed.get(name, not value if isinstance(value, bool) else 61)
        assert changes_in_words(Settings(), Settings(**{name: other})), name


def test_without_early_judging_the_deadline_is_kept(site):
    game = site.create(["PO"], settings={"early_judging": False})
    game.order("PO", "All hold", ready=True)
    site.wait(23.9)
    assert game.state["phase"] == "S1992M"
    site.wait(0.2)
    assert game.state["phase"] == "F1992M"


def test_retreats_that_were_sent_ahead_are_judged_at_once_even_so(site):
    game = classic(site, early_judging=False)
    game.order("Germany", "A Mun H\nRetreats:\nA Mun: Sil")
    dislodge(game)
    assert game.state["phase"] == "F1901M" and game.rows("S1901R")


def test_lists_sent_ahead_are_no_answer_to_this_phase(site):
    game = site.create(["PO"])
    assert game.order("PO", "Retreats:\nA War: Poz")["saved"]
    site.wait(24.2)
    game.order("PO", "A War - Poz", phase="S1992M")
    site.wait(0.2)
    assert game.state["phase"] == "S1992M"


@pytest.mark.parametrize("early_judging", [True, False])
def test_retreats_wait_only_briefly_for_a_seat_that_missed_the_moves(site, early_judging):
    game = classic(site, early_judging=early_judging)
    dislodge(game)
    assert game.state["absent_until"] == site.now + HOUR
    game.gm("pause")
    site.wait(5)
    game.gm("resume")
    site.wait(0.9)
    assert game.state["phase"] == "S1901R"
    site.wait(0.2)
    assert game.state["phase"] == "F1901M"


def test_a_full_disk_does_not_use_up_the_short_wait(site, disk):
    game = classic(site)
    dislodge(game)
    deadline = game.state["deadline"]
    disk.full = True
    game.order("Germany", "A Mun - Sil\n" + "# a remark\n" * 1500, status=507)
    site.wait(3)
    disk.full = False
    site.wait(0)
    state = game.state
    assert (state["phase"], state["absent_until"], state["deadline"]) == ("S1901R", site.now + HOUR, deadline)
    site.wait(1)
    assert game.state["phase"] == "F1901M"


@pytest.mark.parametrize("change", [{"suggestions": True}, {"grace_minutes": 7}, {"schedule": None}, {}])
def test_only_the_settings_that_are_sent_change(site, change):
    periods = {"movement_minutes": 7 * 24 * 60, "retreat_minutes": 5, "winter_minutes": 6, "grace_minutes": 0}
    game = classic(site, **periods, schedule=TWICE_A_WEEK, press=False, early_judging=False, missed="bot")
    before = game.state["settings"]
    game.call("GM", "PUT", "/gm/settings", change)
    assert game.state["settings"] == {**before, **change}


def test_a_deadline_that_went_by_while_the_game_was_over_is_not_acted_on(site):
    game = classic(site)
    game.gm("end")
    site.wait(100)
    game.gm("undo")
    game.gm("resume")
    assert game.state["phase"] == "S1901M" and game.state["time_left"] is None
    assert game.state["deadline"] >= site.now + 12 * HOUR


@pytest.mark.parametrize(
    "reprieve",
    [
        lambda game: game.order("Germany", "A Mun - Sil"),
        lambda game: game.gm("extend", minutes=1),
        welcome_a_newcomer,
    ],
)
def test_those_who_missed_the_moves_get_the_whole_phase_on_turning_up_or_from_the_gm(site, reprieve):
    game = classic(site)
    dislodge(game)
    reprieve(game)
    site.wait(11)
    assert game.state["phase"] == "S1901R"


def test_fair_time_is_half_a_period_and_never_shortens(site):
    game = site.create(["PO"])
    for wait, left in ((1, 23), (23.5, 12)):
        site.wait(wait)
        welcome_a_newcomer(game)
        assert hours_left(game) == left


def test_each_change_to_the_clock_is_logged_once(site):
    game = site.create(["PO"])
    for action in ("pause", "pause", "resume", "resume"):
        game.gm(action)
    game.gm("extend", minutes=90)
    set_deadline(game, site.now + HOUR)
    configure(game, movement_minutes=48 * 60, early_judging=False)
    configure(game, early_judging=False)
    texts = [event["text"] for event in game.call(None, "GET", "/log")]
    assert texts[-5:] == [
        "The GM paused the game.",
        "The GM resumed the game.",
        "The GM extended the deadline by 1 hour 30 minutes.",
        "The GM set a new deadline.",
        "The GM changed the settings: the period for moves is 48 hours; early judging is off.",
    ]
