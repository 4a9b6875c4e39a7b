"""The list of the guide's pages, and the words and rulebook sections that lead to each."""

from enum import StrEnum
from functools import cache
from pathlib import Path

import msgspec

from raspad.guide.features import features_of
from raspad.model.errors import RaspadError
from raspad.model.variant import Variant
from raspad.variants.faults import quoted, suggest

HOME = Path(__file__).parent


class WholeMap(StrEnum):
    BOARD = "board"
    FAVOR = "favor"


class Topic(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    group: str
    title: str
    summary: str
    terms: tuple[str, ...]
    sections: tuple[str, ...]  # of the Dissolution 2.1 rulebook, without the §
    needs: str = ""
    also: tuple[str, ...] = ()  # everyday words that find the page, but are too common to be links
    map: WholeMap | None = None  # a map with which the page opens


@cache
def all_topics() -> tuple[Topic, ...]:
    listed = msgspec.toml.decode((HOME / "topics.toml").read_bytes(), type=dict[str, tuple[Topic, ...]])
    return listed["topics"]


def topics_for(variant: Variant) -> tuple[Topic, ...]:
    """List the pages that apply to a variant, in reading order."""
    has = features_of(variant)
    return tuple(topic for topic in all_topics() if not topic.needs or has[topic.needs])


def find(word_or_section: str) -> Topic | None:
    """Find the topic with this id, title, term or section, such as `Deception` or `§9.1`. Case does not matter."""
    wanted = " ".join(word_or_section.replace("§", " ").split()).rstrip(".").casefold()
    for topic in all_topics():
        if wanted in map(str.casefold, (topic.id, topic.title, *topic.terms, *topic.also, *topic.sections)):
            return topic
    return None


def topic_named(name: str, variant: Variant) -> Topic:
    """Find the page that `find` gives, and refuse if there is none or it does not apply to the variant."""
    topic, topics = find(name), topics_for(variant)
    if topic is None:
        words = [word for known in topics for word in (known.id, *known.terms)]
        raise RaspadError(f"the guide has no page on {quoted(name)}{suggest(name, words)}")
    if topic not in topics:
        raise RaspadError(f"the page “{topic.title}” does not apply to {variant.name}")
    return topic
