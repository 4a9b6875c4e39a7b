"""Grace is announced, and can be closed to those who were on time."""

import pytest

from raspad.hosting.game import outbox
from tests.support.hosting import LocalSite


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


def announcements(game):
    return [event["text"] for event in game.call(None, "GET", "/log") if event["kind"] == "grace"]


def test_grace_is_announced_once_for_each_deadline_and_the_log_names_nobody(site, monkeypatch):
    game = site.create(["PO", "UK"])
    game.order("UK", "All hold")
    told = []
    monkeypatch.setattr(outbox, "on_event", lambda hosted, event, about: told.append((event.kind, list(about))))
    for hours in (23.9, 0.2, 0.2):
        site.wait(hours)
    assert announcements(game) == ["The deadline has passed. Late players have grace until Tue 13 Jan 14:46, UTC time."]
    assert told == [("grace", ["PO"])]
    game.gm("extend", minutes=60)
    site.wait(1.1)
    assert len(announcements(game)) == 2


@pytest.mark.slow
@pytest.mark.parametrize(("text", "grace", "hours"), [("All hold", 60, 24.1), ("", 0, 24.1), ("", 60, 25.1)])
def test_no_grace_is_announced_if_there_is_none_to_use(site, text, grace, hours):
    game = site.create(["PO", "UK"], settings={"grace_minutes": grace, "absent_after": 0})
    game.order("UK", "All hold")
    game.order("PO", text)
    site.wait(hours)
    assert (game.state["phase"], announcements(game)) == ("F1992M", [])


@pytest.mark.slow
@pytest.mark.parametrize("is_paused", [False, True])
def test_grace_for_the_late_only(site, is_paused):
    game = site.create(["PO", "UK"], settings={"grace_for_late_only": True})
    game.order("UK", "All hold")
    site.wait(24.1)
    if is_paused:
        game.gm("pause")
    assert [game.call(who, "GET")["closed_in_grace"] for who in ("UK", "PO", None)] == [["UK"], [], []]
    for text in ("A Kyv - Lvi", ""):
        assert "only late players" in game.order("UK", text, status=409)["detail"]
    for text in ("A War - Poz", "A War H"):
        assert game.order("PO", text)["saved"]
    assert game.call("GM", "PUT", "/orders/UK", {"phase": "S1992M", "text": "A Kyv H"})["saved"]
    game.gm("extend", minutes=60)
    assert game.order("UK", "A Kyv - Lvi")["saved"]


@pytest.mark.slow
def test_by_default_grace_is_open_to_everyone(site):
    game = site.create(["PO", "UK"])
    game.order("UK", "All hold")
    site.wait(24.1)
    assert game.order("UK", "A Kyv - Lvi")["saved"]
