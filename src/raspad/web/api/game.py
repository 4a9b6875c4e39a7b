"""Routes for anyone who knows a game's address: its state, its past, its maps and its log."""

import threading
from base64 import b64decode
from typing import Annotated, Literal

import msgspec
from cachetools import LRUCache
from fastapi import Query, Request, Response
from pydantic import Field

from raspad.advice.welcome import welcome
from raspad.draw.legend import board_legend
from raspad.draw.panel import credits_for
from raspad.hosting import EventReply, NotFoundError, PastPhaseReply, StateReply, Visit
from raspad.judge.situation import Situation
from raspad.lessons import lessons_for
from raspad.report.sections import is_weighted, public_house_rules
from raspad.report.years import Year, years
from raspad.web.access import Asker
from raspad.web.api.sandbox import LegendEntryReply, LegendReply, legend_reply
from raspad.web.api.scenes import (
    PICTURE_POLICY,
    VERSION_LENGTH,
    HostedVariantReply,
    SceneReply,
    describe_hosted_variant,
    judged_scene,
    picture_address,
    scene,
)
from raspad.web.api.shapes import GIVES_GAME_FILE, LONGEST_NAME, ApiModel, Responses
from raspad.web.rate_limit import HEAVY, LIGHT, MIDDLING
from raspad.web.routers import api_router
from raspad.web.state.cache import PollCache
from raspad.web.state.changes import LONGEST_WAIT, Changes

NOW = "now"  # stands for the current phase in a path
BYTES_CACHED = 30_000_000
USUAL_WAIT = 25  # seconds; less than proxies commonly allow
MOST_EVENTS = 10**9
CACHE_FOR_GOOD = "private, max-age=31536000, immutable"
_BYTES = {"schema": {"type": "string", "format": "binary"}}
GIVES_IMAGE: Responses = {200: {"content": {"image/png": _BYTES, "image/jpeg": _BYTES}}}
GIVES_PICTURE: Responses = {200: {"content": {"image/svg+xml": {"schema": {"type": "string"}}}}}

router = api_router("anyone", "/api/games/{id}")

# The state


class ChangeReply(ApiModel):
    mark: str = Field(description="Stands for this state. It is still `seen` if the time ran out")
    state: StateReply


@router.get("", response_model=StateReply)
async def state(id: str, asker: Asker, request: Request) -> Response:
    """The phase, the deadline and your own progress. `turn` rises when the position changes."""
    # It is brief and waits for no writer, so it is spared the hop to a thread.
    cache: PollCache = request.app.state.poll_cache
    return Response(msgspec.json.encode(cache.state(id, asker).at(asker.host.now())), media_type="application/json")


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


# The variant


class AboutReply(ApiModel):
    house_rules: dict[str, str]
    settings: dict[str, str] = Field(description="The game's settings in words, by heading")
    legend: list[LegendEntryReply]
    credits: str


class WelcomeReply(ApiModel):
    lines: list[str] = Field(description="The power's forces, its means, and its neighbours")
    has_lessons: bool = Field(description="Whether any lesson applies to the rules of this game")


@router.get("/variant")
def variant(id: str, asker: Asker) -> HostedVariantReply:
    """The powers and provinces, and who is played together."""
    with asker.visit(id) as visit:
        return describe_hosted_variant(visit.variant, visit.sides)


@router.get("/about")
def about(id: str, asker: Asker) -> AboutReply:
    """The house rules and settings in force, the board's legend, and whose work the game and its map are."""
    with asker.paying(MIDDLING).visit(id) as visit:
        variant, settings = visit.variant, visit.settings_in_words()
    return AboutReply(
        settings=settings,
        house_rules={rule: _in_words(value) for rule, value in public_house_rules(variant).items()},
        legend=[LegendEntryReply(symbol=entry.symbol, words=entry.words) for entry in board_legend(variant)],
        credits=credits_for(variant),
    )


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


@router.get("/welcome/{power}")
def welcome_to(id: str, power: str, asker: Asker) -> WelcomeReply:
    """Three lines for someone who has just been given this power."""
    with asker.paying(MIDDLING).visit(id) as visit:
        sit = visit.situation
    return WelcomeReply(lines=welcome(sit, sit.variant.player(power)), has_lessons=bool(lessons_for(sit.variant)))


@router.get("/legend")
def legend(id: str, asker: Asker) -> LegendReply:
    """The symbols of each map."""
    with asker.paying(MIDDLING).visit(id) as visit:
        variant = visit.variant
    return legend_reply(variant)


@router.get("/picture", response_class=Response, responses=GIVES_IMAGE)
def own_picture(
    id: str, asker: Asker, v: Annotated[str, Query(max_length=LONGEST_NAME, description="As maps give it")] = ""
) -> Response:
    """The PNG or JPEG that this game's maps are drawn over, if its variant has one."""
    with asker.paying(HEAVY).visit(id) as visit:
        image = visit.variant.image
    if image is None:
        raise NotFoundError("this game's variant has no picture of its own")
    headers = {"Cache-Control": CACHE_FOR_GOOD} if v == image.digest[:VERSION_LENGTH] else {}
    return Response(b64decode(image.base64), media_type=image.media_type, headers=headers)


# The phases


class YearReply(ApiModel):
    year: int
    vp: dict[str, int] = Field(description="Each power's, after the year's last judged phase")


class YearsReply(ApiModel):
    measure: str = Field(description="What the score is called: VP, or centres")
    opening: dict[str, int]
    years: list[YearReply]


@router.get("/phases")
def phases(id: str, asker: Asker) -> list[PastPhaseReply]:
    """The phases that have been judged."""
    with asker.visit(id) as visit:
        return visit.judged_phases()


@router.get("/phases/{phase}", response_model_exclude_unset=True)
def phase(id: str, phase: str, asker: Asker, maps: bool = False) -> SceneReply:
    """A judged phase with its report, or `now`. Votes are added once the GM reveals them, after the end."""
    with asker.paying(LIGHT if phase == NOW and not maps else HEAVY).visit(id) as visit:
        if phase == NOW:
            return scene(visit.situation, start=visit.start, maps=maps)
        judged = visit.judged_phase(phase)
    return judged_scene(judged, maps=maps)


@router.get("/phases/{phase}/{map}.svg", response_class=Response, responses=GIVES_PICTURE)
def picture(id: str, phase: str, map: Literal["board", "favor"], asker: Asker, linked: bool = False) -> Response:
    """The picture that `raspad map` draws. If `linked`, it gives the address of a variant's own picture instead."""
    with asker.paying(HEAVY).visit(id) as visit:
        svg = visit.map_svg(None if phase == NOW else phase, favor=map == "favor")
        image = visit.variant.image
    if linked and image:
        svg = svg.replace(image.data_url, picture_address(id, image))
    return Response(svg, media_type="image/svg+xml", headers={"Content-Security-Policy": PICTURE_POLICY})


@router.get("/phases/{phase}/orders")
def orders_of_a_phase(id: str, phase: str, asker: Asker) -> dict[str, str]:
    """Each power's orders in a judged phase, as text for a sandbox. With your own votes, or all if revealed."""
    with asker.paying(MIDDLING).visit(id) as visit:
        return visit.past_orders(phase)


@router.get("/years")
def score_by_year(id: str, asker: Asker) -> YearsReply:
    """The figures of `raspad standings`."""
    with asker.paying(HEAVY).visit(id) as visit:
        reports = visit.last_report_of_each_year()
        variant, start = visit.variant, Situation(visit.variant, visit.start)
    [opening] = years([], start)
    played = years(reports, start) if reports else []
    return YearsReply(
        measure="VP" if is_weighted(variant) else "centres",
        opening=_vp(opening),
        years=[YearReply(year=year.number, vp=_vp(year)) for year in played],
    )


def _vp(year: Year) -> dict[str, int]:
    return {standing["power"]: standing["vp"] for standing in year.standings}


class PublicFileCache:
    def __init__(self) -> None:
        self._files: LRUCache[tuple[str, int, bool], bytes] = LRUCache(BYTES_CACHED, getsizeof=len)
        self._lock = threading.Lock()

    def file(self, visit: Visit, *, picture: bool) -> bytes:
        edition = (visit.id, visit.version, picture)
        with self._lock:
            file = self._files.get(edition)
        if file is None:
            file = visit.public_file(picture=picture).encode()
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
    with asker.paying(HEAVY).visit(id) as visit:
        return Response(cache.file(visit, picture=picture), media_type="application/json")


# The log


class LogSeenRequest(ApiModel):
    seen: int = Field(ge=0, le=MOST_EVENTS, description="The last event that has been seen")


@router.get("/log")
def read_log(id: str, asker: Asker, after: Annotated[int, Query(ge=0, le=MOST_EVENTS)] = 0) -> list[EventReply]:
    """The public events, oldest first. With `after` set to the state's `log.seen`: what is new since you were here."""
    with asker.paying(MIDDLING).visit(id) as visit:
        return visit.events(after)


@router.put("/log/seen", status_code=204)
def mark_log(id: str, body: LogSeenRequest, asker: Asker) -> None:
    """Mark the log as seen up to an event. The mark is the seat's, so it holds on every device."""
    with asker.as_member(id) as member:
        member.mark_log_seen(body.seen)
