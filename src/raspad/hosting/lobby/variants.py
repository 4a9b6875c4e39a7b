"""Lists a server's variants as they are offered: each under its own title, and a checked board before its original."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from raspad import RaspadError
from raspad.hosting.host import Host
from raspad.model.board import Basis
from raspad.model.variant import Variant
from raspad.variants import load_variant

USUAL_VARIANT = "dissolution"


class OfferedVariant(NamedTuple):
    variant: Variant
    title: str  # its name, with its folder's if another variant has that name too
    checked_copy: str | None  # the server's copy of this bundled variant whose borders have been checked most


class VariantOffer(NamedTuple):
    """A server's variants, by the names that a request gives."""

    sound: Mapping[str, OfferedVariant]
    faults: Mapping[str, str]  # they may show the server's folders, so they are for its admin only

    @property
    def default(self) -> str:
        usual = self.sound.get(USUAL_VARIANT)
        return (usual and usual.checked_copy) or USUAL_VARIANT


def offer_variants(host: Host) -> VariantOffer:
    sources, variants, faults = host.variants(), {}, {}
    for key, source in sources.items():
        try:
            variants[key] = load_variant(source)
        except RaspadError as error:
            faults[key] = str(error)
    own = {key: variant for key, variant in variants.items() if isinstance(sources[key], Path)}
    titles = {key: variant.name for key, variant in variants.items()}
    while clashing := own.keys() & _clashing(titles):  # a longer title may be another variant's name
        titles.update({key: f"{titles[key]} ({key})" for key in clashing})
    sound = {
        key: OfferedVariant(variant, titles[key], None if key in own else _checked_copy(variant, own))
        for key, variant in variants.items()
    }
    return VariantOffer(sound, faults)


def _clashing(titles: Mapping[str, str]) -> set[str]:
    uses = Counter(titles.values())
    return {key for key, title in titles.items() if uses[title] > 1}


def _checked_copy(original: Variant, own: Mapping[str, Variant]) -> str | None:
    """Find the copy with the most confirmed borders. One that changes more than borders is another game."""
    confirmed = {
        key: sum(border.basis == Basis.CONFIRMED for border in variant.board.borders)
        for key, variant in own.items()
        if _without_borders(variant) == _without_borders(original)
    }
    return max((key for key in confirmed if confirmed[key]), key=confirmed.__getitem__, default=None)


def _without_borders(variant: Variant) -> tuple[object, ...]:
    return variant.board.provinces, variant.powers, variant.rules, variant.dp, variant.data.get("favor")
