"""Builds the menu of edits that the GM can make at one place, as a tree of choices."""

from collections.abc import Iterator
from itertools import product
from typing import NotRequired

from typing_extensions import TypedDict

from raspad import RaspadError
from raspad.judge.situation import Situation
from raspad.model.board import Board, Border, Passage, Province
from raspad.model.favor_map import Space
from raspad.model.units import ARMY, FLEET, MINOR, WING, Unit
from raspad.model.variant import Variant
from raspad.report.sections import who_may_cross
from raspad.variants.board_data import border_faults


class EditChoice(TypedDict):
    """One choice in the menu. It has either an edit or further choices."""

    label: str
    place: NotRequired[str]  # a tap there on the map chooses it
    power: NotRequired[str]  # the power that it stands for
    edit: NotRequired[str]  # as `Game.edit` takes it
    question: NotRequired[str]  # the heading over its choices
    choices: NotRequired[list["EditChoice"]]


def edit_menu(sit: Situation, place: str) -> EditChoice:
    """List the edits that can be made at a province, or at a space of the Favor Map."""
    variant = sit.variant
    if variant.favor_map and place in variant.favor_map.steps:
        return _embassies(sit, Space(place))
    province = variant.board.provinces.get(place)
    if province is None:
        raise RaspadError(f"there is no such place as {place!r}")
    unit = sit.units.get(place)
    choices = _for_unit(sit, unit) if unit else [_new_units(variant, province)]
    if province.vp:
        choices.append(_owners(sit, province))
    choices += [_new_borders(variant, province), _borders(variant.board, province)]
    possible = [choice for choice in choices if choice.get("edit") or choice.get("choices")]
    return EditChoice(label=province.name, question=_what_is_in(sit, province), choices=possible)


def _what_is_in(sit: Situation, province: Province) -> str:
    unit, owner = sit.units.get(province.id), sit.position.centers.get(province.id)
    words = f"{unit.kind.noun.capitalize()} of {_side_name(sit.variant, unit.side)}." if unit else "No unit."
    if province.vp:
        words += f" Owned by {sit.variant.powers[owner].name if owner else 'nobody'}."
    return words


def _side_name(variant: Variant, side: str) -> str:
    return "a minor power" if side == MINOR else variant.powers[side].name


def _target(province: Province, question: str, ways: list[EditChoice]) -> EditChoice:
    """Offer a province to tap. A further choice follows only if there are several ways."""
    if len(ways) == 1:
        return EditChoice(label=province.name, place=province.id, edit=ways[0]["edit"])
    return EditChoice(label=province.name, place=province.id, question=question, choices=ways)


def _by_name(board: Board) -> list[Province]:
    return sorted(board.provinces.values(), key=lambda province: province.name)


def _for_unit(sit: Situation, unit: Unit) -> list[EditChoice]:
    board = sit.variant.board
    targets = []
    for province in _by_name(board):
        berths = [berth for berth in province.berths(unit.kind) if berth != unit.location]
        is_free = sit.units.get(province.id, unit) == unit
        if berths and is_free:
            ways = [EditChoice(label=board.name(berth), edit=f"move {unit.province} {berth}") for berth in berths]
            targets.append(_target(province, "Which coast?", ways))
    return [
        EditChoice(label=f"Move the {unit.kind.noun}", question="Tap where it goes.", choices=targets),
        EditChoice(label=f"Remove the {unit.kind.noun}", edit=f"remove {unit.province}"),
    ]


def _new_units(variant: Variant, province: Province) -> EditChoice:
    sides = [*variant.players, *(power.id for power in variant.nuclear)]
    if variant.minor_units:
        sides.append(MINOR)
    choices = []
    for side in sides:
        name = _side_name(variant, side)
        kinds = list(_kinds(variant, province, side))
        choices.append(EditChoice(label=name[0].upper() + name[1:], power=side, question="Which kind?", choices=kinds))
    return EditChoice(label="Add a unit", question="Whose?", choices=choices)


def _kinds(variant: Variant, province: Province, side: str) -> Iterator[EditChoice]:
    for kind in (ARMY, FLEET, WING) if variant.has_wings else (ARMY, FLEET):
        for berth in province.berths(kind):
            where = "" if berth == province.id else f" in {variant.board.name(berth)}"
            yield EditChoice(label=kind.noun.capitalize() + where, edit=f"add {side} {kind} {berth}")


def _owners(sit: Situation, centre: Province) -> EditChoice:
    owner = sit.position.centers.get(centre.id)
    choices = [
        EditChoice(label=sit.variant.powers[power].name, power=power, edit=f"owner {centre.id} {power}")
        for power in sit.variant.players
        if power != owner
    ]
    if owner:
        choices.append(EditChoice(label="Nobody", edit=f"owner {centre.id} none"))
    return EditChoice(label="Change the owner", question="Who gets it?", choices=choices)


def _new_borders(variant: Variant, here: Province) -> EditChoice:
    board = variant.board
    drawn = {(border.places, border.by) for border in board.borders}
    targets = []
    for there in _by_name(board):
        possible = _possible_borders(board, here, there)
        new = [border for border in possible if (border.places, border.by) not in drawn]
        if new:
            targets.append(_target(there, "Who may cross it?", [_border_choice(variant, border) for border in new]))
    return EditChoice(label="Add a border", question="Tap its other side.", choices=targets)


def _possible_borders(board: Board, here: Province, there: Province) -> Iterator[Border]:
    for by in Passage:
        ends = [(province.id,) if by == Passage.ARMY else province.berths(FLEET) for province in (here, there)]
        for a, b in product(*ends):
            border = Border(a, b, by)
            if not any(border_faults(border, board.provinces)):
                yield border


def _border_choice(variant: Variant, border: Border) -> EditChoice:
    coasts = [variant.board.name(end) for end in (border.a, border.b) if end not in border.ends]
    label = ", ".join([who_may_cross(variant, border.by).capitalize(), *coasts])
    return EditChoice(label=label, edit=f"add border {border.a} {border.b} {border.by}")


def _borders(board: Board, here: Province) -> EditChoice:
    choices = [
        EditChoice(label=there.name, place=there.id, edit=f"remove border {here.id} {there.id}")
        for there in _by_name(board)
        if there.id in board.neighbours[here.id]
    ]
    return EditChoice(label="Remove a border", question="Tap its other side.", choices=choices)


def _embassies(sit: Situation, space: Space) -> EditChoice:
    choices = [
        EditChoice(label=sit.variant.powers[power].name, power=power, edit=f"embassy {power} {space}")
        for power in sit.survivors()
        if space not in sit.position.embassies_held_by(power)
    ]
    return EditChoice(label=str(space), question="Whose embassy moves here?", choices=choices)
