"""The commands that look at a game."""

from pathlib import Path

import click

from raspad import Game
from raspad.cli import terminal
from raspad.cli.common import border_doubts_section, example, game_argument, phase_option
from raspad.cli.terminal import show_json
from raspad.report.ballots import vote_section
from raspad.report.sections import position_document


@click.command(epilog=example("show game.json", "show game.json --power PO", "show game.json --phase S1992M --json"))
@game_argument
@click.option("--power", metavar="P", help="That player's briefing, fit to send.")
@click.option("--phase", metavar="X", help="As it was at the start of this phase.")
@click.option("--format", "format_", type=click.Choice(["text", "markdown", "bbcode"]), default="text")
@click.option("--json", "as_json", is_flag=True, help="As JSON.")
def show(path: Path, power: str | None, phase: str | None, format_: str, as_json: bool) -> None:
    """Show the position, or one player's briefing."""
    game = Game.load(path).at(phase)
    briefing = game.briefing(power) if power else None
    if as_json:
        show_json((briefing or game.position).to_dict())
    else:
        terminal.show(briefing.document() if briefing else position_document(game.situation), format_)


@click.command(epilog=example("report game.json", "report game.json --phase S1992M --gm"))
@game_argument
@phase_option
@click.option("--format", "format_", type=click.Choice(["text", "markdown", "bbcode", "json"]), default="text")
@click.option("--gm", is_flag=True, help="Add every DP vote and its fate. Not for players.")
def report(path: Path, phase: str | None, format_: str, gm: bool) -> None:
    """Print a judged phase's report; the last by default.

    Markdown comes as Discord messages, with two blank lines between them.
    """
    game = Game.load(path)
    public = game.report(phase)
    if format_ == "json":
        show_json({**public.to_dict(), "votes": game.votes(phase)} if gm else public.to_dict())
        return
    document = public.document()
    secret = []
    if gm and game.variant.dp:
        secret.append(vote_section(game.votes(phase)))
    if gm and (doubts := border_doubts_section(game, phase)).rows:
        secret.append(doubts)
    terminal.show(document._replace(sections=[*document.sections, *secret]), format_)


COMMANDS = (show, report)
