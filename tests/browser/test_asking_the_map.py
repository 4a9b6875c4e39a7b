from playwright.sync_api import expect

from tests.support.browsing import link
from tests.support.ordering import at_the_desk, desk_link, rows, saved

ASK = "Ask, and legend"


def titles(person):
    return person.page.locator("#asking h2.title")


def test_asking_leaves_a_half_made_order_as_it_was(server, visit):
    egypt = at_the_desk(visit(desk_link(server.create(), "EG")))
    egypt.tap("Alx")
    expect(egypt.page.locator(".builder .chips button").first).to_be_visible()
    lit = egypt.lit()
    egypt.shoot("before asking")
    egypt.press(ASK)
    expect(egypt.page.locator("#asking .legend li").filter(has_text="Wing")).to_be_visible()
    egypt.shoot("asking, legend")
    egypt.audit()
    egypt.tap("Lev")  # which would have finished the order
    egypt.sees("Sea: only a fleet can enter")
    egypt.tap("Ben")
    egypt.sees("You can put up to")
    expect(titles(egypt).first).to_contain_text("A Ben")
    egypt.shoot("asking, unit")
    egypt.audit()
    egypt.press("Close")
    assert "Lev" in lit and egypt.lit() == lit
    egypt.tap("Lev")
    expect(rows(egypt)).to_have_text(["F Alx - Lev"])
    saved(egypt)

    egypt.tap("WDe")  # it means nothing to the desk
    expect(titles(egypt)).to_contain_text(["(WDe)"])
    egypt.tap("Cai")
    expect(egypt.page.locator("#asking")).to_be_hidden()
    expect(egypt.page.locator(".builder")).to_be_visible()


def test_a_spectator_asks_by_keyboard_on_both_maps(server, visit):
    spectator = visit(server.create().made["public"], "desk")
    page = spectator.page
    spectator.button(ASK).press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.type("Pragu")
    expect(titles(spectator)).to_have_text(["Prague (Pra)", "A Pra: army of Czechoslovakia"])
    spectator.sees("Open to Poland")
    spectator.shoot("asking, province")
    spectator.button("Warsaw").first.press("Enter")
    expect(titles(spectator).first).to_have_text("Warsaw (War)")
    page.keyboard.press("Escape")
    expect(spectator.button(ASK)).to_be_focused()

    spectator.press("Favor Map")
    spectator.tap("N1q")
    expect(titles(spectator).first).to_have_text("E N1q: embassy of Poland")
    spectator.touch(spectator.button("N0z").first)
    spectator.sees("It holds any number of embassies")
    spectator.shoot("asking, embassy")
    spectator.press("Legend")
    expect(page.locator("#asking .legend")).to_contain_text("Must hold")
    spectator.sees("The outer strips are the Perimeter")
    support = page.locator("#asking .legend li").filter(has_text="Support").locator("path").first
    expect(support).to_have_css("fill", "none")


def test_a_past_map_is_explained_as_it_stood(server, visit):
    game = server.create()
    game.order("PO", "A War - Poz")
    game.gm("judge", phase="S1992M")
    poland = visit(link(game, "PO").replace("#", "?panel=results&phase=S1992M#"))
    poland.sees("A War - Poz")
    poland.press(ASK)
    poland.tap("War")
    poland.sees("at the start of Spring 1992")
    poland.sees("A War: army of Poland")
    poland.open("orders")
    expect(poland.page.locator("#asking")).to_be_hidden()


def test_a_lesson_answers_too_and_its_terms_lead_to_the_guide(server, visit):
    lesson = server.call(None, "GET", "/api/lessons")[0]["id"]
    learner = visit(f"/learn/lessons/{lesson}")
    learner.press(ASK)
    learner.sees("Minor powers")
    learner.page.get_by_label("Place to ask about").select_option("Ast")
    learner.sees("It belongs to Russia")
    learner.shoot("asking, lesson")
    learner.touch(learner.page.locator("#asking").get_by_role("link", name="§11.6.3"))
    expect(learner.page.locator("#guide-title")).to_contain_text("Permission")
    learner.page.keyboard.press("Escape")
    expect(titles(learner)).to_have_text(["Astrakhan (Ast)"])


def test_the_favor_maps_note_does_not_grow_with_the_zoom(server, visit):
    spectator = visit(server.create().made["public"])
    spectator.press("Favor Map")
    note = spectator.page.locator("#favor [data-note]").first
    whole = note.bounding_box()["width"]
    for _ in range(4):
        spectator.page.locator("#favor").press("+")
    spectator.shoot("favor note")
    assert 200 < whole <= note.bounding_box()["width"] < 390


def test_no_order_or_vote_changes_an_answer(server):
    game = server.create()
    questions = [{"place": place, "power": "PO"} for place in ("Pra", "Kra", "War", "N1q")]
    before = [game.call(None, "POST", "/facts", question) for question in questions]
    game.order("PO", "A War - Pra\n1: W Kra H\n1: A Aus S A War - Pra")
    assert [game.call(None, "POST", "/facts", question) for question in questions] == before
    assert before[0]["cards"][1]["unit"] == "minor A Pra"
