"""Reads a TOML table key by key, collecting every fault instead of stopping at the first."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Any, TypeVar

T = TypeVar("T")
LARGEST = 9999
TYPE_NAMES = {str: "text in quotes", int: "a whole number", bool: "true or false", list: "a list", dict: "a table"}


def suggest(word: str, known: Iterable[str]) -> str:
    """A "did you mean" to append to a message, or nothing."""
    folded = {name.casefold(): name for name in known}
    close = get_close_matches(word[:60].casefold(), folded, n=1)
    return f"; did you mean {folded[close[0]]}?" if close else ""


class Table:
    def __init__(self, values: Mapping[str, Any], file: str, faults: list[str], path: str = "") -> None:
        self.values, self.file, self.faults, self.path = values, file, faults, path
        self._asked: set[str] = set()

    def fault(self, key: str, message: str) -> None:
        self.faults.append(f"{self.file}: {(self.path + key).rstrip('.')}: {message}")

    def get(self, key: str, default: T, choices: Collection[str] = (), *, required: bool = False) -> T:
        """The value, which must have the default's type; the default stands in for a faulty one."""
        self._asked.add(key)
        if key not in self.values:
            if required:
                self.fault(key, "is missing")
            return default
        value: T = self.values[key]
        if type(value) is not type(default):
            self.fault(key, f"must be {TYPE_NAMES[type(default)]}, not {str(value)[:40]!r}")
        elif isinstance(value, int) and not 0 <= value <= LARGEST:
            self.fault(key, f"must be from 0 to {LARGEST}")
        elif choices and value not in choices:
            self.fault(key, f"must be {' or '.join(map(repr, choices))}, not {value!r}")
        else:
            return value
        return default

    def words(self, key: str, known: Collection[str] | None = None, what: str = "") -> tuple[str, ...]:
        """A list of text, less any entries that are not among `known`."""
        good = []
        items: list[object] = self.get(key, [])
        for item in items:
            if not isinstance(item, str):
                self.fault(key, f"must list text in quotes, not {item!r}")
            elif known is not None and item not in known:
                self.fault(key, f"unknown {what} {item!r}{suggest(item, known)}")
            else:
                good.append(item)
        return tuple(good)

    def table(self, key: str, *, required: bool = False) -> "Table":
        return Table(self.get(key, {}, required=required), self.file, self.faults, f"{self.path}{key}.")

    def tables(self, key: str, *, required: bool = False) -> Iterator[tuple[str, "Table"]]:
        """Each table within the table `key`."""
        outer = self.table(key, required=required)
        for name, value in outer.values.items():
            inner = outer.table(name)
            if isinstance(value, dict):
                yield name, inner
                inner.close()

    def close(self) -> None:
        """Report the keys that nobody asked for."""
        for key in self.values:
            if key not in self._asked:
                self.fault(key, f"unknown key{suggest(key, self._asked)}")
