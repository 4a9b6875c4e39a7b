"""Puts the editor's server together."""

from http import HTTPStatus

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from raspad import RaspadError
from raspad.editor.refusals import ChangedMeanwhileError, StatedBorderError
from raspad.hosting import ForbiddenError
from raspad.variants.picture_file import MOST_BYTES
from raspad.web.editor.routes import PICTURE_PATH, Sitting, router
from raspad.web.guards import Guard
from raspad.web.pages import assets
from raspad.web.statuses import json_refusal

LOOPBACK = "127.0.0.1"
_OWN_NAMES = (LOOPBACK, "localhost")
_STATUSES: dict[type[Exception], int] = {
    ChangedMeanwhileError: HTTPStatus.PRECONDITION_FAILED,
    StatedBorderError: HTTPStatus.PRECONDITION_REQUIRED,
}


def create_editor(sitting: Sitting) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.sitting = sitting
    app.include_router(router)
    assets.mount(app)
    app.add_exception_handler(RaspadError, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse)
    app.add_middleware(_OwnPageOnly)
    app.add_middleware(Guard, larger_bodies={PICTURE_PATH: MOST_BYTES})
    return app


def _refuse(_: Request, error: Exception) -> Response:
    response = json_refusal(error)
    response.status_code = _STATUSES.get(type(error), response.status_code)
    return response


class _OwnPageOnly:
    """Refuses requests from any other page. A site can make a browser call loopback, even under its own name."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and not _is_own(Headers(scope=scope)):
            refusal = json_refusal(ForbiddenError(f"the editor answers only its own page, at {LOOPBACK}"))
            await refusal(scope, receive, send)
        else:
            await self.app(scope, receive, send)


def _is_own(headers: Headers) -> bool:
    host = headers.get("host", "")
    return host.partition(":")[0] in _OWN_NAMES and headers.get("origin") in (None, f"http://{host}")
