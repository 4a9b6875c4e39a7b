"""A game, with its history, submissions, edits, set-up, record and storage."""

from raspad.game.game import Game, Orders, StrPath

__all__ = ["Game", "Orders", "StrPath"]
