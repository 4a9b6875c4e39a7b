"""The words of each notice. A post to Discord is made only from `PublicFacts` and the outbox."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from raspad.hosting.notices.due import Due, Role
from raspad.hosting.notices.due_words import TimeFormat, due_in_words
from raspad.hosting.notices.senders.push import LONGEST_BODY, PushMessage
from raspad.hosting.store.tables.notices import NoticeKind, NoticeRecord, NoticeTopic, PersonalNotice, RequestedNotice
from raspad.report.layout import DISCORD_LIMIT, markdown_text

PUSH_LIFE = 3 * 24 * 3600  # seconds
LONGEST_NEWS = DISCORD_LIMIT // 3  # characters; escaping may double them
LONGEST_SUBJECT = 100
URGENT = (NoticeTopic.DEADLINE, PersonalNotice.GRACE)  # these are of no use once their phase has closed
_FIXED_NEWS: dict[NoticeKind, str] = {
    NoticeTopic.DEADLINE: "The deadline is near.",
    PersonalNotice.GRACE: "The deadline has passed.",  # the log's words give the end in the game's time zone
}
_OWN_HEADLINES = (PersonalNotice.SEAT, PersonalNotice.TABLE)
_GM_PAGES: dict[NoticeKind, str] = {PersonalNotice.SEAT: "seats", PersonalNotice.CLOCK: "clock"}


class PublicFacts(NamedTuple):
    """What a spectator knows of a game as a notice leaves."""

    id: str
    name: str
    url: str  # only a path, if the admin has set no public URL
    phase_title: str
    deadline: float | None  # None unless the clock is running
    now: float
    resumes_at: float | None = None  # the end of a pause that has one


class Reader(NamedTuple):
    """Whoever a push or a mail is for, as it leaves."""

    due: Due | None
    when: TimeFormat


class Letter(NamedTuple):
    subject: str
    text: str


def for_push(facts: PublicFacts, reader: Reader, notice: NoticeRecord) -> PushMessage:
    due = "" if notice.about == RequestedNotice.TEST else _due(reader)
    news = textwrap.shorten(_news(notice), LONGEST_BODY - len(due) - 1, placeholder="…")  # what is due is never cut
    is_urgent = notice.about in URGENT
    by = reader.due.by if is_urgent and reader.due else None
    life = PUSH_LIFE if by is None else round(by - facts.now)
    url = _link(facts, reader, notice)
    return PushMessage(facts.name, f"{news} {due}".strip(), url, f"{facts.id}-{notice.about}", life, is_urgent)


def news_letter(facts: PublicFacts, reader: Reader, notices: Sequence[NoticeRecord]) -> Letter:
    """Word a mail. Its subject is what the reader has to do, unless that is nothing or other news needs them more."""
    main = max(
        reversed(notices), key=lambda notice: (notice.about in _OWN_HEADLINES, notice.about != NoticeTopic.PRESS)
    )
    has_work = reader.due is not None and reader.due.needs_reminding and reader.due.needs_orders_page
    leads_with_work = has_work and main.about not in (*_OWN_HEADLINES, NoticeTopic.PRESS, RequestedNotice.TEST)
    headline = _due(reader) if leads_with_work else _news(main)
    paragraphs = ["\n".join(map(_news, notices)), _due(reader), _link(facts, reader, main)]
    subject = textwrap.shorten(headline, LONGEST_SUBJECT, placeholder="…")
    return Letter(f"{facts.name}: {subject}", "\n\n".join(filter(None, paragraphs)))


def _news(notice: NoticeRecord) -> str:
    return _FIXED_NEWS.get(notice.about, notice.text)


def _due(reader: Reader) -> str:
    return due_in_words(reader.due, reader.when) if reader.due else ""


def _link(facts: PublicFacts, reader: Reader, notice: NoticeRecord) -> str:
    """Link to the tab where the reader can act on a notice."""
    due = reader.due
    if notice.about == NoticeTopic.PRESS:
        return f"{facts.url}?panel=press"
    if notice.about == PersonalNotice.TABLE:
        return f"{facts.url}?panel=overview"
    if due is None:
        return facts.url
    if due.role == Role.GM and notice.about != NoticeTopic.JUDGED:
        return f"{facts.url}?panel=gm&part={_GM_PAGES.get(notice.about, 'turn')}"
    if due.needs_orders_page:
        return f"{facts.url}?panel=orders"
    return f"{facts.url}?panel=results" if notice.about == NoticeTopic.JUDGED else facts.url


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
    lines = [discord_news(facts, notice)]
    if notice.about != RequestedNotice.TEST:
        lines += discord_clock(facts)
    if not facts.url.startswith("/"):
        lines.append(facts.url)
    return "\n".join(lines)


def discord_news(facts: PublicFacts, notice: NoticeRecord) -> str:
    return f"**{markdown_text(facts.name)}**: {markdown_text(_news(notice)[:LONGEST_NEWS])}"


def discord_clock(facts: PublicFacts) -> list[str]:
    """Write a line that says when the phase closes or the pause ends, if either has a time."""
    if facts.deadline is not None:
        return [f"The deadline for {markdown_text(facts.phase_title)} is {discord_time(facts.deadline)}."]
    if facts.resumes_at is not None:
        return [f"The pause ends {discord_time(facts.resumes_at)}."]
    return []


def discord_time(moment: float) -> str:
    """Write a time that Discord shows in each reader's own zone."""
    return f"<t:{int(moment)}:F> (<t:{int(moment)}:R>)"
