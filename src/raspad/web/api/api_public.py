"""Routes for anyone who knows a game's address. None shows another's order or vote before its time."""

from typing import Literal

from fastapi import APIRouter, Request, Response

from raspad import Game
from raspad.hosting.game.hosted_game import HostedGame
from raspad.judge.situation import Situation
from raspad.model.phase import Phase
from raspad.variants.position_data import read_position
from raspad.web.access import Asker
from raspad.web.api import game_views
from raspad.web.api.api_picture import picture_address
from raspad.web.api.game_replies import (
    GIVES_PICTURE,
    HostedVariantReply,
    LegalReply,
    ReadBackReply,
    SandboxReply,
    SceneReply,
)
from raspad.web.api.replies import PastPhaseReply
from raspad.web.api.requests import CheckRequest, LegalRequest, PositionRequest, SandboxRequest
from raspad.web.rate_limit import HEAVY, LIGHT, MIDDLING, cost_of_reading
from raspad.web.state.poll_cache import PollCache
from raspad.web.state.polled import StateReply

NOW = "now"  # stands for the current phase in a path
PICTURE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src 'self' data:"

router = APIRouter(prefix="/api/games/{id}", tags=["anyone"])


@router.get("", response_model=StateReply)
async def state(id: str, asker: Asker, request: Request) -> Response:
    """The phase, the deadline and your own progress. Poll this: `turn` rises when the position changes."""
    # It is brief and waits for no writer, so it is spared the hop to a thread.
    cache: PollCache = request.app.state.poll_cache
    return Response(cache.state(id, asker), media_type="application/json")


@router.get("/variant")
def variant(id: str, asker: Asker) -> HostedVariantReply:
    """The powers and provinces, and who is played together."""
    with asker.anyone(id) as (hosted, _):
        return game_views.describe_hosted(hosted.variant, hosted.summary.sides)


@router.get("/phases")
def phases(id: str, asker: Asker) -> list[PastPhaseReply]:
    """The phases that have been judged."""
    with asker.anyone(id) as (hosted, _):
        outline = hosted.repository.history.outline(id)
    has_dp = hosted.variant.dp is not None
    return [
        PastPhaseReply(phase=str(step.phase), title=step.title, takes_votes=has_dp and step.phase.is_movement)
        for step in outline
        if step.is_judged
    ]


@router.get("/phases/{phase}", response_model_exclude_unset=True)
def phase(id: str, phase: str, asker: Asker, maps: bool = False) -> SceneReply:
    """A judged phase with its report, or `now`. Votes are added once the GM reveals them, after the end."""
    cost = LIGHT if phase == NOW and not maps else HEAVY
    with asker.anyone(id, cost=cost) as (hosted, visitor):
        if phase == NOW:
            return game_views.scene(hosted.present().situation, start=hosted.summary.start, maps=maps)
        game = hosted.past(phase)
    step = game.step(phase)
    scene = game_views.scene(Situation(step.variant, step.position), step.report, start=hosted.summary.start, maps=maps)
    if hosted.record.revealed:
        game_views.add_votes(scene, step.votes())
    if visitor.is_gm:
        game_views.add_border_doubts(scene, game.border_doubts(phase))
    return scene


@router.get("/phases/{phase}/{map}.svg", response_class=Response, responses=GIVES_PICTURE)
def picture(id: str, phase: str, map: Literal["board", "favor"], asker: Asker, linked: bool = False) -> Response:
    """The picture that `raspad map` draws. If `linked`, it gives the address of a variant's own picture instead."""
    with asker.anyone(id, cost=HEAVY) as (hosted, _):
        is_now = phase == NOW or Phase.parse(phase) == hosted.phase
        game = hosted.at_the_start_and_now() if is_now else hosted.past(phase)
    svg = game.svg(None if phase == NOW else phase, favor=map == "favor")
    if linked and (image := game.variant.image):
        svg = svg.replace(image.data_url, picture_address(id, image))
    return Response(svg, media_type="image/svg+xml", headers={"Content-Security-Policy": PICTURE_POLICY})


def scratch_game(hosted: HostedGame, body: PositionRequest) -> Game:
    """A game with no secrets, in the position asked for."""
    variant = hosted.variant.as_known(hosted.phase)
    if body.position is None:
        return Game.trial(variant, hosted.present().position)
    return Game.trial(variant, read_position(variant, body.position))


@router.post("/legal", response_model_exclude_unset=True)
def legal(id: str, body: LegalRequest, asker: Asker) -> LegalReply:
    """A power's legal orders, and the neutral units that it may vote on; with `unit`, the votes for that one."""
    with asker.anyone(id, cost=MIDDLING) as (hosted, _):
        game = scratch_game(hosted, body)
    power = game.variant.player(body.power)
    if body.unit is None:
        return game_views.legal_orders(game, power)
    return game_views.legal_votes(game.situation, power, body.unit)


@router.post("/check", response_model_exclude_unset=True)
def check(id: str, body: CheckRequest, asker: Asker) -> ReadBackReply:
    """Read text back, with warnings. Nothing is stored."""
    with asker.anyone(id, cost=LIGHT + cost_of_reading(body.text)) as (hosted, _):
        game = scratch_game(hosted, body)
    power = game.variant.player(body.power)
    return game_views.read_back(game.situation, power, game.check(body.text, power))


@router.post("/sandbox", response_model_exclude_unset=True)
def sandbox(id: str, body: SandboxRequest, asker: Asker) -> SandboxReply:
    """Judge any orders and votes in any position. Nothing is stored."""
    texts = body.orders or {}
    with asker.anyone(id, cost=HEAVY + cost_of_reading("".join(texts.values()))) as (hosted, _):
        game = scratch_game(hosted, body)
    before = game.situation
    start = hosted.summary.start
    if body.orders is None:
        return SandboxReply(next=game_views.scene(before, start=start))
    for power, text in texts.items():
        game.submit(text, power)
    report = game.judge()
    judged = game_views.scene(before, report, start=start)
    game_views.add_votes(judged, game.step(str(before.phase)).votes())
    return SandboxReply(judged=judged, next=game_views.scene(game.situation, start=start))
