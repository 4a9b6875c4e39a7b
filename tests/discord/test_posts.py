"""What the bot says unasked: reports, letters, reminders and press, and that none is lost or repeated."""

import asyncio

import discord
import pytest

from raspad.discord import replies
from raspad.discord.posts import queues, sending
from raspad.discord.setup import mending
from raspad.hosting import DiscordIds, VenueOutbox, Venues
from raspad.hosting.notices import reminders
from raspad.report.layout import discord_messages
from tests.support.discord.table import labels, said

slow = pytest.mark.slow


class Listener:
    """Runs the bot's jobs, and collects what it has posted since the last time."""

    def __init__(self, table):
        self.table, self.seen, self.new = table, set(), {}

    async def catch_up(self):
        await self.table.run_jobs()
        backend, self.new = self.table.env.backend, {}
        for channel, messages in backend.messages.items():
            fresh = [each for each in messages.values() if each.id not in self.seen]
            self.seen.update(each.id for each in fresh)
            people = backend.channels[channel].recipient_ids if channel in backend.channels else ()
            where = next((person for person in people if person != backend.bot_user.id), channel)
            self.new[where] = [each.content for each in fresh if each.author_id == backend.bot_user.id]

    def messages(self, where):
        """The new messages in a channel or, for a member, their new direct messages."""
        return self.new.get(where.id, [])

    def text(self, where):
        return "\n".join(self.messages(where))

    @property
    def everything(self):
        return "\n".join(text for texts in self.new.values() for text in texts)


@pytest.fixture
async def heard(table, monkeypatch):
    """A listener for a game whose opening posts have gone. Nothing is mended, so what a test breaks stays broken."""

    async def mend(bot, game_id):
        return []

    monkeypatch.setattr(queues, "mend", mend)
    monkeypatch.setattr(mending, "mend", mend)
    listener = Listener(table)
    await listener.catch_up()
    return listener


def order(game, power, text):
    with game.caller(game.players[power]).orders_of(game.id, power) as orders:
        orders.submit(game.phase, text)


def judge(table):
    table.game.caller(table.gm).judge(table.game.id, table.game.phase)


def as_gm(table):
    return table.game.caller(table.gm).as_gm(table.game.id)


def write(game, power, text, to):
    with game.caller(game.players[power]).as_member(game.id) as member:
        member.send_press(text, to)


def report_pages(table, phase="S1992M"):
    with table.game.caller(table.stranger).visit(table.game.id) as visit:
        return discord_messages(visit.judged_phase(phase).report.document())


def refuse(table, channel, status=403, code=50013, times=None):
    table.env.inject_error("POST", f"/channels/{channel}/messages", status=status, code=code, times=times)


async def test_a_judging_brings_the_report_to_all_and_a_letter_to_each(table, heard):
    game = table.game
    assert "The game started" in heard.text(game.home)
    assert "Welcome" in heard.text(game.places["PO"])
    order(game, "PO", "A War - Lvi\n1: A Tkm H")
    judge(table)
    await heard.catch_up()
    pages = report_pages(table)
    assert len(pages) > 1
    assert heard.messages(game.home)[: len(pages)] == pages
    news = next(message for message in game.home.history() if "The GM judged Spring 1992" in message.content)
    assert " is <t:" in news.content
    assert [file.filename for file in news.attachments][:2] == ["S1992M-orders.png", "S1992M-favor.png"]
    letter = heard.text(game.places["PO"])
    assert "Your results in Spring 1992" in letter
    assert "Your last votes" in letter
    assert "Poland: briefing" not in heard.text(game.places["UK"])
    assert "Your last votes" not in heard.text(game.home) + heard.text(game.places["UK"])
    assert heard.messages(game.gm_place) == []
    assert table.pings() == set()
    await heard.catch_up()
    assert heard.everything == ""


async def test_a_reminder_mentions_only_whoever_has_not_ordered(table, heard):
    game = table.game
    order(game, "PO", "A War H")
    reminders.keep_up(table.host)
    await table.wait(19)
    reminders.keep_up(table.host)
    await heard.catch_up()
    assert heard.everything == heard.text(game.places["UK"])
    assert "You have moves to order by <t:" in heard.everything
    assert table.pings() == {game.players["UK"].id}


@slow
async def test_a_reminder_that_was_overtaken_is_dropped(table, heard):
    reminders.keep_up(table.host)
    await table.wait(19)
    reminders.keep_up(table.host)
    with as_gm(table) as gm:
        gm.extend(48 * 60)
    await heard.catch_up()
    assert heard.everything == heard.text(table.game.home)
    assert "extended the deadline" in heard.everything


@slow
async def test_a_reminder_from_before_a_long_sleep_is_dropped(table, heard):
    reminders.keep_up(table.host)
    await table.wait(19)
    reminders.keep_up(table.host)
    with table.offline():
        await table.wait(72)
    await table.reconnect()
    await heard.catch_up()
    assert heard.everything == heard.text(table.game.home)
    assert "The deadline for Spring 1992 is <t:" in heard.everything
    assert table.pings() == set()


@slow
async def test_an_absence_is_told_only_to_its_player_and_the_gm(table, heard):
    game = table.game
    with as_gm(table) as gm:
        gm.change_settings({"absent_after": 1})
    order(game, "PO", "A War H")
    judge(table)
    await heard.catch_up()
    assert "counts as absent" in heard.text(game.gm_place)
    assert "counts as absent" not in heard.text(game.home) + heard.text(game.places["PO"])
    assert labels(game.places["UK"].history()[-1]) == ["I am back"]
    assert table.pings() == {game.players["UK"].id}


@slow
async def test_grace_is_told_only_to_whoever_is_late(table, heard):
    game = table.game
    with as_gm(table) as gm:
        gm.change_settings({"grace_minutes": 60})
    order(game, "PO", "A War H")
    await heard.catch_up()
    await table.wait(24.5)
    await heard.catch_up()
    assert heard.everything == heard.text(game.places["UK"])
    assert "when grace ends" in heard.everything
    assert table.pings() == {game.players["UK"].id}


@slow
async def test_press_reaches_only_its_readers_and_pings_nobody(table, heard):
    game = table.game
    write(game, "PO", f"Hush @everyone <@{game.players['UK'].id}> " + "long " * 500, ["UK"])
    write(game, "PO", "To the umpire", ["GM"])
    write(game, "UK", "Peace for all @here", None)
    await heard.catch_up()
    assert heard.text(game.places["UK"]).count("long") == 500
    assert "To the umpire" in heard.text(game.gm_place)
    assert "Peace for all" in heard.text(game.home)
    assert [heard.everything.count(words) for words in ("Hush", "umpire", "Peace")] == [1, 1, 1]
    assert heard.messages(game.places["PO"]) == []
    assert table.pings() == set()


@slow
async def test_the_table_hears_of_looks_breaks_the_end_and_the_votes(table, heard):
    game = table.game
    order(game, "PO", "1: A Tkm H")
    game.caller(table.gm).preview(game.id)
    with game.caller(game.players["PO"]).as_member(game.id) as member:
        member.ask_for_break(table.site.now + 7200)
    await heard.catch_up()
    assert "The GM previewed" in heard.text(game.home)
    assert f"<t:{int(table.site.now + 7200)}:F>" in heard.text(game.home)
    assert labels(game.home.history()[-1])
    assert table.pings() == {game.players["UK"].id}
    judge(table)
    with as_gm(table) as gm:
        gm.end()
        gm.reveal_votes()
    await heard.catch_up()
    (votes,) = game.home.history()[-1].attachments
    assert votes.filename == "votes.txt"
    assert b"PO  1: A Tkm H" in await votes.read()


@slow
async def test_an_undo_withdraws_the_report_the_letters_and_the_votes(table, heard):
    judge(table)
    with as_gm(table) as gm:
        gm.end()
        gm.reveal_votes()
        gm.undo()
        gm.undo()
    await heard.catch_up()
    assert heard.everything == heard.text(table.game.home)
    assert "took back: Spring 1992" in heard.everything
    assert "```" not in heard.everything
    assert not any(message.attachments for message in table.game.home.history())


@slow
async def test_letters_that_waited_give_each_result_once_and_one_briefing(table, heard):
    judge(table)
    judge(table)
    await heard.catch_up()
    letters = heard.text(table.game.places["PO"])
    assert letters.count("Your results in Spring 1992") == letters.count("Your results in Autumn 1992") == 1
    assert letters.count("Your position") == 1


@slow
@pytest.mark.parametrize("has_arrived", [True, False])
@pytest.mark.parametrize("page", [0, 1, -1])
async def test_a_crash_beside_a_post_neither_repeats_nor_loses_it(table, heard, monkeypatch, page, has_arrived):
    judge(table)
    pages, post = report_pages(table), replies.post
    fatal = [*pages, "**Test**: The GM judged"][page]

    async def crash(channel, text, **options):
        if text.startswith(fatal):
            if has_arrived:
                await post(channel, text, **options)
            raise ConnectionResetError
        return await post(channel, text, **options)

    with monkeypatch.context() as patch:
        patch.setattr(sending.replies, "post", crash)
        await table.run_jobs()
    await table.restart()
    await table.wait(1)
    await heard.catch_up()
    *posted, news = heard.messages(table.game.home)
    assert posted == pages
    assert "The GM judged" in news


@slow
async def test_the_same_words_are_posted_again_when_they_are_said_again(table, heard):
    write(table.game, "PO", "Yes", None)
    await table.run_jobs()
    write(table.game, "PO", "Yes", None)
    refuse(table, table.game.home.id, status=500, code=0, times=1)
    await table.run_jobs()
    await table.wait(1)
    await heard.catch_up()
    assert heard.everything.count("Yes") == 2


@slow
async def test_a_lost_permission_holds_up_one_place_and_is_told_once(table, heard):
    game = table.game
    refuse(table, game.places["PO"].id)
    judge(table)
    await heard.catch_up()
    assert "Your results" in heard.text(game.places["UK"])
    assert "The GM judged" in heard.text(game.home)
    (told,) = heard.messages(game.gm_place)
    assert "I may not post in the channel of Poland" in told
    await table.restart()
    await table.wait(1)
    await heard.catch_up()
    assert heard.everything == ""
    table.env.backend.faults.clear()
    VenueOutbox(table.host).try_again(game.id)
    await heard.catch_up()
    assert heard.everything.count("Your results in Spring 1992") == 1


@slow
async def test_a_report_waits_for_a_deleted_channel_and_the_gm_is_told_directly(table, heard):
    game = table.game
    for channel in (game.home, game.gm_place):
        table.env.backend.delete_channel(channel.id)
    await table.env.settle()
    judge(table)
    await heard.catch_up()
    assert "I cannot find the game's public channel" in heard.text(table.gm)
    Venues(table.host).save_ids(game.id, "@table", DiscordIds(table.general.id))
    await table.wait(0.1)
    await heard.catch_up()
    assert heard.messages(table.general)[:-1] == report_pages(table)


@slow
async def test_no_letter_goes_to_a_place_that_everyone_can_read(table, heard):
    Venues(table.host).save_ids(table.game.id, "PO", DiscordIds(table.general.id))
    judge(table)
    await heard.catch_up()
    assert heard.messages(table.general) == []
    assert "Others can read the channel of Poland" in heard.text(table.game.gm_place)


@slow
async def test_letters_go_directly_when_orders_are_kept_out_of_channels(table, heard):
    game = table.game
    Venues(table.host).set_private_orders(game.id, True)
    closed = await table.bot.create_dm(discord.Object(game.players["UK"].id))
    refuse(table, closed.id, code=50007)
    write(game, "PO", "Psst", ["UK"])
    await heard.catch_up()
    assert heard.everything == ""  # the GM must not learn who is written to
    judge(table)
    await table.wait(0.1)
    await heard.catch_up()
    assert "Your results" in heard.text(game.players["PO"])
    assert heard.messages(game.places["PO"]) == heard.messages(game.places["UK"]) == []
    assert "cannot send direct messages to the player of Ukraine" in heard.text(table.gm)
    table.env.backend.faults.clear()
    await table.wait(0.1)
    await heard.catch_up()
    assert "Psst" in heard.messages(game.players["UK"])[0]


@slow
async def test_a_newcomers_letter_waits_while_the_last_player_can_read_the_place(table, heard):
    game = table.game
    with as_gm(table) as gm:
        gm.offer_seat("PO")
    game.caller(table.member("newcomer")).take_seat(game.id, "Newcomer")
    await heard.catch_up()
    assert "You no longer play Poland" in heard.text(game.players["PO"])
    assert "took over Poland" in heard.text(game.home)
    assert "Welcome" not in heard.everything
    assert "Others can read the channel of Poland" in heard.text(game.gm_place)


@slow
async def test_a_handover_mends_the_place_and_then_welcomes_the_newcomer(table):
    game, heard = table.game, Listener(table)
    await heard.catch_up()
    await table.wait(23)  # so that the handover first moves the deadline
    with as_gm(table) as gm:
        gm.offer_seat("PO")
    game.caller(table.member("newcomer")).take_seat(game.id, "Newcomer")
    table.bot.connection.jobs.reverse()  # the outbox comes before the mending
    await heard.catch_up()
    assert heard.text(game.places["PO"]).count("Welcome") == heard.everything.count("Welcome") == 1
    assert heard.messages(game.gm_place) == []


@slow
async def test_a_replaced_link_loses_no_letter(table, heard):
    judge(table)
    with as_gm(table) as gm:
        gm.replace_link("PO")
    await heard.catch_up()
    assert "Your results" in heard.text(table.game.places["PO"])
    assert "Welcome" not in heard.everything


@slow
async def test_a_place_that_is_made_to_wait_holds_up_no_other(table, heard, monkeypatch):
    game, post, others_done = table.game, replies.post, asyncio.Event()

    async def limited(channel, text, **options):
        if channel.id == game.places["PO"].id:
            await others_done.wait()
        sent = await post(channel, text, **options)
        if channel.id == game.places["UK"].id:
            others_done.set()
        return sent

    monkeypatch.setattr(sending.replies, "post", limited)
    write(game, "UK", "First", ["PO"])
    write(game, "PO", "Second", ["UK"])
    await heard.catch_up()
    assert "First" in heard.text(game.places["PO"])


@slow
async def test_a_post_that_discord_refuses_is_left_out_and_the_gm_is_told(table, heard):
    refuse(table, table.game.home.id, status=400, code=200000, times=1)
    with as_gm(table) as gm:
        gm.pause()
        gm.resume()
    await heard.catch_up()
    (posted,) = heard.messages(table.game.home)
    assert "resumed" in posted
    assert "error code 200000" in heard.text(table.game.gm_place)


@slow
async def test_the_pages_do_not_list_the_bots_channels(table, heard):
    with as_gm(table) as gm:
        assert gm.own_channels() == []


@slow
async def test_the_table_hears_of_a_program_and_its_press_is_marked(table, heard):
    game, poland = table.game, table.game.players["PO"]
    with game.caller(poland).as_member(game.id) as member:
        member.declare_program("@everyone **big** model")
        member.send_press("Hello", ["UK"])
    await heard.catch_up()
    assert "A program now plays Poland" in heard.text(game.home)
    assert r"\*\*big\*\* model" in heard.text(game.home)
    assert "From Poland (a program) to Ukraine" in heard.text(game.places["UK"])
    assert "played by a program" in said(await game.players["UK"].slash(game.home, "standings"))
    assert "A program plays Poland" in said(await game.players["UK"].slash(game.home, "talk", powers="Poland"))
    await poland.slash(game.home, "back")
    await heard.catch_up()
    assert "Its player is playing again" in heard.text(game.home)
    assert not table.pings()


@slow
async def test_back_ends_a_programs_mark_after_the_game_with_no_refusal(server):
    game = await server.start_game()
    poland = game.players["PO"]
    with game.caller(poland).as_member(game.id) as member:
        member.declare_program("a model")
    with game.caller(server.gm).as_gm(game.id) as gm:
        gm.end()
    assert said(await poland.slash(game.home, "back")) == "The table is told that a program no longer plays your seat."
    assert "over" in said(await poland.slash(game.home, "back"))


@slow
async def test_an_export_of_press_is_foretold_where_players_write_and_announced(server):
    game = await server.start_game(export_press=True)
    poland, heard = game.players["PO"], Listener(server)
    for command in ("press", "propose"):
        assert "can export all its press" in str((await poland.slash(game.home, command, to="Ukraine")).modal)
    assert "leaves it out" in said(await poland.slash(game.home, "talk", powers="Ukraine"))
    with game.caller(server.gm).as_gm(game.id) as gm:
        gm.end()
        gm.export_press()
    await heard.catch_up()
    assert "The GM exported all the press" in heard.text(game.home)
