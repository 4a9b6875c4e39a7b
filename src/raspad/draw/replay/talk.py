"""Writes what the players said, for the replay to show beside the map. Every text is plain, and is escaped here."""

from collections.abc import Sequence
from typing import NamedTuple

from raspad.draw.svg import escaped, tag
from raspad.model.variant import Variant
from raspad.model.words import listed


class Remark(NamedTuple):
    """What came of a proposal: its answer, or whether a party kept it."""

    label: str
    text: str = ""
    is_breach: bool = False


class Said(NamedTuple):
    """A message, or a proposal."""

    sender: str
    to: Sequence[str]  # nobody, if it is public
    lines: Sequence[str]
    kind: str = ""  # shown after the names, such as "proposal"
    remarks: Sequence[Remark] = ()


def entries(variant: Variant, talk: Sequence[Said]) -> str:
    """Write a phase's talk as list items. Each has its parties' numbers, for the filter."""
    numbers = {power: str(number) for number, power in enumerate(variant.players)}
    html = ""
    for said in talk:
        readers = listed(party_name(variant, party) for party in said.to) if said.to else "everyone"
        names = tag("b", escaped(f"{party_name(variant, said.sender)} to {readers}"))
        body = tag("p", names + (" " + tag("small", escaped(said.kind)) if said.kind else ""))
        body += _quoted(said.lines) + "".join(map(_remark, said.remarks))
        parties = [numbers[party] for party in (said.sender, *said.to) if party in numbers]
        html += tag("li", body, data_parties=" ".join(parties))
    return html


def party_name(variant: Variant, party: str) -> str:
    """Name a power. Anyone else, such as the GM, is named as given."""
    return variant.powers[party].name if party in variant.powers else party


def power_options(variant: Variant) -> str:
    names = [variant.power(power).name for power in variant.players]
    return "".join(tag("option", escaped(name), value=number) for number, name in enumerate(names))


def _quoted(lines: Sequence[str]) -> str:
    """Set a player's words apart, so that they cannot pass for another entry or for a verdict."""
    return tag("blockquote", "<br>".join(map(escaped, lines)), dir="auto") if any(lines) else ""


def _remark(remark: Remark) -> str:
    label = tag("strong" if remark.is_breach else "b", escaped(remark.label))
    return tag("p", f"{label} {escaped(remark.text)}".rstrip())
