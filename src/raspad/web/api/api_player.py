"""Routes for a seat. The GM may use them for any power, which is logged."""

from fastapi import APIRouter

from raspad.hosting.game import orders
from raspad.web.access import Asker
from raspad.web.api import game_views
from raspad.web.api.game_replies import BriefingReply, OrdersReply, ReadBackReply
from raspad.web.api.orders_access import orders_of
from raspad.web.api.requests import OrdersRequest, ReadyRequest
from raspad.web.rate_limit import LIGHT, cost_of_reading

router = APIRouter(prefix="/api/games/{id}", tags=["players"])


@router.get("/orders/{power}", response_model_exclude_unset=True)
def get_orders(id: str, power: str, asker: Asker) -> OrdersReply:
    """What this power has submitted for the current phase, and what the judge will take it to mean."""
    with orders_of(asker, id, power, write=False) as (hosted, power):
        record = hosted.orders().get(power)
        game = orders.as_seen_by(hosted, power)
    return OrdersReply(
        phase=str(hosted.phase),
        text=record.text if record else "",
        ready=record is not None and record.ready,
        read_back=game_views.read_back(game.situation, power, game.on_file(power)),
    )


@router.put("/orders/{power}", response_model_exclude_unset=True)
def put_orders(id: str, power: str, body: OrdersRequest, asker: Asker) -> ReadBackReply:
    """Replace this power's orders and votes. A reply with `saved` true means that they are on disk."""
    with orders_of(asker, id, power, cost=LIGHT + cost_of_reading(body.text)) as (hosted, power):
        sit = hosted.present().situation  # these orders may bring on the next phase
        receipt = orders.submit(
            hosted,
            power,
            body.phase,
            body.text,
            replaces=body.replaces,
            amend=body.amend,
            by_gm=asker.is_gm,
            ready=body.ready,
        )
    reply = game_views.read_back(sit, power, receipt.read_back)
    reply["saved"] = receipt.saved
    return reply


@router.put("/ready/{power}", status_code=204)
def put_ready(id: str, power: str, body: ReadyRequest, asker: Asker) -> None:
    """The phase is judged early once everyone who is awaited is ready."""
    with asker.seat(id, power) as (hosted, power):
        orders.set_ready(hosted, power, body.phase, body.ready, by_gm=asker.is_gm)


@router.get("/briefing/{power}")
def briefing(id: str, power: str, asker: Asker) -> BriefingReply:
    """Units, DP, caps, build sites and embassies, and what became of this power's last votes."""
    with orders_of(asker, id, power, write=False) as (hosted, power):
        game = orders.as_seen_by(hosted, power, for_briefing=True)
    return game_views.briefing(game, power)
