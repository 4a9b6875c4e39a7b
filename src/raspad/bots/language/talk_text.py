"""Writes a seat's talk for its prompt. Whatever a player wrote appears only as a quoted string."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from raspad.bots.deals import Exchange
from raspad.bots.protocol import View
from raspad.bots.quoting import quoted
from raspad.model.frozen import EMPTY
from raspad.model.phase import Phase
from raspad.notation.canonical.write import write


class _Said(NamedTuple):
    phase: Phase
    speaker: str
    line: str


def talk_section(view: View, size: int) -> str:
    """Write the seat's talk in at most `size` characters, and then this phase's deals, which are never left out."""
    said = sorted(_all_said(view), key=lambda each: each.phase)
    lines = _newest(said, size)
    if len(lines) < len(said):
        lines.insert(0, f"({len(said) - len(lines)} more are left out.)")
    sections = ["\n".join(["## Your talk so far, oldest first", *lines])] if lines else []
    if deals := [f"With {deal.other(view.power)}: {terms(view, deal)}" for deal in deals_now(view)]:
        sections.append("\n".join(["## Your deals for this phase", *deals]))
    return "\n\n".join(sections)


def deals_now(view: View) -> list[Exchange]:
    return [each for each in view.press if each.accepted and each.phase == view.position.phase]


def terms(view: View, exchange: Exchange) -> str:
    """Write a proposal's terms. An old one's units are named as they stood then, if the view knows."""
    proposal, past = exchange.proposal, view.past.get(exchange.phase)
    position = past.position if past else view.position
    if not past and exchange.phase != position.phase:
        position = position._replace(units=EMPTY, dislodged=EMPTY)
    parts = [
        f"{power} orders {', '.join(write(order, position) for order in orders)}"
        for power, orders in proposal.orders.items()
        if orders
    ]
    if proposal.empty:
        parts.append(f"both keep {', '.join(proposal.empty)} empty")
    if proposal.against:
        parts.append(f"both are against {proposal.against}")
    return "; ".join(parts)


def _all_said(view: View) -> Iterator[_Said]:
    for message in view.messages:
        to = ", ".join(message.to) or "everyone"
        line = f"{message.phase}, {message.sender} wrote to {to}: {quoted(message.text)}"
        yield _Said(message.phase, message.sender, line)
    for each in view.press:
        outcome = {None: "has not answered", True: "accepted", False: "declined"}[each.accepted]
        line = f"{each.phase}, {each.sender} proposed to {each.to}: {terms(view, each)}. {each.to} {outcome}"
        line += f", and wrote: {quoted(each.reason)}" if each.reason else "."
        yield _Said(each.phase, each.other(view.power), line)


def _newest(said: list[_Said], size: int) -> list[str]:
    """Keep the newest lines that fit. Within a phase the speakers take turns, so that none can crowd out another."""
    taken: Counter[tuple[Phase, str]] = Counter()
    urgency = {}
    for index, each in reversed(list(enumerate(said))):
        taken[each.phase, each.speaker] += 1
        urgency[index] = each.phase, -taken[each.phase, each.speaker], -len(each.line)
    kept = []
    for index in sorted(urgency, key=urgency.__getitem__, reverse=True):
        if (length := len(said[index].line) + 1) <= size:
            size -= length
            kept.append(index)
    return [said[index].line for index in sorted(kept)]
