"""The study's page, as `simulate --report` writes it."""

import re
import shutil
from html import escape
from pathlib import Path
from urllib.parse import unquote

import pytest

from raspad import Game
from raspad.study.page.powers import _codes
from tests.support.files import SAMPLES
from tests.support.pictured import POINTS, place, the_ford

QUICK = "--games 2 --years 2 --jobs 1 --field strategist --second-bot random"


@pytest.fixture
def study(raspad):
    """Returns a study's page, having checked that each shape which it uses is defined just once."""

    def run(options, path="study.html"):
        raspad(f"simulate {QUICK} {options} --report {path}")
        page = Path(path).read_text(encoding="utf-8")
        ids = re.findall(r' id="(.*?)"', page)
        assert len(ids) == len(set(ids))
        assert set(re.findall(r'(?:href="|="url\()#([^")]*)', page)) <= set(ids)
        assert "<script" not in page
        return page

    return run


def section(page, name):
    return page.partition(f'<section id="{name}">')[2].partition("</section>")[0]


def ford(name, *edits):
    folder = Path(shutil.copytree(SAMPLES / "variant-v1", name))
    for file in folder.glob("*.toml"):
        text = file.read_text(encoding="utf-8")
        for old, new in edits:
            text = text.replace(old, new)
        file.write_text(text, encoding="utf-8")
    return name


def test_a_board_with_no_outlines_is_drawn_and_names_stay_text(study):
    hostile = "<script>x</script> & {{ 1 }}"
    named = ford("named", ("The Ford", hostile), ("[powers.Red]", f'[powers.Red]\nname = "{hostile}"'))
    page = study(f"--variant {named}")
    assert f"<title>A study of {escape(hostile)}</title>" in page
    assert escape(hostile) in section(page, "results")
    assert page.count('id="a-p-Ford"') == 1 and "<svg" in section(page, "fights")


@pytest.mark.slow
def test_sides_with_one_board_share_its_picture(study):
    the_ford(Path("ford"))
    page = study("--variant ./ford --versus-rule victory=2 --keep games")
    assert page.count("data:image/png") == 1 and 'id="b-' not in page
    replays = [replay.read_text(encoding="utf-8") for replay in Path("games").glob("*.html")]
    assert replays and all("data:image/png" in replay for replay in replays)


@pytest.mark.slow
def test_sides_with_different_pictures_each_use_their_own(study):
    the_ford(Path("ford"))
    place(the_ford(Path("blank")), POINTS, size=(400, 300))
    page = study("--variant ./ford --versus ./blank")
    assert 'href="#a-picture"' in page and 'href="#b-picture"' in page


def test_a_change_is_named_and_numbered_on_the_map(study):
    a, b = ford("a"), ford("b", ('units = ["A Hill"]', 'units = ["A Ford"]'))
    differences = section(study(f"--variant ./{a} --versus ./{b}"), "differences")
    listed = re.findall(r"<li>(.*?)</li>", differences.partition("</ol>")[0])
    marked = {number for numbers in re.findall(r'data-change="(.*?)"', differences) for number in numbers.split(",")}
    assert listed and marked == {str(number + 1) for number in range(len(listed))}


@pytest.mark.slow
def test_kept_games_link_to_replays_wherever_the_page_is(study):
    Path("pages").mkdir()
    page = study(f"--variant ./{ford('ford')} --keep 'my #1 games'", path="pages/study.html")
    links = re.findall(r'<a href="(.*?)"', section(page, "games"))
    assert links and all(link.startswith("../my%20%231%20games/") for link in links)
    for link in links:
        assert "The Ford: replay" in Path("pages", unquote(link)).read_text(encoding="utf-8")


def test_faults_are_shown(study):
    Path("failing_for_a_page.py").write_text(
        "class Bot:\n    def orders(self, view):\n        raise ValueError('<b>I shall attack')\n", encoding="utf-8"
    )
    page = study(f"--variant ./{ford('ford')} --challenger failing_for_a_page:Bot")
    assert "&lt;b&gt;I shall attack" in section(page, "faults")
    assert 'href="#faults"' in section(page, "findings")


@pytest.mark.slow
def test_classic_has_no_favor_or_votes_and_marks_the_centres_that_were_taken(study):
    page = study("--variant classic --keep games")
    assert not section(page, "favor") and not section(page, "votes")
    games = [Game.load(replay.with_suffix(".json")) for replay in Path("games").glob("*.html")]
    taken = {at for game in games for at, owner in game.position.centers.items() if game.start.centers.get(at) != owner}
    assert taken and taken <= set(re.findall(r'data-at="(.*?)"', section(page, "centres")))


@pytest.mark.slow
def test_a_comparison_of_dissolution_has_favor_and_votes_and_stays_small(study):
    page = study("--versus-rule victory=25")
    assert section(page, "favor").count('data-line="b"') == 10 + 1  # and the key's sample
    assert "<table" in section(page, "votes")
    assert len(page.encode()) < 1_000_000


def test_powers_that_share_their_first_letters_get_different_codes():
    assert _codes(["Austria", "France", "Australia"]) == {"Austria": "AU1", "France": "FR", "Australia": "AU2"}
