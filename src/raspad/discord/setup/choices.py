"""Reads the lists that `/new` takes, and completes them. Settings and house rules come from their declarations."""

import re
from collections.abc import Iterable, Iterator, Mapping

from raspad import Game, RaspadError
from raspad.discord.typed_settings import MINUTES_IN_AN_HOUR, SETTINGS, TICKS, read_setting
from raspad.hosting import Host, Settings, offer_variants
from raspad.variants import load_variant
from raspad.variants.house_rules import HOUSE_RULES, read_house_rule

# By the name that a GM types, which says that lengths of time are in hours.
FIELDS = {name.replace("_minutes", "_hours"): field for name, field in SETTINGS.items()}
RULES = {rule.name: rule for rule in HOUSE_RULES if rule.help}


def items_of(text: str) -> list[str]:
    return [item.strip() for item in re.split(r"[,;\n]", text) if item.strip()]


def _pairs(text: str, known: Iterable[str], kind: str) -> dict[str, str]:
    """Read a list such as `victory=25, lean=mirrored`."""
    pairs: dict[str, str] = {}
    for item in items_of(text):
        name, _, value = (part.strip() for part in item.partition("="))
        name = re.sub(r"[ -]+", "_", name.lower())
        if not value or "=" in value:
            raise RaspadError(f"write each {kind} as NAME=VALUE, with commas between them; {item!r} is not")
        if name not in known:
            raise RaspadError(f"there is no {kind} {name!r}; there are {', '.join(known)}")
        if pairs.setdefault(name, value) != value:
            raise RaspadError(f"{name} is given two values")
    return pairs


def read_game(host: Host, variant: str, rules: str, favor: str) -> Game:
    source = host.variant_source(variant.strip() or offer_variants(host).default)
    try:
        load_variant(source)
    except RaspadError:  # its words would show the computer's folders
        raise RaspadError("that variant has faults, which whoever runs the bot can see on its front page") from None
    house = dict(read_house_rule(name, word.lower()) for name, word in _pairs(rules, RULES, "house rule").items())
    return Game.new(source, rules=house, favor=favor.strip().lower().replace(";", "\n"))


def read_settings(text: str, options: Mapping[str, object]) -> Settings:
    """Make the settings from their list, and from the `options` of their own, which are None if not given."""
    typed = _pairs(text, FIELDS, "setting")
    for name, value in options.items():
        if value is not None and typed.setdefault(name, _word(value)) != _word(value):
            raise RaspadError(f"{name} is given two values")
    values = {
        FIELDS[name].name: read_setting(FIELDS[name].name, word, typed.get("zone")) for name, word in typed.items()
    }
    settings = Settings.model_validate(values)
    if settings.time_zone != values.get("zone", settings.time_zone):
        raise RaspadError("the schedule and `zone` name different time zones")
    for name in typed:
        if name != "zone":
            _require_effect(settings, name)
    return settings


def _require_effect(settings: Settings, name: str) -> None:
    """Refuse a setting that the form on the web would hide, such as the hours for moves beside a schedule."""
    cases = FIELDS[name].when
    if not any(all(bool(getattr(settings, other)) == on for other, on in case.items()) for case in cases):
        needs = [f"{other.replace('_minutes', '_hours')} is {_word(not on)}" for other, on in cases[0].items()]
        raise RaspadError(f"{name} would have no effect while {' and '.join(needs)}")


def _word(value: object) -> str:
    return TICKS[not value] if isinstance(value, bool) else str(value)


def setting_examples() -> Iterator[str]:
    """Give `name=value` for each value of each setting. A number is shown at its default."""
    for name, field in FIELDS.items():
        default = Settings.model_fields[field.name].default
        if field.control == "hours":
            default = f"{default / MINUTES_IN_AN_HOUR:g}"
        values = TICKS if field.control == "tick" else field.choices or [default or ""]
        yield from (f"{name}={value}" for value in values)


def rule_examples() -> Iterator[str]:
    """Give `name=value` for each value of each house rule. A number is left for the GM to type."""
    for name, rule in RULES.items():
        yield from (f"{name}={_word(value)}" for value in rule.choices or [""])


def with_last_item_completed(typed: str, candidates: Iterable[str]) -> list[str]:
    """Offer the typed list again, with each candidate that fits its last item."""
    *earlier, last = (item.strip() for item in typed.split(","))
    fitting = [each for each in candidates if last.lower() in each.lower() and each not in earlier]
    return [", ".join([*earlier, each]) for each in fitting]
