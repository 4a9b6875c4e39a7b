"""The guide: its figures are true, its links lead somewhere, and it fits the variant that it is asked about."""

import gzip
import re
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from raspad import Game, RaspadError
from raspad.cli import raspad
from raspad.draw.board.layers import definitions
from raspad.draw.svg import document, tag, to_png
from raspad.guide import all_topics, find, pictures, topics_for
from raspad.guide.cropping import Window, cropped
from raspad.guide.figures import Figure, all_figures, orders_of, played, set_up
from raspad.guide.markup import as_html
from raspad.guide.plain import as_text
from raspad.guide.text import LINK, parts_of, source_of
from raspad.variants import load_variant
from raspad.variants.folder import copy_variant
from tests.support import casefile
from tests.support.files import ROOT
from tests.support.hosting import LocalSite

BUNDLED = ("dissolution", "dissolution-1", "classic", "armed-neutrals")
VARIANTS = (*BUNDLED, str(ROOT / "tests/samples/variant-v1"))


def words(topic, variant="dissolution", **house):
    return " ".join(as_text(find(topic), load_variant(variant, house)).split())


@pytest.mark.parametrize("figure", all_figures().values(), ids=all_figures())
def test_a_figure_comes_out_as_stated(figure):
    game = set_up(figure)
    assert sorted(casefile.play(game, figure.orders)) == sorted(figure.expect)
    assert played(figure).report().data == game.report().data
    assert not any("illegal" in fact or "refused" in fact for fact in figure.expect)
    assert len(orders_of(figure)) >= len(figure.orders)


def test_a_picture_is_a_small_part_of_the_map():
    for id_ in ("vote", "kick", "standoff"):
        window = ElementTree.fromstring(pictures.svg(all_figures()[id_])).find("{*}svg")
        assert float(window.get("viewBox").split()[2]) < 800
        assert window.find(".//*[@data-mark]") is not None


def test_a_picture_is_light_enough_for_a_slow_line():
    for id_ in ("vote", "two-wings", "kick", "standoff"):
        assert len(gzip.compress(pictures.svg(all_figures()[id_]).encode())) < 65_000, id_


def test_cropping_changes_nothing_within_the_window():
    whole, window = definitions(load_variant("dissolution")), Window(700, 500, 450, 300)
    shapes = "".join(tag("use", href=f"#{id_}") for id_ in re.findall(r'<path id="(.*?)"', whole))
    strokes = tag("g", shapes, fill="#0004", stroke="red", stroke_width=13, stroke_linejoin="round")

    def seen(outlines):
        return to_png(document(tag("svg", outlines + strokes, viewBox="700 500 450 300"), (450, 300), "", fonts=False))

    assert seen(cropped(whole, window)) == seen(whole) != seen(cropped(whole, window._replace(left=900)))


def test_the_guide_shows_a_variants_own_maps_whole(tmp_path):
    site = LocalSite(tmp_path)

    def first_picture(page):
        return site.client.get(re.search(r'<img src="(.*?)"', site.client.get(page).text)[1]).text

    assert 'data-unit="PO A War"' in first_picture("/learn/board")
    assert 'data-province="Bur"' in first_picture("/learn/board?variant=classic")
    assert 'viewBox="0 0 900 600"' not in first_picture("/learn/favor")
    assert "not the author" in site.client.get("/learn/favor").text
    assert "has no such map" in site.call(None, "GET", "/learn/maps/favor.svg?variant=classic", status=404)


def test_every_section_that_the_source_cites_has_a_page():
    files = [path for ending in ("py", "js", "html", "toml", "md") for path in (ROOT / "src").rglob(f"*.{ending}")]
    cited = {section for path in files for section in re.findall(r"§ ?(\d+(?:\.\d+)*)", path.read_text("utf-8"))}
    assert len(cited) > 50
    assert sorted(section for section in cited if find(section) is None) == []


@pytest.mark.parametrize(
    ("asked", "page"),
    [("§11.6.3", "permission"), ("§ 9.1.", "deception"), ("diplomacy  points", "votes"), ("PERIMETER", "embassies")],
)
def test_a_term_or_section_finds_its_page(asked, page):
    assert find(asked).id == page


def test_an_everyday_word_finds_its_page():
    pages = [find(word).id for word in ("vote", "Support", "draw", "favour", "us navy")]
    assert pages == ["votes", "classic", "victory", "favor", "nuclear"]


@pytest.mark.parametrize("asked", ["", "§", "§11.99", "dragons"])
def test_an_unknown_word_finds_nothing(asked):
    assert find(asked) is None


def test_no_word_or_section_is_claimed_by_two_pages():
    for topic in all_topics():
        assert {find(key) for key in (topic.id, topic.title, *topic.terms, *topic.also, *topic.sections)} == {topic}


@pytest.mark.parametrize("name", VARIANTS)
def test_each_page_is_whole_and_links_only_to_pages_that_apply(name):
    variant = load_variant(name)
    shown = {topic.id for topic in topics_for(variant)}
    for topic in topics_for(variant):
        assert {id_ for _, id_ in LINK.findall(source_of(topic, variant))} <= {known.id for known in all_topics()}
        assert set(re.findall(r'href="/learn/(\w+)"', as_html(topic, variant))) <= shown
        assert not re.search(r"\*\*|\]\(|&#|\||\{[{%]|None\.", as_text(topic, variant)), topic.id


def test_every_figure_is_on_some_page():
    variants = map(load_variant, BUNDLED)
    parts = [part for variant in variants for topic in topics_for(variant) for part in parts_of(topic, variant)]
    assert {part.id for part in parts if isinstance(part, Figure)} == set(all_figures())


def test_a_variant_has_only_the_pages_that_apply():
    shown = {name: {topic.id for topic in topics_for(load_variant(name))} for name in BUNDLED}
    favor = {"favor", "permission", "kicks", "embassies", "prejudice", "retaliation"}
    assert shown["dissolution"] == {topic.id for topic in all_topics()}
    assert shown["dissolution-1"] == shown["dissolution"] - favor
    assert shown["classic"] == {"overview", "classic", "victory", "board", "convoys", "builds", "rulings"}
    assert shown["armed-neutrals"] - shown["classic"] == {"neutrals", "votes", "deception", "sorties"}


@pytest.mark.parametrize(
    ("name", "foreign"),
    [
        ("classic", r"\b(VP|DP|wings?|minors?|nuclear|Favor|sorties?|disabled)\b"),
        ("armed-neutrals", r"\b(wings?|nuclear|Favor|disabled|oil|Cohesion)\b"),
        ("dissolution-1", r"\b(Favor|embass\w+|kick\w*|Prejudice|permission)\b"),
    ],
)
def test_no_page_speaks_of_a_rule_that_the_variant_lacks(name, foreign):
    for topic in topics_for(load_variant(name)):
        assert not re.search(foreign, words(topic.id, name)), topic.id


def test_the_numbers_are_the_variants_own():
    assert "27 of the 75" in words("overview")
    assert "at least 25 VP" in words("victory", "dissolution-1")
    assert "at least 30 VP" in words("victory", victory=30)
    assert "each unit on the board, up to 4" in words("votes")
    assert "at most 2 DP on one unit" in words("votes", "armed-neutrals")
    assert "you lose all your votes" in words("votes", overspend="forfeit")
    assert "(An example from Dissolution 2.1.)" in words("sorties", "armed-neutrals")
    assert "Egypt starts with one." in words("wings")
    assert "Egypt and Iran each start with one." in words("wings", "dissolution-1")
    assert "An example from" not in words("sorties")


def test_the_first_page_tells_of_a_last_year_and_of_fewer_players():
    assert "by the end of 1999, the leader wins" in words("overview", last_year=1999)
    assert "Nobody plays Italy, whose" in words("overview", "classic", players=6)
    assert "One plays England, France and Russia." in words("overview", "classic", players=2)
    assert "fewer people" not in words("overview", "classic")


def test_a_variants_names_stay_text(tmp_path):
    name = "<b>*A*</b> | [x](oil) `&amp;` {{ 7 }}"
    copy_variant("dissolution", tmp_path)
    file = tmp_path / "variant.toml"
    file.write_text(file.read_text("utf-8").replace('name = "Egypt"', f'name = "{name}"'), "utf-8")
    variant = load_variant(tmp_path)
    page = ElementTree.fromstring(re.sub("<img.*?>", "", as_html(find("board"), variant)))
    assert page.find("table/tbody/tr/td").text == name
    assert name in as_text(find("board"), variant)


def test_the_pages_follow_a_games_house_rules_from_link_to_link(tmp_path):
    site = LocalSite(tmp_path)
    query = f"?game={site.create(rules={'victory': 31}).made['id']}"
    contents = site.client.get(f"/learn{query}").text
    assert "31 of the 75" in contents
    assert all(address.endswith(query) for address in re.findall(r'href="(/learn/[^"]*)"', contents))
    page = site.call(None, "GET", f"/api/guide/1.5{query}")
    assert page["id"] == "victory" and "at least 31 VP" in page["html"]
    (image,) = re.findall(r'src="(.*?)"', page["html"])
    assert site.client.get(image).headers["content-type"] == "image/svg+xml"


def test_each_guide_links_the_guides_of_the_other_variants(tmp_path):
    site = LocalSite(tmp_path)
    names = {"dissolution", "dissolution-1", "classic", "armed-neutrals"}
    for name in names:
        page = site.client.get(f"/learn?variant={name}").text
        assert set(re.findall(r'href="/learn\?variant=(.*?)"', page)) == names - {name}


@pytest.mark.parametrize("name", VARIANTS)
def test_the_basics_say_that_centres_change_hands_only_as_the_year_ends(name):
    variant = load_variant(name)
    words = " ".join(as_text(find("classic"), variant).split())
    assert f"Centres change hands after {variant.rules.autumn} only" in words


def test_lessons_are_offered_only_where_some_apply(tmp_path):
    site = LocalSite(tmp_path)
    for page in ("/learn", "/learn/builds"):
        assert "/learn/lessons" in site.client.get(page).text
        assert "/learn/lessons" not in site.call(None, "GET", f"{page}?variant=classic")


def test_the_server_says_why_it_has_no_page(tmp_path):
    site = LocalSite(tmp_path)
    assert "does not apply to Classic" in site.call(None, "GET", "/learn/favor?variant=classic", status=404)
    assert "no such page" in site.call(None, "GET", "/api/guide/dragons", status=404)["detail"]
    assert "no such figure" in site.call(None, "GET", "/learn/figures/dragons.svg", status=404)
    assert "no such game" in site.call(None, "GET", "/learn?game=nothing", status=404)
    assert "no such variant" in site.call(None, "GET", f"/api/guide?variant={tmp_path}", status=400)["detail"]


def test_the_command_prints_the_same_pages(tmp_path):
    def run(*args):
        return CliRunner().invoke(raspad, ["rules", *args], catch_exceptions=False).output

    assert all(topic.summary in run() for topic in all_topics()[:3])
    assert run("diplomacy", "points") == as_text(find("votes"), load_variant("dissolution")) + "\n"
    (tmp_path / "game.json").write_text(Game.new("classic", rules={"victory": 20}).to_json())
    assert "at least 20 centres" in run("victory", "--game", str(tmp_path / "game.json"))
    with pytest.raises(RaspadError, match=r"no page on 'sortys'.*sorties"):
        run("sortys")
    with pytest.raises(RaspadError, match="does not apply to Classic"):
        run("oil", "--variant", "classic")
