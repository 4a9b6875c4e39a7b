"""Orders typed in a channel or a direct message, live or while the bot was away."""

import pytest

from raspad.hosting import Venues
from tests.support.discord.table import labels, said

slow = pytest.mark.slow


def from_bot(channel):
    return [message for message in channel.history() if message.author.bot]


def bot_said(channel):
    return "\n".join(message.content for message in from_bot(channel))


def poland_of(table):
    return table.game.players["PO"], table.game.places["PO"]


async def let_in(table, place, member):
    channel = table.bot.get_channel(place.id)
    await channel.set_permissions(await channel.guild.fetch_member(member.id), view_channel=True)


def questions(table):
    with table.game.caller(table.game.players["PO"]).orders_of(table.game.id, "PO", write=False) as orders:
        return [question.text for question in orders.questions().values()]


async def test_typed_orders_are_read_back_with_a_map_and_a_later_message_amends(table):
    poland, place = poland_of(table)
    await poland.send(place, "Warsaw to Lviv")
    assert "Army in Warsaw moves to Lviv" in bot_said(place)
    assert "no order for A Gda" in bot_said(place)
    assert [file.filename for file in place.last_message.attachments] == ["orders-board.png"]
    await poland.user.send_dm("A Gda H\n2: A Fin H")
    assert table.game.orders("PO") == "A War - Lvi\nA Gda H\n2: A Fin H"
    assert "Army in Finland holds" in bot_said(poland.user.dm_channel)
    assert table.drawn[0] != table.drawn[1]


@slow
async def test_a_question_is_settled_by_its_button_once(table):
    poland, place = poland_of(table)
    await poland.send(place, "A Gda H\nA War - Lvi if @everyone agrees")
    [asked] = [message for message in from_bot(place) if "Not an order" in labels(message)]
    assert labels(asked) == ["A War - Lvi", "Not an order"]
    await poland.click(asked, label="A War - Lvi")
    assert (table.game.orders("PO"), questions(table)) == ("A Gda H\nA War - Lvi", [])
    assert not table.pings()


@slow
async def test_many_questions_are_asked_a_few_at_a_time(table):
    poland, place = poland_of(table)
    await poland.send(place, "\n".join(["A Gda H", *(f"blah blah {word}" for word in "abcdefgh")]))
    asked = [message for message in from_bot(place) if "Not an order" in labels(message)]
    assert (len(asked), len(questions(table))) == (5, 8)
    result = await poland.click(asked[0], label="Not an order")
    assert "blah blah f" in result.followups[-1].content


@slow
async def test_talk_with_the_gm_changes_nothing(table):
    poland, place = poland_of(table)
    await poland.send(place, "I'm in Warsaw next week.\nSorry about that\nhold on")
    await let_in(table, place, table.gm)
    from_gm = await table.gm.send(place, "A War - Lvi")
    assert not from_bot(place)
    await poland.send(place, "What happens if A War - Lvi?")
    await poland.send(place, f"{table.gm.mention} A War - Lvi")
    await poland.send(place, "A War - Lvi", reply_to=from_gm)
    assert bot_said(place).count("not taken as orders") == 3
    assert (table.game.orders("PO"), questions(table)) == ("", [])


@slow
async def test_orders_in_the_wrong_place_or_from_the_wrong_person_are_not_taken(table):
    game = table.game
    poland, place = poland_of(table)
    with_role = table.member("has the role", roles=[game.roles["PO"]])
    await let_in(table, place, with_role)
    await poland.send(game.home, "A War - Lvi")
    await poland.send(table.general, "A War - Lvi")
    await with_role.send(place, "A War - Lvi")
    await with_role.user.send_dm("A War - Lvi")
    await table.gm.user.send_dm("A War - Lvi")
    await let_in(table, game.places["UK"], poland)
    await poland.send(game.places["UK"], "A War - Lvi\nA Kyv H")
    assert (game.orders("PO"), game.orders("UK")) == ("", "")
    assert not [
        message for channel in (game.home, table.general, *game.places.values()) for message in from_bot(channel)
    ]
    assert bot_said(poland.user.dm_channel).count("was not taken as orders") == 2


@slow
async def test_a_channel_that_was_opened_to_all_takes_no_orders(table):
    poland, place = poland_of(table)
    channel = table.bot.get_channel(place.id)
    await channel.set_permissions(channel.guild.default_role, view_channel=True)
    await poland.send(place, "A War - Lvi")
    assert (table.game.orders("PO"), from_bot(place)) == ("", [])


@slow
async def test_orders_that_are_kept_out_of_channels_come_by_direct_message(table):
    poland, place = poland_of(table)
    Venues(table.host).set_private_orders(table.game.id, True)
    await poland.send(place, "A War - Lvi")
    assert table.game.orders("PO") == ""
    await poland.user.send_dm("A Gda H")
    assert table.game.orders("PO") == "A Gda H"
    assert [message.content[:37] for message in from_bot(place)] == ["This game takes no orders in channels"]


@slow
async def test_a_direct_message_is_not_guessed_at_in_two_games(table):
    poland, _ = poland_of(table)
    await table.start_game(players={"PO": poland}, name="Second")
    await poland.user.send_dm("A War - Lvi")
    assert "several games" in bot_said(poland.user.dm_channel)
    assert table.game.orders("PO") == ""


@slow
@pytest.mark.parametrize("is_cached", [True, False])
async def test_editing_or_deleting_changes_nothing_and_says_so(table, is_cached):
    poland, place = poland_of(table)
    message = await poland.send(place, "A War - Lvi")
    if not is_cached:
        await table.restart()
    await poland.edit(message, "A War H")
    assert place.last_message.content.startswith("Editing a message does not change your orders")
    if not is_cached:
        await table.restart()
    await poland.delete(message)
    assert place.last_message.content.startswith("Deleting a message does not change your orders")
    assert bot_said(place).count("Editing") == 1
    assert table.game.orders("PO") == "A War - Lvi"


@slow
async def test_an_edit_made_while_the_bot_was_away_is_answered_once(table):
    poland, place = poland_of(table)
    message = await poland.send(place, "A War - Lvi")
    await table.wait(1)
    with table.offline():
        await poland.edit(message, "A War H")
    await table.reconnect()
    await table.reconnect()
    assert bot_said(place).count("Editing") == 1
    assert table.game.orders("PO") == "A War - Lvi"


async def test_messages_sent_meanwhile_are_read_in_order_and_once(table):
    poland, place = poland_of(table)
    with table.offline():
        await poland.send(place, "A War H\nA Gda H")
        await poland.user.send_dm("A War - Bra\nA Gda - War")
        await poland.send(place, "A War - Lvi")
    await table.restart()
    await table.reconnect()
    assert table.game.orders("PO") == "A War - Lvi\nA Gda - War"
    assert bot_said(place).count("(amended)") == 2
    assert len(table.drawn) == 1


@slow
async def test_orders_sent_meanwhile_count_though_they_are_read_after_the_deadline(table):
    poland, place = poland_of(table)
    phase = table.game.phase
    with table.offline():
        await poland.send(place, "A War - Lvi")
        await table.wait(72)
    await table.reconnect()
    assert (table.game.phase, table.game.orders("PO")) == (phase, "A War - Lvi")


@slow
async def test_a_live_message_waits_for_those_before_it(table):
    poland, place = poland_of(table)
    with table.offline():
        await poland.send(place, "A War H\nA Gda H")
    await poland.send(place, "A War - Lvi")
    await table.reconnect()
    assert table.game.orders("PO") == "A War - Lvi\nA Gda H"
    assert bot_said(place).count("(amended)") == 2


@slow
async def test_a_message_from_an_earlier_phase_is_not_filed_in_this_one(table):
    game = table.game
    poland, place = poland_of(table)
    with table.offline():
        await poland.send(place, "A War - Lvi")
        await table.wait(1)
        game.caller(table.gm).judge(game.id, game.phase)
    await table.reconnect()
    assert game.orders("PO") == ""
    assert "nothing was changed" in bot_said(place)


@slow
async def test_a_read_back_that_cannot_be_posted_comes_by_direct_message(table):
    poland, place = poland_of(table)
    table.env.inject_error("POST", f"/channels/{place.id}/messages", status=403, code=50013)
    await poland.send(place, "A War - Lvi")
    assert table.game.orders("PO") == "A War - Lvi"
    assert "Army in Warsaw moves to Lviv" in bot_said(poland.user.dm_channel)


@slow
async def test_a_channel_that_cannot_be_read_holds_up_no_other(table):
    game = table.game
    with table.offline():
        await game.players["UK"].send(game.places["UK"], "A Kyv H")
    table.env.inject_error("GET", f"/channels/{game.places['PO'].id}/messages", status=403, code=50001)
    await table.reconnect()
    assert table.bot.is_caught_up
    assert game.orders("UK") == "A Kyv H"
    for reader in (game.players["PO"], table.gm):
        assert "cannot read the history" in bot_said(reader.user.dm_channel)


@slow
async def test_a_player_is_told_of_words_that_the_bot_cannot_see(table):
    poland, place = poland_of(table)
    await poland.send(place, attachments=[("message.txt", b"A War - Lvi")])
    assert "I do not read files" in place.last_message.content
    table.bot.reads_typing = False
    await poland.send(place, attachments=[("cat.png", b"")])  # without the intent, every message comes with no text
    assert "cannot read what is typed" in place.last_message.content


async def test_a_command_is_not_undone_by_an_older_message_that_was_still_unread(table):
    poland, place = poland_of(table)
    with table.offline():
        await poland.send(place, "A War H\nA Gda H")
    await poland.slash(place, "orders", text="A War - Lvi")
    await table.reconnect()
    assert table.game.orders("PO") == "A War - Lvi\nA Gda H"


@slow
async def test_a_command_is_refused_while_older_messages_cannot_be_fetched(table):
    poland, place = poland_of(table)
    with table.offline():
        await poland.send(place, "A War H")
    table.env.inject_error("GET", f"/channels/{place.id}/messages", status=503, times=1)
    assert "nothing was done" in said(await poland.slash(place, "orders", text="A War - Lvi"))
    await table.reconnect()
    assert table.game.orders("PO") == "A War H"


@slow
async def test_the_gm_cannot_judge_ahead_of_unread_messages(table):
    poland, place = poland_of(table)
    with table.offline():
        await poland.send(place, "A War - Lvi")
    await table.gm.slash(table.game.home, "gm judge")
    assert table.game.orders("PO") == "A War - Lvi"
