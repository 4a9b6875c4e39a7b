"""Ends a game by agreement: the secret votes for a draw or a concession, and the public proposals.

A vote stands until it is withdrawn. Votes are counted when one is cast and when a phase falls due, and at no other
time. So a seat that changes hands neither wipes them nor ends the game, and no forecast depends on one.
"""

from dataclasses import replace

from raspad import RaspadError
from raspad.hosting.game import clock, ending_rules, log, seats
from raspad.hosting.game.ending_rules import DRAW, Ending
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.game.log import EventKind
from raspad.hosting.refusals import ConflictError, ForbiddenError
from raspad.hosting.store.tables.ending_proposals import EndingProposal
from raspad.hosting.store.tables.seats import SeatRecord

WARNING_DAYS = 3  # from a proposal until an ending that the absent must be warned of
SECONDS_IN_A_DAY = 24 * 60 * 60


def ending_named(hosted: HostedGame, concede_to: str | None) -> Ending:
    """Give the concession to the power with this name, or a draw if there is no name."""
    if concede_to is None:
        return DRAW
    winner = hosted.variant.player(concede_to)
    if winner not in hosted.summary.survivors:
        raise RaspadError(f"{hosted.variant.powers[winner].name} is out of the game, so it cannot be conceded to")
    return Ending(winner)


def in_words(hosted: HostedGame, ending: Ending) -> str:
    return "a draw" if ending.winner is None else f"a concession to {hosted.variant.powers[ending.winner].name}"


def _seat_with_a_say(hosted: HostedGame, visitor: Visitor) -> SeatRecord:
    if visitor.is_gm:
        raise ForbiddenError("the GM has no vote, and ends a game directly")
    hosted.require_playing()
    if seats.is_in_exile(hosted, visitor.name):  # §5.3
        raise ForbiddenError("an eliminated player has no say in how the game ends")
    return hosted.seats[visitor.name]


# The secret votes


def vote(hosted: HostedGame, voter: Visitor, ending: Ending | None) -> None:
    """Store a seat's one vote. None withdraws it."""
    _save_vote(hosted, _seat_with_a_say(hosted, voter), ending)


def _save_vote(hosted: HostedGame, seat: SeatRecord, ending: Ending | None) -> None:
    hosted.save_seat(replace(seat, wants_draw=ending == DRAW, concedes_to=ending.winner if ending else None))


def _vote_of(seat: SeatRecord) -> Ending | None:
    return Ending(seat.concedes_to) if seat.wants_draw or seat.concedes_to else None


def for_a_draw(hosted: HostedGame) -> list[str]:
    """List the seats that have voted for a draw."""
    return [seat.power for seat in hosted.seats.values() if seat.wants_draw]


def concessions(hosted: HostedGame) -> dict[str, str]:
    """Give the power that each seat has voted to concede to."""
    return {seat.power: seat.concedes_to for seat in hosted.seats.values() if seat.concedes_to}


def agreed(hosted: HostedGame) -> Ending | None:
    """Count the votes. Returns the ending that everyone present has voted for, if nothing stands in its way."""
    votes = {_vote_of(seat) for seat in seats.present_people(hosted)}
    ending = votes.pop() if len(votes) == 1 else None
    if ending is None or not clock.has_clock(hosted) or ending_rules.refusal(hosted, ending):
        return None
    if ending_rules.to_be_warned(hosted, ending):
        proposal = standing_proposals(hosted).get(ending)
        if proposal is None or hosted.now < warning_ends(proposal):
            return None
    return ending


def clear(hosted: HostedGame) -> None:
    """Drop every vote and proposal, because the position that they were made in is gone."""
    for seat in [seat for seat in hosted.seats.values() if _vote_of(seat)]:
        _save_vote(hosted, seat, None)
    hosted.repository.ending_proposals.delete_all(hosted.id)


# The public proposals


def propose(hosted: HostedGame, proposer: Visitor, ending: Ending) -> None:
    """Tell the table that a seat proposes an ending. It is no vote, and says nothing of one."""
    seat = _seat_with_a_say(hosted, proposer)
    if seat.is_absent:
        raise ConflictError("you are counted absent; give an order first, and then you can propose an ending")
    if why := ending_rules.refusal(hosted, ending):
        raise ConflictError(why)
    standing = standing_proposals(hosted)
    if ending in standing:
        raise ConflictError(f"{seats.title(hosted, standing[ending].seat)} has already proposed that")
    if has_proposed_in_this_phase(hosted, seat.power):
        raise ConflictError("you can propose only one ending in each phase")
    proposal = EndingProposal(ending.winner, seat.power, hosted.phase, hosted.now)
    hosted.repository.ending_proposals.save(hosted.id, proposal)
    text = f"The player of {seats.title(hosted, seat.power)} proposes {in_words(hosted, ending)}."
    if ending_rules.to_be_warned(hosted, ending):
        text += f" Absent players have {WARNING_DAYS} days to give an order, or it can be agreed without them."
    elif ending_rules.absent_people(hosted):
        text += " Absent players have no say in it until they give an order."
    log.write(hosted, EventKind.PROPOSED, text, about=[each.power for each in ending_rules.absent_people(hosted)])


def standing_proposals(hosted: HostedGame) -> dict[Ending, EndingProposal]:
    """Give the proposals of this game year and the last. An older one has lapsed, and can be made again."""
    proposals = hosted.repository.ending_proposals.of_game(hosted.id)
    return {Ending(each.winner): each for each in proposals if each.phase.year >= hosted.phase.year - 1}


def has_proposed_in_this_phase(hosted: HostedGame, seat: str) -> bool:
    return any(each.seat == seat and each.phase == hosted.phase for each in standing_proposals(hosted).values())


def warning_ends(proposal: EndingProposal) -> float:
    return proposal.at + WARNING_DAYS * SECONDS_IN_A_DAY
