"""Records a line's orders, and asks about the words that were not read."""

from bisect import bisect_right

from raspad.model.lines import Fate, Fault, FaultKind, Line
from raspad.model.phase import PhaseKind
from raspad.notation import vocabulary as v
from raspad.notation.lenient.account.ledger import LONGEST_EXCERPT, Ledger, passed_over, questioned
from raspad.notation.lenient.account.recording import HoldBack, Recorder
from raspad.notation.lenient.grammar.clauses import Clause, Clauses, Unread
from raspad.notation.lenient.grammar.cursor import TokenCursor
from raspad.notation.lenient.grammar.meaning import MOST_SHOWN
from raspad.notation.lenient.grammar.openings import power_prefix, starts_order
from raspad.notation.lenient.grammar.places import read_place
from raspad.notation.lenient.grammar.points import points_before
from raspad.notation.lenient.grammar.units import read_units
from raspad.notation.lenient.text.courtesies import COURTESIES, end_of_courtesy

NOT_UNDERSTOOD = "this was not understood; write it as an order, or start the line with '#' if it is not one"

# The words of orders. One that is as common in talk, such as "go", is left out.
_GAME_WORDS = v.word_set(
    "army armies fleet fleets wing wings embassy embassies unit units order orders dp dps vote votes points hold holds"
    " move moves support supports convoy convoys retreat retreats build builds disband disbands waive perimeter"
    " change instead"
) | (v.CANCELS - {"clear"})


def record_clauses(line: TokenCursor, clauses: Clauses, recorder: Recorder) -> None:
    """Record a line that has an order, or a failed one. Any other unread word puts its orders in question."""
    context, lines = recorder.context, recorder.ledger.lines
    unknown = [each for each in clauses.unread if not each.problem]
    is_remark = all(_is_mere_remark(line, each, clauses) for each in unknown)
    power = context.author.power  # a power named in the line lasts to its end, even if it does not take over
    parts: list[Clause | Unread] = [*clauses.orders, *clauses.unread]
    for clause in sorted(parts, key=lambda each: each.start):
        if isinstance(clause, Unread):
            if clause.problem:
                fault = Fault(clause.problem, kind=FaultKind.UNREADABLE)
                recorder.question(line.words(clause.start, clause.end), fault, clause.culprit, power)
                lines[-1] = lines[-1]._replace(about=_unit_ordered(line, clause, recorder))
            continue
        context.author = context.author.after_prefix(clause.prefix)
        power = clause.power or power
        first = len(lines)
        recorder.order(line, clause, power)
        _record_retreats(line, clause, power, recorder, first)
        if clause.is_change:
            recorder.ledger.changes.add(recorder.number)
        if unknown:
            is_alone = len(clauses.orders) == 1
            others = _other_readings(line, clause, unknown, power, recorder) if is_alone else []
            recorder.ledger.idle.discard(first)
            asked = [_with_unknown_words(each, line, unknown[0], others, is_alone) for each in lines[first:]]
            lines[first:] = asked if is_remark else [each._replace(as_written=False) for each in asked]


def _is_mere_remark(line: TokenCursor, unknown: Unread, clauses: Clauses) -> bool:
    """Whether the orders are clear without these words, which have no number and do not come between two orders."""
    is_between = bool(clauses.orders) and clauses.orders[0].start < unknown.start < clauses.orders[-1].start
    return not is_between and not any(key.isdigit() for key in line.keys[unknown.start : unknown.end])


def _unit_ordered(line: TokenCursor, failed: Unread, recorder: Recorder) -> str:
    """Return the place of the unit in `Gda - Xyzzy`, if the words are surely one order, for this phase."""
    start = points_before(line, power_prefix(line, failed.start).end).end
    unit = next((each for each in read_units(line, start) if each.place.is_exact), None)
    if unit is None or (recorder.context.section and not recorder.setting.position.phase.is_winter):
        return ""
    phase, verb = recorder.setting.position.phase, line.key(unit.end)
    is_for_later = phase.is_movement and verb in v.RETREAT | v.DISBAND | v.BUILD
    names_another = verb not in v.SUPPORT | v.CONVOY and any(
        starts_order(line, at) for at in range(unit.end + 2, failed.end)
    )
    if is_for_later or names_another:
        return ""
    space = unit.place.space if phase.is_winter and isinstance(unit.place.space, str) else ""
    return next(iter(unit.place.provinces), space)


def _record_retreats(line: TokenCursor, clause: Clause, power: str | None, recorder: Recorder, first: int) -> None:
    if clause.retreats and (clause.points or not recorder.setting.position.phase.is_movement):
        reason = "a list of retreats can follow only your own unit's move or hold; write just the order you mean"
        recorder.ledger.lines[first] = questioned(recorder.ledger.lines[first], reason, as_written=False)
        return
    for choice in clause.retreats:
        whole = line.words(clause.start, clause.resume)
        recorder.order(line, clause._replace(parsed=choice, in_full=whole), power, PhaseKind.RETREATS)


def _with_unknown_words(read: Line, line: TokenCursor, unknown: Unread, others: list[Line], is_alone: bool) -> Line:
    words = line.words(unknown.start, min(unknown.end, unknown.start + LONGEST_EXCERPT))[:LONGEST_EXCERPT]
    if any(each.order != read.order for each in others):
        reason = "this names more than one place to go, and an order takes only one"
    else:
        advice = "write the order alone, and any remark after '#'"
        reason = f"'{words}' was not understood, and may change this order; {advice}"
    question = questioned(read, reason)
    if read.fault and read.order is None and not read.as_written:  # it has a fault of its own
        question = read._replace(fault=read.fault._replace(kind=FaultKind.AMBIGUOUS))
    readings = {each.order: each for each in (*question.readings, *others)}
    return question._replace(
        text=line.text if is_alone else read.text,
        words=question.words or words,
        readings=tuple(readings.values()),
        as_written=(question.as_written or read.as_written) and len(readings) == 1,
    )


def _other_readings(
    line: TokenCursor, clause: Clause, unknown: list[Unread], power: str | None, recorder: Recorder
) -> list[Line]:
    """List the order with each place among the unknown words as its destination: `Par - Bur or Pic`."""
    starts = [at for each in unknown for at in range(each.start, each.end) if at in line.places]
    readings = []
    for at in starts[:MOST_SHOWN] if clause.parsed.destination else ():
        other = clause.parsed._replace(destination=read_place(line, at))
        readings += recorder.readings(line, clause._replace(parsed=other), power)
    return readings


def record_unknown_line(line: TokenCursor, recorder: Recorder) -> None:
    """Ask about a line with no order in it. If it names nothing in the game, it may yet prove to be set apart."""
    if line.key(line.end - 1) != ":" and not _names_something(line, recorder.context.author.power):
        recorder.ledger.talk.add(len(recorder.ledger.lines))
    is_sentence = line.key(line.end - 1) in (".", "!")
    if not is_sentence and line.key(0) not in COURTESIES:
        recorder.ledger.titles.add(len(recorder.ledger.lines))
    fault = Fault(NOT_UNDERSTOOD, kind=FaultKind.UNREADABLE)
    recorder.question(line.text, fault, as_written=not line.places)  # with a place, it may be an order in prose


def hold_back(line: TokenCursor) -> HoldBack:
    """Return what puts the orders under this line in question: to the next gap, or after a colon the next heading."""
    reason = f"this comes under '{line.text[:LONGEST_EXCERPT]}', which was not understood; is it an order for now?"
    return HoldBack(reason, ends_at_gap=line.key(line.end - 1) != ":")


def _names_something(line: TokenCursor, writer: str | None) -> bool:
    """Whether the line, outside its courtesies, has a place, another power or a word of an order."""
    at = 0
    while at < line.end:
        if not line.key(at - 1).isalnum() or at == 0:
            at = end_of_courtesy(line, at)
        named = line.power(at)
        is_power = named and named.power != writer and line.word(at) != named.power.lower()  # `US`, but not `us`
        if is_power or at in line.places or line.key(at) in _GAME_WORDS:
            return True
        at += 1
    return False


def pass_talk_set_apart(ledger: Ledger) -> None:
    """Pass over talk that a gap sets apart from the orders, and that introduces none."""
    if not ledger.talk:
        return
    lines, gaps = ledger.lines, sorted(ledger.gaps)
    orders = [line for index, line in enumerate(lines) if _is_order(line) and index not in ledger.quoted]
    with_orders = {bisect_right(gaps, line.number) for line in orders}
    last_in_post = {bisect_right(ledger.posts, line.number): line.number for line in orders}
    first_of_power = {line.power: line.number for line in reversed(orders)}
    for index in ledger.talk:
        line = lines[index]
        last_order = last_in_post.get(bisect_right(ledger.posts, line.number))
        if bisect_right(gaps, line.number) in with_orders:
            continue
        if last_order is None and first_of_power.get(line.power, line.number) < line.number:
            continue  # a later post may be about the earlier one
        is_above_orders = last_order and last_order > line.number and _is_order(lines[index + 1])
        if not (is_above_orders and index in ledger.titles):
            lines[index] = passed_over(line, Fate.COURTESY, "set apart from the orders")


def _is_order(line: Line) -> bool:
    """Whether the line is an order, or was meant as one."""
    return bool(line.order or line.readings or (line.fault and not line.as_written))


def question_empty_text(ledger: Ledger) -> None:
    """Ask for orders if the text has words, but neither an order nor a question."""
    lines = ledger.lines
    if lines and not any(line.fault or line.fate == Fate.READ for line in lines):
        reason = "there is no order in this text; if you mean to give none, write 'All hold'"
        fault = Fault(reason, kind=FaultKind.UNREADABLE, is_empty_text=True)
        lines[0] = Line(lines[0].number, lines[0].text, lines[0].power, None, fault=fault)
