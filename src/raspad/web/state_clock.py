"""The clock's part of the polled state."""

from pydantic import Field

from raspad.hosting.hosted_game import HostedGame
from raspad.hosting.links import Visitor
from raspad.hosting.settings import Settings
from raspad.web.requests import ApiModel


class ClockState(ApiModel):
    now: float = Field(description="The server's clock, in seconds since 1970, as is the deadline")
    deadline: float | None
    paused: bool
    settings: Settings


def state(hosted: HostedGame, visitor: Visitor) -> ClockState:
    return ClockState(
        now=hosted.now,
        deadline=None if hosted.is_over else hosted.record.deadline,
        paused=hosted.record.is_paused,
        settings=Settings.model_validate(hosted.settings.model_dump()),  # so that none is left out as unset
    )
