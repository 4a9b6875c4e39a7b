"""Has bots deal with each other at the start of a phase. What they say is private press, like anyone's."""

from functools import partial

from raspad.bots import Exchange, View
from raspad.bots.bargaining.brief_talks import pairs, talk_briefly
from raspad.hosting.bots import bot_press
from raspad.hosting.bots.jobs import Job, key_of
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.press import exchanges


def pairs_to_come(hosted: HostedGame) -> list[tuple[str, str]]:
    """List the pairs of bots that have yet to talk in this phase."""
    bots = bot_press.bot_powers(hosted)
    if len(bots) < 2 or not bot_press.may_talk(hosted):
        return []
    done = hosted.repository.exchanges.done_talking(hosted.id, hosted.phase)
    for record in exchanges.of_this_phase(hosted):  # after an undo or a handover, a bot may be bound already
        done.update((record.sender, record.recipient) if record.accepted else (record.sender,))
    return [pair for pair in pairs(hosted.situation, bots, hosted.record.salt) if done.isdisjoint(pair)]


def job(hosted: HostedGame, power: str, partner: str) -> Job:
    """Return the job of one pair's talk. It sees only the press that both of them have seen."""
    view = partial(bot_press.talking_view, hosted, power, [], [partner], listeners=[partner])
    return Job(key_of(hosted, "talk", [power, partner]), view, talk_briefly, _silence, partial(_keep, (power, partner)))


def _silence(view: View) -> None:
    return None


def _keep(pair: tuple[str, str], hosted: HostedGame, exchange: Exchange | None) -> None:
    for power in pair:
        hosted.repository.exchanges.mark_done_talking(hosted.id, power, hosted.phase)
    if exchange:
        record = bot_press.post_offer(hosted, exchange.sender, exchange.to, exchange.proposal)
        bot_press.post_answer(hosted, record, bool(exchange.accepted), exchange.reason)
