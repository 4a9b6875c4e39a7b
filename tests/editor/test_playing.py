"""From a board in the editor to a game: its name, its map, its borders, and the server's offer of it."""

import shutil
from itertools import permutations
from xml.etree import ElementTree

import pytest

from raspad import Game
from raspad.draw.layout.art import art_for
from raspad.hosting import offer_variants
from raspad.variants import load_variant
from raspad.variants.folder import HOME, copy_variant
from tests.support.editor import Page, contents, copy_of, isle, picture
from tests.support.hosting import LocalSite
from tests.support.pictured import place, the_ford


def words_on_map(folder):
    return list(ElementTree.fromstring(Game.new(folder).svg()).itertext())


def anchors(name, scale):
    places = art_for(load_variant(name)).provinces
    return {id_: (round(place.anchor[0] * scale), round(place.anchor[1] * scale)) for id_, place in places.items()}


def test_a_copy_is_named_after_its_folder_unless_it_only_moves(tmp_path):
    copy_variant("classic", tmp_path / "one")
    copy_variant(str(tmp_path / "one"), tmp_path / "two")
    copy_variant(str(isle(tmp_path / "isle")), tmp_path / "variants/isle")
    assert load_variant(tmp_path / "two").name == "Classic Diplomacy (two)"
    assert contents(tmp_path / "variants/isle") == contents(tmp_path / "isle")


@pytest.mark.slow
def test_a_copy_made_by_hand_is_named_when_its_board_is_first_edited(tmp_path):
    page = Page(shutil.copytree(HOME / "classic", tmp_path / "mine"))
    page.do("check", province="Par")
    assert page.do("check", province="Bur")["name"] == "Classic Diplomacy (mine)"


@pytest.mark.slow
def test_a_server_tells_copies_apart_and_prefers_the_checked_one(tmp_path):
    site = LocalSite(tmp_path)
    for name in ("plain", "checked", "altered"):
        folder = shutil.copytree(HOME / "dissolution-2.1", site.folder / "variants" / name)
        if name == "plain":
            assert offer_variants(site.host).default == "dissolution"
            continue
        board = (folder / "board.toml").read_text("utf-8").replace('basis = "judged"', 'basis = "confirmed"')
        if name == "altered":
            board = board.replace("vp = 1", "vp = 2", 1)
        (folder / "board.toml").write_text(board, "utf-8")
    listed = site.call(site.admin, "GET", "/api/variants")
    assert len({variant["name"] for variant in listed.values()}) == len(listed) == 7
    assert [listed[name]["name"] for name in ("dissolution", "plain")] == ["Dissolution 2.1", "Dissolution 2.1 (plain)"]
    assert {name: each["checked_copy"] for name, each in listed.items() if each["checked_copy"]} == {
        "dissolution": "checked"
    }
    assert offer_variants(site.host).default == "checked"


@pytest.mark.slow
def test_a_picture_for_checking_stays_out_of_games_until_it_is_chosen(tmp_path):
    page = Page(place(copy_of("classic", tmp_path), anchors("classic", 0.25)))
    assert not page.load(picture(1000, 900))["plays_on_picture"] and page.state["picture"]
    game = Game.new(page.folder)
    assert "image" not in game.variant.data and 'id="picture"' not in game.svg()
    assert art_for(game.variant).provinces == art_for(load_variant("classic")).provinces
    page.do("play_on_picture", play=True)
    page.load(picture(500, 450))
    assert Game.new(page.folder).variant.image.width == 500


def test_a_picture_that_was_played_on_still_is(tmp_path):
    page = Page(the_ford(tmp_path / "ford"))
    assert page.load(picture(600, 400))["plays_on_picture"] and load_variant(page.folder).image
    page.do("play_on_picture", play=False)
    assert art_for(load_variant(page.folder)).is_diagram


@pytest.mark.slow
def test_nuclear_territory_is_marked_on_a_picture(tmp_path):
    game = Game.new(place(copy_of("dissolution", tmp_path), anchors("dissolution", 0.5), size=(1600, 1600)))
    svg = ElementTree.fromstring(game.svg())
    fills = {halo.get("data-province"): halo.get("fill") for halo in svg.iterfind(".//*[@data-province]")}
    striped = {id_: fill for id_, fill in fills.items() if fill.startswith("url")}
    assert striped and striped == {id_: f"url(#n-{power.id})" for id_, power in game.variant.territory.items()}
    assert "Nuclear territory" in svg.itertext()


@pytest.mark.parametrize("play", [True, False])
def test_an_added_province_shows_its_name(tmp_path, play):
    page = Page(the_ford(tmp_path / "ford"))
    page.do("play_on_picture", play=play)
    page.do("add_province", id="New", name="New <Land>", terrain="inland", point=[120, 120])
    page.do("set_border", a="New", b="Ford")
    assert "New <Land>" in words_on_map(page.folder)
    page.do("show_name", province="New", shown=False)
    assert "New <Land>" not in words_on_map(page.folder)
    page.step("undo")
    page.do("remove_province", province="New")
    assert "named" not in page.text("picture.toml") and page.state["faults"] == []


@pytest.mark.slow
def test_a_province_added_to_a_bundled_board_is_drawn_on_its_map(tmp_path):
    points = anchors("classic", 0.25)
    page = Page(place(copy_of("classic", tmp_path), points))
    x, y = points["NAt"]
    page.do("add_province", id="Atl", name="Atlantis", terrain="coast", point=[x, y + 40])
    page.do("set_border", a="Atl", b="NAt")
    art = art_for(load_variant(page.folder))
    assert not art.is_diagram and "Atlantis" in words_on_map(page.folder)
    assert art.provinces["Atl"].anchor == pytest.approx((4 * x, 4 * y + 160), abs=10)


def with_a_new_town(folder):
    page = Page(isle(folder))
    page.do("add_province", id="Eas", terrain="coast")
    return page


@pytest.mark.slow
@pytest.mark.parametrize("clicks", list(permutations([("Eas", "Nor"), ("Sou", "Eas"), ("Eas", "Sea")])))
def test_the_kind_of_a_new_border_does_not_depend_on_the_order_of_the_clicks(tmp_path, clicks):
    page = with_a_new_town(tmp_path)
    for a, b in clicks:
        page = Page(page.folder)  # nor on a restart
        page.do("set_border", a=a, b=b)
    assert [page.border("Eas", other)["by"] for other in ("Nor", "Sou", "Sea")] == ["both", "both", "fleet"]
    page.do("remove_border", a="Eas", b="Sea")
    assert page.border("Eas", "Nor")["by"] == "army"


@pytest.mark.parametrize("how", ["chosen", "confirmed", "by hand"])
def test_a_kind_that_a_person_settled_is_not_guessed_again(tmp_path, how):
    page = with_a_new_town(tmp_path)
    page.do("set_border", a="Eas", b="Nor")
    if how == "chosen":
        page.do("set_border", a="Nor", b="Eas", by="army")
    elif how == "confirmed":
        page.do("check", province="Nor")
    else:
        text = page.text("board.toml").replace('Eas-Nor = { by = "army"', 'Eas-Nor = { by = "fleet"')
        (page.folder / "board.toml").write_text(text)
        page.look()
    page.do("set_border", a="Eas", b="Sea")
    assert page.border("Eas", "Nor")["by"] == ("fleet" if how == "by hand" else "army")
