"""The GM's commands in Discord."""

from dataclasses import replace

import discord
import msgspec
import pytest

from raspad import Game
from raspad.discord.gm.commands import gm as gm_commands
from raspad.game.file import stored_orders
from raspad.game.present import state_of
from raspad.hosting import Caller, GameRequest, Settings, Venues
from raspad.hosting.game.orders import as_seen_by
from tests.support.discord.table import answers, custom_id_of, labels, said, shown
from tests.support.hosting import HOUR

REFUSED = "Only this game's GM can do that."
OPTIONS = {
    "extend": {"hours": 1.0},
    "deadline": {"at": "none"},
    "edit": {"edits": "remove War"},
    "border": {"change": "remove", "place": "War", "other": "Poz"},
    "replace": {"power": "PO", "instead": "bot"},
}


async def ask(table, name, **options):
    return await table.gm.slash(table.game.home, f"gm {name}", **options)


async def agree(table, asked):
    return await table.gm.click(shown(asked), label=labels(shown(asked))[0])


async def do(table, name, **options):
    return await agree(table, await ask(table, name, **options))


def state(table):
    with table.game.caller(table.gm).as_gm(table.game.id, write=False) as gm:
        return gm.state()


def log(table):
    with table.game.caller(table.gm).visit(table.game.id) as visit:
        return [event.text for event in visit.events()]


def position(table):
    with table.game.caller(table.gm).visit(table.game.id) as visit:
        return visit.situation.position.to_dict()


def order(table, power, text, ready=None):
    with table.game.caller(table.game.players[power]).orders_of(table.game.id, power) as orders:
        orders.submit(table.game.phase, text, ready=ready)


def is_private(result):
    return all(message.ephemeral for message in answers(result))


@pytest.mark.slow
async def test_only_the_games_gm_may_give_a_command_or_press_its_buttons(table):
    game = await table.start_game(people=("PO", "UK", "RO", "YU"))
    table.game = game
    yugoslavia = position(table)
    edits = [f"remove {unit.split()[1][:3]}" for unit in yugoslavia["units"]["YU"]]
    await do(table, "edit", edits="; ".join([*edits, *(f"owner {at} none" for at in yugoslavia["centers"]["YU"])]))
    await do(table, "replace", power="RO", instead="bot")
    role = table.guild.create_role("GM", permissions=discord.Permissions(administrator=True))
    callers = [*game.players.values(), table.stranger, table.member("admin", [role])]
    callers.append(table.member("lookalike", [game.roles["PO"]]))
    asked = shown(await ask(table, "end"))
    before = log(table)
    for caller in callers:
        for command in gm_commands.commands:
            result = await caller.slash(game.home, f"gm {command.name}", **OPTIONS.get(command.name, {}))
            assert said(result) == REFUSED and is_private(result), command.name
        for label in labels(asked):
            assert said(await table.press(caller, game.home, custom_id_of(asked, label))) == REFUSED
        assert await caller.autocomplete(game.home, "gm end", "winner", "") == []
    assert said(await game.players["PO"].user.slash("gm judge")) == REFUSED
    assert log(table) == before


async def test_judging_says_whom_it_leaves_out_and_asks_again_if_that_changes(table):
    asked = await ask(table, "judge", note="Sorry, @everyone")
    assert "Left out, with no orders: Poland and Ukraine." in said(asked) and is_private(asked)
    order(table, "PO", "All hold", ready=True)
    again = await agree(table, asked)
    assert "Things changed" in said(again) and "no orders: Ukraine." in said(again)
    assert table.game.phase == "S1992M"
    assert "The GM judged Spring 1992" in said(await agree(table, again))
    assert table.game.phase != "S1992M" and not table.pings()


async def test_a_button_works_once_even_after_a_restart(table):
    before = state(table).deadline
    asked = await ask(table, "extend", hours=1.5)
    assert f"The deadline becomes <t:{int(before + 1.5 * HOUR)}:F>." in said(asked)
    button = custom_id_of(shown(asked), "Extend")
    await table.restart()
    assert "extended the deadline by 1 hour 30 minutes" in said(await agree(table, asked))
    assert "asked in S1992M, and is out of date" in said(await table.press(table.gm, table.game.home, button))
    assert state(table).deadline == before + 1.5 * HOUR


@pytest.mark.slow
async def test_a_button_from_before_an_undo_does_nothing_though_its_phase_is_back(table):
    old = await ask(table, "judge")
    await do(table, "judge")
    undo = await ask(table, "undo")
    assert "Take back Spring 1992" in said(undo) and "come back locked" in said(undo)
    await agree(table, undo)
    assert "out of date" in said(await agree(table, old))
    assert table.game.phase == "S1992M" and "locked" in said(await ask(table, "waiting"))
    await do(table, "reopen")
    assert not state(table).orders_locked


@pytest.mark.slow
async def test_a_long_edit_is_the_one_that_was_shown(table):
    asked = await ask(table, "edit", edits="move War Poz\nmove Poz War; " * 70 + "remove   War")
    assert "Apply 141 edits?" in said(asked)
    button = custom_id_of(shown(asked), "Apply")
    await ask(table, "edit", edits="remove Gda")
    assert "too old" in said(await table.press(table.gm, table.game.home, button))  # on a message without the edit
    await table.restart()
    await agree(table, asked)
    units = str(position(table)["units"])
    assert "War" not in units and "Gda" in units


@pytest.mark.slow
async def test_secrets_are_shown_only_after_asking_privately_and_the_look_is_logged(table):
    order(table, "PO", "A War - Poz", ready=True)
    waiting = said(await ask(table, "waiting"))
    assert "**Awaited:** Ukraine" in waiting and "**Ready:** Poland" in waiting and "Poz" not in waiting
    for name, logged in (("orders", "looked at everyone's orders"), ("preview", "previewed the result")):
        asked = await ask(table, name)
        assert "Poz" not in said(asked) and logged not in log(table)[-1]
        seen = await agree(table, asked)
        assert "Poz" in said(seen) and is_private(seen) and logged in log(table)[-1]
    assert table.game.phase == "S1992M"


@pytest.mark.slow
async def test_a_question_that_stops_a_judging_is_settled_by_looking(table):
    order(table, "PO", "War - Poz?")
    with table.host.writing(table.game.id) as hosted:  # as an upgrade leaves it
        unseen = msgspec.structs.replace(state_of(as_seen_by(hosted, "PO")).filed["PO"], unseen=True)
        hosted.repository.orders.save(hosted.id, replace(hosted.orders()["PO"], encoded=stored_orders.encode(unseen)))
    assert "look at the orders first" in said(await ask(table, "judge"))
    assert "Poland, in question and not counted:** War - Poz?" in said(await do(table, "orders"))
    assert "The GM judged" in said(await do(table, "judge"))


@pytest.mark.slow
async def test_the_clock_is_paused_resumed_and_set(table):
    idle = await ask(table, "resume")
    assert "would change nothing" in said(idle) and not labels(shown(idle))
    assert "is not a date" in said(await ask(table, "pause", until="soon"))
    await do(table, "pause", until="2026-01-03 12:00")
    assert state(table).pause.until == table.site.now + 60 * HOUR
    await do(table, "resume")
    await do(table, "break", until="2026-01-05")
    assert state(table).pause.reason == "break"
    await do(table, "break")
    await do(table, "deadline", at="none")
    assert (state(table).paused, state(table).deadline) == (False, None)
    assert said(await table.gm.click(shown(await ask(table, "pause")), label="Cancel")) == "Cancelled."
    assert "Pause the game?" in said(await table.gm.user.slash("gm pause"))


@pytest.mark.slow
async def test_a_border_is_completed_and_corrected(table):
    complete = table.gm.autocomplete
    assert (await complete(table.game.home, "gm border", "place", "warsa"))[0]["value"] == "War"
    sides = await complete(table.game.home, "gm border", "other", "", change="remove", place="War")
    assert "Poz" in [side["value"] for side in sides] and len(sides) < 12
    assert "removed the border War-Poz" in said(await do(table, "border", **OPTIONS["border"]))
    added = await do(table, "border", change="add", place="War", other="Poz", by="army")
    assert "added the border War-Poz" in said(added)


@pytest.mark.slow
async def test_a_seat_goes_to_a_member_a_bot_or_on_offer(table):
    newcomer = table.member("@everyone")
    assert "already plays" in said(await ask(table, "replace", power="PO", member=table.game.players["UK"]))
    assert "either" in said(await ask(table, "replace", power="PO"))
    await do(table, "replace", power="Poland", member=newcomer)
    await do(table, "replace", power="UK", instead="bot")
    assert Venues(table.host).of_game(table.game.id).players == {"PO": str(newcomer.id)}
    for instead, offered in (("offer", [["UK"]]), ("withdraw", [])):
        await do(table, "replace", power="UK", instead=instead)
        assert [seat.powers for seat in state(table).table if seat.offered] == offered
    assert "everyone" not in table.pings()


@pytest.mark.slow
async def test_settings_are_shown_and_changed_one_at_a_time(table):
    assert "**Press:**" in said(await ask(table, "settings"))
    typed = {"press": "Off", "grace_minutes": "1,5", "bot_level": "hard", "schedule": "thu, Monday 19:00 Asia/Tokyo"}
    for setting, value in typed.items():
        await do(table, "settings", setting=setting, value=value)
    settings = state(table).settings
    assert (settings.press, settings.grace_minutes, settings.bot_level) == (False, 90, "hard")
    assert settings.schedule.model_dump() == {"zone": "Asia/Tokyo", "time": "19:00", "days": ("Mon", "Thu")}
    for setting, value, why in [
        ("shortest_minutes", "0.5", "give at least 1."),
        ("grace_minutes", "long", "give a number"),
        ("zone", "Mars", "no such time zone"),
        ("schedule", "Mondays", "a schedule as in"),
        ("speed", "1", "no setting"),
    ]:
        assert why in said(await ask(table, "settings", setting=setting, value=value))


@pytest.mark.slow
async def test_a_game_is_ended_revealed_and_archived_and_then_another_is_meant(table):
    assert "until the game is over" in said(await ask(table, "reveal"))
    await do(table, "end", winner="Poland")
    await do(table, "reveal")
    await do(table, "archive")
    assert (state(table).outcome.winner, state(table).revealed, state(table).archived) == ("PO", True, True)
    await table.start_game(name="Second")
    assert "Second" in said(await table.gm.slash(table.general, "gm waiting"))
    await do(table, "restore")
    assert not state(table).archived


@pytest.mark.slow
async def test_the_gm_starts_a_game_before_it_is_full(server):
    wanted = GameRequest(Game.new("classic"), "Early", Settings(bot_level="easy"), lobby=True)
    game_id = Caller.of_account(server.host, str(server.gm.id)).add_game(wanted, server.guild.id, server.general.id)
    Caller.of_account(server.host, str(server.stranger.id)).join(game_id, "Ada", ["France"])
    assert "**Joined, 1 of 7:** Ada" in said(await server.gm.slash(server.general, "gm waiting"))
    asked = await server.gm.slash(server.general, "gm start")
    assert "Bots take the 6 empty seats" in said(asked)
    assert "The game started" in said(await agree(server, asked))
    assert list(Venues(server.host).of_game(game_id).players.values()) == [str(server.stranger.id)]
