"""Lists the standings, and every power's units and centres."""

from collections.abc import Iterable, Iterator

from raspad.bots.description.layout import LONGEST_NAME, Line, Rank, Section, some, wrapped
from raspad.bots.quoting import quoted
from raspad.judge.situation import Situation
from raspad.model.units import MINOR, Unit
from raspad.report.schema import Standing
from raspad.report.sections import is_weighted
from raspad.report.standings import count, standings

LEADERS = 12  # on a board with more powers, the others' standings are among the first lines to be cut


def powers_section(sit: Situation, reader: str) -> Section:
    lines = []
    for place, row in enumerate(standings(sit)):
        power = row["power"]
        is_shown = place < LEADERS or power == reader
        lines.append(Line(Rank.LEADERS if is_shown else Rank.DETAILS, _standing(sit, row, reader)))
        rank = Rank.LEADERS if power == reader else Rank.BOARD if is_shown else Rank.DETAILS
        lines += wrapped(rank, "  units", _labels(sit.forces(power)))
        lines += wrapped(rank, "  dislodged", _labels(unit for unit, _ in sit.position.dislodged_of(power)))
        lines += wrapped(rank, "  centres", _centers(sit, sit.centers_of(power)))
    lines += [*_sides(sit), *_neutrals(sit)]
    key = "A centre is worth 1 VP, or the number after it." if is_weighted(sit.variant) else ""
    if hosts := [host.id for host in sit.variant.by_slice.values()]:
        key += f" Favor is with {', '.join(hosts)}, in that order."
    return Section("Standings", lines, key.strip())


def _named(sit: Situation, power: str) -> str:
    name = sit.variant.powers[power].name
    return power if name == power else f"{power} {quoted(name, LONGEST_NAME)}"


def _standing(sit: Situation, row: Standing, reader: str) -> str:
    variant, power = sit.variant, row["power"]
    facts = [f"{row['vp']} VP" if is_weighted(variant) else count(row["vp"], "centre")]
    if row["exile"]:
        facts = ["out"]
    if row["dp"]:
        facts.append(f"{row['dp']} DP")
    if row["favor"] and not row["exile"]:
        facts.append(f"Favor {' '.join(map(str, row['favor'].values()))}")
    if not sit.is_played(power):
        facts.append("nobody orders it now")
    return f"{_named(sit, power)}{' (you)' if power == reader else ''}: {', '.join(facts)}"


def _labels(units: Iterable[Unit]) -> list[str]:
    return sorted(unit.label for unit in units)


def _centers(sit: Situation, centers: Iterable[str]) -> list[str]:
    return [f"{at}{_worth(sit, at)}" for at in sorted(centers)]


def _worth(sit: Situation, center: str) -> str:
    marks = [str(sit.board.vp[center])] if sit.board.vp[center] != 1 else []
    if sit.variant.dp and sit.variant.dp.oil and center in sit.board.oil:
        marks.append("oil")
    return f" ({', '.join(marks)})" if marks else ""


def _sides(sit: Situation) -> Iterator[Line]:
    sides = sit.variant.sides(sit.phase)
    yield from (Line(Rank.LEADERS, f"One player has {some(side)}.") for side in sides if len(side) > 1)
    joiner = sit.variant.setup.joiner
    if joiner and not any(joiner in side for side in sides):
        closed = some(sit.variant.powers[joiner].territory)
        yield Line(
            Rank.LEADERS, f"Next year a coin toss gives {joiner} to one player. Until then, none may enter {closed}."
        )


def _neutrals(sit: Situation) -> Iterator[Line]:
    for power in sit.variant.nuclear:
        words = f"{_named(sit, power.id)} (nuclear): {some(_labels(sit.forces(power.id)))}"
        if power.territory and power.slice:
            words += f"; territory {some(power.territory)}"
        yield Line(Rank.BOARD, words + (f"; may not enter {some(power.barred)}" if power.barred else ""))
    free = sit.board.vp.keys() - sit.centers.keys()
    minors = {unit.province: unit for unit in sit.neutrals if unit.side == MINOR}
    guards = [f"{minors[at].label}{_worth(sit, at)}" for at in sorted(free & minors.keys())]
    yield from wrapped(Rank.BOARD, "Minor units in free centres", guards)
    yield from wrapped(Rank.BOARD, "Minor units elsewhere", _labels(minors[at] for at in minors.keys() - free))
    yield from wrapped(Rank.BOARD, f"{'Other free' if guards else 'Free'} centres", _centers(sit, free - minors.keys()))
