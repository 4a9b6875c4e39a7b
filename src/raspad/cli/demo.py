"""Plays the bundled sample game."""

import re
from pathlib import Path

import click

from raspad import Game, RaspadError
from raspad.cli.common import FOLDER, example, unused_path
from raspad.cli.terminal import say, show
from raspad.report.ballots import vote_section
from raspad.report.layout import Document

ORDERS = Path(__file__).with_name("demo.txt")


@click.command(epilog=example("demo", "demo my-folder"))
@click.argument("folder", metavar="[DIR]", type=FOLDER, required=False)
def demo(folder: Path | None) -> None:
    """Play a sample game, and leave its game file, orders, reports and maps in DIR."""
    folder = folder or unused_path(Path("raspad-demo"))
    if (folder / "game.json").exists():
        raise RaspadError(f"{folder} already holds a game.json, and a game is never overwritten")
    folder.mkdir(parents=True, exist_ok=True)
    game = Game.new()
    for number, text in enumerate(re.split(r"^(?=[SFW]\d{4}[MRA]$)", ORDERS.read_text(), flags=re.M)[1:], 1):
        stem = f"{number:02}-{game.phase}"
        back = game.submit(text)
        if not back.ok:
            raise RaspadError(f"the sample orders no longer fit the game:\n{back}")
        report = game.judge()
        _write(folder / f"{stem}-orders.txt", text)
        _write(folder / f"{stem}-report.txt", str(report))
        for name, favor in (("map", False), ("favor", True)):
            (folder / f"{stem}-{name}.svg").write_bytes(game.svg(report.data["phase"], favor=favor).encode())
        if votes := game.votes():
            _write(folder / f"{stem}-votes.txt", str(Document("", [vote_section(votes)])))
        if number == 1:
            show(report.document())
    (folder / "map.png").write_bytes(game.png("S1992M"))
    (folder / "favor.png").write_bytes(game.png("W1992A", favor=True))
    (folder / "replay.html").write_bytes(game.replay().encode())
    game.save(folder / "game.json")
    say(
        "",
        f"That was the first of {len(game.history)} phases. Open {folder / 'replay.html'} to see them all, or try:",
        f"  raspad show {folder / 'game.json'}",
        f"  raspad report {folder / 'game.json'} --phase S1992M --gm",
    )


def _write(path: Path, text: str) -> None:
    path.write_text(text.rstrip() + "\n", encoding="utf-8")


COMMANDS = (demo,)
