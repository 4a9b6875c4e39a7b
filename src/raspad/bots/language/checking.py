"""Checks a model's orders with the judge, and tries them out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from raspad.advice.shortfalls import shortfalls, void_lines
from raspad.bots.language.answers import Unreadable
from raspad.bots.protocol import View
from raspad.bots.quoting import quoted
from raspad.game import Game
from raspad.model.lines import Line
from raspad.model.orders import Order, StandBy
from raspad.model.vote import Vote

LONGEST_ORDER = 200  # characters
MOST_ORDERS = 1_000


class Verdict(NamedTuple):
    standing: list[Order | Vote]
    problems: dict[int, str]  # why each invalid text is so, by its index


def judged(game: Game, power: str, texts: Sequence[str]) -> Verdict:
    """Check a power's orders and votes, one by one and then together.

    Each text is read alone, so that none can act as a heading, a condition or a withdrawal for the others.
    """
    if len(texts) > MOST_ORDERS:
        raise Unreadable(f"it has more than {MOST_ORDERS:,} orders")
    lines, problems = [], {}
    for index, text in enumerate(texts):
        line = _read(game, power, " ".join(text.split()))
        if isinstance(line, Line):
            lines.append(line._replace(number=index))
        else:
            problems[index] = f"{quoted(text, LONGEST_ORDER)}: {line}"

    short = {each.line.number: each.words for each in shortfalls(game.situation, power, lines)}
    void = {line.number for line in void_lines(game.situation, power, lines)}
    for number in sorted({*short, *void}):
        problems[number] = f"{quoted(texts[number])} {short.get(number, 'is void: its unit has a later order')}"
    return Verdict(_values([line for line in lines if line.number not in void]), problems)


def _read(game: Game, power: str, text: str) -> Line | str:
    """Return the one legal order or vote in a text, or else the reason why there is none."""
    if 0 < len(text) <= LONGEST_ORDER:
        back = game.check(text, power)
        for line in back.lines:
            if line.fault:
                return f"{line.fault.kind}: {line.fault}"
        lines = back.kept.get(power, ())
        if len(lines) == 1 and not back.ahead and not isinstance(lines[0].order, StandBy):
            return lines[0]
    return "this is not one order for this phase"


def _values(lines: Sequence[Line]) -> list[Order | Vote]:
    """Return the lines' orders, and then their votes. Votes for the same order are added up."""
    points: Counter[Order] = Counter()
    for line in lines:
        if line.order and line.points:
            points[line.order] += line.points
    orders = [line.order for line in lines if line.order and not line.points]
    return [*orders, *(Vote(total, order) for order, total in points.items())]


def trial_results(view: View, texts: Mapping[str, Sequence[str]]) -> list[str]:
    """Judge these powers' orders on a copy of the board, where all other units hold, and say what happens."""
    game, results = view.game(), []
    verdicts = {power: judged(game, power, given) for power, given in texts.items()}
    for power, verdict in verdicts.items():
        game.submit(verdict.standing, power)
        results += [f"Left out, for {power}: {problem}" for problem in verdict.problems.values()]
    report = game.judge().data
    for row in report["orders"]:
        if row["power"] == view.power or row["type"] != "hold" or row["dislodged"]:
            results.append(f"{row['power']}, {row['order']}: {row['why']}")
    results += [kick["why"] for kick in report["kicks"]]
    return results + [f"{capture['power']} takes {capture['center']}." for capture in report["captures"]]
