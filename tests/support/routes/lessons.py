from tests.support.routes.common import ROLES, Route

ALL = set(ROLES)
STEP = "/api/lessons/{lesson}/steps/{number}"

ROUTES = {
    ("GET", "/api/lessons"): Route(ALL),
    ("GET", STEP): Route(ALL),
    ("POST", STEP + "/menus"): Route(ALL, {"power": "PO"}),
    ("POST", STEP + "/facts"): Route(ALL, {"place": "Pra"}),
    ("GET", STEP + "/legend"): Route(ALL),
    ("POST", STEP + "/sheet"): Route(ALL, {"power": "PO", "text": "A War H", "edits": []}),
    ("POST", STEP + "/attempt"): Route(ALL, {"text": "A War - Blr"}),
}
