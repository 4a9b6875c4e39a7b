"""The game file's format; docs/file-format.md describes it. A past result is read, never judged again."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

import msgspec

from raspad.game.record_checks import check_report, check_votes, key_of_bad_text
from raspad.game.step import Published, Step, backwards
from raspad.game.stored_orders import StoredLine, restore, store
from raspad.game.submission import Submission, read_old_text
from raspad.judge.situation import Situation
from raspad.model.errors import GameFileError, RaspadError
from raspad.model.frozen import FrozenDict, freeze
from raspad.model.position import Position, PositionData
from raspad.model.variant import Variant
from raspad.report.schema import ReportData, VoteRow
from raspad.variants import build_variant
from raspad.variants.position_data import read_position

FORMAT = "raspad-game"
VERSION = 2
TEXT_ONLY = 1  # the version that stored each submission's text, and not its orders


class GameState(NamedTuple):
    variant: Variant
    position: Position
    last: Step | None
    filed: Mapping[str, Submission]


class _Moment(msgspec.Struct, omit_defaults=True):
    corrections: list[str]
    position: Mapping[str, Any]  # read_position checks it
    submitted: dict[str, str]
    orders: dict[str, list[StoredLine]] | None = None
    report: ReportData | None = None
    votes: list[VoteRow] | None = None
    note: str = ""


class _File(msgspec.Struct):
    format: str
    version: int
    house_rules: Mapping[str, Any]
    now: _Moment
    history: list[_Moment]
    variant: Mapping[str, Any]  # build_variant checks it


def dumps(state: GameState) -> str:
    file = _File(
        format=FORMAT,
        version=VERSION,
        house_rules=state.variant.house,
        now=_moment(state.variant, state.position, state.filed),
        history=[_past(step) for step in backwards(state.last)][::-1],
        variant=state.variant.data,
    )
    return msgspec.json.format(msgspec.json.encode(file, enc_hook=str), indent=1).decode() + "\n"


def _moment(variant: Variant, position: Position, filed: Mapping[str, Submission]) -> _Moment:
    return _Moment(
        corrections=list(variant.corrections),
        position=position.to_dict(),
        submitted={power: filed[power].text for power in sorted(filed)},
        orders={power: store(filed[power]) for power in sorted(filed)},
    )


def _past(step: Step) -> _Moment:
    past = _moment(step.variant, step.position, step.filed)
    if step.is_judged:
        past.report, past.votes = step.published().report, step.votes()
    else:
        past.note = step.note
    return past


def loads(content: str | bytes, name: str) -> GameState:
    data = _parse(content, name)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise GameFileError(f"{name} is not a Raspad game file")
    version = data.get("version")
    if isinstance(version, int) and version > VERSION:
        raise GameFileError(
            f"{name} is from a newer Raspad (file version {version}, not {VERSION}); upgrade to open it"
        )
    try:
        if version not in (TEXT_ONLY, VERSION):
            raise RaspadError(f"unknown version {str(version)[:20]}")
        if key := key_of_bad_text(data):
            raise RaspadError(f"{key}: it holds a byte or a character that is not text")
        return _Loader(msgspec.convert(data, _File)).state()
    except (msgspec.ValidationError, RaspadError, RecursionError) as error:
        raise GameFileError(f"{name} is damaged: {error}") from None


def _parse(content: str | bytes, name: str) -> object:
    try:
        return json.loads(content)
    except UnicodeDecodeError as error:
        # Such a file is always refused. Its bad bytes are marked only so that the refusal can name their key.
        marked = error.object.decode("utf-8", "surrogateescape")
        if error.encoding == "utf-8":
            return _parse(marked, name)
        raise GameFileError(f"{name} is damaged, or is not a Raspad game: it is not text") from None
    except (ValueError, RecursionError) as error:
        raise GameFileError(f"{name} is damaged, or is not a Raspad game: it is not valid JSON ({error})") from None


@contextmanager
def _under(key: str) -> Iterator[None]:
    """Name the key in any refusal."""
    try:
        yield
    except RaspadError as error:
        raise RaspadError(f"{key}: {error}") from None


class _Loader:
    def __init__(self, file: _File) -> None:
        self.file = file
        self._variant_cache: dict[tuple[str, ...], Variant] = {}

    def state(self) -> GameState:
        last = None
        for index, past in enumerate(self.file.history):
            key = f"history[{index}]"
            last = self._step(key, past, self._state(key, past, last))
        return self._state("now", self.file.now, last)

    def _variant(self, moment: _Moment) -> Variant:
        corrections = tuple(moment.corrections)
        if corrections not in self._variant_cache:
            self._variant_cache[corrections] = build_variant(self.file.variant, self.file.house_rules, corrections)
        return self._variant_cache[corrections]

    def _state(self, key: str, moment: _Moment, last: Step | None) -> GameState:
        variant = self._variant(moment)
        with _under(f"{key}.position"):
            if missing := PositionData.__required_keys__ - moment.position.keys():
                raise RaspadError(f"it has no {min(missing)}")
            position = read_position(variant, moment.position)
        return GameState(variant, position, last, self._filed(key, moment, Situation(variant, position)))

    def _filed(self, key: str, moment: _Moment, sit: Situation) -> Mapping[str, Submission]:
        if strangers := moment.submitted.keys() - set(sit.variant.players):
            raise RaspadError(f"{key}.submitted: orders are stored for {min(strangers)[:40]!r}, which is not a player")
        if self.file.version == TEXT_ONLY:
            return FrozenDict({power: read_old_text(sit, power, text) for power, text in moment.submitted.items()})
        if moment.orders is None or moment.orders.keys() != moment.submitted.keys():
            raise RaspadError(f"{key}.orders: it must have the same powers as `submitted`")
        filed = {}
        for power, text in moment.submitted.items():
            with _under(f"{key}.orders.{power}"):
                filed[power] = restore(sit.variant, power, text, moment.orders[power])
        return FrozenDict(filed)

    def _step(self, key: str, past: _Moment, before: GameState) -> Step:
        if past.report is None:
            if not past.note:
                raise RaspadError(f"{key}: {before.position.phase} has no report")
            return Step(before.last, before.variant, before.position, before.filed, note=past.note)
        votes = past.votes or []
        check_report(f"{key}.report", before.variant, before.position, past.report)
        check_votes(f"{key}.votes", before.variant, votes)
        result = Published(freeze(past.report), votes)
        return Step(before.last, before.variant, before.position, before.filed, result=result)
