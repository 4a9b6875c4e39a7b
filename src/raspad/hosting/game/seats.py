"""Who plays which powers, and what each link allows."""

from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import GM, GM_MAILBOX, Visitor, hashed, lobby_mailbox, new_secret
from raspad.hosting.refusals import ConflictError, ForbiddenError, WrongLinkError
from raspad.hosting.store.tables.seats import SeatRecord

MOST_SPARE_LINKS = 20  # for each seat, and for the GM


def side_of(hosted: HostedGame, power: str) -> tuple[str, ...]:
    """The powers played from the same seat, which is named for the first. Empty if nobody plays this one."""
    for side in hosted.summary.sides:
        if power in side:
            return side
    return ()


def played_side(hosted: HostedGame, power: str) -> tuple[str, ...]:
    side = side_of(hosted, power)
    if not side:
        raise ConflictError(f"nobody plays {power}")
    return side


def seat_of(hosted: HostedGame, power: str) -> SeatRecord | None:
    side = side_of(hosted, power)
    return hosted.seats[side[0]] if side else None


def title(hosted: HostedGame, power: str) -> str:
    """A seat in words, such as `Austria and France`."""
    return " and ".join(hosted.variant.powers[member].name for member in side_of(hosted, power))


def is_bot(hosted: HostedGame, power: str) -> bool:
    seat = seat_of(hosted, power)
    return seat is not None and seat.is_bot


def is_in_exile(hosted: HostedGame, power: str) -> bool:
    """Whether every power of this one's seat has been eliminated (§5.3)."""
    return set(side_of(hosted, power)).isdisjoint(hosted.summary.survivors)


def waited_for(hosted: HostedGame) -> list[str]:
    """The powers that have a choice to make, and a person who is present to make it."""
    return [power for power in hosted.summary.awaited if not is_bot(hosted, power) and not is_absent(hosted, power)]


def is_absent(hosted: HostedGame, power: str) -> bool:
    seat = seat_of(hosted, power)
    return seat is not None and seat.is_absent


def present_people(hosted: HostedGame) -> list[SeatRecord]:
    """The surviving seats whose players are not absent. They decide on a break or an ending."""
    held = [seat for seat in hosted.seats.values() if seat.link_hash is not None and not seat.is_absent]
    return [seat for seat in held if not is_in_exile(hosted, seat.power)]


def identify(hosted: HostedGame, secret: str | None) -> Visitor:
    if secret is None:
        return Visitor()
    visitor = holder_of(hosted, secret)
    if visitor is None:
        farewell = hosted.repository.seats.farewell(hosted.id, hashed(secret))
        raise WrongLinkError(farewell or "this link is not for this game, or was replaced. Ask your GM for a new link")
    return visitor


def holder_of(hosted: HostedGame, secret: str) -> Visitor | None:
    """Find whose link this is. The GM's is found without loading the game, which may be damaged."""
    link_hash = hashed(secret)
    stored = hosted.repository.seats
    if link_hash == hosted.record.gm_hash:
        return Visitor(GM)
    for seat in hosted.seats.values():
        if seat.link_hash == link_hash:
            return Visitor(seat.power, side_of(hosted, seat.power))
    mailbox = stored.spare_link_owner(hosted.id, link_hash)
    if mailbox == GM_MAILBOX:
        return Visitor(GM)
    if mailbox is not None and mailbox in hosted.seats:
        return Visitor(mailbox, side_of(hosted, mailbox))
    for joiner in stored.joiners(hosted.id):
        if joiner.link_hash == link_hash or mailbox == lobby_mailbox(joiner.number):
            return Visitor(joiner=joiner.number)
    invitation = stored.invitation(hosted.id, link_hash)
    return None if invitation is None else Visitor(invitation=invitation)


def player_with(hosted: HostedGame, account: str) -> Visitor:
    """Find an account's seat, or its place in the lobby. Without either it is a spectator, even if it is the GM's."""
    holders = hosted.repository.accounts.holders(hosted.id, account)
    for seat in hosted.seats.values():
        if seat.link_hash in holders:
            return Visitor(seat.power, side_of(hosted, seat.power))
    for joiner in hosted.repository.seats.joiners(hosted.id):
        if joiner.link_hash in holders:
            return Visitor(joiner=joiner.number)
    return Visitor()


def require_member(visitor: Visitor) -> None:
    if visitor.joiner is not None:
        raise ForbiddenError("the game has not started, so this link has no seat yet")
    if visitor.is_spectator:
        raise WrongLinkError("this needs a player's or the GM's link")


def require_gm(visitor: Visitor) -> None:
    require_member(visitor)
    if not visitor.is_gm:
        raise ForbiddenError("this needs the GM's link")


def require_control(visitor: Visitor, power: str) -> None:
    """Refuse anyone but this power's player and the GM."""
    if not visitor.is_gm and power not in visitor.powers:
        raise ForbiddenError(f"you do not play {power}")


def another_link(hosted: HostedGame, mailbox: str) -> str:
    """Make a spare link for a seat or the GM, named by `Visitor.mailbox`. Past the limit, the oldest is revoked."""
    if mailbox != GM_MAILBOX:
        seat = hosted.seats.get(mailbox)
        if seat is None or seat.link_hash is None:
            raise ConflictError(f"no person plays {mailbox}")
    return _add_spare_link(hosted, mailbox)


def another_lobby_link(hosted: HostedGame, joiner: int) -> str:
    """Make a spare link for a joiner. Like the one given on joining, it later opens the seat."""
    return _add_spare_link(hosted, lobby_mailbox(joiner))


def new_link(hosted: HostedGame, visitor: Visitor) -> str:
    """Make the visitor a spare link to the web pages, and return its secret."""
    if visitor.joiner is not None:
        return another_lobby_link(hosted, visitor.joiner)
    if visitor.is_spectator:
        raise ForbiddenError("you do not play in this game")
    return another_link(hosted, visitor.mailbox)


def _add_spare_link(hosted: HostedGame, mailbox: str) -> str:
    secret = new_secret()
    hosted.repository.seats.add_spare_link(hosted.id, mailbox, hashed(secret), keep=MOST_SPARE_LINKS)
    return secret


def announce_start(hosted: HostedGame) -> str:
    """Return the log's words for the start, which name no person."""
    bots = [hosted.variant.powers[power].name for power in hosted.variant.players if is_bot(hosted, power)]
    return f"The game started. Bots play {', '.join(bots)}." if bots else "The game started."
