"""Words a tool's result, and keeps it within the size that every MCP client takes."""

import io
from collections.abc import Iterator

from raspad.bots.quoting import quoted
from raspad.model.errors import RaspadError
from raspad.remote.shapes import Endings, Press, ReadBack, State

MOST_BYTES = 9_500  # of text in a page
ROOM_FOR_A_NOTE = 200  # bytes beyond that; the strictest clients take 10 kB
MOST_QUOTED_BYTES = 8_200  # a message of full length in any alphabet with two bytes to a letter
MOST_PICTURE_BYTES = 700_000  # under 1 MB in base64
LONGEST_SIDE = 2_000  # pixels
SECONDS_IN_A_MINUTE = 60


def size(text: str) -> int:
    return len(text.encode())


def _clipped(text: str, most_bytes: int) -> str:
    return text.encode()[:most_bytes].decode(errors="ignore")


def _pages(text: str) -> list[str]:
    pages = [""]
    for line in text.split("\n"):
        line = _clipped(line, MOST_BYTES - 1) + "\n"
        if size(pages[-1]) + size(line) > MOST_BYTES:
            pages.append("")
        pages[-1] += line
    return [page.rstrip("\n") for page in pages]


def page_of(text: str, page: int) -> str:
    """Return one page of a text, counting from 1, and say if there are more."""
    pages = _pages(text)
    if not 1 <= page <= len(pages):
        raise RaspadError(f"`page` must be from 1 to {len(pages)}")
    more = f"\n(Page {page} of {len(pages)}. Call again with page={page + 1} for more.)" if page < len(pages) else ""
    return pages[page - 1] + more


def fitted(text: str) -> str:
    """Return as many of a text's lines as fit, and say if any were left out."""
    if size(text) <= MOST_BYTES + ROOM_FOR_A_NOTE:
        return text
    return f"{_pages(text)[0]}\n(The rest is left out, for length.)"


def fitted_picture(png: bytes) -> bytes:
    """Give a picture fewer colours, and then fewer pixels, until it is small enough."""
    from PIL import Image

    picture, side = Image.open(io.BytesIO(png)).convert("RGB"), LONGEST_SIDE
    while True:
        picture.thumbnail((side, side))
        file = io.BytesIO()
        picture.quantize(method=Image.Quantize.FASTOCTREE).save(file, "png")
        if file.tell() <= MOST_PICTURE_BYTES:
            return file.getvalue()
        side = side * 3 // 4


def status(state: State) -> str:
    """Say where the game stands, and how far the seat is with its orders."""
    if state.lobby:
        return "The game has not started, so you have no power yet. Call wait_for_news."
    if state.outcome:
        return f"The game is over. {state.outcome.words}"
    return "\n".join(_status_lines(state))


def _status_lines(state: State) -> Iterator[str]:
    yield f"The phase is {state.phase} ({state.title}). {_clock(state)}"
    if state.orders_locked:
        yield "Orders are locked until the GM reopens them."
    for power, own in state.powers.items():
        if own.submitted:
            yield f"{power}: your orders are on file, and you are {'Ready' if own.ready else 'not Ready'}."
        else:
            yield f"{power}: {'your orders are due, and none is on file' if own.awaited else 'nothing is due'}."
    if until := break_asked_for(state):
        yield f"A player asks for a break of {_length(until - state.now)}. Call answer_break."
    closed = f" No message can be sent: {state.press_closed}." if state.press_closed else ""
    yield f"Unread messages: {state.press.unread}.{closed}"


def _clock(state: State) -> str:
    if state.pause:
        return "The game is paused."
    if state.deadline is None:
        return "It has no deadline."
    if state.deadline < state.now:
        return "The deadline has passed."
    return f"The deadline is in {_length(state.deadline - state.now)}."


def _length(seconds: float) -> str:
    hours, minutes = divmod(int(seconds) // SECONDS_IN_A_MINUTE, 60)
    return f"{hours} h {minutes} min"


def break_asked_for(state: State) -> float | None:
    """Return the end of the shortest break that waits for this seat's answer, if any does."""
    own = state.own_seat.powers[0]
    if state.breaks is None or own in state.breaks.play_on:
        return None
    return min((each.until for each in state.breaks.requests if own in each.awaited), default=None)


def read_back(back: ReadBack) -> str:
    """Say how orders were understood, with what is wrong first."""
    lines = [f"Counts for nothing: {quoted(line.text)}. {line.message}" for line in back.void]
    for question in back.questions:
        readings = f" It may mean {' or '.join(question.readings)}." if question.readings else ""
        lines.append(f"In doubt, so it counts for nothing: {quoted(question.text)}.{readings}")
    lines += [f"Warning: {words}" for warnings in back.warnings.values() for words in warnings]
    lines += [f"No longer on file: {order}" for dropped in back.dropped.values() for order in dropped]
    lines += [f"{line.order}: {line.message}" for line in back.lines if line.order and line not in back.void]
    return "\n".join(lines)


def endings(state: State, offered: Endings) -> list[str]:
    """Say which endings have been proposed, and how the seat votes."""
    proposed = [each.concede_to for each in offered.endings if each.proposal]
    lines = [f"It is proposed to end the game with {_ending(winner)}." for winner in proposed]
    if state.you and (state.you.draw or state.you.concedes_to):
        lines.append(f"Your secret vote is for {_ending(state.you.concedes_to)}.")
    return lines


def _ending(winner: str | None) -> str:
    return f"a concession to {winner}" if winner else "a draw"


def message(state: State, press: Press) -> str:
    """Write a message, with its words as a JSON string under a label that says who wrote them."""
    sender = "you" if press.sender in state.powers else press.sender
    label = f"Message {press.id}, in {press.phase}, from {sender} to {', '.join(press.to or ['everyone'])}"
    if press.answer:
        label += f", {'accepting' if press.answer.yes else 'declining'} the proposal in message {press.answer.to}"
    text = press.text
    while size(quoted(text)) > MOST_QUOTED_BYTES:
        text = text[: len(text) * 9 // 10]
    lines = [f"{label}{'' if text == press.text else ', cut short'}: {quoted(text)}"]
    for power, part in (press.proposal or {}).items():
        lines.append(f"  It proposes for {power}: {'; '.join(line.order for line in part)}")
    if press.empty:
        lines.append(f"  It proposes that neither moves into {', '.join(press.empty)}")
    if press.against:
        lines.append(f"  It proposes a common front against {press.against}")
    if press.proposal is not None and press.phase != state.phase:
        lines.append("  That proposal was for another phase, and can no longer be answered.")
    return "\n".join(lines)
