"""Builds a variant with some of its keys changed."""

import tomllib
from copy import deepcopy

from raspad.variants import build_variant, load_variant


def variant_with(keys, name="dissolution"):
    """Lay these lines of TOML over a variant's data. An empty list removes its key."""
    data = deepcopy(load_variant(name).data)
    _lay_over(data, tomllib.loads(keys))
    return build_variant(data)


def _lay_over(table, changes):
    for key, value in changes.items():
        if value == []:
            del table[key]
        elif isinstance(value, dict) and key in table:
            _lay_over(table[key], value)
        else:
            table[key] = value
