"""Turns a clause into lines of the ledger: whose order it is, for which phase, and whether it may stand."""

import re
from dataclasses import dataclass

from raspad.model.favor_map import Space
from raspad.model.lines import Fault, FaultKind, Line
from raspad.model.orders import Move, Order
from raspad.model.phase import PhaseKind
from raspad.model.units import EMBASSY
from raspad.notation.lenient.authors import LineAuthor
from raspad.notation.lenient.clauses import Clause
from raspad.notation.lenient.cursor import TokenCursor
from raspad.notation.lenient.desk import Desk
from raspad.notation.lenient.drafts import Draft, Verb
from raspad.notation.lenient.governing import NO_CONDITIONS, Governor, Sway
from raspad.notation.lenient.ledger import LONGEST_EXCERPT, Ledger
from raspad.notation.lenient.meaning import Meaning, choose
from raspad.notation.lenient.points import ALL
from raspad.notation.lenient.sections import WINTER_TOPICS, Section, Topic

LONGEST_QUOTED_AMOUNT = 12
MOST_LOOKED_BACK = 200  # lines

_VALID_AMOUNT = re.compile(r"[0-9]{1,3}")
_LISTED_VERBS = {Topic.BUILDS: Verb.BUILD, Topic.DISBANDS: Verb.DISBAND}


@dataclass
class Context:
    """What earlier lines mean for the next."""

    author: LineAuthor
    sender: tuple[str, ...] = ()  # the powers of whoever wrote this post, if the roster knows them
    governor: Governor | None = None  # a line under which no order stands
    section: Section | None = None
    after_gap: bool = False

    @property
    def topic(self) -> Topic | None:
        return self.section.topic if self.section else None


def is_for_embassy(draft: Draft) -> bool:
    return draft.unit is not None and (draft.unit.kind == EMBASSY or not draft.unit.place.provinces)


def doubt(reason: str) -> Fault:
    return Fault(reason, kind=FaultKind.AMBIGUOUS)


class Recorder:
    def __init__(self, desk: Desk, ledger: Ledger) -> None:
        self.desk = desk
        self.ledger = ledger
        self.context = Context(LineAuthor(desk.seat))
        self.number = 0  # of the line being read

    def question(self, text: str, fault: Fault, words: str = "", power: str | None = None) -> None:
        power = power or self.context.author.power or ""
        self.ledger.lines.append(Line(self.number, text, power, None, fault=fault, words=words))

    def pass_over(self, text: str, note: str) -> None:
        self.ledger.lines.append(Line(self.number, text, self.context.author.power or "", None, notes=(note,)))

    def order(self, line: TokenCursor, clause: Clause, power: str | None, ranked_for: PhaseKind | None = None) -> bool:
        """Record the clause as an order or a vote, and say so; unless it turns out to be chat."""
        assert clause.draft
        draft = self._as_support_to_hold(self._with_listed_verb(clause.draft))
        power = power or self._senders_power(draft)
        text = clause.in_full or line.words(clause.start, clause.end)
        points = self._points(clause, power)
        if not clause.points:
            ranked_for = ranked_for or self._later_phase(draft)
        if refusal := self.refusal(clause, power, points) or self._out_of_place(line, draft, ranked_for):
            meaning = Meaning(None, refusal)
        elif self._is_idle_unit(draft, power):
            self._idle_unit(text, power)
            return True
        else:
            assert power
            meaning = self.meaning(line, draft, power, points, ranked_for)
            if points and meaning.order is None and (own := self._needless_points(line, draft, power)):
                meaning = own
                self.ledger.ranks[len(self.ledger.lines)] = points  # `1:` and `2:` may number a list
                points = 0
        if meaning.order is None and not clause.is_firm:
            return False
        if not points and not self.desk.seat and power == self.context.author.power:
            self.context.author = self.context.author.after_order(meaning, self.desk.position)
        if draft.times > 1:  # each line of `Waive 2` stands for one build
            text = "Waive"
        order, fault, notes, words = meaning
        for _ in range(draft.times):
            if clause.pasted:
                self.ledger.quoted.add(len(self.ledger.lines))
            self.ledger.lines.append(
                Line(self.number, text, power or "", order, points, fault, notes, words, ranked_for)
            )
        return True

    def meaning(
        self, line: TokenCursor, draft: Draft, power: str, points: int, ranked_for: PhaseKind | None = None
    ) -> Meaning:
        def vet(order: Order) -> Order | Fault:
            return self.desk.vet(power, order, points, ranked_for)

        position = self.desk.position
        if ranked_for == PhaseKind.ADJUSTMENTS:
            position = position.in_phase(position.phase.winter(position.phase.year))
        return choose(draft, line, position, vet)

    def _senders_power(self, draft: Draft) -> str | None:
        """Of a sender's several powers, the one whose unit, centre or embassy this is."""
        if draft.unit is None:
            return None
        place, position = draft.unit.place, self.desk.position
        owners = {self.desk.owner(at) or position.centers.get(at) for at in place.provinces}
        if isinstance(place.space, Space):
            owners |= {power for power, held in position.embassies.items() if place.space in held.values()}
        powers = [power for power in self.context.sender if power in owners]
        return powers[0] if len(powers) == 1 else None

    def _with_listed_verb(self, draft: Draft) -> Draft:
        """`A War`, under `Builds:`."""
        topic = self.context.topic
        if draft.verb == Verb.NONE and topic in _LISTED_VERBS and not is_for_embassy(draft):
            return draft._replace(verb=_LISTED_VERBS[topic])
        return draft

    def _as_support_to_hold(self, draft: Draft) -> Draft:
        """`Vie S Bud - Bud`; unless Budapest was ordered to make that very move, as in DATC 6.A.5."""
        if draft.verb != Verb.SUPPORT or draft.helped is None or draft.destination is None:
            return draft
        origin = draft.helped.place.provinces
        if len(origin) != 1 or origin != draft.destination.provinces:
            return draft
        for line in self.ledger.lines[-MOST_LOOKED_BACK:]:
            if isinstance(line.order, Move) and line.order.at == line.order.target == origin[0]:
                return draft
        return draft._replace(destination=None)

    def _later_phase(self, draft: Draft) -> PhaseKind | None:
        """`Build A War` and `War R Lvi`, among moves, can only be for later."""
        phase = self.desk.position.phase
        if phase.is_winter:
            return None
        if draft.verb in (Verb.BUILD, Verb.WAIVE) or is_for_embassy(draft):
            return PhaseKind.ADJUSTMENTS
        if self.context.topic in WINTER_TOPICS and draft.verb in (Verb.DISBAND, Verb.NONE):
            return PhaseKind.ADJUSTMENTS
        if draft.verb == Verb.RETREAT and phase.is_movement:
            return PhaseKind.RETREATS
        if self.context.topic == Topic.RETREATS and draft.verb in (Verb.RETREAT, Verb.DISBAND):
            return PhaseKind.RETREATS
        return None

    def _out_of_place(self, line: TokenCursor, draft: Draft, ranked_for: PhaseKind | None) -> Fault | None:
        """Why it is unclear which phase an order is for. An order for now, after a gap, ends a list for later."""
        context, phase = self.context, self.desk.position.phase
        section = context.section
        if ranked_for == PhaseKind.RETREATS and section is None and any(key.startswith("withdr") for key in line.keys):
            return doubt("is this a move or a retreat? Write '-' for a move, or put it under 'Retreats:'")
        if ranked_for and section:
            section.has_entries = True
        if ranked_for or phase.is_winter:
            return None
        if draft.verb == Verb.DISBAND and phase.is_movement:
            return doubt("is this for a retreat or for Winter? Put it under 'Retreats:' or 'Winter:'")
        if section is None or (section.topic == Topic.RETREATS and phase.is_retreats):
            return None
        if context.after_gap and section.has_entries:
            context.section = None
            return None
        section.is_interrupted = True
        if draft.verb in (Verb.MOVE, Verb.STAND_BY):
            return doubt("this comes in a list for a later phase; if it is for now, put it above the list")
        return None

    def _is_idle_unit(self, draft: Draft, power: str | None) -> bool:
        """`A Bud` or `A Bud H`, in Winter, where the power has a unit."""
        if not self.desk.position.phase.is_winter or draft.unit is None or draft.verb not in (Verb.NONE, Verb.HOLD):
            return False
        return not is_for_embassy(draft) and any(self.desk.owner(at) == power for at in draft.unit.place.provinces)

    def _idle_unit(self, text: str, power: str | None) -> None:
        self.ledger.idle.add(len(self.ledger.lines))
        self.question(text, doubt("does this unit stay or go? Write 'Disband' before each that goes"), power=power)

    def _points(self, clause: Clause, power: str | None) -> int:
        if clause.points == ALL and power:
            return self.desk.budget(power)
        return int(clause.points) if _VALID_AMOUNT.fullmatch(clause.points) else 0

    def _needless_points(self, line: TokenCursor, draft: Draft, power: str) -> Meaning | None:
        """`1: A War - Pra`, for one's own unit. It must be legal: an illegal order is published, points and all."""
        if self._later_phase(draft):
            return None
        own = self.meaning(line, draft, power, points=0)
        if own.order is None or not own.order.at or own.fault:
            return None
        return own._replace(notes=(*own.notes, "your own unit needs no points"))

    def barred(self, power: str | None) -> Fault | None:
        """Why nothing can be ordered for this power here."""
        desk, context = self.desk, self.context
        if governor := context.governor:
            reason = f"held back, because it comes under '{governor.text[:LONGEST_EXCERPT]}'"
            return doubt(f"{reason}: {NO_CONDITIONS}" if governor.sway == Sway.CONDITION else reason)
        if power is None:
            example = desk.name(context.sender[0] if context.sender else desk.variant.players[0])
            return doubt(f"whose order is this? Put a heading such as '{example}:' above it")
        allowed = (desk.seat,) if desk.seat else context.sender
        if allowed and power not in allowed:
            return Fault(f"these are {desk.name(allowed[0])}'s orders, and cannot give one for {desk.name(power)}")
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
        is_known = self.desk.seat or clause.power or len(self.context.sender) == 1
        if points and self.context.author.in_doubt and not is_known:
            return doubt("whose vote is this? Another's line may come between it and the heading")
        return None
