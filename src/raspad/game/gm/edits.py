"""The GM's corrections to a position or its board."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from raspad.judge.favor import steps as favor
from raspad.judge.phases.retreats import reopen_retreats
from raspad.judge.resolver.standoffs import Attempt
from raspad.judge.situation import Situation
from raspad.model.board import Board, Passage, province_of
from raspad.model.errors import RaspadError
from raspad.model.events import ResultKind
from raspad.model.favor_map import Space
from raspad.model.phase import Phase
from raspad.model.position import Position
from raspad.model.units import MINOR, UnitKind
from raspad.model.variant import Variant
from raspad.notation.names import NameReader
from raspad.notation.vocabulary import KINDS
from raspad.report.schema import ReportData
from raspad.report.sections import who_may_cross
from raspad.variants import build_variant
from raspad.variants.board_data import AlreadySoError, corrected
from raspad.variants.house_rules import HOUSE_RULES, read_house_rule
from raspad.variants.position_data import read_position

LONGEST_EDIT = 500
USAGE = {
    "add": "add POWER UNIT PLACE, such as 'add PO A Poz'",
    "move": "move PLACE PLACE, such as 'move War Poz'",
    "remove": "remove PLACE",
    "owner": "owner PLACE POWER, or owner PLACE none",
    "embassy": "embassy POWER SPACE, such as 'embassy PO N2n'",
    "rule": "rule NAME VALUE, such as 'rule victory 25' or 'rule strict-disorder off'",
    "silence": "silence POWER",
    "unsilence": "unsilence POWER",
}
BORDER_USAGE = "add border PLACE PLACE [army|fleet|both], or remove border PLACE PLACE"
_RULE = re.compile(r"rule\s+-*(?P<name>[a-z][a-z0-9_ -]*?)(?:\s*=\s*|\s+(?:to\s+)?)(?P<value>[a-z][a-z_-]*|\d{1,9})")
_UNSET = ("none", "usual")
_FIXED_AT_THE_START = [rule.name for rule in HOUSE_RULES if rule.table == "setup"]


class Edited(NamedTuple):
    variant: Variant
    position: Position
    note: str


class BorderEdit(NamedTuple):
    ends: frozenset[str]
    correction: str  # as it is stored
    words: str
    needless: str  # why it changed nothing, if it did not


def split_edits(text: str) -> list[str]:
    """Split a text into edits, each of which starts with its verb."""
    verb_second = r"(?<![\w-])(?<!add )(?<!remove )border[ -](add|remove)\b"  # `border add Inc Tbz`
    text = re.sub(verb_second, r"\1 border", text, flags=re.IGNORECASE)
    parts = re.split(rf"[;\n]|(?<!\brule)(?<!\bborder)\s(?=(?:{'|'.join(USAGE)})\b)", text, flags=re.IGNORECASE)
    return [part.strip() for part in parts if part.strip()]


def apply_edits(variant: Variant, before: Position, edits: Sequence[str], last_report: ReportData | None) -> Edited:
    """Apply the edits in order. The position is checked only at the end, so that two units can be exchanged."""
    if not edits:
        raise RaspadError("no edit was given")
    editor = Editor(variant, before)
    done = [editor.apply(edit) for edit in edits]
    made = [edit for edit in editor.border_edits if _changes(edit, variant.board, editor.variant.board)]
    idle = [edit for edit in editor.border_edits if edit not in made]
    for edit in idle:
        done.remove(edit.words)
    if not done:
        raise RaspadError(idle[0].needless if len(idle) == 1 else "the board is already as these corrections leave it")
    corrections = [*variant.corrections, *(edit.correction for edit in made)]
    variant = build_variant(variant.data, editor.variant.house, corrections) if editor.border_edits else editor.variant
    position = favor.after_ownership(variant, before, read_position(variant, editor.plain))
    if position.dislodged:
        attempts = _attempts_reported(last_report) if last_report else None
        position = reopen_retreats(Situation(variant, position), attempts)
    sentences = [f"The GM {'; '.join(done)}.", *_side_effects(variant, before, position)]
    if as_they_were := {edit.ends for edit in idle} - {edit.ends for edit in made}:
        pairs = sorted("-".join(sorted(ends)) for ends in as_they_were)
        sentences.append(f"No change was needed at {', '.join(pairs)}.")
    return Edited(variant, position, " ".join(sentences))


def _changes(edit: BorderEdit, before: Board, after: Board) -> bool:
    """Say whether the edit's border ends up changed. A file may remove a border only to add it again."""
    old, new = (
        {(border.places, border.by) for border in board.borders if border.ends == edit.ends}
        for board in (before, after)
    )
    return not edit.needless and old != new


def _attempts_reported(report: ReportData) -> list[Attempt]:
    moves = [row for row in report["orders"] if row["type"] == "move"]
    return [
        Attempt(row["at"], province_of(row["to"]), row["result"] == ResultKind.SUCCEEDED, convoyed="path" in row)
        for row in moves
        if row["result"] != ResultKind.NO_CONVOY
    ]


def _side_effects(variant: Variant, before: Position, after: Position) -> Iterator[str]:
    was_living, living = set(before.centers.values()), set(after.centers.values())
    for power in sorted(was_living ^ living):
        name = variant.powers[power].name
        if power in was_living:
            loss = ", and loses its embassies" if power in before.embassies else ""
            yield f"{name} has no centre left{loss}."
        else:
            spaces = after.embassies_held_by(power)
            gain = f", and embassies on {', '.join(spaces)}" if spaces else ""
            yield f"{name} has a centre again{gain}."
    for at, (unit, options) in after.dislodged.items():
        if not options and before.dislodged[at].options:
            yield f"{unit.label} now has nowhere to retreat."


class Editor:
    """Makes edits to a position's plain form. Each action returns what it did, in words."""

    def __init__(self, variant: Variant, position: Position) -> None:
        self.variant = variant
        self.plain = position.to_dict()
        self.border_edits: list[BorderEdit] = []

    def apply(self, edit: str) -> str:
        words = NameReader(self.variant, edit[:LONGEST_EDIT])
        verb = words.take(*USAGE)
        if not verb:
            raise RaspadError(f"{edit[:40]!r} is not an edit; start with {', '.join(USAGE)}")
        if verb == "rule":
            return self._set_house_rule(edit[:LONGEST_EDIT])
        actions: dict[str, Callable[[NameReader], str]] = {
            "add": self._add_unit,
            "move": self._move_unit,
            "remove": self._remove_unit,
            "owner": self._set_owner,
            "embassy": self._move_embassy,
            "silence": self._silence,
            "unsilence": self._unsilence,
        }
        action, words.usage = actions[verb], USAGE[verb]
        words.take("-")
        if verb in ("add", "remove") and words.take("border"):
            action = self._add_border if verb == "add" else self._remove_border
            words.usage = BORDER_USAGE
        done = action(words)
        words.close()
        return done

    def _set_house_rule(self, edit: str) -> str:
        found = _RULE.fullmatch(edit.strip().lower())
        if found is None:
            raise RaspadError(f"write {USAGE['rule']}")
        name, value = read_house_rule(found["name"], found["value"])
        if name in _FIXED_AT_THE_START:
            raise RaspadError(f"{name} cannot change once a game has begun")
        house = {rule: value for rule, value in self.variant.house.items() if rule != name}
        word = found["value"]
        if word not in _UNSET:
            house[name] = value
        elif name not in self.variant.house:
            raise RaspadError(f"this game has no house rule {name[:40]!r} to drop")
        self.variant = build_variant(self.variant.data, house, self.variant.corrections)
        year = Phase.parse(self.plain["phase"]).year
        if name == "last_year" and 0 < self.variant.rules.last_year < year:
            raise RaspadError(f"the last year cannot be before this one, {year}")
        return f"set the house rule {name} to {word}" if name in house else f"dropped the house rule {name}"

    def _add_border(self, words: NameReader) -> str:
        a, b = words.place(), words.place()
        words.take("for", ",")
        is_wet = any(end in self.variant.board.seas or "/" in end for end in (a, b))
        passage = Passage(words.take(*Passage) or (Passage.FLEET if is_wet else Passage.ARMY))
        who = who_may_cross(self.variant, passage)
        done = f"added the border {a}-{b} for {who}"
        for old in self.variant.board.borders:
            if old.places == {a, b}:
                done = f"changed the border {a}-{b} from {who_may_cross(self.variant, old.by)} to {who}"
        return self._correct((a, b), f"add {a}-{b} {passage}", done)

    def _remove_border(self, words: NameReader) -> str:
        a, b = words.place(), words.place()
        words.take("for", ",")
        return self._correct((a, b), f"remove {a}-{b}", f"removed the border {a}-{b}")

    def _correct(self, places: tuple[str, str], correction: str, done: str) -> str:
        needless = ""
        try:
            board = corrected(self.variant.board, [correction])  # far quicker than building the variant for each line
            self.variant = replace(self.variant, board=board, corrections=(*self.variant.corrections, correction))
        except AlreadySoError as error:
            needless = str(error)
        self.border_edits.append(BorderEdit(frozenset(map(province_of, places)), correction, done, needless))
        for retreats in self.plain["dislodged"].values():
            for label, options in retreats.items():
                kind, location = label.split()
                steps = self.variant.board.steps[UnitKind(kind)][location]
                retreats[label] = [to for to in options if to in steps]
        return done

    def _add_unit(self, words: NameReader) -> str:
        side = words.power(MINOR, players=False)
        kind = KINDS.get(words.take(*KINDS))
        if kind is None:
            raise words.refuse("A, F or W" if self.variant.has_wings else "A or F")
        label = f"{kind} {words.place()}"
        self.plain["units"].setdefault(side, []).append(label)
        return f"added {side} {label}"

    def _lift_unit(self, words: NameReader) -> tuple[str, str]:
        """Take the named unit off the board, and give its side and label."""
        words.take(*KINDS)
        at = province_of(words.place())
        for side, labels in self.plain["units"].items():
            for label in labels:
                _, location = label.split()
                if province_of(location) == at:
                    labels.remove(label)
                    return side, label
        raise RaspadError(f"there is no unit in {self.variant.board.name(at)}")

    def _move_unit(self, words: NameReader) -> str:
        side, label = self._lift_unit(words)
        kind, _ = label.split()
        to = words.place()
        self.plain["units"][side].append(f"{kind} {to}")
        return f"moved {side} {label} to {to}"

    def _remove_unit(self, words: NameReader) -> str:
        side, label = self._lift_unit(words)
        return f"removed {side} {label}"

    def _set_owner(self, words: NameReader) -> str:
        center = words.place()
        words.take("=", "to", "-")
        power = words.power("none", "nobody", "neutral")
        if center not in self.variant.board.vp:
            raise RaspadError(f"{center} is not a supply centre")
        for owned in self.plain["centers"].values():
            if center in owned:
                owned.remove(center)
        if power not in self.variant.players:
            return f"left {center} with no owner"
        self.plain["centers"].setdefault(power, []).append(center)
        return f"gave {center} to {power}"

    def _move_embassy(self, words: NameReader) -> str:
        power = words.power()
        words.take("=", "to", "-")
        space = Space(words.space())
        others = [held for held in self.plain["embassies"].get(power, ()) if Space(held).slice != space.slice]
        self.plain["embassies"][power] = [*others, str(space)]
        return f"put {power}'s embassy on {space}"

    def _silence(self, words: NameReader) -> str:
        power = self._voter(words)
        if self.plain["centers"].get(power):
            raise RaspadError(f"{power} is not in exile; only an exile's vote can be revoked (§5.3)")
        self.plain["silenced"] = sorted({*self.plain.get("silenced", ()), power})
        return f"revoked {power}'s vote in exile"

    def _unsilence(self, words: NameReader) -> str:
        power = self._voter(words)
        self.plain["silenced"] = sorted(set(self.plain.get("silenced", ())) - {power})
        return f"restored {power}'s vote in exile"

    def _voter(self, words: NameReader) -> str:
        power = words.power()
        if self.variant.dp is None:
            raise RaspadError(f"{self.variant.name} has no Diplomacy Points, so there is no vote to revoke")
        return power
