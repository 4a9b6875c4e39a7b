"""Reads the lists that `/new` takes, and completes them. Settings and house rules come from their declarations."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pydantic import ValidationError

from raspad import Game, RaspadError
from raspad.hosting import Host, Settings, settings_form
from raspad.variants import load_variant
from raspad.variants.house_rules import HOUSE_RULES, read_house_rule

MINUTES_IN_AN_HOUR = 60
_FORM = settings_form()
# By the name that a GM types. Lengths of time are typed in hours, as on the web. A schedule has options of its own.
SETTINGS = {field.name.replace("_minutes", "_hours"): field for field in _FORM.fields if field.control != "schedule"}
RULES = {rule.name: rule for rule in HOUSE_RULES if rule.help}
_TYPED_NAMES = {field.name: name for name, field in SETTINGS.items()}
_SWITCH = ("on", "off")
_DAYS = ("Mondays", "Tuesdays", "Wednesdays", "Thursdays", "Fridays", "Saturdays", "Sundays")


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
    source = host.variant_source(variant.strip())
    try:
        load_variant(source)
    except RaspadError:  # its words would show the computer's folders
        raise RaspadError("that variant has faults, which whoever runs the bot can see on its front page") from None
    house = dict(read_house_rule(name, word.lower()) for name, word in _pairs(rules, RULES, "house rule").items())
    return Game.new(source, rules=house, favor=favor.strip().lower().replace(";", "\n"))


def read_settings(text: str, options: Mapping[str, Any], time: str | None, days: str | None) -> Settings:
    """Make the settings from their list, and from the `options` of their own, which are None if not given."""
    typed: dict[str, Any] = _pairs(text, SETTINGS, "setting")
    for name, value in options.items():
        if value is not None and typed.setdefault(name, value) != value:
            raise RaspadError(f"{name} is given two values")
    values = {SETTINGS[name].name: _stored_value(name, value) for name, value in typed.items()}
    if time or days:
        if not time or "zone" not in values:
            raise RaspadError("a set time needs both `time` and `zone`, such as 19:00 and Europe/Warsaw")
        values["schedule"] = {"time": time, "zone": values.pop("zone")}
        if days:
            values["schedule"]["days"] = _read_days(days)
    try:
        settings = Settings.model_validate(values)
    except ValidationError as error:
        raise RaspadError("; ".join(map(_fault_in_words, error.errors()))) from None
    _require_effect(settings, values)
    return settings


def _read_days(text: str) -> list[str]:
    """Read days such as `Mon Thu` or `Monday and Thursday`. Any other word is passed on, for `Settings` to refuse."""
    words = [word.title() for word in re.findall(r"[^\s,;]+", text) if word.lower() != "and"]
    return [word[:3] if any(day.startswith(word) for day in _DAYS) else word for word in words]


def _stored_value(name: str, value: Any) -> Any:
    control = SETTINGS[name].control
    if control != "hours":
        return value.lower() if control == "choice" else value
    try:
        return float(value) * MINUTES_IN_AN_HOUR
    except ValueError:
        raise RaspadError(f"{name} takes a number of hours, such as 12 or 0.5") from None


def _fault_in_words(fault: Mapping[str, Any]) -> str:
    field = next(part for part in reversed(fault["loc"]) if isinstance(part, str))
    name, limits = _TYPED_NAMES.get(field, field), fault.get("ctx", {})
    for limit, words in (("ge", "at least"), ("le", "at most")):
        if name != field and limit in limits:  # Pydantic's words would give it in minutes
            return f"{name} must be {words} {limits[limit] / MINUTES_IN_AN_HOUR:g}"
    return f"{name}: {limits.get('error', fault['msg'])}"


def _require_effect(settings: Settings, given: Iterable[str]) -> None:
    """Refuse a setting that the form on the web would hide, such as the hours for moves beside a set time."""
    for name, field in SETTINGS.items():
        applies = any(all(bool(getattr(settings, other)) == on for other, on in case.items()) for case in field.when)
        if field.name in given and not applies:
            needs = [f"{_TYPED_NAMES.get(other, 'a set time')} {_word(on)}" for other, on in field.when[0].items()]
            raise RaspadError(f"{name} would have no effect, since it needs {' and '.join(needs)}")


def _word(value: object) -> str:
    return _SWITCH[not value] if isinstance(value, bool) else str(value)


def setting_examples() -> Iterator[str]:
    """Give `name=value` for each value of each setting. A number is shown at its default."""
    for name, field in SETTINGS.items():
        default = getattr(_FORM.defaults, field.name)
        if field.control == "hours":
            default = f"{default / MINUTES_IN_AN_HOUR:g}"
        values = _SWITCH if field.control == "tick" else field.choices or [default]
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
