"""The load test, run tiny. Its times are for the benchmark; here it has only to lose nothing."""

import re
import shlex
import subprocess
import sys

import pytest

from tests.support.files import ROOT

LOAD = ROOT / "bench" / "load.py"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads the server's use of memory from /proc")


def quick_load(*options):
    return subprocess.run([sys.executable, LOAD, "--quick", *options], capture_output=True, text=True, timeout=300)


@pytest.mark.slow
def test_a_busy_server_loses_nothing():
    done = quick_load()
    assert done.returncode == 0, done.stdout + done.stderr
    counts = re.findall(r"^Lost (.+): (\d+) of (\d+)$", done.stdout, re.MULTILINE)
    assert [things for things, _, _ in counts] == [
        "submissions",
        "judged phases",
        "messages",
        "pushes",
        "Discord reports",
    ]
    for things, lost, expected in counts:
        assert int(expected) > 0, things
        assert int(lost) == 0, things


def checkout(folder, parts):
    """Link these parts of this checkout into a folder, beside a Python that logs its first argument in `calls`."""
    python, calls = folder / ".venv/bin/python", folder / "calls"
    python.parent.mkdir(parents=True)
    python.write_text(f'#!/bin/sh\necho "$1" >> {shlex.quote(str(calls))}\nexec {shlex.quote(sys.executable)} "$@"\n')
    python.chmod(0o755)
    for name in parts:
        (folder / name).symlink_to(ROOT / name)
    return folder


@pytest.mark.slow
def test_another_checkout_is_served_by_its_own_python_and_launcher(tmp_path):
    done = quick_load("--only", "load", "--against", checkout(tmp_path, ["bench", "src", "tests"]))
    assert done.returncode == 0, done.stdout + done.stderr
    calls = (tmp_path / "calls").read_text().splitlines()
    assert calls.count(str(tmp_path / "bench/launcher.py")) == 2  # a start and a restart
    assert re.search(r"in idle requests: [\d.]+ here and [\d.]+ there, a ratio of [\d.]+", done.stdout)


@pytest.mark.parametrize(
    ("parts", "reason"),
    [(None, "run `scripts/setup dev`"), (["src"], "has no bench/launcher.py"), (["bench"], "not that checkout's own")],
)
@pytest.mark.slow
def test_a_checkout_that_cannot_serve_its_own_code_is_refused(tmp_path, parts, reason):
    done = quick_load("--against", checkout(tmp_path, parts) if parts else tmp_path)
    assert done.returncode == 2
    assert reason in done.stderr
