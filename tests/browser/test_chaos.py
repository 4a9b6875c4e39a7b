"""Taps, typing, panel changes and reloads over a line that delays and drops. Then the screen is the server's."""

import random

import pytest
from playwright.sync_api import expect

from tests.support.browsing import link
from tests.support.ordering import Line, at_the_desk, box, on_file, order, rows, saved, text_on_file

STEPS = 24
TAPS = {
    "Alx": {"F Alx - Sue": ["Sue"], "F Alx - Lev": ["Lev"], "F Alx H": ["Hold"]},
    "Cai": {"A Cai - WDe": ["WDe"], "A Cai - Sue": ["Sue"], "A Cai H": ["Hold"]},
    "Tel": {"1: W Tel H": ["Hold"]},
}
TYPED = ["W Asw H", "W Asw - WDe", "W Asw - Red"]


@pytest.mark.parametrize("seed", range(3))
def test_the_screen_ends_as_the_player_meant_and_the_server_has_it(server, visit, seed):
    chance, weather = random.Random(seed), random.Random(-seed)
    game = server.create()

    egypt = at_the_desk(visit(link(game, "EG")))
    line = Line(egypt, lambda: weather.choice(["through", "through", "no request", "no reply"]))
    meant, remarks = {}, []

    def tap():
        unit = chance.choice(list(TAPS))
        meant[unit] = chance.choice(list(TAPS[unit]))
        order(egypt, meant[unit], unit, *TAPS[unit][meant[unit]])

    def remove():
        if tapped := [unit for unit in meant if unit in TAPS]:
            egypt.press(f"Remove {meant.pop(chance.choice(tapped))}")

    def type_a_line():
        remarks.append(f"# thought {len(remarks)}")
        meant["Asw"] = chance.choice(TYPED)
        box(egypt).press("Control+End")
        egypt.page.keyboard.insert_text(f"\n{remarks[-1]}\n{meant['Asw']}")

    def wander():
        egypt.open(chance.choice(["results", "press", "sandbox", "overview"]))
        egypt.open("orders")

    def reload():
        egypt.page.reload()
        expect(egypt.page.get_by_text("DP left")).to_be_attached()

    def delay():
        egypt.slow_down(chance.choice([0, 200, 600]))

    for step in chance.choices([tap, remove, type_a_line, wander, reload, delay], [6, 2, 3, 2, 1, 1], k=STEPS):
        step()

    line.fate = "through"
    saved(egypt)
    assert line.lost > 0
    assert sorted(rows(egypt).all_text_contents()) == sorted(meant.values())
    assert set(on_file(game, "EG")) - set(TYPED) == set(meant.values()) - set(TYPED)
    text = text_on_file(game, "EG")
    assert box(egypt).input_value() == text
    assert [row for row in text.splitlines() if row.startswith("#")] == remarks
