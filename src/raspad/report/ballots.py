"""Reports what became of each vote. Secret: for the GM, and for each voter about its own."""

from collections import Counter
from collections.abc import Sequence

from raspad.judge.votes.budget import Ballot
from raspad.judge.votes.counting import fates
from raspad.model.position import Position
from raspad.notation.canonical.write import write
from raspad.report.layout import Section
from raspad.report.schema import VoteRow


def vote_rows(position: Position, ballots: Sequence[Ballot]) -> list[VoteRow]:
    return [
        VoteRow(
            power=ballot.line.power,
            order=write(ballot.order, position),
            points=ballot.line.points,
            counted=ballot.counted,
            fate=fate,
            why=str(ballot.fault or ""),
            at=ballot.order.at,
        )
        for ballot, fate in zip(ballots, fates(ballots), strict=True)
    ]


def vote_section(votes: Sequence[VoteRow]) -> Section:
    """List every vote, grouped by unit, with each order's total."""
    totals = Counter[str]()
    for vote in votes:
        totals[vote["order"]] += vote["counted"]

    def by_unit_then_total(vote: VoteRow) -> tuple[str, int, str]:
        return vote["at"], -totals[vote["order"]], vote["order"]

    rows = [
        (vote["power"], f"{vote['points']}: {vote['order']}", _fate_words(vote, totals[vote["order"]]))
        for vote in sorted(votes, key=by_unit_then_total)
    ]
    return Section("Diplomacy Points (secret: for the GM only)", rows or [("No votes were cast.",)])


def _fate_words(vote: VoteRow, total: int) -> str:
    words = vote["fate"].capitalize()
    if vote["counted"]:
        words += f" with {total} DP in all"
    if 0 < vote["counted"] < vote["points"]:
        words += f"; only {vote['counted']} counted"
    return f"{words}: {vote['why']}" if vote["why"] else words
