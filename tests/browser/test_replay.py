"""The replay, in a browser."""

import random
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from raspad import Game
from raspad.bots import Strategist, order_for
from tests.support.browsing import Person
from tests.support.dense import crowded_game, submissions, submit_all
from tests.support.files import SAMPLES
from tests.support.kept_talk import MARKUP, PRIVATE, keep_a_game

SAMPLE = SAMPLES / "game-v1.json"
MARKS = "[data-unit], [data-order], [data-province], [data-option]"
READ_MAP = f"map => [...map.querySelectorAll('{MARKS}')].map(mark => new XMLSerializer().serializeToString(mark))"
READ_PICTURE = f"svg => ({READ_MAP})(new DOMParser().parseFromString(svg, 'image/svg+xml'))"
MIDDLES = "cells => cells.map(cell => Math.round(cell.getBoundingClientRect().x + cell.offsetWidth / 2))"


@pytest.fixture
def open_file(browser, tmp_path):
    """Opens a game's replay from the disk. At the end it may not have met an error, or asked for anything else."""
    people = []

    def open_replay(game, place="", size="phone"):
        file = tmp_path / "replay.html"
        file.write_text(game.replay(), encoding="utf-8")
        people.append(Person(browser, SimpleNamespace(url=file.as_uri()), place, size))
        return people[-1]

    yield open_replay
    for person in people:
        person.context.close()
        assert person.faults == []


def view_of(person):
    left, top, width, _ = map(float, person.page.locator(".map:visible > svg").get_attribute("viewBox").split())
    return SimpleNamespace(left=left, top=top, width=width)


def test_twenty_years_take_under_three_megabytes():
    game = Game.new(rules={"victory": sum(Game.new().variant.board.vp.values())})
    while game.position.phase.year < game.variant.rules.start_year + 20:
        for power in game.awaited:
            order_for(game, power, Strategist(), seed=0)
        game.judge()
    assert len(game.history) >= 60
    assert len(game.replay(votes=True).encode()) < 3_000_000


@pytest.mark.parametrize("variant", ["dissolution", "classic"])
def test_each_phase_has_the_units_owners_and_orders_of_the_ordinary_map(open_file, variant):
    game, rng = crowded_game(1, variant), random.Random(1)
    while len(game.history) < 5 or not game.position.dislodged:
        submit_all(game, submissions(game, rng))
        game.judge()
    page = open_file(game).page
    maps = ["board", "favor"] if game.variant.favor_map else ["board"]
    for phase in [*(str(step.position.phase) for step in game.history), None]:
        for name in maps:
            page.evaluate("place => { location.hash = place }", f"{phase or 'now'}/{name}")
            expect(page.locator("#phase")).to_have_value(phase or "now")
            expect(page.locator(f"#{name}")).to_be_visible()
            ordinary = page.evaluate(READ_PICTURE, game.svg(phase, favor=name == "favor"))
            assert len(ordinary) > 20
            assert page.locator(f"#{name}").evaluate(READ_MAP) == ordinary, (phase, name)


def test_on_a_phone_it_pans_zooms_and_keeps_its_place(open_file):
    person = open_file(Game.load(SAMPLE), "#nowhere")
    page = person.page
    expect(page.locator("#phase")).to_have_value("S1992M")
    person.shoot("replay")
    whole = view_of(person)
    touch = person.context.new_cdp_session(page)

    def gesture(*moments):
        for number, fingers in enumerate(moments):
            points = [{"x": x, "y": y} for x, y in fingers]
            touch.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if number else "touchStart", "touchPoints": points}
            )
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    gesture([(170, 200), (220, 200)], [(140, 200), (250, 200)], [(100, 200), (290, 200)])
    pinched = view_of(person)
    assert pinched.width < whole.width / 2
    gesture([(200, 200)], [(170, 200)], [(120, 200)])
    dragged = view_of(person)
    assert dragged.left > pinched.left

    person.press("Next phase")
    assert view_of(person) == dragged
    person.press("Favor Map")
    phase = page.locator("#phase").input_value()
    assert phase != "S1992M" and page.url.endswith(f"#{phase}/favor")
    page.reload()
    expect(page.locator("#phase")).to_have_value(phase)
    expect(page.locator("#favor [data-unit]").first).to_be_visible()
    person.press("Report")
    expect(page.locator("#sheet")).to_be_hidden()
    person.audit()


def test_each_favor_value_stands_under_its_nuclear_power(open_file):
    game = Game.new()
    page = open_file(game).page
    slices = list(game.variant.by_slice)
    headings = page.locator("#standings thead tr:last-child th:nth-last-child(-n+5)")
    assert headings.all_inner_texts() == slices
    for power in game.variant.players:
        row = page.locator("#standings tbody tr", has_text=game.variant.powers[power].name)
        cells = row.locator("td:nth-last-child(-n+5)")
        assert cells.all_inner_texts() == [str(game.situation.favor(power, slice_)) for slice_ in slices]
        assert cells.evaluate_all(MIDDLES) == headings.evaluate_all(MIDDLES)


def test_the_hosted_replay_works_from_the_keyboard_under_its_policy(server, visit):
    game = server.create()
    game.gm("judge", phase="S1992M")
    person = visit(f"{game.made['public']}/replay", "desk")
    page = person.page
    person.button("Next phase").focus()
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("#phase")).to_have_value("now")
    expect(person.button("Next phase")).to_be_focused()
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#phase")).to_have_value("S1992M")

    whole = view_of(person)
    page.locator("#board").focus()
    page.keyboard.press("+")
    page.keyboard.press("+")
    zoomed = view_of(person)
    page.keyboard.press("ArrowRight")
    assert zoomed.width < whole.width and view_of(person).left > zoomed.left
    expect(page.locator("#phase")).to_have_value("S1992M")
    person.shoot("replay")
    page.get_by_text("What the marks mean").press("Enter")
    person.sees("May retreat here")
    person.audit()


def test_a_finger_on_a_dislodged_unit_meets_that_unit(open_file):
    game = crowded_game(1)
    submit_all(game, submissions(game, random.Random(1)))
    game.judge()
    page = open_file(game, "#now", "desk").page
    assert game.position.dislodged
    for unit, _ in game.position.dislodged.values():
        name = f"{unit.side} {unit.label}"
        box = page.locator(f'#board [data-unit="{name}"]').bounding_box()
        middle = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
        assert (
            page.evaluate("at => document.elementFromPoint(...at).closest('[data-unit]').dataset.unit", middle) == name
        )


@pytest.mark.parametrize("size", ["phone", "desk"])
def test_the_talk_is_beside_the_map_as_text_and_can_be_filtered(browser, raspad, tmp_path, size):
    raspad(f"replay {keep_a_game(tmp_path / 'games')} -o talk.html --talk all")
    person = Person(browser, SimpleNamespace(url=(tmp_path / "talk.html").as_uri()), "", size)
    page, entries = person.page, person.page.locator("#said li:visible")
    expect(entries).to_have_count(4)
    expect(entries.filter(has_text="to everyone")).to_contain_text(MARKUP)
    expect(entries.filter(has_text="Refused.")).to_contain_text(MARKUP)
    assert page.title().endswith(": replay") and page.locator("#said img").count() == 0
    assert page.locator("#sheet").evaluate("sheet => sheet.scrollWidth <= sheet.clientWidth")
    person.shoot("replay with talk")
    person.audit()

    page.get_by_label("From or to").select_option(label="Saudi Arabia")
    expect(entries).to_contain_text([PRIVATE, "Kazakhstan broke it."])
    expect(entries).to_have_count(2)
    person.shoot("replay with one power's talk")
    person.press("Next phase")
    expect(entries).to_have_count(0)
    expect(page.locator("#silence")).to_be_visible()
    person.press("Previous phase")
    expect(entries).to_have_count(2)
    assert person.faults == []
    person.context.close()
