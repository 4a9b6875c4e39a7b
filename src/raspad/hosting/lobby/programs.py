"""Marks a seat as played by a program. It is still its player's seat, with a link, and not one of the server's bots."""

from dataclasses import replace

from raspad.hosting.game import log, seats
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.game.log import EventKind
from raspad.hosting.lobby import names
from raspad.hosting.refusals import ForbiddenError
from raspad.hosting.store.tables.seats import NamePolicy


def declare(hosted: HostedGame, player: Visitor, program: str | None) -> None:
    """Tell the table that this program plays the seat or, with None, that its player does. A repeat does nothing."""
    if not player.is_player:
        raise ForbiddenError("the GM has no seat for a program to play")
    hosted.require_started()
    seat = hosted.seats[player.name]
    if program == seat.program:
        return
    hosted.save_seat(replace(seat, program=program))
    title = seats.title(hosted, seat.power)
    if program is None:
        text = f"A program no longer plays {title}. Its player is playing again."
    elif is_name_public(hosted):
        text = f"A program now plays {title}: “{program}”."
    elif seat.program is None:
        text = f"A program now plays {title}."
    else:
        return
    log.write(hosted, EventKind.SEAT, text, about=[seat.power])


def is_name_public(hosted: HostedGame) -> bool:
    """Whether everyone sees a program's name. It could give a hidden player away, or carry a message without press."""
    return hosted.settings.press and names.policy(hosted) == NamePolicy.SHOWN
