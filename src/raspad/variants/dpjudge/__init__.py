"""Reads DPjudge map files, which the `diplomacy` package also uses, into variant folders."""

from raspad.variants.dpjudge.importing import import_map

__all__ = ["import_map"]
