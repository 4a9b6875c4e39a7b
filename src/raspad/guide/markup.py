"""A page of the guide as HTML."""

from html import escape

from raspad.guide.topics import Topic
from raspad.model.variant import Variant


def as_html(topic: Topic, variant: Variant, query: str = "") -> str:
    return f'<div class="guide"><p>{escape(topic.summary)}</p></div>'
