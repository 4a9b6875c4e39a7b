"""Reads a submission's lines in turn, keeping what each means for those under it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from raspad.model.lines import Fault, FaultKind, Line
from raspad.model.orders import Order
from raspad.model.position import Position
from raspad.model.variant import Variant
from raspad.notation.lenient.authors import LineAuthor
from raspad.notation.lenient.bylines import has_clock
from raspad.notation.lenient.clauses import Clause, read_clauses
from raspad.notation.lenient.cursor import TokenCursor
from raspad.notation.lenient.drafts import Draft
from raspad.notation.lenient.headings import Heading, read_heading
from raspad.notation.lenient.markup import Cleaner, is_rule
from raspad.notation.lenient.meaning import Meaning, choose
from raspad.notation.lenient.points import ALL
from raspad.notation.lenient.quotations import returns_to_present, settle_quoted, starts_earlier_mail
from raspad.notation.lexicon import lexicon

LONGEST_LINE = 10_000
# The most characters of the writer's that a message repeats.
LONGEST_EXCERPT = 60
LONGEST_QUOTED_AMOUNT = 12

NOT_AN_ORDER = "passed over: not an order"
_VALID_AMOUNT = re.compile(r"[0-9]{1,3}")

Vet = Callable[[str, Order, int], Order | Fault]  # the judge's test of a power's order, with any points on it
Budget = Callable[[str], int]  # a power's Diplomacy Points


class _BeforeQuotation(NamedTuple):
    author: LineAuthor
    held_back_by: str


class LenientReader:
    """Adds to `lines`, which it shares with the canonical short cut."""

    def __init__(
        self, variant: Variant, position: Position, vet: Vet, budget: Budget, seat: str | None, lines: list[Line]
    ) -> None:
        self.variant = variant
        self.position = position
        self.vet = vet
        self.budget = budget
        self.seat = seat
        self.lines = lines
        self.names = lexicon(variant)
        self.named: set[str] = set()  # powers that had a heading with a colon
        self.quoted: set[int] = set()  # indexes into `lines`
        self.number = 0  # of the line being read

        # What earlier lines mean for the next.
        self.cleaner = Cleaner()
        self.author = LineAuthor(seat)
        self.held_back_by = ""  # a line, such as another phase's heading, under which no order stands
        self.in_past = False  # under an earlier mail's header, or last turn's
        self.before_quotation: _BeforeQuotation | None = None
        self.last_blank = 0

    def plain_power(self) -> str | None:
        """Whose the next line is, if no earlier line bears on it."""
        if self.author.in_doubt or self.held_back_by or self.in_past or self.before_quotation:
            return None
        if not self.cleaner.is_idle or self.seat not in (None, self.author.power):
            return None
        return self.author.power

    def finish(self) -> list[Line]:
        return settle_quoted(self.lines, self.quoted)

    def read(self, number: int, raw: str) -> None:
        self.number = number
        if len(raw) > LONGEST_LINE:
            fault = Fault(f"a line may have at most {LONGEST_LINE:,} characters", kind=FaultKind.UNREADABLE)
            self._question(raw[:LONGEST_EXCERPT], fault)
            return
        cleaned = self.cleaner.clean(raw)
        if cleaned.struck:
            self._pass_over(raw.strip(), "passed over what is struck through")
        line = TokenCursor(self.names, cleaned.text)
        if not any(key.isalnum() for key in line.keys):
            self._blank(raw)
            return
        self._follow_quotation(cleaned.quoted)
        first = len(self.lines)
        if heading := read_heading(self.names, line.keys, line.text):
            self._heading(line.text, heading)
        elif cleaned.hashed:
            self._comment(line)
        else:
            self._body(line)
        if cleaned.quoted or self.in_past:
            self.quoted.update(range(first, len(self.lines)))
        if starts_earlier_mail(line.keys):
            self.in_past = True

    def _blank(self, raw: str) -> None:
        self.last_blank = self.number
        if is_rule(raw):
            self.author = self.author.after_rule()

    def _follow_quotation(self, quoted: bool) -> None:
        """A heading within a quotation ends with it, unless it was the first to name a power."""
        before = self.before_quotation
        if quoted and before is None:
            self.before_quotation = _BeforeQuotation(self.author, self.held_back_by)
        elif before and not quoted:
            if before.author.power:
                self.author = before.author
            self.held_back_by = before.held_back_by
            self.before_quotation = None

    def _heading(self, text: str, heading: Heading) -> None:
        phase = self.position.phase
        if heading.is_past:
            self.in_past = True
        elif returns_to_present(heading, text, self.author.power, phase):
            self.in_past = False
        if heading.power:
            self.author = LineAuthor(heading.power, headed=True)
            if text.endswith(":") and self.before_quotation is None:
                self.named.add(heading.power)
        starts_another_post = heading.power is not None and not self.seat
        if heading.is_dated and not heading.fits(phase):
            self.held_back_by = text
            reason = f"the game is in {self.variant.title(phase)}; correct or remove this heading"
            self._question(text, Fault(reason, kind=FaultKind.AMBIGUOUS), words=text)
        elif heading.is_dated or starts_another_post:
            self.held_back_by = ""

    def _comment(self, line: TokenCursor) -> None:
        """`# A War - Pra`."""
        if any(clause.draft for clause in read_clauses(line)):
            self._pass_over(line.text, "passed over: it is a comment")

    def _body(self, line: TokenCursor) -> None:
        """A line of orders, of chat, or of both."""
        clauses = read_clauses(line)
        has_order = any(clause.is_firm for clause in clauses)
        if has_order and line.hedge is not None:
            self._hedged(line, line.word(line.hedge))
        elif not has_order and has_clock(line.text):  # `sam - Today at 10:32`
            self._chat(line)
        else:
            self._clauses(line, clauses)

    def _hedged(self, line: TokenCursor, hedge: str) -> None:
        """`A War - Pra, or maybe Poz`."""
        reason = f"'{hedge}' leaves this in doubt; write just the order you mean"
        self._question(line.text, Fault(reason, kind=FaultKind.AMBIGUOUS), words=hedge)

    def _chat(self, line: TokenCursor) -> None:
        self._pass_over(line.text, NOT_AN_ORDER)
        self.author = self.author.after_chat(line, after_gap=self.last_blank == self.number - 1)

    def _clauses(self, line: TokenCursor, clauses: list[Clause]) -> None:
        chat = []
        power = self.author.power  # a power named in the line lasts to its end, even if it does not take over
        for clause in clauses:
            if clause.draft or clause.problem:
                self.author = self.author.after_prefix(clause.prefix)
                power = clause.power or power
            if clause.draft and line.hedge is None and self._order(line, clause, clause.draft, power):
                continue
            text = line.words(clause.start, clause.end)
            if clause.problem:
                fault = Fault(clause.problem, kind=FaultKind.UNREADABLE)
                self.lines.append(Line(self.number, text, power or "", None, fault=fault, words=clause.culprit))
            elif heading := self._date_in_line(line, clause):
                self._heading(text, heading)
                power = self.author.power
            else:
                chat.append(text)
        if len(chat) == len(clauses):
            self._chat(line)
        elif chat:
            self._pass_over(", ".join(chat), NOT_AN_ORDER)

    def _date_in_line(self, line: TokenCursor, clause: Clause) -> Heading | None:
        """The first clause of `Spring 1992: A War H`."""
        keys = line.keys[clause.start : clause.end]
        heading = read_heading(self.names, keys, line.words(clause.start, clause.end))
        if heading and heading.season and heading.year:
            return heading._replace(power=heading.power or clause.power)
        return None

    def _order(self, line: TokenCursor, clause: Clause, draft: Draft, power: str | None) -> bool:
        """Record the clause as an order or a vote, and say so; unless it turns out to be chat."""
        points = self._points(clause, power)
        if refusal := self._refusal(clause, power, points):
            meaning = Meaning(None, refusal)
        else:
            assert power
            meaning = self._meaning(line, draft, power, points)
            if points and meaning.order is None and (own := self._needless_points(line, draft, power)):
                meaning, points = own, 0
        if meaning.order is None and not clause.is_firm:
            return False
        if not points and not self.seat and power == self.author.power:
            self.author = self.author.after_order(meaning, self.position)
        text = clause.in_full or line.words(clause.start, clause.end)
        if draft.times > 1:  # each line of `Waive 2` stands for one build
            text = "Waive"
        kept = Line(self.number, text, power or "", meaning.order, points, meaning.fault, meaning.notes, meaning.words)
        for _ in range(draft.times):
            if clause.pasted:
                self.quoted.add(len(self.lines))
            self.lines.append(kept)
        return True

    def _points(self, clause: Clause, power: str | None) -> int:
        if clause.points == ALL and power:
            return self.budget(power)
        return int(clause.points) if _VALID_AMOUNT.fullmatch(clause.points) else 0

    def _meaning(self, line: TokenCursor, draft: Draft, power: str, points: int) -> Meaning:
        return choose(draft, line, self.position, lambda order: self.vet(power, order, points))

    def _needless_points(self, line: TokenCursor, draft: Draft, power: str) -> Meaning | None:
        """`1: A War - Pra`, for one's own unit. It must be legal: an illegal order is published, points and all."""
        own = self._meaning(line, draft, power, points=0)
        if own.order is None or not own.order.at or own.fault:
            return None
        return own._replace(notes=(*own.notes, "your own unit needs no points"))

    def _refusal(self, clause: Clause, power: str | None, points: int) -> Fault | None:
        """Why the clause cannot stand, whatever it says."""
        if self.held_back_by:
            reason = f"held back, because it comes under '{self.held_back_by[:LONGEST_EXCERPT]}'"
            return Fault(reason, kind=FaultKind.AMBIGUOUS)
        if power is None:
            example = self._name(self.variant.players[0])
            return Fault(f"whose order is this? Put a heading such as '{example}:' above it", kind=FaultKind.AMBIGUOUS)
        if self.seat and power != self.seat:
            return Fault(f"these are {self._name(self.seat)}'s orders, and cannot give one for {self._name(power)}")
        if clause.points == ALL and not points:
            return Fault("you have no Diplomacy Points to spend")
        if clause.points and not points:
            reason = f"points must be a whole number from 1 to 999, not {clause.points[:LONGEST_QUOTED_AMOUNT]}"
            return Fault(reason, kind=FaultKind.UNREADABLE)
        if points and self.author.in_doubt and not clause.power and not self.seat:
            reason = "whose vote is this? Another power's line comes between it and the heading"
            return Fault(reason, kind=FaultKind.AMBIGUOUS)
        return None

    def _name(self, power: str) -> str:
        return self.variant.powers[power].name

    def _question(self, text: str, fault: Fault, words: str = "") -> None:
        self.lines.append(Line(self.number, text, self.author.power or "", None, fault=fault, words=words))

    def _pass_over(self, text: str, note: str) -> None:
        self.lines.append(Line(self.number, text, self.author.power or "", None, notes=(note,)))
