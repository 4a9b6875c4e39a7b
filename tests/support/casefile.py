"""Plays the case files that tests/cases/README.md describes."""

import json
from dataclasses import dataclass, field

from raspad import Game
from raspad.judge.phases.builds import build_sites
from raspad.judge.phases.turn import has_choice
from raspad.judge.vetting import vet
from raspad.model.board import province_of
from raspad.model.lines import Fault
from raspad.model.orders import Move
from tests.support.files import ROOT
from tests.support.variant_keys import variant_with

CASES = ROOT / "tests" / "cases"
BLOCKS = ("orders", "expect", "check")


@dataclass
class Case:
    file: str
    title: str
    variant: str
    setup: list = field(default_factory=list)
    blocks: list = field(default_factory=list)


def read_cases(path):
    cases, variant = [], "dissolution"
    for raw in path.read_text(encoding="utf-8").splitlines():
        line = raw.partition("#")[0].strip()
        key, _, value = (part.strip() for part in line.partition(":"))
        if not line:
            continue
        if key == "case":
            cases.append(Case(path.stem, value, variant))
        elif key == "variant" and not cases:
            variant = value
        elif key == "variant":
            cases[-1].variant = value
        elif key in BLOCKS:
            cases[-1].blocks.append((key, [value] if value else []))
        elif cases[-1].blocks:
            cases[-1].blocks[-1][1].append(line)
        else:
            cases[-1].setup.append((key, value))
    return cases


def _groups(value):
    return [group.replace(",", " ").split() for group in value.split(";") if group.strip()]


def _lift(position, place):
    for labels in position["units"].values():
        labels[:] = [label for label in labels if province_of(label[2:]) != province_of(place)]


def _change(position, key, value):
    if key == "phase":
        position[key] = value
    elif key == "silenced":
        position[key] = value.split()
    elif key == "remove":
        for place in value.replace(",", " ").split():
            _lift(position, place)
    elif key in ("units", "add"):
        position["units"] = {} if key == "units" else position["units"]
        for side, *words in _groups(value):
            for kind, place in zip(words[::2], words[1::2], strict=True):
                _lift(position, place)
                position["units"].setdefault(side, []).append(f"{kind} {place}")
    else:
        for power, *items in _groups(value):
            _change_power(position, key, power, items)


def _change_power(position, key, power, items):
    if key == "dislodged":
        position[key].setdefault(power, {})[" ".join(items[:2])] = items[2:]
    elif key == "centers":
        position[key] = {p: [c for c in owned if c not in items] for p, owned in position[key].items()}
        if power != "none":
            position[key].setdefault(power, []).extend(items)
    elif key == "embassies":
        position[key][power] = list({space[0]: space for space in [*position[key][power], *items]}.values())
    else:
        assert key in ("built", "kicked", "retaliated"), f"unknown line: {key}"
        position[key][power] = items


def start(case):
    rules = {}
    for _, value in (line for line in case.setup if line[0] == "rules"):
        for name, setting in (item.strip().split("=") for item in value.split(",")):
            rules[name] = json.loads(setting) if setting in ("true", "false") or setting.isdigit() else setting
    keys = [value for key, value in case.setup if key == "key"]
    variant = variant_with("\n".join(keys), case.variant) if keys else case.variant
    position = Game.new(variant, rules=rules).position.to_dict()
    for key, value in case.setup:
        if key not in ("rules", "key"):
            _change(position, key, value)
    position["embassies"] = {p: spaces for p, spaces in position["embassies"].items() if position["centers"].get(p)}
    return Game.new(variant, position, rules=rules)


def _decree(game, texts):
    """Give neutral units their orders without a vote, which no public call can do."""
    for text in texts:
        (line,) = game.check(f"1: {text}", game.variant.players[0]).lines
        assert line.order, f"{text}: {line.fault}"
        power = game.position.units[line.order.at].power
        verdict = vet(game.situation, power, line.order)
        assert not isinstance(verdict, Fault), f"neutral {text}: {verdict}"
        lines = (*game._vetted.get(power, ()), line._replace(points=0))
        game._vetted = {**game._vetted, power: lines}


def play(game, lines):
    """Judge one phase, and return every fact about it."""
    by_power = {}
    for line in lines:
        power, _, text = line.partition(" ")
        by_power.setdefault(power, []).append(text)
    decreed = by_power.pop("neutral", [])
    facts = []
    for power, texts in by_power.items():
        back = game.submit(texts, power)
        facts += [f"refused {power} {texts[line.number - 1]}" for line in back.lines if line.order is None]
    _decree(game, decreed)
    before = game.position.to_dict()
    report = game.judge().to_dict()
    _check_position(before, report, game.position.to_dict())
    pairs = [{unit.province for unit in pair} for pair in game.variant.pairs]
    for row in report["orders"]:
        marks = [row["result"], *(mark for mark in ("dislodged", "disabled") if row[mark])]
        mutual = row["power"] == "minor" and {row["at"], row.get("origin")} in pairs and "to" not in row
        if marks != ["succeeded"] or not (row["type"] == "hold" or mutual):
            facts.append(f"{row['order']}: {', '.join(marks)}")
    facts += [f"vote {v['power']} {v['order']}: {v['counted']} {v['fate']}" for v in game.votes()]
    facts += [f"kick {k['power']} {k['from']} {k['to']}" for k in report["kicks"]]
    facts += [f"embassy {k['power']} {k['from']} {k['to']}" for k in report["embassy_retreats"]]
    facts += [f"retreats {r['power']} {r['unit']}: {', '.join(r['options'])}" for r in report["retreats"]]
    facts += [f"destroyed {r['power']} {r['unit']}" for r in report["destroyed"]]
    facts += [f"owner {c['center']} {c['power']}" for c in report["captures"]]
    facts += [f"eliminated {power}" for power in report["eliminated"]]
    facts += [f"rebuilt {r['unit']}" for r in report["rebuilt"]]
    for key, value in (report["outcome"] or {}).items():
        facts.append(f"{key} {value if isinstance(value, str) else ' '.join(value)}")
    return [*facts, f"next {game.phase}"]


def _pairs(groups):
    return {(key, item) for key, items in groups.items() for item in items}


def _check_position(before, report, after):
    """The next position is the last one changed just as the report says."""
    units, embassies = _pairs(before["units"]), _pairs(before["embassies"])
    done = [row for row in report["orders"] if row["result"] == "succeeded"]
    gone = [row for row in done if row["type"] == "move" or row["order"].startswith("Disband")]
    gone += [row for row in report["orders"] if row["dislodged"]]
    units -= {(row["power"], row["unit"]) for row in gone}
    embassies -= {(row["power"], row["at"]) for row in gone}
    for row in done:
        if row["type"] in ("move", "retreat") and row["unit"][0] == "E":
            embassies.add((row["power"], row["to"]))
        elif row["type"] in ("move", "retreat", "build"):
            units.add((row["power"], f"{row['unit'][0]} {row.get('to', row['at'])}"))
    units -= {(row["power"], row["unit"]) for row in report["destroyed"]}
    units |= {(row["power"], row["unit"]) for row in report["rebuilt"]}
    for move in report["kicks"]:
        embassies.remove((move["power"], move["from"]))
        embassies.add((move["power"], move["to"]))
    embassies |= {(move["power"], move["to"]) for move in report["embassy_retreats"]}
    owners = {center: power for power, center in _pairs(before["centers"])}
    owners.update({row["center"]: row["power"] for row in report["captures"]})
    assert _pairs(after["units"]) == units
    assert _pairs(after["embassies"]) == {pair for pair in embassies if pair[0] not in report["eliminated"]}
    assert _pairs(after["centers"]) == {(power, center) for center, power in owners.items()}


def check(game, line):
    sit = game.situation
    head, _, tail = line.partition(": ")
    key, *words = head.split()
    if key == "why":
        reasons = [row["why"] for row in game.report().data["orders"] if row["unit"] == " ".join(words)]
        assert any(tail in reason for reason in reasons), f"{line}: {reasons}"
    elif key == "reach":
        unit = sit.units[province_of(words[1])]
        moves = [Move(unit.province, to) for to in sorted(sit.board.steps[words[0]][words[1]])]
        assert ", ".join(m.to for m in moves if vet(sit, unit.power, m) == m) == tail
    elif key == "awaited":
        assert sorted(p for p in game.variant.players if has_choice(sit, p)) == sorted(words)
    else:
        power, *expected = words
        found = {
            "vp": lambda: [sit.vp.get(power, 0)],
            "dp": lambda: [sit.allotment(power)],
            "allowed": lambda: [sit.allowed(power)],
            "favor": lambda: [sit.favor(power, slice_) for slice_ in game.variant.by_slice],
            "sites": lambda: build_sites(sit, power),
        }[key]()
        assert list(map(str, found)) == expected, line


def run(case):
    game, facts = start(case), None
    assert any(kind != "orders" for kind, _ in case.blocks), "the case asserts nothing"
    for kind, lines in case.blocks:
        if kind == "orders":
            assert facts is None, "orders: must be followed by expect:"
            facts = play(game, lines)
        elif kind == "expect":
            assert sorted(play(game, []) if facts is None else facts) == sorted(lines)
            facts = None
        else:
            for line in lines:
                check(game, line)
    assert facts is None, "orders: must be followed by expect:"
