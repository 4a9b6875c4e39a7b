"""Gives each line of a text its fate, and keeps what it means for the lines under it."""

from collections.abc import Sequence
from typing import NamedTuple

from raspad.model.lines import Fate, Fault, FaultKind, Line
from raspad.notation import vocabulary as v
from raspad.notation.lenient.account.bodies import BodyReader
from raspad.notation.lenient.account.ledger import LONGEST_EXCERPT, Ledger, doubt
from raspad.notation.lenient.account.recording import Context, HoldBack, Recorder
from raspad.notation.lenient.account.settling import settle
from raspad.notation.lenient.grammar.clauses import read_clauses
from raspad.notation.lenient.grammar.cursor import TokenCursor
from raspad.notation.lenient.setting import Setting
from raspad.notation.lenient.text import sections
from raspad.notation.lenient.text.courtesies import LONGEST_NAME, SALUTES, end_of_courtesy, is_courtesy
from raspad.notation.lenient.text.headings import LONGEST_HEADING, Heading, misspelt_powers, read_heading, read_title
from raspad.notation.lenient.text.markup import PUNCTUATION, Cleaned, Cleaner, is_rule
from raspad.notation.lenient.text.sections import Section, SectionHeading, SectionKind
from raspad.notation.lenient.threads import senders
from raspad.notation.lenient.threads.authors import LineAuthor
from raspad.notation.lenient.threads.posts import Posts
from raspad.notation.lexicon import lexicon
from raspad.notation.tokens import words_of

LONGEST_LINE = 10_000
LONGEST_JOINED = 120  # characters
FARTHEST_SIGN_OFF = 16  # lines under the last order

_GOES_ON = (v.TO | v.VIA | {"("}) - {"-"}  # what may carry on an order that already looks whole


class _OpenLine(NamedTuple):
    """A line that the next may continue."""

    number: int
    text: str
    hold_back: HoldBack | None  # as it was before that line


def _words_of_players_names(setting: Setting) -> frozenset[str]:
    """Collect the words of the roster's names and handles, except mail addresses and words that orders use."""
    names = [name for player in setting.roster.values() for name in (player.name, *player.handles)]
    return frozenset(word for name in names if "@" not in name for word in words_of(name)) - v.KEYWORDS


def _may_have_quotations(rows: Sequence[str]) -> bool:
    """Say whether `>` marks a quotation in this text. If every line but the headings has one, it is a list mark."""
    has_unmarked_line = any(row.strip() and row.lstrip()[0] != ">" and row.rstrip()[-1] != ":" for row in rows)
    return has_unmarked_line or any(row.rstrip().endswith(("wrote:", "said:")) for row in rows)


class LenientReader:
    """Reads the lines that are not in the judge's own notation, and adds each to `lines`.

    The quick reader of that notation adds to the same list.
    Its last line may be taken back, to be joined to the next.
    """

    def __init__(self, setting: Setting, rows: Sequence[str], lines: list[Line]) -> None:
        self.setting = setting
        self.rows = rows
        self.names = lexicon(setting.variant)
        self.people = _words_of_players_names(setting)
        self.ledger = Ledger(lines)
        self.recorder = Recorder(setting, self.ledger)
        self.posts = Posts(self.recorder)
        self.bodies = BodyReader(self.recorder)
        self.cleaner = Cleaner()
        self.named: set[str] = set()  # powers that had a heading with a colon
        self.last_read = 0
        self.open_line: _OpenLine | None = None
        self.name_expected_at = 0  # the line under a sign-off
        self.has_quotations = _may_have_quotations(rows)

    @property
    def context(self) -> Context:
        return self.recorder.context

    def plain_power(self) -> str | None:
        """Say whose the next line is, if no earlier line bears on it."""
        context = self.context
        if context.author.in_doubt or context.hold_back or context.section or self.posts.in_quotation:
            return None
        if self.bodies.lists.link_number == self.last_read or not self.cleaner.is_idle:
            return None
        power = context.author.power
        if self.setting.seat not in (None, power) or (context.sender and power not in context.sender):
            return None
        return power

    def finish(self) -> list[Line]:
        return settle(self.ledger, self.setting, has_bare_heading=bool(self.named))

    def read(self, number: int) -> None:
        """Read the line of this number."""
        raw = self.rows[number - 1]
        if self.last_read != number - 1:  # the short cut took the line above
            self.open_line = _OpenLine(number - 1, self.rows[number - 2], None)
            self.bodies.lists.follow(self.ledger.lines[-1])
        above, self.open_line = self.open_line, None
        self.last_read = self.recorder.number = number
        if len(raw) > LONGEST_LINE:
            fault = Fault(f"a line may have at most {LONGEST_LINE:,} characters", kind=FaultKind.UNREADABLE)
            self.recorder.question(raw[:LONGEST_EXCERPT], fault)
            return
        cleaned = self.cleaner.clean(raw)
        line = self._cursor(cleaned.text)
        if PUNCTUATION.issuperset(line.keys):
            self._blank(raw, cleaned)
            return
        self.posts.follow_marks(cleaned.quoted and self.has_quotations)
        self.context.after_gap = number - 1 in self.ledger.gaps
        if not cleaned.is_comment and (rest := self._after_mail_or_sender(raw, line)) != raw:
            if not rest:
                return
            cleaned, above = self.cleaner.clean(rest), None
            line = self._cursor(cleaned.text)
        if above and not cleaned.bullets.strip("> ") and not cleaned.is_comment:
            line = self._joined(above, line)
        self._record(line, cleaned)

    def _record(self, line: TokenCursor, cleaned: Cleaned) -> None:
        first, withdrawals = len(self.ledger.lines), len(self.ledger.withdrawals)
        self.bodies.has_result = False
        self._give_fate(line, cleaned)
        if cleaned.rank is not None:
            self.ledger.ranks.update(dict.fromkeys(range(first, len(self.ledger.lines)), cleaned.rank))
        if self.posts.in_quotation:
            self.posts.mark_quoted(first, self.bodies.has_result)
            del self.ledger.withdrawals[withdrawals:]
            self.ledger.changes.discard(self.recorder.number)

    def _cursor(self, text: str) -> TokenCursor:
        return TokenCursor(self.names, text, self.people)

    def _blank(self, raw: str, cleaned: Cleaned) -> None:
        if cleaned.struck or cleaned.is_comment:
            self.recorder.pass_over(raw.strip(), Fate.COMMENT)
            return
        context = self.context
        self.ledger.gaps.add(self.last_read)
        if self.name_expected_at == self.last_read:
            self.name_expected_at += 1
        is_under_title = len(self.ledger.lines) - 1 in self.ledger.titles
        if context.hold_back and context.hold_back.ends_at_gap and not is_under_title:
            context.hold_back = None
        if is_rule(raw) and not self.setting.seat:
            context.author = context.author.after_rule(is_underline=len(self.ledger.lines) <= self.posts.start)

    def _after_mail_or_sender(self, raw: str, line: TokenCursor) -> str:
        """Record a mail's field or a sender's line, and return what is left of the line to read."""
        following = [row for row in self.rows[self.last_read : self.last_read + 3] if row.strip()] or [""]
        if senders.starts_earlier_mail(raw):
            self.ledger.gaps.add(self.last_read)
            self.posts.start_quotation(is_unmarked=not raw.startswith(">"))
        elif senders.is_subject(raw) and not any(clause.is_whole for clause in read_clauses(line).orders):
            title = read_title(self.names, line.keys[2:])
            if title and title.power and not self.context.author.power and "re" not in line.keys:
                self._take_power(title, has_colon=False)
        elif not senders.is_mail_field(raw) and not senders.is_only_a_time(raw):
            header = senders.read_post_header(raw, following[0][:LONGEST_LINE], self.setting.roster)
            if header is None:
                return raw
            is_known = bool(senders.powers_of(header.name, self.setting.roster))
            if not is_known and any(clause.is_whole for clause in read_clauses(self._cursor(header.name)).orders):
                return raw
            self.posts.read_header(raw.strip(), header, marks_follow=following[0].lstrip().startswith(">"))
            return header.rest
        self.recorder.pass_over(raw.strip(), Fate.HEADING)
        return ""

    def _joined(self, above: _OpenLine, line: TokenCursor) -> TokenCursor:
        """Return both lines as one, if this one cannot stand alone and together they make an order."""
        if len(above.text) + len(line.text) > LONGEST_JOINED:
            return line
        last = self.ledger.lines[-1]
        is_above_whole = last.fate != Fate.QUESTION or last.readings
        if is_above_whole and line.key(0) not in _GOES_ON and line.key(1) not in v.POINTS:
            return line
        if line.keys[-1] == ":" or is_courtesy(line, is_signed=False) or read_clauses(line).are_whole:
            return line
        joined = self._cursor(f"{above.text} {line.text}")
        clauses = read_clauses(joined)
        seam = joined.end - line.end
        if not clauses.are_whole or not any(each.start < seam < each.end for each in clauses.orders):
            return line
        self.ledger.take_back(above.number)
        self.recorder.number, self.context.hold_back = above.number, above.hold_back
        return joined

    def _give_fate(self, line: TokenCursor, cleaned: Cleaned) -> None:
        phase = self.setting.position.phase
        if section := sections.read_section_heading(line, phase):
            self._section(line, section, cleaned)
        elif (heading := read_heading(line, line.end)) and (heading.power or not cleaned.is_comment):
            self._heading(line.text, heading)
        elif cleaned.is_comment:
            self.recorder.pass_over(line.text, Fate.COMMENT)
        elif nearest := misspelt_powers(self.names, line.keys):
            choices = " or ".join(map(self.setting.name, nearest))
            self.recorder.context = Context(LineAuthor(self.setting.seat), self.context.sender)
            self.recorder.question(line.text, doubt(f"this heading could mean {choices}"), words=line.word(0))
        elif sections.starts_press(line) or sections.starts_notes(line):
            if ":" not in line.keys[:-1]:
                self.context.section = Section(SectionKind.COMMENTS)
            self.recorder.pass_over(line.text, Fate.COMMENT)
        elif self.context.section_kind == SectionKind.COMMENTS:
            self._comment(line)
        elif is_courtesy(line, self._is_signed(cleaned)):
            self._courtesy(line)
        else:
            self._body(self._after_heading(line), cleaned)

    def _is_signed(self, cleaned: Cleaned) -> bool:
        """Whether a name is expected here: under a sign-off, or after a lone dash on the last line."""
        number = self.last_read
        if self.name_expected_at == number:
            return True
        has_dash = cleaned.text.startswith("~") or cleaned.bullets.strip() in ("-", "--", "\u2013", "\u2014")
        return has_dash and number == len(self.rows) > 1 and self.rows[number - 2][:1] != self.rows[-1][:1]

    def _courtesy(self, line: TokenCursor) -> None:
        self.recorder.pass_over(line.text, Fate.COURTESY)
        has_orders_above = any(each.order or each.readings for each in self.ledger.lines[-FARTHEST_SIGN_OFF:])
        if has_orders_above and not SALUTES.isdisjoint(line.keys):
            self.name_expected_at = self.last_read + 1
        self._doubt_author(line)

    def _doubt_author(self, line: TokenCursor) -> None:
        if not self.setting.seat and not self.context.sender:
            may_be_a_name = line.end <= LONGEST_NAME and len(self.ledger.lines) > self.posts.start + 1
            self.context.author = self.context.author.after_talk(line, may_be_a_name)

    def _comment(self, line: TokenCursor) -> None:
        """Pass over a line of press or notes, but ask about one that has a legal order of the writer's."""
        recorder, power = self.recorder, self.context.author.power
        if sections.ends_press(line):
            self.context.section = None
        orders = [clause for clause in read_clauses(line).orders if clause.is_whole]
        readings = [each for clause in orders for each in recorder.readings(line, clause, clause.power or power)]
        if readings or (orders and power is None):
            recorder.question(line.text, doubt("is this a remark or an order? Put orders under 'Orders:'"))
            self.ledger.lines[-1] = self.ledger.lines[-1]._replace(readings=tuple(readings))
        else:
            recorder.pass_over(line.text, Fate.COMMENT)

    def _body(self, line: TokenCursor, cleaned: Cleaned) -> None:
        if not line.end:
            return
        if not cleaned.bullets.strip("> ") and (line.places or line.end <= LONGEST_NAME):
            self.open_line = _OpenLine(self.recorder.number, line.text, self.context.hold_back)
        named = line.power(0, players=True)
        if named and line.key(named.end) in ("(", ":") and 0 not in line.places and not self.setting.seat:
            self._take_power(Heading(named.power), has_colon=False)  # `Turkey (Bo) is away`
        self.bodies.read(line, is_item=bool(cleaned.bullets.strip()))
        if self.ledger.lines[-1].fate == Fate.QUESTION and not self.ledger.lines[-1].words:
            self._doubt_author(line)

    def _after_heading(self, line: TokenCursor) -> TokenCursor:
        """Apply the heading in `DPs: 2 Aus H` or `Hi, here are my Fall 1992 orders, good luck`, and return the rest."""
        start = line.skip(end_of_courtesy(line, 0), ", ! .")
        rest = line.part(start, line.end) if 0 < start < line.end and line.key(start - 1) in ",!." else line
        for end in range(min(rest.end, LONGEST_HEADING), 0, -1):
            is_cut = rest.key(end - 1) == ":" or end == rest.end
            heading = read_title(self.names, rest.keys[:end]) if is_cut or rest.key(end - 1) in ",.-!" else None
            if not heading or not (is_cut or heading.year) or not read_heading(rest, end):
                continue
            tail = rest.part(end, rest.end)
            if tail.end and (named := rest.power(0)) and named.end == end - 1:
                break  # `Poland: A War H`, which the grammar reads
            is_all = is_courtesy(tail, is_signed=False)
            if not is_all and tail.key(0).isdigit() and rest.key(end - 2) in v.POINTS and not heading.is_dated:
                break  # `DP: 2 - A Aus H`
            self._heading(line.text if is_all else rest.words(0, end), heading, is_shown=is_all)
            return tail.part(0, 0) if is_all else tail
        return line

    def _heading(self, text: str, heading: Heading, is_shown: bool = True) -> None:
        phase, context = self.setting.position.phase, self.context
        self._take_power(heading, has_colon=is_shown and text.endswith(":"))
        context.section = None
        if heading.is_change:
            self.ledger.changes.update((self.recorder.number, self.recorder.number + 1))
        if heading.is_dated and not heading.fits(phase):
            now = f"the game is in {self.setting.variant.title(phase)}"
            reason = f"this comes under '{text[:LONGEST_EXCERPT]}', but {now}; is it an order for now?"
            context.hold_back = HoldBack(reason, is_for_other_phase=True)
            fault = doubt(f"{now}; correct or remove this heading")
            self.recorder.question(text, fault, words=text, as_written=True)
            return
        if context.hold_back and (heading.is_dated or not context.hold_back.is_for_other_phase):
            context.hold_back = None
        if is_shown:
            self.recorder.pass_over(text, Fate.HEADING)
            if heading.power:
                self.posts.start = len(self.ledger.lines)

    def _take_power(self, heading: Heading, has_colon: bool) -> None:
        if heading.power:
            self.context.author = LineAuthor(heading.power, headed=True)
            is_allowed = not self.context.sender or heading.power in self.context.sender
            if has_colon and is_allowed and not self.posts.in_quotation:
                self.named.add(heading.power)

    def _section(self, line: TokenCursor, opening: SectionHeading, cleaned: Cleaned) -> None:
        """Start a list. `Retreats:` lasts for the lines under it, and `Retreat: War - Lvi` for its own."""
        context = self.context
        self._take_power(opening.heading, has_colon=False)
        outer, context.section = context.section, Section(opening.kind)
        if opening.end < line.end:
            self.bodies.read(line.part(opening.end, line.end), is_item=bool(cleaned.bullets.strip()))
            context.section = outer
        else:
            context.hold_back = None
            self.recorder.pass_over(line.text, Fate.HEADING)
