"""One unit's choices, as a sequence that makes an order only when it is asked for."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, overload

from raspad.judge.choices.movement import Backing, Cargo, LoneOrder, MovementChoices, Voyage
from raspad.model.orders import Convoy, Move, Order, Support
from raspad.model.units import Unit


class _Parts(NamedTuple):
    steps: Sequence[LoneOrder]
    voyages: Sequence[Voyage]
    backings: Sequence[Backing]
    cargoes: Sequence[Cargo]


def texts_of(choices: MovementChoices, unit: Unit) -> list[str]:
    """Write the same orders as `UnitChoices` has, in the judge's notation."""
    label = unit.label
    texts = [text for _, text in choices.steps(unit)]
    for to, path in choices.voyages(unit):
        texts.append(" - ".join((label, *path, to)) if path else f"{label} - {to} via convoy")
    texts += [label + words for _, _, words in choices.backings(unit)]
    for army, targets in choices.cargoes(unit):
        start = f"{label} C {army.label} - "
        texts += [start + to for to in targets]
    return texts


def voyage_order(army: Unit, voyage: Voyage) -> Move:
    to, path = voyage
    return Move(army.province, to, path, via_convoy=not path)


class UnitChoices(Sequence[Order]):
    """One unit's legal orders: its hold, then its moves, supports and convoys."""

    def __init__(self, choices: MovementChoices, unit: Unit) -> None:
        self._choices = choices
        self._unit = unit
        self._parts_cache: _Parts | None = None

    @property
    def _parts(self) -> _Parts:
        if self._parts_cache is None:
            choices, unit = self._choices, self._unit
            self._parts_cache = _Parts(
                choices.steps(unit), choices.voyages(unit), choices.backings(unit), choices.cargoes(unit)
            )
        return self._parts_cache

    def __len__(self) -> int:
        steps, voyages, backings, cargoes = self._parts
        return len(steps) + len(voyages) + len(backings) + sum(len(targets) for _, targets in cargoes)

    def __bool__(self) -> bool:
        return True  # it can always hold

    @overload
    def __getitem__(self, index: int) -> Order: ...
    @overload
    def __getitem__(self, index: slice) -> list[Order]: ...
    def __getitem__(self, index: int | slice) -> Order | list[Order]:
        if isinstance(index, int) and index == 0:  # the hold is known without a search for supports and convoys
            return self._choices.steps(self._unit)[0][0]
        numbers = range(len(self))[index]
        return self._order_at(numbers) if isinstance(numbers, int) else list(map(self._order_at, numbers))

    def _order_at(self, number: int) -> Order:
        steps, voyages, backings, cargoes = self._parts
        if number < len(steps):
            return steps[number][0]
        number -= len(steps)
        if number < len(voyages):
            return voyage_order(self._unit, voyages[number])
        number -= len(voyages)
        if number < len(backings):
            helped, to, _ = backings[number]
            return Support(self._unit.province, helped.province, to)
        number -= len(backings)
        for army, targets in cargoes:
            if number < len(targets):
                return Convoy(self._unit.province, army.province, targets[number])
            number -= len(targets)
        raise IndexError(number)

    def __iter__(self) -> Iterator[Order]:
        return map(self._order_at, range(len(self)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[object, ...]:
        return list, (list(self),)

    def __repr__(self) -> str:
        return repr(list(self))
