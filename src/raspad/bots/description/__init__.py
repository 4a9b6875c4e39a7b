"""Describes one seat's whole situation in words, for a player who has never heard of the game.

Powers and places go by their ids, as in orders. No name is fixed here, so a renamed board gives away no real one.
"""

from collections.abc import Iterable, Iterator

from raspad.bots.description.layout import Section, fitted
from raspad.bots.description.news import LastTurn, last_turn, news_section
from raspad.bots.description.powers import powers_section
from raspad.bots.description.rules import rules_sections
from raspad.bots.description.task import task_sections
from raspad.judge.situation import Situation
from raspad.model.errors import RaspadError

__all__ = ["LIMIT", "PARTS", "LastTurn", "describe", "last_turn"]

PARTS = ("rules", "situation")
LIMIT = 11_999  # characters
SMALLEST_LIMIT = 1_000
_NO_TURN = LastTurn()


def describe(
    sit: Situation, power: str, last: LastTurn = _NO_TURN, *, parts: Iterable[str] = PARTS, limit: int = LIMIT
) -> str:
    """Describe the rules and the power's situation in at most `limit` characters.

    The rules are the same for every seat, and come first, since a model's endpoint caches a prompt's beginning.
    """
    wanted = [parts] if isinstance(parts, str) else list(parts)
    if not wanted or any(part not in PARTS for part in wanted):
        raise RaspadError(f"`parts` must be one or both of {PARTS}, not {repr(wanted)[:80]}")
    if not isinstance(limit, int) or limit < SMALLEST_LIMIT:
        raise RaspadError(f"`limit` must be a whole number of characters, from {SMALLEST_LIMIT:,}, not {limit!r}")
    return fitted(list(_sections(sit, sit.variant.player(power), last, wanted)), limit)


def _sections(sit: Situation, power: str, last: LastTurn, parts: list[str]) -> Iterator[Section]:
    if "rules" in parts:
        yield from rules_sections(sit)
    if "situation" in parts:
        yield powers_section(sit, power)
        yield news_section(sit, power, last)
        yield from task_sections(sit, power)
