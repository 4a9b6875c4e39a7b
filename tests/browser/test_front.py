"""The front page in a real browser: the links that it keeps, my games, and the admin's tools."""

import json
from datetime import datetime, timedelta
from functools import partial

import pytest
from playwright.sync_api import expect

from raspad import Game
from raspad.lessons import all_lessons
from tests.support.browsing import Person, link
from tests.support.editor import Page, copy_of
from tests.support.hosting import served
from tests.support.notified import eventually
from tests.support.ordering import Line, at_the_desk, desk_link, on_file, order
from tests.support.pictured import the_ford

FORGET_AS_SAFARI_DOES = "localStorage.clear(); sessionStorage.clear()"


def rows(person):
    return person.page.locator(".my-game")


def who(person):
    return person.page.locator("#who")


def field(person, label):
    return person.page.get_by_label(label, exact=True)


def shown_links(person):
    """By label, without the host."""
    expect(person.page.locator(".made").first).to_be_visible()
    read = "all => all.map(each => [each.textContent, each.control.value.replace(location.origin, '')])"
    return dict(person.page.locator(".made").first.locator("label").evaluate_all(read))


def state_at(server, path):
    address, _, token = path.partition("#")
    return server.call(token, "GET", f"/api{address}")


def listed(server):
    return server.call(server.admin, "GET", "/api/games")


def open_and_keep(person, server, path):
    """Waits until the link is in the cookie too."""
    token = path.partition("#")[2]
    person.page.goto(server.url + path)
    eventually(lambda: any(token in cookie["value"] for cookie in person.context.cookies()))


def lose_a_reply(person, pattern):
    def deliver_and_drop(route):
        if route.request.method != "POST":
            route.fallback()
            return
        route.fetch()
        route.abort()
        person.page.unroute(pattern, deliver_and_drop)

    person.page.route(pattern, deliver_and_drop)


def new_game_form(visit, server, size="phone"):
    admin = visit(f"/#{server.admin}", size)
    admin.press("New game")
    admin.sees("Seats for bots")
    return admin


def test_a_stranger_is_told_what_to_do_and_can_paste_a_link(visit, server):
    game = server.create()
    person = visit("/")
    person.sees("Games here are by invitation")
    assert person.page.locator("#board img").evaluate("async img => (await img.decode(), img.naturalWidth)") == 1100
    expect(person.page.get_by_role("link", name="Try the first lesson")).to_be_in_viewport()
    person.shoot("front, stranger")
    person.audit()
    person.does_not_see("Play against bots")
    for text, fault in [
        ("hello", "not a link to a game"),
        ("https://elsewhere.example/games/1#a", "for another site, elsewhere.example"),
        (f"{server.url}/#wrong", "admin link no longer works"),
    ]:
        field(person, "Paste a link").fill(text)
        person.press("Open")
        person.sees(fault)
    field(person, "Paste a link").fill(f"You are Poland: <{server.url}{link(game, 'PO')}>. Good luck!")
    person.page.keyboard.press("Enter")
    expect(who(person)).to_have_text("Poland")


def test_a_shared_address_opens_no_seat_and_the_seat_outlasts_the_browsers_storage(visit, server):
    game = server.create()
    poland = visit("/")
    open_and_keep(poland, server, link(game, "PO"))
    expect(who(poland)).to_have_text("Poland")
    assert "#" not in poland.page.url
    assert poland.page.evaluate("document.cookie") == ""

    friend = visit(poland.page.url.removeprefix(server.url))
    friend.sees("Spring 1992")
    expect(who(friend)).to_have_text("")

    poland.page.evaluate(FORGET_AS_SAFARI_DOES)
    poland.page.reload()
    expect(who(poland)).to_have_text("Poland")
    poland.page.evaluate(FORGET_AS_SAFARI_DOES)
    poland.page.goto(server.url)
    expect(rows(poland)).to_contain_text("Poland")


def test_a_seat_that_the_first_release_remembered_is_listed(visit, server):
    game = server.create()
    person = visit("/")
    person.page.evaluate("pair => localStorage.setItem(...pair)", [f"seat {game.made['id']}", link(game, "UK")])
    person.page.reload()
    expect(rows(person)).to_contain_text("Ukraine")


def test_a_gm_who_also_plays_has_each_in_its_own_tab(visit, server):
    game = server.create()
    gm = visit(link(game, "GM"))
    expect(who(gm)).to_have_text("GM")
    player = visit(link(game, "PO"), beside=gm)
    expect(who(player)).to_have_text("Poland")
    gm.page.reload()
    expect(who(gm)).to_have_text("GM")

    for role in ("Poland", "GM"):
        gm.page.goto(server.url)
        expect(rows(gm)).to_have_count(2)
        gm.touch(rows(gm).filter(has_text=role).get_by_role("link"))
        expect(who(gm)).to_have_text(role)


@pytest.mark.parametrize("size", ["phone", "desk"])
def test_my_games_say_what_is_due_and_unread(visit, server, size):
    calm = server.create(name="A calm one")
    urgent = server.create(name="<b>League</b>")
    calm.order("UK", "A Kyi H", ready=True)
    for text in ("Lviv is yours", "Or is it?"):
        urgent.call("UK", "POST", "/press", {"to": ["PO"], "text": text})
    person = visit("/", size)
    for path in (link(calm, "UK"), link(urgent, "PO")):
        open_and_keep(person, server, path)
    person.page.goto(server.url)

    first, second = rows(person).nth(0), rows(person).nth(1)
    for words in ("<b>League</b>", "Poland", "Spring 1992", "23h 59m left", "Orders due", "2 unread"):
        expect(first).to_contain_text(words)
    expect(second).to_contain_text("Ready")
    expect(person.page).to_have_title("(2) Raspad")
    person.shoot("front, my games")
    person.audit()

    calm.call("PO", "POST", "/press", {"to": ["UK"], "text": "Hello"})
    person.poll()
    expect(person.page).to_have_title("(3) Raspad")
    person.context.set_offline(True)
    person.poll()
    person.sees("no connection")
    expect(first).to_contain_text("Orders due")


def test_a_dead_link_says_so_and_a_forgotten_one_stays_forgotten(visit, server):
    kept, lost = server.create(name="Kept"), server.create(name="Lost")
    person = visit("/")
    for game in (kept, lost):
        open_and_keep(person, server, link(game, "PO"))
    person.page.goto("about:blank")
    lost.gm("seats/PO/link")
    person.page.goto(server.url)
    expect(rows(person).filter(has_text="Lost").locator(".bad")).to_be_visible()
    person.press("Forget Lost on this device")
    expect(rows(person)).to_have_count(1)

    person.press("Forget Kept on this device")
    person.press("Forget")
    person.sees("Games here are by invitation")
    eventually(lambda: person.context.cookies() == [])
    stored = "JSON.stringify([localStorage, sessionStorage])"
    eventually(lambda: kept.tokens["PO"] not in person.page.evaluate(stored))


def test_orders_left_unsent_are_sent_from_my_games_which_never_calls_them_in(visit, server):
    game = server.create()
    game.order("PO", "A War H")
    person = visit("/")
    open_and_keep(person, server, link(game, "PO"))
    person.page.goto(server.url)
    expect(rows(person)).to_contain_text("Orders in")
    person.page.goto(server.url + desk_link(game, "PO"))
    at_the_desk(person)
    line = Line(person, "no request")
    order(person, "A Gda - Poz", "Gda", "Poz")

    person.page.goto(server.url)
    expect(rows(person)).to_contain_text("Some orders are not sent yet")
    assert on_file(game, "PO") == ["A War H"]
    line.fate = "through"
    expect(rows(person)).to_contain_text("Orders in")
    assert sorted(on_file(game, "PO")) == ["A Gda - Poz", "A War H"]


def test_a_deleted_game_and_a_taken_seats_invitation_leave_my_games(visit, server):
    doomed, offered = server.create(name="Doomed"), server.create(name="Offered")
    invitation = offered.gm("seats/UK/offer")
    person = visit("/")
    for path in (link(doomed, "PO"), invitation["link"]):
        open_and_keep(person, server, path)
    person.page.goto(server.url)
    expect(rows(person).filter(has_text="Offered")).to_contain_text("You have not joined yet")
    expect(rows(person).filter(has_text="Doomed")).to_contain_text("Orders due")

    server.call(invitation["token"], "POST", f"{offered.base}/join", {"name": "Ann"})
    expect(rows(person)).to_have_count(1)
    server.call(server.admin, "DELETE", doomed.base)
    person.sees("Games here are by invitation")
    assert doomed.tokens["PO"] in person.page.evaluate("localStorage['raspad1/links/held']")

    person.page.clock.set_fixed_time(datetime.now() + timedelta(days=31))
    person.poll()
    eventually(lambda: person.page.evaluate("localStorage['raspad1/links/held']") == "[]")


def test_someone_who_has_finished_the_lessons_is_offered_a_game(visit, server):
    person = visit("/")
    person.sees("Try the first lesson")
    steps = [f"{lesson.id}/{step + 1}" for lesson in all_lessons().values() for step in range(len(lesson.steps))]
    person.page.evaluate("steps => steps.map(step => localStorage[`raspad1/lessons/passed/${step}`] = true)", steps)
    person.page.reload()
    person.sees("Now for a game")
    person.does_not_see("Try the first lesson")
    person.audit()


@pytest.mark.parametrize("size", ["phone", "desk"])
def test_the_admin_makes_a_game_whose_links_stay_until_dismissed(visit, server, size):
    admin = new_game_form(partial(visit, timezone_id="Asia/Tokyo"), server, size)
    field(admin, "Name").fill("<b>League</b>")
    admin.page.get_by_label("A link for each power").check()
    field(admin, "Egypt").check()
    field(admin, "Movement, hours").fill("1,5")
    admin.page.get_by_text("House rules, Favor setup and borders").click()
    field(admin, "To win").fill("30")
    field(admin, "A power with no orders in may still retreat").check()
    field(admin, "Border corrections").fill("add Inc-Tbz")
    admin.page.reload()
    expect(field(admin, "To win")).to_have_value("30")
    admin.shoot("front, new game")
    admin.audit()
    admin.press("Create")

    links = shown_links(admin)
    assert len(links) == 11 and "Egypt" not in links
    expect(admin.page.locator(".made")).to_be_focused()
    state = state_at(server, links["Poland"])
    assert (state["name"], list(state["you"]["powers"])) == ("<b>League</b>", ["PO"])
    assert (state["settings"]["movement_minutes"], state["settings"]["zone"]) == (90, "Asia/Tokyo")
    assert server.call(None, "GET", f"/api{links['Spectators']}/variant")["victory"] == 30
    assert server.call(None, "GET", f"/api{links['Spectators']}/about")["house_rules"]["strict_disorder"] == "off"
    expect(rows(admin)).to_contain_text("GM")
    admin.shoot("front, links")
    admin.audit()

    admin.press("Open as GM")
    expect(who(admin)).to_have_text("GM")
    admin.page.goto(server.url)
    assert shown_links(admin) == links
    admin.press("Dismiss")
    admin.press("Dismiss")
    expect(admin.page.locator(".made")).to_have_count(0)


def test_a_smaller_classic_game_takes_no_rule_that_classic_lacks(visit, server):
    admin = new_game_form(visit, server)
    admin.page.get_by_text("House rules").click()
    field(admin, "Favor setup").select_option("random")
    field(admin, "Too many DP").select_option("forfeit")
    field(admin, "Poland").check()
    field(admin, "Variant").select_option("classic")
    field(admin, "Players").select_option("3")
    admin.page.get_by_label("Hide players' names").check()
    admin.press("Create")
    state = state_at(server, shown_links(admin)["Invitation"])
    assert (state["lobby"]["seats"], state["names"]) == (3, "hidden")


def test_the_form_opens_on_the_checked_board_and_warns_of_the_unchecked_one(visit, server, tmp_path):
    Page(copy_of("dissolution", tmp_path / "variants")).do("check", province="War")
    the_ford(tmp_path / "variants/1900")  # a browser lists a key that is a number first
    admin = new_game_form(visit, server)
    expect(field(admin, "Variant")).to_have_value("copy")
    field(admin, "Variant").select_option(label="Dissolution 2.1")
    expect(admin.page.locator("#new-game")).to_contain_text("choose Dissolution 2.1 (copy)")


def test_errors_name_the_field_as_the_form_does(visit, server):
    admin = new_game_form(visit, server)
    admin.page.get_by_text("House rules").click()
    field(admin, "Favor setup").select_option("own")
    field(admin, "Your own Favor setup").fill("PO N1q U2m I1s B1r R1p")
    for label, wrong, fault in [
        ("Movement, hours", "soon", "Movement, hours: give a number"),
        ("To win", "999", "To win: must be from 1 to"),
        ("To win", "0", "To win: must be from 1 to"),
        ("Last year", "never", "Last year: must be a whole number"),
        ("Border corrections", "\nadd Inc-Xyzzy", "Border corrections, line 2: "),
        ("Your own Favor setup", "PO N1q", "Your own Favor setup: line 1"),
        ("Your own Favor setup", "PO N2m U2m I1s B1r R1p", "Your own Favor setup: "),
    ]:
        right = field(admin, label).input_value()
        field(admin, label).fill(wrong)
        admin.press("Create")
        expect(admin.page.locator("#new-game [role=alert]")).to_contain_text(fault)
        field(admin, label).fill(right)
    assert listed(server) == []


def test_a_lost_reply_makes_no_second_game(visit, server):
    admin = new_game_form(visit, server)
    lose_a_reply(admin, "**/api/games")
    admin.press("Create")
    admin.sees("it will not make a second game")
    admin.page.reload()
    admin.press("Create")
    assert state_at(server, shown_links(admin)["GM"])["role"] == "gm"
    assert len(listed(server)) == 1

    admin.press("New game")
    lose_a_reply(admin, "**/api/games")
    admin.press("Create")
    admin.sees("it will not make a second game")
    field(admin, "Name").fill("Second thoughts")
    admin.press("Create")
    admin.sees("Your last try did make a game")
    assert len(listed(server)) == 2


def test_the_admin_imports_renames_archives_and_deletes(visit, server, tmp_path):
    admin = visit(f"/#{server.admin}")
    file = tmp_path / "Old league.json"
    file.write_text("Dear all")
    field(admin, "Import a game file").set_input_files(file)
    expect(admin.page.locator("#toast.bad")).to_contain_text("The file")
    file.write_text(Game.new("classic").to_json())
    field(admin, "Import a game file").set_input_files(file)
    admin.sees("paused until the GM resumes it")
    expect(field(admin, "Turkey")).to_be_visible()
    old_links = shown_links(admin)

    admin.press("Manage Old league")
    field(admin, "New name").fill(" ")
    admin.press("Rename")
    admin.sees("New name: it may not be blank")
    field(admin, "New name").fill("New league")
    admin.press("Rename")
    expect(rows(admin)).to_contain_text("New league")
    admin.press("Archive")
    admin.press("Archive")
    expect(rows(admin)).to_contain_text("archived")
    admin.shoot("front, manage")
    admin.audit()
    admin.press("Restore")
    expect(admin.page.locator("#toast")).to_contain_text("Restored")
    assert [(game["name"], game["archived"]) for game in listed(server)] == [("New league", False)]

    admin.press("New GM link")
    admin.press("Make it")
    admin.sees("old links have stopped working")
    new_gm = shown_links(admin)["GM"]
    assert new_gm != old_links["GM"] and state_at(server, new_gm)["role"] == "gm"
    assert shown_links(admin) == {**old_links, "GM": new_gm}
    expect(admin.page.locator(".made")).to_have_count(1)
    expect(rows(admin)).to_have_count(1)

    admin.press("Delete")
    admin.press("Delete for good")
    expect(rows(admin)).to_have_count(0)
    expect(admin.page.locator(".made")).to_have_count(0)
    assert listed(server) == []


def test_the_admin_and_the_gm_stay_signed_in_across_a_restart_until_revoked(browser, tmp_path):
    with served(tmp_path) as before:
        game = before.create(name="Lasting")
        admin = Person(browser, before, f"/#{before.admin}")
        admin.sees("Games on this server")
        open_and_keep(admin, before, link(game, "GM"))
        admin.page.evaluate(FORGET_AS_SAFARI_DOES)
        admin.page.goto("about:blank")
    with served(tmp_path, "--port", before.url.rpartition(":")[2]) as after:
        admin.page.goto(after.url)
        admin.sees("Games on this server")
        expect(rows(admin)).to_contain_text("Lasting")

        other = Person(browser, after, f"/#{after.admin}")
        other.press("Revoke the others")
        other.press("Revoke")
        other.sees("1 link revoked")
        admin.poll()
        admin.sees("admin link no longer works")
        admin.does_not_see("Games on this server")
        other.press("Sign out")
        other.press("Sign out")
        other.sees("To host a game, use the admin link")
    for person in (admin, other):
        person.context.close()
        assert person.faults == []


def test_the_admin_plays_the_bots_from_the_keyboard(visit, server):
    admin = visit(f"/#{server.admin}", "desk")
    admin.sees("Play against bots")
    for name in ("Dissolution", "Poland"):
        for _ in range(30):
            admin.page.keyboard.press("Tab")
            if admin.page.evaluate("document.activeElement.textContent").startswith(name):
                break
        admin.page.keyboard.press("Enter")
    expect(who(admin)).to_have_text("Poland")
    admin.sees("No deadline")
    admin.page.goto(server.url)
    expect(rows(admin)).to_contain_text("Poland against the bots")


def test_a_visitor_plays_the_bots_if_the_admin_allows_it(browser, tmp_path):
    with served(tmp_path, "--visitor-games", "1") as server:
        visitor = Person(browser, server, "/")
        visitor.press("Classic", exact=False)
        visitor.shoot("front, bots")
        visitor.audit()
        lose_a_reply(visitor, "**/api/solo")
        visitor.press("Italy")
        visitor.sees("cannot be reached")
        visitor.press("Italy")
        expect(who(visitor)).to_have_text("Italy")

        visitor.page.goto(server.url)
        visitor.press("Classic", exact=False)
        visitor.press("France")
        visitor.sees("quota of games (1 a day)")
        assert len(listed(server)) == 1
        visitor.context.close()
    assert visitor.faults == []


def test_the_site_can_be_installed(visit, server):
    person = visit("/")
    found = person.context.new_cdp_session(person.page).send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert found["errors"] == []
    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    measure = "async src => { const icon = new Image(); icon.src = src; await icon.decode(); return icon.width }"
    assert [person.page.evaluate(measure, icon["src"]) for icon in manifest["icons"]] == [192, 512]
    assert person.page.evaluate(measure, person.page.locator("[rel=apple-touch-icon]").get_attribute("href")) == 180
