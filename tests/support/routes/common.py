from typing import NamedTuple

ROLES = ("spectator", "stranger", "owner", "rival", "gm", "admin")
ANYONE, MEMBERS, SEAT = {"spectator", "owner", "rival", "gm"}, {"owner", "rival", "gm"}, {"owner", "gm"}
GM, ADMIN = {"gm"}, {"admin"}
GAME, PHASE = "/api/games/{id}", {"phase": "F1992M"}


class Route(NamedTuple):
    allowed: set
    body: object = None
    statuses: tuple = (200, 201, 204)
