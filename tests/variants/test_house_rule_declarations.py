"""Each declared house rule reaches the command line, the GM's edits and the new-game form."""

import pytest

from raspad import Game, RaspadError
from raspad.variants import load_variant
from raspad.variants.house_rule_form import house_rule_fields
from raspad.variants.house_rules import HOUSE_RULES

VARIANTS = ("dissolution", "dissolution-1", "classic")
CHANGEABLE = [rule for rule in HOUSE_RULES if rule.table != "setup"]


def offered(variant):
    return {field["name"]: field for field in house_rule_fields(load_variant(variant))}


def test_the_form_offers_only_the_rules_that_fit():
    everywhere = {"victory", "last_year", "strict_disorder"}
    assert offered("classic").keys() & {"overspend", "lean", "convoy_paths"} == set()
    assert offered("classic").keys() >= everywhere | {"rule21"}
    assert offered("dissolution").keys() >= everywhere | {"overspend", "lean"}
    assert offered("dissolution").keys() & {"rule21", "convoy_paths"} == set()
    assert offered("dissolution-1")["convoy_paths"]["choices"] == {"required": "Required"}


@pytest.mark.parametrize("rule", CHANGEABLE, ids=lambda rule: rule.name)
def test_a_value_from_the_form_works_as_a_flag_and_as_an_edit(raspad, rule):
    variant = next(variant for variant in VARIANTS if rule.name in offered(variant))
    field, flag = offered(variant)[rule.name], rule.name.replace("_", "-")
    assert field["label"]
    if field["control"] == "tick":
        value = field["ticked"]
        option, word = (f"--{flag}", "on") if value else (f"--no-{flag}", "off")
    else:
        value = next(iter(field["choices"]), None) or (rule.usual(load_variant(variant)) or 2000) + 1
        option, word = f"--{flag} '{value}'", str(value).replace(" ", "-")
    raspad(f"new flagged.json --variant {variant} {option}")
    raspad(f"new edited.json --variant {variant}")
    raspad(f"edit edited.json rule {flag} {word}")
    for path in ("flagged.json", "edited.json"):
        assert rule.usual(Game.load(path).variant) == value != rule.usual(load_variant(variant))


def test_a_refusal_names_each_rule_at_fault():
    with pytest.raises(RaspadError) as refusal:
        Game.new("classic", rules={"last_year": "never", "victory": 99})
    assert refusal.value.field == "rules.last_year"
    assert refusal.value.field_faults[1][:2] == ("rules.victory", "must be from 1 to 34, the VP on the board")
