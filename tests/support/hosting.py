"""A server to test against: in this process with a clock to turn, or as a real process."""

import re
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, nullcontext

import httpx
from fastapi.testclient import TestClient

from raspad.hosting.host import Host
from raspad.hosting.notice_config import NoticeConfig
from raspad.hosting.server.admin_links import AdminLinks
from raspad.hosting.store.database import Database
from raspad.web.app import create_app
from raspad.web.rate_limit import RateLimit

HOUR = 3600
DAILY = {
    "movement_minutes": 24 * 60,
    "retreat_minutes": 24 * 60,
    "winter_minutes": 24 * 60,
    "grace_minutes": 60,
    "bot_level": "easy",
    "absent_after": 0,  # most tests let deadlines pass with seats that nobody plays
    "wait_for_silent": False,
}
NO_NETWORK = NoticeConfig(transport=httpx.MockTransport(lambda request: httpx.Response(503)))


class Site:
    def __init__(self, client, admin, folder):
        self.client, self.admin, self.folder = client, admin, folder

    def call(self, token, method, path, body=None, status=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        response = self.client.request(method, path, json=body, headers=headers)
        assert response.status_code == status if status else response.is_success, response.text
        return (
            response.json()
            if "json" in response.headers.get("content-type", "") and response.content
            else response.text
        )

    def create(self, people=None, **wanted):
        if people:
            wanted["bots"] = [p for p in "EG ET IR KA PA PO RO SA UK YU".split() if p not in people]
        wanted["settings"] = {**DAILY, **wanted.get("settings", {})}
        with same_bots_each_time(self.folder) if wanted.get("bots") else nullcontext():
            return Hosted(self, self.call(self.admin, "POST", "/api/games", wanted))


class Hosted:
    def __init__(self, site, made):
        self.site, self.made, self.base = site, made, f"/api/games/{made['id']}"
        self.tokens = {None: None, "GM": made["gm"]["token"]}
        self.tokens.update({seat["powers"][0]: seat.get("token") for seat in made["seats"]})

    def call(self, who, method, path="", body=None, status=None):
        return self.site.call(self.tokens[who], method, self.base + path, body, status)

    @property
    def state(self):
        return self.call(None, "GET")

    def order(self, power, text, ready=None, phase=None, status=None):
        body = {"phase": phase or self.state["phase"], "text": text, "ready": ready}
        return self.call(power, "PUT", f"/orders/{power}", body, status)

    def gm(self, action, **body):
        return self.call("GM", "POST", f"/gm/{action}", body or None)

    def rows(self, phase):
        return {row["unit"]: row for row in self.call(None, "GET", f"/phases/{phase}")["report"]["orders"]}


class LocalSite(Site):
    def __init__(self, folder, limit=None, notice_config=None, workers=()):
        self.now = 1_000_000.0
        self.host = Host(folder, lambda: self.now, notice_config or NO_NETWORK, workers)
        self.app = create_app(self.host, limit or RateLimit(points=1_000_000))
        super().__init__(TestClient(self.app), self.host.new_admin_secret(), folder)

    def wait(self, hours):
        self.now += hours * HOUR
        self.host.tick()

    def dump(self):
        with database(self.folder) as db:
            return "\n".join(db.iterdump())


def database(folder):
    return closing(sqlite3.connect(folder / "raspad.sqlite3", isolation_level=None))


@contextmanager
def same_bots_each_time(folder):
    """Seeds the bots of a game that is made meanwhile. They think at once, so afterwards would be too late."""
    seeding = "BEGIN UPDATE games SET salt = 'the same bots each time' WHERE id = new.id; END"
    with database(folder) as db:
        db.execute(f"CREATE TRIGGER seed_new AFTER INSERT ON games {seeding}")
        db.execute(f"CREATE TRIGGER keep_seed AFTER UPDATE ON games WHEN new.salt != old.salt {seeding}")
        try:
            yield
        finally:
            db.executescript("DROP TRIGGER seed_new; DROP TRIGGER keep_seed")


def address_in(output):
    """The address that a starting server prints, and the secret of its admin link if it prints one."""
    lines = []
    for line in output:
        if found := re.search(r"(http://127\.0\.0\.1:\d+)/(?:#(\S+))?", line):
            return found.groups()
        lines.append(line)
    raise AssertionError(f"the server did not start: {lines}")


@contextmanager
def served(folder, *options):
    command = [sys.executable, "-m", "raspad", "serve", "--port", "0", "--data", str(folder), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            url, printed = address_in(process.stdout)
            admin = printed or AdminLinks(Database(folder)).issue()
            with httpx.Client(base_url=url, timeout=30, trust_env=False) as client:
                site = Site(client, admin, folder)
                site.url, site.process, site.printed_link = url, process, printed
                yield site
        finally:
            process.kill()
