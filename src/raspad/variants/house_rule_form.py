"""Describes the house rules that the new-game form offers for a variant."""

from typing import Literal

from typing_extensions import TypedDict

from raspad.model.variant import Variant
from raspad.variants.house_rules import HOUSE_RULES, HouseRule


class HouseRuleField(TypedDict):
    """A field of the new-game form. Left blank or unticked, it keeps the variant's own rule."""

    name: str
    control: Literal["number", "choice", "tick"]
    label: str
    usual: str  # the variant's own value, in words
    choices: dict[str, str]  # a choice's other values, with their words
    ticked: bool  # the value that a tick sends


def house_rule_fields(variant: Variant) -> list[HouseRuleField]:
    """List a field for each rule that this variant lets a GM change. The form asks for the set-up separately."""
    fields = (_field(rule, variant) for rule in HOUSE_RULES if rule.table != "setup")
    return [field for field in fields if field]


def _field(rule: HouseRule, variant: Variant) -> HouseRuleField | None:
    usual, others = rule.usual(variant), rule.alternatives(variant)
    if usual is None or (rule.choices and not others):
        return None
    field = HouseRuleField(
        name=rule.name, control="number", label=rule.label, usual=str(usual or "none"), choices={}, ticked=False
    )
    if rule.kind is int:
        return field
    field["usual"] = rule.choices.get(usual, "As the variant says")
    if rule.kind is bool:
        return {**field, "control": "tick", "label": rule.choices[not usual], "ticked": not usual}
    return {**field, "control": "choice", "choices": {str(value): rule.choices[value] for value in others}}
