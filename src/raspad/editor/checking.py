"""Confirms, adds, changes and removes borders. Each function returns what it did, in words."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from raspad.editor import border_kinds
from raspad.editor.border_kinds import border_key
from raspad.editor.commands import CheckProvince, RemoveBorder, SetBorder
from raspad.editor.documents import Documents, set_row, table_in
from raspad.editor.draft import Draft
from raspad.editor.refusals import StatedBorderError
from raspad.model.board import Basis, Border, Passage
from raspad.model.errors import RaspadError
from raspad.variants.board_data import border_faults

# How much each border adds to the doubt about its two provinces.
DOUBT = {Basis.JUDGED: 10, Basis.UNSTATED: 10, Basis.INFERRED: 2, Basis.GEOGRAPHY: 1}
DOUBT_IF_LISTED = 50  # under `doubtful`, whether or not the pair borders


def checking_order(draft: Draft) -> list[str]:
    """Order the provinces for checking, least certain first. It uses the original board, so the order stays fixed."""
    doubt: Counter[str] = Counter()
    for border in draft.original_borders.values():
        doubt.update(dict.fromkeys(border.ends, DOUBT.get(border.basis, 0)))
    for pair in draft.progress.original.doubtful:
        doubt.update(dict.fromkeys(pair.split("-"), DOUBT_IF_LISTED))
    return sorted(draft.board.provinces, key=lambda id_: -doubt[id_])


def doubts(draft: Draft) -> Mapping[str, list[str]]:
    found: dict[str, list[str]] = {id_: [] for id_ in draft.board.provinces}
    for pair in draft.written_board.doubtful:
        a, _, b = pair.partition("-")
        if a in found and b in found:
            found[a].append(b)
            found[b].append(a)
    return found


def warning(draft: Draft, border: Border) -> str | None:
    """Warn if the rulebook states this border, even if it has since been confirmed."""
    known = _as_it_was(draft, border) if border.basis == Basis.CONFIRMED else border
    if known is None or known.basis != Basis.STATED:
        return None
    section = f"§{known.section}" if known.section[:1].isdigit() else known.section
    where = f" ({section})" if section else ""
    return f"The rulebook states that {draft.board.name(border.a)} borders {draft.board.name(border.b)}{where}."


def _as_it_was(draft: Draft, border: Border) -> Border | None:
    """Return the same border before any checking, if the same kinds of unit crossed it."""
    original = draft.original_borders.get(border.places)
    return original if original and original.by == border.by else None


def check(documents: Documents, command: CheckProvince) -> str:
    draft = documents.draft
    province, progress = draft.province(command.province), draft.stored_progress()
    others = set(progress.checked) - {province.id}
    rows = table_in(documents.board, "borders")
    for border in draft.borders:
        if province.id not in border.ends:
            continue
        if command.checked:
            set_row(rows, border_key(border), {"basis": str(Basis.CONFIRMED)})
        elif others.isdisjoint(border.ends) and (original := _as_it_was(draft, border)):
            set_row(rows, border_key(border), {"basis": str(original.basis) or None})
    checked = others | {province.id} if command.checked else others
    documents.set_progress(replace(progress, checked=tuple(sorted(checked))))
    border_kinds.forget_guesses(documents, lambda border: province.id in border.ends)
    return f"{'confirm' if command.checked else 'reopen'} {province.name}"


def border_choices(draft: Draft, a: str, b: str) -> list[Border]:
    """List every border that these two provinces could have, the likeliest first."""
    return border_kinds.choices(draft.board, draft.province(a).id, draft.province(b).id)


def set_border(documents: Documents, command: SetBorder) -> str:
    draft = documents.draft
    old = _exactly(draft, command.a, command.b)
    # If no unit can cross, the fault of a border for fleets says why most clearly.
    by = command.by or (old.by if old else border_kinds.likeliest(draft.board, command.a, command.b) or Passage.FLEET)
    new = old._replace(by=by) if old else Border(command.a, command.b, by)
    if fault := next(border_faults(new, draft.board.provinces), None):
        raise RaspadError(fault)
    if old and old.by != by:
        _insist(draft, [old], command.even_if_stated)
    if not old or old.by != by:
        _make_way_for(documents, new, command.even_if_stated)

    values: dict[str, object] = {"by": str(by)}
    if command.crossing is not None:
        values["crossing"] = command.crossing or None
    values["basis"] = str(Basis.CONFIRMED)
    if not old or old.by != by:  # the cited section applies only to the border as it was
        original = _as_it_was(draft, new)
        values["section"] = original.section if original and original.section else None
    set_row(table_in(documents.board, "borders"), border_key(new), values)
    if old or command.by:
        border_kinds.forget_guesses(documents, lambda border: border.places == new.places)
    elif not warning(draft, new._replace(basis=Basis.CONFIRMED)):
        border_kinds.note_guess(documents, new)
    return f"{'change' if old else 'add'} the border {border_key(new)}"


def _make_way_for(documents: Documents, new: Border, even_if_stated: bool) -> None:
    """Remove the borders that would contradict or repeat the new one. With a split coast, a pair can have several."""
    others = [each for each in _between(documents.draft, *new.ends) if each.places != new.places]
    if new.by == Passage.ARMY:
        remove_borders(documents, others, even_if_stated)
    elif new.by == Passage.BOTH:
        remove_borders(documents, [each for each in others if each.by == Passage.ARMY], even_if_stated)


def remove_border(documents: Documents, command: RemoveBorder) -> str:
    """Remove a border. Naming a province with split coasts removes the border on each of them."""
    draft = documents.draft
    named = _exactly(draft, command.a, command.b)
    borders = [named] if named else _between(draft, command.a, command.b)
    if not borders:
        raise RaspadError(f"there is no border {command.a}-{command.b} to remove")
    remove_borders(documents, borders, command.even_if_stated)
    return f"remove the border {command.a}-{command.b}"


def remove_borders(documents: Documents, borders: list[Border], even_if_stated: bool) -> None:
    _insist(documents.draft, borders, even_if_stated)
    for border in borders:
        del table_in(documents.board, "borders")[border_key(border)]


def _insist(draft: Draft, borders: Iterable[Border], even_if_stated: bool) -> None:
    warnings = [words for border in borders if (words := warning(draft, border))]
    if warnings and not even_if_stated:
        raise StatedBorderError(" ".join(warnings))


def _exactly(draft: Draft, a: str, b: str) -> Border | None:
    return next((border for border in draft.borders if border.places == {a, b}), None)


def _between(draft: Draft, a: str, b: str) -> list[Border]:
    return [border for border in draft.borders if border.ends == {a, b}]
