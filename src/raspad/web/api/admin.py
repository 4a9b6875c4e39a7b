"""Routes for the server's admin: making, listing and removing games."""

from typing import Annotated

from fastapi import Header, Query, Request
from pydantic import AfterValidator, Field, StringConstraints
from starlette.concurrency import run_in_threadpool
from typing_extensions import TypedDict

from raspad import Game
from raspad.game.diplomacy_format.uploads import open_upload
from raspad.hosting import (
    GameRequest,
    ListedGameReply,
    NamePolicy,
    NewlyHosted,
    Settings,
    SettingsForm,
    offer_variants,
    settings_form,
)
from raspad.web.access import Asker
from raspad.web.api.scenes import VariantReply, describe_variant
from raspad.web.api.seats import LinkReply, SeatReply, game_page_path, link_reply, seat_reply
from raspad.web.api.shapes import FILE_BODY, LONGEST_KEY, LONGEST_NAME, ApiModel, Name, Text, one_line
from raspad.web.guards import IMPORT_PATH
from raspad.web.routers import api_router

router = api_router("admin")

GameName = Annotated[str, StringConstraints(max_length=LONGEST_NAME), AfterValidator(one_line)]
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


class RenameRequest(ApiModel):
    name: GameName


class ArchiveRequest(ApiModel):
    archived: bool


class OfferedVariantReply(VariantReply):
    checked_copy: Annotated[str | None, Field(description="This server's copy of it whose borders have been checked")]


class FaultyVariantReply(TypedDict):
    fault: Annotated[str, Field(description="Why its folder cannot be loaded")]


class NewGameReply(ApiModel):
    id: str
    name: str
    public: str
    gm: LinkReply
    seats: list[SeatReply] = Field(description="In a lobby they have no links")
    invite: LinkReply | None = None
    notes: list[str] = Field(description="Where the bots' seats are not the powers named, and what an import left out")


class RevokedReply(ApiModel):
    revoked: int


@router.get("/api/variants")
def variants(asker: Asker) -> dict[str, OfferedVariantReply | FaultyVariantReply]:
    """The variants that a game can be made from: the bundled ones, and any in the data folder's `variants`."""
    asker.as_admin()
    offer = offer_variants(asker.host)
    described: dict[str, OfferedVariantReply | FaultyVariantReply] = {}
    for name, (variant, title, checked_copy) in offer.sound.items():
        described[name] = {**describe_variant(variant), "name": title, "checked_copy": checked_copy}
    for name, fault in offer.faults.items():
        described[name] = {"fault": fault}
    return described


@router.get("/api/settings", tags=["anyone"])
def settings(asker: Asker) -> SettingsForm:
    """The settings that a game can have, with their defaults and wording. It needs no link."""
    asker.charge()
    return settings_form()


@router.get("/api/games")
def games(asker: Asker) -> list[ListedGameReply]:
    """Every game on this server, the newest first."""
    return asker.as_admin().games()


@router.post("/api/games", status_code=201, response_model_exclude_unset=True)
def create(body: NewGameRequest, asker: Asker, idempotency_key: KeyHeader = None) -> NewGameReply:
    """Start a game, or open its lobby. Its links are shown only now, and to a repeat with the same key."""
    admin = asker.as_admin()
    source = asker.host.variant_source(body.variant)
    game = Game.new(source, rules=body.rules, favor=body.favor, corrections=body.corrections)
    wanted = GameRequest(game, body.name, body.settings, bots=body.bots, lobby=body.lobby, names=body.names)
    request = body.model_dump_json(exclude={"key"}).encode()
    return _new_game_reply(admin.add_game(wanted, body.key or idempotency_key, request))


@router.post(IMPORT_PATH, status_code=201, openapi_extra=FILE_BODY, response_model_exclude_unset=True)
async def import_game(
    request: Request,
    asker: Asker,
    name: Annotated[str, Query(max_length=LONGEST_NAME)] = "",
    idempotency_key: KeyHeader = None,
) -> NewGameReply:
    """Host a game file, or a saved game of the `diplomacy` package. It starts paused."""
    admin = await run_in_threadpool(asker.as_admin)  # before a large body is read
    file = await request.body()

    def add() -> NewGameReply:
        game, notes = open_upload(file, "the file")
        wanted = GameRequest(game, name, Settings(), imported=True)
        reply = _new_game_reply(admin.add_game(wanted, idempotency_key, name.encode() + file))
        reply.notes = [*reply.notes, *notes]
        return reply

    return await run_in_threadpool(add)


def _new_game_reply(added: NewlyHosted) -> NewGameReply:
    seat_replies = []
    for new_seat in added.seats:
        reply = SeatReply(bot=new_seat.is_bot) if new_seat.secret is None else seat_reply(added.id, new_seat.secret)
        reply.powers = list(new_seat.powers)
        seat_replies.append(reply)
    game = NewGameReply(
        id=added.id,
        name=added.name,
        public=game_page_path(added.id),
        gm=link_reply(added.id, added.gm_secret),
        seats=seat_replies,
        notes=added.notes,
    )
    if added.invite_secret is not None:
        game.invite = link_reply(added.id, added.invite_secret)
    return game


@router.post("/api/games/{id}/gm-link")
def new_gm_link(id: str, asker: Asker) -> LinkReply:
    """Replace a lost GM link. The old ones stop working."""
    return link_reply(id, asker.as_admin().replace_gm_link(id))


@router.put("/api/games/{id}/name", status_code=204)
def rename(id: str, body: RenameRequest, asker: Asker) -> None:
    """Rename a game. For its GM, or the admin."""
    with asker.as_manager(id) as manager:
        manager.rename(body.name)


@router.put("/api/games/{id}/archived", status_code=204)
def archive(id: str, body: ArchiveRequest, asker: Asker) -> None:
    """Make a game read-only and stop its clock, or restore it. For its GM, or the admin."""
    with asker.as_manager(id) as manager:
        manager.set_archived(body.archived)


@router.delete("/api/games/{id}", status_code=204)
def delete(id: str, asker: Asker) -> None:
    """Delete a game for good, even a damaged one. For its GM, or the admin."""
    asker.delete(id)


@router.post("/api/admin/revoke")
def revoke(asker: Asker) -> RevokedReply:
    """Every admin link but this one stops working."""
    return RevokedReply(revoked=asker.as_admin().revoke_other_links())
