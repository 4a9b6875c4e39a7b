from routes.common import ADMIN, ANYONE, GAME, GM, MEMBERS, PHASE, SEAT, Route

ROUTES = {
    ("GET", GAME): Route(ANYONE),
    ("GET", f"{GAME}/variant"): Route(ANYONE),
    ("GET", f"{GAME}/phases"): Route(ANYONE),
    ("GET", GAME + "/phases/{phase}"): Route(ANYONE),
    ("GET", GAME + "/phases/{phase}/{map}.svg"): Route(ANYONE),
    ("POST", f"{GAME}/legal"): Route(ANYONE, {"power": "PO"}),
    ("POST", f"{GAME}/check"): Route(ANYONE, {"power": "PO", "text": "A War H"}),
    ("POST", f"{GAME}/sandbox"): Route(ANYONE, {"orders": {}}),
    ("GET", f"{GAME}/log"): Route(ANYONE),
    ("PUT", f"{GAME}/log/seen"): Route(MEMBERS, {"seen": 1}),
    ("GET", GAME + "/orders/{power}"): Route(SEAT),
    ("PUT", GAME + "/orders/{power}"): Route(SEAT, {**PHASE, "text": "A War H"}),
    ("PUT", GAME + "/ready/{power}"): Route(SEAT, {**PHASE, "ready": True}),
    ("GET", GAME + "/briefing/{power}"): Route(SEAT),
    **{("GET", f"{GAME}/gm/{name}"): Route(GM) for name in ("orders", "preview", "export")},
    **{("POST", f"{GAME}/gm/{name}"): Route(GM) for name in ("undo", "reopen", "end")},
    ("POST", f"{GAME}/gm/reveal"): Route(GM, statuses=(409,)),
    ("POST", f"{GAME}/gm/judge"): Route(GM, PHASE),
    ("POST", f"{GAME}/gm/edit"): Route(GM, {"edit": "remove Aus"}),
    ("PUT", f"{GAME}/gm/game"): Route(GM | ADMIN, {}, statuses=(400,)),
}
