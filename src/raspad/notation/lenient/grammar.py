"""The grammar of one order. It knows names, but nothing of the position."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from raspad.notation import vocabulary as v
from raspad.notation.lexicon import EXACT, NEAR, Lexicon

LONGEST_PATH = 24
PERIMETER = "0z"  # of whichever slice the order is in
OWN = "*"  # after a slice's letter: wherever the writer's embassy stands in it


class Place(NamedTuple):
    """A typed name, and what it may mean on the board and on the Favor Map."""

    provinces: tuple[str, ...]
    space: str | None
    looseness: int
    start: int
    end: int
    coast: str = ""


class Unit(NamedTuple):
    place: Place
    kind: str = ""
    owner: str | None = None


class Draft(NamedTuple):
    """`places` is a move's path and destination, or where the `other` unit is going."""

    verb: str  # hold, move, support, convoy, retreat, disband, build, waive, stand by, or none
    end: int
    unit: Unit | None = None
    other: Unit | None = None
    places: tuple[Place, ...] = ()
    via_convoy: bool = False
    times: int = 1

    @property
    def names(self) -> list[Place]:
        return [*(unit.place for unit in (self.unit, self.other) if unit), *self.places]


class Grammar:
    """Each method takes a token's index and gives what can start there. `stuck` is the farthest failure."""

    def __init__(self, names: Lexicon, keys: Sequence[str]) -> None:
        self.names, self.keys = names, keys
        self.stuck = 0
        self.wanted = ""

    def key(self, at: int) -> str:
        return self.keys[at] if at < len(self.keys) else ""

    def skip(self, at: int, *choices: str | frozenset[str]) -> int:
        """Pass over one word from each choice that comes, in this order."""
        for words in choices:
            at += self.key(at) in (words.split() if isinstance(words, str) else words)
        return at

    def fail(self, at: int, wanted: str) -> None:
        if at > self.stuck or not self.wanted:
            self.stuck, self.wanted = at, wanted

    def drafts(self, at: int) -> list[Draft]:
        self.stuck, self.wanted = at, ""
        if self.key(at) in ("please", "i", "ill", "we"):
            at = self.skip(at + 1, "will want", "to")
        found = [*self._without_unit(at), *self._verb_first(at)]
        for unit in self.units(at):
            found += self._actions(unit, unit.place.end)
        return [*found, *self._by_slice(at)] if self.names.slices else found

    def place(self, at: int) -> Place | None:
        if self.key(at) == "the" and self.key(at + 1) not in v.VERBS and (after := self.place(at + 1)):
            return after
        if self.key(at) in v.COMPASS_WORDS and self.key(at + 1) == "coast":
            after = self._name(self.skip(at + 2, "of"))
            return after and after._replace(coast=v.COMPASS_WORDS[self.key(at)])
        place = self._name(at)
        if place is None:
            self.fail(at, "place")
            return None
        coast, end = self._coast(place)
        return place._replace(coast=coast, end=end) if coast else place

    def _name(self, at: int) -> Place | None:
        if self.key(at) == "perimeter":
            return Place((), PERIMETER, EXACT, at, at + 1)
        space, match = self.names.space(self.key(at)), self.names.province(self.keys, at)
        if match and not (space and match.looseness == NEAR):
            return Place(match.options, space if match.end == at + 1 else None, match.looseness, at, match.end)
        return Place((), space, EXACT, at, at + 1) if space else None

    def _coast(self, place: Place) -> tuple[str, int]:
        mark = self.key(place.end)
        at = place.end + (mark in ("/", "(", "-", ".", ","))
        word = self.key(at)
        split = any(self.names.board.provinces[p].coasts for p in place.provinces)
        if word in v.COMPASS.values() and (split or mark != "-"):
            coast, end = word, at + 1
        elif word in v.COMPASS_WORDS and self.key(at + 2) == "of":
            return "", place.end
        elif word in v.COMPASS_WORDS and (self.key(at + 1) == "coast" or (split and mark not in "-,")):
            coast, end = v.COMPASS_WORDS[word], self.skip(at + 1, "coast")
        elif word in v.COMPASS and (self.keys[at + 1 : at + 3] == [".", "c"] or self.key(at + 1) == "coast"):
            coast, end = v.COMPASS[word], self.skip(at + 1, ".", "c coast", ".")
        elif word in v.COMPASS and split and mark in ("/", "("):
            coast, end = v.COMPASS[word], at + 1
        else:
            return "", place.end
        return coast, self.skip(end, ")") if mark == "(" else end

    def units(self, at: int) -> Iterator[Unit]:
        """`War`, `A War`, `A(War)`, `the Polish army in Warsaw`, `IR U0z`."""
        starts: list[tuple[int, str | None]] = [(at, None)]
        article = self.key(at) == "a" and len(self.key(at + 1)) > 1 and self.key(at + 1) in ("new", *v.KINDS)
        here = self.skip(at + article, v.ARTICLES, v.ARTICLES)
        if here > at:
            starts.append((here, None))
        if power := self.names.power(self.keys, here):
            starts.append((power[1], power[0]))
        elif self.key(here + 1) in v.KINDS and self.names.is_nationality(self.key(here)):
            starts.append((here + 1, None))
        for start, owner in starts:
            kind = v.KINDS.get(self.key(start), "")
            if kind:
                inner = self.skip(start + 1, ".", "in at on from", "(")
                named = self.names.power(self.keys, inner)
                if named and (place := self.place(named[1])):  # `E IR U0z`
                    yield Unit(place, kind, named[0])
                if place := self.place(inner):
                    end = self.skip(place.end, ")") if self.key(inner - 1) == "(" else place.end
                    yield Unit(place._replace(end=end), kind, owner)
            if place := self.place(self.skip(start, "in at") if start > at else start):
                yield Unit(place, "", owner)

    def _by_slice(self, start: int) -> Iterator[Draft]:
        """An embassy without its hex: `NATO embassy holds`, `the embassy in NATO to N2n`, `Embassy to N2n`."""
        at = self.skip(start, "move", v.ARTICLES, v.ARTICLES)
        host = self.names.power(self.keys, at)
        end = (host[1] if host else at) + 1
        if v.KINDS.get(self.key(end - 1)) != "E":
            return
        if not host and (host := self.names.power(self.keys, self.skip(end, "in at with to"))):
            end = host[1]
        slice_ = self.names.slices.get(host[0], "") if host else ""
        if not slice_ and (host or self.key(end) not in v.MOVE | v.TO):
            return
        embassy = Unit(Place((), slice_ + OWN, EXACT, at, end), "E")
        for draft in self._actions(embassy, end):
            if slice_ and draft.verb in ("hold", "support"):
                yield draft
            elif draft.verb == "move" and len(draft.places) == 1 and (to := draft.places[0].space):
                if slice_:
                    yield draft
                elif to != PERIMETER:
                    yield draft._replace(unit=Unit(embassy.place._replace(space=to[0] + OWN), "E"))

    def _without_unit(self, at: int) -> Iterator[Draft]:
        word = self.key(at)
        if word in v.WAIVE:
            count = v.NUMBERS.get(self.key(at + 1), self.key(at + 1))
            counted = count in tuple("123456789")
            end = self.skip(at + 1 + counted, "a my the", "build builds")
            yield Draft("waive", end, times=int(count) if counted else 1)
        elif word in v.BUILD and self.key(at + 1) in v.WAIVE:
            yield Draft("waive", at + 2)
        elif word in ("all", "everything", "everyone", "others", "rest"):
            end = self.skip(at + 1, "my", "other others else", "units embassies")
            if self.key(end) in v.HOLD:
                yield Draft("stand by", end + 1)
        elif word in v.HOLD and self.key(at + 1) in ("all", "everything"):
            yield Draft("stand by", self.skip(at + 2, "units"))
        elif word == "no" and self.key(at + 1) in ("orders", "builds", "moves") and at + 2 >= len(self.keys) - 1:
            yield Draft("stand by", at + 2)
        elif word in ("disband", "disbands") and at + 1 >= len(self.keys) - (self.keys[-1] in ".!"):
            yield Draft("disband", at + 1)
        elif word in v.RETREAT and self.key(at + 1) in v.TO and (place := self.place(at + 2)):
            yield Draft("retreat", place.end, places=(place,))

    def _verb_first(self, at: int) -> Iterator[Draft]:
        word = self.key(at)
        if word == "-" or word not in v.BUILD | v.DISBAND | v.HOLD | v.MOVE | v.RETREAT:
            return
        if word in v.MOVE:
            yield from (Draft("move", u.place.end, u, places=(to,)) for u, to in self._backwards(at + 1))
        for unit in self.units(self.skip(at + 1, ":", "in at from")):
            end = unit.place.end
            if word in v.BUILD and self.key(end) == "(" and self.key(end + 1) in v.KINDS:  # `Build Gda (fleet)`
                unit, end = unit._replace(kind=v.KINDS[self.key(end + 1)]), self.skip(end + 2, ")")
            if word in v.BUILD | v.DISBAND | v.HOLD:
                yield Draft("build" if word in v.BUILD else "hold" if word in v.HOLD else "disband", end, unit)
            else:
                yield from (d for d in self._actions(unit, end) if d.verb in ("move", "retreat"))

    def _actions(self, unit: Unit, start: int) -> Iterator[Draft]:
        at = self.skip(start, "will shall is : ,")
        if self.key(at) in v.TO and self.key(at + 1) in v.VERBS - {"-"} and self.key(at + 1) not in self.names.exact:
            at += 1  # `A War-Holds`, `A War to hold`
        word = self.key(at)
        if word in v.HOLD:
            yield Draft("hold", self.skip(at + 1, "position put still"), unit)
        elif word in v.DISBAND or (word in v.RETREAT and self.key(at + 1) in ("otb", "off")):
            yield Draft("disband", self.skip(at + 1, "otb off", "the", "board"), unit)
        elif word in v.BUILD:
            yield Draft("build", at + 1, unit)
        elif word in v.RETREAT:
            if place := self.place(self.skip(at + 1, v.TO)):
                yield Draft("retreat", place.end, unit, places=(place,))
        elif word in v.SUPPORT | v.CONVOY:
            yield from self._help(unit, "support" if word in v.SUPPORT else "convoy", at + 1)
        else:
            self.fail(at, "verb")
        if journey := self._journey(at if self.key(at - 1) != "," else start):
            yield Draft("move", journey[2], unit, places=journey[0], via_convoy=journey[1])
        if unit.kind:
            yield Draft("none", start, unit)

    def _help(self, unit: Unit, verb: str, at: int) -> Iterator[Draft]:
        at = self.skip(at, ". :")
        holding = self.key(at - 1) == "sh" or self.key(self.skip(at, "-")) in v.HOLD
        if holding or self.key(self.skip(at, "-", "the an")) in ("move", "m", "attack"):
            at = self.skip(at, "-", "the an", v.HOLD | {"move", "m", "attack"}, "of from" + " to in" * holding)
        yield from (Draft(verb, other.place.end, unit, other, (to,)) for other, to in self._backwards(at))
        for other in self.units(self.skip(at, "from")):
            end = other.place.end
            if self.key(end) == "(" and (named := self.names.power(self.keys, end + 1)):  # `A War (Poland)`
                other, end = other._replace(owner=named[0]), self.skip(named[1], ")")
            if not holding and (journey := self._journey(end)):
                yield Draft(verb, journey[2], unit, other, journey[0][-1:])
            elif verb == "support":
                held = self.skip(end, "to - in")
                yield Draft(verb, held + 1 if self.key(held) in v.HOLD | {"place"} else end, unit, other)
            else:
                self.fail(end, "destination")

    def _backwards(self, at: int) -> Iterator[tuple[Unit, Place]]:
        """`to Poznan from Warsaw`."""
        to = self.place(self.skip(at, "to into on")) if "from" in self.keys[at : at + 8] else None
        if to and self.key(to.end) == "from":
            yield from ((unit, to) for unit in self.units(to.end + 1))

    def _journey(self, start: int) -> tuple[tuple[Place, ...], bool, int] | None:
        """`- Pra`, `moves to Prague`, `- Asw - Khm`, `- Khm via Asw`, `via Asw to Khm`, `- Bel by convoy`."""
        at = start + (self.key(start) in v.MOVE)
        path, convoy, at = self._via(at)
        at += self.key(at) in v.TO
        place = self.place(at)
        if place is None or (at == start and place.looseness != EXACT):
            return None
        stops = [place]
        while self.key(stops[-1].end) in v.TO and len(stops) < LONGEST_PATH:
            if not (place := self.place(stops[-1].end + 1)):
                break
            stops.append(place)
        later, also, end = self._via(stops[-1].end)
        return (*path, *stops[:-1], *later, stops[-1]), convoy or also, end

    def _via(self, start: int) -> tuple[list[Place], bool, int]:
        bracket = self.key(start) == "("
        at = self.skip(start, "( ,")
        if self.key(at) == "convoy" and bracket and self.key(at + 1) == ")":
            return [], True, at + 2
        if self.key(at) not in v.VIA:
            return [], False, start
        at = self.skip(at + 1, "by via")
        if self.key(at) == "land":
            return [], False, self.skip(at + 1, ")")
        convoy = self.key(at) in ("convoy", "c", "sea", "", ")", ",", ";")
        end = at = self.skip(at, "convoy c sea")
        at = self.skip(at, "via by through : (", "way", "of")
        path: list[Place] = []
        joiner = ""
        while len(path) < LONGEST_PATH and (link := next(self.units(at), None)):
            after = self.key(link.place.end)
            if path and joiner != "-" and after in v.VERBS:  # the next order has begun
                break
            path.append(link.place)
            end = link.place.end
            if after not in ("-", ",", "and", "&", "/", "then", "+"):
                break
            joiner, at = after, self.skip(end + 1, "and")
        if not path and not convoy:
            return [], False, start
        return path, convoy and not path, self.skip(end, ")")
