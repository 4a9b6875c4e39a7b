"""Words each bot's figures, for the terminal and the page alike. A figure that means nothing in a run is left out."""

from collections.abc import Iterator
from typing import NamedTuple

from raspad.bots.simulation.results import BotResults, SimulationResults, Tally
from raspad.study.wording import counted


class BotFigure(NamedTuple):
    text: str
    note: str = ""  # its interval, or the counts behind it


class BotTable(NamedTuple):
    """A column for each bot, and a row for each figure."""

    bots: list[str]
    rows: dict[str, list[BotFigure]]
    notes: list[str]  # sentences that say how to read it


NO_FIGURE = BotFigure("-")
SHARE = "Share of a game"
FIRST_TRY = "Invalid orders"
ASKED_AGAIN = "Invalid after asking again"
FAILED = "Failed calls"
REQUESTS = "Requests to the model"
TOKENS = "Tokens"
TOKENS_A_TURN = "Tokens a turn"
KEPT = "Promises kept"
ORDERS_KEPT = "Kept in its orders"
VOTES_CAST = "Promised votes cast"
IN_SECRET = "Broken only in secret"
NOT_COUNTED = "Promises not counted"
_ORDER = (
    *(SHARE, FIRST_TRY, ASKED_AGAIN, FAILED, REQUESTS, TOKENS, TOKENS_A_TURN),
    *(KEPT, ORDERS_KEPT, VOTES_CAST, IN_SECRET, NOT_COUNTED),
)


def has_model(results: SimulationResults) -> bool:
    return any(bot["model_calls"] for bot in results["bots"].values())


def bot_table(results: SimulationResults) -> BotTable:
    bots = results["bots"]
    has_faults = has_model(results) or any(
        bot["failed_calls"] or bot["invalid_orders"]["first_try"]["count"] for bot in bots.values()
    )
    columns = [dict(_figures(bot, has_faults)) for bot in bots.values()]
    labels = [label for label in _ORDER if any(label in column for column in columns)]
    return BotTable(
        bots=[f"{role.capitalize()}: {bot['name']}" for role, bot in bots.items()],
        rows={label: [column.get(label, NO_FIGURE) for column in columns] for label in labels},
        notes=list(_notes(results, labels)),
    )


def _figures(bot: BotResults, with_faults: bool) -> Iterator[tuple[str, BotFigure]]:
    if share := bot["share"]:
        interval = "" if share["low"] is None else f"{share['low']:.2f} to {share['high']:.2f}"
        yield SHARE, BotFigure(f"{share['mean']:.2f}", interval)
    if with_faults:
        yield FIRST_TRY, _rate(bot["invalid_orders"]["first_try"])
        yield FAILED, BotFigure(f"{bot['failed_calls']:,}")
    if (tokens := bot["tokens"]) and (calls := bot["model_calls"]):
        yield ASKED_AGAIN, _rate(bot["invalid_orders"]["final"])
        yield REQUESTS, BotFigure(f"{calls['count']:,}", f"{calls['failed']:,} failed" if calls["failed"] else "")
        yield TOKENS, BotFigure(f"{tokens['total']:,}", f"{tokens['answer']:,} in answers")
        yield TOKENS_A_TURN, BotFigure(f"{tokens['per_turn']:,}", f"in {counted(tokens['turns'], 'turn')}")
    if promises := bot["promises"]:
        yield KEPT, _rate(promises["kept"])
        if promises["votes"]["of"] or promises["broken_in_secret"]:
            yield ORDERS_KEPT, _rate(promises["orders"])
            yield VOTES_CAST, _rate(promises["votes"])
            yield IN_SECRET, BotFigure(f"{promises['broken_in_secret']:,}")
        if uncounted := [f"{count:,} {why}" for why, count in promises["not_counted"].items() if count]:
            yield NOT_COUNTED, BotFigure(", ".join(uncounted))


def _rate(tally: Tally) -> BotFigure:
    """Give a rate with its counts. It is never rounded to 0% or 100%, which mean none and all."""
    count, total = tally["count"], tally["of"]
    if not total:
        return NO_FIGURE
    percent = 100 * count / total
    if 0 < count < total:
        return BotFigure(f"{min(max(percent, 0.1), 99.9):.1f}%", f"{count:,} of {total:,}")
    return BotFigure(f"{percent:.0f}%", f"{count:,} of {total:,}")


def _notes(results: SimulationResults, labels: list[str]) -> Iterator[str]:
    seats = results["seats"]
    if SHARE in labels:
        yield f"A share is that of one seat, with its 95% interval. An even share is {1 / seats:.2f}."
        if results["games"] % seats:
            yield (
                f"The challenger has not had every seat equally often, which may bend its share. "
                f"Play a multiple of {seats} games."
            )
    if TOKENS in labels:
        yield "A turn is one power's talk and orders in one phase."
    if KEPT in labels:
        yield "A promise is one party's side of an accepted proposal. Free text is not judged."
    if NOT_COUNTED in labels:
        yield "A promise is excused if its seat held after a failed call, and void if it was impossible or replaced."
