from playwright.sync_api import expect

from tests.support.browsing import link
from tests.support.ordering import at_the_desk, box, on_file, order, rows, saved, text_on_file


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


def test_in_winter_it_starts_with_the_builds_sent_ahead_and_says_which_would_go(server, visit):
    game = server.create(variant="classic")
    game.order("France", "A Mar - Spa\nA Par - Bur\nF Bre - Pic")
    game.gm("judge", phase="S1901M")
    game.order("France", "A Spa H\nF Pic - Bel\nWinter:\nBuild A Par\nBuild F Bre")
    game.gm("judge", phase="F1901M")
    france = visit(sandbox_link(game, "France"))
    expect(rows(france)).to_have_text(["Build F Bre", "Build A Par"])
    order(france, "Build A Bre", "Bre", "Build army")
    france.press("Make these my real orders")
    expect(france.page.locator("dialog pre")).to_have_text(["Build A Bre", "Build F Bre"])
    france.press("Replace my orders")
    saved(france)
    assert sorted(on_file(game, "France")) == ["Build A Bre", "Build A Par"]


def test_a_hand_back_is_refused_if_the_turn_is_judged_meanwhile(server, visit):
    game = server.create()
    egypt = visit(sandbox_link(game, "EG"))
    order(egypt, "F Alx - Lev", "Alx", "Lev")
    egypt.press("Make these my real orders")
    expect(egypt.button("Replace my orders")).to_be_visible()
    game.gm("judge", phase="S1992M")
    egypt.poll()
    expect(egypt.button("Replace my orders")).to_have_count(0)
    egypt.sees("This sandbox is on an old position. The game is now at Autumn 1992")
    egypt.shoot("old sandbox")
    egypt.press("Go to the present")
    egypt.press("Start again")
    egypt.does_not_see("old position")

    held = []
    scratch_sheet = f"**{game.base}/sheet"
    expect(rows(egypt)).to_have_count(0)
    order(egypt, "F Alx - Lev", "Alx", "Lev")
    egypt.page.route(scratch_sheet, lambda route: held.append(route))
    order(egypt, "F Alx - Sue", "Alx", "Sue")
    egypt.press("Make these my real orders")
    game.gm("judge", phase="F1992M")
    egypt.poll()
    egypt.sees("old position")
    egypt.sees("The GM judged Autumn 1992")
    egypt.page.unroute(scratch_sheet)
    egypt.sees("were not made your real ones")
    expect(egypt.button("Replace my orders")).to_have_count(0)
    assert held and text_on_file(game, "EG") == ""


def test_a_vote_that_two_powers_pool_is_drawn_at_its_total(server, visit):
    game = server.create()
    game.order("EG", "1: A Ben H")
    egypt = at_the_desk(visit(sandbox_link(game, "EG")))
    marks = egypt.page.locator("#board .overlay text")
    expect(marks).to_have_text(["1"])
    egypt.page.get_by_label("Power", exact=True).select_option("ET")
    expect(rows(egypt)).to_have_count(0)
    box(egypt).fill("2: A Ben H")
    expect(marks).to_have_text(["3", "3"])  # one mark lies exactly on the other
    box(egypt).fill("")
    expect(marks).to_have_text(["1"])
