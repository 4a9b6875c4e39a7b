from datetime import UTC, datetime

import pytest

from raspad import RaspadError
from raspad.hosting.schedule import read_moment


@pytest.mark.parametrize(("text", "in_utc"), [("2027-05-06 19:00", (2027, 5, 6, 17)), (" 2027-1-6 ", (2027, 1, 5, 23))])
def test_a_date_is_read_on_the_zones_clocks(text, in_utc):
    assert read_moment(text, "Europe/Warsaw") == datetime(*in_utc, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("text", "why"),
    [("06/05/2027", "not a date"), ("2027-03-28 02:30", "clocks change"), ("2027-10-31 02:30", "clocks change")],
)
def test_a_time_in_doubt_is_refused(text, why):
    with pytest.raises(RaspadError, match=why):
        read_moment(text, "Europe/Warsaw")
