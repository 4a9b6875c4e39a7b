"""Has bots answer people's proposals and make them offers. Bots never write to each other."""

from collections.abc import Sequence
from functools import partial

from raspad.bots import Answer, Offer, Proposal, Talker, View
from raspad.bots.bargaining.terms import contact
from raspad.bots.deals import MEMORY_YEARS
from raspad.bots.protocol import view_in
from raspad.hosting.bots.jobs import Job, key_of
from raspad.hosting.game import clock
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.press import exchanges, messages
from raspad.hosting.store.tables.exchanges import ExchangeRecord
from raspad.hosting.store.tables.press import Terms
from raspad.model.orders import Vote
from raspad.notation.canonical.write import write


def waiting(hosted: HostedGame) -> list[ExchangeRecord]:
    """The proposals that a bot owes an answer to, oldest first."""
    if not _may_talk(hosted):
        return []
    unanswered = [each for each in exchanges.of_this_phase(hosted) if each.accepted is None]
    return [each for each in unanswered if each.recipient in _bots(hosted)]


def answer_job(hosted: HostedGame, bot: Talker) -> Job | None:
    """Return the job of answering the oldest proposal. The bot sees no later one, so that none restarts the job."""
    for record in waiting(hosted):
        if exchanges.decode(hosted, [record]):
            view = _view(hosted, record.recipient, answering=record)
            key = key_of(hosted, view, f"answer {record.message}")
            return Job(key, view, partial(_said, bot), _excuses, partial(_keep_answer, record))
    return None


def offers_job(hosted: HostedGame, bot: Talker) -> Job | None:
    """Return the next job of making offers. Each bot in contact with a person gets one in a movement phase."""
    if not (_may_talk(hosted) and hosted.phase.is_movement):
        return None
    sit = hosted.situation
    people = [power for power, seat in hosted.seats.items() if not (seat.is_bot or seat.is_absent)]
    done = hosted.repository.exchanges.done_offering(hosted.id, hosted.phase)
    for power in _bots(hosted):
        if power not in done and (neighbours := [person for person in people if contact(sit, power, person)]):
            view = _view(hosted, power, listeners=neighbours)
            key = key_of(hosted, view, "offers")
            return Job(key, view, partial(_said, bot), _excuses, partial(_keep_offers, power))
    return None


def _may_talk(hosted: HostedGame) -> bool:
    return clock.has_clock(hosted) and not messages.why_closed(hosted)


def _bots(hosted: HostedGame) -> list[str]:
    return [power for power, seat in hosted.seats.items() if seat.is_bot]


def _view(
    hosted: HostedGame, power: str, answering: ExchangeRecord | None = None, listeners: Sequence[str] = ()
) -> View:
    records = hosted.repository.exchanges.of_seat(hosted.id, power, hosted.phase.year - MEMORY_YEARS)
    unread = [each for each in waiting(hosted) if each != answering]
    known = exchanges.decode(hosted, [each for each in records if each not in unread and each.phase <= hosted.phase])
    seed = f"{hosted.record.salt}talk"  # always the same, so asking again is no use
    return view_in(hosted.situation, power, seed, known, listeners, hosted.judged_phases)


def _said(bot: Talker, view: View) -> list[Offer | Answer]:
    return list(bot.talk(view))


def _excuses(view: View) -> list[Offer | Answer]:
    return [Answer(exchange, False, "I could not think it over.") for exchange in view.unanswered]


def _keep_answer(record: ExchangeRecord, hosted: HostedGame, said: Sequence[Offer | Answer]) -> None:
    (answer,) = (each for each in said if isinstance(each, Answer))
    messages.answer_as_bot(hosted, record, answer.yes, f"{'Yes' if answer.yes else 'No'}. {answer.reason}")


def _keep_offers(power: str, hosted: HostedGame, said: Sequence[Offer | Answer]) -> None:
    hosted.repository.exchanges.mark_done_offering(hosted.id, power, hosted.phase)
    position = hosted.situation.position
    for to, proposal in (each for each in said if isinstance(each, Offer)):
        texts = {party: "\n".join(write(each, position) for each in part) for party, part in proposal.orders.items()}
        terms = Terms(proposal.empty, proposal.against)
        messages.offer_as_bot(hosted, power, to, _invitation(hosted, proposal), texts, terms)


def _invitation(hosted: HostedGame, proposal: Proposal) -> str:
    if proposal.against:
        return f"Shall we keep the peace? {hosted.variant.powers[proposal.against].name} is the one to watch."
    if any(isinstance(each, Vote) for part in proposal.orders.values() for each in part):
        return "Shall we pool our votes?"
    return "Shall we work together?" if proposal.orders else "Shall we keep out of each other's way?"
