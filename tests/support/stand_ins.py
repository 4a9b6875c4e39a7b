"""Stand-ins on loopback for Discord, the push services and a mail server. They enforce those services' rules."""

import asyncio
import base64
import email
import email.policy
import json
import os
import re
import socket
import threading
import time
from collections import defaultdict, deque
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

import http_ece
import httpx
from aiosmtpd.controller import Controller
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

LOOPBACK = "127.0.0.1"
WEBHOOK = "https://discord.com/api/webhooks/123456/a-secret_token"
HANG = "hang"
DROP = "drop"
LONGEST_HANG = 20  # seconds
HOUR = 3600
DAY = 24 * HOUR
MIB = 1024 * 1024


def encoded(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


class Answer(NamedTuple):
    status: int
    headers: dict | None = None
    body: dict | None = None


class Posted(NamedTuple):
    text: str
    files: dict
    query: dict


class Device:
    """A browser's side of a push subscription."""

    def __init__(self, host):
        self.key = ec.generate_private_key(ec.SECP256R1())
        self.auth = os.urandom(16)
        self.endpoint = f"https://{host}/send/{encoded(os.urandom(12))}?token=a%2Bb"
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": encoded(point), "auth": encoded(self.auth)}
        self.subscription = {"endpoint": self.endpoint, "expirationTime": None, "keys": keys}
        self.has_ended = False
        self.shown = []
        self.topics = []  # the Topic header of each push
        self.server_key = None  # the one that signed the last push


class ToLoopback(httpx.HTTPTransport):
    """Takes every request to the stand-in, so that no real host is ever looked up. The Host header stays."""

    def __init__(self, port):
        super().__init__()
        self.port = port

    def handle_request(self, request):
        assert request.url.scheme == "https"
        request.url = request.url.copy_with(scheme="http", host=LOOPBACK, port=self.port)
        return super().handle_request(request)


class WebServices(ThreadingHTTPServer):
    """Discord and every push service. `script[host]` holds what to do with the next requests, in place of the usual."""

    def __init__(self):
        super().__init__((LOOPBACK, 0), _Handler)
        self.transport = ToLoopback(self.server_port)
        self.script = defaultdict(deque)
        self.calls = []  # the host of each request
        self.posts = []
        self.devices = {}
        self.broken_rules = []
        self.now = time.time
        self.is_forum = False  # the channel that the webhook posts to
        self.apple_tokens = {}  # when each was first seen, by the server's key
        self.release = threading.Event()  # ends every hang

    def device(self, host="fcm.googleapis.com"):
        device = Device(host)
        self.devices[device.endpoint] = device
        return device

    def answer(self, path, headers, body):
        host = headers["Host"]
        self.calls.append(host)
        if self.script[host]:
            return self.script[host].popleft()
        try:
            if "discord" in host:
                return self._discord(path, headers, body)
            return self._push(path, headers, body)
        except Exception as error:
            self.broken_rules.append(error)
            return Answer(400)

    def _discord(self, path, headers, body):
        url = urlsplit(path)
        query = parse_qs(url.query)
        assert re.fullmatch(r"/api(/v10)?/webhooks/\d+/[\w-]+", url.path)
        assert query["wait"] == ["true"]
        assert re.fullmatch(r"DiscordBot \(\S+, \S+\)", headers["User-Agent"])
        assert len(body) <= 25 * MIB
        files = {}
        if headers["Content-Type"].startswith("multipart/form-data"):
            body, files = _form(headers["Content-Type"], body)
        message = json.loads(body)
        assert message["allowed_mentions"] == {"parse": []}
        assert len(message["content"]) <= 2000
        assert message["content"] or files
        assert all(len(content) <= 10 * MIB for content in files.values())
        if self.is_forum and "thread_id" not in query:
            return Answer(400, body={"code": 220001})
        self.posts.append(Posted(message["content"], files, query))
        return Answer(200, body={"id": str(len(self.posts))})

    def _push(self, path, headers, body):
        origin = f"https://{headers['Host']}"
        device = self.devices[origin + path]
        assert int(headers["TTL"]) > 0
        assert headers["Content-Encoding"] == "aes128gcm"
        assert headers.get("Urgency", "normal") in ("very-low", "low", "normal", "high")
        assert re.fullmatch(r"[A-Za-z0-9_-]{1,32}", headers.get("Topic", "none"))
        token, device.server_key = re.fullmatch(r"vapid t=(\S+), ?k=(\S+)", headers["Authorization"]).groups()
        claims = _verified_claims(token, device.server_key)
        assert claims["aud"] == origin
        assert self.now() < claims["exp"] <= self.now() + DAY
        assert claims["sub"].startswith(("mailto:", "https:"))
        if origin.endswith("apple.com"):
            if "localhost" in claims["sub"]:
                return Answer(403, body={"reason": "BadJwtToken"})
            if len(headers.get("Topic", "")) % 4 == 1:  # Apple decodes it, and no base64 has this length
                return Answer(400, body={"reason": "BadWebPushTopic"})
            self._check_renewal(device.server_key, token)
        if device.has_ended:
            return Answer(410)
        plain = http_ece.decrypt(body, private_key=device.key, auth_secret=device.auth)
        assert len(plain) < 2800
        device.shown.append(json.loads(plain))
        device.topics.append(headers.get("Topic"))
        return Answer(201)

    def _check_renewal(self, server_key, token):
        seen = self.apple_tokens.setdefault(server_key, {})
        if token not in seen:
            assert all(self.now() - first >= HOUR for first in seen.values()), "a token was renewed within the hour"
            seen[token] = self.now()


def _form(content_type, body):
    form = email.message_from_bytes(f"Content-Type: {content_type}\r\n\r\n".encode() + body, policy=email.policy.HTTP)
    parts = {part.get_param("name", header="content-disposition"): part for part in form.iter_parts()}
    payload = parts.pop("payload_json").get_payload(decode=True)
    assert list(parts) == [f"files[{index}]" for index in range(len(parts))]
    return payload, {part.get_filename(): part.get_payload(decode=True) for part in parts.values()}


def _verified_claims(token, public_key):
    header, claims, signature = token.split(".")
    assert json.loads(decoded(header))["alg"] == "ES256"
    raw = decoded(signature)
    der = utils.encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:]))
    key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decoded(public_key))
    key.verify(der, f"{header}.{claims}".encode(), ec.ECDSA(hashes.SHA256()))
    return json.loads(decoded(claims))


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        length = int(self.headers.get("Content-Length", 0))
        body = self.rfile.read(length)
        announces_a_body = "Content-Length" in self.headers or "Transfer-Encoding" in self.headers
        if self.command == "POST" and (not announces_a_body or len(body) < length):
            return  # its sender was killed; a real service never acts on half a request
        answer = self.server.answer(self.path, self.headers, body)
        if answer == HANG:
            self.server.release.wait(LONGEST_HANG)
        if answer in (HANG, DROP):
            return
        content = json.dumps(answer.body).encode()
        self.send_response(answer.status)
        for name, value in {**(answer.headers or {}), "Content-Length": len(content)}.items():
            self.send_header(name, value)
        with suppress(ConnectionError):  # the sender need not wait for the answer
            self.end_headers()
            self.wfile.write(content)

    do_GET = do_POST  # so that a redirect that was followed would be seen

    def log_message(self, *_):
        pass


@contextmanager
def web_services():
    with WebServices() as services:
        threading.Thread(target=services.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        try:
            yield services
        finally:
            services.release.set()
            services.shutdown()
    if services.broken_rules:
        raise ExceptionGroup("requests broke the rules of the services", services.broken_rules)


class Mailbox:
    """What a real SMTP server received. `script[command]` holds its next answers to MAIL, RCPT, DATA or QUIT.

    At DATA, HANG and DROP keep the mail but never say so.
    """

    def __init__(self, port):
        self.port = port
        self.mails = []
        self.script = defaultdict(deque)

    def _scripted(self, command):
        return self.script[command].popleft() if self.script[command] else None

    async def handle_MAIL(self, server, session, envelope, address, options):
        if refusal := self._scripted("MAIL"):
            return refusal
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        if refusal := self._scripted("RCPT"):
            return refusal
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        answer = self._scripted("DATA")
        if answer not in (None, HANG, DROP):
            return answer
        mail = email.message_from_bytes(envelope.content, policy=email.policy.default)
        mail.recipients, mail.raw = envelope.rcpt_tos, envelope.content
        self.mails.append(mail)
        if answer == HANG:
            await asyncio.sleep(LONGEST_HANG)
        if answer == DROP:
            server.transport.abort()
        return "250 Queued"

    async def handle_QUIT(self, server, session, envelope):
        return self._scripted("QUIT") or "221 Bye"


@contextmanager
def mail_server(**options):
    with socket.create_server((LOOPBACK, 0)) as probe:
        mailbox = Mailbox(probe.getsockname()[1])
    controller = Controller(mailbox, LOOPBACK, mailbox.port, server_hostname="stand-in", ready_timeout=30, **options)
    controller.start()
    try:
        yield mailbox
    finally:
        controller.stop()
