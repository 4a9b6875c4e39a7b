"""The GM's routes for the clock and the settings."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from raspad.hosting.game import clock
from raspad.hosting.settings import MINUTES_IN_A_YEAR, SECONDS_IN_A_MINUTE, Settings
from raspad.web.access import Asker
from raspad.web.api.requests import ApiModel, Name, PhaseRequest

router = APIRouter(prefix="/api/games/{id}/gm", tags=["GM"])


class ExtendRequest(ApiModel):
    minutes: Annotated[float, Field(gt=0, le=MINUTES_IN_A_YEAR)]
    phase: Name | None = Field(default=None, description="If given, any other phase is refused")


class DeadlineRequest(PhaseRequest):
    deadline: float | None = Field(allow_inf_nan=False, description="In seconds since 1970; null for no deadline")


class SettingsRequest(Settings):
    """The settings to change. Those left out stay as they are."""

    version: int | None = Field(default=None, description="If given, refuse unless it is still `settings_version`")
    restart_clock: bool = Field(default=False, description="Time the present phase afresh, by the new settings")

    def applied_to(self, settings: Settings) -> Settings:
        given = self.model_fields_set.intersection(Settings.model_fields)
        return settings.model_copy(update={name: getattr(self, name) for name in given})


@router.post("/pause", status_code=204)
def pause(id: str, asker: Asker) -> None:
    """Nothing is judged unasked until the game resumes. Orders can still be changed."""
    with asker.gm(id) as hosted:
        hosted.require_active()
        clock.pause(hosted, by_gm=True)


@router.post("/resume", status_code=204)
def resume(id: str, asker: Asker) -> None:
    """Give back the time that was left. On a schedule, the slot is kept unless the pause took a quarter of it."""
    with asker.gm(id) as hosted:
        hosted.require_active()
        clock.resume(hosted)


@router.post("/extend", status_code=204)
def extend(id: str, body: ExtendRequest, asker: Asker) -> None:
    """Move this deadline alone."""
    with asker.gm(id) as hosted:
        if body.phase is not None:
            hosted.require_phase(body.phase)
        clock.extend(hosted, body.minutes * SECONDS_IN_A_MINUTE)


@router.put("/deadline", status_code=204)
def set_deadline(id: str, body: DeadlineRequest, asker: Asker) -> None:
    """Set or remove this deadline alone."""
    with asker.gm(id) as hosted:
        hosted.require_phase(body.phase)
        clock.set_deadline(hosted, body.deadline)


@router.put("/settings", status_code=204)
def configure(id: str, body: SettingsRequest, asker: Asker) -> None:
    """A running deadline stays where it is, unless `restart_clock` is true."""
    with asker.gm(id) as hosted:
        settings = body.applied_to(hosted.settings)
        clock.change_settings(hosted, settings, version=body.version, restart_clock=body.restart_clock)
