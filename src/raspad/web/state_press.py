"""The press's part of the polled state."""

from raspad.hosting import press
from raspad.hosting.hosted_game import HostedGame
from raspad.hosting.links import Visitor
from raspad.web.requests import ApiModel


class PressCountsReply(ApiModel):
    messages: int
    unread: int


class PressState(ApiModel):
    press: PressCountsReply


def state(hosted: HostedGame, visitor: Visitor) -> PressState:
    inbox = press.inbox_size(hosted, visitor)
    return PressState(press=PressCountsReply(messages=inbox.messages, unread=inbox.unread))
