"""The Press panel, in a browser."""

from playwright.sync_api import expect

from tests.support.browsing import link


def send(game, who, text, to=None, **more):
    game.call(who, "POST", "/press", {"text": text, "to": to, **more})


def texts(game, who):
    return [message["text"] for message in game.call(who, "GET", "/press")]


def unread(game, who):
    return {each["key"]: each["unread"] for each in game.call(who, "GET", "/press/conversations")}


def at(game, power, conversation=""):
    return link(game, power).replace("#", f"?panel=press&with={conversation}#")


def box(person):
    return person.page.get_by_label("Message", exact=True)


def row(person, conversation):
    return person.page.locator(f'[data-with="{conversation}"]')


def write(person, text, button="Send"):
    box(person).fill(text)
    person.press(button)


def all_is_sent(person):
    expect(person.page.locator(".message.sending")).to_have_count(0)


def test_a_reply_stays_in_its_conversation_and_public_press_asks_first(visit, server):
    game = server.create()
    send(game, "RO", "Peace in our time")
    send(game, "PO", "<img src=x> Lviv is yours", ["UK"])
    ukraine = visit(at(game, "UK"))
    tab = ukraine.page.locator('[data-tab="press"] .count')
    expect(tab).to_have_text("2")
    expect(row(ukraine, "PO,UK")).to_contain_text("Lviv is yours")
    ukraine.shoot("list")
    ukraine.audit()

    ukraine.touch(row(ukraine, "PO,UK"))
    ukraine.sees("<img src=x> Lviv is yours")
    expect(tab).to_have_text("1")
    assert unread(game, "UK") == {"PO,UK": 0, "public": 1}
    write(ukraine, "Agreed")
    all_is_sent(ukraine)
    assert (texts(game, "PO")[-1], texts(game, "RO")) == ("Agreed", ["Peace in our time"])
    box(ukraine).fill("Half a thought")

    ukraine.page.go_back()
    expect(row(ukraine, "PO,UK")).to_contain_text("Draft: Half a thought")
    ukraine.touch(row(ukraine, "public"))
    write(ukraine, "We are neutral", "Publish")
    ukraine.press("Cancel")
    assert texts(game, None) == ["Peace in our time"]
    ukraine.press("Publish")
    ukraine.press("Publish")
    all_is_sent(ukraine)
    assert texts(game, None) == ["Peace in our time", "We are neutral"]

    ukraine.press("All conversations")
    ukraine.press("New group")
    for name in ("Romania", "Poland"):
        ukraine.page.locator("#press").get_by_label(name).check()
    ukraine.shoot("group")
    ukraine.audit()
    ukraine.press("Start")
    write(ukraine, "The three of us?")
    all_is_sent(ukraine)
    assert unread(game, "RO")["PO,RO,UK"] == 1

    game.call("GM", "PUT", "/gm/settings", {"press": False})
    ukraine.poll()
    ukraine.sees("Press is switched off")
    ukraine.press("All conversations")
    for conversation, button in {"GM,UK": "Send", "notes": "Keep"}.items():
        ukraine.touch(row(ukraine, conversation))
        write(ukraine, f"For {conversation}", button)
        all_is_sent(ukraine)
        ukraine.press("All conversations")
    assert texts(game, "UK")[-2:] == ["For GM,UK", "For notes"]
    assert texts(game, "GM")[-1] == "For GM,UK"


def test_on_a_slow_line_no_draft_is_erased_and_each_message_arrives_once(visit, server):
    game = server.create()
    poland = visit(at(game, "PO", "PO,UK"))
    held = []
    poland.page.route("**/press", lambda route: held.append(route))
    write(poland, "First")
    poland.sees("Sending…")
    box(poland).fill("Second, half writ")
    held[0].continue_()
    all_is_sent(poland)
    expect(box(poland)).to_have_value("Second, half writ")

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    poland.page.unroute("**/press")
    poland.context.route("**/press", lose_the_reply)
    write(poland, "Second")
    write(poland, "Third")
    box(poland).fill("Fourth, half writ")
    poland.page.reload()
    expect(box(poland)).to_have_value("Fourth, half writ")
    other_tab = visit(at(game, "PO", "PO,UK"), beside=poland)
    other_tab.sees("Sending when there is a connection")
    other_tab.shoot("sending")
    poland.context.unroute_all(behavior="wait")
    for tab in (poland, other_tab):
        tab.poll()
    for tab in (poland, other_tab):
        all_is_sent(tab)
        expect(tab.page.locator(".message pre")).to_have_text(["First", "Second", "Third"])
    assert texts(game, "UK") == ["First", "Second", "Third"]

    other_tab.page.close()
    poland.context.set_offline(True)
    write(poland, "Too late")
    game.call("GM", "PUT", "/gm/settings", {"press": False})
    poland.context.set_offline(False)
    poland.sees("Not sent: press is switched off")
    poland.shoot("refused")
    poland.audit()
    poland.press("Edit")
    expect(box(poland)).to_have_value("Too late")


def test_a_long_conversation_keeps_its_place_and_can_be_searched(visit, server):
    game = server.create()  # with no bots nobody is dislodged, so Autumn follows Spring
    for number in range(1, 46):
        send(game, "PO" if number % 3 else "UK", f"Offer {number} of the Baltic", ["PO", "UK"])
        if number == 42:
            game.gm("judge", phase="S1992M")
    game.call("UK", "PUT", "/press/seen", {"seen": 45})
    ukraine = visit(at(game, "UK", "PO,UK"))
    messages, log = ukraine.page.locator(".message"), ukraine.page.get_by_role("log")
    expect(messages).to_have_count(40)
    expect(messages.last).to_be_in_viewport()
    expect(log.get_by_role("heading")).to_have_text(["Spring 1992", "Autumn 1992"])

    log.evaluate("log => log.scrollTop = 0")
    sixth = ukraine.page.locator('[data-id="6"]')
    place = sixth.bounding_box()["y"]
    ukraine.press("Earlier messages")
    expect(messages).to_have_count(45)
    with ukraine.page.expect_request("**/press?*after=45"):
        send(game, "PO", "Are you there?", ["UK"])
        ukraine.poll()
    expect(messages).to_have_count(46)
    assert abs(sixth.bounding_box()["y"] - place) <= 1
    assert unread(game, "UK") == {"PO,UK": 1}
    ukraine.press("1 new message ↓")
    expect(ukraine.page.locator('[data-tab="press"] .count')).to_have_count(0)
    ukraine.shoot("conversation")

    ukraine.press("More map")
    ukraine.press("More map")
    send(game, "PO", "Behind the map", ["UK"])
    ukraine.poll()
    expect(messages).to_have_count(47)
    assert unread(game, "UK") == {"PO,UK": 1}

    ukraine.open("press")
    ukraine.page.reload()
    ukraine.page.get_by_label("Search the press").fill("OFFER 2 of")
    expect(ukraine.page.locator("mark").last).to_have_text("Offer 2 of")
    ukraine.shoot("search")
    ukraine.press("Offer 2 of", exact=False)
    expect(ukraine.page.locator('[data-id="2"]')).to_be_in_viewport()


def saved(game, power):
    return game.call(power, "GET")["you"]["powers"][power]["text"].splitlines()


def test_a_proposal_is_tapped_then_seen_drawn_and_taken_without_the_sender_knowing(visit, server):
    game = server.create()
    game.order("PO", "A War - Ols")
    game.order("UK", "A Kyv H\nF Sev H", ready=True)
    poland = visit(at(game, "PO", "PO,UK"))
    box(poland).fill("Shall we?")
    poland.press("Propose")
    expect(poland.page.locator(".map:visible .lit").first).to_be_attached()
    poland.shoot("proposing")
    poland.audit()
    for place in ("War", "Poz"):
        poland.tap(place)
    poland.tap("Kyv")
    poland.press("Lviv")
    poland.tap("Aus")
    poland.press("Hold")
    poland.press("Attach")
    expect(poland.button("Remove the proposal")).to_be_visible()
    poland.page.reload()
    poland.sees("Army in Kyiv moves to Lviv")
    poland.shoot("attached")
    poland.audit()
    poland.press("Send")
    all_is_sent(poland)
    assert saved(game, "PO") == ["A War - Ols"]

    def all_that_poland_is_told():
        return {**game.call("PO", "GET"), "now": None}, game.call("PO", "GET", "/press/conversations")

    told = all_that_poland_is_told()
    ukraine = visit(at(game, "UK", "PO,UK"))
    ukraine.sees("In place of your A Kyv H")
    ukraine.shoot("proposal")
    ukraine.audit()
    ukraine.press("Show on the map")
    ukraine.page.reload()
    expect(ukraine.page.locator("#board .overlay > *").first).to_be_attached()
    ukraine.shoot("drawn")
    ukraine.audit()
    ukraine.context.set_offline(True)
    ukraine.press("Take my part")
    ukraine.sees("Not saved yet")
    ukraine.context.set_offline(False)
    expect(ukraine.page.get_by_text("In your orders", exact=True)).to_have_count(2)
    ukraine.shoot("taken")
    assert sorted(saved(game, "UK")) == ["1: A Aus H", "A Kyv - Lvi", "F Sev H"]
    assert all_that_poland_is_told() == told

    ukraine.press("Back to the conversation")
    game.gm("judge", phase="S1992M")
    ukraine.poll()
    expect(ukraine.button("Show on the map")).to_have_count(0)
    ukraine.sees("Proposal for Spring 1992")


def test_only_what_is_ticked_leaves_the_sandbox_and_a_stale_proposal_is_not_sent(visit, server):
    game = server.create()
    game.order("PO", "A War - Ols  # then stab\n1: A Aus - Svn")
    poland = visit(at(game, "PO", "PO,UK"))

    def attach_the_vote():
        poland.press("Propose")
        poland.press("Pick from the sandbox")
        poland.sees("Army in Warsaw moves to Olsztyn")
        poland.page.get_by_label("Army in Austria").check()
        poland.shoot("picking")
        poland.audit()
        poland.press("Attach")

    attach_the_vote()
    poland.press("Send")
    all_is_sent(poland)
    (message,) = game.call("UK", "GET", "/press")
    assert {power: [line["order"] for line in lines] for power, lines in message["proposal"].items()} == {
        "PO": ["1: A Aus - Svn"]
    }

    attach_the_vote()
    box(poland).fill("Once more")
    game.gm("judge", phase="S1992M")
    poland.poll()
    poland.sees("This proposal's phase is over")
    expect(poland.button("Send")).to_be_disabled()
    poland.press("Remove the proposal")
    expect(box(poland)).to_have_value("Once more")
    poland.press("Send")
    all_is_sent(poland)
    last = game.call("UK", "GET", "/press")[-1]
    assert (last["text"], last["proposal"]) == ("Once more", None)


def test_a_taken_vote_that_the_reader_cannot_afford_shows_as_void(visit, server):
    game = server.create()
    game.order("PO", "2: A Aus - Svn")
    send(game, "UK", "Add yours", ["PO"], proposal={"PO": "2: A Hun - Lvi"})
    poland = visit(at(game, "PO", "PO,UK"), "desk")
    poland.button("Take my part").press("Enter")
    poland.sees("In your orders. This is void: you have only 2 DP")
    expect(poland.button("Show on the map")).to_be_focused()
    poland.shoot("void")


def test_a_bot_is_known_before_one_writes_to_it(visit, server):
    poland = visit(link(server.create(["PO", "UK"]), "PO"))
    poland.open("press")
    expect(poland.page.locator('[data-with="PO,UK"]')).to_have_text("Ukraine")
    poland.shoot("press with bots")
    poland.press("Ethiopia A bot, which answers proposals")  # too far away to write first
    poland.sees("A bot plays Ethiopia")
