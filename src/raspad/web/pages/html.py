"""The front page, a game's page, and the page for a refusal. Their scripts get everything else from the API."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader

from raspad.lessons import all_lessons
from raspad.report.layout import as_html
from raspad.report.sections import position_document
from raspad.web.access import Asker
from raspad.web.api.solo import playable_variants
from raspad.web.pages import assets
from raspad.web.rate_limit import HEAVY
from raspad.web.statuses import headers_of, status_of

templates = Environment(loader=PackageLoader("raspad.web"), autoescape=True)
templates.globals["assets"] = assets
templates.policies["json.dumps_kwargs"] = {"sort_keys": False}
router = APIRouter(include_in_schema=False)


@router.get("/")
def front_page(request: Request, asker: Asker) -> HTMLResponse:
    """The page carries all that a stranger is offered, so no later reply can move a button."""
    if request.app.state.visitor_quota.is_on:
        asker.charge(HEAVY)
        variants = playable_variants(asker.host)
    else:
        asker.charge()
        variants = {}
    offer = {
        "variants": {name: variant.model_dump() for name, variant in variants.items()},
        "lessons": [{"id": lesson.id, "steps": len(lesson.steps)} for lesson in all_lessons().values()],
    }
    return HTMLResponse(templates.get_template("front.html").render(offer=offer))


@router.get("/games/{id}")
def game_page(id: str, asker: Asker) -> HTMLResponse:
    """The public page. With a private link, its script adds that seat's part."""
    with asker.paying(HEAVY).visit(id) as visit:
        sit = visit.situation
    page = templates.get_template("game.html").render(
        name=visit.name,
        title=sit.variant.title(sit.phase),
        summary=as_html(position_document(sit)),
    )
    return HTMLResponse(page)


def refusal_page(error: Exception) -> HTMLResponse:
    page = templates.get_template("refused.html").render(reason=str(error))
    return HTMLResponse(page, status_of(error), headers_of(error))
