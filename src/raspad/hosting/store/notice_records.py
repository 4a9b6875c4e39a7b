"""What is stored of notices. Times are in seconds since 1970."""

from dataclasses import dataclass
from enum import StrEnum


class ChannelKind(StrEnum):
    PUSH = "push"
    MAIL = "mail"
    DISCORD = "discord"


class Topic(StrEnum):
    """What a channel's owner may choose to hear of."""

    JUDGED = "judged"
    DEADLINE = "deadline"
    PRESS = "press"
    GM = "gm"
    START = "start"
    END = "end"


class Errand(StrEnum):
    """A notice that somebody asked for, whatever the channel's topics."""

    CONFIRM = "confirm"
    LINK = "link"
    TEST = "test"


@dataclass(frozen=True, slots=True)
class ChannelRecord:
    """One device, one mail address or one webhook, in one game."""

    game: str
    holder: str | None  # the hash of its owner's link; None for the game's own webhook
    kind: ChannelKind
    service: str  # channels of one service wait only for each other
    address: str  # secret: an endpoint, a mail address or a webhook's URL
    topics: frozenset[Topic]
    label: str = ""  # its owner's name for a device
    p256dh: str = ""
    auth: str = ""
    token: str | None = None  # in a mail's links; it can only confirm and stop
    confirmed: bool = True
    stopped: bool = False  # it failed for good
    failure: str | None = None
    failing_since: float | None = None
    attempts: int = 0  # failures in a row
    rests_until: float = 0
    id: int = 0  # given when it is stored


@dataclass(frozen=True, slots=True)
class NoticeRecord:
    """Something to tell. Its words are the public log's or are fixed, so it cannot hold a secret."""

    about: Topic | Errand
    text: str = ""
    phase: str | None = None  # the one that was judged, or whose deadline is near
    posts_sent: int = 0  # a report takes several posts to Discord
    id: int = 0  # given when it is stored


@dataclass(frozen=True, slots=True)
class DueChannel:
    id: int
    service: str


@dataclass(frozen=True, slots=True)
class GameDeadline:
    game: str
    deadline: float
