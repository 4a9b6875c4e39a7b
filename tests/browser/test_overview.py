"""The Game panel and the service worker, in a real browser. Push and mail go only to stand-ins on loopback."""

import json
import re
import socket
import threading
import time
from datetime import datetime
from zoneinfo import ZoneInfo

import httpx
import pytest
import segno
import uvicorn
from playwright.sync_api import expect

from raspad.hosting.game.links import hashed
from raspad.hosting.host import Host
from raspad.hosting.notice_config import NoticeConfig, SmtpSecurity, SmtpServer
from raspad.web.app import create_app
from tests.support.browsing import AS_IF_INSTALLED, link
from tests.support.hosting import Site, database
from tests.support.notified import ANN, GOOGLE, SITE, channels, eventually
from tests.support.stand_ins import LOOPBACK, WEBHOOK, Answer, mail_server, web_services

# So that the browser never reaches a real push service. Each subscription is the next of those given.
PUSH_STUB = """(unused => {
  let present = null;
  PushManager.prototype.getSubscription = async () => present;
  PushManager.prototype.subscribe = async options => {
    const data = present?.toJSON() ?? unused.shift();
    const unsubscribe = async () => { present = null; };
    return present = {endpoint: data.endpoint, options, toJSON: () => data, unsubscribe};
  };
})"""
# The same for the service worker. A test sets `self.present`, and `self.next` is what subscribing gives.
WORKER_PUSH_STUB = """() => {
  const options = {applicationServerKey: Uint8Array.of(4, 2).buffer};
  self.made = (data) => data && {options, toJSON: () => data};
  PushManager.prototype.getSubscription = async () => made(self.present);
  PushManager.prototype.subscribe = async ({applicationServerKey}) => {
    if (applicationServerKey.join() !== "4,2") throw new Error("not the server's key");
    return made(self.present = self.next);
  };
}"""
CHANGE_SUBSCRIPTION = """(old) => new Promise(resolve => {
  const event = Object.assign(new Event("pushsubscriptionchange"), {oldSubscription: made(old), waitUntil: resolve});
  dispatchEvent(event);
}).then(() => "followed", () => "failed")"""
DARK_SQUARES = """(svg) => {
  const [size, dark] = [svg.viewBox.baseVal.width, svg.querySelector("path")];
  const line = (make) => Array.from({length: size}, (_, index) => make(index));
  return line(y => line(x => Number(dark.isPointInFill(new DOMPoint(x + 0.5, y + 0.5)))));
}"""
KEPT = """async () => {
  const opened = await Promise.all((await caches.keys()).map(name => caches.open(name)));
  const replies = (await Promise.all(opened.map(cache => cache.matchAll()))).flat();
  return Promise.all(replies.map(reply => reply.text()));
}"""
NOTE_WHEN_SHOWN = """() => {
  const show = registration.showNotification.bind(registration);
  registration.showNotification = (...given) => show(...given).then(() => { self.hasShown = true; });
}"""
SHOWN = """async () => {
  const notices = await (await navigator.serviceWorker.ready).getNotifications();
  return notices.map(({title, body, tag, data}) => ({title, body, tag, url: data.url}));
}"""
# A browser lets only a real tap on a notice open or focus a window, so this notes what the worker would do.
TAP_A_NOTICE = """async (url) => {
  let done;
  clients.openWindow = async (address) => { done = ["open", address]; };
  WindowClient.prototype.focus = async function () { done = ["focus", this.url]; };
  const tap = Object.assign(new Event("notificationclick"), {notification: {data: {url}, close() {}}});
  await new Promise(resolve => dispatchEvent(Object.assign(tap, {waitUntil: resolve})));
  return done;
}"""


@pytest.fixture
def server(tmp_path, request):
    """In this process, since no option of `raspad serve` can send its pushes to a stand-in."""
    has_mail = getattr(request, "param", True)
    with web_services() as services, mail_server() as mailbox, socket.create_server((LOOPBACK, 0)) as listener:
        smtp = SmtpServer(LOOPBACK, mailbox.port, "judge@raspad.test", SmtpSecurity.NONE) if has_mail else None
        host = Host(tmp_path, time.time, NoticeConfig(SITE, smtp, transport=services.transport))
        admin = host.new_admin_secret()
        running = uvicorn.Server(uvicorn.Config(create_app(host), log_config=None, timeout_graceful_shutdown=1))
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        url = f"http://{LOOPBACK}:{listener.getsockname()[1]}"
        try:
            with httpx.Client(base_url=url, timeout=30, trust_env=False) as client:
                site = Site(client, admin, tmp_path)
                site.url, site.services, site.mailbox = url, services, mailbox
                yield site
        finally:
            running.should_exit = True
            thread.join()


def at(game, who, part=""):
    return link(game, who).replace("#", f"?panel=overview&part={part}#")


def look(person, name):
    person.audit()
    person.shoot(name)
    person.page.emulate_media(color_scheme="dark")
    person.shoot(f"{name}, dark")


def test_the_standings_light_a_power_and_take_a_draw_vote(visit, server):
    game = server.create(["PO", "UK"])
    game.tokens["UK"] = game.call("GM", "POST", "/gm/seats/UK", {"name": "<b>Ann</b>"})["link"].partition("#")[2]
    poland = visit(at(game, "PO"))
    rows = poland.page.locator(".standings tbody tr")
    expect(rows.filter(has_text="Pakistan").locator("td")).to_have_text("6 3 3 2 2 0 0 2".split())
    expect(poland.page.locator("th.favor")).to_have_text(["NATO", "US Navy", "Israel", "India", "Russia"])
    poland.sees("VP of 27")
    expect(rows.filter(has_text="Egypt")).to_contain_text("bot")
    expect(rows.filter(has_text="Ukraine")).to_contain_text("<b>Ann</b>")

    game.order("PO", "A War - Lvi")
    game.gm("judge", phase="S1992M")
    poland.poll()
    expect(poland.page.locator("#title")).to_contain_text("Autumn 1992")
    poland.open("overview")
    expect(rows.filter(has_text="Ukraine")).to_contain_text("missed 1 turn")
    poland.press("Poland you")
    poland.sees("Poland: 2 units, 2 centres")
    assert poland.lit() == {"Gda", "War", "Lvi"}
    look(poland, "standings")

    poland.press("Vote for a draw")
    poland.press("Cancel")
    assert game.call("GM", "GET", "/gm/orders")["draw"] == []
    poland.press("Vote for a draw")
    poland.confirm("Vote for a draw")
    poland.sees("You are voting for a draw")
    poland.shoot("draw")
    assert game.call("GM", "GET", "/gm/orders")["draw"] == ["PO"]
    poland.press("Take my vote back")
    poland.sees("You are playing on")
    assert game.call("GM", "GET", "/gm/orders")["draw"] == []


def test_the_focus_stays_with_a_player_at_the_keyboard(visit, server):
    game = server.create(["PO", "UK"])
    poland = visit(at(game, "PO"), "desk")
    keyboard = poland.page.keyboard
    poland.button("Poland you").press("Enter")
    poland.sees("Poland: 2 units, 2 centres")
    expect(poland.button("Poland you")).to_be_focused()
    keyboard.press("Escape")
    poland.does_not_see("Poland: 2 units, 2 centres")

    poland.button("Vote for a draw").press("Enter")
    poland.sees("Vote for a draw?")
    poland.button("Vote for a draw").press("Enter")
    expect(poland.button("Take my vote back")).to_be_focused()

    poland.button("My link").press("Enter")
    poland.sees("My private link")
    expect(poland.button("My link")).to_be_focused()
    keyboard.press("Tab")
    keyboard.press("Enter")
    expect(poland.button("Hide my link")).to_be_focused()


@pytest.mark.parametrize("server", [False], indirect=True, ids=["no mail"])
def test_a_spectator_starts_here_and_reads_the_rules(visit, server):
    game = server.create(variant="classic", settings={"movement_minutes": 2880, "retreat_minutes": 90})
    spectator = visit(game.made["public"], "desk")
    spectator.press("Russia")
    assert spectator.lit() == {"Mos", "Sev", "StP", "War"}
    spectator.does_not_see(re.compile("Favor with|Vote for a draw|Notices"))
    spectator.shoot("classic")
    spectator.press("About")
    spectator.sees("Moves: 48 hours. Retreats: 1 hour 30 minutes. Winter: 24 hours.")
    spectator.sees("gets 1 hour of grace. Then their units hold")
    assert "<svg" in server.call(None, "GET", spectator.page.get_by_text("Map with legend").get_attribute("href"))

    schedule = {"zone": "America/New_York", "time": "19:00", "days": ["Mon", "Thu"]}
    game.call("GM", "PUT", "/gm/settings", {"schedule": schedule, "missed": "bot", "press_in_builds": False})
    spectator.poll()
    spectator.sees("Mon and Thu at 19:00, America/New York time. A turn gets at least 12 hours.")
    spectator.sees("Then a bot orders for them")
    spectator.sees("Open, except during builds")
    spectator.press("Lost your link?")
    spectator.sees("This server has no e-mail set up")

    gm = visit(at(game, "GM", "notices"))
    gm.sees("This server has no e-mail set up")


def test_about_gives_my_time_the_house_rules_the_legend_and_downloads(visit, server):
    game = server.create(rules={"victory": 25, "strict_disorder": True})
    poland = visit(at(game, "PO", "about"), timezone_id="Asia/Tokyo", locale="en-GB")
    due = datetime.fromtimestamp(game.call("PO", "GET")["deadline"], ZoneInfo("Asia/Tokyo"))
    poland.sees(f"{due:%H:%M}, your time (Asia/Tokyo)")
    poland.sees("Victory: 25.")
    poland.sees("Strict disorder: on.")
    poland.sees("Dissolution is by W. Alex Ronke (CC BY-SA 4.0).")
    expect(poland.page.locator(".legend li").filter(has_text="Wing").locator("svg > *")).not_to_have_count(0)
    look(poland, "about")
    for words, ending, start in [
        ("The board", "S1992M.svg", "<svg"),
        ("The Favor Map", "Favor.svg", "<svg"),
        ("The replay", ".html", "<!doctype html>"),
    ]:
        with poland.page.expect_download() as saving:
            poland.touch(poland.page.get_by_role("link", name=words))
        assert saving.value.suggested_filename.endswith(ending)
        assert saving.value.path().read_text(encoding="utf-8").startswith(start)
    poland.page.get_by_text("W. Alex Ronke").locator("visible=true").first.scroll_into_view_if_needed()
    poland.shoot("legend")
    game.gm("pause")
    poland.poll()
    poland.sees("The clock is paused")


def test_the_house_rules_do_not_give_away_the_coin_toss(server):
    game = server.create(variant="classic", rules={"players": 2})
    assert game.call(None, "GET", "/about")["house_rules"] == {"players": "2"}


def test_the_gm_sets_discord_up_and_mends_it(visit, server):
    game = server.create()
    gm = visit(at(game, "GM", "notices"))
    field = gm.page.get_by_label("Webhook URL")
    field.fill("https://raspad.test/not-a-webhook")
    gm.press("Post the game's news there")
    expect(gm.page.locator("#toast.bad")).to_contain_text("webhook")
    expect(field).to_have_value("https://raspad.test/not-a-webhook")
    field.fill(WEBHOOK)
    gm.press("Post the game's news there")
    expect(gm.button("Send a test")).to_be_focused()
    assert WEBHOOK not in gm.page.evaluate("JSON.stringify(localStorage)")
    gm.press("Send a test")
    eventually(lambda: server.services.posts)

    server.services.script["discord.com"].append(Answer(404))
    gm.press("Send a test")
    eventually(lambda: channels(game, "GM")[0]["stopped"])
    gm.poll()
    gm.sees("Stopped")
    look(gm, "discord")
    field.fill(WEBHOOK)
    gm.press("Post the game's news there")
    gm.sees("Send a test")
    assert [channel["stopped"] for channel in channels(game, "GM")] == [False]


def test_my_link_is_shown_only_when_asked_for_and_can_be_forgotten(visit, server):
    game = server.create()
    poland = visit(at(game, "PO", "link"), permissions=["clipboard-read", "clipboard-write"])
    page, secret, whole = poland.page, game.tokens["PO"], server.url + link(game, "PO")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    poland.sees("Anyone who has this link can play as you")
    assert secret not in page.content()

    poland.press("Show my link")
    poland.sees(whole)
    code = page.get_by_role("img", name="My link as a QR code")
    assert code.evaluate(DARK_SQUARES) == [list(row) for row in segno.make_qr(whole, error="m").matrix_iter()]
    look(poland, "link")
    expect(code.locator("rect")).to_have_css("fill", "rgb(255, 255, 255)")
    expect(code.locator("path")).to_have_css("fill", "rgb(0, 0, 0)")
    poland.press("Copy my link")
    poland.sees("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == whole
    poland.press("About")
    page.go_back()
    poland.sees("Show my link")
    assert secret not in page.content()
    assert asked and not any(secret in url for url in asked)

    poland.press("Notices")
    page.get_by_label("E-mail address").fill(ANN)
    assert ANN in page.evaluate("JSON.stringify(localStorage)")
    poland.press("My link")
    poland.press("Forget on this device")
    poland.press("Forget it")
    poland.sees("Lost your link?")
    left = page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert secret not in left
    assert ANN not in left
    game.call("PO", "POST", "/link-code", {"origin": "https://raspad.test/elsewhere#"}, status=422)


def test_a_joiner_confirms_an_address_and_later_gets_the_link_again(visit, server):
    game = server.create(["PO", "UK"], lobby=True)
    game.tokens["invite"] = game.made["invite"]["token"]
    game.tokens["Ann"] = game.call("invite", "POST", "/join", {"name": "Ann"})["token"]
    ann = visit(at(game, "Ann", "notices"))
    expect(ann.page.locator(".sections button")).to_have_text(["About", "Notices", "My link"])
    ann.page.get_by_label("E-mail address").fill(ANN)
    look(ann, "notices off")
    ann.press("Use this address")
    ann.sees("Not confirmed")
    expect(ann.button("Send it again")).to_be_focused()
    ann.shoot("not confirmed")
    mails = server.mailbox.mails
    eventually(lambda: mails)
    server.call(None, "POST", re.search(r"/mail/\S+/confirm", mails[0].get_content())[0])
    ann.poll()

    ann.slow_down(900)
    for topic in ("Game starts", "New press", "Turn judged"):
        ann.page.get_by_label(topic).uncheck()
    ann.shoot("slow ticks")
    ann.page.wait_for_event("response", lambda reply: reply.request.post_data == '{"topics":["deadline","gm","end"]}')
    assert channels(game, "Ann")[0]["topics"] == ["deadline", "gm", "end"]
    expect(ann.page.locator(".topics :checked")).to_have_count(3)

    game.gm("start")
    stranger = visit(game.made["public"])
    stranger.press("Lost your link?")
    stranger.page.get_by_label("E-mail address").fill(ANN)
    stranger.press("Send me my link again")
    stranger.sees("a mail is on its way")
    look(stranger, "lost link")
    sent = re.compile(rf"{game.made['public']}#(\S+)")
    eventually(lambda: sent.search(mails[-1].get_content()))
    game.tokens["again"] = sent.search(mails[-1].get_content())[1]
    assert game.call("again", "GET")["role"] == "player"


def test_push_is_turned_on_shown_mended_and_removed(visit, server):
    game = server.create()
    first, second = server.services.device(), server.services.device()
    poland = visit(at(game, "PO"), service_workers="allow", permissions=["notifications"], timezone_id="Asia/Tokyo")
    page = poland.page
    page.evaluate(f"{PUSH_STUB}({json.dumps([first.subscription, second.subscription])})")
    poland.press("Notices")
    poland.press("Turn on for this device")
    expect(poland.button("Send a test")).to_be_focused()
    poland.press("Send a test")
    eventually(lambda: first.shown)
    with database(server.folder) as db:
        assert db.execute("SELECT zone FROM channels WHERE address = ?", (first.endpoint,)).fetchone() == (
            "Asia/Tokyo",
        )

    browser = poland.context.new_cdp_session(page)
    workers = []
    browser.on("ServiceWorker.workerRegistrationUpdated", lambda update: workers.extend(update["registrations"]))
    browser.send("ServiceWorker.enable")
    eventually(lambda: page.evaluate("true") and workers)
    push = {"origin": server.url, "registrationId": workers[0]["registrationId"], "data": json.dumps(first.shown[0])}
    [worker] = poland.context.service_workers
    eventually(lambda: worker.evaluate("registration.active?.state === 'activated'"))
    worker.evaluate(NOTE_WHEN_SHOWN)
    browser.send("ServiceWorker.deliverPushMessage", push)
    eventually(
        lambda: worker.evaluate("self.hasShown")
    )  # Chromium may drop a notice that is listed while it is opening
    assert page.evaluate(SHOWN) == first.shown

    server.services.script[GOOGLE].append(Answer(410))
    poland.press("Send a test")
    eventually(lambda: channels(game, "PO")[0]["stopped"])
    poland.poll()
    poland.sees("Stopped")
    expect(page.locator('[data-tab="overview"] .count')).to_have_text("1")
    look(poland, "stopped")
    poland.press("Set up again")
    poland.press("Send a test")
    eventually(lambda: second.shown)
    assert len(channels(game, "PO")) == 1
    poland.poll()
    expect(page.locator("#overview .count")).to_have_count(0)
    look(poland, "notices on")
    poland.press("Remove")
    poland.sees("Turn on for this device")
    assert channels(game, "PO") == []


def test_the_worker_follows_a_changed_subscription(visit, server):
    game = server.create()
    first, second, third, fourth, fifth = (server.services.device().subscription for _ in range(5))
    game.call("PO", "POST", "/notices/push", {"subscription": first})
    poland = visit(at(game, "PO"), service_workers="allow")
    eventually(lambda: poland.page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    [worker] = poland.context.service_workers
    worker.evaluate(WORKER_PUSH_STUB)

    def browser_has(**subscriptions):
        worker.evaluate("(values) => { Object.assign(self, values); }", subscriptions)

    def server_has(subscription):
        return [channel["endpoint_hash"] for channel in channels(game, "PO")] == [hashed(subscription["endpoint"])]

    browser_has(present=second)
    assert worker.evaluate(CHANGE_SUBSCRIPTION, first) == "followed"
    assert server_has(second)

    browser_has(present=None, next=third)  # the event names neither subscription
    assert worker.evaluate(CHANGE_SUBSCRIPTION, None) == "followed"
    assert server_has(third)

    worker.evaluate("() => { self.realFetch = fetch; self.fetch = () => Promise.reject(new TypeError('offline')); }")
    browser_has(present=fourth)
    assert worker.evaluate(CHANGE_SUBSCRIPTION, third) == "failed"
    worker.evaluate("() => { self.fetch = realFetch; }")
    browser_has(present=fifth)  # with no event
    poland.page.reload()
    eventually(lambda: poland.page.evaluate("true") and server_has(fifth))
    eventually(lambda: [json.loads(kept)["subscription"] for kept in poland.page.evaluate(KEPT)] == [fifth])


def test_a_tapped_notice_leads_to_its_game_on_this_site(visit, server):
    game = server.create()
    poland = visit(at(game, "PO"), service_workers="allow")
    eventually(lambda: poland.page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    [worker] = poland.context.service_workers
    action, address = worker.evaluate(TAP_A_NOTICE, SITE + game.made["public"])
    assert (action, address.partition("?")[0]) == ("focus", server.url + game.made["public"])
    assert worker.evaluate(TAP_A_NOTICE, f"{SITE}/games/another") == ["open", f"{server.url}/games/another"]
    assert worker.evaluate(TAP_A_NOTICE, "/games/a?panel=orders") == ["open", f"{server.url}/games/a?panel=orders"]
    expect(poland.page.locator('[data-tab="press"]')).to_be_visible()
    worker.evaluate(TAP_A_NOTICE, f"{SITE}{game.made['public']}?panel=press")
    expect(poland.page.locator('[data-tab="press"]')).to_have_attribute("aria-current", "true")


def test_a_page_opened_offline_says_so_and_comes_back_by_itself(visit, server):
    game = server.create()
    poland = visit(at(game, "PO"), service_workers="allow")
    page = poland.page
    poland.sees("VP of 27")
    eventually(lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    poland.context.set_offline(True)
    page.reload()
    poland.sees("Any orders that have not been sent are kept on this device")
    look(poland, "offline")
    poland.context.set_offline(False)
    poland.sees("You are playing on")
    assert page.evaluate(KEPT) == []


def test_an_installed_page_keeps_the_public_board_and_nothing_else(visit, server):
    game = server.create(["PO", "UK"])
    game.call("GM", "PUT", "/name", {"name": "<b>Zoë's</b>"})
    poland = visit(at(game, "PO", "link"), service_workers="allow")
    page = poland.page
    poland.sees("Show my link")
    eventually(lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    page.add_init_script(AS_IF_INSTALLED)
    page.reload()
    eventually(lambda: page.evaluate(KEPT))
    game.order("PO", "A War - Lvi")
    game.gm("judge", phase="S1992M")
    public = game.call(None, "GET", "/phases/now/board.svg")
    poland.poll()
    eventually(lambda: page.evaluate(KEPT) == [public])

    poland.context.set_offline(True)
    for address in ("/", at(game, "PO", "link")):
        page.goto(server.url + address)
        poland.sees("<b>Zoë's</b>, Autumn 1992")
        expect(page.get_by_role("img")).not_to_have_js_property("naturalWidth", 0)
    look(poland, "offline board")
    poland.context.set_offline(False)
    poland.press("Forget on this device")
    poland.press("Forget it")
    poland.sees("Lost your link?")
    assert page.evaluate(KEPT) == []


def test_forgetting_a_game_on_the_front_page_stops_only_this_devices_notices_and_drops_its_board(visit, server):
    game = server.create(["PO", "UK"], name="League")
    here, elsewhere = server.services.device(GOOGLE), server.services.device(GOOGLE)
    for label, device in (("Here", here), ("Elsewhere", elsewhere)):
        game.call("PO", "POST", "/notices/push", {"subscription": device.subscription, "label": label})
    poland = visit("/", service_workers="allow")
    page = poland.page
    eventually(lambda: page.evaluate("Boolean(navigator.serviceWorker.controller)"))
    page.add_init_script(AS_IF_INSTALLED)
    page.add_init_script(f"PushManager.prototype.getSubscription = async () => ({json.dumps(here.subscription)})")
    page.goto(server.url + link(game, "PO"))
    eventually(lambda: page.evaluate(KEPT))

    page.goto(server.url)
    poland.press("Forget League on this device")
    poland.press("Forget")
    eventually(lambda: page.evaluate(KEPT) == [])
    assert [channel["label"] for channel in game.call("PO", "GET", "/notices")["channels"]] == ["Elsewhere"]
