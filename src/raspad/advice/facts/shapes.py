"""The types of a fact card, and the phrases that the cards share."""

from collections.abc import Iterable
from dataclasses import dataclass

from raspad.judge.situation import Situation
from raspad.model.words import listed


@dataclass(frozen=True)
class Fact:
    label: str
    words: str = ""
    places: tuple[str, ...] = ()  # shown after the words; each has a card of its own
    rule: str = ""  # such as `§4.3`


@dataclass(frozen=True)
class FactCard:
    title: str
    facts: list[Fact]
    unit: str = ""  # as the pictures mark it, such as `PO A War`; empty for the place itself


def players_named(sit: Situation, powers: Iterable[str]) -> str:
    return listed(sit.variant.power(power).name for power in powers) or "nobody"
