"""What a run says when ../shared is missing."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.files import outside

TESTS = Path(__file__).parent
WHOLE_MODULES = ["judge/test_datc.py", "judge/test_played_games.py"]
ONE_TEST = """
from tests.support.files import outside

def test_needs_data():
    outside("notation.tsv")

def test_needs_none():
    assert outside
"""


@pytest.fixture
def lone_copy(tmp_path):
    """Tests in a project that has no ../shared."""
    folder = tmp_path / "project" / "tests"
    shutil.copytree(TESTS, folder, ignore=shutil.ignore_patterns("__pycache__", "samples"))
    (folder / "test_one.py").write_text(ONE_TEST, encoding="utf-8")
    return folder


def run_pytest(folder, names, *options, ci=""):
    files = [str(folder / name) for name in names]
    command = [sys.executable, "-m", "pytest", "-q", "-rs", "-p", "no:cacheprovider", *options, *files]
    return subprocess.run(command, capture_output=True, text=True, check=False, env={**os.environ, "CI": ci})


@pytest.mark.slow
def test_missing_data_fails_in_ci(lone_copy):
    done = run_pytest(lone_copy, [*WHOLE_MODULES, "test_one.py"], "--continue-on-collection-errors", ci="true")
    assert done.returncode == pytest.ExitCode.TESTS_FAILED
    assert re.search("1 failed, 1 passed, .*2 errors", done.stdout)
    for name in ("corpus/datc", "corpus/games", "notation.tsv"):
        assert f"../shared/{name} is not here" in done.stdout


@pytest.mark.slow
def test_elsewhere_the_skips_count_every_case_that_they_stand_for(lone_copy):
    done = run_pytest(lone_copy, [*WHOLE_MODULES, "test_one.py"])
    assert done.returncode == pytest.ExitCode.OK
    assert "1 passed, 3 skipped" in done.stdout
    claimed = dict(re.findall(r"(test_\w+\.py):\d+: .* stands for (\d+) case", done.stdout))
    assert claimed["test_one.py"] == "1"

    outside("corpus")
    collected = run_pytest(TESTS, WHOLE_MODULES, "--collect-only").stdout
    for name in WHOLE_MODULES:
        assert int(claimed[Path(name).name]) == collected.count(f"{name}::")
