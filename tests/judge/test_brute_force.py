"""The resolver against a search of every outcome, written straight from the "Core model" rulings."""

import random
from collections import Counter
from itertools import combinations, product

import pytest

from raspad import Convoy, Game, Hold, Move, Support
from raspad.variants import build_variant

PLACES = ["Aa", "Bb", "Cc", "Dd", "Ee", "Ff", "Gg", "Hh", "Ii", "Jj", "Kk"]
POWERS = ["Pa", "Pb", "Pc", "Pd", "Pe"]
# Every province borders every other, so that any tangle can be ordered.
VARIANT = build_variant(
    {
        "format": 1,
        "name": "Tangle",
        "rules": {"victory": 11, "convoy_paths": "required", "paradox": "one at a time", "disabling": True},
        "powers": {power: {"homes": [home]} for power, home in zip(POWERS, PLACES, strict=False)},
        "board": {
            "provinces": {place: {"terrain": "inland", "vp": 1} for place in PLACES},
            "borders": {f"{a}-{b}": {"by": "army"} for a, b in combinations(PLACES, 2)},
        },
    }
)


def tangle(rng):
    free = rng.sample(PLACES, len(PLACES))
    pairs = [(free.pop(), free.pop()) for _ in range(rng.randint(1, 3))]
    links = [link for _, link in pairs]
    kinds = {**dict.fromkeys(PLACES, "A"), **dict.fromkeys(links, "W")}
    raiders = [free.pop() for _ in range(rng.randint(0, 2))]
    backers = free[: rng.randint(len(free) - 2, len(free))]
    orders = {}
    for army, link in pairs:
        target = rng.choice([at for at in (*links, *backers, rng.choice(PLACES)) if at not in (army, link)] or free)
        orders[army], orders[link] = Move(army, target, (link,)), Convoy(link, army, target)
    for at in raiders:
        kinds[at] = rng.choice("AAW")
        orders[at] = Move(at, rng.choice([other for other in (*links, *links, *orders, *raiders) if other != at]))
    for at in backers:
        helps = [Support(at, m.at, m.to) for m in orders.values() if type(m) is Move and m.to != at]
        orders[at] = rng.choice([*helps, *helps, Support(at, rng.choice(links))])
    return {at: VARIANT.unit(rng.choice(POWERS), kinds[at], at) for at in orders}, orders


def solutions(units, orders):
    """Each consistent outcome as (winners, armies whose path holds); of a ring's two, the one that rotates."""
    moves = {at: order for at, order in orders.items() if type(order) is Move}
    convoyed = [at for at, move in moves.items() if move.path]
    found = {}
    for bits in product((False, True), repeat=len(moves) + len(convoyed)):
        wins = frozenset(at for at, bit in zip(moves, bits, strict=False) if bit)
        paths = frozenset(at for at, bit in zip(convoyed, bits[len(moves) :], strict=True) if bit)
        if consequences(units, orders, moves, wins, paths) == (wins, paths):
            found[paths] = max(found.get(paths, wins), wins, key=len)
    return [(wins, paths) for paths, wins in found.items()]


def consequences(units, orders, moves, wins, paths):
    def arrives(at):
        return not moves[at].path or at in paths

    def leaves(at):
        return at in wins and not units[at].stationary

    def beaten(at):
        return any(moves[other].to == at for other in wins) and not leaves(at)

    def facing(at):
        other = moves.get(moves[at].to)
        return other and other.to == at and not other.path and not moves[at].path

    def strength(at, ignoring=None):
        total = 1
        for s in orders.values():
            if type(s) is Support and (s.origin, s.to) == (at, moves[at].to if at in moves else None):
                power = units[s.at].power
                cut = any(
                    m.to == s.at and arrives(o) and o != s.target and units[o].power != power for o, m in moves.items()
                )
                total += not cut and not beaten(s.at) and power != ignoring
        return total

    def winning(at):
        to = moves[at].to
        stays = to in units and (facing(at) or not leaves(to))
        attack = (
            strength(at) if not stays else 0 if units[to].power == units[at].power else strength(at, units[to].power)
        )
        hold = 0 if not stays else 1 if to in moves and not facing(at) else strength(to)
        rivals = [
            o for o, m in moves.items() if o != at and m.to == to and arrives(o) and not (facing(o) and leaves(to))
        ]
        return arrives(at) and attack > max([hold, *map(strength, rivals)])

    return (
        frozenset(filter(winning, moves)),
        frozenset(at for at, move in moves.items() if move.path and not any(map(beaten, move.path))),
    )


@pytest.mark.slow
def test_the_resolver_agrees_with_brute_force():
    rng, seen = random.Random(1992), Counter()
    for _ in range(4000):
        units, orders = tangle(rng)
        game = Game(VARIANT, VARIANT.opening._replace(units=units))
        for power in POWERS:
            assert game.submit([order for at, order in orders.items() if units[at].power == power], power).ok
        rows = {row["at"]: row for row in game.judge().data["orders"]}
        causes = {at: row.get("cause") for at, row in rows.items()}
        assert "illegal" not in causes.values()
        if crossed := [at for at, cause in causes.items() if cause == "criss-cross"]:
            for at in crossed:
                other = orders[rows[at]["by"][2:]]
                assert other.to in orders[at].path and orders[at].to in other.path
            seen["criss-cross"] += 1
            continue
        if stopped := [at for at, cause in causes.items() if cause == "szykman"]:
            aims_at_a_link = any(type(orders.get(orders[at].to)) is Convoy for at in stopped)  # C7
            assert len(solutions(units, orders)) != 1 or aims_at_a_link
            orders.update({at: Hold(at) for at in stopped})
        wins = frozenset(at for at, cause in causes.items() if cause in ("moved", "dislodged", "disabled", "sortie"))
        paths = frozenset(
            at for at, o in orders.items() if type(o) is Move and o.path and rows[at]["result"] != "no convoy"
        )
        assert solutions(units, orders) == [(wins, paths)], orders
        seen["szykman" if stopped else "broken" if "convoy broken" in causes.values() else "plain"] += 1
    assert min(seen[kind] for kind in ("criss-cross", "szykman", "broken", "plain")) >= 10, seen
