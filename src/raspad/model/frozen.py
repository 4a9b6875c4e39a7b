"""A dict and a list that refuse to change.

They are real dicts and lists, so they compare with plain ones, pickle, and go into JSON.
"""

from collections.abc import Mapping
from typing import Any, NoReturn, TypeVar

K = TypeVar("K")
V = TypeVar("V")


def _refuse(*_: object, **__: object) -> NoReturn:
    raise TypeError("positions, variants and reports are read-only; make a copy, as with to_dict(), and change that")


class FrozenDict(dict[K, V]):
    __slots__ = ()
    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)

    def __deepcopy__(self, _: object) -> Any:
        """Return a mutable copy, since whoever asks for a deep copy means to change it."""
        return thaw(self)

    def with_item(self, key: K, value: V) -> "FrozenDict[K, V]":
        return FrozenDict({**self, key: value})


class FrozenList(list[V]):
    __slots__ = ()
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (list(self),)

    def __deepcopy__(self, _: object) -> Any:
        return thaw(self)


EMPTY: FrozenDict[Any, Any] = FrozenDict()


def freeze(data: Any) -> Any:
    """Make nested dicts and lists read-only, all the way down."""
    if type(data) is dict:
        return FrozenDict({key: freeze(value) for key, value in data.items()})
    if type(data) is list:
        return FrozenList([freeze(item) for item in data])
    return data


def thaw(data: Any) -> Any:
    """Return a copy made of plain dicts, lists and strings, which the caller may change."""
    if isinstance(data, Mapping):
        return {str(key): thaw(value) for key, value in data.items()}
    if isinstance(data, list):
        return [thaw(item) for item in data]
    return str(data) if isinstance(data, str) else data
