"""Reads a submission: works out whose each line is, and what it says."""

import re
from collections.abc import Callable
from typing import NamedTuple

from raspad.model.lines import Fault, Line
from raspad.model.orders import Order
from raspad.model.position import Position
from raspad.model.variant import Variant
from raspad.notation.canonical.read import strict_lines
from raspad.notation.lenient.clauses import ALL, Clause, LineParser
from raspad.notation.lenient.headings import CLOCK, Heading, read_heading
from raspad.notation.lenient.markup import Cleaner
from raspad.notation.lenient.meaning import Meaning, choose
from raspad.notation.lexicon import EXACT, lexicon

LONGEST_LINE = 10_000
Vet = Callable[[str, Order, int], Order | Fault]
Budget = Callable[[str], int]  # a power's Diplomacy Points


class Reading(NamedTuple):
    lines: list[Line]
    named: frozenset[str] = frozenset()  # powers that had a heading with a colon


def read(text: str, variant: Variant, position: Position, vet: Vet, budget: Budget, seat: str | None) -> Reading:
    """With `seat`, the text can order no other power. `vet` is the judge's test of one order."""
    strict = strict_lines(variant)
    units = {at: d.unit for at, d in position.dislodged.items()} if position.dislodged else position.units
    lines: list[Line] = []
    reader: _Reader | None = None
    power = seat
    for number, raw in enumerate(text.splitlines(), 1):
        if power and (parsed := strict[raw]):
            order, kind, points = parsed
            unit = units.get(order.at)
            if unit is None or unit.kind == kind:
                verdict = vet(power, order, points)
                if type(verdict) is not Fault:
                    lines.append(Line(number, raw, power, verdict, points))  # type: ignore[arg-type]
                    continue
        reader = reader or _Reader(variant, position, vet, budget, seat, lines)
        reader.read(number, raw)
        power = reader.plain_power()
    return reader.finish() if reader else Reading(lines)


class _Reader:
    def __init__(
        self, variant: Variant, position: Position, vet: Vet, budget: Budget, seat: str | None, lines: list[Line]
    ) -> None:
        self.variant, self.position, self.vet, self.seat, self.lines = variant, position, vet, seat, lines
        self.budget, self.names, self.cleaner = budget, lexicon(variant), Cleaner()
        self.power = seat
        self.headed = False  # the power comes from a heading, not from the start of an earlier line
        self.doubt = False  # the text may have moved on to another power without saying so
        self.stale = ""  # a heading for another phase, which holds back what follows
        self.past = False  # what follows is an earlier mail, or last turn's results
        self.outer: tuple[str | None, bool, bool, str] | None = None  # how things stood before a quotation
        self.blank = 0  # the last blank line
        self.named: set[str] = set()
        self.quoted: set[int] = set()  # indexes into `lines`

    def plain_power(self) -> str | None:
        """Whose the next line is, if nothing is in the way."""
        unsettled = self.doubt or self.stale or self.past or self.outer or not self.cleaner.is_idle
        return self.power if not unsettled and self.seat in (None, self.power) else None

    def read(self, number: int, raw: str) -> None:
        if len(raw) > LONGEST_LINE:
            fault = Fault(f"a line may have at most {LONGEST_LINE:,} characters", kind="unreadable")
            self.lines.append(Line(number, raw[:60], self.power or "", None, fault=fault))
            return
        text, quoted, struck, hashed = self.cleaner.clean(raw)
        if struck:
            self._note(number, raw.strip(), "passed over what is struck through")
        line = LineParser(self.names, text)
        if not any(key.isalnum() for key in line.keys):
            self.blank = number
            self.headed = self.headed and not re.fullmatch(r"\s*[-=_*]{3,}\s*", raw)
            return
        self._quoting(quoted)
        first = len(self.lines)
        if (heading := read_heading(self.names, line.keys, text)) is not None:
            self._heading(number, text, heading)
        elif hashed:
            if any(clause.draft for clause in line.clauses()):
                self._note(number, text, "passed over: it is a comment")
        else:
            self._clauses(number, line)
        if quoted or self.past:
            self.quoted.update(range(first, len(self.lines)))
        self.past = self.past or line.keys[:2] == ["original", "message"]

    def _quoting(self, quoted: bool) -> None:
        """A heading within a quotation ends with it."""
        if quoted and not self.outer:
            self.outer = self.power, self.headed, self.doubt, self.stale
        elif self.outer and not quoted:
            if self.outer[0]:
                self.power, self.headed, self.doubt, self.stale = self.outer
            self.stale, self.outer = self.outer[3], None

    def _heading(self, number: int, text: str, heading: Heading) -> None:
        fits = heading.is_dated and heading.fits(self.position.phase)
        self.past = heading.is_past or (
            self.past and not fits and heading.power in (None, self.power) and "orders" not in text.lower()
        )
        if heading.power:
            self.power, self.headed, self.doubt = heading.power, True, False
            if text.endswith(":") and not self.outer:
                self.named.add(heading.power)
        if heading.is_dated and not fits:
            self.stale = text
            now = self.variant.title(self.position.phase)
            fault = Fault(f"the game is in {now}; correct or remove this heading", kind="ambiguous")
            self.lines.append(Line(number, text, self.power or "", None, fault=fault, words=text))
        elif fits or (heading.power and not self.seat):  # or it is another player's post
            self.stale = ""

    def _clauses(self, number: int, line: LineParser) -> None:
        clauses = line.clauses()
        if line.hedge is not None and any(self._is_firm(clause) for clause in clauses):
            word = line.words(line.hedge, line.hedge + 1)
            fault = Fault(f"'{word}' leaves this in doubt; write just the order you mean", kind="ambiguous")
            self.lines.append(Line(number, line.text, self.power or "", None, fault=fault, words=word))
            return
        byline = CLOCK.search(line.text) and not any(map(self._is_firm, clauses))
        chat, power = [], self.power
        for clause in () if byline else clauses:
            text = line.words(clause.start, clause.end)
            if clause.draft or clause.problem:
                power = self._attribute(clause) or power
            if clause.draft and (line.hedge is None) and self._order(number, line, clause, power):
                continue
            heading = read_heading(self.names, line.keys[clause.start : clause.end], text)
            if clause.problem:
                fault = Fault(clause.problem, kind="unreadable")
                self.lines.append(Line(number, text, power or "", None, fault=fault, words=line.words(*clause.culprit)))
            elif heading and heading.season and heading.year:
                self._heading(number, text, heading._replace(power=heading.power or clause.power))
                power = self.power
            else:
                chat.append(text)
        if byline or len(chat) == len(clauses):
            self._note(number, line.text, "passed over: not an order")
            self.doubt = self.doubt or self._may_start_a_post(number, line)
        elif chat:
            self._note(number, ", ".join(chat), "passed over: not an order")

    def _may_start_a_post(self, number: int, line: LineParser) -> bool:
        """Chat that names another power, after a gap or before a colon, may be a heading in disguise."""
        named = (self.names.power(line.keys, at, players=True) for at in range(min(len(line.keys), 12)))
        return (self.blank == number - 1 or ":" in line.keys) and any(n and n[0] != self.power for n in named)

    def _is_firm(self, clause: Clause) -> bool:
        """Whether it is surely an order, and not chat that happens to resemble one."""
        draft = clause.draft
        if draft is None or draft.unit is None:
            return draft is not None
        if draft.verb == "none":
            return draft.unit.place.looseness == EXACT
        return bool(clause.points or draft.unit.kind) or any(place.looseness == EXACT for place in draft.names)

    def _attribute(self, clause: Clause) -> str | None:
        if clause.power and (clause.headed or not self.headed):
            self.power, self.headed, self.doubt = clause.power, clause.headed, False
        elif clause.power:
            self.doubt = clause.power != self.power
        return clause.power

    def _order(self, number: int, line: LineParser, clause: Clause, power: str | None) -> bool:
        """Record the clause as an order or a vote, unless it turns out to be chat."""
        assert clause.draft
        text = "Waive" if clause.draft.times > 1 else clause.whole or line.words(clause.start, clause.end)
        points = int(clause.points) if re.fullmatch(r"[0-9]{1,3}", clause.points) else 0
        if clause.points == ALL and power:
            points = self.budget(power)
        if refusal := self._refusal(clause, power, points):
            meaning = Meaning(None, refusal)
        else:
            assert power
            meaning = choose(clause.draft, line, self.position, lambda order: self.vet(power, order, points))
            if points and meaning.order is None:
                own = choose(clause.draft, line, self.position, lambda order: self.vet(power, order, 0))
                # An illegal order is published as typed, points and all.
                if own.order is not None and own.order.at and not own.fault:
                    meaning, points = own._replace(notes=(*own.notes, "your own unit needs no points")), 0
        if meaning.order is None and not self._is_firm(clause):
            return False
        if not points and not self.seat and power == self.power:
            unit = self.position.units.get(meaning.fault.place) if meaning.fault and meaning.fault.stray else None
            self.doubt = (unit is not None and not unit.neutral) or (self.doubt and meaning.order is None)
        for _ in range(clause.draft.times):
            if clause.pasted:
                self.quoted.add(len(self.lines))
            self.lines.append(Line(number, text, power or "", meaning.order, points, *meaning[1:]))
        return True

    def _refusal(self, clause: Clause, power: str | None, points: int) -> Fault | None:
        if self.stale:
            return Fault(f"held back, because it comes under '{self.stale[:60]}'", kind="ambiguous")
        if power is None:
            example = self.variant.powers[self.variant.players[0]].name
            return Fault(f"whose order is this? Put a heading such as '{example}:' above it", kind="ambiguous")
        if self.seat and power != self.seat:
            names = [self.variant.powers[p].name for p in (self.seat, power)]
            return Fault(f"these are {names[0]}'s orders, and cannot give one for {names[1]}")
        if clause.points == ALL and not points:
            return Fault("you have no Diplomacy Points to spend")
        if clause.points and not points:
            return Fault(f"points must be a whole number from 1 to 999, not {clause.points[:12]}", kind="unreadable")
        if points and self.doubt and not clause.power and not self.seat:
            return Fault("whose vote is this? Another power's line comes between it and the heading", kind="ambiguous")
        return None

    def _note(self, number: int, text: str, note: str) -> None:
        self.lines.append(Line(number, text, self.power or "", None, notes=(note,)))

    def finish(self) -> Reading:
        """Beside fresh orders, a quoted line stands only where it fills a gap in the same power's."""

        def topic(line: Line) -> tuple[str, str]:
            return line.power, "votes" if line.points else line.order.at if line.order else ""

        fresh = {topic(line) for i, line in enumerate(self.lines) if line.order and i not in self.quoted}
        writers = {power for power, _ in fresh}
        for index in self.quoted if fresh else ():
            line = self.lines[index]
            if line.order and line.power in writers and fresh.isdisjoint((topic(line), (line.power, ""))):
                self.lines[index] = line._replace(notes=(*line.notes, "taken from quoted text"))
            elif line.order or line.fault:
                note = "passed over: it is quoted, and there are fresh orders"
                self.lines[index] = Line(line.number, line.text, line.power, None, notes=(note,))
        return Reading(self.lines, frozenset(self.named))
