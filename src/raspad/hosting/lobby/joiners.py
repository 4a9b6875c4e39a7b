"""Admits people by invitation, keeps the lobby, and deals its seats at the start."""

import random
from collections.abc import Sequence
from dataclasses import replace

from raspad import RaspadError
from raspad.game.gm.dealing import deal
from raspad.hosting.game import channel_owners, clock, log, seats
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor, derived_secret, hashed, lobby_mailbox, new_secret
from raspad.hosting.game.log import EventKind
from raspad.hosting.lobby import names, offers
from raspad.hosting.refusals import ConflictError, ForbiddenError, NotFoundError, WrongLinkError
from raspad.hosting.store.tables.seats import InvitationRecord, JoinerRecord, SeatRecord

NAMELESS = "Someone"


def open_seats(hosted: HostedGame) -> list[str]:
    """The seats that the joiners will be dealt."""
    return [side[0] for side in hosted.summary.sides if hosted.seats[side[0]].is_open]


def joiners(hosted: HostedGame) -> list[JoinerRecord]:
    """List the people in the lobby, in the order in which they came."""
    return hosted.repository.seats.joiners(hosted.id)


def replace_invitation(hosted: HostedGame) -> str:
    """Make the game a new invitation, and return its secret. Those who joined by the old one stay."""
    if hosted.settings.offer_absent_seats:
        hosted.require_active()
    else:
        _require_lobby(hosted)
    secret = new_secret()
    hosted.repository.seats.save_invitation(hosted.id, InvitationRecord(None, hashed(secret)))
    log.write(hosted, EventKind.SEAT, "The GM replaced the invitation link.", by_gm=True)
    return secret


def admit(hosted: HostedGame, name: str, wishes: Sequence[str], secret: str) -> None:
    """Add a person to the lobby. The game starts once there is one for each open seat."""
    _require_lobby(hosted)
    names.require_unused(hosted, name)
    hosted.repository.seats.add_joiner(hosted.id, name, hashed(secret), _wished_seats(hosted, wishes))
    log.write(hosted, EventKind.JOINED, f"{names.for_the_log(hosted, name, NAMELESS)} joined.")
    if len(joiners(hosted)) == len(open_seats(hosted)):
        start(hosted, by_gm=False)


def change_wishes(hosted: HostedGame, visitor: Visitor, wishes: Sequence[str]) -> None:
    """Store a joiner's wishes. They are secret, so nothing is logged."""
    joiner = _as_joiner(hosted, visitor)
    hosted.repository.seats.update_joiner(hosted.id, replace(joiner, wishes=_wished_seats(hosted, wishes)))


def leave(hosted: HostedGame, visitor: Visitor) -> None:
    joiner = _as_joiner(hosted, visitor)
    _forget(hosted, joiner)
    log.write(hosted, EventKind.SEAT, f"{names.for_the_log(hosted, joiner.name, NAMELESS)} left the lobby.")


def remove(hosted: HostedGame, number: int) -> None:
    joiner = _numbered(hosted, number)
    _forget(hosted, joiner)
    who = names.for_the_log(hosted, joiner.name, "someone")
    log.write(hosted, EventKind.SEAT, f"The GM removed {who} from the lobby.", by_gm=True)


def _forget(hosted: HostedGame, joiner: JoinerRecord) -> None:
    hosted.repository.seats.delete_joiner(hosted.id, joiner.number)
    hosted.repository.seats.delete_spare_links(hosted.id, lobby_mailbox(joiner.number))


def pin(hosted: HostedGame, number: int, power: str | None) -> None:
    """Promise a joiner this power's seat, or with None leave it to the deal again."""
    joiner = _numbered(hosted, number)
    seat = None if power is None else _open_seat_of(hosted, power)
    if seat == joiner.pinned:
        return
    if seat is not None and any(other.pinned == seat for other in joiners(hosted)):
        raise ConflictError(f"{seats.title(hosted, seat)} is already pinned to someone else")
    hosted.repository.seats.update_joiner(hosted.id, replace(joiner, pinned=seat))
    who = names.for_the_log(hosted, joiner.name, "someone")
    text = f"The GM left the seat of {who} to the deal." if seat is None else f"The GM chose a seat for {who}."
    log.write(hosted, EventKind.SEAT, text, by_gm=True)


def start(hosted: HostedGame, *, by_gm: bool) -> None:
    """Deal the seats. Each joiner's link becomes a seat's, and bots take the rest."""
    _require_lobby(hosted)
    people = {str(joiner.number): joiner for joiner in joiners(hosted)}
    free = open_seats(hosted)
    wishes = {person: joiner.wishes for person, joiner in people.items()}
    pinned = {person: joiner.pinned for person, joiner in people.items() if joiner.pinned is not None}
    dealt = deal(free, wishes, pinned, random.SystemRandom())
    holders = {seat: people[person] for person, seat in dealt.items()}
    for seat in free:
        joiner = holders.get(seat)
        if joiner is None:
            hosted.save_seat(SeatRecord(seat, link_hash=None))
        else:
            hosted.save_seat(SeatRecord(seat, joiner.link_hash, name=joiner.name))
            hosted.repository.seats.move_spare_links(hosted.id, lobby_mailbox(joiner.number), seat)
            hosted.repository.seats.delete_joiner(hosted.id, joiner.number)
    channel_owners.drop_ownerless_channels(hosted)  # only now does every joiner's link belong to a seat
    hosted.repository.seats.close_invitation(hosted.id, None)
    hosted.save_stage(hosted.stage.start())
    clock.start_afresh(hosted)
    log.write(hosted, EventKind.STARTED, seats.announce_start(hosted), by_gm=by_gm)


def _require_lobby(hosted: HostedGame) -> None:
    hosted.require_active()
    if not hosted.stage.in_lobby:
        raise ConflictError("the game has already started")


def _as_joiner(hosted: HostedGame, visitor: Visitor) -> JoinerRecord:
    if visitor.is_player:
        _require_lobby(hosted)
    if visitor.joiner is None:
        refusal = WrongLinkError if visitor == Visitor() else ForbiddenError
        raise refusal("this needs the link that you were given on joining")
    return _numbered(hosted, visitor.joiner)


def _numbered(hosted: HostedGame, number: int) -> JoinerRecord:
    _require_lobby(hosted)
    for joiner in joiners(hosted):
        if joiner.number == number:
            return joiner
    raise NotFoundError("that person is not in the lobby")


def _wished_seats(hosted: HostedGame, powers: Sequence[str]) -> tuple[str, ...]:
    """Turn ranked powers into ranked seats. A seat that is named twice keeps its better rank."""
    return tuple(dict.fromkeys(_open_seat_of(hosted, power) for power in powers))


def _open_seat_of(hosted: HostedGame, power_name: str) -> str:
    power = hosted.variant.player(power_name)
    seat = seats.seat_of(hosted, power)
    if seat is None or not seat.is_open:
        raise RaspadError(f"{power} is not to be had in this game; the open seats are {', '.join(open_seats(hosted))}")
    return seat.power


def join(hosted: HostedGame, invitee: Visitor, name: str, wishes: Sequence[str], key: str | None = None) -> str:
    """Take up an invitation, and return the secret of the person's link. The same `key` and name give the same one."""
    invitation = invitee.invitation
    if invitation is None:
        refusal = WrongLinkError if invitee == Visitor() else ForbiddenError
        raise refusal("this needs an invitation link")
    secret = new_secret() if key is None else derived_secret(key, hosted.record.salt, invitation.link_hash, name)
    if seats.holder_of(hosted, secret) is not None:
        return secret
    if invitation.seat is None and hosted.stage.in_lobby:
        admit(hosted, name, wishes, secret)
    else:
        offers.take(hosted, invitation, name, wishes, secret)
    return secret
