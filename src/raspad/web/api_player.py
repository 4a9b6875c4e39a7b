"""Routes for a seat. The GM may use them for any power."""

from fastapi import APIRouter

from raspad.report.layout import as_html
from raspad.web import press, replies, views
from raspad.web.access import HEAVY, Asker
from raspad.web.errors import RefusedError
from raspad.web.replies import Json
from raspad.web.shapes import DrawVote, Message, Orders, Ready, Seen

router = APIRouter(prefix="/api/games/{id}", tags=["players"])


@router.get("/orders/{power}", **replies.of(replies.Stored))
def get_orders(id: str, power: str, asker: Asker) -> Json:
    """What this power has submitted for the current phase."""
    with asker.seat(id, power, write=False) as (table, power):
        row = table.orders().get(power)
        return {"phase": table.summary.phase, "text": row["text"] if row else "", "ready": bool(row and row["ready"])}


@router.put("/orders/{power}", **replies.of(replies.ReadBack))
def put_orders(id: str, power: str, orders: Orders, asker: Asker) -> Json:
    """Replace this power's orders and votes. A reply with `saved` true means that they are on disk."""
    with asker.seat(id, power) as (table, power):
        asker.charge(len(orders.text) / 1000, known=True)
        game = table.game
        back, saved = table.submit(power, orders)
    return {**views.read_back(game, power, back), "saved": saved}


@router.put("/ready/{power}", status_code=204)
def put_ready(id: str, power: str, mark: Ready, asker: Asker) -> None:
    """The phase is judged early once everyone who is awaited is ready."""
    with asker.seat(id, power) as (table, power):
        table.set_ready(power, mark.phase, mark.ready)


@router.get("/briefing/{power}")
def briefing(id: str, power: str, asker: Asker) -> Json:
    """Units, DP, caps, build sites and embassies, and what became of this power's last votes."""
    with asker.seat(id, power, write=False) as (table, power):
        found = table.game.briefing(power)
    document = found.document()
    sections = [section for section in document.sections if section.title != "Order sheet"]
    return {**found.to_dict(), "html": as_html(document._replace(title="", sections=sections))}


@router.put("/draw", status_code=204)
def put_draw(id: str, vote: DrawVote, asker: Asker) -> None:
    """A secret vote. The game is drawn once every surviving person has voted for it."""
    with asker.member(id) as (table, who):
        if who.is_gm:
            raise RefusedError(403, "the GM has no vote, and ends a game directly")
        table.vote_draw(who, vote.draw)


@router.post("/press", status_code=204)
def send_press(id: str, message: Message, asker: Asker) -> None:
    """Write to everyone, or to any set of powers."""
    with asker.member(id, cost=HEAVY) as (table, who):
        press.send(table, who, message)


@router.put("/press/seen", status_code=204)
def mark_press(id: str, mark: Seen, asker: Asker) -> None:
    """Clear the unread marks."""
    with asker.member(id) as (table, who):
        press.mark_read(table, who, mark.seen)
