"""The list of lessons, and the page on which one is played."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from raspad.draw.board import definitions
from raspad.lessons import all_lessons, lessons_for
from raspad.web import assets
from raspad.web.access import Asker
from raspad.web.api_guide import AskedAbout
from raspad.web.api_lessons import lesson_named
from raspad.web.pages import templates
from raspad.web.rate_limit import HEAVY

router = APIRouter(prefix="/learn/lessons", include_in_schema=False)


@router.get("")
def lesson_list(subject: AskedAbout) -> HTMLResponse:
    lessons = lessons_for(subject.variant)
    page = templates.get_template("lessons.html").render(
        variant=subject.variant,
        query=subject.query,
        lessons=lessons,
        some_left_out=len(lessons) < len(all_lessons()),
    )
    return HTMLResponse(page)


@router.get("/{name}")
def lesson_page(name: str, asker: Asker) -> HTMLResponse:
    asker.charge(HEAVY)
    lesson = lesson_named(name)
    page = templates.get_template("lesson.html").render(
        name=lesson.title,
        title=lesson.title,
        modules=assets.addresses("lib/*.js", "game/*.js", "desk/*.js", "lessons/*.js"),
        definitions=definitions(lesson.variant),
        summary="A lesson is played on the map, which needs JavaScript.",
    )
    return HTMLResponse(page)
