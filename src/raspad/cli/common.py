"""What the commands share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from raspad import Game, RaspadError, textfile
from raspad.advice.borders import hint
from raspad.datafile import parse_json
from raspad.game.file import storage
from raspad.report.layout import Section

FILE = click.Path(path_type=Path, dir_okay=False)
FOLDER = click.Path(path_type=Path, file_okay=False)
game_argument = click.argument("path", metavar="GAME", type=FILE)
phase_option = click.option("--phase", metavar="X", help="A judged phase, such as S1992M.")
variant_option = click.option(
    "--variant",
    default="dissolution",
    metavar="V",
    help="dissolution (the default), dissolution-1, classic, or a folder.",
)


def example(*lines: str) -> str:
    return "\b\nExample:\n" + "\n".join(f"  raspad {line}" for line in lines)


@contextmanager
def changing(path: Path) -> Iterator[Game]:
    """Load, change and save a game under its lock, so that simultaneous commands all land."""
    if not path.exists():
        raise RaspadError(f"there is no game file {path}; start one with: raspad new {path}")
    with storage.locked(path):
        game = Game.load(path)
        yield game
        storage.write(path, game.to_json())


def unused_path(wanted: Path) -> Path:
    """Return the path, with a number added if it is taken."""
    number, path = 1, wanted
    while path.exists():
        number += 1
        path = wanted.with_stem(f"{wanted.stem}-{number}")
    return path


def edit_command(edit: str) -> str:
    """Say which command the GM would run to make this edit."""
    return f"the GM can run: raspad edit GAME {edit}"


def border_doubts_section(game: Game, phase: str | None = None) -> Section:
    rows = []
    for doubt in game.border_doubts(phase):
        advice = hint(doubt.edit, edit_command)
        rows.append((f"{doubt.order}. {advice}" if doubt.order else advice,))
    return Section("Borders to check (for the GM only)", rows)


def read_input(name: str) -> str:
    """Read a file's text; `-` is standard input."""
    if name != "-":
        return textfile.read_text(Path(name))
    raw = sys.stdin.buffer.read(textfile.LIMIT + 1)
    return textfile.decode(textfile.within_limit(raw, "standard input"), "standard input")


def read_json(name: str) -> Any:
    return parse_json(read_input(name), name, unique_keys=True)
