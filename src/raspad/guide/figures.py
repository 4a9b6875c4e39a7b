"""The guide's worked examples. Each is one phase, which the judge plays whenever it is shown."""

from functools import cache
from typing import Any

import msgspec

from raspad.game.game import Game
from raspad.guide.topics import HOME
from raspad.model.board import province_of
from raspad.report.schema import Row

ByPower = dict[str, list[str]]


class Figure(msgspec.Struct, frozen=True, eq=False, forbid_unknown_fields=True):
    """One worked example. figures.toml says what each key means."""

    id: str
    caption: str
    frame: list[str]
    orders: list[str]
    expect: list[str]
    variant: str = "dissolution"
    phase: str = ""
    remove: list[str] = []
    add: ByPower = {}
    centers: ByPower = {}
    embassies: ByPower = {}
    favor_map: bool = False


@cache
def all_figures() -> dict[str, Figure]:
    listed = msgspec.toml.decode((HOME / "figures.toml").read_bytes(), type=dict[str, list[Figure]])
    return {figure.id: figure for figure in listed["figures"]}


def set_up(figure: Figure) -> Game:
    """Start a game at the opening position, with the figure's changes."""
    position: dict[str, Any] = dict(Game.new(figure.variant).position.to_dict())
    position["phase"] = figure.phase or position["phase"]
    cleared = {*figure.remove, *(_province(unit) for units in figure.add.values() for unit in units)}
    for units in position["units"].values():
        units[:] = [unit for unit in units if _province(unit) not in cleared]
    for power, units in figure.add.items():
        position["units"].setdefault(power, []).extend(units)
    for power, centers in figure.centers.items():
        position["centers"][power].extend(centers)
    for power, spaces in figure.embassies.items():
        by_slice = {space[0]: space for space in (*position["embassies"][power], *spaces)}
        position["embassies"][power] = list(by_slice.values())
    checked = Game.new(figure.variant, position)
    return Game.trial(checked.variant, checked.position)


def _province(unit: str) -> str:
    return province_of(unit.split()[1])


@cache
def played(figure: Figure) -> Game:
    """Return the game after the figure's phase. It is shared, so change only a copy."""
    game = set_up(figure)
    by_power: ByPower = {}
    for line in figure.orders:
        power, _, order = line.partition(" ")
        by_power.setdefault(power, []).append(order)
    for power, orders in by_power.items():
        game.submit(orders, power)
    game.judge()
    return game


def rows_shown(figure: Figure) -> list[Row]:
    """List the report's rows, less the units that held undisturbed and the neutrals outside the frame."""
    game = played(figure)
    rows = []
    for row in game.report().data["orders"]:
        is_idle = row["type"] == "hold" and not (row["dislodged"] or row["disabled"])
        if not is_idle and (row["at"] in figure.frame or row["power"] in game.variant.players):
            rows.append(row)
    return rows


def orders_of(figure: Figure) -> list[tuple[str, str, str]]:
    """List each order or vote of a figure, with who gave it and what the judge said of it."""
    game = played(figure)
    name_of = {id_: power.name for id_, power in game.variant.powers.items()}
    rows = []
    for vote in game.votes():
        fate = vote["why"] if vote["fate"] == "void" else f"The vote {vote['fate']}"
        rows.append((name_of[vote["power"]], f"{vote['points']}: {vote['order']}", fate))
    rows += [(name_of.get(row["power"], "Minor"), row["order"], row["why"]) for row in rows_shown(figure)]
    return rows
