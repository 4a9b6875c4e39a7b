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


def games_in(path: Path) -> list[Any]:
    """Read one game, a game on each line, or a list of games; gzipped or not."""
    try:
        raw = read_unpacked(path, LARGEST)
        text = raw.decode(json.detect_encoding(raw), errors="replace")  # only ids and messages go beyond ASCII
        lists = (value if isinstance(value, list) else [value] for value in parse_json_sequence(text, str(path)))
        games = list(islice(chain.from_iterable(lists), MOST_GAMES + 1))
        if len(games) > MOST_GAMES:
            raise TooLargeError(f"{path} holds more than the limit of {MOST_GAMES:,} games")
    except TooLargeError as error:
        advice = "if it has a game on each line, copy the line that you want to a file of its own"
        raise TooLargeError(f"{error}; {advice}") from None
    except RaspadError as error:
        raise GameFileError(str(error)) from None
    if not games:
        raise GameFileError(f"{path} holds no game")
    return games


def read_saved(path: Path, which: str | None = None) -> SavedGame:
    """Read and check one saved game. `which` is its id, or its number from 1; a file of one game needs none."""
    data = _chosen(games_in(path), which, path)
    if isinstance(data, dict) and "phases" not in data and "variant" in data:
        raise GameFileError(f"{path} is one of Raspad's own game files, and needs no importing")
    try:
        saved = msgspec.convert(data, SavedGame)
    except msgspec.ValidationError as error:
        raise GameFileError(f"{path} is not a saved game of the diplomacy package: {error}") from None
    if saved.map != MAP:
        raise GameFileError(f"{path} is played on the map {saved.map[:40]!r}; only {MAP!r} can be imported")
    if not saved.phases:
        raise GameFileError(f"{path} has no phases")
    if len(saved.phases) > MOST_PHASES:
        raise TooLargeError(f"{path} has {len(saved.phases):,} phases; the limit is {MOST_PHASES:,}")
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
