"""The load test, run tiny. Its times are for the benchmark; here it has only to lose nothing."""

import re
import shlex
import subprocess
import sys

import pytest

from tests.support.files import ROOT

LOAD = ROOT / "bench" / "load.py"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads the server's use of memory from /proc")


@pytest.mark.slow
def test_a_busy_server_loses_nothing():
    done = subprocess.run([sys.executable, LOAD, "--quick"], capture_output=True, text=True, timeout=300)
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


@pytest.mark.slow
def test_another_checkout_is_served_by_its_own_python_and_launcher(tmp_path):
    python, calls = tmp_path / ".venv/bin/python", tmp_path / "calls"
    python.parent.mkdir(parents=True)
    python.write_text(f'#!/bin/sh\necho "$1" >> {shlex.quote(str(calls))}\nexec {shlex.quote(sys.executable)} "$@"\n')
    python.chmod(0o755)
    for name in ("bench", "tests"):
        (tmp_path / name).symlink_to(ROOT / name)
    command = [sys.executable, LOAD, "--quick", "--only", "load", "--against", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    assert calls.read_text().splitlines().count(str(tmp_path / "bench/launcher.py")) == 2  # a start and a restart
    assert re.search(r"95th percentile, in idle requests: [\d.]+ against [\d.]+, or [\d.]+", done.stdout)


def test_a_checkout_that_is_not_set_up_is_refused(tmp_path):
    done = subprocess.run([sys.executable, LOAD, "--against", tmp_path], capture_output=True, text=True, timeout=300)
    assert done.returncode == 2
    assert "run `scripts/setup dev` in that checkout" in done.stderr
