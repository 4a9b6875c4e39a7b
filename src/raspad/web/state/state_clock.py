"""The clock's part of the polled state."""

from pydantic import Field

from raspad.hosting.game import clock
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.settings import Settings
from raspad.web.api.requests import ApiModel


class ClockState(ApiModel):
    now: float = Field(description="The server's clock, in seconds since 1970, as is the deadline")
    deadline: float | None
    paused: bool
    time_left: float | None = Field(description="While paused: seconds to the deadline, less than 0 in grace")
    deadline_on_resuming: float | None = Field(description="While paused: what resuming now would make the deadline")
    absent_until: float | None = Field(description="In retreats: when the wait ends for those who missed the moves")
    settings: Settings
    settings_version: int = Field(description="Rises whenever the settings change")


def state(hosted: HostedGame, visitor: Visitor) -> ClockState:
    has_clock = clock.has_clock(hosted)
    is_stopped = has_clock and hosted.record.is_paused
    return ClockState(
        now=hosted.now,
        deadline=hosted.record.deadline if has_clock else None,
        paused=hosted.record.is_paused,
        time_left=clock.time_left(hosted) if is_stopped else None,
        deadline_on_resuming=clock.deadline_on_resuming(hosted) if is_stopped else None,
        absent_until=clock.absent_until(hosted) if clock.is_running(hosted) else None,
        settings=Settings.model_validate(hosted.settings.model_dump()),  # so that none is left out as unset
        settings_version=hosted.record.settings_version,
    )
