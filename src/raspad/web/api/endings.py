"""Routes for ending a game by agreement."""

from typing import Self

from pydantic import Field, model_validator

from raspad.hosting import EndingsReply
from raspad.web.access import Asker
from raspad.web.api.shapes import ApiModel, Name
from raspad.web.routers import api_router

router = api_router("endings", "/api/games/{id}")


class EndingVoteRequest(ApiModel):
    draw: bool = Field(default=False, description="False withdraws your vote, whichever ending it was for")
    concede_to: Name | None = Field(default=None, description="If given, the vote is for this, and not for a draw")

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not self.model_fields_set:
            raise ValueError("give draw or concede_to")
        return self


class EndingProposalRequest(ApiModel):
    concede_to: Name | None = Field(default=None, description="Left out, a draw is proposed")


@router.get("/endings")
def list_endings(id: str, asker: Asker) -> EndingsReply:
    """The endings that can be voted for, who has proposed them, and why any is refused. It shows no vote."""
    with asker.as_member(id, write=False) as member:
        return member.endings()


@router.put("/draw", status_code=204)
def vote_on_ending(id: str, body: EndingVoteRequest, asker: Asker) -> None:
    """Your one secret vote. The game ends once everyone present votes for the same ending, unless it is refused."""
    with asker.as_member(id) as member:
        member.vote_on_ending(draw=body.draw, concede_to=body.concede_to)


@router.post("/endings", status_code=204)
def propose_ending(id: str, body: EndingProposalRequest, asker: Asker) -> None:
    """Propose an ending to the whole table, at most once in a phase. It is not a vote."""
    with asker.as_member(id) as member:
        member.propose_ending(body.concede_to)
