"""Chooses what a parsed order means: a badly written order with only one meaning stands."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from raspad.model.board import province_of
from raspad.model.favor_map import Space
from raspad.model.lines import Fault, FaultKind
from raspad.model.orders import Build, Order
from raspad.model.position import Position
from raspad.model.units import EMBASSY, UnitKind
from raspad.notation.canonical.write import ordered_unit, subject, write
from raspad.notation.lenient.grammar.candidates import CandidateOrder, candidates
from raspad.notation.lenient.grammar.cursor import TokenCursor
from raspad.notation.lenient.grammar.parsed import ParsedOrder, Verb
from raspad.notation.lenient.grammar.places import TypedPlace
from raspad.notation.lexicon import Looseness
from raspad.notation.notes import notes_on

MOST_CANDIDATES = 500
MOST_SHOWN = 8  # alternatives, in a message


class Meaning(NamedTuple):
    """With no `order`, the line is not kept. With both an order and a `fault`, it is kept as an illegal order."""

    order: Order | None
    fault: Fault | None = None
    notes: tuple[str, ...] = ()
    words: str = ""  # the words at fault
    readings: tuple[Order, ...] = ()  # the legal orders that an ambiguous line may mean


class _Rejected(NamedTuple):
    candidate: CandidateOrder
    fault: Fault


def choose(
    parsed: ParsedOrder, line: TokenCursor, position: Position, vet: Callable[[Order], Order | Fault]
) -> Meaning:
    tried = list(islice(candidates(parsed, line.names.board, position), MOST_CANDIDATES))
    if not tried:
        return _no_meaning(parsed, line)
    legal: dict[Order, CandidateOrder] = {}  # by the form that the judge gives it
    rejected = []
    for candidate in tried:
        verdict = vet(candidate.order)
        if isinstance(verdict, Fault):
            rejected.append(_Rejected(candidate, verdict))
        else:
            legal[verdict] = candidate
    if len(legal) == 1:
        order, candidate = legal.popitem()
        notes = _guess_notes(parsed, line, candidate) + _wrong_letter_notes(parsed, order, position)
        return Meaning(order, notes=notes + notes_on(candidate.order, order))
    guessed = _guessed_places(parsed, on_favor_map=isinstance(tried[0].order.at, Space))
    if legal:
        return _several_meanings(list(legal), guessed or parsed.places, line, position)
    return _failed_guess(guessed, line) or _illegal(rejected, parsed, line)


def _typed(line: TokenCursor, place: TypedPlace) -> str:
    return line.words(place.start, place.end).rstrip(")")


def _guessed_places(parsed: ParsedOrder, on_favor_map: bool) -> list[TypedPlace]:
    """A word that is taken for a space is no guess, however loosely it also fits a province."""
    return [place for place in parsed.places if not place.is_exact and not (on_favor_map and place.may_be_space)]


def _guess_notes(parsed: ParsedOrder, line: TokenCursor, candidate: CandidateOrder) -> tuple[str, ...]:
    """Say how each guessed name was read, as in `A Warsow - Poz`."""
    notes = []
    for place, meant in zip(parsed.places, candidate.places, strict=True):
        if not place.is_exact and not isinstance(meant, Space):
            notes.append(f"read '{_typed(line, place)}' as {line.names.board.name(meant)}")
    return tuple(notes)


def _wrong_letter_notes(parsed: ParsedOrder, order: Order, position: Position) -> tuple[str, ...]:
    """Point out a wrong letter, as in `F War - Poz`, for an army."""
    if parsed.unit is None or parsed.unit.kind is None or isinstance(order, Build):
        return ()
    kind = _kind_at(position, order.at)
    if kind is None or kind == parsed.unit.kind:
        return ()
    return (f"the unit there is the {kind.noun} {subject(position, order.at)}",)


def _kind_at(position: Position, at: str) -> UnitKind | None:
    if isinstance(at, Space):
        return EMBASSY
    unit = ordered_unit(position, at)
    return UnitKind(unit.kind) if unit else None


def _no_meaning(parsed: ParsedOrder, line: TokenCursor) -> Meaning:
    """Explain words that make no order: `Disband` with nothing dislodged; `A War` in Spring; `A War - N1q`."""
    if parsed.unit is None:
        reason = "say which unit"
    elif parsed.verb == Verb.NONE:
        reason = "the unit is given no order"
    elif any(place.power and not place.provinces for place in parsed.places):
        reason = "name the unit's place, and not only its power"
    else:
        reason = "this mixes provinces with Favor Map spaces"
    words = _typed(line, parsed.places[-1]) if parsed.places else ""
    return Meaning(None, Fault(reason, kind=FaultKind.UNREADABLE), words=words)


def _several_meanings(
    orders: Sequence[Order], suspects: Sequence[TypedPlace], line: TokenCursor, position: Position
) -> Meaning:
    """Ask which order is meant, as by `A War - Ora`, for Bra or Pra."""
    choices = " or ".join(write(order, position) for order in orders[:MOST_SHOWN])
    words = _typed(line, suspects[0]) if suspects else ""
    fault = Fault(f"it could mean {choices}", kind=FaultKind.AMBIGUOUS)
    return Meaning(None, fault, words=words, readings=tuple(orders[:MOST_SHOWN]))


def _failed_guess(guessed: Sequence[TypedPlace], line: TokenCursor) -> Meaning | None:
    """Explain a guessed name that fits no legal order, as in `A War - Moscw`."""
    board = line.names.board
    for place in guessed:
        typed = _typed(line, place)
        options = " or ".join(f"{board.name(province)} ({province})" for province in place.provinces[:MOST_SHOWN])
        if place.looseness == Looseness.NEAR:
            reason = f"'{typed}' is not a place here, and no legal order fits {options}"
            return Meaning(None, Fault(reason, kind=FaultKind.UNREADABLE), words=typed)
        if len(place.provinces) > 1:
            reason = f"'{typed}' could be {options}, and none makes a legal order"
            return Meaning(None, Fault(reason, kind=FaultKind.AMBIGUOUS), words=typed)
    return None


def _illegal(rejected: Sequence[_Rejected], parsed: ParsedOrder, line: TokenCursor) -> Meaning:
    """Explain an illegal order, such as `A War - Mos`. It is kept only if it orders something of the writer's."""
    candidate, fault = next((each for each in rejected if not each.fault.stray), rejected[0])
    words = ""
    for place, meant in zip(parsed.places, candidate.places, strict=True):
        if province_of(meant) == fault.place:
            words = _typed(line, place)
    return Meaning(None if fault.stray else candidate.order, fault, words=words)
