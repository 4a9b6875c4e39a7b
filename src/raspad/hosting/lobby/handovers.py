"""Gives a seat to a new player or a bot, lets a player resign, and replaces a seat's or the GM's link."""

from dataclasses import replace

from raspad.hosting.game import absence, channel_owners, clock, log, orders, outbox, seats
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import GM_MAILBOX, Visitor, hashed, new_secret
from raspad.hosting.game.log import EventKind
from raspad.hosting.lobby import names
from raspad.hosting.refusals import ConflictError, ForbiddenError
from raspad.hosting.store.tables.seats import SeatRecord
from raspad.model.frozen import FrozenDict


def replace_gm_link(hosted: HostedGame) -> str:
    """Give the GM a new link, revoke the old ones, and return the new secret."""
    secret = new_secret()
    hosted.repository.accounts.follow_new_link(hosted.id, hosted.record.gm_hash, hashed(secret))
    hosted.save_record(replace(hosted.record, gm_hash=hashed(secret)))
    hosted.repository.seats.delete_spare_links(hosted.id, GM_MAILBOX)
    channel_owners.drop_ownerless_channels(hosted)
    if not hosted.stage.damage:  # an event needs the phase, which a damaged game cannot give
        log.write(hosted, EventKind.SEAT, "The admin replaced the GM's link.")
    return secret


def replace_link(hosted: HostedGame, power: str) -> str:
    """Give a player a new link, revoke the old ones, and return the new secret. Nothing else changes."""
    hosted.require_started()
    seat = hosted.seats[seats.played_side(hosted, power)[0]]
    if seat.link_hash is None:
        who = "a bot" if seat.is_bot else "nobody"
        raise ConflictError(f"{who} plays {seats.title(hosted, power)}, so there is no link to replace")
    secret = new_secret()
    hosted.repository.accounts.follow_new_link(hosted.id, seat.link_hash, hashed(secret))
    hosted.save_seat(replace(seat, link_hash=hashed(secret), wants_substitute=False))
    if seat.wants_substitute:  # whoever had the old link could take the seat with that invitation
        hosted.repository.seats.close_invitation(hosted.id, seat.power)
    hosted.repository.seats.delete_spare_links(hosted.id, seat.power)
    channel_owners.drop_ownerless_channels(hosted)
    log.write(hosted, EventKind.SEAT, f"The GM gave the player of {seats.title(hosted, power)} a new link.", by_gm=True)
    return secret


def give_to_person(hosted: HostedGame, power: str, name: str = "") -> str:
    """Hand a seat to a new player, and return its new secret. An exile only gets a new link (§5.3)."""
    seat = hosted.seats[seats.played_side(hosted, power)[0]]
    if name:
        require_replaceable(hosted, power)
    elif seats.is_in_exile(hosted, power) and seat.link_hash is not None:
        return replace_link(hosted, power)
    secret = new_secret()
    welcome(hosted, power, secret, name, by_gm=True)
    return secret


def require_replaceable(hosted: HostedGame, power: str) -> None:
    hosted.require_playing()
    if seats.is_in_exile(hosted, power):
        raise ConflictError(f"{seats.title(hosted, power)} is out of the game, and an exile is not replaced (§5.3)")


def welcome(hosted: HostedGame, power: str, secret: str, name: str, *, by_gm: bool) -> None:
    """Seat a newcomer, and revoke the old links. The newcomer inherits the orders, and has time to change them."""
    hosted.require_started()
    side = seats.played_side(hosted, power)
    program_left = _vacate(hosted, side, "a new player has taken over the seat")
    hosted.repository.seats.close_invitation(hosted.id, side[0])
    hosted.save_seat(SeatRecord(side[0], hashed(secret), name=name))
    for member in side:
        hosted.repository.orders.clear_ready_marks_of_power(hosted.id, member)
    channel_owners.drop_ownerless_channels(hosted)
    if not seats.is_in_exile(hosted, power):  # no deadline waits for an exile (§5.3)
        clock.give_fair_time(hosted)
    newcomer = names.for_the_log(hosted, name, "A new player")
    log.write(hosted, EventKind.SEAT, f"{newcomer} took over {seats.title(hosted, power)}.{program_left}", by_gm=by_gm)
    absence.note_answer(hosted, power)
    hosted.repository.events.save_mark(hosted.id, side[0], 0)  # a newcomer's news begins at their first visit


def give_to_bot(hosted: HostedGame, power: str) -> None:
    """Hand a seat to a bot, which orders afresh, and revoke the old links."""
    hosted.require_started()
    orders.require_unlocked(hosted)
    side = seats.played_side(hosted, power)
    program_left = _vacate(hosted, side, "the GM has given the seat to a bot")
    hosted.repository.seats.close_invitation(hosted.id, side[0])
    hosted.save_seat(SeatRecord(side[0], link_hash=None))
    for member in side:
        hosted.repository.orders.delete_of_power(hosted.id, member)
    channel_owners.drop_ownerless_channels(hosted)
    log.write(hosted, EventKind.SEAT, f"The GM gave {seats.title(hosted, power)} to a bot.{program_left}", by_gm=True)


def own_seat(hosted: HostedGame, player: Visitor) -> SeatRecord:
    if not player.is_player:
        raise ForbiddenError("the GM has no seat to give up")
    hosted.require_playing()
    return hosted.seats[player.name]


def resign(hosted: HostedGame, player: Visitor) -> None:
    """Leave a seat empty, and revoke its links. Its orders for this phase stand, and so does any offer of it."""
    seat = own_seat(hosted, player).power
    program_left = _vacate(hosted, player.powers, "you have resigned")
    hosted.save_seat(SeatRecord(seat, link_hash=None, is_open=True))
    absence.review(hosted)
    channel_owners.drop_ownerless_channels(hosted)
    text = f"The player of {seats.title(hosted, seat)} resigned.{program_left}"
    if not seats.is_in_exile(hosted, seat):
        text += f" Nobody waits for the seat until it has a new player. {absence.what_becomes_of_the_seat(hosted)}"
    log.write(hosted, EventKind.SEAT, text, about=[seat])


def _vacate(hosted: HostedGame, side: tuple[str, ...], why: str) -> str:
    """Tell a seat's last player why they have lost it, and clear their spare links and missed turns.

    If a program played for them, this returns a sentence for the log to add.
    """
    no_longer = f"no longer play {seats.title(hosted, side[0])}, because {why}"
    outbox.say_farewell(hosted, side[0], f"You {no_longer}.")
    hosted.repository.seats.keep_farewell(hosted.id, side[0], f"you {no_longer}")
    hosted.repository.seats.delete_spare_links(hosted.id, side[0])
    record = hosted.record
    missed = FrozenDict({power: turns for power, turns in record.missed.items() if power not in side})
    just_missed = tuple(power for power in record.just_missed if power not in side)
    hosted.save_record(replace(record, missed=missed, just_missed=just_missed))
    return " The last player's program no longer plays it." if hosted.seats[side[0]].program else ""
