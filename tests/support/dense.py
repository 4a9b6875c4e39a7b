"""Seeded random positions and orders, far more crowded than any real game."""

import random

from raspad import Convoy, Game, Hold, Move, Support, Vote
from raspad.notation.canonical.write import write


def crowded_game(seed, variant="dissolution"):
    rng = random.Random(seed)
    opening = Game.new(variant)
    board, players = opening.variant.board, opening.variant.players
    units = {side: labels for side, labels in opening.position.to_dict()["units"].items() if side not in players}
    if "minor" in units:
        units["minor"] = [label for label in units["minor"] if rng.random() < 0.5]
    taken = {label[2:5] for labels in units.values() for label in labels}
    kinds = "AAAAFFW" if opening.variant.rules.wing_vp else "AAF"
    for province in board.provinces.values():
        berths = [f"{kind} {at}" for kind in kinds for at in province.berths(kind)]
        if province.id not in taken and rng.random() < 0.7:
            units.setdefault(rng.choice(players), []).append(rng.choice(berths))
    season = rng.choice("SF")
    position = {"units": units, "phase": f"{season}{opening.position.phase.year}M"}
    return Game.new(variant, position, favor="random" if opening.variant.favor_map else "default", seed=seed)


def movement_orders(game, rng):
    """An order for every unit, with matching convoys and supports."""
    sit, orders = game.situation, {}
    units = sorted(sit.units.values())
    rng.shuffle(units)
    for unit in units[: len(units) // 2]:
        at, steps = unit.province, sorted(sit.board.steps[unit.kind][unit.location])
        if at in orders or not steps:
            continue
        orders[at] = Move(at, rng.choice(steps))
        for target in rng.sample(sorted(sit.board.provinces), 12) if unit.kind == "A" else ():
            path = sit.network.route(at, target, [link for link in sit.network.shores if link not in orders])
            if path and target != at and target not in sit.board.seas and rng.random() < 0.3:
                orders[at] = Move(at, target, path)
                orders.update({link: Convoy(link, at, target) for link in path})
                break
    for unit in units:
        at, near = unit.province, sit.board.touch[unit.kind][unit.location]
        moves = [o for o in orders.values() if type(o) is Move and o.target in near]
        helps = [Support(at, move.at, move.target) for move in moves] * 3
        helps += [Support(at, other) for other in sorted(near) if other in sit.units]
        orders.setdefault(at, rng.choice([*helps, Hold(at)]))
    return orders


def submissions(game, rng):
    """Each power's text for this phase. Some of it is illegal, as in life."""
    sit, position, players = game.situation, game.position, game.variant.players
    lines = {power: [] for power in players}
    if position.phase.kind == "M":
        for at, order in movement_orders(game, rng).items():
            unit = sit.units[at]
            voter = rng.choice(players) if unit.neutral else unit.power
            lines[voter].append(write(Vote(rng.randint(1, 2), order) if unit.neutral else order, position))
    for unit, options in sorted(position.dislodged.values()):
        lines[unit.power].append(f"{unit.label} R {rng.choice(options)}")
    if position.phase.kind == "A":
        for center, power in sorted(position.centers.items()):
            lines[power].append(f"Build {rng.choice('AAFW')} {center}")
        for power, spaces in sorted(position.embassies.items()):
            for _, space in sorted(spaces.items()):
                lines[power].append(f"E {space} - {rng.choice(sorted(game.variant.favor_map.steps[space]))}")
    return {power: "\n".join(own) for power, own in lines.items() if own}


def submit_all(game, texts):
    for power, text in texts.items():
        game.submit(text, power)
