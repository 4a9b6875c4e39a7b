"""Routes for a game's GM."""

from fastapi import APIRouter, Response

from raspad.hosting import clock, draws, seats, turns
from raspad.hosting.settings import SECONDS_IN_A_MINUTE, Settings
from raspad.web import game_views, host_views
from raspad.web.access import Asker
from raspad.web.replies import NoteReply, SceneReply, SeatReply, SecretsReply
from raspad.web.requests import EditRequest, ExtendRequest, HandoverRequest, PhaseRequest

router = APIRouter(prefix="/api/games/{id}/gm", tags=["GM"])


@router.get("/orders")
def look(id: str, asker: Asker) -> SecretsReply:
    """Everyone's orders, votes and draw votes."""
    with asker.gm(id, write=False) as hosted:
        texts = {power: record.text for power, record in hosted.orders().items()}
        return SecretsReply(orders=texts, draw=draws.in_favor(hosted))


@router.get("/preview", response_model_exclude_unset=True)
def preview(id: str, asker: Asker) -> SceneReply:
    """What judging now would bring."""
    with asker.gm(id, write=False) as hosted:
        judged = turns.preview(hosted)
    scene = game_views.scene(hosted.present().situation, judged.report(), start=hosted.summary.start)
    game_views.add_border_doubts(scene, judged.border_doubts(scene.phase))
    return scene


@router.post("/judge", status_code=204)
def judge(id: str, body: PhaseRequest, asker: Asker) -> None:
    """Judge now. Powers that have sent nothing get the game's policy for missed orders."""
    with asker.gm(id) as hosted:
        hosted.require_phase(body.phase)
        turns.judge(hosted)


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


@router.post("/undo")
def undo(id: str, asker: Asker) -> NoteReply:
    """Take back the last phase, edit or draw, and pause."""
    with asker.gm(id) as hosted:
        taken_back = turns.undo(hosted).rstrip(".")
    return NoteReply(note=f"Took back: {taken_back}. The game is paused.")


@router.post("/edit")
def edit(id: str, body: EditRequest, asker: Asker) -> NoteReply:
    """Correct the position or a border."""
    with asker.gm(id) as hosted:
        return NoteReply(note=turns.edit(hosted, body.edit))


@router.post("/end")
def end(id: str, asker: Asker) -> NoteReply:
    """Record a draw between the survivors."""
    with asker.gm(id) as hosted:
        return NoteReply(note=turns.end(hosted))


@router.post("/reveal", status_code=204)
def reveal(id: str, asker: Asker) -> None:
    """After the end, show everyone each phase's votes."""
    with asker.gm(id) as hosted:
        turns.reveal_votes(hosted)


@router.put("/settings", status_code=204)
def configure(id: str, settings: Settings, asker: Asker) -> None:
    """Changing the current kind of phase's period restarts its clock."""
    with asker.gm(id) as hosted:
        clock.change_settings(hosted, settings)


@router.post("/seats/{power}", response_model_exclude_unset=True)
def hand_over(id: str, power: str, body: HandoverRequest, asker: Asker) -> SeatReply:
    """Give a seat a new link, or to a bot. The old link stops working."""
    with asker.gm(id) as hosted:
        power = hosted.variant.player(power)
        if body.bot:
            seats.give_to_bot(hosted, power)
            return host_views.seat(id, secret=None)
        return host_views.seat(id, seats.give_to_person(hosted, power))


@router.get("/export", response_class=Response)
def export(id: str, asker: Asker) -> Response:
    """The game file that the command line uses, with the orders now in. It is secret."""
    with asker.gm(id, write=False) as hosted:
        return Response(turns.export(hosted).to_json(), media_type="application/json")
