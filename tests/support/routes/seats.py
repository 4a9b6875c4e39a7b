from tests.support.routes.common import ADMIN, GAME, GM, ROLES, Route

STARTED = (409,)  # the game under test has left its lobby; test_gathering.py tries invitees and joiners

ROUTES = {
    ("POST", f"{GAME}/join"): Route(set(), {"name": "Ann"}),
    ("DELETE", f"{GAME}/join"): Route({"owner", "rival"}, statuses=STARTED),
    ("PUT", f"{GAME}/wishes"): Route({"owner", "rival"}, {"prefer": []}, STARTED),
    ("PUT", f"{GAME}/program"): Route({"owner", "rival"}, {"name": "My program"}),
    ("POST", f"{GAME}/gm/start"): Route(GM, statuses=STARTED),
    ("POST", f"{GAME}/gm/invite"): Route(GM, statuses=STARTED),
    ("PUT", GAME + "/gm/joiners/{number}"): Route(GM, {"power": None}, STARTED),
    ("DELETE", GAME + "/gm/joiners/{number}"): Route(GM, statuses=STARTED),
    ("POST", GAME + "/gm/seats/{power}/offer"): Route(GM),
    ("DELETE", GAME + "/gm/seats/{power}/offer"): Route(GM),
    ("POST", GAME + "/gm/seats/{power}/link"): Route(GM),
    ("PUT", f"{GAME}/name"): Route(GM | ADMIN, {"name": "Renamed"}),
    ("PUT", f"{GAME}/archived"): Route(GM | ADMIN, {"archived": True}),
    ("DELETE", GAME): Route(GM | ADMIN, statuses=(204, 404)),  # the second finds it gone
    ("POST", "/api/admin/revoke"): Route(ADMIN),
    ("POST", "/api/device/links"): Route(set(ROLES), {}),
    ("GET", "/api/solo"): Route(set(ROLES)),
    ("POST", "/api/solo"): Route(set(), {"power": "PO"}),  # off by default
    ("POST", GAME + "/gm/seats/{power}"): Route(GM, {}),
    ("GET", "/api/variants"): Route(ADMIN),
    ("GET", "/api/games"): Route(ADMIN),
    ("POST", "/api/games"): Route(ADMIN, {}),
    ("POST", f"{GAME}/gm-link"): Route(ADMIN),
    ("POST", "/api/imports"): Route(ADMIN, {}, statuses=(400,)),
}
