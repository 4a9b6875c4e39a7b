import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from raspad.discord.install import PERMISSIONS
from raspad.discord.setup import command
from raspad.hosting import GM_KEY, TABLE_KEY, Venues
from tests.support.discord.lobby import (
    Lobby,
    all_that_was_made,
    channels,
    give_role,
    public_text,
    set_bots_permissions,
    with_button,
)
from tests.support.discord.table import POWERS, custom_id_of, labels, said, shown
from tests.support.editor import Page, copy_of
from tests.support.files import ROOT

KEPT_OUT = "Orders are kept out of channels"


async def test_a_game_is_set_up_with_only_the_permissions_of_the_install_link(server):
    await set_bots_permissions(server, PERMISSIONS)
    game = await Lobby.open(
        server, name="@everyone *x*", rules="Victory=25", schedule="mon and Thursday 19:00", zone="Europe/Warsaw"
    )
    for words in ("victory = 25", "Mon and Thu at 19:00, Europe/Warsaw time", "0 of 2"):
        assert words in public_text(game.home)
    assert [file.filename for message in game.home.history() for file in message.attachments] == [
        "board.png",
        "favor.png",
    ]

    ann, bob = server.member("ann"), server.member("bob")
    await game.join(ann, "Ukraine", "Poland")
    assert game.wishes(ann) == ["UK", "PO"]
    assert "1 of 2" in public_text(game.home) and "Ukraine" not in public_text(game.home)
    await game.join(bob, "Poland")

    assert game.venue.players == {"UK": str(ann.id), "PO": str(bob.id)} and not game.venue.private_orders
    people = {"ann": ann, "bob": bob, "gm": server.gm, "stranger": server.stranger}
    give_role(server, server.stranger, game.venue.ids_of("PO").role)
    sight = {key: [name for name in people if game.sees(people[name], key)] for key in ("PO", "UK", GM_KEY, TABLE_KEY)}
    assert sight == {"PO": ["bob"], "UK": ["ann"], GM_KEY: ["gm"], TABLE_KEY: list(people)}
    assert game.holders("UK") == {ann.id}
    assert not any("Join" in labels(message) for message in game.home.history())
    assert not server.pings()

    before = all_that_was_made(server)
    assert "Everything is in place" in said(await server.gm.slash(game.home, "new"))
    assert all_that_was_made(server) == before and len(Venues(server.host).all()) == 1


async def test_new_is_refused_with_its_cause_and_makes_nothing(server):
    assert "Manage Server" in said(await server.stranger.slash(server.general, "new"))
    assert "new" not in server.gm.user.available_commands()
    faults = [
        ({"variant": "../x"}, "no such variant"),
        ({"rules": "toss=1"}, "no house rule"),
        ({"rules": "victory 25"}, "NAME=VALUE"),
        ({"rules": "victory=999"}, "must be from 1"),
        ({"zone": "Warsaw"}, "no such time zone"),
        ({"schedule": "19:00"}, "needs a time zone"),
        ({"schedule": "25:00 UTC"}, "such as 19:00"),
        ({"schedule": "19:00 UTC", "zone": "Europe/Warsaw"}, "different time zones"),
        ({"schedule": "Mon-Fri 19:00 UTC"}, "'Tue'"),
        ({"schedule": "19:00 UTC", "movement_hours": 24}, "no effect"),
        ({"settings": "grace_hours=soon"}, "give a number"),
        ({"settings": "grace_hours=99999"}, "at most 8760"),
        ({"settings": "press=on", "press": False}, "two values"),
        ({"bots": "Narnia"}, "Narnia"),
        ({"bots": ", ".join(POWERS)}, "needs a seat"),
    ]
    for options, cause in faults:
        assert cause in said(await server.gm.slash(server.general, "new", **options)), options
    await set_bots_permissions(server, PERMISSIONS & ~discord.Permissions(manage_roles=True, manage_channels=True))
    assert "Manage Channels and Manage Roles" in said(await server.gm.slash(server.general, "new"))
    assert server.host.games() == [] and not public_text(server.general)


@pytest.mark.slow
async def test_settings_and_house_rules_are_completed_and_kept(server):
    async def offered(option, typed):
        return [choice["value"] for choice in await server.gm.autocomplete(server.general, "new", option, typed)]

    assert await offered("settings", "press=off, missed") == ["press=off, missed=disorder", "press=off, missed=bot"]
    assert await offered("rules", "lean=m") == ["lean=mirrored"]
    assert await offered("zone", "new y") == ["America/New_York"]
    assert await offered("bots", "Egypt, pol") == ["Egypt, Poland"]
    assert await offered("variant", "classic") == ["classic"]
    options = {"settings": "Grace hours = 0.5, missed=Bot", "movement_hours": 72, "press": False, "rules": "players=5"}
    game = await Lobby.open(server, variant="classic", bots="", **options)
    with server.host.reading(game.id) as hosted:
        kept = hosted.settings
    assert (kept.grace_minutes, kept.missed, kept.movement_minutes, kept.press) == (30, "bot", 72 * 60, False)
    assert "0 of 5" in public_text(game.home)


@pytest.mark.slow
async def test_the_checked_board_is_the_default_and_is_offered_by_its_own_name(server, tmp_path, monkeypatch):
    page = Page(copy_of("dissolution", tmp_path))
    page.do("check", province="War")
    sources = {**server.host.variants(), "copy": page.folder}
    monkeypatch.setattr(server.host, "variants", lambda: sources)
    await server.gm.slash(server.general, "new")
    assert [game.name for game in server.host.games()] == ["Dissolution 2.1 (copy)"]
    offered = await server.gm.autocomplete(server.general, "new", "variant", "2.1")
    assert [choice["name"] for choice in offered] == ["Dissolution 2.1", "Dissolution 2.1 (copy)"]


@pytest.mark.slow
async def test_games_are_limited_except_for_the_bots_owner(server, monkeypatch):
    await Lobby.open(server)
    other = server.guild.create_text_channel("other")
    for limit, words in (("MOST_GAMES", "the bot has as many"), ("MOST_GAMES_IN_A_SERVER", "this server has as many")):
        monkeypatch.setattr(command, limit, 1)
        assert words in said(await server.gm.slash(other, "new")).lower()
    server.bot.owner_id = server.gm.id
    await Lobby.open(server, other)


@pytest.mark.slow
async def test_a_joiner_can_change_wishes_and_leave_also_after_a_restart(server):
    game = await Lobby.open(server, bots="")
    ann, namesake = server.member("ann"), server.member("Ann")
    picker = await game.pick(ann, "Poland")
    await server.restart()
    await ann.click(picker, label="Join with these wishes")
    await game.join(namesake)
    picker = await game.pick(ann, "Egypt", button="Change my wishes")
    assert picker.ephemeral and "1. Poland\n2. Egypt" in picker.content
    await ann.click(picker, label="Save my wishes")
    assert game.wishes(ann) == ["PO", "EG"]
    assert "not joined" in said(await server.stranger.click(with_button(game.home, "Leave"), label="Leave"))
    await ann.click(with_button(game.home, "Leave"), label="Leave")
    assert game.venue.joiners == (str(namesake.id),)


@pytest.mark.slow
async def test_the_lobbys_buttons_do_nothing_elsewhere_or_after_the_start(server):
    game = await Lobby.open(server)
    ann = server.member("ann")
    ids = [custom_id_of(with_button(game.home, "Join"), label) for label in ("Join", "Change my wishes", "Leave")]
    picker = await game.pick(ann, "Poland")
    ids += [custom_id_of(picker, label) for label in ("Join with these wishes", "Start again")]
    for custom_id in ids:
        assert "own Discord server" in said(await server.press(ann.user, ann.user.dm_channel, custom_id))
    await game.join(ann)
    await game.join(server.member("bob"))
    players = game.venue.players
    for member in (ann, server.gm, server.stranger):
        for custom_id in ids:
            assert "has closed" in said(await server.press(member, game.home, custom_id))
    assert game.venue.players == players and not game.venue.private_orders
    assert "only this game's gm" in said(await ann.slash(game.home, "new")).lower()


@pytest.mark.slow
async def test_a_game_started_while_the_bot_was_away_gets_its_places(server):
    game, ann = await Lobby.open(server), server.member("ann")
    await game.join(ann, "Poland")
    with server.offline(), game.caller(server.gm).as_gm(game.id) as gm:
        gm.start_game()
    await server.restart()
    assert game.sees(ann, "PO") and game.holders("PO") == {ann.id} and game.venue.ids_of("UK").channel is None


@pytest.mark.slow
async def test_mending_restores_what_was_deleted_or_opened_and_finds_what_was_not_stored(server):
    game = await Lobby.started(server)
    backend, venue = server.env.backend, game.venue
    backend.delete_channel(venue.ids_of("PO").channel)
    backend.delete_channel(venue.ids_of(TABLE_KEY).channel)
    backend.delete_role(server.guild.id, venue.ids_of("PO").role)
    backend.delete_overwrite(venue.ids_of("UK").channel, server.guild.id)
    assert game.sees(server.stranger, "UK")
    await server.gm.slash(game.channel(GM_KEY), "new")
    assert game.sees(game.poland, "PO") and game.sees(server.stranger, TABLE_KEY)
    assert game.holders("PO") == {game.poland.id} and not game.sees(server.stranger, "UK")

    before, places = all_that_was_made(server), game.venue.ids
    for key in ("PO", TABLE_KEY, GM_KEY, "@category"):
        Venues(server.host).save_ids(game.id, key, places[key]._replace(channel=None, role=None))
    await server.gm.slash(game.home, "new")
    assert all_that_was_made(server) == before and game.venue.ids_of("PO") == places["PO"]


@pytest.mark.slow
async def test_a_lobby_whose_channel_was_deleted_moves_to_another(server):
    game = await Lobby.open(server, server.guild.create_text_channel("doomed"))
    server.env.backend.delete_channel(game.home.id)
    await server.env.settle()
    await server.gm.slash(server.general, "new")
    assert game.venue.home == server.general.id and "0 of 2" in public_text(server.general)


@pytest.mark.slow
async def test_an_offered_seat_is_taken_once_and_its_role_and_channel_move(server):
    game = await Lobby.started(server)
    with game.caller(game.poland).as_member(game.id) as player:
        player.ask_for_substitute()
    await server.run_jobs()
    offer, cy = with_button(game.channel(TABLE_KEY), "Take the seat"), server.member("cy")
    assert "already have a seat" in said(await game.ukraine.click(offer, label="Take the seat"))
    first, second = [shown(await member.click(offer, label="Take the seat")) for member in (cy, server.stranger)]
    assert "You now play **Poland**" in said(await cy.click(first, label="Take it"))
    assert "has been taken" in said(await server.stranger.click(second, label="Take it"))
    assert game.sees(cy, "PO") and not game.sees(game.poland, "PO") and game.holders("PO") == {cy.id}
    assert "needs a new player" not in public_text(game.channel(TABLE_KEY))
    button = with_button(game.channel(TABLE_KEY), "My power")
    assert "no longer play" in said(await game.poland.click(button, label="My power"))
    for member in (server.gm, server.stranger):
        assert "You play" not in said(await member.click(button, label="My power"))


@pytest.mark.slow
async def test_a_handover_that_the_bot_may_not_make_is_told_to_the_gm_once_and_made_later(server):
    game = await Lobby.started(server)
    channel = game.channel("PO")
    await set_bots_permissions(server, discord.Permissions.none())
    with game.caller(server.gm).as_gm(game.id) as gm:
        gm.hand_over("PO", to_bot=True)
    await server.run_jobs()
    await server.run_jobs()
    assert game.sees(game.poland, "PO")
    assert public_text(game.channel(GM_KEY)).count("could not set up the channel of Poland") == 1
    await set_bots_permissions(server, PERMISSIONS)
    await server.run_jobs()
    assert game.channel("PO").id == channel.id and not game.sees(game.poland, "PO") and not game.holders("PO")


@pytest.mark.slow
@pytest.mark.parametrize("who", ["administrator", "manage_guild", "manage_roles", "gm"])
async def test_a_player_who_can_read_every_channel_is_announced_before_the_start(server, who):
    game = await Lobby.open(server)
    if who == "gm":
        reader = server.gm
        server.env.backend.remove_member_role(server.guild.id, reader.id, server.guild.roles["Managers"].id)
    else:
        reader = server.member(
            "boss", [server.guild.create_role("Bosses", permissions=discord.Permissions(**{who: True}))]
        )
    await game.join(reader)
    assert game.venue.private_orders and KEPT_OUT in public_text(game.home)
    await reader.click(with_button(game.home, "Leave"), label="Leave")
    assert not game.venue.private_orders and KEPT_OUT not in public_text(game.home)
    await game.join(server.member("ann"))
    await game.join(reader)
    assert game.venue.private_orders and KEPT_OUT in public_text(game.home)
    assert game.venue.ids_of("PO").channel is None


@pytest.mark.slow
async def test_a_player_who_gains_that_power_closes_the_channels_until_the_gm_reopens_them(server):
    game, managers = await Lobby.started(server), server.guild.roles["Managers"].id
    give_role(server, game.poland, managers)
    await server.run_jobs()
    assert game.venue.private_orders and game.poland.mention in public_text(game.channel(TABLE_KEY))
    with pytest.raises(Exception, match=r"(?i)permission"):
        await game.ukraine.send(game.channel("UK"), "A Kie H")
    server.env.backend.remove_member_role(server.guild.id, game.poland.id, managers)
    await server.run_jobs()
    assert game.venue.private_orders
    await server.gm.slash(game.home, "new")
    assert not game.venue.private_orders
    await game.ukraine.send(game.channel("UK"), "A Kie H")


@pytest.mark.slow
async def test_hidden_names_leave_no_trace_in_roles_channels_or_posts(server):
    roles = all_that_was_made(server)[0]
    game = await Lobby.started(server, hide_names=True)
    assert all_that_was_made(server)[0] == roles and game.venue.private_orders
    for channel in channels(server).values():
        seen = f"{public_text(channel)} {server.env.backend.channels[channel.id].overwrites}"
        assert not any(str(member.id) in seen or f"{member.name} " in seen for member in (game.poland, game.ukraine))
    answer = await game.poland.click(with_button(game.channel(TABLE_KEY), "My power"), label="My power")
    assert shown(answer).ephemeral and "You play Poland" in said(answer)


@pytest.mark.slow
async def test_two_games_of_one_name_share_nothing_and_a_finished_one_frees_its_channel(server):
    first, second = await Lobby.started(server), await Lobby.started(server, server.guild.create_text_channel("other"))
    assert not first.sees(second.poland, "PO") and first.holders("PO") == {first.poland.id}
    with first.caller(server.gm).as_gm(first.id) as gm:
        gm.end()
    gone = first.venue.ids_of("PO").channel
    server.env.backend.delete_channel(gone)
    await server.run_jobs()
    assert first.venue.ids_of("PO").channel == gone
    assert (await Lobby.open(server)).id not in (first.id, second.id)


@pytest.mark.slow
async def test_orders_are_still_taken_in_a_channel_that_cannot_be_mended(server):
    game = await Lobby.started(server)
    channel = game.channel("PO")
    server.env.backend.set_overwrite(channel.id, Overwrite(server.stranger.id, OverwriteType.MEMBER, 0, 1))
    await set_bots_permissions(server, discord.Permissions.none())
    with server.offline():
        await game.poland.send(channel, "A War - Lvi")
    await server.restart()
    with game.caller(game.poland).orders_of(game.id, "PO", write=False) as orders:
        assert "Lvi" in orders.on_file().text


@pytest.mark.slow
async def test_a_seat_brought_from_the_web_gets_a_channel_and_a_newcomer_who_manages_the_server_is_announced(server):
    game, cy = await Lobby.started(server), server.member("cy")
    with game.caller(server.gm).as_gm(game.id) as gm:
        secret = gm.hand_over("EG", to_bot=False)
        gm.offer_seat("IR")
    game.caller(cy).attach(game.id, secret)
    await server.run_jobs()
    assert game.sees(cy, "EG") and game.holders("EG") == {cy.id}
    boss = server.member("boss", [server.guild.roles["Managers"]])
    asked = await boss.click(with_button(game.channel(TABLE_KEY), "Take the seat"), label="Take the seat")
    await boss.click(shown(asked), label="Take it")
    assert game.venue.private_orders and boss.mention in public_text(game.channel(TABLE_KEY))


async def test_the_manual_names_every_command_and_each_option_of_new(server):
    page = (ROOT / "docs/discord-game.md").read_text(encoding="utf-8")
    names = [f"`{option.name}`" for option in command.new.parameters]
    for each in server.bot.tree.walk_commands():
        names.append(f"`{each.name}`" if each.parent else f"`/{each.name}`")
    assert [name for name in names if name not in page] == []
