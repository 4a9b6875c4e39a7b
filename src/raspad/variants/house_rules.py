"""Declares each house rule, and applies a GM's choices to a variant.

A rule's checks, its flag on `raspad new`, its `rule` edit and its field on the new-game form all follow from its entry
in `HOUSE_RULES`.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from msgspec import UNSET, UnsetType, defstruct
from msgspec.structs import asdict

from raspad.model.errors import FieldFault, RaspadError
from raspad.model.favor_map import FavorMap, Lean
from raspad.model.frozen import freeze
from raspad.model.rules import ConvoyPaths, Overspend, Paradox
from raspad.model.variant import Setup, Variant
from raspad.variants.faults import Faults
from raspad.variants.fitting import fit
from raspad.variants.shapes import Count, SetupShape, Shape

_SWITCHES = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}
_OPTIONAL_TABLES = {"dp": "Diplomacy Points", "favor_map": "Favor Map"}


@dataclass(frozen=True)
class HouseRule:
    """A choice that a GM may make for one game. It replaces the value of the same name in one of a Variant's tables."""

    name: str
    kind: type  # int, bool or a StrEnum
    help: str = ""  # for its flag; a rule with no help has no flag
    label: str = ""  # on the form, for a number or a StrEnum
    choices: Mapping[Any, str] = field(default_factory=dict)  # each allowed value, with its words on the form
    table: Literal["rules", "dp", "favor_map", "setup"] = "rules"  # the `setup` cannot change once a game has begun
    check: Callable[[Variant, Any], str | None] = lambda _variant, _value: None  # says why a value does not fit
    checks_usual: bool = False  # whether the variant's own value must pass `check` too

    def usual(self, variant: Variant) -> Any:
        """Return the variant's own value, or None if it has no such rule."""
        return getattr(getattr(variant, self.table), self.name, None)

    def fault(self, variant: Variant, value: Any) -> str | None:
        """Say why this variant cannot take this value. Returns None if it can."""
        if getattr(variant, self.table) is None:
            return f"{variant.name} has no {_OPTIONAL_TABLES[self.table]}"
        return self.check(variant, value)

    def alternatives(self, variant: Variant) -> list[Any]:
        """List the choices that this variant can take instead of its own."""
        return [value for value in self.choices if value != self.usual(variant) and not self.fault(variant, value)]


def _check_toss(variant: Variant, side: int) -> str | None:
    return "must be the number of a side, counting from 0" if side and side >= len(variant.setup.sides) else None


def _check_victory(variant: Variant, victory: int) -> str | None:
    total_vp = sum(variant.board.vp.values())
    return None if 1 <= victory <= total_vp else f"must be from 1 to {total_vp}, the VP on the board"


def _check_last_year(variant: Variant, year: int) -> str | None:
    first = variant.rules.start_year
    return f"must be {first}, the first year, or later" if year < first else None


def _check_convoy_paths(variant: Variant, paths: ConvoyPaths) -> str | None:
    usual = variant.rules.convoy_paths
    if usual == ConvoyPaths.INFERRED:
        return f"{variant.name} has no written convoy paths: any chain of convoying fleets carries an army"
    if usual == ConvoyPaths.REQUIRED and paths != usual:
        return f"{variant.name} requires a path for every convoy, and a house rule cannot loosen that"
    return None


def _check_rule21(variant: Variant, is_on: bool) -> str | None:
    if is_on and variant.rules.paradox != Paradox.ALL_AT_ONCE:
        return "this variant sends every paradox to the Szykman rule (§3.11.2)"
    return None


# In the order of the form and of `raspad new --help`.
HOUSE_RULES = (
    HouseRule("players", int, "Classic: the set-up for two to six players.", table="setup"),
    HouseRule("toss", int, table="setup", check=_check_toss),  # the side that the joiner joins
    HouseRule(
        "victory", int, "House rule: the VP or centres that win.", "To win", check=_check_victory, checks_usual=True
    ),
    HouseRule("last_year", int, "House rule: after this year the leader wins.", "Last year", check=_check_last_year),
    HouseRule(
        "overspend",
        Overspend,
        "House rule: the cost of too many DP.",
        "Too many DP",
        choices={Overspend.CLIP: "Lose the excess", Overspend.FORFEIT: "Lose them all"},
        table="dp",
    ),
    HouseRule(
        "convoy_paths",
        ConvoyPaths,
        "House rule: whether a convoy must name its path.",
        "Convoy paths",
        choices={ConvoyPaths.OPTIONAL: "Optional", ConvoyPaths.REQUIRED: "Required"},
        check=_check_convoy_paths,
    ),
    HouseRule(
        "lean",
        Lean,
        "House rule: the Favor Map's diagonals.",
        "Favor Map's lean",
        choices={Lean.DEFAULT: "Usual", Lean.MIRRORED: "Mirrored"},
        table="favor_map",
    ),
    HouseRule(
        "strict_disorder",
        bool,
        "A power with no orders in cannot retreat, as printed; by house rule, it can.",
        choices={
            True: "A power with no orders in cannot retreat",
            False: "A power with no orders in may still retreat",
        },
    ),
    HouseRule(
        "rule21",
        bool,
        "Classic: Rule 21 comes before Szykman, as printed; by house rule, Szykman alone.",
        choices={True: "Use Rule 21 before the Szykman rule", False: "Use the Szykman rule alone, without Rule 21"},
        check=_check_rule21,
        checks_usual=True,
    ),
)


def _annotation(rule: HouseRule) -> Any:
    if rule.kind is int:
        return Count
    return bool if rule.kind is bool else Literal[tuple(map(str, rule.choices))]


_SHAPE = defstruct(
    "HouseRulesShape", [(rule.name, _annotation(rule) | UnsetType, UNSET) for rule in HOUSE_RULES], bases=(Shape,)
)


def read_house_rule(name: str, word: str) -> tuple[str, bool | int | str]:
    """Read a rule as a person types it, such as `strict-disorder` and `off`. Returns its key and value.

    An unknown name or value is passed on, for `with_house_rules` to refuse.
    """
    value = int(word) if word.isdecimal() else _SWITCHES.get(word, word)
    for rule in HOUSE_RULES:
        if _unspaced(rule.name) == _unspaced(name):
            choices = {_unspaced(choice): str(choice) for choice in rule.choices if isinstance(choice, str)}
            return rule.name, choices.get(_unspaced(word), value)
    return re.sub(r"[ -]+", "_", name), value


def _unspaced(words: str) -> str:
    return re.sub(r"[ _-]", "", words)


def with_house_rules(variant: Variant, setups: Mapping[str, SetupShape], given: Mapping[str, Any]) -> Variant:
    """Apply the given house rules. `setups` are the variant's arrangements for fewer players, by their number."""
    faults = Faults("house rules")
    chosen = {name: value for name, value in asdict(fit(given, _SHAPE, faults)).items() if value is not UNSET}
    usual = changed = _with_setup(variant, setups, chosen.pop("players", len(variant.players)))
    for rule in HOUSE_RULES:
        if rule.name not in chosen and not rule.checks_usual:
            continue
        value = rule.kind(chosen.get(rule.name, rule.usual(usual)))
        if fault := rule.fault(usual, value):
            faults.at(rule.name).add(fault)
        else:
            changed = _with_value(changed, rule, value)
    if faults.messages:
        by_field = [FieldFault(f"rules.{name}", reason) for _, name, reason in faults.reasons]
        raise RaspadError("\n".join(faults.messages)).with_faults(*by_field)
    return replace(changed, house=freeze(dict(given)))


def _with_setup(variant: Variant, setups: Mapping[str, SetupShape], players: int) -> Variant:
    """Arrange the variant for this number of players."""
    if players != len(variant.players) and str(players) not in setups:
        counts = sorted({len(variant.players), *map(int, setups)})
        reason = f"{variant.name} has no set-up for {players} players; it has {', '.join(map(str, counts))}"
        raise RaspadError(reason).with_faults(FieldFault("rules.players", reason))
    setup, rules = setups.get(str(players), SetupShape()), variant.rules
    return replace(
        variant,
        setup=Setup(
            sides=setup.sides, unplayed=setup.unplayed, joiner=setup.joiner, shared_victory=setup.shared_victory
        ),
        rules=rules._replace(start_year=setup.start_year or rules.start_year, victory=setup.victory or rules.victory),
    )


def _with_value(variant: Variant, rule: HouseRule, value: Any) -> Variant:
    table = getattr(variant, rule.table)
    if isinstance(table, FavorMap):  # its paths are worked out from its lean
        return replace(variant, favor_map=FavorMap.of(table.slices, value))
    return replace(variant, **{rule.table: table._replace(**{rule.name: value})})
