"""What a GM chooses about how a game is run."""

from enum import StrEnum
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from raspad.hosting.schedule import Schedule
from raspad.model.phase import PhaseKind

SECONDS_IN_A_MINUTE = 60
MINUTES_IN_AN_HOUR = 60
MINUTES_IN_A_DAY = 24 * MINUTES_IN_AN_HOUR
MINUTES_IN_A_YEAR = 365 * MINUTES_IN_A_DAY

Minutes = Annotated[float, Field(ge=0, le=MINUTES_IN_A_YEAR, allow_inf_nan=False)]


class MissedOrders(StrEnum):
    """What becomes of a power that has sent nothing."""

    DISORDER = "disorder"
    BOT = "bot"


class BotLevel(StrEnum):
    """`easy` is the strategist. The others are the searcher, which thinks for longer at `hard`."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


DEFAULT_BOT_LEVEL = BotLevel.NORMAL


class Settings(BaseModel):
    """A period of 0 minutes is no deadline. With a schedule, deadlines fall on its slots instead of by periods."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    movement_minutes: Minutes = 2 * MINUTES_IN_A_DAY
    retreat_minutes: Minutes = MINUTES_IN_A_DAY
    winter_minutes: Minutes = MINUTES_IN_A_DAY
    grace_minutes: Minutes = 60
    missed: MissedOrders = MissedOrders.DISORDER
    press: bool = True
    schedule: Schedule | None = None
    shortest_minutes: float = Field(
        default=12 * MINUTES_IN_AN_HOUR,
        ge=MINUTES_IN_AN_HOUR,
        le=MINUTES_IN_A_YEAR,
        description="On a schedule, a phase passes over any slot that would leave it less than this",
    )
    quick_retreats: bool = Field(default=False, description="On a schedule, retreats last `retreat_minutes` instead")
    early_judging: bool = Field(default=True, description="Judge as soon as everyone who is awaited is ready")
    press_in_retreats: bool = True
    press_in_builds: bool = Field(default=True, description="A Winter with a Favor Map is always open to press")
    bot_level: BotLevel = DEFAULT_BOT_LEVEL
    suggestions: bool = Field(default=False, description="Players may ask a bot for orders. A lone player always may")

    def period(self, kind: PhaseKind) -> float:
        """The seconds allowed for a phase of this kind."""
        minutes = {
            PhaseKind.MOVEMENT: self.movement_minutes,
            PhaseKind.RETREATS: self.retreat_minutes,
            PhaseKind.ADJUSTMENTS: self.winter_minutes,
        }
        return minutes[kind] * SECONDS_IN_A_MINUTE

    def schedule_for(self, kind: PhaseKind) -> Schedule | None:
        """None if a phase of this kind is timed by its period."""
        if kind == PhaseKind.RETREATS and self.quick_retreats and self.retreat_minutes:
            return None
        return self.schedule

    @property
    def shortest(self) -> float:
        """In seconds."""
        return self.shortest_minutes * SECONDS_IN_A_MINUTE

    @property
    def grace(self) -> float:
        """In seconds."""
        return self.grace_minutes * SECONDS_IN_A_MINUTE
