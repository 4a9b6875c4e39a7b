"""Reads a line that is no heading, comment or courtesy: orders, a list, a change, or unknown words."""

import re

from raspad.model.board import province_of
from raspad.model.lines import Fate, Fault, FaultKind, Line, Withdrawal, Withdrawn
from raspad.model.orders import Build
from raspad.model.phase import PhaseKind
from raspad.notation.lenient.account.ledger import passed_over, questioned
from raspad.notation.lenient.account.ranking import RankedLists
from raspad.notation.lenient.account.recording import Recorder
from raspad.notation.lenient.account.unread import hold_back, record_clauses, record_unknown_line
from raspad.notation.lenient.grammar.choices import without_ranking
from raspad.notation.lenient.grammar.clauses import Clauses, read_clauses
from raspad.notation.lenient.grammar.cursor import TokenCursor
from raspad.notation.lenient.grammar.replacements import Replacement, read_replacement, without_rest_unchanged
from raspad.notation.lenient.grammar.withdrawals import cancellation_start, read_cancellations, withdrawn_kind
from raspad.notation.lenient.text.sections import WINTER_SECTIONS, SectionKind, without_kept_units

_COUNT = re.compile(r"if (?:i (?:get|have) )?(?:[1-9]|one|two|three|four) (?:build|disband|removal)s?[:,]", re.I)


class BodyReader:
    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.setting = recorder.setting
        self.ledger = recorder.ledger
        self.lists = RankedLists(recorder)
        self.has_result = False  # the last line read had a pasted result
        self._counted: list[Line] = []  # the orders of the last line such as `If 1 build: A Tbz`

    def read(self, line: TokenCursor, is_item: bool) -> None:
        """Record the line. `is_item` says that it has a list mark."""
        whole, line = line, without_rest_unchanged(line)
        if line is not whole:
            self.ledger.changes.add(self.recorder.number)
            if not line.end:
                self.recorder.pass_over(whole.text, Fate.READ, "the other orders stay as they are")
                return
        if self.setting.position.phase.is_winter:
            whole, line = line, without_kept_units(line)
            if not line.end or self._lists_kept_units(line):
                self.recorder.pass_over(whole.text, Fate.READ, "these units stay")
                return
        if (start := cancellation_start(line)) is not None:
            self._withdraw(line, start)
        elif replacement := read_replacement(line, self.setting):
            self._replace(line, replacement)
        elif self.recorder.context.section_kind in WINTER_SECTIONS and (count := _COUNT.match(line.text)):
            self._counted_list(TokenCursor(line.names, line.text[count.end() :].strip() or line.text))
        elif not self.lists.read(line, is_item):
            first = len(self.ledger.lines)
            unranked = self._without_ranking(line)
            self._clauses(unranked, read_clauses(unranked))
            if unranked is not line:
                self.ledger.alternatives.update(range(first, len(self.ledger.lines)))

    def _clauses(self, line: TokenCursor, clauses: Clauses) -> None:
        recorder, context = self.recorder, self.recorder.context
        self.has_result = any(clause.has_result for clause in clauses.orders)
        power = context.author.power
        first = clauses.orders[0] if clauses.orders else None
        if first and not self.setting.seat and first.prefix.headed and power not in (None, first.power):
            context.hold_back = context.section = None  # `Ukraine: A Kyv H`, under Poland's orders
        is_order = any(each.problem for each in clauses.unread) or any(
            clause.is_firm or recorder.readings(line, clause, clause.power or power) for clause in clauses.orders
        )
        if is_order:
            record_clauses(line, clauses, recorder)
        else:
            record_unknown_line(line, recorder)
        opens_unknown = not is_order or any(each.start == 0 and not each.problem for each in clauses.unread)
        ends_unknown = bool(clauses.unread) and line.key(line.end - 1) == ":"
        if (opens_unknown or ends_unknown) and (context.hold_back is None or context.hold_back.ends_at_gap):
            context.hold_back = hold_back(line)

    def _lists_kept_units(self, line: TokenCursor) -> bool:
        """Whether the line is only units, such as `A Bud, A Ser`, under `Keep:`."""
        context = self.recorder.context
        if context.section_kind != SectionKind.KEPT:
            return False
        if not without_kept_units(TokenCursor(line.names, f"keep {line.text}")).end:
            return True
        context.section = None
        return False

    def _without_ranking(self, line: TokenCursor) -> TokenCursor:
        """Drop the "else" of `Build A War, else F Gda` in a Winter list, whose order says as much."""
        is_list = self.recorder.context.section_kind in WINTER_SECTIONS and not self.setting.position.phase.is_winter
        is_embassy_order = any(key in line.names.spaces for key in line.keys)
        if not (is_list or is_embassy_order) or (text := without_ranking(line.text)) == line.text:
            return line
        unranked = TokenCursor(line.names, text)
        clauses = read_clauses(unranked)
        return unranked if clauses.orders and not clauses.unread else line

    def _counted_list(self, line: TokenCursor) -> None:
        """Read the rest of `If 2 builds: A Tbz, A Teh`. It is a ranked list if it only adds to the shorter one."""
        lines, first = self.ledger.lines, len(self.ledger.lines)
        self._clauses(line, read_clauses(line))
        shorter, self._counted = self._counted, lines[first:]
        if shorter and isinstance(shorter[0].order, Build) != isinstance(lines[first].order, Build):
            shorter = []
        if [each.order for each in lines[first : first + len(shorter)]] == [each.order for each in shorter]:
            for index in range(first, first + len(shorter)):
                if lines[index].order:
                    lines[index] = passed_over(lines[index], Fate.READ, "it is already on the list")
        else:
            reason = "there are no conditional orders; should this go on the list, after those above?"
            lines[first:] = [questioned(each, reason, as_written=False) for each in lines[first:]]

    def _replace(self, line: TokenCursor, replacement: Replacement) -> None:
        """Record the new order, and take back the old one if that was for another unit or site."""
        first = len(self.ledger.lines)
        self._clauses(replacement.line, replacement.clauses)
        self.ledger.changes.add(self.recorder.number)
        new, old = self.ledger.lines[first], replacement.old
        at = "" if old is None else next(iter(old.provinces), None) or old.space
        if new.order and isinstance(at, str) and at and at != province_of(new.order.at):
            said = Withdrawn.WINTER if new.ranked_for == PhaseKind.ADJUSTMENTS else None
            what = withdrawn_kind(said, at, line, self.setting)
            if new.fault:
                reason = f"{new.fault}; so the order that it would replace is left as it is"
                self.ledger.lines[first] = questioned(new, reason)
            else:
                self.ledger.withdrawals.append(Withdrawal(new.number, line.text, new.power, what, at))

    def _withdraw(self, line: TokenCursor, start: int) -> None:
        recorder, author = self.recorder, self.recorder.context.author
        power = None if author.in_doubt and not self.setting.seat else author.power
        self.ledger.changes.add(recorder.number)
        if fault := recorder.barred(power):
            recorder.question(line.text, fault)
        elif held := recorder.context.hold_back:
            recorder.question(line.text, Fault(held.reason, kind=FaultKind.AMBIGUOUS))
        elif power and (found := read_cancellations(line, start, self.setting, power)):
            self.ledger.withdrawals += [Withdrawal(recorder.number, line.text, power, what, at) for what, at in found]
            recorder.pass_over(line.text, Fate.READ, "it takes an order back")
        else:
            reason = "say just what is taken back, as in 'cancel Gda' or 'cancel my vote on Austria'"
            recorder.question(line.text, Fault(reason, kind=FaultKind.UNREADABLE))
            recorder.context.hold_back = hold_back(line)
