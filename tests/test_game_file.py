import json
import os
import pickle
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from raspad import Game, GameFileError, PositionError

SAMPLE = Path(__file__).parent / "samples" / "game-v1.json"
COMMAND = [sys.executable, "-m", "raspad"]


def test_the_version_1_sample_opens_whole():
    game = Game.load(SAMPLE)
    assert game.phase == "S1993M" and game.submissions == {"PO": "A War - Bra"}
    assert game.report("S1992M").data["kicks"][2]["to"] == "R1s"
    assert game.votes("S1992M")[0]["order"] == "A Ben S A Cai - Khm"
    assert json.loads(game.to_json()) == json.loads(SAMPLE.read_text(encoding="utf-8"))
    for _ in game.history:
        game.undo()
    assert game.position == game.variant.opening


def test_a_past_result_is_read_and_never_judged_again():
    data = json.loads(SAMPLE.read_text(encoding="utf-8"))
    data["history"][0]["report"]["orders"][0]["why"] = "As an older judge put it"
    assert "As an older judge put it" in str(Game.from_json(json.dumps(data)).report("S1992M"))


def test_a_position_typed_by_hand_may_differ_in_case_and_spaces():
    typed = {"phase": "f1901m", "units": {"RUSSIA": ["f\u00a0stp/SC", " a  WAR"]}, "centers": {"russia": [" mos "]}}
    clean = {"phase": "F1901M", "units": {"Russia": ["F StP/sc", "A War"]}, "centers": {"Russia": ["Mos"]}}
    assert Game.new("classic", typed).position == Game.new("classic", clean).position


def test_a_game_can_be_pickled():
    game = Game.load(SAMPLE)
    assert pickle.loads(pickle.dumps(game)).to_json() == game.to_json()
    report = game.judge()
    assert str(pickle.loads(pickle.dumps(report))) == str(report)


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda text: text[: len(text) // 2], "not valid JSON"),
        (lambda text: "", "not valid JSON"),
        (lambda text: "[]", "not a Raspad game"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer Raspad"),
        (lambda text: text.replace('"A Gda"', '"A Nowhere"'), "unknown province"),
        (lambda text: text.replace('"kicks"', '"kicked"'), "kicks"),
        (lambda text: text.replace('"centers": {', '"centres": {'), "no centers"),
        (lambda text: text.replace('"terrain": "sea"', '"terrain": 7'), "terrain"),
    ],
)
def test_a_damaged_file_is_named_and_left_alone(raspad, damage, reason):
    text = damage(SAMPLE.read_text(encoding="utf-8"))
    Path("g.json").write_text(text, encoding="utf-8")
    assert reason in raspad("judge g.json --force", 1)
    assert Path("g.json").read_text(encoding="utf-8") == text


def test_ten_simultaneous_submissions_all_land(tmp_path):
    game = Game.new()
    game.save(tmp_path / "g.json")
    for power in game.variant.players:
        (tmp_path / power).write_text("All hold")
    commands = [[*COMMAND, "submit", "g.json", power, "--power", power] for power in game.variant.players]
    running = [subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) for command in commands]
    assert [process.wait() for process in running] == [0] * 10
    assert Game.load(tmp_path / "g.json").awaited == []


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize(("call", "phase"), [("fsync", "S1992M"), ("replace", "S1992M"), ("close", "F1992M")])
def test_a_kill_while_writing_leaves_the_old_game_or_the_new(tmp_path, call, phase):
    Game.new().save(tmp_path / "g.json")
    script = f"import os, filelock, raspad.cli; os.{call} = lambda *a: os.kill(os.getpid(), 9); raspad.cli.main()"
    killed = subprocess.run([sys.executable, "-c", script, "judge", "g.json", "--force"], cwd=tmp_path, check=False)
    assert killed.returncode == -signal.SIGKILL
    game = Game.load(tmp_path / "g.json")
    assert game.phase == phase
    game.save(tmp_path / "g.json")  # the lock died with its holder


def test_a_full_disk_leaves_the_old_game(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    game = Game.new()
    game.save(tmp_path / "g.json")
    game.judge()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(GameFileError, match="No space left on device; it is unchanged"):
        game.save(tmp_path / "g.json")
    assert Game.load(tmp_path / "g.json").phase == "S1992M"
    assert not list(tmp_path.glob(".*.tmp"))


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ({"unit": {}}, "did you mean units"),
        ({"phase": "W1992M"}, "not a phase"),
        ({"units": {"PO": ["A War"], "UK": ["A War"]}}, "two units in War"),
        ({"units": {"PO": ["F War"]}}, "no fleet can stand"),
        ({"units": {"PO": "A War"}}, "must be a list"),
        ({"units": {"XX": []}}, "not a power"),
        ({"centers": {"PO": ["War"], "UK": ["War"]}}, "two owners"),
        ({"embassies": {"PO": ["N1q", "N1r"]}}, "two embassies in the slice"),
        ({"dislodged": {"PO": {"A War": ["Lvi"]}}}, "only in a retreat phase"),
        ({"phase": "S1992R", "dislodged": {"PO": {"A War": ["Mos"]}}}, "can retreat to"),
        ({"outcome": {"winner": "NA"}}, "not a player"),
        ([], "a position is an object"),
    ],
)
def test_an_impossible_position_is_refused(position, reason):
    with pytest.raises(PositionError, match=reason):
        Game.new(position=position)
