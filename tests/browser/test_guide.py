from playwright.sync_api import expect

from raspad.guide import all_topics
from tests.support.browsing import link


def test_a_newcomer_reads_from_the_first_screen_to_an_example(visit):
    reader = visit("/learn")
    page = reader.page
    expect(page.get_by_role("link", name="Play the lessons")).to_be_in_viewport(ratio=1)
    reader.shoot("guide")
    reader.audit()
    reader.touch(page.get_by_role("link", name="Favor", exact=True))
    expect(page.locator("figure img")).to_have_count(2)  # the whole Favor Map, and the example
    for figure in page.locator("figure img").all():
        figure.scroll_into_view_if_needed()
        expect(figure).to_have_js_property("complete", True)
        assert figure.evaluate("image => image.naturalWidth") > 0
    reader.touch(page.get_by_text("The orders, and what the judge said"))
    reader.sees("E R2m - R3h")
    reader.shoot("guide favor")
    reader.audit()
    reader.touch(page.get_by_role("link", name="Next: Permission"))
    expect(page.get_by_role("heading", level=1)).to_have_text("Permission")
    reader.shoot("guide permission")


def test_every_page_fits_a_phone(server, visit):
    reader = visit("/learn")
    for topic in all_topics():
        reader.page.goto(f"{server.url}/learn/{topic.id}")
        expect(reader.page.get_by_role("heading", level=1)).to_have_text(topic.title)
        reader.shoot(f"guide {topic.id}")


def test_with_large_text_every_tab_is_whole_and_on_the_screen(server, visit):
    game = server.create()
    game.gm("judge", phase="S1992M")
    player = visit(link(game, "PO"))
    expect(player.page.locator('[data-tab="results"]')).to_be_visible()
    player.page.evaluate("document.documentElement.style.fontSize = '32px'; document.body.style.fontSize = '34px'")
    player.shoot("large text")
    for tab in player.page.locator("#tabs button, #bar button:visible").all():
        expect(tab).to_be_in_viewport(ratio=0.99)
        assert tab.evaluate("tab => tab.scrollWidth <= tab.clientWidth")
