from tests.support.routes.common import ANYONE, GAME, GM, MEMBERS, PHASE, Route

ROUTES = {
    ("GET", f"{GAME}/press"): Route(ANYONE),
    ("GET", f"{GAME}/press/conversations"): Route(ANYONE),
    ("POST", f"{GAME}/press"): Route(MEMBERS, {"text": "Hello"}),
    ("POST", f"{GAME}/press/proposal"): Route(ANYONE, {**PHASE, "proposal": {"PO": "A War H"}}),
    ("PUT", f"{GAME}/press/seen"): Route(MEMBERS, {"seen": 0}),
    ("POST", f"{GAME}/gm/press"): Route(GM, statuses=(409,)),  # off by default
}
