"""Reads from hosting what a game's Discord server should show."""

from typing import NamedTuple

from raspad.discord.work import Interaction, in_thread
from raspad.hosting import Caller, ForbiddenError, Host, NotFoundError, Venue, Venues
from raspad.model.words import listed


class Seat(NamedTuple):
    id: str  # its first power's
    title: str
    color: str
    is_empty: bool


class Plan(NamedTuple):
    venue: Venue
    seats: tuple[Seat, ...]
    offered: tuple[str, ...]
    joiners: int  # in the lobby, with an account or without
    is_finished: bool
    press_notice: str  # for whoever is about to take a seat; empty if there is none

    @property
    def seating(self) -> object:
        """All that a change in the game can alter in its roles, channels and buttons."""
        venue = self.venue
        return venue.in_lobby, venue.gm, dict(venue.players), venue.joiners, self.joiners, self.offered

    def seat(self, seat_id: str) -> Seat:
        for seat in self.seats:
            if seat.id == seat_id:
                return seat
        raise NotFoundError("this game has no such seat")


def read_plan(host: Host, game_id: str) -> Plan:
    venue = Venues(host).of_game(game_id)
    if venue is None:
        raise NotFoundError("this game has been deleted")
    caller = Caller.of_account(host, venue.gm or "")
    with caller.visit(game_id) as visit:
        state, powers = visit.state(), visit.variant.powers
    seats = tuple(
        Seat(
            id=row.powers[0],
            title=listed(powers[power].name for power in row.powers),
            color=powers[row.powers[0]].color,
            is_empty=row.held_by == "nobody",
        )
        for row in state.table
    )
    is_finished = state.archived or state.outcome is not None
    offered = () if venue.in_lobby or is_finished else tuple(caller.seats_on_offer(game_id))
    return Plan(venue, seats, offered, state.lobby.joined if state.lobby else 0, is_finished, state.press_notice or "")


async def plan_for_member(interaction: Interaction, game_id: str) -> Plan:
    """Read the plan for someone who has pressed a button. Being in the game's server is their invitation."""
    plan = await in_thread(read_plan, interaction.client.host, game_id)
    if interaction.guild_id != plan.venue.server:
        raise ForbiddenError("this works only in the game's own Discord server")
    return plan
