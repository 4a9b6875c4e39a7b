"""The secret vote for a draw or a concession, and proposing an ending to the table."""

from typing import Any

from discord import ButtonStyle, app_commands, ui

from raspad import RaspadError
from raspad.discord.buttons import action
from raspad.discord.games import which_game
from raspad.discord.player.common import as_player, escaped_lines, one_power
from raspad.discord.replies import reply, update
from raspad.discord.work import Interaction
from raspad.hosting import EndingReply, EndingsReply, MemberVisit, moment_in_words

Ballot = tuple[str, list[ui.Button[Any]]]

# In a button, an ending is the id of the power that is conceded to, or nothing for a draw.


@app_commands.command(description="Vote in secret for a draw or a concession, or take your vote back.")
@app_commands.describe(concede_to="The power to concede to. Left out, a draw")
@app_commands.autocomplete(concede_to=one_power)
async def draw(interaction: Interaction, concede_to: str = "") -> None:
    def look(member: MemberVisit) -> Ballot:
        return _ballot(member, concede_to and member.variant.player(concede_to))

    await _show(interaction, await as_player(interaction, await which_game(interaction), look, write=False))


def ending_button(game_id: str) -> ui.Button[Any]:
    """Make the button for a public post of a proposed ending. It opens the presser's own private ballot."""
    return open_proposed.button("Vote in secret", game_id)


@action("draw.open")
async def open_proposed(interaction: Interaction, game_id: str) -> None:
    def look(member: MemberVisit) -> list[Ballot]:
        proposed = [each.concede_to or "" for each in member.endings().endings if each.proposal]
        return [_ballot(member, winner) for winner in proposed or [""]]

    for text, controls in await as_player(interaction, game_id, look, write=False):
        await reply(interaction, text, controls=controls)


async def _show(interaction: Interaction, ballot: Ballot) -> None:
    text, controls = ballot
    await update(interaction, text, controls=controls)


def _ending(table: EndingsReply, winner: str) -> EndingReply:
    for ending in table.endings:
        if (ending.concede_to or "") == winner:
            return ending
    raise RaspadError("that power is out of the game")


def _ballot(member: MemberVisit, winner: str) -> Ballot:
    """Show the caller's vote, and ask whether they want to vote for this ending."""
    state, table = member.state(), member.endings()
    if state.outcome:
        return escaped_lines([state.outcome.words]), []
    assert state.you
    shown, has_a_say = _ending(table, winner), member.visitor.name in table.voters
    voted = "" if state.you.draw else state.you.concedes_to
    lines = [*(each.proposal for each in table.endings), _own_vote(table, voted), table.who_votes, table.bots]
    lines.append(shown.refusal or shown.warning)
    if shown.not_before and shown.not_before > state.now:
        lines.append(f"It cannot end the game before {moment_in_words(shown.not_before, state.settings.time_zone)}.")
    buttons = []
    may_end_it_alone = len(table.voters) == 1  # a vote cast again is counted again
    if has_a_say and not shown.refusal and (voted != winner or may_end_it_alone):
        asking = shown.before_voting
        lines.append(f"{asking.title} {asking.body}")
        buttons.append(vote.button(asking.yes, member.id, member.version, winner, style=ButtonStyle.danger))
    if voted is not None:
        buttons.append(take_back.button("Take my vote back", member.id))
    if table.may_propose and not shown.proposal and not shown.refusal:
        buttons.append(ask_to_propose.button("Propose it to the table", member.id, winner))
    return escaped_lines(lines), buttons


def _own_vote(table: EndingsReply, voted: str | None) -> str:
    if voted is None:
        return "You are playing on."
    words = {each.concede_to or "": each.words for each in table.endings}
    return f"You are voting for {words.get(voted, 'a concession to a power that is out of the game')}."


@action("draw.vote")
async def vote(interaction: Interaction, game_id: str, version: str, winner: str) -> None:
    def cast(member: MemberVisit) -> Ballot:
        member.require_version(int(version))
        member.vote_on_ending(draw=not winner, concede_to=winner or None)
        return _ballot(member, winner)

    await _show(interaction, await as_player(interaction, game_id, cast))


@action("draw.take_back")
async def take_back(interaction: Interaction, game_id: str) -> None:
    def withdraw(member: MemberVisit) -> Ballot:
        member.vote_on_ending()
        return _ballot(member, "")

    await _show(interaction, await as_player(interaction, game_id, withdraw))


@action("draw.ask")
async def ask_to_propose(interaction: Interaction, game_id: str, winner: str) -> None:
    def ask(member: MemberVisit) -> Ballot:
        asking = _ending(member.endings(), winner).before_proposing
        button = propose.button(asking.yes, game_id, member.version, winner, style=ButtonStyle.primary)
        return escaped_lines([asking.title, asking.body]), [button]

    await _show(interaction, await as_player(interaction, game_id, ask, write=False))


@action("draw.propose")
async def propose(interaction: Interaction, game_id: str, version: str, winner: str) -> None:
    def tell_the_table(member: MemberVisit) -> Ballot:
        member.require_version(int(version))
        member.propose_ending(winner or None)
        return _ballot(member, winner)

    await _show(interaction, await as_player(interaction, game_id, tell_the_table))
