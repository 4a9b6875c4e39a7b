"""Takes back the line above, to read it again with the one that continues it."""

from raspad.model.lines import Line
from raspad.notation.lenient import wrapping
from raspad.notation.lenient.clauses import Clause
from raspad.notation.lenient.cursor import TokenCursor
from raspad.notation.lenient.markup import Cleaned
from raspad.notation.lenient.recording import Recorder


def rejoined(recorder: Recorder, above: Line, was_unfinished: bool, line: TokenCursor, cleaned: Cleaned) -> TokenCursor:
    """`A Rom S A Ven`, then `to Tuscany`: both as one line, if an order runs across them. Else just this line."""
    if max(len(above.text), len(line.text)) > wrapping.LONGEST_HALF or cleaned.rank is not None:
        return line
    if not was_unfinished and not wrapping.may_continue(line):
        return line
    dash = wrapping.dash_before(cleaned)
    if wrapping.starts_whole(line) and (dash or not wrapping.breaks_off(above.text)):
        return line
    text = f"{above.text} {dash}{line.text}"
    clause = wrapping.clause_across(TokenCursor(line.names, text), above.text)
    if clause is None and not wrapping.is_middle(line):
        return line
    may_be_signature = line.end == 1 and not was_unfinished and wrapping.may_be_a_name(line)
    if clause and may_be_signature and not _is_surely_legal(recorder, TokenCursor(line.names, text), clause):
        return line
    recorder.ledger.take_back(above.number)
    recorder.number = above.number
    return TokenCursor(line.names, text)


def _is_surely_legal(recorder: Recorder, line: TokenCursor, clause: Clause) -> bool:
    power = clause.power or recorder.context.author.power
    if power is None or clause.draft is None or not all(place.is_exact for place in clause.draft.places[-1:]):
        return False
    meaning = recorder.meaning(line, clause.draft, power, points=1 if clause.points else 0)
    return meaning.fault is None
