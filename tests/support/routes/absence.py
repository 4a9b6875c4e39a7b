from tests.support.routes.common import GAME, Route

PLAYERS = {"owner", "rival"}

ROUTES = {
    ("POST", f"{GAME}/resign"): Route(PLAYERS),
    ("POST", f"{GAME}/substitute"): Route(PLAYERS),
    ("DELETE", f"{GAME}/substitute"): Route(PLAYERS),
    ("POST", f"{GAME}/return"): Route(PLAYERS),
}
