"""Joins words into phrases, for messages and reports."""

from collections.abc import Iterable


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """Join items as "A, B and C". No items give an empty string."""
    words = list(map(str, items))
    return f" {conjunction} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
