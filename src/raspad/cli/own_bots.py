"""Finds the bot that a command names: one of ours, or `module:Class` in the working folder or an installed package."""

import inspect
import os
import pickle
import pkgutil
import sys
import traceback
from typing import Any

from raspad.bots.simulation import BOTS
from raspad.bots.simulation.series import BotOrClass
from raspad.model.errors import RaspadError


def find_bot(name: str) -> BotOrClass:
    if name in BOTS:
        return BOTS[name]
    module, _, member = name.partition(":")
    if module.endswith(".py") or not all(word.isidentifier() for word in f"{module}.{member}".split(".")):
        raise RaspadError(
            f"{name!r} names no bot. Give {', '.join(BOTS)} or module:Class, "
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


def study_bots(field: str | None, second_bot: str | None) -> tuple[str, str]:
    """Name a study's bot, and the second kind that checks its findings."""
    field = field or "study-searcher"
    if second_bot == field:
        raise RaspadError(f"--second-bot must be another kind than the field, which is {field}")
    return field, second_bot or ("quick-searcher" if field == "strategist" else "strategist")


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
