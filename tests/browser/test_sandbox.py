from playwright.sync_api import expect

from tests.support.browsing import link
from tests.support.ordering import at_the_desk, order, rows, saved, text_on_file


def sandbox_link(game, power, more=""):
    return link(game, power).replace("#", f"?panel=sandbox{more}#")


def test_it_starts_with_my_orders_outlasts_a_reload_and_hands_them_back(server, visit):
    game = server.create()
    game.order("EG", "# a plan\nF Alx - Sue\nW Asw H")
    egypt = visit(sandbox_link(game, "EG"))
    expect(rows(egypt)).to_have_text(["F Alx - Sue", "W Asw H"])
    order(egypt, "F Alx - Lev", "Alx", "Lev")
    egypt.page.reload()
    expect(rows(egypt)).to_have_text(["F Alx - Lev", "W Asw H"])
    assert text_on_file(game, "EG") == "# a plan\nF Alx - Sue\nW Asw H"
    egypt.shoot("sandbox")
    egypt.audit()
    egypt.press("Make these my real orders")
    expect(egypt.page.locator("dialog pre")).to_have_text(["F Alx - Lev", "F Alx - Sue"])
    egypt.shoot("hand back")
    egypt.press("Replace my orders")
    saved(egypt)
    assert text_on_file(game, "EG") == "# a plan\nF Alx - Lev\nW Asw H"


def test_it_judges_any_powers_votes_and_plays_on(server, visit):
    game = server.create()
    egypt = at_the_desk(visit(sandbox_link(game, "EG")))
    order(egypt, "A Cai - Asw - Khm", "Cai", "Khm")
    order(egypt, "1: A Ben S A Cai - Khm", "Ben", "Cai", "Khm")
    order(egypt, "A AdA - Eri", "AdA", "Eri")
    expect(egypt.page.get_by_label("Power", exact=True)).to_have_value("ET")
    order(egypt, "2: A Ben H", "Ben", "More points", "Hold")
    egypt.press("Judge")
    egypt.sees("Lost with 1 DP in all")
    egypt.sees("Won with 2 DP in all")
    egypt.shoot("sandbox judged")
    egypt.press("Play on")
    expect(egypt.page.locator(".topline")).to_contain_text("Autumn 1992")
    egypt.press("Back a phase")
    egypt.sees("A AdA - Eri")
    egypt.press("Start again")
    egypt.press("Start again")
    expect(rows(egypt)).to_have_count(0)
    assert game.state["phase"] == "S1992M" and text_on_file(game, "EG") == ""


def test_it_starts_from_a_past_phase_with_only_my_own_votes(server, visit):
    game = server.create()
    game.order("EG", "F Alx - Sue\n1: A Ben H")
    game.order("ET", "A AdA - Eri # secret\n2: A Jub H")
    game.gm("judge", phase="S1992M")
    egypt = visit(sandbox_link(game, "EG", "&phase=S1992M"))
    egypt.sees("1: A Ben H")
    egypt.page.get_by_label("Power", exact=True).select_option("ET")
    egypt.sees("A AdA - Eri")
    egypt.does_not_see("A Jub H")


def test_an_untouched_sandbox_follows_the_game(server, visit):
    game = server.create()
    watcher = at_the_desk(visit(f"{game.made['public']}?panel=sandbox"))
    game.gm("judge", phase="S1992M")
    watcher.poll()
    expect(watcher.page.locator(".topline")).to_contain_text("Autumn 1992")
