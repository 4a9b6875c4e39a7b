"""A short visit in Firefox and in WebKit, which is Safari's engine. Every other browser test runs in Chromium."""

import pytest

from tests.support.ordering import desk_link, on_file
from tests.support.other_browsers import firefox, wait_for, webkit

SHOWS = "return document.querySelector(arguments[0])?.textContent.includes(arguments[1])"
UNDERLINE_OF_A_TERM = """
  const term = document.querySelector("a.term");
  return term && `${getComputedStyle(term).textDecorationLine} ${getComputedStyle(term).textDecorationStyle}`;
"""
IS_THERE = "return document.querySelector(arguments[0]) !== null"


@pytest.mark.parametrize("start", [firefox, webkit])
def test_a_player_reads_the_guide_and_gives_an_order(start, server, tmp_path_factory):
    game = server.create()
    with start(tmp_path_factory.mktemp("browser")) as window:
        window.open(f"{server.url}/learn/victory")
        assert window.run(SHOWS, ".guide", "You take a centre")
        window.open(f"{server.url}/learn/lessons/votes")
        assert window.wait_until(UNDERLINE_OF_A_TERM) == "underline dotted"

        window.open(server.url + desk_link(game, "PO"))
        assert window.run("return matchMedia('(prefers-reduced-motion: reduce)').matches")
        window.wait_until(IS_THERE, ".slots button.slot")
        window.wait_until("return document.fonts.status === 'loaded'")
        for place, target in [("War", '> svg > [data-unit$=" War"]'), ("Poz", '[data-label="Poz"]')]:
            window.wait_until(IS_THERE, f'#board .lit[data-lit="{place}"]')
            window.click(f"#board {target}")
        wait_for(lambda: on_file(game, "PO"), "the order to be saved")
        assert on_file(game, "PO") == ["A War - Poz"]
        window.wait_until(SHOWS, "#saved", "Saved")
