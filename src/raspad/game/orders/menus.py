"""Builds the menus from which a power picks its orders and votes, with the places to tap for each choice."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NotRequired

from typing_extensions import TypedDict

from raspad.game.orders.order_values import OrderValue, value_of
from raspad.game.orders.sheet import Slot, SlotKind
from raspad.judge import choices
from raspad.judge.lists.ahead import check_ahead
from raspad.judge.phases.builds import builds_possible, disbands_owed
from raspad.judge.situation import Situation
from raspad.model.board import province_of
from raspad.model.favor_map import Space
from raspad.model.lines import Fault, Line
from raspad.model.orders import Build, Convoy, Disband, Hold, Move, Order, Retreat, Support
from raspad.model.phase import PhaseKind
from raspad.model.position import Position
from raspad.model.units import ARMY, FLEET, WING, Unit, UnitKind
from raspad.model.variant import Variant
from raspad.notation.canonical.spell import spell
from raspad.notation.canonical.write import ordered_unit, write_line

MENUS_CACHED = 32
MOVE, BY_CONVOY = "Move", "Go by convoy"
_VERBS = {Hold: "Hold", Support: "Support", Convoy: "Convoy", Retreat: "Retreat", Disband: "Disband"}


class ConvoyLink(TypedDict):
    """An order that one of the power's own units must have, to carry a convoyed move."""

    slot: str
    value: OrderValue
    text: str
    words: str


class Choice(TypedDict):
    value: OrderValue
    text: str
    words: str
    verbs: list[str]  # the buttons that it is found under
    taps: list[str]  # the places to tap for it, in order
    aim: str  # where the unit means to end up
    is_far: NotRequired[bool]  # it rests on a far-fetched convoy
    links: NotRequired[list[ConvoyLink]]


class MenuHeading(TypedDict):
    slot: str
    kind: SlotKind
    at: str
    title: str
    is_adjustment: bool


class Menu(MenuHeading):
    """The choices for one slot of a power's sheet."""

    choices: list[Choice]


def _taps_of(order: Order) -> list[str]:
    """List the places to tap for an order, after its unit."""
    match order:
        case Move() | Retreat():
            return [province_of(order.to)]
        case Support() | Convoy():
            return [order.origin, order.target]
    return []


def aim_of(order: Order) -> str:
    return order.target if isinstance(order, Move) else province_of(order.at)


def _title_of(sit: Situation, at: str) -> str:
    """Name the unit or embassy at a place."""
    if isinstance(at, Space):
        return f"Embassy with {sit.variant.by_slice[at.slice].called}, Favor {at.favor}"
    unit = ordered_unit(sit.position, at)
    return f"{unit.kind.noun.capitalize()} in {sit.board.name(at)}" if unit else sit.board.name(at)


def words_of(sit: Situation, order: Order) -> str:
    words = spell(order, sit.position, sit.board)
    if isinstance(order, Move) and isinstance(order.at, Space):
        return f"{words}, for Favor {Space(order.to).favor}"
    return words


def adjustments_due(sit: Situation, power: str) -> int:
    """Count the builds that a power can make now, or the disbands that it owes."""
    if not sit.phase.is_winter:
        return 0
    return builds_possible(sit, power) or disbands_owed(sit, power)


def order_menus(sit: Situation, power: str) -> list[Menu]:
    """List the menus of a power's own units, and of its ranked lists for retreats and Winter."""
    relevant = choices.order_choices(sit, power, relevant=True)
    menus = [
        _whole_menu(sit, power, SlotKind.ORDER, orders, relevant[subject])
        for subject, orders in _choices_with_a_slot(sit, power).items()
    ]
    if sit.phase.is_winter or sit.position.outcome or not sit.is_played(power):
        return menus
    return [*menus, *_retreats_ahead(sit, power), *_winter_ahead(sit, power)]


def order_headings(sit: Situation, power: str) -> list[MenuHeading]:
    """List the slots for this phase's orders, without the choices, which take far longer to put in words."""
    return [_heading(sit, SlotKind.ORDER, orders[0]) for orders in _choices_with_a_slot(sit, power).values()]


def _choices_with_a_slot(sit: Situation, power: str) -> dict[str, Sequence[Order]]:
    return {subject: orders for subject, orders in choices.order_choices(sit, power).items() if orders and orders[0].at}


@lru_cache(maxsize=MENUS_CACHED)
def vote_menus(variant: Variant, position: Position, power: str) -> Sequence[Menu]:
    """List a menu for each unit that the power can vote on. Far-fetched convoys, which are thousands, are left out."""
    sit = Situation(variant, position)
    votes = choices.vote_choices(sit, power, relevant=True).values()
    return [_menu(sit, power, SlotKind.VOTE, list(orders)) for orders in votes]


def vote_menus_at(sit: Situation, power: str, at: str) -> list[Menu]:
    """Give the whole menu of the unit at a place, if the power can vote on it."""
    every, relevant = choices.vote_choices(sit, power), choices.vote_choices(sit, power, relevant=True)
    labels = [unit.label for unit in choices.votable_units(sit, power) if unit.province == at]
    return [_whole_menu(sit, power, SlotKind.VOTE, every[label], relevant[label]) for label in labels]


def _whole_menu(sit: Situation, power: str, kind: SlotKind, orders: Sequence[Order], relevant: Sequence[Order]) -> Menu:
    orders = list(orders)  # or each pass would make them again
    menu, near = _menu(sit, power, kind, orders), set(relevant)
    for order, choice in zip(orders, menu["choices"], strict=True):
        if order not in near:
            choice["is_far"] = True
    return menu


def _menu(sit: Situation, power: str, kind: SlotKind, orders: Sequence[Order]) -> Menu:
    overland = {order.target for order in orders if isinstance(order, Move) and not order.asks_for_convoy}
    listed = [_choice(sit, power, kind, order, overland) for order in orders]
    return {**_heading(sit, kind, orders[0]), "choices": listed}


def _heading(sit: Situation, kind: SlotKind, any_choice: Order) -> MenuHeading:
    at = province_of(any_choice.at)
    title = _title_of(sit, at)
    if kind == SlotKind.VOTE and (unit := sit.units[at]).nuclear:
        title += f" ({sit.variant.powers[unit.power].name})"
    is_adjustment = kind == SlotKind.ORDER and sit.phase.is_winter and not isinstance(at, Space)
    return MenuHeading(slot=str(Slot(kind, at)), kind=kind, at=at, title=title, is_adjustment=is_adjustment)


def _choice(sit: Situation, power: str, kind: SlotKind, order: Order, overland: Iterable[str] = ()) -> Choice:
    ranked_for = PhaseKind.ADJUSTMENTS if kind == SlotKind.WINTER else None
    choice = Choice(
        value=value_of(order),
        text=write_line(Line(0, "", power, order, ranked_for=ranked_for), sit.position),
        words=words_of(sit, order),
        verbs=_verbs(order, overland),
        taps=_taps_of(order),
        aim=aim_of(order),
    )
    if kind == SlotKind.ORDER and isinstance(order, Move) and order.asks_for_convoy:
        choice["links"] = list(_own_links(sit, power, order))
    return choice


def _verbs(order: Order, overland: Iterable[str]) -> list[str]:
    """Name the buttons that offer an order. A convoyed move is also under Move, if there is no way overland."""
    if isinstance(order, Build):
        return [f"Build {UnitKind(order.kind).noun}"]
    if not isinstance(order, Move):
        return [_VERBS[type(order)]]
    if not order.asks_for_convoy:
        return [MOVE]
    return [BY_CONVOY] if order.target in overland else [MOVE, BY_CONVOY]


def _own_links(sit: Situation, power: str, move: Move) -> Iterator[ConvoyLink]:
    for link in move.path or _likely_path(sit, power, move):
        if sit.units[link].power == power:
            needed = _choice(sit, power, SlotKind.ORDER, Convoy(link, move.at, move.target))
            slot = str(Slot(SlotKind.ORDER, link))
            yield ConvoyLink(slot=slot, value=needed["value"], text=needed["text"], words=needed["words"])


def _likely_path(sit: Situation, power: str, move: Move) -> Sequence[str]:
    """Pick a path for a convoy that names none: the shortest by the power's own units, or else the shortest."""
    own = [link for link in sit.network.shores if sit.units[link].power == power]
    return sit.network.route(move.at, move.target, own) or sit.network.route(move.at, move.target) or ()


def _possible(sit: Situation, power: str, orders: Iterable[Order], phase: PhaseKind) -> list[Order]:
    verdicts = [check_ahead(sit, power, order, phase) for order in orders]
    return [verdict for verdict in verdicts if not isinstance(verdict, Fault)]


def _retreats_ahead(sit: Situation, power: str) -> Iterator[Menu]:
    if not sit.phase.is_movement:
        return
    for unit in sorted(sit.forces(power)):
        retreats = [Retreat(unit.province, to) for to in sorted(sit.board.steps[unit.kind][unit.location])]
        if possible := _possible(sit, power, retreats, PhaseKind.RETREATS):
            yield _menu(sit, power, SlotKind.RETREATS, [*possible, Disband(unit.province)])


def _winter_ahead(sit: Situation, power: str) -> Iterator[Menu]:
    units = sorted(sit.forces(power))
    wanted: list[Order] = list(_builds_in_sight(sit, power, units))
    wanted += [Disband(unit.province) for unit in units if unit.province not in sit.position.dislodged]
    adjustments = _possible(sit, power, wanted, PhaseKind.ADJUSTMENTS)
    listed = [_choice(sit, power, SlotKind.WINTER, order) for order in adjustments]
    for choice, order in zip(listed, adjustments, strict=True):
        choice["taps"] = [province_of(order.at)]
    if listed:
        slot = str(Slot(SlotKind.WINTER, ""))
        title = "Builds and disbands"
        yield Menu(slot=slot, kind=SlotKind.WINTER, at="", title=title, is_adjustment=False, choices=listed)
    if favor_map := sit.variant.favor_map:
        for space in sit.position.embassies_held_by(power):
            orders: list[Order] = [Hold(space), *(Move(space, to) for to in sorted(favor_map.steps[space]))]
            yield _menu(sit, power, SlotKind.WINTER, _possible(sit, power, orders, PhaseKind.ADJUSTMENTS))


def _builds_in_sight(sit: Situation, power: str, units: Sequence[Unit]) -> Iterator[Build]:
    """List builds at home, and in the centres that the power holds or could take next. Others can be typed."""
    held = [at for at, owner in sit.position.centers.items() if owner == power]
    near = [at for unit in units for at in (unit.province, *sit.board.touch[unit.kind][unit.location])]
    for site in sorted({*sit.variant.powers[power].homes, *held, *near}):
        for kind in (ARMY, FLEET, WING):
            yield from (Build(kind, at) for at in sit.board.provinces[site].berths(kind))
