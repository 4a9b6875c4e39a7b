"""Writes a page of the guide as HTML."""

from html import escape

from raspad.draw.provenance import favor_note
from raspad.guide import pictures
from raspad.guide.figures import Figure, orders_of
from raspad.guide.text import MARKDOWN, caption_of, citation_of, parts_of
from raspad.guide.topics import Topic, WholeMap
from raspad.model.variant import Variant


def as_html(topic: Topic, variant: Variant, query: str = "") -> str:
    """Write the page below its title and summary. `query` is added to each link to another page."""
    blocks = [
        _figure(part, variant) if isinstance(part, Figure) else _passage(part, query)
        for part in parts_of(topic, variant)
    ]
    if topic.map:
        blocks.insert(0, _whole_map(topic.map, variant, query))
    if citation := citation_of(topic, variant):
        blocks.append(f'<p class="hint">{citation}</p>')
    return f'<div class="guide">{"".join(blocks)}</div>'


def _passage(text: str, query: str) -> str:
    blocks = MARKDOWN.parse(text)
    links = [token for block in blocks for token in block.children or () if token.type == "link_open"]
    for link in links:
        topic = link.attrs["href"]
        link.attrs = {"href": f"/learn/{topic}{query}", "data-topic": topic}
    return str(MARKDOWN.renderer.render(blocks, MARKDOWN.options, {}))


def _whole_map(which: WholeMap, variant: Variant, query: str) -> str:
    address = escape(f"/learn/maps/{which}.svg{query}")
    width, height = map(round, pictures.size_of(which, variant))
    name = "The Favor Map" if which == WholeMap.FAVOR else "The board"
    note = escape(" ".join(favor_note(variant, None))) if which == WholeMap.FAVOR else ""
    return (
        f'<figure><img src="{address}" width="{width}" height="{height}" alt="{name}, whole">'
        f'<figcaption>{name} at the start. <a href="{address}">Open it, to zoom in</a>. {note}</figcaption></figure>'
    )


def _figure(figure: Figure, variant: Variant) -> str:
    shows = "The Favor Map" if figure.favor_map else "The board"
    image = (
        f'<img src="/learn/figures/{figure.id}.svg" width="{pictures.WIDTH}" height="{pictures.HEIGHT}" '
        f'loading="lazy" alt="{shows} around {escape(", ".join(figure.frame))}">'
    )
    orders = "".join(
        f"<li>{escape(power)} <code>{escape(order)}</code> <span>{escape(result)}</span></li>"
        for power, order, result in orders_of(figure)
    )
    return (
        f"<figure>{image}<figcaption>{escape(caption_of(figure, variant))}"
        f"<details><summary>The orders, and what the judge said</summary><ul>{orders}</ul></details>"
        "</figcaption></figure>"
    )
