"""Orders, votes and other terms that a message suggests. They are read once, when it is sent, and bind nobody."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from raspad import Game, RaspadError, ReadBack
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.store.tables.press import NO_TERMS, Proposal, ProposedLine, Terms
from raspad.model.board import province_of
from raspad.model.lines import Line
from raspad.notation.canonical.spell import spell
from raspad.notation.names import NameReader

LONGEST_QUOTED = 60


class ReadProposal(NamedTuple):
    shown: Proposal
    lines: Mapping[str, Sequence[Line]]  # by power
    terms: Terms


def read_proposal(game: Game, texts: Mapping[str, str], terms: Terms) -> ReadProposal:
    """Read a proposal, or refuse it. `game` must hold nobody's orders or lists."""
    if not texts and terms == NO_TERMS:
        raise RaspadError("a proposal needs orders or votes for at least one power, an empty province or a front")
    shown, lines = {}, {}
    for power, back in read_parts(game, texts).items():
        _require_sound(power, back)
        lines[power] = sound_lines(power, back)
        shown[power] = proposed_lines(game, back, lines[power])
    return ReadProposal(shown, lines, _read_terms(game, terms))


def read_back(hosted: HostedGame, phase: str, texts: Mapping[str, str], terms: Terms) -> ReadProposal:
    """Read a proposal exactly as sending it would, or refuse it. Nothing is kept, and nobody is told."""
    hosted.require_phase(phase)
    return read_proposal(Game(hosted.variant, hosted.situation.position), texts, terms)


def _read_terms(game: Game, terms: Terms) -> Terms:
    empty = dict.fromkeys(NameReader(game.variant, name).province() for name in terms.empty)
    against = None if terms.against is None else game.variant.player(terms.against)
    if against and against not in game.situation.survivors():
        raise RaspadError(f"{game.variant.powers[against].name} is not in the game, so no front can be against it")
    return Terms(tuple(empty), against)


def read_parts(game: Game, texts: Mapping[str, str]) -> dict[str, ReadBack]:
    """Read back each power's text. `game` must hold nobody's orders or lists, so that the answer tells of none."""
    parts = {}
    for name, text in texts.items():
        power = game.variant.player(name)
        if power in parts:
            raise RaspadError(f"the proposal names {power} twice")
        parts[power] = game.check(text, power)
    return parts


def sound_lines(power: str, back: ReadBack) -> list[Line]:
    return [line for line in back.kept.get(power, ()) if line.order and not line.fault]


def proposed_lines(game: Game, back: ReadBack, lines: Sequence[Line]) -> tuple[ProposedLine, ...]:
    proposed = []
    for line in lines:
        assert line.order
        words = spell(line.order, game.position, game.situation.board)
        proposed.append(ProposedLine(back.written(line), str(province_of(line.order.at)), line.points, words))
    return tuple(proposed)


def _require_sound(power: str, back: ReadBack) -> None:
    """Refuse a line that would not stand, since whoever took it up would waste an order."""
    for line in back.lines:
        if line.fault:
            quoted = line.text[:LONGEST_QUOTED]
            raise RaspadError(f"in the proposal for {power}, {quoted!r} is {line.fault.kind}: {line.fault}")
    if back.ahead:
        raise RaspadError(f"the proposal for {power} has orders for a later phase; it can hold only this one's")
    if not sound_lines(power, back):
        raise RaspadError(f"the proposal for {power} has no order or vote")
