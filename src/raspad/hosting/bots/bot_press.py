"""Has bots answer people's proposals, make them offers, and reproach those who break a deal."""

from collections.abc import Sequence
from functools import partial

from raspad.bots import Answer, Offer, Proposal, Talker, View
from raspad.bots.asking import ask
from raspad.bots.bargaining.terms import contact
from raspad.bots.bargaining.trust import reproach, reputation
from raspad.bots.deals import MEMORY_YEARS, invitation, is_time_to_bargain, written_parts
from raspad.bots.protocol import view_in
from raspad.hosting.bots.jobs import Job, key_of
from raspad.hosting.game import clock
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.press import exchanges, messages
from raspad.hosting.store.tables.exchanges import ExchangeRecord
from raspad.hosting.store.tables.press import Terms


def waiting(hosted: HostedGame) -> list[ExchangeRecord]:
    """The proposals that a bot owes an answer to, oldest first."""
    if not may_talk(hosted):
        return []
    unanswered = [each for each in exchanges.of_this_phase(hosted) if each.accepted is None]
    return [each for each in unanswered if each.recipient in bot_powers(hosted)]


def answer_job(hosted: HostedGame, bot: Talker) -> Job | None:
    """Return the job of answering the oldest proposal. The bot sees no later one, so that none restarts the job."""
    for record in waiting(hosted):
        if exchanges.decode(hosted, [record]):
            known = [*_answered_or_own(hosted, record.recipient), record]
            key = key_of(hosted, "answer", [record.recipient], known)
            view = partial(talking_view, hosted, record.recipient, known, [record.sender])
            return Job(key, view, partial(_said, bot), _excuses, partial(_keep_answer, record))
    return None


def offers_job(hosted: HostedGame, bot: Talker) -> Job | None:
    """Return the next job of making offers. Each bot in contact with a person gets one in a phase with deals."""
    if not (may_talk(hosted) and is_time_to_bargain(hosted.situation)):
        return None
    sit = hosted.situation
    people = [power for power, seat in hosted.seats.items() if not (seat.is_bot or seat.is_absent)]
    done = hosted.repository.exchanges.done_offering(hosted.id, hosted.phase)
    for power in bot_powers(hosted):
        if power not in done and (neighbours := [person for person in people if contact(sit, power, person)]):
            known = _answered_or_own(hosted, power)
            key = key_of(hosted, "offers", [power, *neighbours], known)
            view = partial(talking_view, hosted, power, known, neighbours, listeners=neighbours)
            return Job(key, view, partial(_said, bot), _excuses, partial(_keep_offers, power))
    return None


def reproach_breaches(hosted: HostedGame) -> None:
    """Have each bot tell a person who broke their latest deal with it what they did, as soon as press is open."""
    if not (bot_powers(hosted) and may_talk(hosted)):
        return
    for person in [power for power, seat in hosted.seats.items() if not seat.is_bot]:
        records = hosted.repository.exchanges.of_seat(hosted.id, person, hosted.phase.year - 1)
        deals = [each for each in exchanges.deals_among(records, person) if each.phase < hosted.phase]
        phase = max((each.phase for each in deals), default=None)
        latest = exchanges.decode(hosted, [each for each in deals if each.phase == phase])
        for bot in [power for power in bot_powers(hosted) if any(each.other(person) == power for each in latest)]:
            view = view_in(hosted.situation, bot, None, latest, (), hosted.judged_phases)
            known = reputation(view, person)
            if not known.is_trusted:
                messages.say_once_as_bot(hosted, bot, person, f"breach in {phase}", reproach(view, known))


def may_talk(hosted: HostedGame) -> bool:
    return clock.has_clock(hosted) and not messages.why_closed(hosted)


def bot_powers(hosted: HostedGame) -> list[str]:
    return [power for power, seat in hosted.seats.items() if seat.is_bot]


def _answered_or_own(hosted: HostedGame, power: str) -> list[ExchangeRecord]:
    """List this phase's proposals that the bot has made or answered."""
    records = exchanges.of_this_phase(hosted)
    return [each for each in records if each.sender == power or (each.recipient == power and each.accepted is not None)]


def talking_view(
    hosted: HostedGame,
    power: str,
    present: Sequence[ExchangeRecord],
    partners: Sequence[str],
    listeners: Sequence[str] = (),
) -> View:
    """Build a bot's view, with these proposals of this phase, and its earlier ones with these partners alone."""
    records = hosted.repository.exchanges.of_seat(hosted.id, power, hosted.phase.year - MEMORY_YEARS)
    past = [each for each in records if each.phase < hosted.phase and {each.sender, each.recipient} & set(partners)]
    known = exchanges.decode(hosted, [*past, *present])
    seed = f"{hosted.record.salt}talk"  # always the same, so asking again is no use
    return view_in(hosted.situation, power, seed, known, listeners, hosted.judged_phases)


def _said(bot: Talker, view: View) -> list[Offer | Answer]:
    return list(ask(bot.talk, view))


def _excuses(view: View) -> list[Offer | Answer]:
    return [Answer(exchange, False, "I could not think it over.") for exchange in view.unanswered]


def _keep_answer(record: ExchangeRecord, hosted: HostedGame, said: Sequence[Offer | Answer]) -> None:
    (answer,) = (each for each in said if isinstance(each, Answer))
    post_answer(hosted, record, answer.yes, answer.reason)


def post_answer(hosted: HostedGame, record: ExchangeRecord, yes: bool, reason: str) -> None:
    messages.answer_as_bot(hosted, record, yes, f"{'Yes' if yes else 'No'}. {reason}")


def _keep_offers(power: str, hosted: HostedGame, said: Sequence[Offer | Answer]) -> None:
    hosted.repository.exchanges.mark_done_offering(hosted.id, power, hosted.phase)
    for to, proposal in (each for each in said if isinstance(each, Offer)):
        post_offer(hosted, power, to, proposal)


def post_offer(hosted: HostedGame, power: str, to: str, proposal: Proposal) -> ExchangeRecord:
    sit, terms = hosted.situation, Terms(proposal.empty, proposal.against)
    return messages.offer_as_bot(hosted, power, to, invitation(sit, proposal), written_parts(sit, proposal), terms)
