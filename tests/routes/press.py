from routes.common import ANYONE, GAME, MEMBERS, Route

ROUTES = {
    ("GET", f"{GAME}/press"): Route(ANYONE),
    ("GET", f"{GAME}/press/conversations"): Route(ANYONE),
    ("POST", f"{GAME}/press"): Route(MEMBERS, {"text": "Hello"}),
    ("PUT", f"{GAME}/press/seen"): Route(MEMBERS, {"seen": 0}),
}
