"""The command that settles questions about orders: at a prompt, by flags, or by a text to send to the player."""

import re
import shlex
import sys
from collections.abc import Collection, Sequence
from pathlib import Path
from string import ascii_lowercase

import click

from raspad import Game, Question, RaspadError
from raspad.cli.common import changing, edit_command, example, game_argument
from raspad.cli.terminal import say, show
from raspad.game.orders.answering import Answer
from raspad.game.present import answer_all

yes_option = click.option(
    "--yes", is_flag=True, help='"Yes, these are my orders": take lines in question as written, where that is enough.'
)


@click.command(epilog=example("answer game.json", "answer game.json --power PO --pick 1b --skip 2"))
@game_argument
@click.option("--power", metavar="P", help="Whose questions. It is needed to answer by flags, if several have some.")
@click.option("--pick", "picks", metavar="1b", multiple=True, help="Take this reading of this question.")
@click.option("--skip", "skips", metavar="N", type=int, multiple=True, help="The line in this question is no order.")
@yes_option
def answer(path: Path, power: str | None, picks: Sequence[str], skips: Sequence[int], yes: bool) -> None:
    """Settle the questions about orders on file.

    With no answer given, it asks on a terminal, and otherwise prints a text to send to each player.
    """
    game = Game.load(path)
    powers = [game.variant.player(power)] if power else list(game.questions)
    if picks or skips or yes:
        if len(powers) != 1:
            raise RaspadError("say whose answers these are, with --power" if powers else "no question is open")
        with changing(path) as game:
            questions = game.questions.get(powers[0], [])
            answer_all(game, powers[0], _answers_from_flags(questions, picks, skips))
            back = game.confirm(powers[0]) if yes else game.on_file(powers[0])
        show(back.document(edit_command))
    elif can_prompt():
        game = prompt_for_answers(path, game, powers)
    if not show_texts_to_send(path, game, powers):
        say("", "No question is open.")


def can_prompt() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def _answers_from_flags(questions: Sequence[Question], picks: Sequence[str], skips: Sequence[int]) -> list[Answer]:
    chosen: list[tuple[int, int | None]] = [(number, None) for number in skips]
    for pick in picks:
        found = re.fullmatch(r"(\d{1,4}) ?([a-z])", pick.strip().lower())
        if not found:
            raise RaspadError(f"--pick takes a question's number and a reading's letter, such as 1b, not {pick!r}")
        chosen.append((int(found[1]), ascii_lowercase.index(found[2])))
    if len(dict(chosen)) < len(chosen):
        raise RaspadError("a question is answered twice; nothing was changed")
    for number, _ in chosen:
        if not 1 <= number <= len(questions):
            raise RaspadError(f"there is no question {number}, of {len(questions)} open; nothing was changed")
    return [(questions[number - 1], reading) for number, reading in chosen]


def prompt_for_answers(path: Path, game: Game, powers: Collection[str]) -> Game:
    """Ask the GM each of these powers' questions, and return the game as it then is. No lock is held while asking."""
    for power, questions in game.questions.items():
        if power not in powers:
            continue
        say("", f"{game.variant.powers[power].name}:")
        answers: list[Answer] = []
        is_confirmed = False
        for number, question in enumerate(questions, 1):
            if is_confirmed and question.as_written:
                continue
            say(*_question_rows(number, question))
            replies = [*ascii_lowercase[: len(question.readings)], *(["yes"] if question.as_written else [])]
            if question.as_written:
                say("   yes) These are the orders: take this line, and any like it, as written")
            say("   skip) It is no order")
            reply = click.prompt("Answer", type=click.Choice([*replies, "skip", "later"]), default="later")
            if reply == "yes":
                is_confirmed = True
                answers += [(each, 0 if each.readings else None) for each in questions[number - 1 :] if each.as_written]
            elif reply != "later":
                answers.append((question, None if reply == "skip" else ascii_lowercase.index(reply)))
        if answers:
            with changing(path) as game:
                answer_all(game, power, answers)
            show(game.on_file(power).document(edit_command))
    return game


def _question_rows(number: int, question: Question) -> list[str]:
    readings = zip(ascii_lowercase, question.readings, strict=False)
    return [f'{number}. "{question.text}": {question.why}', *(f"   {letter}) {order}" for letter, order in readings)]


def show_texts_to_send(path: Path, game: Game, powers: Collection[str]) -> bool:
    """Print each of these powers' open questions, as a text for its player. Returns whether there were any."""
    asked = {power: questions for power, questions in game.questions.items() if power in powers}
    for power, questions in asked.items():
        rows = [f"Your orders for {game.variant.title(game.position.phase)} have lines that do not count yet:"]
        for number, question in enumerate(questions, 1):
            rows += _question_rows(number, question)
        rows.append("For each, please reply with the letter or the order that you mean, or say that it is no order.")
        flags = ["--pick 1a"] if questions[0].readings else []
        flags.append("--skip 1")
        if any(question.as_written for question in questions):
            flags.append("--yes")
        if all(question.as_written for question in questions):
            rows.append('If they are right as written, just reply "Yes, these are my orders".')
        say("", f"To send to {game.variant.powers[power].name} alone:", *(f"  {row}" for row in rows))
        say(f"To enter the reply: raspad answer {shlex.quote(str(path))} --power {power} {' or '.join(flags)}")
    return bool(asked)
