"""The client for one seat: its link, its token, and what it tries again."""

import httpx
import pytest

from raspad import RaspadError
from raspad.remote import client as client_module
from raspad.remote.client import RefusedError, SeatClient
from tests.support.endings import table

TOKEN = "a-secret_of-32-characters-length"


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(client_module, "sleep", taken.append)
    return taken


def answering(*replies):
    left = iter(replies)
    transport = httpx.MockTransport(lambda request: next(left))
    return SeatClient(f" <http://127.0.0.1:1/under/games/abc#{TOKEN}>\n", transport=transport)


@pytest.mark.parametrize(
    "link",
    [
        TOKEN,
        "http://127.0.0.1:1/games/abc",
        f"http://127.0.0.1:1/#{TOKEN}",
        f"127.0.0.1:1/games/abc#{TOKEN}",
        f"http://127.0.0.1:port/games/abc#{TOKEN}",
        f"http://127.0.0.1:1/games/abc#{TOKEN}é",
    ],
)
def test_a_bad_link_is_refused_and_never_quoted(link):
    with pytest.raises(RaspadError, match="link") as refusal:
        SeatClient(link)
    assert TOKEN not in str(refusal.value)


def test_a_rate_limit_and_a_proxys_errors_are_waited_out(pauses):
    limited = httpx.Response(429, json={"detail": "slow down", "code": "quota"}, headers={"Retry-After": "7"})
    client = answering(limited, httpx.Response(502), httpx.Response(404, text="nginx"), httpx.Response(200, json=[]))
    client.patience = 100
    assert client.log(0) == []
    assert pauses == [7, 0.5, 1]


def test_a_refusal_is_not_tried_again_and_does_not_echo_the_token():
    with pytest.raises(RefusedError, match=r"^no SECRET here$"):
        answering(httpx.Response(409, json={"detail": f"no {TOKEN} here", "code": "conflict"})).log(0)


def test_giving_up_on_a_change_says_that_it_may_have_been_made():
    client = answering(httpx.Response(504))
    client.patience = 0
    with pytest.raises(RaspadError, match=r"status 504.*whether the change was made"):
        client.set_ready("France", "S1901M", True)


def test_another_kind_of_server_is_named_as_such():
    with pytest.raises(RaspadError, match="does not answer as this version of Raspad"):
        answering(httpx.Response(200, text="<html>")).state()


@pytest.mark.slow
def test_a_request_whose_reply_is_lost_takes_effect_once(site, pauses):
    class Lossy(httpx.HTTPTransport):
        writes = 0

        def handle_request(self, request):
            reply = super().handle_request(request)
            reply.read()
            self.writes += 1
            if self.writes % 2:
                raise httpx.ReadError("lost")
            return reply

    game = table(site, "France")
    client = site.seat(game, "France", transport=Lossy())
    client.send_press("k", text="Hello")
    client.set_ready("France", "S1901M", True)  # the first try brings on the next phase
    assert [each["text"] for each in game.call(None, "GET", "/press")] == ["Hello"]
    assert game.state["phase"] == "F1901M" and len(pauses) == 2


@pytest.mark.slow
@pytest.mark.parametrize("command", ["agent", "mcp"])
def test_only_a_players_link_is_taken(site, raspad, command, monkeypatch):
    game = site.create(variant="classic", lobby=True)
    game.tokens |= {"invitee": game.made["invite"]["token"], "stranger": TOKEN}
    for who, words in {"GM": "the GM's link", "invitee": "an invitation", "stranger": "not for this game"}.items():
        said = raspad(f"{command} {site.link(game, who)}", status=1)
        assert words in said and game.tokens[who] not in said
    assert "with the part after the #" in raspad(f"{command} {site.link(game, 'GM').partition('#')[0]}", status=1)
    monkeypatch.delenv("RASPAD_LINK", raising=False)
    assert "RASPAD_LINK" in raspad(command, status=2)
