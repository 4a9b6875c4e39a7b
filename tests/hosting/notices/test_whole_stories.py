"""What people are told as a game on a turned clock goes through grace, absence, pauses and exile."""

import pytest

from tests.support.hosting import HOUR, database
from tests.support.notified import bodies, hook_up, judge

pytestmark = pytest.mark.slow


def past_the_first_turn(site, **settings):
    game = site.create(variant="classic", bots=["Austria", "Italy", "Russia", "Turkey"], settings=settings)
    for power in ("England", "France", "Germany"):
        game.order(power, "All hold")
    judge(game)
    return game


def until_deadline(site, game, and_then=0):
    site.deliver(after=game.state["deadline"] - site.now + and_then)


def test_grace_is_told_to_the_late_and_the_gm_alone(site):
    game = past_the_first_turn(site)
    late, prompt, gm = (site.device(game, who, topics=["gm"], zone="UTC") for who in ("England", "France", "GM"))
    hook_up(game)
    game.order("France", "All hold")
    until_deadline(site, game, 1)
    assert bodies(late) == ["The deadline has passed. You have moves to order by Tue 14:46, when grace ends."]
    assert bodies(gm) == ["The deadline has passed. Orders are missing. Grace ends Tue 14:46."]
    assert not (prompt.shown or site.posted)


def test_a_pause_for_silence_and_its_end_are_told_to_the_table_and_posted(site):
    game = past_the_first_turn(site, grace_minutes=0, wait_for_silent=True)
    england = site.device(game, "England", topics=["end"], zone="UTC")
    hook_up(game, topics=["gm"])
    until_deadline(site, game, 1)
    game.order("France", "All hold")
    site.deliver()
    paused, resumed = bodies(england)
    assert paused.endswith("You have moves to order; the game is paused until someone answers.")
    assert "resumed. You have moves to order by Wed" in resumed
    assert "nobody sent orders" in site.posted and "has resumed" in site.posted


def test_the_first_turns_wait_and_then_the_absence_are_told(site):
    game = site.create(people=["PO", "UK"], settings={"grace_minutes": 0, "wait_for_silent": True, "absent_after": 2})
    silent, gm = (site.device(game, who, topics=["end"], zone="UTC") for who in ("PO", "GM"))
    game.order("UK", "All hold")
    until_deadline(site, game, 1)
    until_deadline(site, game, 1)
    waiting, absent = bodies(silent)
    assert "You have moves to order by Wed" in waiting and "You are counted absent" in absent
    assert len(gm.shown) == 2 and gm.shown[1]["url"].endswith("part=seats")


def test_a_break_is_put_to_the_others_and_its_end_is_given_in_their_time(site):
    game = site.create(people=["PO", "UK"])
    device = site.device(game, "UK", topics=["end"], zone="Asia/Tokyo")
    for power in ("PO", "UK"):
        game.call(power, "PUT", "/break", {"until": site.now + 48 * HOUR})
        site.deliver()
    assert device.shown[0]["url"].endswith("?panel=overview")
    assert bodies(device)[-1].endswith("You have moves to order; the game is paused until Wed 22:46.")


def test_an_exile_is_told_of_its_votes_and_never_reminded(site):
    game = site.create()
    with site.host.reading(game.made["id"]) as hosted:
        owned = hosted.situation.centers_of("PO")
    game.gm("edit", edit="\n".join(f"owner {center} UK" for center in owned))
    exile = site.device(game, "PO", zone="UTC")
    game.gm("extend", minutes=60)
    site.deliver()
    site.deliver(after=23 * HOUR)
    (told,) = bodies(exile)
    assert told.endswith("Nothing is due from you. As an exile, you may cast your DP votes by Tue 14:46.")


def test_a_channel_and_a_reminder_stored_by_schema_2_still_work(site):
    game = site.create()
    device = site.device(game, "PO")
    with database(site.folder) as db:
        assert db.execute("SELECT zone, leaving FROM channels").fetchall() == [(None, 0)]  # as the migration leaves it
        queue = "INSERT INTO outbox (channel, about, text, phase, posts_sent, due) VALUES (?, ?, ?, ?, 0, 0)"
        db.executemany(queue, [(device.id, "deadline", "", "S1992M"), (device.id, "gm", "Old news.", None)])
    site.deliver()
    due = "You have moves to order by Tue 13:46 UTC."
    assert bodies(device) == [f"The deadline is near. {due}", f"Old news. {due}"]
