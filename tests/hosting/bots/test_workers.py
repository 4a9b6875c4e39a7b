import subprocess
import sys

import pytest

KILLED_SERVER = """
import os
from raspad.hosting.bots.workers import worker_pool

pool = worker_pool()
print(pool.submit(abs, -7).result(), flush=True)
os._exit(0)
"""


@pytest.mark.slow
def test_a_worker_does_not_outlive_a_server_that_dies():
    """The worker shares the server's output, which therefore ends only when both have."""
    done = subprocess.run([sys.executable, "-c", KILLED_SERVER], capture_output=True, text=True, timeout=60, check=True)
    assert done.stdout == "7\n"
