"""Follows whose post a line is in, and whether it is that sender's own text or a quotation."""

from dataclasses import replace

from raspad.model.lines import Fate
from raspad.notation.lenient.account.ledger import LONGEST_EXCERPT, doubt, passed_over, questioned
from raspad.notation.lenient.account.recording import Context, HoldBack, Recorder
from raspad.notation.lenient.grammar.cursor import TokenCursor
from raspad.notation.lenient.text.headings import read_heading
from raspad.notation.lenient.threads.authors import LineAuthor
from raspad.notation.lenient.threads.senders import HeaderForm, PostHeader, powers_of
from raspad.notation.lexicon import lexicon


class Posts:
    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.setting = recorder.setting
        self.form: HeaderForm | None = None  # of the thread's first sender's line
        self.start = 0  # the index of the first line under the last sender's name or power's heading
        self.outer: Context | None = None  # in a quotation: the post that quotes it
        self._is_unmarked = False  # the quotation has no marks, so it runs to the end of the text

    @property
    def in_quotation(self) -> bool:
        return self.outer is not None

    def start_quotation(self, is_unmarked: bool) -> None:
        if self.outer is None:
            self.outer = self.recorder.context
            self.recorder.context = replace(self.outer, hold_back=None, section=None)
        self._is_unmarked |= is_unmarked

    def follow_marks(self, is_marked: bool) -> None:
        """Start or end a quotation. A heading within it ends with it, unless it was the first to name a power."""
        if is_marked:
            self.start_quotation(is_unmarked=False)
        elif self.outer and not self._is_unmarked:
            if not (self.outer.author.power or self.outer.sender):
                self.outer.author = self.recorder.context.author
            self.recorder.context, self.outer = self.outer, None

    def mark_quoted(self, first: int, has_result: bool) -> None:
        """Pass over the lines from this index on, except for legal orders that someone may have meant to send."""
        assert self.outer
        ledger, writer = self.recorder.ledger, self.outer.author.power
        for index, line in enumerate(ledger.lines[first:], first):
            ledger.talk.discard(index)
            ledger.idle.discard(index)
            may_be_meant = line.order is not None and not line.fault and not has_result
            if may_be_meant and (line.power in self.outer.sender or writer in (None, line.power)):
                ledger.quoted.add(index)
            elif may_be_meant and line.power in self.recorder.context.sender:
                reason = "this is quoted in another player's post; its sender must send it themselves"
                ledger.lines[index] = questioned(line, reason)._replace(power=writer, readings=(), as_written=True)
            else:
                ledger.lines[index] = passed_over(line, Fate.QUOTATION)

    def read_header(self, text: str, header: PostHeader, marks_follow: bool) -> None:
        """Record a sender's line. `marks_follow` says that the next line is marked as a quotation."""
        recorder = self.recorder
        powers = powers_of(header.name, self.setting.roster)
        is_first = self.form is None and not recorder.ledger.lines and not self.setting.seat
        if header.form == HeaderForm.WROTE and (marks_follow or not (is_first or self.form == header.form)):
            self.start_quotation(is_unmarked=not marks_follow)
        before = recorder.context
        if self.in_quotation:
            if powers:
                recorder.context = Context(self._author(header, powers, before), powers)
        elif powers and powers == before.sender and header.form != self.form:
            pass  # their own signature
        elif powers and before.sender and header.form != self.form:
            name = header.name[:LONGEST_EXCERPT]
            reason = f"'{name}' is not set out like this thread's other senders; if it is their post, send it by itself"
            recorder.question(text, doubt(reason), words=header.name)
            before.hold_back = HoldBack(f"this comes under '{name}', and may be theirs; is it your own order?")
            return
        else:
            self.form = self.form or header.form
            recorder.context = Context(self._author(header, powers, before), powers)
            recorder.ledger.posts.append(recorder.number)
            recorder.ledger.gaps.add(recorder.number)
            self.start = len(recorder.ledger.lines) + 1
            if self.setting.roster and not powers and not self.setting.seat:
                reason = (
                    f"'{header.name[:LONGEST_EXCERPT]}' is not on the roster; add them, or head their post with a power"
                )
                recorder.question(text, doubt(reason), words=header.name)
                return
        if not header.rest:
            recorder.pass_over(text, Fate.HEADING)

    def _author(self, header: PostHeader, powers: tuple[str, ...], before: Context) -> LineAuthor:
        if self.setting.seat and (not powers or self.setting.seat in powers):
            return LineAuthor(self.setting.seat)
        if len(powers) == 1:
            return LineAuthor(powers[0], headed=True)
        name = TokenCursor(lexicon(self.setting.variant), header.name)
        heading = read_heading(name, name.end)
        if heading and heading.power:
            return LineAuthor(heading.power, headed=True)
        if self.setting.roster:
            return LineAuthor(None)
        return before.author._replace(headed=False, in_doubt=before.author.power is not None)
