"""Serves a hosted game's replay. A long game's takes seconds to draw, so each version of it is drawn once."""

import asyncio
import gzip
from typing import NamedTuple

from cachetools import LRUCache
from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from starlette.concurrency import run_in_threadpool

from raspad.draw.replay.page import content_policy
from raspad.hosting import Visit
from raspad.web.access import Access, Asker
from raspad.web.rate_limit import HEAVY

BYTES_CACHED = 32_000_000
POLICY = f"{content_policy()}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
REFUSAL = {"description": "Refused, with the reason", "content": {"text/html": {"schema": {"type": "string"}}}}

router = APIRouter(tags=["anyone"])


class _Edition(NamedTuple):
    """All that a replay depends on."""

    game: str
    version: int
    revealed: bool

    @classmethod
    def of(cls, visit: Visit) -> "_Edition":
        return cls(visit.id, visit.version, visit.votes_are_revealed)


class ReplayCache:
    """Keeps compressed replays. Only the event loop touches it, and only threads read games and draw."""

    def __init__(self) -> None:
        self._pages: LRUCache[_Edition, bytes] = LRUCache(BYTES_CACHED, getsizeof=len)
        self._drawing = asyncio.Lock()  # one at a time, and those who wait hold no thread that a player needs

    async def page(self, game_id: str, asker: Access) -> bytes:
        edition = await run_in_threadpool(_current_edition, game_id, asker)
        if edition in self._pages:
            return self._pages[edition]
        async with self._drawing:
            if edition not in self._pages:
                edition, page = await run_in_threadpool(_draw, game_id, asker)
                self._pages[edition] = page
            return self._pages[edition]


def _current_edition(game_id: str, asker: Access) -> _Edition:
    with asker.paying(HEAVY).visit(game_id) as visit:
        return _Edition.of(visit)


def _draw(game_id: str, asker: Access) -> tuple[_Edition, bytes]:
    """Draw the replay, and say which edition it is: the game may have moved on while this request waited."""
    asker.charge(HEAVY)  # on top of what a cached replay costs
    with asker.visit(game_id) as visit:
        page = visit.replay()
    return _Edition.of(visit), gzip.compress(page.encode())


@router.get("/games/{id}/replay", response_class=HTMLResponse, responses={"4XX": REFUSAL})
async def replay(id: str, asker: Asker, request: Request) -> HTMLResponse:
    """The page that `raspad replay` writes. Votes are added once the GM reveals them, after the end."""
    cache: ReplayCache = request.app.state.replay_cache
    page = await cache.page(id, asker)
    headers = {"Content-Security-Policy": POLICY}
    if "gzip" in request.headers.get("accept-encoding", ""):
        return HTMLResponse(page, headers={**headers, "Content-Encoding": "gzip"})
    return HTMLResponse(await run_in_threadpool(gzip.decompress, page), headers=headers)
