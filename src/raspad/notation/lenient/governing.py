"""Text that gives no order, but may decide whether the orders around it are meant."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import dropwhile
from typing import NamedTuple

from raspad.notation import vocabulary as v
from raspad.notation.lenient.cursor import TokenCursor
from raspad.notation.lenient.headings import FILLER
from raspad.notation.lenient.places import is_place

LONGEST_INITIALS = 2  # letters
SHORTEST_PHRASE = 3  # words; fewer may be a name
LONGEST_TITLE = 5  # words, in a label that has no colon

NO_CONDITIONS = (
    "there are no conditional orders; write just the order you mean, and rank what comes later"
    " in a 'Retreats:' or 'Winter:' list"
)

_CONDITION = re.compile(
    rf"\b(?:{'|'.join(sorted(v.CONDITIONS - {'else'}))}|in (?:the )?(?:case|event)|(?:as|so) long as|on condition"
    r"|only (?:when|once|after|with|where)|subject to|except (?:when|where)|failing (?:that|which|this)|or else)\b"
    r"|^(?:but |and )?(?:else|elif|should|when|once|until|were|or)\b"
)
_COURTESY = re.compile(
    r"\b(?:(?:know|me|sorry|apologies|shout|ask|wonder|wondering|sure) (?:if|whether)|just in case"
    r"|if (?:it|it is|im|i am) not too late|if you (?:are not the (?:intended|named|addressee)|received this)"
    r"|if (?:you (?:have|need|want|like|can|could|get|dont mind)|anything|there are any|thats? (?:is )?(?:ok|okay)))\b"
)
_OTHER_TIME = re.compile(
    r"\b(?:(?:next|following|coming|last|previous) (?:turn|season|year|phase|round|spring|fall|autumn|move)s?"
    r"|(?:in|for|come) (?:the )?(?:fall|autumn|spring)|(?:fall|autumn|spring) plans?"
    r"|later|afterwards?|after (?:that|this)|future|eventually)\b"
)
_SPARE_PLAN = re.compile(
    r"\b(?:plan [b-z2-9]|option|alt|alternat\w+|back ?up|fall ?back|contingenc\w+|spare|reserve|(?:second|2nd) choice"
    r"|drafts?|ideas?|maybe|perhaps|possibl\w+|considering|thinking|tempted|examples?|hypothetical\w*|rejected"
    r"|expect\w*|predict\w*|guess\w*|suggest\w*|propos\w+|told|pretend\w*|fake|bluff|decoy|originally"
    r"|(?:not|dont|never) (?:\w+ )?(?:use|submit\w*|order\w*|do|doing|send\w*|count|real))\b"
)
_RETRACTION = re.compile(
    r"\b(?:(?:ignore|scratch|scrap|cancel|disregard|forget|strike|undo|delete|drop|skip|swap|reverse|not|dont do)"
    r" (?:all )?(?:of )?(?:that|this|those|these|it|them|(?:the|my) (?:above|last|first|second|other))"
    r"|never ?mind|(?:just|only) (?:kidding|joking)|no wait|wait no|take (?:that|it) back)\b"
)
_SMALL_TALK = re.compile(r"\b(?:e ?mail|mail|message|post|dm|note|week|weekend|bad|good|easy|late|recipient|sender)\b")
_POINTS_AT_ORDERS = v.word_set("above below following these those this that only use instead swap orders order")
_PERSONAL = v.word_set("i im ive ill my we our you your this it lol haha")
_POINTS_DOWN = v.word_set("below following follows these")
_POINTS_UP = v.word_set("above these those all")
_LEANS_BACK = v.word_set("but unless provided providing assuming as so ( except")
_CORRECTIONS = v.word_set(
    "correction corrected correct change changed changes changing revised revision update updated amended amendment"
    " edit oops typo meant instead final replace replaces new make"
)
_PLAIN_WORDS = FILLER | v.GREETINGS | _CORRECTIONS
_PLAIN_WORDS |= v.word_set(
    "a i me you gm all ok okay so also plus more one rest other others then now as to with this these they it them go"
    " goes mind follows below please ps p s note army armies fleet fleets wing wings support supports convoy convoys"
    " holds attack attacks defence defense front north south east west northern southern eastern western home main"
    " military spending vote diplomatic finally lastly oh forgot almost usual agreed promised target action type"
)


class Sway(Enum):
    CONDITION = auto()
    NOT_FOR_NOW = auto()  # a spare plan, another turn's, another's, or under a label that could mean any of these
    OTHER_PHASE = auto()
    RETRACTION = auto()


class Governor(NamedTuple):
    """A line on which others depend."""

    sway: Sway
    text: str
    may_look_back: bool = False  # with no order under it, it is about the one above
    looks_back: bool = False  # it is about the order above, whatever comes under it
    covers_all_above: bool = False


def words_in(keys: Sequence[str]) -> list[str]:
    return [key for key in keys if key.isalnum()]


def is_plain_label(words: Sequence[str]) -> bool:
    """`Changed my mind`, `Northern front`, `And my votes`: every word is known to change nothing."""
    return all(word in _PLAIN_WORDS or word.isdigit() for word in words)


def is_correction(keys: Sequence[str]) -> bool:
    """`Oops, I meant`."""
    return not _CORRECTIONS.isdisjoint(keys)


def has_condition(keys: Sequence[str]) -> bool:
    """`only if Iran builds a fleet`; but not `sorry if this is late`."""
    text = " ".join(words_in(keys))
    return _CONDITION.search(_COURTESY.sub("", text)) is not None


def is_not_for_now(keys: Sequence[str]) -> bool:
    """`Next turn`, `Plan B`, `What I told Austria`."""
    text = " ".join(words_in(keys))
    return bool(_OTHER_TIME.search(text) or _SPARE_PLAN.search(text))


def is_retraction(keys: Sequence[str]) -> bool:
    """`Scratch that`; but not `Ignore that last mail`."""
    text = " ".join(words_in(keys))
    return bool(_RETRACTION.search(text)) and not _SMALL_TALK.search(text)


def has_verb(keys: Sequence[str]) -> bool:
    """A verb of an order, in full."""
    return any(len(key) > LONGEST_INITIALS and key in v.VERBS for key in keys)


def ends_condition(keys: Sequence[str]) -> bool:
    """`endif`, `In any case:`."""
    return "".join(words_in(keys)) in ("endif", "fi", "inanycase", "eitherway", "regardless")


def label_sway(line: TokenCursor, start: int, end: int, power: str | None, after_orders: bool) -> Sway | None:
    """How a label bears on what it introduces. Among orders, one that is not known to be harmless is in doubt."""
    keys = line.keys[start:end]
    if has_condition(keys):
        return Sway.CONDITION
    if is_not_for_now(keys) or (power and _names_another_power(line, start, end, power) and not greets(keys)):
        return Sway.NOT_FOR_NOW
    others = [line.key(at) for at in range(start, end) if not (is_place(line, at) or line.power(at))]
    if after_orders and not is_plain_label(words_in(others)) and not greets(keys):
        return Sway.NOT_FOR_NOW
    return None


def read_governor(line: TokenCursor, power: str | None, after_orders: bool, is_title: bool) -> Governor | None:
    """What a line with no order on it does to its neighbours. `is_title` says that it was marked up as a heading."""
    sentences = line.sentences()
    if is_title or line.keys[-1] in (":", "then"):
        last = sentences.pop()
        if sway := label_sway(line, last.start, last.stop, power, after_orders):
            return Governor(sway, line.text)
    for sentence in sentences:
        if governor := _in_sentence(line, sentence):
            return governor
    if after_orders and may_be_label(line.keys):
        return Governor(Sway.NOT_FOR_NOW, line.text)
    return None


def may_be_label(keys: Sequence[str]) -> bool:
    """`Given that the deal is off` has no full stop, so it may run on into the orders. `I like this one` does not."""
    words = words_in(keys)
    if len(words) < SHORTEST_PHRASE or not keys[-1].isalpha():
        return False
    if greets(words) or is_plain_label(words):
        return False
    return "would" in words or _PERSONAL.isdisjoint(words)


def _in_sentence(line: TokenCursor, sentence: range) -> Governor | None:
    keys = line.keys[sentence.start : sentence.stop]
    words = words_in(keys)
    if not words:
        return None
    covers_all = not _POINTS_UP.isdisjoint(words)
    if has_condition(words) and _is_about_orders(line, sentence):
        looks_back = (keys[0] in _LEANS_BACK and keys[-1] != ",") or "above" in words
        return Governor(Sway.CONDITION, line.text, True, looks_back, covers_all)
    if is_retraction(words):
        return Governor(Sway.RETRACTION, line.text, True, True, covers_all)
    if is_not_for_now(words):
        if "above" in words or words[0] in ("that", "those"):
            return Governor(Sway.NOT_FOR_NOW, line.text, True, True, covers_all)
        is_title = len(words) <= LONGEST_TITLE and not greets(words) and not _is_full_sentence(keys)
        if is_title or not _POINTS_DOWN.isdisjoint(words):
            return Governor(Sway.NOT_FOR_NOW, line.text)
    return None


def _is_full_sentence(keys: Sequence[str]) -> bool:
    """`Busy week, more later.`; but `Plan B.` and `Alternatively...` are titles."""
    return keys[-1] in ("!", "?") or (keys[-1] == "." and len(words_in(keys)) >= SHORTEST_PHRASE)


def _is_about_orders(line: TokenCursor, sentence: range) -> bool:
    """`If Austria keeps quiet` lacks its main clause, and `Do this if he agrees` points at orders.

    `I'll be amazed if he agrees` and `If it rains, I stay in` do neither.
    """
    keys = line.keys[sentence.start : sentence.stop]
    words = words_in(keys)
    if keys[-1] == "?":
        return False
    if not _POINTS_AT_ORDERS.isdisjoint(words) or has_verb(words):
        return True
    return is_bare_condition(keys)


def is_bare_condition(keys: Sequence[str]) -> bool:
    """`If Kyiv moves`, with nothing to say what then."""
    return opens_with_condition(keys) and {",", "then"}.isdisjoint(keys[:-1])


def opens_with_condition(keys: Sequence[str]) -> bool:
    """`if he signs`, `but only if he signs`."""
    words = words_in(keys)
    rest = list(dropwhile(lambda word: word in ("but", "and", "only", "just"), words))
    return any(_CONDITION.match(" ".join(start)) for start in (words, rest))


def greets(words: Sequence[str]) -> bool:
    """`Thanks to Ukraine`, `See you next turn`, `Good luck next year`."""
    return any(word in v.GREETINGS - {"from"} or word in ("see", "luck", "talk", "speak", "hope") for word in words)


def _names_another_power(line: TokenCursor, start: int, end: int, power: str) -> bool:
    """`To Ukraine`, `On an NMR by Russia`; but `as agreed with Ukraine` is settled."""
    if not {"agreed", "promised", "discussed"}.isdisjoint(line.keys[start:end]):
        return False
    for at in range(start, end):
        named = line.power(at, players=True)
        if named and named.power != power and not line.word(at).islower():
            return True
    return False
