"""The page of `raspad variant edit`, judged by what it leaves in the folder."""

import json
import math

import pytest
from PIL import Image
from playwright.sync_api import expect

from raspad import Game
from tests.support.editor_page import editing
from tests.support.files import ROOT

BOARD = """\
doubtful = ["Ash-Elm"]

[provinces]
Ash = { name = "Ashford", terrain = "coast", vp = 1 }
Bay = { name = "The Bay", terrain = "sea" }
Cap = { name = "The Cape", terrain = "coast", coasts = ["nc", "sc"] }
Dun = { name = "Dunwich", terrain = "coast", vp = 1 }
Elm = { name = "<b>Elm</b>", terrain = "inland", vp = 1 }
Fir = { name = "The Firth", terrain = "sea" }

[borders]
Ash-Bay = { by = "fleet", basis = "stated", section = "6.3" }
Ash-Cap = { by = "army", basis = "geography" }
Ash-Dun = { by = "both", basis = "judged" }
"Bay-Cap/nc" = { by = "fleet", basis = "inferred" }
Bay-Dun = { by = "fleet", basis = "judged" }
Bay-Fir = { by = "fleet", basis = "geography" }
"Cap/sc-Fir" = { by = "fleet", basis = "geography" }
Dun-Elm = { by = "army", basis = "judged" }
"""
VARIANT = """\
format = 1
name = "Two Towns"

[rules]
victory = 3

[powers.NO]
name = "North"
homes = ["Ash"]
units = ["A Ash"]

[powers.SO]
name = "South"
homes = ["Dun"]
units = ["F Dun"]
"""
POINTS = {
    "Ash": [300, 250],
    "Bay": [480, 330],
    "Cap": [520, 120],
    "Dun": [280, 430],
    "Elm": [120, 300],
    "Fir": [700, 280],
}
OUTLINES = ROOT / "src/raspad/variants/classic/outlines.json"


@pytest.fixture
def picture(tmp_path):
    Image.new("RGB", (800, 600), "#cfdde1").save(tmp_path / "map.png")
    return tmp_path / "map.png"


@pytest.fixture
def towns(tmp_path):
    folder = tmp_path / "towns"
    folder.mkdir()
    (folder / "board.toml").write_text(BOARD)
    (folder / "variant.toml").write_text(VARIANT)
    return folder


@pytest.fixture
def placed(towns, picture):
    picture.rename(towns / "map.png")
    points = "".join(f"{id_} = {point}\n" for id_, point in POINTS.items())
    (towns / "picture.toml").write_text(f'file = "map.png"\n\n[points]\n{points}')
    return towns


def borders(person):
    return person.read("board.toml")["borders"]


def is_near(person, location, point, within=2):
    return math.dist(person.read("picture.toml")["points"][location], point) <= within


def test_a_few_clicks_fit_the_map_and_the_rest_are_dragged(browser, raspad, tmp_path, picture):
    raspad("variant copy classic mine")
    art = json.loads(OUTLINES.read_text())
    width, height = art["size"]

    def skewed(id_):
        x, y = art["provinces"][id_]["anchor"]
        return 40 + 640 * x / width + 60 * y / height, 60 + 500 * y / height - 40 * x / width

    with editing(browser, tmp_path / "mine") as gm:
        field = gm.page.get_by_label("Load a picture")
        field.set_input_files({"name": "map.gif", "mimeType": "image/gif", "buffer": b"GIF89a"})
        expect(gm.page.locator("#toast")).to_contain_text("PNG")
        gm.sees("Not saved")
        field.set_input_files({"name": "map.png", "mimeType": "image/png", "buffer": bytes(10_000_001)})
        gm.sees("That picture is too large")
        with gm.saving():
            field.set_input_files(picture)
        assert gm.page.locator("#toast").inner_text() == ""

        skipped = gm.named()
        gm.page.keyboard.press("s")
        for clicks in range(1, 5):
            assert gm.named() != skipped
            with gm.saving():
                gm.page.mouse.dblclick(*gm.on_screen(*skewed(gm.named())))
            assert len(gm.read("picture.toml")["points"]) == clicks
        named = gm.named()
        gm.page.keyboard.press("ArrowRight")
        with gm.saving():
            gm.page.keyboard.press("Enter")
        assert gm.point(named) == pytest.approx(gm.middle(), abs=2)
        with gm.saving():
            gm.press("Undo")
        gm.is_asked_about(named)
        gm.press("Whole")
        gm.shoot("editor guesses")
        gm.audit()

        with gm.saving():
            gm.press("Accept 71 guesses")
        assert all(is_near(gm, id_, skewed(id_), within=4) for id_ in gm.read("board.toml")["provinces"])

        gm.page.mouse.move(*gm.point("Mos"))
        gm.page.mouse.wheel(0, -400)
        expect(gm.page.locator('[data-point="Mos"] .label')).to_have_text("Moscow")
        with gm.saving():
            gm.drag(gm.point("Mos"), gm.on_screen(650, 200))
        assert is_near(gm, "Mos", (650, 200))
        with gm.saving():
            gm.page.keyboard.press("Control+z")
        assert is_near(gm, "Mos", skewed("Mos"), within=4)
    assert Game.new(tmp_path / "mine").variant.picture is not None


def test_a_board_is_checked_with_one_key_and_corrected_with_clicks(browser, placed, raspad):
    raspad("new running.json --variant towns")
    with editing(browser, placed) as gm:
        gm.is_asked_about("Ash")
        assert gm.lines() == {
            "Ash-Bay": {"by-fleet", "stated"},
            "Ash-Cap": {"by-army", "geography"},
            "Ash-Dun": {"by-both", "judged"},
            "Ash-Elm": {"doubt"},
        }
        assert gm.point("Ash") == pytest.approx(gm.middle(), abs=1)

        with gm.saving():
            gm.click(gm.point("Elm"))
        gm.sees("<b>Elm</b>")
        gm.click([(one + other) / 2 for one, other in zip(gm.point("Ash"), gm.point("Dun"), strict=True)])
        gm.button("Both").wait_for()
        with gm.saving():
            gm.press("Armies")
        assert [borders(gm)[pair]["by"] for pair in ("Ash-Elm", "Ash-Dun")] == ["army", "army"]
        gm.shoot("editor checking")

        gm.press("Remove the border with The Bay")
        gm.sees("The rulebook states that Ashford borders The Bay (§6.3)")
        gm.press("Keep it")
        assert "Ash-Bay" in borders(gm)
        gm.click(gm.point("Bay"))
        gm.page.keyboard.press("Delete")
        with gm.saving():
            gm.press("Remove it")
        assert "Ash-Bay" not in borders(gm)

        gm.page.keyboard.press("h")
        assert gm.lines() == {}
        with gm.saving():
            gm.page.keyboard.down("Space")
        gm.is_asked_about("Elm")
        assert set(gm.lines()) == {"Dun-Elm", "Ash-Elm"}
        gm.page.keyboard.down("Space")  # held, so it repeats
        gm.page.keyboard.up("Space")
        with gm.saving():
            gm.press("Undo")
        gm.is_asked_about("Ash")
        with gm.saving():
            gm.page.keyboard.press("Control+Shift+z")

        gm.page.reload()
        gm.sees("1 of 6 provinces checked")
        for _ in range(5):
            with gm.saving():
                gm.page.keyboard.press("Space")
        gm.sees("Every province is checked")
        gm.sees('"raspad-data/variants/towns"')
        with gm.saving():
            gm.page.get_by_role("combobox", name="Games are drawn on").select_option(label="A diagram")
        assert gm.read("picture.toml")["play"] is False
        gm.shoot("editor finished")
        gm.audit()
        assert {border["basis"] for border in borders(gm).values()} == {"confirmed"}
        with gm.page.expect_download() as download:
            gm.page.get_by_role("link", name="corrections").click()
        download.value.save_as(placed.parent / "corrections.txt")
    raspad("edit running.json --file corrections.txt")
    corrected = Game.from_json((placed.parent / "running.json").read_text()).variant.board
    assert corrected.neighbours["Ash"] == {"Cap", "Dun", "Elm"}
    assert corrected.steps == Game.new(placed).variant.board.steps


def test_a_designer_adds_a_power_and_sees_its_faults_come_and_go(browser, placed):
    with editing(browser, placed) as designer:
        page, faults = designer.page, designer.page.locator("#faults")
        designer.press("Design")
        designer.press("Whole")
        designer.click(designer.on_screen(120, 500))
        page.keyboard.type("Dunes by the bay")  # some of these letters are shortcuts elsewhere
        with designer.saving():
            page.keyboard.press("Enter")
        designer.is_asked_about("Due")
        assert is_near(designer, "Due", (120, 500))
        designer.sees("It has no borders yet")

        page.keyboard.press("j")
        with designer.saving():
            designer.click(designer.point("Dun"))
        page.keyboard.press("Escape")
        assert borders(designer)["Due-Dun"]["by"] == "army"
        expect(faults).to_contain_text("No faults")

        page.get_by_text("2 powers").click()
        page.get_by_label("A new power").fill("West")
        with designer.saving():
            designer.press("Add the power")
        expect(faults).to_contain_text("1 fault")
        for field in ("Home of", "Unit of"):
            with designer.saving():
                page.get_by_role("combobox", name=field).select_option(label="West")
        designer.click(designer.point("Elm"))
        with designer.saving():
            page.get_by_role("combobox", name="Owned by").select_option(label="West")
        with designer.saving():
            page.get_by_label("VP").fill("2")
            designer.click(designer.point("Fir"))
        designer.is_asked_about("Fir")
        expect(faults).to_contain_text("No faults")

        page.keyboard.press("j")
        designer.click(designer.point("Cap"))
        with designer.saving():
            designer.press("Fleets, Cap/nc")
        designer.sees("F sc, F nc")
        designer.shoot("editor designing")
        designer.audit()

        with designer.saving():
            designer.press("Remove this province")
        assert "Fir" not in designer.read("board.toml")["provinces"]
        with designer.saving():
            designer.press("Undo")
        designer.is_asked_about("Fir")

    variant = Game.new(placed).variant
    west = next(power for power in variant.powers.values() if power.name == "West")
    assert (set(west.homes), set(west.owns), list(west.units)) == ({"Due"}, {"Due", "Elm"}, ["A Due"])
    assert variant.board.vp == {"Ash": 1, "Due": 1, "Dun": 1, "Elm": 2}
    assert variant.board.steps["F"]["Fir"] == {"Bay", "Cap/nc", "Cap/sc"}


def test_fingers_place_drag_pinch_and_check(browser, towns, picture):
    with editing(browser, towns, "phone", "--picture", picture) as gm:
        for _ in POINTS:
            with gm.saving():
                gm.click(gm.on_screen(*POINTS[gm.named()]))
        assert all(is_near(gm, id_, point, within=4) for id_, point in POINTS.items())

        before = math.dist(gm.point("Ash"), gm.point("Dun"))
        x, y = gm.point("Ash")
        gm.swipe([(x, y), (x + 60, y)], [(x - 30, y), (x + 90, y)])
        with gm.saving():
            gm.drag(gm.point("Dun"), gm.on_screen(340, 400))
        assert is_near(gm, "Dun", (340, 400))
        assert is_near(gm, "Ash", POINTS["Ash"], within=4), "a pinch that began on a point has not moved it"
        assert math.dist(gm.point("Ash"), gm.on_screen(*POINTS["Dun"])) == pytest.approx(2 * before, rel=0.05)

        gm.press("Check the borders")
        gm.is_asked_about("Ash")
        with gm.saving():
            gm.click(gm.point("Elm"))
        gm.shoot("editor checking")
        gm.audit()
        with gm.saving():
            gm.press("Confirm")
        assert borders(gm)["Ash-Elm"] == {"by": "army", "basis": "confirmed"}
        gm.is_asked_about("Elm")


def test_the_page_never_claims_a_change_that_was_not_saved(browser, placed):
    with editing(browser, placed) as gm:
        gm.is_asked_about("Ash")
        expect(gm.page.locator("#saving")).to_be_empty()
        by_hand = BOARD.replace("Ashford", "Ashby")
        (placed / "board.toml").write_text(by_hand)
        gm.page.keyboard.press("Space")
        gm.sees("Not saved")
        gm.sees("changed outside this page")
        expect(gm.page.locator("h2.title")).to_contain_text("Ashby")
        assert (placed / "board.toml").read_text() == by_hand

        with gm.saving():
            gm.page.keyboard.press("Space")
        gm.process.kill()
        gm.process.join()
        gm.page.keyboard.press("Space")
        gm.sees("Not saved")
        gm.sees("The editor has stopped")
        gm.sees("1 of 6 provinces checked")


def test_a_variant_is_made_from_nothing_and_played(browser, tmp_path):
    with editing(browser, tmp_path / "duel", "desk", "--new") as designer:
        page = designer.page
        x, y = designer.middle()
        designer.shoot("editor empty")
        page.get_by_text("0 powers").click()
        for power in ("Red", "Blue"):
            page.get_by_label("A new power").fill(power)
            with designer.saving():
                designer.press("Add the power")
        for name, across, power in (("Left", -150, "Red"), ("Right", 150, "Blue")):
            designer.click((x + across, y))
            page.keyboard.type(name)
            with designer.saving():
                page.keyboard.press("Enter")
            for field in ("Home of", "Unit of"):
                with designer.saving():
                    page.get_by_role("combobox", name=field).select_option(label=power)
        page.keyboard.press("j")
        with designer.saving():
            designer.click(designer.point("Lef"))
        designer.shoot("editor from nothing")
        page.keyboard.press("Escape")
        page.keyboard.press("Escape")
        designer.sees("the board has only 2 VP")
        for field, value in (("VP to win", "2"), ("Variant", 'A "Duel"')):
            page.get_by_label(field, exact=True).fill(value)
            with designer.saving():
                page.keyboard.press("Enter")
        designer.sees("No faults")
        designer.press("Check")
        designer.sees("The whole board is new")
    game = Game.new(tmp_path / "duel")
    assert (game.variant.name, game.variant.rules.victory) == ('A "Duel"', 2)
    game.submit("A Left - Right", "Red")
    assert "Bounced" in str(game.judge())


def test_a_field_shows_what_was_entered_until_it_is_saved_or_refused(browser, placed):
    with editing(browser, placed) as designer:
        page, held = designer.page, []
        designer.press("Design")
        designer.go_to("Elm")
        page.route("**/commands", lambda route: held.append(route))
        name, oil, home = page.get_by_label("Name"), page.get_by_label("Oil"), page.get_by_label("Home of")

        def shown():
            return name.input_value(), oil.is_checked(), home.input_value()

        name.fill("Elmet")
        oil.click()
        home.select_option("NO")
        designer.sees("Saving…")
        assert shown() == ("Elmet", True, "NO")
        for fate in ("continue_", "abort", "continue_"):
            while not held:
                page.wait_for_timeout(20)
            getattr(held.pop(), fate)()
        expect(page.locator("#saving")).to_have_text("Saved")
        assert shown() == ("Elmet", False, "NO")
