"""Puts off working out a seat's share of a secret record, without giving the seat a way to that record."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast
from weakref import WeakKeyDictionary

T = TypeVar("T")


class Sealed(Generic[T]):
    """Stands for a function, and calls it at most once. No attribute leads to it, and a pickle has only its result."""

    __slots__ = ("__weakref__",)

    def __init__(self, source: Callable[[], T]) -> None:
        _SOURCES[self] = source

    def __call__(self) -> T:
        result = _SOURCES[self]()
        _SOURCES[self] = lambda: result
        return cast(T, result)

    def __reduce__(self) -> tuple[Any, ...]:
        return _holding, (self(),)


_SOURCES: WeakKeyDictionary[Sealed[Any], Callable[[], Any]] = WeakKeyDictionary()


def _holding(result: T) -> Sealed[T]:
    return Sealed(lambda: result)
