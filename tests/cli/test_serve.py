"""Starting a server: its folder, its database, its admin links and its proxy."""

import os
import pty
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from ipaddress import ip_network
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from raspad import RaspadError
from raspad.hosting.notice_config import NoticeConfig
from raspad.hosting.store import folder_lock
from raspad.hosting.store.database import Database
from raspad.web.proxies import MOST_REPORTED, Proxies
from raspad.web.rate_limit import RateLimit
from tests.support.files import SAMPLES
from tests.support.hosting import LocalSite, address_in, database, served

RASPAD = [sys.executable, "-m", "raspad"]
NOBODY = 65534


def raspad(*words):
    return subprocess.run([*RASPAD, *map(str, words)], capture_output=True, text=True, timeout=60, check=False)


def admin_link(folder):
    return raspad("admin-link", "--data", folder).stdout.strip().split("/#")


@pytest.mark.slow
def test_a_second_server_is_refused_but_backup_and_admin_link_work(tmp_path):
    data = tmp_path / "data"
    with served(data) as site:
        site.create()
        second = raspad("serve", "--port", 0, "--data", data)
        assert second.returncode == 1 and "another Raspad server is using" in second.stderr
        site.call(site.admin, "GET", "/api/games")
        assert "Copied 1 game" in raspad("backup", tmp_path / "copy", "--data", data).stdout
        url, secret = admin_link(data)
        assert url == site.url and len(site.call(secret, "GET", "/api/games")) == 1
    assert data.stat().st_mode & 0o077 == 0


@pytest.mark.slow
def test_a_restart_prints_no_link_and_kills_the_unused_ones(tmp_path):
    with served(tmp_path, "--public-url", "https://raspad.test") as first:
        url, used = admin_link(tmp_path)
        first.call(used, "GET", "/api/games")
        _, unused = admin_link(tmp_path)
    assert first.printed_link and url == "https://raspad.test"
    (_, made_while_stopped), (_, never_opened) = admin_link(tmp_path), admin_link(tmp_path)
    with served(tmp_path) as second:
        assert second.printed_link is None
        for secret, status in [(first.printed_link, 401), (unused, 401), (used, 200), (made_while_stopped, 200)]:
            second.call(secret, "GET", "/api/games", status=status)
    with served(tmp_path) as third:
        assert "raspad admin-link" in third.call(never_opened, "GET", "/api/games", status=401)["detail"]


@pytest.mark.slow
def test_a_terminal_is_given_a_link_at_any_start(tmp_path):
    Database(tmp_path)
    screen, terminal = pty.openpty()
    command = [*RASPAD, "serve", "--port", "0", "--data", tmp_path]
    with open(screen) as output, subprocess.Popen(command, stdout=terminal) as process:
        os.close(terminal)
        try:
            _, secret = address_in(output)
        finally:
            process.kill()
    LocalSite(tmp_path).call(secret, "GET", "/api/games")


@pytest.mark.slow
def test_admin_link_makes_no_database_in_a_mistyped_folder(tmp_path):
    assert "name the server's folder with --data" in raspad("admin-link", "--data", tmp_path / "typo").stderr
    assert not list(tmp_path.iterdir())


def old_database(folder, version):
    """Returns its dump."""
    with database(folder) as db:
        db.executescript((SAMPLES / f"server-v{version}.sql").read_text(encoding="utf-8"))
        return list(db.iterdump())


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_database_is_copied_once_before_its_upgrade(tmp_path, version, caplog):
    before = old_database(tmp_path, version)
    Database(tmp_path)
    Database(tmp_path)
    (copy,) = tmp_path.glob("raspad-schema-*")
    with closing(sqlite3.connect(copy)) as db:
        assert list(db.iterdump()) == before and db.execute("PRAGMA user_version").fetchone() == (version,)
    assert copy.stat().st_mode & 0o077 == 0 and str(copy) in caplog.text


def test_a_database_that_cannot_be_copied_is_not_upgraded(tmp_path, monkeypatch):
    def full(_):
        raise OSError("No space left on device")

    before = old_database(tmp_path, 2)
    monkeypatch.setattr("raspad.safe_write.temporary_for", full)
    with pytest.raises(RaspadError, match=r"could not be copied.*No space"):
        Database(tmp_path)
    with database(tmp_path) as db:
        assert list(db.iterdump()) == before


@contextmanager
def as_an_ordinary_user():
    """Root may write anywhere."""
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.mark.parametrize(("folder_mode", "file_mode"), [(0o555, 0o444), (0o555, 0o666), (0o777, 0o444)])
@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
def test_a_read_only_database_is_not_called_damaged(folder_mode, file_mode, journal):
    with tempfile.TemporaryDirectory() as name:  # pytest's own folders are closed to other users
        folder = Path(name)
        old_database(folder, 2)
        with database(folder) as db:
            db.execute(f"PRAGMA journal_mode = {journal}")
        (folder / "raspad.sqlite3").chmod(file_mode)
        folder.chmod(folder_mode)
        with as_an_ordinary_user():
            with pytest.raises(RaspadError, match="this user may not write to it or to its folder"):
                Database(folder)
            if folder_mode == 0o555:
                with pytest.raises(RaspadError, match="cannot write in"), folder_lock.locked(folder):
                    pass


def test_a_commit_asks_the_drive_to_flush(tmp_path):
    with Database(tmp_path)._connection() as connection:
        assert [connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("fullfsync", "synchronous")] == [1, 2]


@pytest.mark.parametrize(("public_url", "is_secure"), [("https://raspad.test", True), ("http://raspad.test", False)])
def test_the_cookie_is_secure_if_the_public_url_is(tmp_path, public_url, is_secure):
    site = LocalSite(tmp_path, notice_config=NoticeConfig(public_url))
    reply = site.client.post("/api/device/links", json={"remember": [{"kind": "admin", "game": "", "token": "t"}]})
    assert ("Secure" in reply.headers["set-cookie"]) == is_secure


def through(proxies, peer, visitor):
    return TestClient(proxies, client=(peer, 1)).get("/", headers={"X-Forwarded-For": visitor}).status_code


@pytest.mark.parametrize(("peer", "is_trusted"), [("172.18.0.2", True), ("127.0.0.1", True), ("172.19.0.2", False)])
def test_only_a_trusted_proxy_gives_each_visitor_an_allowance(tmp_path, caplog, peer, is_trusted):
    proxies = Proxies(LocalSite(tmp_path, RateLimit(points=1, seconds=3600)).app, [ip_network("172.18.0.0/16")])
    statuses = [through(proxies, peer, visitor) for visitor in ("192.0.2.1", "192.0.2.2", "192.0.2.1")]
    assert statuses == [200, 200 if is_trusted else 429, 429]
    assert caplog.text.count(f"--trusted-proxy {peer}") == (0 if is_trusted else 1)


def test_strangers_cannot_fill_the_log(tmp_path, caplog):
    proxies = Proxies(LocalSite(tmp_path).app, [])
    for number in range(2 * MOST_REPORTED):
        through(proxies, f"192.0.2.{number}", "192.0.2.99")
    assert caplog.text.count("--trusted-proxy") == MOST_REPORTED


def test_a_trusted_proxy_must_be_an_address(tmp_path):
    refused = raspad("serve", "--data", tmp_path, "--trusted-proxy", "nginx")
    assert refused.returncode == 2 and "--trusted-proxy" in refused.stderr and "nginx" in refused.stderr
