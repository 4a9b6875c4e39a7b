"""Tells the GM beforehand what a command would cause."""

from typing import Literal, Self

from fastapi import APIRouter
from pydantic import Field, model_validator

from raspad.hosting.game import clock, old_texts
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.lobby import archive, handovers, offers
from raspad.hosting.settings import SECONDS_IN_A_MINUTE
from raspad.hosting.settings_words import changes_in_words
from raspad.hosting.turns import forecasts, judging, undoing
from raspad.hosting.turns.forecasts import Forecast
from raspad.web.access import Asker
from raspad.web.api.api_clock import DeadlineRequest, ExtendRequest, SettingsRequest
from raspad.web.api.api_gm import EndRequest, GuardedEditRequest, JudgeRequest, UndoRequest
from raspad.web.api.requests import ApiModel, Name
from raspad.web.api.seat_shapes import HandoverRequest

router = APIRouter(prefix="/api/games/{id}/gm", tags=["GM"])


class SeatHandoverRequest(HandoverRequest):
    power: Name


class ForecastRequest(ApiModel):
    """One command, with the body that its own route takes."""

    judge: JudgeRequest | None = None
    undo: UndoRequest | None = None
    edit: GuardedEditRequest | None = None
    end: EndRequest | None = None
    extend: ExtendRequest | None = None
    deadline: DeadlineRequest | None = None
    settings: SettingsRequest | None = None
    seat: SeatHandoverRequest | None = None
    offer: Name | None = Field(default=None, description="The power whose seat is to be offered")
    resume: Literal[True] | None = None
    restore: Literal[True] | None = Field(default=None, description="From the archive")

    @model_validator(mode="after")
    def _names_one_command(self) -> Self:
        if len([command for _, command in self if command is not None]) != 1:
            raise ValueError("name exactly one command")
        return self


@router.post("/forecast")
def forecast(id: str, body: ForecastRequest, asker: Asker) -> Forecast:
    """What a command would cause. Nothing is changed. One that would be refused is refused here, in the same words."""
    with asker.rehearsal(id) as hosted:
        return forecasts.of_command(hosted, lambda: _carry_out(hosted, body), judges=body.judge is not None)


def _carry_out(hosted: HostedGame, asked: ForecastRequest) -> str | None:
    """A judging is only checked, since its result is a secret that the GM has not asked for."""
    if asked.undo:
        return undoing.undo(hosted, turn=asked.undo.turn, phase=asked.undo.phase, lock=asked.undo.lock)
    if asked.edit:
        hosted.require_turn(asked.edit.turn)
        return judging.edit(hosted, asked.edit.edit)
    if asked.end:
        hosted.require_turn(asked.end.turn)
        return judging.end(hosted, by_gm=True, winner=asked.end.winner)
    if asked.settings:
        return _change_settings(hosted, asked.settings)
    if asked.judge:
        hosted.require_phase(asked.judge.phase)
        old_texts.require_seen(hosted)
    elif asked.seat:
        _hand_over(hosted, asked.seat)
    elif asked.offer:
        offers.offer(hosted, hosted.variant.player(asked.offer))
    elif asked.restore:
        archive.restore(hosted)
    else:
        _change_clock(hosted, asked)
    return None


def _hand_over(hosted: HostedGame, asked: SeatHandoverRequest) -> None:
    power = hosted.variant.player(asked.power)
    if asked.bot:
        handovers.give_to_bot(hosted, power)
    else:
        handovers.give_to_person(hosted, power, asked.name or "")


def _change_settings(hosted: HostedGame, form: SettingsRequest) -> str:
    before = hosted.settings
    clock.change_settings(hosted, form.applied_to(before), version=form.version, restart_clock=form.restart_clock)
    return changes_in_words(before, hosted.settings)


def _change_clock(hosted: HostedGame, asked: ForecastRequest) -> None:
    if asked.extend:
        hosted.require_phase(asked.extend.phase or str(hosted.phase))
        clock.extend(hosted, asked.extend.minutes * SECONDS_IN_A_MINUTE)
    elif asked.deadline:
        hosted.require_phase(asked.deadline.phase)
        clock.set_deadline(hosted, asked.deadline.deadline)
    else:
        hosted.require_active()
        clock.resume(hosted)
