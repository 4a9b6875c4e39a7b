"""Takes a game on, new or under way."""

import secrets
from collections.abc import Collection
from typing import NamedTuple

from raspad import Game
from raspad.hosting import clock, log, orders, seats
from raspad.hosting.host import Host
from raspad.hosting.hosted_game import HostedGame
from raspad.hosting.links import hashed, new_secret
from raspad.hosting.log import EventKind
from raspad.hosting.records import GameRecord
from raspad.hosting.settings import Settings

ID_BYTES = 8
SALT_BYTES = 16


class NewSeat(NamedTuple):
    powers: tuple[str, ...]
    secret: str | None  # None for a bot


class NewlyHosted(NamedTuple):
    """The only time that these secrets are known."""

    id: str
    name: str
    gm_secret: str
    seats: list[NewSeat]


def add(
    host: Host, game: Game, name: str, settings: Settings, *, bots: Collection[str] = (), imported: bool = False
) -> NewlyHosted:
    """`bots` names the powers whose seats go to bots. An imported game starts paused."""
    bot_powers = {game.variant.player(power) for power in bots}
    gm_secret = new_secret()
    record = GameRecord(
        id=secrets.token_hex(ID_BYTES),
        name=name.strip() or game.variant.name,
        settings=settings,
        gm_hash=hashed(gm_secret),
        salt=secrets.token_hex(SALT_BYTES),
        setup_steps=0 if imported else len(game.history),
    )
    with host.adding(record, game) as hosted:
        orders.take_from(hosted, game)
        new_seats = [_fill_seat(hosted, side, bot_powers) for side in hosted.summary.sides]
        clock.start_afresh(hosted)
        log.write(hosted, EventKind.STARTED, "The game has started.")
        if imported:
            clock.pause(hosted)
    return NewlyHosted(record.id, record.name, gm_secret, new_seats)


def _fill_seat(hosted: HostedGame, side: tuple[str, ...], bot_powers: Collection[str]) -> NewSeat:
    power = side[0]
    if power in bot_powers:
        seats.give_to_bot(hosted, power)
        return NewSeat(side, secret=None)
    return NewSeat(side, seats.give_to_person(hosted, power))
