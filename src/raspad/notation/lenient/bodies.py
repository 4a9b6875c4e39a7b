"""Reads a line of orders, of chat, or of both. Nothing in it is passed over that may bear on an order."""

from collections.abc import Sequence

from raspad.model.lines import Fault, FaultKind
from raspad.notation import vocabulary as v
from raspad.notation.lenient import governing
from raspad.notation.lenient.clauses import Clause
from raspad.notation.lenient.cursor import TokenCursor
from raspad.notation.lenient.governing import NO_CONDITIONS, Sway
from raspad.notation.lenient.ledger import LONGEST_EXCERPT
from raspad.notation.lenient.mentions import adds_to_the_order, may_hold_an_order, units_spoken_of, units_that_act
from raspad.notation.lenient.openings import starts_order
from raspad.notation.lenient.recording import Recorder, doubt

NOT_AN_ORDER = "passed over: not an order"
MAY_BE_AN_ORDER = "this may be meant as an order; write it plainly, or start the line with '#' if it is not one"
LONGEST_TAG = 4  # tokens, in a remark such as `(plan B)`


def doubt_on_line(line: TokenCursor, clauses: Sequence[Clause], recorder: Recorder, after_orders: bool) -> Fault | None:
    """Why no order on this line can stand: a hedge, a label, or a remark that changes it."""
    if line.hedge is not None:
        hedge = line.word(line.hedge)
        advice = NO_CONDITIONS if hedge.lower() in v.CONDITIONS else "write just the order you mean"
        return doubt(f"'{hedge}' leaves this in doubt; {advice}")
    power = recorder.context.author.power
    for clause in clauses:
        if clause.draft and clause.is_firm and line.key(clause.end) == "?":
            return doubt("the question mark leaves this in doubt; write just the order you mean")
        if clause.draft:
            start, end = clause.end, clause.resume
            sway = _sway_of_remark(line, start, end, is_pasted=clause.pasted)
        else:
            start, end = clause.start, clause.end
            if line.key(end) == ":":
                sway = governing.label_sway(line, start, end, power, after_orders)
            elif after_orders and line.key(end) == "," and _leads_into_order(line, clause):
                sway = Sway.NOT_FOR_NOW
            else:
                sway = _sway_of_remark(line, start, end, is_pasted=False)
        if sway:
            advice = NO_CONDITIONS if sway == Sway.CONDITION else "write just the order you mean for this turn"
            return doubt(f"'{line.words(start, end)[:LONGEST_EXCERPT]}' leaves this in doubt; {advice}")
    return None


def _leads_into_order(line: TokenCursor, chat: Clause) -> bool:
    """`Given that the deal is off, A War - Lvi`."""
    return governing.may_be_label(line.keys[chat.start : chat.end]) and starts_order(line, chat.end + 1)


def _sway_of_remark(line: TokenCursor, start: int, end: int, is_pasted: bool) -> Sway | None:
    """`(only if he agrees)`, `(next turn)`; but `: opens the road for next turn` is a reason."""
    keys = line.keys[start:end]
    if governing.has_condition(keys):
        return Sway.CONDITION
    is_tag = len(governing.words_in(keys)) <= LONGEST_TAG and not is_pasted and not governing.greets(keys)
    if is_tag and (governing.is_not_for_now(keys) or governing.is_retraction(keys)):
        return Sway.NOT_FOR_NOW
    return None


def record_clauses(line: TokenCursor, clauses: Sequence[Clause], recorder: Recorder) -> bool:
    """False, with nothing recorded, if the line has no order and no failed one."""
    context = recorder.context
    chat = []
    power = context.author.power  # a power named in the line lasts to its end, even if it does not take over
    for clause in clauses:
        if clause.draft or clause.problem:
            context.author = context.author.after_prefix(clause.prefix)
            power = clause.power or power
        if clause.draft and line.hedge is None and _record_order(line, clause, power, recorder):
            continue
        if clause.problem:
            fault = Fault(clause.problem, kind=FaultKind.UNREADABLE)
            recorder.question(line.words(clause.start, clause.end), fault, clause.culprit, power)
        else:
            chat.append(clause)
    if len(chat) == len(clauses):
        return False
    if chat:
        text = ", ".join(line.words(clause.start, clause.end) for clause in chat)
        record_chat(line, text, {at for clause in chat for at in range(clause.start, clause.end + 1)}, recorder)
    return True


def _record_order(line: TokenCursor, clause: Clause, power: str | None, recorder: Recorder) -> bool:
    remark = range(clause.end, clause.resume)
    if remark and adds_to_the_order(line, remark):
        reason = "what follows this order may be another; give each order a line of its own"
        recorder.question(line.words(clause.start, clause.resume), doubt(reason), power=power)
        return True
    index = len(recorder.ledger.lines)
    if not recorder.order(line, clause, power):
        return False
    if remark and not clause.pasted and (units := units_that_act(line, remark, recorder.desk, power)):
        recorder.ledger.asides[index] = units
    return True


def record_chat(line: TokenCursor, text: str, unread: set[int], recorder: Recorder) -> None:
    """`unread` is the tokens of `text` in the line."""
    power = recorder.context.author.power
    for sentence in line.sentences():
        span = [at for at in sentence if at in unread]
        if span and may_hold_an_order(line, span, recorder.desk, power):
            reason = NO_CONDITIONS if governing.has_condition(line.keys) else MAY_BE_AN_ORDER
            recorder.question(text, Fault(reason, kind=FaultKind.UNREADABLE))
            return
    if line.end > 1 and (units := units_spoken_of(line, sorted(unread), recorder.desk, power)):
        recorder.ledger.asides[len(recorder.ledger.lines)] = units
    recorder.pass_over(text, NOT_AN_ORDER)
