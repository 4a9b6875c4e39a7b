"""What a player can do to end the game by agreement, and the endings as a shell shows them."""

from pydantic import Field

from raspad.hosting.face.replies import FaceModel
from raspad.hosting.game import ending_rules, endings, seats
from raspad.hosting.game.ending_rules import DRAW, Ending
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.store.tables.ending_proposals import EndingProposal
from raspad.hosting.turns import judging


class EndingReply(FaceModel):
    concede_to: str | None = Field(description="Null for a draw")
    words: str = Field(description="Such as `a draw`")
    refusal: str | None = Field(description="Why it cannot come about now, whatever the people vote")
    warning: str | None = Field(description="Why it must be proposed first, and then wait, if it must")
    not_before: float | None = Field(description="When that wait ends, once it has been proposed")
    proposal: str | None = Field(description="Who proposed it, and when")


class EndingsReply(FaceModel):
    """The endings that can be voted for. Nothing here depends on a vote."""

    endings: list[EndingReply] = Field(description="A draw, then a concession to each survivor")
    voters: list[str] = Field(description="The seats whose votes are needed, each by its first power")
    bots: str | None = Field(description="How the bots answer, if any has a say")
    may_propose: bool = Field(description="Whether you can propose one in this phase")


def vote(hosted: HostedGame, voter: Visitor, *, draw: bool = False, concede_to: str | None = None) -> None:
    """Vote to concede to a power, or else for a draw, or else withdraw the vote. It may end the game."""
    is_for_an_ending = draw or concede_to is not None
    endings.vote(hosted, voter, endings.ending_named(hosted, concede_to) if is_for_an_ending else None)
    judging.end_if_agreed(hosted)


def propose(hosted: HostedGame, proposer: Visitor, concede_to: str | None = None) -> None:
    """Publicly propose a concession to this power, or else a draw."""
    endings.propose(hosted, proposer, endings.ending_named(hosted, concede_to))


def describe(hosted: HostedGame, reader: Visitor) -> EndingsReply:
    proposals = endings.standing_proposals(hosted)
    voters = [seat.power for seat in seats.present_people(hosted)]
    choices = [DRAW, *map(Ending, hosted.summary.survivors)]
    return EndingsReply(
        endings=[_ending_reply(hosted, ending, proposals.get(ending)) for ending in choices],
        voters=voters,
        bots=ending_rules.bots_in_words(hosted),
        may_propose=reader.name in voters and not endings.has_proposed_in_this_phase(hosted, reader.name),
    )


def _ending_reply(hosted: HostedGame, ending: Ending, proposal: EndingProposal | None) -> EndingReply:
    words = endings.in_words(hosted, ending)
    reply = EndingReply(
        concede_to=ending.winner,
        words=words,
        refusal=ending_rules.refusal(hosted, ending),
        warning=None,
        not_before=None,
        proposal=None,
    )
    if proposal:
        reply.proposal = (
            f"{seats.title(hosted, proposal.seat)} proposed {words} in {hosted.variant.title(proposal.phase)}."
        )
    if not reply.refusal and ending_rules.to_be_warned(hosted, ending):
        reply.warning = (
            "An absent player would lose by this, so it must be proposed first. "
            f"They then have {endings.WARNING_DAYS} days to come back."
        )
        reply.not_before = endings.warning_ends(proposal) if proposal else None
    return reply
