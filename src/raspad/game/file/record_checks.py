"""Checks a game file beyond its shape: its text must be valid UTF-8, and its reports must name only what exists."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from raspad.model.errors import RaspadError
from raspad.model.phase import Phase
from raspad.model.position import Position
from raspad.model.units import EMBASSY, FLEET, MINOR
from raspad.model.variant import Variant
from raspad.report.schema import ReportData, Row, StoredVote

# The keys that a row of each type must have, to be drawn.
_NEEDED = {"move": ("to",), "retreat": ("to",), "support": ("origin",), "convoy": ("origin", "to")}


class _Known(NamedTuple):
    """The names that a report may use."""

    players: frozenset[str]
    sides: frozenset[str]
    provinces: frozenset[str]
    locations: frozenset[str]  # provinces and coasts
    spaces: frozenset[str]
    units: frozenset[str]  # the labels of possible units, without embassies
    embassies: frozenset[str]


@lru_cache(maxsize=32)
def _known(variant: Variant) -> _Known:
    board = variant.board
    spaces = frozenset(variant.favor_map.steps if variant.favor_map else ())
    return _Known(
        players=frozenset(variant.players),
        sides=frozenset([*variant.players, *(power.id for power in variant.nuclear), MINOR]),
        provinces=frozenset(board.provinces),
        locations=frozenset([*board.provinces, *board.steps[FLEET]]),
        spaces=spaces,
        units=frozenset(f"{kind} {at}" for kind, steps in board.steps.items() for at in steps),
        embassies=frozenset(f"{EMBASSY} {space}" for space in spaces),
    )


def key_of_bad_text(data: object) -> str:
    """Return the first key whose text cannot be written as UTF-8, or an empty string."""
    if _is_encodable(data):
        return ""
    key = ""
    while isinstance(data, dict | list):
        entries = data.items() if isinstance(data, dict) else enumerate(data)
        name, data = next(entry for entry in entries if not _is_encodable(entry))
        key += f"[{name}]" if isinstance(name, int) else f".{name[:40].encode(errors='replace').decode()}"
        if not _is_encodable(name):
            break
    return key.removeprefix(".")


def _is_encodable(data: object) -> bool:
    try:
        msgspec.json.encode(data)
    except UnicodeEncodeError:
        return False
    return True


def check_report(key: str, variant: Variant, position: Position, report: ReportData) -> None:
    for problem in _report_problems(variant, position, report):
        raise RaspadError(f"{key}.{problem}")


def check_votes(key: str, variant: Variant, votes: Sequence[StoredVote]) -> None:
    known = _known(variant)
    for index, vote in enumerate(votes):
        if vote["power"] not in known.players:
            raise RaspadError(f"{key}[{index}].power: unknown power {vote['power'][:40]!r}")
        if " ".join(vote["order"].split()[:2]) not in known.units:
            raise RaspadError(f"{key}[{index}].order: {vote['order'][:40]!r} does not start with a unit")


def _report_problems(variant: Variant, position: Position, report: ReportData) -> Iterator[str]:
    known = _known(variant)
    if report["phase"] != str(position.phase):
        yield f"phase: it should be {position.phase}, as in its position"
    try:
        Phase.parse(report["next"])
    except RaspadError as error:
        yield f"next: {error}"
    for index, row in enumerate(report["orders"]):
        for problem in _row_problems(known, row):
            yield f"orders[{index}].{problem}"

    player, side, space = (known.players, "power"), (known.sides, "power"), (known.spaces, "space")
    unit, location = (known.units, "unit"), (known.locations, "place")
    columns = {
        "kicks": {"power": player, "from": space, "to": space},
        "embassy_retreats": {"power": player, "from": space, "to": space},
        "destroyed": {"power": side, "unit": unit},
        "rebuilt": {"power": side, "unit": unit},
        "retreats": {"power": player, "unit": unit, "options": location},
        "captures": {"center": (known.provinces, "place"), "power": player, "previous": player},
        "standings": {"power": player, "favor": (frozenset(variant.by_slice), "slice")},
        "due": {"power": player},
    }
    tables: Mapping[str, Any] = report
    for table, checks in columns.items():
        for index, entry in enumerate(tables[table]):
            for column, (names, what) in checks.items():
                yield from _unknown(f"{table}[{index}].{column}", entry[column], names, what)
    for table in ("eliminated", "missed", "bots"):
        yield from _unknown(table, tables.get(table), known.players, "power")
    outcome: Mapping[str, Any] | None = report["outcome"]
    if outcome is not None and ("winner" in outcome) == ("draw" in outcome):
        yield "outcome: it must have a winner or a draw"
    for name, powers in (outcome or {}).items():
        yield from _unknown(f"outcome.{name}", powers, known.players, "power")


def _row_problems(known: _Known, row: Row) -> Iterator[str]:
    if row["power"] not in known.sides:
        yield f"power: unknown power {row['power'][:40]!r}"
    is_embassy = row["unit"] in known.embassies
    has_no_unit = row["type"] == "waive" or (row["result"] == "illegal" and not row["unit"])
    if not (is_embassy or has_no_unit or row["unit"] in known.units):
        yield f"unit: unknown unit {row['unit'][:40]!r}"
    places = known.spaces if is_embassy else known.locations
    if row["at"] not in places and not (has_no_unit and not row["at"]):
        yield f"at: unknown place {row['at'][:40]!r}"
    fields: Mapping[str, Any] = row
    for column in _NEEDED.get(row["type"], ()):
        if column not in fields:
            yield f"{column}: it is missing"
    for column in ("origin", "to", "path"):
        if column in fields:
            yield from _unknown(column, fields[column], places, "place")
    if "owner" in row:
        yield from _unknown("owner", row["owner"], known.players, "power")


def _unknown(key: str, named: str | Iterable[str] | None, names: Collection[str], what: str) -> list[str]:
    listed = [named] if isinstance(named, str) else named or ()
    return [f"{key}: unknown {what} {name[:40]!r}" for name in listed if name not in names]
