"""The list of lessons, and the page on which one is played."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, Response

from raspad.draw.board.layers import definitions
from raspad.draw.svg import tag
from raspad.lessons import all_lessons, lessons_for
from raspad.web.access import Asker
from raspad.web.api.api_guide import AskedAbout
from raspad.web.api.api_lessons import lesson_named
from raspad.web.pages import assets
from raspad.web.pages.guide_pages import FIGURE_HEADERS
from raspad.web.pages.html import templates
from raspad.web.rate_limit import HEAVY

# The list names them too, so that they arrive while it is being read.
MODULES = assets.modules("lessons/main.js")
router = APIRouter(prefix="/learn/lessons", include_in_schema=False)


@router.get("")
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


@router.get("/outlines.svg")
def outlines(asker: Asker) -> Response:
    """Those of the board that every lesson is played on. They outweigh the rest of a step, so a browser keeps them."""
    asker.charge(HEAVY)
    first, *_ = all_lessons().values()
    svg = tag("svg", definitions(first.variant), xmlns="http://www.w3.org/2000/svg")
    return Response(svg, media_type="image/svg+xml", headers=FIGURE_HEADERS)


@router.get("/{name}")
def lesson_page(name: str, asker: Asker) -> HTMLResponse:
    asker.charge()
    lesson = lesson_named(name)
    page = templates.get_template("lesson.html").render(
        name=lesson.title,
        title=lesson.title,
        modules=MODULES,
        definitions="",
        summary="A lesson is played on the map, which needs JavaScript.",
    )
    return HTMLResponse(page)
