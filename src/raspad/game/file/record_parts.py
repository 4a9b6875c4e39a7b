"""The game file in parts, for a store that adds one step at a time and seldom needs them all."""

from collections.abc import Sequence

import msgspec

from raspad.game.file import record
from raspad.game.file.record import Loader, StoredGame, StoredMoment, VariantBuilder
from raspad.game.state import GameState
from raspad.game.step import Step
from raspad.model.errors import GameFileError, RaspadError
from raspad.report.schema import ReportData


def encode_present(state: GameState) -> str:
    """Encode all but the history and the variant's data."""
    stored = record.stored_game(msgspec.structs.replace(state, last=None))
    stored.variant = {}
    return msgspec.json.encode(stored, enc_hook=str).decode()


def encode_step(step: Step) -> str:
    """Encode one step. It names its own house rules and version, since those of later steps may differ."""
    stored = record.stored_step(step, step.variant.house)
    stored.house_rules, stored.version = step.variant.house, record.VERSION
    return msgspec.json.encode(stored, enc_hook=str).decode()


class _ReportOnly(msgspec.Struct):
    report: ReportData


def decode_report(step: str) -> ReportData:
    """Decode only the report of a judged step, which is far quicker than loading the step."""
    try:
        return msgspec.json.decode(step, type=_ReportOnly).report
    except msgspec.DecodeError as error:
        raise GameFileError(str(error)) from None


def decode(build: VariantBuilder, present: str, steps: Sequence[str]) -> GameState:
    """The game, with these steps for its history."""
    try:
        stored = msgspec.json.decode(present, type=StoredGame)
        stored.history = [msgspec.json.decode(step, type=StoredMoment) for step in steps]
        for moment in stored.history:
            moment.version = moment.version or record.LAST_ONLINE  # until then, steps did not name theirs
        return Loader(stored, build).state()
    except (msgspec.DecodeError, RaspadError) as error:
        raise GameFileError(str(error)) from None
