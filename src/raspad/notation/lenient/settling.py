"""What can be decided only when the whole text has been read."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from raspad.model.board import province_of
from raspad.model.favor_map import Space
from raspad.model.lines import Line
from raspad.model.orders import Disband
from raspad.model.phase import PhaseKind
from raspad.notation.lenient.desk import Desk
from raspad.notation.lenient.governing import NO_CONDITIONS
from raspad.notation.lenient.ledger import Ledger, passed_over, questioned
from raspad.notation.lenient.quotations import settle_quoted


def settle(ledger: Ledger, desk: Desk) -> list[Line]:
    _settle_idle_units(ledger, desk)
    ledger.lines = settle_quoted(ledger.lines, ledger.quoted, ledger.vouched)
    _question_hearsay(ledger)
    if ledger.posts:
        _keep_latest_posts(ledger)
    for indexes in _by_unit(ledger.lines):
        if len(indexes) > 1:
            _settle_repeats(ledger, indexes, desk)
    return ledger.lines + _unordered_in_asides(ledger)


def _question_hearsay(ledger: Ledger) -> None:
    """Anyone can type a quotation."""
    reason = "this is quoted in another player's post, and could be forged; submit the sender's own message by itself"
    for index in ledger.hearsay:
        if ledger.lines[index].order:
            ledger.lines[index] = questioned(ledger.lines[index], reason)


def _by_unit(lines: Sequence[Line]) -> list[list[int]]:
    """The indexes of each unit's orders for one phase. A vote is about a unit too."""
    groups: dict[tuple[str, str, PhaseKind | None], list[int]] = {}
    for index, line in enumerate(lines):
        if line.order and line.order.at:
            groups.setdefault((line.power, province_of(line.order.at), line.ranked_for), []).append(index)
    return list(groups.values())


def _settle_idle_units(ledger: Ledger, desk: Desk) -> None:
    """`A Bud` alone is a unit that stays, if the other lines leave it nothing else to be."""
    by_power: dict[str, list[int]] = {}
    for index in ledger.idle:
        by_power.setdefault(ledger.lines[index].power, []).append(index)
    for power, idle in by_power.items():
        orders = [line.order for line in ledger.lines if line.power == power]
        disbands = len({order.at for order in orders if isinstance(order, Disband)})
        units = sum(1 for unit in desk.position.units.values() if unit.power == power)
        is_whole_list = disbands > 0 and disbands + len(idle) >= units
        if is_whole_list or disbands >= desk.disbands_owed(power):
            for index in idle:
                ledger.lines[index] = passed_over(ledger.lines[index], "passed over: this unit stays")


def _keep_latest_posts(ledger: Ledger) -> None:
    """A later post's order for a unit, or vote on it, replaces the same power's earlier one."""
    for indexes in _by_unit(ledger.lines):
        latest = bisect_right(ledger.posts, ledger.lines[indexes[-1]].number)
        for index in indexes:
            line = ledger.lines[index]
            if bisect_right(ledger.posts, line.number) < latest:
                ledger.lines[index] = passed_over(line, "passed over: a later post replaces it")


def _settle_repeats(ledger: Ledger, indexes: list[int], desk: Desk) -> None:
    first = ledger.lines[indexes[0]]
    assert first.order
    phase = desk.position.phase
    may_be_ranked = phase.is_retreats or (phase.is_winter and isinstance(first.order.at, Space))
    is_numbered = all(ledger.ranks.get(index) is not None for index in indexes)
    if first.ranked_for or (may_be_ranked and (is_numbered or ledger.alternatives.issuperset(indexes[1:]))):
        _rank(ledger, indexes, first.ranked_for or phase.kind, is_numbered)
    elif not first.points:
        _question_second_orders(ledger, indexes)


def _rank(ledger: Ledger, indexes: list[int], kind: PhaseKind, is_numbered: bool) -> None:
    """`2. Blr - Ols` comes after `1. Blr - Lvi`, wherever it is written."""
    in_order = sorted(indexes, key=lambda index: ledger.ranks[index] or 0) if is_numbered else indexes
    choices = [ledger.lines[index]._replace(ranked_for=kind) for index in in_order]
    for index, choice in zip(indexes, choices, strict=True):
        ledger.lines[index] = choice


def _question_second_orders(ledger: Ledger, indexes: list[int]) -> None:
    """A second order replaces the first only as a correction, or with nothing to suggest that it is anything else."""
    lines = {index: ledger.lines[index] for index in indexes}
    for earlier, later in pairwise(indexes):
        old, new = lines[earlier], lines[later]
        if old.order == new.order or _any_between(ledger.corrections, old, new):
            continue
        is_listed = any(index in ledger.ranks or index in ledger.alternatives for index in (earlier, later))
        if is_listed or old.number == new.number or _any_between(ledger.interruptions, old, new):
            reason = f"line {old.number} gives this unit another order, and {NO_CONDITIONS}"
            ledger.lines[later] = questioned(new, reason)


def _any_between(numbers: Sequence[int], old: Line, new: Line) -> bool:
    """Whether one of these lines comes after `old`, and no later than `new`; or is the line that they share."""
    after = old.number if old.number < new.number else old.number - 1
    return bisect_right(numbers, new.number) > bisect_right(numbers, after)


def _unordered_in_asides(ledger: Ledger) -> list[Line]:
    """`A War - Pra (with help from Gdansk)` is a mere remark only if Gdansk has an order of its own."""
    ordered = {line.order.at for line in ledger.lines if line.order and not line.points}
    doubts = []
    for index, units in ledger.asides.items():
        if index not in ledger.quoted and (missing := sorted(units - ordered)):
            reason = f"this line names {missing[0]}, which has no order; give that unit a line of its own"
            doubts.append(questioned(ledger.lines[index], reason))
    return doubts
