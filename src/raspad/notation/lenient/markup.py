"""Strips what forums, chat and mail wrap around an order."""

import html
import re
import unicodedata
from typing import NamedTuple

_ANSI = re.compile("\x1b\\[[0-9;]{0,20}m")
_EMOJI = re.compile("[\u2600-\u2793\u2b50\U0001f000-\U0001faff]")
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
_LEAD = re.compile(
    r"(?:\s*(?:>+|[-\u2013\u2014+](?![\d.])|[\u2022\u00b7\u25e6\u25aa\u25cf\u2023]"
    r"|#\d{1,2}[.:)]?(?=\s)|\(?\d{1,3}[.)](?!\d)|\(?[a-z]\)(?=\s)|\[[ x]\]))*\s*"
)
_COMMENT = re.compile(r"#|(?<!:)//")


class Cleaned(NamedTuple):
    text: str
    quoted: bool
    struck: bool  # something was struck through, and is left out
    hashed: bool  # it began with `#`: a heading, or a comment


class Cleaner:
    """Cleans one submission's lines in order, since a quotation can span several."""

    def __init__(self) -> None:
        self.depth = 0
        self._striking = False

    def clean(self, raw: str) -> Cleaned:
        raw = _ANSI.sub("", raw)
        text = _INVISIBLE.sub("", unicodedata.normalize("NFKC", html.unescape(raw) if "&" in raw else raw))
        quoted = self.depth > 0
        for tag in _QUOTE.finditer(text):
            self.depth = max(0, self.depth + (-1 if tag[1] else 1))
            quoted = True
        text, struck = self._unstruck(_QUOTE.sub(" ", text))
        text = _TAG.sub("", _BREAK.sub(" ; ", _FENCE.sub(" ", text.strip())))
        text = _NOISE.sub(" ", _EMOJI_ARROW.sub(" - ", text))
        text = re.sub(r"[*`\\]|\|\|", "", text).strip("|_; \t")
        text = _EMOJI.sub(" ", text)
        lead = _LEAD.match(text)
        assert lead
        text = text[lead.end() :]
        hashed = text.startswith(("#", "//"))
        text = _COMMENT.split(text.lstrip("#/ ") if hashed else text, maxsplit=1)[0]
        return Cleaned(" ".join(text.split()), quoted or ">" in lead[0], struck, hashed)

    @property
    def is_idle(self) -> bool:
        return not (self.depth or self._striking)

    def _unstruck(self, text: str) -> tuple[str, bool]:
        if not text.strip("~ "):  # a rule of tildes, or a blank line, ends any strike
            self._striking = False
            return "", False
        kept, struck, start = [], self._striking, 0
        for mark in _STRIKE.finditer(text):
            if not self._striking:
                kept.append(text[start : mark.start()])
            self._striking = not self._striking if mark[0] == "~~" else "/" not in mark[0]
            struck, start = True, mark.end()
        return " ".join(kept if self._striking else [*kept, text[start:]]), struck
