"""What the API says about a game."""

from typing import Any

from raspad import Game, ReadBack
from raspad.draw.pictures import bare_board, favor_picture
from raspad.draw.plan import draw_plan
from raspad.judge.votes.counting import pay
from raspad.model.variant import Variant
from raspad.report.layout import Document, as_html
from raspad.report.report import Report
from raspad.report.sections import outcome_words
from raspad.report.standings import due, standings
from raspad.web import press
from raspad.web.links import Who
from raspad.web.table import Table


def state(table: Table, who: Who) -> dict[str, Any]:
    """Apart from `you`, `seats` and `press`, it is the same for everyone and depends on no secret."""
    summary, row = table.summary, table.row
    game = summary.game
    found = {
        "id": table.id,
        "name": row["name"],
        "turn": row["turn"],
        "phase": summary.phase,
        "title": game.variant.title(game.position.phase),
        "outcome": game.outcome and {**game.outcome, "words": outcome_words(game.variant, game.outcome)},
        "now": table.now,
        "deadline": None if game.outcome else row["deadline"],
        "paused": row["paused"] is not None,
        "revealed": bool(row["revealed"]),
        "settings": table.settings.model_dump(),
        "bots": [power for power in game.variant.players if table.is_bot(power)],
        "press": press.counts(table, who),
        "role": "gm" if who.is_gm else "player" if who.name else "spectator",
    }
    orders = table.orders() if who.name else {}

    def progress(power: str) -> dict[str, Any]:
        order = orders.get(power)
        return {"awaited": power in table.waited_for, "submitted": bool(order), "ready": bool(order and order["ready"])}

    if who.is_gm:  # an exile can only have voted, so even the GM is not told unasked
        found["seats"] = {power: progress(power) for power in summary.survivors}
    elif who.name:
        own = {p: {**progress(p), "text": orders[p]["text"] if p in orders else ""} for p in who.powers}
        found["you"] = {"powers": own, "draw": bool(table.seats[who.name]["draw"])}
    return found


def describe(variant: Variant) -> dict[str, Any]:
    def power(id_: str) -> dict[str, Any]:
        return {key: getattr(variant.powers[id_], key) for key in ("id", "name", "color", "slice")}

    return {
        "name": variant.name,
        "players": [power(id_) for id_ in variant.players],
        "nuclear": [power(host.id) for host in variant.nuclear],
        "provinces": {id_: province.name for id_, province in variant.board.provinces.items()},
        "victory": variant.rules.victory,
        "dp": variant.dp is not None,
        "favor": variant.favor_map is not None,
        "rule21": variant.rules.paradox == "all at once",
        "setups": sorted(map(int, variant.data.get("setups", ()))),
        "note": variant.data.get("note", ""),
    }


def scene(game: Game, report: Report | None = None, *, maps: bool = True) -> dict[str, Any]:
    """A position, and if it was judged its public report."""
    sit, data = game.situation, report.data if report else None
    found: dict[str, Any] = {
        "phase": game.phase,
        "title": game.variant.title(game.position.phase),
        "position": game.position.to_dict(),
        "standings": standings(sit),
        "due": due(sit),
        "report": data,
        "report_html": report and as_html(Document("", report.document().sections)),
    }
    if maps:
        found["board_svg"] = bare_board(sit, data)
        found["favor_svg"] = game.variant.favor_map and favor_picture(sit, data, standalone=False)
    return found


def read_back(game: Game, power: str, back: ReadBack) -> dict[str, Any]:
    """With the DP that are left, and the orders as arrows to lay over the maps."""
    sit, lines = game.situation, back.kept.get(power, ())
    spent: dict[str, int] = {}
    for ballot in pay(sit, power, lines):
        side = sit.units[ballot.order.at].side
        spent[side] = spent.get(side, 0) + ballot.counted
    caps = {host.id: sit.favor(power, s) - spent.get(host.id, 0) for s, host in game.variant.by_slice.items()}
    points = {"allotment": sit.allotment(power), "left": sit.allotment(power) - sum(spent.values()), "caps_left": caps}
    return {**back.to_dict(), "dp": points, "overlay": draw_plan(sit, power, lines)}
