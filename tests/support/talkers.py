"""Bots whose talk and orders a test writes."""

from dataclasses import dataclass

from raspad import Game
from raspad.bots.simulation.faults import Faults
from raspad.bots.simulation.table import Table


def nothing(view):
    return []


@dataclass
class Silent:
    orders: object = nothing


@dataclass
class Scripted:
    talk: object = nothing
    orders: object = nothing


def classic_table(*, counting=False, rounds=2, meters=(), **bots):
    """Seat these bots at a new classic game, among silent ones that hold."""
    game = Game.new("classic")
    faults = {power: Faults.none() for power in game.variant.players if counting}
    return Table(game, dict.fromkeys(game.variant.players, Silent()) | bots, 0, rounds, faults, dict(meters))
