"""Proposals to or from a bot, kept as the values that a bot's `View` holds."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

import msgspec

from raspad import GameFileError
from raspad.bots import Exchange, Proposal
from raspad.bots.bargaining.answers import MOST_WEIGHED
from raspad.game.file.stored_orders import StoredLine, restore_lines, store_lines
from raspad.hosting.game import seats
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.refusals import ConflictError
from raspad.hosting.store.tables.exchanges import ExchangeRecord
from raspad.hosting.store.tables.press import Terms
from raspad.model.lines import Line
from raspad.model.orders import Order
from raspad.model.vote import Vote


class _Stored(msgspec.Struct):
    parts: dict[str, list[StoredLine]]
    empty: tuple[str, ...]
    against: str | None


def encode(parts: Mapping[str, Sequence[Line]], terms: Terms) -> str:
    stored = _Stored({power: store_lines(lines) for power, lines in parts.items()}, terms.empty, terms.against)
    return msgspec.json.encode(stored, enc_hook=str).decode()


def stored_parts(encoded: str) -> dict[str, list[StoredLine]]:
    """Read each power's orders and votes in their stored form, which needs no board."""
    return msgspec.json.decode(encoded, type=_Stored).parts


def decode(hosted: HostedGame, records: Iterable[ExchangeRecord]) -> list[Exchange]:
    found = []
    for record in records:
        stored = msgspec.json.decode(record.encoded, type=_Stored)
        with suppress(GameFileError):  # the GM has replaced the game with one on another board
            parts = {power: restore_lines(hosted.variant, power, lines) for power, lines in stored.parts.items()}
            orders = {power: map(_value_of, lines) for power, lines in parts.items()}
            proposal = Proposal(orders, stored.empty, stored.against)
            found.append(Exchange(record.phase, record.sender, record.recipient, proposal, record.accepted))
    return found


def _value_of(line: Line) -> Order | Vote:
    assert line.order
    return Vote(line.points, line.order) if line.points else line.order


def of_this_phase(hosted: HostedGame) -> list[ExchangeRecord]:
    return hosted.repository.exchanges.of_phase(hosted.id, hosted.phase)


def deals_among(records: Iterable[ExchangeRecord], power: str) -> list[ExchangeRecord]:
    """List the accepted proposals to which this power is a party."""
    return [each for each in records if each.accepted and power in (each.sender, each.recipient)]


def struck_by(hosted: HostedGame, power: str) -> list[Exchange]:
    """List this power's deals for this phase."""
    return decode(hosted, deals_among(of_this_phase(hosted), power))


def require_patience(hosted: HostedGame, sender: str, bots: Iterable[str]) -> None:
    """Refuse a proposal if the sender has made as many to one of these bots as it weighs in a phase."""
    asked = [each.recipient for each in of_this_phase(hosted) if each.sender == sender]
    for bot in bots:
        if asked.count(bot) >= MOST_WEIGHED:
            name = seats.title(hosted, bot)
            raise ConflictError(f"{name} is a bot, and weighs at most {MOST_WEIGHED} of your proposals in a phase")
