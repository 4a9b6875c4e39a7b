"""Raspad: a judge and game host for Dissolution and classic Diplomacy."""

from raspad.advice.questions import Question
from raspad.advice.readback import ReadBack
from raspad.game import Game
from raspad.model.errors import (
    GameFileError,
    GameOverError,
    PositionError,
    RaspadError,
    TooLargeError,
    UnseenQuestionsError,
    VariantError,
)
from raspad.model.orders import Build, Convoy, Disband, Hold, Move, Order, Retreat, StandBy, Support, Waive
from raspad.model.position import Position
from raspad.model.vote import Vote
from raspad.report.report import Report

__version__ = "0.1.0"
__all__ = [
    "Build",
    "Convoy",
    "Disband",
    "Game",
    "GameFileError",
    "GameOverError",
    "Hold",
    "Move",
    "Order",
    "Position",
    "PositionError",
    "Question",
    "RaspadError",
    "ReadBack",
    "Report",
    "Retreat",
    "StandBy",
    "Support",
    "TooLargeError",
    "UnseenQuestionsError",
    "VariantError",
    "Vote",
    "Waive",
]
