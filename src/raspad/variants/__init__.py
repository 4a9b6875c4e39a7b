"""Variants as folders of data, and the loader that validates them."""

from raspad.variants.build import build_variant
from raspad.variants.folder import BUILT_IN, load_variant

__all__ = ["BUILT_IN", "build_variant", "load_variant"]
