"""Terms and § numbers lead to the guide and back, and a seat is welcomed once."""

import re

import pytest
from playwright.sync_api import expect

from raspad import Game
from raspad.guide import find, topics_for
from tests.support.browsing import SIZES, link
from tests.support.ordering import at_the_desk, box, desk_link, saved

RASH_ORDERS = "A War - Blr\nA Gda - Kal\n5: A BSt S A War - Blr\n1: A Aus - Lon\n1: A Blr - War"
# Each element that has words of its own, with those of them that are links. A button can hold no link.
PASSAGES = """() => [...document.querySelectorAll(
  "#panel :is(.warning, .why, .slots small.bad, .report :is(h3, td, th), .welcome li, .desk h2, .desk p, .glossary p)"
)].map(element => ({
  text: element.textContent,
  links: [...element.querySelectorAll("a.term")].map(a => [a.textContent, a.getAttribute("href")]),
}))"""
SECTIONS_LEFT_PLAIN = """() => {
  const panel = document.querySelector("#panel").cloneNode(true);
  for (const each of panel.querySelectorAll("a.term, textarea")) each.remove();
  return panel.textContent.match(/.{0,40}§.{0,8}/g) ?? [];
}"""
PLACE = """() => {
  const field = document.querySelector("textarea");
  const board = document.querySelector("#board svg").getAttribute("viewBox");
  const scroll = document.querySelector("#panel").scrollTop;
  return [location.href, history.state, scroll, board, field.value, field.selectionStart, field.selectionEnd];
}"""


@pytest.fixture
def game(server):
    return server.create()


def sheet(person):
    return person.page.locator("dialog.guide-sheet")


def term(person, words, within="#panel"):
    return person.page.locator(f"{within} a.term").get_by_text(words, exact=True).first


def welcome(person):
    return person.page.get_by_role("region", name="Welcome")


def topics_reached(person, server, variant):
    """Fails on any term or § in the open panel that is no link, or whose link is wrong or dead."""
    terms = [term for topic in topics_for(variant) for term in topic.terms]
    any_term = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(terms, key=len, reverse=True)))})\b", re.IGNORECASE)
    assert person.page.evaluate(SECTIONS_LEFT_PLAIN) == []
    reached = {}
    for passage in person.page.evaluate(PASSAGES):
        own_words = re.sub(r"(?<!\w)'.*?'(?!\w)", "", passage["text"])
        linked = " ".join(words for words, _ in passage["links"]).lower()
        assert [word for word in any_term.findall(own_words) if word.lower() not in linked] == [], passage
        for words, address in passage["links"]:
            topic = find(words) or find(words.removesuffix("s"))
            assert address.startswith(f"/learn/{topic.id}?game=")
            reached[topic.id] = address
    for address in reached.values():
        assert person.page.request.get(server.url + address).ok, address
    return set(reached)


def test_every_term_and_section_in_warnings_briefings_and_reports_leads_to_its_page(server, game, visit):
    variant = Game.new().variant
    poland = at_the_desk(visit(desk_link(game, "PO")))
    expect(term(poland, "Favor", ".welcome")).to_be_visible()
    reached = topics_reached(poland, server, variant)

    box(poland).fill(RASH_ORDERS)
    saved(poland)
    poland.press("Briefing")
    expect(term(poland, "VP", ".report")).to_be_visible()
    reached |= topics_reached(poland, server, variant)
    poland.page.locator(".slots small.bad").first.scroll_into_view_if_needed()
    poland.shoot("terms in warnings")
    poland.audit()

    game.order("EG", "W Cai - Lib")
    game.gm("judge", phase="S1992M")
    poland.poll()
    poland.open("results")
    poland.press("Full report")
    expect(poland.page.locator(".report a.term").first).to_be_visible()
    reached |= topics_reached(poland, server, variant)
    poland.page.locator(".happening").first.scroll_into_view_if_needed()
    poland.shoot("terms in results")
    poland.audit()

    poland.open("overview")
    expect(term(poland, "DP", ".glossary")).to_be_visible()
    reached |= topics_reached(poland, server, variant)
    assert reached >= {"victory", "votes", "favor", "kicks", "embassies", "deception", "disabling"}


def test_a_classic_game_links_only_to_pages_that_it_has(server, visit):
    game = server.create(variant="classic")
    austria = at_the_desk(visit(desk_link(game, "Austria")))
    box(austria).fill("A Vie - Lon\nF Tri C A Ven - Alb\nA Bud S A Mun - Ber\n2: A Ser H\nBuild W Vie")
    saved(austria)
    austria.press("Briefing")
    expect(term(austria, "VP", ".report")).to_be_visible()
    assert "victory" in topics_reached(austria, server, Game.new("classic").variant)


@pytest.mark.parametrize("size", SIZES)
def test_the_sheet_leaves_the_draft_the_scroll_the_selection_and_the_focus(game, visit, size):
    poland = at_the_desk(visit(desk_link(game, "PO"), size))
    box(poland).fill("A War - Blr\nA Gda H")
    saved(poland)
    box(poland).evaluate("field => field.setSelectionRange(2, 5)")
    word = term(poland, "DP", ".warning")
    word.scroll_into_view_if_needed()
    before = poland.page.evaluate(PLACE)

    poland.touch(word)
    expect(sheet(poland).get_by_role("heading", name=find("DP").title, exact=True)).to_be_visible()
    expect(sheet(poland)).to_contain_text(find("DP").summary)
    poland.shoot("guide sheet")
    poland.audit()
    onward = sheet(poland).locator("a[data-topic]").first
    other = find(onward.get_attribute("data-topic"))
    poland.touch(onward)
    expect(sheet(poland)).to_contain_text(other.summary)
    poland.press("Back")
    expect(sheet(poland)).to_contain_text(find("DP").summary)
    poland.press("Close")
    expect(sheet(poland)).to_have_count(0)
    poland.page.wait_for_function("() => history.state === null")
    assert poland.page.evaluate(PLACE) == before
    expect(word).to_be_focused()

    poland.touch(word)
    expect(sheet(poland)).to_be_visible()
    poland.page.go_back()
    expect(sheet(poland)).to_have_count(0)
    assert poland.page.evaluate(PLACE) == before
    poland.page.go_back()
    assert poland.page.url == "about:blank"


def test_escape_closes_the_sheet_and_keeps_the_half_made_order(game, visit):
    poland = at_the_desk(visit(desk_link(game, "PO"), "desk"))
    poland.press("Vote")
    poland.press("More points")
    word = term(poland, "neutral unit", ".builder")
    word.press("Enter")
    expect(sheet(poland)).to_contain_text(find("neutral unit").summary)
    poland.page.keyboard.press("Escape")
    expect(sheet(poland)).to_have_count(0)
    expect(poland.page.locator(".builder")).to_contain_text("2 of 2 DP")
    expect(word).to_be_focused()

    word.press("Enter")
    expect(sheet(poland)).to_be_visible()
    poland.page.mouse.click(5, 5)
    expect(sheet(poland)).to_have_count(0)
    poland.page.keyboard.press("Escape")
    expect(poland.page.locator(".builder")).to_have_count(0)


def test_what_people_write_is_never_linked(game, visit):
    game.gm("edit", edit="embassy PO N2n")
    game.gm("judge", phase="S1992M")
    game.order("PO", "A Gda H\nA War - oil")
    poland = at_the_desk(visit(desk_link(game, "PO")))
    expect(term(poland, "DP")).to_be_visible()
    poland.sees("'oil' is not a place")
    expect(poland.page.locator('a[data-topic="oil"]')).to_have_count(0)

    poland.open("results")
    poland.press("Full report")
    from_the_gm = poland.page.locator('.note, h3:has-text("From the GM") + table')
    expect(from_the_gm.filter(has_text="embassy")).to_have_count(2)
    expect(from_the_gm.locator("a")).to_have_count(0)


def test_without_the_guide_the_words_are_plain_and_orders_still_go(game, visit):
    poland = visit("/")
    poland.page.route("**/api/guide*", lambda route: route.abort())
    poland.page.goto(poland.page.url.rstrip("/") + desk_link(game, "PO"))
    box(at_the_desk(poland)).fill("A War H")
    saved(poland)
    poland.sees("2 of your 2 DP unspent")
    expect(poland.page.locator("a.term")).to_have_count(0)
    poland.page.unroute("**/api/guide*")
    expect(term(poland, "DP", ".warning")).to_be_visible()


def test_a_seat_is_welcomed_once(game, visit):
    poland = visit(link(game, "PO"))
    expect(welcome(poland).get_by_role("listitem")).to_have_text(
        [re.compile("^You start with 2 armies"), re.compile("2 DP"), re.compile("Romania, Ukraine and Yugoslavia")]
    )
    lessons = welcome(poland).get_by_role("link", name="Try the lessons")
    expect(lessons).to_have_attribute("href", f"/learn/lessons?game={game.state['id']}")
    expect(lessons).to_be_in_viewport(ratio=1)
    poland.shoot("welcome")
    poland.press("Not now")
    expect(welcome(poland)).to_have_count(0)
    poland.page.reload()
    expect(welcome(at_the_desk(poland))).to_have_count(0)

    expect(welcome(visit(link(game, "UK"), beside=poland))).to_contain_text("You play Ukraine")


def test_where_no_lesson_applies_the_welcome_offers_the_guide(server, visit):
    game = server.create(variant="classic")
    way = welcome(visit(link(game, "France"))).get_by_role("link", name="Read the guide")
    expect(way).to_have_attribute("href", f"/learn?game={game.state['id']}")


def test_whoever_has_ordered_elsewhere_and_the_gm_get_no_welcome(game, visit):
    game.order("PO", "A War H")
    expect(welcome(at_the_desk(visit(desk_link(game, "PO"))))).to_have_count(0)
    gm = visit(link(game, "GM").replace("#", "?panel=orders&power=UK#"))
    expect(welcome(at_the_desk(gm))).to_have_count(0)


def test_the_front_page_the_lobby_and_the_game_tab_lead_to_the_guide(server, visit):
    lobby, game = server.create(lobby=True), server.create(variant="classic")
    person = visit("/")
    ways = [
        ("front page", "/", "Dissolution"),
        ("lobby", lobby.made["invite"]["link"], "Dissolution"),
        ("game tab", game.made["public"], Game.new("classic").variant.name),
    ]
    for place, address, variant in ways:
        person.page.goto(server.url + address)
        way = person.page.get_by_role("link", name="How to play")
        way.scroll_into_view_if_needed()
        person.shoot(f"way to learn from the {place}")
        person.touch(way)
        expect(person.page.locator("h1")).to_contain_text(f"Learn {variant}")
