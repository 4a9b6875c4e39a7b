import re

import pytest

from raspad.discord.player.press_posts import press_post
from raspad.hosting import PressPage, Terms
from raspad.hosting.press.messages import offer_as_bot
from tests.support.discord.table import labels, said, shown


def inbox(game, member):
    with game.caller(member).visit(game.id) as visit:
        return visit.read_press(PressPage())


def last_post(game, power):
    """The text of the power's newest message, and the ids of its buttons by label."""
    with game.caller(game.players[power]).visit(game.id) as visit:
        post = press_post(game.id, visit.variant, power, visit.read_press(PressPage())[-1])
    return post.text, {button.label: button.custom_id for button in post.controls}


async def propose(game, to, **fields):
    poland = game.players["PO"]
    return await poland.submit_modal(await poland.slash(game.home, "propose", to=to), fields)


async def thread_of(table, power, others):
    answer = said(await table.game.players[power].slash(table.game.home, "talk", powers=others))
    assert "manage this server" in answer
    return table.env.backend.channels[int(re.search(r"<#(\d+)>", answer)[1])]


async def test_a_proposal_is_read_back_sent_answered_and_taken(table):
    game = table.game
    poland, ukraine = game.players.values()
    with game.caller(poland).orders_of(game.id, "PO") as orders:
        orders.submit("S1992M", "A War H")
    read = await propose(game, "Ukraine", own="warsaw to lviv", empty="Odessa", against="Romania", text="@everyone ok?")
    assert "A front against Romania" in said(read)
    assert "Leave Odessa empty" in said(read)
    assert inbox(game, ukraine) == []
    await poland.click(shown(read), label="Send")
    text, buttons = last_post(game, "UK")
    assert "From Poland to Ukraine" in text
    assert inbox(game, ukraine)[0].text == "@everyone ok?"
    assert "no orders for you" in said(await table.press(ukraine, game.home, buttons["Take my part"]))
    await table.press(ukraine, game.home, buttons["Accept"])
    assert "already" in said(await table.press(ukraine, game.home, buttons["Refuse"]))
    assert inbox(game, poland)[-1].answer.yes
    assert game.orders("PO") == "A War H"
    assert "A War H" in said(await table.press(poland, game.home, last_post(game, "PO")[1]["Take my part"]))
    assert game.orders("PO").strip() == "A War - Lvi"
    assert not table.pings()


@pytest.mark.slow
async def test_a_faulty_proposal_is_kept_for_mending_and_a_bot_answers_it(table):
    game, poland = table.game, table.game.players["PO"]
    faulty = await propose(game, "Romania", own="A War - Cai", text="two\nlines")
    assert labels(shown(faulty)) == ["Change"]
    form = await poland.click(shown(faulty), label="Change")
    assert "A War - Cai" in str(form.modal)
    read = await poland.submit_modal(form, {"own": "A War H", "text": "two\nlines"})
    await table.restart()
    await poland.click(shown(read), label="Send")
    table.host.wait_for_bots(game.id)
    await table.wait(0)
    [sent] = [message for message in inbox(game, poland) if message.sender == "PO"]
    assert sent.text == "two\nlines"
    assert [each.sender for each in inbox(game, poland) if each.answer and each.answer.to == sent.id] == ["RO"]


@pytest.mark.slow
async def test_a_bot_takes_a_winter_deal_over_embassies_and_names_its_breach(table):
    game, poland = table.game, table.game.players["PO"]
    while game.phase != "W1992A":
        game.caller(table.gm).judge(game.id, game.phase)
    read = await propose(game, "Yugoslavia", own="E N1q S YU N0z - N1r")
    assert "supports YU's embassy on N0z to N1r" in said(read)
    await poland.click(shown(read), label="Send")
    table.host.wait_for_bots(game.id)
    assert inbox(game, poland)[-1].answer.yes
    game.caller(table.gm).judge(game.id, game.phase)
    assert "You broke your word in Winter 1992" in last_post(game, "PO")[0]


@pytest.mark.slow
async def test_a_bots_offer_is_accepted_as_a_deal_and_only_in_its_phase(table):
    game, poland = table.game, table.game.players["PO"]
    with table.host.writing(game.id) as hosted:
        offer_as_bot(hosted, "RO", "PO", "Shall we?", {"PO": "A War H"}, Terms())
    buttons = last_post(game, "PO")[1]
    await table.press(poland, game.home, buttons["Accept"])
    with table.host.reading(game.id) as hosted:
        deals = hosted.repository.exchanges.of_phase(game.id, hosted.phase)
    assert [deal.recipient for deal in deals if deal.accepted] == ["PO"]
    game.caller(table.gm).judge(game.id, game.phase)
    assert "not S1992M" in said(await table.press(poland, game.home, buttons["Refuse"]))


@pytest.mark.slow
async def test_press_is_written_and_answered_and_a_refused_text_is_given_back(table):
    game = table.game
    poland, ukraine = game.players.values()

    async def write(member, to, text):
        return said(await member.submit_modal(await member.slash(game.home, "press", to=to), {"to": to, "text": text}))

    assert "long letter" in await write(poland, "Atlantis", "A long letter")
    await write(poland, "Ukraine, gm", f"Hello <@{ukraine.id}>")
    form = await table.press(ukraine, game.home, last_post(game, "UK")[1]["Reply"])
    assert "PO, GM" in str(form.modal)
    await ukraine.submit_modal(form, {"to": "PO, GM", "text": "Hello"})
    assert inbox(game, poland)[-1].conversation == "GM,PO,UK"
    await write(table.gm, "everyone", "Play nicely")
    assert [(each.sender, each.text) for each in inbox(game, table.stranger)] == [("GM", "Play nicely")]
    assert not table.pings()


@pytest.mark.slow
async def test_a_group_keeps_its_thread_and_a_replaced_player_loses_it(server):
    game = server.game = await server.start_game(people=("PO", "UK", "RO"))
    poland, ukraine, _ = game.players.values()
    thread = await thread_of(server, "PO", "Ukraine")
    [made] = [request.json for request in server.env.http_requests if request.path.endswith("/threads")]
    assert (made["type"], made["invitable"]) == (12, False)
    assert set(thread.thread_members) == {server.bot.user.id, poland.id, ukraine.id}
    del thread.thread_members[ukraine.id]
    assert (await thread_of(server, "UK", "poland, UK")).id == thread.id
    assert ukraine.id in thread.thread_members
    assert (await thread_of(server, "UK", "PO, RO")).id != thread.id
    assert "use /press" in said(await poland.slash(game.home, "talk", powers="Iran"))
    assert "at least one other" in said(await poland.slash(game.home, "talk", powers="Poland"))

    thread.thread_metadata.archived, thread.name = True, "Renamed"
    with game.caller(server.gm).as_gm(game.id) as gm:
        gm.offer_seat("UK")
    game.caller(server.stranger).take_seat(game.id, "Newcomer")
    await server.restart()
    await server.run_jobs()
    assert set(thread.thread_members) == {server.bot.user.id, poland.id, server.stranger.id}

    server.env.backend.delete_channel(thread.id)
    assert server.stranger.id in (await thread_of(server, "PO", "UK")).thread_members


@pytest.mark.slow
async def test_threads_follow_the_games_press_and_never_show_hidden_names(table):
    game, poland = table.game, table.game.players["PO"]
    thread = await thread_of(table, "PO", "UK")

    async def switch_press(on):
        with game.caller(table.gm).as_gm(game.id) as gm:
            gm.change_settings({"press": on})
        await table.run_jobs()

    await switch_press(False)
    assert thread.thread_metadata.locked
    assert "switched off" in said(await poland.slash(game.home, "talk", powers="UK"))
    assert "switched off" in said(await poland.slash(game.home, "propose", to="UK"))
    await switch_press(True)
    assert not thread.thread_metadata.locked
    with table.host.writing(game.id) as hosted:
        hosted.repository.seats.hide_names(game.id)
    assert "names are hidden" in said(await poland.slash(game.home, "talk", powers="UK"))
    assert "Player of UK" not in said(await poland.slash(game.home, "standings"))


@pytest.mark.slow
async def test_the_gm_is_told_once_if_a_player_who_left_cannot_be_taken_out_of_a_thread(table):
    game, ukraine = table.game, table.game.players["UK"]
    thread = await thread_of(table, "PO", "UK")
    with game.caller(ukraine).as_member(game.id) as member:
        member.resign()
    table.env.inject_error("DELETE", "/channels/*/thread-members/*", status=403, code=50013, times=2)
    for _ in range(3):
        assert ukraine.id in thread.thread_members
        await table.run_jobs()
    assert ukraine.id not in thread.thread_members
    posted = [
        request.json.get("content") or "" for request in table.env.http_requests if isinstance(request.json, dict)
    ]
    assert sum("Manage Threads" in text and "private threads" in text for text in posted) == 1
