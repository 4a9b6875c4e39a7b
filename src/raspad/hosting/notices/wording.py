"""The words of each notice. They are made from `PublicFacts` and the outbox, neither of which can hold a secret."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from raspad.hosting.notices.senders.push import PushMessage
from raspad.hosting.store.tables.notices import NoticeRecord, NoticeTopic, RequestedNotice
from raspad.report.layout import DISCORD_LIMIT, markdown_text

PUSH_LIFE = 3 * 24 * 3600  # seconds
LONGEST_NEWS = DISCORD_LIMIT // 3  # characters; escaping may double them
LONGEST_SUBJECT = 100
# What a reminder of the deadline can say is wrong.
ORDERS_MISSING = "orders are missing"
QUESTION_OPEN = "a question about your orders needs an answer"


class PublicFacts(NamedTuple):
    """What a spectator knows of a game as a notice leaves."""

    id: str
    name: str
    url: str  # only a path, if the admin has set no public URL
    phase_title: str
    deadline: float | None  # None unless the clock is running
    now: float


class Letter(NamedTuple):
    subject: str
    text: str


def for_push(facts: PublicFacts, notice: NoticeRecord) -> PushMessage:
    body, life, urgent = notice.text, PUSH_LIFE, False
    if notice.about == NoticeTopic.DEADLINE and facts.deadline is not None:
        life, urgent = round(facts.deadline - facts.now), True
        body = f"{facts.phase_title} closes in {_span(life)}, and {notice.text or ORDERS_MISSING}."
    return PushMessage(facts.name, body, facts.url, f"{facts.id}-{notice.about}", life, urgent)


def _span(seconds: float) -> str:
    """Word a length of time, as in "5 h 59 min". The server does not know the reader's time zone."""
    hours, rest = divmod(timedelta(seconds=seconds), timedelta(hours=1))
    minutes = rest // timedelta(minutes=1)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min"


def news_letter(facts: PublicFacts, notices: Sequence[NoticeRecord]) -> Letter:
    news = [_sentence(notice) for notice in notices]
    headline = next((_sentence(notice) for notice in notices if notice.about == NoticeTopic.DEADLINE), news[-1])
    paragraphs = ["\n".join(news)]
    if facts.deadline is not None:
        when = datetime.fromtimestamp(facts.deadline, UTC).strftime("%A %d %B, %H:%M UTC")
        paragraphs.append(f"{facts.phase_title} closes on {when}, in {_span(facts.deadline - facts.now)}.")
    paragraphs.append(facts.url)
    return Letter(f"{facts.name}: {headline[:LONGEST_SUBJECT]}", "\n\n".join(paragraphs))


def _sentence(notice: NoticeRecord) -> str:
    if notice.about == NoticeTopic.DEADLINE:
        return f"The deadline is near, and {notice.text or ORDERS_MISSING}."
    return notice.text


def confirming_letter(confirm_url: str) -> Letter:
    """Word the request to confirm an address. It may reach a stranger, so it holds nothing that a user wrote."""
    return Letter(
        "Confirm your address for a game on Raspad",
        f"Someone asked for news of a game to be sent to this address. If it was you, confirm it here:\n\n"
        f"{confirm_url}\n\nIf it was not, do nothing, and no news will be sent.",
    )


def link_letter(facts: PublicFacts, secret: str) -> Letter:
    return Letter(
        f"{facts.name}: your link",
        f"Someone asked for your link to be sent again. Keep it to yourself: whoever has it can act as you.\n\n"
        f"{facts.url}#{secret}\n\nIf you did not ask, you need do nothing.",
    )


def for_discord(facts: PublicFacts, notice: NoticeRecord) -> str:
    """Word a post to Discord. For a report, this is the text that goes with its maps."""
    news = "The deadline is near." if notice.about == NoticeTopic.DEADLINE else notice.text
    lines = [f"**{markdown_text(facts.name)}**: {markdown_text(news[:LONGEST_NEWS])}"]
    if facts.deadline is not None and notice.about != RequestedNotice.TEST:
        moment = int(facts.deadline)  # Discord shows it in each reader's own time
        lines.append(f"{markdown_text(facts.phase_title)} closes <t:{moment}:F> (<t:{moment}:R>).")
    if not facts.url.startswith("/"):
        lines.append(facts.url)
    return "\n".join(lines)
