"""Takes a channel's next message from the outbox to its service. No transaction is open while it travels."""

import logging
import threading
from collections.abc import Callable
from typing import NamedTuple, TypeVar, cast

from cachetools import LRUCache

from raspad.hosting import press, seats
from raspad.hosting.host import Host
from raspad.hosting.hosted_game import HostedGame
from raspad.hosting.links import Visitor
from raspad.hosting.notice_records import ChannelKind, ChannelRecord, Errand, NoticeRecord, Topic
from raspad.hosting.notices import discord, holders, https, mail, maps, push, retries, server_keys, wording
from raspad.hosting.notices.config import NoticeConfig
from raspad.hosting.notices.discord import DiscordPost
from raspad.hosting.notices.failures import GoneError, RejectedError, TryLaterError
from raspad.hosting.notices.maps import PublicTurn
from raspad.hosting.notices.push_keys import BrowserKeys
from raspad.hosting.notices.wording import PublicFacts
from raspad.hosting.refusals import NotFoundError
from raspad.report.layout import discord_messages
from raspad.report.report import Report

MOST_IN_A_MAIL = 50
MAPS_CACHED = 4
LINKS_CACHED = 1000

T = TypeVar("T")
logger = logging.getLogger("raspad")


class _Parcel(NamedTuple):
    """What goes in one message."""

    notices: list[NoticeRecord]
    facts: PublicFacts
    turn: PublicTurn | None  # for a report to Discord


class _RetryCache:
    """What was made for a notice, so that a retry need not make it again."""

    def __init__(self, size: int) -> None:
        self._made: LRUCache[int, object] = LRUCache(size)
        self._lock = threading.Lock()

    def get(self, notice: NoticeRecord, make: Callable[[], T]) -> T:
        with self._lock:
            made = self._made.get(notice.id)
        if made is None:
            made = make()
            with self._lock:
                self._made[notice.id] = made
        return cast(T, made)


class Deliverer:
    def __init__(self, host: Host, config: NoticeConfig) -> None:
        self._host = host
        self._config = config
        self._client = https.new_client(config)
        self._maps_cache = _RetryCache(MAPS_CACHED)
        self._links_cache = _RetryCache(LINKS_CACHED)  # a link's secret is never written to disk

    def close(self) -> None:
        self._client.close()

    def deliver_next(self, channel_id: int) -> None:
        """One message. Only one thread at a time may call this for a channel."""
        with self._host.repository_reading() as repository:
            channel = repository.notices.channel(channel_id)
        if channel is None:
            return
        parcel = None
        try:
            parcel = self._pack(channel)
            if parcel is not None:
                self._send(channel, parcel)
        except NotFoundError:
            return  # the game was deleted meanwhile, and its outbox with it
        except RejectedError as error:
            retries.after_rejection(self._host, channel_id, parcel.notices if parcel else [], str(error))
        except GoneError as error:
            retries.give_up(self._host, channel_id, str(error))
        except TryLaterError as error:
            retries.back_off(self._host, channel_id, str(error), error.wait)
        except Exception:
            logger.exception("a notice for game %s could not be sent", channel.game)
            retries.back_off(self._host, channel_id, "The server could not make or send a notice; tell the admin")

    def _pack(self, channel: ChannelRecord) -> _Parcel | None:
        """Notices that have been overtaken are thrown away in place of being sent."""
        with self._host.reading(channel.game) as hosted:
            notices = _next_notices(hosted, channel)
            if not notices:
                return None
            overtaken = [notice for notice in notices if not _still_stands(hosted, channel, notice)]
            if not overtaken:
                is_report = channel.kind == ChannelKind.DISCORD and notices[0].about == Topic.JUDGED
                turn = _public_turn(hosted, notices[0]) if is_report else None
                return _Parcel(notices, _public_facts(hosted, self._config), turn)
        with self._host.repository_writing() as repository:
            repository.notices.delete(overtaken)
        return None

    def _send(self, channel: ChannelRecord, parcel: _Parcel) -> None:
        match channel.kind:
            case ChannelKind.PUSH:
                self._push(channel, parcel)
            case ChannelKind.MAIL:
                self._mail(channel, parcel)
            case ChannelKind.DISCORD:
                self._post(channel, parcel)

    def _push(self, channel: ChannelRecord, parcel: _Parcel) -> None:
        message = wording.for_push(parcel.facts, parcel.notices[0])
        keys = BrowserKeys(channel.p256dh, channel.auth)
        push.send(self._client, self._config, server_keys.vapid_keys(self._host), channel.address, keys, message)
        retries.after_success(self._host, channel.id, parcel.notices)

    def _mail(self, channel: ChannelRecord, parcel: _Parcel) -> None:
        links = f"{self._config.public_url}/mail/{channel.token}"
        first = parcel.notices[0]
        if first.about == Errand.CONFIRM:
            letter = wording.confirming_letter(f"{links}/confirm")
        elif first.about == Errand.LINK:
            letter = self._links_cache.get(first, lambda: self._link_letter(channel, parcel.facts))
        else:
            letter = wording.news_letter(parcel.facts, parcel.notices)
        mail.send(self._config, mail.Mail(channel.address, letter.subject, letter.text, stop_url=f"{links}/stop"))
        rest = 0 if isinstance(first.about, Errand) else retries.REST_BETWEEN_MAILS
        retries.after_success(self._host, channel.id, parcel.notices, rest)

    def _link_letter(self, channel: ChannelRecord, facts: PublicFacts) -> wording.Letter:
        with self._host.writing(channel.game) as hosted:
            owner = _owner(hosted, channel)
            if owner is None:
                raise GoneError("The seat has been handed on")
            if owner.joiner is not None:
                return wording.no_link_yet_letter(facts)
            return wording.link_letter(facts, seats.another_link(hosted, owner.mailbox))

    def _post(self, channel: ChannelRecord, parcel: _Parcel) -> None:
        """A report goes post by post, and its maps last. Each is counted, so that a retry repeats none."""
        notice, turn = parcel.notices[0], parcel.turn
        pages = discord_messages(turn.report.document()) if turn else []
        if notice.posts_sent < len(pages):
            discord.send(self._client, self._config, channel.address, DiscordPost(pages[notice.posts_sent]))
            retries.after_one_post(self._host, channel.id, notice)
            return
        pictures = self._maps_cache.get(notice, lambda: _maps_if_possible(turn)) if turn else {}
        with self._host.reading(channel.game) as hosted:  # the drawing took a while
            if not hosted.repository.notices.holds(notice.id):
                return
            text = wording.for_discord(_public_facts(hosted, self._config), notice)
        discord.send(self._client, self._config, channel.address, DiscordPost(text, pictures))
        retries.after_success(self._host, channel.id, parcel.notices)


def _maps_if_possible(turn: PublicTurn) -> dict[str, bytes]:
    """A map that cannot be drawn must not hold up the deadline that goes with it, nor every later report."""
    try:
        return maps.draw(turn)
    except Exception:
        logger.exception("the maps of a report could not be drawn")
        return {}


def _next_notices(hosted: HostedGame, channel: ChannelRecord) -> list[NoticeRecord]:
    """A mail takes all the news that is due; anything else goes by itself."""
    due = hosted.repository.notices.due(channel.id, hosted.now, MOST_IN_A_MAIL)
    news = [notice for notice in due if isinstance(notice.about, Topic)]
    if channel.kind == ChannelKind.MAIL and due[:1] == news[:1]:
        return news
    return due[:1]


def _owner(hosted: HostedGame, channel: ChannelRecord) -> Visitor | None:
    return None if channel.holder is None else holders.everyone(hosted).get(channel.holder)


def _still_stands(hosted: HostedGame, channel: ChannelRecord, notice: NoticeRecord) -> bool:
    is_reminder = notice.about == Topic.DEADLINE
    if is_reminder and (_running_deadline(hosted) is None or notice.phase != str(hosted.phase)):
        return False
    if channel.kind == ChannelKind.DISCORD:
        return True  # it is public, so nothing below may decide it
    owner = _owner(hosted, channel)
    if owner is None:
        return False
    if notice.about == Topic.PRESS:
        return press.inbox_size(hosted, owner).unread > 0
    return not is_reminder or _lacks_orders(hosted, owner)


def _lacks_orders(hosted: HostedGame, owner: Visitor) -> bool:
    """A player is told only of that seat's own powers; the GM, who sees who has sent orders, of anyone's."""
    sent = hosted.summary.provisional.union(hosted.orders())
    missing = [power for power in seats.waited_for(hosted) if power not in sent]
    return any(owner.is_gm or power in owner.powers for power in missing)


def _running_deadline(hosted: HostedGame) -> float | None:
    """Without grace, which would tell that someone is late."""
    deadline = hosted.record.deadline
    if deadline is None or hosted.record.is_paused or hosted.record.archived or deadline <= hosted.now:
        return None
    return deadline


def _public_facts(hosted: HostedGame, config: NoticeConfig) -> PublicFacts:
    return PublicFacts(
        id=hosted.id,
        name=hosted.record.name,
        url=config.game_url(hosted.id),
        phase_title=hosted.variant.title(hosted.phase),
        deadline=_running_deadline(hosted),
        now=hosted.now,
    )


def _public_turn(hosted: HostedGame, notice: NoticeRecord) -> PublicTurn:
    step = hosted.past(str(notice.phase)).step(notice.phase)
    return PublicTurn(Report(step.variant, step.published().report), step.position, hosted.summary.start)
