"""Lets the GM try edits on the map before making them. Nothing is stored."""

from fastapi import APIRouter
from pydantic import Field

from raspad.game.gm.edits import split_edits
from raspad.web.access import Asker
from raspad.web.api import edit_menus, game_views
from raspad.web.api.edit_menus import EditChoice
from raspad.web.api.game_replies import SceneReply
from raspad.web.api.requests import ApiModel, EditRequest, Name

router = APIRouter(prefix="/api/games/{id}/gm/draft", tags=["GM"])


class EditMenuRequest(EditRequest):
    place: Name = Field(description="A province, or a space of the Favor Map")


class EditDraftReply(ApiModel):
    scene: SceneReply
    note: str = Field(description="What the log would say")


@router.post("", response_model_exclude_unset=True)
def draft(id: str, body: EditRequest, asker: Asker) -> EditDraftReply:
    """The position as these edits would leave it."""
    with asker.gm(id, write=False) as hosted:
        game = hosted.recent()
    note = game.edit(*split_edits(body.edit))
    return EditDraftReply(scene=game_views.scene(game.situation, start=hosted.summary.start), note=note)


@router.post("/menu", response_model_exclude_unset=True)
def menu(id: str, body: EditMenuRequest, asker: Asker) -> EditChoice:
    """The edits that can be made at a place, after those in `edit`, which may be blank."""
    with asker.gm(id, write=False) as hosted:
        game = hosted.recent()
    if edits := split_edits(body.edit):
        game.edit(*edits)
    return edit_menus.menu(game.situation, body.place)
