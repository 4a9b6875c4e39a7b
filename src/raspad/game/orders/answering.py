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

Answers = Mapping[Line, Line | None]  # each line in question, with the reading chosen, or None if it is no order


def answer_to(sit: Situation, submission: Submission, question: Question, reading: int | None) -> Answers:
    """Find the stored line that a question is about, and the reading at this index."""
    # An amendment renumbers the lines, so the number only chooses between twins.
    for line in sorted(submission.questions, key=lambda line: line.number != question.line):
        stored = Question.about(line, sit.position)
        if (stored.text, stored.why, stored.readings) == (question.text, question.why, list(question.readings)):
            if reading is not None and not 0 <= reading < len(line.readings):
                raise RaspadError(f"{line.text!r} has no such reading; nothing was changed")
            return {line: None if reading is None else line.readings[reading]}
    raise RaspadError("that question has been answered, or its orders replaced; nothing was changed")


def answers_as_written(submission: Submission) -> Answers:
    """Give the answers that "Yes, these are my orders" stands for."""
    return {line: next(iter(line.readings), None) for line in submission.questions if line.as_written}


def answered(sit: Situation, power: str, old: Submission, carried: Sequence[Line], answers: Answers) -> Submission:
    """Return the submission with these questions settled. Its text is written afresh, and keeps its comments."""
    chosen = [reading for reading in answers.values() if reading]
    submission = amended(sit, power, old, carried, submission_of(sit, "", chosen), ()) if chosen else old
    errors = tuple(line for line in old.errors if line not in answers)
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
