"""The command that judges a phase."""

from pathlib import Path

import click

from raspad import Game, RaspadError
from raspad.cli.common import (
    border_doubts_section,
    changing,
    example,
    game_argument,
)
from raspad.cli.post.status import shown_as_awaited
from raspad.cli.terminal import say, show
from raspad.game.orders.absences import with_players_own
from raspad.game.orders.answering import refusal_to_judge
from raspad.game.orders.pending import NOTHING_SENT
from raspad.game.present import put_on_file, state_of, unseen_questions
from raspad.model.phase import Phase
from raspad.report.layout import Document
from raspad.report.sections import names


def _let_bots_order(game: Game, seed: object) -> None:
    """Have the strategist order for each power that has not. Its player's own votes and lists stand."""
    from raspad.bots import Strategist, order_for

    for power in shown_as_awaited(game):
        sent = state_of(game).filed.get(power, NOTHING_SENT)
        order_for(game, power, Strategist(), seed)
        put_on_file(game, power, with_players_own(game.situation, state_of(game).filed[power], sent))


def _require_answers(game: Game, path: Path, force: bool) -> None:
    if questions := unseen_questions(game):
        way_on = f"An earlier Raspad stored them, so --force does not leave them out. Run: raspad answer {path}"
    elif not force and (questions := game.questions):
        way_on = f"Settle them with `raspad answer {path}`; --force judges without them."
    else:
        return
    raise RaspadError(refusal_to_judge(game.variant, questions, way_on))


@click.command(epilog=example("judge game.json --dry-run", "judge game.json --phase S1992M"))
@game_argument
@click.option("--dry-run", is_flag=True, help="Print the report, and change nothing.")
@click.option("--phase", metavar="X", help="Refuse unless this is the phase, so that none is judged twice.")
@click.option("--force", is_flag=True, help="Judge although questions are open, or orders are awaited.")
@click.option("--bots", is_flag=True, help="Let the strategist order for the powers that are awaited.")
@click.option("--seed", type=int, help="With --bots: makes its orders repeatable, by anyone who knows the number.")
@click.option("--note", default="", metavar="TEXT", help="A word from the GM, for the top of the report.")
def judge(path: Path, dry_run: bool, phase: str | None, force: bool, bots: bool, seed: int | None, note: str) -> None:
    """Judge the phase and print the public report.

    With --force, a line in question is left out, and a power that is awaited is in civil disorder.
    """

    def run(game: Game) -> Document:
        if phase and Phase.parse(phase) != game.position.phase:
            raise RaspadError(f"the game is in {game.phase}, not {Phase.parse(phase)}; nothing was judged")
        _require_answers(game, path, force)
        if bots:
            # No player knows these, and they are the same for a dry run and the real one that follows it.
            saved = path.stat()
            _let_bots_order(game, (saved.st_ino, saved.st_mtime_ns) if seed is None else seed)
        # A power with no unit has nothing to send but votes, so they answer for it.
        absent = [power for power in shown_as_awaited(game) if power in game.awaited or game.situation.forces(power)]
        if absent and not force:
            raise RaspadError(f"orders are awaited from {names(game.variant, absent)}; --force judges without them")
        return game.judge(note).document()

    def present(game: Game, report: Document) -> None:
        show(report)
        if (doubts := border_doubts_section(game)).rows:
            say("", *str(Document("", [doubts])).splitlines(), aside=True)

    if dry_run:
        game = Game.load(path)
        present(game, run(game))
        say("Dry run: the game is unchanged.", aside=True)
        return
    with changing(path) as game:
        report = run(game)
    present(game, report)


COMMANDS = (judge,)
