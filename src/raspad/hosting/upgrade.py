"""Finishes the upgrade from schema 1, which kept each game as one file, orders as text, and press in no mailbox."""

from dataclasses import replace

from raspad import Game, GameFileError
from raspad.game.orders.submission import read_old_text
from raspad.game.present import put_on_file, unseen_questions
from raspad.hosting.game import orders
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import GM, GM_MAILBOX
from raspad.hosting.press import mailboxes
from raspad.hosting.refusals import DamagedGameError
from raspad.hosting.store.tables.press import StoredMessage


def convert(hosted: HostedGame) -> None:
    """Convert as much of this game as can be converted now. Whatever is done once is not done again.

    A text can be read only in the position of its own phase, and an undo may have left texts under a later one.
    So `Host` calls this at its start, and then after each change to a game that had something left at that start.
    """
    _split_file(hosted)
    _read_texts(hosted)
    _deliver_press(hosted)


def _split_file(hosted: HostedGame) -> None:
    file = hosted.repository.schema_1.file(hosted.id)
    if file is None:
        return
    if hosted.repository.history.present(hosted.id) is None:  # or else the file was damaged, and has been replaced
        try:
            hosted.save_whole(Game.from_json(file, "its file"))
        except GameFileError as error:
            raise DamagedGameError(str(error)) from None
    hosted.repository.schema_1.drop_file(hosted.id)


def _read_texts(hosted: HostedGame) -> None:
    game = hosted.present()
    for old in hosted.repository.schema_1.unread_texts(hosted.id, hosted.phase):
        put_on_file(game, old.power, read_old_text(game.situation, old.power, old.text))
        read = orders.record_of(game, old.power, old.first_sent)
        is_ready = old.ready and old.power not in unseen_questions(game)
        hosted.repository.orders.save(hosted.id, replace(read, text=old.text, ready=is_ready))


def _deliver_press(hosted: HostedGame) -> None:
    schema_1 = hosted.repository.schema_1
    undelivered = schema_1.undelivered(hosted.id)
    if not undelivered:
        return
    for message_id, old in undelivered:
        recipients = None if old.recipients is None else tuple(map(_mailbox, old.recipients))
        stored = StoredMessage(message_id, replace(old, sender=_mailbox(old.sender), recipients=recipients))
        schema_1.mark_delivered(stored)
        mailboxes.deliver(hosted, stored)
    for reader, seen in schema_1.take_read_marks(hosted.id).items():
        mailboxes.mark_read(hosted, _mailbox(reader), seen)


def _mailbox(name: str) -> str:
    """Convert a name. Schema 1 did not tell the GM from a power called GM, and the GM's privacy comes first."""
    return GM_MAILBOX if name == GM else name
