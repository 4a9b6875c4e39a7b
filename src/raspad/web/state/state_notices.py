"""The notices' part of the polled state."""

from pydantic import Field

from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.notices import channels
from raspad.web.api.requests import ApiModel


class NoticesState(ApiModel):
    failing_channels: int = Field(
        default=0, description="How many of your own notice channels failed at their last try. Left out if none did"
    )


def state(hosted: HostedGame, visitor: Visitor) -> NoticesState:
    failing = channels.count_failing(hosted, visitor)
    return NoticesState(failing_channels=failing) if failing else NoticesState()
