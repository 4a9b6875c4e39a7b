"""The judge's choices as data for the page: what can be ordered, and the taps that pick each order."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from raspad.game.orders.sheet import Slot, SlotKind
from raspad.judge import choices
from raspad.judge.lists.ahead import check_ahead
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
from raspad.web.api.desk_replies import ChoiceReply, LinkOrderReply, MenuReply

MENUS_CACHED = 32
MOVE, BY_CONVOY = "Move", "Go by convoy"
_VERBS = {Hold: "Hold", Support: "Support", Convoy: "Convoy", Retreat: "Retreat", Disband: "Disband"}


def taps_of(order: Order) -> list[str]:
    """The places to tap, after the unit."""
    match order:
        case Move() | Retreat():
            return [province_of(order.to)]
        case Support() | Convoy():
            return [order.origin, order.target]
    return []


def aim_of(order: Order) -> str:
    return order.target if isinstance(order, Move) else province_of(order.at)


def title_of(sit: Situation, at: str) -> str:
    """What stands there and takes orders."""
    if isinstance(at, Space):
        return f"Embassy with {sit.variant.by_slice[at.slice].called}, Favor {at.favor}"
    unit = ordered_unit(sit.position, at)
    return f"{unit.kind.noun.capitalize()} in {sit.board.name(at)}" if unit else sit.board.name(at)


def words_of(sit: Situation, order: Order) -> str:
    words = spell(order, sit.position, sit.board)
    if isinstance(order, Move) and isinstance(order.at, Space):
        return f"{words}, for Favor {Space(order.to).favor}"
    return words


def own_menus(sit: Situation, power: str) -> list[MenuReply]:
    relevant = choices.order_choices(sit, power, relevant=True)
    menus = []
    for subject, orders in choices.order_choices(sit, power).items():
        if orders and orders[0].at:
            menus.append(_whole_menu(sit, power, SlotKind.ORDER, orders, relevant[subject]))
    if sit.phase.is_winter or sit.position.outcome or not sit.is_played(power):
        return menus
    return [*menus, *_retreats_ahead(sit, power), *_winter_ahead(sit, power)]


@lru_cache(maxsize=MENUS_CACHED)
def cached_vote_menus(variant: Variant, position: Position, power: str) -> Sequence[MenuReply]:
    """Only the relevant choices, since all of them would be thousands."""
    sit = Situation(variant, position)
    votes = choices.vote_choices(sit, power, relevant=True).values()
    return [_menu(sit, power, SlotKind.VOTE, orders) for orders in votes]


def whole_vote_menus(sit: Situation, power: str, at: str) -> list[MenuReply]:
    """The menu of the unit there, if the power can vote on it."""
    every, relevant = choices.vote_choices(sit, power), choices.vote_choices(sit, power, relevant=True)
    labels = [unit.label for unit in choices.votable_units(sit, power) if unit.province == at]
    return [_whole_menu(sit, power, SlotKind.VOTE, every[label], relevant[label]) for label in labels]


def _whole_menu(
    sit: Situation, power: str, kind: SlotKind, orders: Sequence[Order], relevant: Sequence[Order]
) -> MenuReply:
    menu, near = _menu(sit, power, kind, orders), set(relevant)
    for order, choice in zip(orders, menu["choices"], strict=True):
        if order not in near:
            choice["is_far"] = True
    return menu


def _menu(sit: Situation, power: str, kind: SlotKind, orders: Sequence[Order]) -> MenuReply:
    at = province_of(orders[0].at)
    title = title_of(sit, at)
    if kind == SlotKind.VOTE and (unit := sit.units[at]).nuclear:
        title += f" ({sit.variant.powers[unit.power].name})"
    overland = {order.target for order in orders if isinstance(order, Move) and not order.asks_for_convoy}
    return MenuReply(
        slot=str(Slot(kind, at)),
        kind=kind,
        at=at,
        title=title,
        is_adjustment=kind == SlotKind.ORDER and sit.phase.is_winter and not isinstance(at, Space),
        choices=[_choice(sit, power, kind, order, overland) for order in orders],
    )


def _choice(sit: Situation, power: str, kind: SlotKind, order: Order, overland: Iterable[str] = ()) -> ChoiceReply:
    ranked_for = PhaseKind.ADJUSTMENTS if kind == SlotKind.WINTER else None
    choice = ChoiceReply(
        text=write_line(Line(0, "", power, order, ranked_for=ranked_for), sit.position),
        words=words_of(sit, order),
        verbs=_verbs(order, overland),
        taps=taps_of(order),
        aim=aim_of(order),
    )
    if kind == SlotKind.ORDER and isinstance(order, Move) and order.path:
        choice["links"] = list(_own_links(sit, power, order))
    return choice


def _verbs(order: Order, overland: Iterable[str]) -> list[str]:
    """A convoy is also a plain move, to a place that cannot be walked to."""
    if isinstance(order, Build):
        return [f"Build {UnitKind(order.kind).noun}"]
    if not isinstance(order, Move):
        return [_VERBS[type(order)]]
    if not order.asks_for_convoy:
        return [MOVE]
    return [BY_CONVOY] if order.target in overland else [MOVE, BY_CONVOY]


def _own_links(sit: Situation, power: str, move: Move) -> Iterator[LinkOrderReply]:
    for link in move.path:
        if sit.units[link].power == power:
            needed = _choice(sit, power, SlotKind.ORDER, Convoy(link, move.at, move.target))
            yield LinkOrderReply(slot=str(Slot(SlotKind.ORDER, link)), text=needed["text"], words=needed["words"])


def _possible(sit: Situation, power: str, orders: Iterable[Order], phase: PhaseKind) -> list[Order]:
    verdicts = [check_ahead(sit, power, order, phase) for order in orders]
    return [verdict for verdict in verdicts if not isinstance(verdict, Fault)]


def _retreats_ahead(sit: Situation, power: str) -> Iterator[MenuReply]:
    if not sit.phase.is_movement:
        return
    for unit in sorted(sit.forces(power)):
        retreats = [Retreat(unit.province, to) for to in sorted(sit.board.steps[unit.kind][unit.location])]
        if possible := _possible(sit, power, retreats, PhaseKind.RETREATS):
            yield _menu(sit, power, SlotKind.RETREATS, [*possible, Disband(unit.province)])


def _winter_ahead(sit: Situation, power: str) -> Iterator[MenuReply]:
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
        yield MenuReply(slot=slot, kind=SlotKind.WINTER, at="", title=title, is_adjustment=False, choices=listed)
    if favor_map := sit.variant.favor_map:
        for space in sit.position.embassies_held_by(power):
            orders: list[Order] = [Hold(space), *(Move(space, to) for to in sorted(favor_map.steps[space]))]
            yield _menu(sit, power, SlotKind.WINTER, _possible(sit, power, orders, PhaseKind.ADJUSTMENTS))


def _builds_in_sight(sit: Situation, power: str, units: Sequence[Unit]) -> Iterator[Build]:
    """At home, and in the centres that it holds or could take next. Others can be typed."""
    held = [at for at, owner in sit.position.centers.items() if owner == power]
    near = [at for unit in units for at in (unit.province, *sit.board.touch[unit.kind][unit.location])]
    for site in sorted({*sit.variant.powers[power].homes, *held, *near}):
        for kind in (ARMY, FLEET, WING):
            yield from (Build(kind, at) for at in sit.board.provinces[site].berths(kind))
