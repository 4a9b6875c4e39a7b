"""Makes the API's routers. A route that is not async takes one trip to a thread, where FastAPI's takes two."""

from collections.abc import Awaitable, Callable
from functools import wraps
from inspect import iscoroutinefunction
from typing import Any

from fastapi import APIRouter
from fastapi.routing import APIRoute
from starlette.concurrency import run_in_threadpool


def api_router(tag: str, prefix: str = "") -> APIRouter:
    # A function stands in for the class, since FastAPI matches a subclass of APIRoute more slowly.
    return APIRouter(prefix=prefix, tags=[tag], route_class=_route)  # type: ignore[arg-type]


def _route(path: str, endpoint: Callable[..., Any], **options: Any) -> APIRoute:
    return APIRoute(path, endpoint if iscoroutinefunction(endpoint) else _in_a_thread(endpoint), **options)


def _in_a_thread(endpoint: Callable[..., Any]) -> Callable[..., Awaitable[Any]]:
    """Run a plain function in a thread. Left to do that itself, FastAPI makes a second trip to validate the reply."""

    @wraps(endpoint)
    async def awaited(**arguments: Any) -> Any:
        return await run_in_threadpool(endpoint, **arguments)

    return awaited
