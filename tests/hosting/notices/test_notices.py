"""Notices from the event to the stand-in: who is told what, and what happens when a service fails."""

import json
import re
import smtplib
from contextlib import closing
from unittest.mock import Mock

import pytest
from click.testing import CliRunner
from fastapi.testclient import TestClient

from raspad.cli.server.serve import serve
from raspad.hosting.game import log
from raspad.hosting.lobby import handovers, joiners
from raspad.hosting.notices import maps, reminders
from raspad.hosting.notices.dispatcher import Dispatcher
from tests.support.hosting import HOUR, Hosted
from tests.support.notified import ANN, GOOGLE, SITE, NoticeSite, bodies, channels, eventually, hook_up, judge
from tests.support.stand_ins import DROP, HANG, WEBHOOK, Answer

MOZILLA, DISCORD = "updates.push.services.mozilla.com", "discord.com"
APPLE = "web.push.apple.com"
MINUTE = 60
REAL_DRAW = maps.draw


@pytest.fixture
def game(site):
    return site.create(name="Test")


# Who is told what


def test_each_device_hears_of_its_own_topics(site, game):
    phone, laptop = site.device(game, "PO"), site.device(game, "PO", MOZILLA, topics=["end"])
    referee = site.device(game, "GM", topics=["gm"])
    judge(game)
    game.gm("edit", edit="remove Aus")
    game.gm("end")
    site.deliver()
    assert [message["tag"].partition("-")[2] for message in phone.shown] == ["judged", "gm", "end"]
    assert phone.shown[0]["title"] == "Test"
    assert phone.shown[0]["url"] == SITE + game.made["public"]
    assert bodies(laptop) == bodies(phone)[-1:]
    assert not referee.shown
    assert phone.server_key == game.call(None, "GET", "/notices")["push_key"]


def test_a_channel_is_its_owners_alone(site, game):
    path = f"/notices/channels/{site.device(game, 'PO').id}"
    for other in ("UK", "GM"):
        assert channels(game, other) == []
        game.call(other, "PUT", path, {"topics": []}, status=404)
        game.call(other, "POST", f"{path}/test", status=404)
        game.call(other, "DELETE", path, status=404)
    assert game.call("PO", "PUT", path, {"topics": ["press"]})["topics"] == ["press"]
    game.call("PO", "DELETE", path)
    assert channels(game, "PO") == []


def test_devices_are_limited_and_one_that_subscribes_again_is_not_doubled(site, game):
    devices = [site.device(game, "PO") for _ in range(10)]
    again = game.call("PO", "POST", "/notices/push", {"subscription": devices[0].subscription, "label": "Phone"})
    assert (again["id"], again["label"]) == (devices[0].id, "Phone")
    game.call("PO", "POST", "/notices/push", {"subscription": site.services.device().subscription}, status=409)


def test_an_unlisted_host_is_never_stored(site, game):
    subscription = site.services.device("other.test").subscription
    game.call("PO", "POST", "/notices/push", {"subscription": subscription}, status=400)
    game.call("GM", "PUT", "/gm/discord", {"url": "https://other.test/api/webhooks/1/a"}, status=400)
    assert "other.test" not in site.dump()


def test_press_is_gathered_and_tells_neither_text_nor_sender(site, game):
    sender, reader, prompt, outsider = (site.device(game, power) for power in ("PO", "UK", "RO", "GM"))
    hook_up(game)
    for _ in range(3):
        game.call("PO", "POST", "/press", {"text": "Between us", "to": ["UK", "RO"]})
        site.deliver(after=5)
    game.call("RO", "PUT", "/press/seen", {"seen": 3})
    site.deliver(after=MINUTE)
    assert bodies(reader) == ["There is new press for you. You have moves to order by Tue 13:46 UTC."]
    assert reader.shown[0]["url"].endswith("?panel=press")
    assert not (sender.shown or prompt.shown or outsider.shown or site.posted)


def test_only_those_without_orders_are_reminded_and_only_once(site, game):
    late, done, referee = (site.device(game, who) for who in ("PO", "UK", "GM"))
    game.order("UK", "All hold")
    site.deliver()
    site.deliver(after=17 * HOUR)
    assert not late.shown
    site.deliver(after=HOUR)
    site.deliver(after=HOUR)
    assert bodies(late) == ["The deadline is near. You have moves to order by Tue 13:46 UTC."]
    assert bodies(referee) == [
        "The deadline is near. Orders are missing. The deadline for Spring 1992 is Tue 13:46 UTC."
    ]
    assert not done.shown


def test_only_its_author_is_reminded_of_an_open_question_and_no_line_is_quoted(site, game):
    asked, referee = (site.device(game, who, topics=["deadline"]) for who in ("PO", "GM"))
    for power in game.call("GM", "GET")["seats"]:
        game.order(power, "All hold")
    game.order("PO", "A Gda H\nWar - Blr or Poz")
    site.deliver()
    site.deliver(after=20 * HOUR)
    assert bodies(asked) == ["The deadline is near. You have a question about your orders to answer by Tue 13:46 UTC."]
    assert not referee.shown


def test_a_reminder_follows_the_deadline_and_waits_out_a_pause(site, game):
    late = site.device(game, "PO", topics=["deadline"])
    site.deliver()
    game.gm("pause")
    site.deliver(after=20 * HOUR)
    game.gm("resume")
    site.deliver()
    site.deliver(after=HOUR)
    assert not late.shown
    site.deliver(after=game.state["deadline"] - site.now - HOUR)
    assert len(late.shown) == 1


def test_nothing_that_others_are_sent_depends_on_a_secret(site):
    told = []
    for is_busy in (False, True):
        site.now = 1_000_000.0
        site.services.posts.clear()
        game = site.create(name="Test", people=["PO", "UK"])
        hook_up(game)
        rival = site.device(game, "UK")
        if is_busy:
            game.order("PO", "A War - Lvi\n1: A Aus - Hun", ready=True)
            game.call("PO", "PUT", "/draw", {"draw": True})
            game.call("PO", "POST", "/press", {"text": "Between us", "to": ["GM"]})
        site.deliver()
        site.deliver(after=20 * HOUR)
        told.append(json.dumps([site.posted, rival.shown]).replace(game.made["id"], ""))
    assert told[0] == told[1]
    assert "The deadline is near" in told[0] and "You have moves to order" in told[0]


def test_a_hand_over_ends_the_old_holders_channels(site, game):
    old, other = site.device(game, "PO"), site.device(game, "UK")
    site.confirmed_mail(game, "PO")
    judge(game)
    game.tokens["PO"] = game.call("GM", "POST", "/gm/seats/PO", {})["token"]
    game.call(None, "POST", "/notices/link", {"address": ANN})
    site.deliver()
    assert other.shown
    (farewell,) = bodies(old)
    assert farewell.startswith("You no longer play Poland")
    assert [mail["Subject"] for mail in site.mailbox.mails] == [f"Test: {farewell}"]
    assert not channels(game, "PO")
    assert ANN not in site.dump()


def test_channels_follow_a_person_from_the_lobby_to_a_seat(site):
    lobby = site.create(lobby=True)
    lobby.tokens["invite"] = lobby.made["invite"]["token"]
    for name in ("Ann", "Bob"):
        lobby.tokens[name] = lobby.call("invite", "POST", "/join", {"name": name})["token"]
    ann, bob = (site.device(lobby, name, topics=["start", "judged"]) for name in ("Ann", "Bob"))
    lobby.call("invite", "POST", "/notices/push", {"subscription": bob.subscription}, status=401)
    site.confirmed_mail(lobby, "Ann")
    with site.host.writing(lobby.made["id"]) as hosted:
        joiners.remove(hosted, joiners.joiners(hosted)[-1].number)
    assert bob.endpoint not in site.dump()
    lobby.gm("start")
    judge(lobby)
    site.deliver()
    assert [message["tag"].partition("-")[2] for message in ann.shown] == ["start", "judged"]
    assert len(channels(lobby, "Ann")) == 2


@pytest.mark.parametrize("stays", [True, False])
def test_a_link_sent_again_in_the_lobby_lasts_as_long_as_the_first(site, stays):
    lobby = site.create(lobby=True)
    lobby.tokens["invite"] = lobby.made["invite"]["token"]
    lobby.tokens["Ann"] = lobby.call("invite", "POST", "/join", {"name": "Ann"})["token"]
    site.confirmed_mail(lobby, "Ann")
    lobby.call(None, "POST", "/notices/link", {"address": ANN})
    site.deliver()
    lobby.tokens["again"] = re.search(r"#(\S+)", site.mailbox.mails[0].get_content())[1]
    lobby.call("again", "PUT", "/wishes", {"prefer": ["UK"]})
    if stays:
        lobby.gm("start")
        assert lobby.call("again", "GET", "/orders/UK") == lobby.call("Ann", "GET", "/orders/UK")
    else:
        lobby.call("Ann", "DELETE", "/join")
        lobby.call("again", "GET", status=401)
        assert 'INSERT INTO "spare_links"' not in site.dump()


def test_a_finished_game_tells_of_no_deadline(site, game):
    device = site.device(game, "GM")
    game.call("GM", "PUT", "/gm/discord", {"url": WEBHOOK})
    site.deliver()
    game.gm("end")
    site.deliver()
    site.deliver(after=20 * HOUR)
    assert len(site.services.posts) == len(device.shown) == 1
    assert "The deadline for" not in site.posted


def test_lists_for_a_later_phase_do_not_put_off_a_reminder(site, game):
    device = site.device(game, "PO", topics=["deadline"])
    assert game.order("PO", "Retreats:\nA War: Lvi, disband")["saved"]
    site.deliver()
    site.deliver(after=20 * HOUR)
    assert bodies(device) == ["The deadline is near. You have moves to order by Tue 13:46 UTC."]


def test_deleting_a_game_leaves_nothing_of_it(site, game):
    site.confirmed_mail(game, "PO")
    device = site.device(game, "UK")
    game.call("GM", "PUT", "/gm/discord", {"url": WEBHOOK})
    game.call(None, "POST", "/notices/link", {"address": ANN})
    game.call("PO", "POST", "/press", {"text": "A private word", "to": ["UK"]})
    game.call("UK", "PUT", "/log/seen", {"seen": 1})
    site.deliver()
    game.order("PO", "A War - Poz"), game.gm("seats/YU/offer"), judge(game)
    game.call("GM", "PUT", "/archived", {"archived": True})
    game.call("GM", "DELETE")
    dump = site.dump()
    assert set(re.findall(r'INSERT INTO "(\w+)"', dump)) <= {"admin_links", "errands", "sqlite_sequence", "vapid_keys"}
    assert ANN not in dump and device.endpoint not in dump


def test_a_change_that_is_rolled_back_is_not_told(site, game):
    device = site.device(game, "PO")
    with pytest.raises(ZeroDivisionError), site.host.writing(game.made["id"]) as hosted:
        log.write(hosted, log.EventKind.EDITED, "Never happened.", by_gm=True)
        assert hosted.repository.notices.count_waiting() == 1
        raise ZeroDivisionError
    site.deliver()
    assert not device.shown


# Push


def test_apple_takes_every_kind_of_notice_under_one_token(site, game):
    phone = site.device(game, "PO", APPLE)
    with closing(Dispatcher(site.host, site.host.notice_config)) as dispatcher:
        game.call("PO", "POST", f"/notices/channels/{phone.id}/test")
        game.call("UK", "POST", "/press", {"text": "Hello", "to": ["PO"]})
        dispatcher.flush()
        site.now += 20 * HOUR
        dispatcher.flush()
        judge(game), judge(game), game.gm("extend", minutes=5), game.gm("end")
        dispatcher.flush()
    tags = [message["tag"].partition("-")[2] for message in phone.shown]
    assert tags == ["test", "press", "deadline", "judged", "judged", "gm", "end"]
    assert len(set(phone.topics)) == len(set(zip(tags, phone.topics, strict=True))) == len(set(tags))


def renew(site, old, new, status=204):
    site.call(None, "POST", "/api/push/renewal", {"old": old, "new": new}, status)


def test_a_changed_subscription_is_followed_in_every_game(site, game):
    old, new, rival = (
        site.device(game, "PO", topics=["judged"], label="Phone"),
        site.services.device(MOZILLA),
        site.device(game, "UK"),
    )
    other = site.create()
    other.call("GM", "POST", "/notices/push", {"subscription": old.subscription})
    old.has_ended = True
    judge(game)
    site.deliver()
    assert game.call("PO", "GET")["failing_channels"] == 1
    for _ in range(2):
        renew(site, old.subscription, new.subscription)
    assert "failing_channels" not in game.call("PO", "GET")
    (channel,) = channels(game, "PO")
    assert (channel["id"], channel["label"], channel["topics"]) == (old.id, "Phone", ["judged"])
    judge(game), judge(other)
    site.deliver()
    assert len(new.shown) == len(rival.shown) == 2
    assert old.endpoint not in site.dump()


def test_only_the_old_subscriptions_secret_moves_it_and_only_to_a_listed_host(site, game):
    old, new = site.device(game, "PO"), site.services.device()
    before = site.dump()
    renew(site, {**new.subscription, "endpoint": old.endpoint}, new.subscription)
    renew(site, old.subscription, site.services.device("other.test").subscription, status=400)
    renew(site, old.subscription, {**new.subscription, "keys": {"p256dh": "", "auth": ""}}, status=400)
    assert site.dump() == before


def test_a_device_that_was_already_set_up_again_is_not_doubled(site, game):
    old, new = site.device(game, "PO"), site.device(game, "PO")
    renew(site, old.subscription, new.subscription)
    assert [channel["id"] for channel in channels(game, "PO")] == [new.id]


def test_a_push_that_crosses_a_renewal_goes_to_the_new_subscription(site, game, monkeypatch):
    old, new = site.device(game, "PO"), site.services.device()
    old.has_ended = True
    answer = site.services.answer

    def renew_and_answer(*request):
        renew(site, old.subscription, new.subscription)
        return answer(*request)

    monkeypatch.setattr(site.services, "answer", renew_and_answer)
    judge(game)
    site.deliver()
    assert len(new.shown) == 1 and not channels(game, "PO")[0]["stopped"]


# Discord


def test_a_forums_webhook_stops_until_it_is_given_a_thread(site, game):
    site.services.is_forum = True
    hook_up(game)
    judge(game)
    site.deliver()
    (webhook,) = channels(game, "GM")
    assert webhook["stopped"] and "?thread_id=" in webhook["failure"]
    hook_up(game, url=f"{WEBHOOK}?thread_id=7")
    judge(game)
    site.deliver()
    assert site.posted


@pytest.mark.slow
def test_discord_gets_the_report_its_maps_and_the_deadline(site, monkeypatch):
    monkeypatch.setattr(maps, "draw", REAL_DRAW)
    game = site.create(name="@everyone <@123> **x")
    replies = [hook_up(game), channels(game, "GM"), game.call("GM", "GET"), game.call(None, "GET", "/log")]
    assert "secret_token" not in json.dumps(replies)
    game.order("PO", "A War - Lvi")
    judge(game)
    site.deliver()
    *pages, last = site.services.posts
    assert "A War - Lvi" in "".join(page.text for page in pages)
    assert list(last.files) == ["S1992M-board.png", "S1992M-favor.png"]
    assert all(png.startswith(b"\x89PNG") for png in last.files.values())
    assert f"<t:{int(game.state['deadline'])}:F>" in last.text
    assert "@everyone" not in site.posted and "<@123>" not in site.posted


def test_a_429_within_a_report_is_obeyed_and_repeats_nothing(site, game):
    hook_up(game)
    judge(game)
    with closing(Dispatcher(site.host, site.host.notice_config)) as dispatcher:
        dispatcher.dispatch()
        eventually(lambda: site.services.posts)
    site.services.script[DISCORD].append(Answer(429, body={"retry_after": 99.5}))
    site.deliver()
    site.deliver(after=99)
    assert len(site.services.calls) == 2
    site.deliver(after=1)
    texts = [post.text for post in site.services.posts]
    assert len(texts) == len(set(texts)) and site.services.posts[-1].files


def test_a_report_that_was_undone_does_not_go_out(site, game):
    hook_up(game, topics=["judged"])
    judge(game)
    game.order("PO", "A War - Lvi")
    judge(game)
    game.gm("undo", lock=False)
    game.order("PO", "A War - Blr")
    judge(game)
    site.deliver()
    assert site.posted.count("A War - Lvi") == site.posted.count("was A War - Lvi") == 1  # only as what changed
    assert site.posted.count("A War - Blr") == 2  # the order, and the note of the change
    assert site.posted.index("Spring 1992") < site.posted.index("took back") < site.posted.index("A War - Blr")


def test_maps_are_not_posted_if_the_turn_is_undone_while_they_are_drawn(site, game, monkeypatch):
    def draw_slowly(turn):
        game.gm("undo")
        return {"map.png": b"undone"}

    monkeypatch.setattr(maps, "draw", draw_slowly)
    hook_up(game)
    judge(game)
    site.deliver()
    assert "took back" in site.posted
    assert not any(post.files for post in site.services.posts)


# Failures


@pytest.mark.parametrize(("failures", "files"), [(1, ["map.png"]), (3, [])])
def test_maps_are_tried_again_but_not_for_ever(site, game, monkeypatch, failures, files):
    monkeypatch.setattr(maps, "draw", Mock(side_effect=[OSError] * failures + [{"map.png": b"drawn"}]))
    hook_up(game, topics=["judged"])
    judge(game)
    for _ in range(3):
        site.deliver(after=MINUTE)
    last = site.services.posts[-1]
    assert " is <t:" in last.text and list(last.files) == files


def test_a_failing_channel_backs_off_is_shown_to_its_owner_and_loses_nothing(site, game):
    device = site.device(game, "PO")
    site.services.script[GOOGLE].extend([Answer(503), DROP])
    judge(game)
    site.deliver()
    game.gm("end")
    site.deliver(after=14)
    assert len(site.services.calls) == 1
    assert channels(game, "PO")[0]["failure"] == "The push service answered 503"
    assert game.call("PO", "GET")["failing_channels"] == 1
    assert "failing_channels" not in game.call("GM", "GET")
    site.deliver(after=1)
    site.deliver(after=29)
    assert len(site.services.calls) == 2
    restarted = NoticeSite(site.folder, site.services, site.mailbox)
    restarted.deliver(after=HOUR)
    assert [message["tag"].partition("-")[2] for message in device.shown] == ["judged", "end"]
    assert Hosted(restarted, game.made).call("PO", "GET", "/notices")["channels"][0]["failure"] is None


def test_a_sent_notice_makes_pages_look_again_only_if_its_channel_was_failing(site, game):
    device = site.device(game, "PO")
    judge(game)
    reminders.keep_up(site.host)
    revision = site.host.revisions.of(game.made["id"])
    site.deliver()
    assert len(device.shown) == 1 and site.host.revisions.of(game.made["id"]) == revision
    site.services.script[GOOGLE].append(Answer(503))
    game.gm("end")
    of_other_games = site.host.revisions.of("another game")
    site.deliver()
    assert game.call("PO", "GET")["failing_channels"] == 1
    assert site.host.revisions.of("another game") == of_other_games
    site.deliver(after=HOUR)
    assert "failing_channels" not in game.call("PO", "GET")


def test_a_dead_address_is_never_called_again(site, game):
    site.device(game, "PO")
    hook_up(game)
    site.services.script[GOOGLE].append(Answer(410))
    site.services.script[DISCORD].append(Answer(404))
    for _ in range(2):
        judge(game)
        site.deliver(after=HOUR)
    assert sorted(site.services.calls) == [DISCORD, GOOGLE]
    assert channels(game, "PO")[0]["stopped"] and channels(game, "GM")[0]["stopped"]
    assert not hook_up(game)["stopped"]


def test_a_message_that_is_rejected_holds_up_no_other(site, game):
    device = site.device(game, "PO")
    site.services.script[GOOGLE].append(Answer(413))
    judge(game)
    game.gm("end")
    site.deliver()
    assert [message["tag"].partition("-")[2] for message in device.shown] == ["end"]


def test_a_channel_is_given_up_after_a_week(site, game):
    site.device(game, "PO")
    site.services.script[GOOGLE].extend([Answer(500)] * 20)
    game.gm("pause")
    for _ in range(12):
        site.deliver(after=24 * HOUR)
    assert len(site.services.calls) == 9
    assert "a week" in channels(game, "PO")[0]["failure"]


@pytest.mark.slow
def test_a_service_that_hangs_delays_no_game_and_no_other_service(site, game):
    stuck = [site.device(game, "PO") for _ in range(6)]
    sound = site.device(game, "UK", MOZILLA)
    site.services.script[GOOGLE].extend([HANG] * len(stuck))
    with TestClient(site.app):  # which runs the server's own threads
        judge(game)
        eventually(lambda: site.services.calls.count(GOOGLE) >= 4)
        judge(game)
        eventually(lambda: len(sound.shown) == 2)
        assert all(channel["failure"] is None for channel in channels(game, "PO"))  # each is still hanging
        site.services.release.set()


# E-mail


def test_an_address_hears_nothing_until_a_person_confirms_it(site):
    game = site.create(name="Buy pills")
    game.call("PO", "PUT", "/notices/mail", {"address": " Ann@Players.test "})
    site.deliver()
    link = site.link_in_last_mail("confirm")
    assert '<form method="post">' in site.call(None, "GET", link)
    judge(game)
    game.call(None, "POST", "/notices/link", {"address": ANN})
    site.deliver(after=HOUR)
    (request,) = site.mailbox.mails
    assert request.recipients == [ANN] and "pills" not in request["Subject"] + request.get_content()
    site.call(None, "POST", link)
    judge(game)
    site.deliver()
    assert site.mailbox.mails[1]["Subject"] == "Buy pills: You have 5 embassies to order by Tue 13:46 UTC."


def test_news_shares_a_mail_and_every_mail_can_stop_the_rest(site, game):
    site.confirmed_mail(game, "PO")
    for _ in range(3):
        game.gm("extend", minutes=5)
        site.deliver(after=10)
    assert len(site.mailbox.mails) == 1
    site.deliver(after=5 * MINUTE)
    assert site.mailbox.mails[1].get_content().count("The GM") == 2
    link = site.link_in_last_mail("stop")
    assert site.mailbox.mails[1]["List-Unsubscribe"] == f"<{SITE}{link}>"
    site.call(None, "GET", link)
    assert channels(game, "PO")
    for _ in range(2):
        assert site.client.post(link, data={"List-Unsubscribe": "One-Click"}).is_success
    judge(game)
    site.deliver(after=HOUR)
    assert len(site.mailbox.mails) == 2 and ANN not in site.dump()


@pytest.mark.parametrize("who", ["PO", "GM"])
def test_a_link_is_sent_again_and_the_reply_tells_nothing(site, game, who):
    site.confirmed_mail(game, who)
    replies = set()
    for address in (ANN, "bob@players.test") * 5:
        reply = site.client.post(f"{game.base}/notices/link", json={"address": address})
        replies.add((reply.status_code, reply.text))
        site.deliver()
    assert replies == {(204, "")}
    assert [mail.recipients for mail in site.mailbox.mails] == [[ANN]] * 3
    secret = re.search(rf"{SITE}{game.made['public']}#(\S+)", site.mailbox.mails[0].get_content())[1]
    assert site.call(secret, "GET", game.base) == game.call(who, "GET")
    assert site.call(secret, "GET", f"{game.base}/notices")["channels"][0]["label"] == ANN
    assert secret not in site.dump()


@pytest.mark.parametrize(
    ("who", "hand_over"),
    [
        ("PO", lambda hosted: handovers.replace_link(hosted, "PO")),
        ("PO", lambda hosted: handovers.give_to_person(hosted, "PO", "Bob")),
        ("PO", lambda hosted: handovers.give_to_bot(hosted, "PO")),
        ("GM", handovers.replace_gm_link),
    ],
    ids=["new link", "new player", "bot", "new GM link"],
)
@pytest.mark.slow
def test_a_mailed_link_dies_with_the_link_that_it_copies(site, game, who, hand_over):
    site.confirmed_mail(game, who)
    game.call(None, "POST", "/notices/link", {"address": ANN})
    site.deliver()
    game.tokens["mailed"] = re.search(r"#(\S+)", site.mailbox.mails[0].get_content())[1]
    game.call("mailed", "GET", "/orders/PO")
    with site.host.writing(game.made["id"]) as hosted:
        hand_over(hosted)
    game.call("mailed", "GET", status=401)


@pytest.mark.parametrize("command", ["MAIL", "RCPT", "DATA"])
@pytest.mark.parametrize("status", ["5.1.0", "5.1.7", "5.1.8"])
@pytest.mark.slow
def test_a_refused_sender_costs_a_player_nothing_however_long_it_lasts(site, game, caplog, command, status):
    site.confirmed_mail(game, "PO")
    site.mailbox.script[command].extend([f"550 {status} Sender address rejected"] * 10)
    game.gm("pause")
    for _ in range(10):
        site.deliver(after=24 * HOUR)
    assert "sender" in channels(game, "PO")[0]["failure"] and "sender" in caplog.text
    site.mailbox.script["RCPT"].append("450 4.2.0 Greylisted")
    for _ in range(2):
        site.deliver(after=HOUR)
    assert "paused" in site.mailbox.mails[0].get_content()


def test_a_mail_server_has_ten_minutes_to_accept_a_mail(site, game, monkeypatch):
    time_allowed = {}
    getreply = smtplib.SMTP.getreply

    def note_time_allowed(connection):
        seconds, (code, words) = connection.sock.gettimeout(), getreply(connection)
        time_allowed[words] = seconds
        return code, words

    monkeypatch.setattr(smtplib.SMTP, "getreply", note_time_allowed)
    site.confirmed_mail(game, "PO")
    assert time_allowed[b"Queued"] == 10 * MINUTE
    assert time_allowed[b"OK"] == time_allowed[b"Bye"] == 10


def test_a_slow_mail_server_does_not_keep_the_server_from_stopping(site, game, monkeypatch):
    monkeypatch.setattr("raspad.hosting.notices.dispatcher.WAIT_ON_CLOSING", 0)
    site.mailbox.script["DATA"].append(HANG)
    game.call("PO", "PUT", "/notices/mail", {"address": ANN})
    with closing(Dispatcher(site.host, site.host.notice_config)) as dispatcher:
        dispatcher.dispatch()
        eventually(lambda: site.mailbox.mails)
    site.deliver(after=MINUTE)
    first, retry = site.mailbox.mails  # had the stop waited for the answer, there would be no retry
    assert first["Message-ID"] == retry["Message-ID"]


def test_a_retry_keeps_its_message_id_unless_it_has_more_news(site, game):
    site.confirmed_mail(game, "PO")
    site.mailbox.script["DATA"].extend([DROP, DROP])
    game.gm("extend", minutes=5)
    site.deliver()
    site.deliver(after=MINUTE)
    for _ in range(2):
        game.gm("extend", minutes=5)
        site.deliver(after=10 * MINUTE)
    first, retry, longer, later = (mail["Message-ID"] for mail in site.mailbox.mails)
    assert first == retry and len({first, longer, later}) == 3


def test_a_mail_that_was_accepted_is_not_sent_again_for_a_bad_goodbye(site, game):
    site.mailbox.script["QUIT"].append("421 4.4.2 Timeout")
    game.call("PO", "PUT", "/notices/mail", {"address": ANN})
    site.deliver()
    site.deliver(after=HOUR)
    assert len(site.mailbox.mails) == 1


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("r&d@example.org", "r&d@example.org"),
        ("A=b/c#{d}~@example.org", "a=b/c#{d}~@example.org"),
        ("ann@Żubr.test", "ann@xn--ubr-22a.test"),
        ("ann@club.local", "ann@club.local"),
    ],
)
@pytest.mark.slow
def test_an_unusual_address_gets_its_mail(site, game, typed, address):
    site.confirmed_mail(game, "PO", typed)
    game.call(None, "POST", "/notices/link", {"address": typed})
    site.deliver()
    (mail,) = site.mailbox.mails
    assert mail.recipients == [mail["To"]] == [address]


def test_requests_to_confirm_are_limited_for_an_address_and_for_a_person(site, game):
    for power in ("PO", "UK", "RO", "EG", "ET"):
        game.call(power, "PUT", "/notices/mail", {"address": ANN})
    site.create().call("GM", "PUT", "/notices/mail", {"address": ANN}, status=409)
    for number in range(5):
        game.call("YU", "PUT", "/notices/mail", {"address": f"p{number}@players.test"})
    game.call("YU", "PUT", "/notices/mail", {"address": "bob@players.test"}, status=409)
    site.now += 24 * HOUR
    game.call("YU", "PUT", "/notices/mail", {"address": ANN})


def test_a_test_can_be_sent_so_often(site, game):
    device = site.device(game, "PO", topics=[])
    for _ in range(10):
        game.call("PO", "POST", f"/notices/channels/{device.id}/test")
        site.deliver()
    game.call("PO", "POST", f"/notices/channels/{device.id}/test", status=409)
    assert len(device.shown) == 10


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("--mail-from a@raspad.test", "needs --smtp-host"),
        ("--smtp-host 127.0.0.1", "needs --mail-from"),
        ("--smtp-host 127.0.0.1 --mail-from a@raspad.test", "needs --public-url"),
        ("--smtp-host 127.0.0.1 --mail-from a@raspad.test --smtp-user u", "RASPAD_SMTP_PASSWORD"),
        ("--public-url raspad.test", "a scheme and a host"),
    ],
)
def test_a_half_made_set_up_is_refused_at_the_start(tmp_path, options, complaint):
    arguments = ["--port", "0", "--data", str(tmp_path), *options.split()]
    result = CliRunner().invoke(serve, arguments, env={"RASPAD_SMTP_PASSWORD": None})
    assert complaint in str(result.exception)
