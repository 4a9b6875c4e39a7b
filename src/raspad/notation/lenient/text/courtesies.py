"""The greetings, thanks, sign-offs and names that may stand beside an order.

No word here can deny an order, delay it or make it conditional. One that could, such as "next", is listed only
within a phrase.
"""

from raspad.notation import vocabulary as v
from raspad.notation.lenient.grammar.cursor import TokenCursor
from raspad.notation.lenient.grammar.openings import starts_order
from raspad.notation.lenient.text.markup import PUNCTUATION

LONGEST_NAME = 3  # words

# Any name may follow one of these.
SALUTES = v.word_set(
    "hi hello hey hiya howdy dear greetings morning afternoon evening thanks thx ty cheers regards best wishes"
    " sincerely yours love signed thank"
    " bonjour salut merci hallo danke hola gracias ciao grazie salaam salam shalom namaste privet ahoy"
)
# A courtesy has at least one of these, a salute, a phrase or a name.
COURTESIES = SALUTES | v.word_set(
    "please pls plz sorry apologies luck gl hf glhf gg hope hopefully happy merry enjoy welcome gm all everyone"
    " everybody folks guys orders here below ok okay cheerio bye ta lol haha"
    " president king queen emperor kaiser tsar sultan shah good great nice lovely"
)
FILLER = v.word_set(
    "a the my our your you i im we it its is are am be been was had have has so very much many lot again as always to"
    " for of and with in this these there mine go come kind warm fun well fine doing find"
    " game games running hosting reminder map maps look looks late lateness delay slow reply busy day week weekend"
    " holiday holidays christmas new year sir that youre id ill like submit following attached patience work help"
)
_PHRASES = """
    as agreed, as promised, as discussed, as planned, as requested, as usual, for the wait, fingers crossed, take care,
    talk soon, speak soon, see you, see you soon, see you next turn, see you next week, thats all, that all for now,
    everyone else, in advance, this turn, this season, let me know, if anything is unclear, if there are any problems,
    if it not too late, if its not too late, sorry if this is late, have fun, good game, sent from my phone,
    sent from my iphone, sent from my ipad, sent from my android, get outlook for ios, get outlook for android,
    looking forward to it, looking forward to the results, if there any problem, if there any problems, let go with,
    well played, well done, ill go with, im going with, please confirm, end of orders, end orders, signoff
"""  # folded, so `it's` is `it`
PHRASES = frozenset(tuple(phrase.split()) for phrase in _PHRASES.split(","))
_PHRASE_STARTS = frozenset(phrase[0] for phrase in PHRASES)
_LONGEST_PHRASE = max(map(len, PHRASES))
# Common given names that are not also words. They are known even with no salute before them.
GIVEN_NAMES = v.word_set(
    "aaron adam ahmed alan alex ali alice amir amy ana andrew andy ann anna anne anthony ben beth bob brian carl carlos"
    " charles charlie chris claire colin craig dan daniel dave david dmitri doug ed edward elena emily emma eric eva"
    " fatima fred gary george greg hannah hans harry helen henry ian ivan jack jake james jan jane jason jeff jen jenny"
    " jess jim jo joe john jon jonathan jordan jose josh juan julia karen kate katie keith ken kevin kim laura lee leo"
    " liam lisa liz lucy luis luke maria marta martin mary matt matthew mei michael mike mohammed nick nina oliver olga"
    " omar paul pete peter phil pierre priya rachel raj richard rick rob robert ron ryan sam sara sarah scott sean"
    " simon sophie stefan stephen steve steven susan ted thomas tim toby tom tony wei yuki zach zoe"
)


def is_known_name(word: str, people: frozenset[str]) -> bool:
    return word in GIVEN_NAMES or word in people


def is_courtesy(line: TokenCursor, is_signed: bool) -> bool:
    """Whether the whole line is courtesies. `is_signed` says that a name is expected, as it is under `Cheers,`."""
    if is_signed and line.end == 1 and line.key(0).isalpha() and not line.places and line.key(0) not in v.KEYWORDS:
        return True  # even in lower case
    at = _after_name(line, line.skip(0, "~")) if is_signed or is_known_name(line.key(0), line.people) else 0
    while at < line.end:
        end = at + 1 if line.key(at) in PUNCTUATION else end_of_courtesy(line, at)
        if end == at:
            return False
        at = end
    return True


def end_of_courtesy(line: TokenCursor, start: int) -> int:
    """Return the token after the courtesy that starts here and runs to a mark or an order; with none, `start`."""
    at = first = line.skip(start, "- (")
    is_polite = False
    while at < line.end and line.key(at) not in PUNCTUATION and not (at > first and starts_order(line, at)):
        key = line.key(at)
        if length := _phrase_length(line, at):
            at, is_polite = at + length, True
        elif key in SALUTES:
            at, is_polite = _after_salute(line, at + 1), True
        elif key in COURTESIES or (is_known_name(key, line.people) and at not in line.places):
            at, is_polite = at + 1, True
        elif key in FILLER:
            at += 1
        elif (is_polite or line.key(at - 1) == "is") and (named := line.power(at, players=True)):
            at, is_polite = named.end, True
        else:
            return start
    return line.skip(at, ")") if is_polite else start


def _phrase_length(line: TokenCursor, at: int) -> int:
    lengths = range(_LONGEST_PHRASE, 0, -1) if line.key(at) in _PHRASE_STARTS else ()
    return next((n for n in lengths if at + n <= line.end and tuple(line.keys[at : at + n]) in PHRASES), 0)


def _after_salute(line: TokenCursor, at: int) -> int:
    """Return the token after the `Zoltan` of `Hi Zoltan`, or the `from Warsaw` of `Love from Warsaw`."""
    if line.key(at) == "from":
        named = line.power(at + 1) or line.names.exact_province(line.keys, at + 1)
        return named.end if named else at
    name = line.skip(at, "you", ", -")
    end = _after_name(line, name)
    return end if end > name else at


def _after_name(line: TokenCursor, start: int) -> int:
    """Return the token after a name that a mark or the line's end follows; with none, `start`."""
    has_initial = len(line.key(start)) == 1 and line.key(start).isalpha() and line.key(start + 1) == "."  # `A. Nowak`
    at = start + 2 if has_initial else start
    while at < start + LONGEST_NAME and _may_be_name(line, at, is_first=at == start):
        at += 1
    return at if at >= line.end or line.key(at) in PUNCTUATION else start


def _may_be_name(line: TokenCursor, at: int, is_first: bool) -> bool:
    key = line.key(at)
    if is_known_name(key, line.people) or (not is_first and len(key) == 1 and line.word(at).isupper()):
        return True
    is_word = key.isalpha() and line.word(at)[0].isupper()
    return is_word and key not in v.KEYWORDS and key not in FILLER and at not in line.places
