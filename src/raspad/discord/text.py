"""Fits text to Discord's Markdown, and to its limits on length."""

import re
from collections.abc import Iterator

from raspad import RaspadError

LONGEST_MESSAGE = 2000
FENCE = "```"
_INVISIBLE = "\N{ZERO WIDTH SPACE}"
# discord.py's `escape_markdown` misses the second link on a line, and tags such as <t:0> and <#1>.
_MARKUP = re.compile(r"[\\*_~|`\[<]")
_MARKUP_OF_A_LINE = re.compile(r"^([ \t]*)(?=[>#-])", re.MULTILINE)
_MENTION_OF_ALL = re.compile(r"@(?=everyone|here)")


def escape(text: str) -> str:
    """Make anyone's text show as it was written, with no formatting, link label or mention."""
    text = _MARKUP_OF_A_LINE.sub(r"\1\\", _MARKUP.sub(r"\\\g<0>", text))
    return _MENTION_OF_ALL.sub(f"@{_INVISIBLE}", text)


def code_block(text: str) -> str:
    """Show anyone's text in a fixed-width block, which it cannot close."""
    inside = text.strip("\n").replace("`", f"`{_INVISIBLE}")
    return f"{FENCE}\n{inside}\n{FENCE}"


def shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def refusal(error: RaspadError) -> str:
    """Write a refusal as a sentence."""
    words = str(error).strip()
    return escape(words[:1].upper() + words[1:] + ("" if words.endswith((".", "?", "!")) else "."))


def split(text: str, limit: int = LONGEST_MESSAGE) -> list[str]:
    """Cut text into messages, at the ends of lines where it can. A code block is closed and opened again at a cut."""
    if len(text) <= limit:
        return [text]
    fence_room = len(FENCE) + 1
    parts, part, in_block = [], "", False
    for line in _lines(text, limit - 2 * fence_room - 1):
        in_block_after = in_block != (line.count(FENCE) % 2 == 1)
        if len(part) + len(line) + fence_room * in_block_after > limit:
            parts.append(part.rstrip("\n") + f"\n{FENCE}" * in_block)
            part = f"{FENCE}\n" * in_block
        part, in_block = part + line, in_block_after
    parts.append(part)
    return [part.strip("\n") for part in parts if part.replace(FENCE, "").strip()] or [""]


def _lines(text: str, width: int) -> Iterator[str]:
    """Give each line with its ending. One that is too long comes in pieces, cut after a space where there is one."""
    for line in text.splitlines(keepends=True):
        start = 0
        while len(line) - start > width:
            piece = line[start : start + width]
            piece = piece[: piece.rfind(" ") + 1] or piece
            if (len(piece) - len(piece.rstrip("\\"))) % 2:  # an escape stays with its character
                piece = piece[:-1]
            yield piece
            start += len(piece)
        yield line[start:]
