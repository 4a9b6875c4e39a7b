"""Puts the server together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import Response

from raspad import RaspadError, __version__
from raspad.hosting.host import Host
from raspad.hosting.lobby.visitors import NO_VISITOR_GAMES
from raspad.hosting.notices import service
from raspad.hosting.timekeeper import keeping_time
from raspad.web.api import (
    api_admin,
    api_clock,
    api_desk,
    api_device,
    api_drafts,
    api_facts,
    api_forecast,
    api_gm,
    api_guide,
    api_lessons,
    api_log,
    api_notices,
    api_overview,
    api_picture,
    api_player,
    api_press,
    api_public,
    api_remote,
    api_results,
    api_seats,
    api_solo,
    api_suggestions,
)
from raspad.web.api.replies import RefusalReply
from raspad.web.guards import Guard
from raspad.web.pages import assets, guide_pages, html, lesson_pages, mail_pages, replay_page, service_worker
from raspad.web.rate_limit import CROWD, RateLimit
from raspad.web.repeats import Repeats
from raspad.web.state.changes import Changes
from raspad.web.state.poll_cache import PollCache, UnchangedPolls
from raspad.web.statuses import MalformedRequestError, json_refusal

FAULTS_SHOWN = 5
SMALLEST_COMPRESSED = 16_000  # bytes


def create_app(host: Host, limit: RateLimit | None = None) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        playable = [game.id for game in host.games() if not (game.in_lobby or game.archived or game.damage)]
        # The clock comes first, so that lost time is given back before a bot's answer can bring on a judging.
        with keeping_time(host), host.thinking.running(playable), service.running(host, host.notice_config):
            yield
        host.close()

    # The stock documentation pages load scripts from another host, so only the description is served.
    app = FastAPI(title="Raspad", version=__version__, lifespan=lifespan, docs_url=None, redoc_url=None)
    app.state.host = host
    app.state.visitor_quota = NO_VISITOR_GAMES
    app.state.limit = limit or RateLimit(crowd=CROWD)
    app.state.poll_cache = PollCache(host)
    app.state.changes = Changes(host, app.state.poll_cache)
    app.state.public_file_cache = api_remote.PublicFileCache()
    app.state.suggestion_limit = api_suggestions.allowance()
    app.state.replay_cache = replay_page.ReplayCache()
    refusal = {"model": RefusalReply, "description": "Refused, with the reason"}
    in_a_game = (api_public, api_player, api_desk, api_seats, api_press, api_log, api_notices, api_gm, api_clock)
    server_wide = (api_admin, api_guide, api_lessons, api_solo, api_device)
    for_bots = (api_suggestions, api_remote)
    for_panels = (api_facts, api_forecast, api_drafts, api_results, api_overview, api_picture)
    for area in (*in_a_game, *for_bots, *for_panels, *server_wide):
        app.include_router(area.router, responses={"4XX": refusal})
    app.include_router(html.router)
    app.include_router(mail_pages.router)
    app.include_router(replay_page.router)
    app.include_router(service_worker.router)
    app.include_router(lesson_pages.router)
    app.include_router(guide_pages.router)  # last, since it takes any name under /learn
    assets.mount(app)
    app.add_exception_handler(RaspadError, _refuse)
    app.add_exception_handler(RequestValidationError, _refuse)
    app.add_middleware(Repeats, host=host)
    app.add_middleware(UnchangedPolls, cache=app.state.poll_cache)
    app.add_middleware(GZipMiddleware, minimum_size=SMALLEST_COMPRESSED, compresslevel=3)
    app.add_middleware(Guard)
    return app


def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        error = in_words(error)
    if request.url.path.startswith("/api/"):
        return json_refusal(error)
    return html.refusal_page(error)


def in_words(error: RequestValidationError) -> MalformedRequestError:
    faults = []
    for fault in error.errors()[:FAULTS_SHOWN]:
        keys = fault["loc"][1:]  # the first says only whether it is in the body, path or query
        where = ".".join(str(key) for key in keys) or "the body"
        faults.append(f"{where}: {fault['msg']}")
    return MalformedRequestError("; ".join(faults))
