"""By default a game file loses no order, game or border, and shows no vote."""

import json
import os
import pickle
import stat
from pathlib import Path

import pytest

from raspad import Game, GameFileError, RaspadError, UnseenQuestionsError


def old_file(game, version, **texts):
    """The game as an earlier release stored it, with these texts pending."""
    data = json.loads(game.to_json()) | {"version": version}
    for moment in data["history"]:
        moment.pop("setup", None)
    data["now"]["submitted"] |= texts
    return json.dumps(data)


def questioned():
    return Game.from_json(old_file(Game.new(), 1, PO="War - Lvi?\nGda - Poz", UK="Hi!\nKyv H # why not"))


def poland(game):
    return {unit.province for unit in game.situation.forces("PO")}


# Questions about a version 1 text


def test_an_old_line_now_in_question_stops_the_judging_until_it_is_seen():
    game = Game.from_json(questioned().to_json())
    assert list(game.questions) == ["PO"]
    game.check("War - Lvi", "PO"), game.edit("add UK A Ols"), game.confirm("UK")
    for _ in range(2):
        with pytest.raises(UnseenQuestionsError, match=r"Poland, 'War - Lvi\?'"):
            game.judge()
    assert game.phase == "S1992M"
    game.answer("PO", game.questions["PO"][0], None)
    game.judge()
    assert {"War", "Poz"} <= poland(game)
    game.undo()
    assert not game.questions


def test_new_orders_answer_an_old_question():
    game = questioned()
    game.submit("War - Ols", "PO")
    game.judge()
    assert "Ols" in poland(game)


def test_an_amendment_of_another_unit_leaves_the_old_question_open():
    game = questioned()
    assert "War - Lvi?" in str(game.submit("Gda H", "PO", amend=True))
    with pytest.raises(UnseenQuestionsError):
        game.judge()


def test_undoing_into_an_old_phase_brings_its_questions_up():
    game = Game.new()
    game.judge()
    data = json.loads(old_file(game, 1))
    data["history"][0]["submitted"] = {"PO": "War - Lvi?"}
    game = Game.from_json(json.dumps(data))
    assert not game.questions
    game.undo()
    assert list(game.questions) == ["PO"]


def test_a_question_that_its_writer_was_shown_stops_nothing():
    game = Game.new()
    assert not game.submit("War - Lvi?\nGda - Poz", "PO").ok
    assert Game.from_json(game.to_json()).judge()


def test_force_does_not_pass_over_an_old_question(raspad):
    Path("g.json").write_text(old_file(Game.new(), 1, PO="War - Lvi?\nGda - Poz"))
    assert "question" in raspad("status g.json").lower()
    for options in ("--force", "--bots", "--force --dry-run"):
        assert "War - Lvi?" in raspad(f"judge g.json {options}", 1)
    raspad("answer g.json --power PO --skip 1"), raspad("judge g.json --force")
    assert Game.load("g.json").phase == "F1992M"


# Saving


@pytest.fixture
def path(tmp_path):
    Game.new().save(tmp_path / "g.json")
    return tmp_path / "g.json"


@pytest.mark.parametrize("twin", [lambda game, path: Game.load(path), lambda game, path: game.copy()])
def test_the_second_of_two_programs_to_save_is_refused(path, twin):
    first = Game.load(path)
    second = twin(first, path)
    first.submit("War - Lvi", "PO"), second.submit("Kyv H", "UK")
    first.save(path)
    with pytest.raises(GameFileError, match="overwrite=True"):
        second.save(path)
    assert list(Game.load(path).submissions) == ["PO"]
    second.save(path, overwrite=True)
    assert list(Game.load(path).submissions) == ["UK"]


def test_another_game_or_file_is_not_overwritten(path):
    notes = path.with_name("notes.txt")
    notes.write_text("mine")
    for file in (path, notes):
        before = file.read_bytes()
        with pytest.raises(GameFileError, match="not overwritten"):
            Game.new("classic").save(file)
        assert file.read_bytes() == before


def test_a_game_saves_again_and_again_to_its_own_files(path):
    backup = path.with_name("backup.json")
    backup.touch()
    game = Game.from_json(path.read_text(encoding="utf-8"))
    for _ in range(3):
        game.judge()
        game = pickle.loads(pickle.dumps(game))
        game.save(backup), game.save(str(path))
    assert Game.load(path).phase == Game.load(backup).phase == "S1993M"


def test_another_programs_undo_is_not_overwritten(path):
    game = Game.load(path)
    game.edit("add PO A Ols"), game.save(path)
    other = Game.load(path)
    other.undo(), other.save(path)
    with pytest.raises(GameFileError):
        game.save(path)


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
def test_only_its_owner_can_read_a_new_game_file(tmp_path):
    usual = os.umask(0)
    try:
        Game.new().save(tmp_path / "g.json")
    finally:
        os.umask(usual)
    assert stat.S_IMODE((tmp_path / "g.json").stat().st_mode) == 0o600


# Orders and borders


def test_the_second_submission_is_the_one_judged():
    game = Game.new()
    game.submit("War - Lvi", "PO"), game.submit("War - Ols", "PO")
    game.judge()
    assert "Ols" in poland(game) and "Lvi" not in poland(game)


def test_a_pair_does_not_support_across_a_removed_border():
    def supports(game):
        return {row["at"] for row in game.judge().data["orders"] if row["type"] == "support"}

    pair = {unit.province for unit in Game.new().variant.pairs[0]}
    whole = supports(Game.new())
    assert pair <= whole
    assert supports(Game.new(corrections=f"remove {'-'.join(sorted(pair))}")) == whole - pair


def test_undo_keeps_the_borders_given_at_set_up(raspad):
    Path("borders.txt").write_text("add Inc-Tbz")
    raspad("new g.json --corrections borders.txt"), raspad("edit g.json remove border Gda War")
    raspad("undo g.json")
    assert "set-up" in raspad("undo g.json", 1)
    game = Game.load("g.json")
    assert "Tbz" in game.variant.board.neighbours["Inc"] and "Gda" in game.variant.board.neighbours["War"]
    assert "Inc-Tbz" in game.judge().data["notes"][0]


def test_a_first_edit_of_a_border_can_be_undone():
    game = Game.new()
    game.edit("add border Inc Tbz")
    game = Game.from_json(game.to_json())
    game.undo()
    assert not game.variant.corrections


@pytest.mark.parametrize("version", [1, 2])
def test_an_old_file_keeps_its_set_up_where_that_can_be_told(version):
    game = Game.new(corrections="add Inc-Tbz")
    game.judge()
    game = Game.from_json(old_file(game, version))
    game.undo()
    with pytest.raises(RaspadError, match="set-up"):
        game.undo()

    after_orders, with_a_unit = Game.new(), Game.new()
    after_orders.submit("War - Lvi", "PO"), after_orders.edit("add border Inc Tbz")
    with_a_unit.edit("add border Inc Tbz", "add PO A Ols")
    for edited in (after_orders, with_a_unit):
        game = Game.from_json(old_file(edited, version))
        game.undo()
        assert not game.variant.corrections


@pytest.mark.parametrize("command", ["judge g.json --force", "judge g.json --force --dry-run"])
def test_a_doubtful_border_in_a_vote_shows_neither_voter_nor_vote(raspad, command):
    outputs = set()
    for votes in ({"PO": "1: Inc - Tbz"}, {"UK": "2: Incirlik S Tbz"}, {"PO": "1: Inc - Tbz", "UK": "1: Inc - Tbz"}):
        game = Game.new(position={"units": {"minor": ["A Inc", "A Tbz"], "PO": ["A War"], "UK": ["A Kyv"]}})
        for power, vote in votes.items():
            game.submit(vote, power)
        game.save("g.json", overwrite=True)
        outputs.add(raspad(command))
    (output,) = outputs
    assert "add border Inc Tbz" in output


def test_at_the_command_line_a_power_that_only_voted_looks_silent(raspad):
    outputs = set()
    for has_voted in (False, True):
        game = Game.new()
        for power in set(game.variant.players) - {"PO"}:
            game.submit("All hold", power)
        if has_voted:
            game.submit("1: Aus H", "PO")
        game.save("g.json", overwrite=True)
        outputs.add((raspad("status g.json"), raspad("judge g.json", 1), raspad("judge g.json --force --dry-run")))
    assert len(outputs) == 1
    assert "A bot ordered for Poland" in raspad("judge g.json --bots --seed 1")
    assert [vote["order"] for vote in Game.load("g.json").votes()] == ["A Aus H"]
