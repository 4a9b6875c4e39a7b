"""Joins a bot's orders to what an absent player did send."""

from msgspec.structs import replace

from raspad.game.orders.submission import Submission, written_out
from raspad.judge.situation import Situation


def with_players_own(sit: Situation, bots: Submission, players: Submission) -> Submission:
    """The bot's orders, with any votes and lists that the player sent in place of the bot's."""
    merged = replace(bots, carried=players.carried)
    if not players.lines and not players.lists:
        return merged
    unit_orders = [line for line in bots.lines if not line.points]
    lines = (*unit_orders, *players.lines) if players.lines else bots.lines
    return written_out(sit, replace(merged, lines=lines, lists=players.lists or bots.lists))
