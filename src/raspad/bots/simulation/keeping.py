"""Keeps a run's games in a folder, so that they can be replayed and a stopped run can carry on.

`run.toml` says what the games depend on. Each game has a game file, such as `a-0007.json`, and its facts in `facts/`.
A game with talk or a model also has its transcript, `a-0007.jsonl`.
"""

import dataclasses
import inspect
import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
import tomlkit

from raspad import __version__, safe_write
from raspad.bots.simulation.facts import GameFacts
from raspad.bots.simulation.series import BotOrClass, Played, Series
from raspad.bots.simulation.transcript import transcript_path
from raspad.game.file import storage
from raspad.model.errors import GameFileError, RaspadError
from raspad.variants.build import cache_key

FORMAT = "raspad-run"
VERSION = 1
LONGEST_SHOWN = 300
_ONLY_DRAWN = ("outlines", "picture")  # the parts of a variant that change no game
_DIGEST = "digest "
_GAME_FILE = re.compile(r"[ab]--?[0-9]+\.jsonl?")

Terms = dict[str, dict[str, str]]  # what each side's games depend on, by side, then by a name fit to show


class _StoredRun(msgspec.Struct):
    format: str
    version: int
    sides: Terms = {}


class _StoredFacts(NamedTuple):
    digest: str  # of the game file, so that one which is cut short or changed is noticed
    facts: GameFacts


class KeptGames:
    """A folder of one run's games. Opening it refuses a folder that holds another run's, and writes nothing."""

    def __init__(self, folder: Path, sides: Mapping[str, Series]) -> None:
        self._folder = folder
        self._run_file = folder / "run.toml"
        self._terms = {side: _terms_of(series) for side, series in sides.items()}
        self._require_own()

    def game_file(self, side: str, number: int) -> Path:
        return self._folder / f"{side}-{number:04}.json"

    def transcript(self, side: str, number: int) -> Path:
        return transcript_path(self.game_file(side, number))

    def transcripts(self) -> list[Path]:
        """List the transcripts of all the folder's games, finished or not."""
        return [file for file in self._game_files() if file.suffix == ".jsonl"]

    def _game_files(self) -> list[Path]:
        return sorted(file for file in self._folder.glob("*") if _GAME_FILE.fullmatch(file.name))

    def claim(self) -> None:
        """Make the folder, and record whose it is."""
        try:
            (self._folder / "facts").mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise GameFileError(f"cannot keep games in {self._folder}: {error.strerror}") from None
        with storage.locked(self._run_file):
            self._require_own()  # another run may have claimed it since it was opened
            if not self._run_file.exists():
                stored = _StoredRun(FORMAT, VERSION, self._terms)
                storage.write(self._run_file, tomlkit.dumps(msgspec.to_builtins(stored)))

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Keep other runs out of the claimed folder, since two would pay for the same calls."""
        from filelock import FileLock, Timeout

        try:
            lock = FileLock(safe_write.hidden_beside(self._run_file, "playing")).acquire(blocking=False)
        except Timeout:
            raise RaspadError(f"another run is playing in {self._folder}. Wait for it, or stop it") from None
        with lock:
            yield

    def facts(self, side: str, number: int) -> GameFacts | None:
        """Return a kept game's facts, or None if the game is missing or damaged, and so must be played."""
        file = self.game_file(side, number)
        try:
            stored = msgspec.json.decode(storage.read(self._facts_file(side, number)), type=_StoredFacts)
            content = storage.read(file)
            if stored.digest == storage.digest(content).hex():
                return stored.facts if stored.facts.ending.number == number else None
            msgspec.json.decode(content)  # fails for a file that is cut short
        except (GameFileError, msgspec.DecodeError, UnicodeError):
            return None
        raise GameFileError(f"{file} has been changed since it was kept. Move it away, and that game is played again")

    def save(self, side: str, played: Played) -> None:
        assert played.file
        number = played.facts.ending.number
        stored = _StoredFacts(storage.digest(played.file).hex(), played.facts)
        with storage.locked(self._run_file):
            if played.transcript:
                storage.write(self.transcript(side, number), played.transcript)
            storage.write(self._facts_file(side, number), json.dumps(stored))
            storage.write(self.game_file(side, number), played.file)

    def forget(self, side: str, number: int) -> None:
        """Remove a game's file and facts, so that it counts as unfinished. Its transcript stays."""
        self._facts_file(side, number).unlink()
        self.game_file(side, number).unlink()

    def _facts_file(self, side: str, number: int) -> Path:
        return self._folder / "facts" / f"{side}-{number:04}.facts"

    def _require_own(self) -> None:
        way_on = "Nothing in it was changed. Keep these games in another folder"
        if not self._run_file.exists():
            if self._game_files():
                raise RaspadError(f"{self._folder} has games, but no run.toml to say how they were played. {way_on}")
        elif differences := _differences(self._read_terms(), self._terms):
            raise RaspadError(f"{self._folder} holds another run's games: {'; '.join(differences)}. {way_on}")

    def _read_terms(self) -> Terms:
        try:
            stored = msgspec.convert(tomllib.loads(storage.read(self._run_file).decode("utf-8-sig")), _StoredRun)
        except (UnicodeError, tomllib.TOMLDecodeError, msgspec.ValidationError) as error:
            raise GameFileError(f"{self._run_file} is damaged, or is not Raspad's ({error})") from None
        if (stored.format, stored.version) != (FORMAT, VERSION):
            raise GameFileError(f"{self._run_file} is not version {VERSION} of {FORMAT}, which this Raspad reads")
        return stored.sides


def _terms_of(series: Series) -> dict[str, str]:
    data = series.variant_data
    terms = {
        "Raspad's version": __version__,
        "the seed": str(series.seed),
        "the limit of years": str(series.years),
        "the Favor set-up": series.favor,
        "the starting position": _digest(cache_key(series.position)) if series.position else "the opening",
        "the variant": str(data.get("name")),
    }
    if series.has_talk:
        terms["the number of rounds"] = str(series.rounds)
    if series.rename is not None:
        terms["the seed of the renaming"] = str(series.rename)
    terms |= {f"the house rule {rule}": cache_key(value) for rule, value in series.rules.items()}
    parts = [key for key in data if key not in (*_ONLY_DRAWN, "name")]
    terms |= {f"the variant's {part}": _digest(cache_key(data[part])) for part in parts}
    terms |= _bot_terms("the field", series.field)
    if series.challenger:
        terms |= _bot_terms("the challenger", series.challenger)
    return terms


def _bot_terms(role: str, bot: BotOrClass) -> dict[str, str]:
    """Identify a bot by its class, its settings and, if it is the user's own, the file that defines it."""
    kind = bot if isinstance(bot, type) else type(bot)
    name = kind.__qualname__
    if not isinstance(bot, type):
        settings = ", ".join(f"{key}={value!r}" for key, value in getattr(bot, "__dict__", {}).items())
        name = repr(bot) if dataclasses.is_dataclass(bot) else f"{name}({settings})"
        name = re.sub(r" at 0x[0-9a-fA-F]+", "", name)  # an address differs from run to run
    terms = {}
    if not kind.__module__.startswith("raspad."):
        if not isinstance(bot, type):
            terms[f"{role}'s settings"] = _digest(name)  # they may hold a key
        name = f"{kind.__module__}:{kind.__qualname__}"
        with suppress(TypeError, OSError):  # a class typed at a prompt has no file
            terms[f"{role}'s code"] = _digest(Path(inspect.getfile(kind)).read_bytes())
    return {role: name if len(name) <= LONGEST_SHOWN else f"{name[:LONGEST_SHOWN]}... ({_digest(name)})", **terms}


def _digest(content: str | bytes) -> str:
    return _DIGEST + storage.digest(content).hex()[:16]


def _differences(kept: Terms, wanted: Terms) -> list[str]:
    """Name each thing that differs, with its side unless it differs alike on every side."""
    if kept.keys() != wanted.keys():
        return ["they are of a comparison" if len(kept) > len(wanted) else "they are not of a comparison"]
    sides_by_difference: dict[str, list[str]] = {}
    for side in wanted:
        for term in kept[side] | wanted[side]:
            was, now = kept[side].get(term, "not set"), wanted[side].get(term, "not set")
            if was != now:
                can_show = not (was.startswith(_DIGEST) or now.startswith(_DIGEST))
                words = f"{term} was {was}, and is now {now}" if can_show else f"{term} changed"
                sides_by_difference.setdefault(words, []).append(side)
    return [
        words if len(sides) == len(wanted) else f"on side {sides[0].upper()}, {words}"
        for words, sides in sides_by_difference.items()
    ]
