"""Writes what the Discord bot posts for a notice. The table's posts are made only of what a spectator may see."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from raspad.advice.letter import Letter, results_document, takes_part
from raspad.advice.welcome import welcome
from raspad.hosting.game.clock import breaks
from raspad.hosting.game.hosted_game import HostedGame
from raspad.hosting.game.links import Visitor
from raspad.hosting.notices import wording
from raspad.hosting.notices.due import Due
from raspad.hosting.notices.due_words import due_in_words
from raspad.hosting.notices.wording import PublicFacts
from raspad.hosting.store.tables.events import EventKind
from raspad.hosting.store.tables.notices import NoticeRecord, NoticeTopic, PersonalNotice
from raspad.judge.situation import Situation
from raspad.report.ballots import vote_section
from raspad.report.layout import Document, Section, discord_messages, markdown_text
from raspad.report.report import Report

# Orders may change between two pages of a letter, and a player can always ask for them.
_NOT_IN_A_LETTER = "Your orders on file"
_LEAVE_THE_CLOCK = (EventKind.LOOKED, EventKind.ORDERS_ENTERED, EventKind.ORDERS_CHANGED, EventKind.RENAMED)


class Words(NamedTuple):
    """A notice in Discord's Markdown. With no messages, there is nothing to say."""

    messages: list[str]
    maps: Mapping[str, Callable[[], str]] = {}  # each draws an SVG; by the picture's name
    texts: Mapping[str, str] = {}  # files to attach, by name


def for_table(hosted: HostedGame, facts: PublicFacts, notice: NoticeRecord, event: EventKind | None) -> Words:
    lines = [wording.discord_news(facts, notice)]
    if event == EventKind.BREAK:
        ends = sorted(set(breaks.requests(hosted).values()))
        lines += [f"A break is asked for until {wording.discord_time(end)}." for end in ends]
    phase = str(notice.phase)
    is_of_now = _is_last_judged(hosted, phase) if event == EventKind.JUDGED else phase == str(hosted.phase)
    if is_of_now and event not in _LEAVE_THE_CLOCK:  # a delayed post would seem to give its own phase this deadline
        lines += wording.discord_clock(facts)
    news = "\n".join(lines)
    if event == EventKind.JUDGED:
        pages = discord_messages(_report(hosted, phase).document())
        return Words([*pages, news], maps=_maps(hosted, phase))
    if event == EventKind.REVEALED and hosted.stage.revealed and hosted.variant.dp:
        return Words([news], texts={"votes.txt": str(_all_votes(hosted))})
    return Words([news])


def _report(hosted: HostedGame, phase: str) -> Report:
    step = hosted.judged_phase(phase)
    return Report(step.variant, step.published().report)


def _is_last_judged(hosted: HostedGame, phase: str) -> bool:
    judged = [str(step.phase) for step in hosted.repository.history.outline(hosted.id) if step.is_judged]
    return judged[-1:] == [phase]


def _maps(hosted: HostedGame, phase: str) -> dict[str, Callable[[], str]]:
    """Name the maps of a phase's orders and, unless a later report will show it, of the position that results."""
    view = hosted.map_view(phase)
    maps: dict[str, Callable[[], str]] = {f"{phase}-orders": view.svg}
    if hosted.variant.favor_map:
        maps[f"{phase}-favor"] = partial(view.svg, favor=True)
    if _is_last_judged(hosted, phase):
        maps[f"{hosted.phase}-board"] = hosted.map_view().svg
    return maps


def _all_votes(hosted: HostedGame) -> Document:
    steps = [step for step in hosted.whole().history if step.is_judged and step.position.phase.is_movement]
    sections = [vote_section(step.votes())._replace(title=step.variant.title(step.position.phase)) for step in steps]
    return Document(f"{hosted.record.name}: Diplomacy Points", sections)


def for_person(hosted: HostedGame, facts: PublicFacts, notice: NoticeRecord, reader: Visitor, due: Due | None) -> Words:
    if notice.about == PersonalNotice.TROUBLE:  # the bot's own words
        return Words([f"**{markdown_text(facts.name)}**: {notice.text}"])
    what_is_due = due_in_words(due, wording.discord_time) if due else ""
    if notice.about == NoticeTopic.START:
        documents = _first_letters(hosted, reader) if notice.phase == str(hosted.phase) else []
    elif notice.about == NoticeTopic.JUDGED:
        documents = _letters(hosted, reader, str(notice.phase))
        if not _is_last_judged(hosted, str(notice.phase)):
            what_is_due = ""  # the next letter says it
    else:
        return Words([f"{wording.discord_news(facts, notice)} {what_is_due}".strip()])
    pages = [page for document in documents for page in discord_messages(document)]
    if pages and what_is_due:
        pages.append(f"**{markdown_text(facts.name)}**: {what_is_due}")
    return Words(pages)


def _first_letters(hosted: HostedGame, reader: Visitor) -> list[Document]:
    documents = []
    for power in reader.powers:
        title, sections = _letter(hosted, power, [])
        greeting = Section("Welcome", [(line,) for line in welcome(hosted.situation, power)])
        documents.append(Document(title, [greeting, *sections]))
    return documents


def _letters(hosted: HostedGame, reader: Visitor, phase: str) -> list[Document]:
    """Write the letter of each of a seat's powers. Once a later phase is judged, only the results are still news."""
    step, report = hosted.judged_phase(phase), _report(hosted, phase)
    before = Situation(step.variant, step.position)
    powers = [power for power in reader.powers if takes_part(before, power) or takes_part(hosted.situation, power)]
    if _is_last_judged(hosted, phase):
        return [_letter(hosted, power, [report]) for power in powers]
    ordered = {row["power"] for row in report.data["orders"]}
    return [results_document(report, power) for power in powers if power in ordered]


def _letter(hosted: HostedGame, power: str, reports: list[Report]) -> Document:
    title, sections = Letter(reports, hosted.recent().briefing(power)).document()
    return Document(title, [section for section in sections if section.title != _NOT_IN_A_LETTER])
