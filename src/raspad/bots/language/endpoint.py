"""Makes one call to an OpenAI-compatible endpoint. Only this module touches the key."""

import asyncio
import json
import os
import re
from collections.abc import Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

import msgspec
import openai

from raspad.bots.journal import BYTES_PER_TOKEN, Prompt, RunStopped
from raspad.bots.language.answers import Schema
from raspad.textfile import storable

RATE_LIMIT_WAIT = 20.0  # seconds before another try, if the endpoint names no time
MOST_CHARACTERS_PER_TOKEN = 16  # an answer longer than this allows is cut off, since the endpoint ignored the cap
LONGEST_ERROR = 300
SHORTEST_KEY = 12  # a shorter one is a placeholder such as "none", and may be a word in an answer
_OVERFLOW = re.compile(r"context[ _](length|size|window)|too (long|many tokens)|token (limit|count)", re.IGNORECASE)


class Failure(Enum):
    """Why a call did not reach the model, or did not come back."""

    PASSING = auto()  # the same request may work next time
    OVERFLOW = auto()
    BAD_REQUEST = auto()


class Completion(NamedTuple):
    text: str = ""
    prompt_tokens: int = 0
    answer_tokens: int = 0
    failure: str = ""
    kind: Failure = Failure.PASSING
    wait: float = 0.0  # seconds to let pass before another try

    @property
    def is_from_model(self) -> bool:
        """Whether the model answered, even if with a refusal or with nothing."""
        return self.answer_tokens > 0


class _Part(msgspec.Struct):
    type: str = ""
    text: str = ""


class _Message(msgspec.Struct):
    content: str | list[_Part] | None = None
    refusal: str | None = None


class _Choice(msgspec.Struct):
    message: _Message
    finish_reason: str | None = None


class _Usage(msgspec.Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    total_tokens: int | None = None


class _Response(msgspec.Struct):
    choices: list[_Choice]
    usage: _Usage | None = None


class Endpoint(NamedTuple):
    model: str
    base_url: str
    key_variable: str
    timeout: float
    max_tokens: int
    options: Mapping[str, Any]  # more fields of the request; None removes one

    @property
    def sends_schema(self) -> bool:
        return "response_format" not in self.options

    async def complete(self, prompt: Prompt, schema: Schema | None, *, is_brief: bool = False) -> Completion:
        """Ask the model. A refusal of the key, account or model raises `RunStopped`; any other failure is returned.

        `is_brief` halves the cap on the answer, which some endpoints count against the model's context.
        """
        key = os.environ.get(self.key_variable, "").strip()
        if not re.fullmatch(r"[!-~]*", key):
            raise RunStopped(f"the key in {self.key_variable} has a space or a character that no key has")
        cap = -(-self.max_tokens // 2) if is_brief else self.max_tokens
        fields: dict[str, Any] = {"max_tokens": cap}
        if schema:
            shape = {"name": "answer", "strict": True, "schema": schema}
            fields["response_format"] = {"type": "json_schema", "json_schema": shape}
        fields = {name: value for name, value in {**fields, **self.options}.items() if value is not None}
        estimate = len(json.dumps([prompt, fields])) // BYTES_PER_TOKEN

        try:
            async with asyncio.timeout(self.timeout):
                body = await self._post(key, prompt, fields)
        except TimeoutError:  # the prompt may have been charged for
            return Completion(prompt_tokens=estimate, failure=f"no answer came in {self.timeout:g} seconds")
        except openai.APIConnectionError:
            return Completion(failure="the endpoint could not be reached, or broke off")
        except openai.APIStatusError as error:
            refusal = error
        else:
            return _completion(body, key, estimate, self.max_tokens * MOST_CHARACTERS_PER_TOKEN)
        return self._refused(refusal, key)  # outside the handler, so that no traceback holds the endpoint's words

    async def _post(self, key: str, prompt: Prompt, fields: dict[str, Any]) -> bytes:
        """Send the request. The client itself sends it twice more after a 429, a 5xx or a lost connection."""
        # A client belongs to one event loop, so each call has its own. It insists on a key; local servers need none.
        async with openai.AsyncOpenAI(base_url=self.base_url, api_key=key or "none", timeout=None) as client:
            create: Any = client.chat.completions.with_raw_response.create
            try:
                response = await create(model=self.model, messages=prompt, extra_body=fields)
            except openai.BadRequestError as error:
                # OpenAI's reasoning models know the cap only by a newer name, which many other servers ignore.
                if "max_tokens" not in fields or "max_completion_tokens" not in error.message:
                    raise
                renamed = {"max_completion_tokens" if name == "max_tokens" else name: fields[name] for name in fields}
                response = await create(model=self.model, messages=prompt, extra_body=renamed)
            return bytes(response.content)

    def _refused(self, error: openai.APIStatusError, key: str) -> Completion:
        status = error.status_code
        if status == 401:  # its message may quote a part of the key
            raise RunStopped(f"the endpoint refused the key (401); set {self.key_variable} to one that it accepts")
        said = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        words = _brief(str(said), key)
        if status == 402 or error.code == "insufficient_quota":  # OpenAI says so in a 429, but waiting will not help
            raise RunStopped(f"the endpoint's account has no credit left ({status}: {words})")
        if status in (403, 404):
            advice = "check the model's name, and the address, which usually ends in /v1"
            raise RunStopped(f"the endpoint refused the model {self.model!r} ({status}: {words}); {advice}")
        failed = Completion(failure=f"the endpoint answered {status}: {words}")
        if status == 429:
            names_a_time = any(name.startswith("retry-after") for name in error.response.headers)
            return failed._replace(wait=0.0 if names_a_time else RATE_LIMIT_WAIT)
        if status == 413 or _OVERFLOW.search(error.message):
            return failed._replace(kind=Failure.OVERFLOW)
        return failed._replace(kind=Failure.BAD_REQUEST) if status in (400, 422) else failed


def _completion(body: bytes, key: str, estimate: int, longest: int) -> Completion:
    try:
        # Python's own parser, unlike msgspec's, takes the half of an emoji that a cut-off answer may end in.
        response = msgspec.convert(json.loads(body), _Response, strict=False)
        choice = response.choices[0]
    except (ValueError, IndexError, RecursionError):
        words = _brief(body.decode(errors="replace"), key)
        return Completion(prompt_tokens=estimate, failure=f"the endpoint sent no chat completion, but: {words}")

    content = choice.message.content or ""
    text = content if isinstance(content, str) else "".join(part.text for part in content if part.type == "text")
    text = storable(text.replace(key, "[key]") if len(key) >= SHORTEST_KEY else text)
    failure = ""
    if choice.message.refusal or choice.finish_reason == "content_filter":
        failure = f"the model refused: {_brief(choice.message.refusal or 'a content filter stopped it', key)}"
    elif len(text) > longest or (choice.finish_reason == "length" and not _is_whole(text)):
        failure = "it was cut off at the limit on its length"
    elif not text.strip():
        failure = "it was empty"

    usage = response.usage or _Usage()
    prompt_tokens = max(usage.prompt_tokens or 0, 0) or estimate
    # Some endpoints count hidden reasoning only in the total.
    answer_tokens = max(usage.completion_tokens or 0, (usage.total_tokens or 0) - prompt_tokens, 0)
    return Completion(text[:longest], prompt_tokens, answer_tokens or len(body) // BYTES_PER_TOKEN, failure)


def _is_whole(text: str) -> bool:
    """Return whether a text is JSON and nothing else. A model may pad that with white space up to the cap."""
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _brief(words: str, key: str) -> str:
    """Put the endpoint's words on one short line, without the key."""
    return storable(" ".join((words.replace(key, "[key]") if key else words).split()))[:LONGEST_ERROR]
