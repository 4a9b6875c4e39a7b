"""Decides who is told of a log event. Every way of sending notices asks here."""

from collections.abc import Collection
from typing import NamedTuple

from raspad.hosting.game import seats
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.store.tables.events import EventKind, LogEvent
from raspad.hosting.store.tables.notices import NoticeTopic, PersonalNotice

GOING_BACK = (EventKind.UNDONE, EventKind.REPLACED)
_OWN_TOPICS = {
    EventKind.JUDGED: NoticeTopic.JUDGED,
    EventKind.STARTED: NoticeTopic.START,
    EventKind.ENDED: NoticeTopic.END,
}
_PAUSES = (EventKind.PAUSED, EventKind.RESUMED)
_TABLES_BUSINESS = (EventKind.BREAK, EventKind.PROPOSED)
# Changes that are news to all, even if the GM did not make them.
_CHANGES = (EventKind.DEADLINE, EventKind.LOCKED, *_PAUSES, *_TABLES_BUSINESS)
# Their timing shows who has ordered, so only those whom they concern are told.
_NEVER_BROADCAST = (EventKind.GRACE, EventKind.ABSENT, EventKind.RETURNED)


class Audience(NamedTuple):
    """Who is told of an event: those whom it concerns, and those who follow its topic."""

    kind: PersonalNotice  # what it is to those whom it concerns
    powers: frozenset[str]  # it concerns their players
    concerns_gm: bool
    topic: NoticeTopic | None  # None if nobody else is told
    followed_under: frozenset[NoticeTopic]  # choosing any of these is enough to be told
    is_public: bool  # it may be posted where anyone can read it

    def concerns(self, reader: Visitor) -> bool:
        return self.concerns_gm if reader.is_gm else not self.powers.isdisjoint(reader.powers)


def audience_of(hosted: HostedGame, event: LogEvent, about: Collection[str]) -> Audience:
    """Find who is told of an event that is about these seats."""
    kind, powers = _whom_it_concerns(hosted, event, about)
    topic = _topic(event, about)
    followed_under = set() if topic is None else {topic}
    if event.kind in GOING_BACK:  # whoever heard of the turn must hear that it no longer stands
        followed_under.add(NoticeTopic.JUDGED)
    follows_orders = event.kind == EventKind.DEADLINE and bool(about)  # the first turn waits for someone's orders
    return Audience(
        kind=kind,
        powers=frozenset(powers),
        concerns_gm=not event.by_gm and (bool(powers) or event.kind in (*_NEVER_BROADCAST, *_PAUSES)),
        topic=topic,
        followed_under=frozenset(followed_under),
        is_public=topic is not None and not follows_orders,
    )


def _whom_it_concerns(
    hosted: HostedGame, event: LogEvent, about: Collection[str]
) -> tuple[PersonalNotice, Collection[str]]:
    if event.kind in _TABLES_BUSINESS:
        return PersonalNotice.TABLE, [*about, *_present(hosted)]
    if event.kind in _PAUSES and not event.by_gm:
        return PersonalNotice.CLOCK, [*about, *_present(hosted)]
    if event.kind in (EventKind.DEADLINE, *_PAUSES):
        return PersonalNotice.CLOCK, about
    if event.kind == EventKind.GRACE:
        return PersonalNotice.GRACE, about
    if event.kind == EventKind.RETURNED:  # the player has only just been at the game
        return PersonalNotice.SEAT, ()
    return PersonalNotice.SEAT, about


def _present(hosted: HostedGame) -> list[str]:
    return [seat.power for seat in seats.present_people(hosted)]


def _topic(event: LogEvent, about: Collection[str]) -> NoticeTopic | None:
    if event.kind in _OWN_TOPICS:
        return _OWN_TOPICS[event.kind]
    if event.kind in (EventKind.LOOKED, *_NEVER_BROADCAST):
        return None
    changes_hands = event.kind == EventKind.SEAT and bool(about)
    return NoticeTopic.GM if event.by_gm or changes_hands or event.kind in (*_CHANGES, *GOING_BACK) else None
