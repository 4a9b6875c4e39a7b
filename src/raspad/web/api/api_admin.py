"""Routes for the server's admin."""

from typing import Annotated

from fastapi import APIRouter, Header, Query, Request
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from raspad import Game, RaspadError
from raspad.hosting.lobby import archive as shelving
from raspad.hosting.lobby import create as founding
from raspad.hosting.lobby import handovers
from raspad.hosting.lobby.create import Founding, NewlyHosted
from raspad.hosting.server.request_keys import RequestKey
from raspad.hosting.settings import Settings
from raspad.hosting.store.gathering_records import NamePolicy
from raspad.variants import load_variant
from raspad.web.access import Access, Asker
from raspad.web.api import game_views, seat_replies
from raspad.web.api.game_replies import FaultyVariantReply, VariantReply
from raspad.web.api.requests import FILE_BODY, LONGEST_NAME, ApiModel, Name, Text
from raspad.web.api.seat_replies import LinkReply, ListedGameReply, NewGameReply
from raspad.web.api.seat_shapes import LONGEST_KEY, ArchiveRequest, RenameRequest
from raspad.web.guards import IMPORT_PATH

router = APIRouter(tags=["admin"])

KeyHeader = Annotated[
    str | None, Header(min_length=1, max_length=LONGEST_KEY, description="A repeat with this key gets the same reply")
]


class NewGameRequest(ApiModel):
    name: Name = ""
    variant: Name = "dissolution"
    rules: dict[Name, bool | int | Name] = Field(default={}, description="House rules, as Game.new takes them")
    favor: Text = Field(default="default", description="default, random, or a line for each power")
    corrections: Text = ""
    bots: list[Name] = Field(default=[], description="The powers whose seats go to bots")
    settings: Settings = Settings()
    lobby: bool = Field(default=False, description="Gather the players by one invitation, and start later")
    names: NamePolicy = Field(default=NamePolicy.SHOWN, description="Hidden names are shown when the game is over")
    key: Annotated[str, Field(min_length=1, max_length=LONGEST_KEY)] | None = Field(
        default=None, description="As the Idempotency-Key header"
    )


class RevokedReply(ApiModel):
    revoked: int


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
    """Every game on this server, the newest first."""
    with asker.admin().repository_reading() as repository:
        listed, by_visitors = repository.games.listed(), repository.admin.visitor_games()
    return [
        ListedGameReply(
            id=game.id,
            name=game.name,
            lobby=game.in_lobby,
            archived=game.archived,
            by_visitor=game.id in by_visitors,
            damage=game.damage or None,
        )
        for game in listed
    ]


def _admins_key(asker: Access, key: str | None, request: bytes) -> RequestKey | None:
    assert asker.secret is not None
    return None if key is None else RequestKey.of(asker.secret, key, request)


@router.post("/api/games", status_code=201, response_model_exclude_unset=True)
def create(body: NewGameRequest, asker: Asker, idempotency_key: KeyHeader = None) -> NewGameReply:
    """Start a game, or open its lobby. Its links are shown only now, and to a repeat with the same key."""
    host = asker.admin()
    source = host.variant_source(body.variant)
    game = Game.new(source, rules=body.rules, favor=body.favor, corrections=body.corrections)
    wanted = Founding(game, body.name, body.settings, bots=body.bots, lobby=body.lobby, names=body.names)
    key = _admins_key(asker, body.key or idempotency_key, body.model_dump_json(exclude={"key"}).encode())
    return seat_replies.new_game(founding.add(host, wanted, key))


@router.post(IMPORT_PATH, status_code=201, openapi_extra=FILE_BODY, response_model_exclude_unset=True)
async def import_game(
    request: Request,
    asker: Asker,
    name: Annotated[str, Query(max_length=LONGEST_NAME)] = "",
    idempotency_key: KeyHeader = None,
) -> NewGameReply:
    """Host a game file. It starts paused."""
    host = await run_in_threadpool(asker.admin)  # before a large body is read
    file = await request.body()

    def add() -> NewlyHosted:
        wanted = Founding(Game.from_json(file, "the file"), name, Settings(), imported=True)
        return founding.add(host, wanted, _admins_key(asker, idempotency_key, name.encode() + file))

    return seat_replies.new_game(await run_in_threadpool(add))


@router.post("/api/games/{id}/gm-link")
def new_gm_link(id: str, asker: Asker) -> LinkReply:
    """Replace a lost GM link. The old ones stop working."""
    with asker.admin().writing(id) as hosted:
        return seat_replies.link(id, handovers.replace_gm_link(hosted))


@router.put("/api/games/{id}/name", status_code=204)
def rename(id: str, body: RenameRequest, asker: Asker) -> None:
    """For the game's GM, or the admin."""
    with asker.require_gm_or_admin(id).writing(id) as hosted:
        shelving.rename(hosted, body.name)


@router.put("/api/games/{id}/archived", status_code=204)
def archive(id: str, body: ArchiveRequest, asker: Asker) -> None:
    """Make a game read-only and stop its clock, or restore it. For its GM, or the admin."""
    with asker.require_gm_or_admin(id).writing(id) as hosted:
        if body.archived:
            shelving.archive(hosted)
        else:
            shelving.restore(hosted)


@router.delete("/api/games/{id}", status_code=204)
def delete(id: str, asker: Asker) -> None:
    """Delete a game for good, even a damaged one. For its GM, or the admin."""
    asker.require_gm_or_admin(id).delete(id)


@router.post("/api/admin/revoke")
def revoke(asker: Asker) -> RevokedReply:
    """Every admin link but this one stops working."""
    host = asker.admin()
    assert asker.secret is not None
    return RevokedReply(revoked=host.admin_links.revoke_all_but(asker.secret))
