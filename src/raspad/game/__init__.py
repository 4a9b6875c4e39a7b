"""A game, with its history, submissions, edits, set-up, record and storage."""

from raspad.game.game import Game, StrPath
from raspad.game.orders.submission import Orders

__all__ = ["Game", "Orders", "StrPath"]
