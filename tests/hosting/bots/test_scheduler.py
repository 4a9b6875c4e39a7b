"""Bots on the server: their level, and their thinking outside every request and lock."""

import os
import threading
import time
from contextlib import contextmanager
from functools import partial

import pytest

from raspad import Game
from raspad.bots import Bargainer, Searcher, Strategist, order_for
from raspad.hosting import host
from raspad.hosting.bots import bot_seats
from raspad.hosting.bots.job_queue import MOST_JOBS_AT_A_STRETCH, JobQueue, Urgency
from raspad.hosting.bots.workers import WorkerProcess
from raspad.hosting.lobby.visitors import VisitorQuota
from raspad.hosting.settings import BotLevel
from tests.support.hosting import LocalSite, database

SPRING, AUTUMN = "S1901M", "F1901M"
BOTS = ["Austria", "England", "Germany", "Italy", "Russia", "Turkey"]
QUICK = Searcher(effort=8)


@pytest.fixture(autouse=True)
def quick_bots(monkeypatch):
    monkeypatch.setitem(bot_seats.BOTS, BotLevel.NORMAL, Bargainer(QUICK))
    monkeypatch.setattr(host, "PATIENCE", 0.05)


class HeldWorker:
    """It takes a job, and does it only once it is let go."""

    def __init__(self, is_held=True):
        self.busy, self.let_go, self.jobs = threading.Event(), threading.Event(), 0
        if not is_held:
            self.let_go.set()

    def run(self, job):
        self.busy.set()
        self.let_go.wait(30)
        self.jobs += 1
        return job()

    def close(self):
        pass


@contextmanager
def thinking_site(folder, worker):
    site = LocalSite(folder, workers=[worker])
    with site.host.scheduler.running([game.id for game in site.host.games()]):
        yield site
        worker.let_go.set()


def solo(site, **settings):
    game = site.create(variant="classic", bots=BOTS, settings={"press": False, **settings})
    (game.person,) = (power for power, token in game.tokens.items() if token and power != "GM")
    return game


def until(condition):
    give_up = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.01)


def owed(site, game):
    with site.host.reading(game.made["id"]) as hosted:
        return len(bot_seats.unanswered(hosted))


def bots_orders(report, game):
    return sorted(row["order"] for row in report["orders"] if row["power"] != game.person)


def judged(game):
    return bots_orders(game.call(None, "GET", f"/phases/{SPRING}")["report"], game)


def expected(site, game, bot, *edits):
    """What that bot orders at a table of one's own, with the hosted game's seed."""
    with database(site.folder) as db:
        (salt,) = db.execute("SELECT salt FROM games WHERE id = ?", [game.made["id"]]).fetchone()
    table = Game.new("classic")
    if edits:
        table.edit(*edits)
    for power in BOTS:
        order_for(table, power, bot, salt)
    return bots_orders(table.judge().to_dict(), game)


def test_at_easy_the_strategist_plays_and_a_change_is_logged(tmp_path):
    site = LocalSite(tmp_path)
    game = solo(site)
    game.call("GM", "GET", "/gm/preview")
    game.call("GM", "PUT", "/gm/settings", {"version": 0, "bot_level": "normal"})
    assert "the bots' level is normal" in str(game.call(None, "GET", "/log"))
    game.call("GM", "PUT", "/gm/settings", {"press": False})  # as a client that knows of no level would
    game.order(game.person, "All hold", ready=True)
    assert judged(game) == expected(site, game, QUICK) != expected(site, game, Strategist())

    plain = solo(site)
    plain.order(plain.person, "All hold", ready=True)
    assert judged(plain) == expected(site, plain, Strategist())


def test_a_visitor_picks_a_level(tmp_path):
    site = LocalSite(tmp_path)
    site.app.state.visitor_quota = VisitorQuota(9, 9, 9)
    for asked, level in (({}, "hard"), ({"bot_level": "normal"}, "normal")):
        made = site.call(None, "POST", "/api/solo", {"power": "PO", **asked})
        assert site.call(None, "GET", f"/api/games/{made['id']}")["settings"]["bot_level"] == level
    refusal = site.call(None, "POST", "/api/solo", {"power": "PO", "bot_level": "cruel"}, status=422)
    assert "'easy', 'normal' or 'hard'" in refusal["detail"]


def test_bots_think_ahead_unseen_and_once_even_across_a_restart(tmp_path):
    worker = HeldWorker()
    with thinking_site(tmp_path, worker) as site:
        game = solo(site, bot_level="normal")

        def seen():
            return [game.call(who, "GET", path) for who in (None, "GM") for path in ("", "/log", "/game")]

        before = seen()
        worker.let_go.set()
        until(lambda: not owed(site, game))
        assert seen() == before
        assert game.call("GM", "GET", "/gm/orders")["orders"] == {}
    assert worker.jobs == len(BOTS)
    with thinking_site(tmp_path, HeldWorker()) as game.site:
        game.order(game.person, "All hold", ready=True)
        assert judged(game) == expected(site, game, QUICK)


@pytest.mark.parametrize("cause", ["ready", "deadline"])
@pytest.mark.slow
def test_a_turn_that_is_due_comes_when_the_bots_are_done_and_holds_up_nobody(tmp_path, cause):
    worker = HeldWorker()
    with thinking_site(tmp_path, worker) as site:
        game, other = solo(site), site.create(variant="classic", settings={"movement_minutes": 0})
        game.order(game.person, "All hold", ready=cause == "ready")
        if cause == "deadline":
            site.wait(hours=30)
            game.order(game.person, "A Par - Bur", status=409)
        assert worker.busy.wait(30)
        other.gm("judge", phase=SPRING)
        assert (game.state["phase"], other.state["phase"]) == (SPRING, AUTUMN)
        for method, path, body in (("GET", "/gm/preview", None), ("POST", "/gm/judge", {"phase": SPRING})):
            assert "still thinking" in game.call("GM", method, path, body, status=409)["detail"]
        worker.let_go.set()
        until(lambda: game.state["phase"] == AUTUMN)
        assert judged(game) == expected(site, game, Strategist())


def test_ready_is_answered_once_the_turn_has_come(tmp_path, monkeypatch):
    monkeypatch.setattr(host, "PATIENCE", 30)
    with thinking_site(tmp_path, HeldWorker(is_held=False)) as site:
        game = solo(site)
        game.order(game.person, "All hold", ready=True)
        assert game.state["phase"] == AUTUMN


def test_a_restart_takes_up_a_turn_that_was_waiting(tmp_path):
    game = solo(LocalSite(tmp_path, workers=[HeldWorker()]))  # whose worker never starts
    game.order(game.person, "All hold", ready=True)
    assert game.state["phase"] == SPRING
    with thinking_site(tmp_path, HeldWorker(is_held=False)) as game.site:
        until(lambda: game.state["phase"] == AUTUMN)


def test_an_edit_or_an_undo_makes_answers_stale_even_in_mid_thought(tmp_path):
    worker = HeldWorker()
    with thinking_site(tmp_path, worker) as site:
        game = solo(site)

        def previewed():
            until(lambda: not owed(site, game))
            return bots_orders(game.call("GM", "GET", "/gm/preview")["report"], game)

        assert worker.busy.wait(30)
        game.gm("edit", edit="add Austria A Boh")
        worker.let_go.set()
        assert previewed() == expected(site, game, Strategist(), "add Austria A Boh")
        game.gm("undo")
        assert previewed() == expected(site, game, Strategist())


def test_a_seat_that_a_person_takes_loses_its_bots_orders(tmp_path):
    game = solo(LocalSite(tmp_path))
    assert "Austria" in game.call("GM", "GET", "/gm/preview")["report"]["bots"]
    game.call("GM", "POST", "/gm/seats/Austria", {"name": "Ann"})
    assert "Austria" in game.call("GM", "GET", "/gm/preview")["report"]["missed"]


def test_a_stand_in_thinks_whether_or_not_its_player_has_ordered(tmp_path):
    site = LocalSite(tmp_path)
    game = solo(site, missed="bot")
    assert owed(site, game) == 7
    game.order(game.person, "All hold")
    assert owed(site, game) == 7
    game.gm("judge", phase=SPRING)
    assert game.call(None, "GET", f"/phases/{SPRING}")["report"]["bots"] == BOTS


class BrokenBot:
    def orders(self, view):
        raise MemoryError


def test_the_strategist_orders_for_a_bot_that_fails(tmp_path, monkeypatch):
    monkeypatch.setitem(bot_seats.BOTS, BotLevel.HARD, BrokenBot())
    site = LocalSite(tmp_path)
    game = solo(site, bot_level="hard")
    game.order(game.person, "All hold", ready=True)
    assert judged(game) == expected(site, game, Strategist())


@pytest.mark.slow
def test_a_worker_that_dies_is_replaced_and_gives_the_same_orders(tmp_path, monkeypatch):
    monkeypatch.setattr(host, "PATIENCE", 60)
    worker = WorkerProcess()
    os.kill(worker.run(partial(os.getpid)), 9)
    site = LocalSite(tmp_path, workers=[worker])
    with site.host.scheduler.running([]):
        game = solo(site, bot_level="normal")
        game.order(game.person, "All hold", ready=True)
        assert judged(game) == expected(site, game, QUICK)


def test_people_who_wait_come_first_and_equals_take_turns():
    agenda = JobQueue()
    agenda.add("bots alone", Urgency.SPARE)
    for game in ("a", "b", "c", "a"):
        agenda.add(game, Urgency.AHEAD)
    agenda.add("c", Urgency.AWAITED)
    agenda.add("c", Urgency.AHEAD)
    served = [agenda.take().game_id for _ in range(2)]
    agenda.add("a", Urgency.AHEAD)
    served += [agenda.take().game_id for _ in range(3)]
    assert served == ["c", "a", "b", "a", "bots alone"]


def serve_awaited(queue, jobs):
    """Serve so many jobs. Each game is queued again after its job, as one with more to do is."""
    served = []
    for _ in range(jobs):
        served.append(queue.take().game_id)
        queue.add(served[-1], Urgency.AWAITED)
    return served


def test_awaited_games_are_finished_one_at_a_time_but_none_keeps_the_workers():
    queue = JobQueue()
    for game in "abc":
        queue.add(game, Urgency.AWAITED)
    assert serve_awaited(queue, 9) == ["a"] * 9
    queue.end_wait("a")
    assert serve_awaited(queue, MOST_JOBS_AT_A_STRETCH + 1) == ["b"] * MOST_JOBS_AT_A_STRETCH + ["c"]


def test_a_reply_to_a_proposal_does_not_wait_for_other_games_turns():
    queue = JobQueue()
    queue.add("turn", Urgency.AWAITED)
    queue.add("proposal", Urgency.ASKED)
    assert [queue.take().game_id for _ in range(2)] == ["proposal", "turn"]
