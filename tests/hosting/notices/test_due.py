"""What a notice says is due from its reader, by when, and where it leads."""

from datetime import UTC, datetime

import pytest

from raspad.hosting.game import log
from raspad.hosting.notices.due import Due, Role, Task
from raspad.hosting.notices.due_words import due_in_words, in_zone
from tests.support.hosting import HOUR
from tests.support.notified import SITE, bodies, judge

NOTHING_DUE = Due(Role.PLAYER, "Spring", {}, 0, False, False, False, 18, False, False, None, False)
MOVES = {"tasks": {Task.MOVES: 1}, "orders_missing": True}
PAUSED = {"by": None, "is_paused": True}


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        ({}, "Nothing is due from you. The deadline for Spring is <18>."),
        ({"by": None}, "Nothing is due from you. There is no deadline for Spring."),
        (PAUSED, "Nothing is due from you. The game is paused, with no end set."),
        ({"tasks": {Task.VOTES: 1}}, "You have DP votes to order, and Ready to press by <18>."),
        ({"tasks": {Task.VOTES: 1}, "role": Role.ABSENT}, "You are counted absent. To come back, press Ready by <18>."),
        ({"tasks": {Task.BUILD: 2, Task.EMBASSY: 1}}, "You have 2 builds and an embassy to order by <18>."),
        ({**MOVES, "questions": 2}, "You have moves to order, and 2 questions about your orders to answer by <18>."),
        ({**MOVES, "by": None}, "You have moves to order, with no deadline."),
        ({**MOVES, "is_overdue": True}, "You have moves to order by <18>, when grace ends."),
        ({**MOVES, "is_overdue": True, "by": None}, "You have moves to order now."),
        ({**MOVES, **PAUSED}, "You have moves to order; the game is paused, with no end set."),
        ({**MOVES, **PAUSED, "resumes_at": 9}, "You have moves to order; the game is paused until <9>."),
        ({**MOVES, "is_locked": True}, "Nothing is due from you while the orders are locked."),
        ({**MOVES, "role": Role.ABSENT}, "You are counted absent. To come back, order moves by <18>."),
        ({"role": Role.GM}, "No orders are missing. The deadline for Spring is <18>."),
    ],
)
def test_each_state_has_its_words_and_the_channel_writes_the_time(facts, words):
    assert due_in_words(NOTHING_DUE._replace(**facts), "<{}>".format) == words


@pytest.mark.parametrize(
    ("zone", "named", "days", "words"),
    [
        ("Europe/Warsaw", False, 0, "Thu 18:00"),
        ("Europe/Warsaw", False, 6, "Wed 17:00"),  # winter time has begun
        ("Europe/Warsaw", False, 7, "Thu 29 Oct 17:00"),
        ("America/New_York", True, 0, "Thu 12:00 America/New York time"),
        ("Asia/Tokyo", False, 0, "Fri 01:00"),
    ],
)
def test_a_time_can_mean_only_one_moment(zone, named, days, words):
    moment = datetime(2026, 10, 22, 16, tzinfo=UTC).timestamp()
    assert in_zone(zone, moment - HOUR, named=named)(moment + days * 24 * HOUR) == words


def test_a_dislodged_player_is_told_to_retreat_and_then_to_disband(site):
    game = site.create(variant="classic", name="Test")
    game.gm("edit", edit="add Italy A Gal")
    game.gm("edit", edit="add Italy A Boh")
    austria = site.device(game, "Austria", zone="Europe/Warsaw")
    england = site.device(game, "England", zone="Etc/Unknown")
    site.confirmed_mail(game, "Austria", zone="Asia/Tokyo")
    game.order("Austria", "All hold")
    game.order("Italy", "A Gal - Vie\nA Boh S A Gal - Vie")
    judge(game)
    site.deliver()
    assert bodies(austria)[0].endswith(". You have a retreat to order by Tue 14:46.")
    assert bodies(england)[0].endswith(" due from you. The deadline for Spring 1901 retreats is Tue 13:46 UTC.")
    assert austria.shown[0]["url"] == f"{SITE}{game.made['public']}?panel=orders"
    assert england.shown[0]["url"].endswith("?panel=results")
    (mail,) = site.mailbox.mails
    assert mail["Subject"] == "Test: You have a retreat to order by Tue 22:46."
    assert austria.shown[0]["url"] in mail.get_content()
    game.order("Austria", "A Vie - Tyr")
    judge(game), judge(game)
    site.deliver()
    assert "You have a disband to order by" in bodies(austria)[-1]


@pytest.mark.slow
def test_what_is_due_is_worked_out_as_the_notice_leaves_and_is_never_cut(site):
    game = site.create(settings={"zone": "Europe/Warsaw"})
    done, late = site.device(game, "PO"), site.device(game, "UK")
    with site.host.writing(game.made["id"]) as hosted:
        log.write(hosted, log.EventKind.EDITED, "A long note. " * 99, by_gm=True)
    game.order("PO", "All hold")
    site.deliver()
    assert bodies(done)[0].endswith(" due from you. The deadline for Spring 1992 is Tue 14:46 Europe/Warsaw time.")
    assert bodies(late)[0].endswith("… You have moves to order by Tue 14:46 Europe/Warsaw time.")


@pytest.mark.slow
def test_a_resumption_gives_the_new_deadline(site):
    game = site.create()
    device = site.device(game, "PO", topics=["gm"], zone="UTC")
    game.gm("pause")
    site.deliver()
    site.now += 2 * HOUR
    game.gm("resume")
    site.deliver()
    paused, resumed = bodies(device)
    assert paused.endswith("You have moves to order; the game is paused, with no end set.")
    assert resumed.endswith("You have moves to order by Tue 15:46.")
