"""Routes for a game's GM: judging, correcting, the clock, forecasts, and the game's file."""

from typing import Annotated, Literal, Self

from fastapi import Path, Request, Response
from pydantic import Field, model_validator
from starlette.concurrency import run_in_threadpool

from raspad import Game
from raspad.game.gm.edits import split_edits
from raspad.game.gm.menus import EditChoice, edit_menu
from raspad.hosting import MINUTES_IN_A_YEAR, ReplacedGame, Replacement, SecretsReply, Settings, gm_actions
from raspad.web.access import GmAsker
from raspad.web.api.scenes import SceneReply, judged_scene, scene
from raspad.web.api.seats import HandoverRequest
from raspad.web.api.shapes import FILE_BODY, GIVES_GAME_FILE, ApiModel, Name, PhaseRequest, Text
from raspad.web.routers import api_router

LARGEST_NUMBER = 10**9
JSON_LINES = "application/jsonl"

router = api_router("GM", "/api/games/{id}/gm")

SeenVersion = Annotated[int | None, Field(description="Refuse unless the state's `turn` is still this")]


class NoteReply(ApiModel):
    note: str


# Judging


class JudgeRequest(PhaseRequest):
    note: Text = Field(default="", description="A word from the GM, for the report")


class UndoRequest(ApiModel):
    turn: SeenVersion = None
    phase: Name | None = Field(default=None, description="Refuse unless this judged phase is what would be taken back")
    lock: bool = Field(default=True, description="Keep the restored orders as they are, until `reopen`")


class EndRequest(ApiModel):
    turn: SeenVersion = None
    winner: Name | None = Field(default=None, description="The power that the others concede to; left out, a draw")


@router.get("/orders")
def look(id: str, asker: GmAsker) -> SecretsReply:
    """Everyone's orders, votes and draw votes. The look is logged."""
    with asker.as_gm(id) as gm:
        return gm.look_at_orders()


@router.get("/preview", response_model_exclude_unset=True)
def preview(id: str, asker: GmAsker) -> SceneReply:
    """What judging now would bring. The look is logged."""
    return judged_scene(asker.preview(id))


@router.post("/judge", status_code=204)
def judge(id: str, body: JudgeRequest, asker: GmAsker) -> None:
    """Judge now. Powers that have sent nothing get the game's policy for missed orders."""
    asker.judge(id, body.phase, body.note)


@router.post("/undo")
def undo(id: str, asker: GmAsker, body: UndoRequest | None = None) -> NoteReply:
    """Take back the last phase, edit or ending, and pause. Name it, and it is refused if the game has moved on."""
    body = body or UndoRequest()
    with asker.as_gm(id) as gm:
        taken_back = gm.undo(version=body.turn, phase=body.phase, lock=body.lock).rstrip(".")
    return NoteReply(note=f"Took back: {taken_back}. The game is paused.")


@router.post("/reopen", status_code=204)
def reopen(id: str, asker: GmAsker) -> None:
    """Unlock the orders of a phase that was judged before. Any change is logged, except to a vote."""
    with asker.as_gm(id) as gm:
        gm.reopen_orders()


@router.post("/end")
def end(id: str, asker: GmAsker, body: EndRequest | None = None) -> NoteReply:
    """Record a draw between the survivors, or a concession."""
    body = body or EndRequest()
    with asker.as_gm(id) as gm:
        return NoteReply(note=gm.end(body.winner, version=body.turn))


@router.post("/reveal", status_code=204)
def reveal(id: str, asker: GmAsker) -> None:
    """After the end, show everyone each phase's votes."""
    with asker.as_gm(id) as gm:
        gm.reveal_votes()


# Correcting the position


class EditRequest(ApiModel):
    edit: Text = Field(description="As `raspad edit` takes it")


class GuardedEditRequest(EditRequest):
    turn: SeenVersion = None


class EditMenuRequest(EditRequest):
    place: Name = Field(description="A province, or a space of the Favor Map")


class EditDraftReply(ApiModel):
    scene: SceneReply
    note: str = Field(description="What the log would say")


@router.post("/edit")
def edit(id: str, body: GuardedEditRequest, asker: GmAsker) -> NoteReply:
    """Correct the position or a border."""
    with asker.as_gm(id) as gm:
        return NoteReply(note=gm.edit(body.edit, version=body.turn))


@router.post("/draft", response_model_exclude_unset=True)
def draft(id: str, body: EditRequest, asker: GmAsker) -> EditDraftReply:
    """The position as these edits would leave it. Nothing is stored."""
    with asker.as_gm(id, write=False) as gm:
        sit, note = gm.try_edits(split_edits(body.edit))
    return EditDraftReply(scene=scene(sit, start=gm.start), note=note)


@router.post("/draft/menu", response_model_exclude_unset=True)
def menu(id: str, body: EditMenuRequest, asker: GmAsker) -> EditChoice:
    """The edits that can be made at a place, after those in `edit`, which may be blank."""
    edits = split_edits(body.edit)
    with asker.as_gm(id, write=False) as gm:
        sit = gm.try_edits(edits)[0] if edits else gm.situation
    return edit_menu(sit, body.place)


# The clock and the settings


class PauseRequest(ApiModel):
    until: float | None = Field(default=None, allow_inf_nan=False, description="When to resume, in seconds since 1970")


class ExtendRequest(ApiModel):
    minutes: Annotated[float, Field(gt=0, le=MINUTES_IN_A_YEAR)]
    phase: Name | None = Field(default=None, description="If given, any other phase is refused")


class DeadlineRequest(PhaseRequest):
    deadline: float | None = Field(allow_inf_nan=False, description="In seconds since 1970; null for no deadline")


class SettingsRequest(Settings):
    """The settings to change. Those left out stay as they are."""

    version: int | None = Field(default=None, description="If given, refuse unless it is still `settings_version`")
    restart_clock: bool = Field(default=False, description="Time the present phase afresh, by the new settings")


@router.post("/pause", status_code=204)
def pause(id: str, asker: GmAsker, body: PauseRequest | None = None) -> None:
    """Stop the clock. Nothing is judged unasked until the game resumes. Orders can still be changed."""
    with asker.as_gm(id) as gm:
        gm.pause(body.until if body else None)


@router.post("/resume", status_code=204)
def resume(id: str, asker: GmAsker) -> None:
    """Give back the time that was left. On a schedule, the slot is kept unless the pause took a quarter of it."""
    with asker.as_gm(id) as gm:
        gm.resume()


@router.post("/extend", status_code=204)
def extend(id: str, body: ExtendRequest, asker: GmAsker) -> None:
    """Move this deadline alone."""
    with asker.as_gm(id) as gm:
        gm.extend(body.minutes, body.phase)


@router.put("/deadline", status_code=204)
def set_deadline(id: str, body: DeadlineRequest, asker: GmAsker) -> None:
    """Set or remove this deadline alone."""
    with asker.as_gm(id) as gm:
        gm.set_deadline(body.deadline, body.phase)


@router.put("/settings", status_code=204)
def configure(id: str, body: SettingsRequest, asker: GmAsker) -> None:
    """Change the settings. A running deadline stays where it is, unless `restart_clock` is true."""
    with asker.as_gm(id) as gm:
        _settings_change(body).carry_out(gm)


def _settings_change(form: SettingsRequest) -> gm_actions.ChangeSettings:
    given = {name: getattr(form, name) for name in form.model_fields_set.intersection(Settings.model_fields)}
    return gm_actions.ChangeSettings(given, form.version, form.restart_clock)


# Forecasts

_PLAIN_ACTIONS: dict[str, gm_actions.GmAction] = {
    "start": gm_actions.Start(),
    "resume": gm_actions.Resume(),
    "reopen": gm_actions.Reopen(),
    "reveal": gm_actions.Reveal(),
    "archive": gm_actions.Archive(),
    "restore": gm_actions.Restore(),
}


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
    withdraw: Name | None = Field(default=None, description="The power whose seat is no longer to be offered")
    look: Literal["orders", "preview"] | None = None
    pause: PauseRequest | None = None
    start: Literal[True] | None = None
    resume: Literal[True] | None = None
    reopen: Literal[True] | None = None
    reveal: Literal[True] | None = None
    archive: Literal[True] | None = None
    restore: Literal[True] | None = Field(default=None, description="From the archive")

    @model_validator(mode="after")
    def _names_one_command(self) -> Self:
        if len([command for _, command in self if command is not None]) != 1:
            raise ValueError("name exactly one command")
        return self


@router.post("/forecast")
def forecast(id: str, body: ForecastRequest, asker: GmAsker) -> gm_actions.WordedForecast:
    """What a command would cause. Nothing is changed. One that would be refused is refused here, in the same words."""
    return _action(body).forecast(asker, id)


def _action(asked: ForecastRequest) -> gm_actions.GmAction:
    if asked.judge:
        return gm_actions.Judge(asked.judge.phase, asked.judge.note)
    if asked.look:
        return gm_actions.Look(asked.look)
    if asked.undo:
        return gm_actions.Undo(asked.undo.turn, asked.undo.phase, asked.undo.lock)
    if asked.edit:
        return gm_actions.Edit(asked.edit.edit, asked.edit.turn)
    if asked.end:
        return gm_actions.End(asked.end.winner, asked.end.turn)
    if asked.settings:
        return _settings_change(asked.settings)
    if asked.seat:
        return gm_actions.HandOver(asked.seat.power, asked.seat.bot, asked.seat.name or "")
    if asked.offer is not None:
        return gm_actions.Offer(asked.offer)
    if asked.withdraw is not None:
        return gm_actions.WithdrawOffer(asked.withdraw)
    if asked.pause:
        return gm_actions.Pause(asked.pause.until)
    if asked.extend:
        return gm_actions.Extend(asked.extend.minutes, asked.extend.phase)
    if asked.deadline:
        return gm_actions.SetDeadline(asked.deadline.deadline, asked.deadline.phase)
    return next(_PLAIN_ACTIONS[name] for name, is_asked in asked if is_asked)


# The game's file


@router.get("/export", response_class=Response, responses=GIVES_GAME_FILE)
def export(id: str, asker: GmAsker) -> Response:
    """The game file that the command line uses, with the orders now in. It is secret, and the export is logged."""
    with asker.as_gm(id) as gm:
        game = gm.export()
    return Response(game.to_json(), media_type="application/json")


@router.post(
    "/press", response_class=Response, responses={200: {"content": {JSON_LINES: {"schema": {"type": "string"}}}}}
)
def export_press(id: str, asker: GmAsker) -> Response:
    """After the end, with `export_press`: all the press, as a transcript. It is logged, and makes the end final."""
    with asker.as_gm(id) as gm:
        return Response(gm.export_press(), media_type=JSON_LINES)


@router.put("/game", status_code=204, openapi_extra=FILE_BODY)
async def replace_game(id: str, request: Request, asker: GmAsker) -> None:
    """Put a game file in place of this game's own, keeping its seats, links and press. The admin may too."""
    await run_in_threadpool(asker.require_manager, id)  # before a large body is read
    await run_in_threadpool(_replace_game, asker, id, await request.body())


def _replace_game(asker: GmAsker, game_id: str, file: bytes) -> None:
    game = Game.from_json(file, "the file")
    with asker.as_manager(game_id) as manager:
        manager.replace_game(game)


@router.post("/game", openapi_extra=FILE_BODY)
async def describe_file(id: str, request: Request, asker: GmAsker) -> Replacement:
    """What putting this file in place of the game's own would bring. Nothing is changed. The admin may ask too."""
    await run_in_threadpool(asker.require_manager, id)  # before a large body is read
    return await run_in_threadpool(_describe_file, asker, id, await request.body())


def _describe_file(asker: GmAsker, game_id: str, file: bytes) -> Replacement:
    game = Game.from_json(file, "the file")
    with asker.as_manager(game_id, write=False) as manager:
        return manager.describe_replacement(game)


@router.get("/replaced")
def replaced_games(id: str, asker: GmAsker) -> list[ReplacedGame]:
    """The games that a file has replaced, and that can be brought back; the latest first."""
    with asker.as_manager(id, write=False) as manager:
        return manager.replaced_games()


@router.post("/replaced/{number}", status_code=204)
def bring_back(id: str, number: Annotated[int, Path(ge=0, le=LARGEST_NUMBER)], asker: GmAsker) -> None:
    """Bring back a replaced game with its orders, and pause. The present one is kept, and can be brought back too."""
    with asker.as_manager(id) as manager:
        manager.bring_back(number)
