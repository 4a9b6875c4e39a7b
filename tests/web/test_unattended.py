"""The trial of games with no GM, run small. Its days are for the benchmark; here the games have only to finish."""

import json
import subprocess
import sys

import pytest

from tests.support.files import ROOT


@pytest.mark.slow
def test_tables_that_lose_two_players_play_on_and_end_by_vote():
    command = [sys.executable, ROOT / "bench" / "unattended.py", "--games", "4", "--years", "3", "--json"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.stdout, done.stderr
    games = json.loads(done.stdout)
    assert [fault for game in games for fault in game["faults"]] == []
    assert [game["ending"] for game in games] == ["concession", "draw", "draw", "draw"]
    assert {phase["kind"] for game in games for phase in game["phases"]} == {"Moves", "Retreats", "Winter"}
