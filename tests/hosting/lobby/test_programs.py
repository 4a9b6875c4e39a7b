"""A seat that its player's program plays."""

import pytest

from tests.support.hosting import LocalSite

PEOPLE = ["PO", "UK", "RO"]


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


def declare(game, name, who="PO", status=None):
    return game.call(who, "PUT", "/program", {"name": name}, status)


def poland(game, reader=None):
    return next(seat for seat in game.call(reader, "GET")["table"] if seat["powers"] == ["PO"])


def log(game):
    return [event["text"] for event in game.call(None, "GET", "/log") if event["kind"] == "seat"]


def test_the_table_is_told_once_and_the_seats_messages_keep_the_mark(site):
    game = site.create(["PO", "UK"])
    game.call("PO", "POST", "/press", {"text": "Before"})
    for _ in range(2):
        declare(game, "llm:small\nThe GM")
    seat = poland(game)
    assert (seat["held_by"], seat["by_program"], seat["program"]) == ("person", True, "llm:small The GM")
    assert seat["remarks"] == ["played by a program (llm:small The GM)"]
    game.call("PO", "POST", "/press", {"text": "During"})
    for _ in range(2):
        declare(game, None)
    game.call("PO", "POST", "/press", {"text": "After"})
    assert not poland(game)["by_program"]
    assert [message["by_program"] for message in game.call(None, "GET", "/press")] == [False, True, False]
    assert log(game) == [
        "A program now plays Poland: “llm:small The GM”.",
        "A program no longer plays Poland. Its player is playing again.",
    ]


@pytest.mark.slow
@pytest.mark.parametrize("wanted", [{"names": "hidden"}, {"settings": {"press": False}}])
def test_the_name_cannot_give_a_player_away_or_carry_a_message(site, wanted):
    game = site.create(PEOPLE, **wanted)
    declare(game, "Ann's")
    declare(game, "Attack Romania")
    assert log(game) == ["A program now plays Poland."]
    assert poland(game, "UK")["remarks"] == ["played by a program"]
    assert "Attack" not in str(game.call("UK", "GET"))
    assert poland(game, "PO")["program"] == poland(game, "GM")["program"] == "Attack Romania"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("who", "path", "body"),
    [("PO", "/resign", None), ("GM", "/gm/seats/PO", {}), ("GM", "/gm/seats/PO", {"bot": True})],
)
def test_the_mark_ends_in_public_when_the_seat_changes_hands(site, who, path, body):
    game = site.create(PEOPLE)
    declare(game, "Mine")
    game.call(who, "POST", path, body)
    assert not poland(game)["by_program"]
    assert "program no longer plays it" in log(game)[-1]


@pytest.mark.slow
def test_the_mark_outlasts_a_new_link_and_the_seat_is_still_waited_for(site):
    game = site.create(["PO", "UK"])
    for name in ("", " ", "x" * 61, "a\x00b"):
        declare(game, name, status=422)
    declare(game, "Mine")
    game.gm("seats/PO/link")
    game.order("UK", "All hold", ready=True)
    assert poland(game)["by_program"]
    assert game.call("GM", "GET")["progress"]["PO"] == "Awaited"
    assert "programs at the table" in game.call("UK", "GET", "/endings")["who_votes"]


@pytest.mark.slow
def test_any_private_proposal_can_be_answered_once_to_all_who_saw_it(site):
    game = site.create(PEOPLE)

    def answer(to, status=None):
        body = {"text": "Gladly", "to": to, "answer": {"to": 1, "yes": True}}
        return game.call("UK", "POST", "/press", body, status)

    game.call("PO", "POST", "/press", {"text": "Shall we?", "to": ["UK", "RO"], "empty": ["Lvi"]})
    for to in (["PO"], None, ["PO", "RO", "GM"]):
        assert "goes to PO and RO alone" in answer(to, 400)["detail"]
    answer(["PO", "RO"])
    answer(["PO", "RO"], 409)
    assert game.call("RO", "GET", "/press")[-1]["answer"] == {"to": 1, "yes": True}
