"""Turns a refusal into an HTTP status, headers and a JSON body."""

from http import HTTPStatus

from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.responses import JSONResponse

from raspad import RaspadError
from raspad.hosting import (
    ConflictError,
    DiskFullError,
    ForbiddenError,
    NotFoundError,
    QuotaError,
    StaleError,
    StillThinkingError,
    WrongLinkError,
)
from raspad.model.errors import FieldFault

FAULTS_SHOWN = 5
# Pydantic's names for faults, with our code for each and the key under which it gives the limit.
_FAULT_CODES = {
    "missing": ("missing", ""),
    "greater_than_equal": ("too_small", "ge"),
    "less_than_equal": ("too_large", "le"),
    "too_short": ("too_short", "min_length"),
    "string_too_short": ("too_short", "min_length"),
    "too_long": ("too_long", "max_length"),
    "string_too_long": ("too_long", "max_length"),
}


class FieldFaultReply(BaseModel):
    field: str = Field(description="Its key in the request, such as `rules.victory`")
    reason: str
    code: str = Field(description="`invalid`, `missing`, `too_small`, `too_large`, `too_short` or `too_long`")
    limit: float | None = Field(description="The limit that the value passed")
    line: int | None = Field(description="In a field of several lines, counting from 1")


class RefusalReply(BaseModel):
    detail: str = Field(description="The cause, for a person to read")
    code: str = Field(description="The kind of refusal, for a program to read")
    field: str | None = Field(description="The first field at fault")
    faults: list[FieldFaultReply] = Field(description="What is wrong with each field at fault")


class LengthMissingError(RaspadError):
    """A body came with no stated length."""

    code = "length_missing"


class BodyTooLargeError(RaspadError):
    """A body is longer than its route allows."""

    code = "too_large"


class MalformedRequestError(RaspadError):
    """A request does not have its route's shape."""

    code = "malformed"


class TooManyRequestsError(RaspadError):
    """A caller has passed the rate limit."""

    code = "too_many_requests"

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


def as_refusal(error: Exception) -> RaspadError:
    """Turn FastAPI's account of a malformed request into a refusal. A refusal is returned as it is."""
    if isinstance(error, RaspadError):
        return error
    assert isinstance(error, RequestValidationError)
    messages, faults = [], []
    for fault in error.errors()[:FAULTS_SHOWN]:
        field = ".".join(map(str, fault["loc"][1:]))  # the first key says only whether it is in the body or address
        messages.append(f"{field or 'the body'}: {fault['msg']}")
        context = fault.get("ctx", {})
        code, limit_key = _FAULT_CODES.get(fault["type"], ("invalid", ""))
        reason = str(context["error"]) if fault["type"] == "value_error" else fault["msg"]
        if field and fault["type"] != "json_invalid":  # for broken JSON, `loc` holds an offset
            faults.append(FieldFault(field, reason, code, context.get(limit_key)))
    return MalformedRequestError("; ".join(messages)).with_faults(*faults)


def json_refusal(error: Exception) -> JSONResponse:
    refusal = as_refusal(error)
    faults = [
        FieldFaultReply(**fault._replace(field=_sendable(fault.field), reason=_sendable(fault.reason))._asdict())
        for fault in refusal.field_faults
    ]
    field = faults[0].field if faults else None
    reply = RefusalReply(detail=_sendable(str(refusal)), code=refusal.code, field=field, faults=faults)
    return JSONResponse(reply.model_dump(), status_of(refusal), headers_of(refusal))


def _sendable(text: str) -> str:
    """Replace any lone surrogate that the text quotes from the request, since UTF-8 cannot hold one."""
    return text.encode(errors="replace").decode()
