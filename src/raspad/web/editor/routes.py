"""The editor's routes. None awaits anything while it changes the folder, so changes are made one at a time."""

from base64 import b64decode
from dataclasses import dataclass, field
from secrets import compare_digest, token_urlsafe
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import HTMLResponse, PlainTextResponse, Response

from raspad.editor import checking
from raspad.editor.corrections import corrections_for
from raspad.editor.session import Session
from raspad.hosting import NotFoundError, WrongLinkError
from raspad.web.api.shapes import FILE_BODY
from raspad.web.editor.shapes import EditorBorderChoiceReply, EditorCommandRequest, EditorReply, EditorStepRequest
from raspad.web.editor.views import editor_view
from raspad.web.pages.html import templates
from raspad.web.statuses import RefusalReply

PICTURE_PATH = "/api/editor/picture"
SECRET_BYTES = 24


@dataclass(frozen=True)
class Sitting:
    """One run of the editor: the folder that is open, and the secrets in its link."""

    session: Session
    secret: str = field(default_factory=lambda: token_urlsafe(SECRET_BYTES))
    # A picture or a download cannot send a header. Its address has this key, with which nothing can be changed.
    file_key: str = field(default_factory=lambda: token_urlsafe(SECRET_BYTES))

    def view(self) -> EditorReply:
        return editor_view(self.session, self.file_key)


def _require(given: str, wanted: str) -> None:
    if not compare_digest(given.encode(), wanted.encode()):
        raise WrongLinkError("this needs the link that `raspad variant edit` printed when it last started")


def _by_secret(request: Request) -> Sitting:
    sitting: Sitting = request.app.state.sitting
    _require(request.headers.get("authorization", ""), f"Bearer {sitting.secret}")
    return sitting


def _by_file_key(request: Request, key: str = "") -> Sitting:
    sitting: Sitting = request.app.state.sitting
    _require(key, sitting.file_key)
    return sitting


Editing = Annotated[Sitting, Depends(_by_secret)]
Reading = Annotated[Sitting, Depends(_by_file_key)]
router = APIRouter(responses={"4XX": {"model": RefusalReply, "description": "Refused, with the reason"}})


@router.get("/api/editor")
async def editor_state(sitting: Editing) -> EditorReply:
    """The folder as it is now, with any change that was made by hand."""
    sitting.session.look()
    return sitting.view()


@router.post("/api/editor/commands")
async def editor_command(body: EditorCommandRequest, sitting: Editing) -> EditorReply:
    sitting.session.do(body.command, body.revision)
    return sitting.view()


@router.post("/api/editor/undo")
async def editor_undo(body: EditorStepRequest, sitting: Editing) -> EditorReply:
    sitting.session.undo(body.revision)
    return sitting.view()


@router.post("/api/editor/redo")
async def editor_redo(body: EditorStepRequest, sitting: Editing) -> EditorReply:
    sitting.session.redo(body.revision)
    return sitting.view()


@router.put(PICTURE_PATH, openapi_extra=FILE_BODY)
async def editor_load_picture(
    request: Request, sitting: Editing, name: Annotated[str, Query(max_length=255)] = "that file"
) -> EditorReply:
    """Load a PNG or JPEG file as the board's picture. Its name is used only in a refusal."""
    sitting.session.load_picture(await request.body(), name)
    return sitting.view()


@router.get("/api/editor/border-choices")
async def editor_border_choices(a: str, b: str, sitting: Editing) -> list[EditorBorderChoiceReply]:
    """Every border that these two provinces could have, the likeliest first. Each is a `set_border`."""
    choices = checking.border_choices(sitting.session.look(), a, b)
    return [EditorBorderChoiceReply(a=border.a, b=border.b, by=border.by) for border in choices]


@router.get("/files/picture", include_in_schema=False)
async def editor_picture(sitting: Reading) -> Response:
    image = sitting.session.look().image
    if image is None:
        raise NotFoundError("this variant has no picture")
    return Response(b64decode(image.base64), media_type=f"image/{image.kind}")


@router.get("/files/corrections.txt", include_in_schema=False)
async def editor_corrections(sitting: Reading) -> Response:
    text = corrections_for(sitting.session.look()).text
    return PlainTextResponse(text, headers={"Content-Disposition": 'attachment; filename="corrections.txt"'})


@router.get("/", include_in_schema=False)
async def editor_page() -> HTMLResponse:
    """Serve the editor's page. Its script asks for the folder, with the secret after the link's #."""
    return HTMLResponse(templates.get_template("editor.html").render())
