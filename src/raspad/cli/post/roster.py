"""The command that says who plays each power."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from raspad import Game, RaspadError
from raspad.cli.common import changing, example, game_argument, read_input
from raspad.cli.terminal import say, show
from raspad.game.gm.replacements import announcements
from raspad.game.gm.roster import Seating, Side, roster_of, wish_granted
from raspad.game.gm.roster_file import read_entries
from raspad.game.present import state_of
from raspad.model.roster import Player
from raspad.report.layout import Document, Section
from raspad.report.sections import names

SEEDS = 1_000_000  # few enough to type one again


@click.command(
    epilog=example(
        "roster game.json players.csv",
        "roster game.json wishes.csv --deal --pin PO=Anna",
        "roster game.json --set 'PO, Marek, @marek'",
    )
)
@game_argument
@click.argument("file", required=False)
@click.option("--deal", "to_deal", is_flag=True, help="Deal the powers. Those in FILE are wishes, as PO > UK.")
@click.option("--pin", "pins", metavar="POWER=NAME", multiple=True, help="With --deal: give this person this power.")
@click.option("--seed", type=int, metavar="N", help="With --deal: repeat a deal.")
@click.option("--set", "lines", metavar="LINE", multiple=True, help="Change one seat, with a line as in FILE.")
@click.option("--remove", "leavers", metavar="POWER", multiple=True, help="Leave one seat open.")
@click.option("--correction", is_flag=True, help="The old name was a mistake: nobody is being replaced.")
def roster(
    path: Path,
    file: str | None,
    to_deal: bool,
    pins: Sequence[str],
    seed: int | None,
    lines: Sequence[str],
    leavers: Sequence[str],
    correction: bool,
) -> None:
    """Show who plays each power, or set it from FILE (- is standard input).

    FILE has a line for each player: power, name, and any chat handles or e-mail addresses.
    """
    if to_deal and file is None:
        raise click.UsageError("--deal needs a FILE of players")
    if not to_deal and (pins or seed is not None):
        raise click.UsageError("--pin and --seed go with --deal")
    if file is not None and (lines or leavers):
        raise click.UsageError("give either a FILE, or --set and --remove")

    if file is None and not lines and not leavers:
        _show(Game.load(path))
    elif file is None:
        _change_seats(path, lines, leavers, correction)
    elif to_deal:
        seed = random.randrange(SEEDS) if seed is None else seed
        _deal(path, read_input(file), [_pin(pin) for pin in pins], seed, correction)
    else:
        _set_all(path, read_input(file), correction)


def _seating(game: Game) -> Seating:
    return Seating(game.variant, game.position.phase)


def _pin(text: str) -> tuple[str, str]:
    power, equals, person = text.partition("=")
    if not equals:
        raise click.BadParameter("write it as POWER=NAME", param_hint="--pin")
    return power, person


def _set_all(path: Path, text: str, correction: bool) -> None:
    with changing(path) as game:
        seats = _seating(game).listed(read_entries(game.variant, text))
        if not seats:
            raise RaspadError("the roster has powers but no names; write each line as: power, name, handles")
        news = _seat(game, seats, correction)
    _show(game)
    _tell(news)


def _change_seats(path: Path, lines: Sequence[str], leavers: Sequence[str], correction: bool) -> None:
    with changing(path) as game:
        seating = _seating(game)
        seats = seating.seated(game.roster)
        for power in leavers:
            seats.pop(seating.side_of(game.variant.player(power)), None)
        for line in lines:
            taken = seating.listed(read_entries(game.variant, line))
            if not taken:
                raise RaspadError(f"{line[:40]!r} has no name; to leave a seat open, use --remove")
            seats |= taken
        news = _seat(game, seats, correction)
    _show(game)
    _tell(news)


def _deal(path: Path, text: str, pins: Sequence[tuple[str, str]], seed: int, correction: bool) -> None:
    with changing(path) as game:
        entries = read_entries(game.variant, text, to_deal=True)
        seats = _seating(game).dealt(entries, pins, random.Random(seed))
        news = _seat(game, seats, correction)
    pinned = {game.variant.player(power) for power, _ in pins}
    reasons = {}
    for side, player in seats.items():
        if pinned.intersection(side):
            reasons[side] = "pinned"
        elif rank := wish_granted(entries, side, player):
            reasons[side] = f"choice {rank}"
        else:
            reasons[side] = "at random"
    show(_table(game, "Dealt", reasons))  # with no handles, so that it can be posted
    say("", f"--seed {seed} repeats this deal.")
    _tell(news)


def _seat(game: Game, seats: Mapping[Side, Player], correction: bool) -> list[str]:
    """Set the roster, and return what the players will now be told of it."""
    before = state_of(game).replacements
    game.set_roster(roster_of(seats), correction=correction)
    made = [entry for entry in state_of(game).replacements if entry not in before]
    return announcements(game.variant, made, game.position.phase)


def _tell(news: Sequence[str]) -> None:
    if news:
        say("", "The next post will say:", *(f"  {words}" for words in news))


def _show(game: Game) -> None:
    seats = _seating(game).seated(game.roster)
    if seats:
        show(_table(game, "Handles", {side: ", ".join(player.handles) for side, player in seats.items()}))
    else:
        say("There is no roster. Set one with: raspad roster GAME FILE")


def _table(game: Game, heading: str, details: Mapping[Side, str]) -> Document:
    seating = _seating(game)
    seats = seating.seated(game.roster)
    rows = [
        (names(game.variant, side), seats.get(side, Player("(open)")).name, details.get(side, ""))
        for side in seating.sides
    ]
    return Document("", [Section("Roster", rows, header=("Power", "Player", heading))])


COMMANDS = (roster,)
