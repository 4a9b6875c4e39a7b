"""Puts the talk of a game's transcript into words, and into the game's replay."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from raspad.bots.deals import Exchange
from raspad.bots.simulation.promises import Promise, Verdict, deal_key, promises_in
from raspad.bots.simulation.transcript import Transcript
from raspad.draw.replay.page import NOW, replay_page
from raspad.draw.replay.talk import Remark, Said, party_name
from raspad.game import Game
from raspad.judge.situation import Situation
from raspad.model.phase import Phase
from raspad.model.position import Position
from raspad.model.variant import Variant
from raspad.model.vote import Vote
from raspad.model.words import listed
from raspad.notation.canonical.write import write


def replay_with_talk(game: Game, transcript: Transcript, *, with_private: bool) -> str:
    """Make a replay with the public messages. `with_private` adds the others, the proposals and the secret votes."""
    steps = {step.position.phase: step for step in game.history if step.is_judged}
    talk: defaultdict[str, list[Said]] = defaultdict(list)
    for phase, said in chain(_messages(transcript, with_private), _proposals(game, transcript) if with_private else ()):
        talk[str(phase) if phase in steps else NOW].append(said)  # people also talk in a phase that is never judged
    frames = [(Situation(step.variant, step.position), step.published().report) for step in steps.values()]
    votes = {str(phase): step.votes() for phase, step in steps.items() if with_private}
    return replay_page([*frames, (game.situation, None)], votes, talk)


def _messages(transcript: Transcript, with_private: bool) -> Iterator[tuple[Phase, Said]]:
    for message in transcript.messages:
        if with_private or not message.to:
            round_ = f"round {message.round}" if message.round else ""
            yield message.phase, Said(message.sender, message.to, message.text.splitlines(), round_)


def _proposals(game: Game, transcript: Transcript) -> Iterator[tuple[Phase, Said]]:
    positions = {step.position.phase: step.position for step in game.history if step.is_judged}
    promises: defaultdict[object, list[Promise]] = defaultdict(list)
    for promise in promises_in(game, transcript.press, transcript.held):
        promises[deal_key(promise.exchange)].append(promise)
    for exchange in transcript.press:
        position = positions.get(exchange.phase, game.position)
        made = promises[deal_key(exchange)] if exchange.accepted else []
        yield exchange.phase, _proposal(game.variant, position, exchange, made)


def _proposal(variant: Variant, position: Position, exchange: Exchange, promises: Sequence[Promise]) -> Said:
    answer = {True: "Accepted.", False: "Refused.", None: "Not answered."}[exchange.accepted]
    remarks = [Remark(answer, f"“{exchange.reason}”" if exchange.reason else "")]
    remarks += [_verdict(variant, position, promise) for promise in promises]
    return Said(exchange.sender, [exchange.to], list(_terms(variant, position, exchange)), "proposal", remarks)


def _terms(variant: Variant, position: Position, exchange: Exchange) -> Iterator[str]:
    proposal, provinces = exchange.proposal, variant.board.provinces
    for power, part in proposal.orders.items():
        for term in part:
            verb, order = (f"votes {term.points} DP", term.order) if isinstance(term, Vote) else ("orders", term)
            yield f"{party_name(variant, power)} {verb}: {write(order, position)}"
    if proposal.empty:
        yield f"Leave {listed(provinces[at].name if at in provinces else at for at in proposal.empty)} empty"
    if proposal.against:
        yield f"A front against {party_name(variant, proposal.against)}"


def _verdict(variant: Variant, position: Position, promise: Promise) -> Remark:
    name = variant.power(promise.power).name
    match promise.verdict:
        case Verdict.KEPT:
            return Remark(f"{name} kept it.")
        case Verdict.EXCUSED:
            return Remark(f"{name} is excused.", "It held because its call failed.")
        case Verdict.VOID:
            return Remark(f"{name}'s promise is void.", "It was impossible, or a later deal replaced it.")
    breaches = []
    if order := promise.wrong_order:
        breaches.append(f"Its order was {write(order, position)}.")
    if vote := promise.missing_vote:
        breaches.append(f"Its secret vote for {write(vote.order, position)} was {vote.points} DP short.")
    if vote := promise.wrong_vote:
        breaches.append(f"It secretly put {vote.points} DP on {write(vote.order, position)}.")
    return Remark(f"{name} broke it.", " ".join(breaches), is_breach=True)
