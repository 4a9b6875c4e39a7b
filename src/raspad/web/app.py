"""Puts the server together."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware

from raspad import RaspadError, __version__
from raspad.hosting import NO_VISITOR_GAMES, Host, running
from raspad.web.api import (
    absence,
    admin,
    breaks,
    device,
    endings,
    game,
    gm,
    learn,
    notices,
    orders,
    outlines,
    press,
    sandbox,
    seats,
    solo,
)
from raspad.web.guards import Guard
from raspad.web.pages import assets, html, learning, mail_and_push, replay
from raspad.web.rate_limit import CROWD, RateLimit
from raspad.web.repeats import Repeats
from raspad.web.state.cache import PollCache
from raspad.web.state.changes import Changes
from raspad.web.statuses import RefusalReply, as_refusal, json_refusal

SMALLEST_COMPRESSED = 4000  # bytes


def create_app(
    host: Host, limit: RateLimit | None = None, beside: Callable[[], AbstractContextManager[None]] = nullcontext
) -> FastAPI:
    """Make the app. While it is served, the host runs, and so does `beside`, which is another shell."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with running(host), beside():
            yield

    # The stock documentation pages load scripts from another host, so only the description is served.
    app = FastAPI(title="Raspad", version=__version__, lifespan=lifespan, docs_url=None, redoc_url=None)
    app.state.host = host
    app.state.visitor_quota = NO_VISITOR_GAMES
    app.state.limit = limit or RateLimit(crowd=CROWD)
    app.state.poll_cache = PollCache(host)
    app.state.changes = Changes(host, app.state.poll_cache)
    app.state.public_file_cache = game.PublicFileCache()
    app.state.suggestion_limit = orders.suggestion_limit()
    app.state.replay_cache = replay.ReplayCache()
    refusal = {"model": RefusalReply, "description": "Refused, with the reason"}
    for topic in (
        game,
        outlines,
        sandbox,
        orders,
        endings,
        seats,
        absence,
        breaks,
        press,
        notices,
        gm,
        admin,
        solo,
        learn,
        device,
    ):
        app.include_router(topic.router, responses={"4XX": refusal})
    for pages in (html, replay, mail_and_push, learning):
        app.include_router(pages.router)
    assets.mount(app)
    app.add_exception_handler(RaspadError, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse)
    app.add_middleware(Repeats, host=host)
    app.add_middleware(GZipMiddleware, minimum_size=SMALLEST_COMPRESSED, compresslevel=3)
    app.add_middleware(Guard)
    return app


def _refuse(request: Request, error: Exception) -> Response:
    if request.url.path.startswith("/api/"):
        return json_refusal(error)
    return html.refusal_page(as_refusal(error))
