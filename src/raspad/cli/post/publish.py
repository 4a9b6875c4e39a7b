"""The commands that write what a GM posts: `publish` and `standings`."""

import json
from collections.abc import Mapping
from functools import partial
from pathlib import Path

import click

from raspad import Game
from raspad.cli.common import FOLDER, example, game_argument, phase_option
from raspad.cli.post import publish_folder
from raspad.cli.post.deadline import has_passed
from raspad.cli.terminal import say, show, show_json
from raspad.game.gm.mailing import Mailing
from raspad.game.gm.replacements import player_in
from raspad.game.present import state_of
from raspad.model.phase import Phase
from raspad.report.layout import render
from raspad.report.years import as_csv, year_rows, years, years_document

ENDINGS = {"text": "txt", "markdown": "md", "bbcode": "bbcode", "json": "json"}


@click.command(epilog=example("publish game.json out", "publish game.json out --phase S1992M --format bbcode"))
@game_argument
@click.argument("folder", metavar="DIR", type=FOLDER)
@phase_option
@click.option("--format", "format_", type=click.Choice(list(ENDINGS)), default="text")
@click.option("--position", "with_position", is_flag=True, help="Also draw the position that results.")
def publish(path: Path, folder: Path, phase: str | None, format_: str, with_position: bool) -> None:
    """Write a turn's public report and maps, and a private message for each player.

    Retreats are published with their moves. The files go in DIR/public and DIR/private,
    in place of whatever was last published there.
    """
    mailing = Mailing.of(Game.load(path), phase)
    public = {f"report.{ENDINGS[format_]}": _post(mailing, format_)}
    public |= _pictures(mailing.maps(with_position=with_position))
    private = _letters(mailing, format_)
    files = {f"{publish_folder.PUBLIC}/{name}": content for name, content in public.items()}
    files |= {f"{publish_folder.PRIVATE}/{name}": content for name, content in private.items()}
    publish_folder.fill(folder, files)
    say(
        f"Published {mailing.subject}.",
        f"To post, in {folder / publish_folder.PUBLIC}: {', '.join(public)}",
        f"To send to each player alone, in {folder / publish_folder.PRIVATE}: {', '.join(private)}",
    )
    if others := publish_folder.others_in(folder, files):
        say(f"Also there, and no part of this turn: {', '.join(others)}", aside=True)
    if phase is None:
        _remind_of_deadline(mailing.game)


def _remind_of_deadline(game: Game) -> None:
    """Tell a GM who sets deadlines that this post has none, or has one that has passed."""
    if game.deadline and has_passed(game.deadline):
        fault = "The deadline in the post has passed"
    elif state_of(game).deadline and not game.deadline and not game.outcome:
        fault = f"{game.variant.title(game.position.phase)} has no deadline yet"
    else:
        return
    say(f"{fault}. Set one with `raspad deadline`, and publish again.", aside=True)


def _post(mailing: Mailing, format_: str) -> bytes:
    if format_ == "json":
        return _json_file(mailing.post_data())
    return _text_file(render(mailing.post(), format_))


def _letters(mailing: Mailing, format_: str) -> dict[str, bytes]:
    files = {}
    for power, letter in mailing.letters().items():
        content = _json_file(letter.to_dict()) if format_ == "json" else _text_file(render(letter.document(), format_))
        files[f"{power}.{ENDINGS[format_]}"] = content
    return files


def _text_file(text: str) -> bytes:
    return f"{text}\n".encode()


def _json_file(data: object) -> bytes:
    return _text_file(json.dumps(data, indent=2))


def _pictures(maps: Mapping[str, str]) -> dict[str, bytes]:
    from concurrent.futures import ProcessPoolExecutor  # resvg holds the GIL, so threads would take turns

    from raspad.draw.svg import to_png

    with ProcessPoolExecutor(len(maps)) as pool:
        pictures = pool.map(to_png, maps.values())
        return {f"{name}.png": picture for name, picture in zip(maps, pictures, strict=True)}


@click.command(epilog=example("standings game.json", "standings game.json --format csv > standings.csv"))
@game_argument
@click.option("--format", "format_", type=click.Choice(["text", "csv", "json"]), default="text")
def standings(path: Path, format_: str) -> None:
    """Show where each power stood at the end of each year."""
    game = Game.load(path)
    reports = (step.published().report for step in game.history if step.is_judged)
    played = years(reports, game.situation, partial(_players_in, game))
    if format_ == "text":
        show(years_document(game.variant, played))
    elif format_ == "json":
        show_json(year_rows(game.variant, played))
    else:
        click.echo(as_csv(year_rows(game.variant, played)), nl=False)


def _players_in(game: Game, phase: Phase) -> dict[str, str]:
    roster, replacements = game.roster, state_of(game).replacements
    if not roster and not replacements:
        return {}
    return {power: player_in(roster, replacements, power, phase) for power in game.variant.players}


COMMANDS = (publish, standings)
