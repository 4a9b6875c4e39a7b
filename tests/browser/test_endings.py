"""Proposing and voting for an ending, in a real browser."""

from playwright.sync_api import expect

from tests.support.browsing import link
from tests.support.endings import grow, table


def test_a_table_with_a_bot_well_ahead_is_told_why_it_cannot_draw_and_concedes(visit, server):
    game = table(server, "France", "Italy")
    grow(game, "Turkey", 10)
    france = visit(link(game, "France").replace("#", "?panel=overview#"))
    france.sees("The bot that plays Turkey is well ahead, and refuses a draw.")
    expect(france.button("Vote for a draw")).to_be_disabled()
    france.page.locator(".ballot").scroll_into_view_if_needed()
    france.shoot("a draw refused")
    france.page.get_by_label("Ending", exact=True).select_option(label="Concede to Turkey")
    france.press("Propose it to the table")
    france.press("Propose it")
    france.sees("France proposed a concession to Turkey in Spring 1901.")
    france.press("Vote to concede")
    france.confirm("Vote to concede")
    france.sees("You are voting for a concession to Turkey.")

    italy = visit(link(game, "Italy").replace("#", "?panel=overview#"))
    italy.sees("France proposed a concession to Turkey in Spring 1901.")
    italy.sees("You are playing on.")
    italy.page.locator(".ballot").scroll_into_view_if_needed()
    italy.shoot("a concession proposed")
    italy.press("Vote to concede")
    italy.confirm("Vote to concede")
    expect(italy.page.locator("#countdown")).to_have_text("Game over")
    assert game.state["outcome"]["winner"] == "Turkey"
