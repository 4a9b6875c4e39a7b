"""What can be decided only when the whole text has been read."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from raspad.model.board import province_of
from raspad.model.favor_map import Space
from raspad.model.lines import Fate, Line
from raspad.model.orders import Disband
from raspad.model.phase import PhaseKind
from raspad.notation.lenient.account.ledger import Ledger, passed_over, questioned
from raspad.notation.lenient.account.unread import pass_talk_set_apart, question_empty_text
from raspad.notation.lenient.setting import Setting


def settle(ledger: Ledger, setting: Setting, has_bare_heading: bool) -> list[Line]:
    """Return the lines with their final fates. `has_bare_heading` says that a heading may stand for "no orders"."""
    pass_talk_set_apart(ledger)
    _settle_idle_units(ledger, setting)
    _settle_quoted(ledger, setting)
    if ledger.posts:
        _keep_latest_posts(ledger)
    for indexes in _by_unit(ledger.lines):
        if len(indexes) > 1:
            _settle_repeats(ledger, indexes, setting)
    if not has_bare_heading:
        question_empty_text(ledger)
    return ledger.lines


def _settle_quoted(ledger: Ledger, setting: Setting) -> None:
    """Ask about a quoted order if nothing fresh takes its place. It never stands unasked."""
    if not ledger.quoted:
        return
    fresh = {_subject(line) for index, line in enumerate(ledger.lines) if line.order and index not in ledger.quoted}
    writers = {power for power, *_ in fresh}
    is_amendment = setting.amending or bool(
        ledger.changes
    )  # what is on file stays, and may be newer than the quotation
    for index in sorted(ledger.quoted):
        line = ledger.lines[index]
        is_replaced = _subject(line) in fresh or (line.power, None, "") in fresh
        if is_replaced or (is_amendment and line.power in writers):
            ledger.lines[index] = passed_over(line, Fate.QUOTATION)
        else:
            ledger.lines[index] = questioned(line, "this is quoted from an earlier message; is it an order for now?")


def _subject(line: Line) -> tuple[str, PhaseKind | None, str]:
    """Say what a line settles for its power: one unit's order, all its votes, or with `All hold` everything."""
    assert line.order
    return line.power, line.ranked_for, "votes" if line.points else line.order.at


def _by_unit(lines: Sequence[Line]) -> list[list[int]]:
    """The indexes of each unit's orders for one phase. A vote is about a unit too."""
    groups: dict[tuple[str, str, PhaseKind | None], list[int]] = {}
    for index, line in enumerate(lines):
        if line.order and line.order.at:
            groups.setdefault((line.power, province_of(line.order.at), line.ranked_for), []).append(index)
    return list(groups.values())


def _settle_idle_units(ledger: Ledger, setting: Setting) -> None:
    """Take `A Bud` alone for a unit that stays, if the other lines leave it nothing else to be."""
    by_power: dict[str, list[int]] = {}
    for index in ledger.idle:
        by_power.setdefault(ledger.lines[index].power, []).append(index)
    for power, idle in by_power.items():
        orders = [line.order for line in ledger.lines if line.power == power]
        disbands = len({order.at for order in orders if isinstance(order, Disband)})
        units = sum(1 for unit in setting.position.units.values() if unit.power == power)
        is_whole_list = disbands > 0 and disbands + len(idle) >= units
        if is_whole_list or disbands >= setting.disbands_owed(power):
            for index in idle:
                ledger.lines[index] = passed_over(ledger.lines[index], Fate.READ, "this unit stays")


def _keep_latest_posts(ledger: Ledger) -> None:
    """A later post's order for a unit, or vote on it, replaces the same power's earlier one."""
    for indexes in _by_unit(ledger.lines):
        latest = bisect_right(ledger.posts, ledger.lines[indexes[-1]].number)
        for index in indexes:
            line = ledger.lines[index]
            if bisect_right(ledger.posts, line.number) < latest:
                ledger.lines[index] = passed_over(line, Fate.READ, "a later post replaces it")


def _settle_repeats(ledger: Ledger, indexes: list[int], setting: Setting) -> None:
    first = ledger.lines[indexes[0]]
    assert first.order
    phase = setting.position.phase
    may_be_ranked = phase.is_retreats or (phase.is_winter and isinstance(first.order.at, Space))
    is_numbered = all(ledger.ranks.get(index) is not None for index in indexes)
    if first.ranked_for or (may_be_ranked and (is_numbered or ledger.alternatives.issuperset(indexes[1:]))):
        _rank(ledger, indexes, first.ranked_for or phase.kind, is_numbered)
    elif not first.points:
        _question_second_orders(ledger, indexes)


def _rank(ledger: Ledger, indexes: list[int], kind: PhaseKind, is_numbered: bool) -> None:
    """Make a ranked list of a unit's orders. `2. Blr - Ols` comes second, wherever it is written."""
    in_order = sorted(indexes, key=lambda index: ledger.ranks[index] or 0) if is_numbered else indexes
    choices = [ledger.lines[index]._replace(ranked_for=kind) for index in in_order]
    for index, choice in zip(indexes, choices, strict=True):
        ledger.lines[index] = choice


def _question_second_orders(ledger: Ledger, indexes: list[int]) -> None:
    """Ask about a unit's second order on the same line or in a numbered list, where it may be a second choice."""
    lines = {index: ledger.lines[index] for index in indexes}
    for earlier, later in pairwise(indexes):
        old, new = lines[earlier], lines[later]
        if old.order == new.order or new.number in ledger.changes:
            continue
        is_listed = any(index in ledger.ranks or index in ledger.alternatives for index in (earlier, later))
        if is_listed or old.number == new.number:
            reason = f"line {old.number} gives this unit another order; should this one replace it?"
            ledger.lines[later] = questioned(new, reason, as_written=False)
