import io
import shlex
from contextlib import contextmanager

import pytest
from hypothesis import HealthCheck, settings

from raspad.cli import main
from raspad.hosting.store.database import Database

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
    lend = Database._connection

    @contextmanager
    def limited(self):
        with lend(self) as connection:
            connection.execute(f"PRAGMA max_page_count = {1 if limited.full else 10**9}")
            yield connection

    limited.full = False
    monkeypatch.setattr(Database, "_connection", limited)
    return limited
