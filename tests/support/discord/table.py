"""A Discord server in simcord, with the bot, its games and their players."""

import logging
import re
from base64 import b64decode
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cached_property

import discord
from fastapi.testclient import TestClient

from raspad import Game
from raspad.discord.bot import RaspadBot
from raspad.hosting import GM_KEY, TABLE_KEY, Caller, DiscordIds, GameRequest, Host, Settings, Venues
from raspad.web.app import create_app
from raspad.web.rate_limit import RateLimit
from tests.support.hosting import DAILY, HOUR, NO_NETWORK, LocalSite, same_bots_each_time

POWERS = "EG ET IR KA PA PO RO SA UK YU".split()
SIMCORD_START = datetime(2026, 1, 1, tzinfo=UTC).timestamp()
ONE_PIXEL = b64decode("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==")


class Faults(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.errors = []

    def emit(self, record):
        if record.exc_info and record.exc_info[1] not in self.errors:
            self.errors.append(record.exc_info[1])


class SiteOnDemand(LocalSite):
    """A site whose web app is made only if a test uses it."""

    def __init__(self, folder):
        self.now, self.folder = SIMCORD_START, folder
        self.host = Host(folder, lambda: self.now, NO_NETWORK)

    app = cached_property(lambda self: create_app(self.host, RateLimit(points=1_000_000)))
    client = cached_property(lambda self: TestClient(self.app))
    admin = cached_property(lambda self: self.host.new_admin_secret())

    def wait(self, hours):
        self.now += hours * HOUR
        self.host.connection.heard()
        self.host.tick()


def start_game(site, server, home, gm, players, name="Test", **settings):
    """Starts Dissolution with these accounts, by power, and bots in the other seats. Returns the game's id."""
    bots = [power for power in POWERS if power not in players]
    wanted = GameRequest(Game.new("dissolution"), name, Settings(**{**DAILY, **settings}), bots, lobby=True)
    with same_bots_each_time(site.folder):
        game_id = Caller.of_account(site.host, str(gm)).add_game(wanted, server, home)
        for power, account in players.items():
            Caller.of_account(site.host, str(account)).join(game_id, f"Player of {power}", [power])
    return game_id


class TableGame:
    def __init__(self, host, game_id, home, gm_place, players, places, roles):
        self.host, self.id, self.home, self.gm_place = host, game_id, home, gm_place
        self.players, self.places, self.roles = players, places, roles

    def caller(self, member):
        return Caller.of_account(self.host, str(member.id))

    @property
    def phase(self):
        with self.host.reading(self.id) as hosted:
            return str(hosted.phase)

    def orders(self, power):
        with self.host.reading(self.id) as hosted:
            sent = hosted.orders().get(power)
        return sent.text if sent else ""


class Table:
    def __init__(self, env, site, drawn):
        self.env, self.site, self.host, self.drawn = env, site, site.host, drawn
        self.guild = env.create_guild()
        self.general = self.guild.create_text_channel("general")
        managers = self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.gm = self.member("gm", [managers])
        self.stranger = self.member("stranger")

    @property
    def bot(self):
        return self.env.bot

    def member(self, name, roles=()):
        return self.guild.add_member(self.env.create_user(name), roles=roles)

    def private_channel(self, name, member):
        may_view = discord.PermissionOverwrite(view_channel=True)
        hidden = discord.PermissionOverwrite(view_channel=False)
        overwrites = {self.guild.default_role: hidden, member: may_view, self.bot.user: may_view}
        return self.guild.create_text_channel(name, overwrites=overwrites)

    async def start_game(self, people=("PO", "UK"), name="Test", players=None, **settings):
        """Starts a game, with its places and roles. `players` gives members, by power, to use in place of new ones."""
        powers = players or people or POWERS
        roles = {power: self.guild.create_role(f"{power} ({name})") for power in powers}
        players = players or {power: self.member(power.lower(), [roles[power]]) for power in powers}
        places = {power: self.private_channel(power.lower(), member) for power, member in players.items()}
        home, gm_place = self.guild.create_text_channel("game"), self.private_channel("gm", self.gm)
        accounts = {power: member.id for power, member in players.items()}
        game_id = start_game(self.site, self.guild.id, home.id, self.gm.id, accounts, name, **settings)
        venues = Venues(self.host)
        venues.save_ids(game_id, TABLE_KEY, DiscordIds(home.id))
        venues.save_ids(game_id, GM_KEY, DiscordIds(gm_place.id))
        for power in players:
            venues.save_ids(game_id, power, DiscordIds(places[power].id, roles[power].id))
        await self.env.settle()
        return TableGame(self.host, game_id, home, gm_place, players, places, roles)

    async def wait(self, hours):
        """Moves Discord's clock and the host's, with a heartbeat at the end."""
        await self.env.advance_time(hours * HOUR)
        self.site.wait(hours)

    @contextmanager
    def offline(self):
        """Keeps events from the bot. Follow it with `reconnect` or `restart`."""
        subscribers = self.env.backend.subscribers
        listening = subscribers[:]
        subscribers.clear()
        self.host.connection.lost()
        try:
            yield
        finally:
            subscribers.extend(listening)

    async def _happen(self, event, *args):
        with self.env._bot_scope():
            self.bot.dispatch(event, *args)
        await self.env.settle()

    async def reconnect(self):
        await self._happen("disconnect")
        await self._happen("resumed")
        self.site.wait(0)

    async def restart(self, **options):
        await self._happen("disconnect")
        await self.env.restart_bot(RaspadBot(self.host, **options))
        self.site.wait(0)

    async def run_jobs(self):
        async def run():
            for _, job in self.bot.connection.jobs:
                await job()

        self.bot.add_listener(run, "on_jobs_due")
        await self._happen("jobs_due")
        self.bot.remove_listener(run, "on_jobs_due")

    async def press(self, member, channel, custom_id, values=None):
        """Presses a control with this id, as if it were on a message that the member can see."""
        control = {"type": 2, "style": 2, "label": "Press", "custom_id": custom_id}
        if values is not None:
            options = [{"label": value, "value": value} for value in values]
            control = {"type": 3, "custom_id": custom_id, "options": options, "max_values": len(values)}
        backend = self.env.backend
        stored = backend.create_message(
            channel.id, backend.bot_user.id, components=[{"type": 1, "components": [control]}]
        )
        message = next(message for message in channel.history() if message.id == stored.id)
        if values is None:
            return await member.click(message, custom_id=custom_id)
        return await member.select(message, values, custom_id=custom_id)

    def pings(self):
        """Whom the bot's messages have pinged: user ids, "everyone" and "roles"."""
        pinged = set()
        for request in self.env.http_requests:
            body = request.json if isinstance(request.json, dict) else {}
            content = body.get("content") or ""
            allowed = body.get("allowed_mentions") or {"parse": ["everyone", "roles", "users"]}
            kinds = allowed.get("parse", ())
            users = {int(user) for user in re.findall(r"<@!?(\d+)>", content)}
            pinged |= users if "users" in kinds else users & {int(user) for user in allowed.get("users", ())}
            if "everyone" in kinds and re.search("@(everyone|here)", content):
                pinged.add("everyone")
            if "<@&" in content and ("roles" in kinds or allowed.get("roles")):
                pinged.add("roles")
        return pinged


def answers(result):
    """The messages that an interaction sent or changed."""
    record = result._interaction
    original = f"/{record.token}/messages/@original"
    was_edited = any(request.path.endswith(original) for request in result._env.http_requests)
    is_pressed_message = record.source_message_id is not None and record.message_id == record.source_message_id
    first = [result.response] if result.response and (was_edited or not is_pressed_message) else []
    return first + result.followups


def said(result):
    """All the text that an interaction was answered with."""
    return "\n".join(map(text_of, answers(result)))


def text_of(message):
    texts = [message.content]
    for embed in message.embeds:
        texts += [embed.title, embed.description, *(f"{field.name}\n{field.value}" for field in embed.fields)]
    return "\n".join(filter(None, texts))


def shown(result):
    return answers(result)[-1]


def controls_of(message):
    rows = (row if isinstance(row, dict) else row.to_dict() for row in message.components)
    return [control for row in rows for control in row["components"]]


def labels(message):
    return [control["label"] for control in controls_of(message) if "label" in control]


def custom_id_of(message, label=None):
    """The id of the button with this label, or of the first menu."""
    return next(control["custom_id"] for control in controls_of(message) if control.get("label") == label)
