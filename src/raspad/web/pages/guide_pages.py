"""The guide as pages of its own, which need no script."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, Response

from raspad.guide import pictures, topics_for
from raspad.guide.figures import all_figures
from raspad.guide.markup import as_html
from raspad.guide.topics import WholeMap
from raspad.hosting.refusals import NotFoundError
from raspad.lessons import lessons_for
from raspad.web.access import Asker
from raspad.web.api.api_guide import AskedAbout
from raspad.web.api.api_public import PICTURE_POLICY
from raspad.web.pages.html import templates
from raspad.web.rate_limit import HEAVY

FIGURE_HEADERS = {"Content-Security-Policy": PICTURE_POLICY, "Cache-Control": "max-age=3600"}
router = APIRouter(prefix="/learn", include_in_schema=False)


@router.get("")
def contents(subject: AskedAbout) -> HTMLResponse:
    overview, *others = topics_for(subject.variant)
    page = templates.get_template("guide.html").render(
        variant=subject.variant,
        query=subject.query,
        game=subject.game,
        has_lessons=bool(lessons_for(subject.variant)),
        topics=others,
        overview=as_html(overview, subject.variant, subject.query),
    )
    return HTMLResponse(page)


@router.get("/figures/{id}.svg")
def figure(id: str, asker: Asker) -> Response:
    asker.charge(HEAVY)
    if id not in all_figures():
        raise NotFoundError("the guide has no such figure")
    return Response(pictures.svg(all_figures()[id]), media_type="image/svg+xml", headers=FIGURE_HEADERS)


@router.get("/maps/{which}.svg")
def whole_map(which: WholeMap, subject: AskedAbout, asker: Asker) -> Response:
    asker.charge(HEAVY)
    if not any(topic.map == which for topic in topics_for(subject.variant)):
        raise NotFoundError(f"{subject.variant.name} has no such map")
    return Response(pictures.whole_svg(which, subject.variant), media_type="image/svg+xml", headers=FIGURE_HEADERS)


@router.get("/{name}")
def topic_page(name: str, subject: AskedAbout) -> HTMLResponse:
    topic, topics = subject.topic(name), topics_for(subject.variant)
    later = topics[topics.index(topic) + 1 :]
    page = templates.get_template("guide_topic.html").render(
        variant=subject.variant,
        query=subject.query,
        game=subject.game,
        has_lessons=bool(lessons_for(subject.variant)),
        topic=topic,
        body=as_html(topic, subject.variant, subject.query),
        next=later[0] if later else None,
    )
    return HTMLResponse(page)
