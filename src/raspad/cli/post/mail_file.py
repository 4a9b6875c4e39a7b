"""Reads a saved mail (`.eml`) into its sender and its text."""

import re
from email import message_from_bytes, policy
from email.message import MIMEPart
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple

from raspad import RaspadError, textfile

LIMIT = 25_000_000  # bytes; a mail may carry pictures

_TEXT_TYPES = ("text/plain", "text/html")
_BLOCKS = {"p", "div", "li", "tr", "ul", "ol", "table", "pre", "hr", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"}
_UNSHOWN = {"script", "style", "title"}
_STRUCK = {"s", "del", "strike"}
_VOID = {"br", "hr", "img", "meta", "link", "wbr", "col", "input"}  # these have no end tag


class Mail(NamedTuple):
    sender: str
    subject: str
    text: str  # the body, then any attached text
    unread: list[str]  # the names of attachments that are not text


def read_mail(path: Path) -> Mail:
    with path.open("rb") as file:
        raw = textfile.within_limit(file.read(LIMIT + 1), str(path), LIMIT)
    try:
        message = message_from_bytes(raw.removeprefix(b"\xef\xbb\xbf"), policy=policy.default)
        sender, subject = str(message.get("from", "")), str(message.get("subject", ""))
        body = message.get_body(("plain", "html"))
        parts = [*([body] if body else []), *(part for part in message.iter_attachments() if part is not body)]
        texts = [_text_of(part, path) for part in parts if part.get_content_type() in _TEXT_TYPES]
        unread = [part.get_filename() or "unnamed" for part in parts if part.get_content_type() not in _TEXT_TYPES]
    except (LookupError, ValueError, RecursionError) as error:
        raise RaspadError(f"{path} cannot be read as a mail: {error}") from None
    if not sender:
        raise RaspadError(f"{path} has no From line, so it is not a saved mail; if it is plain text, name it .txt")
    return Mail(textfile.storable(sender), textfile.storable(subject), "\n\n".join(texts), unread)


def _text_of(part: MIMEPart, path: Path) -> str:
    if part.get_content_charset():
        text: str = part.get_content().replace("\r\n", "\n")
    else:
        payload = part.get_payload(decode=True)
        text = textfile.decode(payload, str(path)) if isinstance(payload, bytes) else ""
    if part.get_content_subtype() == "html":
        return _HtmlText.of(text)
    if str(part.get_param("format")).lower() == "flowed":
        # A line that ends in a space goes on in the next (RFC 3676). Quotations and the signature's mark stay apart.
        joint = r"\1" if str(part.get_param("delsp")).lower() == "yes" else r"\1 "
        return re.sub(r"(?m)^(?!>|-- $)(.*) \n(?=[^>\n])", joint, text)
    return text


class _HtmlText(HTMLParser):
    """Turns HTML into the lines that its reader sees. Quoted lines get `>`, and struck-out words get `~~`."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[str] = []
        self._row: list[str] = []
        self._open: dict[str, list[set[str]]] = {}  # by tag: the styles that each open element began
        self._depth = dict.fromkeys(("quoted", "struck", "unshown", "verbatim"), 0)
        self._is_old_mail = False

    @classmethod
    def of(cls, html: str) -> str:
        parser = cls()
        parser.feed(html)
        parser.close()
        parser._end_row()
        return "\n".join(parser.rows).strip("\n")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        named = {name: value or "" for name, value in attrs}
        if tag == "br" or tag in _BLOCKS:
            self._end_row(even_if_blank=tag == "br")
        elif tag in ("td", "th"):
            self._row.append(" ")
        # Outlook marks only where the old mail begins.
        self._is_old_mail |= named.get("id", "").endswith("divRplyFwdMsg")
        if tag in _VOID:
            return
        begins = {
            "quoted": tag == "blockquote" or "yahoo_quoted" in named.get("class", ""),
            "struck": tag in _STRUCK or "line-through" in named.get("style", ""),
            "unshown": tag in _UNSHOWN,
            "verbatim": tag == "pre",
        }
        styles = {style for style, is_begun in begins.items() if is_begun}
        self._open.setdefault(tag, []).append(styles)
        for style in styles:
            self._depth[style] += 1

    def handle_endtag(self, tag: str) -> None:
        if tag in _BLOCKS:
            self._end_row()
        if self._open.get(tag):
            for style in self._open[tag].pop():
                self._depth[style] -= 1

    def handle_data(self, data: str) -> None:
        if self._depth["unshown"]:
            return
        for index, piece in enumerate(data.split("\n") if self._depth["verbatim"] else [data]):
            if index:
                self._end_row(even_if_blank=True)
            self._row.append(f"~~{piece.strip()}~~" if self._depth["struck"] and piece.strip() else piece)

    def _end_row(self, *, even_if_blank: bool = False) -> None:
        typed = "".join(self._row)
        if typed.strip(" \t\n") or even_if_blank:  # a paragraph of one no-break space is a blank line
            mark = "> " if self._depth["quoted"] or self._is_old_mail else ""
            self.rows.append(mark + " ".join(typed.split()))
        self._row = []
