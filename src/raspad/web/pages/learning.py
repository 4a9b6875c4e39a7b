"""The pages of the guide, which need no script, and the pages of the lessons."""

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from raspad.draw.board.layers import definitions
from raspad.draw.svg import tag
from raspad.guide import pictures, topics_for
from raspad.guide.figures import all_figures
from raspad.guide.markup import as_html
from raspad.guide.topics import WholeMap
from raspad.hosting import NotFoundError
from raspad.lessons import all_lessons, lessons_for
from raspad.model.variant import Variant
from raspad.variants import load_variant
from raspad.variants.folder import BUILT_IN, EXAMPLES
from raspad.web.access import Asker
from raspad.web.api.learn import AskedAbout, lesson_named
from raspad.web.api.scenes import PICTURE_POLICY
from raspad.web.pages import assets
from raspad.web.pages.html import templates
from raspad.web.rate_limit import HEAVY

FIGURE_HEADERS = {"Content-Security-Policy": PICTURE_POLICY, "Cache-Control": "max-age=3600"}
# The list of lessons names them too, so that they arrive while it is being read.
MODULES = assets.modules("lessons/main.js")

router = APIRouter(prefix="/learn", include_in_schema=False)


@router.get("/lessons")
def lesson_list(subject: AskedAbout) -> HTMLResponse:
    lessons = lessons_for(subject.variant)
    page = templates.get_template("lessons.html").render(
        variant=subject.variant,
        query=subject.query,
        game=subject.game,
        lessons=lessons,
        modules=MODULES,
        some_left_out=len(lessons) < len(all_lessons()),
    )
    return HTMLResponse(page)


@router.get("/lessons/outlines.svg")
def outlines(asker: Asker) -> Response:
    """Draw the outlines of the lessons' board. They are larger than the rest of a step, so a browser caches them."""
    asker.charge(HEAVY)
    first, *_ = all_lessons().values()
    svg = tag("svg", definitions(first.variant), xmlns="http://www.w3.org/2000/svg")
    return Response(svg, media_type="image/svg+xml", headers=FIGURE_HEADERS)


@router.get("/lessons/{name}")
def lesson_page(name: str, asker: Asker) -> HTMLResponse:
    asker.charge()
    lesson = lesson_named(name)
    page = templates.get_template("lesson.html").render(
        name=lesson.title,
        title=lesson.title,
        modules=MODULES,
        summary="A lesson is played on the map, which needs JavaScript.",
    )
    return HTMLResponse(page)


@router.get("")
def contents(subject: AskedAbout) -> HTMLResponse:
    overview, *others = topics_for(subject.variant)
    page = templates.get_template("guide.html").render(
        variant=subject.variant,
        query=subject.query,
        game=subject.game,
        has_lessons=bool(lessons_for(subject.variant)),
        topics=others,
        other_guides=_other_guides(subject.variant),
        overview=as_html(overview, subject.variant, subject.query),
    )
    return HTMLResponse(page)


def _other_guides(shown: Variant) -> dict[str, Variant]:
    """Load the variants that come with Raspad, by their names in an address, except the one shown."""
    bundled = {name: load_variant(name) for name in (*BUILT_IN, *EXAMPLES)}
    return {name: variant for name, variant in bundled.items() if variant.name != shown.name}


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


@router.get("/{name}")  # last, since it takes any name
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
