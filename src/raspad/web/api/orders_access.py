"""Opens one power's unjudged orders. Every route that reads or changes them comes through here."""

from collections.abc import Iterator
from contextlib import contextmanager

from raspad.hosting.game import gm_access
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.server import receipts
from raspad.web.access import Access
from raspad.web.rate_limit import LIGHT


@contextmanager
def orders_of(
    asker: Access, game_id: str, power_name: str, *, write: bool = True, cost: int = LIGHT
) -> Iterator[tuple[HostedGame, str]]:
    """Like `Access.seat`, but the GM's look is logged first, and stays logged: a refusal can tell a secret too."""
    with asker.seat(game_id, power_name, write=False, cost=cost) as (hosted, power):
        asker.stop_charging()
        if write:  # this refusal depends on no order, so it is no look
            hosted.require_started()
    if asker.is_gm:
        with receipts.recording(None), asker.gm(game_id) as hosted:
            gm_access.log_look_at_orders(hosted, power)
    with asker.seat(game_id, power, write=write) as opened:
        yield opened
