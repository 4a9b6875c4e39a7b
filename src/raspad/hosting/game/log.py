"""The public log. Every change to a game leaves an event, in the same transaction."""

from collections.abc import Collection

from raspad.hosting.game import outbox
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import GM_MAILBOX, Visitor
from raspad.hosting.store.tables.events import EventKind, LogEvent
from raspad.model.phase import Phase

__all__ = ["EventKind", "has_just_said", "mark_seen", "write"]

REPEAT_AFTER = 60 * 60  # seconds
# After one of these the orders are other orders, or open anew, so an old line about them is news again.
_FRESH_STARTS = (EventKind.JUDGED, EventKind.UNDONE, EventKind.REPLACED, EventKind.REOPENED, EventKind.SEAT)


def write(
    hosted: HostedGame,
    kind: EventKind,
    text: str,
    *,
    by_gm: bool = False,
    phase: Phase | None = None,
    about: Collection[str] = (),
) -> None:
    """Add an event to the log, and queue its notices.

    Call it once the clock is set. `phase` defaults to the present. `about` names the seats that it concerns most.
    """
    record = hosted.record
    event = LogEvent(
        number=hosted.repository.events.count(hosted.id) + 1,
        at=hosted.now,
        kind=kind,
        phase=phase or hosted.phase,
        text=text,
        by_gm=by_gm,
        deadline=None if record.stage.is_paused or hosted.is_over else record.deadline,
    )
    hosted.repository.events.add(hosted.id, event)
    _mark_for_those_who_know(hosted, event)
    outbox.on_event(hosted, event, about)


def _mark_for_those_who_know(hosted: HostedGame, event: LogEvent) -> None:
    """Mark an event as read for those who know of it: everyone for the start, and the GM for the GM's acts."""
    events = hosted.repository.events
    if event.kind == EventKind.STARTED:
        for reader in (GM_MAILBOX, *hosted.seats):
            events.save_mark(hosted.id, reader, event.number)
    elif event.by_gm and events.mark(hosted.id, GM_MAILBOX) == event.number - 1:
        events.save_mark(hosted.id, GM_MAILBOX, event.number)


def has_just_said(hosted: HostedGame, text: str) -> bool:
    """Whether the log has this line from the past hour of this phase. Pages load and save orders again and again."""
    for kind, said in hosted.repository.events.latest(hosted.id, since=hosted.now - REPEAT_AFTER):
        if kind in _FRESH_STARTS:
            return False
        if said == text:
            return True
    return False


def mark_seen(hosted: HostedGame, reader: Visitor, seen: int) -> None:
    """Move a reader's mark to this event. It never goes back, nor past the last event."""
    events = hosted.repository.events
    seen = min(seen, events.count(hosted.id))
    if seen > events.mark(hosted.id, reader.mailbox):
        events.save_mark(hosted.id, reader.mailbox, seen)
