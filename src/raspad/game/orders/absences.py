"""Finds who gave no orders in a phase, and merges in a stand-in bot's. Absences are public, so no vote affects them."""

from msgspec.structs import replace

from raspad.game.orders.filing import Carried, Filed
from raspad.game.orders.pending import NOTHING_SENT, is_covered, pending_of
from raspad.game.orders.submission import Submission, written_out
from raspad.judge.phases.turn import has_choice
from raspad.judge.situation import Situation


def awaited(sit: Situation, filed: Filed, carried: Carried) -> list[str]:
    """List the powers that have a choice to make, and have neither submitted for it nor sent it ahead."""
    powers = []
    for power in sit.variant.players:
        submission = filed.get(power, NOTHING_SENT)
        if not submission.only_ahead or not has_choice(sit, power):
            continue
        if power in carried and is_covered(sit, power, pending_of(sit, power, submission, carried[power])):
            continue
        powers.append(power)
    return powers


def has_orders(submission: Submission) -> bool:
    """Return whether a submission has orders for this phase. Votes are secret, so votes alone count as no orders."""
    only_votes = bool(submission.lines) and all(line.points for line in submission.lines)
    return submission.by_bot or not (submission.only_ahead or only_votes)


def without_orders(sit: Situation, filed: Filed, carried: Carried) -> list[str]:
    """List the powers that are awaited, and those that have only voted."""
    return awaited(sit, {power: sent for power, sent in filed.items() if has_orders(sent)}, carried)


def missed(sit: Situation, filed: Filed, carried: Carried) -> list[str]:
    """List the powers that the report names as having sent no orders.

    In movement, a power with no units is left out.
    """
    return [power for power in without_orders(sit, filed, carried) if sit.forces(power) or not sit.phase.is_movement]


def ordered_by_bots(sit: Situation, filed: Filed) -> list[str]:
    """List the powers that a bot ordered for.

    In movement, a power with no units can only have voted, and is left out.
    """
    powers = [power for power in sit.variant.players if filed.get(power, NOTHING_SENT).by_bot]
    return [power for power in powers if sit.forces(power) or not sit.phase.is_movement]


def with_players_own(sit: Situation, bots: Submission, players: Submission) -> Submission:
    """Return the bot's orders, with any votes and lists that the player sent in place of the bot's."""
    merged = replace(bots, carried=players.carried, errors=players.questions)
    if players.is_empty and not players.questions:
        return merged
    unit_orders = [line for line in bots.lines if not line.points]
    lines = (*unit_orders, *players.lines) if players.lines else bots.lines
    return written_out(sit, replace(merged, lines=lines, lists=players.lists or bots.lists))
