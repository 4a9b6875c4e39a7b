"""Writes three lines for someone who has just been given a power. All of it is public."""

from collections import Counter
from collections.abc import Iterable

from raspad.judge.situation import Situation
from raspad.model.board import distances
from raspad.model.words import listed
from raspad.report.sections import is_weighted
from raspad.report.standings import count

NEAR = 3  # steps between two powers' centres: their units can meet within a year


def welcome(sit: Situation, power: str) -> list[str]:
    """Write a line each on the power's forces, its means and its neighbours. An exile hears what is left to it."""
    if sit.is_exile(power):
        return _exile(sit, power)
    return [_forces(sit, power), _means(sit, power), _neighbours(sit, power)]


def _exile(sit: Situation, power: str) -> list[str]:
    points = sit.allotment(power)  # §5.3
    return [
        "You have no centres left, so you cannot win, vote on a draw or share in one.",
        f"You may still vote with {points} DP each Spring and Autumn." if points else "You have nothing to order.",
        "No deadline waits for you.",
    ]


def _forces(sit: Situation, power: str) -> str:
    verb = "start with" if sit.phase == sit.variant.opening.phase else "have"
    kinds = Counter(unit.kind for unit in sit.forces(power))
    units = [_units(kinds[kind], kind.noun) for kind in sorted(kinds)] or ["no units"]
    centers = count(len(sit.centers_of(power)), "centre")
    held, victory = f"You {verb} {listed([*units, centers])}", sit.variant.rules.victory
    if not is_weighted(sit.variant):
        return f"{held}. It takes {victory} centres to win."
    return f"{held}, worth {sit.vp.get(power, 0)} of the {victory} VP that win."


def _units(number: int, noun: str) -> str:
    return f"{number} armies" if noun == "army" and number != 1 else count(number, noun)


def _means(sit: Situation, power: str) -> str:
    variant = sit.variant
    sentences = []
    if variant.dp:
        sentences.append(f"You have {sit.allotment(power)} DP a turn for votes.")
    if variant.by_slice:
        sentences.append(_favor(sit, power))
    centers = sorted(map(sit.board.name, sit.centers_of(power)))
    return " ".join(sentences) or f"Your centres: {listed(centers)}."


def _favor(sit: Situation, power: str) -> str:
    favor = {host.called: sit.favor(power, slice_) for slice_, host in sit.variant.by_slice.items()}
    best = max(favor.values())
    if best == 0:
        return "You have no Favor."
    if min(favor.values()) == best:
        return f"Your Favor is {best} with every nuclear power."
    words = f"Your Favor is best with {listed([host for host in favor if favor[host] == best])}"
    if cold := [host for host in favor if favor[host] == 0]:
        words += f"; you have none with {listed(cold)}"
    return f"{words}."


def _neighbours(sit: Situation, power: str) -> str:
    steps = distances(sit.board.neighbours, sit.centers_of(power))
    gaps = {other: gap for other in sit.survivors() if other != power and (gap := _gap(steps, sit.centers_of(other)))}
    if not gaps:
        return "You have no neighbours."
    reach = max(NEAR, min(gaps.values()))
    near = sorted((gap, sit.variant.powers[other].name) for other, gap in gaps.items() if gap <= reach)
    names = [name for _, name in near]
    return f"Your neighbour is {names[0]}." if len(names) == 1 else f"Your neighbours are {listed(names)}."


def _gap(steps: dict[str, int], centers: Iterable[str]) -> int | None:
    return min((steps[center] for center in centers if center in steps), default=None)
