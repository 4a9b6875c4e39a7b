"""Errors whose message is fit to show to a user."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, Self


class FieldFault(NamedTuple):
    """What is wrong with one field of a request."""

    field: str  # its key, with dots between levels, such as `rules.victory`
    reason: str  # written to follow the field's label and a colon
    code: str = "invalid"  # or `missing`, `too_small`, `too_large`, `too_short` or `too_long`
    limit: float | None = None  # the limit that the value passed
    line: int | None = None  # in a field of several lines, counting from 1


class RaspadError(ValueError):
    """Raspad refused a request. The message names the cause for a person; a program reads `code` and `field`."""

    code = "refused"
    field_faults: tuple[FieldFault, ...] = ()

    @property
    def field(self) -> str | None:
        """The first field at fault, or None if the refusal is not about a field."""
        return self.field_faults[0].field if self.field_faults else None

    def with_faults(self, *faults: FieldFault) -> Self:
        """Record which fields are at fault. Returns this error, ready to raise."""
        self.field_faults = faults
        return self


@contextmanager
def reading_field(field: str) -> Iterator[None]:
    """Mark any refusal raised inside as a fault in this field. It also works as a decorator."""
    try:
        yield
    except RaspadError as error:
        error.with_faults(FieldFault(field, str(error)))
        raise


class VariantError(RaspadError):
    """A variant's files are at fault. `faults` lists every one."""

    code = "bad_variant"

    def __init__(self, *faults: str) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(self.faults)


class PositionError(RaspadError):
    """A position is malformed or physically impossible."""

    code = "bad_position"


class GameFileError(RaspadError):
    """A game file cannot be read or written."""

    code = "bad_game_file"


class GameOverError(RaspadError):
    """The game has ended."""

    code = "game_over"


class UnseenQuestionsError(RaspadError):
    """Orders from an earlier release have lines now in question. The message quotes them, so it is secret."""

    code = "unseen_questions"


class TooLargeError(RaspadError):
    """Input is past a stated limit."""

    code = "too_large"
