"""What the variant editor does to a folder's files, and what it never does."""

import json
import os
import random
import re
import shutil
import tomllib
from unittest.mock import ANY

import pytest

from raspad import Game
from raspad.editor.files import Change, save
from raspad.editor.refusals import ChangedMeanwhileError
from raspad.variants import load_variant
from tests.support.editor import BOARD, VARIANT, Page, contents, copy_of, isle, picture
from tests.support.files import SAMPLES


@pytest.fixture
def page(tmp_path):
    return Page(isle(tmp_path))


def test_looking_writes_nothing(page):
    assert contents(page.folder).keys() == {"variant.toml", "board.toml"}
    assert page.state["faults"] == [] and page.state["undo"] is None


def test_an_edit_changes_only_its_own_lines(page):
    page.do("change_province", province="Nor", vp=2, oil=True)
    page.do("set_border", a="Nor", b="Mid", crossing=True)
    page.do("add_province", id="Bay", name='The "Bay"', terrain="sea")
    assert page.text("board.toml") == (
        BOARD.replace("vp = 1 }  # the larger", "vp = 2, oil = true }  # the larger")
        .replace('"stated", section = "2.1" }', '"confirmed", section = "2.1", crossing = true }')
        .replace('"sea" }\n', '"sea" }\nBay = { name = "The \\"Bay\\"", terrain = "sea" }\n')
    )
    assert page.text("variant.toml") == VARIANT


def test_a_new_key_or_power_does_not_part_a_comment_from_its_table(page):
    page.do("set_owner", province="Mid", power="North")
    page.do("add_power", name="East")
    assert page.text("variant.toml") == VARIANT.replace('["A Nor"]\n', '["A Nor"]\nowns = ["Nor", "Mid"]\n').replace(
        "[minors]", '[powers.East]\nname = "East"\nhomes = []\nunits = []\n\n[minors]'
    )


def random_command(chance, state):
    a, b = (province["id"] for province in chance.sample(state["provinces"], 2))
    power = chance.choice([None, *(power["id"] for power in state["powers"])])
    point = [chance.uniform(0, state["width"]), chance.uniform(0, state["height"])]
    new = f"New{chance.randrange(9)}"
    kinds = {
        "place": {"location": a, "point": chance.choice([point, point, None])},
        "check": {"province": a, "checked": chance.random() < 0.7},
        "set_border": {"a": a, "b": b, "by": chance.choice([None, "army", "both"]), "even_if_stated": True},
        "remove_border": {"a": a, "b": b, "even_if_stated": True},
        "add_province": {"id": new, "terrain": chance.choice(["sea", "coast"]), "point": point},
        "change_province": {"province": a, "vp": chance.randrange(3), "coasts": chance.choice([[], ["ec"], None])},
        "set_home": {"province": a, "power": power},
        "set_owner": {"province": a, "power": power},
        "set_unit": {"province": a, "unit": chance.choice([None, f"A {a}"]), "power": power},
        "add_power": {"name": f"{new[::-1]}{a}", "minor": chance.random() < 0.5},
    }
    if len(state["provinces"]) > 4:
        kinds["remove_province"] = {"province": a, "even_if_stated": True}
    if len(state["powers"]) > 3 and power:
        kinds["remove_power"] = {"power": power}
    kind = chance.choice(list(kinds))
    return {"kind": kind, **kinds[kind]}


def with_headings(board):
    """Each row as a table of its own."""
    rows = re.sub(
        r"(?m)^(\S+) = \{ (.*) \}.*", lambda row: f"[@.{row[1]}]\n" + re.sub(r", (?=\w+ =)", "\n", row[2]), board
    )
    provinces, borders = rows.split("[borders]")
    return provinces.replace("@", "provinces") + borders.replace("@", "borders")


SCATTERED = VARIANT.replace("# The other player.", "[dp]\nminimum = 1\n")
DOTTED = VARIANT.split("[powers.North]")[0] + (
    '[powers]\nNorth.homes = ["Nor"]\nNorth.units = ["A Nor"]\nSouth = { homes = ["Sou"] }\n'
)
LAYOUTS = {
    "as bundled": (VARIANT, BOARD),
    "headings, and scattered tables": (SCATTERED, with_headings(BOARD)),
    "dotted keys, and no last line end": (DOTTED.rstrip(), BOARD.rstrip()),
}


def without_changed_borders(files):
    """The files' bytes, and the provinces checked. The list of borders that have ever changed outlives an undo."""
    progress = json.loads(files.get("checking.json", "{}"))
    return {**files, "checking.json": progress.get("checked", [])}


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_commands_can_be_undone_and_redone_to_the_byte(tmp_path, layout):
    page, chance = Page(isle(tmp_path, *LAYOUTS[layout])), random.Random(layout)
    assert page.state["is_playable"]
    history = [contents(tmp_path)]
    for _ in range(36):
        response = page.send(random_command(chance, page.state))
        assert response.status_code in (200, 400) and "by hand" not in response.text
        if response.is_success:
            page.state = response.json()
        if contents(tmp_path) != history[-1]:
            assert response.is_success
            history.append(contents(tmp_path))
    assert len(history) > 12
    for earlier in reversed(history[:-1]):
        page.step("undo")
        assert without_changed_borders(contents(tmp_path)) == without_changed_borders(earlier)
    assert page.step("undo", 400) == "there is nothing to undo"
    for later in history[1:]:
        page.step("redo")
        assert without_changed_borders(contents(tmp_path)) == without_changed_borders(later)


def test_a_new_command_ends_redo(page):
    assert page.do("check", province="Nor")["undo"] == "confirm North Town"
    assert page.step("undo")["redo"] == "confirm North Town"
    assert page.do("check", province="Sou")["redo"] is None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows_keeps_its_words_and_line_ends(tmp_path, encoding):
    board = BOARD.replace("Midland", "Côte du Milieu")
    (isle(tmp_path) / "board.toml").write_bytes(board.replace("\n", "\r\n").encode(encoding))
    Page(tmp_path).do("change_province", province="Sea", name="Mer")
    wanted = board.replace('"sea" }', '"sea", name = "Mer" }').replace("\n", "\r\n")
    assert (tmp_path / "board.toml").read_bytes() == wanted.encode()


def test_a_change_by_hand_is_noticed_and_kept(page):
    page.do("check", province="Nor")
    by_hand = page.text("board.toml").replace("Midland", "Moor")
    (page.folder / "board.toml").write_text(by_hand)
    assert "changed meanwhile" in page.do("check", 412, province="Sou")
    assert "changed meanwhile" in page.step("undo", 412)
    assert page.text("board.toml") == by_hand
    state = page.look()
    assert state["notice"].startswith("board.toml changed") and state["undo"] is None
    assert page.do("check", province="Mid")["undo"] == "confirm Moor"
    assert "Moor" in page.text("board.toml") and page.state["notice"] is None


def test_a_change_by_hand_at_the_last_moment_stops_every_file(tmp_path):
    before = contents(isle(tmp_path))
    with pytest.raises(ChangedMeanwhileError, match=r"board\.toml"):
        save(tmp_path, {"variant.toml": Change(VARIANT.encode(), b"new"), "board.toml": Change(b"older", b"new")})
    assert contents(tmp_path) == before


def test_a_full_disk_changes_nothing(page, monkeypatch):
    before, room = contents(page.folder), [None]

    def sync(_):
        if not room:
            raise OSError(28, "No space left on device")
        room.pop()

    monkeypatch.setattr(os, "fsync", sync)
    assert "No space left" in page.do("check", 400, province="Nor")
    assert contents(page.folder) == before and page.look()["undo"] is None
    monkeypatch.undo()
    assert page.do("check", province="Sou")["progress"]["confirmed"] == 2


def test_a_file_keeps_its_permissions(page):
    (page.folder / "board.toml").chmod(0o640)
    page.do("check", province="Nor")
    assert (page.folder / "board.toml").stat().st_mode & 0o777 == 0o640


def test_a_file_that_is_not_toml_is_left_alone(tmp_path):
    page = Page(isle(tmp_path, board=BOARD + "oops"))
    assert "not valid TOML" in page.state["faults"][0]
    assert "mend it by hand" in page.do("add_province", 400, id="Bay", terrain="sea")
    assert contents(tmp_path) == {"variant.toml": VARIANT.encode(), "board.toml": (BOARD + "oops").encode()}


def test_the_editor_lists_the_faults_that_stop_no_game(tmp_path):
    page = Page(isle(tmp_path))
    state = page.do("add_province", id="Bay", terrain="sea", point=[3, 4])
    assert (state["faults"], state["is_playable"]) == (["board.toml: provinces.Bay: has no border"], True)
    assert not page.do("add_power", name="Homeless")["is_playable"]


def test_faults_can_be_mended_in_the_editor(tmp_path):
    page = Page(isle(tmp_path, VARIANT.replace("F Sou", "F Mid"), BOARD + 'Mid-Sea = { by = "army" }\n'))
    assert len(page.state["faults"]) == 2
    page.do("remove_border", a="Sea", b="Mid")
    assert page.do("set_unit", province="Mid", unit=None)["is_playable"]


@pytest.mark.parametrize(
    "variant, board",
    [("", ""), ("powers = 3\nminors = [1]", "provinces = 1"), ('board = "atlantis"', "[provinces]\nAb = 1\nCd = {}")],
)
def test_a_folder_in_any_state_opens_and_refuses_in_words(tmp_path, variant, board):
    page = Page(isle(tmp_path, variant, board))
    assert page.state["faults"]
    for command in ({"kind": "add_power", "name": "East"}, {"kind": "add_province", "id": "Bay", "terrain": "sea"}):
        assert page.send(command).status_code in (200, 400)
        page.look()


def test_a_borrowed_board_is_copied_in_only_when_it_changes(tmp_path):
    page = Page(copy_of("armed-neutrals", tmp_path))
    before = contents(page.folder)
    assert page.state["has_map"] and page.state["progress"]["provinces"] == 75
    page.load(picture())
    page.step("undo")
    page.do("set_owner", province="Bel", power="France")
    assert contents(page.folder).keys() == {"variant.toml"}
    page.do("set_border", a="Lon", b="Bel", by="army")
    assert "board" not in tomllib.loads(page.text("variant.toml"))
    variant = load_variant(page.folder)
    assert "Bel" in variant.board.neighbours["Lon"] and variant.data["outlines"] == "classic"
    assert "Bel" not in Game.new("classic").variant.board.neighbours["Lon"]
    page.step("undo")
    page.step("undo")
    assert contents(page.folder) == before | {"checking.json": ANY}
    assert page.state["corrections"]["edits"] == ["remove border Bel Lon"]


def test_a_forgotten_board_is_not_written_over(tmp_path):
    folder = copy_of("armed-neutrals", tmp_path)
    (folder / "board.toml").write_text(BOARD)
    assert "remove one or the other" in Page(folder).do("check", 400, province="Lon")


def test_progress_of_format_1_opens(tmp_path):
    shutil.copytree(SAMPLES / "checked-v1", tmp_path, dirs_exist_ok=True)
    page = Page(tmp_path)
    assert [province["id"] for province in page.state["provinces"] if province["checked"]] == ["Mid"]
    assert page.state["corrections"]["edits"] == ["add border Cap Mid army"]
    assert "§2.1" in page.border("Mid", "Nor")["warning"]


@pytest.mark.parametrize("written, reason", [('{"format": 2}', "newer Raspad"), ('{"format": 1, "che', "damaged")])
def test_progress_that_cannot_be_read_is_not_written_over(page, written, reason):
    (page.folder / "checking.json").write_text(written)
    assert reason in page.look()["notice"]
    assert reason in page.do("check", 400, province="Nor")
    assert page.text("checking.json") == written
