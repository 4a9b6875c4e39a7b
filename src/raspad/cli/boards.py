"""The commands about boards and variants, rather than one game."""

from pathlib import Path

import click

from raspad import Game, RaspadError
from raspad.cli import editing
from raspad.cli.common import FILE, FOLDER, example, variant_option
from raspad.cli.terminal import say, show
from raspad.model.board import Border, province_of
from raspad.model.variant import Variant
from raspad.notation.names import NameReader
from raspad.report.layout import Document, Section
from raspad.report.sections import prose, who_may_cross
from raspad.variants import load_variant
from raspad.variants.folder import copy_variant
from raspad.variants.oversights import check_variant

BASES = (
    "stated: the rulebook says so. inferred: it follows from the rulebook. geography: both sides are whole countries "
    "or enclosed seas. judged: it depends on where a line was drawn, and may differ on the author's map. "
    "confirmed: it has been checked against that map, with raspad variant edit. "
    "To correct one: raspad edit GAME add border A B, or remove border A B."
)


@click.command(epilog=example("borders Warsaw", "borders --doubtful", "borders Inc --game game.json"))
@click.argument("province", nargs=-1)
@click.option("--doubtful", is_flag=True, help="The short list to check against the author's map.")
@variant_option
@click.option("--game", type=FILE, help="This game's board, with its corrections.")
def borders(province: tuple[str, ...], doubtful: bool, variant: str, game: Path | None) -> None:
    """List borders, with how sure each one is."""
    chosen = Game.load(game).variant if game else load_variant(variant)
    board, at = chosen.board, NameReader(chosen, " ".join(province)).province() if province else ""
    if doubtful:
        sections = _checklist(chosen, at)
    else:
        rows = sorted(_row(chosen, border, at) for border in board.borders if not at or at in border.ends)
        sections = [Section(board.name(at) if at else "Every border", rows)]
    key = [Section("", prose(BASES))] if board.judged else []
    show(Document(chosen.name, [*sections, *key]))


def _row(variant: Variant, border: Border, first: str = "") -> tuple[str, ...]:
    a, b = (border.b, border.a) if province_of(border.b) == first else (border.a, border.b)
    who = who_may_cross(variant, border.by)
    if border.crossing:
        who += ", a crossing"
    basis = str(border.basis)
    if border.section:
        is_numbered = border.section[0].isdigit()
        basis += f" (§{border.section})" if is_numbered else f" ({border.section})"
    return f"{a}-{b}", f"{variant.board.name(a)} - {variant.board.name(b)}", who, basis


def _checklist(variant: Variant, at: str) -> list[Section]:
    board = variant.board
    pairs = [pair.split("-") for pair in variant.data["board"].get("doubtful", ())]
    if not pairs:
        raise RaspadError(f"{variant.name} has no short list; `raspad borders` gives each border's basis")
    pairs = [pair for pair in pairs if not at or at in pair]
    present = [_row(variant, b, pair[0]) for pair in pairs for b in board.borders if b.ends == set(pair)]
    absent = [(f"{a}-{b}", f"{board.name(a)} - {board.name(b)}") for a, b in pairs if b not in board.neighbours[a]]
    return [
        Section("These border here; do they on the author's map?", present),
        Section("These do not; do they?", absent),
    ]


@click.group(epilog=example("variant copy classic my-variant", "variant check my-variant"))
def variant() -> None:
    """Make and check variants of your own."""


@variant.command(epilog=example("variant check my-variant"))
@click.argument("path")
def check(path: str) -> None:
    """Report every fault in the variant folder PATH, each with its file and key."""
    found = check_variant(path)
    say(f"{found.name} has no faults: {_census(found)}.")


def _census(found: Variant) -> str:
    board = found.board
    return (
        f"{len(found.players)} players, {len(board.provinces)} provinces, "
        f"{len(board.borders)} borders, {len(board.vp)} centres, {len(found.opening.units)} units"
    )


@variant.command(epilog=example("variant copy classic my-variant", "variant copy armed-neutrals my-variant"))
@click.argument("name")
@click.argument("folder", metavar="DIR", type=FOLDER)
def copy(name: str, folder: Path) -> None:
    """Copy dissolution, dissolution-1, classic, armed-neutrals or a folder into DIR, under a name of its own."""
    copy_variant(name, folder)
    say(f"Copied {name} to {folder}. Edit its variant.toml, then run: raspad variant check {folder}")


@variant.command("import", epilog=example("variant import 1900.map my-1900"))
@click.argument("file", type=FILE)
@click.argument("folder", metavar="DIR", type=FOLDER)
def import_(file: Path, folder: Path) -> None:
    """Make the variant folder DIR from a DPjudge map. Whatever cannot be played is listed by line."""
    from raspad.variants.dpjudge import import_map  # no other command should wait for tomlkit

    found, departures = import_map(file, folder)
    say(f"Imported {found.name} to {folder}: {_census(found)}.")
    if departures:
        say("It departs from the map here. The list is also in import-notes.txt, which players do not see:")
        for departure in departures:
            say(f"  {departure}")
    say(f"To play: raspad new game.json --variant {folder}")
    say(f"To give it a map: raspad variant edit {folder} --picture FILE")


variant.add_command(editing.edit)
variant.add_command(editing.corrections)

COMMANDS = (borders, variant)
