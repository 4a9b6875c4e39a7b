"""Writes a page of the guide as plain text. A figure is given by its caption and its orders."""

import textwrap
from collections.abc import Iterator

from markdown_it.tree import SyntaxTreeNode

from raspad.guide.figures import Figure, orders_of
from raspad.guide.text import MARKDOWN, caption_of, citation_of, parts_of
from raspad.guide.topics import Topic
from raspad.model.variant import Variant
from raspad.report.layout import Section, lines_of

WIDTH = 79


def as_text(topic: Topic, variant: Variant) -> str:
    blocks = [f"{topic.title}\n{'=' * len(topic.title)}", _wrapped(topic.summary)]
    for part in parts_of(topic, variant):
        if isinstance(part, Figure):
            blocks.append(_wrapped(f"Example: {caption_of(part, variant)}"))
            blocks.append(_columns(Section("", orders_of(part))))
        else:
            blocks += map(_block, SyntaxTreeNode(MARKDOWN.parse(part)).children)
    blocks.append(_wrapped(citation_of(topic, variant)))
    return "\n\n".join(filter(None, blocks))


def _block(node: SyntaxTreeNode) -> str:
    match node.type:
        case "heading":
            return f"{_words(node)}\n{'-' * len(_words(node))}"
        case "bullet_list":
            return "\n".join(_wrapped(_words(item), "- ") for item in node.children)
        case "ordered_list":
            return "\n".join(_wrapped(_words(item), f"{item.info}. ") for item in node.children)
        case "table":
            return _columns(Section("", list(_rows(node))))
    return _wrapped(_words(node))


def _rows(table: SyntaxTreeNode) -> Iterator[list[str]]:
    for node in table.walk():
        if node.type == "tr":
            yield [_words(cell) for cell in node.children]


def _words(node: SyntaxTreeNode) -> str:
    if node.type == "softbreak":
        return " "
    if node.type in ("text", "code_inline"):
        return node.content
    return "".join(map(_words, node.children))


def _wrapped(words: str, marker: str = "") -> str:
    return textwrap.fill(words, WIDTH, initial_indent=marker, subsequent_indent=" " * len(marker))


def _columns(section: Section) -> str:
    return "\n".join(f"  {line}" for line in lines_of(section))
