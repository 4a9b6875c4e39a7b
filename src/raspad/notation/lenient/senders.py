"""The lines that chats, forums and mail put above a post, and whose they are by the roster."""

import re
from typing import NamedTuple

from raspad.model.roster import Roster

LONGEST_HEADER = 200  # characters

_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?"
_DATE = r"\d{1,4}[./-]\d{1,2}[./-]\d{1,4}"
_WHEN = rf"(?:(?:today|yesterday|{_DATE}),? (?:at )?{_CLOCK}|{_DATE}|{_CLOCK})"
_NAME = r"(?P<name>[^:]{1,60}?)"
_HEADERS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\[{_WHEN}\] ?<(?P<name>[^>]{{1,60}})>(?P<rest>.*)",  # `[10:32] <sam> A War H`
        rf"\[{_WHEN}\] ?{_NAME}(?::(?P<rest>.*))?",  # `[10:32] sam: A War H`
        rf"{_CLOCK}\]? {_NAME}:(?P<rest>.*)",  # `10:32 sam: A War H`
        rf"{_NAME} ?[\u2014\u2013\u2022\u00b7,-] ?{_WHEN}",  # `sam - Today at 10:32`
        rf"{_NAME} ?(?:today|yesterday) at {_CLOCK}",
        rf"{_NAME} [\[(]{_WHEN}[\])](?::(?P<rest>.*))?",  # `sam [10:32]`
        rf"{_NAME} {_DATE},? {_CLOCK}",
        rf"(?:post ?|posted )?by {_NAME} (?:\u00bb|on) .*\d.*",  # `by sam » Fri Dec 25`
        rf"(?:from|sender|author|posted by): ?{_NAME}",
        rf"{_NAME} (?:wrote|said):",
    )
]
_MAY_BE_HEADER = re.compile(r"[:0-9]")  # each of them has a colon or a date
_ATTRIBUTION = re.compile(r"on .*\d(?: ?[ap]m)?,? (?P<name>\D.*?) wrote:", re.IGNORECASE)
_ONLY_A_TIME = re.compile(rf"[\u2014\u2013-]? ?{_WHEN}", re.IGNORECASE)
_NAME_FIRST = re.compile(r"<(?P<angled>[^>]{1,60})>(?P<after>.*)|(?P<name>[^:]{1,60})(?::(?P<rest>.*))?")
_MAIL_FIELD = re.compile(r"(?:to|cc|bcc|date|sent|reply-to):.*(?:@|\d:\d\d|\d{4})|to: ?(?:the )?gm$", re.IGNORECASE)
_ADDRESS = re.compile(r"[\w.+-]+@[\w.-]+\w")
_ASIDES = re.compile(r"\(.*?\)|<.*?>|\[.*?\]|#\d{4}$")
_NOT_PEOPLE = frozenset(("deadline", "due", "today", "yesterday", "sent", "edited", "next deadline"))


class PostHeader(NamedTuple):
    name: str
    rest: str = ""  # the start of the post, on the same line
    quotes: bool = False  # it brings in an earlier mail: `On Friday, Sam wrote:`


def read_post_header(raw: str, next_raw: str, roster: Roster) -> PostHeader | None:
    """`next_raw` is the line under it, where Discord sometimes puts the time."""
    text = _bare(raw)
    if not text or is_only_a_time(raw):
        return None
    if len(text) <= LONGEST_HEADER and (found := _ATTRIBUTION.fullmatch(text)):
        return PostHeader(found["name"], quotes=True)
    for pattern in _HEADERS if _MAY_BE_HEADER.search(text[:LONGEST_HEADER]) else ():
        if (found := pattern.fullmatch(text)) and found["name"].lower() not in _NOT_PEOPLE:
            quotes = text.endswith("wrote:") and next_raw.lstrip().startswith(">")
            return PostHeader(found["name"].strip(), found.groupdict().get("rest") or "", quotes)
    if is_only_a_time(next_raw) and len(text.split()) <= 2:
        return PostHeader(text)
    return _known_name_first(text, roster)


def is_attribution(raw: str) -> bool:
    """`Sam wrote:`."""
    return _bare(raw).lower().endswith(("wrote:", "said:"))


def quotation_depth(raw: str) -> int:
    """Two, for `> > From: Sam`."""
    marks = raw.removesuffix(raw.lstrip("> "))
    return marks.count(">")


def is_only_a_time(raw: str) -> bool:
    return _ONLY_A_TIME.fullmatch(_bare(raw)) is not None


def is_mail_field(raw: str) -> bool:
    """`To: gm@example.org`, `Date: Fri, 25 Dec 2026`."""
    return len(raw) <= LONGEST_HEADER and _MAIL_FIELD.match(_bare(raw)) is not None


def powers_of(name: str, roster: Roster) -> tuple[str, ...]:
    """Of `Sam Lee <sam@example.org>`, the address counts first, since anyone can be called Sam."""
    for spelling in (*_ADDRESS.findall(name), name, _ASIDES.sub("", name)):
        wanted = _folded(spelling)
        powers = [power for power, player in roster.items() if wanted in map(_folded, (player.name, *player.handles))]
        if wanted and powers:
            return tuple(powers)
    return ()


def _known_name_first(text: str, roster: Roster) -> PostHeader | None:
    """`sam: A War H`, `<sam> A War H`, or `sam` alone. Only the roster can tell these from other text."""
    found = _NAME_FIRST.fullmatch(text) if roster else None
    if found is None:
        return None
    name = found["angled"] or found["name"]
    if name.endswith(",") or not powers_of(name, roster):
        return None
    return PostHeader(name, found["after"] or found["rest"] or "")


def _bare(raw: str) -> str:
    return " ".join(raw.replace("*", "").lstrip("> ").split())


def _folded(name: str) -> str:
    return " ".join(name.strip(" \"'@").casefold().split())
