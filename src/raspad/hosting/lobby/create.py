"""Hosting a game, new or under way, and making its links."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from raspad import Game, RaspadError
from raspad.hosting.game import clock, log, orders, seats
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import derived_secret, hashed, new_secret
from raspad.hosting.game.log import EventKind
from raspad.hosting.host import Host
from raspad.hosting.lobby import create, visitors
from raspad.hosting.lobby.visitors import VisitorClaim
from raspad.hosting.server import request_keys
from raspad.hosting.server.request_keys import RequestKey
from raspad.hosting.settings import BotLevel, Settings
from raspad.hosting.stage import Stage
from raspad.hosting.store.tables.games import GameRecord
from raspad.hosting.store.tables.seats import InvitationRecord, NamePolicy, SeatRecord

ID_BYTES = 8
SALT_BYTES = 16


class NewVenue(NamedTuple):
    """Where on Discord a new game is played, and its GM's account."""

    gm_account: str
    server: int
    home: int
    private_orders: bool


@dataclass(frozen=True, slots=True)
class GameRequest:
    """A request to host a game."""

    game: Game
    name: str
    settings: Settings
    bots: Collection[str] = ()  # powers; any one of a side makes its seat a bot's
    imported: bool = False  # it starts paused, and its history since set-up can be taken back
    lobby: bool = False
    names: NamePolicy = NamePolicy.SHOWN
    visitor: VisitorClaim | None = None
    venue: NewVenue | None = None


class NewSeat(NamedTuple):
    powers: tuple[str, ...]
    is_bot: bool
    secret: str | None  # None for a bot, and in a lobby


class NewlyHosted(NamedTuple):
    """A new game with the secrets of its links, which are not stored."""

    id: str
    name: str
    gm_secret: str
    seats: list[NewSeat]
    invite_secret: str | None
    notes: list[str]  # wherever the bots' seats are not simply the powers that were named


class _KeyTakenError(Exception):
    """The same request, sent twice at once, has just made the game."""


def add(host: Host, wanted: GameRequest, key: RequestKey | None = None) -> NewlyHosted:
    """Host a game. If this request's key has been used, nothing is made, and the answer is as it was then."""
    game_id = secrets.token_hex(ID_BYTES)
    if key is None:
        return _create(host, wanted, _lay_out(wanted, game_id, new_secret()))
    with host.repository_reading() as repository:
        earlier = request_keys.earlier_use(repository, key, host.now())
    if earlier is not None:
        return _lay_out(wanted, earlier.game_id, key.seed(earlier.salt))
    salt = secrets.token_hex(SALT_BYTES)
    try:
        return _create(host, wanted, _lay_out(wanted, game_id, key.seed(salt)), key, salt)
    except _KeyTakenError:
        return add(host, wanted, key)


def _lay_out(wanted: GameRequest, game_id: str, seed: str) -> NewlyHosted:
    """Work out the seats and links. They follow from the arguments alone, so a repeated request gets the same."""
    variant = wanted.game.variant
    named = {variant.player(power) for power in wanted.bots}
    new_seats = []
    for side in variant.sides(wanted.game.position.phase):
        is_bot = not named.isdisjoint(side)
        has_link = not is_bot and not wanted.lobby
        new_seats.append(NewSeat(side, is_bot, derived_secret(seed, "seat", side[0]) if has_link else None))
    if wanted.lobby and all(seat.is_bot for seat in new_seats):
        raise RaspadError("a lobby needs a seat that is not a bot's")
    return NewlyHosted(
        id=game_id,
        name=wanted.name.strip() or variant.name,
        gm_secret=derived_secret(seed, "gm"),
        seats=new_seats,
        invite_secret=derived_secret(seed, "invite") if wanted.lobby or wanted.settings.offer_absent_seats else None,
        notes=_notes_on_bots(wanted.game, named),
    )


def _notes_on_bots(game: Game, named: set[str]) -> list[str]:
    """Explain where the bots' seats differ from the powers named. No note tells which side a power will join."""
    variant = game.variant
    sides = variant.sides(game.position.phase)
    notes = []
    for power in variant.players:
        name = variant.powers[power].name
        side = next((side for side in sides if power in side), ())
        if power not in named and not named.isdisjoint(side):
            notes.append(f"A bot plays {name} too, since it shares a seat with a power that was named.")
        elif power in named and not side and power == variant.setup.joiner:
            notes.append(f"{name} has no seat to give to a bot: it joins one side after the first year.")
        elif power in named and not side:
            notes.append(f"{name} has no seat to give to a bot: nobody plays it in this set-up.")
    return notes


def _create(
    host: Host, wanted: GameRequest, made: NewlyHosted, key: RequestKey | None = None, key_salt: str = ""
) -> NewlyHosted:
    record = GameRecord(
        id=made.id,
        name=made.name,
        settings=wanted.settings,
        gm_hash=hashed(made.gm_secret),
        salt=secrets.token_hex(SALT_BYTES),
        stage=Stage(in_lobby=wanted.lobby),
        setup_steps=sum(step.is_setup or not wanted.imported for step in wanted.game.history),
    )
    with host.adding(record, wanted.game) as hosted:
        if key is not None and not request_keys.claim(hosted.repository, key, made.id, key_salt, hosted.now):
            raise _KeyTakenError
        if wanted.visitor is not None:
            visitors.charge(hosted.repository, wanted.visitor, made.id, hosted.now)
        if wanted.names == NamePolicy.HIDDEN:
            hosted.repository.seats.hide_names(made.id)
        if venue := wanted.venue:
            hosted.repository.accounts.add(made.id, record.gm_hash, venue.gm_account)
            hosted.repository.venues.add(made.id, venue.server, venue.home, venue.private_orders)
        orders.take_from(hosted, wanted.game)
        for seat in made.seats:
            hosted.save_seat(_seat_record(seat))
        if made.invite_secret is not None:
            hosted.repository.seats.save_invitation(made.id, InvitationRecord(None, hashed(made.invite_secret)))
        if wanted.lobby:
            log.write(hosted, EventKind.CREATED, "The lobby opened.")
        else:
            _start(hosted, paused=wanted.imported)
    return made


def _seat_record(seat: NewSeat) -> SeatRecord:
    if seat.secret is None:
        return SeatRecord(seat.powers[0], link_hash=None, is_open=not seat.is_bot)
    return SeatRecord(seat.powers[0], hashed(seat.secret))


def _start(hosted: HostedGame, *, paused: bool) -> None:
    clock.start_afresh(hosted)
    log.write(hosted, EventKind.STARTED, seats.announce_start(hosted))
    if paused:
        clock.pause(hosted)


UNHURRIED = Settings(movement_minutes=0, retreat_minutes=0, winter_minutes=0)


def start_solo_game(
    host: Host, variant_name: str, power_name: str, level: BotLevel, claim: VisitorClaim, key: RequestKey | None
) -> tuple[NewlyHosted, str]:
    """Start a visitor's game against bots. Returns it, and the secret of the visitor's seat."""
    source = host.variant_source(variant_name)
    try:
        game = Game.new(source)
    except RaspadError:  # its words would show the server's folders
        raise RaspadError("that variant has faults, which the server's admin can see") from None
    variant = game.variant
    power = variant.player(power_name)
    bots = [other for other in variant.players if other != power]
    name = f"{variant.powers[power].name} against the bots"
    settings = UNHURRIED.model_copy(update={"bot_level": level, "reveal_at_end": True})
    made = create.add(host, GameRequest(game, name, settings, bots=bots, visitor=claim), key)
    (secret,) = (seat.secret for seat in made.seats if seat.secret is not None)
    return made, secret
