"""Time in which nobody could order is given back: a stop, a kill, a sleep, a jump of the clock."""

import os
import signal
import time
from contextlib import ExitStack

import pytest

from raspad.hosting.game.outage import LONGEST_SILENCE
from tests.support.hosting import HOUR, LocalSite, database, served

YEAR = 365 * 24
SECOND = 1 / HOUR
DAILY_AT_NOON = {"zone": "UTC", "time": "12:00"}


class Server:
    """A server that watches its clock, as a real one does. Every length is in hours."""

    def __init__(self, folder):
        self.site, self.games, self._watch = LocalSite(folder), [], ExitStack()
        self.site.now = 1_800_000_000.0
        self._start()

    def _start(self):
        self._watch.enter_context(self.site.host.outages.watching())
        self.site.host.tick()

    def create(self, **settings):
        rules = {"strict_disorder": False}  # so that an absent power has retreats to order
        self.games.append(self.site.create(variant="classic", rules=rules, settings=settings))
        return self.games[-1]

    def run(self, hours):
        outages, until = self.site.host.outages, self.site.now + hours * HOUR
        while self.site.now < until:
            self.site.now = min(until, self.site.now + LONGEST_SILENCE)
            outages.now()
        outages.beat()
        self.site.host.tick()

    def sleep(self, hours):
        self.site.wait(hours)

    def restart(self, hours):
        """With no warning, as by a kill."""
        now, self.site = self.site.now, LocalSite(self.site.folder)
        self.site.now = now + hours * HOUR
        for game in self.games:
            game.site = self.site
        self._start()


@pytest.fixture
def server(tmp_path):
    return Server(tmp_path)


@pytest.fixture(params=["sleep", "restart"])
def outage(request, server):
    return getattr(server, request.param)


def hours_left(game, until="deadline"):
    return pytest.approx((game.state[until] - game.site.now) / HOUR)


def log(game):
    return [event["text"] for event in game.call(None, "GET", "/log")]


def in_retreats(server, **settings):
    """Germany missed the moves, and has a retreat to order."""
    game = server.create(**settings)
    game.gm("edit", edit="move Par Bur move Mar Tyr")
    game.order("France", "A Bur - Mun\nA Tyr S A Bur - Mun")
    game.gm("judge", phase="S1901M")
    return game


def test_a_deadline_gets_back_the_time_that_it_had_left_once(server, outage):
    game, distant = server.create(), server.create(movement_minutes=9999)
    deadline, before = distant.state["deadline"], log(game)
    server.run(21)
    outage(10)
    server.restart(0)
    assert game.state["phase"] == "S1901M" and hours_left(game) == 3
    assert log(game)[:-1] == before and log(game)[-1].endswith("so the deadline is put back.")
    assert distant.state["deadline"] == deadline
    server.run(4)
    assert game.state["phase"] == "F1901M" and 12 <= (game.state["deadline"] - server.site.now) / HOUR <= 48


@pytest.mark.parametrize(("run", "lost", "left"), [(23.9, 5, 1), (1, 21, 23), (24.5, 5, 1)])
def test_an_outage_just_before_the_deadline_nearly_up_to_it_or_in_grace(server, outage, run, lost, left):
    game = server.create()
    server.run(run)
    outage(lost)
    assert game.state["phase"] == "S1901M" and hours_left(game) == left


@pytest.mark.parametrize("run", [1, 23.9, 24.5])
def test_ten_seconds_move_nothing(server, outage, run):
    game = server.create()
    server.run(run)
    before = game.state["deadline"], log(game)
    outage(10 * SECOND)
    assert (game.state["deadline"], log(game)) == before


def test_a_schedule_goes_back_to_its_slots(server, outage):
    game = server.create(schedule=DAILY_AT_NOON)
    left = (game.state["deadline"] - server.site.now) / HOUR
    outage(50)
    assert hours_left(game) == left
    server.run(left + 1)
    assert game.state["phase"] == "F1901M" and game.state["deadline"] % (24 * HOUR) == 12 * HOUR


def test_a_paused_game_is_not_given_the_time_twice(server, outage):
    game = server.create()
    game.gm("pause")
    outage(30)
    game.gm("resume")
    assert hours_left(game) == 24


def test_the_short_wait_is_given_back(server, outage):
    game = in_retreats(server, grace_minutes=120)
    deadline = game.state["deadline"]
    outage(3)
    assert hours_left(game, "absent_until") == 2 and game.state["deadline"] == deadline
    server.run(2)
    assert game.state["phase"] == "F1901M"


def test_orders_that_arrive_on_waking_before_any_tick_are_taken(server):
    game = server.create()
    server.site.now += 30 * HOUR
    assert game.order("France", "A Par - Bur", phase="S1901M")["saved"]
    assert hours_left(game) == 24


def test_a_bots_answer_on_waking_judges_nothing(server):
    game = server.create()
    with server.site.host.answering(game.made["id"]) as hosted:
        record = hosted.record
    server.site.now += 30 * HOUR
    server.site.host._advance(record)
    assert game.state["phase"] == "S1901M"


@pytest.mark.parametrize("jumps", [(YEAR, -YEAR), (-YEAR, YEAR), (YEAR,), (-YEAR,)])
@pytest.mark.parametrize("how", ["sleep", "restart"])
@pytest.mark.slow
def test_a_clock_that_jumps_by_a_year_changes_no_time_left(server, how, jumps):
    game, retreats = server.create(), in_retreats(server)
    for hours in jumps:
        getattr(server, how)(hours)
        assert hours_left(game) == 24 and "so the deadline is" in log(game)[-1]
        assert hours_left(retreats, "absent_until") == 1
    server.run(25)
    assert game.state["phase"] == "F1901M" and hours_left(game) == 23


def test_a_phase_that_began_a_year_ahead_is_a_normal_one_when_the_clock_comes_back(server):
    game = server.create()
    server.sleep(YEAR)
    game.gm("judge", phase="S1901M")
    left = (game.state["deadline"] - server.site.now) / HOUR
    for power in game.state["table"]:
        game.order(power["powers"][0], "All hold")
    server.sleep(-YEAR)
    assert left <= 48 and hours_left(game) == left
    server.run(left)
    assert game.state["phase"] == "S1902M"  # with no grace, for nobody was late


@pytest.mark.parametrize("is_named", [False, True])
@pytest.mark.slow
def test_a_pause_that_began_a_year_ahead_ends_normally(server, is_named):
    game = server.create()
    server.sleep(YEAR)
    game.gm("pause")
    if is_named:
        game.call("GM", "PUT", "/gm/deadline", {"phase": "S1901M", "deadline": server.site.now + 24 * HOUR})
    server.sleep(-YEAR)
    game.gm("resume")
    assert hours_left(game) == 24


@pytest.mark.parametrize("last_run", ["of schema 2", "with no date", "of a later database"])
@pytest.mark.slow
def test_a_start_that_cannot_know_when_the_server_stopped(server, last_run):
    game, distant = server.create(), server.create(movement_minutes=9999)
    deadline, marker = distant.state["deadline"], server.site.folder / "outage"
    for each in (game, distant):
        each.gm("pause"), each.gm("resume")
    if last_run == "with no date":
        marker.unlink()
    else:
        date = 0 if last_run == "of schema 2" else server.site.now + 40 * HOUR
        os.utime(marker, (date, date))
    server.restart(40)
    assert game.state["phase"] == "S1901M" and hours_left(game) == 24
    assert distant.state["deadline"] == deadline


def test_a_damaged_game_holds_up_no_other(server):
    damaged, game = server.create(), server.create()
    with database(server.site.folder) as db:
        db.execute("UPDATE presents SET text = 'x' WHERE game = ?", (damaged.made["id"],))
    server.restart(30)
    assert hours_left(game) == 24


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="a process cannot be frozen here")
@pytest.mark.slow
def test_a_real_server_that_is_frozen_over_a_deadline(tmp_path):
    with served(tmp_path) as site:
        game = site.create(variant="classic", settings={"grace_minutes": 0})
        game.call("GM", "PUT", "/gm/deadline", {"phase": "S1901M", "deadline": time.time() + LONGEST_SILENCE})
        site.process.send_signal(signal.SIGSTOP)
        time.sleep(LONGEST_SILENCE + 1)
        site.process.send_signal(signal.SIGCONT)
        assert game.order("France", "A Par - Bur", phase="S1901M")["saved"]
        assert log(game)[-1] == "The server was asleep, or its clock jumped ahead, so the deadline is put back."
