"""Decides whether a line is choices in a ranked list, and records them."""

from raspad.model.favor_map import Space
from raspad.model.lines import Line
from raspad.model.phase import PhaseKind
from raspad.notation import vocabulary as v
from raspad.notation.lenient.choices import Choices, read_choices, with_retreat_verb, without_ranking
from raspad.notation.lenient.clauses import Clause
from raspad.notation.lenient.cursor import TokenCursor
from raspad.notation.lenient.drafts import Draft, Verb
from raspad.notation.lenient.openings import PowerPrefix, power_prefix
from raspad.notation.lenient.recording import Recorder, doubt, is_for_embassy
from raspad.notation.lenient.sections import WINTER_TOPICS, Section, Topic
from raspad.notation.lenient.units import TypedUnit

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
        if order and (isinstance(order.at, Space) or self.recorder.desk.position.phase.is_retreats):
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
        if is_alternative and goes_on and not any(map(str.isalnum, text)):  # `Otherwise:`, between two choices
            self.unit_number = self.link_number = self.recorder.number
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
        if not choices.drafts:
            return line.keys[-1] == ":"  # `A War:`, above its choices
        if not self._is_list(cursor, choices, is_alternative or is_bare):
            return False
        self.recorder.context.author = self.recorder.context.author.after_prefix(prefix)
        self._record(cursor, choices, power, is_alternative or is_bare)
        return True

    def _only_dislodged(self, power: str | None) -> str | None:
        desk = self.recorder.desk
        own = [at for at in desk.position.dislodged if desk.owner(at) == power]
        return own[0] if len(own) == 1 else None

    def _is_in_section(self) -> bool:
        return self.recorder.context.topic == Topic.RETREATS

    def _may_be_list(self, line: TokenCursor) -> bool:
        if not self.recorder.desk.position.phase.is_movement or self.recorder.context.section:
            return True
        if self.unit and self.unit_number == self.recorder.number - 1:
            return True
        return any(key in v.RETREAT or key == "dislodged" or key in line.names.spaces for key in line.keys)

    def _choices(self, line: TokenCursor, power: str | None) -> Choices | None:
        def is_own(unit: TypedUnit) -> bool:
            if not unit.place.provinces:
                return unit.place.may_be_space
            return any(self.recorder.desk.is_own(at, power) for at in unit.place.provinces)

        choices = read_choices(line, is_own)
        if choices is None or not is_own(choices.unit) or not all(map(_is_sure, choices.drafts)):
            return None
        return choices if choices.drafts or line.keys[-1] == ":" else None

    def _is_list(self, line: TokenCursor, choices: Choices, is_alternative: bool) -> bool:
        phase = self.recorder.desk.position.phase
        is_ranked = is_alternative or len(choices.drafts) > 1
        if all(map(is_for_embassy, choices.drafts)):
            return is_ranked
        if phase.is_winter or any(map(is_for_embassy, choices.drafts)):
            return False
        if self._is_in_section():
            return not (choices.is_plain and phase.is_movement and self._is_move_after_list())
        if phase.is_retreats:
            return is_ranked and self.recorder.context.topic not in WINTER_TOPICS
        return _retreats_throughout(line, choices)

    def _is_move_after_list(self) -> bool:
        """`Gda - Poz`, after a gap."""
        context = self.recorder.context
        assert context.section
        return context.after_gap and context.section.has_entries and not context.section.has_plain_entries

    def _may_be_a_move(self, section: Section, draft: Draft, power: str | None) -> bool:
        """`Gda - Poz` under `Retreats:` is a choice, unless it is set apart from the rest and Gdansk has no order."""
        assert draft.unit
        if not self.recorder.desk.position.phase.is_movement:
            return False
        for line in self.recorder.ledger.lines:
            if (
                line.power == power
                and line.order
                and not line.ranked_for
                and line.order.at in draft.unit.place.provinces
            ):
                return False
        is_set_apart = self.recorder.context.after_gap or not section.has_plain_entries
        return section.is_interrupted or (section.has_entries and is_set_apart)

    def _record(self, line: TokenCursor, choices: Choices, power: str | None, is_alternative: bool) -> None:
        recorder = self.recorder
        section = recorder.context.section
        if section and section.topic == Topic.RETREATS and choices.is_plain:
            if not is_alternative and self._may_be_a_move(section, choices.drafts[0], power):
                reason = "is this a move or a retreat? Put a move above the list, and write a retreat with 'R'"
                recorder.question(line.text, doubt(reason))
                return
            section.has_plain_entries = True
        is_movement = recorder.desk.position.phase.is_movement
        for draft in choices.drafts:
            if is_alternative or len(choices.drafts) > 1:
                recorder.ledger.alternatives.add(len(recorder.ledger.lines))
            clause = Clause(0, draft.end, draft.end, PowerPrefix(0), draft, in_full=_in_full(line, draft))
            is_early_disband = is_movement and draft.verb == Verb.DISBAND
            recorder.order(line, clause, power, PhaseKind.RETREATS if is_early_disband else None)


def _is_sure(draft: Draft) -> bool:
    """A list is not made up of guesses alone."""
    return draft.unit is not None and (draft.unit.place.is_exact or draft.unit.kind is not None)


def _retreats_throughout(line: TokenCursor, choices: Choices) -> bool:
    """`War R Lvi or Ols`, among moves; but `War - Blr, Gda R Poz` starts with a move."""
    first = choices.drafts[0]
    is_one_unit = all(draft.unit == first.unit for draft in choices.drafts)
    return is_one_unit and any(key in v.RETREAT for key in line.keys[: first.end])


def _in_full(line: TokenCursor, draft: Draft) -> str:
    assert draft.unit
    unit = line.words(draft.unit.place.start, draft.unit.end)
    if draft.destination is None:
        return f"{unit} {draft.verb}"
    sign = "R" if draft.verb == Verb.RETREAT else "-"
    return f"{unit} {sign} {line.words(draft.destination.start, draft.destination.end)}"
