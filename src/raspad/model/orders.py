"""Orders as values. They name places, not unit letters, so equal meanings are equal values.

A place is a province's id or, in an embassy's order, a `Space`. The classes are written out, because mypyc cannot
compile the methods that a dataclass generates.
"""

from collections.abc import Iterable
from typing import Final, Protocol

from raspad.model.board import province_of


class Name(Protocol):
    """A string, for the type checker. The compiled build lets anything through, so that the read-back can refuse it."""

    def casefold(self) -> str: ...


def _text(name: Name) -> str:
    return name if isinstance(name, str) else str(name)


class _Order:
    """What all orders share. An order is read-only, and equals one of its kind that has the same arguments."""

    __slots__ = ("_arguments", "at")
    at: str
    _arguments: tuple[object, ...]

    def __init__(self, at: str, arguments: tuple[object, ...]) -> None:
        object.__setattr__(self, "at", at)
        object.__setattr__(self, "_arguments", arguments)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("an order is read-only")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("an order is read-only")

    def __eq__(self, other: object) -> bool:
        if isinstance(other, _Order):
            return type(self) is type(other) and self._arguments == other._arguments
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self._arguments)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), self._arguments

    def __repr__(self) -> str:
        names = getattr(self, "__match_args__", ())
        arguments = [f"{name}={value!r}" for name, value in zip(names, self._arguments, strict=True)]
        return f"{type(self).__name__}({', '.join(arguments)})"


class Hold(_Order):
    __slots__ = ()
    __match_args__: Final = ("at",)

    def __init__(self, at: Name) -> None:
        place = _text(at)
        _Order.__init__(self, place, (place,))


class Move(_Order):
    """An order to move. `path` is the convoying units, in order. `to` may name a coast; `target` never does."""

    __slots__ = ("asks_for_convoy", "path", "target", "to", "via_convoy")
    __match_args__: Final = ("at", "to", "path", "via_convoy")
    to: str
    path: tuple[str, ...]
    via_convoy: bool
    target: str
    asks_for_convoy: bool

    def __init__(self, at: Name, to: Name, path: Iterable[Name] = (), via_convoy: object = False) -> None:
        place, destination, by_convoy = _text(at), _text(to), bool(via_convoy)
        links = tuple([_text(link) for link in path]) if path else ()
        object.__setattr__(self, "to", destination)
        object.__setattr__(self, "path", links)
        object.__setattr__(self, "via_convoy", by_convoy)
        object.__setattr__(self, "target", province_of(destination))
        object.__setattr__(self, "asks_for_convoy", by_convoy or len(links) > 0)
        _Order.__init__(self, place, (place, destination, links, by_convoy))


class Support(_Order):
    """An order to support a move, or a hold if there is no `to`. `owner` picks one embassy in a Perimeter (§11.5.2)."""

    __slots__ = ("origin", "owner", "target", "to")
    __match_args__: Final = ("at", "origin", "to", "owner")
    origin: str
    to: str | None
    owner: str | None
    target: str

    def __init__(self, at: Name, origin: Name, to: Name | None = None, owner: Name | None = None) -> None:
        place, helped = _text(at), _text(origin)
        destination = None if to is None else _text(to)
        power = None if owner is None else _text(owner)
        object.__setattr__(self, "origin", helped)
        object.__setattr__(self, "to", destination)
        object.__setattr__(self, "owner", power)
        object.__setattr__(self, "target", province_of(destination or helped))
        _Order.__init__(self, place, (place, helped, destination, power))


class Convoy(_Order):
    __slots__ = ("origin", "target")
    __match_args__: Final = ("at", "origin", "target")
    origin: str
    target: str

    def __init__(self, at: Name, origin: Name, target: Name) -> None:
        place, army, destination = _text(at), _text(origin), _text(target)
        object.__setattr__(self, "origin", army)
        object.__setattr__(self, "target", destination)
        _Order.__init__(self, place, (place, army, destination))


class Retreat(_Order):
    __slots__ = ("to",)
    __match_args__: Final = ("at", "to")
    to: str

    def __init__(self, at: Name, to: Name) -> None:
        place, destination = _text(at), _text(to)
        object.__setattr__(self, "to", destination)
        _Order.__init__(self, place, (place, destination))


class Disband(_Order):
    __slots__ = ()
    __match_args__: Final = ("at",)

    def __init__(self, at: Name) -> None:
        place = _text(at)
        _Order.__init__(self, place, (place,))


class Build(_Order):
    """An order to build. `kind` is a `UnitKind`, or empty where only an army is possible. `at` may name a coast."""

    __slots__ = ("kind",)
    __match_args__: Final = ("kind", "at")
    kind: str

    def __init__(self, kind: Name, at: Name) -> None:
        letter, place = _text(kind) if kind else "", _text(at)
        object.__setattr__(self, "kind", letter)
        _Order.__init__(self, place, (letter, place))


class Waive(_Order):
    __slots__ = ()

    def __init__(self) -> None:
        _Order.__init__(self, "", ())


class StandBy(_Order):
    """Says that whatever has no order is meant to have none."""

    __slots__ = ()

    def __init__(self) -> None:
        _Order.__init__(self, "", ())


Order = Hold | Move | Support | Convoy | Retreat | Disband | Build | Waive | StandBy
