"""Absence, substitutes and resigning, in a real browser."""

from tests.support.browsing import link


def absent(game):
    return [seat["powers"][0] for seat in game.state["table"] if seat["absent"]]


def test_an_absent_player_is_told_and_the_gm_offers_the_seat(visit, server):
    game = server.create(["PO", "UK", "RO"], settings={"absent_after": 1, "offer_absent_seats": True})
    game.order("UK", "All hold")
    game.gm("judge", phase="S1992M")
    poland = visit(link(game, "PO"))
    poland.sees("You count as absent")
    poland.shoot("absence, told")
    poland.press("I am back")
    poland.does_not_see("You count as absent")
    assert absent(game) == ["RO"]

    gm = visit(game.made["gm"]["link"])
    gm.open("gm")
    gm.sees("The player of Romania is absent.")
    gm.shoot("absence, GM")
    gm.audit()
    gm.press("Offer the seat of Romania")
    gm.sees("Invitation to Romania")

    newcomer = visit(game.made["invite"]["link"])
    newcomer.sees("Take over Romania")
    newcomer.page.get_by_label("Your name").fill("Ann")
    newcomer.press("Take the seat")
    gm.does_not_see("Invitation to Romania")
    romania = visit(link(game, "RO"))
    romania.sees("you no longer play Romania")
    romania.shoot("absence, replaced")


def test_a_player_asks_for_a_substitute_and_then_resigns(visit, server):
    game = server.create(["PO", "UK"])
    poland = visit(link(game, "PO"))
    poland.open("overview")
    poland.press("Ask for a substitute")
    poland.press("Ask")
    poland.sees("Invitation to your seat")
    poland.button("Resign").scroll_into_view_if_needed()
    poland.shoot("absence, substitute")
    poland.audit()
    game.call("PO", "POST", "/substitute")
    poland.poll()
    poland.sees("made by the GM, or on another device")
    poland.does_not_see("Invitation to your seat")
    poland.press("Resign")
    poland.press("Resign for good")
    poland.sees("no player · seat on offer")
    assert absent(game) == ["PO"]
