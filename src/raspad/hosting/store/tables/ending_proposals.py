"""The endings that players have publicly proposed."""

from dataclasses import dataclass

from raspad.hosting.store.tables.queries import Queries
from raspad.model.phase import Phase


@dataclass(frozen=True, slots=True)
class EndingProposal:
    winner: str | None  # None for a draw
    seat: str  # the one that proposed it
    phase: Phase
    at: float


class EndingProposalQueries(Queries):
    def of_game(self, game_id: str) -> list[EndingProposal]:
        """List the latest proposal of each ending."""
        rows = self._read("SELECT * FROM ending_proposals WHERE game = ?", (game_id,))
        return [
            EndingProposal(row["winner"] or None, row["seat"], Phase.parse(row["phase"]), row["at"]) for row in rows
        ]

    def save(self, game_id: str, proposal: EndingProposal) -> None:
        row = (game_id, proposal.winner or "", proposal.seat, str(proposal.phase), proposal.at)
        self._write("REPLACE INTO ending_proposals (game, winner, seat, phase, at) VALUES (?, ?, ?, ?, ?)", row)

    def delete_all(self, game_id: str) -> None:
        self._write("DELETE FROM ending_proposals WHERE game = ?", (game_id,))
