"""`LanguageModel`, the bot that asks a model what to say and what to order."""

import hashlib
import json
import os
from collections.abc import Mapping
from dataclasses import KW_ONLY, astuple, dataclass, field
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

from raspad.bots.deals import Answer, Offer
from raspad.bots.language.prompts import Prompts
from raspad.bots.messages import Message
from raspad.bots.protocol import View
from raspad.model.errors import RaspadError
from raspad.model.frozen import EMPTY
from raspad.model.orders import Order
from raspad.model.vote import Vote

KEY_VARIABLE = "OPENAI_API_KEY"
_LEAST = {"advice": 0, "sandbox": 0, "tries": 1, "max_tokens": 1, "talk_size": 0}
_NOT_OPTIONS = ("model", "messages", "stream", "n", "api_key", "extra_headers")


@dataclass(frozen=True, repr=False)
class LanguageModel:
    """A bot that is played by a model at an OpenAI-compatible endpoint.

    It holds only its settings, and never the key, so one may sit in every seat.
    """

    model: str
    base_url: str | None = None  # else OPENAI_BASE_URL
    _: KW_ONLY
    key_variable: str = KEY_VARIABLE  # the name of the environment variable that holds the key
    prompts: Prompts = field(default_factory=Prompts)
    advice: int = 0  # the effort of the searcher whose plan the model is shown
    sandbox: int = 0  # how many times it may try orders out in a phase
    tries: int = 3  # for one question
    timeout: float = 300.0  # seconds for one try
    max_tokens: int = 4_096  # in one answer
    talk_size: int = 8_000  # characters of talk in a prompt
    options: Mapping[str, Any] = field(default=EMPTY, hash=False)  # more fields of the request

    def __post_init__(self) -> None:
        if not find_spec("openai"):
            raise RaspadError("a language model needs the extra `llm`. In Raspad's folder: pip install '.[llm]'")
        if not isinstance(self.model, str) or not self.model.strip():
            raise RaspadError("a language model needs the name that its endpoint knows it by")
        for name, least in _LEAST.items():
            if type(value := getattr(self, name)) is not int or value < least:
                raise RaspadError(f"a language model's `{name}` is a whole number from {least} up, not {value!r}")
        if not (isinstance(self.timeout, int | float) and self.timeout > 0):
            raise RaspadError(f"a language model's `timeout` is a number of seconds above 0, not {self.timeout!r}")
        if not isinstance(self.prompts, Prompts):
            raise RaspadError("a language model's `prompts` is a Prompts, such as Prompts.read(folder) gives")
        if self.key_variable != KEY_VARIABLE and self.key_variable not in os.environ:  # it may be the key, by mistake
            raise RaspadError("`key_variable` must be the name of an environment variable that is set to the key")
        object.__setattr__(self, "base_url", _address(self.base_url or os.environ.get("OPENAI_BASE_URL", "")))
        object.__setattr__(self, "options", _request_fields(self.options))

    def __repr__(self) -> str:
        """Name the model and each setting that changes how it plays. A run is known by this when it is resumed."""
        prompts = hashlib.sha256(json.dumps(astuple(self.prompts)).encode()).hexdigest()[:12]
        numbers = ", ".join(f"{name}={getattr(self, name)}" for name in _LEAST)
        return f"LanguageModel({self.model!r}, {numbers}, options={self.options!r}, prompts=<{prompts}>)"

    async def orders(self, view: View) -> list[Order | Vote]:
        """Return the model's legal orders. If it gave no answer that could be read, raise an error that says why."""
        from raspad.bots.language import turns  # it imports openai, which is slow to load and may be missing

        return await turns.orders(self, view)

    async def talk(self, view: View) -> list[Message | Offer | Answer]:
        from raspad.bots.language import turns

        return await turns.talk(self, view)


def _address(base_url: str) -> str:
    """Check the endpoint's address. An error never quotes it, since it may hold a key."""
    example = "such as http://127.0.0.1:8080/v1"
    if not base_url.strip():
        raise RaspadError(f"a language model has no default address: set OPENAI_BASE_URL or `base_url`, {example}")
    try:
        parts = urlsplit(base_url.strip())
        is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_valid = False
    if not is_valid:
        raise RaspadError(f"the model's address is not a web address, {example}")
    if "@" in parts.netloc or parts.query:
        raise RaspadError(f"the model's address may hold no password or query; put the key in {KEY_VARIABLE}")
    return parts.geturl()


def _request_fields(options: Mapping[str, Any]) -> dict[str, Any]:
    """Copy the options, in a fixed order."""
    for name in _NOT_OPTIONS:
        if name in options:
            raise RaspadError(f"a language model's `options` cannot set `{name}`")
    try:
        return dict(json.loads(json.dumps(dict(options), sort_keys=True, allow_nan=False)))
    except (TypeError, ValueError) as error:
        raise RaspadError(f"a language model's `options` must be plain JSON: {error}") from None
