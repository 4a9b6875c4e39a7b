"""Whether text that the grammar could not read may still be an order: it names the writer's own beside a deed."""

from collections.abc import Iterator, Sequence

from raspad.notation import vocabulary as v
from raspad.notation.lenient.cursor import TokenCursor
from raspad.notation.lenient.desk import Desk

LONGEST_CODE = 3  # letters
LONGEST_TERSE = 6  # tokens

_DEEDS = (v.VERBS - {"-", "place", "con"}) | v.word_set(
    "send sends sent take takes taking head heads heading going push pushes hit hits enter enters help helps helping"
    " back backs backing cover covers defend defends guard guards protect protects keep keeps leave leaves sit sits"
    " wait waits cut cuts tap taps bounce bounces grab grabs occupy occupies capture captures shift shifts pull pulls"
    " ferry ferries assist assists aid aids put puts raise scrap drop lose order ordered change switch swap cancel"
    " off instead nothing idle unchanged same spend spends give gives use bring brings fly flies strike strikes"
)
_ADJUSTING = v.word_set("build builds disband disbands disbanded remove waive waived waives")
_FORCES = v.word_set("army armies fleet fleets wing wings embassy embassies unit units")
_DP = v.word_set("dp dps")
_VOTES = _DP | v.word_set("points point vote votes")
_SUBJECTS = _FORCES | _VOTES | {"waive"}  # what an order may be about, other than a place
_AMOUNTS = v.word_set("all both rest remaining same spend spends put half") | v.NUMBERS.keys()
_BEFORE_A_COMMON_NOUN = v.word_set("a the this that of at as my our your his her cold good long great civil and")
_WISHES = (v.GREETINGS - {"from", "sorry"}) | v.word_set("hope hoping greetings wishes luck")
_COPULAS = v.word_set("is was has looks seems sends says salutes wishes here , . !")
_STOPS = v.word_set(", ; - : but and so")
_TAKING = v.word_set("take grab occupy capture seize enter invade hit cover bounce")
_LOCATIVES = v.word_set("from in of")


def may_hold_an_order(line: TokenCursor, span: Sequence[int], desk: Desk, power: str | None) -> bool:
    """`span` is the tokens of one sentence that were not read as an order."""
    if desk.position.phase.is_movement and line.places.isdisjoint(span) and _SUBJECTS.isdisjoint(line.keys):
        return False
    span = _without_wishes(line, span)
    keys = [line.keys[at] for at in span]
    places = dict(_places(line, span))
    has_deed = any(_is_deed(line, at) for at in span)
    if _spends_points(keys, bool(places)) or _orders_forces(keys, has_deed, bool(places)):
        return True
    if desk.position.phase.is_winter and _orders_by_host(line, span, has_deed):
        return True
    if desk.position.phase.is_retreats and keys and len(keys) <= LONGEST_TERSE and _is_bare_choice(keys, places):
        return True
    if any(_orders_a_neutral(line, at, place, desk) for at, place in places.items()):
        return True
    if desk.position.phase.is_movement and _is_only_a_destination(line, span, places):
        return True
    own = [at for at, place in places.items() if desk.is_own(place, power) or place in line.names.spaces]
    if not own:
        return False
    if has_deed or not _FORCES.isdisjoint(keys) or _is_terse_subject(line, span, own[0]):
        return True
    is_only_a_setting = all(line.key(at - 1) in _LOCATIVES for at in places)  # `snow in Warsaw and in Prague`
    return len(set(places.values())) > 1 and not is_only_a_setting


def _own_units_in(line: TokenCursor, span: Sequence[int], desk: Desk, power: str | None) -> set[str]:
    return {place for _, place in _places(line, span) if power and desk.owner(place) == power}


def units_that_act(line: TokenCursor, span: Sequence[int], desk: Desk, power: str | None) -> set[str]:
    """The Gdansk of `with help from Gdansk` or `while Gdansk holds`; but not of `this protects Gdansk`."""
    acting = [at for at in span if line.key(at - 1) in ("from", "by", "with") or line.key(at + 1) in _DEEDS | v.TO]
    return _own_units_in(line, acting, desk, power)


def units_spoken_of(line: TokenCursor, span: Sequence[int], desk: Desk, power: str | None) -> set[str]:
    """`what about Warsaw` may be half an order; `snow in Warsaw` and `Warsaw is cold` may not."""
    if not line.places or desk.position.phase.is_winter or line.key(0) in v.GREETINGS:
        return set()
    span = _without_wishes(line, [at for at in span if at < line.end])
    spoken_of = [at for at in span if line.key(at - 1) not in _LOCATIVES and line.key(at + 1) not in _COPULAS]
    return _own_units_in(line, spoken_of, desk, power)


def adds_to_the_order(line: TokenCursor, span: Sequence[int]) -> bool:
    """After an order: `(dislodged, retreats to Ruhr)`, `(with two of my DP)`, `(disbanded)`."""
    keys = [line.keys[at] for at in span]
    has_place = any(_places(line, span))
    retreats = has_place and not v.RETREAT.isdisjoint(keys)
    return retreats or _spends_points(keys, has_place) or any(key.startswith("disband") for key in keys)


def _places(line: TokenCursor, span: Sequence[int]) -> Iterator[tuple[int, str]]:
    """Each token that starts a name, with its province; a space is given in lower case."""
    for at in sorted(line.places.intersection(span)):
        if line.keys[at] in line.names.spaces:
            yield at, line.keys[at]
        elif (match := line.names.exact_province(line.keys, at)) and not _is_common_noun(line, at):
            yield at, match.options[0]


def _is_common_noun(line: TokenCursor, at: int) -> bool:
    """`this war`, `as per`, `to war`."""
    word = line.word(at)
    if not word.islower() or len(word) > LONGEST_CODE:
        return False
    return line.key(at - 1) in _BEFORE_A_COMMON_NOUN or line.text != line.text.lower()


def _is_deed(line: TokenCursor, at: int) -> bool:
    """A verb's initial counts only as a capital: `R F Alb`."""
    key = line.keys[at]
    return key in _DEEDS and (len(key) > 1 or line.word(at).isupper())


def _without_wishes(line: TokenCursor, span: Sequence[int]) -> list[int]:
    """`I hope Warsaw holds out` and `Greetings from Warsaw` order nothing, as far as the next stop."""
    kept = []
    wishing = False
    for at in span:
        key = line.keys[at]
        if key in _STOPS:
            wishing = False
        elif key in ("hope", "hoping", "luck") or (key in _WISHES and line.key(at + 1) in ("from", "for", "to")):
            wishing = True
        if not wishing:
            kept.append(at)
    return kept


def _spends_points(keys: Sequence[str], has_place: bool) -> bool:
    """`two of my DP`, `my votes go to Austria`."""
    if _VOTES.isdisjoint(keys):
        return False
    has_amount = any(key in _AMOUNTS or key.isdigit() for key in keys)
    if _DP.isdisjoint(keys):
        return has_place and (has_amount or "my" in keys or "vote" in keys)
    is_title = all(key in _DP or key.isdigit() or not key.isalnum() for key in keys)  # `2 DP:`
    return (has_place or has_amount) and not is_title


def _orders_forces(keys: Sequence[str], has_deed: bool, has_place: bool) -> bool:
    """`my fleet should stay`, `I would like to build an army`, `I'll waive it`."""
    if _FORCES.isdisjoint(keys):
        return "waive" in keys or (has_place and not _ADJUSTING.isdisjoint(keys))
    is_own = any(key in ("my", "our", "the", "both", "other") for key in keys)
    return (is_own and (has_deed or has_place)) or not _ADJUSTING.isdisjoint(keys)


def _orders_a_neutral(line: TokenCursor, at: int, place: str, desk: Desk) -> bool:
    """`I'd like Austria to hold`: a vote without its points."""
    unit = desk.position.units.get(place)
    verb = line.key(line.skip(at + 1, "to should"))
    return bool(desk.variant.dp and unit and unit.neutral) and verb in ("hold", "support", "convoy", "move", "attack")


def _orders_by_host(line: TokenCursor, span: Sequence[int], has_deed: bool) -> bool:
    """`NATO holds`, in Winter."""
    if not has_deed or len(span) > LONGEST_TERSE:
        return False
    return any((host := line.power(at)) and host.power in line.names.slices for at in span)


def _is_bare_choice(keys: Sequence[str], places: dict[int, str]) -> bool:
    """`better disband it`, or `to Lviv`, when there is a retreat to order."""
    return "disband" in keys or (bool(places) and (keys[0] in v.TO or "retreat" in keys))


def _is_only_a_destination(line: TokenCursor, span: Sequence[int], places: dict[int, str]) -> bool:
    """`Take Prague`, `in its move to Prague`, `(Prague)`: half of an order, with the unit left out."""
    if not places or len(span) > LONGEST_TERSE:
        return False
    at = min(places)
    if line.key(at - 1) in v.TO:
        return line.key(at - 2) in ("move", "attack")
    return at == span[0] + 1 and (line.key(at - 1) in _TAKING or line.key(at - 1) == line.key(0) == "(")


def _is_terse_subject(line: TokenCursor, span: Sequence[int], own: int) -> bool:
    """`Gdansk digs in`, whatever the verb; but not `Gdansk is lovely`."""
    return own == span[0] and 1 < len(span) <= LONGEST_TERSE and line.key(own + 1) not in _COPULAS
