"""Checking a board's borders, and handing the result to games that are running."""

import random
from pathlib import Path

import pytest

from raspad import Game
from raspad.draw.panel import credits_for
from raspad.draw.provenance import RECONSTRUCTION, board_note
from raspad.editor import checking
from raspad.editor.commands import RemoveBorder, SetBorder
from raspad.editor.corrections import corrections_for
from raspad.editor.session import Session
from raspad.game.gm.edits import split_edits
from raspad.variants import load_variant
from tests.support.editor import BOARD, Page, copy_of, isle
from tests.support.hosting import LocalSite


@pytest.fixture
def page(tmp_path):
    return Page(isle(tmp_path / "isle"))


def test_the_least_certain_come_first_and_keep_their_places(page):
    assert page.state["checking_order"] == ["Mid", "Cap", "Sou", "Sea", "Nor"]
    assert page.province("Mid")["doubts"] == ["Cap"]
    assert page.do("check", province="Mid")["checking_order"] == ["Mid", "Cap", "Sou", "Sea", "Nor"]


def test_confirming_is_kept_and_can_be_taken_back(page):
    page.do("check", province="Sou")
    page.do("check", province="Mid")
    later = Page(page.folder)
    assert later.state["progress"] == {"provinces": 5, "placed": 0, "checked": 2, "borders": 7, "confirmed": 3}
    later.do("check", province="Sou", checked=False)
    assert [later.border("Sou", other)["basis"] for other in ("Mid", "Sea")] == ["confirmed", ""]
    later.do("check", province="Mid", checked=False)
    assert later.text("board.toml") == BOARD


def test_a_border_added_by_hand_reopens_its_provinces(page):
    page.do("check", province="Sou")
    (page.folder / "board.toml").write_text(page.text("board.toml") + 'Nor-Sou = { by = "army" }\n')
    assert page.look()["progress"]["checked"] == 0
    assert page.state["corrections"]["edits"] == ["add border Nor Sou army"]


@pytest.mark.parametrize("is_confirmed", [False, True])
def test_a_stated_border_goes_only_on_a_second_request(page, is_confirmed):
    if is_confirmed:
        page.do("check", province="Mid")
    warning = "The rulebook states that Midland borders North Town (§2.1)."
    assert page.border("Mid", "Nor")["warning"] == warning and page.border("Mid", "Sou")["warning"] is None
    assert page.do("remove_border", 428, a="Nor", b="Mid") == warning
    assert page.do("remove_province", 428, province="Mid") == warning
    page.do("change_province", province="Mid", terrain="coast")
    assert page.do("set_border", 428, a="Nor", b="Mid", by="both") == warning
    page.do("set_border", a="Nor", b="Mid", by="both", even_if_stated=True)
    assert page.border("Mid", "Nor")["section"] == ""
    page.do("remove_border", a="Nor", b="Mid")
    page.do("set_border", a="Nor", b="Mid", by="army")
    assert page.border("Mid", "Nor")["warning"] and page.border("Mid", "Nor")["section"] == "2.1"


def test_a_new_border_is_of_the_likeliest_kind_or_says_why_not(page):
    for a, b, by in (("Cap", "Mid", "army"), ("Nor", "Sou", "both"), ("Sou", "Cap/sc", "both")):
        page.do("set_border", a=a, b=b)
        assert (page.border(a, b)["by"], page.border(a, b)["basis"]) == (by, "confirmed")
    assert "inland" in page.do("set_border", 400, a="Mid", b="Sea")
    assert "Cap/nc or Cap/sc" in page.do("set_border", 400, a="Cap", b="Sea")
    assert "itself" in page.do("set_border", 400, a="Mid", b="Mid")
    assert "did you mean Mid" in page.do("set_border", 400, a="Mud", b="Nor")
    assert "no border" in page.do("remove_border", 400, a="Mid", b="Sea")


def test_split_coasts(page):
    choices = page.client.get("/api/editor/border-choices", params={"a": "Sea", "b": "Cap"}).json()
    assert choices == [{"a": "Sea", "b": "Cap/nc", "by": "fleet"}, {"a": "Sea", "b": "Cap/sc", "by": "fleet"}]
    page.do("remove_border", a="Sea", b="Cap/sc")
    page.do("set_border", a="Cap", b="Nor", by="army")
    assert page.border("Cap/nc", "Sea") and not page.border("Cap/nc", "Nor")
    assert page.state["corrections"]["edits"] == [
        "remove border Cap Nor",
        "add border Cap Nor army",
        "remove border Cap Sea",
        "add border Cap/nc Sea fleet",
    ]


def test_a_board_is_a_reconstruction_until_its_last_border_is_confirmed(page, raspad):
    for province in ("Sea", "Mid"):
        page.do("check", province=province)
    assert "reconstruction" in credits_for(load_variant(page.folder))
    assert "reconstruction" in raspad(f"rules board --variant {page.folder}")
    page.do("check", province="Cap")
    assert credits_for(load_variant(page.folder)) == "Play gently."
    for command in ("new game.json", "rules board"):
        said = raspad(f"{command} --variant {page.folder}")
        assert "Play gently" in said and "reconstruction" not in said
    assert "confirmed" in raspad(f"borders Mid --variant {page.folder}")


@pytest.mark.parametrize("name", ["dissolution", "dissolution-1"])
def test_the_bundled_boards_own_up_in_the_words_that_are_later_dropped(name):
    assert board_note(load_variant(name)) == RECONSTRUCTION


@pytest.mark.slow
def test_running_games_take_the_corrections(tmp_path, raspad):
    page = Page(copy_of("dissolution", tmp_path))
    page.do("remove_border", a="Gda", b="War")
    page.do("set_border", a="Inc", b="Tbz")
    page.do("set_border", a="Akt", b="Tkm", by="army")
    wanted = load_variant(page.folder).board.steps
    assert wanted != load_variant("dissolution").board.steps
    download = page.client.get(page.state["corrections"]["address"])
    assert "attachment" in download.headers["content-disposition"]
    assert download.text == raspad("variant corrections copy")
    assert download.text == "add border Akt Tkm army\nremove border Gda War\nadd border Inc Tbz army\n"

    Path("corrections.txt").write_text(download.text, encoding="utf-16")  # as PowerShell's > saves it
    raspad("new running.json")
    raspad("edit running.json --file corrections.txt")
    raspad("new next.json --corrections corrections.txt")
    assert Game.load("running.json").variant.board.steps == Game.load("next.json").variant.board.steps == wanted

    site = LocalSite(tmp_path / "server")
    for pasted in (download.text, download.text.replace("\n", " ")):  # a one-line field makes spaces of line ends
        hosted = site.create()
        hosted.gm("draft", edit=pasted)
        hosted.gm("edit", edit=pasted)
        assert Game.from_json(site.client.get(f"{hosted.base}/game").text).variant.board.steps == wanted


def test_a_game_takes_a_second_batch_whole_with_what_was_taken_back(page, raspad):
    def hand_on(status=0):
        Path("corrections.txt").write_text(raspad("variant corrections isle"))
        said = " ".join(raspad("edit running.json --file corrections.txt", status).split())
        assert Game.load("running.json").variant.board.steps == load_variant(page.folder).board.steps
        return said

    raspad("new running.json --variant isle")
    page.do("remove_border", a="Mid", b="Sou")
    page.do("remove_border", a="Sea", b="Cap/sc")
    page.do("set_border", a="Nor", b="Sou", by="army")
    hand_on()
    assert "already as these corrections leave it" in hand_on(1)
    page = Page(page.folder)
    page.do("set_border", a="Mid", b="Sou")
    page.do("set_border", a="Cap", b="Mid")
    assert hand_on() == (
        "The GM added the border Cap-Mid for armies; added the border Mid-Sou for armies. "
        "No change was needed at Cap-Sea, Nor-Sou."
    )
    assert Game.load("running.json").variant.corrections[4:] == ("add Cap-Mid army", "add Mid-Sou army")
    isle(Path("fresh"))
    assert "No change was needed at Mid-Sou" in " ".join(
        raspad("new next.json --variant fresh --corrections corrections.txt").split()
    )
    assert Game.load("next.json").variant.board.steps == load_variant(page.folder).board.steps


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_corrections_put_right_a_game_that_has_what_was_undone(tmp_path, seed):
    page, chance = Page(isle(tmp_path / "isle")), random.Random(seed)
    games = [Game.new(page.folder)]
    for way in ["do", "undo", "redo", "do", "do", "do", "undo", "undo", "do", "undo", "undo", "undo", "redo", "redo"]:
        a, b = chance.choice([("Mid", "Sou"), ("Nor", "Sou"), ("Cap", "Mid")])
        if way == "do":
            page.do("remove_border" if page.border(a, b) else "set_border", a=a, b=b)
        else:
            page.step(way)
        corrections = corrections_for(Session(page.folder).draft).text  # as after a restart
        wanted = load_variant(page.folder).board.steps
        for game in games:
            if game.variant.board.steps != wanted:
                game.edit(*split_edits(corrections))
            assert game.variant.board.steps == wanted
        games.append(Game.new(page.folder))


def test_an_undo_leaves_no_trace_where_no_border_changed(page):
    page.do("check", province="Mid")
    page.step("undo")
    assert not (page.folder / "checking.json").exists()


def test_corrections_may_name_a_province_whose_code_is_a_verb(tmp_path):
    board = BOARD.replace("[borders]", 'Add = { terrain = "inland" }\nRule = { terrain = "inland" }\n[borders]')
    page = Page(isle(tmp_path / "isle", board=board))
    game = Game.new(page.folder)
    for a, b in (("Add", "Mid"), ("Mid", "Rule"), ("Add", "Rule")):
        page.do("set_border", a=a, b=b)
    game.edit(*split_edits(" ".join(page.state["corrections"]["edits"])))
    assert game.variant.board.steps == load_variant(page.folder).board.steps


def test_a_shared_coast_takes_the_place_of_a_border_for_armies(page):
    page.do("set_border", a="Cap", b="Sou", by="army")
    page.do("set_border", a="Cap/nc", b="Sou", by="fleet")
    assert page.border("Cap", "Sou"), "armies would lose their way"
    page.do("set_border", a="Cap/nc", b="Sou", by="both")
    assert page.border("Cap/nc", "Sou") and not page.border("Cap", "Sou")


@pytest.mark.slow
def test_corrections_always_give_a_game_the_edited_board(tmp_path):
    session, chance = Session(copy_of("classic", tmp_path)), random.Random(16)
    running = Game.new("classic")
    for _ in range(16):
        a = chance.choice(["Spa", "Bul", "StP"])
        b = chance.choice(["Por", "Mar", "Con", "Gas", "Nwy", "Bla", "Bot"])
        borders = [border for border in session.draft.borders if border.ends == {a, b}]
        if borders and chance.random() < 0.5:
            border = chance.choice(borders)
            command = RemoveBorder(kind="remove_border", a=border.a, b=border.b)
        else:
            border = chance.choice(checking.border_choices(session.draft, a, b))
            command = SetBorder(kind="set_border", a=border.a, b=border.b, by=border.by)
        session.do(command, session.draft.revision)
        for game in (Game.new("classic"), running):
            if game.variant.board.steps != session.draft.board.steps:
                game.edit(*split_edits(corrections_for(session.draft).text))
            assert game.variant.board.steps == session.draft.board.steps


def test_what_a_running_game_cannot_take_is_said(page):
    page.do("add_province", id="Bay", terrain="sea")
    page.do("set_border", a="Bay", b="Nor")
    page.do("change_province", province="Nor", vp=2)
    page.do("change_province", province="Sou", name="Southport")
    corrections = page.do("remove_province", province="Cap")["corrections"]
    assert corrections["edits"] == []
    assert corrections["left_out"] == [
        "Cape was removed",
        "North Town has other terrain, coasts, VP or oil",
        "Bay is new",
        "the border Bay-Nor needs a province as it is now",
    ]


def test_a_border_that_cannot_be_read_is_not_taken_for_removed(page, raspad):
    page.do("check", province="Cap")
    (page.folder / "board.toml").write_text(page.text("board.toml").replace('"army"', '"armey"'))
    corrections = page.look()["corrections"]
    assert corrections["edits"] == [] and "has faults" in corrections["left_out"][0]
    assert page.client.get(corrections["address"]).status_code == 400
    assert "has faults" in raspad("variant corrections isle", 1)
