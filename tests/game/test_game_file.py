import json
import os
import pickle
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from raspad import Game, GameFileError, PositionError
from tests.support.files import SAMPLES

SAMPLE = SAMPLES / "game-v1.json"
SAMPLE_2 = SAMPLE.with_name("game-v2.json")
SAMPLE_3 = SAMPLE.with_name("game-v3.json")
COMMAND = [sys.executable, "-m", "raspad"]


def as_version_3(old):
    """An old file's data as it is saved today, with the rule that it began with written out."""
    return {**old, "version": 3, "house_rules": {"strict_disorder": False}}


def test_the_version_1_sample_opens_whole():
    game = Game.load(SAMPLE)
    assert game.phase == "S1993M" and game.submissions == {"PO": "A War - Bra"}
    assert game.report("S1992M").data["kicks"][2]["to"] == "R1s"
    assert game.votes("S1992M")[0]["order"] == "A Ben S A Cai - Khm"
    assert game.to_json() == Game.load(SAMPLE_2).to_json()
    old, new = json.loads(SAMPLE.read_text(encoding="utf-8")), json.loads(game.to_json())
    for moment in (new["now"], *new["history"]):
        del moment["orders"]
    assert new == as_version_3(old)
    for _ in game.history:
        game.undo()
    assert game.position == game.variant.opening


def test_the_version_2_sample_opens_whole():
    game = Game.load(SAMPLE_2)
    assert game.on_file("PO").orders == ["A War - Bra"]
    assert json.loads(game.to_json()) == as_version_3(json.loads(SAMPLE_2.read_text(encoding="utf-8")))


def test_the_version_3_sample_opens_whole():
    game = Game.load(SAMPLE_3)
    assert game.history[0].is_setup and game.variant.rules.strict_disorder and game.variant.rules.rule21
    assert [line.text for line in game.questions["France"]] == ["Bur - Mun?"]
    assert json.loads(game.to_json()) == json.loads(SAMPLE_3.read_text(encoding="utf-8"))


def test_a_version_1_text_is_read_once():
    game = Game.new("classic")
    game.submit("F Lon - Nor", "England")
    old = json.loads(game.to_json()) | {"version": 1}
    del old["now"]["orders"]
    game = Game.from_json(json.dumps(old))
    game.edit("add border Lon Nwg")
    assert Game.from_json(game.to_json()).on_file("England").orders == ["F Lon - Nth"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_game_file_saved_again_by_a_windows_editor_opens(encoding):
    text = SAMPLE_2.read_text(encoding="utf-8").replace("\n", "\r\n")
    assert Game.from_json(text.encode(encoding)).to_json() == Game.load(SAMPLE_2).to_json()


def leaves(data, key=""):
    """Each string in nested data: its key, its container and its place there."""
    for name, value in data.items() if isinstance(data, dict) else enumerate(data):
        inner = f"{key}[{name}]" if isinstance(name, int) else f"{key}.{name}"
        if isinstance(value, str):
            yield inner, data, name
        elif isinstance(value, dict | list):
            yield from leaves(value, inner)


@pytest.mark.slow
def test_any_damage_to_a_stored_report_or_order_is_refused_by_key_or_does_no_harm():
    data = json.loads(SAMPLE_2.read_text(encoding="utf-8"))
    tried, refused = set(), 0
    for key, holder, name in leaves({"history": data["history"], "now": data["now"]}):
        kind = re.sub(r"\[\d+\]|\.[A-Z]{2}\b", "", key)
        if kind in tried or ".position" in key:
            continue
        tried.add(kind)
        sound, holder[name] = holder[name], "Atlantis"
        try:
            game = Game.from_json(json.dumps(data))
        except GameFileError as error:
            refused += 1
            assert re.search(r"history\[\d+\]|now\.|border correction", str(error)), key
        else:
            assert game.replay() and str(game.briefing("PO")) and str(game.judge()), key
        holder[name] = sound
    assert refused > 25


@pytest.mark.parametrize(
    ("sound", "damaged", "key"),
    [
        (b'"Warsaw"', b'"War\xffsaw"', "provinces.War.name"),
        (b'"Poland"', rb'"Pol\ud83dand"', "powers.PO.name"),
        (b'"Poland"', rb'"Pol\uffffand"', "powers.PO.name"),
        (b'"Warsaw"', b'""', "provinces.War.name"),
        (b'"Moved"', b'"Mov\xffed"', ".why"),
        (b'"power": "EG"', b'"power": "XX"', "history[0].report.orders[0].power"),
        (b'"center": "Khm"', b'"center": "Xyz"', "history[1].report.captures[7].center"),
    ],
)
def test_what_would_misread_or_crash_later_is_refused_on_loading(sound, damaged, key):
    content = SAMPLE_2.read_bytes()
    assert sound in content
    with pytest.raises(GameFileError, match=re.escape(key)):
        Game.from_json(content.replace(sound, damaged))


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
        (lambda text: text.replace('"version": 1', '"version": 4'), "newer Raspad"),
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


@pytest.mark.slow
def test_ten_simultaneous_submissions_all_land(tmp_path):
    game = Game.new()
    game.save(tmp_path / "g.json")
    for power in game.variant.players:
        (tmp_path / power).write_text("All hold")
    commands = [[*COMMAND, "submit", "g.json", power, "--power", power] for power in game.variant.players]
    running = [subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) for command in commands]
    assert [process.wait() for process in running] == [0] * 10
    assert Game.load(tmp_path / "g.json").awaited == []


@pytest.mark.slow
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
