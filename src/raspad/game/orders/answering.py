"""Settles the questions about a power's orders. An answer files a stored order value, and parses nothing."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from raspad.advice.questions import Question
from raspad.game.orders.amending import amended
from raspad.game.orders.submission import Submission, submission_of, written_out
from raspad.judge.situation import Situation
from raspad.model.errors import RaspadError
from raspad.model.lines import Line
from raspad.model.variant import Variant

Answer = tuple[Question, int | None]  # with a reading's index, or None for "this is no order"
Chosen = Mapping[Line, Line | None]  # each stored line in question, with its chosen reading


def chosen_by(sit: Situation, submission: Submission, answers: Sequence[Answer]) -> Chosen:
    """Find the stored line that each question is about, and the reading chosen. A stale answer is refused."""
    stored: dict[tuple[str, ...], list[Line]] = {}
    for line in submission.questions:
        stored.setdefault(_identity(Question.about(line, sit.position)), []).append(line)
    chosen = {}
    for question, reading in answers:
        twins = stored.get(_identity(question))
        if not twins:
            raise RaspadError("that question has been answered, or its orders replaced; nothing was changed")
        if reading is not None and not 0 <= reading < len(question.readings):
            raise RaspadError(f"{question.text!r} has no such reading; nothing was changed")
        chosen.update({line: None if reading is None else line.readings[reading] for line in twins})
    return chosen


def _identity(question: Question) -> tuple[str, ...]:
    """Return what tells one question from another. Its line's number does not, since an amendment changes that."""
    return question.text, question.why, *question.readings


def chosen_as_written(submission: Submission) -> Chosen:
    """Give the answers that "Yes, these are my orders" stands for."""
    return {line: next(iter(line.readings), None) for line in submission.questions if line.as_written}


def answered(sit: Situation, power: str, old: Submission, carried: Sequence[Line], chosen: Chosen) -> Submission:
    """Return the submission with these questions settled. Its text is written afresh, and keeps its comments."""
    readings = [reading for reading in chosen.values() if reading]
    submission = amended(sit, power, old, carried, submission_of(sit, "", readings), ()) if readings else old
    errors = tuple(line for line in old.errors if line not in chosen)
    comments = [row for row in old.text.splitlines() if row.lstrip().startswith("#")]
    return written_out(sit, replace(submission, errors=errors), comments)


def refusal_to_judge(variant: Variant, questions: Mapping[str, Sequence[Question]], way_on: str) -> str:
    """Say which questions keep the phase from being judged. Secret."""
    rows = [
        f"  {variant.powers[power].name}, {question.text!r}: {question.why}"
        for power, asked in questions.items()
        for question in asked
    ]
    return "\n".join(["Nothing was judged, because these lines are in question:", *rows, way_on])
