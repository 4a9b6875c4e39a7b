"""The commands of an ordinary turn."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from raspad import Game, RaspadError, ReadBack, UnseenQuestionsError
from raspad.cli.common import (
    border_doubts_section,
    changing,
    edit_command,
    example,
    game_argument,
    read_input,
    read_json,
    variant_option,
)
from raspad.cli.terminal import say, show
from raspad.draw.provenance import board_note
from raspad.game.file import storage
from raspad.game.orders import absences
from raspad.game.orders.absences import with_players_own
from raspad.game.orders.pending import NOTHING_SENT
from raspad.game.orders.unseen import refusal_for
from raspad.game.present import put_on_file, state_of
from raspad.judge.phases.turn import has_choice
from raspad.model.phase import Phase
from raspad.report.layout import Document, Section
from raspad.report.sections import names, outcome_words, prose
from raspad.report.standings import count, due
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
    lines = [*board_note(game.variant).splitlines(), *(step.note for step in game.history)]
    if rows := [row for line in lines for row in prose(line) or [("",)]]:
        show(Document("", [Section("", rows)]))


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
    waiting = _without_orders(game)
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


@click.command(epilog=example("status game.json"))
@game_argument
def status(path: Path) -> None:
    """Show the phase, who has submitted and who is awaited."""
    game = Game.load(path)
    variant = game.variant
    if game.outcome:
        sections = [Section("Game over", prose(outcome_words(variant, game.outcome)))]
    else:
        waiting = _without_orders(game)
        # An exile can only have voted, so even its name would give a vote away.
        done = [
            p for p in variant.players if p not in waiting and _takes_part(game, p) and not game.situation.is_exile(p)
        ]
        owed = [(variant.powers[d["power"]].name, d["what"]) for d in due(game.situation) if d["power"] in waiting]
        sections = [
            Section("Submitted", prose(names(variant, done) or "Nobody")),
            Section("Awaited", owed or prose("Nobody" if game.unseen_questions else "Nobody: the phase can be judged")),
        ]
        if game.unseen_questions:
            words = "Some orders that an earlier Raspad stored. `raspad judge --dry-run` shows them"
            sections.append(Section("Now in question", prose(words)))
    show(Document(f"{variant.name}: {variant.title(game.position.phase)} ({game.phase})", sections))


def _without_orders(game: Game) -> list[str]:
    """List the powers to show as awaited. Votes are secret, so one that has only voted is among them."""
    return absences.without_orders(game.situation, state_of(game).filed, state_of(game).carried)


def _takes_part(game: Game, power: str) -> bool:
    return power in game.submissions or has_choice(game.situation, power)


def _let_bots_order(game: Game, seed: object) -> None:
    """Have the strategist order for each power that has not. Its player's own votes and lists stand."""
    from raspad.bots import Strategist, order_for

    for power in _without_orders(game):
        sent = state_of(game).filed.get(power, NOTHING_SENT)
        order_for(game, power, Strategist(), seed)
        put_on_file(game, power, with_players_own(game.situation, state_of(game).filed[power], sent))


@click.command(epilog=example("judge game.json --dry-run", "judge game.json --phase S1992M"))
@game_argument
@click.option("--dry-run", is_flag=True, help="Print the report, and change nothing.")
@click.option("--phase", metavar="X", help="Refuse unless this is the phase, so that none is judged twice.")
@click.option("--force", is_flag=True, help="Judge although orders are awaited; those powers are in civil disorder.")
@click.option("--bots", is_flag=True, help="Let the strategist order for the powers that are awaited.")
@click.option("--seed", type=int, help="With --bots: makes its orders repeatable, by anyone who knows the number.")
@click.option("--note", default="", metavar="TEXT", help="A word from the GM, for the top of the report.")
@click.option(
    "--skip-questioned", is_flag=True, help="Judge without the lines from an earlier Raspad that are now in question."
)
def judge(
    path: Path,
    dry_run: bool,
    phase: str | None,
    force: bool,
    bots: bool,
    seed: int | None,
    note: str,
    skip_questioned: bool,
) -> None:
    """Judge the phase and print the public report."""

    def run(game: Game) -> Document:
        if phase and Phase.parse(phase) != game.position.phase:
            raise RaspadError(f"the game is in {game.phase}, not {Phase.parse(phase)}; nothing was judged")
        if skip_questioned:
            game.mark_questions_seen()
        if questions := game.unseen_questions:
            raise UnseenQuestionsError(refusal_for(game.variant, questions, "add --skip-questioned"))
        if bots:
            # No player knows these, and they are the same for a dry run and the real one that follows it.
            saved = path.stat()
            _let_bots_order(game, (saved.st_ino, saved.st_mtime_ns) if seed is None else seed)
        # A power with no unit has nothing to send but votes, so they answer for it.
        absent = [power for power in _without_orders(game) if power in game.awaited or game.situation.forces(power)]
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


COMMANDS = (new, submit, check, status, judge)
