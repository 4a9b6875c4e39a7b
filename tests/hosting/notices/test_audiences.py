"""Who is told of an absence, grace, a break, a proposed ending and a lost seat."""

from dataclasses import replace

import pytest

from raspad.hosting.game import log, outbox
from raspad.hosting.game.log import EventKind
from raspad.hosting.lobby import handovers
from tests.support.hosting import HOUR
from tests.support.notified import ANN, GOOGLE, bodies, hook_up, judge
from tests.support.stand_ins import Answer


def make_absent(site, game, power):
    with site.host.writing(game.made["id"]) as hosted:
        hosted.save_seat(replace(hosted.seats[power], is_absent=True))


def test_each_event_reaches_those_whom_it_concerns_whatever_their_topics(site):
    game = site.create()
    make_absent(site, game, "EG")
    devices = {who: site.device(game, who, topics=["end"]) for who in ("PO", "UK", "EG", "GM")}
    devices["follower"] = site.device(game, "RO")
    devices["silent"] = site.device(game, "PO", topics=[])
    hook_up(game)
    for kind, about, expected in [
        (EventKind.ABSENT, ["PO"], "PO GM"),
        (EventKind.RETURNED, ["PO"], "GM"),
        (EventKind.SEAT, ["PO"], "PO GM follower webhook"),
        (EventKind.DEADLINE, ["PO"], "PO GM follower"),
        (EventKind.BREAK, [], "PO UK GM follower webhook"),
        (EventKind.PROPOSED, ["EG"], "PO UK EG GM follower webhook"),
        (EventKind.PAUSED, [], "PO UK GM follower webhook"),
        (EventKind.PAUSED, ["EG"], "PO UK EG GM follower webhook"),
        (EventKind.RESUMED, [], "PO UK GM follower webhook"),
    ]:
        with site.host.writing(game.made["id"]) as hosted:
            log.write(hosted, kind, f"News of Poland: {kind}.", about=about)
        site.deliver()
        inboxes = {**{who: device.shown for who, device in devices.items()}, "webhook": site.services.posts}
        assert [who for who, inbox in inboxes.items() for _ in inbox] == expected.split(), kind
        if kind == EventKind.ABSENT:
            assert devices["GM"].shown[0]["url"].endswith("?panel=gm&part=seats")
        for inbox in inboxes.values():
            inbox.clear()


@pytest.mark.slow
def test_an_absent_player_is_not_reminded(site):
    game = site.create()
    absent, present = (site.device(game, who, topics=["deadline"]) for who in ("PO", "UK"))
    make_absent(site, game, "PO")
    site.deliver()
    site.deliver(after=20 * HOUR)
    assert present.shown and not absent.shown


@pytest.mark.slow
@pytest.mark.parametrize("failures", [0, 1])
def test_a_farewell_outlives_the_link_and_then_the_channels_go(site, failures):
    game = site.create(name="Test")
    old, silent = site.device(game, "PO", topics=["end"]), site.device(game, "PO", topics=[])
    site.confirmed_mail(game, "PO")
    judge(game)
    site.services.script[GOOGLE].extend([Answer(503)] * failures)
    with site.host.writing(game.made["id"]) as hosted:
        outbox.say_farewell(hosted, "PO", "You no longer play Poland.")
        handovers.replace_link(hosted, "PO")
    game.call(None, "POST", "/notices/link", {"address": ANN})
    site.deliver()
    game.gm("end")
    site.deliver(after=HOUR)
    assert bodies(old) == ["You no longer play Poland."] and not silent.shown
    assert [mail["Subject"] for mail in site.mailbox.mails] == ["Test: You no longer play Poland."]
    assert 'INSERT INTO "channels"' not in site.dump()
