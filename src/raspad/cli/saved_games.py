"""The commands that import and export the saved-game JSON of the `diplomacy` package."""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from raspad import Game, RaspadError
from raspad.cli.common import FILE, example, game_argument
from raspad.cli.terminal import say
from raspad.game.diplomacy_format.exporting import export_game
from raspad.game.diplomacy_format.importing import import_game
from raspad.game.diplomacy_format.shapes import read_saved
from raspad.game.file import storage
from raspad.report.sections import outcome_words
from raspad.report.standings import count


@click.command("import", epilog=example("import saved.json game.json", "import games.jsonl game.json --game 3"))
@click.argument("source", metavar="FILE", type=FILE)
@game_argument
@click.option("--game", "which", metavar="ID", help="In a file of many games: one's id, or its number from 1.")
def import_(source: Path, path: Path, which: str | None) -> None:
    """Make the file GAME from a classic game that the `diplomacy` package saved. Never overwrites one.

    Its orders are judged again. Where the file's result differs from ours, that is said, and the file's stands.
    """
    game, differences, left_out = import_game(read_saved(source, which))
    with storage.locked(path):
        if path.exists():
            raise RaspadError(f"{path} already exists, and a game is never overwritten")
        storage.write(path, game.to_json())
    judged = [step for step in game.history if step.is_judged]
    now = (
        outcome_words(game.variant, game.outcome)
        if game.outcome
        else f"It is {game.variant.title(game.position.phase)}."
    )
    say(f"Imported {count(len(judged), 'judged phase')} into {path}. {now}")
    if not differences:
        say("Every position agrees with ours.")
    _list("The file's result differs from ours, and play went on from the file's:", differences)
    _list("Left out:", left_out)


@click.command(epilog=example("export game.json -o saved.json"))
@game_argument
@click.option("-o", "--output", type=FILE, required=True, metavar="FILE", help="The file to write.")
def export(path: Path, output: Path) -> None:
    """Write a classic game's public record as a saved game of the `diplomacy` package."""
    data, left_out = export_game(Game.load(path), path.stem)
    _require_replaceable(output)
    output.write_text(json.dumps(data) + "\n", encoding="ascii")
    say(f"Exported {path} to {output}, as far as {data['phases'][-1]['name']}.")
    _list("Left out:", left_out)


def _require_replaceable(output: Path) -> None:
    """Refuse to overwrite anything but an earlier export, such as a game file or a collection of games."""
    if output.exists() and output.stat().st_size:
        try:
            read_saved(output)
        except RaspadError:
            raise RaspadError(f"{output} exists and is not a single saved game, so it is not overwritten") from None


def _list(heading: str, lines: Sequence[str]) -> None:
    if lines:
        say(heading, *(f"  {line}" for line in lines))


COMMANDS = (import_, export)
