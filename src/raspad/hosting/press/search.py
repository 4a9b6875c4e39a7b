"""Decides which messages a search of the press finds."""

from collections.abc import Callable, Iterator

from raspad.hosting.store.tables.press import MessageRecord
from raspad.model.variant import Variant


def matcher(variant: Variant, search: str) -> Callable[[MessageRecord], bool]:
    """Make a test of whether a message or its proposal holds every word of the search, in any order and any case."""
    words = set(search.casefold().split())

    def matches(message: MessageRecord) -> bool:
        text = "\n".join(_texts(variant, message)).casefold()
        return all(word in text for word in words)

    return matches


def _texts(variant: Variant, message: MessageRecord) -> Iterator[str]:
    yield message.text
    for lines in (message.proposal or {}).values():
        for line in lines:
            yield from (line.order, line.words)
    for province in message.terms.empty:
        yield from (province, variant.board.name(province))
    if message.terms.against:
        yield variant.powers[message.terms.against].name
