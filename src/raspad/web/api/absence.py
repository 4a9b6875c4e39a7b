"""Routes by which a player leaves a seat, or comes back to it."""

from raspad.web.access import Asker
from raspad.web.api.seats import LinkReply, link_reply
from raspad.web.rate_limit import HEAVY
from raspad.web.routers import api_router

router = api_router("seats", "/api/games/{id}")


@router.post("/resign", status_code=204)
def resign(id: str, asker: Asker) -> None:
    """Give up your seat for good. Your links stop working, and nobody waits for the seat."""
    with asker.as_member(id) as member:
        member.resign()


@router.post("/substitute")
def ask_for_substitute(id: str, asker: Asker) -> LinkReply:
    """An invitation to your seat, to pass on. You play on until someone joins with it."""
    with asker.paying(HEAVY).as_member(id) as member:
        return link_reply(id, member.ask_for_substitute())


@router.delete("/substitute", status_code=204)
def keep_seat(id: str, asker: Asker) -> None:
    """Stop asking for a substitute. Your invitation can no longer be taken up."""
    with asker.as_member(id) as member:
        member.keep_seat()


@router.post("/return", status_code=204)
def come_back(id: str, asker: Asker) -> None:
    """End your absence, and resume a game that paused because nobody answered. Any order does the same."""
    with asker.as_member(id) as member:
        member.come_back()
