"""Routes for the server's admin."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from raspad import Game, RaspadError
from raspad.hosting import founding, seats
from raspad.hosting.settings import Settings
from raspad.variants import load_variant
from raspad.web import game_views, seat_replies
from raspad.web.access import Asker
from raspad.web.game_replies import FaultyVariantReply, VariantReply
from raspad.web.guards import IMPORT_PATH
from raspad.web.requests import FILE_BODY, LONGEST_NAME, ApiModel, Name, Text
from raspad.web.seat_replies import LinkReply, ListedGameReply, NewGameReply

router = APIRouter(tags=["admin"])


class NewGameRequest(ApiModel):
    name: Name = ""
    variant: Name = "dissolution"
    rules: dict[Name, bool | int | Name] = Field(default={}, description="House rules, as Game.new takes them")
    favor: Text = Field(default="default", description="default, random, or a line for each power")
    corrections: Text = ""
    bots: list[Name] = Field(default=[], description="The powers whose seats go to bots")
    settings: Settings = Settings()


@router.get("/api/variants")
def variants(asker: Asker) -> dict[str, VariantReply | FaultyVariantReply]:
    """The variants that a game can be made from: the bundled ones, and any in the data folder's `variants`."""
    described: dict[str, VariantReply | FaultyVariantReply] = {}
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
    return seat_replies.new_game(founding.add(host, game, body.name, body.settings, bots=body.bots))


@router.post("/api/games/{id}/gm-link")
def new_gm_link(id: str, asker: Asker) -> LinkReply:
    """Replace a lost GM link. The old one stops working."""
    with asker.admin().writing(id) as hosted:
        return seat_replies.link(id, seats.replace_gm_link(hosted))


@router.post(IMPORT_PATH, status_code=201, openapi_extra=FILE_BODY, response_model_exclude_unset=True)
async def import_game(
    request: Request, asker: Asker, name: Annotated[str, Query(max_length=LONGEST_NAME)] = ""
) -> NewGameReply:
    """Host a game file. It starts paused."""
    host = asker.admin()  # before a large body is read
    game = await run_in_threadpool(Game.from_json, await request.body(), "the file")
    added = await run_in_threadpool(founding.add, host, game, name, Settings(), imported=True)
    return seat_replies.new_game(added)
