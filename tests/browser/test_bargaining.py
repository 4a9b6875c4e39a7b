"""Bargaining with bots, on a phone."""

from playwright.sync_api import expect

from tests.support.browsing import link

BOTS = ["Austria", "England", "Germany", "Italy", "Russia", "Turkey"]
THINKING_MS = 30_000


def test_a_person_answers_a_bot_and_taps_out_terms_that_a_bot_answers(visit, server):
    game = server.create(variant="classic", bots=BOTS, settings={"bot_level": "easy"})
    france = visit(link(game, "France").replace("#", "?panel=press#"))
    page = france.page

    offer = page.locator("[data-with]", has_text="(Proposal)").first
    expect(offer).to_be_visible(timeout=THINKING_MS)
    france.touch(offer)
    expect(france.button("No")).to_be_visible()
    expect(page.get_by_text("It understands only proposals")).to_be_in_viewport()
    france.shoot("offer")
    france.audit()
    france.press("Yes")
    expect(france.button("No")).to_have_count(0)
    expect(page.locator(".message.sending")).to_have_count(0)
    assert [each["answer"]["yes"] for each in game.call("France", "GET", "/press") if each["answer"]] == [True]
    page.reload()
    france.sees("Yes.")
    expect(france.button("No")).to_have_count(0)

    france.press("All conversations")
    france.touch(page.locator('[data-with="France,Turkey"]'))
    page.get_by_label("Message", exact=True).fill("Hello there")
    france.press("Send")
    france.sees("I am a bot, and understand only proposals")

    france.press("Propose")
    france.shoot("proposing")
    france.press("Leave empty…")
    for place in ("Bur", "Pie"):
        france.tap(place)
    france.press("Remove Burgundy")
    france.shoot("emptying")
    france.audit()
    france.press("Back to the proposal")
    france.press("A front against…")
    france.press("Russia", exact=False)
    france.shoot("siding")
    france.audit()
    france.press("Attach")
    expect(france.button("Remove the proposal")).to_be_visible()
    france.press("Send")
    expect(page.locator(".message:not(.mine) pre").nth(1)).to_contain_text("Yes. ", timeout=THINKING_MS)
    france.sees("Leave Piedmont empty.")
    france.shoot("answered")
    (sent,) = (each for each in game.call("France", "GET", "/press") if each["from"] == "France" and each["against"])
    assert (sent["empty"], sent["against"], sent["proposal"]) == (["Pie"], "Russia", {})
    france.press("Show on the map")
    france.sees("A front against Russia.")
    france.shoot("drawn")


def test_a_refused_proposal_does_not_offer_to_take_my_part(visit, server):
    game = server.create(variant="classic", bots=BOTS, settings={"bot_level": "easy"})
    surrender = {"France": "A Par - Bur", "Germany": "A Mun - Boh\nA Ber - Pru\nF Kie - Bal"}
    game.call("France", "POST", "/press", {"text": "Make way", "to": ["Germany"], "proposal": surrender})
    france = visit(link(game, "France").replace("#", "?panel=press&with=France,Germany#"))
    mine = france.page.locator(".message.mine")
    expect(mine).to_contain_text("Refused", timeout=THINKING_MS)
    expect(mine.get_by_role("button")).to_have_text(["Show on the map", "Order it anyway"])
    france.shoot("refused")


def test_an_embassys_support_is_tapped_out_agreed_and_taken_in_winter(visit, server):
    game = server.create(bots=["YU"], settings={"bot_level": "easy"})
    while game.state["phase"] != "W1992A":
        game.gm("judge", phase=game.state["phase"])
    poland = visit(link(game, "PO").replace("#", "?panel=press&with=PO,YU#"))
    poland.press("Propose")
    poland.sees("In Winter a bot bargains only over embassies.")
    poland.shoot("winter proposing")
    poland.tap("N1q")
    poland.shoot("winter menu")
    poland.press("Support", exact=False)
    poland.tap("N0z")
    poland.tap("N1r")
    poland.shoot("winter tapped")
    poland.press("Attach")
    poland.press("Send")
    expect(poland.page.locator(".message:not(.mine) pre").last).to_contain_text("Yes. ", timeout=THINKING_MS)
    poland.press("Show on the map")
    expect(poland.page.locator("#favor")).to_be_visible()
    poland.shoot("winter drawn")
    poland.press("Take my part")
    poland.sees("In your orders")
