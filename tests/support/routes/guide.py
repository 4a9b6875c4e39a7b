from tests.support.routes.common import ROLES, Route

ROUTES = {
    ("GET", "/api/settings"): Route(set(ROLES)),
    ("GET", "/api/guide"): Route(set(ROLES)),
    ("GET", "/api/guide/{topic}"): Route(set(ROLES)),
}
