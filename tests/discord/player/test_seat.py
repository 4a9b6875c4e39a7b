import re
from dataclasses import replace

import pytest

from raspad.discord.player.endings import ending_button
from raspad.hosting import Caller
from tests.support.discord.table import custom_id_of, labels, said, shown


def state(table, power="PO"):
    with table.game.caller(table.game.players[power]).visit(table.game.id) as visit:
        return visit.state()


async def ask_and_press(table, power, command, label, **options):
    player = table.game.players[power]
    return await player.click(shown(await player.slash(table.game.home, command, **options)), label=label)


async def test_a_draw_asks_first_is_secret_and_can_be_taken_back(table):
    game, poland = table.game, table.game.players["PO"]
    asked = await poland.slash(game.home, "draw")
    assert "Vote for a draw?" in said(asked)
    assert not state(table).you.draw
    before = said(await game.players["UK"].slash(game.home, "draw"))
    voted = await poland.click(shown(asked), label="Vote for a draw")
    assert state(table).you.draw
    assert said(await game.players["UK"].slash(game.home, "draw")) == before
    assert not game.home.history(viewer=table.stranger)
    await poland.click(shown(voted), label="Take my vote back")
    assert not state(table).you.draw


@pytest.mark.slow
async def test_an_ending_is_proposed_and_agreed_but_not_by_a_stale_button(table):
    game, poland = table.game, table.game.players["PO"]
    assert "bots refuse to concede" in said(await poland.slash(game.home, "draw", concede_to="Ukraine"))
    stale = shown(await poland.slash(game.home, "draw"))
    game.caller(table.gm).judge(game.id, game.phase)
    assert "moved on" in said(await poland.click(stale, label="Vote for a draw"))
    asked = await ask_and_press(table, "PO", "draw", "Propose it to the table")
    assert "Poland proposed a draw" in said(await poland.click(shown(asked), label="Propose it"))
    assert not state(table).you.draw
    opened = await table.press(poland, game.home, ending_button(game.id).custom_id)
    await poland.click(shown(opened), label="Vote for a draw")
    assert not any("voting" in message.content for message in game.home.history(viewer=table.stranger))
    assert "The game is a draw" in said(await ask_and_press(table, "UK", "draw", "Vote for a draw"))


@pytest.mark.slow
async def test_a_break_is_in_the_games_zone_and_a_withdrawn_request_cannot_be_agreed_to(server):
    game = server.game = await server.start_game(zone="Europe/Warsaw")
    poland, ukraine = game.players.values()
    assert "not a date" in said(await poland.slash(game.home, "break", until="next week"))
    assert len(await poland.autocomplete(game.home, "break", "until", "9 Jan")) == 3
    asked = await poland.slash(game.home, "break", until="2026-01-09 19:00")
    assert "Fri 9 Jan 19:00, Europe/Warsaw time. Not agreed: Ukraine" in said(asked)
    agree = custom_id_of(shown(asked), "Agree")
    await poland.click(shown(asked), label="Play on")
    assert "no longer open" in said(await server.press(ukraine, game.home, agree))
    await poland.slash(game.home, "break", until="2026-01-09 19:00")
    await server.restart()
    assert "On a break until Fri 9 Jan 19:00" in said(await server.press(ukraine, game.home, agree))
    assert state(server).pause.until == 1767981600  # 18:00 UTC


@pytest.mark.slow
async def test_a_player_seeks_a_substitute_stays_and_then_resigns(table):
    await ask_and_press(table, "PO", "resign", "Ask for a substitute")
    assert state(table).you.attendance.wants_substitute
    await ask_and_press(table, "PO", "resign", "Keep my seat")
    assert not state(table).you.attendance.wants_substitute
    await ask_and_press(table, "PO", "resign", "Resign for good")
    assert state(table).you is None


@pytest.mark.slow
async def test_an_absent_player_shows_in_the_standings_until_they_are_back(server):
    game = server.game = await server.start_game(absent_after=1)
    game.caller(server.gm).judge(game.id, game.phase)
    poland = game.players["PO"]
    assert "Player of PO, absent" in said(await poland.slash(game.home, "standings"))
    await poland.user.slash("back")
    assert "Player of PO, absent" not in said(await poland.slash(game.home, "standings"))


@pytest.mark.slow
async def test_a_link_is_the_callers_own_and_a_web_link_brings_its_seat(table):
    game = table.game
    assert "no public address" in said(await game.players["PO"].slash(game.home, "link"))
    table.host.notice_config = replace(table.host.notice_config, public_url="https://raspad.example.org")

    async def holder(member, **options):
        found = re.search(r"#([\w-]+)>", said(await member.slash(game.home, "link", **options)))
        if found:
            with Caller(table.host, found[1]).visit(game.id) as visit:
                return visit.visitor.name
        return None

    assert [await holder(each) for each in (game.players["PO"], table.gm, table.stranger)] == ["PO", "GM", None]
    assert await holder(game.players["PO"], gm=True) is None
    with game.caller(table.gm).as_gm(game.id) as gm:
        address = f"http://localhost:8000/games/{game.id}#{gm.hand_over('IR', to_bot=False)}"
    assert "no private link" in said(await table.gm.user.slash("link", from_web="hello"))
    assert "is now Iran in Test" in said(await table.gm.user.slash("link", from_web=address))
    assert "another Discord account" in said(await table.stranger.user.slash("link", from_web=address))
    assert [await holder(table.gm), await holder(table.gm, gm=True)] == ["IR", "GM"]


@pytest.mark.slow
async def test_an_exile_has_no_say(table):
    game, poland = table.game, table.game.players["PO"]
    vote = custom_id_of(shown(await poland.slash(game.home, "draw")), "Vote for a draw")
    with game.caller(table.gm).as_gm(game.id) as gm:
        position = gm.situation.position
        edits = [f"remove {at}" for at, unit in position.units.items() if unit.power == "PO"]
        gm.edit("; ".join(edits + [f"owner {at} none" for at, owner in position.centers.items() if owner == "PO"]))
    assert labels(shown(await poland.slash(game.home, "draw"))) == []
    assert "no say" in said(await table.press(poland, game.home, re.sub(r":\d+:$", f":{state(table).turn}:", vote)))
    assert "no say" in said(await poland.slash(game.home, "break", until="2026-01-09"))
    assert "not replaced" in said(await ask_and_press(table, "PO", "resign", "Ask for a substitute"))
    assert "Your thread" in said(await poland.slash(game.home, "talk", powers="UK"))  # §5.3 lets an exile negotiate


@pytest.mark.slow
async def test_only_a_seats_player_can_use_its_commands_and_buttons(server):
    game = server.game = await server.start_game(people=("PO", "UK", "RO"))
    with game.caller(server.gm).as_gm(game.id) as gm:
        gm.hand_over("RO", to_bot=True)
    with game.caller(game.players["UK"]).as_member(game.id) as ukraine:
        ukraine.send_press("Well?", ["PO"], proposal={"PO": "A War - Lvi"})
        ukraine.ask_for_break(server.site.now + 86400)
    before, turn = state(server), state(server).turn
    polands = [f"seat.resign:{game.id}:{turn}:PO", f"seat.substitute:{game.id}:PO", f"seat.keep:{game.id}:PO"]
    polands += [f"press.answer:{game.id}:PO:1:yes", f"press.take:{game.id}:PO:1", f"press.reply:{game.id}:PO:1"]
    polands += [f"press.reply:{game.id}:@GM:1", f"propose.send:{game.id}:S1992M:PO:UK:{turn}"]
    any_seats = [f"draw.{verb}:{game.id}:{turn}:" for verb in ("vote", "propose")] + [f"draw.ask:{game.id}:"]
    any_seats += [f"{name}:{game.id}" for name in ("draw.open", "draw.take_back", "break.play_on", "seat.back")]
    any_seats += [f"break.agree:{game.id}:{server.site.now + 86400}"]
    commands = {"draw": {}, "break": {"until": "2026-01-09"}, "resign": {}, "back": {}}
    commands |= {"talk": {"powers": "UK"}, "propose": {"to": "UK"}}
    refused = re.compile("You do not play|You no longer play|not yours|not PO|this game's GM|no longer there")
    for member in (server.stranger, server.member("fan", [game.roles["PO"]]), game.players["RO"], server.gm):
        for custom_id in polands + any_seats:
            assert refused.search(said(await server.press(member, game.home, custom_id))), custom_id
        for name, options in commands.items():
            assert refused.search(said(await member.slash(game.home, name, **options))), name
    for custom_id in polands:
        assert refused.search(said(await server.press(game.players["UK"], game.home, custom_id))), custom_id
    assert state(server) == before
    assert state(server, "UK").you
