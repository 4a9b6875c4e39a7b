"""What the table and the GM are told when a game stops, or something stays broken."""

import discord
import pytest

from raspad.discord.install import PERMISSIONS
from raspad.hosting import GM_KEY, TABLE_KEY
from raspad.hosting.face.gm_actions.turn import Judge
from tests.support.discord.lobby import Lobby, public_text, set_bots_permissions

pytestmark = pytest.mark.slow


async def test_the_table_is_told_of_a_pause_for_silence_and_of_its_end(server):
    game = await Lobby.started(server)
    for _ in range(4):
        await server.wait(100)
    await server.run_jobs()
    assert "paused" in public_text(game.channel(TABLE_KEY))
    await game.poland.send(game.channel("PO"), "A War H")
    await server.run_jobs()
    assert "A player is back, so the game has resumed." in public_text(game.channel(TABLE_KEY))


async def test_the_gm_is_told_of_a_trouble_once_despite_a_restart_and_again_if_it_returns(server):
    game = await Lobby.started(server)
    too_few = PERMISSIONS & ~discord.Permissions(manage_threads=True)
    for permissions, times in ((too_few, 1), (too_few, 1), (PERMISSIONS, 1), (too_few, 2)):
        await set_bots_permissions(server, permissions)
        await server.restart()
        await server.run_jobs()
        assert public_text(game.channel(GM_KEY)).count("lacks Manage Threads") == times


async def test_a_delayed_post_does_not_give_the_deadline_of_a_later_phase(table):
    game = table.game
    for _ in range(2):
        game.caller(table.gm).judge(game.id, game.phase)
    await table.run_jobs()
    assert "\n".join(message.content for message in game.home.history()).count("The deadline for") == 1


async def test_a_gm_who_would_judge_from_the_web_is_warned_while_the_bot_is_away(table):
    game = table.game

    def question():
        return str(Judge(game.phase).forecast(game.caller(table.gm), game.id).confirmation)

    with table.offline():
        assert "may be unread" in question()
    await table.reconnect()
    assert "may be unread" not in question()


async def test_every_command_and_option_is_described_within_discords_limits(server):
    for command in server.bot.tree.walk_commands():
        for each in (command, *getattr(command, "parameters", ())):
            assert not each.description.endswith("…"), f"/{command.qualified_name} {each.name}"  # missing, or cut
