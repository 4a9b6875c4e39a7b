"""Describes the folder that is being edited, for the editor's page."""

from collections.abc import Iterator
from typing import cast

from raspad.draw.geometry import Point
from raspad.editor import checking
from raspad.editor.canvas import Canvas, canvas_of
from raspad.editor.commands import Coast
from raspad.editor.corrections import corrections_for
from raspad.editor.designing import possible_units
from raspad.editor.draft import Draft, digest
from raspad.editor.session import Session
from raspad.model.board import Basis, Border, Province, province_of
from raspad.model.errors import RaspadError
from raspad.web.editor.shapes import (
    EditorBorderReply,
    EditorCoastReply,
    EditorCorrectionsReply,
    EditorPowerReply,
    EditorProgressReply,
    EditorProvinceReply,
    EditorReply,
    EditorUnitReply,
)


def editor_view(session: Session, file_key: str) -> EditorReply:
    draft = session.draft
    canvas = canvas_of(draft)
    width, height = canvas.size
    return EditorReply(
        revision=draft.revision,
        name=draft.variant.name or draft.folder.name,
        folder=str(draft.folder.resolve()),
        server_folder=f"raspad-data/variants/{draft.folder.resolve().name}",
        victory=draft.variant.rules.victory,
        width=width,
        height=height,
        picture=f"/files/picture?key={file_key}&v={digest([draft.picture_bytes])}" if draft.image else None,
        plays_on_picture=draft.plays_on_picture,
        has_map=draft.outlines is not None,
        provinces=list(_provinces(draft, canvas)),
        borders=[_border(draft, border) for border in draft.borders],
        powers=[
            EditorPowerReply(id=power.id, name=power.name, color=power.color, role=power.role.value)
            for power in draft.powers.values()
        ],
        to_place=canvas.to_place,
        checking_order=checking.checking_order(draft),
        progress=EditorProgressReply(
            provinces=len(draft.board.provinces),
            placed=len(draft.board.provinces) - len(canvas.to_place),
            checked=len(draft.checked),
            borders=len(draft.borders),
            confirmed=sum(1 for border in draft.borders if border.basis == Basis.CONFIRMED),
        ),
        corrections=_corrections(draft, address=f"/files/corrections.txt?key={file_key}"),
        faults=list(draft.faults),
        is_playable=draft.is_playable,
        undo=session.done[-1].words if session.done else None,
        redo=session.undone[-1].words if session.undone else None,
        notice=_progress_fault(draft) or session.notice,
    )


def _corrections(draft: Draft, address: str) -> EditorCorrectionsReply:
    try:
        edits, left_out = corrections_for(draft)
    except RaspadError as error:
        edits, left_out = [], [str(error)]
    return EditorCorrectionsReply(edits=edits, left_out=left_out, address=address)


def _progress_fault(draft: Draft) -> str | None:
    try:
        draft.stored_progress()
    except RaspadError as error:
        return str(error)
    return None


def _provinces(draft: Draft, canvas: Canvas) -> Iterator[EditorProvinceReply]:
    homes = {at: power.id for power in draft.powers.values() for at in power.homes}
    owners = {at: power.id for power in draft.powers.values() for at in power.owns}
    units = {
        province_of(label.split()[1]): EditorUnitReply(label=label, power=power.id)
        for power in draft.powers.values()
        for label in power.units
    }
    doubts = checking.doubts(draft)
    for id_, province in draft.board.provinces.items():
        yield EditorProvinceReply(
            id=id_,
            name=province.name,
            terrain=province.terrain,
            vp=province.vp,
            oil=province.oil,
            coasts=[_coast(draft, province, coast) for coast in province.coasts],
            point=_spot(draft.points.get(id_)),
            guess=_spot(canvas.guesses.get(id_)),
            shows_name=id_ in draft.named,
            checked=id_ in draft.checked,
            doubts=doubts[id_],
            home=homes.get(id_),
            owner=owners.get(id_),
            unit=units.get(id_),
            possible_units=possible_units(draft, province),
        )


def _coast(draft: Draft, province: Province, coast: str) -> EditorCoastReply:
    location = f"{province.id}/{coast}"
    return EditorCoastReply(
        location=location,
        coast=cast(Coast, coast),
        name=draft.board.name(location),
        point=_spot(draft.points.get(location)),
    )


def _border(draft: Draft, border: Border) -> EditorBorderReply:
    return EditorBorderReply(
        a=border.a,
        b=border.b,
        provinces=[province_of(border.a), province_of(border.b)],
        by=border.by,
        crossing=border.crossing,
        basis=border.basis,
        section=border.section,
        warning=checking.warning(draft, border),
    )


def _spot(point: Point | None) -> list[float] | None:
    return None if point is None else list(point)
