"""The commands that take orders and read them back."""

from collections.abc import Sequence
from pathlib import Path

import click

from raspad import Game, RaspadError, ReadBack
from raspad.cli.common import (
    changing,
    edit_command,
    example,
    game_argument,
    read_input,
)
from raspad.cli.status import shown_as_awaited
from raspad.cli.terminal import say, show
from raspad.report.sections import names
from raspad.report.standings import count

_files = click.argument("files", metavar="FILE...", nargs=-1, required=True)
_power = click.option("--power", metavar="P", help="Whose orders these are; the text can then order no other power.")
_amend = click.option(
    "--amend", is_flag=True, help="Change only the orders and votes that are named, and keep the rest."
)


@click.command(epilog=example("submit game.json orders.txt", "submit game.json - --power PO --amend"))
@game_argument
@_files
@_power
@_amend
def submit(path: Path, files: Sequence[str], power: str | None, amend: bool) -> None:
    """Take orders and read them back. FILE may be - for standard input.

    A power's later submission replaces its earlier one, unless it is an amendment.
    """
    texts = [_orders(name) for name in files]
    with changing(path) as game:
        backs = [game.submit(text, power, amend=amend) for text in texts]
    _read_back(files, backs)
    waiting = shown_as_awaited(game)
    say("", f"Awaited: {names(game.variant, waiting)}." if waiting else "Nobody is awaited.")
    _exit(backs)


@click.command(epilog=example("check game.json orders.txt --power PO"))
@game_argument
@_files
@_power
@_amend
def check(path: Path, files: Sequence[str], power: str | None, amend: bool) -> None:
    """Read orders back, with warnings, and store nothing."""
    game = Game.load(path)
    backs = [game.check(_orders(name), power, amend=amend) for name in files]
    _read_back(files, backs)
    _exit(backs)


def _orders(name: str) -> str:
    text = read_input(name)
    if not text.strip():  # more likely a failed paste than a pass
        source = "standard input" if name == "-" else name
        raise RaspadError(f"{source} is empty, and nothing was changed; to give no orders, write 'All hold'")
    return text


def _read_back(files: Sequence[str], backs: Sequence[ReadBack]) -> None:
    for index, (name, back) in enumerate(zip(files, backs, strict=True)):
        if index:
            say("")
        show(back.document(edit_command)._replace(title=name if len(files) > 1 else ""))


def _exit(backs: Sequence[ReadBack]) -> None:
    if lost := sum(len(back.errors) for back in backs):
        raise RaspadError(f"{count(lost, 'line')} could not be taken; any others stand")
    if not all(back.kept for back in backs):
        raise RaspadError("a file held no orders, and so changed nothing")


COMMANDS = (submit, check)
