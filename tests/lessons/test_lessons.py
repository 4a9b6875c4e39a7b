"""Each lesson's solution passes, its mistake is explained, and so are the answers that nobody wrote down."""

import dataclasses
import re

import msgspec
import pytest

from raspad import Game
from raspad.guide import all_topics, find
from raspad.lessons import all_lessons, attempt, lessons_for
from raspad.lessons.course import FILE
from raspad.lessons.shapes import CourseShape
from raspad.variants import load_variant
from raspad.web.pages import assets
from raspad.web.rate_limit import RateLimit
from tests.support.hosting import LocalSite

STEPS = {
    f"{lesson.id} {number}": step for lesson in all_lessons().values() for number, step in enumerate(lesson.steps, 1)
}
WHY_THE_MISTAKE_FAILS = {
    "votes 1": "Bounced 1v1 against A Kab",
    "votes 2": "The vote was tied",
    "pairs 1": "The vote was void: Deception",
    "wings 1": "W Asw was not ordered to carry it",
    "wings 2": "W Kra was not ordered to carry it",
    "sorties 1": "Dislodged by A Lvi 2v1",
    "sorties 2": "Bounced 1v1 against F Red",
    "permission 1": "Bounced 1v1 against A Irq",
    "permission 2": "beside NATO's territory without permission",
    "favor 1": "in a standoff with E R2n",
    "favor 2": "beside Russia's territory without permission",
    "builds 1": "Hungary borders neither a home centre nor one you built in before",
    "builds 2": "Bounced 1v1 against A Cro",
    "builds 3": "Build A Hun: Done, but that does not reach the goal",
}


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


def reasons(tried):
    return "\n".join(f"{what}: {why}" for what, why in tried.reasons)


@pytest.mark.parametrize("name", STEPS)
def test_the_solution_passes_and_the_mistake_is_explained(name):
    step = STEPS[name]
    solved = attempt(step, "\n".join(step.script.solution))
    assert solved.passed
    assert solved.reasons == []
    failed = attempt(step, "\n".join(step.script.mistake))
    assert not failed.passed
    assert WHY_THE_MISTAKE_FAILS[name] in reasons(failed)


@pytest.mark.parametrize("name", STEPS)
def test_doing_nothing_fails_with_a_reason(name):
    tried = attempt(STEPS[name], "")
    assert not tried.passed
    assert {goal for goal, reached in tried.goals.items() if not reached} <= {what for what, _ in tried.reasons}


@pytest.mark.parametrize("name", STEPS)
def test_a_step_names_only_legal_orders_real_places_and_sections_of_the_guide(name):
    step = STEPS[name]
    script, variant = step.script, step.sit.variant
    for power, lines in {**script.others, step.power: script.solution}.items():
        read = step.game().check("\n".join(lines), power).lines
        assert [line.fault for line in read] == [None] * len(lines)
    assert set(script.near) <= {*variant.board.provinces, *variant.favor_map.steps}
    assert {goal.at for goal in script.goals} & set(variant.board.provinces) <= set(script.near)
    cited = re.findall(r"§[\d.]*\d", script.task + script.hint + script.moral)
    assert cited
    assert [section for section in cited if not find(section)] == []


@pytest.mark.parametrize(
    ("name", "orders"),
    [
        ("votes 1", "Peshawar to Kabul\n2: Kandahar supports Peshawar - Kabul"),
        ("votes 2", "A Pes - Kab\n1: A Kan S A Pes - Kab\n1: A Tkm S A Pes - Kab"),
        ("pairs 1", "A Alm - Tsh\n1: A Taj S A Alm - Tsh\n1: A Kab S A Alm - Tsh"),
        ("pairs 1", "A Alm - Tsh\n1: A Taj S A Alm - Tsh\n1: A Tkm - Nuk"),
        (
            "wings 2",
            "A Cai - Asw - Ram - Kra - Aze\nW Asw C A Cai - Aze\n1: W Ram C A Cai - Aze\n1: W Kra C A Cai - Aze",
        ),
        ("sorties 1", "1: A Mol - Lvi\n1: A Mos - Blr"),
        ("permission 2", "A Riy - Irq\n1: F Kuw S A Riy - Irq"),
        ("builds 2", "A Lvi - Mol\nA Hun - Cro\n1: A BHz S A Hun - Cro"),
        ("builds 3", "Build W War"),
    ],
)
def test_other_orders_that_reach_the_goal_pass(name, orders):
    assert attempt(STEPS[name], orders).passed


def test_a_failure_leaves_out_what_went_well():
    tried = attempt(STEPS["permission 2"], "A Riy - Irq\nA Dmm S A Riy - Irq")
    assert [what for what, _ in tried.reasons] == ["Kicked: E N2m", "Kicked: E U2j", "Have no embassy kicked"]


def test_a_line_that_cannot_be_read_is_a_reason():
    assert "'Xyzzy' is not a place" in reasons(attempt(STEPS["votes 1"], "A Pes - Xyzzy"))


def test_a_legal_build_that_opens_nothing_is_explained():
    assert "cannot build there: Hungary borders neither" in reasons(attempt(STEPS["builds 1"], "Build A Blr"))


@pytest.mark.parametrize(
    ("name", "orders", "words"),
    [
        ("sorties 2", "F Sue - Red\nW Asw S F Sue - Red", "dislodging is not disabling"),
        ("sorties 2", "W Asw - Red", "No sortie beat it"),
        ("sorties 1", "A War - Blr", "from any province but the one that it is aimed at"),
        ("permission 1", "A Riy - Irq\n1: W Inc S A Riy - Irq", "nobody beside nuclear land without permission"),
        ("wings 1", "", "Take Khartoum: It stands empty"),
        ("votes 1", "", "Take Kabul: Another power's army stands in it"),
        ("favor 1", "", "a space of Favor 2"),
        ("builds 2", "", "You end the year with 11 VP"),
    ],
)
def test_a_missed_goal_says_what_happened_instead(name, orders, words):
    assert words in reasons(attempt(STEPS[name], orders))


def test_it_is_the_favor_gained_in_winter_that_lets_russia_help():
    winter, autumn = STEPS["favor 1"], STEPS["favor 2"]
    unmoved = winter.sit.position.embassies
    without = autumn._replace(sit=Game(autumn.sit.variant, autumn.sit.position._replace(embassies=unmoved)).situation)
    assert "Prejudice" in reasons(attempt(without, "\n".join(autumn.script.solution)))


def test_the_lessons_name_pages_of_the_guide():
    assert {topic for lesson in all_lessons().values() for topic in lesson.topics} <= {t.id for t in all_topics()}


def test_another_format_is_refused():
    with pytest.raises(msgspec.ValidationError, match="format"):
        msgspec.toml.decode(FILE.read_text(encoding="utf-8").replace("format = 1", "format = 2"), type=CourseShape)


@pytest.mark.parametrize(
    ("variant", "expected"),
    [
        ("dissolution", ["votes", "pairs", "wings", "sorties", "permission", "favor", "builds"]),
        ("classic", []),
    ],
)
def test_a_variant_has_only_the_lessons_that_apply(site, variant, expected):
    game = site.create(variant=variant)
    for query in (f"variant={variant}", f"game={game.made['id']}"):
        assert [lesson["id"] for lesson in site.call(None, "GET", f"/api/lessons?{query}")] == expected
        assert re.findall(r'data-lesson="(\w+)"', site.client.get(f"/learn/lessons?{query}").text) == expected


def test_a_lesson_is_left_out_where_a_rule_that_it_teaches_differs():
    usual = Game.new().variant
    changed = dataclasses.replace(usual, rules=usual.rules._replace(wing_vp=8))
    assert {lesson.id for lesson in lessons_for(usual)} - {lesson.id for lesson in lessons_for(changed)} == {"builds"}
    neutrals = load_variant("armed-neutrals")
    assert [lesson.id for lesson in lessons_for(neutrals)] == ["votes"]


def test_playing_stores_nothing_and_keeps_the_moral_for_a_pass(site):
    before = site.dump()
    route = "/api/lessons/votes/steps/1"
    step = site.call(None, "GET", route)
    failed = site.call(None, "POST", f"{route}/attempt", {"text": "A Pes - Kab"})
    assert (failed["passed"], failed["goals"], failed["moral"]) == (False, {"Take Kabul": False}, "")
    passed = site.call(None, "POST", f"{route}/attempt", {"text": "\n".join(step["solution"])})
    assert (passed["passed"], passed["reasons"]) == (True, [])
    assert "most DP" in passed["moral"]
    assert site.dump() == before


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("/learn/lessons/chess", "no such lesson"),
        ("/api/lessons/chess/steps/1", "no such lesson"),
        ("/api/lessons/votes/steps/0", "no step 0"),
        ("/api/lessons/votes/steps/3", "its last is 2"),
    ],
)
def test_a_wrong_address_is_told_what_there_is(site, address, words):
    reply = site.client.get(address)
    assert reply.status_code == 404
    assert words in reply.text


def test_the_list_and_a_lesson_name_every_module_at_once(site):
    needed = [assets.FOLDER / "lessons/main.js"]
    for path in needed:
        imported = re.findall(r'^(?:import .*|\}) from "(.*?)";', path.read_text("utf-8"), re.MULTILINE)
        needed += {(path.parent / name).resolve() for name in imported} - set(needed)
    assert len(needed) > 20
    for page in ("/learn/lessons", "/learn/lessons/votes"):
        named = re.findall(rf'"modulepreload" href="{assets.ROOT}/(.*?)"', site.client.get(page).text)
        assert set(needed) <= {assets.PACKAGE / name for name in named}


def test_the_board_is_fetched_once_for_all_the_steps(site):
    assert len(site.client.get("/learn/lessons/votes").content) < 10_000
    outlines = site.client.get("/learn/lessons/outlines.svg")
    assert 'id="p-Kab"' in outlines.text
    assert "max-age" in outlines.headers["cache-control"]


def test_whoever_came_from_a_game_is_led_back_to_it(site):
    id_ = site.create().made["id"]
    for page in ("/learn", "/learn/votes", "/learn/lessons"):
        assert f'href="/games/{id_}"' in site.client.get(f"{page}?game={id_}").text
        assert "/games/" not in site.client.get(page).text


def test_attempts_are_rate_limited(site):
    site.app.state.limit = RateLimit(points=10, seconds=600)
    replies = [site.client.post("/api/lessons/votes/steps/1/attempt", json={"text": ""}) for _ in range(2)]
    assert [reply.status_code for reply in replies] == [200, 429]
