"""The game file's format; docs/file-format.md describes it. A past result is read, never judged again."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple, NotRequired, TypedDict, cast

from raspad.game.step import Step, backwards
from raspad.model.errors import GameFileError, RaspadError
from raspad.model.phase import Phase
from raspad.model.position import Position
from raspad.model.units import MINOR
from raspad.model.variant import Variant
from raspad.report.schema import ReportData, VoteRow
from raspad.variants import build_variant
from raspad.variants.position_data import read_position

FORMAT = "raspad-game"
VERSION = 1


class State(NamedTuple):
    variant: Variant
    position: Position
    last: Step | None
    texts: Mapping[str, str]


class _Moment(TypedDict):
    corrections: list[str]
    position: dict[str, Any]
    submitted: dict[str, str]


class _Past(_Moment):
    report: NotRequired[ReportData]
    votes: NotRequired[list[VoteRow]]
    note: NotRequired[str]


class _File(TypedDict):
    format: str
    version: int
    house_rules: dict[str, Any]
    now: _Moment
    history: list[_Past]
    variant: dict[str, Any]


def _moment(variant: Variant, position: Position, texts: Mapping[str, str]) -> _Moment:
    return {
        "corrections": list(variant.corrections),
        "position": position.to_dict(),
        "submitted": dict(sorted(texts.items())),
    }


def _past(step: Step) -> _Past:
    past = cast(_Past, _moment(step.variant, step.position, step.texts))
    if step.report is None:
        past["note"] = step.note
    else:
        past["report"], past["votes"] = step.report.data, step.votes()
    return past


def dumps(state: State) -> str:
    file = _File(
        format=FORMAT,
        version=VERSION,
        house_rules=dict(state.variant.house),
        now=_moment(state.variant, state.position, state.texts),
        history=[_past(step) for step in backwards(state.last)][::-1],
        variant=dict(state.variant.data),
    )
    return _laid_out(file, 0) + "\n"


_compact = json.JSONEncoder(ensure_ascii=False).encode


def _laid_out(value: object, depth: int) -> str:
    """JSON with a line for each order, province or key of a position: readable, and kind to diffs."""
    if isinstance(value, dict) and depth < 4 and any(isinstance(item, dict | list) for item in value.values()):
        parts, ends = [f"{_compact(key)}: {_laid_out(item, depth + 1)}" for key, item in value.items()], "{}"
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        parts, ends = [_laid_out(item, depth + 1) if depth < 2 else _compact(item) for item in value], "[]"
    else:
        return _compact(value)
    margin = "\n" + " " * depth
    return f"{ends[0]}{margin} " + f",{margin} ".join(parts) + margin + ends[1]


def loads(text: str, name: str) -> State:
    import msgspec  # only loading needs it

    try:
        raw = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise GameFileError(f"{name} is damaged, or is not a Raspad game: it is not valid JSON ({error})") from None
    if not isinstance(raw, dict) or raw.get("format") != FORMAT:
        raise GameFileError(f"{name} is not a Raspad game file")
    version = raw.get("version")
    if isinstance(version, int) and version > VERSION:
        raise GameFileError(
            f"{name} is from a newer Raspad (file version {version}, not {VERSION}); upgrade to open it"
        )
    try:
        if version != VERSION:
            raise RaspadError(f"unknown version {str(version)[:20]}")
        return _state(msgspec.convert(raw, _File))
    except (msgspec.ValidationError, RaspadError, RecursionError) as error:
        raise GameFileError(f"{name} is damaged: {error}") from None


def _state(file: _File) -> State:
    variants: dict[tuple[str, ...], Variant] = {}

    def moment(stored: _Moment) -> tuple[Variant, Position, dict[str, str]]:
        corrections = tuple(stored["corrections"])
        if corrections not in variants:
            variants[corrections] = build_variant(file["variant"], file["house_rules"], corrections)
        variant = variants[corrections]
        if missing := {*Position._fields} - {"silenced", *stored["position"]}:
            raise RaspadError(f"a position has no {min(missing)}")
        if strangers := stored["submitted"].keys() - set(variant.players):
            raise RaspadError(f"orders are stored for {min(strangers)!r}, which is not a player")
        return variant, read_position(variant, stored["position"]), stored["submitted"]

    last = None
    for past in file["history"]:
        variant, position, texts = moment(past)
        if "report" in past:
            _check_report(variant, past["report"])
            last = Step(last, variant, position, texts, published=(past["report"], past.get("votes", [])))
        elif past.get("note"):
            last = Step(last, variant, position, texts, note=past["note"])
        else:
            raise RaspadError(f"the history's {position.phase} has no report")
    variant, position, texts = moment(file["now"])
    return State(variant, position, last, texts)


def _check_report(variant: Variant, report: ReportData) -> None:
    Phase.parse(report["phase"])
    Phase.parse(report["next"])
    tables = (
        report["orders"],
        report["kicks"],
        report["destroyed"],
        report["retreats"],
        report["standings"],
        report["due"],
    )
    for power in {row["power"] for rows in tables for row in rows}.union(report["eliminated"]):
        if power != MINOR and power not in variant.powers:
            raise RaspadError(f"the report of {report['phase']} names an unknown power, {power[:40]!r}")
