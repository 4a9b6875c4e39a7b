"""The GM's corrections to a position or its board."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from raspad.judge.favor.kicks import embassies_after
from raspad.judge.phases.retreats import open_retreats
from raspad.judge.situation import Situation
from raspad.model.board import province_of
from raspad.model.errors import RaspadError
from raspad.model.position import Position
from raspad.model.units import MINOR, Dislodged
from raspad.model.variant import Variant
from raspad.notation.names import NameReader
from raspad.notation.vocabulary import KINDS
from raspad.report.schema import ReportData
from raspad.variants import build_variant
from raspad.variants.position_data import read_position

MOST_CORRECTIONS = 200
FORMS = {
    "add": "add POWER UNIT PLACE, such as 'add PO A Poz'",
    "move": "move PLACE PLACE, such as 'move War Poz'",
    "remove": "remove PLACE",
    "owner": "owner PLACE POWER, or owner PLACE none",
    "embassy": "embassy POWER SPACE, such as 'embassy PO N2n'",
    "silence": "silence POWER",
    "unsilence": "unsilence POWER",
}
CROSSERS = {"army": "armies and wings", "fleet": "fleets and wings", "both": "all units"}


class _Editor:
    def __init__(self, variant: Variant, position: Position) -> None:
        self.variant = variant
        self.plain: dict[str, Any] = position.to_dict()

    def apply(self, edit: str) -> str:
        words = NameReader(self.variant, edit[:500])
        verb = words.take(*FORMS)
        if not verb:
            raise RaspadError(f"{edit[:40]!r} is not an edit; start with {', '.join(FORMS)}")
        words.usage = FORMS[verb]
        actions: dict[str, Callable[[NameReader], str]] = {
            "add": self._add,
            "move": self._move,
            "remove": self._remove,
            "owner": self._owner,
            "embassy": self._embassy,
            "silence": lambda w: self._silence(w.power(), True),
            "unsilence": lambda w: self._silence(w.power(), False),
        }
        note = actions[verb](words)
        words.close()
        return note

    def _border(self, words: NameReader, adding: bool) -> str:
        words.usage = "add border PLACE PLACE [army|fleet|both], or remove border PLACE PLACE"
        a, b = words.place(), words.place()
        board = self.variant.board
        words.take("for", ",")
        if adding:
            wet = not board.seas.isdisjoint((a, b)) or "/" in a + b
            by = words.take("army", "fleet", "both") or ("fleet" if wet else "army")
            correction, note = f"add {a}-{b} {by}", f"added the border {a}-{b} for {CROSSERS[by]}"
        else:
            correction, note = f"remove {a}-{b}", f"removed the border {a}-{b}"
        self.variant = build_variant(self.variant.data, self.variant.house, [*self.variant.corrections, correction])
        for retreats in self.plain["dislodged"].values():
            for label, options in retreats.items():
                options[:] = [to for to in options if to in self.variant.board.steps[label[0]][label[2:]]]
        return note

    def _add(self, words: NameReader) -> str:
        if words.take("-") + words.take("border"):
            return self._border(words, adding=True)
        side = words.power(MINOR, players=False)
        kind = KINDS.get(words.take(*KINDS))
        if kind is None:
            raise words.refuse("A, F or W")
        label = f"{kind} {words.place()}"
        self.plain["units"].setdefault(side, []).append(label)
        return f"added {side} {label}"

    def _lift(self, words: NameReader) -> tuple[str, str]:
        words.take(*KINDS)
        at = province_of(words.place())
        for side, labels in self.plain["units"].items():
            for label in labels:
                if province_of(label[2:]) == at:
                    labels.remove(label)
                    return side, label
        raise RaspadError(f"there is no unit in {self.variant.board.name(at)}")

    def _move(self, words: NameReader) -> str:
        side, label = self._lift(words)
        to = words.place()
        self.plain["units"][side].append(f"{label[0]} {to}")
        return f"moved {side} {label} to {to}"

    def _remove(self, words: NameReader) -> str:
        if words.take("-") + words.take("border"):
            return self._border(words, adding=False)
        return "removed {} {}".format(*self._lift(words))

    def _owner(self, words: NameReader) -> str:
        center = words.place()
        words.take("=", "to", "-")
        power = words.power("none", "nobody", "neutral")
        if center not in self.variant.board.vp:
            raise RaspadError(f"{center} is not a supply centre")
        for owned in self.plain["centers"].values():
            owned[:] = [other for other in owned if other != center]
        if power in self.variant.players:
            self.plain["centers"].setdefault(power, []).append(center)
            return f"gave {center} to {power}"
        return f"left {center} with no owner"

    def _embassy(self, words: NameReader) -> str:
        power = words.power()
        words.take("=", "to", "-")
        space = words.space()
        others = [held for held in self.plain["embassies"].get(power, ()) if held[0] != space[0]]
        self.plain["embassies"][power] = [*others, space]
        return f"put {power}'s embassy on {space}"

    def _silence(self, power: str, silent: bool) -> str:
        if silent and self.plain["centers"].get(power):
            raise RaspadError(f"{power} is not in exile; only an exile's vote can be revoked (§5.3)")
        self.plain["silenced"] = [p for p in self.plain.get("silenced", ()) if p != power] + [power] * silent
        return f"{'revoked' if silent else 'restored'} {power}'s vote in exile"


def split_edits(text: str) -> list[str]:
    """Each edit starts with its verb."""
    text = re.sub(r"(?<![\w-])(?<!add )(?<!remove )border[ -](add|remove)\b", r"\1 border", text, flags=re.IGNORECASE)
    parts = re.split(rf"[;\n]|\s(?=(?:{'|'.join(FORMS)})\b)", text, flags=re.IGNORECASE)
    return [part.strip() for part in parts if part.strip()]


def border_edits(variant: Variant, lines: Iterable[str]) -> list[str]:
    """A file of corrections, one to a line, as edits. Each line is tried, so that a fault can name it."""
    edits: list[str] = []
    editor = _Editor(variant, variant.opening)
    for number, raw in enumerate(lines, 1):
        line = " ".join(re.sub(r"[,;\"]", " ", raw.partition("#")[0]).split())
        if line:
            edits.append(
                re.sub(r"^\W*(?:border )?(add|remove)\b(?:[ -]border\b)?", r"\1 border", line, flags=re.IGNORECASE)
            )
            try:
                if edits[-1].lower().split()[:2] not in (["add", "border"], ["remove", "border"]):
                    raise RaspadError("write 'add Inc-Tbz' or 'remove Gda-War'")
                if len(edits) > MOST_CORRECTIONS:
                    raise RaspadError(f"there may be at most {MOST_CORRECTIONS}; for more, use: raspad variant copy")
                editor.apply(edits[-1])
            except RaspadError as error:
                raise RaspadError(f"line {number} of the corrections: {error}") from None
    return edits


def apply_edits(
    variant: Variant, position: Position, edits: Sequence[str], last: ReportData | None = None
) -> tuple[Variant, Position, str]:
    """The position is checked only at the end, so that two units can be exchanged. `last` is the last report."""
    if not edits:
        raise RaspadError("no edit was given")
    editor = _Editor(variant, position)
    notes = [editor.apply(edit) for edit in edits]
    edited = _settled(editor.variant, position, read_position(editor.variant, editor.plain))
    if edited.dislodged:
        edited = _reopened(Situation(editor.variant, edited), last)
    return editor.variant, edited, " ".join([f"The GM {'; '.join(notes)}.", *_side_effects(variant, position, edited)])


def _side_effects(variant: Variant, before: Position, after: Position) -> Iterator[str]:
    was, now = set(before.centers.values()), set(after.centers.values())
    for power in sorted(was ^ now):
        name, embassies = variant.powers[power].name, after.embassies.get(power, {}).values()
        if power in was:
            yield f"{name} has no centre left{', and loses its embassies' * (power in before.embassies)}."
        else:
            yield f"{name} has a centre again{', and embassies on ' * bool(embassies)}{', '.join(embassies)}."
    for at, (unit, options) in after.dislodged.items():
        if not options and before.dislodged[at].options:
            yield f"{unit.label} now has nowhere to retreat."


def _settled(variant: Variant, before: Position, after: Position) -> Position:
    was, now = set(before.centers.values()), set(after.centers.values())
    return after._replace(embassies=embassies_after(variant, after.embassies, lost=was - now, returned=now - was))


def _reopened(sit: Situation, last: ReportData | None) -> Position:
    """Work the retreat options out afresh. Only the report of the movement knows what the fighting closed."""
    moves = [row for row in last["orders"] if row["type"] == "move"] if last else []
    overland = {
        province_of(row["to"]): row["at"] for row in moves if row["result"] == "succeeded" and "path" not in row
    }
    bounced = [row for row in moves if row["result"] == "bounced"]
    closed = {
        province_of(r["to"]) for r in bounced if "path" in r or overland.get(r["at"]) != province_of(r["to"])
    }  # Rule 11
    dislodged = {}
    for at, (unit, options) in sit.position.dislodged.items():
        ways = sit.board.steps[unit.kind][unit.location] if last else options
        dislodged[at] = Dislodged(unit, open_retreats(sit, unit, ways, closed | {overland.get(at, "")}))
    return sit.position._replace(dislodged=dislodged)
