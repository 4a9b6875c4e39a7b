"""Replies, controls and the choice of a game, under simcord."""

import asyncio

import discord
import pytest

from raspad.discord.buttons import action
from raspad.discord.install import PERMISSIONS, install_link
from raspad.discord.replies import post
from raspad.discord.work import png_file
from tests.support.discord.probes import Probes, add_probes, pressed
from tests.support.discord.table import answers, custom_id_of, labels, said, shown

slow = pytest.mark.slow


@pytest.fixture(autouse=True)
def open_gate():
    Probes.reset()


@pytest.fixture
async def server(server):
    add_probes(server.bot)
    await server.bot.tree.sync()
    return server


async def test_a_long_reply_is_split_is_private_and_pings_nobody(server):
    line = f"@everyone {server.gm.mention} <@&{server.guild.default_role.id}>"
    result = await server.stranger.slash(server.general, "probe_echo", text="\n".join([line] * 50))
    assert said(result).split("\n") == [line] * 50
    assert [(message.ephemeral, labels(message)) for message in answers(result)] == [(True, []), (True, ["Again"])]
    assert server.pings() == set()


async def test_a_post_pings_only_those_named(server):
    channel, text = server.bot.get_channel(server.general.id), f"@here {server.gm.mention} {server.stranger.mention}"
    await post(channel, text)
    assert server.pings() == set()
    await post(channel, text, mention=[str(server.gm.id)], files=[await png_file("<svg/>", "map.png")])
    assert server.pings() == {server.gm.id}
    assert [file.filename for file in server.general.last_message.attachments] == ["map.png"]


async def test_each_part_of_a_post_has_a_nonce_that_its_key_decides(server):
    for key in ("a", "a", "b"):
        await post(server.bot.get_channel(server.general.id), "word " * 500, key=key)
    nonces = [request.json["nonce"] for request in server.env.http_requests if request.path.endswith("/messages")]
    assert nonces[:2] == nonces[2:4]
    assert len(set(nonces)) == 4


async def test_a_refusal_is_told_and_a_fault_is_only_logged(server, faults):
    refused = await server.gm.slash(server.general, "probe_fail", refusal="no *such* place")
    assert (said(refused), shown(refused).ephemeral, faults) == (r"No \*such\* place.", True, [])
    failed = await server.gm.slash(server.general, "probe_fail")
    assert said(failed) == "Raspad met a fault of its own. Its log has the details."
    assert isinstance(faults.pop(), KeyError)


async def test_a_command_that_cannot_be_acknowledged_is_not_done(server):
    server.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await server.gm.slash(server.general, "probe_echo", text="unseen")
    assert Probes.at_gate == []


async def test_a_button_keeps_its_state_through_a_restart(server):
    asked = await server.gm.slash(server.general, "probe_echo", text="a:b %3A ż")
    await server.restart()
    result = await server.gm.click(shown(asked), label="Again")
    assert (said(result), labels(shown(result))) == ("pressed ('a:b %3A ż', '7') []", [])
    assert shown(result).id == shown(asked).id


async def test_a_menu_gives_its_choices_and_an_unknown_control_is_answered(server):
    picked = await server.press(server.gm, server.general, pressed.custom_id(), ["x", "y"])
    assert said(picked) == "pressed () ['x', 'y']"
    unknown = await server.press(server.gm, server.general, "no.such.action:1")
    assert (said(unknown), shown(unknown).ephemeral) == ("This is too old to use; run the command again.", True)


def test_state_that_does_not_fit_and_a_name_used_twice_are_faults():
    with pytest.raises(ValueError, match="100 characters"):
        pressed.custom_id("x" * 100)
    with pytest.raises(ValueError, match="two actions"):
        action("probe.press")(pressed.handler)


async def test_a_completion_fits_discords_limits(server):
    offered = await server.gm.autocomplete(server.general, "probe_echo", "text", "a")
    assert [choice["value"] for choice in offered] == [f"a{number}" for number in range(25)]
    assert await server.gm.autocomplete(server.general, "probe_echo", "text", "refuse") == []


async def test_with_no_game_the_caller_is_told_what_to_do(server):
    assert "/new makes one" in said(await server.gm.slash(server.general, "probe_game"))
    assert "You are in no game" in said(await server.gm.user.slash("probe_game"))


@slow
async def test_a_form_is_taken_after_a_restart(table):
    poland = table.game.players["PO"]
    form = await poland.slash(table.general, "probe_form")
    await table.restart()
    result = await poland.submit_modal(form, {"text": "A War H"})
    assert (said(result), shown(result).ephemeral) == (f"{table.game.id} A War H", True)


@slow
async def test_the_game_is_the_channels_or_else_the_callers_only_one(table):
    first, second = table.game, await table.start_game(people=["PO"], name="Second")
    poland = first.players["PO"]
    thread = await table.bot.get_channel(second.home.id).create_thread(name="t", type=discord.ChannelType.public_thread)
    await table.env.settle()
    assert [each.id for each in second.home.threads] == [thread.id]
    for channel, game in [(table.general, first), (second.home, second), (second.home.threads[0], second)]:
        assert said(await poland.slash(channel, "probe_game")) == f"game {game.id}"
    assert said(await poland.user.slash("probe_game")) == f"game {first.id}"
    elsewhere = table.env.create_guild("Elsewhere")
    visitor, channel = elsewhere.add_member(poland.user), elsewhere.create_text_channel("general")
    assert "has no game" in said(await visitor.slash(channel, "probe_game"))


@slow
async def test_with_several_games_only_the_caller_can_say_which(table):
    second = await table.start_game(people=["PO"], name="Second")
    asked = await table.gm.slash(table.general, "probe_game")
    menu = custom_id_of(shown(asked))
    assert "too old" in said(await table.press(table.stranger, table.general, menu, [second.id]))
    await table.gm.select(shown(asked), [second.id])
    assert said(asked) == f"Game: Second\ngame {second.id}"
    assert "too old" in said(await table.press(table.gm, table.general, menu, [second.id]))


@slow
async def test_an_open_question_holds_no_deadline_and_lapses(table):
    await table.start_game(people=["PO"], name="Second")
    asked = await table.gm.slash(table.general, "probe_game")
    assert table.host.arrivals.settled_until(table.game.id, table.site.now + 5) == table.site.now + 5
    await table.wait(1)
    assert said(asked).endswith("No game was chosen, so nothing was done.")


@slow
async def test_a_form_that_follows_a_question_opens_from_a_button(table):
    second = await table.start_game(people=["PO"], name="Second")
    asked = await table.gm.slash(table.general, "probe_form")
    await table.gm.select(shown(asked), [second.id])
    assert "too old" in said(
        await table.press(table.stranger, table.general, custom_id_of(shown(asked), "Open the form"))
    )
    form = await table.gm.click(shown(asked), label="Open the form")
    assert said(await table.gm.submit_modal(form, {"text": "hello"})) == f"{second.id} hello"


@slow
async def test_deadlines_wait_until_every_hook_has_run(table, faults):
    was_held, failures = [], [KeyError()]

    async def hook():
        await asyncio.sleep(0)
        was_held.append(table.host.connection.needs_catching_up)
        if failures:
            raise failures.pop()

    table.bot.on_caught_up(hook)
    await table.reconnect()
    await table.wait(48)
    assert (table.bot.is_caught_up, table.game.phase, type(faults.pop())) == (False, "S1992M", KeyError)
    await table.reconnect()
    assert (table.bot.is_caught_up, table.game.phase, was_held) == (True, "S1992M", [True, True])
    await table.wait(26)
    assert table.game.phase != "S1992M"


def test_the_install_link_asks_for_no_more_than_the_bot_uses():
    assert install_link(42).startswith("https://discord.com/oauth2/authorize?client_id=42&scope=bot&permissions=")
    assert install_link(42).endswith(f"={343865936912 + discord.Permissions(manage_threads=True).value}")
    assert not PERMISSIONS.administrator
