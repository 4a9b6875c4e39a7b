"""Completes an order or a vote that is half typed, from the legal choices."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from raspad.game.orders.menus import order_menus, vote_menus
from raspad.game.orders.sheet import SlotKind
from raspad.game.orders.submission import LIST_HEADINGS
from raspad.judge.situation import Situation
from raspad.model.phase import PhaseKind

_POINTS = re.compile(r"\s*([1-9][0-9]{0,2})\b\s*(?:dp)?\s*:?", re.IGNORECASE)
_HEADINGS = {
    SlotKind.RETREATS: f"{LIST_HEADINGS[PhaseKind.RETREATS]} ",
    SlotKind.WINTER: f"{LIST_HEADINGS[PhaseKind.ADJUSTMENTS]} ",
}


class Completion(NamedTuple):
    text: str  # in the judge's notation
    words: str


def completions(sit: Situation, power: str, typed: str) -> list[Completion]:
    """List the choices that fit what is typed, in notation or in full names. A number in front asks for votes."""
    points = _POINTS.match(typed)
    wanted = _words(typed[points.end() :] if points else typed)
    found = _votes(sit, power, int(points[1])) if points else (*_orders(sit, power), *_votes(sit, power, 1))
    fitting = [each for each in found if _has_in_order(f"{each.text} {each.words}", wanted)]
    return sorted(fitting, key=lambda each: _distance(each, wanted))


def _distance(found: Completion, wanted: list[str]) -> tuple[bool, int]:
    """Rank a fit in notation above one in full names, and a unit's own orders above those that help it."""
    in_notation = _has_in_order(found.text, wanted)
    words = _words(found.text if in_notation else found.words)
    starts = (place for place, word in enumerate(words) if not wanted or word.startswith(wanted[0]))
    return not in_notation, next(starts, len(words))


def _orders(sit: Situation, power: str) -> Iterator[Completion]:
    listed = [(menu["kind"], choice) for menu in order_menus(sit, power) for choice in menu["choices"]]
    for kind, choice in sorted(listed, key=lambda each: each[1].get("is_far", False)):
        yield Completion(_HEADINGS.get(kind, "") + choice["text"], choice["words"])


def _votes(sit: Situation, power: str, points: int) -> Iterator[Completion]:
    for menu in vote_menus(sit.variant, sit.position, power):
        yield from (Completion(f"{points}: {choice['text']}", choice["words"]) for choice in menu["choices"])


def _words(text: str) -> list[str]:
    return re.findall(r"\w+|-", text.casefold())


def _has_in_order(text: str, wanted: list[str]) -> bool:
    words = iter(_words(text))
    return all(any(word.startswith(start) for word in words) for start in wanted)
