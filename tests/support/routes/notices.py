from tests.support.routes.common import ANYONE, GAME, GM, MEMBERS, Route
from tests.support.stand_ins import WEBHOOK, Device

ADDRESS = {"address": "ann@players.test"}
CHANNEL = GAME + "/notices/channels/{channel}"
NO_MAIL_SERVER, NO_SUCH_CHANNEL = (409,), (404,)

ROUTES = {
    ("GET", f"{GAME}/notices"): Route(ANYONE),
    ("POST", f"{GAME}/notices/push"): Route(MEMBERS, {"subscription": Device("fcm.googleapis.com").subscription}),
    ("PUT", f"{GAME}/notices/mail"): Route(MEMBERS, ADDRESS, NO_MAIL_SERVER),
    ("POST", f"{GAME}/notices/link"): Route(ANYONE, ADDRESS, NO_MAIL_SERVER),
    ("GET", f"{GAME}/about"): Route(ANYONE),
    ("POST", f"{GAME}/link-code"): Route(MEMBERS, {"origin": "https://raspad.test"}),
    ("PUT", f"{GAME}/gm/discord"): Route(GM, {"url": WEBHOOK}),
    ("PUT", CHANNEL): Route(MEMBERS, {"topics": []}, NO_SUCH_CHANNEL),
    ("DELETE", CHANNEL): Route(MEMBERS, None, NO_SUCH_CHANNEL),
    ("POST", f"{CHANNEL}/test"): Route(MEMBERS, None, NO_SUCH_CHANNEL),
}
