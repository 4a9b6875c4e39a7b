"""The lines that chats, forums and mail put above a post, and whose they are by the roster."""

import re
from enum import Enum, auto
from typing import NamedTuple

from raspad.model.roster import Roster

LONGEST_HEADER = 200  # characters

_CLOCK = r"\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?"
_DATE = r"\d{1,4}[./-]\d{1,2}[./-]\d{1,4}"
_WHEN = rf"(?:(?:today|yesterday|{_DATE}),? (?:at )?{_CLOCK}|{_DATE}|{_CLOCK})"
_NAME = r"(?P<name>[^:]{1,60}?)"


class HeaderForm(Enum):
    """The way that a thread sets out its senders' lines."""

    TIME_FIRST = auto()
    NAME_AND_TIME = auto()
    FORUM = auto()
    MAIL = auto()
    WROTE = auto()  # it usually brings in a quotation
    NAME_AND_COLON = auto()
    NAME_ALONE = auto()


_HEADERS = [
    (form, re.compile(pattern, re.IGNORECASE))
    for form, pattern in (
        (HeaderForm.WROTE, r"on .{0,150}\d(?: ?[ap]m)?,? (?P<name>\D.{0,150}?) wrote:"),
        (HeaderForm.TIME_FIRST, rf"\[{_WHEN}\] ?<(?P<name>[^>]{{1,60}})>(?P<rest>.*)"),  # `[10:32] <sam> A War H`
        (HeaderForm.TIME_FIRST, rf"\[{_WHEN}\] ?{_NAME}(?::(?P<rest>.*))?"),  # `[10:32] sam: A War H`
        (HeaderForm.TIME_FIRST, rf"{_CLOCK}\]? {_NAME}:(?P<rest>.*)"),  # `10:32 sam: A War H`
        (HeaderForm.NAME_AND_TIME, rf"{_NAME} ?[\u2014\u2013\u2022\u00b7,-] ?{_WHEN}"),  # `sam - Today at 10:32`
        (HeaderForm.NAME_AND_TIME, rf"{_NAME} ?(?:today|yesterday) at {_CLOCK}"),
        (HeaderForm.NAME_AND_TIME, rf"{_NAME} [\[(]{_WHEN}[\])](?::(?P<rest>.*))?"),  # `sam [10:32]`
        (HeaderForm.NAME_AND_TIME, rf"{_NAME} {_DATE},? {_CLOCK}"),
        (HeaderForm.FORUM, rf"(?:post ?|posted )?by {_NAME} (?:\u00bb|on) \D*\d.*"),  # `by sam » Fri Dec 25`
        (HeaderForm.MAIL, rf"(?:from|sender|author|posted by): ?{_NAME}"),
        (HeaderForm.WROTE, rf"{_NAME} (?:wrote|said):"),
    )
]
_MAY_BE_HEADER = re.compile(r"[:0-9]")  # each of them has a colon or a date
_ONLY_A_TIME = re.compile(rf"[\u2014\u2013-]? ?{_WHEN}", re.IGNORECASE)
_NAME_FIRST = re.compile(r"<(?P<angled>[^>]{1,60})>(?P<after>.*)|(?P<name>[^:]{1,60})(?::(?P<rest>.*))?")
_MAIL_FIELD = re.compile(r"(?:to|cc|bcc|date|sent|reply-to):.*(?:@|\d:\d\d|\d{4})|to: ?(?:the )?gm$", re.IGNORECASE)
_ADDRESS = re.compile(r"[\w.+-]+@[\w.-]+\w")
_ASIDES = re.compile(r"\(.*?\)|<.*?>|\[.*?\]|#\d{4}$")
_NOT_PEOPLE = frozenset(("deadline", "due", "today", "yesterday", "sent", "edited", "next deadline"))


class PostHeader(NamedTuple):
    name: str
    form: HeaderForm
    rest: str = ""  # the start of the post, on the same line


def read_post_header(raw: str, next_raw: str, roster: Roster) -> PostHeader | None:
    """Read a sender's line. `next_raw` is the line under it, where Discord sometimes puts the time."""
    text = _bare(raw)
    if not text or is_only_a_time(raw):
        return None
    for form, pattern in _HEADERS if _MAY_BE_HEADER.search(text[:LONGEST_HEADER]) else ():
        if (found := pattern.fullmatch(text)) and found["name"].lower() not in _NOT_PEOPLE:
            return PostHeader(found["name"].strip(), form, found.groupdict().get("rest") or "")
    if is_only_a_time(next_raw) and len(text.split()) <= 2:
        return PostHeader(text, HeaderForm.NAME_AND_TIME)
    return _known_name_first(text, roster)


def starts_earlier_mail(raw: str) -> bool:
    """Whether the line is `-----Original Message-----` or `Begin forwarded message:`."""
    return _bare(raw).strip("-_ :").lower() in ("original message", "forwarded message", "begin forwarded message")


def is_subject(raw: str) -> bool:
    return _bare(raw).lower().startswith(("subject:", "re:", "fwd:"))


def is_only_a_time(raw: str) -> bool:
    return _ONLY_A_TIME.fullmatch(_bare(raw)) is not None


def is_mail_field(raw: str) -> bool:
    """Whether it is like `To: gm@example.org`, `Date: Fri, 25 Dec 2026`."""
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
    """Read `sam: A War H`, `<sam> A War H`, or `sam` alone, if the roster has that name."""
    found = _NAME_FIRST.fullmatch(text) if roster else None
    if found is None:
        return None
    name = found["angled"] or found["name"]
    if name.endswith(",") or not powers_of(name, roster):
        return None
    form = HeaderForm.NAME_ALONE if name == text else HeaderForm.NAME_AND_COLON
    return PostHeader(name, form, found["after"] or found["rest"] or "")


def _bare(raw: str) -> str:
    return " ".join(raw.replace("*", "").lstrip("> ").split())


def _folded(name: str) -> str:
    return " ".join(name.strip(" \"'@").casefold().split())
