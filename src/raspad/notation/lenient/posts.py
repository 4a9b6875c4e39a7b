"""Follows whose post a line is in, and whether it is that sender's own text or a quotation."""

from dataclasses import replace

from raspad.notation.lenient import senders, wrapping
from raspad.notation.lenient.authors import LineAuthor
from raspad.notation.lenient.clauses import read_clauses
from raspad.notation.lenient.cursor import TokenCursor
from raspad.notation.lenient.headings import read_heading
from raspad.notation.lenient.ledger import LONGEST_EXCERPT
from raspad.notation.lenient.recording import Context, Recorder, doubt
from raspad.notation.lexicon import lexicon


class Posts:
    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.desk = recorder.desk
        self.names = lexicon(self.desk.variant)
        self.in_past = False  # under an earlier mail's header, or last turn's
        self.is_vouched = False  # that mail is a known sender's
        self.before_quotation: Context | None = None
        self._before_attribution: Context | None = None
        self._in_earlier_mail = False  # under `Original Message`, whose end is not marked
        self._is_quoted_post = False
        self._depth = 0  # the number of `>` before the last sender's line
        self._quoter: tuple[str, ...] = ()  # the powers of the player in whose post this one is quoted

    @property
    def is_old_text(self) -> bool:
        return self.in_past or self.before_quotation is not None

    def mark(self, added: range, quoted: bool) -> None:
        """Note which of these lines of the ledger are quoted, and on whose word."""
        ledger = self.recorder.ledger
        if quoted or self.in_past:
            ledger.quoted.update(added)
            if self.is_vouched:
                ledger.vouched.update(added)
        if self._quoter:
            ledger.hearsay.update(index for index in added if ledger.lines[index].power not in self._quoter)

    def start_earlier_mail(self) -> None:
        self.in_past = self._in_earlier_mail = True

    def follow_quotation(self, quoted: bool) -> None:
        if quoted and self.before_quotation is None:
            self.before_quotation = self._before_attribution or replace(self.recorder.context)
        elif not quoted:
            self._end_quotation()
        self._before_attribution = None

    def _end_quotation(self) -> None:
        """A heading within a quotation ends with it, unless it was the first to name a power."""
        before = self.before_quotation
        if before is None:
            return
        if not (before.author.power or before.sender):
            before.author = self.recorder.context.author
        elif not self._in_earlier_mail:
            self._is_quoted_post = False
            self._quoter = ()
        if self.is_vouched:
            self.in_past = self.is_vouched = False
        self.recorder.context = before
        self.before_quotation = None

    def read_header(self, raw: str, next_raw: str) -> senders.PostHeader | None:
        if self.desk.seat:
            return None
        header = senders.read_post_header(raw, next_raw, self.desk.roster)
        if header is None or senders.powers_of(header.name, self.desk.roster):
            return header
        name = TokenCursor(self.names, header.name)
        return None if any(map(wrapping.is_whole, read_clauses(name))) else header

    def start(self, text: str, header: senders.PostHeader) -> None:
        """`sam - Today at 10:32`. Nothing of the post above holds for this one."""
        depth = senders.quotation_depth(text)
        if not depth:
            self._end_quotation()
        before = self.recorder.context
        powers = senders.powers_of(header.name, self.desk.roster)
        self._follow_quoter(text, depth, before)
        self.recorder.context = Context(self._author(header, powers, before), powers)
        self.recorder.ledger.posts.append(self.recorder.number)
        if header.quotes or depth:
            self._before_attribution = before
        if powers and (header.quotes or self._quoter):
            self.in_past = True
        self.is_vouched = bool(powers) and (self.in_past or depth > 0)
        if self.desk.roster and not powers and not header.quotes:
            name = header.name[:LONGEST_EXCERPT]
            reason = f"'{name}' is not on the roster; add them, or head their post with a power"
            self.recorder.question(text, doubt(reason), words=header.name)

    def _follow_quoter(self, text: str, depth: int, before: Context) -> None:
        """`Ann wrote:`, within Bo's post, is only Bo's word for what she wrote."""
        is_quoted = depth > 0 or self._in_earlier_mail or senders.is_attribution(text)
        is_within_the_last = not self._is_quoted_post or depth > self._depth
        if not is_quoted:
            if self._quoter:
                self.in_past = False
            self._quoter = ()
        elif self.desk.roster and is_within_the_last and not self._quoter:
            self._quoter = before.sender or ((before.author.power,) if before.author.power else ())
        self._is_quoted_post, self._depth = is_quoted, depth

    def _author(self, header: senders.PostHeader, powers: tuple[str, ...], before: Context) -> LineAuthor:
        if len(powers) == 1:
            return LineAuthor(powers[0], headed=True)
        name = TokenCursor(self.names, header.name)
        heading = read_heading(self.names, name.keys, name.text)
        if heading and heading.power:
            return LineAuthor(heading.power, headed=True)
        if self.desk.roster:
            return LineAuthor(None)
        return before.author._replace(headed=False, in_doubt=before.author.power is not None)
