"""A study's page, in a browser."""

from types import SimpleNamespace

from playwright.sync_api import expect

from tests.support.browsing import Person


def test_a_comparison_opens_from_the_disk_on_a_phone(browser, raspad, tmp_path):
    quick = "--games 2 --years 2 --jobs 1 --field strategist --second-bot random"
    raspad(f"simulate {quick} --variant classic --versus-rule victory=10 --keep games --report study.html")
    person = Person(browser, SimpleNamespace(url=tmp_path.as_uri()), "/study.html")
    person.shoot("study")
    centres = person.page.locator("#centres")
    expect(centres.locator("[data-side=b]")).to_be_hidden()
    centres.get_by_label("Side B").check()
    expect(centres.locator("[data-side=a]")).to_be_hidden()

    side = centres.locator("[data-side=b]")
    whole = side.get_by_role("img").bounding_box()["width"]
    side.get_by_label("Enlarge the map").check()
    assert side.get_by_role("img").bounding_box()["width"] > 3 * whole
    person.shoot("study enlarged")

    person.page.locator("#games a").first.click()
    expect(person.page).to_have_title("Classic Diplomacy: replay")
    assert person.faults == []
