"""What a program needs to play from elsewhere: the game without its secrets, and a wait for a change."""

import asyncio

import httpx
import pytest
from fastapi import Request

from raspad import Game
from raspad.bots import Strategist, order_for
from raspad.game.present import state_of
from raspad.model.roster import Player
from raspad.web.access import Access
from raspad.web.rate_limit import RateLimit
from raspad.web.state import changes
from tests.support.hosting import Hosted, LocalSite


@pytest.fixture
def site(tmp_path):
    return LocalSite(tmp_path)


def public_file(site, game):
    headers = {"Authorization": f"Bearer {site.admin}", "Content-Type": "application/json"}
    made = site.client.post("/api/imports", content=game.to_json(), headers=headers).raise_for_status().json()
    hosted = Hosted(site, made)
    files = {
        site.client.get(f"{hosted.base}/game", headers={"Authorization": f"Bearer {token}"} if token else {}).content
        for token in hosted.tokens.values()
    }
    (file,) = files
    return file


def test_the_public_file_is_the_same_whatever_the_secrets(site):
    plain, busy = Game.new(), Game.new()
    plain.submit("A War H", "PO")
    plain.submit("A Kyv H", "UK")
    busy.set_roster({"PO": Player("Ann", ("ann@example.org",))})
    busy.submit("A Kyv H", "UK")
    busy.submit("# my plan\nwarsaw holds\n1: A Aus H\nWinter:\nBuild A War", "PO")
    for game in (plain, busy):
        game.judge()
    busy.submit("A War - Lvi\n2: A Hun - Lvi", "PO")
    assert busy.votes()
    assert state_of(busy).carried
    assert public_file(site, plain) == public_file(site, busy)


def test_the_toss_is_left_out_until_it_is_made_known(site):
    games = [Game.new("classic", rules={"players": 2, "toss": toss}) for toss in (0, 1)]
    for game in games:
        game.judge()
    assert public_file(site, games[0]) == public_file(site, games[1])
    for game in games:
        game.judge()
        known = Game.from_json(public_file(site, game))
        assert known.variant.sides(known.position.phase) == game.variant.sides(game.position.phase)
    assert public_file(site, games[0]) != public_file(site, games[1])


def test_the_public_file_has_the_board_the_house_rules_and_the_reports(site):
    game = Game.new(rules={"victory": 25}, corrections="add Inc-Tbz")
    for power in game.awaited:
        order_for(game, power, Strategist(), seed=1)
    game.judge()
    known = Game.from_json(public_file(site, game))
    assert known.position == game.position
    assert (known.variant.house, known.variant.corrections) == (game.variant.house, game.variant.corrections)
    assert str(known.report()) == str(game.report())
    assert game.votes()
    assert known.votes() == []


def waiting(site, game, who, scene):
    """Runs `scene(wait, mark)`, where `wait()` sends a long poll and gives its task."""

    async def run():
        headers = {"Authorization": f"Bearer {game.tokens[who]}"}
        transport = httpx.ASGITransport(site.app)
        async with httpx.AsyncClient(transport=transport, base_url="http://testserver", headers=headers) as client:
            mark = (await client.get(f"{game.base}/changes")).json()["mark"]

            async def wait(seconds=30):
                task = asyncio.create_task(client.get(f"{game.base}/changes", params={"seen": mark, "wait": seconds}))
                await asyncio.sleep(0.05)
                return task

            await scene(wait, mark)

    asyncio.run(run())


def test_a_wait_ends_with_what_its_asker_may_see_and_not_with_a_secret(tmp_path):
    site = LocalSite(tmp_path)
    game = site.create()

    async def scene(wait, mark):
        site.app.state.limit = RateLimit(points=1, seconds=600)  # so that a charge for a secret would show
        task = await wait()
        site.app.state.limit = RateLimit()
        game.order("PO", "A War - Lvi\n2: A Hun - Lvi", ready=True)
        game.call("PO", "PUT", "/draw", {"draw": True})
        game.call("PO", "POST", "/press", {"text": "Between us", "to": ["RO"]})
        site.now += 5
        await asyncio.sleep(0.1)
        assert not task.done()
        await asyncio.to_thread(game.gm, "judge", phase="S1992M")
        reply = (await asyncio.wait_for(task, 10)).json()
        assert reply["mark"] != mark
        assert reply["state"] == game.call("UK", "GET")

    waiting(site, game, "UK", scene)


def test_a_wait_has_its_limits_and_ends_with_its_link(site, monkeypatch):
    monkeypatch.setattr(changes, "MOST_WAITS_EACH", 1)
    game = site.create()
    game.gm("pause")

    async def scene(wait, mark):
        assert (await (await wait(changes.LONGEST_WAIT + 1))).status_code == 422
        site.now += 5
        assert (await (await wait(0.01))).json()["mark"] == mark
        first = await wait()
        assert (await (await wait())).status_code == 429
        game.call("GM", "POST", "/gm/seats/UK", {"bot": True})
        assert (await asyncio.wait_for(first, 10)).status_code == 401

    waiting(site, game, "UK", scene)


def test_a_wait_ends_when_its_asker_hangs_up(site):
    game = site.create()

    async def scene(wait, mark):
        headers = [(b"authorization", f"Bearer {game.tokens['UK']}".encode())]
        messages = asyncio.Queue()
        asker = Access(Request({"type": "http", "app": site.app, "headers": headers}, messages.get), game.tokens["UK"])
        task = asyncio.create_task(site.app.state.changes.after(game.made["id"], asker, mark, changes.LONGEST_WAIT))
        messages.put_nowait({"type": "http.request"})
        await asyncio.sleep(0.05)
        assert not task.done()
        messages.put_nowait({"type": "http.disconnect"})
        await asyncio.wait_for(task, 10)

    waiting(site, game, "UK", scene)


def test_a_server_that_is_stopping_answers_those_who_wait(site):
    game = site.create()

    async def scene(wait, mark):
        task = await wait()
        site.app.state.changes.dismiss_all()
        assert (await asyncio.wait_for(task, 10)).json()["mark"] == mark

    waiting(site, game, "UK", scene)
