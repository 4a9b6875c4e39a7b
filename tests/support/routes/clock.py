from tests.support.routes.common import GAME, GM, MEMBERS, Route

ROUTES = {
    ("PUT", f"{GAME}/break"): Route(MEMBERS, {"until": None}),
    ("POST", f"{GAME}/gm/pause"): Route(GM),
    ("POST", f"{GAME}/gm/resume"): Route(GM),
    ("POST", f"{GAME}/gm/extend"): Route(GM, {"minutes": 5}),
    ("PUT", f"{GAME}/gm/deadline"): Route(GM, {"phase": "F1992M", "deadline": None}),
    ("PUT", f"{GAME}/gm/settings"): Route(GM, {}),
}
