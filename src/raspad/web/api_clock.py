"""The GM's routes for the clock and the settings."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from raspad.hosting import clock
from raspad.hosting.settings import MINUTES_IN_A_YEAR, SECONDS_IN_A_MINUTE, Settings
from raspad.web.access import Asker
from raspad.web.requests import ApiModel

router = APIRouter(prefix="/api/games/{id}/gm", tags=["GM"])


class ExtendRequest(ApiModel):
    minutes: Annotated[float, Field(gt=0, le=MINUTES_IN_A_YEAR)]


@router.post("/pause", status_code=204)
def pause(id: str, asker: Asker) -> None:
    """Nothing is judged unasked until the game resumes. Orders can still be changed."""
    with asker.gm(id) as hosted:
        clock.pause(hosted)


@router.post("/resume", status_code=204)
def resume(id: str, asker: Asker) -> None:
    """If the pause used up the time, the deadline moves on by whole periods."""
    with asker.gm(id) as hosted:
        clock.resume(hosted)


@router.post("/extend", status_code=204)
def extend(id: str, body: ExtendRequest, asker: Asker) -> None:
    """Move this deadline alone."""
    with asker.gm(id) as hosted:
        clock.extend(hosted, body.minutes * SECONDS_IN_A_MINUTE)


@router.put("/settings", status_code=204)
def configure(id: str, settings: Settings, asker: Asker) -> None:
    """Changing the current kind of phase's period restarts its clock."""
    with asker.gm(id) as hosted:
        clock.change_settings(hosted, settings)
