"""Hands the Discord bot what it has to post, and records how each try went."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from raspad.hosting.face.replies import PressReply, message_reply
from raspad.hosting.face.state import StateReply, state_for
from raspad.hosting.game import outbox, seats, venue_channels
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.host import Host
from raspad.hosting.notices import batches, retries, venue_words
from raspad.hosting.notices.due import Due, due_from
from raspad.hosting.notices.venue_words import Words
from raspad.hosting.press import messages
from raspad.hosting.store.tables.events import EventKind
from raspad.hosting.store.tables.notices import ChannelKind, ChannelRecord, NoticeRecord, NoticeTopic, PersonalNotice
from raspad.hosting.store.tables.press import PressPage
from raspad.model.variant import Variant

LONGEST_WAIT = 5 * 60  # seconds between tries, since nothing tells the bot that direct messages are open again
_NOT_SENT = "Discord did not take a post"


class VenuePost(NamedTuple):
    """The next notice of one queue, ready to be posted."""

    queue: int
    id: int
    game: str
    is_upkeep: bool  # there is nothing to post, but the roles and channels are to be mended
    account: str | None  # whom it is for; None for the table
    reader: Visitor  # a spectator for the table, and for someone who has lost their seat
    seat_title: str
    calls_reader: bool  # the reader has something to do, and is to be mentioned
    words: Words
    press: PressReply | None  # in place of words
    event: EventKind | None
    state: StateReply  # as the reader may see it
    variant: Variant
    sent: int  # how many of its messages have arrived
    unconfirmed: str | None  # the note given to `begin`, if that message was never recorded as sent


class VenueOutbox:
    """The outbox of the games on Discord. It has a queue for each place, and each keeps its order.

    Only one task at a time may serve a queue.
    """

    def __init__(self, host: Host) -> None:
        self._host = host

    def due_queues(self) -> list[int]:
        with self._host.repository_reading() as repository:
            due = repository.notices.due_channels(self._host.now())
        return [channel.id for channel in due if channel.service == ChannelKind.VENUE]

    def next_post(self, queue: int) -> VenuePost | None:
        """Write a queue's next post, and drop the outdated notices before it. None if nothing can go yet."""
        while channel := self._channel(queue):
            with self._host.reading(channel.game) as hosted:
                notice = next(iter(hosted.repository.notices.due(queue, hosted.now, 1)), None)
                if notice is None or self._must_wait(hosted, channel, notice):
                    return None
                owner = batches.owner_of(hosted, channel)
                due = due_from(hosted, owner) if owner else None
                if batches.still_stands(hosted, channel, notice, due):
                    return self._write(hosted, channel, notice, owner or Visitor(), due)
            with self._host.repository_writing([channel.game]) as repository:
                repository.notices.delete([notice])
        return None

    def _channel(self, queue: int) -> ChannelRecord | None:
        with self._host.repository_reading() as repository:
            return repository.notices.channel(queue)

    def _must_wait(self, hosted: HostedGame, channel: ChannelRecord, notice: NoticeRecord) -> bool:
        """Whether a person's notice waits for the first try at mending, or for lost time to be given back."""
        if channel.holder is None or notice.about == PersonalNotice.TROUBLE:
            return False
        return self._host.connection.is_held or _awaits_upkeep(hosted)

    def _write(
        self, hosted: HostedGame, channel: ChannelRecord, notice: NoticeRecord, reader: Visitor, due: Due | None
    ) -> VenuePost:
        facts = batches.public_facts(hosted, self._host.notice_config)
        words, press, event = Words([]), None, None
        if notice.source is not None and notice.about == NoticeTopic.PRESS:
            (entry,) = messages.inbox(hosted, reader, PressPage(after=notice.source - 1, limit=1))
            press = message_reply(hosted, reader, entry)
        elif notice.source is not None:
            event = hosted.repository.events.after(hosted.id, notice.source - 1)[0].kind
        if press is None and channel.address == venue_channels.TABLE:
            words = venue_words.for_table(hosted, facts, notice, event)
        elif press is None and channel.holder is not None:
            words = venue_words.for_person(hosted, facts, notice, reader, due)
        return VenuePost(
            queue=channel.id,
            id=notice.id,
            game=hosted.id,
            is_upkeep=channel.address == venue_channels.UPKEEP,
            account=None if channel.holder is None else channel.address,
            reader=reader,
            seat_title=seats.title(hosted, reader.name) if reader.is_player else "",
            calls_reader=_calls(reader, notice, due),
            words=words,
            press=press,
            event=event,
            state=state_for(hosted, reader),
            variant=hosted.variant,
            sent=notice.posts_sent,
            unconfirmed=notice.unconfirmed,
        )

    def begin(self, post: VenuePost, note: str) -> bool:
        """Store how to recognise the next message, before it is sent. Returns False if the post was withdrawn."""
        with self._host.repository_writing(only_games=()) as repository:
            return repository.notices.begin_post(post.id, note)

    def count_message(self, post: VenuePost) -> None:
        with self._host.repository_writing(only_games=()) as repository:
            repository.notices.count_post(post.id)

    def finish(self, post: VenuePost) -> None:
        if channel := self._channel(post.queue):
            retries.after_success(self._host, channel, [NoticeRecord(NoticeTopic.GM, id=post.id)])

    def put_off(self, queue: int, trouble: str | None = None) -> None:
        """Try a queue again later. `trouble` tells the GM what to put right, and is told once.

        The GM may be playing, so is not told while only press waits: that would show who is being written to.
        """
        channel = self._channel(queue)
        if channel is None:
            return
        if trouble is not None and trouble != channel.failure and self._has_more_than_press(channel):
            with self._host.writing(channel.game) as hosted:
                _tell_gm(hosted, trouble)
                hosted.repository.notices.note_failure(queue, trouble)
            reason = trouble
        else:
            reason = channel.failure or _NOT_SENT
        retries.back_off(self._host, channel, reason, may_give_up=False, longest=LONGEST_WAIT)

    def _has_more_than_press(self, channel: ChannelRecord) -> bool:
        with self._host.repository_reading() as repository:
            return channel.holder is None or repository.notices.has_other_than(channel.id, NoticeTopic.PRESS)

    def drop(self, post: VenuePost, trouble: str) -> None:
        """Give up a post that Discord will never take, and tell the GM, unless it was press or was for the GM."""
        if post.press is None and not post.reader.is_gm:
            self.tell_gm(post.game, trouble)
        self.finish(post)

    def tell_gm(self, game_id: str, trouble: str) -> None:
        """Queue a message of the bot's own for the GM. It is Markdown, so users' text in it must be escaped."""
        with self._host.writing(game_id) as hosted:
            _tell_gm(hosted, trouble)

    def tell_gm_once(self, game_id: str, check: str, troubles: Sequence[str]) -> list[str]:
        """Take all the troubles that a repeated check now finds, and tell the GM of the new ones. Returns those.

        Each is stored for as long as it lasts, so a restart does not repeat it.
        """
        with self._host.repository_reading() as repository:
            if repository.venues.troubles(game_id, check) == set(troubles):
                return []
        with self._host.writing(game_id) as hosted:
            told = hosted.repository.venues.troubles(game_id, check)
            hosted.repository.venues.replace_troubles(game_id, check, set(troubles))
            if new := [trouble for trouble in dict.fromkeys(troubles) if trouble not in told]:
                _tell_gm(hosted, "\n".join(new))
        return new

    def try_again(self, game_id: str) -> None:
        """Let a game's waiting posts go at once, since something has been mended."""
        with self._host.repository_writing(only_games=()) as repository:
            for channel in repository.notices.channels(game_id):
                if channel.kind == ChannelKind.VENUE and channel.failure:
                    repository.notices.update_channel(replace(channel, rests_until=0, attempts=0))
                    repository.notices.bring_forward(channel.id, 0)


def _awaits_upkeep(hosted: HostedGame) -> bool:
    upkeep = next(each for each in venue_channels.of_game(hosted) if each.address == venue_channels.UPKEEP)
    return upkeep.failure is None and hosted.repository.notices.is_waiting(upkeep.id, NoticeTopic.GM)


def _calls(reader: Visitor, notice: NoticeRecord, due: Due | None) -> bool:
    if reader.is_gm:
        return notice.about == PersonalNotice.TROUBLE
    if notice.about == PersonalNotice.CLOCK:
        return due is not None and due.orders_missing
    return notice.about in (NoticeTopic.DEADLINE, PersonalNotice.GRACE, PersonalNotice.SEAT, PersonalNotice.TABLE)


def _tell_gm(hosted: HostedGame, trouble: str) -> None:
    for channel in venue_channels.of_game(hosted):
        if channel.holder == hosted.record.gm_hash:
            outbox.put(hosted, channel, NoticeRecord(PersonalNotice.TROUBLE, trouble))
