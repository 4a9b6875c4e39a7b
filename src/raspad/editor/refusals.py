"""The editor's errors that the page must handle, rather than just show."""

from raspad.model.errors import RaspadError


class ChangedMeanwhileError(RaspadError):
    """The files are no longer those that the request was made from."""

    def __init__(self, what: str = "the variant") -> None:
        super().__init__(f"{what} was changed meanwhile, by hand or in another window, so this edit was not made")


class StatedBorderError(RaspadError):
    """The rulebook states this border, so the request must be repeated with `even_if_stated`."""
