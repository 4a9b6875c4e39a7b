"""Puts the table and its proposals into sentences, for a shell that shows only text."""

from collections.abc import Iterator, Mapping, Sequence

from raspad.hosting.face.replies import ProposedLineReply
from raspad.hosting.face.state import StateReply
from raspad.hosting.settings_words import moment_in_words
from raspad.hosting.store.tables.press import ProposedLine, Terms
from raspad.model.variant import Variant
from raspad.model.words import listed
from raspad.report.sections import name, names


def clock_in_words(state: StateReply) -> str:
    """Say when the phase is due, or why no clock is running."""
    zone = state.settings.time_zone
    if state.outcome:
        return state.outcome.words
    if state.lobby:
        return "The game has not started yet."
    if state.pause:
        until = f" until {moment_in_words(state.pause.until, zone)}" if state.pause.until else ""
        return f"{state.pause.words}{until}."
    if state.deadline is None:
        return "There is no deadline."
    return f"The deadline is {moment_in_words(state.deadline, zone)}."


def seats_in_words(variant: Variant, state: StateReply) -> Iterator[tuple[str, str]]:
    """Give each seat's title, with who holds it and whether they are missed."""
    for seat in state.table:
        holder = {"person": seat.name or "a person", "bot": "a bot", "nobody": "no player"}[seat.held_by]
        is_only_a_program = seat.by_program and not seat.name
        yield names(variant, seat.powers), ", ".join(seat.remarks if is_only_a_program else [holder, *seat.remarks])


def breaks_in_words(variant: Variant, state: StateReply) -> list[str]:
    """Say how the clock stands, who asks for a break, and who has yet to agree."""
    sentences = [clock_in_words(state)]
    if state.breaks is None:
        return sentences
    for request in state.breaks.requests:
        until, awaited = moment_in_words(request.until, state.settings.time_zone), names(variant, request.awaited)
        progress = f"Not agreed: {awaited}." if awaited else "It starts when the game resumes."
        sentences.append(f"{name(variant, request.seats[0])} asks for a break until {until}. {progress}")
    if state.breaks.play_on:
        sentences.append(f"Ready to play on: {names(variant, state.breaks.play_on)}.")
    return sentences


def proposal_in_words(
    variant: Variant, parts: Mapping[str, Sequence[ProposedLine | ProposedLineReply]], terms: Terms
) -> list[str]:
    """Write a sentence for each term of a proposal, and for each of its orders and votes."""
    sentences = []
    if terms.empty:
        sentences.append(f"Leave {listed(map(variant.board.name, terms.empty))} empty. Neither of us moves there.")
    if terms.against:
        foe = name(variant, terms.against)
        sentences.append(f"A front against {foe}. Neither of us attacks the other, or helps {foe}.")
    for power, lines in parts.items():
        for line in lines:
            vote = f" votes {line.points} DP" if line.points else ""
            sentences.append(f"{name(variant, power)}{vote}: {line.words}")
    return sentences
