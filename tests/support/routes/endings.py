from tests.support.routes.common import GAME, MEMBERS, Route

ROUTES = {
    ("GET", f"{GAME}/endings"): Route(MEMBERS),
    ("POST", f"{GAME}/endings"): Route({"owner", "rival"}, {}, statuses=(204, 409)),  # the second finds it proposed
    ("PUT", f"{GAME}/draw"): Route({"owner", "rival"}, {"draw": False}),
}
