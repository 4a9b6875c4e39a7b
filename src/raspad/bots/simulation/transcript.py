"""Reads and writes a game's transcript, in JSON Lines. docs/file-formats.md describes it."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec

from raspad.bots.deals import Exchange, Proposal
from raspad.bots.messages import SentMessage
from raspad.game import Game
from raspad.game.file.stored_orders import StoredOrder, restore_order, store_order
from raspad.model.errors import GameFileError, RaspadError
from raspad.model.orders import Order
from raspad.model.phase import Phase
from raspad.model.variant import Variant
from raspad.model.vote import Vote

FORMAT = "raspad-transcript"
VERSION = 1
GM = "GM"  # may send and receive messages, at a hosted table

Count = Annotated[int, msgspec.Meta(ge=0)]
PhaseName = Annotated[str, msgspec.Meta(pattern=r"\A([SF][1-9][0-9]{0,4}[MR]|W[1-9][0-9]{0,4}A)\Z")]


class Header(msgspec.Struct, tag="transcript"):
    game: int | None = None  # its number in the run; a hosted game has none
    bots: dict[str, str] = {}  # their names, by power
    format: str = FORMAT
    version: int = VERSION


class MessageRow(msgspec.Struct, tag="message", omit_defaults=True):
    phase: PhaseName
    sender: str
    to: list[str]  # empty if it is public
    text: str
    round: Count = 0
    at: float | None = None  # Unix time, at a hosted table
    by_program: bool = False


class Term(msgspec.Struct, omit_defaults=True):
    """A proposed order, or with `points` a vote."""

    order: StoredOrder
    points: Count = 0
    text: str = ""  # as its sender wrote it, at a hosted table


class ProposalRow(msgspec.Struct, tag="proposal"):
    phase: PhaseName
    sender: str
    to: str
    orders: dict[str, list[Term]]  # by power
    empty: list[str]
    against: str | None
    accepted: bool | None
    reason: str


class NotesRow(msgspec.Struct, tag="notes"):
    phase: PhaseName
    power: str
    text: str


class CallRow(msgspec.Struct, tag="call"):
    """A `Call`, and whose it was."""

    number: Count
    phase: PhaseName
    power: str
    purpose: str
    prompt: list[dict[str, Any]]
    answer: str
    prompt_tokens: Count
    answer_tokens: Count
    failure: str
    orders: Count
    invalid: Count

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.answer_tokens

    @property
    def was_answered(self) -> bool:
        """Whether the model said anything, even a refusal."""
        return not self.failure or self.answer_tokens > 0


class JudgedRow(msgspec.Struct, tag="judged", omit_defaults=True):
    """The last row of a phase."""

    phase: PhaseName
    orders: dict[str, str]  # what each power submitted
    votes: list[dict[str, Any]]
    held: list[str]  # the powers whose `orders` failed
    faults: dict[str, tuple[dict[str, int], dict[str, str]]]  # each role's counts so far, and first examples
    calls: list[int] = []  # the numbers of those that the phase used
    step: dict[str, Any] | None = None  # with `next`, the parts of the game file from which a run carries on
    next: dict[str, Any] | None = None


PhaseRow = MessageRow | ProposalRow | NotesRow | CallRow | JudgedRow


class Transcript(NamedTuple):
    """What was said in a game."""

    messages: list[SentMessage]
    press: list[Exchange]
    held: set[tuple[Phase, str]]  # where a power held because its `orders` failed


def transcript_path(game_file: Path) -> Path:
    return game_file.with_suffix(".jsonl")


def encode(rows: Iterable[Header | PhaseRow]) -> str:
    """Write each row on a line. It is all ASCII, so that no reader takes a character for the end of a line."""
    return "".join(json.dumps(msgspec.to_builtins(row, enc_hook=str), separators=(",", ":")) + "\n" for row in rows)


def proposal_row(exchange: Exchange) -> ProposalRow:
    phase, sender, to, proposal, accepted, reason = exchange
    orders = {power: list(map(_term, part)) for power, part in proposal.orders.items()}
    return ProposalRow(str(phase), sender, to, orders, list(proposal.empty), proposal.against, accepted, reason)


def _term(value: Order | Vote) -> Term:
    order, points = (value.order, value.points) if isinstance(value, Vote) else (value, 0)
    assert not isinstance(order, str), "the table delivers only values"
    return Term(store_order(order), points)


def read_rows(path: Path) -> Iterator[PhaseRow]:
    """Yield the rows after the header. A last line that was cut short by a crash is left out."""
    try:
        with path.open("rb") as file:
            lines = ((number, line) for number, line in enumerate(file, 1) if line.strip())
            _require_header(path, next(lines, (1, b""))[1])
            for number, line in lines:
                try:
                    yield msgspec.convert(json.loads(line), PhaseRow)
                except (ValueError, msgspec.ValidationError, RecursionError) as error:
                    if line.endswith(b"\n"):
                        raise GameFileError(f"{path} is damaged, at line {number}: {str(error)[:200]}") from None
    except OSError as error:
        raise GameFileError(f"cannot read {path}: {error.strerror}") from None


def _require_header(path: Path, line: bytes) -> None:
    try:
        header = json.loads(line)
    except (ValueError, RecursionError):
        header = None
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise GameFileError(f"{path} is not a Raspad transcript")
    if header.get("version") != VERSION:
        raise GameFileError(f"{path} is not version {VERSION} of {FORMAT}, which this Raspad reads")


def read_transcript(path: Path, game: Game) -> Transcript:
    """Read what was said in this game. Another game's transcript is refused."""
    rows = [row for row in read_rows(path) if not isinstance(row, CallRow)]
    submitted = {str(step.position.phase): step.filed for step in game.history if step.is_judged}
    try:
        for row in rows:
            if isinstance(row, JudgedRow) and row.phase in submitted:
                texts = {power: submission.text for power, submission in submitted[row.phase].items()}
                if texts != row.orders:
                    raise RaspadError(f"the orders of {row.phase} differ")
        return transcript_of(rows, game.variant)
    except RaspadError as error:
        raise GameFileError(f"{path} is not this game's transcript: {error}") from None


def transcript_of(rows: Iterable[PhaseRow], variant: Variant) -> Transcript:
    said = Transcript([], [], set())
    for row in rows:
        phase = Phase.parse(row.phase)
        if isinstance(row, MessageRow):
            _require_known(variant.players, [power for power in (row.sender, *row.to) if power != GM])
            said.messages.append(SentMessage(phase, row.sender, tuple(row.to), row.text, row.round))
        elif isinstance(row, ProposalRow):
            _require_known(variant.players, [power for power in (row.sender, row.to) if power != GM])
            said.press.append(Exchange(phase, row.sender, row.to, _proposal(row, variant), row.accepted, row.reason))
        elif isinstance(row, JudgedRow):
            said.held.update((phase, power) for power in row.held)
    return said


def _proposal(row: ProposalRow, variant: Variant) -> Proposal:
    def value(term: Term) -> Order | Vote:
        order = restore_order(variant, term.order)
        return Vote(term.points, order) if term.points else order

    _require_known(variant.players, [*row.orders, *([row.against] if row.against else [])])
    _require_known(variant.board.provinces, row.empty)
    return Proposal({power: map(value, terms) for power, terms in row.orders.items()}, row.empty, row.against)


def _require_known(known: Iterable[str], names: Iterable[str]) -> None:
    for name in names:
        if name not in known:
            raise RaspadError(f"it names {name!r:.40}, which the game does not have")
