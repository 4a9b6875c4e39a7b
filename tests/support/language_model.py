"""A stand-in for a language model's endpoint, on loopback. It answers well, badly, slowly or not at all."""

import json
import random
import re
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Request(NamedTuple):
    body: dict
    key: str
    number: int

    @property
    def text(self):
        return "\n".join(message["content"] for message in self.body["messages"])

    @property
    def schema(self):
        return self.body.get("response_format", {}).get("json_schema", {}).get("schema")

    @property
    def purpose(self):
        return "talk" if '\n  "messages": ' in self.text else "orders"

    @property
    def units(self):
        found = re.search(r'(?m)^  "orders": (.*),$', self.text)
        return list(json.loads(found[1])) if found else []

    @property
    def power(self):
        found = re.search(r"(?m)^You play (\S+)\. ", self.text)
        return found and found[1]


class Reply(NamedTuple):
    content: object = ""  # a dict is sent as JSON; with an error status, this is the error's message
    status: int = 200
    delay: float | None = 0.0  # None is for ever
    finish: str = "stop"
    refusal: str | None = None
    usage: bool = True
    headers: dict | None = None
    raw: bytes | None = None  # the whole body, in place of a chat completion


def well(request):
    """Pick from the schema, or hold if there is none. The same prompt gets the same answer."""
    if not request.schema:
        return {"messages": []} if request.purpose == "talk" else {"orders": [f"{unit} H" for unit in request.units]}
    chance = random.Random(request.text)
    fields = request.schema["properties"]
    answer = {"reasoning": "This looks best.", "notes": f"{request.power}'s note {chance.randrange(10**9)}"}
    if request.purpose == "talk":
        return answer | _talk(request, fields, chance)
    if "orders" in fields:
        units = fields["orders"]["properties"]
        answer["orders"] = {unit: chance.choice(choices["enum"]) for unit, choices in units.items()}
    if "adjustments" in fields:
        choices = fields["adjustments"]["items"]["enum"]
        by_place = {choice.split()[-1].partition("/")[0]: choice for choice in choices if choice != "Waive"}
        answer["adjustments"] = chance.sample(list(by_place.values()), fields["adjustments"]["minItems"])
    if "votes" in fields:
        answer["votes"] = [chance.choice(fields["votes"]["items"]["enum"])]
    return _within_joint_limits(answer)


def _within_joint_limits(answer):
    """Keep clear of what a schema cannot say: only so many embassies may move, and an attack may void a vote."""
    orders = answer.get("orders", {})
    for unit, order in orders.items():
        if unit.startswith("E ") and order.startswith(f"{unit} - "):
            orders[unit] = f"{unit} H"
    if any(" - " in order for order in orders.values()) and answer.get("votes"):
        voted_on = answer["votes"][0].split()[2].partition("/")[0]
        if any(f"- {voted_on}" in order for order in orders.values()):
            answer["votes"] = []
    return answer


def _talk(request, fields, chance):
    others = fields["messages"]["items"]["properties"]["to"]["anyOf"][0]["items"]["enum"]
    to = chance.choice(others)
    said = {"messages": [{"to": [to], "text": f"From {request.power} to {to} alone: {chance.randrange(10**9)}"}]}
    if "answers" in fields:
        said["answers"] = {number: {"accept": True, "reason": "Agreed."} for number in fields["answers"]["properties"]}
    if "proposals" in fields:
        terms = fields["proposals"]["items"]["properties"]
        partner = chance.choice(terms["to"]["enum"])
        if foes := [foe for foe in terms["against"]["enum"] if foe not in (partner, None)]:
            front = {"to": partner, "my_orders": [], "your_orders": [], "empty": [], "against": chance.choice(foes)}
            said["proposals"] = [front]
    return said


def badly(request):
    """Order every unit to a place that does not exist. In talk, give prose."""
    if request.purpose == "talk":
        return "I would rather not use JSON."
    return {"orders": {unit: f"{unit} - Xyzzy" for unit in request.units or ["A Nowhere"]}}


def slowly(seconds):
    return lambda request: Reply(well(request), delay=seconds)


def never(request):
    return Reply(delay=None)


def failing(status, message="The stand-in fails."):
    return lambda request: Reply(message, status)


class StandIn:
    """Serves chat completions at `url`. `answer` takes a `Request`, and returns a dict, a string or a `Reply`."""

    def __init__(self, answer=well):
        self.answer = answer
        self.requests = []
        self._lock = threading.Lock()
        self._closing = threading.Event()

    def __enter__(self):
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.stand_in = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    def _reply_to(self, body, key):
        with self._lock:
            request = Request(body, key, len(self.requests))
            self.requests.append(request)
        reply = self.answer(request)
        reply = reply if isinstance(reply, Reply) else Reply(reply)
        self._closing.wait(reply.delay)
        return reply, reply.raw if reply.raw is not None else json.dumps(_body(request, reply)).encode()


def _body(request, reply):
    content = json.dumps(reply.content) if isinstance(reply.content, dict) else reply.content
    if reply.status != 200:
        return {"error": {"message": content}}
    message = {"role": "assistant", "content": content, "refusal": reply.refusal}
    body = {"choices": [{"index": 0, "message": message, "finish_reason": reply.finish}]}
    if reply.usage:
        body["usage"] = {"prompt_tokens": len(request.text) // 4, "completion_tokens": len(content or "") // 4}
    return body


class _Server(ThreadingHTTPServer):
    request_queue_size = 128  # every seat calls at once


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        key = self.headers.get("Authorization", "").removeprefix("Bearer ")
        reply, content = self.server.stand_in._reply_to(body, key)
        headers = {"retry-after-ms": "1"} if reply.headers is None else reply.headers
        with suppress(ConnectionError):  # the caller gave up waiting
            self.send_response(reply.status)
            for name, value in {"Content-Type": "application/json", "Content-Length": len(content), **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *arguments):
        pass
