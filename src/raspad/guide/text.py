"""Renders a page's text for one variant.

A page is a Jinja template of Markdown. `[words](topic)` links to another page, and a line `![](id)` places a figure.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markdown_it import MarkdownIt

from raspad.draw.provenance import board_note
from raspad.guide.features import features_of
from raspad.guide.figures import Figure, all_figures, played
from raspad.guide.topics import Topic, topics_for
from raspad.judge.situation import EXILES_FAVOR, Situation
from raspad.model.variant import Variant
from raspad.model.words import listed
from raspad.report.layout import printable
from raspad.report.standings import count

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
LINK = re.compile(r"\[([^\[\]]+)\]\((\w+)\)")
_FIGURE = re.compile(r"^!\[\]\(([\w-]+)\)$", re.MULTILINE)
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def _literal(value: object) -> str:
    """Escape a value's punctuation, so that a variant's own names are never read as markup."""
    return _PUNCTUATION.sub(lambda mark: f"&#{ord(mark[0])};", printable(str(value)))


def _listed(items: Iterable[object], conjunction: str = "and") -> str:
    return listed(items, conjunction) or "none"


@pass_context
def _power_name(context: Context, power: str) -> str:
    variant: Variant = context["variant"]
    return variant.powers[power].name


_templates = Environment(
    loader=PackageLoader("raspad.guide", "pages"),
    finalize=_literal,
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
_templates.filters.update(listed=_listed, of=count, power_name=_power_name)


def source_of(topic: Topic, variant: Variant) -> str:
    """Render a page's Markdown, with every link, whether or not the linked page applies to the variant."""
    has = features_of(variant)
    return _templates.get_template(f"{topic.id}.md").render(
        variant=variant,
        rules=variant.rules,
        dp=variant.dp,
        board=variant.board,
        note=board_note(variant),
        has=has,
        point="VP" if has["vp"] else "centre",
        points="VP" if has["vp"] else "centres",
        start=Situation(variant, variant.opening),
        embassy_moves=variant.favor.moves,
        embassy_moves_after_a_kick=variant.favor.moves_after_kick,
        exiles_favor=EXILES_FAVOR,
    )


@lru_cache(maxsize=256)
def parts_of(topic: Topic, variant: Variant) -> tuple[str | Figure, ...]:
    """Split a page into passages of Markdown and figures. A link to a page that does not apply becomes plain words."""
    shown = {other.id for other in topics_for(variant)}
    source = LINK.sub(lambda link: link[0] if link[2] in shown else link[1], source_of(topic, variant))
    opening, *rest = _FIGURE.split(source)
    parts: list[str | Figure] = [opening]
    for id_, passage in zip(rest[::2], rest[1::2], strict=True):
        parts += [all_figures()[id_], passage]
    return tuple(parts)


def caption_of(figure: Figure, variant: Variant) -> str:
    """Return a figure's caption, which says so if the example is from another variant than the reader's."""
    home = played(figure).variant.name
    return figure.caption if home == variant.name else f"{figure.caption} (An example from {home}.)"


def citation_of(topic: Topic, variant: Variant) -> str:
    """Cite the rulebook's sections for a page, without their subsections. The numbers are those of Dissolution 2.1."""
    outermost = [section for section in topic.sections if section.rpartition(".")[0] not in topic.sections]
    if not outermost or variant.favor_map is None:
        return ""
    return f"In the Dissolution 2.1 rulebook: {', '.join(f'§{section}' for section in outermost)}."
