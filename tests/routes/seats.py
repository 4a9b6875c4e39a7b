from routes.common import ADMIN, GAME, GM, Route

ROUTES = {
    ("PUT", f"{GAME}/draw"): Route({"owner", "rival"}, {"draw": False}),
    ("POST", GAME + "/gm/seats/{power}"): Route(GM, {}),
    ("GET", "/api/variants"): Route(ADMIN),
    ("GET", "/api/games"): Route(ADMIN),
    ("POST", "/api/games"): Route(ADMIN, {}),
    ("POST", f"{GAME}/gm-link"): Route(ADMIN),
    ("POST", "/api/imports"): Route(ADMIN, {}, statuses=(400,)),
}
