"""What a player should know of an order that stands, though not quite as it was written."""

from raspad.model.lines import Fault
from raspad.model.orders import Move, Order

ROUTE_IGNORED = "the written route is ignored: any chain of fleets that is ordered to convoy it will serve"


def notes_on(written: Order, verdict: Order | Fault) -> tuple[str, ...]:
    """Compares an order as written with what the judge made of it, so that no rule need be known here."""
    if isinstance(written, Move) and isinstance(verdict, Move) and written.path and not verdict.path:
        return (ROUTE_IGNORED,)
    return ()
