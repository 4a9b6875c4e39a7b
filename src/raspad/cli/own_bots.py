"""Finds the bot that a command names: one of ours, a language model, or the user's own as `module:Class`."""

import inspect
import os
import pickle
import pkgutil
import sys
import traceback
from collections.abc import Callable
from typing import Any

from raspad.bots.language import LanguageModel, Prompts
from raspad.bots.simulation import BOTS
from raspad.bots.simulation.series import BotOrClass
from raspad.model.errors import RaspadError

MODEL_PREFIX = "llm:"


def _switch(word: str) -> bool:
    return bool(("off", "on").index(word.lower()))


# What may follow a model's name, with how to read it and what it must be.
_WHOLE, _NUMBER, _TEXT = (int, "a whole number"), (float, "a number"), (str, "text")
_MODEL_SETTINGS: dict[str, tuple[Callable[[str], Any], str]] = {
    "advice": _WHOLE,
    "sandbox": _WHOLE,
    "tries": _WHOLE,
    "max_tokens": _WHOLE,
    "talk_size": _WHOLE,
    "timeout": _NUMBER,
    "temperature": _NUMBER,
    "reasoning_effort": _TEXT,
    "schema": (_switch, "on or off"),
    "prompts": _TEXT,
    "base_url": _TEXT,
    "key_variable": _TEXT,
}
_REQUEST_FIELDS = ("temperature", "reasoning_effort")
_NOT_SHOWN = ("prompts", "base_url", "key_variable", "timeout")


def find_bot(name: str) -> BotOrClass:
    if name in BOTS:
        return BOTS[name]
    if name.startswith(MODEL_PREFIX):
        return _language_model(name.removeprefix(MODEL_PREFIX))
    module, _, member = name.partition(":")
    if module.endswith(".py") or not all(word.isidentifier() for word in f"{module}.{member}".split(".")):
        raise RaspadError(
            f"{name!r} names no bot. Give {', '.join(BOTS)}, llm:MODEL or module:Class, "
            "such as my_bots:Turtle for the class Turtle in my_bots.py, in the working folder"
        )
    bot = _imported(name, module)
    if not callable(getattr(bot, "orders", None)):
        raise RaspadError(f"{name} is not a bot: it has no method orders(self, view)")
    if isinstance(bot, type):
        try:
            inspect.signature(bot).bind()
        except TypeError as error:
            raise RaspadError(f"{name} must be made with no arguments ({error}); or name an instance") from None
    found: BotOrClass = bot
    return found


def shown_name(name: str) -> str:
    """Return a bot's name as others may see it: without a model's address, or any path on this machine."""
    first, *settings = name.split(",")
    return ",".join([first, *(each for each in settings if _key_of(each) not in _NOT_SHOWN)])


def _key_of(setting: str) -> str:
    return setting.partition("=")[0].strip().lower().replace("-", "_")


def _language_model(text: str) -> LanguageModel:
    """Make the bot for `MODEL,advice=200,sandbox=2`. An error quotes no value, since a key may be given by mistake."""
    model, *parts = text.split(",")
    if not model.strip():
        raise RaspadError("llm: needs the name that the endpoint knows the model by, such as llm:llama3.2:3b")
    settings: dict[str, Any] = {}
    for part in parts:
        key, word = _key_of(part), part.partition("=")[2].strip()
        if key not in _MODEL_SETTINGS or not word:
            raise RaspadError(
                "each comma after a model's name must be followed by NAME=VALUE, such as advice=200. "
                f"The names are {', '.join(_MODEL_SETTINGS)}"
            )
        if key in settings:
            raise RaspadError(f"a model's {key} is given twice")
        read, kind = _MODEL_SETTINGS[key]
        try:
            settings[key] = read(word)
        except ValueError:
            raise RaspadError(f"a model's {key} must be {kind}") from None
    if "prompts" in settings:
        settings["prompts"] = Prompts.read(os.path.expanduser(settings["prompts"]))
    options = {key: settings.pop(key) for key in _REQUEST_FIELDS if key in settings}
    if not settings.pop("schema", True):
        options["response_format"] = None
    return LanguageModel(model.strip(), **settings, options=options)


def default_second_bot(field: str) -> str:
    """Name the second kind of bot, which checks a study's findings."""
    return "quick-searcher" if field == "strategist" else "strategist"


def require_picklable(bot: BotOrClass) -> None:
    try:
        pickle.dumps(bot)
    except (pickle.PicklingError, TypeError, AttributeError) as error:
        raise RaspadError(
            f"a bot cannot be sent to other processes ({error}); name its class, or use --jobs 1"
        ) from None


def _imported(name: str, module: str) -> Any:
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())  # worker processes inherit it, however they are started
    try:
        return pkgutil.resolve_name(name)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            raise RaspadError(f"{name}: there is no module {module} in {os.getcwd()}, and none is installed") from None
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if frame.name == "<module>"]
        where = f", at line {own[0].lineno} of {own[0].filename}" if own else ""
        raise RaspadError(f"{name} cannot be loaded: {type(error).__name__}: {error}{where}") from None
