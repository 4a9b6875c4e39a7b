"""Validates a variant's own outlines.json, as tools/draw_board.py writes it."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

_POINT = r"-?\d+(?:\.\d+)?,-?\d+(?:\.\d+)?"
_PATH = re.compile(rf"(?:M{_POINT}(?: {_POINT})*Z?)+")


def _numbers(value: object, count: int) -> bool:
    return (
        isinstance(value, list)
        and len(value) == count
        and all(type(n) in (int, float) and abs(n) <= 10_000 for n in value)
    )


def _is_path(value: object) -> bool:
    return isinstance(value, str) and bool(_PATH.fullmatch(value))


def _is_province(entry: object) -> bool:
    if not isinstance(entry, dict) or not isinstance(entry.get("name", []), list):
        return False
    spots = [
        entry.get("anchor"),
        [entry.get("room"), 0],
        *(entry[key] for key in ("unit", "code", "mark") if key in entry),
    ]
    names = all(
        isinstance(n, list) and len(n) == 3 and _numbers(n[:2], 2) and isinstance(n[2], str)
        for n in entry.get("name", [])
    )
    return names and _is_path(entry.get("path")) and all(_numbers(spot, 2) for spot in spots)


def outline_faults(outlines: Mapping[str, Any]) -> Iterator[str]:
    if not _numbers(outlines.get("size"), 2) or min(outlines["size"]) < 1:
        yield "outlines.json: size: must be a width and a height, each at most 10,000"
    provinces = outlines.get("provinces")
    if not isinstance(provinces, dict):
        yield "outlines.json: provinces: is missing"
        return
    checks = {
        "provinces": (_is_province, "needs an anchor, a room and a path"),
        "scenery": (_is_path, "must be a path of straight lines"),
        "canals": (_is_path, "must be a path of straight lines"),
        "coasts": (lambda value: _numbers(value, 2), "must be two numbers"),
        "crossings": (lambda value: _numbers(value, 4), "must be four numbers"),
    }
    for table, (is_sound, needs) in checks.items():
        entries = outlines.get(table, {})
        for key, value in entries.items() if isinstance(entries, dict) else [("", None)]:
            ends = key.split("-")
            if not is_sound(value):
                yield f"outlines.json: {table}.{key}: {needs}"
            elif table == "crossings" and not (len(set(ends)) == len(ends) == 2 and set(ends) <= provinces.keys()):
                yield f"outlines.json: crossings.{key}: must name two provinces"
