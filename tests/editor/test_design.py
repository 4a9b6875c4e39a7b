"""Placing a variant on a picture, and designing one."""

import math
import statistics

import pytest

from raspad import Game
from raspad.draw.layout.art import art_for
from raspad.draw.layout.warp import Pair, carry, most_telling_first
from raspad.variants import load_variant
from tests.support.editor import Page, contents, copy_of, isle, picture


@pytest.fixture
def page(tmp_path):
    return Page(isle(tmp_path))


def anchors(name):
    return {id_: province.anchor for id_, province in art_for(load_variant(name)).provinces.items()}


def bent(point):
    """As another projection would have it: turned, squeezed, and narrower in the north."""
    x, y = point
    across = (x - 1400) * (0.36 + y / 16_000)
    return 760 + across + 0.04 * y, 90 + 0.5 * y - 0.03 * x - across**2 / 9000


def test_the_fit_gets_better_with_more_pairs():
    ours = anchors("dissolution")
    order = most_telling_first(ours, [])

    def usual_miss(count):
        pairs = [Pair(ours[id_], bent(ours[id_])) for id_ in order[:count]]
        assert all(math.dist(carry(pair.ours, pairs), pair.theirs) < 0.01 for pair in pairs)
        return statistics.median(math.dist(carry(ours[id_], pairs), bent(ours[id_])) for id_ in order[count:])

    misses = [usual_miss(count) for count in (3, 6, 12, 24)]
    assert misses == sorted(misses, reverse=True) and misses[2] < 10  # pixels, of about 1,500


def test_pairs_in_a_line_or_on_one_spot_still_give_a_guess():
    in_a_line = [Pair((x, 0), (10, 2 * x)) for x in (0, 50, 100)]
    assert carry((50, 20), in_a_line) == pytest.approx((-30, 100))
    assert carry((5, 5), [Pair((0, 0), (7, 7))] * 3) == pytest.approx((7, 7))


def test_three_clicks_place_a_variant_that_has_a_map(tmp_path):
    page, ours = Page(copy_of("classic", tmp_path)), anchors("classic")
    theirs = {id_: (20 + 0.3 * x + 0.02 * y, 10 + 0.28 * y) for id_, (x, y) in ours.items()}
    page.load(picture(1000, 900))
    for _ in range(3):
        assert not any(province["guess"] for province in page.state["provinces"])
        asked = page.state["to_place"][0]
        page.do("place", location=asked, point=theirs[asked])
    assert page.state["faults"] == [], "games do not need the points, until they are played on the picture"
    assert "no point for" in page.do("play_on_picture", play=True)["faults"][0]
    assert Page(page.folder).state["to_place"] == page.state["to_place"]
    assert page.do("accept_guesses")["faults"] == [] and page.state["to_place"] == []
    points = load_variant(page.folder).picture.points
    assert max(math.dist(points[id_], theirs[id_]) for id_ in ours) < 5


def test_wild_guesses_stay_on_the_picture_and_apart(tmp_path):
    page = Page(copy_of("classic", tmp_path))
    page.load(picture())
    for id_, point in (("Bel", [0, 0]), ("Hol", [400, 0]), ("Ruh", [400, 300])):
        page.do("place", location=id_, point=point)
    assert page.do("accept_guesses")["faults"] == []


def test_a_variant_with_no_map_is_placed_by_clicks(page):
    page.load(picture(kind="jpeg"))
    assert page.state["to_place"] == ["Nor", "Sou", "Mid", "Cap", "Sea"] and not page.state["has_map"]
    for number, location in enumerate([*page.state["to_place"], "Cap/sc"]):
        page.do("place", location=location, point=[50.4 * number, 20])
    assert page.text("picture.toml").startswith('file = "map.jpg"\n\n[points]\nNor = [0, 20]\nSou = [50, 20]\n')
    assert page.state["faults"] == [] and page.province("Cap")["coasts"][1]["point"] == [252, 20]
    assert "off the picture" in page.do("place", 400, location="Nor", point=[401, 20])
    assert "no such coast" in page.do("place", 400, location="Cap/ec", point=[1, 2])
    assert page.do("place", location="Cap", point=None)["to_place"] == ["Cap"]
    assert page.do("clear_points")["progress"]["placed"] == 0


def test_points_written_by_hand_keep_their_keys_and_comments(page):
    (page.folder / "picture.toml").write_text('[points]\nNOR = [5, 5]  # the harbour\n"south town" = [9, 9]\n')
    page.look()
    page.load(picture())
    page.do("place", location="Nor", point=[7, 8])
    assert page.text("picture.toml").endswith('[points]\nNOR = [7, 8]  # the harbour\n"south town" = [9, 9]\n')
    assert page.state["to_place"] == ["Mid", "Cap", "Sea"] and page.state["picture"]


def test_another_picture_takes_the_points_and_leaves_the_first(page):
    page.load(picture())
    first = page.do("place", location="Nor", point=[100, 30])["picture"]
    before = contents(page.folder)
    assert page.load(picture())["undo"] == "place North Town"
    state = page.load(picture(800, 900))
    assert page.province("Nor")["point"] == [200, 90] and "points were kept" in state["notice"]
    assert state["picture"] != first and page.client.get(state["picture"]).content == picture(800, 900)
    assert contents(page.folder)["map.png"] == picture()
    page.step("undo")
    assert contents(page.folder) == before


def test_a_picture_that_is_in_the_folder_is_not_copied(page):
    (page.folder / "isle.png").write_bytes(picture())
    page.load(picture())
    assert page.text("picture.toml") == 'file = "isle.png"\n'
    page.step("undo")
    assert contents(page.folder).keys() == {"variant.toml", "board.toml", "isle.png"}


@pytest.mark.parametrize("raw, reason", [(b"GIF89a", "not a PNG or JPEG"), (picture()[:90], "cut short")])
def test_what_is_no_picture_is_refused(page, raw, reason):
    refusal = page.load(raw, 400)
    assert "mine.png" in refusal and reason in refusal and len(contents(page.folder)) == 2


def test_with_no_picture_one_point_brings_the_rest(page):
    guess = page.province("Sou")["guess"]
    page.do("set_border", a="Nor", b="Sou")
    assert page.do("add_province", id="Bay", terrain="sea", point=[3, 4])["is_playable"]
    assert page.province("Sou")["point"] == guess and page.province("Bay")["point"] == [3, 4]


def test_a_designer_adds_a_power_and_plays(page):
    page.do("add_province", id="Eas", name="East Town", terrain="coast")
    page.do("set_border", a="Eas", b="Sea")
    (fault,) = page.do("add_power", name="Île d'Est")["faults"]
    assert fault == "variant.toml: powers.IledEst.homes: a player needs at least one home centre"
    assert page.do("set_home", province="Eas", power="IledEst")["faults"] == []
    assert page.province("Eas")["possible_units"] == ["A Eas", "F Eas"]
    page.do("set_unit", province="Eas", unit="F Eas", power="IledEst")
    page.do("add_power", name="Cape Colony", minor=True)
    page.do("set_unit", province="Cap", unit="F Cap/sc", power="minor:Cape Colony")
    page.do("set_unit", province="Mid", unit="A Mid", power="South")
    page.do("remove_power", power="minor:Hills")
    position = Game.new(page.folder).position.to_dict()
    assert position["centers"]["IledEst"] == ["Eas"]
    assert position["units"] == {
        "North": ["A Nor"],
        "South": ["A Mid", "F Sou"],
        "IledEst": ["F Eas"],
        "minor": ["F Cap/sc"],
    }


def test_homes_and_owners(page):
    def held(id_):
        return page.province(id_)["home"], page.province(id_)["owner"]

    page.do("set_owner", province="Mid", power="North")
    assert (held("Mid"), held("Nor")) == ((None, "North"), ("North", "North"))
    assert "owns" not in page.text("variant.toml").partition("[powers.South]")[2]
    page.do("set_home", province="Mid", power="South")
    assert held("Mid") == ("South", "South")
    page.do("set_owner", province="Sou", power=None)
    assert held("Sou") == ("South", None)
    page.do("set_home", province="Mid", power=None)
    assert held("Mid") == (None, None) and page.state["faults"] == []


def test_a_removed_province_leaves_no_trace(page):
    page.do("place", location="Cap/nc", point=[5, 5])
    page.do("set_home", province="Cap", power="North")
    page.do("set_unit", province="Cap", unit="F Cap/nc", power="South")
    assert page.do("remove_province", province="Cap")["faults"] == []
    assert not any("Cap" in page.text(name) for name in ("variant.toml", "board.toml", "picture.toml"))


@pytest.mark.parametrize(
    "command, reason",
    [
        ({"kind": "add_province", "id": "NOR", "terrain": "sea"}, "another province has the id"),
        ({"kind": "add_province", "id": "a-b", "terrain": "sea"}, "an id is 2 to 8"),
        ({"kind": "set_home", "province": "Sea", "power": "North"}, "is a sea"),
        ({"kind": "set_owner", "province": "Mid", "power": "minor:Hills"}, "not a player"),
        ({"kind": "set_unit", "province": "Mid", "unit": "F Mid", "power": "North"}, "give A Mid"),
        ({"kind": "set_unit", "province": "Mid", "unit": "A Mid", "power": "Nort"}, "did you mean North"),
        ({"kind": "set_unit", "province": "Mid", "unit": "A Mid"}, "which power"),
        ({"kind": "add_power", "name": "north"}, "already a power"),
        ({"kind": "add_power", "name": "7"}, "two letters"),
    ],
)
def test_what_makes_no_sense_is_refused_and_changes_nothing(page, command, reason):
    before = contents(page.folder)
    assert reason in page.do(status=400, **command) and contents(page.folder) == before


@pytest.mark.parametrize(
    "name", ['x" }\nEvil = { terrain = "sea', "back\\slash # 'and' \x1b\x7f", "Київ 🙂", "no\xa0break"]
)
def test_a_name_stays_text(page, name):
    page.do("change_province", province="Mid", name=name)
    page.do("add_power", name=name, minor=True)
    wanted = name.replace("\xa0", " ")  # as the loader reads it
    assert page.province("Mid")["name"] == page.state["powers"][-1]["name"] == wanted
    assert len(page.state["provinces"]) == 5
