"""Runs the editor's commands on a folder, saves each at once, and keeps the actions to undo and redo."""

from collections import deque
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, assert_never

from msgspec.structs import replace

from raspad.editor import border_kinds, checking, commands, designing, placing
from raspad.editor.documents import Documents, ParseCache
from raspad.editor.draft import Draft
from raspad.editor.files import BOARD, PROGRESS, Change, save
from raspad.editor.progress import read_progress
from raspad.editor.refusals import ChangedMeanwhileError
from raspad.model.errors import RaspadError

MOST_ACTIONS = 1000


class Action(NamedTuple):
    words: str  # such as `place Warsaw`
    changes: Mapping[str, Change]

    def backwards(self) -> "Action":
        return Action(self.words, {name: Change(new, old) for name, (old, new) in reversed(list(self.changes.items()))})


class Session:
    """One editing session, for one thread at a time. It reads the folder afresh for every request."""

    def __init__(self, folder: Path) -> None:
        self.draft = Draft(folder)
        self.done: deque[Action] = deque(maxlen=MOST_ACTIONS)
        self.undone: list[Action] = []
        self.notice: str | None = None  # shown until the next action
        self._parse_cache: ParseCache = {}

    def look(self) -> Draft:
        """Read the folder again. A change made by hand clears undo and redo, which would write over it."""
        now = Draft(self.draft.folder)
        if now.revision != self.draft.revision:
            changed = [name for name, content in now.files.items() if content != self.draft.files[name]]
            what = " and ".join(changed) or "The picture"
            self.notice = f"{what} changed outside this page. That change is kept, and undo starts from here."
            self.done.clear()
            self.undone.clear()
            self.draft = now
        return self.draft

    def do(self, command: commands.Command, revision: str) -> None:
        documents = Documents(self._as_seen(revision), self._parse_cache)
        words = _carry_out(documents, command)
        border_kinds.guess_again(documents)
        self._take(Action(words, documents.changes()))

    def load_picture(self, raw: bytes, name: str) -> None:
        action = Action("load the picture", placing.load_picture(self.look(), raw, name))
        self._take(action)
        if action.changes and self.draft.points:
            self.notice = "The points were kept. If they do not suit this picture, clear them and place them afresh."

    def undo(self, revision: str) -> None:
        self._as_seen(revision)
        if not self.done:
            raise RaspadError("there is nothing to undo")
        self._save(_keeping_corrections(self.done[-1].backwards(), self.draft))
        self.undone.append(self.done.pop())

    def redo(self, revision: str) -> None:
        self._as_seen(revision)
        if not self.undone:
            raise RaspadError("there is nothing to redo")
        self._save(_keeping_corrections(self.undone[-1], self.draft))
        self.done.append(self.undone.pop())

    def _as_seen(self, revision: str) -> Draft:
        if self.look().revision != revision:
            raise ChangedMeanwhileError
        return self.draft

    def _take(self, action: Action) -> None:
        if action.changes:
            self._save(action)
            self.done.append(action)
            self.undone.clear()

    def _save(self, action: Action) -> None:
        save(self.draft.folder, action.changes)
        self.draft = Draft(self.draft.folder)
        self.notice = None


def _keeping_corrections(action: Action, draft: Draft) -> Action:
    """Adapt an action that is undone or redone, so that checking.json still lists every border that ever changed.

    A game may already have the change, and the corrections must then put that game right.
    """
    if not draft.changed_borders or action.changes.keys().isdisjoint((BOARD, PROGRESS)):
        return action
    others = {name: change for name, change in action.changes.items() if name != PROGRESS}
    now = draft.files[PROGRESS]
    wanted = action.changes[PROGRESS].after if PROGRESS in action.changes else now
    progress = replace(draft.progress, checked=(), guessed=()) if wanted is None else read_progress(wanted)
    kept = Change(now, replace(progress, changed=draft.changed_borders).to_bytes())
    return Action(action.words, {PROGRESS: kept, **others})


def _carry_out(documents: Documents, command: commands.Command) -> str:
    match command:
        case commands.PlacePoint():
            return placing.place(documents, command)
        case commands.AcceptGuesses():
            return placing.accept_guesses(documents)
        case commands.ClearPoints():
            return placing.clear_points(documents)
        case commands.PlayOnPicture():
            return placing.play_on_picture(documents, command)
        case commands.ShowName():
            return placing.show_name(documents, command)
        case commands.CheckProvince():
            return checking.check(documents, command)
        case commands.SetBorder():
            return checking.set_border(documents, command)
        case commands.RemoveBorder():
            return checking.remove_border(documents, command)
        case commands.AddProvince():
            return designing.add_province(documents, command)
        case commands.ChangeProvince():
            return designing.change_province(documents, command)
        case commands.RemoveProvince():
            return designing.remove_province(documents, command)
        case commands.SetHome():
            return designing.set_home(documents, command)
        case commands.SetOwner():
            return designing.set_owner(documents, command)
        case commands.SetUnit():
            return designing.set_unit(documents, command)
        case commands.AddPower():
            return designing.add_power(documents, command)
        case commands.RemovePower():
            return designing.remove_power(documents, command)
        case commands.ChangeVariant():
            return designing.change_variant(documents, command)
        case _:
            assert_never(command)
