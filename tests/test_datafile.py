"""Hostile TOML and JSON get a clear refusal, and sound files at the limits are read."""

import json
import tomllib

import pytest

from raspad import datafile
from raspad.datafile import MOST_DIGITS, MOST_LEVELS, parse_json, parse_json_sequence, parse_toml
from raspad.model.errors import RaspadError, TooLargeError
from tests.support.editor import Page, isle

DEEP, LONG_KEY, LONG_NUMBER = "nested at most 64 deep", "at most 64 dotted parts", "at most 100 digits"
BAD_TOML = {
    "dotted key": ("a." * 40_000 + "a = 1", LONG_KEY),
    "quoted parts": ("\"a\" . 'b'." * 20_000 + "a = 1", LONG_KEY),
    "inline key": ('x = { y = """"#"""", ' + "a." * 40_000 + "a = 1 }", LONG_KEY),
    "table header": ("[" + "a." * 2_000 + "a]", LONG_KEY),
    "inline tables": ("x = " + "{ a = " * 2_000 + "1" + " }" * 2_000, DEEP),
    "lists": ("x = " + "[" * 200 + "]" * 200, DEEP),
    "keys within keys": ("x = " + ("{ " + "a." * 50 + "a = ") * 50 + "1" + " }" * 50, DEEP),
    "number": ("x = " + "9" * 5_000, LONG_NUMBER),
    "number that Python reads": ("x = -" + "9" * 400, LONG_NUMBER),
    "hexadecimal": ("x = 0x" + "f" * 5_000, LONG_NUMBER),
}
BAD_JSON = {
    "objects": ('{"a":' * 2_000 + "1" + "}" * 2_000, DEEP),
    "lists that Python reads": ("[" * 500 + "]" * 500, DEEP),
    "number": ('{"format": ' + "9" * 5_000 + "}", LONG_NUMBER),
    "number that Python reads": ('{"format": ' + "9" * 400 + "}", LONG_NUMBER),
    "empty lists": ("[" + "[]," * 1_600_000 + "[]]", "at most 3,000,000 values"),
}


@pytest.mark.parametrize("file", ["variant.toml", "board.toml", "picture.toml"])
@pytest.mark.parametrize("kind", BAD_TOML)
def test_a_variant_with_such_toml_is_refused(raspad, tmp_path, file, kind):
    text, words = BAD_TOML[kind]
    (isle(tmp_path / "isle") / file).write_text(text)
    said = raspad("variant check isle", 1)
    assert f"{file}: " in said and words in said


@pytest.mark.parametrize("kind", BAD_JSON)
def test_a_variant_with_such_json_is_refused(raspad, tmp_path, kind):
    text, words = BAD_JSON[kind]
    folder = isle(tmp_path / "isle")
    (folder / "checking.json").write_text(text)
    assert words in raspad("variant corrections isle", 1)
    (folder / "outlines.json").write_text(text)
    assert words in raspad("variant check isle", 1)


@pytest.mark.parametrize("kind", BAD_TOML)
def test_the_editor_shows_the_fault_and_leaves_the_file(tmp_path, kind):
    text, words = BAD_TOML[kind]
    file = isle(tmp_path / "isle") / "picture.toml"
    file.write_text(text)
    page = Page(file.parent)
    assert words in page.state["faults"][0]
    assert words in page.do("place", 400, location="Nor", point=[1, 2])
    assert file.read_text() == text


def test_dots_in_strings_comments_and_numbers_are_no_key():
    dots = "a." * 200
    lines = [f"# {dots}", f'a = "\\"{dots}"', f"b = '{dots}'", f'c = """\n""{dots}\\\n"""', f"d = '''\n'{dots}'''"]
    text = "\n".join([*lines, f'"{dots}" = [{"1.5, " * 200}]'])
    assert parse_toml(text, "it") == tomllib.loads(text)


def test_what_is_just_within_the_limits_is_read():
    assert parse_toml("a." * (MOST_LEVELS - 1) + "a = " + "9" * MOST_DIGITS, "it")
    deepest = "[" * MOST_LEVELS + "]" * MOST_LEVELS
    assert parse_json(deepest, "it") == json.loads(deepest)
    with pytest.raises(TooLargeError):
        parse_json(f"[{deepest}]", "it")


def test_only_values_count_towards_density_and_not_what_strings_hold(monkeypatch):
    monkeypatch.setattr(datafile, "VALUES_ALWAYS_ALLOWED", 10)
    monkeypatch.setattr(datafile, "_CHUNK", 7)
    texts = ["\\", '",[{' * 50, '\\"', "," * 200]
    assert parse_json(json.dumps(texts), "it") == texts
    with pytest.raises(TooLargeError):
        parse_json(json.dumps([*texts, *[[]] * 200]), "it")
    with pytest.raises(TooLargeError):
        next(parse_json_sequence("{}\n" * 200, "it"))


def test_a_key_given_twice():
    with pytest.raises(RaspadError, match="it gives 'b' twice"):
        parse_json('{"a": 1, "b": 2, "b": 3}', "it", unique_keys=True)
