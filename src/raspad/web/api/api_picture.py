"""A variant's own picture, at an address that changes only when the picture does. So a browser fetches it once."""

from base64 import b64decode
from typing import Annotated

from fastapi import APIRouter, Query, Response

from raspad.hosting.refusals import NotFoundError
from raspad.model.picture import Image
from raspad.web.access import Asker
from raspad.web.api.game_replies import Responses
from raspad.web.api.requests import LONGEST_NAME
from raspad.web.rate_limit import HEAVY

FOR_GOOD = "private, max-age=31536000, immutable"
VERSION_LENGTH = 20
_BYTES = {"schema": {"type": "string", "format": "binary"}}
GIVES_IMAGE: Responses = {200: {"content": {"image/png": _BYTES, "image/jpeg": _BYTES}}}

router = APIRouter(prefix="/api/games/{id}", tags=["anyone"])


def picture_address(game_id: str, image: Image) -> str:
    return f"/api/games/{game_id}/picture?v={image.digest[:VERSION_LENGTH]}"


@router.get("/picture", response_class=Response, responses=GIVES_IMAGE)
def own_picture(
    id: str, asker: Asker, v: Annotated[str, Query(max_length=LONGEST_NAME, description="As maps give it")] = ""
) -> Response:
    """The PNG or JPEG that this game's maps are drawn over, if its variant has one."""
    with asker.anyone(id, cost=HEAVY) as (hosted, _):
        image = hosted.variant.image
    if image is None:
        raise NotFoundError("this game's variant has no picture of its own")
    headers = {"Cache-Control": FOR_GOOD} if v == image.digest[:VERSION_LENGTH] else {}
    return Response(b64decode(image.base64), media_type=image.media_type, headers=headers)
