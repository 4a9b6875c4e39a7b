"""Casts an agent's votes on breaks and endings, which need everyone who is present."""

from raspad.bots import endings
from raspad.judge.situation import Situation
from raspad.remote.client import SeatClient
from raspad.remote.shapes import State


def follow_breaks(client: SeatClient, state: State) -> None:
    """Agree to start or end a break once only programs have yet to."""
    breaks, own = state.breaks, state.own_seat.powers[0]
    if breaks is None or own not in breaks.deciders:
        return
    programs = {seat.powers[0] for seat in state.table if seat.by_program}
    agreed = [each.until for each in breaks.requests if own in each.awaited and programs.issuperset(each.awaited)]
    is_on = state.pause is not None and state.pause.reason == "break"
    resting = set(breaks.deciders) - set(breaks.play_on)
    if agreed:
        client.ask_for_break(max(agreed))
    elif is_on and breaks.play_on and own in resting and resting <= programs:
        client.ask_for_break(None)


def vote_on_endings(client: SeatClient, state: State, sit: Situation) -> str | None:
    """Vote for the best proposed ending that a bot would accept, or for none. Returns the vote in words, if new."""
    offered, side = client.endings(), state.own_seat.powers
    if state.you is None or side[0] not in offered.voters:
        return None
    proposed = [each.concede_to for each in offered.endings if each.proposal and not each.refusal]
    wins = [winner for winner in proposed if winner in side]
    losses = [winner for winner in proposed if winner and endings.is_clearly_winning(sit, winner)]
    draw = not wins and None in proposed and _accepts_draw(sit, side[0])
    concede_to = None if draw else next(iter(wins + losses), None)
    if (draw, concede_to) == (state.you.draw, state.you.concedes_to):
        return None
    client.vote_on_ending(draw=draw, concede_to=concede_to)
    if concede_to:
        return f"voted for a concession to {concede_to}"
    return "voted for a draw" if draw else "withdrew its vote on an ending"


def _accepts_draw(sit: Situation, power: str) -> bool:
    return sit.phase.year >= endings.first_year_for_a_draw(sit.variant) and not endings.is_well_ahead(sit, power)
