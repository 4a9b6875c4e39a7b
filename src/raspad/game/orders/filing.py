"""Puts new orders on file, beside or in place of the old, and reads back what then stands."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from raspad.advice.readback import ListsShown, ReadBack
from raspad.game.orders.amending import amended, changes
from raspad.game.orders.pending import NOTHING_SENT, Pending, later_choices, pending_of, shown_lists
from raspad.game.orders.submission import Submission, Taken, written_out
from raspad.judge.situation import Situation
from raspad.model.lines import Line

Filed = Mapping[str, Submission]  # by power
Carried = Mapping[str, tuple[Line, ...]]  # each power's lists from earlier phases of this year


class Filing(NamedTuple):
    submissions: Filed
    read_back: ReadBack


def file_orders(sit: Situation, taken: Taken, filed: Filed, carried: Carried, *, amend: bool, seated: bool) -> Filing:
    """Put newly read orders on file. With `seated`, the text is one power's own, and is kept as it was typed."""
    stored: dict[str, Submission] = {}
    standing: dict[str, Pending] = {}
    replaced: list[str] = []
    changed: dict[str, list[str]] = {}
    lines = [line for line in taken.lines if line.order is None]
    for power, new in taken.submissions.items():
        old, earlier = filed.get(power, NOTHING_SENT), carried.get(power, ())
        # Lists alone never wipe out this phase's orders.
        is_amendment = amend or (new.only_ahead and not old.only_ahead)
        if is_amendment:
            withdrawals = [withdrawal for withdrawal in taken.withdrawals if withdrawal.power == power]
            submission = amended(sit, power, old, earlier, new, withdrawals)
            lines += [error for error in submission.errors if error not in new.errors]
        else:
            submission = replace(new, carried=old.carried)
        standing[power] = pending_of(sit, power, submission, earlier)
        differences = list(changes(sit, pending_of(sit, power, old, earlier), standing[power]))
        if is_amendment:
            changed[power] = differences
        elif old.lines or old.lists or not old.only_ahead:
            replaced.append(power)
            lost = [line for line in old.lists if not submission.lists]
            if lost:
                changed[power] = [words for words in differences if words.startswith("withdrawn")]
        stored[power] = submission if seated and not is_amendment else written_out(sit, submission)
    return Filing(stored, read_back_of(sit, standing, lines, replaced, changed))


def read_back_of(
    sit: Situation,
    standing: Mapping[str, Pending],
    other_lines: Sequence[Line],
    replaced: Sequence[str] = (),
    changed: Mapping[str, Sequence[str]] | None = None,
) -> ReadBack:
    """Build the read-back of what is on file. `other_lines` are the errors and the chat."""
    lines = list(other_lines)
    for pending in standing.values():
        lines += [*pending.given, *shown_lists(sit, pending)]
    lines.sort(key=lambda line: line.number)
    kept = {power: pending.to_judge for power, pending in standing.items()}
    ahead = {power: later_choices(pending) for power, pending in standing.items()}
    return ReadBack(sit, lines, kept, replaced, ListsShown(ahead, changed or {}))
