"""The forms follow from the declared settings, and a refusal says which field is at fault."""

from typing import Annotated

import pytest
from fastapi.testclient import TestClient

from raspad.hosting.settings import Group, Settings, Wording
from raspad.hosting.settings_words import changes_in_words, settings_form, settings_summary
from tests.support.hosting import LocalSite


def test_one_declaration_puts_a_setting_on_the_form_in_the_log_and_in_about():
    class WithAbsence(Settings):
        misses: Annotated[int, Wording(Group.LATE, "Misses allowed", "a seat may miss {} turns")] = 2

    field = next(field for field in settings_form(WithAbsence).fields if field.name == "misses")
    assert (field.control, field.group, field.label) == ("number", "Late players", "Misses allowed")
    assert changes_in_words(WithAbsence(), WithAbsence(misses=3)) == "a seat may miss 3 turns"
    summary = settings_summary(WithAbsence(), has_favor_map=False, has_bots=False, may_suggest=False)
    assert summary["If late"].endswith(". A seat may miss 2 turns.")


def test_the_form_has_every_setting_and_every_choice():
    fields = {field.name: field for field in settings_form().fields}
    assert fields.keys() == Settings.model_fields.keys()
    for name, field in fields.items():
        assert all(condition.keys() <= fields.keys() for condition in field.when)
        if field.control == "choice":
            assert set(field.choices) == set(Settings.model_fields[name].annotation)


@pytest.mark.parametrize(
    ("body", "code", "fault"),
    [
        ({"settings": {"grace_minutes": -1}}, "malformed", ("settings.grace_minutes", "too_small", 0, None)),
        ({"name": "x" * 999}, "malformed", ("name", "too_long", 80, None)),
        ({"rules": {"victory": 999}}, "refused", ("rules.victory", "invalid", None, None)),
        ({"corrections": "\nadd Inc-Xyzzy"}, "refused", ("corrections", "invalid", None, 2)),
        ({"favor": "PO N1q"}, "bad_position", ("favor", "invalid", None, None)),
    ],
)
def test_a_refusal_carries_a_code_and_a_field(tmp_path, body, code, fault):
    site = LocalSite(tmp_path)
    reply = TestClient(site.app).post("/api/games", json=body, headers={"Authorization": f"Bearer {site.admin}"}).json()
    assert (reply["code"], reply["field"]) == (code, fault[0])
    assert [(each["field"], each["code"], each["limit"], each["line"]) for each in reply["faults"]] == [fault]
    assert reply["faults"][0]["reason"] in reply["detail"]


def test_about_explains_the_zone_grace_and_absence():
    def about(**settings):
        return settings_summary(Settings(**settings), has_favor_map=False, has_bots=False, may_suggest=False)

    chosen = about(zone="America/New_York", grace_for_late_only=True, bot_for_absent=True, offer_absent_seats=True)
    assert chosen["Deadlines"].endswith("The game keeps America/New York time.")
    assert "on time cannot change their orders in grace" in chosen["If late"]
    assert chosen["If absent"] == (
        "A player who misses 2 movement phases in a row is absent. Nobody waits for them until they give an order. "
        "A bot plays for them meanwhile. A newcomer with the game's invitation can take their seat."
    )
    assert about(absent_after=0, bot_for_absent=True)["If absent"].startswith("Nobody is counted absent")
