"""The HTTP status of each refusal."""

from http import HTTPStatus

from starlette.responses import JSONResponse

from raspad import RaspadError
from raspad.hosting.refusals import (
    ConflictError,
    DiskFullError,
    ForbiddenError,
    NotFoundError,
    QuotaError,
    StaleError,
    StillThinkingError,
    WrongLinkError,
)


class LengthMissingError(RaspadError):
    """A body came with no stated length."""


class BodyTooLargeError(RaspadError):
    """A body is longer than its route allows."""


class MalformedRequestError(RaspadError):
    """A request does not have its route's shape."""


class TooManyRequestsError(RaspadError):
    def __init__(self, wait_seconds: int) -> None:
        super().__init__(f"too many requests; try again in {wait_seconds} s")
        self.wait_seconds = wait_seconds


_STATUSES: dict[type[Exception], int] = {
    WrongLinkError: 401,
    ForbiddenError: 403,
    NotFoundError: 404,
    ConflictError: 409,
    StillThinkingError: 409,
    LengthMissingError: 411,
    StaleError: 412,
    BodyTooLargeError: 413,
    MalformedRequestError: 422,
    TooManyRequestsError: 429,
    QuotaError: 429,
    DiskFullError: 507,
}


def status_of(error: Exception) -> int:
    return _STATUSES.get(type(error), HTTPStatus.BAD_REQUEST)


def headers_of(error: Exception) -> dict[str, str]:
    if isinstance(error, TooManyRequestsError):
        return {"Retry-After": str(error.wait_seconds)}
    return {}


def json_refusal(error: Exception) -> JSONResponse:
    reason = str(error).encode(errors="replace").decode()  # it may quote a lone surrogate from the request
    return JSONResponse({"detail": reason}, status_of(error), headers_of(error))
