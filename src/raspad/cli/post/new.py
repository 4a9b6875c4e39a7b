"""The command that starts a game."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from raspad import Game, RaspadError
from raspad.cli.common import (
    example,
    game_argument,
    read_input,
    read_json,
    variant_option,
)
from raspad.cli.terminal import say, show
from raspad.draw.provenance import board_note
from raspad.game.file import storage
from raspad.report.layout import Document, Section
from raspad.report.sections import prose
from raspad.variants.house_rules import HOUSE_RULES


def _house_rule_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Add a flag for each house rule. One that is not given has the value None."""
    for rule in reversed([rule for rule in HOUSE_RULES if rule.help]):
        flag = rule.name.replace("_", "-")
        if rule.kind is bool:
            option = click.option(f"--{flag}/--no-{flag}", default=None, help=rule.help)
        elif rule.kind is int:
            option = click.option(f"--{flag}", type=int, metavar="N", help=rule.help)
        else:
            option = click.option(f"--{flag}", type=click.Choice(list(map(str, rule.choices))), help=rule.help)
        command = option(command)
    return command


@click.command(epilog=example("new game.json", "new game.json --favor random --victory 25"))
@game_argument
@variant_option
@click.option("--position", metavar="FILE", help="Start from this position, as `show --json` writes it.")
@click.option("--favor", default="default", metavar="SETUP", help="The Favor Map's setup: default, random or a file.")
@click.option("--corrections", metavar="FILE", help="Border corrections: lines such as 'add Inc-Tbz'.")
@click.option("--seed", type=int, help="Makes whatever is drawn at random repeatable.")
@_house_rule_flags
def new(
    path: Path, variant: str, position: str | None, favor: str, corrections: str | None, seed: int | None, **house: Any
) -> None:
    """Start a game in the file GAME. Never overwrites one."""
    setup: Any = favor if favor in ("default", "random") else read_input(favor)
    game = Game.new(
        variant,
        read_json(position) if position else None,
        rules={rule: value for rule, value in house.items() if value is not None},
        favor=setup,
        corrections=read_input(corrections) if corrections else "",
        seed=seed,
    )
    with storage.locked(path):
        if path.exists():
            raise RaspadError(f"{path} already exists, and a game is never overwritten")
        storage.write(path, game.to_json())
    say(f"Started {game.variant.name} in {path}. It is {game.variant.title(game.position.phase)}.")
    if corrections and not game.history:
        say(f"{corrections} has no corrections in it, so the board is unchanged.", aside=True)
    lines = [*board_note(game.variant).splitlines(), *(step.note for step in game.history)]
    if rows := [row for line in lines for row in prose(line) or [("",)]]:
        show(Document("", [Section("", rows)]))


COMMANDS = (new,)
