"""Chooses what a drafted order means: a badly written order with only one meaning stands."""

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
from raspad.notation.lenient.candidates import CandidateOrder, candidates
from raspad.notation.lenient.cursor import TokenCursor
from raspad.notation.lenient.drafts import Draft, Verb
from raspad.notation.lenient.places import TypedPlace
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


class _Rejected(NamedTuple):
    candidate: CandidateOrder
    fault: Fault


def choose(draft: Draft, line: TokenCursor, position: Position, vet: Callable[[Order], Order | Fault]) -> Meaning:
    tried = list(islice(candidates(draft, line.names.board, position), MOST_CANDIDATES))
    if not tried:
        return _no_meaning(draft, line)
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
        notes = _guess_notes(draft, line, candidate) + _wrong_letter_notes(draft, order, position)
        return Meaning(order, notes=notes + notes_on(candidate.order, order))
    guessed = _guessed_places(draft, on_favor_map=isinstance(tried[0].order.at, Space))
    if legal:
        return _several_meanings(list(legal), guessed or draft.places, line, position)
    return _failed_guess(guessed, line) or _illegal(rejected, draft, line)


def _typed(line: TokenCursor, place: TypedPlace) -> str:
    return line.words(place.start, place.end).rstrip(")")


def _guessed_places(draft: Draft, on_favor_map: bool) -> list[TypedPlace]:
    """A word that is taken for a space is no guess, however loosely it also fits a province."""
    return [place for place in draft.places if not place.is_exact and not (on_favor_map and place.may_be_space)]


def _guess_notes(draft: Draft, line: TokenCursor, candidate: CandidateOrder) -> tuple[str, ...]:
    """`A Warsow - Poz`."""
    notes = []
    for place, meant in zip(draft.places, candidate.places, strict=True):
        if not place.is_exact and not isinstance(meant, Space):
            notes.append(f"read '{_typed(line, place)}' as {line.names.board.name(meant)}")
    return tuple(notes)


def _wrong_letter_notes(draft: Draft, order: Order, position: Position) -> tuple[str, ...]:
    """`F War - Poz`, for an army."""
    if draft.unit is None or draft.unit.kind is None or isinstance(order, Build):
        return ()
    kind = _kind_at(position, order.at)
    if kind is None or kind == draft.unit.kind:
        return ()
    return (f"the unit there is the {kind.noun} {subject(position, order.at)}",)


def _kind_at(position: Position, at: str) -> UnitKind | None:
    if isinstance(at, Space):
        return EMBASSY
    unit = ordered_unit(position, at)
    return UnitKind(unit.kind) if unit else None


def _no_meaning(draft: Draft, line: TokenCursor) -> Meaning:
    """`Disband` with nothing dislodged; `A War` in Spring; `A War - N1q`."""
    if draft.unit is None:
        reason = "say which unit"
    elif draft.verb == Verb.NONE:
        reason = "the unit is given no order"
    else:
        reason = "this mixes provinces with Favor Map spaces"
    words = _typed(line, draft.places[-1]) if draft.places else ""
    return Meaning(None, Fault(reason, kind=FaultKind.UNREADABLE), words=words)


def _several_meanings(
    orders: Sequence[Order], suspects: Sequence[TypedPlace], line: TokenCursor, position: Position
) -> Meaning:
    """`A War - Ora`, for Bra or Pra."""
    choices = " or ".join(write(order, position) for order in orders[:MOST_SHOWN])
    words = _typed(line, suspects[0]) if suspects else ""
    return Meaning(None, Fault(f"it could mean {choices}", kind=FaultKind.AMBIGUOUS), words=words)


def _failed_guess(guessed: Sequence[TypedPlace], line: TokenCursor) -> Meaning | None:
    """`A War - Moscw`. An illegal order is kept only if its names are sure."""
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


def _illegal(rejected: Sequence[_Rejected], draft: Draft, line: TokenCursor) -> Meaning:
    """`A War - Mos`. A candidate that orders something of the writer's is the likeliest, and only that is kept."""
    candidate, fault = next((each for each in rejected if not each.fault.stray), rejected[0])
    words = ""
    for place, meant in zip(draft.places, candidate.places, strict=True):
        if province_of(meant) == fault.place:
            words = _typed(line, place)
    return Meaning(None if fault.stray else candidate.order, fault, words=words)
