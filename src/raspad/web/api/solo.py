"""Routes by which any visitor starts a game against bots, if the admin allows it."""

from fastapi import Request
from pydantic import Field

from raspad.hosting import (
    DEFAULT_BOT_LEVEL,
    BotLevel,
    Host,
    RequestKey,
    VisitorQuota,
    claim_for,
    offer_variants,
    start_solo_game,
)
from raspad.web.access import Asker
from raspad.web.api.seats import LinkReply, link_reply
from raspad.web.api.shapes import ApiModel, Name, SecretKey
from raspad.web.rate_limit import HEAVY
from raspad.web.routers import api_router

router = api_router("visitors", "/api/solo")


class VisitorGameRequest(ApiModel):
    variant: Name = "dissolution"
    power: Name
    bot_level: BotLevel = DEFAULT_BOT_LEVEL
    key: SecretKey | None = Field(default=None, description="Random and secret. A retry with it gets the same game")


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
        variants=playable_variants(asker.host) if quota.is_on else {},
    )


def playable_variants(host: Host) -> dict[str, SoloVariantReply]:
    described = {}
    for name, (variant, title, _) in offer_variants(host).sound.items():
        powers = [variant.powers[power] for power in variant.players]
        players = [SoloPowerReply(id=power.id, name=power.name, color=power.color) for power in powers]
        described[name] = SoloVariantReply(name=title, players=players)
    return described


@router.post("", status_code=201)
def start_solo(body: VisitorGameRequest, request: Request, asker: Asker) -> SoloGameReply:
    """Play one power against bots, with no deadlines. It gives that seat's link."""
    asker.charge(HEAVY)
    claim = claim_for(request.app.state.visitor_quota, asker.address)
    key = None if body.key is None else RequestKey.of("", body.key, body.model_dump_json().encode())
    made, secret = start_solo_game(asker.host, body.variant, body.power, body.bot_level, claim, key)
    link = link_reply(made.id, secret)
    return SoloGameReply(id=made.id, name=made.name, token=link.token, link=link.link)
