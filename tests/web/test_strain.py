"""The server under strain: busy, stopped, out of room, or with a damaged game."""

import json
import mimetypes
import re
import shutil
import sqlite3
import threading

import pytest

from raspad import Game, RaspadError
from raspad.hosting.host import Host
from raspad.hosting.turns import judging as turns
from tests.support.hosting import HOUR, Hosted, LocalSite, database, served

NO_GRACE = {"grace_minutes": 0}


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


def test_orders_count_if_they_arrived_before_the_deadline_however_long_they_wait(site):
    game = site.create(settings=NO_GRACE)
    site.now = game.state["deadline"] - 0.5
    arrived = threading.Event()
    writing = site.host.writing

    def held_up(game_id, at):
        site.wait(5 / HOUR)  # the deadline passes, and the clock looks at the game, before this request's turn
        arrived.set()
        return writing(game_id, at)

    site.host.writing = held_up
    assert game.order("PO", "A War - Poz")["saved"] and arrived.is_set()
    site.wait(0)
    assert game.rows("S1992M")["A War"]["order"] == "A War - Poz"


def test_one_game_is_saved_while_another_is_being_judged(site, monkeypatch):
    slow, other = site.create(["PO"]), site.create()
    thinking, saved = threading.Event(), threading.Event()
    gather = turns._gather_orders

    def think_until_saved(hosted, game):
        thinking.set()
        assert saved.wait(20)
        gather(hosted, game)

    monkeypatch.setattr(turns, "_gather_orders", think_until_saved)
    judging = threading.Thread(target=slow.gm, args=["judge"], kwargs={"phase": "S1992M"})
    judging.start()
    assert thinking.wait(20) and other.order("PO", "A War - Poz")["saved"] and slow.state["phase"] == "S1992M"
    saved.set()
    judging.join()
    assert slow.state["phase"] == "F1992M"


def test_a_turn_reads_no_old_history(site):
    old = Game.new("classic")
    for _ in range(12):
        old.judge()
    game = Hosted(site, site.call(site.admin, "POST", "/api/imports", json.loads(old.to_json())))
    with database(site.folder) as db:
        db.execute("UPDATE steps SET text = 'unreadable' WHERE number BETWEEN 2 AND 10")
    game.site = LocalSite(site.folder)
    game.order("France", "A Par - Bur")
    game.gm("judge", phase="S1907M"), game.gm("edit", edit="remove Vie"), game.gm("undo")
    assert game.call("France", "GET", "/briefing/France") and game.rows("S1907M")["A Par"]["result"] == "succeeded"
    assert len(game.call(None, "GET", "/phases")) == 13


@pytest.mark.slow
def test_a_backup_of_a_running_server_and_a_copy_of_a_stopped_one_are_whole(tmp_path, raspad):
    with served(tmp_path / "live") as live:
        game = live.create(["PO", "UK"])
        game.order("PO", "A War - Poz")
        (tmp_path / "running").mkdir()
        assert "Copied 1 game" in raspad("backup running/raspad.sqlite3 --data live")
        assert "never overwritten" in raspad("backup running/raspad.sqlite3 --data live", 1)
        assert "there is no raspad.sqlite3" in raspad("backup other.sqlite3", 1)
        live.process.terminate()
        live.process.wait(30)
    (tmp_path / "stopped").mkdir()
    shutil.copy(tmp_path / "live" / "raspad.sqlite3", tmp_path / "stopped")
    assert (tmp_path / "running" / "raspad.sqlite3").stat().st_mode & 0o077 == 0
    for folder in ("running", "stopped"):
        game.site = LocalSite(tmp_path / folder)
        assert game.call("PO", "GET", "/orders/PO")["text"] == "A War - Poz"


@pytest.mark.parametrize("restart", [False, True])
def test_a_full_disk_is_named_and_the_deadline_is_put_back(site, disk, restart):
    game, distant = site.create(settings=NO_GRACE), site.create(settings={"movement_minutes": 9999})
    deadlines = game.state["deadline"], distant.state["deadline"]
    site.wait(21)
    disk.full = True
    long_orders = "A War - Poz\n" + "# a remark\n" * 1500
    assert "cannot write to its disk" in game.order("PO", long_orders, status=507)["detail"]
    site.wait(10)
    assert game.state["phase"] == "S1992M" and game.order("PO", long_orders, status=507)
    disk.full = False
    if restart:
        now, site = site.now, LocalSite(site.folder)
        site.now, game.site, distant.site = now, site, site
    site.wait(0)
    assert (game.state["deadline"], distant.state["deadline"]) == (site.now + 3 * HOUR, deadlines[1])
    assert "put back" in game.call(None, "GET", "/log")[-1]["text"]
    assert game.order("PO", long_orders)["saved"]
    site.wait(3)
    assert game.rows("S1992M")["A War"]["order"] == "A War - Poz"


def test_an_old_sqlite_is_refused_at_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(RaspadError, match=r"needs SQLite 3\.35"):
        Host(tmp_path)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE presents SET text = 'x' || text WHERE game = ?",
        "UPDATE steps SET text = '{}' WHERE game = ?",
        "UPDATE orders SET encoded = '[' WHERE game = ?",
        "UPDATE games SET settings = '?' WHERE id = ?",
    ],
)
def test_a_damaged_game_is_set_aside_and_can_be_replaced(site, caplog, damage):
    game, sound = site.create(), site.create()
    game.gm("judge", phase="S1992M"), game.order("PO", "All hold")
    game.call("PO", "POST", "/press", {"text": "Still here?"})
    file = game.call("GM", "GET", "/gm/export")
    with database(site.folder) as db:
        db.execute(damage, (game.made["id"],))
    site = game.site = sound.site = LocalSite(site.folder)
    site.wait(60)
    complaints = len(caplog.records)
    site.wait(0), site.wait(0)
    assert len(caplog.records) == complaints > 0 and sound.state["phase"] != "S1992M"
    assert "set aside" in game.call("PO", "GET", status=400)["detail"]
    with site.host.repository_reading() as repository:
        assert [bool(listed.damage) for listed in repository.games.listed()] == [False, True]
    site.call(site.admin, "PUT", f"{game.base}/gm/game", file)
    assert game.state["paused"] and game.call("PO", "GET", "/orders/PO")["text"] == "All hold"
    assert game.call("UK", "GET", "/press")[0]["text"] == "Still here?"


def test_a_game_that_is_damaged_in_the_archive_can_be_replaced(site):
    game = site.create()
    file = game.call("GM", "GET", "/gm/export")
    game.call("GM", "PUT", "/archived", {"archived": True})
    with database(site.folder) as db:
        db.execute("UPDATE presents SET text = 'x'")
    game.site = LocalSite(site.folder)
    game.call("PO", "GET", status=400)
    game.call("GM", "PUT", "/archived", {"archived": False})
    game.call("GM", "PUT", "/gm/game", file)
    assert game.order("PO", "A War - Poz")["saved"]


def test_a_file_for_other_seats_replaces_nothing(site):
    game = site.create()
    before = site.dump()
    refusal = game.call("GM", "PUT", "/gm/game", json.loads(Game.new("classic").to_json()), 409)
    assert "has seats for Austria" in refusal["detail"] and site.dump() == before
    assert game.state["phase"] == "S1992M"


def test_scripts_are_served_as_scripts_whatever_the_system_says(tmp_path):
    mimetypes.add_type("text/plain", ".js")
    site = LocalSite(tmp_path)
    script = re.search(r'<script[^>]* src="([^"]+)"', site.client.get("/").text)[1]
    assert site.client.get(script).headers["content-type"].startswith("text/javascript")
