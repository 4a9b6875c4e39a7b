"""The load test, run tiny. Its times are for the benchmark; here it has only to lose nothing."""

import re
import subprocess
import sys

import pytest

from tests.support.files import ROOT

LOAD = ROOT / "bench" / "load.py"


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the server's use of memory from /proc")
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
