"""Routes for a game's GM."""

from typing import Annotated

from fastapi import APIRouter, Path, Request, Response
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from raspad import Game
from raspad.hosting.game import draws, gm_access, old_texts
from raspad.hosting.turns import judging, replacing, undoing
from raspad.hosting.turns.replacing import ReplacedGame, Replacement
from raspad.web.access import Asker
from raspad.web.api import game_views
from raspad.web.api.game_replies import GIVES_GAME_FILE, SceneReply
from raspad.web.api.replies import NoteReply, SecretsReply
from raspad.web.api.requests import FILE_BODY, ApiModel, EditRequest, Name, PhaseRequest, Text

LARGEST_NUMBER = 10**9

router = APIRouter(prefix="/api/games/{id}/gm", tags=["GM"])

SeenTurn = Annotated[int | None, Field(description="Refuse unless the state's `turn` is still this")]


class JudgeRequest(PhaseRequest):
    note: Text = Field(default="", description="A word from the GM, for the report")


class UndoRequest(ApiModel):
    turn: SeenTurn = None
    phase: Name | None = Field(default=None, description="Refuse unless this judged phase is what would be taken back")
    lock: bool = Field(default=True, description="Keep the restored orders as they are, until `reopen`")


class GuardedEditRequest(EditRequest):
    turn: SeenTurn = None


class EndRequest(ApiModel):
    turn: SeenTurn = None
    winner: Name | None = Field(default=None, description="The power that the others concede to; left out, a draw")


@router.get("/orders")
def look(id: str, asker: Asker) -> SecretsReply:
    """Everyone's orders, votes and draw votes. The look is logged."""
    with asker.gm(id) as hosted:
        gm_access.log_look_at_all_orders(hosted)
        texts = {power: record.text for power, record in hosted.orders().items()}
        return SecretsReply(orders=texts, draw=draws.in_favor(hosted), questions=old_texts.show_to_gm(hosted))


@router.get("/preview", response_model_exclude_unset=True)
def preview(id: str, asker: Asker) -> SceneReply:
    """What judging now would bring. The look is logged."""
    asker.wait_for_bots(id)
    with asker.gm(id) as hosted:
        judged = judging.preview(hosted)
    scene = game_views.scene(hosted.present().situation, judged.report(), start=hosted.summary.start)
    game_views.add_border_doubts(scene, judged.border_doubts(scene.phase))
    return scene


@router.post("/judge", status_code=204)
def judge(id: str, body: JudgeRequest, asker: Asker) -> None:
    """Judge now. Powers that have sent nothing get the game's policy for missed orders."""
    asker.wait_for_bots(id)
    with asker.gm(id) as hosted:
        hosted.require_phase(body.phase)
        judging.judge(hosted, by_gm=True, note=body.note)


@router.post("/undo")
def undo(id: str, asker: Asker, body: UndoRequest | None = None) -> NoteReply:
    """Take back the last phase, edit or ending, and pause. Name it, and it is refused if the game has moved on."""
    body = body or UndoRequest()
    with asker.gm(id) as hosted:
        taken_back = undoing.undo(hosted, turn=body.turn, phase=body.phase, lock=body.lock).rstrip(".")
    return NoteReply(note=f"Took back: {taken_back}. The game is paused.")


@router.post("/reopen", status_code=204)
def reopen(id: str, asker: Asker) -> None:
    """Unlock the orders of a phase that was judged before. Any change is logged, except to a vote."""
    with asker.gm(id) as hosted:
        undoing.reopen_orders(hosted)


@router.post("/edit")
def edit(id: str, body: GuardedEditRequest, asker: Asker) -> NoteReply:
    """Correct the position or a border."""
    with asker.gm(id) as hosted:
        hosted.require_turn(body.turn)
        return NoteReply(note=judging.edit(hosted, body.edit))


@router.post("/end")
def end(id: str, asker: Asker, body: EndRequest | None = None) -> NoteReply:
    """Record a draw between the survivors, or a concession."""
    body = body or EndRequest()
    with asker.gm(id) as hosted:
        hosted.require_turn(body.turn)
        return NoteReply(note=judging.end(hosted, by_gm=True, winner=body.winner))


@router.post("/reveal", status_code=204)
def reveal(id: str, asker: Asker) -> None:
    """After the end, show everyone each phase's votes."""
    with asker.gm(id) as hosted:
        judging.reveal_votes(hosted)


@router.get("/export", response_class=Response, responses=GIVES_GAME_FILE)
def export(id: str, asker: Asker) -> Response:
    """The game file that the command line uses, with the orders now in. It is secret, and the export is logged."""
    with asker.gm(id) as hosted:
        game = judging.export(hosted)
    return Response(game.to_json(), media_type="application/json")


@router.put("/game", status_code=204, openapi_extra=FILE_BODY)
async def replace_game(id: str, request: Request, asker: Asker) -> None:
    """Put a game file in place of this game's own, keeping its seats, links and press. The admin may too."""
    await run_in_threadpool(asker.require_gm_or_admin, id)  # before a large body is read
    await run_in_threadpool(_replace_game, asker, id, await request.body())


def _replace_game(asker: Asker, game_id: str, file: bytes) -> None:
    game = Game.from_json(file, "the file")
    with asker.require_gm_or_admin(game_id).writing(game_id) as hosted:
        replacing.replace_game(hosted, game)


@router.post("/game", openapi_extra=FILE_BODY)
async def describe_file(id: str, request: Request, asker: Asker) -> Replacement:
    """What putting this file in place of the game's own would bring. Nothing is changed. The admin may ask too."""
    await run_in_threadpool(asker.require_gm_or_admin, id)  # before a large body is read
    return await run_in_threadpool(_describe_file, asker, id, await request.body())


def _describe_file(asker: Asker, game_id: str, file: bytes) -> Replacement:
    game = Game.from_json(file, "the file")
    with asker.require_gm_or_admin(game_id).reading(game_id) as hosted:
        return replacing.describe(hosted, game)


@router.get("/replaced")
def replaced_games(id: str, asker: Asker) -> list[ReplacedGame]:
    """The games that a file has replaced, and that can be brought back; the latest first."""
    with asker.require_gm_or_admin(id).reading(id) as hosted:
        return replacing.replaced_games(hosted)


@router.post("/replaced/{number}", status_code=204)
def bring_back(id: str, number: Annotated[int, Path(ge=0, le=LARGEST_NUMBER)], asker: Asker) -> None:
    """Bring back a replaced game with its orders, and pause. The present one is kept in its turn."""
    with asker.require_gm_or_admin(id).writing(id) as hosted:
        replacing.bring_back(hosted, number)
