"""What became of each vote. Secret: for the GM, and for each voter about its own."""

from collections.abc import Sequence

from raspad.judge.votes.counting import Ballot, fates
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
        )
        for ballot, fate in zip(ballots, fates(ballots), strict=True)
    ]


def vote_section(votes: Sequence[VoteRow]) -> Section:
    """Every vote, grouped by unit, with each order's total."""
    total: dict[str, int] = {}
    for vote in votes:
        total[vote["order"]] = total.get(vote["order"], 0) + vote["counted"]
    rows = []
    for vote in sorted(votes, key=lambda v: (v["order"].split()[1], -total[v["order"]], v["order"])):
        fate = vote["fate"].capitalize() + (f" with {total[vote['order']]} DP in all" if vote["counted"] else "")
        if 0 < vote["counted"] < vote["points"]:
            fate += f"; only {vote['counted']} counted"
        rows.append(
            (vote["power"], f"{vote['points']}: {vote['order']}", f"{fate}: {vote['why']}" if vote["why"] else fate)
        )
    return Section("Diplomacy Points (secret: for the GM only)", rows or [("No votes were cast.",)])
