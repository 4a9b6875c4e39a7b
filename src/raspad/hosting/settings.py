"""What a GM chooses about how a game is run."""

from enum import StrEnum
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from raspad.model.phase import PhaseKind

SECONDS_IN_A_MINUTE = 60
MINUTES_IN_A_DAY = 24 * 60
MINUTES_IN_A_YEAR = 365 * MINUTES_IN_A_DAY

Minutes = Annotated[float, Field(ge=0, le=MINUTES_IN_A_YEAR, allow_inf_nan=False)]


class MissedOrders(StrEnum):
    """What becomes of a power that has sent nothing."""

    DISORDER = "disorder"
    BOT = "bot"


class Settings(BaseModel):
    """A period of 0 minutes is no deadline."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    movement_minutes: Minutes = 2 * MINUTES_IN_A_DAY
    retreat_minutes: Minutes = MINUTES_IN_A_DAY
    winter_minutes: Minutes = MINUTES_IN_A_DAY
    grace_minutes: Minutes = 60
    missed: MissedOrders = MissedOrders.DISORDER
    press: bool = True

    def period(self, kind: PhaseKind) -> float:
        """The seconds allowed for a phase of this kind."""
        minutes = {
            PhaseKind.MOVEMENT: self.movement_minutes,
            PhaseKind.RETREATS: self.retreat_minutes,
            PhaseKind.ADJUSTMENTS: self.winter_minutes,
        }
        return minutes[kind] * SECONDS_IN_A_MINUTE

    @property
    def grace(self) -> float:
        """In seconds."""
        return self.grace_minutes * SECONDS_IN_A_MINUTE
