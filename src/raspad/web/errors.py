"""Refusals that carry an HTTP status."""

from collections.abc import Mapping

from raspad import RaspadError


class RefusedError(RaspadError):
    def __init__(self, status: int, message: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        self.status, self.headers = status, headers
