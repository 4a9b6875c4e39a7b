"""Chooses what a drafted order means: a badly written order with only one meaning stands."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from raspad.model.board import KIND_NAMES, Board, province_of
from raspad.model.lines import Fault
from raspad.model.orders import Build, Convoy, Disband, Hold, Move, Order, Retreat, StandBy, Support, Waive
from raspad.model.position import Position
from raspad.notation.canonical.write import is_space, subject, write
from raspad.notation.lenient.clauses import LineParser
from raspad.notation.lenient.grammar import OWN, PERIMETER, Draft, Place
from raspad.notation.lexicon import EXACT, NEAR

MOST_READINGS = 500


class Meaning(NamedTuple):
    order: Order | None
    fault: Fault | None = None
    notes: tuple[str, ...] = ()
    words: str = ""


def choose(draft: Draft, line: LineParser, position: Position, vet: Callable[[Order], Order | Fault]) -> Meaning:
    names, board = draft.names, line.names.board

    def typed(place: Place) -> str:
        return line.words(place.start, place.end).rstrip(")")

    readings = list(islice(_readings(draft, board, position), MOST_READINGS))
    if not readings:
        reason = "the unit is given no order" if draft.verb == "none" else "this mixes provinces with Favor Map spaces"
        words = typed(names[-1]) if names else ""
        return Meaning(None, Fault(reason if draft.unit else "say which unit", kind="unreadable"), words=words)
    checked = [(vet(order), order, places) for order, places in readings]
    legal = {verdict: places for verdict, _, places in checked if not isinstance(verdict, Fault)}
    loose = [place for place in names if place.looseness != EXACT and not (place.space and is_space(readings[0][1][0]))]
    if len(legal) == 1:
        ((order, places),) = legal.items()
        notes = [
            f"read '{typed(place)}' as {board.name(meant)}"
            for place, meant in zip(names, places, strict=True)
            if place.looseness != EXACT and not is_space(meant)
        ]
        return Meaning(order, notes=(*notes, *_letter_note(draft, order, position)))
    if legal:
        choices = " or ".join(write(order, position) for order in islice(legal, 8))
        return Meaning(
            None, Fault(f"it could mean {choices}", kind="ambiguous"), words=typed((loose or names)[0]) if names else ""
        )
    for place in loose:
        if place.looseness == NEAR or len(place.provinces) > 1:
            options = " or ".join(f"{board.name(p)} ({p})" for p in place.provinces[:8])
            if place.looseness == NEAR:
                fault = Fault(
                    f"'{typed(place)}' is not a place here, and no legal order fits {options}", kind="unreadable"
                )
            else:
                fault = Fault(f"'{typed(place)}' could be {options}, and none makes a legal order", kind="ambiguous")
            return Meaning(None, fault, words=typed(place))
    verdict, order, places = min(checked, key=lambda reading: isinstance(reading[0], Fault) and reading[0].stray)
    assert isinstance(verdict, Fault)
    culprits = [place for place, meant in zip(names, places, strict=True) if province_of(meant) == verdict.place]
    return Meaning(None if verdict.stray else order, verdict, words=typed(culprits[-1]) if culprits else "")


def _letter_note(draft: Draft, order: Order, position: Position) -> Sequence[str]:
    label = subject(position, order.at) if draft.unit and draft.unit.kind and type(order) is not Build else ""
    if draft.unit and label and label[0] != draft.unit.kind:
        return [f"the unit there is the {KIND_NAMES[label[0]]} {label}"]
    return []


def _on_coast(board: Board, province: str, place: Place) -> str:
    return f"{province}/{place.coast}" if place.coast in board.provinces[province].coasts else province


def _readings(draft: Draft, board: Board, position: Position) -> Iterator[tuple[Order, tuple[str, ...]]]:
    """Each order that the names could add up to, with the places it takes them for."""
    if draft.verb in ("waive", "stand by"):
        yield Waive() if draft.verb == "waive" else StandBy(), ()
        return
    if draft.unit is None:  # `Retreat to Lviv`, `Disband`: any dislodged unit may be meant
        for at in position.dislodged:
            if draft.verb == "disband":
                yield Disband(at), ()
            for place in draft.places:
                yield from ((Retreat(at, to), (to,)) for to in (_on_coast(board, p, place) for p in place.provinces))
        return
    names, kind = draft.names, draft.unit.kind
    spaces = tuple(place.space for place in names if place.space)
    spaces = tuple(spaces[0][0] + space if space == PERIMETER else space for space in spaces)
    on_map = names[0].space != PERIMETER and len(spaces) == len(names)
    if on_map and (kind == "E" or not names[0].provinces or (not kind and position.phase.kind == "A")):
        for at in _embassies(position, spaces[0]):
            places = (at, *spaces[1:])
            yield from ((order, places) for order in _orders(draft, places, position))
        if kind == "E":
            return
    for provinces in product(*(place.provinces for place in names)):
        places = tuple(_on_coast(board, p, place) for p, place in zip(provinces, names, strict=True))
        yield from ((order, places) for order in _orders(draft, places, position))


def _embassies(position: Position, space: str) -> list[str]:
    """Where the ordered embassy may be. Given only its slice, any there: the judge knows which is the writer's."""
    if space[1:] != OWN:
        return [space]
    return sorted({held[space[0]] for held in position.embassies.values() if space[0] in held})


def _orders(draft: Draft, places: Sequence[str], position: Position) -> Sequence[Order]:
    assert draft.unit
    at, *rest = map(province_of, places)
    match draft.verb:
        case "hold":
            return [Hold(at)]
        case "move":
            return [Move(at, places[-1], tuple(rest[:-1]), draft.via_convoy)]
        case "support":
            owner = draft.other.owner if draft.other and is_space(at) else None
            return [Support(at, rest[0], places[2] if len(places) > 2 else None, owner)]
        case "convoy":
            return [Convoy(at, rest[0], rest[1])]
        case "retreat":
            return [Retreat(at, places[1])]
        case "disband":
            return [Disband(at)]
        case "build":
            return [Build(draft.unit.kind, places[0])]
    # In Winter a bare unit is a build or a disband, as in the classic rulebook.
    winter = position.phase.kind == "A" and not is_space(at)
    return [Build(draft.unit.kind, places[0]), Disband(at)] if winter else []
