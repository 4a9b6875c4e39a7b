"""The commands with which a GM puts things right, or ends the game."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from raspad import Game, Order, RaspadError
from raspad.cli.common import FILE, changing, edit_command, example, game_argument, unused_path
from raspad.cli.terminal import say, show
from raspad.game.file import storage
from raspad.game.gm.edits import split_edits
from raspad.textfile import read_text


@click.command(epilog=example("undo game.json"))
@game_argument
def undo(path: Path) -> None:
    """Take back the last judged phase, or the last edit or draw if that came later.

    The orders submitted for that phase come back. Any for the phase after are set aside in a file.
    """
    with changing(path) as game:
        phase, pending = game.phase, game.submissions
        step = game.undo()
        aside = _set_aside(path, phase, game, pending) if step.is_judged and pending else None
    title = game.variant.title(game.position.phase)
    say(f"Took back {title}; its orders are still submitted." if step.report else f"Took back: {step.note}")
    if aside:
        say(f"The orders already in for {phase} are set aside in {aside}; submit it again when they are due.")


def _set_aside(path: Path, phase: str, game: Game, texts: Mapping[str, str]) -> Path:
    file = unused_path(path.with_name(f"{path.stem}-{phase}-orders.txt"))
    storage.write(file, "".join(f"{game.variant.powers[p].name}:\n{text}\n\n" for p, text in texts.items()))
    return file


@click.command(epilog=example("edit game.json move War Poz", "edit game.json 'remove Pra' 'owner Pra PO'"))
@game_argument
@click.argument("words", metavar="EDIT...", nargs=-1)
@click.option("--file", type=FILE, help="Edits, one to a line, such as the corrections from `raspad variant edit`.")
def edit(path: Path, words: Sequence[str], file: Path | None) -> None:
    """Correct the position or a border. The change is recorded, and shown in the next report.

    \b
    add POWER UNIT PLACE    add PO A Poz, add minor A Aus
    move PLACE PLACE        move War Poz
    remove PLACE            remove War
    owner PLACE POWER       owner Pra PO, owner Pra none
    embassy POWER SPACE     embassy PO N2n
    add border A B [BY]     add border Inc Tbz; BY is army, fleet or both
    remove border A B       remove border Gda War
    rule NAME VALUE         rule victory 25, rule strict-disorder off, rule last-year none
    silence POWER           revokes an exile's vote; unsilence restores it
    """
    if not words and not file:
        raise click.UsageError("give an EDIT, or a --file of them")
    lines = read_text(file).splitlines() if file else []
    edits = split_edits("\n".join([*(line.partition("#")[0] for line in lines), " ".join(words)]))
    if file and not edits:
        raise RaspadError(f"{file} has no edits in it, so nothing was changed")
    with changing(path) as game:
        before = game.copy()
        note = game.edit(*edits)
    say(note)
    for power in game.variant.players:
        if _verdicts(game, power) != _verdicts(before, power):
            say("", f"Tell {game.variant.powers[power].name}: this changes which of its orders are legal.")
            show(game.on_file(power).document(edit_command))


def _verdicts(game: Game, power: str) -> list[tuple[Order | None, bool]]:
    return [(line.order, line.fault is None) for line in game.on_file(power).lines]


@click.command(epilog=example("end game.json", "end game.json --draw PO UK", "end game.json --concede PO"))
@game_argument
@click.argument("powers", metavar="[POWER...]", nargs=-1)
@click.option("--draw", is_flag=True, help="Record a draw; this is the default.")
@click.option("--concede", "--winner", "winner", metavar="POWER", help="Record that the others concede to this power.")
def end(path: Path, powers: Sequence[str], draw: bool, winner: str | None) -> None:
    """Record a draw between all survivors, or a concession. If powers are named, they must be exactly the survivors."""
    if winner and (draw or powers):
        raise click.UsageError("a game ends in a draw or a concession, not both")
    with changing(path) as game:
        note = (
            game.concede(winner) if winner else game.end(name for power in powers for name in power.split(",") if name)
        )
    say(note)


COMMANDS = (undo, edit, end)
