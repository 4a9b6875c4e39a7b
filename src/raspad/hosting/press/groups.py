"""Decides who may talk outside the game's own press, where people see each other's names."""

from collections.abc import Sequence

from raspad import RaspadError
from raspad.hosting.game import seats
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.press import messages
from raspad.hosting.refusals import ForbiddenError
from raspad.hosting.store.tables.seats import NamePolicy


def group_with(hosted: HostedGame, player: Visitor, powers: Sequence[str]) -> list[str]:
    """List the player's seat and those of the named powers, in order. Refuse if they may not talk face to face now."""
    hosted.require_started()
    if reason := messages.why_closed(hosted):
        raise ForbiddenError(reason)
    if hosted.repository.seats.name_policy(hosted.id) == NamePolicy.HIDDEN and not hosted.is_over:
        raise ForbiddenError("the players' names are hidden in this game, so you can talk only through its press")
    group = {player.name, *(seats.played_side(hosted, hosted.variant.player(name))[0] for name in powers)}
    if len(group) == 1:
        raise RaspadError("name at least one other player's power")
    return sorted(group)
