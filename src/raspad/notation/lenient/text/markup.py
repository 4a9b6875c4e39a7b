"""Strips what forums, chat and mail wrap around an order."""

import html
import re
import unicodedata
from string import ascii_lowercase
from typing import NamedTuple

from raspad.notation import vocabulary as v
from raspad.notation.tokens import tokenize

_ANSI = re.compile("\x1b\\[[0-9;]{0,20}m")
# Smiles, ticks, flags, and pictures of units. Any other picture may say something about the order.
_FRIENDLY_EMOJI = re.compile(
    "[\u2705\u2714\u2611\u263a\u2764\u2693\u2694\u2708\u2b50\U0001f1e6-\U0001f1ff\U0001f3fb-\U0001f3ff"
    "\U0001f600-\U0001f60e\U0001f642\U0001f44b-\U0001f44d\U0001f64f\U0001f91d\U0001f91e\U0001fae1\U0001f340"
    "\U0001f389\U0001f4aa\U0001f6a2\U0001f6e1\U0001fa96\U0001f536-\U0001f539]"
)
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff\ud800-\udfff]"
)
_TAGS = "b|i|u|code|list|\\*|li|ul|ol|color|colour|size|font|spoiler|url|center|left|right|pre|tt|indent|hr|table|tr|td"
_TAG = re.compile(
    rf"\[/?(?:{_TAGS})(?:[= :][^\[\]]{{0,200}})?\]|</?(?:b|i|u|p|br|li|ul|ol|em|strong|code|pre) ?/?>", re.I
)
_BREAK = re.compile(r"\[/?(?:\*|li|tr)\]|</?(?:br|li|p) ?/?>", re.I)
_NOISE = re.compile(r"(?<!\S)(?:[:;]-?[()DPp]|@\w+|<@!?\d+>)(?=[\s,]|$)")  # smileys and mentions
_QUOTE = re.compile(r"\[(/?)quote(?:[= :][^\[\]]{0,200})?\]", re.I)
_STRIKE = re.compile(r"~~|\[s\](?=.*\[/s\])|^\s*\[s\]|\[/s\]|\[/?(?:strike|del)\]|</?(?:s|strike|del)>", re.I)
_FENCE = re.compile(r"```(?:[a-z]{1,12}$)?|^code: select all$", re.I)
_EMOJI_ARROW = re.compile(r":arrow_right:|:arrow:|:arrow_forward:")
_BULLETS = re.compile(
    r"(?:\s*(?:[-=]+>|>+|[-\u2013\u2014+](?![\d.])|[\u2192\u27a1\u27a4\u25b6\u25ba\u25a0\u25cb\u2022\u00b7\u25e6\u25aa\u25cf\u2023]"
    r"|#\d{1,2}[.:)]?(?=\s)|\(?\d{1,3}[.)](?!\d)|\(?[a-z]\)(?=\s)|\[[ x]\]))*\s*"
)
_EMPHASIS = re.compile(r"[*`\\]|\|\|")
_RULE = re.compile(r"\s*[-=_*]{3,}\s*")
_COMMENT = re.compile(r"#|(?<!:)//")
_BOT_COMMAND = re.compile(r"^[.!/](?:orders?|o)\b:?", re.I)
_ANGLED_ORDER = re.compile(r"<(\w[^<>@]{3,60}\w)>")
_JSON = re.compile(r"""[\[{]\s*["']|["']\s*[\]}]""")
_JSON_POWER = re.compile(r'"(?:power|country)": ?"([^"]{1,40})",')
_JSON_BRACKETS = re.compile(r"[\[\]{}]")
_JSON_NAME = re.compile(r"^\w+ ?= ?(?=\[)")  # `orders = [`
_CSV_ROW = re.compile(r"\w[\w /]{1,30},(?:move|hold|support|convoy),[\w /,-]{0,60}", re.I)
_NUMBERED = re.compile(r"[0-9]+|[a-z](?=\))")
_COMMENT_MARKS = ("#", "//")
PUNCTUATION = v.word_set(", ; : . ! - ( ) / | & + = ~")  # the marks that say nothing by themselves


class Cleaned(NamedTuple):
    text: str
    quoted: bool
    struck: bool  # something was struck through, and is left out
    is_comment: bool  # it began with one `#`, or with `//`; `##` begins a title
    bullets: str  # the list marks before it

    @property
    def rank(self) -> int | None:
        """Its place in a list: `2.` and `b)` are both second."""
        mark = _NUMBERED.search(self.bullets)
        if mark is None:
            return None
        return int(mark[0]) if mark[0].isdigit() else ascii_lowercase.index(mark[0]) + 1


class Cleaner:
    """Cleans one submission's lines in order, since a quotation or a strike can span several."""

    def __init__(self) -> None:
        self._open_quotes = 0
        self._striking = False

    @property
    def is_idle(self) -> bool:
        return not (self._open_quotes or self._striking)

    def clean(self, raw: str) -> Cleaned:
        text = _plain_characters(raw)
        in_quote_tags = self._follow_quote_tags(text)
        text, struck = self._without_struck(_QUOTE.sub(" ", text))
        bullets, text = _split_bullets(_without_decoration(text))
        body, _ = split_comment(text)
        return Cleaned(
            text=" ".join(_without_columns(body).split()),
            quoted=in_quote_tags or bullets.lstrip().startswith(">"),
            struck=struck,
            is_comment=text.startswith(_COMMENT_MARKS) and not text.startswith("##"),
            bullets=bullets,
        )

    def _follow_quote_tags(self, text: str) -> bool:
        """Whether any of the line is quoted: `[quote="Poland"]A War - Poz`."""
        quoted = self._open_quotes > 0
        for tag in _QUOTE.finditer(text):
            quoted = True
            if not _is_closing(tag):
                self._open_quotes += 1
            elif self._open_quotes:
                self._open_quotes -= 1
        return quoted

    def _without_struck(self, text: str) -> tuple[str, bool]:
        """What is left of `~~A War - Poz~~ A War - Pra`, and whether anything was struck through."""
        if not text.strip("~ "):  # a rule of tildes, or a blank line, ends any strike
            self._striking = False
            return "", False
        kept = []
        struck = self._striking
        start = 0
        for mark in _STRIKE.finditer(text):
            if not self._striking:
                kept.append(text[start : mark.start()])
            if mark[0] == "~~":
                self._striking = not self._striking
            else:
                self._striking = "/" not in mark[0]
            struck = True
            start = mark.end()
        if not self._striking:
            kept.append(text[start:])
        return " ".join(kept), struck


def is_rule(raw: str) -> bool:
    """A line drawn between two posts: `-----`."""
    return _RULE.fullmatch(raw) is not None


def _is_closing(quote_tag: re.Match[str]) -> bool:
    return quote_tag[1] == "/"


def _plain_characters(raw: str) -> str:
    """Make entities and full-width letters plain, and drop colours and characters that do not show."""
    text = _ANSI.sub("", raw)
    if "&" in text:
        text = html.unescape(text)
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))


def _without_decoration(text: str) -> str:
    """Drop tags, emphasis, smileys and mentions: `[b]A War[/b] :arrow_right: **Pra** :) @sam`."""
    text = _FENCE.sub(" ", text.strip())
    text = _BREAK.sub(" ; ", text)
    text = _TAG.sub("", text)
    text = _BOT_COMMAND.sub("", text)
    text = _ANGLED_ORDER.sub(r" \1 ", text)  # a zine's mark for an order that failed
    if _JSON.search(text):
        text = _JSON_BRACKETS.sub(" ", _JSON_POWER.sub(r"\1:", _JSON_NAME.sub("", text)))
    text = _EMOJI_ARROW.sub(" - ", text)
    text = _NOISE.sub(" ", text)
    text = _EMPHASIS.sub("", text).strip("|_; \t")
    return _FRIENDLY_EMOJI.sub(" ", text)


def _split_bullets(text: str) -> tuple[str, str]:
    """Split `> 3) A War - Pra` into its list marks and the rest."""
    bullets = _BULLETS.match(text)
    assert bullets  # it can match nothing
    return bullets[0], text[bullets.end() :]


def _without_columns(text: str) -> str:
    """Join the cells of `Akt | Move | Kgd` into one order. `War H | Gda H` stays two."""
    separator = "," if _CSV_ROW.fullmatch(text) else "|"
    cells = [cell.strip() for cell in text.split(separator)]
    if len(cells) > 1 and (
        any(cell.isalpha() and cell.lower() in v.VERBS for cell in cells) or _is_unit_then_order(cells)
    ):
        return " ".join(cell for cell in cells if cell.strip("-\u2013\u2014"))
    return text


def _is_unit_then_order(cells: list[str]) -> bool:
    """Whether it is like `A War | - Pra`, `A Gda | S A War`."""
    unit, order = ([token.key for token in tokenize(cell)] for cell in cells[:2])
    return bool(unit and order) and v.AFTER_UNIT.isdisjoint(unit) and order[0] in v.AFTER_UNIT


def split_comment(text: str) -> tuple[str, str]:
    """Split `A War - Pra # at last` at the mark. A leading mark is only dropped: `## Egypt` is a heading."""
    if text.startswith(_COMMENT_MARKS):
        text = text.lstrip("#/ ")
    body, *comment = _COMMENT.split(text, maxsplit=1)
    return body, "".join(comment)
