import io
import shlex
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from raspad.cli import main

pytest.register_assert_rewrite("casefile")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"


def outside(name):
    """Test data that is kept outside the project."""
    if not (SHARED / name).exists():
        pytest.skip(f"../shared/{name} is not here", allow_module_level=True)
    return SHARED / name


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
