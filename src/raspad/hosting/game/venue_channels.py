"""The notice channels of a game that is played on Discord, and what each is told.

There is one for the table's public place, one for each person's account, and one for *upkeep*. A notice for upkeep
is no post: it asks the bot to bring the roles and places into line with the seats, and private posts wait for it.
"""

from collections.abc import Collection, Sequence

from raspad.hosting.game import channel_owners
from raspad.hosting.game.audiences import Audience
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.store.tables.events import EventKind, LogEvent
from raspad.hosting.store.tables.notices import ChannelKind, ChannelRecord, NoticeKind, NoticeTopic, PersonalNotice

# The addresses of the game's own channels. A person's channel has their account as its address.
TABLE = "table"
UPKEEP = "upkeep"

_PLAYERS_TOPICS = frozenset({NoticeTopic.START, NoticeTopic.JUDGED, NoticeTopic.DEADLINE, NoticeTopic.PRESS})
_PRESS_ONLY = frozenset({NoticeTopic.PRESS})
# A table on Discord may never open the log, so it is also told of what is logged to keep the game honest.
_ON_THE_RECORD = (EventKind.LOOKED, EventKind.ORDERS_CHANGED, EventKind.SEAT)


def of_game(hosted: HostedGame) -> list[ChannelRecord]:
    return [channel for channel in hosted.repository.notices.channels(hosted.id) if channel.kind == ChannelKind.VENUE]


def open_missing(hosted: HostedGame) -> list[ChannelRecord]:
    """Add the channels that a game with a venue lacks, and return the new ones."""
    repository = hosted.repository
    if not repository.venues.exists(hosted.id):
        return []
    wanted: dict[tuple[str | None, str], frozenset[NoticeTopic]] = {
        (None, UPKEEP): frozenset({NoticeTopic.GM}),
        (None, TABLE): _PRESS_ONLY,
    }
    for holder, person in channel_owners.everyone(hosted).items():
        if account := repository.accounts.at(hosted.id, holder):
            wanted[holder, account] = _PRESS_ONLY if person.is_gm else _PLAYERS_TOPICS
    for channel in of_game(hosted):
        if wanted.pop((channel.holder, channel.address), None) is None:
            repository.notices.delete_channel(channel.id)  # the link has passed to another account
    kind = ChannelKind.VENUE
    return [
        repository.notices.add_channel(ChannelRecord(hosted.id, holder, kind, kind, address, topics))
        for (holder, address), topics in wanted.items()
    ]


def told_as(
    event: LogEvent, audience: Audience, about: Collection[str], channel: ChannelRecord, reader: Visitor | None
) -> NoticeKind | None:
    """Choose the kind of notice that one of these channels gets of an event, if any."""
    if channel.address == UPKEEP:
        return NoticeTopic.GM if event.kind in (EventKind.STARTED, EventKind.SEAT) else None
    if channel.address == TABLE:
        return _told_to_table(event, audience)
    if reader is None or reader.is_spectator:
        return None
    if audience.topic in (NoticeTopic.START, NoticeTopic.JUDGED):
        return audience.topic if reader.is_player else None  # as a letter
    if not audience.concerns(reader):
        return None
    if not audience.is_public:
        return None if reader.is_gm and audience.kind == PersonalNotice.GRACE else audience.kind
    # The table has been told, so only those who have to act on it are told again.
    must_act = event.kind == EventKind.SEAT if reader.is_gm else event.kind != EventKind.SEAT and reader.name in about
    return audience.kind if must_act else None


def _told_to_table(event: LogEvent, audience: Audience) -> NoticeKind | None:
    if event.kind == EventKind.REVEALED:
        return NoticeTopic.END  # so that an undo withdraws it, with the end
    if audience.is_public:
        return audience.topic
    return NoticeTopic.GM if event.kind in _ON_THE_RECORD else None


def press_reader(channel: ChannelRecord, owner: Visitor | None, recipients: Sequence[str] | None) -> Visitor | None:
    """Find as whom a channel is given a message, if at all. Public press goes to the table alone."""
    if recipients is None:
        return Visitor() if channel.address == TABLE else None
    return owner if owner is not None and not owner.is_spectator and owner.mailbox in recipients else None
