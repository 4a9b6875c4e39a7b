"""The commands that draw."""

from pathlib import Path

import click

from raspad import Game, RaspadError
from raspad.cli.common import FILE, example, game_argument
from raspad.cli.terminal import say


def _output(endings: str) -> click.Option:
    return click.Option(["-o", "--output"], type=FILE, required=True, help=f"The file to write: {endings}.")


def _require(output: Path, game: Path, *endings: str) -> None:
    if output.suffix.lower() not in endings:
        raise click.BadParameter(f"the name must end in {' or '.join(endings)}", param_hint="-o")
    if output.resolve() == game.resolve():
        raise RaspadError(f"{output} is the game itself; name another file")


@click.command(
    "map",
    params=[_output(".svg or .png")],
    epilog=example("map game.json -o now.png", "map game.json -o favor.svg --favor --phase W1992A"),
)
@game_argument
@click.option("--phase", metavar="X", help="A judged phase, drawn with its orders.")
@click.option("--favor", is_flag=True, help="The Favor Map instead of the board.")
def map_(path: Path, output: Path, phase: str | None, favor: bool) -> None:
    """Draw the current position, or a judged phase."""
    _require(output, path, ".svg", ".png")
    svg = Game.load(path).svg(phase, favor=favor)
    output.write_bytes(_png(svg) if output.suffix.lower() == ".png" else svg.encode())
    say(f"Wrote {output}.")


def _png(svg: str) -> bytes:
    from raspad.draw.png import with_undrawable_marked
    from raspad.draw.svg import to_png  # no other command should wait for the drawing code

    _, note = with_undrawable_marked(svg)
    if note:
        say(note, aside=True)
    return to_png(svg)


@click.command(
    params=[_output(".html")],
    epilog=example("replay game.json -o replay.html", "replay games/a-0007.json -o talk.html --talk all"),
)
@game_argument
@click.option(
    "--talk",
    type=click.Choice(["public", "all"]),
    help="Show the talk in the game's transcript. all: private messages, proposals and secret votes too.",
)
@click.option("--transcript", type=FILE, help="The transcript, if it is not beside the game. Implies --talk public.")
def replay(path: Path, output: Path, talk: str | None, transcript: Path | None) -> None:
    """Write one page that steps through the game, with its maps and public reports."""
    _require(output, path, ".html", ".htm")
    game = Game.load(path)
    page = _replay_with_talk(game, path, transcript, talk == "all") if talk or transcript else game.replay()
    output.write_bytes(page.encode())
    say(f"Wrote {output}." + (" It shows private talk and secret votes." if talk == "all" else ""))


def _replay_with_talk(game: Game, path: Path, transcript: Path | None, with_private: bool) -> str:
    from raspad.bots.simulation.transcript import read_transcript, transcript_path
    from raspad.study.talk import replay_with_talk

    talk = read_transcript(transcript or transcript_path(path), game)
    return replay_with_talk(game, talk, with_private=with_private)


COMMANDS = (map_, replay)
