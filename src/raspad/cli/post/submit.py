"""The commands that take orders and read them back."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

import click

from raspad import Game, RaspadError, ReadBack
from raspad.cli.common import changing, edit_command, example, game_argument, read_input
from raspad.cli.post.answer import answer, can_prompt, prompt_for_answers, show_texts_to_send, yes_option
from raspad.cli.post.mail_file import read_mail
from raspad.cli.post.status import shown_as_awaited
from raspad.cli.terminal import say, show
from raspad.game.orders.filing import Mode
from raspad.game.present import file_text
from raspad.model.lines import Fate
from raspad.notation.lenient.threads.senders import powers_of
from raspad.report.sections import names
from raspad.report.standings import count

_files = click.argument("files", metavar="FILE...", nargs=-1, required=True)
_power = click.option("--power", metavar="P", help="Whose orders these are; the text can then order no other power.")
_amend = click.option(
    "--amend", is_flag=True, help="Change only the orders and votes that are named, and keep the rest."
)
_replace = click.option("--replace", is_flag=True, help="Drop what is on file for the powers in the text.")


class _Input(NamedTuple):
    """The text of one file."""

    name: str
    text: str
    title: str
    sender: str = ""  # if it is a mail


@click.command(epilog=example("submit game.json orders.txt sam.eml", "submit game.json - --power PO --amend"))
@game_argument
@_files
@_power
@_amend
@_replace
@yes_option
def submit(path: Path, files: Sequence[str], power: str | None, amend: bool, replace: bool, yes: bool) -> None:
    """Take orders and read them back. FILE may be a saved mail (.eml), or - for standard input.

    Nothing on file is dropped unasked. A text that may be a change or a whole new set needs --amend or --replace.
    """
    mode, inputs = _mode(amend, replace), [_read(name, is_alone=len(files) == 1) for name in files]
    with changing(path) as game:
        backs = [_file(game, each, power, mode) for each in inputs]
        asked = _open_questions(game)
        powers = {question.power for back in backs for question in back.questions} & game.questions.keys()
        confirmed = [game.confirm(each) for each in sorted(powers)] if yes else []
    _read_back(inputs, backs)
    for back in confirmed:
        show(back.document(edit_command)._replace(title="As confirmed"))
    if can_prompt() and "-" not in files:
        game = prompt_for_answers(path, game, powers)
    show_texts_to_send(path, game, powers)
    waiting = shown_as_awaited(game)
    say("", f"Awaited: {names(game.variant, waiting)}." if waiting else "Nobody is awaited.")
    _exit(game, inputs, backs, answered=asked - _open_questions(game))


@click.command(epilog=example("check game.json orders.txt --power PO"))
@game_argument
@_files
@_power
@_amend
@_replace
def check(path: Path, files: Sequence[str], power: str | None, amend: bool, replace: bool) -> None:
    """Read orders back as submit would, with warnings, and store nothing."""
    mode, inputs = _mode(amend, replace), [_read(name, is_alone=len(files) == 1) for name in files]
    game = Game.load(path)
    backs = [_file(game, each, power, mode) for each in inputs]
    _read_back(inputs, backs)
    _exit(game, inputs, backs)


def _mode(amend: bool, replace: bool) -> Mode:
    if amend and replace:
        raise click.UsageError("give --amend or --replace, not both")
    return Mode.AMEND if amend else Mode.REPLACE if replace else Mode.CAUTIOUS


def _read(name: str, *, is_alone: bool) -> _Input:
    source, aside = "standard input" if name == "-" else name, ""
    if name.lower().endswith(".eml"):
        mail = read_mail(Path(name))
        aside = f" (attachments not read: {', '.join(mail.unread)})" if mail.unread else ""
        found = _Input(name, mail.text, f"{name}, from {mail.sender}: {mail.subject}{aside}", mail.sender)
    else:
        found = _Input(source, read_input(name), "" if is_alone else name)
    if not found.text.strip():  # more likely a failed paste than a pass
        raise RaspadError(f"{source} is empty{aside}, and nothing was changed; to give no orders, write 'All hold'")
    return found


def _file(game: Game, given: _Input, power: str | None, mode: Mode) -> ReadBack:
    """File one text. With a roster, a mail can order only its sender's powers."""
    if power or not given.sender or not game.roster:
        return file_text(game, given.text, power, mode)
    own = powers_of(given.sender, game.roster)
    if len(own) == 1:
        return file_text(game, given.text, own[0], mode)
    if not own:
        problem = "who is not in the roster"
    elif {line.power for line in game.check(given.text).lines if line.order or line.fault} <= set(own):
        return file_text(game, given.text, None, mode)
    else:
        problem = f"who plays {names(game.variant, own)}, and not every line is under one of their headings"
    raise RaspadError(
        f"{given.name} is from {given.sender}, {problem}; nothing was changed. Name its power with --power"
    )


def _open_questions(game: Game) -> set[tuple[str, str]]:
    return {(power, question.text) for power, questions in game.questions.items() for question in questions}


def _read_back(inputs: Sequence[_Input], backs: Sequence[ReadBack]) -> None:
    for index, (given, back) in enumerate(zip(inputs, backs, strict=True)):
        if index:
            say("")
        show(back.document(edit_command)._replace(title=given.title))


def _exit(
    game: Game, inputs: Sequence[_Input], backs: Sequence[ReadBack], answered: Collection[tuple[str, str]] = ()
) -> None:
    """Refuse, if anything in the texts was not taken. `answered` has the power and text of each question settled."""
    problems = [
        f"{given.name} changed nothing for {game.variant.powers[power].name}: {why}."
        for given, back in zip(inputs, backs, strict=True)
        for power, why in back.held_back.items()
    ]
    if problems:
        problems.append("Add --amend to change only what the text names, or --replace to drop what is on file.")
    errors = [line for back in backs for line in back.errors]
    if lost := [line for line in errors if line.fate != Fate.QUESTION or (line.power, line.text) not in answered]:
        problems.append(f"{count(len(lost), 'line')} could not be taken; any others stand")
    elif not all(back.kept or back.held_back or back.errors for back in backs):
        problems.append("a file held no orders, and so changed nothing")
    if problems:
        raise RaspadError("\n".join(problems))


COMMANDS = (submit, check, answer)
