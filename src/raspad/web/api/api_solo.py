"""Routes by which any visitor starts a game against bots, if the admin allows it."""

from fastapi import APIRouter, Request
from pydantic import Field

from raspad import RaspadError
from raspad.hosting.host import Host
from raspad.hosting.lobby import solo, visitors
from raspad.hosting.lobby.visitors import VisitorQuota
from raspad.hosting.server.request_keys import RequestKey
from raspad.variants import load_variant
from raspad.web.access import Asker
from raspad.web.api import seat_replies
from raspad.web.api.requests import ApiModel
from raspad.web.api.seat_replies import LinkReply
from raspad.web.api.seat_shapes import VisitorGameRequest
from raspad.web.rate_limit import HEAVY

router = APIRouter(prefix="/api/solo", tags=["visitors"])


class SoloPowerReply(ApiModel):
    id: str
    name: str
    color: str


class SoloVariantReply(ApiModel):
    name: str
    players: list[SoloPowerReply]


class SoloOfferReply(ApiModel):
    on: bool
    daily: int = Field(description="The games that all visitors may start in 24 hours")
    daily_by_address: int
    kept: int = Field(description="The most visitors' games that the server holds")
    variants: dict[str, SoloVariantReply] = Field(description="Empty while this is off")


class SoloGameReply(LinkReply):
    id: str
    name: str


@router.get("")
def solo_offer(request: Request, asker: Asker) -> SoloOfferReply:
    """Whether visitors may start games, within what quotas, and of which variants."""
    asker.charge(HEAVY)
    quota: VisitorQuota = request.app.state.visitor_quota
    return SoloOfferReply(
        on=quota.is_on,
        daily=quota.daily,
        daily_by_address=quota.daily_by_address,
        kept=quota.kept,
        variants=_sound_variants(request.app.state.host) if quota.is_on else {},
    )


def _sound_variants(host: Host) -> dict[str, SoloVariantReply]:
    described = {}
    for name, source in host.variants().items():
        try:
            variant = load_variant(source)
        except RaspadError:
            continue  # the admin's own list gives the fault
        powers = [variant.powers[power] for power in variant.players]
        players = [SoloPowerReply(id=power.id, name=power.name, color=power.color) for power in powers]
        described[name] = SoloVariantReply(name=variant.name, players=players)
    return described


@router.post("", status_code=201)
def start_solo(body: VisitorGameRequest, request: Request, asker: Asker) -> SoloGameReply:
    """Play one power against bots, with no deadlines. It gives that seat's link."""
    asker.charge(HEAVY)
    host: Host = request.app.state.host
    claim = visitors.claim_for(request.app.state.visitor_quota, asker.address)
    key = None if body.key is None else RequestKey.of("", body.key, body.model_dump_json().encode())
    made, secret = solo.start(host, body.variant, body.power, body.bot_level, claim, key)
    link = seat_replies.link(made.id, secret)
    return SoloGameReply(id=made.id, name=made.name, token=link.token, link=link.link)
