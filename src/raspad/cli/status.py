"""The command that says how a phase stands."""

from pathlib import Path

import click

from raspad import Game
from raspad.cli.common import (
    example,
    game_argument,
)
from raspad.cli.terminal import show
from raspad.game.orders import absences
from raspad.game.present import state_of
from raspad.judge.phases.turn import has_choice
from raspad.report.layout import Document, Section
from raspad.report.sections import names, outcome_words, prose
from raspad.report.standings import due


@click.command(epilog=example("status game.json"))
@game_argument
def status(path: Path) -> None:
    """Show the phase, who has submitted and who is awaited."""
    game = Game.load(path)
    variant = game.variant
    if game.outcome:
        sections = [Section("Game over", prose(outcome_words(variant, game.outcome)))]
    else:
        waiting = shown_as_awaited(game)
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


def shown_as_awaited(game: Game) -> list[str]:
    """List the powers to show as awaited. Votes are secret, so one that has only voted is among them."""
    return absences.without_orders(game.situation, state_of(game).filed, state_of(game).carried)


def _takes_part(game: Game, power: str) -> bool:
    return power in game.submissions or has_choice(game.situation, power)


COMMANDS = (status,)
