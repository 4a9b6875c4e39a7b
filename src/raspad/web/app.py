"""Puts the server together."""

import logging
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import HTMLResponse, Response
from fastapi.staticfiles import StaticFiles
from jinja2 import Environment, PackageLoader

from raspad import RaspadError, __version__
from raspad.draw import style
from raspad.draw.board import definitions
from raspad.report.layout import as_html
from raspad.report.sections import position_document
from raspad.web import api_gm, api_player, api_public, views
from raspad.web.access import HEAVY, Asker
from raspad.web.errors import RefusedError
from raspad.web.guards import Guard, RateLimit, refusal
from raspad.web.host import Host
from raspad.web.replies import Refusal

TICK = 0.5  # seconds between looks at the deadlines
templates = Environment(loader=PackageLoader("raspad.web"), autoescape=True)


def _page(name: str, status: int = 200, **values: object) -> HTMLResponse:
    return HTMLResponse(templates.get_template(name).render(values), status)


def front_page(asker: Asker) -> HTMLResponse:
    asker.charge()
    return _page("front.html")


def game_page(id: str, asker: Asker) -> HTMLResponse:
    """The public page. With a private link, its script adds that seat's part."""
    with asker.anyone(id, HEAVY) as (table, who):
        game = table.game
        return _page(
            "game.html",
            state=views.state(table, who),
            scene=views.scene(game),
            definitions=definitions(game.variant),
            summary=as_html(position_document(game.situation)),
            variant=game.variant,
        )


def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        faults = (
            f"{'.'.join(map(str, fault['loc'][1:])) or 'the body'}: {fault['msg']}" for fault in error.errors()[:5]
        )
        error = RefusedError(422, "; ".join(faults))
    elif not isinstance(error, RefusedError):
        error = RefusedError(400, str(error))
    if request.url.path.startswith("/api/"):
        return refusal(RefusedError(error.status, str(error).encode(errors="replace").decode(), error.headers))
    return _page("refused.html", error.status, reason=str(error))


def create_app(host: Host, limit: RateLimit | None = None) -> FastAPI:
    stop = threading.Event()

    def keep_time() -> None:
        while not stop.is_set():
            try:
                host.tick()
            except Exception:  # a full disk must not stop the clock for good
                logging.getLogger("raspad").exception("the deadlines could not be checked")
            stop.wait(TICK)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        clock = threading.Thread(target=keep_time, name="deadlines", daemon=True)
        clock.start()
        yield
        stop.set()
        clock.join()

    # The stock documentation pages load scripts from another host, so only the description is served.
    app = FastAPI(title="Raspad", version=__version__, lifespan=lifespan, docs_url=None, redoc_url=None)
    app.state.host, app.state.limit = host, limit or RateLimit()
    for router in (api_public.router, api_player.router, api_gm.router, api_gm.admin):
        app.include_router(router, responses={"4XX": {"model": Refusal, "description": "Refused, with the reason"}})
    app.get("/", include_in_schema=False)(front_page)
    app.get("/games/{id}", include_in_schema=False)(game_page)
    app.mount("/static/fonts", StaticFiles(directory=style.FONTS))
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    app.add_exception_handler(RaspadError, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse)
    app.add_middleware(GZipMiddleware, minimum_size=16_000, compresslevel=3)
    app.add_middleware(Guard)
    return app
