"""Where the tests find the project, their samples and outside data."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "samples"
SHARED = ROOT.parent / "shared"


def outside(name, cases=1):
    """Test data that is kept outside the project. Without it CI fails, and any other run skips.

    pytest counts a skipped module as one, so a call at the top of a module says how many cases it holds.
    """
    __tracebackhide__ = True  # report the caller's line
    path = SHARED / name
    if path.exists():
        return path
    missing = f"../shared/{name} is not here"
    if os.environ.get("CI"):
        pytest.fail(f"{missing}, and CI may not skip the tests that need it", pytrace=False)
    lost = "1 case" if cases == 1 else f"{cases} cases"
    pytest.skip(f"{missing}: this skip stands for {lost}", allow_module_level=True)
