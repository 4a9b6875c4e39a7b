"""Logs the GM's access to what the seats have sent. Any GM may also be playing, so the table is always told.

A line says what the GM asked for, never what was found, so no line depends on a secret.
"""

from raspad.hosting.game import log, seats
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.log import EventKind
from raspad.hosting.store.tables.orders import OrdersRecord


def log_look_at_all_orders(hosted: HostedGame) -> None:
    _log(hosted, EventKind.LOOKED, "The GM looked at everyone's orders and votes.")


def log_preview(hosted: HostedGame) -> None:
    _log(hosted, EventKind.LOOKED, "The GM previewed the result, which shows everyone's orders.")


def log_export(hosted: HostedGame) -> None:
    _log(hosted, EventKind.LOOKED, "The GM exported the game, with everyone's orders and votes.")


def log_look_at_orders(hosted: HostedGame, power: str) -> None:
    if not hosted.stage.in_lobby:  # where there are no orders to see
        _log(hosted, EventKind.LOOKED, f"The GM looked at {_whose(hosted, power)} orders.")


def log_look_at_past_votes(hosted: HostedGame, power: str) -> None:
    if not hosted.stage.revealed:
        _log(hosted, EventKind.LOOKED, f"The GM looked at {_whose(hosted, power)} receipts for a past phase.")


def log_ready_mark(hosted: HostedGame, power: str, ready: bool) -> None:
    done = "set" if ready else "cleared"
    _log(hosted, EventKind.ORDERS_ENTERED, f"The GM {done} {_whose(hosted, power)} Ready mark.")


def log_orders_entered(hosted: HostedGame, power: str, earlier: OrdersRecord | None) -> None:
    """Log that the GM entered this power's orders, and tell its player. `earlier` is what was on file before.

    The page saves after every tap, so the player is told again only if they have saved or pressed Ready since.
    """
    is_news = _log(hosted, EventKind.ORDERS_ENTERED, f"The GM entered {_whose(hosted, power)} orders.")
    seat = seats.seat_of(hosted, power)
    if seat and not seat.is_bot and (is_news or (earlier and not earlier.by_gm)):
        name, title = hosted.variant.powers[power].name, hosted.variant.title(hosted.phase)
        hosted.gm_messages.append((power, f"I have entered {name}'s orders for {title}. Please check them."))


def _whose(hosted: HostedGame, power: str) -> str:
    """Name a power for the log. An exile is not named, since it can only have voted."""
    return f"{hosted.variant.powers[power].name}'s" if power in hosted.summary.survivors else "an exile's"


def _log(hosted: HostedGame, kind: EventKind, text: str) -> bool:
    """Write the line unless the log has just said the same. Returns whether it was written."""
    if log.has_just_said(hosted, text):
        return False
    log.write(hosted, kind, text, by_gm=True)
    return True
