import io
import os
import shlex
import shutil

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect, sync_playwright

from raspad.cli import main
from raspad.hosting.store.database import Database
from tests.support.browsing import PATIENCE, Person
from tests.support.hosting import served

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def raspad(tmp_path, monkeypatch, capsys):
    """Runs the command in an empty folder, checks its exit status, and returns all that it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RASPAD_DEBUG", "1")

    def run(command, status=0, stdin=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as stopped:
            main(shlex.split(command))
        out, err = capsys.readouterr()
        assert stopped.value.code == status, out + err
        return out + err

    return run


@pytest.fixture
def disk(monkeypatch):
    """While `disk.full`, SQLite may not make the file any longer."""
    connect = Database._connection

    def limited(self):
        connection = connect(self)
        connection.execute(f"PRAGMA max_page_count = {1 if limited.full else 10**9}")
        return connection

    limited.full = False
    monkeypatch.setattr(Database, "_connection", limited)
    return limited


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program and not os.environ.get("CI"):
        pytest.skip("Chromium is not installed")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
    with sync_playwright() as playwright:
        expect.set_options(timeout=PATIENCE)
        yield playwright.chromium.launch(executable_path=program, args=quiet)


@pytest.fixture
def server(tmp_path):
    with served(tmp_path) as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens a link as a new person. At the end no page may have met an error, or asked another host for anything."""
    people = []

    def open_link(link, size="phone", **options):
        people.append(Person(browser, server, link, size, **options))
        return people[-1]

    yield open_link
    for context in {person.context for person in people}:
        context.close()
    assert [fault for person in people for fault in person.faults] == []
