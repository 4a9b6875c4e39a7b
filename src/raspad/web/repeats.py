"""Answers a command that comes again with the same `Idempotency-Key` as it was answered the first time."""

import asyncio
import hashlib
import json
from collections.abc import AsyncIterator
from concurrent.futures import Future
from contextlib import asynccontextmanager
from http import HTTPStatus

from fastapi import Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from raspad import RaspadError
from raspad.hosting import ConflictError, Host, KeyedCommand, Receipt, earlier_try, recording, store_reply
from raspad.web.access import access_of
from raspad.web.api.shapes import LONGEST_KEY
from raspad.web.statuses import MalformedRequestError, json_refusal

KEY_HEADER = "Idempotency-Key"
RECEIPT_HEADER = "Raspad-Receipt"  # on the reply to a keyed command that was done: "new" or "repeat"


class _Recorder:
    """Records one request and its reply. The reply is held back until it has been stored."""

    def __init__(self, scope: Scope, receive: Receive) -> None:
        self._scope = scope
        self._receive = receive
        target = [scope["method"], scope["path"], scope["query_string"].hex()]
        self._digest = hashlib.sha256(json.dumps(target).encode())
        self.sent: list[Message] = []

    async def receive(self) -> Message:
        message = await self._receive()
        self._digest.update(message.get("body", b""))
        if not message.get("more_body"):
            self._digest.update(b"\0")  # an empty body differs from one that was not read
        return message

    async def send(self, message: Message) -> None:
        self.sent.append(message)

    def request(self) -> str:
        """Give a digest of the request, as far as it has been read. A route reads a large body only for a good link."""
        return self._digest.hexdigest()

    def reply(self) -> bytes | None:
        """Give the reply as it is stored: `STATUS;TYPE BODY`, where the first space starts the body.

        A route with no content has a known reply before it has answered.
        """
        if self.sent:
            media_type = Headers(raw=self.sent[0]["headers"]).get("content-type", "").replace(" ", "")
            body = b"".join(part.get("body", b"") for part in self.sent)
            return b"%d;%b %b" % (self.sent[0]["status"], media_type.encode(), body)
        return b"204 " if self._scope["route"].status_code == HTTPStatus.NO_CONTENT else None


class Repeats:
    """Does each keyed command once. A request that is refused, or is no command, leaves no receipt."""

    def __init__(self, app: ASGIApp, host: Host) -> None:
        self.app = app
        self._host = host
        self._running: dict[str, Future[None]] = {}  # by key; unlike an asyncio lock, it is tied to no event loop

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_write = scope["type"] == "http" and scope["method"] not in ("GET", "HEAD")
        key = Request(scope).headers.get(KEY_HEADER) if is_write else None
        if key is None:
            await self.app(scope, receive, send)
            return
        try:
            await self._once(key, scope, receive, send)
        except RaspadError as error:
            await json_refusal(error)(scope, receive, send)

    async def _once(self, key: str, scope: Scope, receive: Receive, send: Send) -> None:
        if not 0 < len(key) <= LONGEST_KEY:
            raise MalformedRequestError(f"{KEY_HEADER}: it must have 1 to {LONGEST_KEY} characters")
        asker, recorder = await access_of(Request(scope)), _Recorder(scope, receive)
        command = KeyedCommand(asker.secret or "", key, self._host.now(), recorder.request, recorder.reply)
        async with self._alone(command.key_hash):
            # This read stays on the event loop, so that orders are timed before they wait for a thread.
            earlier = earlier_try(self._host, command)
            if earlier is None:
                await self._run(command, recorder, scope)
            else:
                asker.charge_known_link()
                await _require_same_request(earlier, command, Request(scope, recorder.receive))
                await _earlier_reply(earlier)(scope, receive, recorder.send)
        for message in recorder.sent:
            await send(message)

    @asynccontextmanager
    async def _alone(self, key_hash: str) -> AsyncIterator[None]:
        """Wait for any earlier try that is still running."""
        mine: Future[None] = Future()
        while (other := self._running.setdefault(key_hash, mine)) is not mine:
            await asyncio.shield(asyncio.wrap_future(other))
        try:
            yield
        finally:
            del self._running[key_hash]
            mine.set_result(None)

    async def _run(self, command: KeyedCommand, recorder: _Recorder, scope: Scope) -> None:
        with recording(command):
            await self.app(scope, recorder.receive, recorder.send)
        status = recorder.sent[0]["status"]
        if command.is_recorded and status < HTTPStatus.BAD_REQUEST:
            MutableHeaders(scope=recorder.sent[0])[RECEIPT_HEADER] = "new"
            if status != HTTPStatus.NO_CONTENT:
                await run_in_threadpool(store_reply, self._host, command)


async def _require_same_request(earlier: Receipt, command: KeyedCommand, request: Request) -> None:
    if earlier.request_hash == command.request_hash:  # its route reads no body
        return
    await request.body()
    if earlier.request_hash != command.request_hash:
        raise ConflictError("this key was used for a different request; send a new key")


def _earlier_reply(earlier: Receipt) -> Response:
    if earlier.reply is None:
        raise ConflictError("this was done at the first try, but its reply was not saved; it has not been done again")
    head, _, body = earlier.reply.partition(b" ")
    status, _, media_type = head.decode().partition(";")
    return Response(body, int(status), {RECEIPT_HEADER: "repeat"}, media_type or None)
