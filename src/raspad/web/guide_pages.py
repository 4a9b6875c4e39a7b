"""The guide as pages of its own, which need no script."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from raspad.guide import topics_for
from raspad.guide.markup import as_html
from raspad.web.api_guide import AskedAbout
from raspad.web.pages import templates

router = APIRouter(prefix="/learn", include_in_schema=False)


@router.get("")
def contents(subject: AskedAbout) -> HTMLResponse:
    page = templates.get_template("guide.html").render(
        variant=subject.variant, query=subject.query, topics=topics_for(subject.variant)
    )
    return HTMLResponse(page)


@router.get("/{name}")
def topic_page(name: str, subject: AskedAbout) -> HTMLResponse:
    topic, topics = subject.topic(name), topics_for(subject.variant)
    later = topics[topics.index(topic) + 1 :]
    page = templates.get_template("guide_topic.html").render(
        variant=subject.variant,
        query=subject.query,
        topic=topic,
        body=as_html(topic, subject.variant, subject.query),
        next=later[0] if later else None,
    )
    return HTMLResponse(page)
