"""Playing on a variant's own picture, in a browser."""

import io
from types import SimpleNamespace

import pytest
from PIL import Image
from playwright.sync_api import expect

from raspad import Game
from tests.support.browsing import AS_IF_INSTALLED, Person
from tests.support.notified import eventually
from tests.support.ordering import at_the_desk, desk_link, on_file, saved
from tests.support.pictured import WIDTH, the_ford

SEA = (0x88, 0xB0, 0xC8)
ON_SCREEN = """([x, y, width]) => {
  const scale = document.getElementById("picture").width.baseVal.value / width;
  const at = new DOMPoint(x * scale, y * scale).matrixTransform(document.querySelector("#board > svg").getScreenCTM());
  return [at.x, at.y];
}"""
KEPT = "async id => (await caches.match(`/kept/${id}`))?.text()"


def on_screen(person, x, y):
    """Where a pixel of the picture is."""
    return person.page.evaluate(ON_SCREEN, [x, y, WIDTH])


def shows_the_picture(person):
    screen = Image.open(io.BytesIO(person.page.screenshot())).convert("RGB")
    return screen.getpixel(tuple(map(round, on_screen(person, 270, 180)))) == pytest.approx(SEA, abs=3)


def test_a_tap_goes_to_the_nearest_point_and_the_picture_is_fetched_once(visit, server, tmp_path):
    the_ford(tmp_path / "variants/ford")
    game = server.create(variant="ford")
    blue = at_the_desk(visit(desk_link(game, "Blue")))
    page = blue.page
    blue.press("Show all of the map")
    eventually(lambda: shows_the_picture(blue))
    page.touchscreen.tap(*on_screen(blue, 285, 15))  # in Port, far from its fleet
    expect(page.locator(".builder .chips button").first).to_be_visible()
    assert blue.lit() == {"Ford", "Bay"}
    blue.shoot("own picture")
    blue.audit()
    blue.press("Show all of the map")
    page.touchscreen.tap(*on_screen(blue, 290, 190))
    expect(page.locator('#board [data-order="F Port - Bay"]')).to_be_attached()
    saved(blue)
    assert on_file(game, "Blue") == ["F Port - Bay"]

    game.gm("judge", phase=game.state["phase"])
    page.add_init_script(AS_IF_INSTALLED)
    page.reload()
    expect(page.locator('#board [data-unit="Blue F Bay"]')).to_be_attached()
    eventually(lambda: page.evaluate(KEPT, game.made["id"]))
    assert page.evaluate(KEPT, game.made["id"]) == game.call(None, "GET", "/phases/now/board.svg")
    sent = "performance.getEntriesByType('resource').filter(e => e.name.includes('/picture?')).map(e => e.transferSize)"
    assert set(page.evaluate(sent)) == {0}


def test_the_replay_shows_the_picture_in_every_phase_with_no_network(browser, tmp_path):
    game = Game.new(the_ford(tmp_path / "ford"))
    game.submit("A Hill - Ford", "Red")
    game.judge()
    file = tmp_path / "replay.html"
    file.write_text(game.replay(), encoding="utf-8")
    person = Person(browser, SimpleNamespace(url=file.as_uri()), "")
    eventually(lambda: shows_the_picture(person))
    person.press("Next phase")
    expect(person.page.locator('[data-unit="Red A Ford"]')).to_be_attached()
    eventually(lambda: shows_the_picture(person))
    person.context.close()
    assert person.faults == []
