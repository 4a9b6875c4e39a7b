"""Reads a file of saved games, and checks the shape of the one that is wanted."""

import json
from itertools import chain, islice
from pathlib import Path
from typing import Any

import msgspec

from raspad.datafile import parse_json_sequence, read_unpacked
from raspad.game.diplomacy_format.codes import MAP
from raspad.model.errors import GameFileError, RaspadError, TooLargeError

LARGEST = 50_000_000
MOST_PHASES = 2_000
MOST_GAMES = 100_000


class SavedState(msgspec.Struct, frozen=True):
    """A saved position. Each table is keyed by power."""

    units: dict[str, list[str]]
    centers: dict[str, list[str]]
    retreats: dict[str, dict[str, list[str]]] = {}
    note: str = ""


class SavedPhase(msgspec.Struct, frozen=True):
    name: str
    state: SavedState
    orders: dict[str, list[str] | None] = {}
    messages: list[Any] | dict[str, Any] = []


class SavedGame(msgspec.Struct, frozen=True):
    phases: list[SavedPhase]
    map: str = MAP
    rules: list[str] = []


def read_saved(path: Path, which: str | None = None) -> SavedGame:
    """Read and check one saved game, from a file that may be gzipped.

    `which` is its id, or its number from 1; a file of one game needs none.
    """
    try:
        games = games_in(read_unpacked(path, LARGEST), str(path))
    except TooLargeError as error:
        advice = "if it has a game on each line, copy the line that you want to a file of its own"
        raise TooLargeError(f"{error}; {advice}") from None
    except RaspadError as error:
        raise GameFileError(str(error)) from None
    return checked(_chosen(games, which, path), str(path))


def games_in(raw: bytes, name: str) -> list[Any]:
    """Parse one game, a game on each line, or a list of games."""
    text = raw.decode(json.detect_encoding(raw), errors="replace")  # only ids and messages go beyond ASCII
    lists = (value if isinstance(value, list) else [value] for value in parse_json_sequence(text, name))
    games = list(islice(chain.from_iterable(lists), MOST_GAMES + 1))
    if len(games) > MOST_GAMES:
        raise TooLargeError(f"{name} holds more than the limit of {MOST_GAMES:,} games")
    if not games:
        raise GameFileError(f"{name} holds no game")
    return games


def is_saved_game(data: object) -> bool:
    """Return whether parsed JSON is meant as a saved game, whether or not it is a sound one."""
    return _is_wrapped(data) or (isinstance(data, dict) and "phases" in data)


def _is_wrapped(data: object) -> bool:
    return isinstance(data, str) and data.lstrip().startswith("{")


def checked(data: object, name: str) -> SavedGame:
    """Check the shape of one parsed game."""
    if _is_wrapped(data):
        raise GameFileError(
            f"{name} holds a game wrapped in a JSON string: it was encoded as JSON twice. "
            "Save it again, encoded once, or unwrap it with: jq -r . FILE"
        )
    if isinstance(data, dict) and "phases" not in data and "variant" in data:
        raise GameFileError(f"{name} is one of Raspad's own game files, and needs no importing")
    try:
        saved = msgspec.convert(data, SavedGame)
    except msgspec.ValidationError as error:
        raise GameFileError(f"{name} is not a saved game of the diplomacy package: {error}") from None
    if saved.map != MAP:
        raise GameFileError(f"{name} is played on the map {saved.map[:40]!r}; only {MAP!r} can be imported")
    if not saved.phases:
        raise GameFileError(f"{name} has no phases")
    if len(saved.phases) > MOST_PHASES:
        raise TooLargeError(f"{name} has {len(saved.phases):,} phases; the limit is {MOST_PHASES:,}")
    return saved


def _chosen(games: list[Any], which: str | None, path: Path) -> Any:
    if which is None and len(games) == 1:
        return games[0]
    how = f"choose one with --game, by its id or its number from 1 to {len(games)}"
    if which is None:
        raise GameFileError(f"{path} holds {len(games)} games; {how}")
    numbers = [number for number, game in enumerate(games, start=1) if which in (str(number), _id_of(game))]
    if not numbers:
        raise GameFileError(f"{path} has no game {which[:40]!r}; {how}")
    if len(numbers) > 1:
        listed = ", ".join(map(str, numbers[:10]))
        raise GameFileError(f"{which[:40]!r} could mean any of the games numbered {listed}; {how}")
    return games[numbers[0] - 1]


def _id_of(game: Any) -> str | None:
    return str(game["id"]) if isinstance(game, dict) and "id" in game else None
