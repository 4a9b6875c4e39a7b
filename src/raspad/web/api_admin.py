"""Routes for the server's admin."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from starlette.concurrency import run_in_threadpool

from raspad import Game, RaspadError
from raspad.hosting import seats
from raspad.hosting.settings import Settings
from raspad.variants import load_variant
from raspad.web import game_views, host_views
from raspad.web.access import Asker
from raspad.web.guards import IMPORT_PATH
from raspad.web.replies import Json, LinkReply, ListedGameReply, NewGameReply
from raspad.web.requests import LONGEST_NAME, NewGameRequest

router = APIRouter(tags=["admin"])

_FILE_BODY = {"requestBody": {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}}


@router.get("/api/variants")
def variants(asker: Asker) -> Json:
    """The variants that a game can be made from: the bundled ones, and any in the data folder's `variants`."""
    described: dict[str, Json] = {}
    for name, source in asker.admin().variants().items():
        try:
            described[name] = game_views.describe(load_variant(source))
        except RaspadError as error:
            described[name] = {"fault": str(error)}
    return described


@router.get("/api/games")
def games(asker: Asker) -> list[ListedGameReply]:
    """Every game on this server."""
    return [ListedGameReply(id=game.id, name=game.name) for game in asker.admin().games()]


@router.post("/api/games", status_code=201, response_model_exclude_unset=True)
def create(body: NewGameRequest, asker: Asker) -> NewGameReply:
    """Start a game. Its links are shown only this once."""
    host = asker.admin()
    source = host.variant_source(body.variant)
    game = Game.new(source, rules=body.rules, favor=body.favor, corrections=body.corrections)
    return host_views.new_game(host.add(game, body.name, body.settings, bots=body.bots))


@router.post("/api/games/{id}/gm-link")
def new_gm_link(id: str, asker: Asker) -> LinkReply:
    """Replace a lost GM link. The old one stops working."""
    with asker.admin().writing(id) as hosted:
        return host_views.link(id, seats.replace_gm_link(hosted))


@router.post(IMPORT_PATH, status_code=201, openapi_extra=_FILE_BODY, response_model_exclude_unset=True)
async def import_game(
    request: Request, asker: Asker, name: Annotated[str, Query(max_length=LONGEST_NAME)] = ""
) -> NewGameReply:
    """Host a game file. It starts paused."""
    host = asker.admin()  # before a large body is read
    game = await run_in_threadpool(Game.from_json, await request.body(), "the file")
    added = await run_in_threadpool(host.add, game, name, Settings(), paused=True)
    return host_views.new_game(added)
