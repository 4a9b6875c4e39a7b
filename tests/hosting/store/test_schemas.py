"""The server's database: each released schema opens whole."""

import hashlib
import json
import sqlite3

import pytest

from raspad import Game, RaspadError
from raspad.hosting.host import Host
from raspad.hosting.store.migrations import MIGRATIONS
from raspad.hosting.turns import replacing
from tests.support.files import SAMPLES
from tests.support.hosting import LocalSite, database
from tests.support.schema_1 import restart_from_schema_1


def unread_phases(site):
    with database(site.folder) as db:
        return [phase for (phase,) in db.execute("SELECT phase FROM orders WHERE encoded IS NULL")]


def test_released_migrations_never_change():
    digests = [hashlib.sha256(script.encode()).hexdigest()[:16] for script in MIGRATIONS]
    assert digests[:2] == ["1b6f1041cec93b80", "15ff41f8a982fa2e"]


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_each_version_of_the_database_opens_whole(tmp_path, version):
    with database(tmp_path) as db:
        db.executescript((SAMPLES / f"server-v{version}.sql").read_text(encoding="utf-8"))
        assert db.execute("PRAGMA user_version").fetchone() == (version,)
    site = LocalSite(tmp_path)
    (listed,) = site.call(site.admin, "GET", "/api/games")
    base = f"/api/games/{listed['id']}"
    stored = site.call("sample-red", "GET", f"{base}/orders/Red")
    assert stored["text"] == "A Ford H"
    assert [(line["order"], line["status"]) for line in stored["read_back"]["lines"]] == [("A Ford H", "ok")]
    assert site.call("sample-red", "GET", f"{base}/press")[0]["text"] == "Peace?"
    assert site.call(None, "GET", f"{base}/phases")[0]["phase"] == "S1901M"
    assert unread_phases(site) == []


def test_the_upgrade_reads_a_pending_text_once_and_keeps_its_ready_mark(tmp_path):
    site = LocalSite(tmp_path)
    game = site.create(variant="classic")
    game.order("England", "F Lon - Nor", ready=True)
    site = restart_from_schema_1(site, game)
    assert game.call("England", "GET", "/orders/England")["ready"]
    game.gm("edit", edit="add border Lon Nwg")
    game.site = LocalSite(site.folder)
    game.gm("judge", phase="S1901M")
    assert game.rows("S1901M")["F Lon"]["order"] == "F Lon - Nth"


def test_an_old_text_for_a_later_phase_is_read_when_that_phase_comes_and_only_then(tmp_path):
    site = LocalSite(tmp_path)
    game = site.create(variant="classic")
    game.order("England", "F Lon - Yor")
    game.gm("judge", phase="S1901M")
    game.order("England", "F Yor - Nor")
    game.gm("undo")
    site = restart_from_schema_1(site, game)
    assert unread_phases(site) == ["F1901M"]
    game.gm("judge", phase="S1901M")
    assert unread_phases(site) == []
    game.gm("edit", edit="add border Yor Nwg")
    game.gm("judge", phase="F1901M")
    assert game.rows("F1901M")["F Yor"]["order"] == "F Yor - Nth"


def test_old_orders_left_in_a_finished_game_come_back_with_an_undo(tmp_path, caplog):
    site = LocalSite(tmp_path)
    game = site.create(variant="classic")
    game.order("England", "F Lon - Nor")
    game.gm("end")
    site = restart_from_schema_1(site, game)
    assert not [record for record in caplog.records if record.levelname == "ERROR"]
    assert game.call("England", "GET", "/orders/England")["text"] == "F Lon - Nor"
    assert game.call("GM", "GET", "/gm/export")["now"]["position"]["outcome"]
    game.gm("undo")
    game.gm("judge", phase="S1901M")
    assert game.rows("S1901M")["F Lon"]["order"] == "F Lon - Nth"


def test_a_damaged_game_does_not_stop_the_upgrade_and_loses_nothing(tmp_path, caplog):
    site = LocalSite(tmp_path)
    damaged, sound = site.create(variant="classic"), site.create(variant="classic")
    for game in (damaged, sound):
        game.order("England", "F Lon - Nor")
    site = restart_from_schema_1(site, damaged, sound, damaged=damaged)
    assert f"game {damaged.made['id']} could not be upgraded" in caplog.text
    assert "damaged" in damaged.call(None, "GET", status=400)["detail"]
    assert unread_phases(site) == ["S1901M"]
    sound.gm("judge", phase="S1901M")
    assert sound.rows("S1901M")["F Lon"]["order"] == "F Lon - Nth"

    with database(site.folder) as db:
        db.execute("UPDATE files SET text = substr(text, 2) WHERE game = ?", (damaged.made["id"],))
    damaged.site = LocalSite(site.folder)
    assert unread_phases(site) == []
    damaged.gm("judge", phase="S1901M")
    assert damaged.rows("S1901M")["F Lon"]["order"] == "F Lon - Nth"


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("PRAGMA user_version = 99", "newer Raspad"),
        ("CREATE TABLE other (x)", "not Raspad's"),
        (None, "damaged"),
        ("", "is empty"),
    ],
)
def test_a_newer_or_damaged_database_is_refused_untouched(tmp_path, script, reason):
    path = tmp_path / "raspad.sqlite3"
    if script is not None:
        sqlite3.connect(path).execute(script).connection.close()
    else:
        path.write_text("not a database " * 99)
    before = path.read_bytes()
    with pytest.raises(RaspadError, match=reason):
        Host(tmp_path)
    assert path.read_bytes() == before


def test_schema_2_keeps_its_log_and_its_clock(tmp_path):
    with database(tmp_path) as db:
        db.executescript((SAMPLES / "server-v2.sql").read_text(encoding="utf-8"))
    site = LocalSite(tmp_path)
    base = f"/api/games/{site.host.games()[0].id}"
    assert [event["kind"] for event in site.call(None, "GET", f"{base}/log")] == ["seat", "paused", "deadline"]
    state = site.call("sample-red", "GET", base)
    assert state["paused"] and state["log"]["seen"] == 1


def test_a_file_takes_the_place_of_a_damaged_old_game_for_good(tmp_path):
    site = LocalSite(tmp_path)
    game = site.create(variant="classic")
    game.gm("judge", phase="S1901M")
    file = game.call("GM", "GET", "/gm/export")
    site = restart_from_schema_1(site, game, damaged=game)
    with site.host.writing(game.made["id"]) as hosted:
        replacing.replace_game(hosted, Game.from_json(json.dumps(file)))
    game.site = LocalSite(site.folder)
    assert game.state["phase"] == "F1901M"
    with database(site.folder) as db:
        assert db.execute("SELECT count(*) FROM files").fetchone() == (0,)
