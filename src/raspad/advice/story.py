"""Tells a judged phase as a list of happenings, each with its words and its places on the map."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Literal

from typing_extensions import TypedDict

from raspad.advice.briefing import choice_words, receipt_of, receipt_words
from raspad.judge.votes.counting import VoteFate
from raspad.model.board import province_of
from raspad.model.events import ResultKind
from raspad.model.phase import Phase
from raspad.model.units import EMBASSY
from raspad.model.variant import Variant
from raspad.report import sections
from raspad.report.schema import CaptureRow, ChoiceRow, ReportData, Row, VoteRow

VARIANTS_CACHED = 32

HappeningKind = Literal["order", "vote", "choice", "kick", "change"]
Verdict = Literal["good", "bad", "plain", "quiet"]


class Happening(TypedDict):
    kind: HappeningKind
    power: str
    what: str
    why: str
    verdict: Verdict  # for its power; quiet if it is hardly worth a line
    places: list[str]  # where it happened, and then the others that had a part in it
    contested: str | None  # the place that an order tried to take or keep


class Story(TypedDict):
    notes: list[str]  # from the GM, and who gave no orders
    happenings: list[Happening]
    is_winter: bool
    for_the_gm: list[str]
    open_votes: list[Happening]  # in a sandbox, or once the GM has revealed them


def story(variant: Variant, data: ReportData) -> Story:
    """Tell what a public report holds."""
    happenings = [*_orders(variant, data["orders"]), *_kicks(data), *_changes(variant, data)]
    notes = [*sections.from_the_gm(data), *sections.absences(variant, data)]
    is_winter = Phase.parse(data["phase"]).is_winter
    return Story(notes=notes, happenings=happenings, is_winter=is_winter, for_the_gm=[], open_votes=[])


def own_votes_and_choices(
    power: str, data: ReportData, votes: Sequence[VoteRow], choices: Sequence[ChoiceRow]
) -> list[Happening]:
    """Tell what became of one power's votes and ranked choices. The result is that power's secret.

    As in a briefing, nothing here depends on another's vote except through the public report (DP15).
    """
    found = [_vote(vote, data) for vote in votes if vote["power"] == power]
    for choice in choices:
        if choice["power"] == power:
            verdict: Verdict = "good" if choice["taken"] else "plain"
            found.append(_happening("choice", power, choice["order"], choice_words(choice), verdict, []))
    return found


def open_votes(votes: Sequence[VoteRow]) -> Iterator[Happening]:
    """Tell every vote with what decided it, for a sandbox or a game whose votes are revealed."""
    for vote in votes:
        total = sum(other["counted"] for other in votes if other["order"] == vote["order"])
        fate = f"{vote['fate']} with {total} DP in all" if vote["counted"] else str(vote["fate"])
        why = f"{fate}: {vote['why']}" if vote["why"] else fate
        verdict: Verdict = "good" if vote["fate"] == VoteFate.WON else "bad"
        what = f"{vote['points']}: {vote['order']}"
        yield _happening("vote", vote["power"], what, why, verdict, [vote["at"]])


def _happening(kind: HappeningKind, power: str, what: str, why: str, verdict: Verdict, at: Iterable[str]) -> Happening:
    places = list(dict.fromkeys(province_of(place) for place in at if place))
    return Happening(kind=kind, power=power, what=what, why=why, verdict=verdict, places=places, contested=None)


@lru_cache(maxsize=VARIANTS_CACHED)
def _places_by_label(variant: Variant) -> Mapping[str, str]:
    """Map the label of every possible unit and embassy, such as `A War`, to its place. A report names units so."""
    spaces = variant.favor_map.steps if variant.favor_map else ()
    units = {f"{kind} {at}": at for kind, steps in variant.board.steps.items() for at in steps}
    return units | {f"{EMBASSY} {space}": space for space in spaces}


def _vote(vote: VoteRow, data: ReportData) -> Happening:
    receipt = receipt_of(vote, data)
    was_taken = receipt["counted"] > 0 and receipt["given"] == receipt["order"]
    verdict: Verdict = "good" if was_taken else "bad"
    what = f"{vote['points']}: {vote['order']}"
    return _happening("vote", vote["power"], what, receipt_words(receipt), verdict, [vote["at"]])


def _orders(variant: Variant, rows: Sequence[Row]) -> Iterator[Happening]:
    place_of = _places_by_label(variant)
    attacked = {province_of(row["to"]) for row in rows if row["type"] == "move"}
    for row in rows:
        origin, to = row.get("origin", ""), row.get("to", "")
        places = [row["at"], origin, *row.get("path", ()), to, place_of.get(row.get("by", ""), "")]
        verdict = _verdict(variant, row, is_attacked=row["at"] in attacked)
        happening = _happening("order", row["power"], row["order"], row["why"], verdict, places)
        happening["contested"] = province_of(to or origin or row["at"]) or None
        yield happening


def _verdict(variant: Variant, row: Row, *, is_attacked: bool) -> Verdict:
    if row["result"] != ResultKind.SUCCEEDED or row["dislodged"] or row["disabled"]:
        return "bad"
    if is_attacked:
        return "good"
    if sections.supported_its_pair(variant, row):
        return "quiet"
    if row["type"] != "hold":
        return "good"
    return "plain" if row["power"] in variant.players and not sections.is_embassy(row) else "quiet"


def _kicks(data: ReportData) -> Iterator[Happening]:
    for kick in data["kicks"]:
        yield _happening(
            "kick", kick["power"], f"Kicked: E {kick['from']}", kick["why"], "bad", [kick["from"], kick["to"]]
        )


def _changes(variant: Variant, data: ReportData) -> Iterator[Happening]:
    place_of = _places_by_label(variant)
    for capture in data["captures"]:
        yield from _capture(variant, capture)
    for lost in data["destroyed"]:
        unit = lost["unit"]
        yield _happening("change", lost["power"], f"Destroyed: {unit}", lost["why"], "bad", [place_of[unit]])
    for retreat in data["retreats"]:
        unit, options = retreat["unit"], retreat["options"]
        why = sections.retreat_options(options)
        yield _happening("change", retreat["power"], f"Dislodged: {unit}", why, "bad", [place_of[unit]])
    for move in data["embassy_retreats"]:
        places = [move["from"], move["to"]]
        yield _happening("change", move["power"], f"Dislodged: E {move['from']}", move["why"], "bad", places)
    for built in data["rebuilt"]:
        unit = built["unit"]
        yield _happening("change", built["power"], f"Rebuilt: {unit}", built["why"], "plain", [place_of[unit]])
    for power in data["eliminated"]:
        yield _happening("change", power, "Eliminated", "it has no centre left", "bad", [])


def _capture(variant: Variant, capture: CaptureRow) -> Iterator[Happening]:
    center, taker, loser = capture["center"], capture["power"], capture["previous"]
    name = variant.board.name(center)
    whence = f"from {sections.name(variant, loser)}" if loser else "a neutral centre"
    yield _happening("change", taker, f"Gained {name}", whence, "good", [center])
    if loser in variant.players:
        yield _happening("change", loser, f"Lost {name}", f"to {sections.name(variant, taker)}", "bad", [center])
