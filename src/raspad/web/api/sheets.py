"""Describes a power's orders: read back as text, or as a sheet with a slot for each unit. Also a sheet's edits."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Literal, NotRequired, cast

from pydantic import Field
from typing_extensions import TypedDict

from raspad import ReadBack
from raspad.advice.readback import LineData, ReadBackData
from raspad.advice.shortfalls import Shortfall, shortfalls
from raspad.advice.warnings import retreats_without_orders, warnings
from raspad.draw.plan import draw_plan
from raspad.game.orders.doubts import doubts
from raspad.game.orders.menus import aim_of, words_of
from raspad.game.orders.order_values import OrderValue, value_of
from raspad.game.orders.pending import later_choices
from raspad.game.orders.sheet import Sheet, Slot, SlotKind, slot_of
from raspad.game.orders.sheet_edits import Answer, Confirm, Retype, SetSlot, SheetEdit, Take
from raspad.judge import choices
from raspad.judge.situation import Situation
from raspad.judge.votes.budget import Budget, budget_after, pay
from raspad.model.board import province_of
from raspad.model.lines import FaultKind, Line
from raspad.model.units import Unit
from raspad.notation.canonical.write import write
from raspad.web.api.scenes import remedy
from raspad.web.api.shapes import ApiModel, Name, Text
from raspad.web.rate_limit import LIGHT, cost_of_reading

MOST_EDITS = 30
MOST_IN_A_SLOT = 200
MOST_POINTS = 999
SLOT_PATTERN = f"^({'|'.join(SlotKind)}):"
BUDGETS_CACHED = 256  # players who are writing orders at one time

SlotTexts = Annotated[list[Text], Field(max_length=MOST_IN_A_SLOT)]
Spending = tuple[tuple[str, int], ...]  # each vote's province, and the DP that it counted for


class BudgetReply(TypedDict):
    allotment: int
    left: int
    caps_left: dict[str, int]
    room: Annotated[
        dict[str, int],
        Field(description="The most DP that a vote on each neutral unit can carry, in place of any on it"),
    ]


class OverlayReply(TypedDict):
    """SVG to lay over each map."""

    board: str
    favor: str


# Read-backs


# The next two narrow keys that the library leaves wide. mypy lets no TypedDict do that, hence the ignores.
class LineReply(LineData):
    status: Literal["ok", "note"] | FaultKind  # type: ignore[misc]
    ranked_for: Annotated[  # type: ignore[misc]
        Literal["R", "A"] | None, Field(description="For a choice in a ranked list: retreats or Winter")
    ]


class ReadBackReply(ReadBackData):
    lines: list[LineReply]  # type: ignore[misc]
    dp: BudgetReply
    overlay: OverlayReply
    saved: NotRequired[bool]


def read_back_reply(sit: Situation, power: str, back: ReadBack) -> ReadBackReply:
    """Describe a read-back, with the DP that are left, and the orders as arrows to lay over the maps."""
    lines = back.kept.get(power, ())
    extras = {"dp": _budget_by_unit(sit, power, lines), "overlay": draw_plan(sit, power, lines)}
    return cast(ReadBackReply, {**back.to_dict(remedy), **extras})


def _budget_by_unit(sit: Situation, power: str, lines: Sequence[Line]) -> BudgetReply:
    spent = budget_after(sit, power, lines)
    spending = tuple((ballot.order.at, ballot.counted) for ballot in pay(sit, power, lines))
    room = dict(_cached_room(sit, power, spending))
    for province in {province for province, _ in spending}:
        unit = sit.units[province]
        if unit.label in room:  # on the page a new vote for a unit replaces any earlier ones
            others = [line for line in lines if not _is_vote_on(line, unit)]
            room[unit.label] = budget_after(sit, power, others).room_for(unit)
    return BudgetReply(allotment=spent.allotment, left=spent.left, caps_left=spent.caps_left, room=room)


@lru_cache(maxsize=BUDGETS_CACHED)
def _cached_room(sit: Situation, power: str, spending: Spending) -> Mapping[str, int]:
    """Work out the most DP that each vote can carry. Most of a page's saves leave the votes as they were."""
    unspent = Budget(sit, power)
    for province, points in spending:
        unspent.spend(sit.units[province], points)
    return {unit.label: unspent.room_for(unit) for unit in choices.votable_units(sit, power)}


def _is_vote_on(line: Line, unit: Unit) -> bool:
    return line.points > 0 and line.order is not None and line.order.at == unit.province


# Sheets


class EntryReply(TypedDict):
    value: NotRequired[Annotated[OrderValue, Field(description="Without a vote's points. An unread line has none")]]
    text: str
    order: Annotated[str, Field(description="The text without a vote's points")]
    words: str
    points: int
    aim: Annotated[str, Field(description="Where the unit means to end up")]
    trouble: Annotated[str, Field(description="Why it counts for less than it says, or for nothing")]
    is_void: bool


class SlotReply(TypedDict):
    slot: str
    kind: SlotKind
    at: str
    texts: Annotated[list[str], Field(description="All that it holds: an edit's `was`")]
    entries: Annotated[list[EntryReply], Field(description="Those that stand")]


class ConflictReply(TypedDict):
    edit: str
    slot: str
    mine: Annotated[list[str], Field(description="What the edit would have written")]


class ReadingReply(TypedDict):
    text: Annotated[str, Field(description="In the judge's notation: an answer's `chosen`")]
    words: str


class SheetQuestionReply(TypedDict):
    id: str
    slot: str
    line: int
    text: str
    why: str
    readings: list[ReadingReply]
    as_written: Annotated[bool, Field(description="A `confirm` settles it: its one reading stands, or nothing does")]


class SheetReply(TypedDict):
    phase: str
    text: Annotated[str, Field(description="What was typed, and a row for each tap. A tapped row is only a label")]
    portable: Annotated[str, Field(description="A text that gives the same orders wherever it is read")]
    slots: list[SlotReply]
    questions: list[SheetQuestionReply]
    warnings: list[str]
    doubts: Annotated[list[str], Field(description="What to ask about before Ready")]
    dp: Annotated[BudgetReply, Field(description="Here `room` is by place")]
    overlay: OverlayReply
    conflicts: list[ConflictReply]
    refused: Annotated[dict[str, str], Field(description="Why, by the edit's name. Every other edit is on disk")]


def sheet_reply(sheet: Sheet, unkept: Sequence[str] = (), pooled_with: Sequence[Line] = ()) -> SheetReply:
    """Describe a sheet. `unkept` are the warnings about the seat's deals; `pooled_with` is as for `draw_plan`."""
    sit, power, pending = sheet.sit, sheet.power, sheet.pending
    lines = pending.to_judge
    short = shortfalls(sit, power, lines)
    plan = draw_plan(sit, power, lines, void=[each.line for each in short if each.is_void], pooled_with=pooled_with)
    on_rows = {each.warning for each in short}
    standing = sheet.standing
    ahead = later_choices(pending)
    advice = warnings(sit, power, lines, ahead) if lines else retreats_without_orders(sit, lines, ahead)
    return SheetReply(
        phase=str(sit.phase),
        text=sheet.text,
        portable=sheet.portable,
        slots=[_slot(sheet, slot, held, standing[slot], short) for slot, held in sheet.slots.items()],
        questions=[_question(sheet, line) for line in sheet.questions],
        warnings=[*unkept, *(words for words in advice if words not in on_rows)],
        doubts=[*unkept, *doubts(sheet)],
        dp=_budget_by_place(sheet, lines),
        overlay=OverlayReply(board=plan["board"], favor=plan["favor"]),
        conflicts=[],
        refused={},
    )


def _question(sheet: Sheet, line: Line) -> SheetQuestionReply:
    readings = [
        ReadingReply(text=sheet.written(reading), words=words_of(sheet.sit, reading.order))
        for reading in line.readings
        if reading.order
    ]
    return SheetQuestionReply(
        id=sheet.id_of(line),
        slot=str(slot_of(line)),
        line=line.number,
        text=line.text,
        why=str(line.fault),
        readings=readings,
        as_written=line.as_written,
    )


def _budget_by_place(sheet: Sheet, lines: Sequence[Line]) -> BudgetReply:
    budget = _budget_by_unit(sheet.sit, sheet.power, lines)
    units = choices.votable_units(sheet.sit, sheet.power)
    return {**budget, "room": {unit.province: budget["room"][unit.label] for unit in units}}


def _slot(
    sheet: Sheet, slot: Slot, lines: Sequence[Line], standing: Sequence[Line], short: Sequence[Shortfall]
) -> SlotReply:
    order = lines[0].order
    return SlotReply(
        slot=str(slot),
        kind=slot.kind,
        at=province_of(order.at) if order else "",
        texts=[sheet.written(line) for line in lines],
        entries=[_entry(sheet, line, short) for line in standing],
    )


def _entry(sheet: Sheet, line: Line, short: Sequence[Shortfall]) -> EntryReply:
    sit, order = sheet.sit, line.order
    entry = EntryReply(text=sheet.written(line), order="", words="", points=0, aim="", trouble="", is_void=False)
    if order:
        entry["value"] = value_of(order)
        entry["order"] = write(order, sit.position)
        entry["points"] = line.points
        entry["aim"] = aim_of(order)
    if order is None or line.fault:
        return {**entry, "trouble": ReadBack(sit, [], {}).comment(line, remedy), "is_void": True}
    entry["words"] = "; ".join([words_of(sit, order), *line.notes])
    for each in short:
        if each.line == line:
            return {**entry, "trouble": f"This {each.words}", "is_void": each.is_void}
    return entry


# Edits to a sheet


class SetSlotRequest(ApiModel):
    kind: Literal["set"]
    slot: str = Field(pattern=SLOT_PATTERN)
    was: SlotTexts = Field(description="What the player saw there")
    now: list[OrderValue | Text] = Field(max_length=MOST_IN_A_SLOT, description="Values from a menu, or texts")
    points: int = Field(default=0, ge=0, le=MOST_POINTS, description="Makes a vote of each text")


class RetypeRequest(ApiModel):
    kind: Literal["retype"]
    was: Text = Field(description="The text that the player began from")
    now: Text


class TakeRequest(ApiModel):
    kind: Literal["take"]
    text: Text


class AnswerRequest(ApiModel):
    kind: Literal["answer"]
    question: Name = Field(description="The `id` of an open question")
    chosen: Text | None = Field(description="The `text` of one of its readings; null if the line is no order")


class ConfirmRequest(ApiModel):
    kind: Literal["confirm"]
    questions: list[Name] = Field(max_length=MOST_IN_A_SLOT, description="The `id` of each to settle as written")


class SheetEditRequest(ApiModel):
    name: Name = Field(description="Unique. An edit that is sent again is not made again")
    author: Name = Field(description="The same for all the edits of one open page")
    phase: Name
    change: SetSlotRequest | RetypeRequest | TakeRequest | AnswerRequest | ConfirmRequest


class SheetEditsRequest(ApiModel):
    edits: list[SheetEditRequest] = Field(max_length=MOST_EDITS)


def sheet_edit(request: SheetEditRequest) -> SheetEdit:
    change = request.change
    if isinstance(change, RetypeRequest):
        return Retype(change.was, change.now)
    if isinstance(change, TakeRequest):
        return Take(change.text)
    if isinstance(change, AnswerRequest):
        return Answer(change.question, change.chosen)
    if isinstance(change, ConfirmRequest):
        return Confirm(change.questions)
    kind, _, about = change.slot.partition(":")
    now = [f"{change.points}: {item}" if change.points and isinstance(item, str) else item for item in change.now]
    return SetSlot(Slot(SlotKind(kind), about), change.was, now)


def cost_of_edits(body: SheetEditsRequest) -> int:
    return LIGHT + cost_of_reading(body.model_dump_json(exclude={"position"}))
