"""Turns a clause into lines of the ledger: whose order it is, for which phase, and whether it may stand."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from raspad.model.favor_map import Space
from raspad.model.lines import Fate, Fault, FaultKind, Line
from raspad.model.orders import Move, Order
from raspad.model.phase import PhaseKind
from raspad.model.units import EMBASSY
from raspad.notation.lenient.account.ledger import Ledger, doubt, passed_over, questioned
from raspad.notation.lenient.grammar.clauses import Clause
from raspad.notation.lenient.grammar.cursor import TokenCursor
from raspad.notation.lenient.grammar.meaning import Meaning, choose
from raspad.notation.lenient.grammar.parsed import ParsedOrder, Verb
from raspad.notation.lenient.grammar.points import ALL
from raspad.notation.lenient.grammar.powers import with_powers_placed
from raspad.notation.lenient.setting import Setting
from raspad.notation.lenient.text.sections import WINTER_SECTIONS, Section, SectionKind
from raspad.notation.lenient.threads.authors import LineAuthor

LONGEST_QUOTED_AMOUNT = 12
MOST_LOOKED_BACK = 200  # lines

_VALID_AMOUNT = re.compile(r"[0-9]{1,3}")
_LISTED_VERBS = {SectionKind.BUILDS: Verb.BUILD, SectionKind.DISBANDS: Verb.DISBAND}


class HoldBack(NamedTuple):
    """A line that was not understood, and so puts the orders under it in question."""

    reason: str
    is_for_other_phase: bool = False  # only this phase's date ends it
    ends_at_gap: bool = False


@dataclass
class Context:
    """What earlier lines mean for the next."""

    author: LineAuthor
    sender: tuple[str, ...] = ()  # the powers of whoever wrote this post, if the roster knows them
    hold_back: HoldBack | None = None
    section: Section | None = None
    after_gap: bool = False

    @property
    def section_kind(self) -> SectionKind | None:
        return self.section.kind if self.section else None


def is_for_embassy(parsed: ParsedOrder) -> bool:
    return parsed.unit is not None and (parsed.unit.kind == EMBASSY or parsed.unit.place.is_only_a_space)


class Recorder:
    def __init__(self, setting: Setting, ledger: Ledger) -> None:
        self.setting = setting
        self.ledger = ledger
        self.context = Context(LineAuthor(setting.seat))
        self.number = 0  # of the line being read

    def question(
        self, text: str, fault: Fault, words: str = "", power: str | None = None, *, as_written: bool = False
    ) -> None:
        power = power or self.context.author.power or next(iter(self.context.sender), "")
        self.ledger.lines.append(Line(self.number, text, power, None, fault=fault, words=words, as_written=as_written))

    def pass_over(self, text: str, fate: Fate, note: str = "") -> None:
        line = Line(self.number, text, self.context.author.power or "", None)
        self.ledger.lines.append(passed_over(line, fate, note))

    def order(self, line: TokenCursor, clause: Clause, power: str | None, ranked_for: PhaseKind | None = None) -> None:
        """Record the clause as an order, a vote or a question."""
        parsed = self._in_context(clause.parsed)
        power = power or self._senders_power(parsed)
        text = clause.in_full or line.words(clause.start, clause.end)
        points = self._points(clause, power)
        if not clause.points:
            ranked_for = ranked_for or self._later_phase(parsed)
        if refusal := self.refusal(clause, power, points):
            meaning = Meaning(None, refusal)
        elif misplaced := self._out_of_place(line, parsed, ranked_for):
            assert power
            self.question(text, misplaced, power=power)
            readings = tuple(self._either_phase(line, parsed, text, power))
            self.ledger.lines[-1] = self.ledger.lines[-1]._replace(readings=readings)
            return
        elif self._is_idle_unit(parsed, power):
            self._idle_unit(line, parsed, text, power)
            return
        else:
            assert power
            meaning = self.meaning(line, parsed, power, points, ranked_for)
            if points and meaning.order is None and (own := self._needless_points(line, parsed, power)):
                meaning = own
                self.ledger.ranks[len(self.ledger.lines)] = points  # `1:` and `2:` may number a list
                points = 0
        if not points and not self.setting.seat and power == self.context.author.power:
            self.context.author = self.context.author.after_order(meaning, self.setting.position)
        if parsed.times > 1:  # each line of `Waive 2` stands for one build
            text = "Waive"
        base = Line(self.number, text, power or "", None, points, ranked_for=ranked_for, others_only=parsed.others_only)
        base = base._replace(builds_only=parsed.builds_only)
        readings = tuple(base._replace(order=order) for order in meaning.readings)
        read = base._replace(
            order=meaning.order, fault=meaning.fault, notes=meaning.notes, words=meaning.words, readings=readings
        )
        if self.context.hold_back and read.order:
            read = questioned(read, self.context.hold_back.reason)
        self.ledger.lines += [read] * parsed.times

    def readings(self, line: TokenCursor, clause: Clause, power: str | None) -> list[Line]:
        """List the legal orders that the clause may mean, and record nothing."""
        parsed, points = self._in_context(clause.parsed), self._points(clause, power)
        if power is None or self.refusal(clause, power, points):
            return []
        ranked_for = None if points else self._later_phase(parsed)
        return self._legal(line, parsed, Line(self.number, line.text, power, None, points, ranked_for=ranked_for))

    def _legal(self, line: TokenCursor, parsed: ParsedOrder, base: Line) -> list[Line]:
        meaning = self.meaning(line, parsed, base.power, base.points, base.ranked_for)
        orders = (meaning.order,) if meaning.order and not meaning.fault else meaning.readings
        return [base._replace(order=order) for order in orders]

    def _either_phase(self, line: TokenCursor, parsed: ParsedOrder, text: str, power: str) -> Iterator[Line]:
        """Yield the readings of an order whose phase is unclear."""
        ways: list[tuple[Verb, PhaseKind | None]] = [(parsed.verb, None)]
        if parsed.verb == Verb.DISBAND:
            ways = [(Verb.DISBAND, PhaseKind.RETREATS), (Verb.DISBAND, PhaseKind.ADJUSTMENTS)]
        elif parsed.verb in (Verb.MOVE, Verb.RETREAT):
            ways = [(Verb.MOVE, None), (Verb.RETREAT, PhaseKind.RETREATS)]
        for verb, phase in ways:
            base = Line(self.number, text, power, None, ranked_for=phase)
            yield from self._legal(line, parsed._replace(verb=verb), base)

    def _in_context(self, parsed: ParsedOrder) -> ParsedOrder:
        is_for_winter = self.setting.position.phase.is_winter or self.context.section_kind in WINTER_SECTIONS
        parsed = with_powers_placed(parsed, self.setting, is_for_winter)
        return self._as_support_to_hold(self._with_listed_verb(parsed))

    def meaning(
        self, line: TokenCursor, parsed: ParsedOrder, power: str, points: int, ranked_for: PhaseKind | None = None
    ) -> Meaning:
        def vet(order: Order) -> Order | Fault:
            return self.setting.vet(power, order, points, ranked_for)

        position = self.setting.position
        if ranked_for == PhaseKind.ADJUSTMENTS:
            position = position.in_phase(position.phase.winter(position.phase.year))
        return choose(parsed, line, position, vet)

    def _senders_power(self, parsed: ParsedOrder) -> str | None:
        """Of a sender's several powers, the one whose unit, centre or embassy this is."""
        if parsed.unit is None:
            return None
        place, position = parsed.unit.place, self.setting.position
        owners = {self.setting.owner(at) or position.centers.get(at) for at in place.provinces}
        if isinstance(place.space, Space):
            owners |= {power for power, held in position.embassies.items() if place.space in held.values()}
        powers = [power for power in self.context.sender if power in owners]
        return powers[0] if len(powers) == 1 else None

    def _with_listed_verb(self, parsed: ParsedOrder) -> ParsedOrder:
        """Give the heading's verb to a bare unit, such as `A War`, under `Builds:`."""
        kind = self.context.section_kind
        if parsed.verb == Verb.NONE and kind in _LISTED_VERBS and not is_for_embassy(parsed):
            return parsed._replace(verb=_LISTED_VERBS[kind])
        return parsed

    def _as_support_to_hold(self, parsed: ParsedOrder) -> ParsedOrder:
        """Take `Vie S Bud - Bud` for a support to hold, unless Bud has that very move, as in DATC 6.A.5."""
        if parsed.verb != Verb.SUPPORT or parsed.helped is None or parsed.destination is None:
            return parsed
        origin = parsed.helped.place.provinces
        if len(origin) != 1 or origin != parsed.destination.provinces:
            return parsed
        for line in self.ledger.lines[-MOST_LOOKED_BACK:]:
            if isinstance(line.order, Move) and line.order.at == line.order.target == origin[0]:
                return parsed
        return parsed._replace(destination=None)

    def _later_phase(self, parsed: ParsedOrder) -> PhaseKind | None:
        """Say which later phase an order must be for, as `Build A War` and `War R Lvi` must among moves."""
        phase = self.setting.position.phase
        if phase.is_winter:
            return None
        if parsed.verb in (Verb.BUILD, Verb.WAIVE) or is_for_embassy(parsed):
            return PhaseKind.ADJUSTMENTS
        if self.context.section_kind in WINTER_SECTIONS and parsed.verb in (Verb.DISBAND, Verb.NONE):
            return PhaseKind.ADJUSTMENTS
        if parsed.verb == Verb.RETREAT and phase.is_movement:
            return PhaseKind.RETREATS
        if self.context.section_kind == SectionKind.RETREATS and parsed.verb in (Verb.RETREAT, Verb.DISBAND):
            return PhaseKind.RETREATS
        return None

    def _out_of_place(self, line: TokenCursor, parsed: ParsedOrder, ranked_for: PhaseKind | None) -> Fault | None:
        """Why it is unclear which phase an order is for. An order for now, after a gap, ends a list for later."""
        context, phase = self.context, self.setting.position.phase
        section = context.section
        if ranked_for == PhaseKind.RETREATS and section is None and any(key.startswith("withdr") for key in line.keys):
            return doubt("is this a move or a retreat? Write '-' for a move, or put it under 'Retreats:'")
        if ranked_for and section:
            section.has_entries = True
        if ranked_for or phase.is_winter:
            return None
        if parsed.verb == Verb.DISBAND and phase.is_movement:
            return doubt("is this for a retreat or for Winter? Put it under 'Retreats:' or 'Winter:'")
        if section is None or (section.kind == SectionKind.RETREATS and phase.is_retreats):
            return None
        if context.after_gap and section.has_entries:
            context.section = None
            return None
        section.is_interrupted = True
        if parsed.verb in (Verb.MOVE, Verb.STAND_BY):
            return doubt("this comes in a list for a later phase; if it is for now, put it above the list")
        return None

    def _is_idle_unit(self, parsed: ParsedOrder, power: str | None) -> bool:
        """Whether a unit is only listed: `A Bud` or `A Bud H`, in Winter, where the power has a unit."""
        if (
            not self.setting.position.phase.is_winter
            or parsed.unit is None
            or parsed.verb not in (Verb.NONE, Verb.HOLD)
        ):
            return False
        return not is_for_embassy(parsed) and any(self.setting.owner(at) == power for at in parsed.unit.place.provinces)

    def _idle_unit(self, line: TokenCursor, parsed: ParsedOrder, text: str, power: str | None) -> None:
        assert power
        base = Line(self.number, text, power, None)
        readings = tuple(self._legal(line, parsed._replace(verb=Verb.DISBAND), base))
        fault = doubt("does this unit stay or go? Write 'Disband' before each that goes")
        self.ledger.idle.add(len(self.ledger.lines))
        self.ledger.lines.append(base._replace(fault=fault, readings=readings))

    def _points(self, clause: Clause, power: str | None) -> int:
        if clause.points == ALL and power:
            return self.setting.budget(power)
        return int(clause.points) if _VALID_AMOUNT.fullmatch(clause.points) else 0

    def _needless_points(self, line: TokenCursor, parsed: ParsedOrder, power: str) -> Meaning | None:
        """Read `1: A War - Pra` as one's own order, if legal. An illegal one would be published, points and all."""
        if self._later_phase(parsed):
            return None
        own = self.meaning(line, parsed, power, points=0)
        if own.order is None or not own.order.at or own.fault:
            return None
        return own._replace(notes=(*own.notes, "your own unit needs no points"))

    def barred(self, power: str | None) -> Fault | None:
        """Why nothing can be ordered for this power here."""
        setting, context = self.setting, self.context
        if power is None:
            example = setting.name(context.sender[0] if context.sender else setting.variant.players[0])
            return doubt(f"whose order is this? Put a heading such as '{example}:' above it")
        allowed = (setting.seat,) if setting.seat else context.sender
        if allowed and power not in allowed:
            return Fault(
                f"these are {setting.name(allowed[0])}'s orders, and cannot give one for {setting.name(power)}"
            )
        return None

    def refusal(self, clause: Clause, power: str | None, points: int) -> Fault | None:
        """Why the clause cannot stand, whatever it says."""
        if fault := self.barred(power):
            return fault
        if clause.points == ALL and not points:
            return Fault("you have no Diplomacy Points to spend")
        if clause.points and not points:
            reason = f"points must be a whole number from 1 to 999, not {clause.points[:LONGEST_QUOTED_AMOUNT]}"
            return Fault(reason, kind=FaultKind.UNREADABLE)
        is_known = self.setting.seat or clause.power or len(self.context.sender) == 1
        if points and self.context.author.in_doubt and not is_known:
            return doubt("whose vote is this? Another's line may come between it and the heading")
        return None
