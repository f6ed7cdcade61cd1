"""The dateutil solver reads zone files with whenever, and keeps out of its shared state."""

import os
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from importlib.resources import files
from itertools import pairwise

import pytest
from whenever._tz.tzif import TimeZone

from invented_oclock.core.zones import load_zone, zone_names
from invented_oclock.solvers import problems as p
from invented_oclock.solvers.by_dateutil import solve

SECOND = timedelta(seconds=1)
SCRIPT = """
from datetime import datetime
import whenever
from invented_oclock.solvers import by_dateutil, problems

def theirs():
    print(whenever.ZonedDateTime(2027, 1, 15, 12, tz="America/Vancouver").to_instant())

def ours():
    noon = datetime(2027, 1, 15, 12)
    print(by_dateutil.solve(problems.Convert(noon, "America/Vancouver", "UTC")))
"""


@pytest.mark.parametrize("order", [("ours", "theirs"), ("theirs", "ours", "theirs")])
def test_a_program_that_uses_whenever_keeps_its_own_zone_files_and_we_keep_ours(order, tmp_path):
    (tmp_path / "America").mkdir()
    stale = files("tzdata").joinpath("zoneinfo/America/Los_Angeles").read_bytes()
    (tmp_path / "America" / "Vancouver").write_bytes(stale)
    script = SCRIPT + "\n".join(f"{name}()" for name in order)
    env = os.environ | {"PYTHONTZPATH": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", script], env=env, text=True)
    right = {"ours": "2027-01-15 19:00:00", "theirs": "2027-01-15T20:00:00Z"}
    assert printed.splitlines() == [right[name] for name in order]


def changes(name):
    """When the zone's clocks change, in UTC, from 1800 to 2040."""
    rules = TimeZone.parse_tzif(files("tzdata").joinpath("zoneinfo", name).read_bytes())
    second = datetime(1800, 1, 1, tzinfo=UTC).timestamp()
    while (found := rules.next_transition(int(second))) and (second := found[0]) < 70 * 365 * 86400:
        yield datetime(1970, 1, 1) + second * SECOND


def test_no_zone_changes_twice_within_two_days():
    """The solver finds a change by looking a day to either side."""
    gaps = (b - a for name in zone_names() for a, b in pairwise(changes(name)))
    assert min(gaps) > timedelta(days=2)


@pytest.mark.heavy
def test_both_edges_of_every_clock_change_are_where_zoneinfo_puts_them():
    for name in sorted(zone_names()):
        zone = load_zone(name)
        for utc in (each - back for each in changes(name) for back in (SECOND, 0 * SECOND)):
            shown = utc.replace(tzinfo=UTC).astimezone(zone).replace(tzinfo=None, fold=0)
            assert solve(p.Convert(utc, "UTC", name)) == shown, (name, utc)
            for local in (shown - SECOND, shown, shown + SECOND):
                before, after = (zone.utcoffset(local.replace(fold=fold)) for fold in (0, 1))
                if before == after:
                    assert solve(p.Convert(local, name, "UTC")) == local - before, (name, local)
                else:
                    with pytest.raises(p.Nonexistent if before < after else p.Ambiguous):
                        solve(p.Convert(local, name, "UTC"))
