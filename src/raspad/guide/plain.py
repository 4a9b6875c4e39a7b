"""Writes a page of the guide as plain text. A figure is given by its caption and its orders."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from markdown_it.tree import SyntaxTreeNode

from raspad.guide.figures import Figure, orders_of
from raspad.guide.text import MARKDOWN, caption_of, citation_of, parts_of
from raspad.guide.topics import Topic
from raspad.model.variant import Variant
from raspad.report.layout import Section, lines_of

WIDTH = 79


class Block(NamedTuple):
    """A paragraph, heading, list or table, with no markup and no line wrapped."""

    kind: Literal["paragraph", "heading", "list", "table"]
    text: str  # a list has a line for each item, and a table for each row


def blocks_of(topic: Topic, variant: Variant) -> list[Block]:
    """List what a page holds below its title."""
    blocks = [Block("paragraph", topic.summary)]
    for part in parts_of(topic, variant):
        if isinstance(part, Figure):
            blocks += [Block("paragraph", f"Example: {caption_of(part, variant)}"), _table(orders_of(part))]
        else:
            blocks += map(_block, SyntaxTreeNode(MARKDOWN.parse(part)).children)
    blocks.append(Block("paragraph", citation_of(topic, variant)))
    return [block for block in blocks if block.text]


def as_text(topic: Topic, variant: Variant) -> str:
    return "\n\n".join([f"{topic.title}\n{'=' * len(topic.title)}", *map(_laid_out, blocks_of(topic, variant))])


def _laid_out(block: Block) -> str:
    match block.kind:
        case "heading":
            return f"{block.text}\n{'-' * len(block.text)}"
        case "list":
            items = block.text.split("\n")
            return "\n".join(textwrap.fill(item, WIDTH, subsequent_indent=" " * (item.find(" ") + 1)) for item in items)
        case "table":
            return textwrap.indent(block.text, "  ")
    return textwrap.fill(block.text, WIDTH)


def _block(node: SyntaxTreeNode) -> Block:
    match node.type:
        case "heading":
            return Block("heading", _words(node))
        case "bullet_list":
            return Block("list", "\n".join(f"- {_words(item)}" for item in node.children))
        case "ordered_list":
            return Block("list", "\n".join(f"{item.info}. {_words(item)}" for item in node.children))
        case "table":
            return _table(list(_rows(node)))
    return Block("paragraph", _words(node))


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


def _table(rows: Sequence[Sequence[str]]) -> Block:
    return Block("table", "\n".join(lines_of(Section("", rows))))
