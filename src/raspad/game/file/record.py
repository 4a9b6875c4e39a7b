"""Reads and writes the game file; docs/file-formats.md describes it. A past result is read, never judged again."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from typing import Annotated, Any, cast

import msgspec

from raspad.datafile import parse_json
from raspad.game.file import upgrading
from raspad.game.file.record_checks import check_report, check_votes, key_of_bad_text
from raspad.game.file.stored_orders import StoredLine, StoredSubmission, restore, restore_lists, store, store_lines
from raspad.game.orders.filing import Carried, Filed
from raspad.game.orders.submission import read_old_text
from raspad.game.state import GameState
from raspad.game.step import Published, Step, backwards
from raspad.judge.situation import Situation
from raspad.model.board import province_of
from raspad.model.deadline import Deadline
from raspad.model.errors import GameFileError, RaspadError
from raspad.model.frozen import FrozenDict, freeze
from raspad.model.phase import Phase
from raspad.model.position import PositionData
from raspad.model.roster import Player, Replacement
from raspad.model.variant import Variant
from raspad.report.schema import ChoiceRow, ReportData, StoredVote, VoteRow
from raspad.variants import build_variant
from raspad.variants.position_data import read_position

FORMAT = "raspad-game"
VERSION = 3
TEXT_ONLY = 1  # the version that stored each submission's text, and not its orders
LAST_ONLINE = 2  # the last version whose default rules were online practice, and that did not mark the set-up

VariantBuilder = Callable[[Mapping[str, Any], Sequence[str]], Variant]  # from house rules and border corrections


class StoredMoment(msgspec.Struct, omit_defaults=True):
    corrections: list[str]
    position: Mapping[str, Any]  # read_position checks it
    submitted: dict[str, str]
    orders: dict[str, StoredSubmission] | None = None
    ahead: dict[str, list[StoredLine]] = {}
    house_rules: Mapping[str, Any] | None = None  # if an edit has since changed them
    report: ReportData | None = None
    votes: list[StoredVote] | None = None
    choices: list[ChoiceRow] = []
    note: str = ""
    setup: bool = False
    version: int | None = None  # set only on a step that is stored apart from its game


class _StoredPlayer(msgspec.Struct):
    name: str
    handles: tuple[str, ...] = ()


class _StoredReplacement(msgspec.Struct):
    power: str
    phase: str
    former: str
    successor: str


class _StoredDeadline(msgspec.Struct):
    phase: str
    at: Annotated[datetime, msgspec.Meta(tz=True)]
    zone: str


class StoredGame(msgspec.Struct, omit_defaults=True):
    format: str
    version: int
    house_rules: Mapping[str, Any]
    now: StoredMoment
    history: list[StoredMoment]
    variant: Mapping[str, Any]  # build_variant checks it
    roster: dict[str, _StoredPlayer] = {}
    undone: list[str] = []
    earlier_results: dict[str, Mapping[str, str]] = {}
    replacements: list[_StoredReplacement] = []
    deadline: _StoredDeadline | None = None
    trial: bool = False


def dumps(state: GameState) -> str:
    return msgspec.json.format(msgspec.json.encode(stored_game(state), enc_hook=str), indent=1).decode() + "\n"


def stored_game(state: GameState) -> StoredGame:
    house, deadline = state.variant.house, state.deadline
    return StoredGame(
        format=FORMAT,
        version=VERSION,
        house_rules=house,
        now=_moment(state, house),
        history=[stored_step(step, house) for step in backwards(state.last)][::-1],
        variant=state.variant.data,
        roster={power: _StoredPlayer(player.name, player.handles) for power, player in state.roster.items()},
        undone=[str(phase) for phase in sorted(state.undone)],
        earlier_results={str(phase): results for phase, results in sorted(state.earlier_results.items())},
        replacements=[_StoredReplacement(power, str(phase), *names) for power, phase, *names in state.replacements],
        deadline=_StoredDeadline(str(deadline.phase), deadline.at, deadline.zone) if deadline else None,
        trial=state.is_trial,
    )


def _moment(then: GameState | Step, house_now: Mapping[str, Any]) -> StoredMoment:
    filed = dict(sorted(then.filed.items()))
    return StoredMoment(
        corrections=list(then.variant.corrections),
        position=then.position.to_dict(),
        submitted={power: submission.text for power, submission in filed.items()},
        orders={power: store(submission) for power, submission in filed.items()},
        ahead={power: store_lines(lines) for power, lines in sorted(then.carried.items())},
        house_rules=None if then.variant.house == house_now else then.variant.house,
    )


def stored_step(step: Step, house_now: Mapping[str, Any]) -> StoredMoment:
    past = _moment(step, house_now)
    if step.is_judged:
        published = step.published()
        past.report, past.votes, past.choices = (
            published.report,
            list(map(_stored_vote, published.votes)),
            list(published.choices),
        )
    else:
        past.note, past.setup = step.note, step.is_setup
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
        if version not in (TEXT_ONLY, LAST_ONLINE, VERSION):
            raise RaspadError(f"unknown version {str(version)[:20]}")
        if key := key_of_bad_text(data):
            raise RaspadError(f"{key}: it holds a byte or a character that is not text")
        file = msgspec.convert(data, StoredGame)
        loader = Loader(file, partial(build_variant, file.variant))
        if file.version <= LAST_ONLINE:
            loader.mark_old_setup()
        return loader.state()
    except (msgspec.ValidationError, RaspadError, RecursionError) as error:
        raise GameFileError(f"{name} is damaged: {error}") from None


def _parse(content: str | bytes, name: str) -> object:
    try:
        # A file with bad bytes is always refused. They are marked only so that the refusal can name their key.
        text = content if isinstance(content, str) else content.decode(json.detect_encoding(content), "surrogateescape")
        return parse_json(text, f"{name} is damaged, or is not a Raspad game")
    except UnicodeDecodeError:
        raise GameFileError(f"{name} is damaged, or is not a Raspad game: it is not text") from None
    except RaspadError as error:
        raise GameFileError(str(error)) from None


@contextmanager
def _under(key: str) -> Iterator[None]:
    """Prefix any error raised inside the block with this key."""
    try:
        yield
    except RaspadError as error:
        raise RaspadError(f"{key}: {error}") from None


class Loader:
    def __init__(self, file: StoredGame, build: VariantBuilder) -> None:
        self.file = file
        self._build = build
        self._variant_cache: dict[str, Variant] = {}

    def state(self) -> GameState:
        last = None
        for index, past in enumerate(self.file.history):
            key = f"history[{index}]"
            last = self._step(key, past, self._state(key, past, last))
        state = self._state("now", self.file.now, last)
        _require_players("roster", state.variant, self.file.roster)
        roster = {power: Player(player.name, player.handles) for power, player in self.file.roster.items()}
        with _under("undone"):
            undone = frozenset(map(Phase.parse, self.file.undone))
        with _under("earlier_results"):
            earlier = {Phase.parse(phase): results for phase, results in self.file.earlier_results.items()}
        return msgspec.structs.replace(
            state,
            roster=FrozenDict(roster),
            undone=undone,
            earlier_results=FrozenDict(earlier),
            replacements=self._replacements(state.variant),
            deadline=self._deadline(),
            is_trial=self.file.trial,
        )

    def _replacements(self, variant: Variant) -> tuple[Replacement, ...]:
        stored = self.file.replacements
        _require_players("replacements", variant, [entry.power for entry in stored])
        with _under("replacements"):
            return tuple(Replacement(one.power, Phase.parse(one.phase), one.former, one.successor) for one in stored)

    def _deadline(self) -> Deadline | None:
        stored = self.file.deadline
        with _under("deadline"):
            return Deadline(Phase.parse(stored.phase), stored.at, stored.zone) if stored else None

    def mark_old_setup(self) -> None:
        """Mark the first step of a whole file from before version 3, if it holds the set-up's corrections."""
        first, *later = *self.file.history, self.file.now
        if later and first.report is None:
            before = self._state("history[0]", first, None)
            after = self._state("history[1]" if later[1:] else "now", later[0], None)
            first.setup = upgrading.is_setup(before, after)

    def _variant(self, moment: StoredMoment) -> Variant:
        house = self.file.house_rules if moment.house_rules is None else moment.house_rules
        is_old = (moment.version or self.file.version) <= LAST_ONLINE
        key = repr((house, moment.corrections, is_old))
        if key not in self._variant_cache:
            variant = self._build(house, moment.corrections)
            if is_old and (kept := upgrading.former_defaults(variant)):
                variant = self._build({**house, **kept}, moment.corrections)
            self._variant_cache[key] = variant
        return self._variant_cache[key]

    def _state(self, key: str, moment: StoredMoment, last: Step | None) -> GameState:
        variant = self._variant(moment)
        with _under(f"{key}.position"):
            if missing := PositionData.__required_keys__ - moment.position.keys():
                raise RaspadError(f"it has no {min(missing)}")
            position = read_position(variant, moment.position)
        filed = self._filed(key, moment, Situation(variant, position))
        return GameState(variant, position, last, filed, _carried(key, variant, moment))

    def _filed(self, key: str, moment: StoredMoment, sit: Situation) -> Filed:
        _require_players(f"{key}.submitted", sit.variant, moment.submitted)
        if self.file.version == TEXT_ONLY:
            return FrozenDict({power: read_old_text(sit, power, text) for power, text in moment.submitted.items()})
        if moment.orders is None or moment.orders.keys() != moment.submitted.keys():
            raise RaspadError(f"{key}.orders: it must have the same powers as `submitted`")
        filed = {}
        for power, text in moment.submitted.items():
            with _under(f"{key}.orders.{power}"):
                filed[power] = restore(sit.variant, power, text, moment.orders[power])
        return FrozenDict(filed)

    def _step(self, key: str, past: StoredMoment, before: GameState) -> Step:
        result = None
        if past.report is not None:
            votes = past.votes or []
            check_report(f"{key}.report", before.variant, before.position, past.report)
            check_votes(f"{key}.votes", before.variant, votes)
            result = Published(freeze(past.report), list(map(_read_vote, votes)), past.choices)
        elif not past.note:
            raise RaspadError(f"{key}: {before.position.phase} has no report")
        return Step(
            before.last,
            before.variant,
            before.position,
            before.filed,
            before.carried,
            note="" if result else past.note,
            is_setup=past.setup and not result,
            result=result,
        )


def _carried(key: str, variant: Variant, moment: StoredMoment) -> Carried:
    _require_players(f"{key}.ahead", variant, moment.ahead)
    with _under(f"{key}.ahead"):
        return FrozenDict({power: restore_lists(variant, power, lines) for power, lines in moment.ahead.items()})


def _require_players(key: str, variant: Variant, powers: Iterable[str]) -> None:
    if strangers := set(powers) - set(variant.players):
        raise RaspadError(f"{key}: {min(strangers)[:40]!r} is not a player")


def _stored_vote(vote: VoteRow) -> StoredVote:
    return cast(StoredVote, {key: value for key, value in vote.items() if key != "at"})


def _read_vote(vote: StoredVote) -> VoteRow:
    """Add a vote's province, which the file holds only in the order. `check_votes` has seen that it names a unit."""
    return {**vote, "at": province_of(vote["order"].split()[1])}
