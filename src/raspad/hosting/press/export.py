"""Gives the GM all the press of a finished game, as a transcript, if its settings said so from the start."""

from collections.abc import Iterator, Mapping

from raspad.bots.simulation import transcript
from raspad.bots.simulation.transcript import Header, MessageRow, ProposalRow, Term
from raspad.hosting.game import log
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.log import EventKind
from raspad.hosting.press import exchanges, mailboxes
from raspad.hosting.refusals import ConflictError
from raspad.hosting.store.tables.press import MessageRecord


def export_press(hosted: HostedGame) -> str:
    """Write every message and proposal as JSON Lines, and tell the table. A seat's notes are not press."""
    if not hosted.settings.export_press:
        raise ConflictError("this game's settings do not allow an export of its press")
    if not hosted.is_over:
        raise ConflictError("the press stays private until the game is over")
    text = transcript.encode([Header(), *_rows(hosted)])
    hosted.save_stage(hosted.stage.mark_press_exported())
    log.write(hosted, EventKind.PRESS_EXPORTED, "The GM exported all the press. The game's end is final.", by_gm=True)
    return text


def _rows(hosted: HostedGame) -> Iterator[MessageRow | ProposalRow]:
    press = hosted.repository.press.of_game(hosted.id)
    answers: dict[int, dict[str, bool]] = {}  # by proposal, then by who answered
    for _, message in press:
        if message.reply:
            answers.setdefault(message.reply.to, {})[message.sender] = message.reply.yes
    for id_, message in press:
        if mailboxes.conversation_of(hosted, message) == mailboxes.NOTES:
            continue
        sender = mailboxes.shown_name(hosted, message.sender)
        to = [mailboxes.shown_name(hosted, name) for name in message.recipients or ()]
        yield MessageRow(str(message.phase), sender, to, message.text, at=message.sent, by_program=message.by_program)
        yield from _proposal_rows(hosted, message, answers.get(id_, {}))


def _proposal_rows(hosted: HostedGame, message: MessageRecord, answers: Mapping[str, bool]) -> Iterator[ProposalRow]:
    """Give a row for each seat that a message's proposal went to, with its answer."""
    if message.proposal is None or message.encoded is None:
        return
    orders = {
        power: [
            Term(line.order, line.points, shown.order)
            for shown, line in zip(message.proposal[power], lines, strict=True)
            if line.order
        ]
        for power, lines in exchanges.stored_parts(message.encoded).items()
    }
    readers = set(hosted.seats) if message.recipients is None else mailboxes.members(hosted, message)
    for recipient in sorted(readers - {message.sender}):
        yield ProposalRow(
            phase=str(message.phase),
            sender=mailboxes.shown_name(hosted, message.sender),
            to=mailboxes.shown_name(hosted, recipient),
            orders=orders,
            empty=list(message.terms.empty),
            against=message.terms.against,
            accepted=answers.get(recipient),
            reason="",  # an answer's words are a message of their own
        )
