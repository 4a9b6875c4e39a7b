"""The shape of an answer, and the phrases that its parts share."""

from collections.abc import Iterable
from dataclasses import dataclass

from raspad.judge.situation import Situation
from raspad.model.words import listed


@dataclass(frozen=True)
class Fact:
    label: str
    words: str = ""
    places: tuple[str, ...] = ()  # they follow the words, and can be asked about in turn
    rule: str = ""  # such as `§4.3`


@dataclass(frozen=True)
class FactCard:
    title: str
    facts: list[Fact]
    unit: str = ""  # as the pictures mark it, such as `PO A War`; empty for the place itself


def players_named(sit: Situation, powers: Iterable[str]) -> str:
    return listed(sit.variant.power(power).name for power in powers) or "nobody"
