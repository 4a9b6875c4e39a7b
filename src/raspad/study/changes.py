"""Names what differs between the two sides of a comparison, in words and as places to mark on a map."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from raspad.model.board import Border, Passage
from raspad.model.position import Position
from raspad.model.rules import FavorStart
from raspad.model.variant import Power, Role, Variant
from raspad.model.words import listed

Key = TypeVar("Key")
Value = TypeVar("Value")

# A power's looks, and what the starting position and its homes already tell.
_NOT_COMPARED = {"id", "name", "called", "aliases", "color", "homes", "units", "owns", "embassies"}
_CROSSED_BY = {Passage.ARMY: "armies", Passage.FLEET: "fleets", Passage.BOTH: "armies and fleets"}
_HISTORY = {
    "dislodged": "the dislodged units",
    "built": "the centres that have been built in",
    "kicked": "this year's kicks",
    "retaliated": "this year's retaliations",
    "silenced": "the silenced exiles",
}


class Start(NamedTuple):
    """What one side's games start from."""

    variant: Variant
    position: Position


class Change(NamedTuple):
    """One thing in which side B differs from side A."""

    kind: str  # province, center, vp, home, owner, unit, border, power, rule, start or favor
    text: str
    provinces: tuple[str, ...] = ()  # a border has its two ends; some may be on only one side's board
    only_in: str = ""  # "a" if it was removed, "b" if it was added, and "" if it was altered
    clause: str = ""  # the same words, to go inside a sentence about B


def changes_between(a: Start, b: Start) -> tuple[Change, ...]:
    """List what differs in play. Names, colours and pictures change no game, and are left out."""
    return tuple(_Comparer(a, b).changes())


def headings(starts: Sequence[Start], changes: Sequence[Change]) -> list[str]:
    """Give each side a heading. Two sides with one name are told apart by what differs."""
    names = [start.variant.name for start in starts]
    if len(names) == 1:
        return names
    if names[0] != names[1]:
        return [f"A: {names[0]}", f"B: {names[1]}"]
    if not changes:
        return [f"A: {names[0]}", f"B: {names[1]} again"]
    clauses = [change.clause for change in changes]
    if len(clauses) > 2:
        return [f"A: {names[0]}", f"B: {names[1]}, where {clauses[0]}, with {len(clauses) - 1} more changes"]
    return [f"A: {names[0]}", f"B: {names[1]}, where {', and '.join(clauses)}"]


def _centre_in_words(vp: int) -> str:
    if not vp:
        return "no centre"
    return f"a centre worth {vp} VP" if vp > 1 else "a centre"


class _Comparer:
    def __init__(self, a: Start, b: Start) -> None:
        self.a, self.b = a, b
        self.provinces = {**a.variant.board.provinces, **b.variant.board.provinces}
        self.powers = {**a.variant.powers, **b.variant.powers}

    def changes(self) -> Iterator[Change]:
        yield from self._provinces()
        yield from self._powers()
        yield from self._borders()
        yield from self._rules()
        yield from self._centers_and_units()
        yield from self._rest_of_start()

    def _provinces(self) -> Iterator[Change]:
        for at, old, new in _differing(self.a.variant.board.provinces, self.b.variant.board.provinces):
            name = self._place(at)
            if old is None or new is None:
                yield _change("province", f"{name} is {'a new' if new else 'no'} province", at, only=(old, new))
            old_vp, new_vp = old.vp if old else 0, new.vp if new else 0
            if new and bool(old_vp) != bool(new_vp):
                yield _change("center", f"{name} is {_centre_in_words(new_vp)}", at, only=(old_vp, new_vp))
            elif new and old_vp != new_vp:
                yield _change("vp", f"{name} is worth {new_vp} VP, not {old_vp}", at)
            if old and new:
                for key, was, now in _differing(old._asdict(), new._asdict()):
                    if key not in ("name", "aliases", "vp"):
                        yield _change("province", f"{name} has {_setting(key, was, now)}", at)

    def _powers(self) -> Iterator[Change]:
        for power, old, new in _differing(self.a.variant.powers, self.b.variant.powers):
            name = self._power(power)
            if old is None or new is None:
                yield _change("power", f"{name} is {'a new' if new else 'no'} power", only=(old, new))
            else:
                yield from self._one_power(name, old, new)

    def _one_power(self, name: str, old: Power, new: Power) -> Iterator[Change]:
        for at, was, now in _differing(dict.fromkeys(old.homes, True), dict.fromkeys(new.homes, True)):
            clause = f"{self._place(at)} is {'a' if now else 'no'} home centre of {name}"
            yield _change("home", clause, at, only=(was, now))
        for key, before, after in _differing(old._asdict(), new._asdict()):
            is_only_colour = key == "territory" and new.role != Role.NUCLEAR
            if key in _NOT_COMPARED or is_only_colour or _word(before) == _word(after):
                continue
            places = sorted({*(before or ())} ^ {*(after or ())}) if key in ("territory", "barred") else []
            yield _change("power", f"{name} has {_setting(key, before, after)}", *places)

    def _borders(self) -> Iterator[Change]:
        def borders(start: Start) -> dict[tuple[str, ...], tuple[Passage, bool]]:
            return {tuple(sorted(line.places)): (line.by, line.crossing) for line in start.variant.board.borders}

        def kind(by: Passage, is_crossing: bool) -> str:
            return f"a {'crossing' if is_crossing else 'border'} for {_CROSSED_BY[by]}"

        for (one, other), old, new in _differing(borders(self.a), borders(self.b)):
            has = kind(*new) if new else f"no longer {kind(*old)}" if old else ""
            instead = f", not {kind(*old)}" if old and new else ""
            clause = f"there is {has} between {self._place(one)} and {self._place(other)}{instead}"
            yield _change("border", clause, *sorted(Border(one, other, Passage.BOTH).ends), only=(old, new))

    def _rules(self) -> Iterator[Change]:
        old, new = _rule_tables(self.a.variant), _rule_tables(self.b.variant)
        for table, was, now in _differing(old, new):
            if was is None or now is None:
                yield _change("rule", f"there is {'a' if now else 'no'} [{table}] table", only=(was, now))
                continue
            prefix = "" if table == "rules" else f"{table}."
            for key, before, after in _differing(was, now):
                yield _change("rule", f"{prefix}{key} is {_word(after)}, not {_word(before)}")

    def _centers_and_units(self) -> Iterator[Change]:
        a, b = self.a.position, self.b.position
        for at, old, new in _differing(a.centers, b.centers):
            if at in self.b.variant.board.vp:
                starts = f"starts as {self._power(new)}'s" if new else "starts unowned"
                instead = f", not {'' if new else 'as '}{self._power(old)}'s" if old else ""
                yield _change("owner", f"{self._place(at)} {starts}{instead}", at, only=(old, new))

        def units(position: Position) -> dict[str, str]:
            return {
                at: f"{self._power(unit.power)}'s {unit.kind.noun} in {self._place(unit.location)}"
                for at, unit in position.units.items()
            }

        for at, old, new in _differing(units(a), units(b)):
            clause = f"{new} replaces {old}" if old and new else f"{new or old} is {'added' if new else 'removed'}"
            yield _change("unit", clause, at, only=(old, new))

    def _rest_of_start(self) -> Iterator[Change]:
        a, b = self.a.position, self.b.position
        if a.phase != b.phase:
            old_title, new_title = self.a.variant.title(a.phase), self.b.variant.title(b.phase)
            yield _change("start", f"play starts in {new_title}, not {old_title}")
        is_drawn = FavorStart.RANDOM in (self.a.variant.favor.start, self.b.variant.favor.start)
        for power in (power for power in a.embassies if power in b.embassies):
            for slice_, old, new in _differing(a.embassies[power], b.embassies[power]):
                if old and new and old.favor != new.favor:
                    clause = f"{self._power(power)} starts with Favor {new.favor} in slice {slice_}, not {old.favor}"
                    yield _change("favor", clause)
                elif old and new and not is_drawn:  # a hex that is drawn afresh for each game is no change
                    yield _change("favor", f"{self._power(power)}'s embassy starts on {new}, not {old}")
        for field, words in _HISTORY.items():
            if getattr(a, field) != getattr(b, field):
                yield _change("start", f"{words} differ at the start")

    def _place(self, location: str) -> str:
        province, _, coast = location.partition("/")
        return self.provinces[province].name + (f" ({coast})" if coast else "")

    def _power(self, power: str) -> str:
        return self.powers[power].name if power in self.powers else self.a.variant.power(power).name


def _rule_tables(variant: Variant) -> dict[str, dict[str, Any]]:
    tables = {"rules": variant.rules._asdict(), "setup": variant.setup._asdict()}
    del tables["setup"]["toss"]  # each game has its own
    if variant.dp:
        tables["dp"] = variant.dp._asdict()
    if variant.favor_map:
        layout = {"slices": " ".join(variant.favor_map.slices), "lean": variant.favor_map.lean}
        tables["favor"] = layout | variant.favor._asdict()
    return tables


def _differing(a: Mapping[Key, Value], b: Mapping[Key, Value]) -> Iterator[tuple[Key, Value | None, Value | None]]:
    """Yield each key whose values differ, with both values. A missing one is None."""
    return ((key, a.get(key), b.get(key)) for key in {**a, **b} if a.get(key) != b.get(key))


def _change(kind: str, clause: str, *provinces: str, only: tuple[object, object] = (True, True)) -> Change:
    """Make a change. `only` is what each side has, and so tells whether just one of them has it."""
    only_in = "" if all(only) else "a" if only[0] else "b"
    return Change(kind, f"In B, {clause}.", provinces, only_in, clause)


def _setting(key: str, old: object, new: object) -> str:
    return f"{key} = {_word(new)}, not {_word(old)}"


def _word(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, Mapping):
        return _word([f"{key} {_word(item)}" for key, item in value.items()])
    if isinstance(value, tuple | list | set | frozenset):
        items = ["+".join(map(str, item)) if isinstance(item, tuple) else str(item) for item in value]
        return listed(sorted(items)) or "none"
    return "none" if value in (None, "") else str(value)
