"""Splits a line into its orders, votes, remarks and whatever is left over."""

from typing import NamedTuple

from raspad.model.units import UnitKind
from raspad.notation import vocabulary as v
from raspad.notation.lenient.cursor import Snag, TokenCursor, Wanted
from raspad.notation.lenient.drafts import Draft, Verb
from raspad.notation.lenient.endings import clause_end
from raspad.notation.lenient.grammar import read_drafts
from raspad.notation.lenient.leftovers import read_leftover
from raspad.notation.lenient.openings import PowerPrefix, power_prefix
from raspad.notation.lenient.points import TypedPoints, points_after, points_before
from raspad.notation.lenient.units import TypedUnit, read_units

LONGEST_OPENING = 6  # tokens, up to the first that only an order would have

_WORDS_OF_ORDERS = (v.AFTER_UNIT | v.KINDS.keys() | v.POINTS | {"perimeter", "coast"}) - {"a", "to"}
_MOVEMENT_VERBS = v.SUPPORT | v.CONVOY | v.HOLD | v.MOVE
_BETWEEN_UNITS = (",", "and", "&")


class Clause(NamedTuple):
    """With no draft it is chat, or `problem` says why it could not be read."""

    start: int  # after any power's name
    end: int  # before any remark
    resume: int  # where the next clause starts
    prefix: PowerPrefix
    draft: Draft | None = None
    points: str = ""  # as `TypedPoints.amount`
    pasted: bool = False  # a result follows it
    problem: str = ""
    culprit: str = ""  # the words at fault
    in_full: str = ""  # its words, where it borrows some from a neighbour

    @property
    def power(self) -> str | None:
        return self.prefix.power

    @property
    def is_firm(self) -> bool:
        """Whether it is surely an order, as `Wars - Pra` is, and not chat that resembles one, as `Wars - pray` does."""
        draft = self.draft
        if draft is None:
            return False
        if draft.unit is None:
            return True
        if draft.verb == Verb.NONE:
            return draft.unit.place.is_exact
        return bool(self.points or draft.unit.kind) or any(place.is_exact for place in draft.places)


class _ListedUnit(NamedTuple):
    unit: TypedUnit
    words: str
    resume: int  # after the comma or "and" that follows it


def read_clauses(line: TokenCursor) -> list[Clause]:
    clauses: list[Clause] = []
    listed_until = 0  # so that no list of units is scanned twice
    at = 0
    while at < line.end:
        if line.key(at) in v.SEPARATORS or line.key(at) == ":":
            at += 1
            continue
        prefix = power_prefix(line, at)
        if _is_prose(line, prefix.end):
            clauses.append(_leftover(line, prefix, after_order=bool(clauses and clauses[-1].draft)))
            at = max(clauses[-1].resume, at + 1)
            continue
        shared = []
        if at >= listed_until and (listed := _listed_units(line, prefix.end)):
            listed_until = listed[-1].resume
            shared = _shared_order(line, prefix, listed)
        if shared:
            clauses += shared
        else:
            previous = clauses[-1].draft if clauses else None
            clauses.append(_clause(line, prefix, previous))
        at = max(clauses[-1].resume, at + 1)
    return clauses


def _clause(line: TokenCursor, prefix: PowerPrefix, previous: Draft | None) -> Clause:
    """Of the drafts that end well, the longest and then the most exact; with none, a leftover."""
    start = prefix.end
    leading = points_before(line, start)
    drafts = read_drafts(line, leading.end)
    carried = _with_carried_verb(line, leading.end, previous)
    snag = line.snag or Snag(leading.end, Wanted.PLACE)
    for draft in sorted(carried + drafts, key=lambda draft: (-draft.end, draft.looseness)):
        points = TypedPoints(leading.amount, draft.end) if leading.amount else points_after(line, draft.end)
        ending = clause_end(line, points.end, draft)
        if ending is None:
            if points.end > snag.at:
                snag = Snag(points.end, Wanted.END)
        elif not _is_cut_off_from_verb(line, draft, points.end):
            clause = Clause(start, points.end, ending.resume, prefix, draft, points.amount, ending.pasted)
            if draft in carried and not leading.amount:
                return clause._replace(in_full=f"{draft.verb.title()} {line.words(start, points.end)}")
            return clause
    return _leftover(line, prefix, previous is not None, snag)


def _leftover(line: TokenCursor, prefix: PowerPrefix, after_order: bool, snag: Snag | None = None) -> Clause:
    points = points_before(line, prefix.end)
    leftover = read_leftover(line, prefix.end, points, snag or Snag(points.end, Wanted.PLACE), after_order)
    return Clause(prefix.end, leftover.end, leftover.end, prefix, problem=leftover.problem, culprit=leftover.culprit)


def _is_prose(line: TokenCursor, start: int) -> bool:
    """`the harvest is in`: it opens with no word of an order, so there is no call to guess at misspelt names."""
    for at in range(start, min(start + LONGEST_OPENING, line.end)):
        key = line.keys[at]
        if key in _WORDS_OF_ORDERS or key[:1].isdigit() or at in line.places:
            return False
        if at == start and key in ("a", "no"):
            return False
        if key == "to" and (at + 1 in line.places or not line.word(at + 1).islower() or at - start <= 1):
            return False
    return True


def _is_cut_off_from_verb(line: TokenCursor, draft: Draft, end: int) -> bool:
    """In `A War, supports Xyzzy`, `A War` is not a clause of its own."""
    return draft.verb == Verb.NONE and line.key(end) in (",", ":") and line.key(end + 1) in _MOVEMENT_VERBS


def _with_carried_verb(line: TokenCursor, at: int, previous: Draft | None) -> list[Draft]:
    """The `Ode` of `Disband Lvi, Ode`."""
    if previous is None or not _verb_carries_on(previous):
        return []
    units = [unit for unit in read_units(line, at) if _is_lone_place(line, unit)]
    if previous.verb == Verb.HOLD:
        units = [unit for unit in units if unit.kind is None]
    kind = _plural_kind(line, previous)
    return [Draft(previous.verb, unit.end, unit._replace(kind=unit.kind or kind)) for unit in units]


def _plural_kind(line: TokenCursor, previous: Draft) -> UnitKind | None:
    """`Build fleets in London and Edinburgh`."""
    if previous.unit and any(key in ("armies", "fleets", "wings") for key in line.keys[: previous.end]):
        return previous.unit.kind
    return None


def _verb_carries_on(draft: Draft) -> bool:
    """A hold does so only if the verb came first: `Hold War, Gda`, but not `War holds, Gda`."""
    if draft.verb == Verb.HOLD:
        return draft.unit is not None and draft.unit.end == draft.end
    return draft.verb in (Verb.BUILD, Verb.DISBAND)


def _is_lone_place(line: TokenCursor, unit: TypedUnit) -> bool:
    following = line.key(unit.end)
    return unit.place.is_exact and (not following or following in v.SEPARATORS)


def _listed_units(line: TokenCursor, at: int) -> list[_ListedUnit]:
    """All but the last unit of `War, Gda and Poz hold`."""
    listed = []
    while unit := _unit_before_joiner(line, at):
        resume = line.skip(unit.end, ",", "and &")
        listed.append(_ListedUnit(unit, line.words(at, unit.end), resume))
        at = resume
    return listed


def _unit_before_joiner(line: TokenCursor, at: int) -> TypedUnit | None:
    if line.places.isdisjoint(range(at, at + LONGEST_OPENING)):
        return None
    for unit in read_units(line, at):
        if unit.place.is_exact and line.key(unit.end) in _BETWEEN_UNITS:
            return unit
    return None


def _shared_order(line: TokenCursor, prefix: PowerPrefix, listed: list[_ListedUnit]) -> list[Clause]:
    """A clause for each unit of `War and Gda hold`, or none if the last unit's order is not one to share."""
    at = listed[-1].resume
    last = _clause(line, power_prefix(line, at), previous=None)
    draft = last.draft
    if draft is None or draft.unit is None or last.points or last.power:
        return []
    if line.key(at) in v.VERBS or not _can_be_shared(draft.verb, joiner=line.key(at - 1)):
        return []
    if any(entry.unit.place.may_be_space != draft.unit.place.may_be_space for entry in listed):
        return []
    last = last._replace(prefix=prefix)
    action = line.words(line.skip(draft.unit.end, ":"), last.end)
    clauses = []
    for entry in listed:
        clauses.append(last._replace(draft=draft._replace(unit=entry.unit), in_full=f"{entry.words} {action}"))
    return [*clauses, last]


def _can_be_shared(verb: Verb, joiner: str) -> bool:
    """In `Kyv, Ode support Lvi`, Kyv may have been left without an order: after a mere comma only a hold is safe."""
    if joiner == ",":
        return verb == Verb.HOLD
    return verb in (Verb.HOLD, Verb.SUPPORT, Verb.CONVOY, Verb.DISBAND)
