"""Takes a channel's next message from the outbox to its service. No transaction is open while it travels."""

import logging
import threading
from collections.abc import Callable
from typing import TypeVar, cast

from cachetools import LRUCache

from raspad.hosting.game import seats
from raspad.hosting.game.links import derived_secret
from raspad.hosting.host import Host
from raspad.hosting.notice_config import NoticeConfig
from raspad.hosting.notices import devices, maps, retries, wording
from raspad.hosting.notices.batches import Batch, owner_of, pack, public_facts
from raspad.hosting.notices.maps import PublicTurn
from raspad.hosting.notices.senders import discord, https, mail, push
from raspad.hosting.notices.senders.discord import DiscordPost
from raspad.hosting.notices.senders.failures import GoneError, MailServerError, RejectedError, TryLaterError
from raspad.hosting.notices.senders.push_keys import BrowserKeys
from raspad.hosting.notices.wording import PublicFacts
from raspad.hosting.refusals import NotFoundError
from raspad.hosting.store.tables.notices import ChannelKind, ChannelRecord, NoticeRecord, RequestedNotice
from raspad.report.layout import discord_messages

RETRIES_OF_MAPS = 2
MAPS_CACHED = 4
LINKS_CACHED = 1000

T = TypeVar("T")
logger = logging.getLogger("raspad")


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
        self._pusher = push.Pusher(self._client, config)
        self._mailer = mail.Mailer(config)
        self._maps_cache = _RetryCache(MAPS_CACHED)
        self._links_cache = _RetryCache(LINKS_CACHED)  # a link's secret is never written to disk
        self._packing = threading.Lock()  # Python runs one thread at a time, so each more would only slow requests

    def hang_up(self) -> None:
        """Stop waiting for a slow mail server."""
        self._mailer.hang_up()

    def close(self) -> None:
        self._client.close()

    def deliver_next(self, channel_id: int) -> None:
        """Send a channel's next message. Only one thread at a time may call this for a channel."""
        with self._host.repository_reading() as repository:
            channel = repository.notices.channel(channel_id)
        if channel is None:
            return
        batch = None
        try:
            with self._packing:
                batch = pack(self._host, self._config, channel)
            if batch is not None:
                self._send(channel, batch)
        except NotFoundError:
            return  # the game was deleted meanwhile, and its outbox with it
        except RejectedError as error:
            retries.after_rejection(self._host, channel, batch.notices if batch else [], str(error))
        except GoneError as error:
            retries.give_up(self._host, channel, str(error))
        except MailServerError as error:
            logger.error("a mail for game %s could not be sent: %s", channel.game, error)
            retries.back_off(self._host, channel, str(error), may_give_up=False)
        except TryLaterError as error:
            retries.back_off(self._host, channel, str(error), error.wait)
        except Exception:
            logger.exception("a notice for game %s could not be sent", channel.game)
            retries.back_off(self._host, channel, "The server could not make or send a notice; tell the admin")

    def _send(self, channel: ChannelRecord, batch: Batch) -> None:
        match channel.kind:
            case ChannelKind.PUSH:
                self._push(channel, batch)
            case ChannelKind.MAIL:
                self._mail(channel, batch)
            case ChannelKind.DISCORD:
                self._post(channel, batch)

    def _push(self, channel: ChannelRecord, batch: Batch) -> None:
        message = wording.for_push(batch.facts, batch.reader, batch.notices[0])
        keys = BrowserKeys(channel.p256dh, channel.auth)
        self._pusher.send(devices.vapid_keys(self._host), channel.address, keys, message)
        retries.after_success(self._host, channel, batch.notices)

    def _mail(self, channel: ChannelRecord, batch: Batch) -> None:
        links = f"{self._config.public_url}/mail/{channel.token}"
        first = batch.notices[0]
        if first.about == RequestedNotice.CONFIRM:
            letter = wording.confirming_letter(f"{links}/confirm")
        elif first.about == RequestedNotice.LINK:
            letter = self._links_cache.get(first, lambda: self._link_letter(channel, batch.facts))
        else:
            letter = wording.news_letter(batch.facts, batch.reader, batch.notices)
        mail_id = _mail_id(channel, batch.notices)
        self._mailer.send(mail.Mail(channel.address, letter.subject, letter.text, f"{links}/stop", mail_id))
        rest = 0 if isinstance(first.about, RequestedNotice) else retries.REST_BETWEEN_MAILS
        retries.after_success(self._host, channel, batch.notices, rest)

    def _link_letter(self, channel: ChannelRecord, facts: PublicFacts) -> wording.Letter:
        with self._host.writing(channel.game) as hosted:
            owner = owner_of(hosted, channel)
            if owner is None:
                raise GoneError("The seat has been handed on")
            if owner.joiner is not None:
                return wording.link_letter(facts, seats.another_lobby_link(hosted, owner.joiner))
            return wording.link_letter(facts, seats.another_link(hosted, owner.mailbox))

    def _post(self, channel: ChannelRecord, batch: Batch) -> None:
        """Send the next post to Discord.

        A report goes post by post, maps last; each is counted, so a retry repeats none.
        """
        notice, turn = batch.notices[0], batch.turn
        pages = discord_messages(turn.report.document()) if turn else []
        if notice.posts_sent < len(pages):
            discord.send(self._client, self._config, channel.address, DiscordPost(pages[notice.posts_sent]))
            retries.after_one_post(self._host, channel, notice)
            return
        pictures = self._maps_cache.get(notice, lambda: _maps_if_possible(channel, turn)) if turn else {}
        with self._host.reading(channel.game) as hosted:  # the drawing took a while
            if not hosted.repository.notices.holds(notice.id):
                return
            text = wording.for_discord(public_facts(hosted, self._config), notice)
        discord.send(self._client, self._config, channel.address, DiscordPost(text, pictures))
        retries.after_success(self._host, channel, batch.notices)


def _mail_id(channel: ChannelRecord, notices: list[NoticeRecord]) -> str:
    """Name a mail after its notices. A retry that has gained news gets a new name, or it would be taken for a copy."""
    return derived_secret(str(channel.token), "mail id", *(f"{notice.id} {notice.text}" for notice in notices))


def _maps_if_possible(channel: ChannelRecord, turn: PublicTurn) -> dict[str, bytes]:
    """Draw a report's maps. A failure is retried a few times, and then the report goes without them."""
    try:
        return maps.draw(turn)
    except Exception:
        logger.exception("the maps of a report could not be drawn")
        if channel.attempts < RETRIES_OF_MAPS:
            raise TryLaterError("The maps could not be drawn") from None
        return {}
