"""Decides whether a line is choices in a ranked list, and records them."""

from raspad.model.favor_map import Space
from raspad.model.lines import Fate, Line
from raspad.model.phase import PhaseKind
from raspad.notation import vocabulary as v
from raspad.notation.lenient.account.ledger import doubt
from raspad.notation.lenient.account.recording import Recorder, is_for_embassy
from raspad.notation.lenient.grammar.choices import Choices, read_choices, with_retreat_verb, without_ranking
from raspad.notation.lenient.grammar.clauses import Clause
from raspad.notation.lenient.grammar.cursor import TokenCursor
from raspad.notation.lenient.grammar.openings import PowerPrefix, power_prefix
from raspad.notation.lenient.grammar.parsed import ParsedOrder, Verb
from raspad.notation.lenient.grammar.units import TypedUnit
from raspad.notation.lenient.text.sections import WINTER_SECTIONS, Section, SectionKind

LONGEST_LIST = 80  # tokens


class RankedLists:
    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.unit = ""  # as typed: the one that a bare choice on the next line is for
        self.unit_number = 0  # the line that last gave it a choice
        self.link_number: int | None = None  # the last line that was only a word such as "else"

    def follow(self, line: Line) -> None:
        """An order that the short cut took may be the first choice of several."""
        order = line.order
        if order and (isinstance(order.at, Space) or self.recorder.setting.position.phase.is_retreats):
            self.unit, self.unit_number = order.at, line.number

    def read(self, line: TokenCursor, is_item: bool) -> bool:
        """Record the line if it is such a list. `is_item` says that it has a list mark."""
        if line.end > LONGEST_LIST or not self._may_be_list(line):
            return False
        prefix = power_prefix(line, 0)
        power = prefix.power or self.recorder.context.author.power
        typed = with_retreat_verb(line.words(prefix.end, line.end))
        text = without_ranking(typed)
        is_alternative = text != typed
        goes_on = bool(self.unit) and self.unit_number == self.recorder.number - 1
        if is_alternative and goes_on and not text.strip(" ,.:()"):  # `Otherwise:`, between two choices
            self.unit_number = self.link_number = self.recorder.number
            self.recorder.pass_over(line.text, Fate.HEADING)
            if "order" in line.keys:  # `(in that order)`, under them
                self.recorder.ledger.alternatives.update(range(len(self.recorder.ledger.lines)))
            return True
        is_alternative = is_alternative or self.link_number == self.recorder.number - 1
        cursor = TokenCursor(line.names, text)
        choices = self._choices(cursor, power)
        is_bare = choices is None and goes_on and (is_item or is_alternative or self._is_in_section())
        if is_bare:
            cursor = TokenCursor(line.names, f"{self.unit}: {text}")
            choices = self._choices(cursor, power)
        elif choices is None and (only := self._only_dislodged(power)):  # `Retreat to Lviv, or else Olsztyn`
            cursor = TokenCursor(line.names, f"{only}: {text}")
            choices = self._choices(cursor, power)
        if choices is None:
            return False
        place = choices.unit.place
        self.unit, self.unit_number = cursor.words(place.start, place.end), self.recorder.number
        if not choices.parses:  # `A War:`, above its choices
            self.recorder.pass_over(line.text, Fate.HEADING)
            return True
        if not self._is_list(cursor, choices, is_alternative or is_bare):
            return False
        self.recorder.context.author = self.recorder.context.author.after_prefix(prefix)
        self._record(cursor, choices, power, is_alternative or is_bare)
        return True

    def _only_dislodged(self, power: str | None) -> str | None:
        setting = self.recorder.setting
        own = [at for at in setting.position.dislodged if setting.owner(at) == power]
        return own[0] if len(own) == 1 else None

    def _is_in_section(self) -> bool:
        return self.recorder.context.section_kind == SectionKind.RETREATS

    def _may_be_list(self, line: TokenCursor) -> bool:
        if not self.recorder.setting.position.phase.is_movement or self.recorder.context.section:
            return True
        if self.unit and self.unit_number == self.recorder.number - 1:
            return True
        return any(key in v.RETREAT or key == "dislodged" or key in line.names.spaces for key in line.keys)

    def _choices(self, line: TokenCursor, power: str | None) -> Choices | None:
        def is_own(unit: TypedUnit) -> bool:
            if not unit.place.provinces:
                return unit.place.may_be_space
            return any(self.recorder.setting.is_own(at, power) for at in unit.place.provinces)

        choices = read_choices(line, is_own)
        if choices is None or not is_own(choices.unit) or not all(map(_is_sure, choices.parses)):
            return None
        return choices if choices.parses or line.keys[-1] == ":" else None

    def _is_list(self, line: TokenCursor, choices: Choices, is_alternative: bool) -> bool:
        phase = self.recorder.setting.position.phase
        is_ranked = is_alternative or len(choices.parses) > 1
        if all(map(is_for_embassy, choices.parses)):
            return is_ranked
        if phase.is_winter or any(map(is_for_embassy, choices.parses)):
            return False
        if self._is_in_section():
            return not (choices.is_plain and phase.is_movement and self._is_move_after_list())
        if phase.is_retreats:
            return is_ranked and self.recorder.context.section_kind not in WINTER_SECTIONS
        return _retreats_throughout(line, choices)

    def _is_move_after_list(self) -> bool:
        """Whether a gap has ended the list, so that `Gda - Poz` is a move."""
        context = self.recorder.context
        assert context.section
        return context.after_gap and context.section.has_entries and not context.section.has_plain_entries

    def _may_be_a_move(self, section: Section, parsed: ParsedOrder, power: str | None) -> bool:
        """Whether `Gda - Poz` under `Retreats:` may be a move: it is set apart, and Gdansk has no order."""
        assert parsed.unit
        if not self.recorder.setting.position.phase.is_movement:
            return False
        for line in self.recorder.ledger.lines:
            if (
                line.power == power
                and line.order
                and not line.ranked_for
                and line.order.at in parsed.unit.place.provinces
            ):
                return False
        is_set_apart = self.recorder.context.after_gap or not section.has_plain_entries
        return section.is_interrupted or (section.has_entries and is_set_apart)

    def _record(self, line: TokenCursor, choices: Choices, power: str | None, is_alternative: bool) -> None:
        recorder = self.recorder
        section = recorder.context.section
        if section and section.kind == SectionKind.RETREATS and choices.is_plain:
            if not is_alternative and self._may_be_a_move(section, choices.parses[0], power):
                reason = "is this a move or a retreat? Put a move above the list, and write a retreat with 'R'"
                recorder.question(line.text, doubt(reason))
                ways = [choices.parses[0]._replace(verb=verb) for verb in (Verb.MOVE, Verb.RETREAT)]
                clauses = [Clause(0, way.end, PowerPrefix(0), way) for way in ways]
                readings = tuple(each for clause in clauses for each in recorder.readings(line, clause, power))
                recorder.ledger.lines[-1] = recorder.ledger.lines[-1]._replace(readings=readings)
                return
            section.has_plain_entries = True
        is_movement = recorder.setting.position.phase.is_movement
        for parsed in choices.parses:
            if is_alternative or len(choices.parses) > 1:
                recorder.ledger.alternatives.add(len(recorder.ledger.lines))
            clause = Clause(0, parsed.end, PowerPrefix(0), parsed, in_full=_in_full(line, parsed))
            is_early_disband = is_movement and parsed.verb == Verb.DISBAND
            recorder.order(line, clause, power, PhaseKind.RETREATS if is_early_disband else None)


def _is_sure(parsed: ParsedOrder) -> bool:
    """A list is not made up of guesses alone."""
    return parsed.unit is not None and (parsed.unit.place.is_exact or parsed.unit.kind is not None)


def _retreats_throughout(line: TokenCursor, choices: Choices) -> bool:
    """Whether all are retreats, as in `War R Lvi or Ols`; `War - Blr, Gda R Poz` starts with a move."""
    first = choices.parses[0]
    is_one_unit = all(parsed.unit == first.unit for parsed in choices.parses)
    return is_one_unit and any(key in v.RETREAT for key in line.keys[: first.end])


def _in_full(line: TokenCursor, parsed: ParsedOrder) -> str:
    assert parsed.unit
    unit = line.words(parsed.unit.place.start, parsed.unit.end)
    if parsed.destination is None:
        return f"{unit} {parsed.verb}"
    sign = "R" if parsed.verb == Verb.RETREAT else "-"
    return f"{unit} {sign} {line.words(parsed.destination.start, parsed.destination.end)}"
