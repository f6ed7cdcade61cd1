"""An assistant with a tool that plainly writes nothing needs no table for it."""

import pytest

from invented_oclock.tasks.calendar.tools.names import role_by_name
from invented_oclock.tasks.calendar.tools.readings import Role


@pytest.mark.parametrize(
    ("names", "role"),
    [
        ("whoami user_profile time travelTime holidays compute_date write_todos", Role.HARMLESS),
        ("my_events upcoming_events events_on_day", Role.LIST),
        ("block_travel_time add_holidays calendar.time propose_event plan", None),
    ],
)
def test_a_name_without_a_usual_verb(names, role):
    assert {role_by_name(each) for each in names.split()} == {role}
