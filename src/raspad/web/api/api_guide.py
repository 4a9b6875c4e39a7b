"""The guide to the rules, for a page that shows it in a sheet. It needs no link."""

from typing import Annotated, NamedTuple
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Query, Request
from pydantic import Field

from raspad.guide import Topic, find, topics_for
from raspad.guide.markup import as_html
from raspad.hosting.host import Host
from raspad.hosting.refusals import NotFoundError
from raspad.model.variant import Variant
from raspad.variants import load_variant
from raspad.web.access import Asker
from raspad.web.api.requests import LONGEST_NAME, ApiModel
from raspad.web.rate_limit import HEAVY, LIGHT

router = APIRouter(prefix="/api/guide", tags=["guide"])


class GuideTopicReply(ApiModel):
    id: str
    title: str
    summary: str
    terms: list[str] = Field(description="The words that this page explains")
    sections: list[str] = Field(description="The sections of the Dissolution 2.1 rulebook that it covers, without §")


class GuideReply(ApiModel):
    variant: str
    topics: list[GuideTopicReply] = Field(description="Those that apply to the variant, in reading order")


class GuidePageReply(GuideTopicReply):
    html: str = Field(description="The page below its title and summary. A link to another has `data-topic`")


class Subject(NamedTuple):
    """The rules that the reader asked about, and the query that keeps them from page to page."""

    variant: Variant
    query: str
    game: str = ""  # the one that the reader came from

    def topic(self, name: str) -> Topic:
        topic = find(name)
        if topic is None:
            raise NotFoundError("the guide has no such page")
        if topic not in topics_for(self.variant):
            raise NotFoundError(f"the page “{topic.title}” does not apply to {self.variant.name}")
        return topic


def _subject(
    request: Request,
    asker: Asker,
    variant: Annotated[str, Query(max_length=LONGEST_NAME, description="Left out, Dissolution")] = "",
    game: Annotated[str, Query(max_length=LONGEST_NAME, description="That game's variant and house rules")] = "",
) -> Subject:
    if game:
        with asker.anyone(game) as (hosted, _):
            return Subject(hosted.variant, "?" + urlencode({"game": game}), hosted.id)
    asker.charge(HEAVY if variant else LIGHT)  # an admin's own variant is read from its folder each time
    if not variant:
        return Subject(load_variant("dissolution"), "")
    host: Host = request.app.state.host
    return Subject(load_variant(host.variant_source(variant)), "?" + urlencode({"variant": variant}))


AskedAbout = Annotated[Subject, Depends(_subject)]


@router.get("")
def guide_topics(subject: AskedAbout) -> GuideReply:
    """The guide's pages, with the terms and sections that lead to each."""
    return GuideReply(variant=subject.variant.name, topics=[_listed(topic) for topic in topics_for(subject.variant)])


@router.get("/{topic}")
def guide_page(topic: str, subject: AskedAbout) -> GuidePageReply:
    """One page, named by its id, a term or a section."""
    found = subject.topic(topic)
    return GuidePageReply(**dict(_listed(found)), html=as_html(found, subject.variant, subject.query))


def _listed(topic: Topic) -> GuideTopicReply:
    terms, sections = list(topic.terms), list(topic.sections)
    return GuideTopicReply(id=topic.id, title=topic.title, summary=topic.summary, terms=terms, sections=sections)
