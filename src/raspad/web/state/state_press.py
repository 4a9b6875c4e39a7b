"""The press's part of the polled state."""

from pydantic import Field

from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.press import messages as press
from raspad.web.api.requests import ApiModel


class PressCountsReply(ApiModel):
    messages: int
    unread: int


class PressState(ApiModel):
    press: PressCountsReply
    press_closed: str | None = Field(description="Why players cannot write to each other now, if they cannot")


def state(hosted: HostedGame, visitor: Visitor) -> PressState:
    inbox = press.inbox_size(hosted, visitor)
    counts = PressCountsReply(messages=inbox.messages, unread=inbox.unread)
    return PressState(press=counts, press_closed=press.why_closed(hosted))
