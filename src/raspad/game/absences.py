"""Who gave no orders in a phase. It is public, so it depends on no vote."""

from raspad.game.filing import Carried, Filed
from raspad.game.pending import NOTHING_SENT, is_covered, pending_of
from raspad.judge.phases.turn import has_choice
from raspad.judge.situation import Situation


def awaited(sit: Situation, filed: Filed, carried: Carried) -> list[str]:
    """The powers that have a choice to make, and have neither submitted for it nor sent it ahead."""
    powers = []
    for power in sit.variant.players:
        submission = filed.get(power, NOTHING_SENT)
        if not submission.only_ahead or not has_choice(sit, power):
            continue
        if power in carried and is_covered(sit, power, pending_of(sit, power, submission, carried[power])):
            continue
        powers.append(power)
    return powers


def missed(sit: Situation, filed: Filed, carried: Carried) -> list[str]:
    """In a movement phase, a power that only voted looks like one that sent nothing."""
    absent = awaited(sit, filed, carried)
    if not sit.phase.is_movement:
        return absent

    def only_voted(power: str) -> bool:
        submission = filed.get(power, NOTHING_SENT)
        return bool(submission.lines) and not submission.by_bot and all(line.points for line in submission.lines)

    expected = [power for power in sit.variant.players if sit.forces(power) and has_choice(sit, power)]
    return [power for power in expected if power in absent or only_voted(power)]


def ordered_by_bots(sit: Situation, filed: Filed) -> list[str]:
    """A power with no unit in a movement phase can only have voted, and is left out."""
    powers = [power for power in sit.variant.players if filed.get(power, NOTHING_SENT).by_bot]
    return [power for power in powers if sit.forces(power) or not sit.phase.is_movement]
