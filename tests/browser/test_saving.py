"""Nothing that a player enters is lost, or changed unseen."""

import pytest
from playwright.sync_api import expect

from tests.support.browsing import link
from tests.support.ordering import (
    SHEET,
    Line,
    at_the_desk,
    box,
    desk_link,
    on_file,
    order,
    rows,
    saved,
    status,
    text_on_file,
)


@pytest.fixture
def game(server):
    return server.create()


@pytest.fixture
def egypt(game, visit):
    return at_the_desk(visit(link(game, "EG")))


def test_orders_that_follow_a_lost_reply_are_kept(game, egypt):
    line = Line(egypt, "no reply")
    order(egypt, "F Alx - Sue", "Alx", "Sue")
    expect(status(egypt)).to_contain_text("Not saved yet")
    assert on_file(game, "EG") == ["F Alx - Sue"]
    line.fate = "no request"
    order(egypt, "A Cai - WDe", "Cai", "WDe")
    order(egypt, "W Asw H", "Asw", "Hold")
    order(egypt, "F Alx - Lev", "Alx", "Lev")
    expect(status(egypt)).to_contain_text("Not saved yet")
    egypt.shoot("not saved yet")
    line.fate = "through"
    saved(egypt)
    assert sorted(on_file(game, "EG")) == ["A Cai - WDe", "F Alx - Lev", "W Asw H"]


def test_orders_given_offline_are_sent_from_any_panel(game, egypt):
    egypt.context.set_offline(True)
    order(egypt, "F Alx - Sue", "Alx", "Sue")
    order(egypt, "A Cai - WDe", "Cai", "WDe")
    expect(egypt.page.locator("#board .sketches polyline")).to_have_count(2)
    egypt.open("overview")
    with egypt.page.expect_response(lambda response: response.request.method == "PUT" and "sheet" in response.url):
        egypt.context.set_offline(False)
    assert sorted(on_file(game, "EG")) == ["A Cai - WDe", "F Alx - Sue"]


def test_unsent_orders_outlast_a_reload(game, egypt):
    line = Line(egypt, "no request")
    order(egypt, "F Alx - Sue", "Alx", "Sue")
    box(egypt).fill("A Cai - WDe # if Libya agrees")
    egypt.page.reload()
    expect(rows(egypt)).to_have_text(["F Alx - Sue"])
    expect(box(egypt)).to_have_value("A Cai - WDe # if Libya agrees")
    line.fate = "through"
    saved(egypt)
    assert text_on_file(game, "EG") == "A Cai - WDe # if Libya agrees\nF Alx - Sue"


def test_on_a_slow_line_a_tap_goes_to_the_panel_on_screen(game, visit):
    game.order("PO", "A War - Blr")
    poland = at_the_desk(visit(link(game, "PO")))
    poland.slow_down(900)
    poland.open("sandbox")
    poland.tap("War")
    poland.tap("Ols")
    expect(rows(poland)).to_have_text(["A War - Ols"])
    poland.open("orders")
    poland.tap("War")
    poland.tap("Poz")
    saved(poland)
    assert on_file(game, "PO") == ["A War - Poz"]
    poland.open("sandbox")
    expect(rows(poland)).to_have_text(["A War - Ols"])


def test_lines_typed_in_one_tab_merge_with_a_change_in_another(game, egypt, visit):
    order(egypt, "F Alx - Sue", "Alx", "Sue")
    saved(egypt)
    other = at_the_desk(visit(link(game, "EG"), beside=egypt))
    other.page.route(f"**{game.base}", lambda route: route.abort())
    order(egypt, "F Alx - Lev", "Alx", "Lev")
    saved(egypt)
    box(other).fill("F Alx - Sue\nA Cai - WDe\nW Asw H")
    for tab in (other, egypt):
        expect(rows(tab)).to_have_text(["A Cai - WDe", "F Alx - Lev", "W Asw H"])
    assert sorted(on_file(game, "EG")) == ["A Cai - WDe", "F Alx - Lev", "W Asw H"]


@pytest.mark.parametrize(("choice", "standing"), [("Keep the saved", "F Alx - Lev"), ("Use the one", "F Alx - Sue")])
def test_a_real_conflict_is_put_to_the_player(game, egypt, choice, standing):
    line = Line(egypt, "no request")
    order(egypt, "F Alx - Sue", "Alx", "Sue")
    game.order("EG", "F Alx - Lev")
    line.fate = "through"
    expect(status(egypt)).to_have_text("1 change not saved")
    egypt.page.reload()
    egypt.sees("changed in two places")
    egypt.shoot("conflict")
    egypt.audit()
    egypt.press(choice, exact=False)
    saved(egypt)
    assert on_file(game, "EG") == [standing]


def test_an_order_that_comes_too_late_is_shown_as_not_saved(game, egypt):
    line = Line(egypt, "no request")
    order(egypt, "F Alx - Sue", "Alx", "Sue")
    game.gm("judge", phase="S1992M")
    line.fate = "through"
    egypt.sees("was not saved: see Orders")
    egypt.press("Continue")
    expect(egypt.page.locator(".trouble")).to_contain_text("F Alx - Sue")
    assert text_on_file(game, "EG") == ""


def test_a_line_deleted_too_late_makes_one_card_that_outlasts_the_game(game, visit):
    game.order("EG", "F Alx - Sue\nA Cai - WDe")
    egypt = at_the_desk(visit(link(game, "EG")))
    line = Line(egypt, "no request")
    for left in ("A Cai - W", "A Ca", ""):
        with egypt.page.expect_request(SHEET):
            box(egypt).fill(f"F Alx - Sue\n{left}")
    game.gm("end")
    line.fate = "through"
    egypt.sees("was not saved: see Orders")
    egypt.page.goto(f"{egypt.page.url.partition('?')[0]}?panel=orders")
    expect(egypt.page.locator(".trouble pre")).to_have_text(["Remove A Cai - WDe"])
    egypt.shoot("lost at the end")
    egypt.press("Dismiss")
    expect(egypt.page.locator('[data-tab="orders"]')).to_have_count(0)


@pytest.mark.parametrize("text", ["F Alx - Sue", "F Alx - Sue\nA Cai - Xyzzy", "F Alx - Lev\nF Alx - Sue"])
@pytest.mark.parametrize("fate", ["through", "no request"])
def test_a_removed_order_is_gone(game, visit, text, fate):
    game.order("EG", text)
    egypt = at_the_desk(visit(link(game, "EG")))
    line = Line(egypt, fate)
    egypt.press("Remove F Alx - Sue")
    expect(rows(egypt).filter(has_text="Alx")).to_have_count(0)
    line.fate = "through"
    expect(status(egypt)).not_to_contain_text("Saving")
    expect(status(egypt)).not_to_contain_text("Not saved")
    game.gm("judge", phase="S1992M")
    assert game.rows("S1992M")["F Alx"]["cause"] == "unordered"


def test_a_tap_keeps_comments_and_asks_before_it_changes_another_unit(game, egypt):
    box(egypt).fill("# ask Ethiopia first\nW Asw H  # guards Cairo")
    saved(egypt)
    order(egypt, "A Cai - Asw - Khm", "Cai", "Khm")
    egypt.sees("You have ordered W Asw H")
    egypt.press("Keep it")
    saved(egypt)
    assert text_on_file(game, "EG") == "# ask Ethiopia first\nW Asw H  # guards Cairo\nA Cai - Asw - Khm"
    order(egypt, "A Cai - Asw - Khm", "Cai", "Khm")
    egypt.press("Change it")
    egypt.sees("W Asw C A Cai - Khm")
    saved(egypt)
    assert text_on_file(game, "EG") == "# ask Ethiopia first\nW Asw C A Cai - Khm\n# guards Cairo\nA Cai - Asw - Khm"


def test_a_double_tap_on_continue_does_not_press_ready(server, visit):
    game = server.create(people=["EG"])
    egypt = at_the_desk(visit(link(game, "EG")))
    egypt.press("Ready")
    egypt.sees("No order: Army in Cairo")
    egypt.press("Ready anyway")
    expect(egypt.button("Continue")).to_be_enabled()
    place = egypt.button("Continue").bounding_box()
    for _ in range(2):
        egypt.page.touchscreen.tap(place["x"] + place["width"] - 10, place["y"] + 10)
    expect(egypt.button("Ready")).to_be_enabled()
    assert egypt.page.locator("dialog").count() == 0
    assert game.state["phase"] == "F1992M" and not game.call("EG", "GET")["you"]["powers"]["EG"]["ready"]


def test_a_double_tap_presses_nothing_that_came_under_the_finger(game, visit):
    given = ["A Cai - WDe", "F Alx - Sue", "1: A Ben H", "1: A Jub H"]
    game.order("EG", "\n".join(given))
    egypt = at_the_desk(visit(link(game, "EG")))
    egypt.double_tap(egypt.page.locator('[data-slot="order:Cai"] .slot'))
    egypt.press("Cancel")
    egypt.double_tap(egypt.button("Remove 1: A Ben H"))
    saved(egypt)
    assert on_file(game, "EG") == ["A Cai - WDe", "F Alx - Sue", "1: A Jub H"]
    egypt.tap("Jub")
    egypt.double_tap(egypt.button("More points"))
    egypt.sees("3 of 3 DP")


def test_ready_waits_for_what_is_not_saved(game, egypt):
    Line(egypt, "no request")
    box(egypt).fill("All hold")
    egypt.press("Ready")
    egypt.sees("Not marked ready")
    assert not game.call("EG", "GET")["you"]["powers"]["EG"]["ready"]


def test_edits_wait_on_the_device_for_the_seats_new_link(game, egypt, visit):
    Line(egypt, "no request")
    order(egypt, "F Alx - Sue", "Alx", "Sue")
    game.tokens["EG"] = game.gm("seats/EG", bot=False)["token"]
    egypt.poll()
    egypt.sees("you no longer play Egypt")
    saved(visit(desk_link(game, "EG"), beside=egypt))
    assert on_file(game, "EG") == ["F Alx - Sue"]
