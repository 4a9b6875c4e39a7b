"""What a player can do to end the game by agreement, and the endings as a shell shows them."""

from pydantic import Field

from raspad.hosting.face.replies import FaceModel
from raspad.hosting.game import ending_rules, endings, seats
from raspad.hosting.game.ending_rules import DRAW, Ending
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.store.tables.ending_proposals import EndingProposal
from raspad.hosting.turns import judging


class ConfirmationReply(FaceModel):
    """What to ask a player before doing something."""

    title: str
    body: str
    yes: str = Field(description="The words on the button that does it")


class EndingReply(FaceModel):
    concede_to: str | None = Field(description="Null for a draw")
    words: str = Field(description="Such as `a draw`")
    refusal: str | None = Field(description="Why it cannot come about now, whatever the people vote")
    warning: str | None = Field(description="Why it must be proposed first, and then wait, if it must")
    not_before: float | None = Field(description="When that wait ends, once it has been proposed")
    proposal: str | None = Field(description="Who proposed it, and when")
    before_voting: ConfirmationReply
    before_proposing: ConfirmationReply


class EndingsReply(FaceModel):
    """The endings that can be voted for. Nothing here depends on a vote."""

    endings: list[EndingReply] = Field(description="A draw, then a concession to each survivor")
    voters: list[str] = Field(description="The seats whose votes are needed, each by its first power")
    who_votes: str = Field(description="Whether you have a say, and who else must agree")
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
    votes_alone = voters == [reader.name]
    return EndingsReply(
        endings=[_ending_reply(hosted, ending, proposals.get(ending), votes_alone=votes_alone) for ending in choices],
        voters=voters,
        who_votes=_who_votes(hosted, reader, voters),
        bots=ending_rules.bots_in_words(hosted),
        may_propose=reader.name in voters and not endings.has_proposed_in_this_phase(hosted, reader.name),
    )


def _who_votes(hosted: HostedGame, reader: Visitor, voters: list[str]) -> str:
    if reader.is_gm or seats.is_in_exile(hosted, reader.name):
        return "You have no say in how the game ends."
    if reader.name not in voters:
        return "You are absent, so you have no say until you give an order."
    if len(voters) == 1:
        return "No other person has a say."
    words = "Other players cannot see your vote. Everyone present must vote for the same ending, even its winner."
    if any(hosted.seats[voter].program for voter in voters if voter != reader.name):
        words += " Propose an ending, so that the programs at the table can vote on it."
    return words


def _ending_reply(
    hosted: HostedGame, ending: Ending, proposal: EndingProposal | None, *, votes_alone: bool
) -> EndingReply:
    words, refusal = endings.in_words(hosted, ending), ending_rules.refusal(hosted, ending)
    proposed = warning = not_before = None
    if proposal:
        proposed = f"{seats.title(hosted, proposal.seat)} proposed {words} in {hosted.variant.title(proposal.phase)}."
    if not refusal and ending_rules.to_be_warned(hosted, ending):
        warning = (
            "An absent player would lose by this, so it must be proposed first. "
            f"They then have {endings.WARNING_DAYS} days to come back."
        )
        not_before = endings.warning_ends(proposal) if proposal else None
    must_wait = warning is not None and (not_before is None or hosted.now < not_before)
    return EndingReply(
        concede_to=ending.winner,
        words=words,
        refusal=refusal,
        warning=warning,
        not_before=not_before,
        proposal=proposed,
        before_voting=_before_voting(ending, words, ends_at_once=votes_alone and not refusal and not must_wait),
        before_proposing=ConfirmationReply(
            title=f"Propose {words}?",
            body="Everyone is told that you propose it. It is not a vote: yours is cast separately, and stays secret.",
            yes="Propose it",
        ),
    )


def _before_voting(ending: Ending, words: str, *, ends_at_once: bool) -> ConfirmationReply:
    if ends_at_once:
        body = "No other person has a say, so your vote ends the game."
        return ConfirmationReply(title=f"End the game in {words}?", body=body, yes="End the game")
    body = (
        "Your vote stands until you take it back, even if other players leave. "
        "Votes are counted whenever one is cast, and after each phase."
    )
    yes = "Vote for a draw" if ending == DRAW else "Vote to concede"
    return ConfirmationReply(title=f"Vote for {words}?", body=body, yes=yes)
