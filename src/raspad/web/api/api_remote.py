"""Routes for programs that play from elsewhere."""

import threading
from typing import Annotated

from cachetools import LRUCache
from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.public_copy import without_secrets
from raspad.web.access import Asker
from raspad.web.api.game_replies import GIVES_GAME_FILE
from raspad.web.api.requests import LONGEST_NAME, ApiModel
from raspad.web.rate_limit import HEAVY
from raspad.web.state.changes import LONGEST_WAIT, Changes
from raspad.web.state.polled import StateReply

BYTES_CACHED = 30_000_000
USUAL_WAIT = 25  # seconds; less than proxies commonly allow

router = APIRouter(prefix="/api/games/{id}", tags=["anyone"])


class ChangeReply(ApiModel):
    mark: str = Field(description="Stands for this state. It is still `seen` if the time ran out")
    state: StateReply


class PublicFileCache:
    def __init__(self) -> None:
        self._files: LRUCache[tuple[str, int, bool], bytes] = LRUCache(BYTES_CACHED, getsizeof=len)
        self._lock = threading.Lock()

    def file(self, hosted: HostedGame, *, picture: bool) -> bytes:
        edition = (hosted.id, hosted.record.turn, picture)
        with self._lock:
            file = self._files.get(edition)
        if file is None:
            file = without_secrets(hosted.whole(), picture=picture).to_json().encode()
            if len(file) <= BYTES_CACHED:
                with self._lock:
                    self._files[edition] = file
        return file


@router.get("/game", response_class=Response, responses=GIVES_GAME_FILE)
def public_game(
    id: str,
    asker: Asker,
    request: Request,
    picture: Annotated[bool, Query(description="Whether to include a variant's own picture")] = True,
) -> Response:
    """A game file with the board, the house rules and every report, and no secret. It is the same for everyone."""
    cache: PublicFileCache = request.app.state.public_file_cache
    with asker.anyone(id, cost=HEAVY) as (hosted, _):
        return Response(cache.file(hosted, picture=picture), media_type="application/json")


@router.get("/changes", response_model=ChangeReply)
async def changes(
    id: str,
    asker: Asker,
    request: Request,
    seen: Annotated[str, Query(max_length=LONGEST_NAME, description="The last reply's `mark`")] = "",
    wait: Annotated[float, Query(ge=0, le=LONGEST_WAIT, description="In seconds")] = USUAL_WAIT,
) -> Response:
    """The state, as soon as it differs for you from the one that you have `seen`, or when the `wait` is over."""
    waiting: Changes = request.app.state.changes
    return Response(await waiting.after(id, asker, seen, wait), media_type="application/json")
