"""The orders panel: the taps for each kind of order, and what the rows say."""

from playwright.sync_api import expect

from tests.support.browsing import link
from tests.support.ordering import at_the_desk, box, desk_link, on_file, order, rows, saved, status, text_on_file


def test_a_void_vote_looks_void_on_its_row_and_on_the_map(server, visit):
    game = server.create()
    game.order("EG", "3: A Ben H\n1: A Khm H")
    egypt = at_the_desk(visit(link(game, "EG")))
    row = egypt.page.locator('[data-slot="vote:Khm"]')
    expect(row).to_contain_text("Void")
    expect(row.locator("small.bad")).to_contain_text("DP")
    expect(egypt.page.locator('[data-slot="vote:Ben"]')).not_to_contain_text("Void")
    expect(egypt.page.locator('#board [data-mark="void"]')).to_have_count(1)
    row.scroll_into_view_if_needed()
    egypt.shoot("void vote")
    egypt.audit()


def test_a_votes_card_says_so_and_offers_the_likely_support_first(server, visit):
    game = server.create()
    egypt = at_the_desk(visit(link(game, "EG")))
    order(egypt, "A Cai - Asw - Khm", "Cai", "Khm")
    egypt.tap("Ben")
    egypt.sees("Vote: Army in Benghazi")
    egypt.shoot("vote card")
    egypt.audit()
    egypt.touch(egypt.page.locator(".builder .choices button").first)
    egypt.sees("1: A Ben S A Cai - Khm")
    egypt.tap("Ben")
    egypt.press("More points")
    egypt.sees("2 of 3 DP")
    saved(egypt)
    assert "2: A Ben S A Cai - Khm" in on_file(game, "EG")
    egypt.shoot("more points")
    egypt.press("Done")
    egypt.sees("1 of 3 DP left")


def test_a_tap_on_a_card_that_is_loading_counts(server, visit):
    egypt = at_the_desk(visit(link(server.create(), "EG")))
    held = []
    egypt.page.route("**/menus", lambda route: held.append(route) if is_for_votes(route) else route.continue_())
    egypt.page.reload()
    at_the_desk(egypt).tap("Ben")
    expect(egypt.page.locator(".builder")).to_contain_text("Loading…")
    egypt.tap("Cai")
    egypt.tap("WDe")
    egypt.page.unroute("**/menus")  # which lets the held request go on
    expect(rows(egypt)).to_have_text(["1: A Ben S A Cai - WDe"])


def is_for_votes(route):
    return route.request.post_data_json["votes"]


def test_a_tap_out_of_reach_starts_no_vote(server, visit):
    egypt = at_the_desk(visit(link(server.create(), "EG")))
    egypt.tap("Alx")
    egypt.tap("Khm")
    egypt.sees("cannot reach Khartoum")
    expect(egypt.page.locator(".builder")).to_have_count(0)


def test_retreats_and_builds_are_ranked_by_tapping(server, visit):
    game = server.create()
    poland = at_the_desk(visit(link(game, "PO")))
    poland.press("Rank retreats and builds")
    poland.press("If dislodged: Army in Warsaw", exact=False)
    poland.tap("Ols")
    poland.tap("Poz")
    poland.press("Disband")
    poland.press("Raise A War R Poz")
    poland.shoot("ranking")
    poland.audit()
    poland.press("Done")
    poland.press("Next Winter: Builds and disbands", exact=False)
    poland.tap("War")
    poland.press("Done")
    saved(poland)
    poland.shoot("sent ahead")
    lists = "Retreats: A War R Poz\nRetreats: A War R Ols\nRetreats: A War D\nWinter: Build A War"
    assert text_on_file(game, "PO") == lists
    box(poland).fill(f"{lists}\ngdansk to olsztyn")
    expect(poland.page.locator('[data-slot="order:Gda"]')).to_contain_text("A Gda - Ols")


def test_taps_wait_for_the_menus_and_a_convoy_in_classic_orders_its_fleets(server, visit):
    game = server.create(variant="classic")
    game.gm("edit", edit="move Lon Eng move Edi Mid move Lvp Lon")
    england = at_the_desk(visit(desk_link(game, "England")))
    held = []
    england.page.route("**/menus", lambda route: held.append(route))
    with england.page.expect_request("**/menus"):
        england.page.reload()
    england.sees("Loading…")
    england.tap("Lon")
    england.tap("Por")
    england.page.unroute("**/menus")  # which lets the held request go on
    expect(rows(england)).to_have_count(3)
    saved(england)
    assert sorted(on_file(game, "England")) == ["A Lon - Por via convoy", "F Eng C A Lon - Por", "F Mid C A Lon - Por"]
    order(england, "F Mid H", "Mid", "Hold")
    england.press("Ready")
    expect(england.page.locator("dialog")).to_contain_text("has no convoy")
    england.shoot("ready asks")


def test_coasts_and_builds_in_classic(server, visit):
    game = server.create(variant="classic")
    game.gm("edit", edit="move Bre Mid")
    france = at_the_desk(visit(desk_link(game, "France")))
    france.tap("Mid")
    france.tap("Spa")
    france.press("Spain (sc)", exact=False)
    saved(france)
    assert on_file(game, "France") == ["F Mid - Spa/sc"]
    for phase in ("S1901M", "F1901M"):
        game.gm("judge", phase=phase)
    france.page.goto(f"{server.url}{game.made['public']}?panel=orders")
    france.sees("Tap to choose")
    assert france.lit() == {"Bre"}
    france.press("Ready")
    france.sees("1 build or disband not chosen")
    france.press("Back to my orders")
    order(france, "Build F Bre", "Bre", "Build fleet")


def winter(server, edit, **wanted):
    game = server.create(**wanted)
    game.gm("edit", edit=edit)
    for _ in range(2):
        game.gm("judge", phase=game.state["phase"])
    return game


def test_a_second_thought_replaces_a_disband(server, visit):
    game = winter(server, "add PO A Poz")
    poland = at_the_desk(visit(desk_link(game, "PO")))
    for place in ("Poz", "War"):
        order(poland, f"Disband A {place}", place, "Disband")
    poland.sees("replaces Disband A Poz")
    saved(poland)
    assert text_on_file(game, "PO") == "Disband A War"


def test_an_illegal_build_is_shown_and_displaces_no_legal_one(server, visit):
    game = winter(server, "remove Par remove Bre", variant="classic")
    france = at_the_desk(visit(desk_link(game, "France")))
    box(france).fill("Build A Par\nBuild A Spa")
    expect(france.page.locator(".has-void")).to_contain_text("Build A Spa")
    order(france, "Build F Bre", "Bre", "Build fleet")
    france.press("Remove Build A Spa")
    expect(status(france)).to_have_text("Saved")
    assert text_on_file(game, "France") == "Build A Par\nBuild F Bre"


def test_after_an_edit_the_rows_show_what_the_stored_orders_mean(server, visit):
    game = server.create(variant="classic")
    game.order("England", "F Lon - Nor\nA Lvp - Yor")
    england = at_the_desk(visit(link(game, "England")))
    game.gm("edit", edit="add border Lon Nwg remove border Lvp Yor")
    england.poll()
    expect(england.page.locator(".has-void")).to_contain_text("A Lvp - Yor")
    order(england, "F Edi - Cly", "Edi", "Cly")
    england.sees("Saved, with 1 void")
    game.gm("judge", phase="S1901M")
    assert game.rows("S1901M")["F Lon"]["order"] == "F Lon - Nth"


def test_a_seat_with_several_powers(server, visit):
    game = server.create(variant="classic", rules={"players": 3})
    player = at_the_desk(visit(link(game, "Austria")))
    player.sees("Also yours, and not ready: England and Germany")
    order(player, "A Mun - Ruh", "Mun", "Ruh")
    player.sees("Also yours, and not ready: Austria and England")
    saved(player)
    assert game.call("Austria", "GET", "/orders/Germany")["text"] == "A Mun - Ruh"


def test_the_gm_enters_a_powers_orders(server, visit):
    game = server.create()
    gm = visit(desk_link(game, "GM"))
    gm.press("Poland")
    order(at_the_desk(gm), "A War - Blr", "War", "Blr")
    saved(gm)
    assert on_file(game, "PO") == ["A War - Blr"]


def test_a_turn_by_the_keyboard_alone(server, visit):
    game = server.create(people=["PO"])
    poland = at_the_desk(visit(link(game, "PO"), "desk"))
    page = poland.page

    def focused():
        return page.evaluate("document.activeElement.matches('button') ? document.activeElement.textContent : ''")

    def enter(name):
        for _ in range(80):
            if focused().startswith(name):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    for name in ("Army in Gdansk", "Support", "Warsaw", "Poznan"):
        enter(name)
    assert focused().startswith("A Gda S A War - Poz")
    saved(poland)
    box(poland).press("Control+End")
    page.keyboard.type("\nwarsaw to pozan\nA War - Xyzzy")
    poland.sees("read 'pozan' as Poznan")
    poland.sees("'Xyzzy' is not a place")
    expect(box(poland)).to_be_focused()
    expect(rows(poland)).to_have_count(2)
    poland.shoot("typed")
    enter("Ready")
    poland.sees("Not answered, so it counts for nothing: A War - Xyzzy")
    enter("Ready anyway")
    poland.sees("Your orders")


def test_on_a_small_phone_a_card_and_a_new_turn_open_at_their_tops(server, visit):
    game = server.create()
    egypt = at_the_desk(visit(link(game, "EG")))
    egypt.page.set_viewport_size({"width": 320, "height": 568})
    egypt.press("Rank retreats and builds")
    egypt.press("Next Winter: Builds and disbands", exact=False)
    expect(egypt.page.locator(".builder > .row > b")).to_be_in_viewport(ratio=1)
    egypt.press("Done")
    game.gm("judge", phase="S1992M")
    egypt.poll()
    egypt.press("Continue")
    expect(at_the_desk(egypt).page.locator('[data-slot="order:Cai"]')).to_be_in_viewport()


def test_a_small_phone_shows_the_whole_name_of_the_phase(server, visit):
    game = server.create()
    game.order("EG", "A Cai - Asw - Khm\nW Asw C A Cai - Khm\n2: A Ben S A Cai - Khm")
    game.gm("judge", phase="S1992M")
    game.order("ET", "A AdA - Khm\n1: A Jub S AdA - Khm")
    game.order("EG", "All hold")
    game.gm("judge", phase="F1992M")
    arabia = visit(link(game, "SA"))
    arabia.page.set_viewport_size({"width": 320, "height": 568})
    title = arabia.page.locator("#title")
    expect(title).to_have_text("Autumn 1992 retreats")
    assert title.evaluate("title => title.scrollWidth <= title.clientWidth")
    arabia.press("More panel")
    arabia.shoot("small phone")
    arabia.audit()


def test_a_vote_that_is_cut_short_is_a_warning_and_ready_asks(server, visit):
    game = server.create()
    game.order("EG", "A Cai H\nF Alx H\nW Asw H\n2: A Ben H\n2: A Jub H")
    egypt = at_the_desk(visit(link(game, "EG")))
    egypt.sees("Saved, with 1 warning")
    egypt.press("Ready")
    expect(egypt.page.locator("dialog")).to_contain_text("2: A Jub H. This counts for only 1")


def test_an_armys_neighbours_are_listed_before_its_convoys(server, visit):
    egypt = at_the_desk(visit(desk_link(server.create(), "EG")))
    egypt.tap("Cai")
    egypt.sees("By convoy")
    names = egypt.page.locator(".builder .places > *").all_inner_texts()
    assert names.index("Western Desert") < names.index("By convoy") < names.index("Khartoum")
    egypt.shoot("neighbours first")
