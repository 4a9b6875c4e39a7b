"""Says who the reader is and what is due from it in this phase, with the choices that it has."""

from collections.abc import Iterator

from raspad.bots.description.embassies import embassies_section
from raspad.bots.description.examples import examples
from raspad.bots.description.layout import Line, Rank, Section, some
from raspad.bots.description.news import phase_title
from raspad.bots.description.surroundings import convoy_lines, places_section, reach_words, reached, votes_section
from raspad.judge.choices import votable_units
from raspad.judge.favor.embassy_orders import free_embassies, move_limit
from raspad.judge.phases.builds import build_sites, builds_at, builds_earned, disbands_owed, eligibility_fault
from raspad.judge.phases.retreats import retreat_options
from raspad.judge.phases.turn import has_choice
from raspad.judge.situation import Situation
from raspad.model.board import province_of
from raspad.model.orders import Disband, Order, Retreat
from raspad.model.position import Outcome
from raspad.model.units import ARMY, UnitKind
from raspad.model.vote import Vote
from raspad.notation.canonical.write import write
from raspad.report.standings import count


def task_sections(sit: Situation, power: str) -> Iterator[Section]:
    if outcome := sit.position.outcome:
        yield Section("Now", [Line(Rank.TASK, f"You are {power}. The game is over: {_ending(outcome)}.")])
    elif not (has_choice(sit, power) or votable_units(sit, power)):
        yield _now(sit, power, "Nothing is due from you in this phase.")
    elif sit.is_movement:
        yield from _movement(sit, power)
    elif sit.is_winter:
        yield from _winter(sit, power)
    else:
        yield from _retreats(sit, power)


def _ending(outcome: Outcome) -> str:
    if outcome.winner is None:
        return f"a draw between {some(outcome.draw)}"
    return f"{some([outcome.winner, *outcome.allies])} won"


def _now(sit: Situation, power: str, due: str, *more: Line) -> Section:
    words = f"You are {power}{', and are out, so you cannot win' if sit.is_exile(power) else ''}."
    return Section("Now", [Line(Rank.TASK, f"It is {phase_title(sit.phase)} ({sit.phase}). {words} {due}"), *more])


def _order(sit: Situation, order: Order | Vote) -> str:
    """Write an order that is legal now. Nothing else in a description is put in backticks."""
    return f"`{write(order, sit.position)}`"


def _examples(sit: Situation, power: str) -> list[Line]:
    written = [_order(sit, order) for order in examples(sit, power)]
    return [Line(Rank.CHOICES, f"Examples of the form, not advice: {some(written)}")] if written else []


def _movement(sit: Situation, power: str) -> Iterator[Section]:
    units, can_vote = sorted(sit.forces(power)), bool(votable_units(sit, power))
    due = [f"Order your {count(len(units), 'unit')}."] if units else []
    due += [f"You have {sit.allotment(power)} DP to vote with."] if can_vote else []
    lines = _examples(sit, power)
    if sites := [at for at in sorted(sit.centers_of(power)) if not eligibility_fault(sit, power, at)]:
        lines.append(Line(Rank.CHOICES, f"Your centres that allow a build, if empty in Winter: {some(sites)}"))
    for unit in units:
        lines.append(Line(Rank.CHOICES, f"{unit.label} {reach_words(sit, unit)}"))
        lines += convoy_lines(sit, unit) if unit.kind == ARMY else ()
    yield _now(sit, power, " ".join(due) or "You have nothing to order.", *lines)
    places = {*reached(sit, units), *(unit.province for unit in units), *sit.centers_of(power)}
    yield places_section(sit, power, places)
    if can_vote:
        yield votes_section(sit, power, places)


def _retreats(sit: Situation, power: str) -> Iterator[Section]:
    lines, places = [], set[str]()
    for unit, _ in sit.position.dislodged_of(power):
        options = retreat_options(sit, unit.province)
        orders: list[Order] = [Disband(unit.province), *(Retreat(unit.province, to) for to in options)]
        lines.append(Line(Rank.CHOICES, f"For {unit.label}: {some(_order(sit, order) for order in orders)}"))
        for to in options:
            moved = sit.variant.unit(power, unit.kind, to)
            lines.append(Line(Rank.PRIZES, f"  from {to} it {reach_words(sit, moved)}"))
        places.update(map(province_of, options))
    yield _now(sit, power, "Choose one order for each of your dislodged units.", *lines)
    yield places_section(sit, power, {*places, *sit.centers_of(power)})


def _winter(sit: Situation, power: str) -> Iterator[Section]:
    due, lines, units = [], _examples(sit, power), []
    earned, sites = builds_earned(sit, power), build_sites(sit, power)
    if owed := disbands_owed(sit, power):
        due.append(f"You must disband {count(owed, 'unit')}.")
        units = sorted(sit.forces(power))
        lines += [Line(Rank.CHOICES, f"{_order(sit, Disband(u.province))}: it {reach_words(sit, u)}") for u in units]
    elif earned and sites:
        due.append(f"You may build {count(min(earned, len(sites)), 'unit')}.")
        for build in (build for site in sites for build in builds_at(sit, power, site)):
            units.append(sit.variant.unit(power, UnitKind(build.kind), build.at))
            lines.append(Line(Rank.CHOICES, f"{_order(sit, build)}: it {reach_words(sit, units[-1])}"))
    else:
        due.append(f"You have {'no empty centre to build in' if earned else 'no build or disband to make'}.")
    if free_embassies(sit, power):
        due.append(f"Order your embassies: at most {move_limit(sit, power)} may move, and supports are not limited.")
    yield _now(sit, power, " ".join(due), *lines)
    if sit.variant.favor_map:
        yield embassies_section(sit, power, sit.variant.favor_map)
    yield places_section(sit, power, reached(sit, units) | {unit.province for unit in units})
