"""Fits data to one of the shapes.

msgspec decides what fits, but it stops at the first fault and speaks of Python's types. So a table that does not fit
is offered to it again part by part, and each part that it refuses is put in a designer's words.
"""

from collections.abc import Mapping
from enum import EnumType
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, Union, cast, get_args, get_origin

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from raspad.variants.faults import Faults, quoted, suggest

S = TypeVar("S", bound=Struct)
_PLAIN_WORDS = {str: "text in quotes", bool: "true or false", tuple: "a list"}


def fit(data: Mapping[str, Any], shape: type[S], faults: Faults) -> S:
    """Convert the data to this shape. Each faulty value is reported, and replaced by its default or its stand-in."""
    return cast(S, _fit(data, shape, faults))


class _Wanted(NamedTuple):
    """An annotation, taken apart."""

    kind: Any
    description: str | None = None
    stand_in: object = UNSET


def _fit(value: object, annotation: Any, faults: Faults) -> Any:
    """Convert one value to its annotation. Return UNSET if nothing of it can be used."""
    try:
        return msgspec.convert(value, annotation)
    except (msgspec.ValidationError, UnicodeError):
        return _fit_parts(value, _wanted(annotation), faults)


def _fit_parts(value: object, wanted: _Wanted, faults: Faults) -> Any:
    container, parts = get_origin(wanted.kind), get_args(wanted.kind)
    if isinstance(value, Mapping) and _is_struct(wanted.kind):
        return _fit_fields(value, wanted.kind, faults)
    if isinstance(value, Mapping) and container is dict:
        return _fit_entries(value, parts[1], faults)
    if isinstance(value, list | tuple) and container is tuple and Ellipsis in parts:
        items = [_fit(item, parts[0], faults) for item in value]
        return tuple(item for item in items if item is not UNSET)
    hint = suggest(value, _choices(wanted.kind)) if isinstance(value, str) else ""
    faults.add(f"must be {_in_words(wanted, faults.file)}, not {_as_written(value)}{hint}")
    return UNSET


def _fit_fields(table: Mapping[Any, object], shape: type[Struct], faults: Faults) -> Struct | UnsetType:
    values: dict[str, object] = {}
    is_complete = True
    for field in msgspec.structs.fields(shape):
        value: object = UNSET
        if field.name in table:
            value = _fit(table[field.name], field.type, faults.at(field.name))
        elif field.required:
            faults.at(field.name).add("is missing")
        if value is UNSET:
            value = _wanted(field.type).stand_in
        if value is not UNSET:
            values[field.name] = value
        elif field.required:
            is_complete = False
    if shape.__struct_config__.forbid_unknown_fields:
        for key in map(str, table):
            if key not in shape.__struct_fields__:
                faults.at(key).add(f"unknown key{suggest(key, shape.__struct_fields__)}")
    return shape(**values) if is_complete else UNSET


def _fit_entries(table: Mapping[Any, object], annotation: Any, faults: Faults) -> dict[str, Any]:
    entries = {}
    for key, value in table.items():
        if not isinstance(key, str):
            faults.add(f"a key must be text, not {_as_written(key)}")
        elif (entry := _fit(value, annotation, faults.at(key))) is not UNSET:
            entries[key] = entry
    return entries


def _wanted(annotation: Any) -> _Wanted:
    if get_origin(annotation) in (Union, UnionType):
        members = [member for member in get_args(annotation) if member not in (UnsetType, NoneType)]
        return _wanted(members[-1])
    if get_origin(annotation) is not Annotated:
        return _Wanted(annotation)
    kind, *notes = get_args(annotation)
    metas: list[Meta] = notes
    description = next((meta.description for meta in metas if meta.description), None)
    stand_in = next((meta.extra["stand_in"] for meta in metas if meta.extra), UNSET)
    return _Wanted(kind, description, stand_in)


def _is_struct(kind: Any) -> bool:
    return get_origin(kind) is None and issubclass(kind, Struct)


def _choices(kind: Any) -> list[str]:
    if get_origin(kind) is Literal:
        return list(get_args(kind))
    if isinstance(kind, EnumType):
        return [str(member) for member in cast(Any, kind)]
    return []


def _in_words(wanted: _Wanted, file: str) -> str:
    if wanted.description:
        return wanted.description
    if choices := _choices(wanted.kind):
        return " or ".join(map(repr, choices))
    keyed = "a table" if file.endswith(".toml") else "an object"
    return _PLAIN_WORDS.get(get_origin(wanted.kind) or wanted.kind, keyed)


def _as_written(value: object) -> str:
    if value is None:
        return "null"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, str):
        return quoted(value)
    return quoted(value)[1:-1]
