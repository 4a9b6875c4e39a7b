"""Moved to game.orders.absences."""

from raspad.game.orders.absences import with_players_own

__all__ = ["with_players_own"]
