"""Turns each phase of a table's game into rows of its transcript, and puts a table back as those rows left it."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import msgspec

from raspad.bots.journal import Call
from raspad.bots.simulation.faults import Faults
from raspad.bots.simulation.table import Table
from raspad.bots.simulation.transcript import (
    CallRow,
    JudgedRow,
    MessageRow,
    NotesRow,
    PhaseRow,
    proposal_row,
    transcript_of,
)
from raspad.game import Game
from raspad.game.file import record_parts
from raspad.game.present import from_state, state_of
from raspad.game.state import GameState
from raspad.model.phase import Phase
from raspad.variants import build_variant


def play_recorded_phase(table: Table, faults: Mapping[str, Faults]) -> tuple[list[PhaseRow], JudgedRow]:
    """Play one phase. Returns the rows of what was said and noted, and the row that ends it. `faults` is by role."""
    phase, name = table.game.position.phase, table.game.phase
    old_messages, old_press = len(table.messages), len(table.press)
    old_notes = {power: journal.notes for power, journal in table.journals.items()}
    table.play_phase()

    def said() -> Iterator[PhaseRow]:
        for message in table.messages[old_messages:]:
            yield MessageRow(name, message.sender, list(message.to), message.text, message.round)
        yield from map(proposal_row, table.press[old_press:])
        for power, journal in table.journals.items():
            if journal.notes != old_notes[power]:
                yield NotesRow(name, power, str(journal.notes))

    step = table.game.step()
    return list(said()), JudgedRow(
        phase=name,
        orders={power: submission.text for power, submission in sorted(step.filed.items())},
        votes=[dict(vote) for vote in step.votes()],
        held=[power for power in table.bots if (phase, power) in table.held],
        faults={role: (dict(each.counts), dict(each.examples)) for role, each in faults.items()},
    )


def add_checkpoint(table: Table, judged: JudgedRow) -> None:
    """Add to the row of the phase just judged all that `restore` needs of the game."""
    state = state_of(table.game)
    judged.step = json.loads(record_parts.encode_step(table.game.step()))
    judged.next = json.loads(record_parts.encode_present(state))
    # A position that is read back lists its units in another order. Play on from that, as a resumed game would.
    table.game = from_state(Game, msgspec.structs.replace(_decoded(table.game, judged, []), last=state.last))


def restore(table: Table, faults: Mapping[str, Faults], rows: Sequence[PhaseRow]) -> None:
    """Bring a new table to the end of these rows. Nothing is judged again."""
    phases = [row for row in rows if isinstance(row, JudgedRow)]
    if not phases:
        return
    table.game = from_state(Game, _decoded(table.game, phases[-1], phases))
    table.messages, table.press, table.held = transcript_of(rows, table.game.variant)
    used = {number for judged in phases for number in judged.calls}
    for row in rows:
        if isinstance(row, NotesRow):
            table.journals[row.power].notes = row.text
        elif isinstance(row, CallRow) and row.number in used:
            table.journals[row.power].calls.append(call_of(row))
    for role, (counts, examples) in phases[-1].faults.items():
        faults[role].counts.update(counts)
        faults[role].examples.update(examples)


def _decoded(game: Game, last: JudgedRow, history: Sequence[JudgedRow]) -> GameState:
    steps = [json.dumps(judged.step) for judged in history]
    return record_parts.decode(partial(build_variant, game.variant.data), json.dumps(last.next), steps)


def call_row(call: Call, number: int, phase: str, power: str) -> CallRow:
    """Make a call's row. It raises if a bot gave a value that could not be read back."""
    fields = call._asdict() | {"number": number, "phase": phase, "power": power}
    return msgspec.convert(fields | {"prompt": [dict(entry) for entry in call.prompt]}, CallRow)


def call_of(row: CallRow) -> Call:
    return Call(**{name: getattr(row, name) for name in Call._fields})._replace(phase=Phase.parse(row.phase))
