"""Describes a unit: what it can do, and for a neutral one, who may vote for its order."""

from collections.abc import Iterator

from raspad.advice.facts.shapes import Fact, FactCard, players_named
from raspad.judge.choices.listing import cached_choices
from raspad.judge.favor.retaliation import is_trespassing
from raspad.judge.phases.retreats import retreat_options
from raspad.judge.situation import Situation
from raspad.judge.votes.budget import Budget
from raspad.judge.votes.counting import neutral_orders
from raspad.judge.votes.restrictions import deceived_power
from raspad.model.orders import Move
from raspad.model.units import WING, Unit
from raspad.notation.canonical.spell import spell


def unit_card(sit: Situation, unit: Unit, reader: str | None) -> FactCard:
    facts = [*_votes(sit, unit, reader), *_abilities(sit, unit), *_dangers(sit, unit)]
    return FactCard(_title(sit, unit), facts, f"{unit.side} {unit.label}")


def dislodged_card(sit: Situation, unit: Unit) -> FactCard:
    options = tuple(retreat_options(sit, unit.province))
    words = "It must disband, or retreat to" if options else "It has no retreat, and must disband"
    return FactCard(_title(sit, unit), [Fact("Dislodged", words, options)], f"{unit.side} {unit.label}")


def _title(sit: Situation, unit: Unit) -> str:
    return f"{unit.label}: {unit.kind.noun} of {sit.variant.power(unit.power).name}"


def _abilities(sit: Situation, unit: Unit) -> Iterator[Fact]:
    choices = cached_choices(sit)
    steps = tuple(order.to for order, _ in choices.steps(unit) if isinstance(order, Move))
    if unit.stationary:
        words = "It never moves or retreats, but can hold or support"
        yield Fact("Sorties", f"{words}, or sortie against" if steps else words, steps, "§3.7")
    else:
        yield Fact("Moves", "It can hold, or move or support into" if steps else "It can only hold", steps)
    if unit.kind == WING:
        yield Fact("Convoys", "It can carry an army over land or sea, and link with any other wing", rule="§3.3")
    elif unit.province in sit.network.shores:
        yield Fact("Convoys", "It can carry an army, alone or in a chain")
    elif choices.voyages(unit) and not unit.stationary:
        yield Fact("Convoys", "It could also be carried, if the units on the way are so ordered")


def _dangers(sit: Situation, unit: Unit) -> Iterator[Fact]:
    if unit.invulnerable:
        words = "It is never dislodged. An attack that beats it voids its support or convoy"
        if sit.variant.powers[unit.power].slice:
            yield Fact("Disabling", f"{words}, and a player who makes that attack is kicked", rule="§11.6.1")
        else:
            yield Fact("Disabling", words, rule="§3.9")
    if is_trespassing(sit, unit):
        host = sit.variant.territory[unit.province].called
        yield Fact("Retaliation", f"Its power has no Favor with {host}, so it is destroyed if it stays", rule="§11.4.2")


def _votes(sit: Situation, unit: Unit, reader: str | None) -> Iterator[Fact]:
    if not unit.neutral or sit.variant.dp is None:
        return
    room = {power: Budget(sit, power).room_for(unit) for power in sit.variant.players if sit.is_played(power)}
    rule = "§11.4.1" if unit.nuclear and sit.variant.favor_map else "§5.1"
    yield Fact("Votes", _voters(sit, room, reader), rule=rule)
    default = neutral_orders(sit, []).get(unit.province)
    yield Fact("With no votes", spell(default, sit.position, sit.board) if default else "It holds")
    if deceived := deceived_power(sit, Move(unit.province, unit.province)):  # only an attack's target matters
        name = sit.variant.power(deceived).name
        yield Fact("Deception", f"A player whose own unit joins an attack on {name} has no vote on it", rule="§9.1")


def _voters(sit: Situation, room: dict[str, int], reader: str | None) -> str:
    without = [power for power, points in room.items() if not points]
    if len(without) == len(room):
        return "Nobody may vote for its order"
    words = "Every player may vote for its order"
    if without:
        words += f", except {players_named(sit, without)}"
    if reader and room.get(reader):
        words += f". You can put up to {room[reader]} DP on it in a turn"
    return words
