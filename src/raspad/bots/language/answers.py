"""Describes the JSON that a model must answer in, and finds it in what the model wrote."""

import json
import re
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple, TypeVar

import msgspec

from raspad.model.errors import RaspadError

Schema = dict[str, Any]
Shape = TypeVar("Shape")

LONGEST_REASONING = 1_500  # characters
LONGEST_NOTES = 1_000
MOST_OBJECTS = 200  # how many of an answer's opening braces are tried
_THINKING = re.compile(r"<(/?)(?:think|thinking|thought|reasoning)>|\[(/?)THINK\]")
_OBJECT = re.compile(r'\{\s*"')


class Unreadable(RaspadError):
    """An answer is not the JSON that was asked for. The message is for the model."""


class Field(NamedTuple):
    """One field of an answer."""

    schema: Schema
    example: object  # the prompt shows these two, since many endpoints never show the schema to the model
    meaning: str


def record(properties: Mapping[str, Schema]) -> Schema:
    """Return an object's schema as strict endpoints need it, with every property required and no other allowed."""
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def one_of(choices: Sequence[str]) -> Schema:
    return {"type": "string", "enum": list(choices)}


def list_of(item: Schema, most: int, fewest: int = 0) -> Schema:
    return {"type": "array", "items": item, "minItems": fewest, "maxItems": most}


def words(longest: int) -> Schema:
    return {"type": "string", "maxLength": longest}


def with_private_fields(fields: Mapping[str, Field]) -> dict[str, Field]:
    """Put the reasoning before an answer's own fields, and the notes after them."""
    reasoning = f"your private thinking, in at most {LONGEST_REASONING:,} characters. It is never read as orders."
    notes = f"private notes, in at most {LONGEST_NOTES:,} characters. They replace your old ones, unless empty."
    return {
        "reasoning": Field(words(LONGEST_REASONING), "...", reasoning),
        **fields,
        "notes": Field(words(LONGEST_NOTES), "...", notes),
    }


def format_section(fields: Mapping[str, Field]) -> str:
    examples = ",\n".join(f'  "{name}": {json.dumps(field.example)}' for name, field in fields.items())
    meanings = "\n".join(f"- {name}: {field.meaning}" for name, field in fields.items())
    return f"Answer with one JSON object of this form, and nothing after it.\n{{\n{examples}\n}}\n{meanings}"


def final_object(text: str) -> dict[str, Any]:
    """Return the JSON object that ends an answer. Any that stands earlier may be a draft or a quotation."""
    text = text.strip().rstrip("`").rstrip()
    decoder = json.JSONDecoder(strict=False)  # models put real line breaks in strings
    for start in islice(_OBJECT.finditer(text), MOST_OBJECTS):
        try:
            found, end = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            continue
        if end == len(text) and not _ends_in_thinking(text[: start.start()]):
            return dict(found)
    raise Unreadable("it does not end with a valid JSON object")


def _ends_in_thinking(text: str) -> bool:
    tags = _THINKING.findall(text)
    return bool(tags) and not any(tags[-1])


def shaped(answer: Mapping[str, Any], shape: type[Shape], any_of: Sequence[str]) -> Shape:
    """Check an answer's fields against their types. It must have one of these fields, or it answers something else."""
    given = {name: value for name, value in answer.items() if value is not None}
    if given.keys().isdisjoint(any_of):
        raise Unreadable(f'it has no "{any_of[0]}"')
    try:
        return msgspec.convert(given, shape, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Unreadable(f"it is not in the form asked for: {error}") from None
