"""The real client against the stand-in on loopback. Work is held at a gate, so no test depends on speed."""

import asyncio
import logging
import re
import threading
from contextlib import ExitStack

import pytest

from raspad import Game
from raspad.discord import connection, posts, replies, service, work
from raspad.discord.bot import RaspadBot
from raspad.hosting import TABLE_KEY, Caller, DiscordIds, VenueOutbox, Venues
from tests.support.discord.gateway import TOKEN, stand_in, until
from tests.support.discord.probes import Probes, add_probes
from tests.support.discord.table import SiteOnDemand, TableGame, start_game

pytestmark = pytest.mark.slow


class Live:
    """A game of Poland's and Ukraine's on the stand-in, and its bot, which can be stopped and started."""

    def __init__(self, discord, folder):
        self.discord, self.site, self.said, self.bots = discord, SiteOnDemand(folder), [], []
        self.host = self.site.host
        self.host.connection.open()
        self.poland = discord.member("poland")
        self.general, self.place = discord.channel("game"), discord.channel("po", private_to=self.poland)
        players = {"PO": self.poland, "UK": discord.member("ukraine")}
        self.gm = discord.member("gm")
        game_id = start_game(self.site, discord.guild.id, self.general, self.gm, players)
        Venues(self.host).save_ids(game_id, "PO", DiscordIds(self.place))
        self.game = TableGame(self.host, game_id, None, None, players, {}, {})
        self.hook_may_end, self.hook_runs = threading.Event(), []
        self.hook_may_end.set()
        self.running = ExitStack()

    def make_bot(self, host, **options):
        async def hook():
            self.hook_runs.append(host.connection.needs_catching_up)
            await asyncio.to_thread(self.hook_may_end.wait)

        async def at_once(*_, **__):
            pass

        bot = RaspadBot(host, **options)
        bot._connection.guild_ready_timeout = 0.01  # discord.py waits 2 s for servers, and 5 s to identify again
        bot.before_identify_hook = at_once
        add_probes(bot)
        bot.on_caught_up(hook)
        self.bots.append(bot)
        return bot

    def start(self):
        self.running.enter_context(service.running(self.host, TOKEN, self.said.append))

    def wait_until_caught_up(self):
        until(lambda: self.bots and self.bots[-1].is_caught_up)
        self.host.tick()

    def pass_hours(self, hours):
        """Moves the clock. Any heartbeat comes from the stand-in, and not from here."""
        self.site.now += hours * 3600
        self.discord.do(self.discord.backend.advance_clock, hours * 3600)
        self.host.tick()

    def is_judged(self):
        self.host.tick()
        return self.game.phase != "S1992M"

    def hear_heartbeats(self):
        """Returns once the bot has handled a heartbeat's answer that was sent after this call."""
        beats = self.discord.heartbeats
        until(lambda: self.discord.heartbeats > beats)
        asked = self.command("probe_fail", refusal="ping")
        until(lambda: asked.responded)

    def command(self, name, **options):
        return self.discord.command(self.poland, self.place, name, **options)

    def wait_for_posts(self):
        until(lambda: not VenueOutbox(self.host).due_queues())

    def judge(self):
        Caller.of_account(self.host, str(self.gm)).judge(self.game.id, self.game.phase)

    def all_said_in(self, channel):
        return "\n".join(message.content or "" for message in self.discord.posts(channel))

    def answer_with(self, words):
        return self.discord.post_with(self.place, words)


@pytest.fixture
def stopped(tmp_path, monkeypatch, faults, caplog):
    caplog.set_level(logging.DEBUG)
    Probes.reset()
    with stand_in() as discord:
        live = Live(discord, tmp_path)
        monkeypatch.setattr(service, "RaspadBot", live.make_bot)
        for module, name in [(service, "FIRST_PAUSE"), (service, "LONGEST_PAUSE"), (connection, "LOOK_EVERY")]:
            monkeypatch.setattr(module, name, 0.02)
        monkeypatch.setattr(posts, "TICK", 0.05)
        with live.running:
            yield live
            Probes.gate.set()
            live.hook_may_end.set()
    assert TOKEN not in "".join([*live.said, *(record.getMessage() for record in caplog.get_records("call"))])


@pytest.fixture
def live(stopped, drawn):
    stopped.start()
    stopped.wait_until_caught_up()
    return stopped


# The 3-second rule


def test_everything_is_answered_while_every_thread_is_busy(live, monkeypatch):
    monkeypatch.setattr(replies, "PATIENCE", 0.05)
    live.command("probe_echo", text="with a button")
    with_button = live.answer_with("with a button")
    Probes.reset()
    Probes.gate.clear()
    commands = [live.command("probe_echo", text=f"job {number}.") for number in range(work.THREADS + 5)]
    until(lambda: len(Probes.at_gate) == work.THREADS)
    press = live.discord.press(live.poland, with_button, "Again")
    form, typing = live.command("probe_form"), live.command("probe_echo", completing="text", text="a")
    until(lambda: all(each.responded for each in [*commands, press, form, typing]))
    assert len(Probes.at_gate) == work.THREADS
    assert all(each.loading and each.ephemeral for each in [*commands, form])
    assert (press.deferred, typing.autocomplete_choices) == (True, [])
    Probes.gate.set()
    for number in range(len(commands)):
        live.answer_with(f"job {number}.")
    monkeypatch.setattr(replies, "PATIENCE", 120)
    opened = live.discord.press(live.poland, live.answer_with("The form is ready"), "Open the form")
    assert until(lambda: opened.modal)["title"] == "Orders"


def test_the_time_allowed_for_a_form_or_a_completion_leaves_a_second_for_the_network():
    assert replies.PATIENCE <= 2


def test_commands_are_answered_while_a_map_is_drawn(live, monkeypatch):
    monkeypatch.setattr(work, "_draw", lambda _: Probes.work(b"picture"))
    Probes.gate.clear()
    maps = [live.command("probe_draw") for _ in range(work.THREADS + 1)]
    until(lambda: Probes.at_gate and all(each.responded for each in maps))
    live.command("probe_game")
    live.answer_with(f"game {live.game.id}")
    assert all(each.loading for each in maps)


def test_a_map_is_drawn_in_another_process(stopped, monkeypatch):
    monkeypatch.setattr("resvg_py.svg_to_bytes", None)  # here it would hold the GIL
    monkeypatch.setattr(Probes, "svg", Game.new("classic").svg())
    stopped.start()
    stopped.wait_until_caught_up()
    stopped.command("probe_draw")
    [attachment] = stopped.answer_with("drawn").attachments
    assert stopped.discord.backend.cdn.get(attachment["url"]).startswith(b"\x89PNG")


def test_a_command_is_acknowledged_while_its_game_is_locked(live):
    with live.host.rehearsing(live.game.id):  # as while it is judged, or a bot's answer is stored
        order = live.command("probe_order", phase="S1992M", text="A War H")
        until(lambda: order.responded and Probes.at_gate)
        assert order.loading
    live.answer_with("taken")


def test_a_command_that_came_before_the_deadline_counts_however_long_it_waits(live):
    live.pass_hours(25 - 10 / 3600)
    Probes.gate.clear()
    live.command("probe_order", phase="S1992M", text="A War H")
    until(lambda: Probes.at_gate)
    live.pass_hours(20 / 3600)
    live.hear_heartbeats()
    assert not live.is_judged()
    Probes.gate.set()
    live.answer_with("taken")
    until(live.is_judged)


# Reconnecting


@pytest.mark.parametrize(("forget_session", "greeting"), [(False, "RESUMED"), (True, "READY")])
def test_no_deadline_passes_until_the_bot_has_caught_up(live, forget_session, greeting):
    live.hook_may_end.clear()
    live.discord.cut(forget_session=forget_session)
    until(lambda: len(live.hook_runs) == 2)
    live.pass_hours(30)
    live.hear_heartbeats()
    assert (live.discord.greetings, live.hook_runs) == (["READY", greeting], [True, True])
    assert not live.is_judged()
    live.hook_may_end.set()
    live.wait_until_caught_up()
    live.hear_heartbeats()
    assert not live.is_judged()  # the time was given back
    live.pass_hours(26)
    until(live.is_judged)


@pytest.mark.parametrize("how", ["resumed", "new session", "restart"])
def test_messages_typed_meanwhile_are_read_once_and_in_order(live, how):
    live.discord.is_silent = True
    if how == "restart":
        live.running.close()
    for text in ("A Warsaw - Lviv", "A Warsaw holds", "A Warsaw - Gdansk"):
        live.pass_hours(1)
        live.discord.type(live.poland, live.place, text)
    live.pass_hours(30)
    if how == "restart":
        live.discord.is_silent = False
        live.start()
    else:
        live.discord.cut(forget_session=how == "new session")
    until(lambda: len(live.hook_runs) == 2)
    live.wait_until_caught_up()
    live.discord.type(live.poland, live.place, "A Gdansk holds")  # it is read after any second reading of the others
    live.answer_with("Added: A Gda H")
    changes = re.findall(r"(?:Added|Changed): ([^(\n]*\w)", live.all_said_in(live.place))
    assert changes == ["A War - Lvi", "A War H", "A War - Gda", "A Gda H"]
    assert not live.is_judged()


def test_no_deadline_passes_on_a_line_that_has_died_silently(live):
    live.discord.is_silent = True
    bot = live.bots[-1]
    frames = []

    async def note_frame(frame):
        frames.append(frame)

    bot.add_listener(note_frame, "on_socket_raw_receive")
    live.discord.send_despite_silence({"op": 99})  # all that was on its way has come once this has
    until(lambda: '{"op": 99}' in frames)
    live.pass_hours(30)
    assert (bot.is_caught_up, live.is_judged()) == (True, False)
    live.discord.cut()
    until(lambda: len(live.hook_runs) == 2)
    live.wait_until_caught_up()
    live.hear_heartbeats()
    assert not live.is_judged()


def test_after_a_sleep_the_bot_catches_up_though_the_socket_stayed_open(live):
    with live.host.outages.watching():
        live.host.tick()
        live.wait_until_caught_up()
        runs = len(live.hook_runs)
        live.pass_hours(30)
        until(lambda: len(live.hook_runs) > runs)
        live.wait_until_caught_up()
        live.hear_heartbeats()
        assert (live.discord.greetings, live.is_judged()) == (["READY"], False)


def test_deadlines_wait_while_the_games_discord_server_is_down(live):
    backend, guild = live.discord.backend, live.discord.guild
    live.discord.do(backend.emit, "GUILD_DELETE", {"id": str(guild.id), "unavailable": True})
    until(lambda: not live.bots[-1].is_caught_up)
    live.pass_hours(30)
    beats = live.discord.heartbeats
    until(lambda: live.discord.heartbeats > beats + 3)
    assert (len(live.hook_runs), live.is_judged()) == (1, False)
    live.discord.do(live.discord.announce_server)
    live.wait_until_caught_up()
    assert not live.is_judged()


def test_a_discord_server_that_is_down_and_has_no_game_holds_nothing_up(live):
    other = live.discord.do(live.discord.backend.create_guild, "Other")
    live.discord.do(live.discord.backend.emit, "GUILD_DELETE", {"id": str(other.id), "unavailable": True})
    until(lambda: len(live.hook_runs) == 2)
    live.wait_until_caught_up()
    live.pass_hours(26)
    until(live.is_judged)


def test_a_button_works_after_a_restart(live):
    live.command("probe_echo", text="before")
    message = live.answer_with("before")
    live.running.close()
    live.start()
    until(lambda: len(live.bots) == 2)
    live.wait_until_caught_up()
    live.discord.press(live.poland, message, "Again")
    assert live.answer_with("pressed ('before', '7')").id == message.id


@pytest.mark.parametrize("then", ["nothing", "new session", "restart"])
def test_a_report_is_posted_once_though_discords_answer_was_lost(live, then):
    live.wait_for_posts()
    results = Venues(live.host).of_game(live.game.id).ids_of(TABLE_KEY).channel
    before = len(live.discord.posts(results))
    live.discord.spoil_answer("POST", f"/channels/{results}/messages")
    live.judge()
    live.wait_for_posts()
    assert len(live.discord.posts(results)) == before + 1
    if then == "restart":
        live.running.close()
        live.start()
    elif then == "new session":
        live.discord.cut(forget_session=True)
    until(lambda: then == "nothing" or len(live.hook_runs) == 2)
    live.wait_until_caught_up()
    live.pass_hours(0.2)
    live.wait_for_posts()
    report = live.discord.posts(results)[before:]
    assert len(report) > 1
    assert len({message.content for message in report}) == len(report)
    assert sum(bool(message.attachments) for message in report) == 1


def test_a_command_that_is_replayed_too_late_is_not_done(live):
    live.discord.is_silent = True
    live.command("probe_echo", text="too late")
    live.pass_hours(1)
    live.discord.cut()
    until(lambda: [request for request in live.discord.requests if request.path.endswith("/callback")])
    live.command("probe_echo", text="in time")
    live.answer_with("in time")
    assert Probes.at_gate == ["in time"]


# Starting


def test_the_bot_starts_offline_and_says_so_once(stopped, drawn):
    stopped.discord.is_reachable = False
    service.check_token(TOKEN)
    stopped.start()
    until(lambda: len(stopped.bots) > 3)
    stopped.pass_hours(30)
    stopped.discord.is_reachable = True
    stopped.wait_until_caught_up()
    assert not stopped.is_judged()
    trouble, link, back = stopped.said
    assert "keeps trying" in trouble
    assert f"client_id={stopped.discord.backend.application_id}&" in link
    assert "connected again" in back


def test_the_bot_outlasts_a_long_loss_of_the_network(live):
    live.discord.is_reachable = False
    live.discord.cut()
    until(lambda: len(live.bots) > 2)
    live.discord.is_reachable = True
    live.wait_until_caught_up()
    live.command("probe_game")
    live.answer_with(live.game.id)
    assert sum("oauth2" in line for line in live.said) == 1


def test_an_order_is_kept_if_the_network_goes_before_its_reply(live, caplog):
    Probes.gate.clear()
    live.command("probe_order", phase="S1992M", text="A War H")
    until(lambda: Probes.at_gate)
    live.discord.is_reachable = False
    live.discord.cut()
    until(lambda: len(live.bots) > 1)
    Probes.gate.set()
    until(lambda: "could not answer a command" in caplog.text)
    assert live.game.orders("PO") == "A War H"


def test_without_message_content_the_bot_says_so_and_takes_commands(stopped, drawn):
    stopped.discord.allows_message_content = False
    stopped.start()
    stopped.wait_until_caught_up()
    stopped.command("probe_order", phase="S1992M", text="A War H")
    stopped.answer_with("taken")
    assert (stopped.bots[-1].reads_typing, stopped.said[1:]) == (False, [service.NO_TYPING])


def test_a_token_that_is_reset_stops_the_bot_and_holds_its_games(live, caplog):
    live.discord.token = "another"
    live.discord.cut()
    until(lambda: "Discord refused the token" in caplog.text)
    live.pass_hours(30)
    assert (len(live.bots), live.is_judged()) == (1, False)


# Rate limits


@pytest.mark.parametrize("path", ["/interactions/*", "/webhooks/*"])
def test_a_command_outlasts_a_429(live, path):
    live.discord.limit("POST", path, times=2)
    live.command("probe_order", phase="S1992M", text="A War H")
    live.answer_with("taken")
    assert [request.status for request in live.discord.requests].count(429) == 2
    assert (Probes.at_gate, live.game.orders("PO")) == (["A War H"], "A War H")


def test_a_typed_order_outlasts_a_429(live):
    live.wait_for_posts()
    live.discord.limit("POST", f"/channels/{live.place}/messages", times=2)
    live.discord.type(live.poland, live.place, "A War H")
    live.answer_with("Added: A War H")
    assert [request.status for request in live.discord.requests].count(429) == 2
    assert live.game.orders("PO") == "A War H"


def test_a_post_outlasts_a_429_whole_and_in_order(live):
    bot, channel = live.bots[-1], live.discord.channel("other")
    live.discord.limit("POST", f"/channels/{channel}/messages", times=2)
    lines = [f"{number} {'x' * 1500}" for number in range(3)]
    sending = replies.post(bot.get_partial_messageable(channel), "\n".join(lines))
    asyncio.run_coroutine_threadsafe(sending, bot.loop).result()
    assert [message.content for message in live.discord.posts(channel)] == lines
    assert [request.status for request in live.discord.requests].count(429) == 2
