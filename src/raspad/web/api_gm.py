"""Routes for a game's GM, and for the server's admin."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from raspad import Game, RaspadError, textfile
from raspad.game.edits import split_edits
from raspad.variants import load_variant
from raspad.web import replies, views
from raspad.web.access import Asker
from raspad.web.guards import IMPORT_PATH
from raspad.web.replies import Json
from raspad.web.shapes import Edit, Extension, ForPhase, Handover, NewGame, Settings

router = APIRouter(prefix="/api/games/{id}/gm", tags=["GM"])
admin = APIRouter(tags=["admin"])


@router.get("/orders")
def look(id: str, asker: Asker) -> Json:
    """Everyone's orders, votes and draw votes."""
    with asker.gm(id, write=False) as table:
        orders = {power: row["text"] for power, row in table.orders().items()}
        return {"orders": orders, "draw": [power for power, seat in table.seats.items() if seat["draw"]]}


@router.get("/preview", **replies.of(replies.Scene))
def preview(id: str, asker: Asker) -> Json:
    """What judging now would bring."""
    with asker.gm(id, write=False) as table:
        return views.scene(table.game, table.with_orders(table.game, bots=True).judge())


@router.post("/judge", status_code=204)
def judge(id: str, meant: ForPhase, asker: Asker) -> None:
    """Judge now. Powers that have sent nothing get the game's policy for missed orders."""
    with asker.gm(id) as table:
        table.require_phase(meant.phase)
        table.judge()


@router.post("/pause", status_code=204)
def pause(id: str, asker: Asker) -> None:
    """Nothing is judged unasked until the game resumes. Orders can still be changed."""
    with asker.gm(id) as table:
        table.pause()


@router.post("/resume", status_code=204)
def resume(id: str, asker: Asker) -> None:
    """If the pause used up the time, the deadline moves on by whole periods."""
    with asker.gm(id) as table:
        table.resume()


@router.post("/extend", status_code=204)
def extend(id: str, extension: Extension, asker: Asker) -> None:
    """Move this deadline alone."""
    with asker.gm(id) as table:
        table.extend(60 * extension.minutes)


@router.post("/undo", **replies.of(replies.Note))
def undo(id: str, asker: Asker) -> Json:
    """Take back the last phase, edit or draw, and pause."""
    with asker.gm(id) as table:
        return {"note": f"Took back: {table.undo().rstrip('.')}. The game is paused."}


@router.post("/edit", **replies.of(replies.Note))
def edit(id: str, wanted: Edit, asker: Asker) -> Json:
    """Correct the position or a border."""
    with asker.gm(id) as table:
        return {"note": table.change(lambda game: game.edit(*split_edits(wanted.edit)))}


@router.post("/end", **replies.of(replies.Note))
def end(id: str, asker: Asker) -> Json:
    """Record a draw between the survivors."""
    with asker.gm(id) as table:
        return {"note": table.change(Game.end)}


@router.post("/reveal", status_code=204)
def reveal(id: str, asker: Asker) -> None:
    """After the end, show everyone each phase's votes."""
    with asker.gm(id) as table:
        table.reveal()


@router.put("/settings", status_code=204)
def configure(id: str, settings: Settings, asker: Asker) -> None:
    """Changing the current kind of phase's period restarts its clock."""
    with asker.gm(id) as table:
        table.configure(settings)


@router.post("/seats/{power}", **replies.of(replies.Seat))
def hand_over(id: str, power: str, handover: Handover, asker: Asker) -> Json:
    """Give a seat a new link, or to a bot. The old link stops working."""
    with asker.gm(id) as table:
        return {"bot": handover.bot, **(table.hand_over(table.game.variant.player(power), handover.bot) or {})}


@router.get("/export", response_class=Response)
def export(id: str, asker: Asker) -> Response:
    """The game file that the command line uses, with the orders now in. It is secret."""
    with asker.gm(id, write=False) as table:
        return Response(table.with_orders(table.whole(), bots=False).to_json(), media_type="application/json")


@admin.get("/api/variants")
def variants(asker: Asker) -> Json:
    """The variants that a game can be made from: the bundled ones, and any in the data folder's `variants`."""
    found: Json = {}
    for name, source in asker.admin().variants().items():
        try:
            found[name] = views.describe(load_variant(source))
        except RaspadError as error:
            found[name] = {"fault": str(error)}
    return found


@admin.get("/api/games")
def games(asker: Asker) -> list[Json]:
    """Every game on this server."""
    return asker.admin().listing()


@admin.post("/api/games", status_code=201, **replies.of(replies.Made))
def create(wanted: NewGame, asker: Asker) -> Json:
    """Start a game. Its links are shown only this once."""
    return asker.admin().create(wanted)


@admin.post("/api/games/{id}/gm-link", **replies.of(replies.Link))
def new_gm_link(id: str, asker: Asker) -> Json:
    """Replace a lost GM link. The old one stops working."""
    with asker.admin().writing(id) as table:
        return table.new_gm_link()


_FILE_BODY = {"requestBody": {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}}


@admin.post(IMPORT_PATH, status_code=201, openapi_extra=_FILE_BODY, **replies.of(replies.Made))
async def import_game(request: Request, asker: Asker, name: Annotated[str, Query(max_length=80)] = "") -> Json:
    """Host a game file. It starts paused."""
    host = asker.admin()  # before a large body is read
    game = await run_in_threadpool(Game.from_json, textfile.decode(await request.body(), "the file"), "the file")
    return await run_in_threadpool(host.adopt, game, name, Settings(), (), True)
