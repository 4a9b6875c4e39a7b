"""Holds a phase back while orders that an earlier release accepted are in question, and nobody has seen that.

They are shown and answered like any other question. Only these hold a phase, since their writer was told they stood.
"""

from dataclasses import replace

from raspad.game.file import stored_orders
from raspad.game.present import Present, mark_questions_seen, state_of, unseen_questions
from raspad.hosting.game import clock, log, orders
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.log import EventKind
from raspad.hosting.refusals import ConflictError

# It names nobody, since the line in question may be a vote.
_IN_QUESTION = "Raspad has been upgraded, and now questions a line of someone's orders"


def pause_if_unseen(hosted: HostedGame) -> bool:
    """Pause the game, and say why, if such a line is still unseen. Returns whether one is."""
    if not unseen_questions(_with_orders(hosted)):
        return False
    clock.pause(hosted)
    text = f"{_IN_QUESTION}, so the phase was not judged. Please answer any question on yours; the GM can then resume."
    log.write(hosted, EventKind.DEADLINE, text)
    return True


def require_seen(hosted: HostedGame) -> None:
    if unseen_questions(_with_orders(hosted)):
        raise ConflictError(f"{_IN_QUESTION}; wait for that player to confirm them, or look at the orders first")


def show_to_gm(hosted: HostedGame) -> dict[str, list[str]]:
    """Give each power's open questions, and let the phase be judged without them. Secret."""
    game = _with_orders(hosted)
    unseen, records = unseen_questions(game), hosted.orders()
    mark_questions_seen(game)
    for power in unseen:
        encoded = stored_orders.encode(state_of(game).filed[power])
        hosted.repository.orders.save(hosted.id, replace(records[power], encoded=encoded))
    return {power: [f"{each.text}: {each.why}" for each in asked] for power, asked in game.questions.items()}


def _with_orders(hosted: HostedGame) -> Present:
    game = hosted.present()
    orders.put_into(hosted, game)
    return game
