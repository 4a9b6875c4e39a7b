"""A stand-in for Discord on loopback: a real gateway and REST service, with simcord's model of Discord behind them."""

import asyncio
import io
import json
import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from fnmatch import fnmatch
from typing import Any, NamedTuple
from unittest.mock import patch

import discord
import yarl
from aiohttp import WSMsgType, web
from simcord.backend import Backend, serializers
from simcord.backend.errors import BackendError
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType
from simcord.http import router
from simcord.interactions import base_payload

from tests.support.files import ROOT

TOKEN = "stand-in.t0ken.not-for-any-log"
HEARTBEAT_MS = 50
GIVE_UP_AFTER = 120  # seconds, so that a broken test ends
DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
COMMAND, COMPONENT, COMPLETION = 2, 3, 4
SERVE_AT_STAND_IN = """
import sys
from raspad.cli import main
from tests.support.discord.gateway import pointed_at
with pointed_at(int(sys.argv[1])):
    main(["serve", "--discord", "--port", "0", "--data", sys.argv[2]])
"""


@contextmanager
def pointed_at(port):
    """Sets both of discord.py's addresses. With only one of them set, it would call Discord."""
    with (
        patch.object(discord.http.Route, "BASE", f"http://127.0.0.1:{port}/api/v10"),
        patch.object(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://127.0.0.1:{port}/gateway")),
    ):
        yield


def until(condition):
    """Waits for a function to return something true, and returns that."""
    give_up = time.monotonic() + GIVE_UP_AFTER
    while not (result := condition()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.005)
    return result


class Request(NamedTuple):
    at: float
    method: str
    path: str
    body: Any
    status: int


@contextmanager
def stand_in():
    """Runs the stand-in. discord.py points at it for the length of the block, so stop the bot inside that."""
    with socket.create_server(("127.0.0.1", 0)) as listener, pointed_at(listener.getsockname()[1]):
        service = StandIn(listener.getsockname()[1])
        thread = threading.Thread(target=service.loop.run_forever, daemon=True)
        thread.start()
        service.run(service.start(listener))
        try:
            yield service
        finally:
            service.run(service.stop())
            service.loop.call_soon_threadsafe(service.loop.stop)
            thread.join()
            service.loop.close()


@contextmanager
def served_at(service, folder):
    """Runs `raspad serve --discord` in another process, which is pointed at this stand-in first."""
    command = [sys.executable, "-c", SERVE_AT_STAND_IN, str(service.port), str(folder)]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=ROOT, env={**os.environ, "RASPAD_DISCORD_TOKEN": TOKEN}, **output) as process:
        try:
            yield process
        finally:
            process.kill()


class StandIn:
    def __init__(self, port):
        self.port = port
        self.loop = asyncio.new_event_loop()
        self.token = TOKEN
        self.allows_message_content = True
        self.is_reachable = True
        self.is_silent = False  # the line is dead, and neither end has been told
        self.requests = []
        self.greetings = []  # each "READY" and "RESUMED"
        self.close_codes = []
        self.heartbeats = 0
        self.backend = Backend()
        self.guild = self.backend.create_guild("Stand-in")
        self.backend.subscribers.append(self._dispatch)
        self._session = None  # its events so far
        self._socket = self._outgoing = None
        self._limits = []
        self._spoiled = []

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(GIVE_UP_AFTER)

    def do(self, change, *args, **options):
        """Calls a function in the stand-in's own thread."""

        async def call():
            return change(*args, **options)

        return self.run(call())

    async def start(self, listener):
        app = web.Application(client_max_size=25 * 2**20, middlewares=[_letting_the_bot_leave])
        app.add_routes([web.get("/gateway", self._gateway), web.route("*", "/api/v10/{path:.*}", self._rest)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.SockSite(self._runner, listener).start()

    async def stop(self):
        await self._runner.cleanup()

    # What people do

    def member(self, name):
        user = self.do(self.backend.make_user, name)
        self.do(self.backend.add_member, self.guild.id, user.id)
        return user.id

    def channel(self, name, private_to=None):
        view, overwrites = discord.Permissions(view_channel=True).value, []
        if private_to:
            readers = (private_to, self.backend.bot_user.id)
            overwrites = [Overwrite(reader, OverwriteType.MEMBER, view, 0) for reader in readers]
            overwrites.append(Overwrite(self.guild.id, OverwriteType.ROLE, 0, view))
        return self.do(self.backend.create_channel, self.guild.id, name, overwrites=overwrites).id

    def type(self, user, channel, text):
        return self.do(self.backend.create_message, channel, user, text).id

    def command(self, user, channel, name, *, completing=None, **options):
        given = [{"name": key, "type": 3, "value": text, "focused": key == completing} for key, text in options.items()]
        data = {"id": "1", "type": 1, "name": name, "options": given}
        return self.do(self._interact, COMPLETION if completing else COMMAND, user, channel, data)

    def press(self, user, message, label):
        buttons = [control for row in message.components for control in row["components"]]
        custom_id = next(button["custom_id"] for button in buttons if button.get("label") == label)
        data = {"custom_id": custom_id, "component_type": 2}
        return self.do(self._interact, COMPONENT, user, message.channel_id, data, message)

    def _interact(self, kind, user, channel, data, message=None):
        record, payload = base_payload(
            self.backend, type=kind, channel_id=channel, guild_id=self.guild.id, user_id=user, data=data
        )
        if message:
            record.source_message_id = message.id
            payload["message"] = serializers.message_payload(self.backend, message)
        self.backend.emit("INTERACTION_CREATE", payload)
        return record

    def posts(self, channel):
        """The bot's messages in a channel, private ones too, oldest first."""
        messages = self.do(lambda: list(self.backend.messages.get(channel, {}).values()))
        return [message for message in messages if message.author_id == self.backend.bot_user.id]

    def post_with(self, channel, words):
        """Waits for the bot to say these words in a channel."""
        return until(lambda: [message for message in self.posts(channel) if words in (message.content or "")])[-1]

    # What goes wrong

    def cut(self, *, forget_session=False, code=4000):
        """Closes the gateway's socket. A session that is forgotten cannot be resumed."""

        async def close():
            closing, self._socket, self._outgoing, self.is_silent = self._socket, None, None, False
            if forget_session:
                self._session = None
            await closing.close(code=code)

        self.run(close())

    def send_despite_silence(self, frame):
        self.run(self._socket.send_json(frame))

    def announce_server(self):
        payload = serializers.guild_create_payload(self.backend, self.guild)
        self._dispatch("GUILD_CREATE", {**payload, "unavailable": False})

    def limit(self, method, path, times=1):
        """Answers 429 to the next requests that match."""
        self._limits += [(method, path)] * times

    def spoil_answer(self, method, path):
        """Does the next request that matches, and answers with garbage, so that the bot cannot know it was done."""
        self._spoiled.append((method, path))

    # The service

    def _turn_away(self, request):
        _hang_up(request)
        return web.Response()

    async def _rest(self, request):
        if not self.is_reachable:
            return self._turn_away(request)
        at, path = time.perf_counter(), f"/{request.match_info['path']}"
        body, files = await _read(request)
        status, answer = self._answer(request, path, body, files)
        self.requests.append(Request(at, request.method, path, body, status))
        if _take_match(self._spoiled, request.method, path):
            _hang_up(request, b"garbage\r\n\r\n")
        if answer is None:
            return web.Response(status=204)
        headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}  # discord.py needs both, exactly
        return web.Response(status=status, body=json.dumps(answer).encode(), headers=headers)

    def _answer(self, request, path, body, files):
        has_own_token = path.startswith(("/interactions/", "/webhooks/"))
        if not has_own_token and request.headers.get("Authorization") != f"Bot {self.token}":
            return 401, {"code": 0, "message": "401: Unauthorized"}
        if _take_match(self._limits, request.method, path):
            return 429, {"message": "You are being rate limited.", "retry_after": 0.05, "global": False}
        if path == "/users/@me":
            return 200, serializers.user_payload(self.backend.bot_user)
        try:
            params = dict(request.query)
            return 200, router.dispatch(self.backend, request.method, path, json=body, params=params, files=files)
        except BackendError as error:
            return error.status, error.to_json()

    async def _gateway(self, request):
        if not self.is_reachable:
            return self._turn_away(request)
        line, outgoing = web.WebSocketResponse(), asyncio.Queue()
        await line.prepare(request)
        outgoing.put_nowait({"op": HELLO, "d": {"heartbeat_interval": HEARTBEAT_MS}})
        sending = asyncio.create_task(self._send(line, outgoing))
        try:
            async for frame in line:
                if frame.type is WSMsgType.TEXT and (close_code := self._hear(json.loads(frame.data), line, outgoing)):
                    await line.close(code=close_code)
        finally:
            sending.cancel()
            self.close_codes.append(line.close_code)
        return line

    async def _send(self, line, outgoing):
        with suppress(ConnectionError):
            while frame := await outgoing.get():
                if not self.is_silent:
                    await line.send_json(frame)

    def _hear(self, frame, line, outgoing):
        """Answers a frame from the bot. Returns the code to close the socket with, if any."""
        kind, data = frame["op"], frame["d"]
        if kind == HEARTBEAT:
            self.heartbeats += 1
            outgoing.put_nowait({"op": HEARTBEAT_ACK})
        elif data["token"] != self.token:
            return 4004
        elif kind == IDENTIFY:
            if discord.Intents._from_value(data["intents"]).message_content and not self.allows_message_content:
                return 4014
            self._socket, self._outgoing, self._session = line, outgoing, []
            self._greet("READY", self._ready())
            self.announce_server()
        elif kind == RESUME and self._session is None:
            outgoing.put_nowait({"op": INVALID_SESSION, "d": False})
        elif kind == RESUME:
            self._socket, self._outgoing = line, outgoing
            for missed in self._session[data["seq"] :]:
                outgoing.put_nowait(missed)
            self._greet("RESUMED", {})
        return None

    def _ready(self):
        return {
            "v": 10,
            "user": serializers.user_payload(self.backend.bot_user),
            "guilds": [{"id": str(self.guild.id), "unavailable": True}],
            "session_id": "session",
            "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
            "application": {"id": str(self.backend.application_id), "flags": 0},
        }

    def _greet(self, event, payload):
        self._dispatch(event, payload)
        self.greetings.append(event)

    def _dispatch(self, event, payload):
        if self._session is not None:
            frame = {"op": DISPATCH, "t": event, "s": len(self._session) + 1, "d": json.loads(json.dumps(payload))}
            self._session.append(frame)
            if self._outgoing:
                self._outgoing.put_nowait(frame)


@web.middleware
async def _letting_the_bot_leave(request, handler):
    """A bot that stops in the middle of a request is no fault."""
    with suppress(ConnectionError):
        return await handler(request)
    return web.Response()


def _hang_up(request, last_words=b""):
    if request.transport:
        request.transport.write(last_words)
        request.transport.close()


def _take_match(patterns, method, path):
    found = next((each for each in patterns if each[0] == method and fnmatch(path, each[1])), None)
    if found:
        patterns.remove(found)
    return found


async def _read(request):
    """The JSON body of a request, and its files."""
    if request.content_type == "application/json":
        return await request.json(), []
    form = await request.post()
    uploads = [field for field in form.values() if isinstance(field, web.FileField)]
    files = [discord.File(io.BytesIO(upload.file.read()), upload.filename) for upload in uploads]
    return json.loads(form.get("payload_json", "null")), files
