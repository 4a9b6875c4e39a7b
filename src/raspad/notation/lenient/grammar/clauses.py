"""Splits a line into its orders and votes, and the words that are left unread."""

from typing import NamedTuple

from raspad.model.units import UnitKind
from raspad.notation import vocabulary as v
from raspad.notation.lenient.grammar.cursor import LONGEST_QUOTED_WORD, Snag, TokenCursor, Wanted
from raspad.notation.lenient.grammar.endings import end_of_result, read_retreats
from raspad.notation.lenient.grammar.openings import PowerPrefix, power_prefix, starts_order
from raspad.notation.lenient.grammar.orders import after_opening_words, parse_orders
from raspad.notation.lenient.grammar.parsed import ParsedOrder, Verb
from raspad.notation.lenient.grammar.points import TypedPoints, points_after, points_before
from raspad.notation.lenient.grammar.units import TypedUnit, read_units
from raspad.notation.lenient.text.courtesies import end_of_courtesy

LONGEST_UNIT = 6  # tokens

_BETWEEN_UNITS = (",", "and", "&")


class Clause(NamedTuple):
    """One order or vote in a line."""

    start: int  # after any power's name
    end: int
    prefix: PowerPrefix
    parsed: ParsedOrder
    points: str = ""  # as `TypedPoints.amount`
    resume: int = 0  # the token after any result or list of retreats
    has_result: bool = False  # so it is copied from a report
    retreats: tuple[ParsedOrder, ...] = ()
    is_change: bool = False  # `change Gda to hold`, `Gda holds instead`
    in_full: str = ""  # its words, where it borrows some from a neighbour

    @property
    def power(self) -> str | None:
        return self.prefix.power

    @property
    def is_firm(self) -> bool:
        """Whether it is surely an order, as `Wars - Pra` is, and not talk that resembles one, as `Wars - pray` does."""
        unit = self.parsed.unit
        if unit is None:
            return True
        if self.parsed.verb == Verb.NONE:
            return unit.place.is_exact
        return bool(self.points or unit.kind) or any(place.is_exact for place in self.parsed.places)

    @property
    def is_whole(self) -> bool:
        """Whether it could stand alone, as `A War H` could and `A War` could not."""
        return self.parsed.verb != Verb.NONE and self.is_firm


class Unread(NamedTuple):
    """A stretch of a line that is neither an order nor a courtesy."""

    start: int
    end: int
    problem: str = ""  # what is wrong with it, if it starts as an order does
    culprit: str = ""  # the words at fault


class Clauses(NamedTuple):
    orders: list[Clause]
    unread: list[Unread]

    @property
    def are_whole(self) -> bool:
        """Whether the line is orders and nothing else."""
        return bool(self.orders) and not self.unread and all(clause.is_whole for clause in self.orders)


class _ListedUnit(NamedTuple):
    unit: TypedUnit
    words: str
    resume: int  # after the comma or "and" that follows it


def read_clauses(line: TokenCursor) -> Clauses:
    """Split the line. Each token is in an order, a courtesy or an unread stretch, or is a separator."""
    orders: list[Clause] = []
    unread: list[Unread] = []
    listed_until = 0  # so that no list of units is scanned twice
    at = 0
    while at < line.end:
        if line.key(at) in v.SEPARATORS or line.key(at) == ":":
            at += 1
            continue
        prefix = power_prefix(line, at)
        found = []
        if at >= listed_until and (listed := _listed_units(line, prefix.end)):
            listed_until = listed[-1].resume
            found = _shared_order(line, prefix, listed)
        if not found and (clause := _clause(line, prefix, orders[-1].parsed if orders else None)):
            found = [clause]
        snag = line.snag
        if found:
            orders += found
            at = found[-1].resume
        elif (end := end_of_courtesy(line, at)) > at:
            at = end
        else:
            unread.append(_unread(line, at, prefix, snag))
            at = unread[-1].end
    return Clauses(orders, unread)


def _clause(line: TokenCursor, prefix: PowerPrefix, previous: ParsedOrder | None) -> Clause | None:
    """Return the longest parse that ends well. Failing that, the longest whole one, unless it broke off later on."""
    start = prefix.end
    leading = points_before(line, start)
    parses = parse_orders(line, leading.end)
    snag = line.snag
    carried = _with_carried_verb(line, leading.end, previous)
    clauses = []
    for parsed in sorted(carried + parses, key=lambda parsed: (-parsed.end, parsed.looseness)):
        points = TypedPoints(leading.amount, parsed.end) if leading.amount else points_after(line, parsed.end)
        clause = _with_ending(line, Clause(start, points.end, prefix, parsed, points.amount))
        if parsed in carried and not leading.amount:
            clause = clause._replace(in_full=f"{parsed.verb.title()} {line.words(start, points.end)}")
        if _ends_well(line, clause):
            return clause
        clauses.append(clause)
    line.snag = snag
    is_cut_short = bool(clauses and snag and snag.at > clauses[0].end and line.key(clauses[0].end) in v.TO)
    if is_cut_short and clauses[0].parsed.verb != Verb.MOVE:  # `Gda S War - Xyzzy` is no support to hold
        return None
    return clauses[0] if clauses and clauses[0].is_whole else None


def _with_ending(line: TokenCursor, clause: Clause) -> Clause:
    retreats, end = read_retreats(line, clause.end, clause.parsed)
    after_result = end_of_result(line, end)
    resume = line.skip(after_result, "instead")
    return clause._replace(
        resume=resume,
        has_result=after_result > end,
        retreats=tuple(retreats),
        is_change=resume > after_result or line.key(after_opening_words(line, clause.start)) in v.CHANGES,
    )


def _ends_well(line: TokenCursor, clause: Clause) -> bool:
    """Whether the line ends after the clause, or goes on with a separator, a courtesy or another order."""
    at = clause.resume
    if clause.parsed.verb == Verb.NONE:  # in `A War, supports Xyzzy`, `A War` is no clause of its own
        return at == line.end or (line.key(at) in v.SEPARATORS and line.key(at + 1) not in v.VERBS - v.BUILD)
    if at >= line.end or line.key(at) in v.SEPARATORS:
        return True
    return clause.is_firm and (starts_order(line, at) or end_of_courtesy(line, at) > at)


def _unread(line: TokenCursor, start: int, prefix: PowerPrefix, snag: Snag | None) -> Unread:
    """Mark off the tokens from `start` to where the next order begins."""
    points = points_before(line, prefix.end)
    is_lettered = line.key(points.end) in v.KINDS and line.word(points.end + 1)[:1].isupper()
    is_order = is_lettered or starts_order(line, start)
    end = max(start + 1, points.end + 1 if is_order else 0)
    while end < line.end and not (starts_order(line, end) and (not is_order or line.key(end - 1) in v.SEPARATORS)):
        end += 1
    if not is_order:
        return Unread(start, end)
    snag = snag or Snag(points.end, Wanted.PLACE)
    return Unread(start, end, _problem(line, snag), line.word(snag.at) if snag.at < end else line.words(start, end))


def _problem(line: TokenCursor, snag: Snag) -> str:
    word = line.word(snag.at)[:LONGEST_QUOTED_WORD]
    match snag.wanted:
        case Wanted.DESTINATION:
            return "a convoy must say where the army is going"
        case Wanted.VERB:
            return f"'{word}' is not hold, move, support or convoy" if word else "the unit is given no order"
        case Wanted.PLACE:
            return f"'{word}' is not a place on this board" if word else "the order stops where a place should be"


def _with_carried_verb(line: TokenCursor, at: int, previous: ParsedOrder | None) -> list[ParsedOrder]:
    """The `Ode` of `Disband Lvi, Ode`."""
    if previous is None or not _verb_carries_on(previous):
        return []
    units = [unit for unit in read_units(line, at) if _is_lone_place(line, unit)]
    if previous.verb == Verb.HOLD:
        units = [unit for unit in units if unit.kind is None]
    kind = _plural_kind(line, previous)
    return [ParsedOrder(previous.verb, unit.end, unit._replace(kind=unit.kind or kind)) for unit in units]


def _plural_kind(line: TokenCursor, previous: ParsedOrder) -> UnitKind | None:
    """Return the kind that all the units share in `Build fleets in London and Edinburgh`."""
    if previous.unit and any(key in ("armies", "fleets", "wings") for key in line.keys[: previous.end]):
        return previous.unit.kind
    return None


def _verb_carries_on(parsed: ParsedOrder) -> bool:
    """A hold does so only if the verb came first: `Hold War, Gda`, but not `War holds, Gda`."""
    if parsed.verb == Verb.HOLD:
        return parsed.unit is not None and parsed.unit.end == parsed.end
    return parsed.verb in (Verb.BUILD, Verb.DISBAND)


def _is_lone_place(line: TokenCursor, unit: TypedUnit) -> bool:
    following = line.key(unit.end)
    return unit.place.is_exact and not unit.place.power and (not following or following in v.SEPARATORS)


def _listed_units(line: TokenCursor, at: int) -> list[_ListedUnit]:
    """All but the last unit of `War, Gda and Poz hold`."""
    listed = []
    while unit := _unit_before_joiner(line, at):
        resume = line.skip(unit.end, ",", "and &")
        listed.append(_ListedUnit(unit, line.words(at, unit.end), resume))
        at = resume
    return listed


def _unit_before_joiner(line: TokenCursor, at: int) -> TypedUnit | None:
    if line.places.isdisjoint(range(at, at + LONGEST_UNIT)):
        return None
    for unit in read_units(line, at):
        if unit.place.is_exact and line.key(unit.end) in _BETWEEN_UNITS:
            return unit
    return None


def _shared_order(line: TokenCursor, prefix: PowerPrefix, listed: list[_ListedUnit]) -> list[Clause]:
    """A clause for each unit of `War and Gda hold`, or none if the last unit's order is not one to share."""
    at = listed[-1].resume
    last = _clause(line, power_prefix(line, at), previous=None)
    if last is None or last.parsed.unit is None or last.points or last.power:
        return []
    parsed, unit = last.parsed, last.parsed.unit
    if line.key(at) in v.VERBS or not _can_be_shared(parsed.verb, joiner=line.key(at - 1)):
        return []
    if any(entry.unit.place.may_be_space != unit.place.may_be_space for entry in listed):
        return []
    last = last._replace(prefix=prefix)
    action = line.words(line.skip(unit.end, ":"), last.end)
    clauses = []
    for entry in listed:
        clauses.append(last._replace(parsed=parsed._replace(unit=entry.unit), in_full=f"{entry.words} {action}"))
    return [*clauses, last]


def _can_be_shared(verb: Verb, joiner: str) -> bool:
    """In `Kyv, Ode support Lvi`, Kyv may have been left without an order: after a mere comma only a hold is safe."""
    if joiner == ",":
        return verb == Verb.HOLD
    return verb in (Verb.HOLD, Verb.SUPPORT, Verb.CONVOY, Verb.DISBAND)
