"""The command that says how a phase stands."""

from pathlib import Path

import click

from raspad import Game
from raspad.cli.common import example, game_argument
from raspad.cli.post.deadline import deadline_words
from raspad.cli.terminal import say, show
from raspad.game.orders import absences
from raspad.game.orders.pending import NOTHING_SENT
from raspad.game.present import state_of
from raspad.judge.favor.embassy_orders import free_embassies
from raspad.judge.phases.turn import has_choice
from raspad.report.layout import Document, Section
from raspad.report.sections import name, names, outcome_words, prose
from raspad.report.standings import count, due


@click.command(epilog=example("status game.json"))
@game_argument
def status(path: Path) -> None:
    """Show the phase, its deadline, who has submitted, who is awaited, and the open questions.

    The words of a question are secret, so they go to standard error. The rest is safe to post.
    """
    game = Game.load(path)
    variant = game.variant
    sections = [Section("Game over", prose(outcome_words(variant, game.outcome)))] if game.outcome else _sections(game)
    show(Document(f"{variant.name}: {variant.title(game.position.phase)} ({game.phase})", sections))
    if game.questions and not game.outcome:
        say("", *str(Document("", [_questions_section(game)])).splitlines(), aside=True)


def _sections(game: Game) -> list[Section]:
    variant, waiting = game.variant, shown_as_awaited(game)
    # An exile can only have voted, so even its name would give a vote away.
    done = [p for p in variant.players if p not in waiting and _takes_part(game, p) and not game.situation.is_exile(p)]
    owed = [(name(variant, row["power"]), row["what"]) for row in due(game.situation) if row["power"] in waiting]
    asked = [(name(variant, p), count(len(game.questions[p]), "question")) for p in done if p in game.questions]
    sections = [
        Section("Deadline", prose(deadline_words(game.deadline)) if game.deadline else []),
        Section("Submitted", prose(names(variant, done) or "Nobody")),
        Section("Awaited", owed or prose("Nobody" if asked else "Nobody: the phase can be judged")),
        Section(
            "No orders for their embassies",
            [
                (name(variant, p), "sent its adjustments ahead; its embassies will hold")
                for p in done
                if _is_idle(game, p)
            ],
        ),
        Section("Open questions", asked),
    ]
    return [section for section in sections if section.rows]


def _is_idle(game: Game, power: str) -> bool:
    """Return whether a power has embassies that may move this Winter, and has sent only lists ahead."""
    has_sent_nothing = state_of(game).filed.get(power, NOTHING_SENT).only_ahead
    return game.position.phase.is_winter and has_sent_nothing and bool(free_embassies(game.situation, power))


def _questions_section(game: Game) -> Section:
    rows = []
    for power, questions in game.questions.items():
        for number, question in enumerate(questions, start=1):
            rows.append((f'{name(game.variant, power)} {number}. "{question.text}": {question.why}',))
    return Section("Questions to settle with `raspad answer` (for the GM only)", rows)


def shown_as_awaited(game: Game) -> list[str]:
    """List the powers to show as awaited. Votes are secret, so one that has only voted is among them."""
    return absences.without_orders(game.situation, state_of(game).filed, state_of(game).carried)


def _takes_part(game: Game, power: str) -> bool:
    return power in game.submissions or has_choice(game.situation, power)


COMMANDS = (status,)
