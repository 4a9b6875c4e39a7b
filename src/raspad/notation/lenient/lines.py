"""Reads a submission's lines in turn, keeping what each means for those under it."""

from collections.abc import Sequence
from typing import NamedTuple

from raspad.model.lines import Fault, FaultKind, Line, Withdrawal
from raspad.notation.lenient import bodies, governing, senders, wrapping
from raspad.notation.lenient.authors import LineAuthor
from raspad.notation.lenient.bylines import has_clock, misspelt_powers
from raspad.notation.lenient.choices import without_ranking
from raspad.notation.lenient.clauses import Clause, read_clauses
from raspad.notation.lenient.cursor import TokenCursor
from raspad.notation.lenient.desk import Desk
from raspad.notation.lenient.governing import NO_CONDITIONS, Governor, Sway
from raspad.notation.lenient.headings import Heading, read_heading
from raspad.notation.lenient.ledger import LONGEST_EXCERPT, Ledger, questioned
from raspad.notation.lenient.markup import Cleaned, Cleaner, is_rule
from raspad.notation.lenient.posts import Posts
from raspad.notation.lenient.quotations import returns_to_present, starts_earlier_mail
from raspad.notation.lenient.ranking import RankedLists
from raspad.notation.lenient.recording import Context, Recorder, doubt
from raspad.notation.lenient.rejoining import rejoined
from raspad.notation.lenient.sections import (
    LONGEST_HEADING,
    WINTER_TOPICS,
    Section,
    SectionHeading,
    Topic,
    ends_press,
    read_section_heading,
    starts_press,
    without_kept_units,
)
from raspad.notation.lenient.settling import settle
from raspad.notation.lenient.withdrawals import cancellation_start, read_cancellations
from raspad.notation.lexicon import lexicon
from raspad.notation.tokens import tokenize

LONGEST_LINE = 10_000


class _DatedOpening(NamedTuple):
    heading: Heading
    end: int  # the token after it


class LenientReader:
    """Adds to `lines`, which it shares with the canonical short cut, and may take back what that has added."""

    def __init__(self, desk: Desk, rows: Sequence[str], lines: list[Line]) -> None:
        self.desk = desk
        self.rows = rows
        self.names = lexicon(desk.variant)
        self.ledger = Ledger(lines)
        self.recorder = Recorder(desk, self.ledger)
        self.posts = Posts(self.recorder)
        self.lists = RankedLists(self.recorder)
        self.named: set[str] = set()  # powers that had a heading with a colon
        self.withdrawals: list[Withdrawal] = []

        # What earlier lines mean for the next, beside the recorder's context.
        self.cleaner = Cleaner()
        self.last_blank = 0
        self.last_read = 0
        self.post_start = 0  # the index of the first line under the last power's heading or sender's name
        self.open_line: Line | None = None  # the last line of text with orders on it, whole, for the next to continue
        self.is_unfinished = False  # it breaks off in the middle of an order

    @property
    def context(self) -> Context:
        return self.recorder.context

    def plain_power(self) -> str | None:
        """Whose the next line is, if no earlier line bears on it."""
        context = self.context
        if context.author.in_doubt or context.governor or context.section or self.is_unfinished:
            return None
        if self.lists.link_number == self.last_read:
            return None
        if self.posts.is_old_text or not self.cleaner.is_idle:
            return None
        power = context.author.power
        if self.desk.seat not in (None, power) or (context.sender and power not in context.sender):
            return None
        return power

    def finish(self) -> list[Line]:
        return settle(self.ledger, self.desk)

    def read(self, number: int) -> None:
        raw = self.rows[number - 1]
        if self.last_read != number - 1:  # the short cut took the line above
            self.open_line = self.ledger.lines[-1]
            self.lists.follow(self.open_line)
        above, self.open_line = self.open_line, None
        was_unfinished, self.is_unfinished = self.is_unfinished, False
        self.last_read = self.recorder.number = number
        self.context.after_gap = self.last_blank == number - 1
        if len(raw) > LONGEST_LINE:
            fault = Fault(f"a line may have at most {LONGEST_LINE:,} characters", kind=FaultKind.UNREADABLE)
            self.recorder.question(raw[:LONGEST_EXCERPT], fault)
            return
        if senders.is_mail_field(raw):
            self.recorder.pass_over(raw.strip(), bodies.NOT_AN_ORDER)
            return
        if header := self.posts.read_header(raw, self._next_row()):
            self.posts.start(raw.strip(), header)
            self.post_start = len(self.ledger.lines)
            raw, above = header.rest, None
            if not raw:
                return
        cleaned = self.cleaner.clean(raw)
        if cleaned.struck:
            self.recorder.pass_over(raw.strip(), "passed over what is struck through")
        line = TokenCursor(self.names, cleaned.text)
        if not any(key.isalnum() for key in line.keys):
            self._blank(raw)
            self.open_line, self.is_unfinished = above, was_unfinished
            return
        self.posts.follow_quotation(cleaned.quoted)
        if above and not cleaned.hashed:
            line = rejoined(self.recorder, above, was_unfinished, line, cleaned)
        first = len(self.ledger.lines)
        self._line(line, cleaned)
        self._mark(range(first, len(self.ledger.lines)), line, cleaned)
        if starts_earlier_mail(line.keys):
            self.posts.start_earlier_mail()

    def _mark(self, added: range, line: TokenCursor, cleaned: Cleaned) -> None:
        """Note how these lines were set out, for when the whole text is settled."""
        self.posts.mark(added, cleaned.quoted)
        if cleaned.rank is not None:
            self.ledger.ranks.update(dict.fromkeys(added, cleaned.rank))
        if governing.is_correction(line.keys):
            self.ledger.corrections.append(self.recorder.number)

    def _next_row(self) -> str:
        return self.rows[self.last_read] if self.last_read < len(self.rows) else ""

    def _blank(self, raw: str) -> None:
        self.last_blank = self.last_read
        if is_rule(raw) and not self.desk.seat:
            is_underline = len(self.ledger.lines) == self.post_start
            self.context.author = self.context.author.after_rule(is_underline)

    # Headings

    def _line(self, line: TokenCursor, cleaned: Cleaned) -> None:
        if section := read_section_heading(line, self.desk.position.phase):
            self._section(line, section, cleaned)
        elif heading := read_heading(self.names, line.keys, line.text):
            self._heading(line.text, heading)
        elif nearest := misspelt_powers(self.names, line.keys):
            self._unclear_heading(line, nearest)
        elif starts_press(line) or self.context.topic == Topic.PRESS:
            self._press(line)
        elif cleaned.hashed:
            self._comment(line)
        elif dated := self._date_in_line(line):
            self._heading(line.words(0, dated.end), dated.heading)
            self._body(TokenCursor(self.names, line.words(dated.end, line.end)), cleaned)
        else:
            self._body(line, cleaned)

    def _heading(self, text: str, heading: Heading) -> None:
        phase, context = self.desk.position.phase, self.context
        if heading.is_past:
            self.posts.in_past = True
        elif returns_to_present(heading, text, context.author.power, phase) and not self.posts.is_vouched:
            self.posts.in_past = False
        starts_another_post = heading.power is not None and not self.desk.seat
        self._take_power(text, heading)
        context.section = None
        if heading.is_dated and not heading.fits(phase):
            context.governor = Governor(Sway.OTHER_PHASE, text)
            reason = f"the game is in {self.desk.variant.title(phase)}; correct or remove this heading"
            self.recorder.question(text, doubt(reason), words=text)
        elif heading.is_dated or starts_another_post:
            context.governor = None

    def _take_power(self, text: str, heading: Heading) -> None:
        if heading.power:
            self.context.author = LineAuthor(heading.power, headed=True)
            self.post_start = len(self.ledger.lines)
            is_allowed = not self.context.sender or heading.power in self.context.sender
            if text.endswith(":") and self.posts.before_quotation is None and is_allowed:
                self.named.add(heading.power)

    def _unclear_heading(self, line: TokenCursor, powers: Sequence[str]) -> None:
        """`Pro:`."""
        choices = " or ".join(map(self.desk.name, powers))
        self.recorder.context = Context(LineAuthor(self.desk.seat), self.context.sender)
        self.recorder.question(line.text, doubt(f"this heading could mean {choices}"), words=line.word(0))

    def _date_in_line(self, line: TokenCursor) -> _DatedOpening | None:
        """The start of `Spring 1992: A War H`, or of `Here are my Fall 1992 orders, good luck`."""
        for end, key in reversed(list(enumerate(line.keys[:LONGEST_HEADING], 1))):
            if key in (":", ",", ".", "-", "!") and end < line.end:
                start = line.keys.index(",") + 1 if governing.greets(line.keys[:1]) and "," in line.keys else 0
                heading = read_heading(self.names, line.keys[start:end], "")
                if heading and heading.season and (heading.year or key == ":"):
                    return _DatedOpening(heading, end)
        return None

    def _section(self, line: TokenCursor, opening: SectionHeading, cleaned: Cleaned) -> None:
        """`Retreats:` lasts for the lines under it, and `Retreat: War - Lvi` for its own."""
        context = self.context
        if opening.heading.power and not self.desk.seat:
            context.governor = None
        self._take_power("", opening.heading)
        outer, context.section = context.section, Section(opening.topic)
        self.ledger.interruptions.append(self.recorder.number)
        if opening.end < line.end:
            self._body(TokenCursor(self.names, line.words(opening.end, line.end)), cleaned)
            context.section, self.open_line = outer, None

    def _press(self, line: TokenCursor) -> None:
        """Press is never an order. But one that is written out in full among it may have been meant."""
        self.ledger.interruptions.append(self.recorder.number)
        is_heading = starts_press(line)
        if is_heading and ":" not in line.keys[:-1]:
            self.context.section = Section(Topic.PRESS)
        elif ends_press(line):
            self.context.section = None
        if not is_heading and any(map(wrapping.is_whole, read_clauses(line))):
            self.recorder.question(line.text, doubt("is this press or an order? Put orders under 'Orders:'"))
        else:
            self.recorder.pass_over(line.text, "passed over: it is press")

    def _comment(self, line: TokenCursor) -> None:
        """`# A War - Pra` is a comment, and `# Plan B` is a heading."""
        if any(clause.draft for clause in read_clauses(line)):
            self.recorder.pass_over(line.text, "passed over: it is a comment")
        else:
            self._govern(line, governing.read_governor(line, None, after_orders=False, is_title=True))

    # Orders and chat

    def _body(self, line: TokenCursor, cleaned: Cleaned) -> None:
        if self.context.topic == Topic.KEPT and self._kept_units(line):
            return
        if self.desk.position.phase.is_winter:
            whole, line = line, without_kept_units(line)
            if not line.end:
                self.recorder.pass_over(whole.text, "passed over: these units stay")
                return
        if (start := cancellation_start(line)) is not None:
            self._withdraw(line, start)
            return
        comment = [token.key for token in tokenize(cleaned.comment)]
        is_hint = comment[:1] == ["or"]  # `Waive  # or Build A War`, on an order sheet
        if comment and not is_hint and governing.opens_with_condition(comment) and wrapping.starts_whole(line):
            self.recorder.question(line.text, doubt(f"its comment leaves this in doubt; {NO_CONDITIONS}"))
            return
        if self.lists.read(line, is_item=bool(cleaned.bullets.strip())):
            return
        first = len(self.ledger.lines)
        unranked = self._without_ranking(line)
        self._clauses(unranked)
        if unranked is not line:
            self.ledger.alternatives.update(range(first, len(self.ledger.lines)))

    def _without_ranking(self, line: TokenCursor) -> TokenCursor:
        """In a Winter list, `Build A War, else F Gda` says only what the order of the list does."""
        is_list = self.context.topic in WINTER_TOPICS and not self.desk.position.phase.is_winter
        is_embassy_order = any(key in self.names.spaces for key in line.keys)
        if not (is_list or is_embassy_order) or (text := without_ranking(line.text)) == line.text:
            return line
        unranked = TokenCursor(self.names, text)
        clauses = read_clauses(unranked)
        return unranked if clauses and all(clause.draft for clause in clauses) else line

    def _clauses(self, line: TokenCursor) -> None:
        clauses = read_clauses(line)
        if clauses and self._starts_another_post(clauses[0]):
            self.context.governor = self.context.section = None
            self.post_start = len(self.ledger.lines)
        has_order = any(clause.is_firm for clause in clauses)
        if has_order and (fault := bodies.doubt_on_line(line, clauses, self.recorder, self._has_orders_above())):
            hedge = line.word(line.hedge) if line.hedge is not None else ""
            self.recorder.question(line.text, fault, words=hedge)
        elif (has_order or not has_clock(line.text)) and bodies.record_clauses(line, clauses, self.recorder):
            self.open_line = Line(self.recorder.number, line.text, "", None)
            is_faulty = self.ledger.lines[-1].fault is not None
            self.is_unfinished = is_faulty and (wrapping.breaks_off(line.text) or not wrapping.is_whole(clauses[-1]))
            if len(clauses) > 1 and not all(map(wrapping.is_whole, clauses)):
                self.ledger.interruptions.append(self.recorder.number)
        else:
            self._chat(line)
            return
        is_condition = not has_order and governing.is_bare_condition(line.keys)
        if is_condition or line.keys[-1] in (":", "then"):  # `if Russia A Sil then`
            self._govern(line, governing.read_governor(line, None, after_orders=False, is_title=False))

    def _starts_another_post(self, clause: Clause) -> bool:
        """`Ukraine: A Kyv H`, under Poland's orders."""
        power = self.context.author.power
        return not self.desk.seat and clause.prefix.headed and power not in (None, clause.power)

    def _kept_units(self, line: TokenCursor) -> bool:
        """`A Bud, A Ser`, under `Keep:`."""
        if any(map(wrapping.is_whole, read_clauses(line))):
            self.context.section = None
            return False
        if governing.has_condition(line.keys) or governing.has_verb(line.keys):
            return False
        self.recorder.pass_over(line.text, "passed over: these units stay")
        return True

    def _withdraw(self, line: TokenCursor, start: int) -> None:
        power = self.context.author.power
        if not self.desk.amending:
            reason = "this takes something back; to change the orders on file, send it as an amendment (--amend)"
            self.recorder.question(line.text, doubt(reason))
        elif fault := self.recorder.barred(None if self.context.author.in_doubt and not self.desk.seat else power):
            self.recorder.question(line.text, fault)
        elif self.posts.is_old_text:
            self.recorder.pass_over(line.text, "passed over: it is quoted")
        elif power and (found := read_cancellations(line, start, self.desk, power)):
            self.withdrawals += [Withdrawal(self.last_read, line.text, power, what, at) for what, at in found]
        else:
            reason = "say just what is taken back, as in 'cancel Gda' or 'cancel my vote on Austria'"
            self.recorder.question(line.text, Fault(reason, kind=FaultKind.UNREADABLE))

    def _chat(self, line: TokenCursor) -> None:
        context = self.context
        if governing.ends_condition(line.keys) and context.governor and context.governor.sway == Sway.CONDITION:
            context.governor = None
        governor = None
        after_orders = self._has_orders_above()
        if after_orders or context.governor is None:  # else there is nothing more to hold back
            governor = governing.read_governor(line, context.author.power, after_orders, is_title=False)
        bodies.record_chat(line, line.text, set(range(line.end)), self.recorder)
        self.ledger.interruptions.append(self.recorder.number)
        self._govern(line, governor)
        if not self.desk.seat:
            is_first = len(self.ledger.lines) == self.post_start + 1
            context.author = context.author.after_chat(line, context.after_gap, is_first)
        if governor is None and line.keys[-1] == ":" and context.section and context.section.has_entries:
            context.section.is_interrupted = True
        if self.ledger.lines[-1].fault or line.end == 1:  # it may be the first half of an order
            self.open_line = Line(self.recorder.number, line.text, "", None)
            self.is_unfinished = self.ledger.lines[-1].fault is not None and wrapping.breaks_off(line.text)

    def _has_orders_above(self) -> bool:
        lines = self.ledger.lines
        above = range(len(lines) - 1, self.post_start - 1, -1)
        return any(lines[index].order and index not in self.ledger.quoted for index in above)

    def _govern(self, line: TokenCursor, governor: Governor | None) -> None:
        if governor is None:
            return
        may_look_back = governor.may_look_back and self._has_orders_above()
        if may_look_back and (governor.looks_back or not self._has_order_next()):
            self._hold_back_above(governor)
        if governor.sway != Sway.RETRACTION:
            self.context.governor = governor

    def _has_order_next(self) -> bool:
        following = self._next_row()[:LONGEST_LINE]
        line = TokenCursor(self.names, Cleaner().clean(following).text)
        return any(clause.is_firm for clause in read_clauses(line))

    def _hold_back_above(self, governor: Governor) -> None:
        """`but only if he agrees` is about the last order, and `all of the above ...` about the whole post."""
        lines = self.ledger.lines
        orders = [index for index in range(self.post_start, len(lines)) if lines[index].order]
        if orders and not governor.covers_all_above:
            last = lines[orders[-1]].number
            orders = [index for index in orders if lines[index].number == last]
        reason = f"held back, because '{governor.text[:LONGEST_EXCERPT]}' follows it"
        if governor.sway == Sway.CONDITION:
            reason += f": {NO_CONDITIONS}"
        for index in orders:
            lines[index] = questioned(lines[index], reason)
